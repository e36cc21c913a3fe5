"""Reading a saved fight."""

from sys import intern
from typing import Any

from rules_core.encounter import limits, read_encounter
from rules_core.errors import InputError, Problem
from rules_core.table.save import format_2
from rules_core.table.save.checking import History
from rules_core.table.save.kinds import COUNT, LIST, OBJECT, TEXT, Bounds, Key, record, whole
from rules_core.table.save.schema import FORMAT
from rules_core.table.table import Table

_FILE = record(
    format=Key(whole(1, FORMAT)),
    kind=Key(TEXT),
    revision=Key(COUNT, 1),
    encounter=Key(OBJECT),
    seed=Key(whole(0, limits.SEED)),
    position=Key(whole(1)),
    steps=Key(LIST),
)


def is_save(data: object) -> bool:
    return isinstance(data, dict) and data.get("kind") == "fight"


def share_texts(steps: list[Any]) -> list[Any]:
    """Have equal texts in the steps' events be one object, as in play. Read from JSON, each is its own."""
    for step in steps:
        events = step.get("events") if type(step) is dict else None
        for event in events if type(events) is list else ():
            for key, value in event.items() if type(event) is dict else ():
                if type(value) is str:
                    event[key] = intern(value)
    return steps


def read_save(data: object, checked: bool = False) -> Table:
    """The fight that `Table.save` wrote, in any release, just where it stood.

    If this release has `checked` or played these steps before, only their outcome is checked again.
    """
    if not isinstance(data, dict) or not is_save(data):
        raise InputError("fight.not_a_save")
    if type(data.get("format")) is int and data["format"] > FORMAT:
        raise InputError("error.later_format", ("format",))
    try:
        _FILE.check(data, Bounds(0, 0, 0))
        encounter, taps = read_encounter(data["encounter"], revision=data.get("revision", 1)), data["steps"]
        if data["position"] > len(taps):
            raise InputError("save.cut_short", ("steps",), count=len(taps), position=data["position"])
        if data["format"] == 1:
            # Imported here to keep it out of the page's start-up.
            from rules_core.table.save import format_1

            taps = format_1.migrate(taps, encounter)
        else:
            taps = format_2.migrate(taps) if data["format"] == 2 else taps
            if not (checked and History(encounter).ends_soundly(taps, data["position"])):
                History(encounter).check(taps)
    except InputError as error:
        raise InputError.of([Problem("fight.damaged"), *error.problems]) from None
    return Table(encounter, data["seed"], list(taps), data["position"])
