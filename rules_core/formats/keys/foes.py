"""The creatures of one room: those with stat lines, and those that it only names."""

import re
from collections.abc import Container, Mapping
from dataclasses import dataclass, field
from itertools import groupby

from rules_core.encounter import limits
from rules_core.errors import shown
from rules_core.formats.drafts import Draft, Remark
from rules_core.formats.keys.mentions import (
    THINGS,
    Mention,
    is_lifeless,
    key_of,
    known_as,
    mentions_in,
    subject_of,
)
from rules_core.formats.keys.numbered import is_title
from rules_core.formats.keys.stat_lines import StatLines, stat_lines_in
from rules_core.formats.library import Creature, several
from rules_core.formats.nouns import singular
from rules_core.formats.rosters import read_roster
from rules_core.formats.statblocks.blocks import Block
from rules_core.formats.statblocks.classes import LEVEL_AND_CLASS
from rules_core.formats.statblocks.cutting import find_blocks
from rules_core.formats.statblocks.games import GameHint
from rules_core.formats.statblocks.headings import cut_heading, read_heading
from rules_core.formats.statblocks.labels import Field
from rules_core.formats.statblocks.numbers import read_hit_points
from rules_core.formats.statblocks.text import masked, one_line

IN_THE_KEY = "key"
"""The collection of a creature that has a stat line somewhere in the key."""
_ROLL_OR_NUMBER = re.compile(r"\d*d\d+(?:[-+]\d+)?|\d+(?:-\d+)?")
_CHARACTER = re.compile(
    rf"\b((?:[A-Z][\w']+ ){{0,2}}[A-Z][\w']+), (?:an? |the )?({LEVEL_AND_CLASS})[\s:,(]*$"
)
_DIMENSIONS = re.compile(r",? \(?\d+ ?(?:'|ft\.?) ?[x×] ?\d+ ?(?:'|ft\.?)\)?")
"""A room's `30' x 20'`, which a short key prints after its occupant."""
_LABELLED = re.compile(r"(?:creatures?|monsters?|occupants?|encounter)s?: (?=.)", re.IGNORECASE)


@dataclass
class Found:
    """What a room's text holds, before any value is read."""

    prose: str = ""
    mentions: list[Mention] = field(default_factory=list)
    """Those in `prose` that have a count, and are alive."""
    blocks: list[tuple[Block, list[Remark]]] = field(default_factory=list)
    short_lines: list[tuple[str, StatLines]] = field(default_factory=list)
    """Those with no armour class, under their headings: "6 orcs (hp 4 each)"."""
    drafts: list[Draft] = field(default_factory=list)
    keys: set[str] = field(default_factory=set)
    """Those of the names of `drafts`."""
    remarks: list[Remark] = field(default_factory=list)


def find_foes(text: str, known: Container[str], lang: str, hint: GameHint) -> Found:
    found = Found()
    kept = []
    for is_a_table, group in groupby(text.split("\n"), lambda line: line.count("|") + line.count("\t") > 1):
        lines = list(group)
        if is_a_table and len(lines) > 1 and (roster := _roster(lines, lang, hint)):
            found.drafts += roster[0]
            found.remarks += roster[1]
        else:
            kept += lines
    runs, found.prose = stat_lines_in("\n".join(kept))
    mentions = mentions_in(found.prose, known)
    found.mentions = [each for each in mentions if each.count and not is_lifeless(each, found.prose)]
    for run in runs:
        if "ac" in run.kinds:
            _add_blocks(run, found, known)
        else:
            found.short_lines.append((_heading(run.lead, run.inner, known)[0], run))
    return found


def _roster(lines: list[str], lang: str, hint: GameHint) -> tuple[list[Draft], list[Remark]] | None:
    """A table of treasure has no header that a roster has."""
    return read_roster("\n".join(lines), lang, hint) if re.search(r"\d", "".join(lines[1:])) else None


def _add_blocks(run: StatLines, found: Found, known: Container[str]) -> None:
    # The cutter is shown only the numbers, so that it finds no heading of its own in the prose.
    starts_late = run.inner is None and run.fields[0].kind in ("treasure", "special", "damage", "saves")
    blocks = find_blocks([Field("start", "", "", ""), *run.fields])
    if not blocks:
        found.remarks.append(Remark("key.unread.numbers", {"text": _quoted(run)}))
    for index, block in enumerate(blocks):
        is_first = index == 0 and not (starts_late and block.heading)
        lead, inner = (run.lead + block.heading, run.inner) if is_first else (block.heading, None)
        if index == 0 and block.fields[0].kind == "prose":
            del block.fields[0]
        block.heading, is_sure = _heading(lead, inner, known)
        is_armed = any(block.find(kind) for kind in ("hd", "attacks", "damage", "thac0", "weapons", "ranged"))
        if is_armed or not _is_a_thing(lead):
            doubt = Remark("key.guess.whose", {"text": _quoted(run), "name": block.heading})
            found.blocks.append((block, [] if is_sure or block.find("name") else [doubt]))


def _is_a_thing(lead: str) -> bool:
    """A door has an armour class and hit points too."""
    return key_of(lead[-40:].rstrip(" \n:")).rpartition(" ")[2] in THINGS


def _quoted(run: StatLines) -> str:
    return shown(one_line("".join(map(str, run.fields[:6]))))


