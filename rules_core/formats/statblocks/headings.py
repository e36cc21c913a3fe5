"""Finding a creature's name, and how many there are, in the text before its first label."""

import re
from string import capwords
from typing import NamedTuple

from rules_core.formats.drafts import Draft
from rules_core.formats.nouns import GROUP_WORDS, NUMBER, number_of, singular
from rules_core.formats.statblocks.text import masked, one_line

_FURTHEST = 3000
_LONGEST = 80
_BREAK = re.compile(
    r"\n+|(?<=[^_(]\))[ ,.;]+|(?<=[.!?])(?<!\bft\.)(?<!\bSt\.)(?<!\bMr\.)(?<!\bDr\.) (?=[A-Z\d])"
)
_SMALL_WORDS = {"of", "the", "in", "or", "and", "with", "a", "x"}
_RUN_ON = re.compile(r"\S+(?:.*[\d)\]\"'][.;,]?(?= (?:\d+ )?[A-Z]))?")
_COUNT_AFTER = re.compile(r" ?(?:[(\[][x×]? ?(\d{1,4})[)\]]|(?<![a-z])[x×] ?(\d{1,4})$)", re.IGNORECASE)
_COUNT_BEFORE = re.compile(
    rf"(?:\((\d{{1,4}})\) ?|({NUMBER})(?: ?×| ?x | )) ?(?=\D)(?!HD\b|hit di|heads?\b|headed)", re.IGNORECASE
)
_KIND = rf"{NUMBER} [^\W\d]+"
_SPLIT_COUNT = re.compile(
    rf"\({_KIND}(?:(?:,? and|[,;/]| ?[&+]) ?{_KIND})+\)|^{_KIND}(?:(?:,? and|,| &) {_KIND})+(?= )", re.I
)
_ROOM = re.compile(r"(?:room|area|location)? ?#?[a-z]?-?\d{1,3}[a-z]?(?:[.):] | - | \()", re.IGNORECASE)
_ROOM_NUMBER = re.compile(r"[A-Z]?\d{1,3}[a-z]?\. ")
RACE_AND_CLASS = re.compile(r"(?:Male|Female|Nonbinary) [\w ()'/-]{3,100} \d{1,2}")
_ROLLED_COUNT = re.compile(r"(?:^| ?\()(\d*d\d+(?:[-+]\d+)?|\d+-\d+)[ )]")
_IN_PROSE = re.compile(
    rf".*(?<![\w-])(?<!half )(?!{'|'.join(GROUP_WORDS)})(?=(?:{NUMBER}|an?) [^\W\d])|.*\bthe ", re.IGNORECASE
)


class Heading(NamedTuple):
    before: str
    """The end of the previous block."""
    text: str
    after: str
    """A description between the name and the numbers."""
    likelihood: int


def cut_heading(text: str, follows_a_label: bool) -> Heading:
    """Take the heading off the end of `text`. After a label, the first line is that label's own."""
    spans = _lines_and_sentences(text)
    runs_into_label = not text.rstrip(" ").endswith("\n")
    own = 1 if follows_a_label and len(text) <= _FURTHEST else 0
    candidates = range(len(spans) - 1, own - 1, -1)
    if not candidates:
        return _cut_run_on(text) if follows_a_label else Heading(text, "", "", 0)
    titles = (index for index in candidates if _could_be_a_name(text[slice(*spans[index])]))
    named_last = runs_into_label or text.rstrip().endswith((":", "("))
    index = candidates[0] if named_last else next(titles, candidates[0])
    start, end = spans[index]
    while index > own and _continues(text, spans[index - 1], start):
        index -= 1
        start = spans[index][0]
    if index > own and _ROOM_NUMBER.fullmatch(text, spans[index - 1][0], start):
        start = spans[index - 1][0]
    heading = text[start:end]
    likelihood = 3 if _is_title(heading) or heading.rstrip().endswith(":") else 1
    return Heading(text[:start], one_line(heading), text[end:], likelihood)


def _lines_and_sentences(text: str) -> list[tuple[int, int]]:
    offset = max(0, len(text) - _FURTHEST)
    breaks = [found.span() for found in _BREAK.finditer(masked(text[offset:]))]
    starts = [offset] + [offset + end for _, end in breaks]
    ends = [offset + start for start, _ in breaks] + [len(text)]
    return [(start, end) for start, end in zip(starts, ends, strict=True) if text[start:end].strip()]


