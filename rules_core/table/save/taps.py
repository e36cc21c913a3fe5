"""A fight's history as it is saved: a list of taps, of which a changed line sets some aside."""

from collections.abc import Sequence
from typing import Any, NotRequired, TypedDict

from rules_core.fight.events import Event
from rules_core.fight.state import Given


class Dropped(TypedDict):
    """A die or a ruling that had no place in the fight once a line was changed."""

    who: str
    what: str
    """The purpose of the die, or the name of the ruling."""
    given: NotRequired[Given]
    """What the die showed. A ruling has none."""


class Tap(TypedDict):
    do: str
    set: dict[str, Any]
    """The parts of the state that it changed."""
    events: list[Event]
    commands: NotRequired[list[dict[str, Any]]]
    """What was done, so that it can be played again. Taps from before format 3 lack it."""
    dice: NotRequired[dict[str, Given]]
    """The dice that a replay put in place of the seed's, each by its number among those that the tap read."""
    after: NotRequired[int]
    """The index of the tap that it goes on from, unless that is the one just before it."""
    joined: NotRequired[bool]
    """Whether it is undone and redone with the tap before it."""
    dropped: NotRequired[list[Dropped]]


def previous(taps: Sequence[Tap], index: int) -> int:
    return taps[index].get("after", index - 1)


def line_of_play(taps: Sequence[Tap], last: int) -> list[int]:
    """The indexes of the taps that lead up to `last`, oldest first, without those that were played again."""
    indexes = []
    while last >= 0:
        indexes.append(last)
        last = previous(taps, last)
    return indexes[::-1]
