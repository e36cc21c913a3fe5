"""Numbers that grow with their user, as the data files write them.

Text in a row may name numbers in braces, as in `"{n}d6"`. `level`, `casting_bonus`, `attack`, `touch`, `ray`
and those of `_COMMON` are always there, and the row's `scale` defines others: `base`, plus `each` for
`every` full levels `after` some, kept between `least` and `most`. With `"of": "bab"` it counts the base
attack bonus in place of levels, and `plus` names another number to add. An effect with `from_level` is left
out below that level. `by_class` has what differs for a caster of a given class.
"""

from dataclasses import dataclass, replace
from typing import Any

from rules_core.encounter import limits
from rules_core.encounter.classes import Classes
from rules_core.encounter.kinds import OwnGame
from rules_core.encounter.known.class_lists import levels_behind
from rules_core.encounter.model import Combatant, Json
from rules_core.encounter.switches import REVISION
from rules_core.encounter.tables import other_scale

_COMMON = {
    "close": {"base": 25, "each": 5, "every": 2},
    "medium": {"base": 100, "each": 10},
    "long": {"base": 400, "each": 40},
    "minutes": {"each": 10},
    "ten_minutes": {"each": 100},
    "hours": {"each": 600},
}
"""Pathfinder's three ranges, in feet, and its durations of so long for each level, in rounds."""
_TO_HIT_BY_SIZE = {"tiny": 2, "small": 1, "large": -1, "huge": -2, "gargantuan": -4, "colossal": -8}


@dataclass(frozen=True, slots=True)
class Caster:
    """What the known spells and stances ask of their user."""

    level: int = 1
    casting_bonus: int = 0
    bab: int = 0
    """Its base attack bonus, or 20 − THAC0 for one who goes by THAC0."""
    attack: int = 0
    """The `bonus` of an attack that gives none."""
    classes: tuple[str, ...] = ()
    revision: int = REVISION
    game: OwnGame = "old_school"
    """Its own. A caster of one of the Basic games has that game's spells in any fight."""
    touch: int = 0
    """What Strength and size add to a melee touch attack."""
    ray: int = 0
    """What Dexterity and size add to a ranged touch attack."""
    class_levels: Classes = ()
    """With these, `level` is its character level, and a spell goes by the class that gives it."""

    def at_level(self, level: int) -> "Caster":
        """With a level that was written, or is an item's, whatever its classes."""
        return replace(self, level=level, class_levels=())

    def using(self, key: str, is_spell: bool = False) -> "Caster":
        """At the level at which it has this known spell, power or stance."""
        behind = levels_behind(key, is_spell, self.class_levels, self.game) if self.class_levels else 0
        return self.at_level(max(1, self.level - behind)) if behind else self

    @classmethod
    def of(cls, combatant: Combatant) -> "Caster":
        bab = max(0, other_scale(combatant.thac0)) if combatant.bab is None else combatant.bab
        classes = tuple(each.name for each in combatant.classes or combatant.saves.classes)
        return cls(
            combatant.level,
            combatant.casting_bonus,
            bab,
            combatant.bab or 0,
            classes,
            combatant.revision,
            combatant.game,
            _added_to_hit(combatant, "dex" if "incorporeal" in combatant.traits else "str"),
            _added_to_hit(combatant, "dex"),
            () if combatant.revision == 1 else combatant.classes,
        )


def _added_to_hit(combatant: Combatant, ability: str) -> int:
    """Pathfinder's modifiers for an ability and for size. The first revision of the rules had neither."""
    if combatant.bab is None or combatant.revision == 1:
        return 0
    score = combatant.scores.get(ability) or (combatant.dex if ability == "dex" else None)
    return (score // 2 - 5 if score else 0) + _TO_HIT_BY_SIZE.get(combatant.size, 0)


def scaled(row: Json, caster: Caster) -> Json:
    """The row with its numbers filled in, and without its `scale` and `by_class`."""
    by_class = row.get("by_class", {})
    row = row | next((by_class[name] for name in caster.classes if name in by_class), {})
    numbers = {
        "level": min(max(caster.level, 1), limits.LEVEL),
        "bab": min(caster.bab, limits.LEVEL),
        "casting_bonus": caster.casting_bonus,
        "attack": caster.attack,
        "touch": caster.attack + caster.touch,
        "ray": caster.attack + caster.ray,
    }
    for name, rule in (_COMMON | row.get("scale", {})).items():
        increments = max(0, numbers[rule.get("of", "level")] - rule.get("after", 0)) // rule.get("every", 1)
        number = rule.get("base", 0) + rule.get("each", 1) * increments + numbers.get(rule.get("plus", ""), 0)
        numbers[name] = min(max(number, rule.get("least", number)), rule.get("most", limits.NUMBER))
    return {key: _filled(value, numbers) for key, value in row.items() if key not in ("scale", "by_class")}


def _filled(value: object, numbers: dict[str, int]) -> Any:
    if isinstance(value, dict):
        return {key: _filled(each, numbers) for key, each in value.items() if key != "from_level"}
    if isinstance(value, list):
        due = (
            each
            for each in value
            if not isinstance(each, dict) or each.get("from_level", 0) <= numbers["level"]
        )
        return [_filled(each, numbers) for each in due]
    return value.format_map(numbers) if isinstance(value, str) else value
