"""Losing and regaining hit points, and what follows from a wound."""

from dataclasses import dataclass

from rules_core.attack.defences import through_defences
from rules_core.attack.losses import losses_with
from rules_core.attack.stun import attacks_lost
from rules_core.encounter.dice import Dice
from rules_core.encounter.effects import Damage
from rules_core.encounter.kinds import DamageType
from rules_core.fight.events import Details, Event
from rules_core.fight.provoking import expose, provoke
from rules_core.fight.resolve.conditions import end_condition, end_on, give_known, may_faint
from rules_core.fight.resolve.falling import Settle, fall
from rules_core.fight.resolve.stuns import Stun
from rules_core.fight.roster import raise_up
from rules_core.fight.state import Fight, Fighter
from rules_core.fight.steps import QuietStep

_FIGHTING_ON = "ferocious"


def wound(
    fight: Fight,
    victim: Fighter,
    damage: int,
    event: Event | None,
    stuns: bool,
    together: bool = False,
    by: Fighter | None = None,
) -> None:
    """Take off the damage that `event` tells of. In a simultaneous beat the victim stays up until it ends."""
    lost, because = damage, None
    if victim.temporary_hp:
        lost = max(0, damage - victim.temporary_hp)
        victim.temporary_hp -= damage - lost
        if event is not None and victim.temporary_hp:
            event["temporary"] = victim.temporary_hp
    hp = victim.hp = victim.hp - lost
    if event is not None:
        event["hp_change"], event["hp"], because = -lost, hp, event["id"]
    if not damage:
        return
    if by is not None:
        by.dealt += damage
    if event is not None and fight.rules.timing == "phased" and victim.first_hurt[0] < fight.round:
        # A spell that is declared later in this round is spoilt too (rule M14).
        victim.first_hurt = fight.round, fight.beat
    if hp <= 0:
        nonlethal = victim.profile.nonlethal
        if (
            "ferocity" in victim.profile.entry.traits
            and victim.standing
            and not (victim.let_act or nonlethal)
        ):
            _fight_on(fight, victim, because)
        if victim.felled_by is None and by is not None:
            victim.felled_by = by.profile.entry, ""
        if fight.encounter.bleeding and hp + nonlethal < 0 and not (victim.dead or victim.profile.rises):
            victim.bleeding = True
        if not together:
            fall(fight, victim, because)
        # A fall that changes nothing else needs no settling.
        if together or victim.spell is not None or not victim.side.strength or fight.encounter.morale:
            fight.unsettled.append(Settle(victim, because))
        if victim.profile.influences:
            may_faint(fight, victim)
    if victim.conditions:
        end_on(fight, victim, "damage", because)
    if victim.hp <= 0 and not (victim.standing and victim.let_act):
        return
    if fight.rules.stun and stuns and victim.standing:
        before = victim.hp + victim.temporary_hp + damage
        if attacks := attacks_lost(damage, before):
            fight.steps.append(Stun(victim, attacks, damage, before, because))
    spell = victim.spell
    if spell is not None and not (together and (spell.round, spell.beat) == (fight.round, fight.beat)):
        fight.unsettled.append(Settle(victim, because))


def _fight_on(fight: Fight, victim: Fighter, because: int | None) -> None:
    """One with ferocity stays on its feet until it dies (rule A6)."""
    if victim.hp > victim.profile.dies_at:
        victim.let_act = True
        give_known(fight, victim, _FIGHTING_ON, "A6.ferocity", because)


def burn(fight: Fight, victim: Fighter, points: int, event: Event | None) -> None:
    """Just before a wound, of which so many points are of a type that stops its regeneration (rule D3)."""
    if points and victim.profile.rises:
        lasting = points if fight.rules.game == "old_school" else 0
        victim.mark(regeneration_stopped=True, burnt=victim.marks.burnt + lasting)
        if event is not None:
            event["burnt"] = lasting
            event["why"].append("D3.stopped")


def bruise(victim: Fighter, points: int, event: Event | None) -> None:
    """Just before a wound, of which so many points are nonlethal. Past its full hit points they are not."""
    points = min(points - victim.temporary_hp, victim.most_hp - victim.profile.nonlethal)
    if points > 0:
        _add_nonlethal(victim, points)
        if event is not None:
            event["why"].append("A6.nonlethal")


def _add_nonlethal(fighter: Fighter, points: int) -> None:
    fighter.change(losses=losses_with(fighter.profile.losses, "nonlethal", points))


def slay(fight: Fight, victim: Fighter, event: Event | None, together: bool) -> None:
    """Dead at once, with hit points at `dies_at`."""
    victim.temporary_hp, victim.let_act = 0, False
    victim.mark(regeneration_stopped=True)
    wound(fight, victim, max(0, victim.hp - victim.profile.dies_at), event, False, together)
    if not together:
        fall(fight, victim, event and event["id"])
    fight.unsettled.append(Settle(victim, event and event["id"]))


def heal(fight: Fight, fighter: Fighter, amount: int) -> int:
    """Give hit points back, and as many again of any nonlethal damage. Returns how many in all."""
    if nonlethal := fighter.profile.nonlethal:
        lethal = max(0, fighter.most_hp - fighter.hp - nonlethal)
        return recover(fight, fighter, amount) + _regain(fight, fighter, min(amount, lethal))
    return _regain(fight, fighter, amount)


def recover(fight: Fight, fighter: Fighter, amount: int) -> int:
    """Give back up to so many of the hit points that nonlethal damage took. Returns how many."""
    points = min(amount, fighter.profile.nonlethal)
    _add_nonlethal(fighter, -points)
    return _regain(fight, fighter, points)


def _regain(fight: Fight, fighter: Fighter, amount: int) -> int:
    gained = max(0, min(amount, fighter.most_hp - fighter.hp))
    fighter.hp += gained
    if gained:
        fighter.bleeding = False
        cap_kinds_of_wound(fighter)
        end_on(fight, fighter, "healing", None)
        raise_up(fight, fighter)
        for condition in fighter.conditions if fighter.hp > 0 else ():
            if condition.influence.name == _FIGHTING_ON:
                fighter.let_act = False
                end_condition(fight, fighter, condition, "A6.ferocity")
    return gained


def cap_kinds_of_wound(fighter: Fighter) -> None:
    """No more hit points can be burnt (rule D3) or nonlethal (A6) than are lost."""
    if fighter.marks.burnt > (lost := max(0, fighter.most_hp - fighter.hp)):
        fighter.mark(burnt=lost)
    if fighter.profile.nonlethal > lost:
        _add_nonlethal(fighter, lost - fighter.profile.nonlethal)


@dataclass(slots=True, eq=False)
class RuledDamage(QuietStep):
    victim: Fighter
    amount: int
    saved: bool
    stuns: bool
    type: DamageType | None = None

    def apply(self, fight: Fight, result: None) -> None:
        victim, amount = self.victim, self.amount // 2 if self.saved else self.amount
        taken = through_defences(victim.profile, amount, self.type, is_magic=False)
        details = Details(what="saved" if self.saved else "damage", count=taken)
        why = ("referee.ruling", *["D1.defences"] * (taken != amount))
        event = fight.note("ruling", why, None, victim, **details)
        burn(fight, victim, taken * (self.type in victim.entry.regeneration_stopped_by), event)
        if self.type and victim.profile.reactions:
            expose(fight, victim, None, event and event["id"], Damage(Dice((), amount), self.type), False)
        if taken:
            provoke(fight, victim, "wounded", None, event and event["id"], [self.type])
        wound(fight, victim, taken, event, self.stuns)
