"""What class and level, or hit dice, give a creature in each game: its to-hit number, saves and attacks.

The numbers are in `known/classes.json`, `thac0.json` and `saves.json`, keyed by each row's lowest level.
They are those of OSRIC 3.0, the Basic and Expert rules, Basic Fantasy's 4th edition and Pathfinder.
"""

import re
from fractions import Fraction
from functools import cache
from typing import NamedTuple

from rules_core.encounter import tables
from rules_core.encounter.dice import HitDice
from rules_core.encounter.kinds import Column, OwnGame
from rules_core.encounter.known import row_reached, table
from rules_core.encounter.known.names import all_names, key_for

RACES = ("dwarf", "elf", "halfling")
"""In the Basic rules each is a class."""
_STURDY = {"death": 4, "wands": 4, "petrify": 4, "breath": 3, "spells": 4}
_BASIC_FANTASY_RACE_BONUS = {
    "dwarf": _STURDY,
    "halfling": _STURDY,
    "elf": {"petrify": 1, "wands": 2, "spells": 2},
}
_BEST_TARGET = 2
_LEVEL = re.compile(r"(\d{1,3})(?:st|nd|rd|th)?")
_NOT_A_NAME = re.compile(r"\d+(?:st|nd|rd|th)?|\b(?:level|lvl?)\b|レベル", re.IGNORECASE)
_BETWEEN_CLASSES = re.compile(r"[/,&]|\band\b", re.IGNORECASE)


class ClassLevel(NamedTuple):
    name: str
    """A key of `known/classes.json`."""
    level: int


Classes = tuple[ClassLevel, ...]


def classes_in(text: str, levels: str = "") -> Classes:
    """Read `cleric 6`, `F4/MU3` or `5th-level magic-user`; or `fighter/thief`, with the `levels` `4/5`.

    Empty unless the whole text is classes. With no level anywhere, each is of the first.
    """
    text = text.casefold()
    parts = names_in(text)
    names = [name for part in parts if (name := key_for("class", part))]
    numbers = [int(each) for each in _LEVEL.findall(text) or _LEVEL.findall(levels)]
    numbers = numbers or [0 if names == ["normal_man"] else 1]
    numbers = numbers * len(names) if len(numbers) == 1 else numbers
    return tuple(map(ClassLevel, names, numbers)) if len(parts) == len(names) == len(numbers) else ()


def names_in(text: str) -> list[str]:
    """Each class of such a text as it is written, without its level."""
    parts = _BETWEEN_CLASSES.split(_NOT_A_NAME.sub(" ", text))
    return [part.strip(" -") for part in parts if re.search(r"\w", part)]


@cache
def name_pattern() -> str:
    """A pattern that matches any name of any class."""
    names = sorted({name for each in all_names("class").values() for name in each}, key=len, reverse=True)
    return "|".join(re.sub(r"\\?[ -]", "[ -]?", re.escape(name)) for name in names)


def level_of(classes: Classes, game: OwnGame) -> int:
    """Pathfinder adds a character's levels together. In the older games it advances in each at once."""
    levels = [each.level for each in classes]
    return sum(levels) if game == "pathfinder" else max(levels)


def at_level(classes: Classes, level: int, game: OwnGame) -> Classes:
    """The same character at another level. What it gains or loses is in its highest class."""
    highest = max(classes, key=lambda each: each.level)
    changed = highest._replace(level=max(0, highest.level + level - level_of(classes, game)))
    return tuple(
        changed if each is highest else each._replace(level=min(each.level, level)) for each in classes
    )


def thac0_by_class(classes: Classes, game: OwnGame) -> int:
    """The best of its classes. Basic Fantasy's is 20 less its attack bonus (rule A1)."""
    rows = table("thac0")[game]
    return int(min(row_reached(rows[table("classes")[name]["fights_as"]], level) for name, level in classes))


def thac0_by_hit_dice(hd: HitDice, game: OwnGame) -> int:
    if game == "basic":
        # Any plus counts as one more die, and only a normal human is worse than a creature of one.
        return int(row_reached(table("thac0")[game]["monster"], max(1, hd.count + (hd.plus > 0))))
    if game == "basic_fantasy":
        return int(row_reached(table("thac0")[game]["monster"], _whole_dice(hd)))
    return tables.thac0_for(hd)


def saving_level(hd: HitDice, game: OwnGame) -> int:
    """The level of the fighter as whom a monster saves. Only AD&D counts a plus as one more die."""
    dice = _whole_dice(hd)
    return dice + 1 if dice and hd.plus > 0 and game == "old_school" else dice


def _whole_dice(hd: HitDice) -> int:
    return 0 if hd.count == 1 and hd.plus < 0 else hd.count


def save_target(classes: Classes, game: OwnGame, column: Column, race: str = "") -> int:
    """The best of its classes. Only Basic Fantasy's tables take account of `race`."""
    rows, targets = table("saves")[game], []
    for name, level in classes:
        listed = table("classes")[name]
        target = row_reached(rows.get(name) or rows[listed.get("saves_as", listed["fights_as"])], level)[
            column
        ]
        if game == "old_school":
            target -= listed.get("save_bonus", 0)
        elif game == "basic_fantasy":
            target -= _BASIC_FANTASY_RACE_BONUS.get(race or name, {}).get(column, 0)
        targets.append(target)
    return max(_BEST_TARGET, int(min(targets)))


def extra_attacks(classes: Classes, game: OwnGame) -> Fraction:
    """AD&D's iteratives a round: half of one for each level that the class lists."""
    halves = [
        sum(level >= each for each in table("classes")[name].get("extra_attacks", ()))
        for name, level in classes
    ]
    return Fraction(max(halves), 2) if game == "old_school" else Fraction(0)


def base_attack(classes: Classes) -> int:
    """Pathfinder's base attack bonus."""
    return sum(int(table("classes")[name]["base_attack"] * level) for name, level in classes)


def base_save(classes: Classes, column: Column) -> int:
    """Pathfinder's, with nothing for ability scores."""
    total = 0
    for name, level in classes:
        listed = table("classes")[name]
        is_good = column in listed["good_saves"]
        if listed.get("prestige"):
            total += (level + 1) // (2 if is_good else 3)
        else:
            total += 2 + level // 2 if is_good else level // 3
    return total
