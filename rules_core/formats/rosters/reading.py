"""Finding the table in a roster's text."""

import csv
import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from rules_core.encounter.typed import plain
from rules_core.errors import InputError, shown
from rules_core.formats.drafts import Draft, Remark, check_number_of_creatures
from rules_core.formats.rosters.cells import unguarded
from rules_core.formats.rosters.columns import Column, column_for
from rules_core.formats.rosters.layout import lay_out
from rules_core.formats.rosters.rows import read_row
from rules_core.formats.statblocks import read_stat_blocks
from rules_core.formats.statblocks.games import NO_HINT, GameHint
from rules_core.formats.statblocks.text import unlinked

_SEPARATORS = "\t,;|，"
_MOST_LINES_ABOVE = 300
_MOST_COLUMNS = 2000
_TOTAL = re.compile(r"(?:grand |sub)?totals?:?|sum|合計", re.IGNORECASE)
_IN_A_HEADER = re.compile(
    r"(?:ac|a\.c|class|h\.?[pd]|hit ?(?:points|dic?e|s)|health|ヒット|クラス)(?![a-z]{4}| ?\d)"
)
_IN_A_STAT_BLOCK = re.compile(
    r"\b(?:AC|HD|CR|hp|armou?r class|hit dice|init):? \[?[-+]?\d|^frequency", re.IGNORECASE
)


class _Header(NamedTuple):
    line: int
    separator: str
    columns: list[Column]


def read_roster(
    text: str, lang: str = "en", hint: GameHint = NO_HINT
) -> tuple[list[Draft], list[Remark]] | None:
    """The creatures of each table and of any stat blocks around them, and remarks on the whole.

    None if the text has no header row.
    """
    lines = re.split(r"\r\n?|\n", text.replace("\0", "").removeprefix("\ufeff"))
    header = _find_header(lines, 0)
    if header is None:
        return None
    first, at = header, 0
    drafts: list[Draft] = []
    remarks: list[Remark] = []
    while header:
        _read_around(lines, range(at, header.line - 1), drafts, remarks, lang, hint, has_title=True)
        rows, at = _table(lines, header, remarks)
        check_number_of_creatures(len(drafts) + len(rows))
        drafts += _read_table(header.columns, rows, remarks, lang, hint) if rows else []
        header = _find_header(lines, at)
    _read_around(lines, range(at, len(lines)), drafts, remarks, lang, hint, has_title=False)
    if not drafts:
        raise InputError("import.error.no_rows", line=first.line)
    return drafts, remarks


def _read_around(
    lines: list[str],
    span: range,
    drafts: list[Draft],
    remarks: list[Remark],
    lang: str,
    hint: GameHint,
    has_title: bool,
) -> None:
    """What stands above or below a table: stat blocks, or else a title and lines that are left out."""
    said = [index for index in span if _says_something(lines[index])]
    if has_title and said and not re.search(r"\d", lines[said[-1]]):
        span = range(span.start, said[-1])
    try:
        drafts += read_stat_blocks("\n".join(lines[span.start : span.stop]), lang, hint) if said else []
    except InputError:
        is_titled = has_title and not _IN_A_STAT_BLOCK.search(lines[said[0]])
        remarks += [_left_out(index + 1, [lines[index]]) for index in said[is_titled:]]


def _table(lines: list[str], header: _Header, remarks: list[Remark]) -> tuple[list[list[str]], int]:
    """The rows that are creatures, and the index of the first line that is no longer the table's."""
    rows: list[list[str]] = []
    passed: list[tuple[int, list[str]]] = []
    end = len(lines)
    for number, cells in _rows(lines, header):
        is_a_header = not _has_numbers(cells, header) and _header_in(lines, number)
        if is_a_header or (_IN_A_STAT_BLOCK.search(" ".join(cells[:2])) and not _has_numbers(cells, header)):
            # The lines since the last row are the next table's title or the next creature's name.
            end = (passed[0][0] if passed else number) - 1
            return rows, end
        if _is_a_creature(cells):
            remarks += [_left_out(*each) for each in passed]
            rows.append(cells)
            passed = []
        elif _says_something("".join(cells)):
            passed.append((number, cells))
    remarks += [_left_out(*each) for each in passed]
    return rows, end


