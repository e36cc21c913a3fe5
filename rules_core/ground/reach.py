"""Can this reach that, and at what penalty? Blows, powers, the card and the tactics ask here (G3, G6, G7).

A fight with no ground is one melee in which everybody is in the front, but for a screened rear (A8) and
those who are out of contact (I8, I10). Those who meet apart from it (I9) are at a place of their own.
"""

from collections.abc import Iterable
from functools import lru_cache
from typing import Literal, NamedTuple, Protocol, TypeVar

from rules_core.encounter.kinds import Game
from rules_core.encounter.limits import FEET
from rules_core.encounter.model import Attack
from rules_core.encounter.powers import Power

Rank = Literal["front", "behind", "clear", "wheeling", "away", "down"]
"""In a melee, `front` or `behind`. One that is `clear` stands where there is no melee."""
IN_MELEE = ("front", "behind")
RANGE_PENALTY = -2
INTO_MELEE_PENALTY = -4
CLOSE_AURA = 10
"""An aura of this many feet, or fewer, touches only the opposing front."""

_NOBODY: frozenset[Rank] = frozenset()
_FALLEN: frozenset[Rank] = frozenset({"down"})
_FRONT: frozenset[Rank] = _FALLEN | {"front"}
_BOTH_RANKS: frozenset[Rank] = _FRONT | {"behind"}
_IN_SIGHT: frozenset[Rank] = _BOTH_RANKS | {"clear", "wheeling"}
_ANYBODY: frozenset[Rank] = _IN_SIGHT | {"away"}


class Placed(Protocol):
    at: int
    rank: Rank


Who = TypeVar("Who", bound=Placed)


class Terrain(NamedTuple):
    """All that reach depends on, beside the two who are concerned."""

    game: Game
    abreast: int | None
    """How many fit side by side in a passage. None is the open."""
    into_melee_is_free: bool


class Reach(NamedTuple):
    """Whom something gets at: those of these ranks, within so many feet."""

    feet: int
    ranks: frozenset[Rank]

    def covers(self, user: Placed, target: Placed) -> bool:
        return target.rank in self.ranks and abs(target.at - user.at) <= self.feet

    def among(self, user: Placed, targets: Iterable[Who]) -> list[Who]:
        """Those whom it `covers`, with no call for each."""
        ranks, low, high = self.ranks, user.at - self.feet, user.at + self.feet
        if not ranks:
            return []
        return [target for target in targets if target.rank in ranks and low <= target.at <= high]


@lru_cache(maxsize=4096)
def reach_of(attack: Attack, rank: Rank, flies: bool, terrain: Terrain | None) -> Reach:
    """What an attack reaches from that rank."""
    if terrain is None:
        return Reach(0, _IN_SIGHT if attack.missile else _FRONT)
    if attack.missile:
        increments = 10 if terrain.game == "pathfinder" and not (attack.thrown or attack.throwable) else 5
        return Reach(attack.range * (1 if "fixed range" in attack.properties else increments), _IN_SIGHT)
    if rank == "clear":
        return Reach(0, _FALLEN)
    if rank == "front":
        return Reach(0, _BOTH_RANKS if flies and terrain.abreast is None else _FRONT)
    return Reach(0, _FRONT if rank == "behind" and attack.reach else _NOBODY)


_A_TOUCH = Attack("touch")


@lru_cache(maxsize=4096)
def reach_of_power(power: Power, rank: Rank, flies: bool, terrain: Terrain | None) -> Reach:
    """Whom a power can be aimed at from that rank. `areas.py` says whom an area then catches."""
    ranks = _IN_SIGHT if power.on == "foes" else _ANYBODY
    if terrain is None:
        return Reach(0, ranks)
    if power.range == "touch":
        return reach_of(_A_TOUCH, rank, flies, terrain) if power.on == "foes" else Reach(0, ranks)
    feet = 2 * FEET if power.range is None else power.range
    if power.area and (power.area.shape != "burst" or (power.aura and power.range is None)):
        feet = power.area.feet
    elif power.area:
        feet += power.area.feet
    if power.aura and power.on == "foes" and feet <= CLOSE_AURA:
        return Reach(0, _FRONT if rank == "front" else _NOBODY)
    return Reach(feet, ranks)


class Penalty(NamedTuple):
    """What the ground takes off a shot."""

    for_range: int = 0
    into_melee: int = 0

    @property
    def total(self) -> int:
        return self.for_range + self.into_melee


NO_PENALTY = Penalty()


def penalty_for(
    increment: int | None, precise: bool, shooter: Placed, target: Placed, terrain: Terrain
) -> Penalty:
    """`increment` is a missile's range increment. A ray has none."""
    feet = abs(target.at - shooter.at)
    further = (feet - 1) // increment if increment and feet else 0
    hampered = target.rank in IN_MELEE and not (precise or terrain.into_melee_is_free)
    return _penalty(further, hampered)


@lru_cache(maxsize=64)
def _penalty(further_increments: int, into_melee: bool) -> Penalty:
    return Penalty(RANGE_PENALTY * further_increments, INTO_MELEE_PENALTY * into_melee)
