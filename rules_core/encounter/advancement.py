"""The class tables of `known/advancement.json`: the experience that a level needs, and what it brings."""

from bisect import bisect

from rules_core.encounter.classes import Classes, ClassLevel
from rules_core.encounter.kinds import OwnGame, Track
from rules_core.encounter.known import table
from rules_core.encounter.model import Json

_HARDY_CLASSES = ("fighter", "paladin", "ranger")
"""In AD&D only these have a Constitution bonus above +2."""
_BASIC_ABILITY_STEPS = (4, 6, 9, 13, 16, 18)
"""In the Basic games a score's modifier is -3 below the first of these, and rises by 1 at each."""


def class_table(name: str, game: OwnGame) -> Json:
    """Empty for a class that the game's book does not have."""
    found: Json = table("advancement")[game].get(name, {})
    return found


def _at(column: list[int], level: int) -> int | None:
    return column[level - 1] if 1 <= level <= len(column) else None


def experience_in_class(own: ClassLevel, game: OwnGame) -> int | None:
    """Where an old-school class's level begins. None if its table has no such level."""
    return _at(class_table(own.name, game).get("xp", []), own.level)


def experience_on_track(level: int, track: Track) -> int | None:
    """Where a Pathfinder character's level begins."""
    return _at(table("advancement")["tracks"][track], level)


def least_experience(classes: Classes, game: OwnGame, track: Track) -> int | None:
    """The least that a character of these classes has in all. None if the tables cannot tell.

    Basic Fantasy adds up what its classes need. AD&D divides all experience evenly among them.
    """
    if game == "pathfinder":
        return experience_on_track(sum(each.level for each in classes), track)
    starts = [start for each in classes if (start := experience_in_class(each, game)) is not None]
    if not classes or len(starts) < len(classes):
        return None
    return sum(starts) if game == "basic_fantasy" else len(starts) * max(starts)


def spells_a_day(own: ClassLevel, game: OwnGame) -> tuple[int, ...]:
    """From the first spell level, without any bonus for ability scores."""
    rows = class_table(own.name, game).get("spells", [])
    return tuple(map(int, rows[min(own.level, len(rows)) - 1].split())) if rows and own.level else ()


def caster_level(own: ClassLevel, game: OwnGame) -> int:
    """A paladin's or a ranger's lags behind its class level."""
    column = class_table(own.name, game).get("caster_level")
    return own.level if column is None else _at(column, min(own.level, len(column))) or 0


def basic_modifier(score: int) -> int:
    return bisect(_BASIC_ABILITY_STEPS, score) - 3


def hit_point_bonus(con: int, game: OwnGame, classes: Classes) -> int:
    """What Constitution adds to each hit die."""
    if game == "pathfinder":
        return con // 2 - 5
    if game != "old_school":
        return basic_modifier(con)
    most = 5 if any(each.name in _HARDY_CLASSES for each in classes) else 2
    return -2 if con <= 3 else -1 if con <= 6 else min(max(0, con - 14), most)
