"""Where dice and decisions come from. This is the seeded generator; a script and the table extend it."""

from collections.abc import Sequence
from math import floor
from random import Random
from typing import NamedTuple

from rules_core.attack.checks import Check
from rules_core.attack.d20 import D20, Called
from rules_core.attack.matchup import Matchup
from rules_core.attack.rolls import Purpose
from rules_core.encounter.dice import Dice
from rules_core.fight.state import AnyStep, Draw, Fighter, FightingSide, Roller


def roll(draw: Draw, dice: Dice) -> int:
    """The faces, added up. Every die is one call of `Random.random`, which is the same in every Python."""
    if dice.lone_die:
        return floor(draw() * dice.lone_die) + 1
    total = 0
    for sides in dice.pool:
        total += (floor(draw() * abs(sides)) + 1) * (1 if sides > 0 else -1)
    return total


class Attempt(NamedTuple):
    roller: Fighter
    check: Check
    target: Fighter | None
    """Whom it concerns, who may be the roller."""


class DiceSource:
    """Another source may raise instead of answering, and be asked the same again later."""

    by_hand = False
    """Whether a person is there to answer."""
    step: AnyStep
    """The one that is asking."""
    attended = False
    """Whether a referee will take the fight up again, and so can end it, even while the app rolls."""

    def __init__(self, seed: int) -> None:
        self.draw: Draw = Random(seed).random

    def wait(self, purpose: Purpose) -> None:
        """A moment for the referee: before a round, or when a spell has gone off."""

    def each(self, purpose: Purpose, rollers: Sequence[Roller], sides: int) -> list[int]:
        """One die for each roller."""
        dice = []
        for _ in rollers:
            dice.append(floor(self.draw() * sides) + 1)
        return dice

    def d20(self, purpose: Purpose, matchup: Matchup) -> D20:
        return floor(self.draw() * 20.0) + 1

    def checks(self, purpose: Purpose, attempts: Sequence[Attempt]) -> list[D20]:
        """One die for each, asked for together."""
        return [floor(self.draw() * attempt.check.sides) + 1 for attempt in attempts]

    def check(self, purpose: Purpose, check: Check) -> D20:
        return self.checks(purpose, [Attempt(self.step.roller, check, self.step.target)])[0]

    def faces(self, purpose: Purpose, dice: Dice | None, multiplier: int = 1) -> int | Called:
        """One roll's faces, added up. `multiplier` only tells a person what the roll is part of."""
        if dice is None:
            return 0
        return floor(self.draw() * dice.lone_die) + 1 if dice.lone_die else roll(self.draw, dice)

    def choose(self, purpose: Purpose, options: Sequence[str]) -> int:
        """Which option is taken. Automatic play takes the first."""
        return 0

    def plays(self, side: FightingSide) -> bool:
        """Whether the app decides when that side uses its powers (T1)."""
        return True
