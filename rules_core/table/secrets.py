"""What the players may see. What is not listed here stays secret.

An event is judged as it happens, and again as it is shown, since somebody in it may have been hidden since.
"""

from collections.abc import Collection, Iterable, Mapping
from typing import Literal, cast

from rules_core.fight.events import Event, Seen
from rules_core.fight.state import Fight, Fighter

Secret = Literal["foes", "notes", "conditions"]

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
    "morale": "side names outcome",
    "ground": "feet abreast",
    "move": "movement feet",
    "rank": "outcome",
    "stunned_still": "",
    **dict.fromkeys(("summoned", "vanishes"), ""),
    "changes_side": "side",
    "split": "",
    "zone": "name outcome",
    "moved": "feet",
    "image": "left",
    "at_random": "outcome",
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
    **dict.fromkeys(("ruling.front", "ruling.behind"), ""),
    "ruling.plan": "do",
    "ruling.spell_back": "spell",
    "ruling.corrected": "count hp hp_change",
    "stun": "count damage hp_before",
    "upkeep": "cause name count hp hp_change",
    "minor": "action",
    **dict.fromkeys(("harm", "healed", "vigour"), "count hp hp_change"),
    "power": "source",
    "loss": "name count total",
    "restored": "name count",
    "absorbed": "name count left",
    "stance": "name outcome",
}
"""What they may also see where only their own characters are concerned."""


def in_sight(fighter: Fighter) -> bool:
    return not fighter.entry.hidden and fighter.absent not in ("due", "removed")


def unknown_to_players(fight: Fight) -> set[int]:
    """The ids of the hidden, and of those who have never arrived."""
    unknown = {fighter.id for fighter in fight.fighters if fighter.entry.hidden or fighter.absent == "due"}
    late = {each.id for each in fight.fighters if each.absent == "removed" and each.entry.arrives > 1}
    if late:
        late -= {event["actor_id"] for event in fight.log or () if event["type"] == "arrives"}
    return unknown | late


def secrets_in(fight: Fight) -> list[Secret]:
    """What a copy of the whole fight would tell the players, beyond their foes' numbers."""
    entries = [*fight.encounter.names, *(fighter.entry for fighter in fight.fighters)]
    found: dict[Secret, object] = {
        "foes": unknown_to_players(fight),
        "notes": fight.encounter.notes
        or any(entry.notes for entry in entries)
        or any(event["type"] == "ruling" and event.get("text") for event in fight.log or ()),
        "conditions": any(each.secret for fighter in fight.fighters for each in fighter.conditions)
        or any(event.get("secret") for event in fight.log or ()),
    }
    return [kind for kind, holds in found.items() if holds]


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
            if unseen := [name for name in _names_listed(event) if name not in names]:
                event["unseen"] = unseen


def _names_listed(event: Event) -> list[str]:
    surprised = event.get("surprised")
    return [
        *(roll["name"] for roll in event.get("rolls", ())),
        *event.get("targets", ()),
        *event.get("names", ()),
        *(surprised if isinstance(surprised, list) else ()),
    ]


def _seen(fight: Fight, event: Event) -> Seen | None:
    involved = [
        fight.fighters[id] for id in (event.get("actor_id"), event.get("target_id")) if id is not None
    ]
    if event.get("secret") or _measures_from_the_hidden(fight, event):
        return None
    if not all(map(in_sight, involved)):
        return "felt" if in_sight(involved[-1]) and _is_felt(fight, event) else None
    if involved and all(map(is_theirs, involved)) and _kind(event) in _OF_THEIR_OWN:
        return "whole"
    return "outline" if _kind(event) in _OF_ANYBODY else None


def _measures_from_the_hidden(fight: Fight, event: Event) -> bool:
    """The opening distance, or a change of rank, means that there are foes, who may all be hidden."""
    if event["type"] == "ground":
        there: Iterable[Fighter] = (
            f for f in fight.fighters if f.entry.at is None and f.side.entry.at is None
        )
    elif event["type"] == "rank":
        at = fight.fighters[event["actor_id"]].at
        there = (fighter for fighter in fight.fighters if fighter.at == at)
    else:
        return False
    return len({fighter.side.team for fighter in there if in_sight(fighter)}) < 2


def _is_felt(fight: Fight, event: Event) -> bool:
    """The party feels a hidden foe's blow all the same."""
    party = {side.team for side in fight.sides if side.entry.players}
    return event["type"] == "attack" and fight.fighters[event["target_id"]].side.team in party


def as_seen(fight: Fight, event: Event, known: Collection[int], names: Mapping[str, str]) -> Event | None:
    """A copy with only what the players may know, or None if they may know nothing of it.

    `known` has the ids of the combatants that they know of now. `names` gives their word for each combatant
    and side that they know of, by the referee's.
    """
    seen, kind = event.get("seen"), _kind(event)
    side = event.get("side") or event.get("winner")
    if not seen or (side and side not in names) or ("target_id" in event and event["target_id"] not in known):
        return None
    if "actor_id" in event and event["actor_id"] not in known:
        if not _is_felt(fight, event):
            return None
        seen = "felt"
    allowed = [*_ALWAYS, "actor_id", "target_id", *_OF_ANYBODY.get(kind, "").split()]
    allowed += _OF_THEIR_OWN.get(kind, "").split() if seen == "whole" else []
    shown = cast(Event, {key: value for key, value in event.items() if key in allowed} | {"seen": seen})
    if seen == "felt":
        del shown["actor"], shown["actor_id"]
    unseen = set(event.get("unseen", ()))

    def theirs(listed: Iterable[str]) -> list[str]:
        return [names[name] for name in listed if name in names and name not in unseen]

    if "rolls" in shown:
        shown["rolls"] = [
            {"name": name, "die": roll["die"] + roll.get("modifier", 0)}
            for roll in shown["rolls"]
            for name in theirs([roll["name"]])
        ]
    if "targets" in shown:
        shown["targets"] = theirs(shown["targets"])
    if "names" in shown:
        shown["names"] = theirs(shown["names"])
    if isinstance(surprised := shown.get("surprised"), list):
        shown["surprised"] = theirs(surprised)
    if kind == "turn_undead" and "names" in event:
        shown["count"] = len(theirs(event["names"][: event["count"]]))
    # These say nothing without somebody to say it of.
    is_about_a_list = kind in ("initiative", "full_attack", "turn_undead", "morale") and _names_listed(event)
    return None if is_about_a_list and not theirs(_names_listed(event)) else shown


def unmarked(log: Iterable[Event]) -> list[Event]:
    """The log as the command line gives it."""
    return [
        cast(Event, {key: value for key, value in event.items() if key not in ("seen", "unseen")})
        for event in log
    ]
