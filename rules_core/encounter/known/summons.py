"""A creature that a spell summons, by its name in any language (rule Z1)."""

from functools import cache

from rules_core.encounter.kinds import GAMES, Game
from rules_core.encounter.known import table
from rules_core.encounter.known.creatures import combatant_of, translated
from rules_core.encounter.known.names import letters
from rules_core.encounter.model import Json


@cache
def _by_name(game: Game) -> dict[str, Json]:
    listed = table(f"summoned_{game}")
    # What only a spell can make is kept apart from the creatures that the library offers too.
    entries = [*listed["creatures"], *listed.get("conjured", ())]
    return {
        letters(name): each for each in entries for name in (each["name"], translated(each["name"], "ja"))
    }


def _entry_named(name: str, game: Game) -> Json | None:
    """From this game's list, or else from the other's."""
    books = sorted(GAMES, key=lambda each: each != game)
    return next((found for book in books if (found := _by_name(book).get(letters(name)))), None)


def creature_named(name: str, game: Game, lang: str) -> Json | None:
    """It is written as in an encounter file."""
    entry = _entry_named(name, game)
    return entry and combatant_of(entry, lang)


def creature_title(name: str, game: Game, lang: str) -> str:
    """A known creature's name in the reader's language, or the referee's own as written."""
    entry = _entry_named(name, game)
    return translated(entry["name"], lang) if entry else name
