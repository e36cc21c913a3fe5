"""Everything that happens in a fight is a step, which first asks for its dice and then changes the fight."""

from abc import ABC, abstractmethod
from dataclasses import dataclass, field
from typing import Generic, TypeVar

from rules_core.fight.dice import DiceSource
from rules_core.fight.state import Answer, Fight, Fighter

Result = TypeVar("Result")
"""What a step's `ask` has learnt from the dice, and hands to its `apply`."""


@dataclass(slots=True, eq=False)
class Step(ABC, Generic[Result]):
    """Plain data, so that a fight can be saved between any two.

    `ask` may be cut short by a question and run again, so it must change nothing. `apply` cannot ask,
    since neither it nor the fight is given the dice source.
    """

    answers: dict[str, Answer] | None = field(default=None, kw_only=True)
    """What a person has told it so far, by question. They go when it does."""

    @property
    def roller(self) -> Fighter:
        """Whose dice and choices it asks for, unless it names the rollers."""
        raise NotImplementedError

    @property
    def target(self) -> Fighter | None:
        return None

    @abstractmethod
    def ask(self, fight: Fight, dice: DiceSource) -> Result: ...

    @abstractmethod
    def apply(self, fight: Fight, result: Result) -> None:
        """Change the fight, log it, and add what follows to `fight.steps`."""


@dataclass(slots=True, eq=False)
class QuietStep(Step[None]):
    """A step that needs no die."""

    def ask(self, fight: Fight, dice: DiceSource) -> None:
        pass


def take_steps(fight: Fight, dice: DiceSource) -> None:
    """Empty the queue. What follows from a step comes before whatever was waiting behind it."""
    while fight.steps:
        step = dice.step = fight.steps[0]
        result = step.ask(fight, dice)
        waiting, fight.steps = fight.steps[1:], []
        step.apply(fight, result)
        fight.steps += waiting
