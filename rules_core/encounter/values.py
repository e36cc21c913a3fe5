"""Single values as people write them: a number typed as text, and the reverse."""

import re
import unicodedata
from fractions import Fraction

from rules_core.encounter import limits
from rules_core.encounter.dice import Dice, parse_dice
from rules_core.encounter.model import MultiAttack
from rules_core.encounter.typed import plain
from rules_core.errors import InputError, nearest, shown

_WHOLE = re.compile(r"([+-]?) ?(\d{1,18}|\d{1,3}(?:,\d{3}){1,5})(?:\.0{1,2})?", re.ASCII)
_FRACTION = re.compile(
    r"\+? ?(?:(\d{1,4})[ +])?(\d{1,4}) ?/ ?([1-9]\d?)|\+?(\d{1,4}(?:\.\d{1,6})?|\.\d{1,6})", re.ASCII
)
_FLAGS = {
    "true": True,
    "yes": True,
    "on": True,
    "1": True,
    "false": False,
    "no": False,
    "off": False,
    "0": False,
}


def absent(value: object) -> bool:
    return value is None or (isinstance(value, str) and not value.strip())


def text(value: object, longest: int = limits.TEXT_LENGTH) -> str:
    if isinstance(value, bool) or not isinstance(value, str | int | float):
        raise InputError("error.text", text=shown(value))
    if isinstance(value, int) and value.bit_length() > 10_000:
        raise InputError("error.too_long", most=longest)
    written = str(int(value) if isinstance(value, float) and value.is_integer() else value).strip()
    if len(written) > longest:
        raise InputError("error.too_long", most=longest)
    # Half a surrogate pair, as a cut emoji leaves, cannot be printed or stored.
    return written.encode("utf-8", "replace").decode()


def name(value: object) -> str:
    return tidy(text(value, limits.NAME_LENGTH))


def tidy(name: str) -> str:
    """Names that look alike are alike, however their spaces and accents were typed."""
    return " ".join(unicodedata.normalize("NFC", name).split())


def _formula(value: object) -> str:
    return (
        plain(text(value, limits.NAME_LENGTH))
        if isinstance(value, str | float) or type(value) is int
        else "?"
    )


def whole(value: object, low: int, high: int) -> int:
    if type(value) is int:
        number = value
    elif found := _WHOLE.fullmatch(_formula(value)):
        number = int(found[1] + found[2].replace(",", ""))
    else:
        raise InputError("error.whole", text=shown(value))
    if not low <= number <= high:
        raise InputError("error.between", low=low, high=high, text=shown(value))
    return number


def wholes(value: object, low: int, high: int, separators: str = ",/、") -> int | tuple[int, ...]:
    """One number, or several as a list or as text such as `+11/+6`."""
    if isinstance(value, str) and len(parts := re.split(f"[{separators}]", plain(text(value)))) > 1:
        value = parts
    if not isinstance(value, list):
        return whole(value, low, high)
    if not 1 <= len(value) <= limits.COMBATANTS:
        raise InputError("error.list_length", most=limits.COMBATANTS)
    return tuple(whole(item, low, high) for item in value)


def flag(value: object) -> bool:
    found = value if isinstance(value, bool) else _FLAGS.get(_formula(value))
    if found is None:
        raise InputError("error.flag", text=shown(value))
    return found


def choice(value: object, choices: tuple[str, ...]) -> str:
    word = re.sub(r"[ -]", "_", _formula(value))
    if word not in choices:
        raise InputError("error.choice", text=shown(value), choices=", ".join(choices))
    return word


def fraction(value: object, high: int) -> Fraction:
    found = _FRACTION.fullmatch(_formula(value))
    if not found:
        raise InputError("error.fraction", text=shown(value))
    if found[4]:
        number = Fraction(found[4]).limit_denominator(12)
    else:
        number = int(found[1] or 0) + Fraction(int(found[2]), int(found[3]))
    if number > high:
        raise InputError("error.between", low=0, high=high, text=shown(value))
    return number


def dice(value: object) -> Dice:
    if isinstance(value, bool | list | dict):
        raise InputError("error.dice", text=shown(value))
    return parse_dice(text(value))


def hit_points(value: object) -> Dice | tuple[int, ...]:
    """A number, dice, or one number for each creature."""
    if isinstance(value, str) and re.fullmatch(r"\d{1,3}(,\d00)+", value.strip()):
        raise InputError("error.hp_ambiguous", text=shown(value))
    if isinstance(value, list) or (isinstance(value, str) and re.search("[,、]", plain(text(value)))):
        listed = wholes(value, 1, limits.NUMBER, ",、")
        return listed if isinstance(listed, tuple) else (listed,)
    rolled = dice(value)
    if rolled.maximum < 1:
        raise InputError("error.between", low=1, high=limits.NUMBER, text=shown(value))
    return rolled


def words(value: object) -> tuple[str, ...]:
    """A list of words, or text with commas between them."""
    items = value if isinstance(value, list) else re.split("[,、]", text(value))
    if len(items) > limits.ATTACKS_A_ROUND:
        raise InputError("error.list_length", most=limits.ATTACKS_A_ROUND)
    return tuple(name(item).casefold() for item in items if not absent(item))


def multi_attack(value: object) -> MultiAttack:
    """Iteratives as one fraction, or as the sources of each kind (M3)."""
    sources = value if isinstance(value, dict) else {"class": value}
    totals = {"class": Fraction(0), "natural": Fraction(0)}
    for kind, given in sources.items():
        if kind not in totals:
            raise InputError("error.unknown_key", text=shown(kind), nearest=nearest(str(kind), totals))
        items = given if isinstance(given, list) else given.split(",") if isinstance(given, str) else [given]
        if len(items) > limits.ATTACKS_A_ROUND:
            raise InputError("error.list_length", most=limits.ATTACKS_A_ROUND)
        for item in items:
            if not absent(item):
                totals[kind] += fraction(item, limits.ATTACKS_A_ROUND)
    return MultiAttack(totals["class"], totals["natural"])
