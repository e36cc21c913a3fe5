"""A8 and A9: whom a blow falls on."""

from collections.abc import Callable
from operator import attrgetter

from rules_core.attack.blows import LANDED, Blow
from rules_core.encounter.limits import COMBATANTS
from rules_core.fight.orders import Order
from rules_core.fight.state import Fight, Fighter

_hunters: Callable[[Fighter], int] = attrgetter("hunters")


def guard_against(target: Fighter, blow: Blow) -> int:
    return target.touch_guard if blow.attack.touch else target.guard


def obstacle(fight: Fight, fighter: Fighter, target: Fighter, blow: Blow) -> str:
    """Why a blow cannot fall on a target; empty if it can."""
    melee = not blow.attack.missile
    if not target.standing:
        return "down"
    if target is fighter:
        return "itself"
    if (target.away and (melee or target.doing != "turning")) or target.apart != fighter.apart:
        return "away"
    if target.entry.sanctuary and not fighter.will_save:
        return "sanctuary"
    if melee and target.entry.rear and _screened(fight, target):
        return "rear"
    # One who was rolled against stays fair game, whatever has happened to its AC since.
    if (
        blow.kind == LANDED
        and target is not fighter.target
        and guard_against(target, blow) > fighter.rolled_against
    ):
        return "better_armour"
    return ""


def _screened(fight: Fight, target: Fighter) -> bool:
    if fight.fronts is None:
        fight.fronts = {(f.side.team, f.apart) for f in fight.standing if not (f.entry.rear or f.away)}
    return (target.side.team, target.apart) in fight.fronts


def in_reach(fight: Fight, fighter: Fighter, blow: Blow) -> list[Fighter]:
    return [foe for foe in fighter.side.foes if not obstacle(fight, fighter, foe, blow)]


def aims_by_routine(fighter: Fighter, order: Order) -> bool:
    """The attacks from a base attack bonus are one routine, so they share an ordered target unless split."""
    return fighter.entry.bab is not None and order.do in ("attack", "receive") and not order.each_attack


def aim(fight: Fight, fighter: Fighter, blow: Blow) -> Fighter | None:
    """Take the ordered target, else the previous one, else a new one. None if nobody can be struck."""
    if fighter.order is not None and (named := fighter.order.targets):
        by_routine = not blow.kind and aims_by_routine(fighter, fighter.order)
        ordered = fight.fighters[named[min(blow.routine if by_routine else blow.aim, len(named) - 1)]]
        reason = obstacle(fight, fighter, ordered, blow)
        if not reason:
            return take_target(fighter, ordered)
        if reason != "down":
            fight.note("refused", f"order.{reason}", fighter, ordered)
    target = fighter.target
    hampered = fight.obstacles or blow.kind == LANDED
    if target is not None and target.standing:
        barred = target.side.team == fighter.side.team or (
            hampered and obstacle(fight, fighter, target, blow)
        )
        if not barred or fighter.insists:
            return target
    foes = in_reach(fight, fighter, blow) if hampered else fighter.side.foes
    if not foes:
        return None
    if fight.encounter.targeting == "spread":
        target, fewest = foes[0], COMBATANTS
        for foe in foes:
            if foe.hunters < fewest:
                target, fewest = foe, foe.hunters
                if not fewest:
                    break
    elif fight.encounter.targeting == "focused":
        target = max(foes, key=_hunters)
    else:
        target = foes[int(fight.cup.draw() * len(foes))]
    return take_target(fighter, target)


def take_target(fighter: Fighter, target: Fighter) -> Fighter:
    if fighter.target is not target:
        if fighter.standing:
            if fighter.target is not None:
                fighter.target.hunters -= 1
            target.hunters += 1
        fighter.target, fighter.insists = target, False
    return target
