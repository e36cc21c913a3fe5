"""What drained levels and lost ability points do to a combatant's numbers (rule E6)."""

from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction

from rules_core.attack.modifiers import Influence
from rules_core.encounter import classes
from rules_core.encounter.dice import Dice, HitDice
from rules_core.encounter.kinds import ABILITIES, ABILITY_DRAIN, Column, Game
from rules_core.encounter.model import Combatant
from rules_core.encounter.numbers import Numbers
from rules_core.encounter.saves import assumed_saves

Losses = tuple[tuple[str, int], ...]
"""The levels lost to `drain`, and the points of each ability that are damaged or drained."""
_NEGATIVE_LEVEL_HIT_POINTS = 5
_ASSUMED_SCORE = 20
"""For an ability that was not given. It is high, so that no character falls too soon."""


def losses_with(losses: Losses, what: str, points: int) -> Losses:
    """The running totals, with so many more points of one, or fewer."""
    totals = dict(losses)
    totals[what] = totals.get(what, 0) + points
    return tuple((name, lost) for name, lost in totals.items() if lost > 0)


def points_lost(losses: Losses, ability: str) -> int:
    return sum(lost for name, lost in losses if name in (ability, ABILITY_DRAIN.get(ability)))


def are_fatal(losses: Losses, entry: Combatant, game: Game) -> bool:
    """Whether it has lost its last level, or under Pathfinder its last point of Constitution."""
    con = entry.con if game == "pathfinder" else None
    return dict(losses).get("drain", 0) >= max(1, entry.level) or bool(
        con and points_lost(losses, "con") >= con
    )


def is_spent(losses: Losses, entry: Combatant, ability: str) -> bool:
    """Whether it has lost the whole of an ability. Constitution is left to `are_fatal`."""
    score = entry.scores.get(ability) or {"dex": entry.dex, "wis": entry.wis}.get(ability) or _ASSUMED_SCORE
    return ability != "con" and entry.revision > 1 and points_lost(losses, ability) >= score


def levels_lost(losses: Losses, entry: Combatant) -> int:
    """Those that its spells and its class's tables must do without. The first revision only counted them."""
    return min(dict(losses).get("drain", 0), entry.level) if entry.revision > 1 else 0


def loss_influences(losses: Losses, entry: Combatant, game: Game) -> Iterator[Influence]:
    if game == "old_school":
        if levels := levels_lost(losses, entry):
            yield Influence("drain", _of_lost_levels(entry, levels))
        return
    if levels := dict(losses).get("drain", 0):
        hit_points = -_NEGATIVE_LEVEL_HIT_POINTS * levels
        yield Influence("drain", Numbers(hit=-levels, saves=-levels, cmd=-levels, hit_points=hit_points))
    for ability in ("str", "dex", "con", "wis"):
        if less := -(points_lost(losses, ability) // 2):
            numbers = {
                "str": Numbers(melee_hit=less, melee_damage=less, cmd=less),
                "dex": Numbers(ac=less, missile_hit=less, ref=less),
                "con": Numbers(fort=less, hit_points_a_level=less),
                "wis": Numbers(will=less),
            }
            yield Influence(ability, numbers[ability])
    if losses and any(is_spent(losses, entry, ability) for ability in ABILITIES):
        yield Influence("unconscious", Numbers(helpless=True, no_actions=True))


def _of_lost_levels(entry: Combatant, levels: int) -> Numbers:
    """Old-school drain: each level's share of the hit points, and the to-hit number of the level below."""
    full = entry.hp.mean if isinstance(entry.hp, Dice) else sum(entry.hp) / len(entry.hp)
    hit_points = -int(full * levels // entry.level)
    if entry.bab is not None or entry.game == "pathfinder":
        return Numbers(hit=-levels, saves=-levels, hit_points=hit_points)
    hit = 0
    if own := entry.classes or (() if entry.hd else entry.saves.classes * (not entry.saves.assumed)):
        left = _classes_left(own, entry, levels)
        hit = classes.thac0_by_class(own, entry.game) - classes.thac0_by_class(left, entry.game)
    elif entry.hd:
        dice = _dice_left(entry.hd, levels)
        hit = classes.thac0_by_hit_dice(entry.hd, entry.game) - classes.thac0_by_hit_dice(dice, entry.game)
    return Numbers(hit=hit, hit_points=hit_points)


def save_lost(entry: Combatant, levels: int, column: Column) -> int:
    """How much worse one of its target numbers is for old-school drain, whether or not it was written."""
    saves = replace(entry.saves, given={})
    if saves.bonuses or not saves.classes:
        return 0
    if entry.hd and saves == assumed_saves(entry.hd, saves.game):
        left = assumed_saves(_dice_left(entry.hd, levels), saves.game)
    else:
        left = replace(saves, classes=_classes_left(saves.classes, entry, levels))
    return max(0, left.number(column) - saves.number(column))


def attacks_lost_to_drain(entry: Combatant, levels: int) -> Fraction:
    """The iteratives that came with the levels that a fighter has lost."""
    if not (levels and entry.classes):
        return Fraction(0)
    left = _classes_left(entry.classes, entry, levels)
    return classes.extra_attacks(entry.classes, entry.game) - classes.extra_attacks(left, entry.game)


def _classes_left(own: classes.Classes, entry: Combatant, levels: int) -> classes.Classes:
    return classes.at_level(own, max(1, classes.level_of(own, entry.game) - levels), entry.game)


def _dice_left(hd: HitDice, levels: int) -> HitDice:
    return replace(hd, count=max(0, hd.count - levels))
