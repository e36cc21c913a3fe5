"""Conditions running out, and the hit points that they give and take."""

from rules_core.fight.roster import refresh
from rules_core.fight.state import Condition, Fight, Fighter
from rules_core.fight.wounds import heal, suffer, wound


def expire(fight: Fight, anchor: Fighter | None, edge: str) -> None:
    """End what lasts until this edge of `anchor`'s turn. The end of a round ends all that was due in it."""
    for fighter in fight.fighters:
        for condition in fighter.conditions:
            due = condition.until is not None and condition.until <= fight.round
            if due and (anchor is None or (condition.anchor == anchor.id and condition.edge == edge)):
                end_condition(fight, fighter, condition, "referee.duration")


def end_condition(fight: Fight, fighter: Fighter, condition: Condition, why: str) -> None:
    fighter.conditions = tuple(other for other in fighter.conditions if other is not condition)
    refresh(fight, fighter)
    fight.timers = any(other.conditions for other in fight.fighters)
    if not fighter.dead:
        fight.note("condition_ends", why, fighter, name=condition.name)


def change_hp(fight: Fight, fighter: Fighter, amount: int, cause: str, why: str, name: str = "") -> None:
    """Hit points that come or go with the round itself."""
    change = heal(fight, fighter, amount) if amount > 0 else -wound(fighter, -amount)
    if change or amount < 0:
        count = change if amount > 0 else -amount
        fight.note(
            "upkeep", why, fighter, cause=cause, name=name, count=count, hp_change=change, hp=fighter.hp
        )
    if amount < 0:
        suffer(fight, fighter, -amount, stuns=False)
