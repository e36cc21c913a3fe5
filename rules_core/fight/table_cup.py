"""The cup at the table: it stops the fight to ask for a real die, and remembers what it was told."""

from collections import Counter
from collections.abc import Callable, Sequence

from rules_core.attack.blows import Blow
from rules_core.attack.rolls import Called
from rules_core.attack.single_roll import BAND
from rules_core.encounter.dice import Dice
from rules_core.encounter.model import Json
from rules_core.fight.cup import Cup
from rules_core.fight.state import Fight, Fighter, Force
from rules_core.fight.workings import shown_bonus

Roller = Force | Fighter
_VERDICT_MARGINS = {"miss": -BAND - 1, "glancing": -1}
_REFEREE_DECIDES = ("outcome", "concentration")


class Pending(Exception):
    """The fight waits for an answer."""

    def __init__(self, question: Json) -> None:
        self.question = question


def nobody(roller: Roller, purpose: str) -> bool:
    return False


class TableCup(Cup):
    """Each question takes its draw when it is first asked, whoever answers it.

    So a typed die moves no other.
    """

    fight: Fight

    def __init__(self, seed: int, position: int = 0, answers: Json | None = None) -> None:
        super().__init__(seed)
        self._random, self.position = self.draw, position
        for _ in range(position):
            self._random()
        self.draw = self._counted_draw
        self.answers: dict[str, Json] = dict(answers or {})
        """By question: the app's own `drawn` result, and what was `given`, once it is."""
        self.by_hand = True
        self.may_begin = False
        self.rolls_for: Callable[[Roller, str], bool] = nobody
        """Whom the app has been asked to roll for just now, and for what."""
        self._moment = -1
        self._asked: Counter[str] = Counter()

    def _counted_draw(self) -> float:
        self.position += 1
        return self._random()

    def forget_spent(self) -> None:
        if self._moment != self.fight.moment:
            for question, count in self._asked.items():
                for nth in range(count):
                    del self.answers[f"{question}/{nth}"]
            self.ask_again()

    def ask_again(self) -> None:
        """The step under way will start over, and find its answers waiting."""
        self._moment, self._asked = self.fight.moment, Counter()

    def give(self, key: str, given: Json | None = None) -> None:
        """Answer a question; with the app's own result if nothing is `given`."""
        drawn = self.answers[key]["drawn"]
        self.answers[key] = {"drawn": drawn, "given": given or {"value": drawn}}

    def _ask(
        self, roller: Roller, purpose: str, what: object, draw: Callable[[], int], may_roll: bool = True
    ) -> str:
        self.forget_spent()
        question = f"{'side' if isinstance(roller, Force) else 'fighter'} {roller.id}/{purpose}/{what}"
        key = f"{question}/{self._asked[question]}"
        self._asked[question] += 1
        if key not in self.answers:
            self.answers[key] = {"drawn": draw()}
        if "given" not in self.answers[key] and may_roll and self._automatic(roller, purpose):
            self.give(key)
        return key

    def _automatic(self, roller: Roller, purpose: str) -> bool:
        if not self.by_hand or self.rolls_for(roller, purpose):
            return True
        # The app's own attacks still wait for one tap, so that the referee can step in.
        side = roller if isinstance(roller, Force) else roller.side
        return side.app_dice and purpose not in ("attack", *_REFEREE_DECIDES)

    def _given(self, key: str, question: Json) -> Json:
        given: Json | None = self.answers[key].get("given")
        if given is None:
            raise Pending(question | {"key": key})
        return given

    def wait(self) -> None:
        if self.by_hand and not self.may_begin:
            raise Pending({"kind": "begin"})
        self.may_begin = False

    def each(self, rollers: Sequence[Roller], purpose: str, sides: int) -> list[int]:
        die = Dice((sides,))
        keys = [self._ask(roller, purpose, sides, lambda: self.roll(die)) for roller in rollers]
        dice = [self.answers[key].get("given", {}).get("value") for key in keys]
        if None in dice:
            rows = [
                {"key": key, "side" if isinstance(roller, Force) else "who": roller.id, "die": value}
                for key, roller, value in zip(keys, rollers, dice, strict=True)
            ]
            raise Pending({"kind": "dice", "purpose": purpose, "sides": sides, "rows": rows})
        return dice

    def d20(self, fighter: Fighter, purpose: str, needs: int, blow: Blow) -> int:
        key = self._ask(fighter, purpose, 20, lambda: Cup.d20(self, fighter, purpose, needs, blow))
        bonus = shown_bonus(self.fight, fighter, blow)
        question = {"kind": "d20", "purpose": purpose, "who": fighter.id, "needs": needs, "bonus": bonus}
        given = self._given(key, question | {"reroll": blow.reroll})
        if "value" in given:
            return int(given["value"])
        if "total" in given:
            return Called(given["total"] - bonus)
        called = Called(needs + _VERDICT_MARGINS.get(given["verdict"], 0))
        called.verdict, called.hits = given["verdict"], given.get("hits", 1)
        return called

    def faces(self, fighter: Fighter, purpose: str, dice: Dice | None, multiplier: int = 1) -> int:
        may_roll = dice is not None or not self.by_hand
        key = self._ask(fighter, purpose, dice, lambda: self.roll(dice) if dice else 0, may_roll)
        question = {"kind": "damage", "purpose": purpose, "who": fighter.id, "multiplier": multiplier}
        if dice is not None:
            question |= {"dice": str(dice), "faces": [dice.least_faces, dice.most_faces]}
        given = self._given(key, question)
        return int(given["value"]) if "value" in given else Called(given["total"])

    def choose(self, fighter: Fighter, purpose: str, options: Sequence[str]) -> int:
        key = self._ask(fighter, purpose, "|".join(options), int)
        question = {"kind": "choice", "purpose": purpose, "who": fighter.id, "options": list(options)}
        return int(self._given(key, question)["value"])
