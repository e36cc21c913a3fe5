"""The numbered lines of a key, each with how much it looks like the head of a room."""

import html
import re
import unicodedata
from typing import NamedTuple

from rules_core.formats.nouns import NUMBER, singular
from rules_core.formats.statblocks.text import unlinked

_LONGEST_HEAD = 400
_LONGEST_TITLE = 70
_ENOUGH_FOR_A_ROOM = 150
_MARKUP = re.compile(
    r"\x1b\[[\d;]{0,20}m|</?[a-zA-Z][^<>]{0,200}>|\{#[\w-]+\}|[*_`\\\u200b-\u200f\u2060\ufeff\xad]"
)
_DEPTH = re.compile(r"\s*(?:(#{1,6})(?!\d|#)|<h([1-6]))")
_BULLETS = re.compile(r"^(?:[->•■●◆▶► ]|#(?!\d))+")
_BOLD = re.compile(r"\*\*|__|<b>|<strong>")
_HEAD = re.compile(
    r"(?P<word>(?i:room|area|location|chamber|cave|hex|encounter|rm\.?) ?|部屋 ?|エリア ?)?"
    r"(?P<open>[(\[【#])?"
    r"(?:(?P<zone>[A-Z]{1,2}-?|\d{1,2}[-.](?=\d))?(?P<number>\d{1,4})(?P<part>[a-zA-Z](?![^\W_]))?"
    r"(?:(?: ?[,&] ?| and |[-–])\d{1,3}[a-z]?(?=[.:)]))*|(?P<letter>[A-Z])\b)"
    r"(?P<mark>\.?[)\]】]\.?|[.:、](?!\d)| ?[-–—]+(?!\d)|(?= |$)) ?"
)
_END_OF_TITLE = re.compile(r"(?<!\bSt)(?<!\bMr)(?<!\bDr)[.!](?: |$)|[:。]| [-–—]+ |—| ?[(\[]|$")
_COUNTED = re.compile(rf"(?:\d*d\d+|\d+-\d+|{NUMBER})\b|\d+[体匹人]|.*\d[体匹人]", re.IGNORECASE)
_STATS = re.compile(r"\b(?:AC|HD|hp|HP|CR|THAC0|XP|MV):? ?\d")
_UNFINISHED = re.compile(
    r"(?:[,(]|\b(?:rooms?|areas?|see|to|in|of|and|or|at|on|the|page|level|AC|HD|hp|ML|XP|DC))$", re.IGNORECASE
)
_SMALL_WORD = re.compile(r"(?:of|the|in|to|and|or|an?|with|on|at|for|from)$")


class Numbered(NamedTuple):
    line: int
    zone: str
    """The "A" of "A3", or the "2-" of "2-14"."""
    number: int
    part: str
    """The "a" of "2a"."""
    style: tuple[object, ...]
    """Rooms are written alike, and so are the items of a list."""
    head: str
    """The number and the title, as written."""
    title: str
    rest: str
    """All that follows the number on its line."""
    likelihood: int
    is_named: bool
    """Whether it says "Room" or is a Markdown heading, as no item of a list does."""
    label: str = ""
    """Its number as the map has it: "2a", "A3"."""


def plain_line(line: str) -> str:
    """Without markup, and with full-width forms made plain."""
    line = re.sub(r"^([①-⑳])", r"\1. ", html.unescape(_MARKUP.sub("", unlinked(line))))
    return _BULLETS.sub("", " ".join(unicodedata.normalize("NFKC", line).split())).rstrip("# ")


def depth_of(line: str) -> int:
    """That of a Markdown or HTML heading, and otherwise 0."""
    found = _DEPTH.match(line)
    return int(found[2] or len(found[1])) if found else 0


def might_be_numbered(line: str) -> bool:
    return bool(_HEAD.match(plain_line(line[:_LONGEST_HEAD])))


