"""V1 and V3: a combatant's saving throws, as they are written and as they are looked up."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import lru_cache
from typing import NamedTuple

from rules_core.encounter.dice import HitDice
from rules_core.encounter.effects import Save
from rules_core.encounter.kinds import AS_BONUS, AS_TARGET, BONUS_COLUMNS, TARGET_COLUMNS, Column
from rules_core.encounter.known import row_reached, table
from rules_core.encounter.known.names import key_for

DEFAULT_DC = 15
_CLASS_AND_LEVEL = (
    re.compile(r"(?P<name>\D+?)[ :,]*(?:level|lvl?\.?|レベル)? ?(?P<level>\d{1,3})(?:レベル)?"),
    re.compile(
        r"(?:level|lvl?\.?|レベル)? ?(?P<level>\d{1,3})(?:st|nd|rd|th)?[ -]?(?:level|レベル)?(?P<name>\D+)"
    ),
)


class Throw(NamedTuple):
    """One save: d20 + `bonus` + any modifiers must reach `target`."""

    column: Column
    target: int
    bonus: int
    across_games: bool
    """The column or the DC is V3's ruling."""


@dataclass(frozen=True, slots=True)
class Saves:
    bonuses: bool = False
    """Pathfinder's bonuses, and not target numbers."""
    given: Mapping[Column, int] = field(default_factory=dict, hash=False)
    character_class: str = ""
    level: int = 0
    """With `character_class`, the row that has the target numbers which are not `given`."""
    assumed: bool = False
    """Some or all of them were not written."""

    def number(self, column: Column) -> int:
        """The bonus or target in one of its own columns."""
        if column in self.given or self.bonuses:
            return self.given.get(column, 0)
        if column == "paralysis":
            return self.number("death")
        saves = table("saves")
        listed = saves["classes"][self.character_class]
        return int(row_reached(saves["rows"][listed["rows"]], self.level)[column] - listed.get("bonus", 0))

    def numbers(self) -> dict[Column, int]:
        """Every column, with `paralysis` only where it differs from `death`."""
        columns: tuple[Column, ...] = BONUS_COLUMNS if self.bonuses else TARGET_COLUMNS
        found = {column: self.number(column) for column in columns}
        return {c: n for c, n in found.items() if c != "paralysis" or n != found["death"]}

    def against(self, save: Save) -> Throw:
        """What it rolls, before the save's `modifier`, its own `save_bonus` and its conditions."""
        if not self.bonuses:
            target = AS_TARGET[save.column]
            return Throw(target, self.number(target), 0, target != save.column)
        column = save.with_bonuses or AS_BONUS[save.column]
        dc = DEFAULT_DC if save.dc is None else save.dc
        return Throw(column, dc, self.number(column), column != save.column or save.dc is None)


@lru_cache(maxsize=128)
def assumed_saves(hd: HitDice | None, has_bab: bool) -> Saves:
    """+0 by `bab`. Otherwise a fighter of its hit dice: a plus is one more, and under a die is level 0."""
    if has_bab:
        return Saves(bonuses=True, assumed=True)
    if hd is None:
        level = 1
    else:
        level = 0 if hd.count == 0 or (hd.count == 1 and hd.plus < 0) else hd.count + (hd.plus > 0)
    return Saves(character_class="fighter", level=level, assumed=True)


def class_and_level(text: str) -> Saves | None:
    """Read `cleric 6`, `F3` or `5th-level magic-user`."""
    if key_for("class", text) == "normal_man":
        return Saves(character_class="fighter", level=0)
    for pattern in _CLASS_AND_LEVEL:
        if (found := pattern.fullmatch(text)) and (name := key_for("class", found["name"])):
            return Saves(character_class=name, level=int(found["level"]))
    return None
