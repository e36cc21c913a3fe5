"""What the page asks about the library: searching it, and reading a whole book into it."""

from base64 import b64decode
from typing import TypedDict

from rules_core.api import shelves
from rules_core.encounter import limits, values
from rules_core.encounter.convert import armour_of, game_of
from rules_core.encounter.model import Json
from rules_core.encounter.written import WrittenCombatant
from rules_core.errors import InputError
from rules_core.formats import books, library, preview
from rules_core.formats.drafts import SaidRemark, said
from rules_core.formats.library import kinds, stat_block
from rules_core.formats.library.creatures import CreatureRecord
from rules_core.formats.paste import read_file, read_paste
from rules_core.words import say

_open: list[books.Book] = []
"""The book that is being read, if there is one."""


class LibraryEntry(TypedDict):
    key: str
    id: str
    """The id of a creature stored on the device. Other creatures have an empty one."""
    collection: str
    combatant: WrittenCombatant
    conversions: list[str]
    remarks: list[SaidRemark]
    gist: str
    """Its rank, armour and attacks in one line."""
    type: str
    partly_played: bool


class FilterOption(TypedDict):
    value: str
    label: str


class LibrarySearch(TypedDict):
    total: int
    creatures: list[LibraryEntry]
    sources: list[str]
    ranks: list[FilterOption]
    types: list[FilterOption]
    suggests_a_book: bool
    """Whether this is a Pathfinder encounter whose referee has added no book yet."""


class StatLine(TypedDict):
    label: str
    text: str


class BookPart(TypedDict):
    source: str
    total: int
    creatures: list[CreatureRecord]
    remarks: list[SaidRemark]


def search(request: Json) -> LibrarySearch:
    """The first `most` that fit `query`, `rank`, `type` and `source`, each as `count` fresh creatures."""
    count, lang = values.whole(request["count"], 1, limits.COMBATANTS), request["lang"]
    everything = shelves.library_of(request)
    sources = list(dict.fromkeys(creature.collection for creature in everything))
    # The book that was chosen may since have been removed.
    source = request["source"] if request["source"] in sources else ""
    found = library.browse(everything, request["query"], request["rank"], request["type"], source)
    return {
        "total": len(found),
        "creatures": [_entry(creature, count, request) for creature in found[: request["most"]]],
        "sources": sources,
        "ranks": [{"value": rank, "label": kinds.rank_in_words(rank, lang)} for rank in kinds.RANKS],
        "types": [{"value": kind, "label": say(f"library.type.{kind}", lang)} for kind in kinds.TYPES],
        "suggests_a_book": game_of(request.get("rules")) == "pathfinder"
        and not any(each.startswith("book:") for each in sources),
    }


def _entry(creature: library.Creature, count: int, request: Json) -> LibraryEntry:
    lang, armour = request["lang"], armour_of(request.get("rules"))
    fresh = library.several(creature.combatant, count)
    combatant, conversions = preview.on_scale(fresh, creature.armour, armour, lang)
    return {
        "key": creature.id or f"{creature.collection} {creature.names[0]}",
        "id": creature.id,
        "collection": creature.collection,
        "combatant": combatant,
        "conversions": conversions,
        "remarks": said(creature.remarks, lang),
        "gist": stat_block.gist(combatant, lang),
        "type": creature.type,
        "partly_played": creature.is_partly_played,
    }


def block(request: Json) -> list[StatLine]:
    """The stat block of a `combatant` of this `type`, as it would fight under `rules`."""
    game = game_of(request.get("rules"))
    lines = stat_block.lines(request["combatant"], request["type"], game, request["lang"])
    return [{"label": label, "text": text} for label, text in lines]


def read_book(request: Json) -> BookPart:
    """The entries from `start` to `stop`, as the library stores them. `base64` opens a file first."""
    start, lang = request["start"], request["lang"]
    if "base64" in request:
        _open.clear()
        _open.append(_book_in(b64decode(request["base64"]), lang))
    if not _open:
        raise InputError("library.error.restarted")
    book = _open[0]
    drafts, left_out = book.read(lang, start, request["stop"])
    return {
        "source": book.source,
        "total": len(book.entries),
        "creatures": [library.record_of(draft) for draft in drafts],
        "remarks": said(left_out if start else book.remarks + left_out, lang),
    }


def _book_in(data: bytes, lang: str) -> books.Book:
    """Open a book, which may be stat blocks or a roster as well as another tool's file."""
    text, remarks = read_file(data)
    book = books.open_book(text)
    if book is None:
        paste = read_paste(text, [], lang, asks=True)
        if paste.source == "library":
            raise InputError("import.error.nothing")
        book = books.Book.of("other", paste.creatures, paste.remarks)
    book.remarks[:0] = remarks
    return book


OPS = {
    "missing": shelves.missing,
    "shelve": shelves.shelve,
    "search": search,
    "block": block,
    "read_book": read_book,
    "close_book": lambda _: _open.clear(),
}
