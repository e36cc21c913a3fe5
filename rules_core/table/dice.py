"""The dice at the table: they stop the fight to ask for a real one, and leave the answer with its step."""

from collections import Counter
from collections.abc import Sequence

from rules_core.attack.d20 import D20, Called
from rules_core.attack.matchup import Matchup
from rules_core.attack.rolls import Purpose
from rules_core.attack.single_roll import BAND
from rules_core.encounter.dice import Dice
from rules_core.fight.dice import Attempt, DiceSource, roll
from rules_core.fight.events import Event
from rules_core.fight.state import AnyStep, Fight, Fighter, FightingSide, Given, Roller
from rules_core.table.questions import (
    Asked,
    CheckRow,
    Choice,
    Pending,
    Question,
    RollChecks,
    RollD20,
    RollDamage,
    RollEach,
    Row,
    Wait,
)
from rules_core.table.rolled_powers import is_left_to_app, is_ticked_off

_VERDICT_MARGINS = {"miss": -BAND - 1, "glancing": -1}
_WAITS_FOR_A_TAP = ("attack", "grapple", "strike", "outcome", "concentration", "power")
"""Even on the app's dice, so that the referee can step in."""
_NEVER_ASKED = ("duration", "count", "recharge", "morale")
"""Even on real dice, so that a save is one tap with what follows from it."""
_OF_AN_ACT = (
    *("attack", "strike", "confirm", "concealment", "hit", "critical", "damage", "extra"),
    *(
        "power",
        "resistance",
        "turning",
        "manoeuvre",
        "effect",
        "move",
        "dispel",
        "option",
        "grapple",
        "casting",
    ),
)
"""What "Roll all" rolls for its side."""


def side_of(roller: Roller) -> FightingSide:
    return roller.side if isinstance(roller, Fighter) else roller


