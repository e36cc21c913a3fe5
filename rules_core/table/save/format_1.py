"""Bringing a save of format 1 up to date.

It kept all answers in one table, and its events had no ids, causes or marks for the players.
"""

from typing import Any

from rules_core.encounter import limits
from rules_core.encounter.model import Encounter, Json
from rules_core.fight.dice import DiceSource
from rules_core.fight.events import Details, Edge, Event
from rules_core.table.save import schema
from rules_core.table.save.checking import PARTS, History
from rules_core.table.save.kinds import (
    COUNT,
    FIGHTER_ID,
    OBJECT,
    TEXT,
    WHOLE,
    Bounds,
    Key,
    Kind,
    Record,
    many,
    one_of,
    record,
    row,
    typed,
    whole,
)
from rules_core.table.save.schema import OFF, load_state
from rules_core.table.save.spell_marks import with_conditions
from rules_core.table.save.steps import ANSWERS
from rules_core.table.save.taps import Tap
from rules_core.table.secrets import mark_seen


class _KeptRoll(Details):
    why: list[str]


_ACT = Record({**schema.ACT.keys, "roll": Key(typed(_KeptRoll), None)})
_CONDITION = record(
    id=Key(WHOLE),
    name=Key(TEXT),
    until=Key(WHOLE, None),
    anchor=Key(FIGHTER_ID, None),
    edge=Key(one_of(Edge), "round"),
    helpless=OFF,
    **dict.fromkeys(("hit", "damage", "ac", "hp"), Key(whole(-limits.MODIFIER, limits.MODIFIER), 0)),
)
_IDS = Key(many(FIGHTER_ID), [])
_PARTS = PARTS | {
    "fighter": {
        **PARTS["fighter"],
        "carries_on": OFF,
        "touch": Key(TEXT, ""),
        "touch_round": Key(WHOLE, 0),
        "will_save": OFF,
        "conditions": Key(many(Kind(_CONDITION.check)), []),
        "spell": Key(row(TEXT, COUNT, COUNT, COUNT, COUNT), None),
        "acts": Key(many(Kind(_ACT.check)), []),
    },
    "fight": {**PARTS["fight"], "moment": Key(COUNT, 0), "eventful": _IDS, "passes": _IDS, "unsettled": _IDS},
    "table": {**PARTS["table"], "answers": Key(ANSWERS), "question": Key(OBJECT)},
}
_OF_A_BLOW = ("attack", "confirm", "damage", "extra", "hit", "critical", "outcome")
_FOLLOWS = {"stun": "wound", "down": "wound", "spell": "wound", "stunned": "stun", "drop": "stun"}


class _History(History):
    def check_event(self, event: Any, bounds: Bounds) -> None:
        OBJECT.check(event, bounds)
        super().check_event(event | {"id": self._next_id or 0}, bounds)


def migrate(taps: Any, encounter: Encounter) -> list[Tap]:
    _History(encounter, _PARTS).check(taps)
    old: Json = {}
    before: Json = {}
    migrated, log, fight = [], _Log(), None
    for tap in taps:
        old |= tap["set"]
        state, events = _state(old), [log.add(event) for event in tap["events"]]
        # Who is in sight changes only by a ruling or an arrival.
        if fight is None or any(event["type"] in ("ruling", "arrives") for event in events):
            fight = load_state(encounter, state, DiceSource(0).draw, None)
        mark_seen(fight, events)
        changed = {part: value for part, value in state.items() if before.get(part) != value}
        migrated.append(Tap(do=tap["do"], set=changed, events=events))
        if tap["do"] == "resolve_on":
            migrated[-1]["joined"] = True
        before = state
    return migrated


