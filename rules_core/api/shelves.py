"""The shelves of the library that the page has sent, held so that a search need not send them again."""

from collections.abc import Callable
from functools import cache, partial

from rules_core.encounter.convert import game_of
from rules_core.encounter.model import Json
from rules_core.errors import InputError
from rules_core.formats import library

_held: dict[str, tuple[int, Callable[[str], list[library.Creature]]]] = {}
"""Each shelf's version, and what gives its creatures in a language."""


def missing(request: Json) -> list[str]:
    """Which of the shelves in `versions` the page must send. Shelves that it does not list are dropped."""
    versions = request["versions"]
    for name in [name for name, (version, _) in _held.items() if versions.get(name) != version]:
        del _held[name]
    return [name for name in versions if name not in _held]


def shelve(request: Json) -> None:
    """Hold `creatures`, as they are stored, as the shelf `name`."""
    name, version = request["name"], request["version"]
    if name == library.FOES:
        _held[name] = version, cache(partial(library.from_entries, request["creatures"]))
    else:
        creatures = library.from_records(request["creatures"], name)
        _held[name] = version, lambda _: creatures


def library_of(request: Json) -> list[library.Creature]:
    """The built-in creatures and those of `shelves`, best choice first for the encounter's `rules`."""
    names = request.get("shelves", [])
    if not _held.keys() >= set(names):
        raise InputError("library.error.restarted")
    others = [creature for name in names for creature in _held[name][1](request["lang"])]
    return library.shelved(others, game_of(request.get("rules")), request["lang"])
