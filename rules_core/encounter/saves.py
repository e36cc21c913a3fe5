"""A combatant's saving throws, as they are written and as they are looked up (rules V1 and V3)."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import lru_cache
from typing import NamedTuple

from rules_core.encounter.classes import Classes, ClassLevel, base_save, save_target, saving_level
from rules_core.encounter.dice import HitDice
from rules_core.encounter.effects import Save
from rules_core.encounter.kinds import AS_BONUS, AS_TARGET, BONUS_COLUMNS, TARGET_COLUMNS, Column, OwnGame

DEFAULT_DC = 15


class Throw(NamedTuple):
    """One save: d20 + `bonus` + any modifiers must reach `target`."""

    column: Column
    target: int
    bonus: int
    across_games: bool
    """Whether the column or the DC had to be carried over from the other game (rule V3)."""


@dataclass(frozen=True, slots=True)
class Saves:
    bonuses: bool = False
    """Whether these are Pathfinder's bonuses, and not target numbers."""
    given: Mapping[Column, int] = field(default_factory=dict, hash=False)
    classes: Classes = ()
    """Whose rows have the numbers that are not `given`."""
    game: OwnGame = "old_school"
    """Whose tables those rows are in."""
    race: str = ""
    assumed: bool = False
    """Some or all of them were not written, and no class gave them."""

    def number(self, column: Column) -> int:
        """The bonus or target in one of its own columns."""
        if column in self.given:
            return self.given[column]
        if self.bonuses:
            return base_save(self.classes, column)
        if column == "paralysis":
            return self.number("death" if self.game == "old_school" else "petrify")
        return save_target(self.classes, self.game, column, self.race)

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
def assumed_saves(hd: HitDice | None, game: OwnGame) -> Saves:
    """In Pathfinder +0. Otherwise those of a fighter of its hit dice, or with none of the first level."""
    if game == "pathfinder":
        return Saves(bonuses=True, assumed=True)
    return Saves(
        classes=(ClassLevel("fighter", saving_level(hd, game) if hd else 1),), game=game, assumed=True
    )
