"""The dice at the table: they stop the fight to ask for a real one, and leave the answer with its step."""

from collections import Counter
from collections.abc import Callable, Sequence

from rules_core.attack.d20 import D20, Called
from rules_core.attack.matchup import Matchup
from rules_core.attack.rolls import Purpose
from rules_core.attack.single_roll import BAND
from rules_core.encounter.dice import Dice
from rules_core.fight.dice import Attempt, DiceSource, roll
from rules_core.fight.events import Event
from rules_core.fight.state import AnyStep, Fighter, FightingSide, Given, Roller
from rules_core.table.questions import (
    CheckRow,
    Choice,
    Pending,
    RollChecks,
    RollD20,
    RollDamage,
    RollEach,
    Row,
    Wait,
)
from rules_core.table.rolled_powers import is_left_to_app

_VERDICT_MARGINS = {"miss": -BAND - 1, "glancing": -1}
_WAITS_FOR_A_TAP = ("attack", "strike", "outcome", "concentration", "power")
"""Even on the app's dice, so that the referee can step in."""
_NEVER_ASKED = ("duration", "count", "recharge", "morale")
"""Even on real dice, so that a save is one tap with what follows from it."""


def nobody(roller: Roller, purpose: Purpose) -> bool:
    return False


class TableDice(DiceSource):
    def __init__(self, seed: int, position: int, log: list[Event]) -> None:
        super().__init__(seed)
        self._random, self.position, self._log = self.draw, position, log
        for _ in range(position):
            self._random()
        self.draw = self._counted_draw
        self.by_hand = True
        self.may_go_on = False
        """Whether the referee has let play go past the next wait."""
        self.rolls_for: Callable[[Roller, Purpose], bool] = nobody
        """Whom the app has been asked to roll for just now, and for what."""

    def _counted_draw(self) -> float:
        self.position += 1
        return self._random()

    @property
    def step(self) -> AnyStep:
        return self._step

    @step.setter
    def step(self, step: AnyStep) -> None:
        """A step always asks from its beginning, and finds its earlier answers by counting."""
        self._step, self._asked = step, Counter[str]()

    def _ask(
        self, roller: Roller, purpose: Purpose, what: object, dice: Dice | None, may_roll: bool = True
    ) -> tuple[str, Given | None]:
        """The question's key for the page, and its answer if there is one."""
        question = f"{'fighter' if isinstance(roller, Fighter) else 'side'} {roller.id}/{purpose}/{what}"
        key = f"{question}/{self._asked[question]}"
        self._asked[question] += 1
        answers = self.step.answers = self.step.answers or {}
        if key not in answers:
            answers[key] = {"drawn": roll(self.draw, dice) if dice else 0}
        if "given" not in answers[key] and may_roll and self._automatic(roller, purpose):
            answers[key] = {"drawn": answers[key]["drawn"], "given": {"value": answers[key]["drawn"]}}
        given = answers[key].get("given")
        return f"{len(self._log)}:{key}", None if given is None else Given(
            value=answers[key]["drawn"]
        ) | given

    def _automatic(self, roller: Roller, purpose: Purpose) -> bool:
        if not self.by_hand or purpose in _NEVER_ASKED or self.rolls_for(roller, purpose):
            return True
        if is_left_to_app(self.step, roller):
            return True
        side = roller.side if isinstance(roller, Fighter) else roller
        return side.app_dice and purpose not in _WAITS_FOR_A_TAP

    def wait(self, purpose: Purpose) -> None:
        if self.by_hand and not self.may_go_on:
            raise Pending(Wait(self.step, purpose, ""))
        self.may_go_on = False

    def each(self, purpose: Purpose, rollers: Sequence[Roller], sides: int) -> list[int]:
        rows = []
        for roller in rollers:
            key, given = self._ask(roller, purpose, sides, Dice((sides,)))
            rows.append(Row(key, roller, given["value"] if given else None))
        dice = [row.die for row in rows if row.die is not None]
        if len(dice) < len(rows):
            raise Pending(RollEach(self.step, purpose, "", sides, rows))
        return dice

    def d20(self, purpose: Purpose, matchup: Matchup) -> D20:
        key, given = self._ask(self.step.roller, purpose, 20, Dice((20,)))
        if given is None:
            raise Pending(RollD20(self.step, purpose, key, matchup))
        return _die(given, matchup.needs, matchup.bonus)

    def checks(self, purpose: Purpose, attempts: Sequence[Attempt]) -> list[D20]:
        rows = []
        for attempt in attempts:
            # A row is known by whom it concerns, so that it keeps its die if another leaves the card.
            about = f"{attempt.check.sides} {attempt.target and attempt.target.id}"
            key, given = self._ask(attempt.roller, purpose, about, Dice((attempt.check.sides,)))
            rows.append(
                CheckRow(key, attempt, None if given is None else _die(given, 0, attempt.check.bonus))
            )
        dice = [row.die for row in rows if row.die is not None]
        if len(dice) < len(rows):
            raise Pending(RollChecks(self.step, purpose, "", rows))
        return dice

    def plays(self, side: FightingSide) -> bool:
        """Never once a real die has been entered for it, unless it has since been given to the app."""
        return side.app_dice or not (self.by_hand or side.real_dice)

    def faces(self, purpose: Purpose, dice: Dice | None, multiplier: int = 1) -> int | Called:
        key, given = self._ask(self.step.roller, purpose, dice, dice, dice is not None or not self.by_hand)
        if given is None:
            raise Pending(RollDamage(self.step, purpose, key, dice, multiplier))
        return Called(given["total"]) if "total" in given else given["value"]

    def choose(self, purpose: Purpose, options: Sequence[str]) -> int:
        key, given = self._ask(self.step.roller, purpose, "|".join(options), None)
        if given is None:
            raise Pending(Choice(self.step, purpose, key, list(options)))
        return given["value"] % len(options)


def _die(given: Given, needs: int, bonus: int) -> D20:
    if "verdict" in given:
        return Called(
            needs + _VERDICT_MARGINS.get(given["verdict"], 0), given["verdict"], given.get("hits", 1)
        )
    return Called(given["total"] - bonus) if "total" in given else given["value"]
