"""A creature on the library's shelves: built in, kept by the referee, or from a book or a pack."""

import json
import re
from collections.abc import Iterable
from copy import deepcopy
from dataclasses import dataclass, replace
from functools import cache, cached_property
from importlib.resources import files
from typing import TypedDict

from rules_core.encounter import limits, values
from rules_core.encounter.kinds import OWN_GAMES, Game
from rules_core.encounter.known import table
from rules_core.encounter.known.creatures import combatant_of, summonable_entries, translated
from rules_core.encounter.known.names import key_for
from rules_core.encounter.model import Json
from rules_core.encounter.unplayed import read_unplayed
from rules_core.encounter.written import WrittenCombatant
from rules_core.errors import InputError
from rules_core.formats.drafts import Draft, Remark
from rules_core.formats.library import kinds
from rules_core.formats.library.names import words_of
from rules_core.words import LANGUAGES

BUILT_IN = ("old_school", "pathfinder")
FOES = "pathfinder_foes"
PACKS = ("osrlib", "bfrpg")
_BEST_FIRST = ("built-in", "book", "incomplete built-in", "pack")
_REMARK_KINDS = ("guess", "unread", "unplayed", "incomplete")


@dataclass(frozen=True)
class Creature:
    combatant: Json
    armour: str
    names: tuple[str, ...]
    """All that it answers to, in any language."""
    collection: str = "own"
    """`own`, one of `BUILT_IN` or `PACKS`, or the referee's book."""
    id: str = ""
    remarks: tuple[Remark, ...] = ()

    @cached_property
    def searched(self) -> str:
        return " ".join(word for name in self.names for word in words_of(name))

    @cached_property
    def rank(self) -> str:
        return kinds.rank_of(self.combatant)

    @cached_property
    def type(self) -> str:
        return kinds.type_of(self.combatant)

    @cached_property
    def game(self) -> str:
        """One that names no game is Pathfinder's if it has a base attack bonus."""
        if (written := self.combatant.get("game")) in OWN_GAMES:
            return str(written)
        return "old_school" if values.absent(self.combatant.get("bab")) else "pathfinder"

    @cached_property
    def is_doubtful(self) -> bool:
        """Whether something in it was guessed, was not understood, or is missing."""
        return any(remark.kind != "unplayed" for remark in self.remarks)

    @cached_property
    def is_partly_played(self) -> bool:
        """Whether something is left to the referee. One of our own names that in its notes."""
        if self.collection in (*BUILT_IN, *PACKS) and any(
            map(_is_only_named, self.combatant.get("powers", ()))
        ):
            return True
        if self.collection in BUILT_IN:
            return any(read_unplayed(self.combatant.get("notes", "")))
        return any(remark.kind == "unplayed" for remark in self.remarks)

    @cached_property
    def naming_its_game(self) -> "Creature":
        return replace(self, remarks=(Remark(f"library.game.{self.game}"), *self.remarks))


def _is_only_named(power: Json) -> bool:
    return "effects" not in power and key_for("power", power["name"]) is None


class _Stored(Remark):
    """Its values are its words in each language, since a later release may have dropped the key."""

    def message(self, lang: str = "en") -> str:
        return str(self.values.get(lang) or self.values.get("en", ""))


class CreatureRecord(TypedDict):
    """A creature as the device and the packs store it."""

    name: str
    combatant: WrittenCombatant
    armour: str
    remarks: list[dict[str, str]]
    """Each has its `kind`, and its words under the code of each language."""


def record_of(draft: Draft) -> CreatureRecord:
    remarks = [{"kind": r.kind} | {lang: r.message(lang) for lang in LANGUAGES} for r in draft.remarks]
    name = draft.combatant["name"]
    return {"name": name, "combatant": draft.combatant, "armour": draft.armour, "remarks": remarks}


def from_records(records: list[Json], collection: str) -> list[Creature]:
    creatures = []
    for record in records:
        name = str(record["combatant"].get("name") or record.get("name") or "")
        stored = record.get("remarks")
        remarks = tuple(
            _Stored(f"stored.{each['kind']}", each)
            for each in (stored if isinstance(stored, list) else ())
            if isinstance(each, dict) and each.get("kind") in _REMARK_KINDS
        )
        if name:
            combatant, armour = {**record["combatant"], "name": name}, record["armour"]
            creatures.append(Creature(combatant, armour, (name,), collection, record.get("id", ""), remarks))
    return sorted(creatures, key=lambda creature: creature.names[0].casefold())


def from_entries(entries: Iterable[Json], lang: str) -> list[Creature]:
    """The creatures of our own bestiaries. `encounter/known/creatures.py` describes an entry."""
    return [
        Creature(
            combatant_of(entry, lang),
            "ascending" if entry["game"] == "pathfinder" else "descending",
            (entry["name"], translated(entry["name"], "ja"), *entry.get("also", ())),
            entry["game"],
            remarks=(Remark("books.incomplete.rules"),) if entry.get("incomplete") else (),
        )
        for entry in entries
    ]


def _entries(name: str) -> list[Json]:
    return list(json.loads((files(__package__) / f"{name}.json").read_bytes())["creatures"])


@cache
def built_in(lang: str = "en") -> tuple[Creature, ...]:
    """Those of our own that the page has from its first download."""
    entries = [
        *_entries("old_school"),
        *table("summoned_old_school")["creatures"],
        *_entries("pathfinder"),
        *summonable_entries().values(),
    ]
    return tuple(from_entries(entries, lang))


def pathfinder_foes(lang: str = "en") -> list[Creature]:
    """The rest of our own. The page's wheel lacks their file, which it fetches and sends as a shelf."""
    return from_entries(_entries(FOES), lang)


def shelved(others: list[Creature], game: Game, lang: str) -> list[Creature]:
    """The whole library for an encounter of this game, best choice first.

    The Basic games count as old-school. Within each game come the referee's own, then those with no doubt
    about them, and of these the built-in ones, those of books, and those of packs. An incomplete built-in one
    still comes before a pack's, which has the numbers of a Basic game. A creature of the other game, or of a
    pack, has a remark that names its game, so that a name never brings it silently.
    """

    def is_foreign(each: Creature) -> bool:
        return (each.game == "pathfinder") != (game == "pathfinder")

    def place(each: Creature) -> tuple[int, ...]:
        source = each.collection
        if source in BUILT_IN:
            rank = "incomplete built-in" if each.is_doubtful else "built-in"
        else:
            rank = "pack" if source in PACKS else "book"
        is_last = each.is_doubtful and source not in BUILT_IN
        return is_foreign(each), source != "own", is_last, _BEST_FIRST.index(rank)

    return [
        each.naming_its_game if is_foreign(each) or each.collection in PACKS else each
        for each in sorted([*others, *built_in(lang)], key=place)
    ]


def several(combatant: Json, count: int) -> Json:
    """So many fresh creatures of this kind."""
    if not 1 <= count <= limits.COMBATANTS:
        raise InputError("error.between", low=1, high=limits.COMBATANTS, text=count)
    fresh = {
        key: deepcopy(value) for key, value in combatant.items() if key not in ("count", "wounds", "arrives")
    }
    hp = fresh.get("hp")
    listed = re.split("[,、]", hp) if isinstance(hp, str) else hp
    if isinstance(listed, list) and (isinstance(hp, list) or len(listed) > 1) and listed:
        # Each of the saved group had its own total: they are dealt out again in turn.
        fresh["hp"] = [listed[index % len(listed)] for index in range(count)] if count > 1 else listed[0]
    return {"name": fresh["name"], "count": count, **fresh} if count > 1 else fresh
