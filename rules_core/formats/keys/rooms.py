"""Cutting a key into rooms.

A numbered line may head a room, be an item of a list, or be where a column happened to break. No line can
tell by itself, so the likeliest few readings of the whole key are carried along, and the best one is taken.
"""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import pairwise, zip_longest
from typing import NamedTuple

from rules_core.errors import InputError
from rules_core.formats.keys.numbered import (
    Numbered,
    depth_of,
    is_title,
    might_be_numbered,
    numbered,
    plain_line,
)
from rules_core.formats.statblocks.labels import kind_of

MOST_ROOMS = 200
MOST_NUMBERED_LINES = 3000
_READINGS_KEPT = 12
_IN_ORDER = 4
_LEVEL = re.compile(
    r"(?:(?:dungeon |sub-?)?(?:level|floor) (?:\d+|[IVX]+|one|two|three|four|five|six)"
    r"|(?:the )?(?:first|second|third|fourth|fifth|upper|lower|ground|\d\w\w) (?:level|floor))\b"
    r"(?! [a-z]|,)|(?:地下|第)\d+[階層]",
    re.IGNORECASE,
)
_MATTER = re.compile(r"appendix|wandering monsters|random encounters|new monsters|bestiary|付録", re.I)
_ROOM_NUMBER = re.compile(r"(?:(?i:room|area) )?#?[A-Z]?\d{1,3}[a-z]?\.?")
_STAT_COLUMNS = ("ac", "hd", "hp", "thac0", "attacks", "damage", "move", "morale", "saves")
_BEFORE_A_ROOM = re.compile(
    r"(?<![Rr]oom)(?<![Aa]rea) (?=(?:(?:Room|Area) #?\d{1,3}[a-z]?[.:]?|[A-Z]?\d{1,3}[a-z]?[.):]) +[A-Z])"
)
_LAIR = re.compile(r"[A-Z]\. [A-Z][A-Z' -]{3,60}:?")
_OPENS_A_LIST = re.compile(r"(?:\b|\d)d\d{1,3}\b|\broll|\bwandering|\brumou?r|\brandom|:$|表$", re.IGNORECASE)


class Part(NamedTuple):
    """A room, or what stands before or between the rooms."""

    name: str
    notes: str
    """As written, less what the name already says."""
    text: str
    """What to read creatures from: the notes, with the title."""
    is_room: bool = True
    number: str = ""


class _Reading(NamedTuple):
    score: int = 0
    room: Numbered | None = None
    item: Numbered | None = None
    """The last of a list that is still open."""
    is_announced: bool = False
    """Whether something like "Roll 1d6:" opened that list."""
    earlier: "_Reading | None" = None
    """The reading before `room` was added."""


def cut_key(text: str) -> list[Part]:
    """Every line of the text is in one of the parts."""
    lines = re.split(r"\r\n?|[\n\x0b\x0c\x85\u2028\u2029]", text.replace("\0", "").removeprefix("\ufeff"))
    rooms = _rooms_in(lines)
    for lay_out_again in (_rows_as_lines, _broken_at_rooms):
        if len(rooms) < 2 and len(more := _rooms_in(other := lay_out_again(lines))) > len(rooms):
            lines, rooms = other, more
    rooms = _with_lairs(rooms, lines) or _headings(lines)
    if not rooms:
        raise InputError("key.error.no_rooms")
    if len(rooms) > MOST_ROOMS:
        raise InputError("key.error.too_many_rooms", most=MOST_ROOMS, count=len(rooms))
    parts, waiting = [], lines[: rooms[0].line]
    for room, end in zip(rooms, [*(each.line for each in rooms[1:]), len(lines)], strict=True):
        if sum(bool(line.strip()) for line in waiting) > 1 or not is_title(plain_line("".join(waiting))):
            parts += _aside(waiting)
            waiting = []
        own_end = next((at for at in range(room.line + 1, end) if _starts_a_section(lines, at, room)), end)
        parts.append(_room(room, lines[room.line : own_end], waiting))
        waiting = lines[own_end:end]
    return parts + _aside(waiting)


