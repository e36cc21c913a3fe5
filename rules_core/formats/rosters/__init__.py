"""Rosters: one creature a row, from and to a spreadsheet."""

from rules_core.formats.rosters.reading import read_roster
from rules_core.formats.rosters.writing import write_roster

__all__ = ["read_roster", "write_roster"]
