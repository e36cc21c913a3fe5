"""Distances, ranges and areas as people write them."""

import re

from rules_core.encounter import limits, values
from rules_core.encounter.dice import Dice
from rules_core.encounter.kinds import SHAPES, Area, PowerRange
from rules_core.encounter.typed import plain
from rules_core.errors import InputError, shown

_SHAPE_NAMES = {"爆発": "burst", "円錐": "cone", "直線": "line", "radius": "burst"}
_UNIT = re.compile(r"(?<=\d) ?-?(?:ft\.?|feet|foot|'|フィート)")
"""What may follow a number of feet, as in `60 ft.` and `30-foot`."""
_AREA_AS_TEXT = re.compile(r"(?P<before>\D*?) ?(?P<feet>-?\d+) ?(?P<after>\D*)")
"""`cone 30` or `30 cone`."""


def _without_unit(value: object) -> object:
    return _UNIT.sub("", plain(values.name(value))) if isinstance(value, str) else value


def feet(value: object, low: int, high: int) -> int:
    return values.whole(_without_unit(value), low, high)


def distance(value: object) -> Dice:
    """Feet, or dice such as `2d6x10`."""
    dice = values.dice(_without_unit(value))
    if dice.minimum < 0 or dice.maximum > limits.FEET:
        raise InputError("error.between", low=0, high=limits.FEET, text=shown(value))
    return dice


def power_range(value: object) -> PowerRange:
    if isinstance(value, str) and plain(values.name(value)) in ("touch", "接触"):
        return "touch"
    try:
        return feet(value, 0, limits.FEET)
    except InputError:
        raise InputError("error.range", text=shown(value), most=limits.FEET) from None


def area(value: object) -> Area:
    """`{"cone": 30}`, or the same as text."""
    shape: object = None
    length: object = None
    if isinstance(value, dict) and len(value) == 1:
        [(shape, length)] = value.items()
    elif isinstance(value, str) and (found := _AREA_AS_TEXT.fullmatch(str(_without_unit(value)))):
        shape, length = found["before"] + found["after"], found["feet"]
    shape = _SHAPE_NAMES.get(str(shape), shape)
    if shape not in SHAPES:
        raise InputError("error.area", text=shown(value))
    return Area(shape, feet(length, 1, limits.FEET))
