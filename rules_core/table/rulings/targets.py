"""Rulings on whom a combatant attacks, and attacks that the referee grants."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Literal

from rules_core.attack.blows import POOLED, ROLLED, Blow
from rules_core.errors import InputError
from rules_core.fight.orders import CARRY_ON, Order
from rules_core.fight.resolve.targets import aims_by_routine, obstacle
from rules_core.fight.roster import set_target
from rules_core.fight.round.replan import (
    acts_to_come,
    grant_attack,
    has_acted,
    strike_at_once,
)
from rules_core.fight.state import GRANTED, Fight, Fighter
from rules_core.table.command import Command
from rules_core.table.rulings.listing import Button, if_standing, ruling

_GRANTS: tuple[Literal["immediate", "free", "opportunity"], ...] = ("immediate", "free", "opportunity")


@ruling("target", if_standing(Button("attacks", "set_target", asks_for="target")))
def change_target(fight: Fight, command: Command) -> None:
    """Give `who` a lasting `target`. If that is an ally or out of reach, the log says so."""
    target = command.who("target")
    for fighter in command.many():
        _refuse_itself(fighter, target)
        act = next((act for act in fight.acting[:1] if act.fighter is fighter and act.blows), None)
        blow = act.blows[0] if act else fighter.loadout.single
        against_rules = (
            "ally" if target.side.team == fighter.side.team else obstacle(fight, fighter, target, blow)
        )
        set_target(fighter, target)
        fighter.insists = bool(against_rules) or target.profile.helpless or target.will_rise
        if against_rules:
            fight.note("ruling", f"order.{against_rules}", fighter, target, what="insists")
        if fighter.turn.order is not None and fighter.turn.doing != "whirlwind":
            fighter.turn.order = replace(
                fighter.turn.order, targets=_with_next_target(fight, fighter, target)
            )
        if act:
            act.aim = blow.aim


def _blows_to_come(fight: Fight, fighter: Fighter) -> list[Blow]:
    return [blow for act in acts_to_come(fight, fighter) if act.kind not in GRANTED for blow in act.blows]


def _place_among_targets(fighter: Fighter, order: Order, blow: Blow) -> int:
    return blow.routine if blow.kind == ROLLED and aims_by_routine(fighter, order) else blow.aim


def targets_to_come(fight: Fight, fighter: Fighter) -> list[Fighter]:
    """Whom its order names for the blows after the next."""
    order = fighter.turn.order
    if order is None or not order.targets:
        return []
    places = (_place_among_targets(fighter, order, blow) for blow in _blows_to_come(fight, fighter)[1:])
    named = (fight.fighters[order.targets[min(place, len(order.targets) - 1)]] for place in places)
    return [each for each in dict.fromkeys(named) if each.standing]


def _with_next_target(fight: Fight, fighter: Fighter, target: Fighter) -> tuple[int, ...]:
    """The order's targets, with only the next blow's changed. If `target` came later, the two swap."""
    order, blows = fighter.turn.order or CARRY_ON, _blows_to_come(fight, fighter)
    if not blows or len(set(order.targets)) < 2:
        return ()
    at = 0 if blows[0].kind == POOLED else _place_among_targets(fighter, order, blows[0])
    named = list(order.targets)
    if at >= len(named) - 1:
        return ()
    if target.id in named[at:]:
        named[named.index(target.id, at)] = named[at]
    named[at] = target.id
    return tuple(named)


def _refuse_itself(fighter: Fighter, target: Fighter) -> None:
    if fighter is target:
        raise InputError("why.order.itself", ("target",), actor=fighter.name)


def _grant_buttons(fight: Fight, fighter: Fighter) -> Iterator[Button]:
    kinds = ("opportunity",) if fight.rules.game == "pathfinder" else ("immediate", "free")
    for kind in kinds if fighter.standing else ():
        yield Button("attacks", f"grant.{kind}", {"kind": kind}, "target")


@ruling("grant", _grant_buttons, deed=True)
def grant(fight: Fight, command: Command) -> None:
    """Let `who` make an `immediate` or a `free` attack (rule M10), or one of `opportunity` (U13), now."""
    fighter, target = command.who(), command.who("target")
    _refuse_itself(fighter, target)
    kind = command.choice("kind", _GRANTS)
    if not fighter.standing:
        fight.note("refused", "order.not_now", fighter)
        return
    if kind == "immediate" and (fighter.turn.doing not in ("attack", "receive") or has_acted(fight, fighter)):
        fight.note("refused", "order.primary_spent", fighter)
        kind = "free"
    fight.note("ruling", "referee.ruling", fighter, target, what=kind)
    if kind == "immediate":
        strike_at_once(fight, fighter, target)
    elif kind == "free":
        grant_attack(fight, fighter, target, kind, fighter.loadout.free, "M10.free")
    else:
        grant_attack(fight, fighter, target, kind, (fighter.loadout.single,), "U13.opportunity")
