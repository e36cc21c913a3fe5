"""Commands that move the fight on: answering its question, or letting the app roll."""

from collections.abc import Callable

from rules_core.encounter import limits
from rules_core.encounter.model import Json
from rules_core.errors import InputError
from rules_core.fight.command import Command
from rules_core.fight.play import play
from rules_core.fight.state import Fighter
from rules_core.fight.table_cup import TableCup

_OF_AN_ATTACK = ("attack", "confirm", "damage", "extra", "hit", "critical")


def answer(cup: TableCup, question: Json, command: Command) -> None:
    """Give the `die`, `total`, `verdict`, `faces` or `choice` that the question asks for."""
    kind = question.get("kind")
    if kind == "dice":
        _answer_row(cup, question, command)
    elif kind in (None, "begin") or command.text("key", question["key"]) != question["key"]:
        raise InputError("fight.not_asked")
    elif kind == "choice":
        cup.give(question["key"], {"value": command.whole("choice", 0, len(question["options"]) - 1)})
    elif kind == "damage":
        by_faces = command.has("faces") and "faces" in question
        given = (
            {"value": command.whole("faces", *question["faces"])}
            if by_faces
            else {"total": command.whole("total")}
        )
        cup.give(question["key"], given)
    else:
        cup.give(question["key"], _d20(command))


def _d20(command: Command) -> Json:
    if command.has("total"):
        return {"total": command.whole("total", -limits.MODIFIER)}
    if command.has("verdict"):
        verdict = command.choice("verdict", ("miss", "glancing", "hit", "critical"))
        return {"verdict": verdict, "hits": command.whole("hits", 1, limits.ATTACKS_A_ROUND, 1)}
    return {"value": command.whole("die", 1, 20)}


def _row(question: Json, command: Command) -> Json:
    """The row that a command names by its `key`, or the first without a die."""
    key = command.text("key", "")
    for row in question["rows"]:
        if row["key"] == key or (not key and row["die"] is None):
            return dict(row)
    raise InputError("fight.not_asked")


def _answer_row(cup: TableCup, question: Json, command: Command) -> None:
    row = _row(question, command)
    if command.has("total") and "who" in row and question["purpose"] == "initiative":
        die = (
            command.whole("total", -limits.MODIFIER, limits.MODIFIER)
            - cup.fight.fighters[row["who"]].adjustment
        )
    else:
        die = command.whole("die", 1, question["sides"])
    cup.give(row["key"], {"value": die})
    cup.may_begin = True


def roll(cup: TableCup, question: Json, command: Command) -> None:
    """Let the app answer: one row of dice by its `key`, or all of them; or the rest of the attack
    that is up.
    """
    kind, fight = question.get("kind"), cup.fight
    cup.may_begin = kind in ("begin", "dice")
    if kind == "dice":
        if command.has("key"):
            cup.give(_row(question, command)["key"])
        else:
            cup.rolls_for = lambda roller, purpose: (
                purpose in (question["purpose"], "roll_off") and cup.may_begin
            )
    elif kind == "choice":
        cup.give(question["key"])
    elif kind in ("d20", "damage"):
        act = fight.queue[0]
        cup.rolls_for = lambda roller, purpose: purpose in _OF_AN_ATTACK and fight.queue[0] is act


def roll_group(cup: TableCup, question: Json, command: Command) -> None:
    """Roll for the side that is up, until somebody else is."""
    fight = cup.fight
    if not fight.queue:
        raise InputError("fight.not_asked")
    side = fight.queue[0].fighter.side
    if fight.queue[0].together:
        fight.queue.sort(key=lambda act: act.fighter.side is not side)
    cup.rolls_for = lambda roller, purpose: (
        purpose in _OF_AN_ATTACK and isinstance(roller, Fighter) and roller.side is side
    )


def next_round(cup: TableCup, question: Json, command: Command) -> None:
    """Finish the round under way, or play the next."""
    cup.by_hand = False
    play(cup.fight, cup.fight.coming_round)


def resolve(cup: TableCup, question: Json, command: Command) -> None:
    cup.by_hand = False
    play(cup.fight)


ANSWERS: dict[str, Callable[[TableCup, Json, Command], None]] = {
    "answer": answer,
    "roll": roll,
    "roll_group": roll_group,
    "round": next_round,
    "resolve": resolve,
}