def _is_title(line: str) -> bool:
    words = [word for word in re.findall(r"[^\W\d][\w'-]*", masked(line)) if word not in _SMALL_WORDS]
    in_capitals = sum(not word[0].islower() for word in words)
    is_short = 0 < len(words) <= 7 and len(line) <= _LONGEST
    return is_short and not line.endswith((".", ",", ";")) and 2 * in_capitals >= len(words)


def _could_be_a_name(line: str) -> bool:
    return _is_title(line) and not RACE_AND_CLASS.fullmatch(line)


def _continues(text: str, previous: tuple[int, int], start: int) -> bool:
    """Whether a line break fell inside the heading."""
    earlier = text[slice(*previous)]
    if text[previous[1] : start] != "\n" or earlier.endswith((".", "!", "?", ":")) or len(text) - start > 200:
        return False
    began_mid_line = previous[0] > 0 and text[previous[0] - 1] == " "
    is_a_tail = text[start] in "(:" or text[start].islower()
    # Only a module's lines run on so. Above any other heading, a lone number is a page number.
    runs_on = text.rstrip().endswith((":", "(")) and (began_mid_line or earlier.isdigit())
    return runs_on or is_a_tail or earlier.endswith((",", "-"))


def _cut_run_on(text: str) -> Heading:
    """With every line end lost, a name starts where the last value's numbers stop."""
    value = _RUN_ON.match(text, max(0, len(text) - 200))
    cut = value.end() if value else len(text)
    return Heading(text[:cut], one_line(text[cut:]), "", 2 if text.rstrip().endswith(":") else 0)


def _without_place(heading: str, draft: Draft) -> str:
    """A key puts a room's number and name before the creature: "7. East Kennel: 3 ash hounds"."""
    place = ""
    for found in re.finditer(r"(?::|\.| -) ", masked(heading)):
        rest = heading[found.end() :]
        is_counted = _COUNT_BEFORE.match(rest) or _SPLIT_COUNT.match(rest) or re.match(r"an? |An? ", rest)
        if is_counted or (
            _ROOM.match(heading) and not re.search(r"\b(?:St|Mr|Dr)$", heading[: found.start()])
        ):
            place = heading[: found.end()]
    if not place and (found_number := re.match(r"\w{1,3}\) |[A-Za-z]\. ", heading)):
        place = found_number[0]
    draft.keep("", place.strip(" :.-"))
    return heading[len(place) :].strip(" :;,.-")


def read_heading(heading: str, draft: Draft) -> None:
    """Set the name and count from "Gnolls (6):", "10 Hobgoblins" or "the room holds two ogres"."""
    name = _without_place(re.sub(r"[ :;,.(-]+$", "", heading[-400:]), draft)
    draft.keep_unread("", heading[:-400])
    if joint := re.match(r"(?:and|plus|with|&|led by) ", name):
        name = name[joint.end() :]
        draft.used(joint[0])
    count = 1
    if found := _SPLIT_COUNT.search(name):
        count = sum(map(number_of, re.findall(rf"\b{NUMBER}\b", found[0], re.IGNORECASE)))
        name = " ".join(f"{name[: found.start()]} {name[found.end() :]}".split())
        draft.guess("heading_count", text=found[0], count=count)
        draft.keep("", found[0])
    if not _is_title(name) and len(name.split()) > 3 and (lead_in := _IN_PROSE.match(name)):
        draft.keep_unread("", lead_in[0])
        name = name[lead_in.end() :]
    if found := re.search(r"\(CR (?:([\d/]+)|-+)\)", name):
        name = name.replace(found[0], "").strip()
        draft.keep("", found[0].strip("()"))
        draft.combatant |= {"cr": found[1]} if found[1] else {}
    name = re.sub(r"^(?:an?|A|An) | (?:has|have|is|are|with)$", "", name)
    if found := _COUNT_AFTER.search(name):
        count, name = int(found[1] or found[2]), name[: found.start()] + name[found.end() :]
    elif found := _COUNT_BEFORE.match(name):
        count, name = number_of(found[1] or found[2]), name[found.end() :]
        draft.used(found[0])
        if count > 1 and singular(name) == name and not found[0].rstrip().endswith(("x", "×")):
            draft.guess("heading_count", text=heading, count=count)
    elif found := _ROLLED_COUNT.search(name):
        draft.number_appearing = found[1]
        draft.keep("", name)
        name = singular(name[: found.start()] + name[found.end() :])
    name = capwords(name) if name.isupper() else name[:1].upper() + name[1:]
    draft.combatant["name"] = name.strip()
    if count != 1:
        draft.combatant["count"] = count
