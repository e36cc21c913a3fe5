"""Where in the round a routine comes, and which of those that tie are simultaneous (rules M4-M7 and I6)."""

from collections.abc import Sequence
from itertools import groupby
from typing import Protocol, TypeVar

from rules_core.encounter.switches import PHASES

Moment = tuple[int, int, int, float, int]
"""Sorts a round: phase, lane, iteratives (negated), rank, and which of a combatant's beats there it is."""

SPELL_LANE, MULTI_ATTACK_LANE, TURN_LANE = range(3)
"""Within a phase: finished spells (M14), then multi-attacks (M6), then ordinary turns."""
CHARGE, FIRST, HIGH, BETWEEN, LOW, LAST = range(len(PHASES))
AFTER_ATTACKS = 1_000
END_OF_CASTING: Moment = (LAST, SPELL_LANE, 0, 0.0, 0)


def turn_when(phase: int, rank: float, nth: int = 0) -> Moment:
    return (phase, TURN_LANE, 0, rank, nth)


def slot_when(phase: int, iteratives: int, rank: float, nth: int) -> Moment:
    """More iteratives go first. Initiative counts in `first` (M5) and in no other slot (M6)."""
    return (phase, MULTI_ATTACK_LANE, -iteratives, rank if phase == FIRST else 0.0, nth)


class Contender(Protocol):
    @property
    def team(self) -> str: ...

    @property
    def speed(self) -> int | None:
        """Its weapon's speed, or None for a natural attack."""


C = TypeVar("C", bound=Contender)


def opposed(tie: Sequence[Contender]) -> bool:
    """A tie is simultaneous only if there are opponents in it (rule I6)."""
    team = tie[0].team
    for contender in tie:  # noqa: SIM110 - several times faster than any() on short lists
        if contender.team != team:
            return True
    return False


def by_speed(tie: list[C]) -> list[list[C]]:
    """A tie between opponents, faster weapons first (rule M7). A natural attack keeps it whole."""
    speeds = {contender.speed for contender in tie}
    if len(speeds) == 1 or None in speeds:
        return [tie]
    ordered = sorted(tie, key=lambda contender: contender.speed or 0)
    return [list(group) for _, group in groupby(ordered, lambda contender: contender.speed)]
