"""Fitting a combatant's order to the ground, or choosing one for it, as the time comes (rules G3 and G5)."""

from collections.abc import Sequence

from rules_core.attack.profile import changed
from rules_core.fight.distances import against_charging, feet_for, goal_of
from rules_core.fight.orders import CHARGES, FINISHERS, Order, amended
from rules_core.fight.passing import begins_a_pass
from rules_core.fight.reach import reached_by
from rules_core.fight.resolve.grapple import ESCAPE
from rules_core.fight.resolve.power_targets import can_be_aimed_at, within_aim
from rules_core.fight.state import Battlefield, Fight, Fighter
from rules_core.fight.tactics.carrying_on import arms_for, carry_on
from rules_core.fight.tactics.choosing import choose
from rules_core.ground.reach import IN_MELEE

_FLIGHT = Order("flee", unasked=True, why="G4.routed")
_ATTACKS = ("attack", "single", "whirlwind", "special", *FINISHERS)


def ready_arms(fight: Fight, ground: Battlefield, fighters: Sequence[Fighter]) -> None:
    """Each comes to the fight holding what it means to use, whichever weapon is listed first."""
    for fighter in fighters:
        if len(fighter.profile.entry.arms) > 1:
            arms = carry_on(fight, ground, fighter).arms
            if arms is not None and arms != fighter.profile.arms:
                fighter.change(arms=arms)


def settle_order(fight: Fight, ground: Battlefield, fighter: Fighter, with_powers: bool) -> None:
    """Leave it with an order that can be carried out from where it stands, and with the weapons for it."""
    turn, order = fighter.turn, fighter.turn.order
    has_a_choice = with_powers or fighter.rank != "front" or len(fighter.profile.entry.arms) > 1
    if order is None and not (has_a_choice or fighter.marks.flight or fight.zones):
        return
    if order is not None and order.unasked:
        with_powers, order = with_powers or bool(order.power), None
    if fighter.marks.flight and order is not None and order.insists:
        fighter.mark(flight="")
    if fighter.marks.flight and feet_for(fight, fighter, "flee"):
        order = _FLIGHT
    elif order is not None:
        order, objection = _fitted(fight, ground, fighter, order)
        if objection and not order.insists:
            fight.note("refused", f"order.{objection}", fighter)
            order = None
    if order is None and not fighter.profile.only_on_order:
        order = choose(fight, fighter, with_powers)
    if order is not None and order.arms is not None and order.arms != fighter.profile.arms:
        fighter.change(arms=order.arms)
        if fight.log is not None:
            why = (order.why, "G5.arms") if order.why else "G5.arms"
            fight.note("arms", why, fighter, weapon=fighter.loadout.single.attack.name)
    if order is not None and order.keeps and fight.log is not None:
        _note_kept(fight, fighter, order.keeps)
    just_attacks = order is not None and order.unasked and order.do == "attack" and not order.power
    turn.order = None if just_attacks else order


def _note_kept(fight: Fight, fighter: Fighter, power: str) -> None:
    """Say so once, and not again until it has used a power."""
    if (fight.latest("keeps", fighter) or -1) <= (fight.latest("power", fighter) or -1):
        fight.note("keeps", "T4.keeps", fighter, source=power)


def _fitted(fight: Fight, ground: Battlefield, fighter: Fighter, order: Order) -> tuple[Order, str]:
    """The order as the ground allows it, and why it cannot be carried out if it cannot."""
    if order.do == "close" and fighter.rank in IN_MELEE:
        order = amended(order, do="attack")
    if order.do in ("use", "cast"):
        return _power_fitted(fight, fighter, order)
    if order.do == "special" and order.special == ESCAPE:
        return order, ""
    if order.do in ("withdraw", "flee"):
        return order, "" if feet_for(fight, fighter, order.do) else "cannot_move"
    goal = goal_of(fight, ground, fighter, order.targets)
    named = [target for id in order.targets if not (target := fight.fighters[id]).absent and not target.dead]
    gap = _mobile_feet(fight, fighter, goal) if order.do == "attack" else 0
    if not order.using and order.do in (*_ATTACKS, *CHARGES, "close", "receive"):
        closing = order.do not in _ATTACKS or order.do in FINISHERS or gap > 0
        order = amended(order, arms=arms_for(fight, fighter, named, closing))
    armed = fighter.profile if order.arms is None else changed(fighter.profile, arms=order.arms)
    if order.do == "charge" or (order.do in CHARGES and fighter.rank not in IN_MELEE):
        return order, against_charging(fight, ground, fighter, goal)
    if order.do == "close":
        return order, "" if feet_for(fight, fighter, "close") else "cannot_move"
    if gap and not armed.loadout.missile:
        return amended(order, move=gap), ""
    if order.do not in _ATTACKS or fighter.rank == "behind":
        # One who is behind may yet step up before its blows come.
        return order, ""
    reached = reached_by(fight, fighter, armed.loadout.single.attack, [*named, *fighter.side.foes])
    if not reached and goal and order.do in ("attack", "single") and begins_a_pass(fight, fighter, "close"):
        return _fitted(fight, ground, fighter, amended(order, do="close"))
    return order, "" if reached else "nobody_in_reach"


def _mobile_feet(fight: Fight, fighter: Fighter, goal: Fighter | None) -> int:
    """The feet that a mobile full attack would cover to get to its foe (rule U12), if it can."""
    rules = fight.rules
    if (
        goal is None
        or fighter.rank != "clear"
        or not (rules.mobile_melee and rules.full_attack == "single_roll")
    ):
        return 0
    gap = abs(goal.at - fighter.at)
    return gap if gap <= feet_for(fight, fighter, "step") else 0


def _power_fitted(fight: Fight, user: Fighter, order: Order) -> tuple[Order, str]:
    power = user.profile.power(order.power or order.spell)
    if power is None or power.on == "self" or power.minor or order.insists:
        return order, ""
    named = [fight.fighters[id] for id in order.power_targets or order.targets]
    if not named:
        return order, "" if within_aim(fight, user, power) else "nobody_in_reach"
    reached = tuple(target.id for target in named if can_be_aimed_at(fight, user, power, target))
    for target in named if reached else ():
        if target.id not in reached:
            fight.note("refused", "order.out_of_range", user, target)
    return amended(order, power_targets=reached, targets=()), "" if reached else "nobody_in_reach"
