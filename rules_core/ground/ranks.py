"""Who is in the front of a melee, and who waits behind (rule G2)."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from rules_core.encounter.kinds import Size

PLACES: dict[Size, int] = {
    "tiny": 1,
    "small": 1,
    "medium": 1,
    "large": 2,
    "huge": 3,
    "gargantuan": 4,
    "colossal": 6,
}
"""How much of a passage's width each size takes."""
ROOM_AROUND_ONE = 8
"""How many can strike one foe in a round, in the open."""
SCREENS = 2
"""In the open, each in the front keeps this many foes from the rear."""


class Member(NamedTuple):
    """One of a team in a melee."""

    places: int
    in_front: bool
    rear: bool
    helpless: bool
    passes: bool
    """It is making a hit-and-run pass (rule G7)."""
    falls_back: bool
    """It has withdrawn behind its allies for this round."""


def foes_at_the_front(rear: Sequence[bool]) -> int:
    """How many a team sets against the others before any of its own rear is forced in."""
    return max(1, rear.count(False))


@lru_cache(maxsize=256)
def front_of(queue: tuple[Member, ...], abreast: int | None, foes: int) -> frozenset[int]:
    """The front, as indexes into a team's members, who are given with the longest waiting first."""
    front: list[int] = []
    room = abreast or 0

    def step_up(index: int) -> None:
        nonlocal room
        if abreast is None or not front or queue[index].places <= room:
            front.append(index)
            room -= queue[index].places

    line: list[int] = []
    rear: list[int] = []
    passing, last_resort = [], []
    for index, member in sorted(enumerate(queue), key=lambda pair: not pair[1].in_front):
        if member.falls_back:
            last_resort.append(index)
        elif member.passes and not member.helpless:
            passing.append(index)
        else:
            (rear if member.rear else line).append(index)
    able = [index for index in line if not queue[index].helpless]
    relieved = any(not queue[index].in_front for index in able)
    # Those who are making a pass come and go over the heads of the rest, and so share a width of their own.
    for index in passing:
        step_up(index)
    room = abreast or 0
    for index in able:
        step_up(index)
    for index in () if relieved else line:
        if queue[index].helpless and queue[index].in_front:
            step_up(index)
    # One of the rear who has stepped up stays for as long as it has only the helpless beside it.
    unguarded, guards = all(queue[index].helpless for index in front), len(passing) + len(line)
    left_over = [index for index in line if index not in front and queue[index].helpless]
    able_rear = [index for index in rear if not queue[index].helpless]
    for index in (*able_rear, *left_over, *(index for index in rear if queue[index].helpless)):
        member = queue[index]
        holds_on = unguarded and member.in_front and not member.helpless
        if not member.rear:
            step_up(index)
        elif not front or holds_on or (abreast is None and foes > SCREENS * guards):
            step_up(index)
            unguarded, guards = False, guards + 1
    return frozenset(front or last_resort[:1])
