"""Adding dice exactly, within a budget, so that no input can ask for endless work."""

from collections import Counter
from functools import lru_cache

from icepool import Die, d

from rules_core.encounter.dice import Dice
from rules_core.errors import InputError

MOST_STEPS = 5_000_000
"""Pairs of outcomes that one question may combine: a few seconds' work."""
NOTHING: Die[int] = Die([0])


class Budget:
    def __init__(self) -> None:
        self._left = MOST_STEPS

    def spend(self, steps: int) -> None:
        self._left -= steps
        if self._left < 0:
            raise InputError("odds.error.too_large")

    def add(self, first: Die[int], second: Die[int]) -> Die[int]:
        self.spend(len(first) * len(second))
        return first + second

    def roll(self, dice: Dice, times: int = 1) -> Die[int]:
        """The total of rolling `dice` so many times."""
        spread = (dice.most_faces - dice.least_faces) * times
        self.spend(spread * sum(map(abs, dice.pool)) * times // 2)
        return _faces(dice.pool * times) * dice.times + dice.flat * times


@lru_cache(maxsize=64)
def _faces(pool: tuple[int, ...]) -> Die[int]:
    total = NOTHING
    for sides, count in Counter(pool).items():
        die = d(sides) if sides > 0 else -d(-sides)
        for _ in range(count):
            total += die
    return total


def chances(die: Die[int]) -> dict[int, float]:
    whole = die.denominator()
    return {outcome: quantity / whole for outcome, quantity in die.items() if quantity}
