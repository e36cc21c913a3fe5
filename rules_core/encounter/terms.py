"""Values that are written with the game's own words: damage types, traits, defences and saves."""

import re
from dataclasses import replace
from typing import cast

from rules_core.encounter import limits, values
from rules_core.encounter.classes import Classes, classes_in
from rules_core.encounter.dice import Dice, parse_dice
from rules_core.encounter.effects import Manoeuvre
from rules_core.encounter.kinds import (
    ABILITIES,
    BONUS_COLUMNS,
    DAMAGE_TYPES,
    TARGET_COLUMNS,
    WEAPON_DAMAGE,
    Column,
    DiceAndPlus,
    HitDiceLimit,
    Resistance,
)
from rules_core.encounter.known.names import Subject, hazard_key, key_for, letters
from rules_core.encounter.model import Experience
from rules_core.encounter.saves import Saves
from rules_core.encounter.typed import plain
from rules_core.errors import InputError, shown

NO_LIMIT = "no limit"
_NO_LIMIT = ("nolimit", "atwill", "unlimited", "無制限", "回数無制限")
_HALF = ("half", "1/2", "半分", "半減")
_NAMED_NUMBER = re.compile(r"([^\d+:=,;、-]+?)[ :=]*([+-]? ?\d+)[ ,;/、]*")
_RESISTANCE = re.compile(rf"(\D+?)[ :=]*(\d+|{'|'.join(_HALF)})")
_DICE_AND_PLUS = re.compile(r"(\d{1,3}) ?([+-]) ?(\d{1,3})")
_EXPERIENCE = re.compile(r"([\d,]+)(?: ?xp)?(?: ?\+ ?(\d+) ?(?:/|per) ?hp)?")


def term(subject: Subject, value: object, choices: tuple[str, ...]) -> str:
    """One of a closed list, by any of its names."""
    key = key_for(subject, values.name(value))
    if key in WEAPON_DAMAGE and key not in choices:
        raise InputError("error.weapon_damage", text=shown(value))
    if key not in choices:
        raise InputError(f"error.unknown_{subject}", text=shown(value), choices=", ".join(choices))
    return str(key)


def key_or_own(subject: Subject, value: object) -> str:
    """The key of a known name. Any other is the referee's own."""
    return key_for(subject, values.name(value)) or values.name(value)


def damage_types(value: object) -> tuple[str, ...]:
    return tuple(term("damage", word, DAMAGE_TYPES + WEAPON_DAMAGE) for word in _words(value))


def traits(value: object) -> tuple[str, ...]:
    return tuple(key_or_own("trait", word) for word in _words(value))


def hazards(value: object) -> tuple[str, ...]:
    return tuple(map(hazard_key, _words(value)))


def conditions(value: object) -> tuple[str, ...]:
    return tuple(key_or_own("condition", word) for word in _words(value))


def circumstances(value: object) -> tuple[str, ...]:
    """What a modifier may count against: a foe's trait, or a word that describes its attack or effect."""
    return tuple(key_for("trait", word) or hazard_key(word) for word in _words(value))


def hit_dice_limit(value: object) -> HitDiceLimit:
    """Whole dice, such as `4`, or dice to the last point, such as `4+1` or `4+0`."""
    if found := _DICE_AND_PLUS.fullmatch(plain(values.name(value))):
        return DiceAndPlus(int(found[1]), int(found[2] + found[3]))
    return values.whole(value, 1, limits.MODIFIER)


def _words(value: object) -> tuple[str, ...]:
    return values.words(re.sub("[;；，]", ",", value) if isinstance(value, str) else value)


def amount(value: object, least: int) -> Dice:
    """Dice that can come to at least so much, in the one form in which they are written back."""
    dice = values.dice(value)
    if dice.maximum < least:
        raise InputError("error.between", low=least, high=limits.NUMBER, text=shown(value))
    return parse_dice(str(dice))


def uses(value: object) -> int | None:
    if isinstance(value, str) and letters(values.name(value)) in _NO_LIMIT:
        return None
    return values.whole(value, 0, limits.MODIFIER)


def is_half(value: object) -> bool:
    return isinstance(value, str) and plain(value[: limits.NAME_LENGTH]) in _HALF


def resist(value: object) -> dict[str, Resistance]:
    """`{"fire": 10, "cold": "half"}`, or the same as text: `fire 10, cold half`."""
    pairs: list[tuple[object, object]] = list(value.items()) if isinstance(value, dict) else []
    for item in () if isinstance(value, dict) else _words(value):
        found = _RESISTANCE.fullmatch(plain(item))
        if not found:
            raise InputError("error.resist", text=shown(item))
        pairs.append((found[1], found[2]))
    return {
        term("damage", kind, DAMAGE_TYPES + WEAPON_DAMAGE): (
            "half" if is_half(points) else values.whole(points, 0, limits.MODIFIER)
        )
        for kind, points in pairs
        if not values.absent(points)
    }


