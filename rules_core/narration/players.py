"""The fight as the players may see it. `table/secrets.py` decides what that is."""

from itertools import groupby, takewhile
from typing import NotRequired, TypedDict

from rules_core.attack.profile import changed
from rules_core.fight.events import Event
from rules_core.fight.resolve.reports import shown_ac
from rules_core.fight.state import Fight, Fighter
from rules_core.narration import board
from rules_core.narration.effect_lines import title
from rules_core.narration.line_shapes import PlainLine
from rules_core.narration.lines import plain_line, working
from rules_core.narration.movements import is_movement, movement_sentence, summed_up
from rules_core.narration.players_names import players_names
from rules_core.narration.ribbon import RibbonPhase, ribbon
from rules_core.narration.strip import Strip, strip
from rules_core.table.secrets import as_seen, in_sight, is_theirs
from rules_core.words import say

ROUNDS_SHOWN = 3


class SeenTile(TypedDict):
    name: str
    standing: bool
    up: bool
    states: list[str]

    # Only for the players' own characters.
    ac: NotRequired[int]
    hp: NotRequired[int]
    max_hp: NotRequired[int]
    temporary_hp: NotRequired[int]
    bleeding: NotRequired[bool]


class SeenSide(TypedDict):
    id: int
    name: str
    fighters: list[SeenTile]


class PlayersView(TypedDict):
    """Links for players carry this, so a change to it is a change to their format (`docs/storage.md`)."""

    round: int
    sides: list[SeenSide]
    ribbon: list[RibbonPhase]
    lines: list[PlainLine]
    strip: NotRequired[Strip]


def players_view(fight: Fight, lang: str) -> PlayersView:
    """Sides, lines and beats are numbered afresh, since a gap would show that something was left out."""
    names = players_names(fight)
    sides: list[SeenSide] = []
    side_ids: dict[int, int] = {}
    for side in board.roster(fight, lang):
        rows = ((row, fight.fighters[row["id"]]) for row in side["fighters"])
        shown = [
            _row(fight, row, fighter, names[fighter.id], lang)
            for row, fighter in rows
            if fighter.id in names and in_sight(fighter)
        ]
        if shown:
            side_ids[side["id"]] = len(sides)
            sides.append({"id": len(sides), "name": side["name"], "fighters": shown})
    phases = ribbon(fight, lang, names=names)
    for group in (group for phase in phases for beat in phase["beats"] for group in beat["who"]):
        group["side"] = side_ids.get(group["side"], 0)
    lines = _lines(fight, _recent_events(fight, names), side_ids, lang)
    view: PlayersView = {"round": fight.round, "sides": sides, "ribbon": phases, "lines": lines}
    if ground := strip(fight, lang, names):
        view["strip"] = ground
        for standing in (each for place in ground["places"] for each in place["groups"]):
            standing["side"] = side_ids[standing["side"]]
    return view


def _row(fight: Fight, row: board.Tile, fighter: Fighter, name: str, lang: str) -> SeenTile:
    states = board.states(fight, fighter, lang, secrets=False)
    shown = SeenTile(name=name, standing=row["standing"], up=row["up"], states=[])
    if is_theirs(fighter):
        shown |= {"ac": _ac_known(fight, fighter), "hp": row["hp"], "max_hp": row["max_hp"]}
        shown |= {"temporary_hp": row["temporary_hp"], "bleeding": row["bleeding"]}
    elif fighter.absent or (fighter.hp <= 0 and not row["standing"]):
        states = states[:1]
    else:
        states = [state for state in states if state == say("state.stunned", lang)]
        states += [
            title(each.influence.name, lang)
            for each in fighter.conditions
            if each.influence.name and not each.secret
        ]
    return shown | {"states": states}


def _ac_known(fight: Fight, fighter: Fighter) -> int:
    """Without what a secret condition does to it."""
    known = tuple(each.influence for each in fighter.conditions if not each.secret)
    return shown_ac(fight.rules, changed(fighter.profile, conditions=known).ac)


def _recent_events(fight: Fight, names: dict[int, str]) -> list[Event]:
    """Those of the last rounds, as the players may see them and under the names that they use."""
    latest = takewhile(lambda event: event["round"] > fight.round - ROUNDS_SHOWN, reversed(fight.log or []))
    recent = list(latest)[::-1]
    sides = {fight.fighters[id].side for id in names}
    words = {name: name for side in sides for name in (side.name, side.team)}
    # A combatant may have been renamed since, and lists in the log hold only names.
    for event in recent:
        if event.get("actor_id") in names:
            words[event["actor"]] = names[event["actor_id"]]
        if event.get("target_id") in names:
            words[event["target"]] = names[event["target_id"]]
    words |= {fight.fighters[id].name: name for id, name in names.items()}
    seen = [shown for event in recent if (shown := as_seen(fight, event, names, words))]
    for event in seen:
        if "actor_id" in event:
            event["actor"] = names[event["actor_id"]]
        if "target_id" in event:
            event["target"] = names[event["target_id"]]
    return seen


def _lines(fight: Fight, events: list[Event], side_ids: dict[int, int], lang: str) -> list[PlainLine]:
    shared = {alike[0]["id"]: alike for alike in summed_up(events)}
    events = [alike[0] for alike in shared.values()]
    ids = {event["id"]: place for place, event in enumerate(events)}
    castings = {event["id"] for event in events if event["type"] == "spell"}
    for event in events:
        if event["type"] == "power" and event.get("because") in castings:
            # The players get no reasons, and without this one the line would name the spell a second time.
            event["why"] = [*event.get("why", ()), "P2.spell"]
    lines: list[PlainLine] = []
    hides_any = any(fighter.entry.hidden for fighter in fight.fighters)
    for beat, (_, group) in enumerate(groupby(events, lambda event: (event["round"], event["beat"]))):
        in_beat = list(group)
        teams = {_team_acting(fight, event) for event in in_beat if event.get("simultaneous")}
        for event in in_beat:
            if not is_movement(event):
                event.setdefault("actor", say("log.unseen", lang))
            line = plain_line(event, lang) | {"id": len(lines), "beat": beat}
            if len(shared[event["id"]]) > 1:
                line["text"] = movement_sentence(shared[event["id"]], lang)
            line["because"] = None if line["because"] is None else ids.get(line["because"])
            if hides_any and len(teams) < 2:
                # One side alone in a simultaneous beat would show that the other is hidden.
                line["together"] = False
            if "actor_id" in event and (side := fight.fighters[event["actor_id"]].side.id) in side_ids:
                line["side"] = side_ids[side]
            if event["seen"] == "whole":
                line["working"] = working(event, lang)
            lines.append(line)
    return lines


def _team_acting(fight: Fight, event: Event) -> str | None:
    return fight.fighters[event["actor_id"]].side.team if "actor_id" in event else None
