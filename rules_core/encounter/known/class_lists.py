"""Which of a character's classes gives it a known spell, power or stance, and so at what level (rule P4).

In `class_lists.json`, `features` has the classes that give each, with the levels by which they lag behind.
"""

from rules_core.encounter.advancement import caster_level, class_table
from rules_core.encounter.classes import Classes, level_of
from rules_core.encounter.kinds import OwnGame
from rules_core.encounter.known import table


def levels_behind(key: str, is_spell: bool, own: Classes, game: OwnGame) -> int:
    """How far the level at which it uses this is below its character level: 2 for a fighter 5/cleric 3."""
    levels = _caster_levels(key, own, game) if is_spell else _feature_levels(key, own)
    return level_of(own, game) - max(1, *levels) if levels else 0


def _feature_levels(key: str, own: Classes) -> list[int]:
    lags = table("class_lists")["features"].get(key, {})
    return [each.level - lags[each.name] for each in own if each.name in lags]


def _caster_levels(key: str, own: Classes, game: OwnGame) -> list[int]:
    """Those of its casting classes that list the spell, or of them all if none is known to."""
    known = table("class_lists")
    lists = known["spells"]["pathfinder" if game == "pathfinder" else "old_school"]
    casting = [each for each in own if class_table(each.name, game).get("spells")]
    listing = [each for each in casting if key in lists.get(known["list_of"].get(each.name, each.name), ())]
    return [caster_level(each, game) for each in listing or casting]
