"""The open fights, and what the page asks of them."""

import json
from typing import NotRequired, TypedDict, cast

from rules_core.encounter import limits, read_encounter, values
from rules_core.encounter.model import Json
from rules_core.encounter.written import WrittenEncounter
from rules_core.errors import InputError
from rules_core.fight.events import Event
from rules_core.fight.run import condition_keys, melee_rank, place_of
from rules_core.fight.state import Fighter
from rules_core.formats.saves import read_save, share_texts
from rules_core.narration import board
from rules_core.narration.abilities import (
    ConditionChip,
    KnownSpell,
    SavesToCall,
    condition_chips,
    known_spells,
    saves_to_call,
)
from rules_core.narration.changes import LineChanges, line_changes, may_be_changed
from rules_core.narration.group_turns import folds
from rules_core.narration.line_shapes import LogLine
from rules_core.narration.lines import line
from rules_core.narration.players import PlayersView, players_view
from rules_core.narration.sheet import Sheet
from rules_core.narration.sheet import sheet as sheet_of
from rules_core.narration.text import markdown
from rules_core.narration.view import FightView, fight_view
from rules_core.table.answers import RESOLVE_ON
from rules_core.table.command import Command
from rules_core.table.rulings.correction import CORRECTABLE
from rules_core.table.save.schema import FORMAT
from rules_core.table.save.taps import Tap
from rules_core.table.secrets import unmarked
from rules_core.table.table import Table

_MOST_OPEN = 4
_open: dict[str, Table] = {}
_loading: dict[str, list[object]] = {}


class LogExtent(TypedDict):
    latest: int
    """The first line of the last tap."""
    count: int
    kept: int
    """How many lines, from the first, the command has left as they were."""


class MoreToPlay(TypedDict):
    command: dict[str, str]
    last_round: int


# "from" cannot be the name of a field in a class.
_Taps = TypedDict("_Taps", {"from": int, "steps": list[Tap]})


class Update(_Taps):
    format: int
    revision: int
    position: int
    length: int
    log: LogExtent
    view: FightView
    more: NotRequired[MoreToPlay]


class FightFile(TypedDict):
    """These keys are a file format (`docs/storage.md`), and `formats/saves.py` checks them."""

    format: int
    kind: str
    revision: int
    encounter: WrittenEncounter
    seed: int
    position: int
    steps: list[object]


class Exported(TypedDict):
    text: str


def _keep(id: str, table: Table) -> None:
    _open.pop(id, None)
    _open[id] = table
    if len(_open) > _MOST_OPEN:
        del _open[next(iter(_open))]


def open_table(request: Json) -> Table:
    if request["id"] not in _open:
        raise InputError("fight.not_open")
    return _open[request["id"]]


def start(request: Json) -> Update:
    seed = values.whole(request["seed"], 0, limits.SEED)
    roller = values.whole(request.get("roller") or 0, 0, limits.SEED)
    app_dice, own = bool(request.get("app_dice")), bool(request.get("own"))
    table = Table.start(read_encounter(request["encounter"]), seed, roller, app_dice, own)
    _keep(request["id"], table)
    return _update(table, 0, request["lang"])


def load(request: Json) -> None:
    """Take some of a fight's taps ahead of `open`. All at once would need twice the memory."""
    if request["from"] == 0:
        _loading[request["id"]] = []
    if request["id"] not in _loading:
        raise InputError("fight.not_open")
    _loading[request["id"]] += share_texts(request["steps"])


def open_save(request: Json) -> Update:
    """Open a saved fight. The reply carries its taps only if they had to be migrated."""
    save = request["save"]
    _open.pop(request["id"], None)
    if request.get("loaded"):
        if request["id"] not in _loading:
            raise InputError("fight.not_open")
        save = save | {"steps": _loading.pop(request["id"])}
    table = read_save(save, request.get("checked", False))
    _keep(request["id"], table)
    return _update(table, len(table.taps) if save["format"] == FORMAT else 0, request["lang"])


