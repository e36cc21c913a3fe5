"""From a name in any language to its key, and back.

`names.json` gives each key its name under each language's code, and any other spellings under `also`.
"""

import re
import unicodedata
from functools import cache
from typing import Literal

from rules_core.encounter.known import table
from rules_core.errors import nearest

Subject = Literal[
    "condition",
    "stance",
    "power",
    "damage",
    "tag",
    "trait",
    "ability",
    "save",
    "class",
    "manoeuvre",
    "bonus",
    "undead",
]
_HAZARDS: tuple[Subject, ...] = ("damage", "tag", "condition", "ability", "manoeuvre")


def letters(name: str) -> str:
    """A name without its case, width, spaces, punctuation and Japanese long vowels."""
    return re.sub(r"[\W_ー]", "", unicodedata.normalize("NFKC", name).casefold())


@cache
def names_by_language(subject: Subject) -> dict[str, dict[str, str]]:
    """Each key's name as it is shown, by language."""
    return {
        key: {lang: name for lang, name in row.items() if lang != "also"}
        for key, row in table("names")[subject].items()
    }


@cache
def all_names(subject: Subject) -> dict[str, list[str]]:
    """Every name by which each key is recognised."""
    return {
        key: [*shown.values(), *table("names")[subject][key].get("also", ())]
        for key, shown in names_by_language(subject).items()
    }


@cache
def _keys(subject: Subject) -> dict[str, str]:
    return {letters(name): key for key, names in all_names(subject).items() for name in (key, *names)}


def key_for(subject: Subject, name: str) -> str | None:
    return _keys(subject).get(letters(name))


def name_for(subject: Subject, key: str, lang: str = "en") -> str:
    """The name of a key. Anything else is the referee's own word, and stays as it is."""
    names = names_by_language(subject).get(key)
    return names.get(lang, names["en"]) if names else key


def nearest_name(subject: Subject, name: str) -> str:
    return nearest(name, (each for names in all_names(subject).values() for each in names))


def hazard_key(word: str) -> str:
    """A tag or an immunity as E3 compares it: `sleep` is `asleep`, and `lightning` is `electricity`."""
    return next((key for subject in _HAZARDS if (key := key_for(subject, word))), word)


def hazard_name(key: str, lang: str = "en") -> str:
    return next((name_for(subject, key, lang) for subject in _HAZARDS if key in all_names(subject)), key)
