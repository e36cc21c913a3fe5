"""What a weapon's name gives an attack in each game. The numbers are in `known/weapons.json`."""

import re
import unicodedata
from dataclasses import replace
from fractions import Fraction
from functools import cache, lru_cache
from typing import NamedTuple

from rules_core.encounter import enchantment
from rules_core.encounter.dice import Dice, parse_dice
from rules_core.encounter.kinds import OwnGame
from rules_core.encounter.known import table_at
from rules_core.encounter.model import Json
from rules_core.encounter.switches import REVISION

_PATHFINDER_BY_SIZE = {
    "small": {
        "1d2": "1",
        "1d4": "1d3",
        "1d6": "1d4",
        "1d8": "1d6",
        "1d10": "1d8",
        "1d12": "1d10",
        "2d4": "1d6",
        "2d6": "1d10",
    },
    "large": {
        "1d2": "1d3",
        "1d4": "1d6",
        "1d6": "1d8",
        "1d8": "2d6",
        "1d10": "2d8",
        "1d12": "3d6",
        "2d4": "2d6",
        "2d6": "3d6",
    },
}
"""What a medium creature's weapon dice come to in a wielder of another size."""


class Weapon(NamedTuple):
    speed: int | None = None
    damage: str | None = None
    large_damage: str | None = None
    threat: int | None = None
    multiplier: int | None = None
    rate: Fraction | None = None
    range: int | None = None
    throwable: bool = False
    reach: bool = False
    edge: str | None = None
    """The property that the form offers for it. It is never assumed, since damage reduction would change."""


def _words(name: str) -> list[str]:
    return re.findall(r"[^\W\d]+", unicodedata.normalize("NFKC", name).casefold())


@cache
def _rows_by_letters(revision: int) -> dict[str, Json]:
    rows = table_at("weapons", revision).items()
    return {"".join(_words(name)): row for key, row in rows for name in (key, *row["also"])}


def _row_named(name: str, revision: int) -> Json | None:
    """The longest run of words wins, so that a light mace is not taken for a mace."""
    words, rows = _words(name), _rows_by_letters(revision)
    for length in (3, 2, 1):
        for start in range(len(words) - length + 1):
            letters = "".join(words[start : start + length])
            if row := rows.get(letters) or rows.get(letters.removesuffix("s")):
                return row
    return None


def weapon_key(name: str) -> str:
    """The key of the table's row for a name, or empty if it has none."""
    row = _row_named(name, REVISION)
    return next((key for key, each in table_at("weapons", REVISION).items() if each is row), "")


@lru_cache(maxsize=1024)
def weapon_named(name: str, game: OwnGame = "old_school", revision: int = REVISION) -> Weapon:
    """The row for a name such as "Longsword +1" or "rusty short swords"; an empty row if there is none.

    A weapon that only one book lists has that book's numbers in every game.
    """
    row = _row_named(name, revision)
    if row is None:
        return Weapon()
    osric, pathfinder = row.get("old_school", {}), row.get("pathfinder", {})
    numbers = (pathfinder or osric) if game == "pathfinder" else (osric or pathfinder)
    # Pathfinder has no rates of fire: its extra shots come from the base attack bonus.
    rate = "rate" in numbers and Fraction(1 if game == "pathfinder" else numbers["rate"])
    return Weapon(**numbers | {"speed": osric.get("speed"), "rate": rate or None, "edge": row["edge"]})


def table_values(attack: Json, wielder: Json) -> Json:
    """What the weapon table and a weapon's plus give an attack, for the fields that it leaves empty.

    Both records are fields as they have been read.
    """
    if attack.get("natural"):
        return {}
    name, revision = attack.get("name", ""), wielder.get("revision", REVISION)
    game: OwnGame = "pathfinder" if "bab" in wielder else wielder["game"]
    weapon = weapon_named(name, game, revision)
    # The first revision read nothing of a weapon's magic from its name.
    plus, properties = (
        (enchantment.plus_in(name), enchantment.properties_in(name)) if revision > 1 else (0, ())
    )
    filled: Json = {
        "bonus": wielder.get("bab", 0) + plus if plus else None,
        "properties": properties,
        "rate": None if attack.get("thrown") else weapon.rate,
        **{key: getattr(weapon, key) for key in ("speed", "range", "throwable", "reach")},
    }
    shoots_again = isinstance(bonus := attack.get("bonus"), tuple) and len(bonus) > 1
    if game == "pathfinder" and revision > 1 and not shoots_again and takes_a_round_to_load(name):
        filled["rate"] = filled["rate"] and Fraction(1, 2)
    if weapon.damage and "effect" not in attack:
        filled |= _damage_values(weapon, attack.get("damage"), plus, game, wielder.get("size", ""))
    return {key: value for key, value in filled.items() if value}


def takes_a_round_to_load(name: str) -> bool:
    """In Pathfinder, whatever its wielder's base attack bonus."""
    return weapon_key(name) == "heavy crossbow" and "repeating" not in _words(name)


def _damage_values(weapon: Weapon, written: Dice | None, plus: int, game: OwnGame, size: str) -> Json:
    text = str(weapon.damage)
    usual = parse_dice(_PATHFINDER_BY_SIZE.get(size, {}).get(text, text) if game == "pathfinder" else text)
    damage = written or replace(usual, flat=usual.flat + plus)
    filled: Json = {"damage": damage}
    if game == "pathfinder" and written is None:
        # Damage that is written with no critical beside it has the usual one.
        filled |= {"threat": weapon.threat, "multiplier": weapon.multiplier}
    elif game == "old_school" and weapon.large_damage and damage.pool == usual.pool and damage.times == 1:
        # Whatever has been added to the book's dice, for Strength or magic, counts against any foe.
        large = parse_dice(weapon.large_damage)
        if large != usual:
            filled["large_damage"] = replace(large, flat=large.flat + damage.flat - usual.flat)
    return filled
