"""The shapes of the log's lines as the page gets them."""

from typing import NotRequired, TypedDict

from rules_core.fight.events import EventType, Phase


class Reason(TypedDict):
    rule: str
    see: str
    text: str
    ruling: bool


class Sentence(TypedDict):
    """One sentence in the sum of a group's turn."""

    text: str
    type: NotRequired[EventType]
    result: NotRequired[str]
    working: NotRequired[str]


class Fold(TypedDict):
    """A group's turn, summed up. Each row is a sentence and what followed from it."""

    id: int
    together: bool
    changed: bool
    """Whether any of its lines has been changed."""
    rows: list[list[Sentence]]


class PlainLine(TypedDict):
    """A line without its reasons, as the players get it."""

    id: int
    because: int | None
    type: EventType
    round: int
    beat: int
    text: str
    working: str
    together: bool
    side: NotRequired[int]

    # Only in the referee's log.
    cast: NotRequired[bool]
    reminder: NotRequired[bool]
    actor: NotRequired[int]
    target: NotRequired[int]
    fold: NotRequired[Fold]
    event: NotRequired[int]
    """The event's id, if the referee may change the line."""
    result: NotRequired[str]
    changed: NotRequired[bool]


class Line(PlainLine):
    phase: Phase
    """The players get none: a turn in Low would show that some hidden side had rolled higher."""
    why: list[Reason]
    by_referee: bool


class LogLine(Line):
    n: int
    """Its place in the log."""