def _heading(lead: str, inner: str | None, known: Container[str]) -> tuple[str, bool]:
    """The name and count as a stat block would give them, and whether they are beyond doubt."""
    inside = (inner or "").strip(" \n,;:")
    if re.search(r"[^\W\d]{3}.*:\s*$", inner or "") and (subject := subject_of(inside, known)):
        return subject[0].heading, subject[1]
    heading, is_sure = _named_in(lead, is_bracketed=inner is not None, known=known)
    if _ROLL_OR_NUMBER.fullmatch(inside) and re.search(r"\d", heading) is None:
        return f"{heading} ({inside})", is_sure
    return (f"{heading} ({inside})" if inside else heading), is_sure


def _named_in(lead: str, is_bracketed: bool, known: Container[str]) -> tuple[str, bool]:
    if character := _CHARACTER.search(lead[-200:]):
        return f"{character[1]} ({character[2].strip()})", True
    cut = cut_heading(lead.rstrip() + " (" if is_bracketed else lead, follows_a_label=False)
    line = _LABELLED.sub("", re.sub(r"^\d{1,2}[.)] ", "", cut.text.lstrip(" -,").rstrip(" -:(,")))
    line = line.rpartition(": ")[2] if ": " in masked(line) and "(" not in line else line
    line = _DIMENSIONS.sub("", line)
    words = re.sub(r"^\d+ |^The |\(_*\)", "", masked(line))
    subject = subject_of(lead, known)
    # Above a description, the first title is as likely the room's as the creature's.
    is_the_rooms = cut.after.strip(" \n:(") and not cut.before.strip() and subject and subject[0].count
    is_counted_in_japanese = subject and subject[0].has_number and not subject[0].name.isascii()
    if is_title(words) and not (line.endswith(".") or is_the_rooms or is_counted_in_japanese):
        return line.removeprefix("The "), True
    return (subject[0].heading, subject[1]) if subject else ("", True)


def add_counted(draft: Draft, found: Found) -> None:
    """Add it to the room's foes. If its heading gave no count, the prose may: "Four orcs are here."."""
    creature, name = draft.combatant, draft.combatant["name"]
    is_first = key_of(name) not in found.keys
    found.drafts.append(draft)
    found.keys.add(key_of(name))
    if "count" in creature:
        return
    counted = (each for each in found.mentions if each.has_number and known_as(each.name, {key_of(name)}))
    mention = next(counted, None) if is_first else None
    if mention is None:
        draft.remarks += [Remark("key.guess.how_many")] * (singular(name) != name)
    elif isinstance(mention.count, str):
        draft.combatant["name"], draft.number_appearing = singular(name), mention.count
        draft.count_by_dice()
    elif mention.count and 1 < mention.count <= limits.COMBATANTS:
        draft.combatant = {"name": name, "count": mention.count} | creature | {"name": singular(name)}
        draft.guess("heading_count", text=_as_written(mention, found), count=mention.count)


def _as_written(mention: Mention, found: Found) -> str:
    return shown(one_line(found.prose[mention.start : mention.end]))


def add_the_named(found: Found, known: Mapping[str, Creature]) -> None:
    """Those with no stat line here take their numbers from elsewhere in the key, or from the library."""
    for heading, run in found.short_lines:
        draft = Draft()
        read_heading(heading, draft)
        hp = next((each.value for each in run.fields if each.kind == "hp"), "")
        if key := known_as(draft.combatant["name"], known):
            read_hit_points(one_line(hp), draft)
            add_counted(_like(known[key], draft), found)
        elif (run.inner is not None or len(run.kinds) > 1 or run.lead.endswith(": ")) and not _is_a_thing(
            run.lead
        ):
            found.remarks.append(Remark("key.unread.no_ac", {"text": shown(f"{heading} {_quoted(run)}")}))

    has_stat_lines = bool(found.drafts)
    here = {word for draft in found.drafts for word in key_of(draft.combatant["name"]).split()}
    for mention in found.mentions:
        key = known_as(mention.name, known)
        if not key or key.rpartition(" ")[2] in here:
            continue
        if mention.has_number and not has_stat_lines and _is_a_possible_count(mention):
            draft = Draft()
            read_heading(mention.heading, draft)
            found.drafts.append(_like(known[key], draft))
        elif mention.has_number or not has_stat_lines:
            found.remarks.append(Remark("key.unread.mention", {"text": _as_written(mention, found)}))
        else:
            continue
        here.add(key.rpartition(" ")[2])


def _is_a_possible_count(mention: Mention) -> bool:
    return not isinstance(mention.count, int) or mention.count <= limits.COMBATANTS


def _like(model: Creature, draft: Draft) -> Draft:
    """The model's numbers, with the name, count and hit points that `draft` has."""
    draft.count_by_dice()
    given = draft.combatant
    count = min(given.get("count", 1), limits.COMBATANTS) or 1
    creature = several(model.combatant, count)
    if model.collection == IN_THE_KEY and "hd" in creature and model.armour == "descending":
        # Those were the hit points of the others.
        creature.pop("hp", None)
    name = given["name"] if count == 1 and "hp" in given else singular(given["name"])
    draft.combatant = (
        creature | {key: given[key] for key in ("hp", "wounds") if key in given} | {"name": name}
    )
    draft.armour = model.armour
    source = "elsewhere" if model.collection == IN_THE_KEY else "library"
    draft.remarks += [Remark(f"key.guess.{source}", {"name": model.combatant["name"]}), *model.remarks]
    return draft
