"""A creature on the library's shelves: built in, kept by the referee, or from a book or a pack."""

import json
import re
from copy import deepcopy
from dataclasses import dataclass, replace
from functools import cache, cached_property
from importlib.resources import files
from typing import TypedDict

from rules_core.encounter import limits, values
from rules_core.encounter.kinds import OWN_GAMES, Game
from rules_core.encounter.model import Json
from rules_core.encounter.written import WrittenCombatant
from rules_core.errors import InputError
from rules_core.formats.drafts import Draft, Remark
from rules_core.formats.library import kinds
from rules_core.formats.library.names import words_of
from rules_core.words import LANGUAGES

BUILT_IN = ("old_school", "pathfinder")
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
    def naming_its_game(self) -> "Creature":
        return replace(self, remarks=(Remark(f"library.game.{self.game}"), *self.remarks))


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


@cache
def built_in(lang: str = "en") -> tuple[Creature, ...]:
    creatures = []
    for collection in BUILT_IN:
        data = json.loads((files(__package__) / f"{collection}.json").read_text(encoding="utf-8"))
        for combatant in data["creatures"]:
            names = (combatant["name"], data["ja"][combatant["name"]])
            worded = _translated(combatant, data["ja"]) if lang == "ja" else combatant
            remarks = (Remark("books.incomplete.rules"),) if names[0] in data["incomplete"] else ()
            creatures.append(Creature(worded, data["armour"], names, collection, remarks=remarks))
    return tuple(creatures)


def _translated(combatant: Json, words: dict[str, str]) -> Json:
    """A condition that is not among the words is a known one, which is stored by its key."""

    def translate(part: Json) -> Json:
        texts = {key: words[part[key]] for key in ("name", "note", "notes") if key in part}
        own = {"condition": words[part["condition"]]} if part.get("condition") in words else {}
        return part | texts | own

    translated: Json = json.loads(json.dumps(combatant), object_hook=translate)
    return translated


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
