"""Knowing each die by what it is for, so that it can be found again in a fight that has gone otherwise.

A die's name is made of its cause, its roller, its purpose and a count. The cause is the blow that it follows
from, such as the ghoul's second claw of round 3; or a ruling; or else the moment in the round.
"""

import json
from collections import Counter
from dataclasses import dataclass, field
from typing import get_args
from zlib import crc32

from rules_core.attack.blows import POOLED, Blow
from rules_core.attack.rolls import Purpose
from rules_core.encounter.model import Encounter, Json
from rules_core.fight.events import Event
from rules_core.fight.resolve.strike import BlowStep
from rules_core.fight.state import AnyStep, Fight, Fighter, Given, Stage
from rules_core.table.command import Command
from rules_core.table.dice import TableDice, side_of
from rules_core.table.live import LiveFight
from rules_core.table.questions import Asked, Pending
from rules_core.table.replay.records import Moment, Naming, RecordedDie
from rules_core.table.rulings.targets import change_target

_TARGET = "target"
"""The key under which a blow that was moved keeps its target, among its answers."""
_INHERITED = "inherited"
_LOT_STEPS = 2**53
"""The generator's numbers are multiples of one over this, so a lot can be kept as a whole number."""
_STAGES: tuple[Stage, ...] = get_args(Stage)
_SHOWS_A_ROLL = frozenset(("die", "verdict", "total", "rolls", "result", "until"))


def moment_of(fight: Fight) -> Moment:
    up = fight.acting[0].fighter.id if fight.acting else None
    return {"round": fight.coming_round, "stage": _STAGES.index(fight.stage), "up": up}


def shows_a_roll(event: Event) -> bool:
    return not _SHOWS_A_ROLL.isdisjoint(event)


@dataclass(eq=False)
class Die:
    """One that was read in play. A blow's target, a lot and a pause are tracked like dice."""

    record: RecordedDie
    asked: Asked | None
    first_tap: int
    """The tap in which its question first came up."""
    last_tap: int
    lines: list[int] = field(default_factory=list)
    """The ids of the events that show it."""
    targets: list[Fighter] | None = None
    """For a blow's target: all who could have been struck."""


