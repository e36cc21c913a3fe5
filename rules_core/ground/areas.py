"""Whom a burst, a cone or a line catches, for each way of aiming it (rule G6)."""

from collections.abc import Callable, Iterator, Sequence
from typing import Generic, NamedTuple

from rules_core.encounter.kinds import Area, PowerRange
from rules_core.encounter.limits import FEET
from rules_core.ground.ranks import SCREENS
from rules_core.ground.reach import IN_MELEE, Placed, Who


class Catch(NamedTuple, Generic[Who]):
    foes: list[Who]
    allies: list[Who]


def aims(
    area: Area,
    range: PowerRange | None,
    user: Placed,
    foes: Sequence[Who],
    allies: Sequence[Who],
    is_large: Callable[[Who], bool],
) -> Iterator[Catch[Who]]:
    """Each aim that is worth trying. `allies` includes the user."""
    if area.shape != "burst":
        for direction in (1, -1):
            yield _ahead(area.feet, direction, user, foes, allies)
        return
    radius, most = area.feet, 2 * FEET if range is None else 0 if range == "touch" else range
    # A burst that is centred on its user leaves the user out.
    others = allies if most else [ally for ally in allies if ally is not user]
    exposed = exposed_to_a_burst(foes, allies, is_large)
    places = dict.fromkeys(foe.at for foe in foes)
    centres = (
        min(max(at + shift, user.at - most), user.at + most)
        for at in places
        for shift in (0, radius, -radius)
    )
    melees = {foe.at for foe in foes if foe.rank in IN_MELEE}
    for centre in dict.fromkeys(centres):
        near = [ally for ally in others if abs(ally.at - centre) <= radius]
        caught = [foe for foe in exposed if abs(foe.at - centre) <= radius]
        yield Catch(caught, [ally for ally in near if ally.at not in melees])
        if any(ally.at in melees for ally in near):
            yield Catch([foe for foe in foes if abs(foe.at - centre) <= radius], near)


def middle_of(places: Sequence[int]) -> int:
    """Where a zone is laid, to take in those who stand at these places (rule Z5)."""
    return (min(places) + max(places)) // 2


def exposed_to_a_burst(
    foes: Sequence[Who], allies: Sequence[Who], is_large: Callable[[Who], bool]
) -> list[Who]:
    """All foes but those who are too close to an ally in the front to be caught alone."""
    too_close: dict[int, int] = {}
    for ally in allies:
        if ally.rank == "front":
            too_close[ally.at] = too_close.get(ally.at, 0) + SCREENS
    exposed = []
    for foe in foes:
        if foe.rank == "front" and too_close.get(foe.at) and not is_large(foe):
            too_close[foe.at] -= 1
        else:
            exposed.append(foe)
    return exposed


def _ahead(
    length: int, direction: int, user: Placed, foes: Sequence[Who], allies: Sequence[Who]
) -> Catch[Who]:
    nearest_ally = 0 if user.rank == "behind" else 1
    return Catch(
        [foe for foe in foes if 0 <= (foe.at - user.at) * direction <= length],
        [f for f in allies if f is not user and nearest_ally <= (f.at - user.at) * direction <= length],
    )