def _rooms_in(lines: list[str]) -> list[Numbered]:
    return _likeliest(_numbered_lines(lines), lines)


def _rows_as_lines(lines: list[str]) -> list[str]:
    """For a key laid out as a table: "| 2 | Store | Flour |" becomes "2. Store: Flour"."""
    changed: list[str] = []
    headers: list[str] = []
    for line in lines:
        number, *cells = (cell.strip() for cell in re.split(r"[|\t]", line.strip().strip("|")))
        if not cells or not _ROOM_NUMBER.fullmatch(plain_line(number)):
            headers = cells if any(map(str.isalpha, "".join(cells))) else headers
            changed.append(line)
            continue
        # A number in a cell means something only with its column's header.
        labelled = (
            f"{header} {cell};" if cell and header and kind_of(header) in _STAT_COLUMNS else cell
            for header, cell in zip_longest(headers[: len(cells)], cells)
        )
        title, *rest = [*filter(None, labelled)] or [""]
        joint = ": " if rest and is_title(title) else " "
        changed.append(f"{plain_line(number).rstrip('.')}. {title}{joint}{' '.join(rest)}".rstrip())
    return changed


def _broken_at_rooms(lines: list[str]) -> list[str]:
    """For a key that has lost its line breaks. Only the numbers that turn out to be rooms begin a line."""
    pieces = [
        (piece, index > 0)
        for line in lines
        for index, piece in enumerate(_BEFORE_A_ROOM.split(line, MOST_ROOMS * 5))
    ]
    if len(pieces) > MOST_NUMBERED_LINES:
        return lines
    starts = {room.line for room in _rooms_in([piece for piece, _ in pieces])}
    joined = (
        (" " if was_mid_line and index not in starts else "\n") + piece
        for index, (piece, was_mid_line) in enumerate(pieces)
    )
    return "".join(joined).split("\n")[1:]


def _with_lairs(rooms: list[Numbered], lines: list[str]) -> list[Numbered]:
    """Among numbered rooms, "B. MOLE WARREN" heads a lair, whose sentries are not the last room's."""
    taken = {room.line for room in rooms}
    places = (
        at for at, line in enumerate(lines) if at not in taken and _LAIR.fullmatch(plain_line(line[:100]))
    )
    lairs = [lair for at in places if rooms and (lair := numbered(lines, at, at + 1))]
    return sorted([*rooms, *lairs], key=lambda room: room.line)


def _numbered_lines(lines: list[str]) -> list[Numbered]:
    places = []
    for index, line in enumerate(lines):
        if line.strip() and might_be_numbered(line):
            places.append(index)
            if len(places) > MOST_NUMBERED_LINES:
                raise InputError("key.error.too_many_numbers", most=MOST_NUMBERED_LINES, rooms=MOST_ROOMS)
    return [found for at, until in pairwise([*places, len(lines)]) if (found := numbered(lines, at, until))]


def _likeliest(candidates: list[Numbered], lines: list[str]) -> list[Numbered]:
    readings, last_line, level_at = [_Reading()], -1, -1
    for each in candidates:
        said = [at for at in range(last_line + 1, each.line) if lines[at].strip()]
        level_at = max([level_at, *(at for at in said if _LEVEL.match(plain_line(lines[at][:80])))])
        lead = lines[said[-1] if said else max(last_line, 0)] if each.line else ""
        is_announced = bool(_OPENS_A_LIST.search(plain_line(lead[-120:])))
        last_line = each.line
        best: dict[object, _Reading] = {}
        for reading in readings:
            for then in _next_readings(reading, each, is_announced, level_at):
                state = (then.room and then.room.line, then.item and then.item.line, then.is_announced)
                if state not in best or then.score > best[state].score:
                    best[state] = then
        readings = sorted(best.values(), key=lambda reading: -reading.score)[:_READINGS_KEPT]
    rooms = []
    chosen = next((reading for reading in readings if reading.room and reading.score > 0), None)
    while chosen and chosen.room:
        rooms.append(chosen.room)
        chosen = chosen.earlier
    return rooms[::-1]


