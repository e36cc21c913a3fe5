"""From JSON to effects, and to the powers and stances that a combatant lists."""

import re
from collections.abc import Callable, Iterator
from typing import Any, TypeVar, get_args

from rules_core.encounter import effect_fields, limits, terms, values
from rules_core.encounter.effects import (
    LATER_EFFECTS,
    Condition,
    Effect,
    EffectKind,
    Slay,
)
from rules_core.encounter.known.names import key_for, letters, nearest_name
from rules_core.encounter.listed_names import item_named, likely_meant, without_count
from rules_core.encounter.model import Json, Listed
from rules_core.encounter.numbers import Numbers
from rules_core.encounter.powers import Band
from rules_core.encounter.records import RecordReader
from rules_core.errors import InputError, Path, nearest, shown

_T = TypeVar("_T")
_FIELDS = {kind: (*own, *effect_fields.SCOPE) for kind, own in effect_fields.EFFECTS.items()}
_KEYS = {field.key for fields in _FIELDS.values() for field in fields}
_NUMBER_KEYS = tuple(field.key for field in effect_fields.NUMBERS)
_BRANCHES = {"zone": ("on_entry", "each_round"), "choose": ("choose",)}
_RECORDS: dict[str, Callable[..., Effect]] = {record.kind: record for record in get_args(Effect)}


def read_effects(data: object, path: Path = ()) -> tuple[Effect, ...]:
    """Check a list of effects given as JSON values. Raises `InputError` with all that is wrong."""
    return _alone(lambda reader: effects(reader, data, path))


def read_condition(data: object, path: Path = ()) -> Condition:
    """A condition from its name, or from the JSON of its effect."""
    written = data if isinstance(data, dict) else {"condition": data}
    found = _alone(lambda reader: _Tree(reader).of_kind("condition", written, path, 1))
    assert isinstance(found, Condition)
    return found


def read_given_numbers(data: object, path: Path = ()) -> Json:
    """The fields of `Numbers` that are written."""
    return _alone(
        lambda reader: _Tree(reader).numbers(reader.record(data, effect_fields.NUMBERS, path), path, 0)
    )


def read_listed_power(data: object, path: Path = ()) -> Listed:
    return _alone(lambda reader: _power(reader, data, path))


def read_listed_stance(data: object, path: Path = ()) -> Listed:
    return _alone(lambda reader: _stance(reader, data, path))


def _alone(read: Callable[[RecordReader], _T | None]) -> _T:
    reader = RecordReader()
    found = read(reader)
    if found is None or reader.problems:
        raise InputError.of(reader.problems)
    return found


def effects(reader: RecordReader, data: object, path: Path) -> tuple[Effect, ...]:
    return _Tree(reader).branch(data, path, 1)


class _Tree:
    """One list of effects and all that is inside them, which the limits count together."""

    def __init__(self, reader: RecordReader) -> None:
        self.reader = reader
        self.count = 0

    def branch(self, data: object, path: Path, depth: int) -> tuple[Effect, ...]:
        if data and depth > limits.EFFECT_NESTING:
            self.reader.refuse("error.effects_nested", path, most=limits.EFFECT_NESTING)
            return ()
        found = []
        for item, place in self.reader.items(
            [data] if isinstance(data, dict) else data, path, limits.EFFECTS
        ):
            self.count += 1
            if self.count > limits.EFFECTS:
                self.reader.refuse("error.too_many_effects", place, most=limits.EFFECTS)
                self.reader.finish()
            if (kind := self.kind_of(item, place)) and (effect := self.of_kind(kind, item, place, depth)):
                found.append(effect)
        return tuple(found)

    def kind_of(self, data: object, path: Path) -> EffectKind | None:
        if not isinstance(data, dict):
            self.reader.refuse("error.object", path, text=shown(data))
            return None
        # Beside `condition`, `damage` is one of its numbers.
        named = [kind for kind in _FIELDS if kind in data]
        kinds = [kind for kind in named if not values.absent(data[kind])] or named
        if "damage" in kinds and "condition" in named and set(kinds) <= {"damage", "condition"}:
            kinds = ["condition"]
        if len(kinds) == 1:
            return kinds[0]
        if kinds:
            self.reader.refuse("error.two_effects", (*path, kinds[1]), first=kinds[0], second=kinds[1])
        elif unknown := [shown(key) for key in data if key not in _KEYS]:
            self.reader.refuse(
                "error.unknown_key",
                (*path, unknown[0]),
                text=unknown[0],
                nearest=nearest(unknown[0], _FIELDS),
            )
        else:
            self.reader.refuse("error.no_effect", path, choices=", ".join(_FIELDS))
        return None

    def of_kind(self, kind: EffectKind, data: object, path: Path, depth: int) -> Effect | None:
        problems_before = len(self.reader.problems)
        found = self.reader.record(data, _FIELDS[kind], path)
        if "fail" in found:
            found["fail"] = self.branch(found["fail"], (*path, "fail"), depth + 1)
        for key in _BRANCHES.get(kind, ()):
            if key in found:
                found[key] = self.branch(found[key], (*path, key), depth + 1)
        if found.get("choose") == () and len(self.reader.problems) == problems_before:
            self.reader.refuse("error.required", (*path, "choose"))
        if terms.is_half(passed := found.pop("pass", None)):
            found["half"] = True
        elif isinstance(passed, str):
            self.reader.refuse("error.pass", (*path, "pass"), text=shown(passed))
        elif passed is not None:
            found["passed"] = self.branch(passed, (*path, "pass"), depth + 1)
        if kind == "condition":
            found["given"] = self.numbers(found, path, depth)
        if isinstance(found.get("if_shared"), int):
            found["if_shared"] = (found["if_shared"],)
        if found.get("slay") is False:
            self.reader.refuse("error.slay", (*path, "slay"))
        if len(self.reader.problems) > problems_before:
            return None
        first = found.pop(kind)
        return Slay(**found) if kind == "slay" else _RECORDS[kind](first, **found)

    def numbers(self, found: Json, path: Path, depth: int) -> Json:
        """Take a condition's numbers out of the fields that were read."""
        given = {key: found.pop(key) for key in _NUMBER_KEYS if key in found}
        for key in LATER_EFFECTS:
            if key in given:
                given[key] = self.branch(given[key], (*path, key), depth + 1)
        if "also" in given:
            given["also"] = self.further_numbers(given["also"], (*path, "also"), depth + 1)
        return given

    def further_numbers(self, data: object, path: Path, depth: int) -> tuple[Numbers, ...]:
        # Parts may stand one level below the deepest effect, and have parts of their own.
        if depth > limits.EFFECT_NESTING + 2:
            self.reader.refuse("error.effects_nested", path, most=limits.EFFECT_NESTING)
            return ()
        return tuple(
            Numbers(**self.numbers(self.reader.record(item, effect_fields.NUMBERS, place), place, depth))
            for item, place in self.reader.items(data, path, limits.EFFECTS)
        )