def _state(old: Json) -> Json:
    def answers(roller: str, *purposes: str) -> Json:
        kept = old["table"]["answers"].items()
        found = {
            key: each
            for key, each in kept
            if key.startswith(roller) and any(f"/{p}/" in key for p in purposes)
        }
        return {"answers": found} if found else {}

    fight = {key: value for key, value in old["fight"].items() if key not in ("moment", "eventful", "passes")}
    question, dice = old["table"]["question"], answers("", "surprise", "initiative", "roll_off")
    fight["unsettled"] = [{"settle": {"victim": id}} for id in fight.get("unsettled", ())]
    passes = old["fight"].get("passes", [])
    if question.get("purpose") == "concentration" and fight["unsettled"]:
        fight["steps"], fight["unsettled"] = [*fight["unsettled"], {"victory": {}}], []
    elif passes:
        first = {"roll_for_pass": {"flyer": passes[0]} | dice}
        fight["steps"] = [first, *({"approach": {"flyer": id}} for id in passes[1:])]
    elif (stage := fight.get("stage", "surprise")) in ("surprise", "initiative"):
        fight["opening"] = {"surprise" if stage == "surprise" else "round": dice}

    state = old | {"fight": fight, "table": {"drawn": old["table"]["drawn"]}}
    next_acts: dict[int, int] = {}
    for id, index in (place for tie in (fight["queue"], *reversed(old["agenda"]["ties"])) for place in tie):
        next_acts.setdefault(id, index)
    for id in range(fight["size"]):
        fighter = state[f"fighter {id}"] = dict(old[f"fighter {id}"])
        if fighter.pop("carries_on", False) and fight.get("stage") != "beats" and id not in next_acts:
            fighter.pop("doing", None), fighter.pop("acts", None)
        if "conditions" in fighter:
            fighter["conditions"] = list(map(_condition, fighter["conditions"]))
        if "spell" in fighter:
            fighter["spell"] = dict(
                zip(("name", "segments", "round", "beat", "due"), fighter["spell"], strict=True)
            )
        if "acts" in fighter:
            # Answers that belong to no blow still to come were left behind by mistake, and are dropped.
            own = answers(f"fighter {id}/", *_OF_A_BLOW)
            fighter["acts"] = [
                _act(act) | (own if next_acts.get(id) == n else {}) for n, act in enumerate(fighter["acts"])
            ]
        state[f"fighter {id}"] = with_conditions(fighter)
    return state


def _condition(old: Json) -> Json:
    """It keeps its own numbers, and is not looked up by name."""
    numbers: Json = {key: old[key] for key in ("hit", "damage", "ac") if key in old}
    numbers |= {"no_actions": True} if old.get("helpless") else {}
    influence = {"name": old["name"], "numbers": {"value": numbers}, "hp": old.get("hp", 0)}
    return {key: old[key] for key in ("id", "until", "anchor", "edge") if key in old} | {
        "influence": influence
    }


def _act(act: Json) -> Json:
    if "roll" not in act:
        return act
    return act | {
        "roll": {key: value for key, value in act["roll"].items() if key != "why"},
        "roll_why": act["roll"]["why"],
    }


class _Log:
    """Gives events their ids, and the causes that follow from their order."""

    def __init__(self) -> None:
        self._count = 0
        self._latest: dict[tuple[str, int | None], int] = {}
        self._amends = 0

    def add(self, old: Event) -> Event:
        event, kind = old.copy(), old["type"]
        event["id"], self._count = self._count, self._count + 1
        actor, victim = event.get("actor_id"), event.get("target_id", event.get("actor_id"))
        follows = (
            "down" if event.get("cause") == "bleeding" else "wound" if kind == "touch" else _FOLLOWS.get(kind)
        )
        cause = self._latest.get((follows or "", victim if kind == "touch" else actor))
        if (
            cause is not None
            and event.get("outcome") != "cast"
            and event["why"][0] not in ("referee.ruling", "I7.forgoes")
        ):
            event["because"] = cause
        if event.get("what") == "amend":
            self._amends = event["amends"]
        elif event.get("what") == "amended":
            event["amends"] = self._amends
        self._latest["wound" if "hp_change" in event else kind, victim] = event["id"]
        return event
