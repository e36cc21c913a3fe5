"""The parts of a schema. Each kind of value knows how it is checked, loaded and saved."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from operator import attrgetter
from types import NoneType, UnionType
from typing import (
    Annotated,
    Any,
    Literal,
    NamedTuple,
    NotRequired,
    Required,
    Union,
    get_args,
    get_origin,
    get_type_hints,
    is_typeddict,
)

from rules_core.encounter import limits
from rules_core.encounter.model import Json
from rules_core.errors import InputError, shown
from rules_core.fight.events import FighterId


class Bounds(NamedTuple):
    """How many there are of each thing that a value may refer to."""

    fighters: int
    sides: int
    entries: int


Check = Callable[[Any, Bounds], None]
Convert = Callable[[Any, Any], Any]
"""From a value, and whatever it needs to be understood: the fight, or the fighter that it is part of."""


def same(value: Any, context: Any) -> Any:
    return value


@dataclass(frozen=True)
class Kind:
    check: Check
    load: Convert = same
    save: Convert = same


def where(holds: Callable[[Any, Bounds], bool], load: Convert = same, save: Convert = same) -> Kind:
    def check(value: Any, bounds: Bounds) -> None:
        if not holds(value, bounds):
            raise _impossible(value)

    return Kind(check, load, save)


def _impossible(value: Any) -> InputError:
    return InputError("save.impossible", text=shown(value))


def read_by(read: Callable[[Any], Any], write: Callable[[Any], Any]) -> Kind:
    """What an encounter file can hold too is checked by that file's reader."""
    return Kind(lambda saved, _: read(saved), lambda saved, _: read(saved), lambda value, _: write(value))


def with_rulings(kind: Kind) -> Kind:
    """Numbers or a power, beside the names of the fields that are our rulings."""
    keys = record(value=Key(kind), rulings=Key(many(TEXT), []))
    return Kind(
        keys.check,
        lambda saved, context: replace(
            kind.load(saved["value"], context), rulings=tuple(saved.get("rulings", ()))
        ),
        lambda item, context: (
            {"value": kind.save(item, context)} | ({"rulings": list(item.rulings)} if item.rulings else {})
        ),
    )


def check_at(place: str | int, kind: Kind, value: Any, bounds: Bounds) -> None:
    try:
        kind.check(value, bounds)
    except InputError as error:
        raise error.at((place,)) from None


def whole(low: int = -limits.SEED, high: int = limits.SEED) -> Kind:
    def check(value: Any, bounds: Bounds) -> None:
        if type(value) is not int or not low <= value <= high:
            raise _impossible(value)

    return Kind(check)


def exactly(wanted: type) -> Kind:
    def check(value: Any, bounds: Bounds) -> None:
        if type(value) is not wanted:
            raise _impossible(value)

    return Kind(check)


def one_of(choices: Any) -> Kind:
    """The values of a `Literal`, or of several."""
    allowed = {value for part in get_args(choices) for value in get_args(part) or [part]}
    return where(lambda value, _: type(value) is str and value in allowed)


WHOLE, COUNT = whole(), whole(0)
NUMBER = where(lambda value, _: type(value) in (int, float) and abs(value) <= limits.SEED)
FLAG, TEXT, NULL = exactly(bool), exactly(str), exactly(NoneType)
OBJECT, LIST = exactly(dict), exactly(list)
FIGHTER_ID = where(lambda value, bounds: type(value) is int and 0 <= value < bounds.fighters)


def many(kind: Kind, make: Callable[[Any], Any] = tuple) -> Kind:
    def check(value: Any, bounds: Bounds) -> None:
        LIST.check(value, bounds)
        for place, item in enumerate(value):
            check_at(place, kind, item, bounds)

    return Kind(
        check,
        lambda items, context: make(kind.load(item, context) for item in items),
        lambda items, context: [kind.save(item, context) for item in items],
    )


def row(*kinds: Kind) -> Kind:
    """A list of so many plain values, loaded as a tuple."""
    sized = where(lambda value, _: type(value) is list and len(value) == len(kinds))

    def check(value: Any, bounds: Bounds) -> None:
        sized.check(value, bounds)
        for place, kind in enumerate(kinds):
            check_at(place, kind, value[place], bounds)

    return Kind(check, lambda value, _: tuple(value), lambda value, _: list(value))


