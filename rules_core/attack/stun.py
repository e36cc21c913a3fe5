"""Whether a hit stuns, and which attacks it costs (rules S1 and S4)."""

from functools import lru_cache

from rules_core.attack.blows import Routine

SHARES = ((1, 4), (1, 3), (1, 2), (2, 3), (3, 4), (4, 5), (5, 6), (6, 7))
"""Each share of current hit points that one hit reaches costs one more attack."""


def attacks_lost(damage: int, hp_before: int) -> int:
    """0 if the hit does not stun."""
    if damage <= 0 or 4 * damage < hp_before:
        return 0
    lost = 0
    for part, whole in SHARES:
        if damage * whole < hp_before * part:
            break
        lost += 1
    return lost


@lru_cache(maxsize=4096)
def blows_lost(owed: Routine, count: int) -> frozenset[int]:
    """The places in `owed` of the `count` most damaging blows, the earliest among equals."""
    return frozenset(sorted(range(len(owed)), key=lambda place: -owed[place].attack.mean_damage)[:count])
