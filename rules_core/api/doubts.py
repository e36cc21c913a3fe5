"""What the form says beside a value that is valid, and may still not be what was meant."""

import re
from collections.abc import Iterator
from fractions import Fraction
from typing import TypedDict

from rules_core.encounter.model import Json
from rules_core.encounter.tables import other_scale
from rules_core.encounter.typed import plain
from rules_core.errors import Path
from rules_core.words import say

_WORST_DESCENDING_AC = 10


class Advice(TypedDict, total=False):
    value: object
    """What an empty field comes to."""
    says: str
    """A remark or a question about the field."""
    offer: str
    """The words for answering yes, which sets the field to `meant`."""
    meant: object
    flagged: bool
    """Whether it is worth seeing without opening the combatant."""


class Hint(Advice):
    path: Path


def about_combatant(written: Json, read: Json, armour: str, lang: str) -> Iterator[tuple[str, Advice]]:
    """Each doubtful field, with the question and the value that a yes gives it."""
    if armour == "descending" and read.get("ac", 0) > _WORST_DESCENDING_AC:
        yield "ac", _doubt("ac", read["ac"], other_scale(read["ac"]), lang)
    sources = written.get("multi_attack")
    typed = plain(str(sources.get("class") if isinstance(sources, dict) else sources))
    found = re.fullmatch(r"([2-9]) ?/ ?([12])", typed)
    # AD&D prints the whole rate, and the field counts only the attacks beyond the first.
    if found and (rate := Fraction(int(found[1]), int(found[2]))) > 1:
        extra = _mixed(rate - 1)
        doubt = _doubt(f"rate_in_{found[2]}", found[1], extra, lang)
        if isinstance(sources, dict):
            doubt["meant"] = sources | {"class": extra}
        yield "multi_attack", doubt


def about_shots(count: int, rate: Fraction, lang: str) -> Advice:
    """A bow's `count` is easily taken for its shots a round, though it adds to those."""
    key = "doubt.shots" if count == 1 else "doubt.several_bows"
    return {"says": say(key, lang, rate=_mixed(rate), number=count)}


def _doubt(about: str, typed: object, meant: object, lang: str) -> Advice:
    return {
        "says": say(f"doubt.{about}", lang, typed=typed, meant=meant),
        "offer": say("doubt.offer", lang, meant=meant),
        "meant": meant,
    }


def _mixed(number: Fraction) -> str:
    return " ".join(str(part) for part in divmod(number, 1) if part) or "0"