class TrackedDice(TableDice):
    def __init__(self, seed: int, position: int, log: list[Event], naming: Naming | None) -> None:
        super().__init__(seed, position, log)
        self.draw = self._draw_lot
        self.moment: Moment = naming["moment"] if naming else {"round": 0, "stage": 0, "up": None}
        self.cause = naming["cause"] if naming else ""
        self.counts = Counter(naming["counts"] if naming else {})
        self.in_ruling = False

        self.recorded: dict[str, list[RecordedDie]] = {}
        """By name, the dice that are to take the place of those to come."""
        self.by_number: dict[str, Given] = {}
        """The `dice` of a tap that is being played just as it was."""
        self.replaced: dict[str, Given] = {}
        """The `dice` to be recorded with the tap under way."""
        self.read: list[Die] = []
        self.open: dict[str, str] = {}
        """The names of the dice that the card asks for, each with its key on the card."""
        self.tap = -1
        """The number of the tap under way. The question that loading asks again comes before all."""
        self.order = self._reads = 0

        self._taken: dict[str, Given] = {}
        self._known: dict[str, Die] = {}
        self._first_taps: dict[str, int] = {}
        self._handed_on: dict[AnyStep | Fighter | None, list[Die]] = {}
        # Of the step in hand: the names that it uses up, its dice, and the log and the queue as it began.
        self._names: list[str] = []
        self._step_dice: list[Die] = []
        self._heir: AnyStep | Fighter | None = None
        self._logged = 0
        self._queue: list[AnyStep] = []

    def naming(self) -> Naming:
        return {"moment": self.moment, "cause": self.cause, "counts": dict(self.counts)}

    def begin_tap(self, number: int, dice: dict[str, Given]) -> None:
        self.tap, self.by_number, self.replaced, self._reads = number, dice, {}, 0

    def begin_step(self, step: AnyStep) -> None:
        self.end_step()
        super().begin_step(step)
        self.open, self._logged, self._queue = {}, len(self.log), list(self.fight.steps)
        self._heir = step.roller if isinstance(step, BlowStep) else step
        self._step_dice = list(self._handed_on.get(self._heir, ()))
        self._inherit_mark(step)
        moment = moment_of(self.fight)
        if not self.in_ruling and (moment != self.moment or step is self.fight.opening):
            self.cause = " ".join(map(str, moment.values()))
        self.move_to(moment)
        if isinstance(step, BlowStep):
            self.cause = self._numbered(f"{moment['round']} {step.roller.id} {_blow_name(step.blow)}")
            self._names.append(self.cause)
            self._read_target(step)

    def _inherit_mark(self, step: AnyStep) -> None:
        """A changed die that was handed on is noted among the answers, so that its mark outlasts a reload."""
        marked: Given = {"changed": True}
        if any(die.record["given"].get("changed") for die in self._step_dice):
            step.answers = (step.answers or {}) | {_INHERITED: {"drawn": 0, "given": marked}}
        elif _INHERITED in (step.answers or ()):
            self._step_dice.append(self._remember(f"{_INHERITED} {len(self.log)}", marked))

    def move_to(self, moment: Moment) -> None:
        if moment["round"] != self.moment["round"]:
            self.counts.clear()
            self._handed_on.clear()
        self.moment = moment

    def end_step(self) -> None:
        """A step that was cut short by a question will ask again under the same names, so it uses up none."""
        names, dice, self._names, self._step_dice = self._names, self._step_dice, [], []
        if self.open:
            return
        self.counts.update(names)
        if not dice:
            return
        events = self.log[self._logged :]
        if not events:
            self._hand_on(dice if any(die.asked for die in dice) else [])
            return
        self._handed_on.pop(self._heir, None)
        for die in dice:
            for event in _lines_showing(die, events):
                die.lines.append(event["id"])
                if die.record["given"].get("changed"):
                    event["changed"] = True

    def _hand_on(self, dice: list[Die]) -> None:
        """A step that logs nothing has rolled for another: for those that it queued, as a fireball does for
        its victims, or for the attacker's next blow, as a single roll does for its only hit.
        """
        queued = [step for step in self.fight.steps if step not in self._queue]
        self._handed_on |= dict.fromkeys([self._heir] if isinstance(self._heir, Fighter) else queued, dice)

    def _numbered(self, name: str) -> str:
        self._names.append(name)
        return f"{name} #{self.counts[name]}"

    def _ask(self, asked: Asked) -> tuple[str, Given | None]:
        count = len(self.step.answers or ())
        card_key, given = super()._ask(asked)
        answers, key = self.step.answers or {}, card_key.partition(":")[2]
        name = self._numbered(f"{self.cause}: {key} x{asked.multiplier}")
        self._first_taps.setdefault(name, self.tap)
        if len(answers) > count:
            # It is asked afresh, so any earlier die of this name went with a step that was called off.
            self._taken.pop(name, None)
            self._known.pop(name, None)
        if given is None:
            self.open[name] = card_key
            return card_key, None
        drawn, given = answers[key]["drawn"], self._replace(name, answers[key]["given"])
        answers[key] = {"drawn": drawn, "given": given}
        self._step_dice.append(self._remember(name, given, asked))
        return card_key, Given(value=drawn) | given

    def wait(self, purpose: Purpose) -> None:
        name = self._numbered(f"{self.cause}: wait for {purpose}")
        try:
            super().wait(purpose)
        except Pending:
            self.open[name] = ""
            raise
        self._remember(name, self._replace(name, {"value": 0}))

    def _draw_lot(self) -> float:
        """A target is drawn before its blow's step begins, so a lot goes by who is up."""
        moment = moment_of(self.fight)
        owner = f"{moment['round']} lot for {self.cause if self.in_ruling else moment['up']}"
        name = f"{owner} #{self.counts[owner]}"
        self.counts[owner] += 1
        given = self._replace(name, {"value": int(self._next_draw() * _LOT_STEPS)})
        self._remember(name, given).record.update({"moment": moment, "cause": ""})
        return given.get("value", 0) % _LOT_STEPS / _LOT_STEPS

    def _read_target(self, step: BlowStep) -> None:
        fighter, name = step.roller, f"{self.cause}: {_TARGET}"
        if fighter.target is None:
            return
        moved = _TARGET in (step.answers or ())
        aimed = Given(value=fighter.target.id, changed=True) if moved else Given(value=fighter.target.id)
        targets = [f for f in self.fight.fighters if (f.standing or f.will_rise) and f is not fighter]
        given = self._replace(name, aimed)
        if given is not aimed and any(target.id == given.get("value") for target in targets):
            if given["value"] != fighter.target.id:
                change_target.make(
                    self.fight, Command(self.fight, {"who": fighter.id, "target": given["value"]})
                )
            step.answers = (step.answers or {}) | {_TARGET: {"drawn": 0, "given": given}}
            aimed, self._logged = given, len(self.log)
        die = self._remember(name, aimed)
        die.targets = targets
        self._step_dice.append(die)

    def _replace(self, name: str, given: Given) -> Given:
        """The recorded die of that name, if there is one, whoever has now answered the question."""
        self._reads += 1
        if name not in self._taken and self.recorded.get(name):
            self._taken[name] = self.recorded[name].pop(0)["given"]
        found = self.by_number.get(str(self._reads)) or self._taken.get(name)
        if not found or found == given:
            return given
        self.replaced[str(self._reads)] = found
        return found

    def _remember(self, name: str, given: Given, asked: Asked | None = None) -> Die:
        if name not in self._known:
            self.order += 1
            record: RecordedDie = {
                "order": self.order,
                "moment": self.moment,
                "cause": self.cause,
                "name": name,
                "who": asked.roller.name if asked else "",
                "given": given,
                "purpose": asked.purpose if asked and len(asked.options) != 1 else "",
                "real": False,
            }
            self._known[name] = Die(record, asked, self._first_taps.get(name, self.tap), self.tap)
            self.read.append(self._known[name])
        die = self._known[name]
        die.record["given"], die.last_tap = given, self.tap
        die.record["real"] = bool(asked and side_of(asked.roller).real_dice)
        return die


