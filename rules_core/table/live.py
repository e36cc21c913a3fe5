"""A fight in memory, with its dice and the question that it waits on. It knows nothing of its history."""

from typing import Self

from rules_core.encounter.model import Encounter, Json
from rules_core.fight.play import play, step_in_hand
from rules_core.fight.round.opening import OpenRound
from rules_core.fight.state import Fight
from rules_core.table.answers import ANSWERS, RESOLVE_ON
from rules_core.table.command import Command
from rules_core.table.dice import TableDice
from rules_core.table.questions import Pending, Question, Wait
from rules_core.table.rolled_powers import forget_finished
from rules_core.table.rulings import RULINGS, rule
from rules_core.table.save.schema import load_state, save_state
from rules_core.table.secrets import mark_seen

COMMANDS = (*ANSWERS, *RULINGS)


class LiveFight:
    def __init__(self, fight: Fight, dice: TableDice) -> None:
        self.fight = dice.fight = fight
        self.dice = dice
        self.question: Question | None = None
        """What the fight waits for; None once it is over."""

    @classmethod
    def load(cls, encounter: Encounter, state: Json, dice: TableDice) -> Self:
        live = cls(fight := load_state(encounter, state, dice.draw, dice.log), dice)
        dice.group = fight.sides[state["table"]["group"]] if "group" in state["table"] else None
        dice.carrying_on = set(state["table"].get("carrying_on", ()))
        # The question is not saved: its step asks it again, which changes nothing.
        step = step_in_hand(fight)
        live.question = None if fight.over else Wait(OpenRound(), "round", "")
        if step is not None and (fight.steps or not fight.over):
            try:
                dice.step = step
                step.ask(fight, dice)
            except Pending as pending:
                live.question = pending.question
        return live

    def state(self) -> Json:
        state = save_state(self.fight, self.dice.position)
        if self.dice.group:
            state["table"]["group"] = self.dice.group.id
        if self.dice.carrying_on:
            state["table"]["carrying_on"] = sorted(self.dice.carrying_on)
        return state

    def perform(self, data: object) -> Json:
        """Take a command and play on to the next question. Returns the command as it is to be recorded.

        After an error the fight may be half changed, and has to be loaded again.
        """
        command, logged = Command(self.fight, data), len(self.dice.log)
        name = command.choice("do", COMMANDS)
        self.dice.attended = name not in ("resolve", RESOLVE_ON)
        if name in ANSWERS:
            ANSWERS[name](self.dice, self.question, command)
        else:
            self._rule(name, command)
        self.play_to_question(logged)
        return command.data

    def _rule(self, name: str, command: Command) -> None:
        rule(self.dice, name, command)

    def play_to_question(self, logged: int) -> None:
        """`logged` is how many events there were before this command."""
        self.dice.by_hand, self.dice.attended, self.question = True, True, None
        try:
            play(self.fight, self.dice)
        except Pending as pending:
            self.question = pending.question
        self.dice.end_requests(self.question)
        forget_finished(self.fight)
        mark_seen(self.fight, self.dice.log[logged:])
