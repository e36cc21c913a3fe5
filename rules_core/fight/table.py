"""A fight at the table: played a tap at a time, with every step kept so that it can be saved and undone."""

from itertools import accumulate

from rules_core.encounter.model import Encounter, Json
from rules_core.encounter.switches import REVISION
from rules_core.fight.answers import ANSWERS
from rules_core.fight.command import Command
from rules_core.fight.cup import Cup
from rules_core.fight.play import play
from rules_core.fight.roster import new_fight
from rules_core.fight.rulings import RULINGS, rule
from rules_core.fight.snapshot import restore, snapshot
from rules_core.fight.state import Fight
from rules_core.fight.table_cup import Pending, TableCup, nobody

SAVE_FORMAT = 1
_COMMANDS = (*ANSWERS, *RULINGS, "undo", "redo")


class Table:
    """A step records the events that it logged and the parts of the state that it changed.

    None is ever played again.
    """

    fight: Fight

    def __init__(self, encounter: Encounter, seed: int, steps: list[Json], position: int) -> None:
        """Take up recorded steps, of which the first `position` are in force. For a new fight use `start`."""
        self.encounter, self.seed, self.steps, self.position = encounter, seed, steps, position
        self._states: list[Json] = list(
            accumulate((step["set"] for step in steps), lambda old, new: old | new)
        )
        self.log: list[Json] = [event for step in steps[:position] for event in step["events"]]
        """Every event so far."""
        self._logged = len(self.log)
        if steps:
            self._restore()

    @classmethod
    def start(cls, encounter: Encounter, seed: int, roller: int = 0) -> "Table":
        """A new fight, waiting for its first die.

        `roller` counts round the players to who rolls for the party.
        """
        table = cls(encounter, seed, [], 0)
        table._cup = TableCup(seed)
        table._cup.fight = table.fight = new_fight(encounter, table._cup)
        table.fight.log, table.fight.roller = table.log, roller
        table._record("start", table._run_to_question())
        return table

    @property
    def state(self) -> Json:
        return self._states[self.position - 1]

    @property
    def question(self) -> Json:
        """What the fight waits for; empty once it is over."""
        question: Json = self.state["table"]["question"]
        return question

    def do(self, command: object) -> None:
        """Take one step, such as `{"do": "answer", "die": 15}`. A refused command changes nothing."""
        read = Command(self.fight, command)
        name = read.choice("do", _COMMANDS)
        if name in ("undo", "redo"):
            self._travel(self.position + (1 if name == "redo" else -1))
            return
        try:
            self._cup.ask_again()
            if name in ANSWERS:
                ANSWERS[name](self._cup, self.question, read)
            else:
                rule(self.fight, name, read)
            question = self._run_to_question()
        except Exception:
            del self.log[self._logged :]
            self._restore()
            raise
        self._record(name, question)

    def save(self, history: bool = True) -> Json:
        """The fight as JSON values. Without `history` it is smaller, and there is nothing to undo."""
        steps = self.steps if history else [{"do": "start", "set": self.state, "events": self.log}]
        return {
            "format": SAVE_FORMAT,
            "kind": "fight",
            "revision": REVISION,
            "encounter": self.encounter.source,
            "seed": self.seed,
            "position": self.position if history else 1,
            "steps": [step | {"events": list(step["events"])} for step in steps],
        }

    def play_out(self, seed: int) -> "Table":
        """A copy, played from here to the end with the dice of another seed."""
        fight = restore(self.encounter, self.state, Cup(seed))
        play(fight)
        ending = snapshot(fight) | {"table": {"drawn": 0, "answers": {}, "question": {}}}
        steps = [*self.save(history=False)["steps"], {"do": "resolve", "set": ending, "events": fight.log}]
        return Table(self.encounter, self.seed, steps, len(steps))

    def _run_to_question(self) -> Json:
        cup = self._cup
        cup.by_hand = True
        try:
            play(self.fight)
        except Pending as pending:
            return pending.question
        finally:
            cup.forget_spent()
            cup.rolls_for, cup.may_begin = nobody, False
        return {}

    def _record(self, name: str, question: Json) -> None:
        state = snapshot(self.fight)
        state["table"] = {
            "drawn": self._cup.position,
            "answers": dict(self._cup.answers),
            "question": question,
        }
        before = self.state if self.position else {}
        changed = {part: value for part, value in state.items() if before.get(part) != value}
        events = self.log[self._logged :]
        if changed or events:
            self.steps[self.position :] = [{"do": name, "set": changed, "events": events}]
            self._states[self.position :] = [before | changed]
            self.position += 1
            self._logged = len(self.log)

    def _travel(self, position: int) -> None:
        if not 1 <= position <= len(self.steps):
            return
        if position > self.position:
            self.log += self.steps[self.position]["events"]
        else:
            del self.log[len(self.log) - len(self.steps[position]["events"]) :]
        self.position, self._logged = position, len(self.log)
        self._restore()

    def _restore(self) -> None:
        saved = self.state["table"]
        self._cup = TableCup(self.seed, saved["drawn"], saved["answers"])
        self._cup.fight = self.fight = restore(self.encounter, self.state, self._cup)
        self.fight.log = self.log
