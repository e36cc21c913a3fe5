"""A combatant's notes, cut into rows that each have a name and a text.

An import writes a line for each printed field, so a whole "Special Abilities" section is one line.
"""

import re
from typing import NamedTuple

from rules_core.encounter.unplayed import read_unplayed
from rules_core.narration.stat_block.shapes import StatRow

_LABELLED = re.compile(r"([^.:：()]{1,40})(?:: |：)(.+)")
"""Such as "Senses: darkvision 60 ft."."""
_NAME = r"[A-Z][\w'’/-]*(?: [\w'’/-]+){0,5}?"
_MARKED_ABILITY = re.compile(rf"(?:^|(?<=[.):;\d] ))({_NAME} \((?:Ex|Su|Sp)\b[^()]{{0,12}}\)):? ")
"""Pathfinder's "Mummy Rot (Su) ", at the start of a sentence."""
_NAMED_ABILITY = re.compile(rf"(?:^|(?<=[.)] ))({_NAME}): ")
"""The older games' "Petrifying gaze: ", at the start of a sentence."""
_HEADED_ABILITY = re.compile(
    r"(?:^|(?<=\. ))([A-Z][a-z][\w'’-]+"
    r"(?: (?:\(?[A-Z][\w'’-]+\)?|to|of|as|and|by|from)){0,6})\. (?=[A-Z]\w* [a-z])"
)
"""OSRIC's "Level Drain. ", a heading in capitals that runs into a sentence."""
_SPELL_LEVEL = re.compile(
    r" (?=(?:\d(?:st|nd|rd|th)|0|\d+/(?:day|week)|At will|Constant)(?: \([^()]{1,20}\))? ?[-–—] ?[a-zA-Z])"
)
"""The space before "3rd (5/day)-fireball" or "At will-darkness" in a list of spells."""


class Notes(NamedTuple):
    described: list[StatRow]
    """Abilities that have a text of their own or are left to the referee, and the referee's own lines."""
    printed: list[StatRow]
    """The other fields of a pasted block."""
    unplayed: list[str]


def read_notes(notes: str) -> Notes:
    unplayed, own = read_unplayed(notes)
    lines = [line for line in map(str.strip, notes.splitlines()) if line]
    found = Notes([], [], unplayed)
    # Between the printed lines and the referee's own stands the line that names what is not played.
    for line in lines[: max(0, len(lines) - len(own) - 1)]:
        if abilities := _abilities(line):
            found.described.extend(abilities)
        else:
            is_needed = any(name.casefold() in line.casefold() for name in unplayed)
            (found.described if is_needed else found.printed).append(_field(line))
    for line in own:
        found.described.extend(_abilities(line) or [_field(line)])
    return found


def _label_and_text(line: str) -> tuple[str, str]:
    labelled = _LABELLED.fullmatch(line)
    return (labelled[1], labelled[2]) if labelled else ("", line)


def _field(line: str) -> StatRow:
    label, text = _label_and_text(line)
    return {"label": label, "text": _SPELL_LEVEL.sub("\n", text)}


def _abilities(line: str) -> list[StatRow]:
    """A row for each ability that the line describes, or none if it is an ordinary field."""
    label, text = _label_and_text(line)
    lead, *parts = _MARKED_ABILITY.split(text)
    if not parts and _HEADED_ABILITY.match(text):
        lead, *parts = _HEADED_ABILITY.split(text)
    if not parts and _HEADED_ABILITY.match(f"{label} {text}"):
        # The import has taken the first word of "Immune to Cold. It is…" for a label.
        lead, *parts = _HEADED_ABILITY.split(f"{label} {text}")
    if not parts:
        lead, *parts = _NAMED_ABILITY.split(text)
        # "Save As: Fighter: 4" is a field. An ability's text is a sentence.
        if not any(each.strip().endswith(".") and " " in each.strip() for each in parts[1::2]):
            return []
    rows = [
        StatRow(label=name, text=does.strip()) for name, does in zip(parts[::2], parts[1::2], strict=True)
    ]
    return [StatRow(label=label, text=lead.strip()), *rows] if lead.strip() else rows
