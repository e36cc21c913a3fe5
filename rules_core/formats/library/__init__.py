"""The creature library: the built-in creatures, searching, and orders such as "6 orcs"."""

import json
import re
import unicodedata
from copy import deepcopy
from dataclasses import dataclass
from difflib import get_close_matches
from functools import cache
from importlib.resources import files

from rules_core.encounter import limits
from rules_core.encounter.model import Json
from rules_core.errors import InputError, shown
from rules_core.formats.drafts import Draft
from rules_core.formats.nouns import NUMBER, number_of, singular

_COLLECTIONS = ("old_school", "pathfinder")
_LONGEST_ORDER = 300
_KANA = {hiragana: hiragana + 0x60 for hiragana in range(ord("ぁ"), ord("ゖ") + 1)}
_COUNTER = "(?:体|匹|人|頭)?"
_COUNT_FIRST = re.compile(rf"({NUMBER}|an?)(?: ?[x×] ?| |(?<=\d){_COUNTER}の?)(\D.*)", re.IGNORECASE)
_COUNT_LAST = re.compile(rf"(.*?\D) ?(?:(?<![a-z])[x×] ?)?\(?(\d{{1,4}})\)?{_COUNTER}", re.IGNORECASE)


@dataclass(frozen=True)
class Creature:
    combatant: Json
    armour: str
    names: tuple[str, ...]
    """All that it answers to, in any language."""
    collection: str = "own"
    id: str = ""


@cache
def built_in(lang: str = "en") -> tuple[Creature, ...]:
    creatures = []
    for collection in _COLLECTIONS:
        data = json.loads((files(__name__) / f"{collection}.json").read_text(encoding="utf-8"))
        for combatant in data["creatures"]:
            names = (combatant["name"], data["ja"][combatant["name"]])
            for named in _named_parts(combatant) if lang == "ja" else ():
                named |= {key: data["ja"][named[key]] for key in ("name", "effect") if key in named}
            creatures.append(Creature(combatant, data["armour"], names, collection))
    return tuple(creatures)


def _named_parts(combatant: Json) -> list[Json]:
    holders = [combatant, *combatant.get("alternatives", [])]
    return holders + [attack for holder in holders for attack in holder["attacks"]]


def shelved(own: list[Creature], armour: str, lang: str) -> list[Creature]:
    """The whole library, best choice first: the referee's own, then those made for this armour scale."""
    return sorted([*own, *built_in(lang)], key=lambda each: (each.collection != "own", each.armour != armour))


def _words(name: str) -> list[str]:
    """A name as it is compared: "Rats, Giant" and "giant rat" have the same words."""
    folded = unicodedata.normalize("NFKD", name[: limits.NAME_LENGTH]).casefold().translate(_KANA)
    return sorted(
        singular(word) for word in re.findall(r"\w+", re.sub("[\u0300-\u036f\u3099\u309a・]", "", folded))
    )


def search(query: str, creatures: list[Creature]) -> list[Creature]:
    """Those with a name that holds every word of the query."""
    wanted = _words(query)
    return [
        creature
        for creature in creatures
        if any(all(word in " ".join(_words(name)) for word in wanted) for name in creature.names)
    ]


def is_an_order(text: str) -> bool:
    """Whether the text is short and plain enough to be names from the library."""
    return len(text) <= _LONGEST_ORDER and all(len(part.split()) <= 5 for part in _parts(text))


def _parts(text: str) -> list[str]:
    parts = re.split(r"[,;+&\n、]|\band\b|と(?=[\dァ-ヺ])", unicodedata.normalize("NFKC", text))
    return [" ".join(part.split()).rstrip(".") for part in parts if part.strip()]


def read_order(text: str, creatures: list[Creature]) -> list[Draft]:
    """The creatures for "6 orcs, 2 wolves and an ogre" or "オーク 6"."""
    by_name: dict[str, Creature] = {}
    for creature in creatures:
        for name in creature.names:
            by_name.setdefault("".join(_words(name)), creature)
    # A name may have a comma of its own, as "Rat, Giant" has.
    is_one_name = any("".join(_words(name)) in by_name for _, name in _readings(text.strip()))
    return [_ordered(part, by_name, creatures) for part in ([text.strip()] if is_one_name else _parts(text))]


def _readings(part: str) -> list[tuple[int, str]]:
    """The counts and names that an order could mean. The number may be part of the name."""
    part = unicodedata.normalize("NFKC", part)
    readings = [(1, part)]
    if found := _COUNT_FIRST.fullmatch(part):
        readings.append((number_of(found[1]), found[2]))
    elif found := _COUNT_LAST.fullmatch(part):
        readings.append((int(found[2]), found[1]))
    return readings


def _ordered(part: str, by_name: dict[str, Creature], creatures: list[Creature]) -> Draft:
    draft, readings = Draft(), _readings(part)
    exact = [(count, by_name[key]) for count, name in readings if (key := "".join(_words(name))) in by_name]
    count, name = readings[-1]
    if exact:
        count, creature = exact[0]
    elif _words(name) and (similar := search(name, creatures)):
        creature = similar[0]
        draft.guess("library_match", text=shown(name), name=creature.combatant["name"])
    else:
        raise _unknown(name.strip(), creatures)
    draft.combatant, draft.armour = several(creature.combatant, count), creature.armour
    return draft


def _unknown(name: str, creatures: list[Creature]) -> InputError:
    known = {each.casefold(): each for creature in creatures for each in creature.names}
    if close := get_close_matches(name.casefold(), known, n=1, cutoff=0.7):
        return InputError("import.error.misspelt", text=shown(name), nearest=known[close[0]])
    return InputError("import.error.not_in_library", text=shown(name))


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
