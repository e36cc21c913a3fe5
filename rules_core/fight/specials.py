"""Blows that are not attacks: spells (M14), and special attacks whose outcome the referee gives (M9)."""

from math import ceil

from rules_core.attack.blows import Blow
from rules_core.fight import workings
from rules_core.fight.orders import FINISHERS, SEGMENTS_A_ROUND, Order
from rules_core.fight.state import Act, Fight, Fighter, Spell
from rules_core.fight.strike import target_for
from rules_core.fight.targets import take_target
from rules_core.fight.wounds import suffer


def begin_spell(fight: Fight, caster: Fighter, order: Order) -> None:
    rounds = max(1, ceil(order.segments / SEGMENTS_A_ROUND))
    phased = fight.rules.timing == "phased"
    caster.spell = Spell(
        order.spell, order.segments, (fight.round, fight.beat), fight.round + rounds - phased
    )
    fight.note("casting", f"M14.{fight.rules.timing}", caster, spell=order.spell, count=order.segments)


def finish_spell(fight: Fight, caster: Fighter, spell: str, why: str) -> None:
    caster.spell = None
    fight.note("spell", why, caster, outcome="cast", spell=spell)


def cast(fight: Fight, act: Act, blow: Blow) -> None:
    """The caster's moment has come."""
    caster, order = act.fighter, act.fighter.order
    act.blows = act.blows[1:]
    if fight.rules.timing == "phased":
        if caster.spell:
            finish_spell(fight, caster, blow.special, "M14.last" if act.kind == "spell" else "M14.short")
    elif order is not None and order.segments >= SEGMENTS_A_ROUND:
        begin_spell(fight, caster, order)
    else:
        finish_spell(fight, caster, blow.special, "M14.on_turn")


def special_attack(fight: Fight, act: Act, blow: Blow) -> None:
    fighter = act.fighter
    finisher = blow.special in FINISHERS
    victim = (fighter.target if act.aim == blow.aim else _victim(fight, fighter)) if finisher else None
    target = take_target(fighter, victim) if victim else target_for(fight, act, blow)
    if target is None:
        return
    certain = finisher and (target.helpless or not target.standing)
    options = ("succeeds", "fails") if certain else ("open", "succeeds", "fails")
    outcome = options[fight.cup.choose(fighter, "outcome", options)]

    act.blows = act.blows[1:]
    act.struck = True
    slain = finisher and outcome == "succeeds" and not target.dead
    change = min(0, target.dies_at - target.hp) if slain else 0
    target.hp += change
    if fight.log is not None:
        why = (*blow.why, *workings.timing_reasons(fight, act))
        details = {
            "special": blow.special,
            "result": outcome,
            "routine": blow.routine,
        } | workings.timing_data(act)
        fight.note("attack", why, fighter, target, **details, hp_change=change, hp=target.hp)
    if slain:
        suffer(fight, target, -change, False, act.together)


def _victim(fight: Fight, fighter: Fighter) -> Fighter | None:
    """Whom a finishing blow is meant for: the one named, standing or not, else the first helpless foe."""
    if fighter.order is not None and fighter.order.targets:
        named = fight.fighters[fighter.order.targets[0]]
        if named is not fighter and not named.absent:
            return named
    return next((foe for foe in fighter.side.foes if foe.helpless), None)
