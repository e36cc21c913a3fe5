"""A fight at the table: played a tap at a time, with every tap kept so that it can be saved and undone."""

from rules_core.encounter.model import Encounter, Json
from rules_core.errors import InputError
from rules_core.fight.events import Event
from rules_core.fight.play import play
from rules_core.fight.roster import new_fight
from rules_core.fight.state import Fight
from rules_core.table.answers import RECORDED, RESOLVE_ON, ROLL_GROUP
from rules_core.table.command import Command
from rules_core.table.dice import TableDice
from rules_core.table.entered import EnteredDice
from rules_core.table.live import COMMANDS, LiveFight
from rules_core.table.questions import Question
from rules_core.table.replay.recording import Recording
from rules_core.table.replay.records import Naming, SavedRemainder
from rules_core.table.replay.remainder import Remainder
from rules_core.table.replay.tracking import TrackedFight, track
from rules_core.table.save.schema import FORMAT, load_state, save_state
from rules_core.table.save.taps import Tap, line_of_play, previous
from rules_core.table.secrets import mark_seen

_COMMANDS = (*COMMANDS, "amend", "undo", "redo")


class Table:
    """A tap records its command, the events that it logged and the parts of the state that it changed.

    Undo and loading only merge those parts. Commands are played again only when a line is changed.
    """

    _live: LiveFight

    def __init__(self, encounter: Encounter, seed: int, taps: list[Tap], position: int) -> None:
        """Take up recorded taps, of which the first `position` are done. For a new fight use `start`."""
        self.encounter, self.seed, self.taps, self.position = encounter, seed, taps, position
        self._states: list[Json] = []
        for index, tap in enumerate(taps):
            self._states.append((self._states[previous(taps, index)] if index else {}) | tap["set"])
        self.log: list[Event] = []
        """Every event so far."""
        self._in_force: list[int] = []
        """The indexes of the taps that have led to the fight as it is."""
        self._logged = 0
        """How many of the log's events those taps hold."""
        if taps:
            self._go_to(position - 1)

    @classmethod
    def start(
        cls, encounter: Encounter, seed: int, roller: int = 0, app_dice: bool = False, own: bool = False
    ) -> "Table":
        """A new fight, waiting for its first die. `roller` counts round the players, for rule I11.

        With `app_dice` the app rolls for every side but the players'. In a fight of the referee's `own`,
        unlike an example, the other sides are taken to have real dice before any has been entered.
        """
        table = cls(encounter, seed, [], 0)
        dice = TableDice(seed, 0, table.log)
        fight = new_fight(encounter, dice.draw)
        fight.log, fight.roller = table.log, roller
        for side in fight.sides:
            side.app_dice, side.dice_chosen = app_dice and not side.entry.players, own
        table._live = LiveFight(fight, dice)
        table._live.play_to_question(0)
        table._record(Tap(do="start", set=table._live.state(), events=[]))
        return table

    @property
    def fight(self) -> Fight:
        return self._live.fight

    @property
    def question(self) -> Question | None:
        """What the fight waits for; None once it is over."""
        return self._live.question

    @property
    def state(self) -> Json:
        return self._states[self._in_force[-1]]

    @property
    def remainder(self) -> SavedRemainder | None:
        """What a changed line has yet to play again, while it waits for a die that was never rolled."""
        remainder: SavedRemainder | None = self.state["table"].get("replay")
        return remainder

    @property
    def taps_in_force(self) -> list[Tap]:
        return [self.taps[index] for index in self._in_force]

    def do(self, data: object) -> None:
        """Take one tap, such as `{"do": "answer", "die": 15}`. A refused command changes nothing."""
        command = Command(self.fight, data)
        name = command.choice("do", _COMMANDS)
        if name in ("undo", "redo"):
            self._travel(1 if name == "redo" else -1)
            return
        position, undone = self.position, (self.taps[self.position :], self._states[self.position :])
        try:
            if name == "amend":
                self._change_line(command)
            elif self.remainder:
                self._replay(self.remainder, command.data)
            else:
                tap = Tap(do=self._label(command.data), set={}, events=[])
                tap["commands"], tap["set"] = [self._live.perform(command.data)], self._live.state()
                self._record(tap, joined=name == RESOLVE_ON)
        except Exception:
            self.position, (self.taps[position:], self._states[position:]) = position, undone
            self._go_to(position - 1)
            raise

    def line(self, id: int) -> Event:
        """The event of that id. A log that came in a link does not begin at 0."""
        index = id - self.log[0]["id"] if self.log else -1
        if not 0 <= index < len(self.log):
            raise InputError("change.no_such_line", ("event",))
        return self.log[index]

    def recording(self, line: Event) -> tuple[int, Recording]:
        """How many taps come before a line's round, and the rest as they are when played once more.

        Raises `InputError` with the reason if the line cannot be replayed.
        """
        if line["round"] < self.fight.round - 1:
            raise InputError("change.too_old")
        taps, state = self.taps_in_force, self.state
        first = len(taps)
        while first > 1 and "commands" in taps[first - 1] and state["fight"].get("round", 0) >= line["round"]:
            first -= 1
            state = self._states[self._in_force[first - 1]]
        before = self.log[: len(self.log) - sum(len(tap["events"]) for tap in taps[first:])]
        if before and line["id"] <= before[-1]["id"]:
            raise InputError("change.not_recorded")
        return first, Recording(self.encounter, self.seed, state, before, taps[first:])

    def save(self, history: bool = True) -> Json:
        """The fight as JSON values. Without `history` it is smaller, and there is nothing to undo."""
        taps = self.taps if history else [Tap(do="start", set=self.state, events=self.log)]
        return {
            "format": FORMAT,
            "kind": "fight",
            "revision": self.encounter.revision,
            "encounter": self.encounter.source,
            "seed": self.seed,
            "position": self.position if history else 1,
            "steps": [tap | {"events": list(tap["events"])} for tap in taps],
        }

    def play_out(self, seed: int) -> "Table":
        """A copy, played from here to the end with the dice already entered and then another seed's."""
        dice = EnteredDice(seed)
        fight = load_state(self.encounter, self.state, dice.draw, log := list(self.log))
        play(fight, dice)
        mark_seen(fight, events := log[len(self.log) :])
        taps = [
            *self.save(history=False)["steps"],
            Tap(do="resolve", set=save_state(fight, 0), events=events),
        ]
        return Table(self.encounter, self.seed, taps, len(taps))

    def _change_line(self, command: Command) -> None:
        """Give the line whose id is `event` another `target`, or a new value for the die of that `key`."""
        line = self.line(command.whole("event"))
        first, recording = self.recording(line)
        kept, remainder = recording.change(line, command)
        self._put_in_force(self._in_force[: first + kept])
        self._replay(remainder)

    def _replay(self, saved: SavedRemainder, tapped: Json | None = None) -> None:
        """Take what the referee has `tapped`, if anything, and then all that is recorded and applies."""
        remainder, position = Remainder(saved), self.position
        live = self._track(saved["naming"], remainder)
        command = tapped or remainder.next_command(live)
        tap, round_number = Tap(do="amend", set={}, events=[], commands=[]), live.fight.round
        while command:
            label = self._label(command)
            # Saving the state is the slow part, so a run of recorded dice in one round is a single tap.
            runs_on = command["do"] == RECORDED and (label == ROLL_GROUP) == (tap["do"] == ROLL_GROUP)
            if not (tap["commands"] and runs_on and live.fight.round == round_number):
                if tap["commands"]:
                    self._record_replayed(tap, live, position)
                tap, round_number = Tap(do=label, set={}, events=[], commands=[]), live.fight.round
            naming = None if command["do"] == RECORDED or command is tapped else live.dice.naming()
            try:
                tap["commands"].append(live.perform(command))
            except InputError:
                if naming is None:
                    raise
                remainder.drop_latest_command()
                del self.log[self._logged :]
                live = self._track(naming, remainder)
            command = remainder.next_command(live)
        rest = remainder.pause(live)
        if tapped is None or remainder.dropped:
            tap["dropped"] = remainder.dropped
        self._record_replayed(tap, live, position, rest)
        self._load()

    def _track(self, naming: Naming, remainder: Remainder) -> TrackedFight:
        live = self._live = track(self.encounter, self.seed, self.state, self.log, naming)
        live.dice.recorded = remainder.dice
        live.dice.begin_tap(0, {})
        return live

    def _record_replayed(
        self, tap: Tap, live: TrackedFight, position: int, rest: SavedRemainder | None = None
    ) -> None:
        """All the taps from `position` on are undone together."""
        tap["set"] = live.state()
        if rest:
            tap["set"]["table"]["replay"] = rest
        if live.dice.replaced:
            tap["dice"] = live.dice.replaced
        self._record(tap, joined=self.position > position or tap["do"] == RESOLVE_ON)
        live.dice.begin_tap(0, {})

    def _label(self, command: Json) -> str:
        """The log sums up a group's turn, also where it goes on after a player's save."""
        return ROLL_GROUP if self._live.dice.group else str(command.get("do"))

    def _record(self, tap: Tap, joined: bool = False) -> None:
        """`tap["set"]` is the whole state, of which only what has changed is kept."""
        before = self.state if self._in_force else {}
        tap["set"] = {part: value for part, value in tap["set"].items() if before.get(part) != value}
        tap["events"] = self.log[self._logged :]
        if not (tap["set"] or tap["events"] or "dropped" in tap):
            return
        if self._in_force and self._in_force[-1] != self.position - 1:
            tap["after"] = self._in_force[-1]
        elif joined:
            tap["joined"] = True
        self.taps[self.position :], self._states[self.position :] = [tap], [before | tap["set"]]
        self._in_force.append(self.position)
        self.position, self._logged = self.position + 1, len(self.log)

    def _travel(self, direction: int) -> None:
        position = self.position + direction
        while 1 <= position < len(self.taps) and self.taps[position].get("joined"):
            position += direction
        if 1 <= position <= len(self.taps):
            self.position = position
            self._go_to(position - 1)

    def _go_to(self, index: int) -> None:
        self._put_in_force(line_of_play(self.taps, index))
        self._load()

    def _put_in_force(self, indexes: list[int]) -> None:
        """The fight holds the log, so the log is changed in place."""
        self.log[:] = [event for index in indexes for event in self.taps[index]["events"]]
        self._in_force, self._logged = indexes, len(self.log)

    def _load(self) -> None:
        dice = TableDice(self.seed, self.state["table"]["drawn"], self.log)
        self._live = LiveFight.load(self.encounter, self.state, dice)
