"""Effects, conditions and powers as JSON that reads back equal."""

from dataclasses import fields

from rules_core.encounter import effect_fields
from rules_core.encounter.dice import Dice
from rules_core.encounter.effects import Condition, Effect, Save
from rules_core.encounter.kinds import Area, DiceAndPlus
from rules_core.encounter.known.turning import Turning
from rules_core.encounter.model import Json
from rules_core.encounter.numbers import Numbers
from rules_core.encounter.powers import Band, Power
from rules_core.encounter.terms import NO_LIMIT

_SCOPE = {field.key for field in effect_fields.SCOPE}


def write_effect(effect: Effect) -> Json:
    own = [field for field in fields(effect) if field.name not in _SCOPE]
    written: Json = {effect.kind: getattr(effect, own[0].name) if own else True}
    for field in (*own[1:], *(field for field in fields(effect) if field.name in _SCOPE)):
        if (value := getattr(effect, field.name)) != field.default:
            written[field.name] = value
    if isinstance(effect, Condition):
        written |= written.pop("given")
    if isinstance(effect, Save) and (effect.half or effect.passed):
        written["pass"] = "half" if written.pop("half", False) else written.pop("passed")
    return _plain(written)


def write_numbers(numbers: Numbers) -> Json:
    """The numbers that differ from the defaults, as `read_given_numbers` or a condition takes them."""
    blank = Numbers()
    keys = (field.key for field in effect_fields.NUMBERS)
    return _plain(
        {key: getattr(numbers, key) for key in keys if getattr(numbers, key) != getattr(blank, key)}
    )


def write_power(power: Power) -> Json:
    """A power as JSON. Even a known one is written in full, for `read_written_power`."""
    blank = Power("", level=-1)
    keys = [field.key for field in effect_fields.POWER if hasattr(power, field.key)]
    written = {
        key: getattr(power, key) for key in keys if power.key or getattr(power, key) != getattr(blank, key)
    }
    if power.key and power.uses is None:
        written["uses"] = NO_LIMIT
    for key in ("save_by_targets", "bands", "for_foes"):
        if not getattr(power, key):
            written.pop(key, None)
    return _plain({key: value for key, value in written.items() if value is not None})


def _plain(record: Json) -> Json:
    return {key: _value(value) for key, value in record.items()}


def _value(value: object) -> object:
    match value:
        case Dice():
            return str(value) if value.pool else value.flat
        case Turning():
            return value.level
        case Area():
            return {value.shape: value.feet}
        case DiceAndPlus():
            return str(value)
        case Band():
            return _plain(value._asdict())
        case Numbers():
            return write_numbers(value)
        case tuple():
            return [write_effect(each) if isinstance(each, Effect) else _value(each) for each in value]
        case dict():
            return dict(value)
    return value
