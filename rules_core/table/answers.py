"""Commands that move the fight on: answering its question, or letting the app roll."""

from collections.abc import Callable
from typing import TypeVar, get_args

from rules_core.attack.d20 import Verdict
from rules_core.encounter import limits
from rules_core.errors import InputError
from rules_core.fight.play import play
from rules_core.fight.state import Fight, Fighter, Given, Roller
from rules_core.table.command import Command
from rules_core.table.dice import TableDice
from rules_core.table.questions import (
    CheckRow,
    Choice,
    Question,
    RollChecks,
    RollD20,
    RollDamage,
    RollEach,
    Row,
    Wait,
)

_OF_AN_ACT = (
    *("attack", "strike", "confirm", "concealment", "hit", "critical", "damage", "extra"),
    *("power", "resistance", "turning", "manoeuvre", "effect"),
)
_VERDICTS: tuple[Verdict, ...] = get_args(Verdict)
_SLICE_LINES = 2_000
_MOST_LINES = 100_000
"""Resolving goes no further once the log is this long, to keep within a tablet's memory."""
RESOLVE_ON = "resolve_on"
"""A further slice of `resolve`. It is undone and redone with the tap before it."""
AnyRow = TypeVar("AnyRow", Row, CheckRow)


def answer(dice: TableDice, question: Question | None, command: Command) -> None:
    """Give the `die`, `total`, `verdict`, `faces` or `choice` that the question asks for."""
    if isinstance(question, RollEach):
        row = _row(question.rows, command)
        question.answer(row.key, {"value": _die_of_row(question, row, command)})
        dice.may_go_on = question.step is command.fight.opening
        _has_real_dice(row.roller)
    elif isinstance(question, RollChecks):
        check_row = _row(question.rows, command)
        question.answer(check_row.key, _given_for_check(check_row, command))
        _has_real_dice(check_row.attempt.roller)
    elif question is None or not _names(command.text("key", question.key), question.key):
        raise InputError("fight.not_asked")
    else:
        question.answer(question.key, _given(question, command))
        _has_real_dice(question.roller)


def _has_real_dice(roller: Roller) -> None:
    (roller.side if isinstance(roller, Fighter) else roller).real_dice = True


def _given_for_check(row: CheckRow, command: Command) -> Given:
    if command.has("verdict"):
        return {"verdict": "hit" if command.choice("verdict", ("passes", "fails")) == "passes" else "miss"}
    if command.has("total"):
        return {"total": command.whole("total", -limits.MODIFIER)}
    return {"value": command.whole("die", 1, row.attempt.check.sides)}


def _names(sent: str, key: str) -> bool:
    """A card that was stored with format 1 has only the part after the colon."""
    return sent in (key, key.partition(":")[2])


def _given(question: Question, command: Command) -> Given:
    match question:
        case Choice():
            return {"value": command.whole("choice", 0, len(question.options) - 1)}
        case RollDamage(dice=dice) if dice and command.has("faces"):
            return {"value": command.whole("faces", dice.least_faces, dice.most_faces)}
        case RollDamage():
            return {"total": command.whole("total")}
        case RollD20() if command.has("total"):
            return {"total": command.whole("total", -limits.MODIFIER)}
        case RollD20() if command.has("verdict"):
            verdict = command.choice("verdict", _VERDICTS)
            return {"verdict": verdict, "hits": command.whole("hits", 1, limits.ATTACKS_A_ROUND, 1)}
        case RollD20():
            return {"value": command.whole("die", 1, 20)}
    raise InputError("fight.not_asked")


def _row(rows: list[AnyRow], command: Command) -> AnyRow:
    """The row that a command names by its `key`, or the first without a die."""
    key = command.text("key", "")
    for row in rows:
        if _names(key, row.key) or (not key and row.die is None):
            return row
    raise InputError("fight.not_asked")


def _die_of_row(question: RollEach, row: Row, command: Command) -> int:
    if command.has("total") and isinstance(row.roller, Fighter) and question.purpose == "initiative":
        return command.whole("total", -limits.MODIFIER, limits.MODIFIER) - row.roller.profile.adjustment
    return command.whole("die", 1, question.sides)


def roll(dice: TableDice, question: Question | None, command: Command) -> None:
    """Let the app answer: one row of dice by its `key`, or all of them; or the rest of the act that is up."""
    dice.may_go_on = question is not None and (
        isinstance(question, Wait) or question.step is command.fight.opening
    )
    if isinstance(question, RollEach):
        if command.has("key"):
            question.answer(_row(question.rows, command).key)
        else:
            dice.rolls_for = lambda roller, purpose: dice.step is question.step
    elif isinstance(question, RollChecks):
        for row in [_row(question.rows, command)] if command.has("key") else question.rows:
            if row.die is None:
                question.answer(row.key)
    elif isinstance(question, Choice) and question.purpose not in ("strike", "power"):
        question.answer(question.key)
    elif question is not None and not isinstance(question, Wait):
        fight, fighter, up = command.fight, question.roller, command.fight.acting[:1]
        dice.rolls_for = lambda roller, purpose: (
            roller is fighter and fight.acting[:1] == up and purpose in _OF_AN_ACT
        )


def roll_group(dice: TableDice, question: Question | None, command: Command) -> None:
    """Roll for the side that is up, until somebody else is."""
    acting = command.fight.acting
    if question is None or not acting:
        raise InputError("fight.not_asked")
    side = acting[0].fighter.side
    if acting[0].together:
        acting.sort(key=lambda act: act.fighter.side is not side)
    dice.rolls_for = lambda roller, purpose: (
        purpose in _OF_AN_ACT and isinstance(roller, Fighter) and roller.side is side
    )


def next_round(dice: TableDice, question: Question | None, command: Command) -> None:
    """Finish the round under way, or play the next."""
    dice.by_hand = False
    play(command.fight, dice, command.fight.coming_round)


def waits_for_dice(fight: Fight) -> bool:
    """Whether a real die has been entered, and some side is still to roll its own."""
    return any(side.real_dice for side in fight.sides) and not all(side.app_dice for side in fight.sides)


def go_on(dice: TableDice, question: Question | None, command: Command) -> None:
    """The main button: a whole round; or, among real dice, only its beginning."""
    fight = command.fight
    if question is None or not waits_for_dice(fight):
        next_round(dice, question, command)
    elif isinstance(question, Wait) and question.purpose == "round":
        dice.may_go_on = True
    else:
        raise InputError(
            "fight.mid_round" if fight.under_way else "fight.dice_first", round=fight.coming_round
        )


def resolve(dice: TableDice, question: Question | None, command: Command) -> None:
    """Play on towards the end, but only a slice of whole rounds, so that a long fight can be stopped."""
    fight = command.fight
    logged = len(fight.log or ())
    if logged >= _MOST_LINES and not fight.over:
        raise InputError("fight.log_full", most=f"{_MOST_LINES:,}")
    next_round(dice, question, command)
    while not fight.over and len(fight.log or ()) < logged + _SLICE_LINES:
        next_round(dice, question, command)


ANSWERS: dict[str, Callable[[TableDice, Question | None, Command], None]] = {
    "answer": answer,
    "roll": roll,
    "roll_group": roll_group,
    "next": go_on,
    "round": next_round,
    "resolve": resolve,
    RESOLVE_ON: resolve,
}
