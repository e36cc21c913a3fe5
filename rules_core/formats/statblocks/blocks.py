"""Dividing a paste into one block for each creature.

Every format prints an armour class, so each one marks a block. The fields before it, back to the likeliest
heading, belong to it too.
"""

import re
from dataclasses import dataclass, field

from rules_core.formats.drafts import Draft, check_number_of_creatures
from rules_core.formats.statblocks.headings import Heading, cut_heading
from rules_core.formats.statblocks.labels import Field
from rules_core.formats.statblocks.text import masked, one_line

LONGEST_VALUE = 1500
_CORE = {"hd", "hp", "thac0", "attacks", "damage", "touch_ac"}
_MOST_FIELDS_BEFORE_AC = 16
_FOR_THE_REFEREE = {"special", "spells", "abilities", "tactics"}
_MAY_REPEAT = {"section", "scores", "gear", "space"} | _FOR_THE_REFEREE
_NUMBERS = _CORE | {"ac", "flat_footed_ac", "bab", "dr", "ranged", "full_attack", "morale"}
_RACE_AND_CLASS = re.compile(r"(?:Male|Female|Nonbinary) [\w ()'/-]{3,100} \d{1,2}")
_END_OF_VALUE = re.compile(
    r"(?P<closing>(?<![_(])\))|(?P<clause>;(?=\s[A-Z]))"
    r"|(?<=\.)(?<!\bft\.)(?<!\bvs\.)\s(?=[A-Z])"
    r"|(?<![,;+/\n])(?<!\bor)(?<!\band)(?<!\bplus)"
    r"(?:\n\n(?=[A-Z])|\n(?=[A-Z][\w']*,?(?:\s[a-z']+,?){2}|[A-Z][\w /]{1,25}:)"
    r"|(?<=[\d)])(?P<line>\n)(?=[A-Z])(?![A-Za-z\d ]{1,25}\s[(+]))"
)


@dataclass
class Block:
    """One creature's fields. A reader takes those that it plays, and the rest go to the notes."""

    heading: str
    fields: list[Field] = field(default_factory=list)

    def find(self, kind: str) -> Field | None:
        return next((each for each in self.fields if each.kind == kind), None)

    def take(self, kind: str) -> Field | None:
        if found := self.find(kind):
            self.fields.remove(found)
        return found

    def add(self, new: Field) -> None:
        """Add a field, parting its value from any prose that follows."""
        value = new.value.strip()
        end = _end_of_value(new.kind, value)
        self.fields.append(Field(new.kind, new.label, one_line(value[:end]).strip(" ,;")))
        self.add_prose(value[end:].lstrip(").,; "))

    def add_prose(self, text: str) -> None:
        if text.strip():
            self.fields.append(Field("prose", "", one_line(text)))

    def keep_the_rest(self, draft: Draft) -> None:
        for each in self.fields:
            if each.kind in _FOR_THE_REFEREE:
                is_nothing = each.value.rstrip(".").casefold() in ("nil", "none", "standard")
                (draft.keep if is_nothing else draft.keep_unplayed)(each.label, each.value)
            elif each.kind == "prose" and _RACE_AND_CLASS.fullmatch(each.value):
                draft.keep("", each.value)
            elif each.kind in _NUMBERS or each.kind in ("prose", "section"):
                draft.keep_unread("" if each.kind == "section" else each.label, each.value)
            else:
                draft.keep(each.label, each.value)


def _end_of_value(kind: str, value: str) -> int:
    for found in _END_OF_VALUE.finditer(masked(value[:LONGEST_VALUE])):
        if kind in _FOR_THE_REFEREE:
            ends_here = bool(found["closing"])
        elif found["clause"]:
            ends_here = kind == "damage"
        else:
            ends_here = not found["line"] or kind in _NUMBERS
        if ends_here:
            return found.start()
    return len(value) if kind in _FOR_THE_REFEREE else LONGEST_VALUE


