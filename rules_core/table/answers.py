"""Commands that move the fight on: answering its question, or letting the app roll."""

from collections.abc import Callable
from typing import get_args

from rules_core.attack.d20 import Verdict
from rules_core.encounter import limits
from rules_core.errors import InputError
from rules_core.fight.play import play
from rules_core.fight.state import Fight, Fighter, FightingSide, Given
from rules_core.table.command import Command
from rules_core.table.dice import TableDice, side_of
from rules_core.table.questions import Asked, Question, RollChecks, RollDamage, RollEach, Wait

_VERDICTS: tuple[Verdict, ...] = get_args(Verdict)
_SLICE_LINES = 2_000
_MOST_LINES = 100_000
"""Resolving goes no further once the log is this long, to keep within a tablet's memory."""
RESOLVE_ON = "resolve_on"
"""A further slice of `resolve`. It is undone and redone with the tap before it."""
ROLL_GROUP = "roll_group"
RECORDED = "recorded"
ONE_ANSWER = ("answer", "roll", RECORDED)
"""The commands that only answer the card. A replay has their dice, and so does not repeat them."""


def answer(dice: TableDice, question: Question | None, command: Command) -> None:
    """Give the `die`, `total`, `verdict`, `faces` or `choice` that the question asks for."""
    if question is None or isinstance(question, Wait):
        raise InputError("fight.not_asked")
    key = _key(question, command)
    question.answer(key, read_given(dice.asked[key], command))
    side = side_of(dice.asked[key].roller)
    side.real_dice |= not side.app_dice
    dice.may_go_on = _ends_a_wait(question, command.fight)


def read_given(asked: Asked, command: Command) -> Given:
    """The answer that a command holds, as the card or "Change this line" sends it."""
    dice = asked.dice
    if asked.kind == "choice":
        return {"value": command.whole("choice", 0, len(asked.options) - 1)}
    if asked.kind == "damage" or dice is None:
        if dice and command.has("faces"):
            return {"value": command.whole("faces", dice.least_faces, dice.most_faces)}
        return {"total": command.whole("total")}
    if asked.kind == "dice":
        if command.has("total") and isinstance(asked.roller, Fighter) and asked.purpose == "initiative":
            total = command.whole("total", -limits.MODIFIER, limits.MODIFIER)
            return {"value": total - asked.roller.profile.adjustment}
    elif asked.kind == "checks" and command.has("verdict"):
        return {"verdict": "hit" if command.choice("verdict", ("passes", "fails")) == "passes" else "miss"}
    elif command.has("total"):
        return {"total": command.whole("total", -limits.MODIFIER)}
    elif command.has("verdict"):
        verdict = command.choice("verdict", _VERDICTS)
        return {"verdict": verdict, "hits": command.whole("hits", 1, limits.ATTACKS_A_ROUND, 1)}
    return {"value": command.whole("die", 1, dice.most_faces)}


def _ends_a_wait(question: Question, fight: Fight) -> bool:
    """The last initiative die begins the round, with no further tap."""
    return isinstance(question, Wait) or question.step is fight.opening


def _open_keys(question: Question) -> list[str]:
    if isinstance(question, RollEach | RollChecks):
        return [row.key for row in question.rows if row.die is None]
    return [question.key]


def _key(question: Question, command: Command) -> str:
    """The die that a command names by its `key`, or else the first that is still to be given."""
    sent = command.text("key", "")
    if not sent:
        return _open_keys(question)[0]
    rows = question.rows if isinstance(question, RollEach | RollChecks) else [question]
    for row in rows:
        # A card that was stored with format 1 has only the part after the colon.
        if sent in (row.key, row.key.partition(":")[2]):
            return row.key
    raise InputError("fight.not_asked")


def roll(dice: TableDice, question: Question | None, command: Command) -> None:
    """Let the app roll what the card asks, and no more; or only the die of that `key`."""
    if question is None or (isinstance(question, RollDamage) and question.dice is None):
        return
    dice.may_go_on = _ends_a_wait(question, command.fight)
    if isinstance(question, RollEach) and not command.has("key"):
        # A roll-off is part of rolling for initiative.
        dice.whole_step = question.step
    elif isinstance(question, RollDamage) and question.multiplier > 1 and not command.has("key"):
        # The card asks for a critical's damage all told, though each multiple is a roll of its own.
        dice.whole_step = question.step
    elif not isinstance(question, Wait):
        for key in [_key(question, command)] if command.has("key") else _open_keys(question):
            question.answer(key)


def give_recorded(dice: TableDice, question: Question | None, command: Command) -> None:
    """In a replay, let the die of that `key` be read, so that the recorded one takes its place."""
    if question is None:
        raise InputError("fight.not_asked")
    dice.may_go_on = _ends_a_wait(question, command.fight)
    if not isinstance(question, Wait):
        question.answer(key := _key(question, command))
        side_of(dice.asked[key].roller).real_dice |= command.flag("real")


def roll_group(dice: TableDice, question: Question | None, command: Command) -> None:
    """Roll for the side that is up, until somebody else is. It goes on after any save that it brings on."""
    dice.group = _side_that_is_up(question, command)


def carry_on(dice: TableDice, question: Question | None, command: Command) -> None:
    """The side that is up moves and waits as its cards would offer, until one of it needs a die."""
    dice.carrying_on.add(_side_that_is_up(question, command).id)


def _side_that_is_up(question: Question | None, command: Command) -> FightingSide:
    """In a simultaneous beat, all of it is put ahead of the other sides."""
    acting = command.fight.acting
    if question is None or not acting:
        raise InputError("fight.not_asked")
    # A simultaneous beat's moves are all made before its first act begins.
    side = question.roller.side if question.purpose == "move" else acting[0].fighter.side
    if command.has("side") and command.side() is not side:
        raise InputError("fight.not_asked")
    command.pin(side=side.id)
    if acting[0].together:
        acting.sort(key=lambda act: act.fighter.side is not side)
    return side


def _play_round(dice: TableDice, fight: Fight) -> None:
    dice.by_hand, dice.group, dice.carrying_on = False, None, set()
    play(fight, dice, fight.coming_round)


def next_round(dice: TableDice, question: Question | None, command: Command) -> None:
    """Finish the round under way, or play the next; but nothing, if the round of that `number` is over."""
    fight = command.fight
    number = command.whole("number", default=fight.coming_round)
    command.pin(do="round", number=number)
    if number >= fight.coming_round:
        _play_round(dice, fight)


def waits_for_dice(fight: Fight) -> bool:
    """Whether some side rolls its own dice. In an example none does, until one is entered or chosen."""
    settled = any(side.real_dice or side.app_dice or side.dice_chosen for side in fight.sides)
    return settled and not all(side.app_dice for side in fight.sides)


def go_on(dice: TableDice, question: Question | None, command: Command) -> None:
    """The main button: a whole round; or, among real dice, only its beginning."""
    fight = command.fight
    if question is None or not waits_for_dice(fight):
        next_round(dice, question, command)
    elif isinstance(question, Wait) and question.purpose == "round":
        command.pin(do="roll")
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
    _play_round(dice, fight)
    while not fight.over and len(fight.log or ()) < logged + _SLICE_LINES:
        _play_round(dice, fight)


ANSWERS: dict[str, Callable[[TableDice, Question | None, Command], None]] = {
    "answer": answer,
    "roll": roll,
    RECORDED: give_recorded,
    ROLL_GROUP: roll_group,
    "carry_on": carry_on,
    "next": go_on,
    "round": next_round,
    "resolve": resolve,
    RESOLVE_ON: resolve,
}
