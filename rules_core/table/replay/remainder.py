"""The recorded dice and rulings that a changed fight has yet to be given."""

from itertools import chain

from rules_core.encounter.model import Json
from rules_core.fight.round.agenda import running_order, still_in
from rules_core.table.answers import RECORDED
from rules_core.table.command import Command
from rules_core.table.replay.records import Recorded, RecordedCommand, RecordedDie, SavedRemainder
from rules_core.table.replay.tracking import TrackedFight, moment_of
from rules_core.table.rulings import RULINGS, readiness
from rules_core.table.save.taps import Dropped


class Remainder:
    """A die is given when its question comes. A ruling is made where it was, or as soon as that is past."""

    def __init__(self, saved: SavedRemainder) -> None:
        self.dice: dict[str, list[RecordedDie]] = {}
        """By name. The fight's dice take from it as they are read."""
        for die in saved["dice"]:
            self.dice.setdefault(die["name"], []).append(die)
        self._commands = list(saved["commands"])
        self._latest: RecordedCommand | None = None
        self.dropped: list[Dropped] = []

    def next_command(self, live: TrackedFight) -> Json | None:
        """None if the fight is over, or asks for a die that was never rolled."""
        asked = live.dice.open
        waiting = (self.dice[name][0] for name in asked if self.dice.get(name))
        die = min(waiting, key=lambda each: each["order"], default=None)
        while command := self._take_due_command(live, die):
            lost_its_pause = command["in_pause"] and command["name"] not in asked
            is_ready = readiness(Command(live.fight, command["command"])) >= command["readiness"]
            self._latest = command
            if is_ready and not lost_its_pause:
                return command["command"]
            self.drop_latest_command()
        return None if die is None else {"do": RECORDED, "key": asked[die["name"]], "real": die["real"]}

    def _take_due_command(self, live: TrackedFight, die: RecordedDie | None) -> RecordedCommand | None:
        """Commands keep their order, except that one waits for its pause. `die` is the next that is asked."""
        asked = live.dice.open
        free = [
            each
            for each in self._commands
            if not each["in_pause"] or each["name"] in asked or not _is_to_come(each, live)
        ]
        if not free or (die and die["order"] < free[0]["order"]):
            return None
        # Play has reached something that was recorded with it or after it.
        is_reached = die or any(each["name"] in asked for each in free)
        if is_reached or _is_between_rounds(free[0], live) or not _is_to_come(free[0], live):
            self._commands.remove(free[0])
            return free[0]
        return None

    def drop_latest_command(self) -> None:
        """A request to roll is dropped in silence, since its dice are recorded one by one."""
        if self._latest and (name := str(self._latest["command"].get("do"))) in RULINGS:
            self.dropped.append({"who": self._latest["who"], "what": name})

    def pause(self, live: TrackedFight) -> SavedRemainder | None:
        """Drop the dice whose questions can no longer come, and return the rest; None if nothing is left."""
        kept = []
        for die in sorted(chain(*self.dice.values()), key=lambda each: each["order"]):
            if (self._commands and die["order"] > self._commands[0]["order"]) or _is_to_come(die, live):
                kept.append(die)
            elif die["purpose"]:
                self.dropped.append({"who": die["who"], "what": die["purpose"], "given": die["given"]})
        # The changed die's line gets its mark only if the dice are still tracked when it is logged.
        if kept or self._commands or _has_changed_die_in_hand(live):
            return {"naming": live.dice.naming(), "dice": kept, "commands": self._commands}
        return None


def _has_changed_die_in_hand(live: TrackedFight) -> bool:
    answers = live.question.step.answers if live.question else None
    return any(answer.get("given", {}).get("changed") for answer in (answers or {}).values())


def _is_between_rounds(recorded: Recorded, live: TrackedFight) -> bool:
    """What was done before this round began is done before it begins, whatever dice it now needs."""
    opens = live.question is not None and live.question.step is live.fight.opening
    return opens and recorded["moment"] == moment_of(live.fight)


def _is_to_come(recorded: Recorded, live: TrackedFight) -> bool:
    """Whether play may yet reach the place where it was."""
    if live.question is None:
        return False
    then, now = recorded["moment"], moment_of(live.fight)
    if (then["round"], then["stage"]) != (now["round"], now["stage"]):
        return (then["round"], then["stage"]) > (now["round"], now["stage"])
    if recorded["cause"] == live.dice.cause:
        return True
    to_act = (act.fighter.id for act in still_in(running_order(live.fight)))
    return not live.dice.counts[recorded["cause"]] and then["up"] in (None, now["up"], *to_act)
