"""Where dice and decisions come from. This cup is the seeded generator; a script and the table extend it."""

from collections.abc import Sequence
from math import floor
from random import Random
from typing import TYPE_CHECKING

from rules_core.attack.blows import Blow
from rules_core.encounter.dice import Dice

if TYPE_CHECKING:
    from rules_core.fight.state import Fighter, Force


class Cup:
    """Every die is one call of `Random.random`, whose sequence is the same in every Python.

    Another cup may raise instead of answering. So each step of the engine asks all that it needs before
    it changes or logs anything.
    """

    by_hand = False
    """Whether a person is there to answer."""

    def __init__(self, seed: int) -> None:
        self.draw = Random(seed).random

    def wait(self) -> None:
        """A round is about to begin: the last chance for orders."""

    def each(self, rollers: "Sequence[Force | Fighter]", purpose: str, sides: int) -> list[int]:
        """One die for each roller."""
        dice = []
        for _ in rollers:
            dice.append(floor(self.draw() * sides) + 1)
        return dice

    def d20(self, fighter: "Fighter", purpose: str, needs: int, blow: Blow) -> int:
        return floor(self.draw() * 20) + 1

    def faces(self, fighter: "Fighter", purpose: str, dice: Dice | None, multiplier: int = 1) -> int:
        """One roll's faces, added up. `multiplier` only tells a person what the roll is part of."""
        if dice is None:
            return 0
        return floor(self.draw() * dice.lone_die) + 1 if dice.lone_die else self.roll(dice)

    def choose(self, fighter: "Fighter", purpose: str, options: Sequence[str]) -> int:
        """Which option is taken. Automatic play takes the first."""
        return 0

    def roll(self, dice: Dice) -> int:
        """Faces that are never asked of anybody, such as hit dice."""
        if dice.lone_die:
            return floor(self.draw() * dice.lone_die) + 1
        total = 0
        for sides in dice.pool:
            total += (floor(self.draw() * abs(sides)) + 1) * (1 if sides > 0 else -1)
        return total
