"""Wards that blows wear away: mirror images (rule Z3) and pools of protection (rule Z4)."""

from dataclasses import replace
from typing import Any

from rules_core.attack.d20 import AttackRoll, Called
from rules_core.attack.matchup import DamageRoll, Matchup
from rules_core.encounter.dice import Dice
from rules_core.fight.records import Condition
from rules_core.fight.resolve.conditions import end_condition
from rules_core.fight.roster import reshape
from rules_core.fight.state import Fight, Fighter

_NEAR_MISS = 5
"""In Pathfinder a miss by this much, or less, destroys an image."""


def after_a_roll(
    fight: Fight, attacker: Fighter, target: Fighter, matchup: Matchup, roll: AttackRoll, because: int | None
) -> None:
    """What a roll to hit does to its target even if it misses."""
    if target.profile.strikes_back:
        target.mark(provoked_by=attacker.id)
    if matchup.images and not roll[0] and _finds_an_image(matchup, roll):
        for each in target.conditions:
            if images := each.influence.numbers.images:
                left = images.maximum - 1
                fight.note("image", "Z3.image", None, target, left=left, because=because)
                _leave(fight, target, each, left, "Z3.image", because, images=Dice((), left))
                return


def _finds_an_image(matchup: Matchup, roll: AttackRoll) -> bool:
    die, veil = roll[1], roll[4]
    if veil is not None:
        return isinstance(veil, Called) or veil > matchup.concealment
    known = not (isinstance(die, Called) and die.verdict == "miss")
    return matchup.target.rules.game == "pathfinder" and known and matchup.needs - int(die) <= _NEAR_MISS


def soak_a_hit(
    fight: Fight, target: Fighter, matchup: Matchup, damage: DamageRoll, because: int | None
) -> None:
    _, _, rolled, doubling, extras = damage
    weapon = max(1, rolled) * doubling * matchup.times if rolled else 0
    for extra, total in zip(matchup.extras, extras, strict=True):
        weapon += total if extra.precise else 0
        soak(fight, target, extra.type, total, because)
    soak(fight, target, matchup.blow.attack.type, weapon, because)
    for each in target.conditions:
        if each.influence.name == matchup.reduced_by and each.influence.numbers.pool:
            _spend(fight, target, each, min(weapon, matchup.reduction), because)


def soak(fight: Fight, target: Fighter, kind: str | None, damage: int, because: int | None) -> None:
    """Take damage of that type out of the pool that has absorbed it."""
    for each in target.conditions:
        if kind in each.influence.numbers.absorbs and damage > 0:
            _spend(fight, target, each, damage, because)
            return


def _spend(fight: Fight, target: Fighter, ward: Condition, points: int, because: int | None) -> None:
    if points := min(points, pool := ward.influence.numbers.pool):
        name, left = ward.influence.name, pool - points
        fight.note("absorbed", "Z4.pool", None, target, name=name, count=points, left=left, because=because)
        _leave(fight, target, ward, left, "Z4.pool", because, pool=left)


def _leave(
    fight: Fight, target: Fighter, ward: Condition, left: int, why: str, because: int | None, **numbers: Any
) -> None:
    """End a ward that has nothing left, or else give it these numbers."""
    if left <= 0:
        end_condition(fight, target, ward, why, because)
        return
    worn = replace(
        ward, influence=ward.influence._replace(numbers=replace(ward.influence.numbers, **numbers))
    )
    reshape(fight, target, tuple(worn if each is ward else each for each in target.conditions))
