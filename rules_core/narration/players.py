"""The fight as the players may see it. `table/secrets.py` decides what that is."""

from itertools import takewhile
from typing import NotRequired, TypedDict

from rules_core.fight.events import Event
from rules_core.fight.state import Fight, Fighter
from rules_core.narration import board
from rules_core.narration.effect_lines import title
from rules_core.narration.line_shapes import PlainLine
from rules_core.narration.lines import plain_line, working
from rules_core.narration.ribbon import RibbonPhase, ribbon
from rules_core.table.secrets import as_seen, in_sight, is_theirs
from rules_core.words import say

ROUNDS_SHOWN = 3


class SeenTile(TypedDict):
    id: int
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
    round: int
    sides: list[SeenSide]
    ribbon: list[RibbonPhase]
    lines: list[PlainLine]


def players_view(fight: Fight, lang: str) -> PlayersView:
    sides: list[SeenSide] = []
    for side in board.roster(fight, lang):
        rows = ((row, fight.fighters[row["id"]]) for row in side["fighters"])
        if shown := [_row(fight, row, fighter, lang) for row, fighter in rows if in_sight(fighter)]:
            sides.append({"id": side["id"], "name": side["name"], "fighters": shown})
    recent = takewhile(lambda event: event["round"] > fight.round - ROUNDS_SHOWN, reversed(fight.log or []))
    lines = [_line(fight, event, lang) for event in reversed(list(recent)) if "seen" in event]
    return {
        "round": fight.round,
        "sides": sides,
        "ribbon": ribbon(fight, lang, secrets=False),
        "lines": lines,
    }


def _row(fight: Fight, row: board.Tile, fighter: Fighter, lang: str) -> SeenTile:
    states = board.states(fight, fighter, lang, secrets=False)
    shown = SeenTile(id=row["id"], name=row["name"], standing=row["standing"], up=row["up"], states=[])
    if is_theirs(fighter):
        shown |= {"ac": row["ac"], "hp": row["hp"], "max_hp": row["max_hp"]}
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


def _line(fight: Fight, whole: Event, lang: str) -> PlainLine:
    event = as_seen(whole)
    event.setdefault("actor", say("log.unseen", lang))
    shown = plain_line(event, lang)
    if "actor_id" in event:
        shown["side"] = fight.fighters[event["actor_id"]].side.id
    if whole["seen"] == "whole":
        shown["working"] = working(event, lang)
    return shown
