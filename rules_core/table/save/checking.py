"""Checking a save's whole history against the schema, before any of it is used."""

from collections.abc import Mapping
from typing import Any

from rules_core.encounter import limits, read_combatant
from rules_core.encounter.model import Encounter, Json
from rules_core.errors import InputError, shown
from rules_core.fight.state import Given
from rules_core.table.replay.records import SavedRemainder
from rules_core.table.save import schema
from rules_core.table.save.events import check_event
from rules_core.table.save.kinds import (
    COUNT,
    FLAG,
    LIST,
    OBJECT,
    TEXT,
    Bounds,
    Key,
    Kind,
    Record,
    check_at,
    many,
    record,
    typed,
    whole,
)
from rules_core.table.save.taps import Dropped, line_of_play

PARTS: dict[str, Mapping[str, Key]] = {
    "fighter": schema.FIGHTER_KEYS,
    "fight": schema.FIGHT_KEYS,
    "agenda": {"ties": Key(many(schema.ACTS))},
    "table": {
        # The generator is wound on to this, one draw at a time.
        "drawn": Key(whole(0, limits.DRAWS)),
        "group": Key(schema.SIDE_ID, None),
        "carrying_on": Key(many(schema.SIDE_ID), None),
        "replay": Key(typed(SavedRemainder), None),
    },
}
_TAP = record(
    do=Key(TEXT),
    set=Key(OBJECT),
    events=Key(LIST),
    commands=Key(many(OBJECT), None),
    dice=Key(typed(dict[str, Given]), None),
    after=Key(COUNT, None),
    joined=Key(FLAG, None),
    dropped=Key(many(typed(Dropped)), None),
)


class History:
    """Follows the state from tap to tap, since what one part refers to may have been saved in another."""

    def __init__(self, encounter: Encounter, parts: Mapping[str, Mapping[str, Key]] = PARTS) -> None:
        self._entries = list(encounter.names)
        self._kinds = {name: Kind(Record(keys).check) for name, keys in parts.items() if name != "fighter"}
        self._fighter = Kind(Record(parts["fighter"]).check)
        self._bounds = Bounds(0, len(encounter.sides), len(self._entries))
        self._first_sides = len(encounter.sides)
        self._state: Json = {}
        self._next_id: int | None = None
        self._so_far: list[tuple[Json, dict[str, Kind], Bounds, int | None]] = []
        """What was known after each tap, since a changed line goes on from an earlier one."""

    def check(self, taps: object) -> None:
        """Raises `InputError`, with the place of the first thing that no fight could have saved."""
        check_at("steps", many(Kind(self._check_tap)), taps, self._bounds)

    def ends_soundly(self, taps: list[Any], position: int) -> bool:
        """The quick check: of each tap's outline, and of the state at `position` alone."""
        state: Json = {}
        try:
            many(Kind(_TAP.check)).check(taps, self._bounds)
            if any(tap.get("after", -1) >= index for index, tap in enumerate(taps)):
                return False
            for index in line_of_play(taps, position - 1):
                state |= taps[index]["set"]
            self.check([{"do": "start", "set": state, "events": taps[position - 1]["events"]}])
        except InputError:
            return False
        return True

    def _check_tap(self, tap: Any, bounds: Bounds) -> None:
        _TAP.check(tap, bounds)
        if "after" in tap:
            check_at("after", whole(0, len(self._so_far) - 1), tap["after"], bounds)
            self._state, self._kinds, self._bounds, self._next_id = self._so_far[tap["after"]]
        check_at("set", Kind(self._check_parts), tap["set"], self._bounds)
        check_at("events", many(Kind(self.check_event)), tap["events"], self._bounds)
        self._so_far.append((self._state, self._kinds, self._bounds, self._next_id))

    def check_event(self, event: Any, bounds: Bounds) -> None:
        check_event(event, bounds)
        if self._next_id not in (None, event["id"]):
            raise InputError("save.impossible", ("id",), text=event["id"])
        self._next_id = event["id"] + 1

    def _check_parts(self, changed: Json, bounds: Bounds) -> None:
        size = changed["fight"].get("size") if isinstance(changed.get("fight"), dict) else None
        if type(size) is int and bounds.fighters < size <= limits.COMBATANTS:
            self._kinds = self._kinds | {
                f"fighter {id}": self._fighter for id in range(bounds.fighters, size)
            }
            bounds = self._bounds = bounds._replace(fighters=size)
        joined = changed["fight"].get("joined") if isinstance(changed.get("fight"), dict) else None
        if isinstance(joined, list) and bounds.sides < self._first_sides + len(joined) <= limits.SIDES:
            bounds = self._bounds = bounds._replace(sides=self._first_sides + len(joined))
        for part, value in changed.items():
            if part not in self._kinds:
                raise InputError("save.unknown", (shown(part),))
            check_at(part, self._kinds[part], value, bounds)
            if "entry" in value and value.get("arms"):
                own = isinstance(value["entry"], dict)
                entry = read_combatant(value["entry"]) if own else self._entries[value["entry"]]
                _require(value["arms"] < len(entry.arms), part, "arms", value["arms"])
        self._state = self._state | changed
        if len(self._state) < len(self._kinds):
            raise InputError("save.missing", (min(self._kinds.keys() - self._state.keys()),))
        self._check_references(self._state["fight"], self._state["agenda"]["ties"])

    def _check_references(self, fight: Json, ties: list[list[list[int]]]) -> None:
        _require(fight["size"] == self._bounds.fighters, "fight", "size", fight["size"])
        _require(len(fight["sides"]) == self._bounds.sides, "fight", "sides", fight["sides"])
        joined = fight.get("joined", [])
        _require(self._first_sides + len(joined) == self._bounds.sides, "fight", "joined", joined)
        _require(all(ties), "agenda", "ties", [])
        for part, key, places in (
            ("fight", "queue", fight["queue"]),
            *(("agenda", "ties", tie) for tie in ties),
        ):
            for id, index in places:
                _require(index < len(self._state[f"fighter {id}"].get("acts", ())), part, key, index)


def _require(holds: bool, part: str, key: str, value: object) -> None:
    if not holds:
        raise InputError("save.impossible", (part, key), text=shown(value))