def classes(value: object) -> Classes:
    """`fighter`, `fighter 7` or `fighter 4/thief 5`."""
    found = classes_in(plain(values.name(value)))
    if not found:
        raise InputError("error.class", text=shown(value))
    for each in found:
        values.whole(each.level, 0, limits.LEVEL)
    return found


def by_manoeuvre(value: object) -> dict[str, int]:
    """`{"grapple": 15}`, or the same as text: `grapple +15, trip +12`."""
    return {
        Manoeuvre(key_or_own("manoeuvre", name)).counts_as: number
        for name, number in _named_numbers(value, "error.manoeuvres")
    }


def by_hazard(value: object) -> dict[str, int]:
    """`{"poison": 2, "channel": 4}`, or the same as text: `poison +2, channel +4`."""
    return {
        hazard_key(values.name(name)): number for name, number in _named_numbers(value, "error.saves_against")
    }


def ac_bonuses(value: object) -> dict[str, int]:
    """`{"armour": 6, "shield": 2}`, or the same as text: `armour 6, shield 2`."""
    return {bonus_type(name): number for name, number in _named_numbers(value, "error.ac_bonuses")}


def scores(value: object) -> dict[str, int]:
    """`{"str": 8, "cha": 14}`, or the same as text: `Str 8, Cha 14`."""
    pairs = _named_numbers(value, "error.scores")
    return {
        term("ability", name, ABILITIES): values.whole(score, 1, limits.MODIFIER) for name, score in pairs
    }


def bonus_type(value: object) -> str:
    return key_or_own("bonus", value).casefold()


def _named_numbers(value: object, error: str) -> list[tuple[object, int]]:
    pairs: list[tuple[object, object]] = list(value.items()) if isinstance(value, dict) else []
    for item in () if isinstance(value, dict) else _words(value):
        found = _NAMED_NUMBER.fullmatch(plain(item))
        if not found:
            raise InputError(error, text=shown(item))
        pairs.append((found[1], found[2]))
    return [(name, values.whole(number, -limits.MODIFIER, limits.MODIFIER)) for name, number in pairs]


def saves(value: object) -> Saves | None:
    """Read saves (rule V1). The reader assumes any column that is left out. None if all are empty."""
    if isinstance(value, dict):
        return _by_column([(key, number) for key, number in value.items() if not values.absent(number)])
    if isinstance(value, bool | list):
        raise InputError("error.saves", text=shown(value))
    text = plain(values.name(value))
    if re.fullmatch(r"\d+", text):
        return Saves(given=dict.fromkeys(TARGET_COLUMNS, values.whole(text, 1, limits.SAVE)))
    if classes_in(text) and (re.search(r"\d", text) or key_for("class", text) == "normal_man"):
        return Saves(classes=classes(text))
    pairs = _NAMED_NUMBER.findall(text)
    if not pairs or _NAMED_NUMBER.sub("", text) or (len(pairs) == 1 and not key_for("save", pairs[0][0])):
        raise InputError("error.saves", text=shown(value))
    return _by_column(pairs)


def _by_column(pairs: list[tuple[object, object]]) -> Saves | None:
    given: dict[Column, int] = {}
    for name, number in pairs:
        column = cast(Column, term("save", name, TARGET_COLUMNS + BONUS_COLUMNS))
        if column in given:
            raise InputError("error.listed_twice", text=shown(name))
        given[column] = values.whole(number, -limits.SAVE if column in BONUS_COLUMNS else 1, limits.SAVE)
    bonuses = {column in BONUS_COLUMNS for column in given}
    if len(bonuses) > 1:
        raise InputError("error.saves_mixed")
    if not given:
        return None
    found = Saves(bonuses.pop(), given)
    needed = BONUS_COLUMNS if found.bonuses else set(TARGET_COLUMNS) - {"paralysis"}
    return replace(found, assumed=not set(needed) <= set(given))


def experience(value: object) -> Experience:
    """Read experience: a number, or text such as `70+2/hp` (rule X1)."""
    found = _EXPERIENCE.fullmatch(plain(values.name(value)))
    if not found:
        raise InputError("error.xp", text=shown(value))
    return Experience(
        values.whole(found[1], 0, limits.EXPERIENCE), values.whole(found[2] or 0, 0, limits.NUMBER)
    )
