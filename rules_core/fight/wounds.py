"""Losing and regaining hit points, and what follows: stun, falling, dying (A6) and lost spells (M14)."""

from rules_core.attack.stun import attacks_lost
from rules_core.fight.roster import check_victory, regroup, take_out
from rules_core.fight.state import Fight, Fighter
from rules_core.fight.stuns import stun


def wound(victim: Fighter, damage: int) -> int:
    """Take damage off, temporary hit points first. Returns what came off the real ones."""
    if victim.temporary_hp:
        absorbed = min(victim.temporary_hp, damage)
        victim.temporary_hp -= absorbed
        damage -= absorbed
    victim.hp -= damage
    return damage


def suffer(fight: Fight, victim: Fighter, damage: int, stuns: bool, together: bool = False) -> None:
    """What follows from damage just taken. In a simultaneous beat the victim stays up until the beat ends."""
    if victim.hp <= 0:
        if fight.encounter.bleeding and victim.hp < 0 and not victim.dead:
            victim.bleeding = True
            fight.disturb(victim)
        if not together:
            fall(fight, victim)
        # A fall that changes nothing else needs no settling.
        if together or victim.spell is not None or not victim.side.standing:
            fight.unsettled.append(victim)
        if not (victim.standing and victim.let_act):
            return
    if fight.rules.stun and stuns and victim.standing:
        before = victim.hp + victim.temporary_hp + damage
        if lost := attacks_lost(damage, before):
            stun(fight, victim, lost, damage, before)
    if victim.spell is not None and victim.spell.begun != (fight.round, fight.beat if together else -1):
        fight.unsettled.append(victim)


def fall(fight: Fight, victim: Fighter) -> None:
    """Put down one at 0 hit points or less."""
    dies = victim.hp <= victim.dies_at and not victim.dead
    if dies:
        victim.dead, victim.bleeding, victim.let_act = True, False, False
    falls = victim.standing and (dies or not victim.let_act)
    if falls:
        take_out(fight, victim)
        victim.has_fallen = True
    if fight.log is not None and (dies or falls):
        outcome = "dies" if victim.dead else "bleeds" if victim.bleeding else "falls"
        fight.note("down", "A6.down", victim, outcome=outcome, hp=victim.hp, dies_at=victim.dies_at)


def settle(fight: Fight) -> None:
    """End a beat: the fallen fall, spells are lost, and the fight may be over."""
    while fight.unsettled:
        victim = fight.unsettled[0]
        if victim.hp <= 0:
            fall(fight, victim)
        if victim.spell is not None:
            _test_concentration(fight, victim, victim.spell.name)
        del fight.unsettled[0]
    check_victory(fight)


def _test_concentration(fight: Fight, caster: Fighter, spell: str) -> None:
    may_keep = caster.standing and fight.rules.timing == "on_turn"
    kept = may_keep and fight.cup.choose(caster, "concentration", ("lost", "kept"))
    if kept:
        fight.note("concentrates", "M14.concentration", caster, spell=spell)
    else:
        caster.spell = None
        fight.note(
            "spell", "M14.concentration" if may_keep else "M14.damage", caster, outcome="lost", spell=spell
        )


def heal(fight: Fight, fighter: Fighter, amount: int) -> int:
    """Give hit points back, up to the maximum. Returns how many."""
    gained = max(0, min(amount, fighter.max_hp - fighter.hp))
    fighter.hp += gained
    if gained:
        fighter.bleeding = False
        fighter.dead = fighter.hp <= fighter.dies_at
        if fighter.hp > 0 and not fighter.standing and not fighter.absent:
            fighter.standing = True
            regroup(fight)
    return gained
