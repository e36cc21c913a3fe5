"""The table for turning the undead, and a creature's row in it (rule P5)."""

import re
from dataclasses import dataclass
from functools import lru_cache
from typing import Literal, NamedTuple

from rules_core.encounter.dice import Dice, parse_dice
from rules_core.encounter.effects import Condition, Effect, Slay
from rules_core.encounter.known import row_reached, table
from rules_core.encounter.known.names import key_for, names_by_language
from rules_core.encounter.model import FIEND_TYPE, Combatant


class TurningRow(NamedTuple):
    cell: str
    """As the table prints it: a number, `T`, `D` or `D*`."""
    needs: int
    """The lowest d20 that succeeds. It is 1 where the cell is a letter."""
    number: Dice
    """How many of the type it affects."""
    effects: tuple[Effect, ...]

    @property
    def automatic(self) -> bool:
        return not self.cell.isdigit()


class UndeadType(NamedTuple):
    number: int
    basis: Literal["given", "name", "hit_dice"]
    """How the type was found. Going by `hit_dice` is our own reading."""


@dataclass(frozen=True, slots=True)
class Turning:
    level: int

    def against(self, undead_type: int) -> TurningRow | None:
        """What turning does to this type of undead, or None where the cleric has no chance."""
        return _row(self.level, undead_type)


@lru_cache(maxsize=512)
def _row(level: int, undead_type: int) -> TurningRow | None:
    turning = table("turning")
    cell = row_reached(turning["by_type"][str(undead_type)], max(1, level))
    if cell is None:
        return None
    number = turning["affects"]["fiends" if undead_type == FIEND_TYPE else "D*" if cell == "D*" else "usual"]
    effect = Slay() if cell.startswith("D") else Condition("turned", parse_dice(turning["rounds"]))
    return TurningRow(cell, int(cell) if cell.isdigit() else 1, parse_dice(number), (effect,))


@lru_cache(maxsize=512)
def undead_type_of(creature: Combatant) -> UndeadType | None:
    """The creature's row in the turning table, or None if it cannot be turned."""
    if creature.undead_type:
        return UndeadType(creature.undead_type, "given")
    turning = table("turning")
    if "fiend" in creature.traits:
        most = turning["lesser_fiend"]
        lesser = (
            creature.hit_dice <= most["hit_dice"] and creature.magic_resistance <= most["magic_resistance"]
        )
        return UndeadType(FIEND_TYPE, "name") if lesser else None
    # A shadow mastiff is no shadow, so part of a name counts only for one that is said to be undead.
    undead = "undead" in creature.traits
    keys = (
        _kinds_named_in(creature.name) if undead else [key_for("undead", creature.name.rstrip(" 0123456789"))]
    )
    if types := [turning["types"][key] for key in keys if key]:
        return UndeadType(max(types), "name")
    return UndeadType(min(creature.hit_dice, FIEND_TYPE - 1), "hit_dice") if undead else None


def _kinds_named_in(name: str) -> list[str | None]:
    by_word = [key_for("undead", word) for word in re.findall(r"[^\W\d]+", name)]
    # Japanese has no spaces between its words.
    return by_word + [key for key, names in names_by_language("undead").items() if names["ja"] in name]
