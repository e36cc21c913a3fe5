"""The creatures that a spell can summon, and how any entry of our own bestiaries becomes a combatant.

An entry is a combatant as an encounter file writes it, in English, with up to three further keys: `also` has
its other names, `unplayed` names what is left to the referee, and `incomplete` says that some of that can
decide a fight.
"""

import json
from functools import cache

from rules_core.encounter.known import table
from rules_core.encounter.model import Json
from rules_core.encounter.unplayed import unplayed_line

_ABOUT_THE_ENTRY = ("also", "unplayed", "incomplete")
_WORDED = ("name", "note", "notes", "condition", "bearing")


def translated(text: str, lang: str) -> str:
    """Known conditions and spells are not in the table, since they have their own names in each language."""
    words = table("creatures_ja") if lang == "ja" else {}
    return "\n".join(words.get(line, line) for line in text.split("\n"))


def combatant_of(entry: Json, lang: str) -> Json:
    """A fresh combatant, whose notes end by naming what is not played."""

    def worded(part: Json) -> Json:
        return part | {key: translated(part[key], lang) for key in _WORDED if isinstance(part.get(key), str)}

    written = {key: value for key, value in entry.items() if key not in _ABOUT_THE_ENTRY}
    combatant: Json = json.loads(json.dumps(written), object_hook=worded if lang != "en" else None)
    if "unplayed" in entry:
        last = unplayed_line((translated(name, lang) for name in entry["unplayed"]), lang)
        combatant["notes"] = f"{combatant.get('notes', '')}\n{last}".lstrip()
    return combatant


@cache
def summonable_entries() -> dict[str, Json]:
    """By key, which is the English name in snake case."""
    entries = table("summoned_pathfinder")["creatures"]
    return {entry["name"].lower().replace(" ", "_"): entry for entry in entries}
