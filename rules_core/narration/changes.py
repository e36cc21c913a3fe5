"""Changing a line of the log: what the dialog offers, and what the referee is told afterwards."""

from itertools import groupby
from typing import NotRequired, TypedDict

from rules_core.errors import InputError
from rules_core.fight.events import Event
from rules_core.fight.state import Given
from rules_core.narration.card import chip
from rules_core.narration.card_shapes import Chip
from rules_core.narration.wording import action_name, listed, minus, sentences
from rules_core.table.questions import Asked, QuestionKind
from rules_core.table.replay.recording import Recording
from rules_core.table.replay.tracking import shows_a_roll
from rules_core.table.rulings.correction import CORRECTABLE
from rules_core.table.save.taps import Dropped
from rules_core.table.table import Table
from rules_core.words import knows, say

_MOST_NAMED = 8
"""Of those whose dice were dropped. The rest are counted."""
_CHOICES = ("grapple", "hit", "critical", "outcome", "concentration", "move")
"""Decisions, whose recorded number is only a place among the options."""


class Alternative(TypedDict):
    label: str
    answer: dict[str, str | int]


class LineDie(TypedDict):
    event: int
    key: str
    kind: QuestionKind
    label: str
    sides: int
    """0 unless it is entered as the face of one die."""
    die: int | None
    alternatives: list[Alternative]
    """The verdicts or the options that can be given in place of a number."""


class LineChanges(TypedDict):
    dice: list[LineDie]
    targets: list[Chip]
    """Whom the blow could have been aimed at."""
    note: NotRequired[str]
    """Why there is no die to change."""
    may_correct: bool
    """Whether a plain correction of hit points is offered."""


class ChangeNotice(TypedDict):
    text: str
    dropped: str


def may_be_changed(event: Event) -> bool:
    """A guess from the line alone, for its button. Only a replay finds its dice."""
    return event["type"] != "ruling" and (shows_a_roll(event) or event["type"] in ("power", "turn_undead"))


def line_changes(table: Table, ids: list[int], lang: str) -> LineChanges:
    """What can be changed in a line and the outcomes that the log shows with it."""
    first, *_ = lines = [table.line(id) for id in ids]
    may_correct = first["type"] in CORRECTABLE
    try:
        recording = table.recording(first)[1]
    except InputError as error:
        note = say(error.problems[0].key, lang)
        return {"dice": [], "targets": [], "note": note, "may_correct": may_correct}
    dice, aim = _dice(recording, lines, lang), recording.target_of(first)
    # Flat damage has no die to change, and neither has a blow at the helpless.
    is_flat = bool(first.get("damage")) and all(die["kind"] != "damage" for die in dice)
    found: LineChanges = {
        "dice": dice,
        "targets": [chip(target) for target in aim.targets or ()] if aim else [],
        "may_correct": may_correct and is_flat,
    }
    if not dice:
        found["note"] = say("change.no_dice", lang)
    return found


def _dice(recording: Recording, lines: list[Event], lang: str) -> list[LineDie]:
    found: dict[str, LineDie] = {}
    for line in lines:
        seen: list[Asked] = []
        for die in recording.dice_of(line):
            asked, name, given = die.asked, die.record["name"], die.record["given"]
            # A critical's damage is entered as one total, however many times the app rolled it.
            if asked is None or name in found or (asked.multiplier > 1 and asked in seen):
                continue
            seen.append(asked)
            sides = asked.dice.most_faces if asked.dice and asked.kind != "damage" else 0
            found[name] = {
                "event": line["id"],
                "key": name,
                "kind": asked.kind,
                "label": _label(asked, given, lang),
                "sides": sides,
                "die": given.get("value") if sides else None,
                "alternatives": _alternatives(asked, lang),
            }
    return list(found.values())


def _label(asked: Asked, given: Given, lang: str) -> str:
    what = _purpose(asked.purpose, lang)
    if asked.kind == "damage":
        return f"{what} {asked.dice or ''}".strip()
    if asked.kind == "dice":
        what = say("change.of", lang, who=asked.roller.name, what=what)
    return what if asked.kind == "choice" else f"{what} {_shown(given)}".strip()


def _alternatives(asked: Asked, lang: str) -> list[Alternative]:
    if asked.kind == "d20":
        return [{"label": say(f"change.{v}", lang), "answer": {"verdict": v}} for v in ("miss", "hit")]
    if asked.purpose == "save":
        return [{"label": say(f"card.{v}.save", lang), "answer": {"verdict": v}} for v in ("passes", "fails")]
    return [{"label": action_name(o, lang), "answer": {"choice": n}} for n, o in enumerate(asked.options)]


def _purpose(purpose: str, lang: str) -> str:
    return say(f"change.die.{purpose}" if knows(f"change.die.{purpose}") else "change.die", lang)


def _shown(given: Given) -> str:
    number = given.get("total", given.get("value"))
    return "" if number is None else minus(number)


def change_notice(table: Table, lang: str) -> ChangeNotice | None:
    """Shown from a change until the next tap, and for as long as its replay waits for a die."""
    dropped, rest = table.taps[table.position - 1].get("dropped"), table.remainder
    waits = rest is not None and (rest["commands"] or any(die["purpose"] for die in rest["dice"]))
    if dropped is None and not waits:
        return None
    return {
        "text": say("change.waits" if waits else "change.done", lang),
        "dropped": _dropped(dropped, lang) if dropped else "",
    }


def _dropped(dropped: list[Dropped], lang: str) -> str:
    """Rulings are always named, since one may have to be made again."""
    rulings = [_ruling(each, lang) for each in dropped if "given" not in each]
    rollers = [
        say("change.dice_of", lang, who=who, dice=listed((_die(die, lang) for die in dice), lang))
        for who, dice in groupby((each for each in dropped if "given" in each), lambda each: each["who"])
    ]
    if more := len(rollers[_MOST_NAMED:]):
        rollers[_MOST_NAMED:] = [say("change.more", lang, count=more)]
    parts = {"change.dropped_dice": rollers, "change.dropped_rulings": rulings}
    return sentences(
        (say(key, lang, list=listed(items, lang)) for key, items in parts.items() if items), lang
    )


def _die(die: Dropped, lang: str) -> str:
    shown = "" if die["what"] in _CHOICES else _shown(die["given"])
    return f"{_purpose(die['what'], lang)} {shown}".strip()


def _ruling(ruling: Dropped, lang: str) -> str:
    key = f"change.ruling.{ruling['what']}"
    what = say(key if knows(key) else "change.ruling", lang)
    return say("change.of", lang, who=ruling["who"], what=what) if ruling["who"] else what