def find_blocks(fields: list[Field]) -> list[Block]:
    anchors = [
        index for index, each in enumerate(fields) if each.kind == "ac" and _marks_a_block(fields, index)
    ]
    check_number_of_creatures(len(anchors))
    starts: list[tuple[int, Heading]] = []
    for number, anchor in enumerate(anchors):
        previous = (starts[-1][0], anchors[number - 1]) if starts else (0, 0)
        starts.append(_start_of_block(fields, anchor, *previous))
    for start, heading in starts:
        fields[start - 1].value = heading.before

    blocks: list[Block] = []
    ends = [start for start, _ in starts[1:]] + [len(fields)]
    for (start, heading), anchor, end in zip(starts, anchors, ends, strict=False):
        block = Block(heading.text)
        if not blocks:
            block.add_prose(" ".join(map(str, fields[:start])))
        block.add_prose(heading.after)
        for each in _without_false_labels(fields[start:end], fields[anchor]):
            block.add(each)
        blocks.append(block)
    return blocks


def _marks_a_block(fields: list[Field], index: int) -> bool:
    """Whether an armour class stands among other numbers, and not in a sentence."""
    value, before = fields[index].value, fields[index - 1].value
    is_short = len(masked(value[:LONGEST_VALUE]).replace("_", "").split("\n")[0]) < 50
    in_a_sentence = re.search(r"\b(?:an?|has|have|is|of|to|its|their|with)\s$", before[-10:])
    following = [each.kind for each in fields[index + 1 : index + 6]]
    if in_a_sentence:
        return len(value) < 20 and following[:1] != ["ac"] and bool({"hd", "thac0"} & set(following[:2]))
    nearby = following + [each.kind for each in fields[max(0, index - 4) : index]]
    return is_short and bool(_CORE.intersection(nearby))


def _start_of_block(
    fields: list[Field], anchor: int, last_start: int, last_anchor: int
) -> tuple[int, Heading]:
    """The first field of the block that has this armour class, and its heading."""
    first_seen: dict[str, int] = {}
    for index in range(last_start, anchor):
        first_seen.setdefault(fields[index].kind, index)
    choices = []
    taken: set[str] = set()
    repeats = 0
    for index in range(anchor, max(last_anchor, anchor - _MOST_FIELDS_BEFORE_AC), -1):
        kind = fields[index].kind
        if kind in taken and kind not in _MAY_REPEAT:
            break
        taken.add(kind)
        # A field that the last block already has is likelier to be this one's.
        repeats += kind not in _MAY_REPEAT and first_seen.get(kind, index) < index
        heading = cut_heading(fields[index - 1].value, follows_a_label=index > 1)
        if kind == "name":
            heading = Heading(fields[index - 1].value, "", "", 0)
        is_certain = kind in ("cr", "name") or fields[index - 1].value.rstrip().endswith("(")
        opens_as_usual = 2 * (index == 1 or kind == fields[last_start].kind)
        choices.append((100 * is_certain + heading.likelihood + repeats + opens_as_usual, index, heading))
    _, index, heading = max(choices)
    return index, heading


def _without_false_labels(fields: list[Field], anchor: Field) -> list[Field]:
    """A label seen twice, or in the description of special abilities, is only a word of the text."""
    runs: list[list[Field]] = []
    seen = {"ac"}
    for each in fields:
        is_described = "abilities" in seen and "bab" in seen and each.kind != "section"
        is_repeat = each.kind in seen and each.kind not in _MAY_REPEAT and each is not anchor
        if runs and (is_described or is_repeat):
            if is_described or runs[-1][0].kind in {"prose", *_FOR_THE_REFEREE}:
                runs[-1].append(each)
            else:
                runs.append([Field("prose", "", str(each))])
        else:
            runs.append([each])
            seen.add(each.kind)
    return [Field(first.kind, first.label, "".join([first.value, *map(str, rest)])) for first, *rest in runs]