def _blow_name(blow: Blow) -> str:
    """A single roll serves all the attacker's weapons, so it keeps its die whichever of them comes first."""
    return blow.kind if blow.kind == POOLED else f"{blow.kind} {blow.attack.name}"


def _lines_showing(die: Die, events: list[Event]) -> list[Event]:
    """Of the events that its step logged. One of several saves shows only in the saver's own line."""
    lines = [event for event in events if shows_a_roll(event)] or events[:1]
    about = die.asked and die.asked.about
    own = [line for line in lines if about and about.id in (line.get("actor_id"), line.get("target_id"))]
    return own or lines


class TrackedFight(LiveFight):
    dice: TrackedDice

    def perform(self, data: object) -> Json:
        command = super().perform(data)
        self.dice.end_step()
        return command

    def _rule(self, name: str, command: Command) -> None:
        """The ruling is the cause of its own dice, and not of those that it cuts in ahead of."""
        dice, text = self.dice, json.dumps(command.data, sort_keys=True)
        dice.end_step()
        before, dice.open = (dice.moment, dice.cause), {}
        ruling = f"{self.fight.coming_round} {name} {crc32(text.encode())}"
        dice.cause, dice.in_ruling = f"{ruling} #{dice.counts[ruling]}", True
        dice.counts.update((ruling, dice.cause))
        super()._rule(name, command)
        dice.in_ruling = False
        if not dice.open:
            dice.end_step()
            dice.moment, dice.cause = before


def track(
    encounter: Encounter, seed: int, state: Json, log: list[Event], naming: Naming | None
) -> TrackedFight:
    return TrackedFight.load(encounter, state, TrackedDice(seed, state["table"]["drawn"], log, naming))