def numbered(lines: list[str], index: int, until: int) -> Numbered | None:
    """The line at `index`, if it starts with a number. The next that may is at `until`."""
    raw = lines[index]
    text = plain_line(raw[:_LONGEST_HEAD])
    found = _HEAD.match(text)
    if not found:
        return None
    depth, is_bold = depth_of(raw), bool(_BOLD.search(raw[:12]))
    rest, mark = text[found.end() :], found["mark"].strip()[:1]
    title = _title(rest, is_marked=bool(depth or found["word"]))
    is_named = bool(depth or found["word"])
    if found["letter"] and not (found["word"] or (mark in (".", ")", ":") and title)):
        return None
    if not (mark or _stands_bare(found, rest, title, bool(depth)) or _numbers_one_creature(found, rest)):
        return None

    before = lines[index - 1].strip(" \t*_") if index else ""
    indent = len(raw) - len(raw.lstrip(" \t"))
    size = sum(map(len, lines[index:until]))
    likelihood = (
        4 * is_named
        + is_bold
        + 2 * bool(title)
        + (not before)
        + (size > _ENOUGH_FOR_A_ROOM)
        - 2 * (rest[:1].islower() and not is_named)
        - 3 * bool(found["letter"] and not is_named)
        - 2 * (not mark and not is_named and not title.isupper())
        - 8 * bool(_UNFINISHED.search(before[-12:]) and not depth and not is_bold)
    )
    # Two rooms described together, "3-4.", are in no zone.
    zone, number = found["zone"] or "", int(found["number"] or ord(found["letter"]) - ord("@"))
    if zone[:-1].isdigit() and zone.endswith("-") and 0 < number - int(zone[:-1]) <= 3 and mark == ".":
        zone = ""
    style = (depth, bool(found["word"]), bool(found["letter"]), is_bold, indent > 1, mark * (not is_named))
    head = text[: found.end() + len(title)] if title else found[0].strip(" .:、-–—")
    part = (found["part"] or "").lower()
    rest = plain_line(raw)[found.end() :]
    label = found["letter"] or f"{found['zone'] or ''}{found['number']}{found['part'] or ''}"
    return Numbered(
        index, zone.rstrip("-."), number, part, style, head, title, rest, likelihood, is_named, label
    )


def _stands_bare(found: re.Match[str], rest: str, title: str, is_heading: bool) -> bool:
    """With no stop after the number, "33 SENTRY ROOM" is a room and "4 Orcs (AC 6" is not."""
    if _STATS.search(rest[: len(title) + 12]) and not found["word"]:
        return False
    if found["word"] and found["open"] == "#":
        return not rest[:1].islower()
    if found["word"] or is_heading or (found["zone"] or "")[:1].isalpha():
        return not rest or rest.startswith("(") or (bool(title) and not title[0].islower())
    return bool(title) and (title.isupper() or rest == title) and not title[0].islower()


def _numbers_one_creature(found: re.Match[str], rest: str) -> bool:
    """The 2 of "2 Mire Hound AC 7" cannot be a count, since there is only one hound."""
    name = re.match(r"[A-Z][A-Za-z' -]{2,40}?(?=,? \(?(?:\d|AC\b|HD\b))", rest)
    return bool(name and singular(name[0]) == name[0] and _STATS.search(rest) and not found["letter"])


def is_title(text: str) -> bool:
    words = [word for word in re.findall(r"[^\W\d][\w'’-]*", text) if not _SMALL_WORD.match(word)]
    is_short = 0 < len(words) <= 7 and len(text) <= _LONGEST_TITLE
    return is_short and all(not word[0].islower() for word in words)


def _title(rest: str, is_marked: bool) -> str:
    end = _END_OF_TITLE.search(rest)
    title = rest[: end.start()] if end else rest
    if not title or (_COUNTED.match(title) and not (is_marked and title == rest)) or _STATS.search(title):
        return ""
    if not title.isascii() and end and end[0] == "。":
        return ""
    stands_apart = bool(end and (":" in end[0] or "—" in end[0] or "–" in end[0])) or title == rest
    most_words = 10 if is_marked and stands_apart else 5 if stands_apart else 2 * ("(" not in rest[:30])
    is_short = len(title.split()) <= most_words and len(title) <= _LONGEST_TITLE and not title[0].islower()
    return title if is_short or is_title(title) else ""
