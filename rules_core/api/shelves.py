"""The shelves of the library that the page has sent, held so that a search need not send them again."""

from rules_core.encounter.convert import game_of
from rules_core.encounter.model import Json
from rules_core.errors import InputError
from rules_core.formats import library

_held: dict[str, tuple[int, list[library.Creature]]] = {}


def missing(request: Json) -> list[str]:
    """Which of the shelves in `versions` the page must send. Shelves that it does not list are dropped."""
    versions = request["versions"]
    for name in [name for name, (version, _) in _held.items() if versions.get(name) != version]:
        del _held[name]
    return [name for name in versions if name not in _held]


def shelve(request: Json) -> None:
    """Hold `creatures`, as they are stored, as the shelf `name`."""
    _held[request["name"]] = request["version"], library.from_records(request["creatures"], request["name"])


def library_of(request: Json) -> list[library.Creature]:
    """The built-in creatures and those of `shelves`, best choice first for the encounter's `rules`."""
    names = request.get("shelves", [])
    if not _held.keys() >= set(names):
        raise InputError("library.error.restarted")
    others = [creature for name in names for creature in _held[name][1]]
    return library.shelved(others, game_of(request.get("rules")), request["lang"])
