"""Cutting a paste into one block for each creature, by its labels and headings alone.

No value is read until this is done, so a bad one cannot move the cut. Each armour class marks a block, as do
hit dice under a heading of their own. The fields before the mark, back to the likeliest heading, are its too.
"""

import re

from rules_core.formats.drafts import check_number_of_creatures
from rules_core.formats.statblocks.blocks import FOR_THE_REFEREE, LONGEST_VALUE, Block
from rules_core.formats.statblocks.classes import in_name
from rules_core.formats.statblocks.headings import Heading, cut_heading
from rules_core.formats.statblocks.labels import Field
from rules_core.formats.statblocks.text import masked

_LIFE = {"hd", "hp"}
_CORE = _LIFE | {"thac0", "attacks", "damage", "touch_ac"}
_MOST_FIELDS_BEFORE_AC = 16
_MOST_FIELDS_IN_A_LINE = 12
_MAY_REPEAT = {"section", "scores", "gear", "space"} | FOR_THE_REFEREE
_ARMS = {"attacks", "ranged", "weapons", "damage", "critical"}


def find_blocks(fields: list[Field]) -> list[Block]:
    anchors = [
        index for index, each in enumerate(fields) if each.kind == "ac" and _marks_a_block(fields, index)
    ]
    anchors = sorted(anchors + _without_armour(fields)) if anchors else []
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
    has_more_numbers = {"hd", "thac0"} & set(following) or ("hp" in following and _ARMS & set(following))
    if not (before.rstrip(" ").endswith("\n") or has_more_numbers) and _is_in_a_description(fields, index):
        return False
    if in_a_sentence:
        return len(value) < 20 and following[:1] != ["ac"] and bool({"hd", "thac0"} & set(following[:2]))
    nearby = following + [each.kind for each in fields[max(0, index - 4) : index]]
    # A class and level say as much as hit dice do.
    is_a_character = "class" in nearby or in_name(before[-100:].rstrip(" ,;:(").rpartition("\n")[2])
    return is_short and bool(_CORE.intersection(nearby) or is_a_character)


def _is_in_a_description(fields: list[Field], index: int) -> bool:
    """Whether a special ability has begun, and no other creature since."""
    earlier = (each.kind for each in reversed(fields[max(0, index - _MOST_FIELDS_IN_A_LINE) : index]))
    landmarks = (kind for kind in earlier if kind in ("abilities", "cr", "init", "name", "hd"))
    return next(landmarks, "") == "abilities"


def _without_armour(fields: list[Field]) -> list[int]:
    """The hit dice of each creature with no armour class, which would be taken for part of its neighbour."""
    found: list[int] = []
    for index, each in enumerate(fields):
        if each.kind not in _LIFE or not (run := _run_without_armour(fields, index)):
            continue
        before, own, after = (
            {field.kind for field in fields[max(0, start) : end]}
            for start, end in ((run.start - 40, run.start), (run.start, run.stop), (run.stop, run.stop + 20))
        )
        neighbours_have_theirs = all(kinds & _LIFE or "ac" not in kinds for kinds in (before, after))
        if own & (_CORE - _LIFE) and neighbours_have_theirs and not (found and found[-1] in run):
            found.append(index)
    return found


def _run_without_armour(fields: list[Field], index: int) -> range | None:
    """The fields between the headings on either side of this one, if no armour class is among them."""
    start, end = index, index + 1
    while not _follows_a_heading(fields, start):
        start -= 1
        if not start or fields[start].kind == "ac" or index - start > _MOST_FIELDS_IN_A_LINE:
            return None
    while end < len(fields) and not _follows_a_heading(fields, end):
        if fields[end].kind == "ac" or end - index > _MOST_FIELDS_IN_A_LINE:
            return None
        end += 1
    return range(start, end)


def _follows_a_heading(fields: list[Field], index: int) -> bool:
    before = fields[index - 1].value
    return (index == 1 or "\n" in before.strip()) and cut_heading(before, index > 1).likelihood >= 3


def _start_of_block(
    fields: list[Field], anchor: int, last_start: int, last_anchor: int
) -> tuple[int, Heading]:
    """The first field of the block that has this armour class, and its heading."""
    first_seen: dict[str, int] = {}
    for index in range(last_start, anchor):
        first_seen.setdefault(fields[index].kind, index)
    choices = []
    taken: set[str] = set()
    repeats = passed = 0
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
        likelihood = heading.likelihood + repeats + opens_as_usual - 5 * passed
        choices.append((100 * is_certain + likelihood, index, heading))
        # A title that opens a paragraph or a module's line is seldom in the middle of a block.
        is_clear = heading.before.rstrip(" ").endswith("\n\n") or heading.text.endswith(":")
        passed += last_anchor > 0 and heading.likelihood >= 3 and is_clear and "\n" in heading.before
    _, index, heading = max(choices)
    return index, heading


def _without_false_labels(fields: list[Field], anchor: Field) -> list[Field]:
    """A label seen twice, or in the description of special abilities, is only a word of the text."""
    runs: list[list[Field]] = []
    seen = {"ac"}
    for each in fields:
        is_described = bool(runs) and _continues_a_description(runs[-1], each, "bab" in seen)
        is_repeat = each.kind in seen and each.kind not in _MAY_REPEAT and each is not anchor
        # A character sheet has a labelled line for each weapon.
        is_repeat &= not (each.kind in _ARMS and bool(runs) and runs[-1][0].kind in _ARMS)
        if runs and (is_described or is_repeat):
            if is_described or runs[-1][0].kind in {"prose", *FOR_THE_REFEREE}:
                runs[-1].append(each)
            else:
                runs.append([Field("prose", "", str(each))])
        else:
            runs.append([each])
            seen.add(each.kind)
    return [
        Field(first.kind, first.label, "".join([first.value, *(str(each).lstrip(" ") for each in rest)]))
        for first, *rest in runs
    ]


def _continues_a_description(run: list[Field], field: Field, has_all_numbers: bool) -> bool:
    if run[0].kind != "abilities" or field.kind == "section":
        return False
    is_mid_line = not run[-1].value.rstrip(" ").endswith(("\n", ";"))
    return has_all_numbers or (is_mid_line and field.kind not in _LIFE | {"ac", "thac0", "morale", "xp"})
