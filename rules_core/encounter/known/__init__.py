"""What is known by name: conditions, stances, spells and their tables. A file loads when first needed."""

import json
from functools import cache
from importlib.resources import files
from typing import Any

from rules_core.encounter.switches import REVISION


@cache
def table(name: str) -> dict[str, Any]:
    """One of this folder's data files. It is shared, so never change it."""
    loaded: dict[str, Any] = json.loads((files(__name__) / f"{name}.json").read_text(encoding="utf-8"))
    return loaded


@cache
def table_at(name: str, revision: int) -> dict[str, Any]:
    """A data file as a fight that was saved under this revision of the rules knows it.

    `revision_1.json` has the rows of that time, and null for a row that would have changed a result.
    """
    rows = table(name) | (table(f"revision_{revision}")[name] if revision < REVISION else {})
    return {key: row for key, row in rows.items() if row is not None}


def row_reached(rows: dict[str, Any], number: int) -> Any:
    """The row for a level or for hit dice, where each row's key is its lowest. None below the first."""
    reached = [int(lowest) for lowest in rows if int(lowest) <= number]
    return rows[str(max(reached))] if reached else None