def _next_readings(so_far: _Reading, line: Numbered, is_announced: bool, level_at: int) -> Iterator[_Reading]:
    """The line as a room, as an item of a list, and as neither."""
    item = so_far.item
    goes_on = bool(item and item.style == line.style and 0 < line.number - item.number <= 3)
    if so_far.room or not goes_on:
        gain = line.likelihood + _after(so_far.room, line, level_at)
        yield _Reading(so_far.score + gain, line, earlier=so_far)
    if not line.is_named and not line.part and not line.zone[:1].isalpha():
        if goes_on:
            yield so_far._replace(score=so_far.score + _IN_ORDER + 2 * so_far.is_announced, item=line)
        elif line.number <= 1 or is_announced:
            yield so_far._replace(score=so_far.score + 5 * is_announced, item=line, is_announced=is_announced)
    yield so_far


def _after(last: Numbered | None, line: Numbered, level_at: int) -> int:
    """How well a room follows the last."""
    if last is None:
        return _IN_ORDER if line.number <= 1 else 2
    # "2a)" may well be set differently from "2.".
    is_a_part = line.number == last.number and line.part > last.part
    unlike = sum(ours != theirs for ours, theirs in zip(line.style, last.style, strict=True))
    cost = 0 if is_a_part else min(unlike, 1) if last.part else min(3 * unlike + 2 * bool(unlike), 12)
    step = line.number - last.number
    if is_a_part or step == 1:
        return _IN_ORDER - cost
    if line.zone != last.zone or level_at > last.line:
        return (_IN_ORDER if line.number <= 1 else 1) - cost
    # What says that it is a room is one, in whatever order.
    backwards = -3 if line.is_named else -9
    return (backwards if step < 1 else 1 if step <= 10 else -1) - cost


def _headings(lines: list[str]) -> list[Numbered]:
    """With no numbers at all, the commonest kind of Markdown heading parts the rooms."""
    depths = Counter(filter(None, map(depth_of, lines)))
    depth = max(depths, key=lambda each: (depths[each], each), default=None)
    titles = [(at, plain_line(line)[:200]) for at, line in enumerate(lines) if depth_of(line) == depth]
    return [Numbered(at, "", 0, "", (), title, title, title, 0, True) for at, title in titles if title]


def _starts_a_section(lines: list[str], at: int, room: Numbered) -> bool:
    """A new level or an appendix is no part of the room above it."""
    if 0 < depth_of(lines[at]) < depth_of(lines[room.line]):
        return True
    text = plain_line(lines[at][:100])
    title = re.split(r" ?\(", text)[0]
    is_a_head = is_title(title) or bool(depth_of(lines[at])) or title.count(" ") < 2
    stands_apart = not lines[at - 1].strip() or title.isupper() or bool(depth_of(lines[at]))
    return bool(_LEVEL.match(text) or _MATTER.match(text)) and is_a_head and stands_apart


def _room(room: Numbered, lines: list[str], heading_above: list[str]) -> Part:
    first, *body = lines
    name, title = room.head, room.title
    below = next(filter(str.strip, body), "")
    if not room.rest and is_title(title := plain_line(below).rstrip(".:")) and not re.search(r"\d", title):
        name = f"{plain_line(first)} {title}"
    opening = room.rest
    if room.rest.strip(" .:") == room.title:
        first, opening = "", f"{room.rest}\n"
    elif room.title and (at := first.find(room.title)) >= 0:
        first = re.sub(r"^(?:[*_:.：\s]|[-–—](?!\d)|</\w+>)+", "", first[at + len(room.title) :])
    return Part(name, _joined([*heading_above, first, *body]), "\n".join([opening, *body]), number=room.label)


def _aside(lines: list[str]) -> list[Part]:
    notes = _joined(lines)
    title = plain_line(notes.partition("\n")[0][:200]).rstrip(":")
    return [Part(title if is_title(title.partition(" (")[0]) else "", notes, notes, False)] if notes else []


def _joined(lines: list[str]) -> str:
    return re.sub(r"\n{3,}", "\n\n", "\n".join(line.rstrip() for line in lines)).strip()
