"""Dice for playing on from a fight as it stands: those already entered, and all others afresh."""

from rules_core.attack.d20 import D20, Called
from rules_core.attack.matchup import Matchup
from rules_core.attack.rolls import Purpose
from rules_core.encounter.dice import Dice
from rules_core.fight.dice import DiceSource
from rules_core.fight.play import step_in_hand
from rules_core.fight.round.opening import OpenRound
from rules_core.fight.state import Answer, Fight, FightingSide, Given
from rules_core.table.dice import TableDice
from rules_core.table.questions import Asked


def has_entered_dice(fight: Fight) -> bool:
    steps = (step_in_hand(fight), fight.opening, *fight.steps, *fight.unsettled)
    acts = (act for fighter in fight.fighters for act in fighter.turn.acts)
    asked = [*(step.answers for step in steps if step), *(act.answers for act in acts)]
    return any(map(is_answered, asked))


def is_answered(answers: dict[str, Answer] | None) -> bool:
    return any("given" in answer for answer in (answers or {}).values())


class EnteredDice(TableDice):
    """Gives the dice that were entered. For every other die it draws just what a `DiceSource` would."""

    def __init__(self, seed: int) -> None:
        super().__init__(seed, 0, [])
        self.by_hand, self.draw, self.step = False, self._random, OpenRound()

    def _was_asked(self, purpose: Purpose) -> bool:
        """Whether the step came with an answer for this purpose. Other dice skip the table's bookkeeping."""
        answers = self.step.answers
        return any(f"/{purpose}/" in key for key in answers) if answers else False

    def _ask(self, asked: Asked) -> tuple[str, Given | None]:
        # The app's own draw for an open question is no part of the fight yet.
        self.step.answers = {key: each for key, each in (self.step.answers or {}).items() if "given" in each}
        return super()._ask(asked)

    def d20(self, purpose: Purpose, matchup: Matchup) -> D20:
        return (TableDice if self._was_asked(purpose) else DiceSource).d20(self, purpose, matchup)

    def faces(self, purpose: Purpose, dice: Dice | None, multiplier: int = 1) -> int | Called:
        return (TableDice if self._was_asked(purpose) else DiceSource).faces(self, purpose, dice, multiplier)

    def plays(self, side: FightingSide) -> bool:
        return True
