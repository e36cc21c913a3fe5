"""Lifting the stat lines out of a room's prose, where a trap's "damage 1d6" is nobody's attack."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from rules_core.formats.statblocks.labels import Field, find_fields
from rules_core.formats.statblocks.text import asides, masked, tidy

_ARMOUR = re.compile(r"\b(?:A?AC|DAC|A\.C\.|armou?r\sclass)\W{0,3}\d", re.IGNORECASE)
_LIFE = re.compile(r"\b(?:HD|hps?|hit\s(?:dic?e|points?))\W{0,3}d?\d|\d\s?(?:hp|HD)\b", re.IGNORECASE)
_ANY_STAT = re.compile(
    r"(?<![a-z])(?:A?AC|A\.C\.|armou?r\sclass|HD|hps?|hit\s(?:dic?e|points))(?![a-z])", re.I
)
_ONLY_LIFE = re.compile(
    r"(?:hps?|HD|hit\spoints)\W{0,3}\d|[\d,\s]+(?:hp|hit\spoints)(?:\seach)?$", re.IGNORECASE
)
_BOXES = re.compile(r"\s?(?:\s?[☐□❏❑◻▢])++(?P<more>\s*(?=\d+\s?[☐□❏❑◻▢]))?")
_SENTENCE = (
    r"(?<![_(])\)|(?<=[.!?])(?<!\bft\.)(?<!\bvs\.)(?<!\b[Nn]o\.)\s(?=\s?(?:[A-Z\"]|\d+\s[^\W\d]|[^ -~\s]))"
    r"|(?<![,;+/:\n])(?<!\bor)(?<!\band)(?<!\bplus)\n+"
    r"(?=(?:[A-Z][\w']*|\d+),?(?:(?:\s[a-z']+,?){3}|(?: [a-z']+){1,2}[.!]))"
)
_PARAGRAPH = r"\n\n(?=.)"
_ENDS_ANY = re.compile(_SENTENCE)
_ENDS_A_BLOCK = re.compile(f"{_SENTENCE}|{_PARAGRAPH}")
_ENDS_A_DESCRIPTION = re.compile(_PARAGRAPH)
_OPENS_A_BLOCK = {"cr", "name", "frequency"}
_MAY_COME_LATE = {"hd", "hp", "thac0", "attacks", "fort", "bab", "spells", "morale", "xp"}


@dataclass
class StatLines:
    """The labelled fields of one creature, or of several with no prose between them."""

    lead: str
    """The prose since the last, which says whose they are."""
    fields: list[Field]
    inner: str | None = None
    """If they are in brackets, what comes before the first label there."""
    kinds: set[str] = field(init=False)

    def __post_init__(self) -> None:
        self.kinds = {each.kind for each in self.fields}

    def add(self, *fields: Field) -> None:
        self.fields += fields
        self.kinds.update(each.kind for each in fields)


def _tidied(text: str) -> str:
    """Tidied, and with the boxes that some modules print for hit points made a list."""
    return _BOXES.sub(_after_boxes, tidy(text))


def _after_boxes(boxes: re.Match[str]) -> str:
    """A number that has no boxes of its own, such as a page's, is not one more creature's hit points."""
    if boxes["more"] is not None:
        return ", "
    return "." if re.compile(r"\s*\d").match(boxes.string, boxes.end()) else ""


def count_labels(text: str) -> int:
    """Of armour class, hit dice and hit points: a quick measure of how much there is to read."""
    return len(_ANY_STAT.findall(text))


def stat_lines_in(text: str) -> tuple[list[StatLines], str]:
    """The stat lines, and the prose without them."""
    found: list[StatLines] = []
    lead = ""
    for run in _runs(_tidied(text)):
        if found and _belongs_to(found[-1], run):
            found[-1].fields[-1].value += "\n"
            found[-1].add(*run.fields)
            lead += run.lead
        elif run.kinds & {"hd", "hp"} or ("ac" in run.kinds and run.kinds & {"thac0", "attacks", "damage"}):
            run.lead = lead + run.lead
            found.append(run)
            lead = ""
        else:
            lead += run.lead + "".join(map(str, run.fields))
    return found, ";\n".join([*(run.lead for run in found), lead])


def _belongs_to(block: StatLines, run: StatLines) -> bool:
    """A line of hit points or spells may come after a sentence about the creature."""
    stands_first = run.lead.endswith("\n") or run.lead.strip(" .,;") in ("", "Total")
    is_new = run.inner is not None or "ac" in run.kinds or "cr" in run.kinds
    # In a whole entry from a monster book, the abilities come after its description.
    may_come_late = _MAY_COME_LATE | ({"abilities"} if "frequency" in block.kinds else set())
    return stands_first and not is_new and bool(run.kinds & may_come_late - block.kinds)


def _runs(prose: str) -> Iterator[StatLines]:
    at = 0
    for start, end in sorted(asides(prose)):
        inside = prose[start + 1 : end - 1].strip()
        is_whole = _ARMOUR.search(inside) and (_LIFE.search(inside) or re.search(r"\bTHAC|#\s?AT", inside))
        # "HD 2 (hp 9)" is part of a longer line.
        is_short = _ONLY_LIFE.match(inside) and not _in_a_stat_line(prose[max(at, start - 60) : start])
        if start >= at and (is_whole or is_short):
            yield from _unbracketed(prose[at:start])
            inside = re.sub(r"^([\d,\s]+)(?:hp|hit\spoints)", r"hp \1", inside)
            first, *fields = find_fields(inside)
            yield StatLines("", fields, first.value)
            at = end
    yield from _unbracketed(prose[at:])


def _in_a_stat_line(before: str) -> bool:
    return bool(re.search(r"[\d*]\s?$|\d\s?hp\s?$", before) or _ARMOUR.search(before.rpartition(". ")[2]))


def _unbracketed(text: str) -> Iterator[StatLines]:
    """Runs of fields, each ended by a sentence. The last has no fields if the text ends in prose."""
    first, *fields = find_fields(text) if _ANY_STAT.search(text) else [Field("start", "", text)]
    run = StatLines(first.value, [])
    for each in fields:
        run.add(each)
        end = _end_of(each, run)
        if end is not None and any(char.isalpha() for char in each.value[end:]):
            yield StatLines(
                run.lead, [*run.fields[:-1], Field(each.kind, each.label, each.value[:end], each.joint)]
            )
            run = StatLines(each.value[end:], [])
    yield run


def _end_of(last: Field, run: StatLines) -> int | None:
    has_begun = bool(run.kinds & {"ac", "hp"})
    if (last.kind == "tactics" and "fort" in run.kinds) or (run.kinds & _OPENS_A_BLOCK and not has_begun):
        return None
    if run.fields[0].label == "SPECIAL ABILITIES" or (has_begun and last.kind == "abilities"):
        ends = _ENDS_A_DESCRIPTION
    else:
        ends = _ENDS_A_BLOCK if has_begun else _ENDS_ANY
    found = ends.search(masked(last.value))
    return found.start() if found else None
