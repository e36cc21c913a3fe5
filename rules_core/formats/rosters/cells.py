"""Guarding cells from a spreadsheet, and undoing what it did to those that were not guarded."""

import re
from datetime import date, timedelta
from decimal import Decimal

from rules_core.encounter.typed import plain

_MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
_MONTH = rf"(?P<month>{'|'.join(_MONTHS)})[a-z]*\.?"
_YEAR = r"(?:[-/., ]+(?:\d{4}|\d\d))?"
_TIME = r"(?:[ t]\d\d?:\d\d.*)?"
_DATES = [
    re.compile(pattern + _TIME, re.ASCII)
    for pattern in (
        rf"(?P<a>\d\d?)[-/. ]+{_MONTH}{_YEAR}",
        rf"{_MONTH}[-/. ]+(?:20)?(?P<a>\d\d?){_YEAR}",
        r"(?:19|20)\d\d[-/.](?P<a>\d\d?)[-/.](?P<b>\d\d?)",
        r"(?P<a>\d\d?)[-/.](?P<b>\d\d?)[-/.](?:19|20)?\d\d",
        r"(?:\d{4}年)?(?P<a>\d\d?)月(?P<b>\d\d?)日",
    )
]
_SERIAL_OF_THIS_CENTURY = re.compile(r"(?:3[6-9]|[45]\d)\d{3}", re.ASCII)
_DAY_ZERO = date(1899, 12, 30)
_NEEDS_A_GUARD = re.compile(r"[-=+@']|\d+ ?[-/] ?\d+$")


def guarded(cell: str) -> str:
    """A leading apostrophe keeps a spreadsheet from running a cell as a formula, or making a date of it."""
    return f"'{cell}" if _NEEDS_A_GUARD.match(plain(cell)) else cell


def unguarded(cell: str) -> str:
    cell = cell.strip()
    return cell[1:] if cell.startswith("'") and _NEEDS_A_GUARD.match(plain(cell[1:])) else cell


def formatted_number(cell: str) -> int | None:
    """The whole number shown as `6.00`, `6E+00`, `1.500`, `1 500`, or in accounts as `(2)` or `2-`."""
    text = plain(cell[:40])
    if found := re.fullmatch(r"\((\d{1,6})\)|(\d{1,6})-", text):
        return -int(found[1] or found[2])
    if re.fullmatch(r"\d{1,3}[. ]\d{3}", text):
        return int(text[:-4] + text[-3:])
    if re.fullmatch(r"[-+]?\d{1,6}(?:[.,]0{1,2}|(?:[.,]\d{1,9})?e\+?0?\d)", text):
        number = Decimal(text.replace(",", "."))
        return int(number) if number == int(number) else None
    return None


def numbers_of_date(cell: str) -> tuple[int, int] | None:
    """The day and month of a date, the lower first. Which is which does not matter: a range runs upwards."""
    text = plain(cell[:40])
    if _SERIAL_OF_THIS_CENTURY.fullmatch(text):
        day = _DAY_ZERO + timedelta(int(text))
        return min(day.day, day.month), max(day.day, day.month)
    for pattern in _DATES:
        if found := pattern.fullmatch(text):
            parts = found.groupdict()
            a, b = int(parts["a"]), int(parts["b"]) if "b" in parts else _MONTHS.index(parts["month"]) + 1
            return min(a, b), max(a, b)
    return None
