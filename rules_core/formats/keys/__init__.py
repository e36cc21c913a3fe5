"""A dungeon's key: numbered rooms, with stat lines in their prose.

`rooms` cuts it up, with `numbered`. `stat_lines` lifts each room's numbers out of its prose, and `mentions`
says whose they are. `foes` hands them to the readers of stat blocks.
"""

from collections import ChainMap
from collections.abc import Iterator
from dataclasses import dataclass, field

from rules_core.encounter import limits
from rules_core.errors import InputError
from rules_core.formats.drafts import Draft, Remark
from rules_core.formats.keys.foes import IN_THE_KEY, Found, add_counted, add_the_named, find_foes
from rules_core.formats.keys.mentions import key_of
from rules_core.formats.keys.rooms import MOST_ROOMS, Part, cut_key
from rules_core.formats.keys.stat_lines import count_labels
from rules_core.formats.library import Creature
from rules_core.formats.statblocks import read_blocks
from rules_core.formats.statblocks.games import NO_HINT, GameHint
from rules_core.words import say

__all__ = ["MOST_BYTES", "MOST_ROOMS", "Room", "read_key"]

MOST_BYTES = 1_000_000
MOST_STAT_LINES = 1_000
_MOST_LABELS_A_LINE = 5


@dataclass
class Room:
    name: str
    notes: str
    foes: list[Draft] = field(default_factory=list)
    remarks: list[Remark] = field(default_factory=list)
    number: str = ""
    """Empty for what stands between the rooms, and for the rest of long notes."""
    is_wanted: bool = False
    """Whether a referee is likely to want it as an encounter."""


def read_key(text: str, shelf: list[Creature], lang: str = "en", hint: GameHint = NO_HINT) -> list[Room]:
    """The rooms in order, with whatever stands before and between them. Their notes hold all the text."""
    encoded = text[: MOST_BYTES + 1].encode("utf-8", "replace")
    if len(encoded) > MOST_BYTES:
        raise InputError("key.error.too_large", megabytes=MOST_BYTES // 1_000_000)
    if not text.strip():
        raise InputError("import.error.empty")
    if count_labels(text) > _MOST_LABELS_A_LINE * MOST_STAT_LINES:
        raise InputError("key.error.too_many_stat_lines", most=MOST_STAT_LINES)
    parts = cut_key(encoded.decode().replace("\N{NO-BREAK SPACE}", " "))
    library = {key_of(name): creature for creature in reversed(shelf) for name in creature.names}
    finds, stat_lines = [], 0
    for part in parts:
        finds.append(found := find_foes(part.text, library, lang, hint))
        stat_lines += len(found.blocks) + len(found.short_lines) + len(found.drafts)
        if stat_lines > MOST_STAT_LINES:
            raise InputError("key.error.too_many_stat_lines", most=MOST_STAT_LINES)

    # Read together, since one AC of 9 among many of 14 ascends as they do.
    drafts = iter(read_blocks([block for found in finds for block, _ in found.blocks], lang, hint))
    in_the_key: dict[str, Creature] = {}
    for found in finds:
        for (_, doubts), draft in zip(found.blocks, drafts, strict=False):
            draft.remarks[:0] = doubts
            add_counted(draft, found)
        for draft in found.drafts:
            name = draft.combatant["name"]
            in_the_key.setdefault(key_of(name), Creature(draft.combatant, draft.armour, (name,), IN_THE_KEY))
    known = ChainMap(in_the_key, library)
    return [room for pair in zip(parts, finds, strict=True) for room in _rooms(*pair, known, lang)]


def _rooms(part: Part, found: Found, known: ChainMap[str, Creature], lang: str) -> Iterator[Room]:
    """One room, and more of its name if the notes are too long for one encounter."""
    name = part.name or say("key.between", lang)
    if part.is_room and not any(char.isalpha() for char in name[2:]):
        name = say("key.room", lang, number=name.strip("()[]【】#"))
    first, *others = _pages(part.notes)
    if part.is_room:
        add_the_named(found, known)
        room = Room(name, first, found.drafts, found.remarks, part.number, is_wanted=bool(found.drafts))
    else:
        room = Room(name, first, remarks=[Remark("key.guess.no_room")])
    yield room
    for notes in others:
        continued = say("key.continued", lang, name=name[: limits.NAME_LENGTH - 20])
        remark = Remark("key.guess.continued", {"most": limits.TEXT_LENGTH})
        yield Room(continued, notes, remarks=[remark], is_wanted=room.is_wanted)


def _pages(notes: str) -> list[str]:
    pages, at = [], 0
    while len(notes) - at > limits.TEXT_LENGTH:
        end = at + limits.TEXT_LENGTH
        breaks = (notes.rfind(gap, end - limits.TEXT_LENGTH // 2, end) for gap in ("\n", " "))
        end = next((place for place in breaks if place > 0), end)
        pages.append(notes[at:end].strip())
        at = end
    return [*pages, notes[at:].strip()]
