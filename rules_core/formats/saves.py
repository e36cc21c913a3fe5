"""Reading a saved fight."""

from rules_core.encounter import limits, read_encounter, values
from rules_core.errors import InputError
from rules_core.fight.table import SAVE_FORMAT, Table

DAMAGE = (AttributeError, IndexError, KeyError, TypeError, ValueError, StopIteration, OverflowError)
"""What using a save with parts missing or of the wrong kind can raise."""


def is_save(data: object) -> bool:
    return isinstance(data, dict) and data.get("kind") == "fight"


def read_save(data: object) -> Table:
    """The fight that `Table.save` wrote, just where it stood."""
    if not isinstance(data, dict) or not is_save(data):
        raise InputError("fight.not_a_save")
    try:
        if values.whole(data["format"], 1, limits.NUMBER) > SAVE_FORMAT:
            raise InputError("error.later_format", ("format",))
        encounter, steps = read_encounter(data["encounter"]), list(data["steps"])
        seed, position = (
            values.whole(data["seed"], 0, limits.SEED),
            values.whole(data["position"], 1, len(steps)),
        )
        # The generator is wound on to this, one draw at a time.
        if any(not 0 <= step["set"].get("table", {}).get("drawn", 0) <= limits.DRAWS for step in steps):
            raise InputError("fight.damaged")
        return Table(encounter, seed, steps, position)
    except InputError:
        raise
    except DAMAGE as error:
        raise InputError("fight.damaged") from error
