"""One tap at the table, as JSON, with its arguments read and checked."""

from collections.abc import Callable
from typing import TypeVar, Unpack

from rules_core.encounter import limits, values
from rules_core.encounter.model import Json
from rules_core.errors import InputError, Path, nearest, shown
from rules_core.fight.events import Details, Event, Ruling
from rules_core.fight.state import AnyStep, Fight, Fighter, FightingSide

T = TypeVar("T")
Word = TypeVar("Word", bound=str)
Named = TypeVar("Named", Fighter, FightingSide)


class Command:
    """Combatants and sides are given by id, or by name."""

    def __init__(self, fight: Fight, data: object) -> None:
        if not isinstance(data, dict):
            raise InputError("error.object", text=shown(data))
        self.fight = fight
        self.data: Json = dict(data)
        self.waiting: list[AnyStep] = []
        """The steps that a ruling has cut in ahead of."""

    def pin(self, **arguments: object) -> None:
        """Record what the command meant just now, so that it means the same when it is replayed."""
        self.data |= arguments

    def has(self, key: str) -> bool:
        return not values.absent(self.data.get(key))

    def _read(self, key: str, read: Callable[[object], T], default: T | None) -> T:
        if not self.has(key):
            if default is None:
                raise InputError("error.required", (key,))
            return default
        try:
            return read(self.data[key])
        except InputError as error:
            raise error.at((key,)) from None

    def whole(self, key: str, low: int = 0, high: int = limits.NUMBER, default: int | None = None) -> int:
        return self._read(key, lambda value: values.whole(value, low, high), default)

    def text(self, key: str, default: str | None = None) -> str:
        return self._read(key, values.text, default)

    def name(self, key: str) -> str:
        return self._read(key, values.name, None)

    def flag(self, key: str, default: bool = False) -> bool:
        return self._read(key, values.flag, default)

    def choice(self, key: str, choices: tuple[Word, ...], default: Word | None = None) -> Word:
        return self._read(key, lambda value: choices[choices.index(values.choice(value, choices))], default)

    def who(self, key: str = "who") -> Fighter:
        return self._read(key, lambda value: _find(self.fight.fighters, value), None)

    def many(self, key: str = "who", default: list[Fighter] | None = None) -> list[Fighter]:
        def read(value: object) -> list[Fighter]:
            named = value if isinstance(value, list) else [value]
            return list(dict.fromkeys(_find(self.fight.fighters, one) for one in named))

        return self._read(key, read, default)

    def side(self, key: str = "side") -> FightingSide:
        return self._read(key, lambda value: _find(self.fight.sides, value), None)

    def find_id(self, value: object, path: Path) -> int:
        return _find(self.fight.fighters, value, path).id


def _find(among: list[Named], value: object, path: Path = ()) -> Named:
    if type(value) is int and 0 <= value < len(among):
        return among[value]
    for candidate in among:
        if candidate.name == value:
            return candidate
    names = [candidate.name for candidate in among]
    raise InputError("error.unknown_name", path, text=shown(value), nearest=nearest(shown(value), names))


def note_ruling(
    fight: Fight,
    what: Ruling,
    target: Fighter | None = None,
    actor: Fighter | None = None,
    /,
    why: str | tuple[str, ...] = "referee.ruling",
    **details: Unpack[Details],
) -> Event | None:
    return fight.note("ruling", why, actor, target, **Details(what=what) | details)