def do(request: Json) -> Update:
    """If only a slice of the command was played, the reply has `more`: the command that goes on with it."""
    table = open_table(request)
    last, position, before = table.taps[-1], table.position, table.taps_in_force
    table.do(request["command"])
    update = _update(table, len(table.taps) if table.taps[-1] is last else position, request["lang"])
    update["log"]["kept"] -= _lines_since(before, table.taps_in_force)
    if request["command"]["do"] in ("resolve", RESOLVE_ON) and not table.fight.over:
        most = limits.ROUNDS_ON_A_GROUND if table.fight.ground else limits.ROUNDS
        draw_at = (table.fight.round // most + 1) * most
        update["more"] = {"command": {"do": RESOLVE_ON}, "last_round": draw_at}
    return update


def _lines_since(before: list[Tap], now: list[Tap]) -> int:
    """The lines of the taps that have come into force. It looks from the end, since a fight may be long."""
    shared = min(len(before), len(now))
    while shared and before[shared - 1] is not now[shared - 1]:
        shared -= 1
    return sum(len(tap["events"]) for tap in now[shared:])


def _update(table: Table, first: int, lang: str) -> Update:
    """The taps from `first` on, the view, and where in the log the last tap's lines begin and end."""
    count = len(table.log)
    latest = count - len(table.taps[table.position - 1]["events"])
    return {
        "format": FORMAT,
        "revision": table.encounter.revision,
        "position": table.position,
        "length": len(table.taps),
        "from": first,
        "steps": table.taps[first:],
        "log": {"latest": latest, "count": count, "kept": count},
        "view": fight_view(table, lang),
    }


def lines(request: Json) -> list[LogLine]:
    """The log from line `first` up to line `end`."""
    table, first, lang = open_table(request), request["first"], request["lang"]
    events = table.log[first : request["end"]]
    summed = folds(table.taps_in_force, events, lang)
    found = [_line(table, n, event, lang) for n, event in enumerate(events, first)]
    for shown in found:
        if shown["id"] in summed:
            shown["fold"] = summed[shown["id"]]
    return found


def _line(table: Table, n: int, event: Event, lang: str) -> LogLine:
    shown: LogLine = {**line(event, lang), "n": n}
    fighters, actor = table.fight.fighters, event.get("actor_id")
    if actor is not None and actor < len(fighters):
        shown |= {"actor": actor, "side": fighters[actor].side.id}
        if "reminder" in shown and "effect" in event and _is_played(fighters[actor], event.get("weapon", "")):
            del shown["reminder"]
    if "target_id" in event:
        shown["target"] = event["target_id"]
    if event["type"] in CORRECTABLE:
        shown["result"] = event.get("result", "hit")
    if may_be_changed(event):
        shown["event"] = event["id"]
    return shown


def _is_played(fighter: Fighter, weapon: str) -> bool:
    """Whether the weapon has an `on_hit`, in which case its printed `effect` needs no reminder."""
    return any(each.on_hit for arms in fighter.entry.arms for each in arms.attacks if each.name == weapon)


def changes(request: Json) -> LineChanges:
    """What "Change this line" offers for the `events` of one entry of the log."""
    return line_changes(open_table(request), request["events"], request["lang"])


def sheet(request: Json) -> Sheet:
    fight = open_table(request).fight
    return sheet_of(fight, Command(fight, request).who(), request["lang"])


def spells(request: Json) -> list[KnownSpell]:
    fight = open_table(request).fight
    return known_spells(fight, Command(fight, request).who(), request["lang"])


def conditions(request: Json) -> list[ConditionChip]:
    return condition_chips(open_table(request).fight, request["lang"])


def saves(request: Json) -> SavesToCall:
    return saves_to_call(open_table(request).fight, request["lang"])


def players(request: Json) -> PlayersView:
    return players_view(open_table(request).fight, request["lang"])


def save(request: Json) -> FightFile:
    return cast(FightFile, open_table(request).save(request.get("history", True)))


def export(request: Json) -> Exported:
    table, lang = open_table(request), request["lang"]
    fight = table.fight
    if request.get("as") == "json":
        combatants = [
            {
                "name": fighter.name,
                "hp": fighter.hp,
                "dead": fighter.dead,
                "conditions": condition_keys(fighter),
                "at": place_of(fight, fighter),
                "rank": melee_rank(fight, fighter),
            }
            for fighter in fight.fighters
        ]
        result = {
            "log": unmarked(table.log),
            "combatants": combatants,
            "winner": fight.winner,
            "seed": table.seed,
        }
        return {"text": json.dumps(result, ensure_ascii=False)}
    return {"text": markdown(table.encounter.name, table.seed, table.log, board.roster(fight, lang), lang)}


OPS = {
    "start": start,
    "load": load,
    "open": open_save,
    "do": do,
    "lines": lines,
    "changes": changes,
    "sheet": sheet,
    "spells": spells,
    "conditions": conditions,
    "saves": saves,
    "players": players,
    "save": save,
    "export": export,
}