def named(kind: Kind, name: Kind = TEXT) -> Kind:
    """An object with any keys."""

    def check(value: Any, bounds: Bounds) -> None:
        OBJECT.check(value, bounds)
        for key, item in value.items():
            check_at(shown(key), name, key, bounds)
            check_at(shown(key), kind, item, bounds)

    return Kind(
        check,
        lambda items, context: {key: kind.load(item, context) for key, item in items.items()},
        lambda items, context: {key: kind.save(item, context) for key, item in items.items()},
    )


NEEDED: Any = object()


class Key(NamedTuple):
    kind: Kind
    default: Any = NEEDED
    """As it would be saved. A value equal to it is left out."""
    field: str = ""
    """Where it is kept, if not under the same name. It may have one dot."""


class Record:
    """An object with these keys and no others."""

    def __init__(self, keys: Mapping[str, Key]) -> None:
        self.keys = keys
        self._needed = {name for name, key in keys.items() if key.default is NEEDED}
        # Every tap is saved, and a long history checked, so these are looked up just once.
        self._checks = {name: key.kind.check for name, key in keys.items()}
        self._saves = [(n, attrgetter(key.field or n), key.kind.save, key.default) for n, key in keys.items()]
        self._loads = [(n, key.field or n, key.kind.load, key.default) for n, key in keys.items()]

    def check(self, saved: Any, bounds: Bounds) -> None:
        OBJECT.check(saved, bounds)
        checks = self._checks
        for name, value in saved.items():
            if name not in checks:
                raise InputError("save.unknown", (shown(name),))
            try:
                checks[name](value, bounds)
            except InputError as error:
                raise error.at((name,)) from None
        if not self._needed <= saved.keys():
            raise InputError("save.missing", (min(self._needed - saved.keys()),))

    def save(self, item: Any, context: Any) -> Json:
        saved = {}
        for name, get, save, default in self._saves:
            value = get(item)
            if save is not same and value is not None:
                value = save(value, context)
            if value != default:
                saved[name] = value
        return saved

    def fields(self, saved: Json, context: Any) -> Json:
        fields = {}
        for name, field, load, default in self._loads:
            value = saved.get(name, default)
            fields[field] = value if load is same or value is None else load(value, context)
        return fields

    def assign(self, item: Any, saved: Json, context: Any) -> None:
        for path, value in self.fields(saved, context).items():
            owner, _, field = path.rpartition(".")
            setattr(getattr(item, owner) if owner else item, field, value)

    def of(self, make: Callable[..., Any]) -> Kind:
        """As a kind, loaded by giving its fields to `make`."""
        return Kind(self.check, lambda saved, context: make(**self.fields(saved, context)), self.save)


def record(**keys: Key) -> Record:
    return Record(keys)


def typed(hint: Any) -> Kind:
    """The kind that a type describes, for what is JSON already: events and answers."""
    origin, parts = get_origin(hint), get_args(hint)
    if is_typeddict(hint):
        needed = hint.__required_keys__
        keys = {
            name: Key(typed(part), NEEDED if name in needed else None)
            for name, part in get_type_hints(hint, include_extras=True).items()
        }
        return Kind(Record(keys).check)
    if origin in (Union, UnionType):
        kinds = {_json_type(part): typed(part) for part in parts}
        first = kinds[_json_type(parts[0])]
        return Kind(lambda value, bounds: kinds.get(type(value), first).check(value, bounds))
    if hint is Any:
        return where(lambda value, _: True)
    if origin in (Required, NotRequired):
        return typed(parts[0])
    if origin is Literal:
        return one_of(hint)
    if origin in (list, dict):
        return Kind((many if origin is list else named)(typed(parts[-1])).check)
    if get_origin(hint) is Annotated and hint != FighterId:
        return typed(get_args(hint)[0])
    return {int: WHOLE, float: NUMBER, bool: FLAG, str: TEXT, NoneType: NULL, FighterId: FIGHTER_ID}[hint]


def _json_type(hint: Any) -> Any:
    return get_origin(hint) or hint