def powers(reader: RecordReader, data: object, path: Path) -> tuple[Listed, ...]:
    return tuple(_each_once(reader, _power, data, path, limits.POWERS))


def stances(reader: RecordReader, data: object, path: Path) -> tuple[Listed, ...]:
    return tuple(_each_once(reader, _stance, data, path, limits.STANCES))


def listed_items(data: object) -> object:
    """Powers or stances may be written as text, with commas between their names."""
    return re.split("[,;、]", data) if isinstance(data, str) else data


def written_powers(data: object) -> list[object]:
    """A combatant's `powers` as they were written, one item for each, in a new list."""
    listed = listed_items(data or [])
    return [item for item in (listed if isinstance(listed, list) else [listed]) if not _is_blank(item)]


def _is_blank(item: object) -> bool:
    """A row that the form offered and nobody filled in."""
    return all(map(_empty, item.values() if isinstance(item, dict) else [item]))


def _each_once(
    reader: RecordReader,
    read: Callable[[RecordReader, object, Path], Listed | None],
    data: object,
    path: Path,
    most: int,
) -> Iterator[Listed]:
    """Read a list of powers or stances. Orders pick them by name, so no two may share one."""
    names = set()
    for item, place in reader.items(listed_items(data), path, most):
        if _is_blank(item):
            continue
        if listed := read(reader, item, place):
            name = letters(listed.name) or listed.name
            if name in names:
                reader.refuse("error.listed_twice", (*place, "name"), text=shown(listed.name))
            names.add(name)
            yield listed


def _empty(value: object) -> bool:
    return values.absent(value) or value == []


def _named(data: object) -> object:
    return {"name": data} if isinstance(data, str) else data


def _power(reader: RecordReader, data: object, path: Path) -> Listed | None:
    problems_before = len(reader.problems)
    given: dict[str, Any] = reader.record(_named(data), effect_fields.POWER, path)
    for part in ("effects", "for_foes"):
        if found := effects(reader, given.pop(part, None), (*path, part)):
            given[part] = found
    if "bands" in given:
        bands = reader.items(given["bands"], (*path, "bands"), limits.EFFECTS)
        found_bands = [reader.record(band, effect_fields.BAND, place) for band, place in bands]
        if len(reader.problems) == problems_before:
            given["bands"] = tuple(Band(**band) for band in found_bands)
    if isinstance(given.get("save_by_targets"), int):
        given["save_by_targets"] = (given["save_by_targets"],)
    if len(reader.problems) > problems_before:
        return None
    name = given.pop("name")
    if not {"effects", "turning"} & set(given):
        name, count = without_count(name)
        if count is not None:
            given.setdefault("uses", count)
        if not given.get("as_written") and (meant := likely_meant(name)):
            reader.refuse("error.unknown_power", (*path, "name"), text=shown(name), nearest=meant)
            return None
    item = item_named(name)
    return Listed(name, item.key if item else key_for("power", name) or "", given)


def _stance(reader: RecordReader, data: object, path: Path) -> Listed | None:
    problems_before = len(reader.problems)
    found = reader.record(_named(data), effect_fields.STANCE, path)
    numbers = _Tree(reader).numbers(found, path, 1)
    if len(reader.problems) > problems_before:
        return None
    name = found.pop("name")
    key = key_for("stance", name) or key_for("condition", name)
    if not key and not numbers:
        reader.refuse(
            "error.unknown_stance", (*path, "name"), text=shown(name), nearest=nearest_name("stance", name)
        )
        return None
    return Listed(name, key or "", found | numbers)
