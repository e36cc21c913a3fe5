"""What the players may see. It is decided as each event happens, and what is not listed stays secret."""

from collections.abc import Iterable
from typing import cast

from rules_core.fight.events import Event, Seen
from rules_core.fight.state import Fight, Fighter

_ALWAYS = ("id", "because", "type", "round", "phase", "beat", "simultaneous", "what", "actor", "target")
_OF_ANYBODY = {
    **dict.fromkeys(("round", "recover", "contact_broken", "arrives", "drop", "in_step"), ""),
    **dict.fromkeys(
        ("hold", "withdraw", "turning", "loading", "delay", "ready", "helpless", "no_target"), ""
    ),
    **dict.fromkeys(("ruling.fled", "ruling.surrendered", "ruling.break_contact", "ruling.let_act"), ""),
    **dict.fromkeys(("ruling.amend", "ruling.unharmed", "ruling.alive"), ""),
    **dict.fromkeys(("ruling.damage", "ruling.saved", "ruling.amended", "ruling.corrected"), "count"),
    **dict.fromkeys(("surprised", "ruling.side"), "side"),
    "surprise": "side surprised",
    "initiative": "rolls surprised",
    "pass": "place",
    "attack": "result damage kind special fumble",
    "full_attack": "targets hits",
    "stun": "costs",
    "stunned": "count left",
    "down": "outcome",
    "arms": "weapon",
    "casting": "count",
    "spell": "outcome",
    "concentrates": "",
    **dict.fromkeys(("condition", "condition_ends", "ruling.condition_back"), "name"),
    **dict.fromkeys(("slain", "gets_up", "ruling.overcome"), ""),
    **dict.fromkeys(("save", "manoeuvre"), "name outcome"),
    "power": "targets",
    "ray": "result",
    "harm": "damage damage_type",
    "turn_undead": "count outcome",
    "curtailed": "left",
    "morale": "side outcome",
    "end": "outcome winner",
}
"""By type, the fields that anybody watching could tell."""
_OF_THEIR_OWN = {
    **dict.fromkeys(("casting", "concentrates", "spell", "no_spell"), "spell"),
    **dict.fromkeys(("ruling.damage", "ruling.saved", "ruling.amended", "ruling.heal"), "count hp hp_change"),
    **dict.fromkeys(("ruling.bleeds", "ruling.bound", "ruling.let_fall", "ruling.unstun"), ""),
    **dict.fromkeys(("ruling.back_in_tie", "ruling.stops", "ruling.steps_in"), ""),
    **dict.fromkeys(("ruling.temporary", "ruling.owed"), "count"),
    "ruling.condition": "name effect",
    "ruling.spell_back": "spell",
    "ruling.corrected": "count hp hp_change",
    "stun": "count damage hp_before",
    "upkeep": "cause name count hp hp_change",
    "minor": "action",
    **dict.fromkeys(("harm", "healed", "vigour"), "count hp hp_change"),
    "power": "source",
    "loss": "name count total",
    "stance": "name outcome",
}
"""What they may also see where only their own characters are concerned."""


def in_sight(fighter: Fighter) -> bool:
    return not fighter.entry.hidden and fighter.absent not in ("due", "removed")


def is_theirs(fighter: Fighter) -> bool:
    """A foe that has come over still keeps its numbers to itself."""
    return fighter.profile.players and fighter.side.entry.players


def _kind(event: Event) -> str:
    return f"ruling.{event['what']}" if event["type"] == "ruling" else event["type"]


def mark_seen(fight: Fight, events: Iterable[Event]) -> None:
    """Judge events that have just happened, by who is now in sight and on whose side."""
    there = [fighter for fighter in fight.fighters if in_sight(fighter)]
    sides = {name for fighter in there for name in (fighter.side.name, fighter.side.team)}
    names = sides | {fighter.name for fighter in there}
    for event in events:
        if (event.get("side") or event.get("winner")) in (None, *sides) and (seen := _seen(fight, event)):
            event["seen"] = seen
            listed = [roll["name"] for roll in event.get("rolls", ())] + event.get("targets", [])
            listed += surprised if isinstance(surprised := event.get("surprised"), list) else []
            if unseen := [name for name in listed if name not in names]:
                event["unseen"] = unseen


def _seen(fight: Fight, event: Event) -> Seen | None:
    involved = [
        fight.fighters[id] for id in (event.get("actor_id"), event.get("target_id")) if id is not None
    ]
    if event.get("secret"):
        return None
    if not all(map(in_sight, involved)):
        # What a hidden foe does to the party is felt all the same.
        party = {side.team for side in fight.sides if side.entry.players}
        felt = event["type"] == "attack" and in_sight(involved[-1]) and involved[-1].side.team in party
        return "felt" if felt else None
    if involved and all(map(is_theirs, involved)) and _kind(event) in _OF_THEIR_OWN:
        return "whole"
    return "outline" if _kind(event) in _OF_ANYBODY else None


def as_seen(event: Event) -> Event:
    """A copy of one that is marked as seen, with only what the players may know."""
    kind, unseen = _kind(event), event.get("unseen", [])
    allowed = [*_ALWAYS, "actor_id", "target_id", *_OF_ANYBODY.get(kind, "").split()]
    allowed += _OF_THEIR_OWN.get(kind, "").split() if event["seen"] == "whole" else []
    shown = cast(Event, {key: value for key, value in event.items() if key in allowed})
    if event["seen"] == "felt":
        del shown["actor"], shown["actor_id"]
    if "rolls" in shown:
        rolls = (roll for roll in shown["rolls"] if roll["name"] not in unseen)
        shown["rolls"] = [
            {"name": roll["name"], "die": roll["die"] + roll.get("modifier", 0)} for roll in rolls
        ]
    if "targets" in shown:
        shown["targets"] = [name for name in shown["targets"] if name not in unseen]
    if isinstance(shown.get("surprised"), list):
        shown["surprised"] = [name for name in cast(list[str], shown["surprised"]) if name not in unseen]
    return shown


def unmarked(log: Iterable[Event]) -> list[Event]:
    """The log as the command line gives it."""
    return [
        cast(Event, {key: value for key, value in event.items() if key not in ("seen", "unseen")})
        for event in log
    ]