class TableDice(DiceSource):
    fight: Fight

    def __init__(self, seed: int, position: int, log: list[Event]) -> None:
        """`position` is how many numbers the seed has given already."""
        super().__init__(seed)
        self._random, self.position, self.log = self.draw, position, log
        for _ in range(position):
            self._random()
        self.draw = self._next_draw
        self.by_hand = True
        self.may_go_on = False
        """Whether the referee has let play go past the next wait."""
        self.whole_step: AnyStep | None = None
        """A step whose every die the app has just been asked to roll."""
        self.group: FightingSide | None = None
        """The side for which "Roll all" is under way."""
        self.carrying_on: set[int] = set()
        """The ids of the sides whose moves and waits the referee has accepted, as they are offered."""
        self.asked: dict[str, Asked] = {}
        """All that the step in hand has asked for, by its key on the card."""

    def _next_draw(self) -> float:
        self.position += 1
        return self._random()

    @property
    def step(self) -> AnyStep:
        return self._step

    @step.setter
    def step(self, step: AnyStep) -> None:
        self.begin_step(step)

    def begin_step(self, step: AnyStep) -> None:
        """A step always asks from its beginning, and finds its earlier answers by counting."""
        self._step, self._times_asked, self.asked = step, Counter[str](), {}

    def end_requests(self, question: Question | None) -> None:
        """Play has stopped. "Roll all" outlasts only a question that its side's own acts have brought on."""
        self.may_go_on, self.whole_step = False, None
        fight = self.fight
        # "All carry on" outlasts the other sides' turns, until the round ends or its own side needs a die.
        if question is None or fight.stage != "beats":
            self.carrying_on.clear()
        elif question.purpose in _WAITS_FOR_A_TAP:
            self.carrying_on.discard(question.roller.side.id)
        others_act = any(act.begun and act.fighter.side is not self.group for act in fight.acting[:1])
        if question is None or not fight.steps or fight.stage != "beats" or others_act:
            self.group = None

    def _ask(self, asked: Asked) -> tuple[str, Given | None]:
        """The key by which the card knows it, and its answer if there is one."""
        roller = asked.roller
        owner = f"{'fighter' if isinstance(roller, Fighter) else 'side'} {roller.id}"
        question = f"{owner}/{asked.purpose}/{_subject(asked)}"
        key = f"{question}/{self._times_asked[question]}"
        self._times_asked[question] += 1
        answers = self.step.answers = self.step.answers or {}
        if key not in answers:
            answers[key] = {"drawn": roll(self._next_draw, asked.dice) if asked.dice else 0}
        drawn, card_key = answers[key]["drawn"], f"{len(self.log)}:{key}"
        if "given" not in answers[key] and self._is_automatic(asked):
            answers[key] = {"drawn": drawn, "given": {"value": drawn}}
        given, self.asked[card_key] = answers[key].get("given"), asked
        return card_key, None if given is None else Given(value=drawn) | given

    def _is_automatic(self, asked: Asked) -> bool:
        purpose, side = asked.purpose, side_of(asked.roller)
        if not self.by_hand:
            return True
        if asked.kind == "damage" and asked.dice is None:
            return False
        return (
            purpose in _NEVER_ASKED
            or self.step is self.whole_step
            or (side is self.group and purpose in _OF_AN_ACT)
            or (purpose == "move" and side.id in self.carrying_on)
            or (side.app_dice and purpose not in _WAITS_FOR_A_TAP)
            or is_left_to_app(self.step, asked.roller)
        )

    def wait(self, purpose: Purpose) -> None:
        if self.by_hand and not (self.may_go_on or is_ticked_off(self.step)):
            raise Pending(Wait(self.step, purpose, ""))
        self.may_go_on = False

    def each(self, purpose: Purpose, rollers: Sequence[Roller], sides: int) -> list[int]:
        rows = []
        for roller in rollers:
            key, given = self._ask(Asked("dice", roller, purpose, Dice((sides,))))
            rows.append(Row(key, roller, given["value"] if given else None))
        dice = [row.die for row in rows if row.die is not None]
        if len(dice) < len(rows):
            raise Pending(RollEach(self.step, purpose, "", sides, rows))
        return dice

    def d20(self, purpose: Purpose, matchup: Matchup) -> D20:
        key, given = self._ask(Asked("d20", self.step.roller, purpose, Dice((20,))))
        if given is None:
            raise Pending(RollD20(self.step, purpose, key, matchup))
        return _die(given, matchup.needs, matchup.bonus)

    def checks(self, purpose: Purpose, attempts: Sequence[Attempt]) -> list[D20]:
        rows = []
        for attempt in attempts:
            die = Dice((attempt.check.sides,))
            key, given = self._ask(Asked("checks", attempt.roller, purpose, die, attempt.target))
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
        key, given = self._ask(Asked("damage", self.step.roller, purpose, dice, multiplier=multiplier))
        if given is None:
            raise Pending(RollDamage(self.step, purpose, key, dice, multiplier))
        return Called(given["total"]) if "total" in given else given["value"]

    def choose(self, purpose: Purpose, options: Sequence[str]) -> int:
        key, given = self._ask(Asked("choice", self.step.roller, purpose, None, options=options))
        if given is None:
            raise Pending(Choice(self.step, purpose, key, list(options)))
        return given["value"] % len(options)


def _subject(asked: Asked) -> str:
    """What tells it from the roller's other dice for that purpose. Saved answers are filed under it."""
    if asked.kind == "choice":
        return "|".join(asked.options)
    if asked.kind == "damage" or asked.dice is None:
        return str(asked.dice)
    sides = asked.dice.most_faces
    # A check is known by whom it concerns, so that it keeps its die if another leaves the card.
    return f"{sides} {asked.about and asked.about.id}" if asked.kind == "checks" else str(sides)


def _die(given: Given, needs: int, bonus: int) -> D20:
    if "verdict" in given:
        return Called(
            needs + _VERDICT_MARGINS.get(given["verdict"], 0), given["verdict"], given.get("hits", 1)
        )
    return Called(given["total"] - bonus) if "total" in given else given["value"]
