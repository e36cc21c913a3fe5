"""Dice and orders given ahead, from a script file. Whatever is not given comes from the seed."""

from collections import deque
from collections.abc import Sequence

from rules_core.attack.d20 import D20
from rules_core.attack.matchup import Matchup
from rules_core.attack.rolls import Purpose
from rules_core.encounter import values
from rules_core.encounter.dice import Dice
from rules_core.encounter.fields import Field
from rules_core.encounter.limits import NUMBER
from rules_core.encounter.records import RecordReader
from rules_core.errors import InputError, Path, nearest, shown
from rules_core.fight.dice import Attempt, DiceSource, roll
from rules_core.fight.orders import read_order
from rules_core.fight.state import Fight, Roller

_SCRIPT = (Field("format", "whole", 1, 1), Field("rolls", "nested"), Field("orders", "nested"))
_SIDE_DICE = {"surprise": 6, "initiative": 6}
_FIGHTER_DICE = {
    **dict.fromkeys(("attack", "confirm", "initiative", "save", "manoeuvre", "turning"), 20),
    **dict.fromkeys(("concealment", "resistance", "dispel", "casting"), 100),
    **dict.fromkeys(("damage", "extra", "effect", "duration", "count", "recharge")),
}
_MOST_ENTRIES = 100_000


class ScriptedDice(DiceSource):
    """A given die still takes its draw, so that it moves no other die."""

    def __init__(self, seed: int) -> None:
        super().__init__(seed)
        self.rolls: dict[tuple[str, str], deque[tuple[int, Path]]] = {}

    def _given(self, roller: Roller, purpose: Purpose, drawn: int, low: int, high: int) -> int:
        waiting = self.rolls.get((roller.name, "initiative" if purpose == "roll_off" else purpose))
        if not waiting:
            return drawn
        value, path = waiting.popleft()
        if not low <= value <= high:
            raise InputError("error.impossible_roll", path, value=value, low=low, high=high)
        return value

    def each(self, purpose: Purpose, rollers: Sequence[Roller], sides: int) -> list[int]:
        drawn = zip(rollers, super().each(purpose, rollers, sides), strict=True)
        return [self._given(roller, purpose, die, 1, sides) for roller, die in drawn]

    def d20(self, purpose: Purpose, matchup: Matchup) -> int:
        return self.each(purpose, [self.step.roller], 20)[0]

    def checks(self, purpose: Purpose, attempts: Sequence[Attempt]) -> list[D20]:
        return [self.each(purpose, [attempt.roller], attempt.check.sides)[0] for attempt in attempts]

    def faces(self, purpose: Purpose, dice: Dice | None, multiplier: int = 1) -> int:
        if dice is None or not dice.pool:
            return 0
        return self._given(
            self.step.roller, purpose, roll(self.draw, dice), dice.least_faces, dice.most_faces
        )


def load_script(fight: Fight, dice: ScriptedDice, data: object) -> None:
    """Put a script's rolls in the dice source and give its orders."""
    reader = RecordReader()
    script = reader.record(data, _SCRIPT, ())
    fighters = {fighter.name: fighter for fighter in fight.fighters}
    sides = {side.name for side in fight.sides}

    def find(name: object, path: Path) -> int:
        return fighters[_known(name, list(fighters), path)].id

    for name, rolls in _named(script.get("rolls", {}), [*fighters, *sides], ("rolls",)):
        sides_of = (_SIDE_DICE if name in sides else {}) | (_FIGHTER_DICE if name in fighters else {})
        purposes = tuple(Field(purpose, "nested") for purpose in sides_of)
        for purpose, listed in reader.record(rolls, purposes, ("rolls", name)).items():
            entries = listed if isinstance(listed, list) else [listed]
            items = reader.items(entries, ("rolls", name, purpose), _MOST_ENTRIES)
            dice.rolls[name, purpose] = deque(
                (_roll(value, sides_of[purpose], path), path) for value, path in items
            )
    for name, orders in _named(script.get("orders", {}), list(fighters), ("orders",)):
        fighter = fighters[name]
        for number, (order, path) in enumerate(reader.items(orders, ("orders", name), _MOST_ENTRIES), 1):
            if order is not None:
                fight.orders.setdefault(number, {})[fighter.id] = read_order(order, fighter.entry, find, path)
    reader.finish()


def _named(data: object, known: list[str], path: Path) -> list[tuple[str, object]]:
    if not isinstance(data, dict):
        raise InputError("error.object", path, text=shown(data))
    return [(_known(name, known, (*path, shown(name))), value) for name, value in data.items()]


def _known(name: object, known: list[str], path: Path) -> str:
    tidy = values.tidy(str(name))
    if tidy not in known:
        raise InputError("error.unknown_name", path, text=shown(name), nearest=nearest(tidy, known))
    return tidy


def _roll(value: object, sides: int | None, path: Path) -> int:
    try:
        number = values.whole(value, -NUMBER, NUMBER)
    except InputError as error:
        raise error.at(path) from None
    if sides and not 1 <= number <= sides:
        raise InputError("error.impossible_roll", path, value=number, low=1, high=sides)
    return number
