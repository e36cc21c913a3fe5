"""What is known by name: conditions, stances, spells and their tables. A file loads when first needed."""

import json
from functools import cache
from importlib.resources import files
from typing import Any


@cache
def table(name: str) -> dict[str, Any]:
    """One of this folder's data files. It is shared, so never change it."""
    loaded: dict[str, Any] = json.loads((files(__name__) / f"{name}.json").read_text(encoding="utf-8"))
    return loaded


def row_reached(rows: dict[str, Any], number: int) -> Any:
    """The row for a level or for hit dice, where each row's key is its lowest. None below the first."""
    reached = [int(lowest) for lowest in rows if int(lowest) <= number]
    return rows[str(max(reached))] if reached else None
