"""Playing recorded taps once more, to learn which dice they used and what each was for."""

from collections.abc import Sequence
from contextlib import suppress
from typing import Any

from rules_core.encounter.model import Encounter, Json
from rules_core.errors import InputError
from rules_core.fight.events import Event
from rules_core.fight.state import Given
from rules_core.table.answers import ONE_ANSWER, read_given
from rules_core.table.command import Command
from rules_core.table.questions import Wait
from rules_core.table.replay.records import Naming, RecordedCommand, SavedRemainder
from rules_core.table.replay.tracking import Die, TrackedFight, moment_of, track
from rules_core.table.rulings import readiness
from rules_core.table.save.taps import Tap


class Recording:
    """Raises `InputError` unless the taps come out as they did, which they may not under revised rules."""

    def __init__(
        self, encounter: Encounter, seed: int, state: Json, log: list[Event], taps: Sequence[Tap]
    ) -> None:
        """`state` and `log` are as they stood before the first of `taps`."""
        live = track(encounter, seed, state, log := list(log), None)
        self._dice = live.dice.read
        self._commands: list[tuple[int, RecordedCommand]] = []
        self._namings: list[Naming] = []
        for number, tap in enumerate(taps):
            logged, state = len(log), state | tap["set"]
            self._namings.append(live.dice.naming())
            live.dice.begin_tap(number, tap.get("dice", {}))
            for command in tap["commands"]:
                try:
                    if command.get("do") not in ONE_ANSWER:
                        self._commands.append((number, _recorded(live, command)))
                    live.perform(command)
                except InputError:
                    raise InputError("change.other_rules") from None
            if _unmarked(log[logged:]) != _unmarked(tap["events"]):
                raise InputError("change.other_rules")
        self._count = live.dice.order
        self._unfinished: SavedRemainder | None = state["table"].get("replay")

    def dice_of(self, line: Event) -> list[Die]:
        """Those that the line shows, in the order in which they were rolled."""
        return [die for die in self._dice if line["id"] in die.lines and die.record["purpose"]]

    def target_of(self, line: Event) -> Die | None:
        """None unless the line is a blow at one combatant."""
        aims = (die for die in self._dice if die.targets is not None and line["id"] in die.lines)
        return next((die for die in aims if die.record["given"]["value"] == line.get("target_id")), None)

    def change(self, line: Event, command: Command) -> tuple[int, SavedRemainder]:
        """How many of the taps can stay as they are, and all that is to be played after them."""
        die, given = self._read_change(line, command)
        die.record["given"], start = given | {"changed": True}, max(0, die.first_tap)
        # The rules choose each target afresh, unless the referee has moved the blow.
        dice = [
            each.record
            for each in self._dice
            if each.last_tap >= start and (each.targets is None or each.record["given"].get("changed"))
        ]
        commands = [recorded for tap, recorded in self._commands if tap >= start]
        if rest := self._unfinished:
            dice += ({**each, "order": each["order"] + self._count} for each in rest["dice"])
            commands += ({**each, "order": each["order"] + self._count} for each in rest["commands"])
        return start, {"naming": self._namings[start], "dice": dice, "commands": commands}

    def _read_change(self, line: Event, command: Command) -> tuple[Die, Given]:
        if command.has("target"):
            target, die = command.who("target"), self.target_of(line)
            if die is None or target.id not in (each.id for each in die.targets or ()):
                raise InputError("change.no_such_target", ("target",), name=target.name)
            return die, {"value": target.id}
        name = command.text("key")
        for die in self.dice_of(line):
            if die.record["name"] == name and die.asked:
                return die, read_given(die.asked, command)
        raise InputError("change.no_such_die", ("key",))


def _recorded(live: TrackedFight, command: Json) -> RecordedCommand:
    dice, read, named = live.dice, Command(live.fight, command), []
    with suppress(InputError):
        named = read.many()
    dice.order += 1
    return {
        "order": dice.order,
        "moment": moment_of(live.fight),
        "cause": dice.cause,
        "name": next(iter(dice.open), ""),
        "who": named[0].name if named else "",
        "command": command,
        "in_pause": isinstance(live.question, Wait) and bool(live.fight.steps),
        "readiness": readiness(read),
    }


def _unmarked(events: list[Event]) -> list[dict[str, Any]]:
    return [{**event, "changed": None} for event in events]
