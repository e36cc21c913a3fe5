"""The only ways in which a party changes. Each goes in the journal, and a refused one changes nothing."""

from copy import deepcopy

from rules_core.campaign import lock, party
from rules_core.campaign.between import IN_CAMP
from rules_core.campaign.camp import Camp
from rules_core.campaign.finishing import finish
from rules_core.campaign.journal import travel, write_up
from rules_core.campaign.levelling import take_level
from rules_core.campaign.preparing import prepare
from rules_core.campaign.progress import follow_entries, follow_tables
from rules_core.campaign.record import Campaign, ChangeKind, JournalEntry, read_campaign
from rules_core.campaign.rooms import names_in
from rules_core.campaign.summary import ending_of
from rules_core.encounter.model import Json
from rules_core.errors import InputError
from rules_core.fight.dice import DiceSource
from rules_core.table.command import Command
from rules_core.table.table import Table


def make_change(before: Campaign, change: Json, seed: int, on: str, table: Table | None = None) -> Campaign:
    """`change` is such as `{"do": "rest", "days": 2}`, and `on` is the date. A fight needs its `table`."""
    after, dice = deepcopy(before), DiceSource(seed)
    lock.check_change(before, change)
    if change["do"] == "redo" and table and before["undone"]:
        _check_ending(before["undone"][-1], table)
    if change["do"] in ("undo", "redo"):
        _check_entry(before, change)
        return travel(after, forward=change["do"] == "redo")
    kind: ChangeKind = change["do"]
    if kind == "fight" and table:
        written = finish(after, table, change, dice)
    elif kind == "edit":
        written = party.edit(after, change["party"], change["began_with"], dice)
    elif kind == "prepare":
        written = prepare(after, change)
    elif kind == "level":
        written = take_level(after, change)
    elif kind == "rules":
        written = party.change_rules(after, change)
        follow_tables(before, after)
    else:
        camp = Camp(after, dice)
        had = {fighter: fighter.hp for fighter in camp.fight.fighters}
        written = IN_CAMP[kind](camp, Command(camp.fight, change))
        camp.write_back()
        if kind != "rest" and any(fighter.hp < hp for fighter, hp in had.items()):
            after["days_rested"] = 0
    if kind not in ("fight", "level", "rules"):
        follow_entries(before, after)
    if kind in ("edit", "rules", "adjust", "prepare") and after == before:
        return before
    entry = write_up(before, read_campaign(after), kind, on, written)
    if table and kind == "fight":
        entry["ending"], entry["foes"] = ending_of(table), names_in(table.fight)
        entry["fight"], entry["room"] = change["fight"], (before["fighting"] or {"room": None})["room"]
    return after


def _check_ending(entry: JournalEntry, table: Table) -> None:
    if "ending" in entry and entry["ending"] != ending_of(table):
        raise InputError("campaign.fight_changed")


def _check_entry(campaign: Campaign, change: Json) -> None:
    """An undo or redo may name the entry that the referee saw, which another may have replaced since."""
    entries = campaign["undone"] if change["do"] == "redo" else campaign["journal"]
    if "entry" in change and entries[-1:] != [change["entry"]]:
        raise InputError("campaign.other_entry")
