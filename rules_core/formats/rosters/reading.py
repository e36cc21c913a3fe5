"""Finding the table in a roster's text."""

import csv
import io
import re
from collections.abc import Iterator
from typing import NamedTuple

from rules_core.errors import InputError, shown
from rules_core.formats.drafts import Draft, Remark, check_number_of_creatures
from rules_core.formats.rosters.cells import unguarded
from rules_core.formats.rosters.columns import Column, column_for
from rules_core.formats.rosters.rows import read_row

_SEPARATORS = "\t,;|，"
_MOST_LINES_ABOVE = 30
_MOST_COLUMNS = 2000
_TOTAL = re.compile(r"(?:grand |sub)?totals?:?|sum|合計", re.IGNORECASE)
_WORST_DESCENDING_AC = 10


class _Header(NamedTuple):
    line: int
    separator: str
    columns: list[Column]


def read_roster(text: str, lang: str = "en") -> tuple[list[Draft], list[Remark]] | None:
    """The creatures, and remarks on the table as a whole. None if the text has no header row."""
    lines = re.split(r"\r\n?|\n", text.replace("\0", "").removeprefix("\ufeff"))
    header = _find_header(lines)
    if header is None:
        return None
    above = [(n, line) for n, line in enumerate(lines[: header.line - 1], 1) if _says_something(line)]
    # The first line above the header is its title.
    remarks = [_left_out(number, [line]) for number, line in above[1:]]
    rows = []
    for number, cells in _rows(lines, header):
        if _is_a_creature(cells):
            rows.append(cells)
        elif _says_something("".join(cells)):
            remarks.append(_left_out(number, cells))
    if not rows:
        raise InputError("import.error.no_rows", line=header.line)
    check_number_of_creatures(len(rows))
    for index, column in enumerate(header.columns):
        if column.part == "unknown" and any(any(cells[index : index + 1]) for cells in rows):
            remarks.append(Remark("import.unread.column", {"text": shown(column.header or index + 1)}))
    read = [read_row(header.columns, cells) for cells in rows]
    undecided = [draft for draft, scale_is_known in read if not scale_is_known]
    if any(draft.combatant.get("ac", 0) > _WORST_DESCENDING_AC for draft in undecided):
        remarks.append(Remark("import.guess.roster_scale"))
        for draft in undecided:
            draft.armour = "ascending"
    return [draft.finish(lang) for draft, _ in read], remarks


def _find_header(lines: list[str]) -> _Header | None:
    for number, line in enumerate(lines[:_MOST_LINES_ABOVE], 1):
        for separator in (*_SEPARATORS, "  "):
            if separator not in line or line.count(separator) > _MOST_COLUMNS or len(line) > 100_000:
                continue
            columns = _without_repeats([column_for(cell.strip()) for cell in next(_cells([line], separator))])
            keys = {column.key for column in columns if column.part == "combatant"}
            if len(keys & {"name", "ac", "hp", "hd"}) >= 2:
                return _Header(number, separator, _with_a_name(columns) if "name" not in keys else columns)
    return None


def _without_repeats(columns: list[Column]) -> list[Column]:
    first = {
        (column.part, column.key, column.number): index for index, column in list(enumerate(columns))[::-1]
    }
    kept = set(first.values())
    return [
        column if index in kept else Column("unknown", "", column.header)
        for index, column in enumerate(columns)
    ]


def _with_a_name(columns: list[Column]) -> list[Column]:
    """Whatever the first column is headed, if it is nothing else it holds the names."""
    first, *others = columns
    return [Column("combatant", "name", first.header), *others] if first.part == "unknown" else columns


def _cells(lines: list[str], separator: str) -> Iterator[list[str]]:
    if separator == "|":
        lines = [line.strip().strip("|").replace("**", "") for line in lines]
    if separator == "  ":
        # Columns lined up with spaces, as a PDF gives them.
        lines, separator = [re.sub(" {2,}", "\t", line.strip()) for line in lines], "\t"
    source = io.StringIO("\n".join(lines) + "\n", newline="")
    return csv.reader(source, delimiter=separator, skipinitialspace=True)


def _rows(lines: list[str], header: _Header) -> Iterator[tuple[int, list[str]]]:
    """Each row under the header, with the line that it starts on."""
    number = header.line + 1
    try:
        for cells in _cells([*lines[header.line :], ""], header.separator):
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
    is_a_header = sum(column_for(cell).part == "combatant" for cell in filled[:6]) >= 3
    return len(filled) > 1 and has_numbers and not is_a_header and not _TOTAL.fullmatch(filled[0])


def _left_out(number: int, cells: list[str]) -> Remark:
    return Remark("import.unread.line", {"line": number, "text": shown(", ".join(filter(None, cells)))})
