"""The open fights, and what the page asks of them."""

import json

from rules_core.encounter import limits, read_encounter, values
from rules_core.encounter.model import Json
from rules_core.encounter.switches import REVISION, SWITCHES
from rules_core.errors import InputError
from rules_core.fight.command import Command
from rules_core.fight.rulings.company import own_sheet
from rules_core.fight.rulings.morale import morale_due
from rules_core.fight.table import Table
from rules_core.formats.saves import DAMAGE, read_save
from rules_core.narration import board
from rules_core.narration.card import card
from rules_core.narration.lines import line
from rules_core.narration.players import players_view
from rules_core.narration.sheet import sheet as sheet_of
from rules_core.narration.text import markdown
from rules_core.words import say

_MOST_OPEN = 4
_open: dict[str, Table] = {}


def _keep(id: str, table: Table) -> None:
    _open.pop(id, None)
    _open[id] = table
    if len(_open) > _MOST_OPEN:
        del _open[next(iter(_open))]


def _table(request: Json) -> Table:
    if request["id"] not in _open:
        raise InputError("fight.not_open")
    return _open[request["id"]]


def start(request: Json) -> Json:
    seed = values.whole(request["seed"], 0, limits.SEED)
    table = Table.start(
        read_encounter(request["encounter"]), seed, values.whole(request.get("roller") or 0, 0, limits.SEED)
    )
    _keep(request["id"], table)
    return _update(table, 0, request["lang"])


def open_save(request: Json) -> Json:
    table = read_save(request["save"])
    try:
        update = _update(table, 0, request["lang"])
    except DAMAGE as error:
        raise InputError("fight.damaged") from error
    _keep(request["id"], table)
    return update


def do(request: Json) -> Json:
    table = _table(request)
    last = table.steps[-1]
    try:
        table.do(request["command"])
        return _update(table, len(table.steps) - (table.steps[-1] is not last), request["lang"])
    except InputError:
        raise
    except DAMAGE as error:
        # Damage deep in a save can show only when that part is played. The page opens its own copy again.
        del _open[request["id"]]
        raise InputError("fight.step_failed", reason=repr(error)) from error


def _update(table: Table, first: int, lang: str) -> Json:
    """The steps from `first` on, their lines of the log, and the view."""
    steps = table.steps[first:]
    index = len(table.log) - sum(len(step["events"]) for step in table.steps[first : table.position])
    lines = []
    for step in steps:
        lines.append([_line(table, event, index + n, lang) for n, event in enumerate(step["events"])])
        index += len(step["events"])
    position, length = table.position, len(table.steps)
    shown = {"steps": steps, "lines": lines, "view": _view(table, lang)}
    return {"revision": REVISION, "position": position, "length": length, "from": first} | shown


def _line(table: Table, event: Json, index: int, lang: str) -> Json:
    shown = line(event, lang)
    fighters, actor = table.fight.fighters, event.get("actor_id")
    if actor is not None and actor < len(fighters):
        shown["side"] = fighters[actor].side.id
    shown |= {role: event[f"{role}_id"] for role in ("actor", "target") if role in event}
    if event["type"] == "attack":
        shown |= {"event": index, "result": event["result"]}
    return shown


def _view(table: Table, lang: str) -> Json:
    fight = table.fight
    return {
        "name": table.encounter.name,
        "round": fight.round,
        "under_way": fight.under_way and not fight.over,
        "over": fight.over,
        "can_undo": table.position > 1,
        "can_redo": table.position < len(table.steps),
        "rules": {switch: getattr(fight.rules, switch) for switch in SWITCHES},
        "sides": board.roster(fight, lang),
        "ribbon": board.ribbon(fight, lang),
        "card": card(fight, table.question, lang),
        "morale": [
            {"side": side.id, "text": say(f"card.morale.{level}", lang, side=side.name)}
            for side, level in morale_due(fight)
        ],
    }


def sheet(request: Json) -> Json:
    fight = _table(request).fight
    return sheet_of(fight, Command(fight, request).who(), request["lang"])


def players(request: Json) -> Json:
    return players_view(_table(request).fight, request["lang"])


def save(request: Json) -> Json:
    return _table(request).save(request.get("history", True))


def party(request: Json) -> list[Json]:
    """The players' sides as an encounter's, with the wounds that they now carry. The dead stay behind."""
    table = _table(request)
    sides = []
    for side, written in zip(table.fight.sides, table.encounter.source["sides"], strict=True):
        members = [
            own_sheet(fighter)
            | ({"wounds": fighter.max_hp - fighter.hp} if fighter.hp < fighter.max_hp else {})
            for fighter in table.fight.fighters
            if side.id == (fighter.side.id if fighter.turned_from is None else fighter.turned_from)
            and not fighter.dead
        ]
        if side.entry.players:
            sides.append(
                {key: value for key, value in written.items() if key != "surprised"} | {"combatants": members}
            )
    return sides


def export(request: Json) -> Json:
    table, lang = _table(request), request["lang"]
    fight = table.fight
    if request.get("as") == "json":
        combatants = [{"name": fighter.name, "hp": fighter.hp} for fighter in fight.fighters]
        result = {"log": table.log, "combatants": combatants, "winner": fight.winner, "seed": table.seed}
        return {"text": json.dumps(result, ensure_ascii=False)}
    return {"text": markdown(table.encounter.name, table.seed, table.log, board.roster(fight, lang), lang)}


OPS = {
    "start": start,
    "open": open_save,
    "do": do,
    "sheet": sheet,
    "players": players,
    "save": save,
    "party": party,
    "export": export,
}
