"""What a fight can be waiting for. A question holds all that its card needs."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import ClassVar, Literal, NamedTuple

from rules_core.attack.d20 import D20
from rules_core.attack.matchup import Matchup
from rules_core.attack.rolls import Purpose
from rules_core.encounter.dice import Dice
from rules_core.fight.dice import Attempt
from rules_core.fight.state import AnyStep, Fighter, Given, Roller

QuestionKind = Literal["wait", "dice", "d20", "damage", "choice", "checks"]


class Asked(NamedTuple):
    """One die or decision. A question may ask for several."""

    kind: QuestionKind
    roller: Roller
    purpose: Purpose
    dice: Dice | None
    about: Fighter | None = None
    """Whom a save or another check concerns."""
    options: Sequence[str] = ()
    multiplier: int = 1


@dataclass(frozen=True)
class Question:
    kind: ClassVar[QuestionKind]
    step: AnyStep
    purpose: Purpose
    key: str
    """Names the question to the page, which sends it back so that a late tap answers no other."""

    @property
    def roller(self) -> Fighter:
        return self.step.roller

    @property
    def target(self) -> Fighter | None:
        return self.step.target

    def answer(self, key: str, given: Given | None = None) -> None:
        """With the app's own result, if nothing is `given`."""
        assert self.step.answers is not None
        key = key.partition(":")[2]
        drawn = self.step.answers[key]["drawn"]
        self.step.answers[key] = {"drawn": drawn, "given": given or {"value": drawn}}


@dataclass(frozen=True)
class Wait(Question):
    kind = "wait"


class Row(NamedTuple):
    key: str
    roller: Roller
    die: int | None


@dataclass(frozen=True)
class RollEach(Question):
    kind = "dice"
    sides: int
    rows: list[Row]


@dataclass(frozen=True)
class RollD20(Question):
    kind = "d20"
    matchup: Matchup


@dataclass(frozen=True)
class RollDamage(Question):
    kind = "damage"
    dice: Dice | None
    multiplier: int

    @property
    def repeat(self) -> int:
        """How often its step has already asked for these same dice."""
        return int(self.key.rpartition("/")[2])


@dataclass(frozen=True)
class Choice(Question):
    kind = "choice"
    options: list[str]


class CheckRow(NamedTuple):
    key: str
    attempt: Attempt
    die: D20 | None


@dataclass(frozen=True)
class RollChecks(Question):
    """Saves and the like, which share one card."""

    kind = "checks"
    rows: list[CheckRow]


class Pending(Exception):
    """The fight waits for an answer."""

    def __init__(self, question: Question) -> None:
        self.question = question
