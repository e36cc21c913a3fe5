"""The creature library: its shelves, searching them, and orders such as "6 orcs"."""

from rules_core.formats.library.creatures import (
    FOES,
    Creature,
    built_in,
    from_entries,
    from_records,
    pathfinder_foes,
    record_of,
    several,
    shelved,
)
from rules_core.formats.library.finding import browse, search
from rules_core.formats.library.orders import Question, is_an_order, read_parts

__all__ = [
    "FOES",
    "Creature",
    "Question",
    "browse",
    "built_in",
    "from_entries",
    "from_records",
    "is_an_order",
    "pathfinder_foes",
    "read_parts",
    "record_of",
    "search",
    "several",
    "shelved",
]
