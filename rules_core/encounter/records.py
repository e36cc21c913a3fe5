"""Reading JSON objects against their fields, gathering every problem instead of stopping at the first."""

from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache

from rules_core.encounter.fields import Field
from rules_core.encounter.model import Json
from rules_core.encounter.switches import REVISION
from rules_core.encounter.values import absent
from rules_core.errors import InputError, Path, Problem, nearest, shown

_ENOUGH_PROBLEMS = 200


@lru_cache(maxsize=64)
def _index(fields: tuple[Field, ...]) -> tuple[dict[str, Field], list[str]]:
    """The fields by key, and the keys that are required."""
    return {field.key: field for field in fields}, [field.key for field in fields if field.required]


class RecordReader:
    def __init__(self, revision: int = REVISION) -> None:
        self.revision = revision
        self.problems: list[Problem] = []
        self.owner = ""

    def refuse(self, key: str, path: Path, **values: object) -> None:
        self._add(Problem(key, path, values))

    def _add(self, problem: Problem) -> None:
        self.problems.append(replace(problem, owner=self.owner))
        if len(self.problems) >= _ENOUGH_PROBLEMS:
            self.finish()

    def finish(self) -> None:
        if self.problems:
            raise InputError.of(self.problems)

    def record(self, data: object, fields: tuple[Field, ...], path: Path) -> Json:
        """The fields that are given and right. The rest become problems."""
        if not isinstance(data, dict):
            self.refuse("error.object", path, text=shown(data))
            return {}
        known, required = _index(fields)
        found: Json = {}
        for key, value in data.items():
            if key not in known:
                self.refuse(
                    "error.unknown_key",
                    (*path, shown(key)),
                    text=shown(key),
                    nearest=nearest(str(key), known),
                )
            elif not absent(value):
                try:
                    found[key] = known[key].read(value)
                except InputError as error:
                    self._add(replace(error.problems[0], path=(*path, key)))
        for key in required:
            if absent(data.get(key)):
                self.refuse("error.required", (*path, key))
        return found

    def items(self, data: object, path: Path, most: int) -> Iterator[tuple[object, Path]]:
        """Each item of a list, with its place."""
        if data is None:
            return
        if not isinstance(data, list):
            self.refuse("error.list", path, text=shown(data))
        elif len(data) > most:
            self.refuse("error.too_many", path, most=most, count=len(data))
        else:
            for index, item in enumerate(data):
                yield item, (*path, index)