def _has_numbers(cells: list[str], header: _Header) -> bool:
    """Whether the row has a number where the header wants an armour class or hit points."""
    return any(
        column.key in ("ac", "hp", "hd") and re.match(r"[-−(]?\d", cell)
        for column, cell in zip(header.columns, cells, strict=False)
    ) and not re.search(r"\b(?:AC|HD):? ?\d.*\b(?:AC|HD|hp):? ?\d", " ".join(cells[:3]))


def _read_table(
    columns: list[Column], rows: list[list[str]], remarks: list[Remark], lang: str, hint: GameHint
) -> list[Draft]:
    layout = lay_out(columns, rows, hint)
    remarks += layout.remarks
    for index, column in enumerate(layout.columns):
        if column.part == "unknown" and layout.cells(index):
            remarks.append(Remark("import.unread.column", {"text": shown(column.header or index + 1)}))
    drafts = [read_row(layout, cells).finish(lang) for cells in rows]
    is_said = any(column.header.upper() == "AAC" for column in columns) or layout.is_an_export
    if not is_said and any(draft.armour == "ascending" and not draft.is_pathfinder for draft in drafts):
        remarks.append(Remark("import.guess.roster_scale"))
    return drafts


def _find_header(lines: list[str], start: int) -> _Header | None:
    numbers = range(start + 1, min(len(lines), start + _MOST_LINES_ABOVE) + 1)
    return next(filter(None, (_header_in(lines, number) for number in numbers)), None)


def _header_in(lines: list[str], number: int) -> _Header | None:
    line = lines[number - 1] if number <= len(lines) else ""
    if len(line) > 100_000 or not _IN_A_HEADER.search(plain(line)):
        return None
    for separator in (*_SEPARATORS, "  "):
        if separator not in line or line.count(separator) > _MOST_COLUMNS:
            continue
        columns = [column_for(cell.strip()) for cell in next(_cells([line], separator))]
        if _is_a_header(columns):
            has_names = any(column[:2] == ("combatant", "name") for column in columns)
            return _Header(number, separator, columns if has_names else _with_a_name(columns))
    return None


def _is_a_header(columns: list[Column]) -> bool:
    # "AC (7)" and "HD (2)" are fields with their values.
    keys = {c.key for c in columns if c.part == "combatant" and not re.search(r"[(\[]-?\d", c.header)}
    return len(keys & {"name", "ac", "hp", "hd"}) >= 2


def _with_a_name(columns: list[Column]) -> list[Column]:
    """Whatever the first column is headed, if it is nothing else it holds the names."""
    first, *others = columns
    return [Column("combatant", "name", first.header), *others] if first.part == "unknown" else columns


def _cells(lines: Iterable[str], separator: str) -> Iterator[list[str]]:
    if separator == "|":
        lines = (re.sub(r"^\||\|$|\*\*", "", unlinked(line).strip()) for line in lines)
    if separator == "  ":
        # Columns lined up with spaces, as a PDF gives them.
        lines, separator = (re.sub(" {2,}", "\t", line.strip()) for line in lines), "\t"
    return csv.reader((f"{line}\n" for line in lines), delimiter=separator, skipinitialspace=True)


def _rows(lines: list[str], header: _Header) -> Iterator[tuple[int, list[str]]]:
    """Each row under the header, with the line that it starts on."""
    number = header.line + 1
    try:
        for cells in _cells(
            (lines[n] if n < len(lines) else "" for n in range(header.line, len(lines) + 1)), header.separator
        ):
            # A cell that runs to the very end has swallowed the rows after it.
            spanned = sum(cell.count("\n") for cell in cells)
            if spanned and number + spanned > len(lines) + 1:
                raise InputError("import.error.roster_line", line=number)
            yield number, [unguarded(cell) for cell in cells]
            number += spanned + 1
    except csv.Error:
        raise InputError("import.error.roster_line", line=number) from None


def _says_something(line: str) -> bool:
    return any(char.isalnum() for char in line) and not re.match(r"sep=|```", line)


def _is_a_creature(cells: list[str]) -> bool:
    filled = [cell for cell in cells if cell]
    has_numbers = any(char.isdigit() for cell in filled for char in cell)
    return len(filled) > 1 and has_numbers and not _TOTAL.fullmatch(filled[0])


def _left_out(number: int, cells: list[str]) -> Remark:
    return Remark("import.unread.line", {"line": number, "text": shown(", ".join(filter(None, cells)))})
