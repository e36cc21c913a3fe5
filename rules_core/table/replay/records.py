"""What a replay remembers of the fight as it was first played. It is saved while a new die is awaited."""

from typing import Any, TypedDict

from rules_core.fight.state import Given


class Moment(TypedDict):
    round: int
    stage: int
    """The number of the fight's `Stage`."""
    up: int | None
    """The id of whoever was acting."""


class Recorded(TypedDict):
    order: int
    """Its place among all the recorded dice and commands."""
    moment: Moment
    cause: str
    """The name of the blow, ruling or moment that it followed from."""
    name: str
    """What the die was for. A command has the name of the die that the card was asking for."""
    who: str
    """The roller or the subject of the ruling, for telling the referee that it was dropped."""


class RecordedDie(Recorded):
    given: Given
    purpose: str
    """Empty for what is no die to the referee, such as a pause or a lot."""
    real: bool
    """Whether its side was on real dice."""


class RecordedCommand(Recorded):
    command: dict[str, Any]
    in_pause: bool
    """Whether play had stopped for it, as it does for the effect of a spell that the app cannot play."""
    readiness: int
    """How fit its subject was to carry it out: see `rulings.readiness`."""


class Naming(TypedDict):
    """All that is needed to go on naming dice from where a tap left off."""

    moment: Moment
    cause: str
    counts: dict[str, int]
    """How often each name has been used in this round."""


class SavedRemainder(TypedDict):
    naming: Naming
    dice: list[RecordedDie]
    commands: list[RecordedCommand]
