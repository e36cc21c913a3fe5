"""The only ways in which a party changes. Each goes in the journal, and a refused one changes nothing."""

from copy import deepcopy

from rules_core.campaign import lock, party
from rules_core.campaign.between import IN_CAMP
from rules_core.campaign.camp import Camp
from rules_core.campaign.finishing import finish
from rules_core.campaign.journal import travel, write_up
from rules_core.campaign.record import Campaign, JournalEntry, StepKind, read_campaign
from rules_core.campaign.rooms import names_in
from rules_core.campaign.summary import ending_of
from rules_core.encounter.model import Json
from rules_core.errors import InputError
from rules_core.fight.dice import DiceSource
from rules_core.table.command import Command
from rules_core.table.table import Table


def take_step(before: Campaign, step: Json, seed: int, on: str, table: Table | None = None) -> Campaign:
    """`step` is such as `{"do": "rest", "days": 2}`, and `on` is the date. A fight needs its `table`."""
    after, dice = deepcopy(before), DiceSource(seed)
    lock.check_step(before, step)
    if step["do"] == "redo" and table and before["undone"]:
        _check_ending(before["undone"][-1], table)
    if step["do"] in ("undo", "redo"):
        _check_entry(before, step)
        return travel(after, forward=step["do"] == "redo")
    kind: StepKind = step["do"]
    if kind == "fight" and table:
        told = finish(after, table, step, dice)
    elif kind == "edit":
        told = party.edit(after, step["party"], step["began_with"], dice)
    elif kind == "rules":
        told = party.change_rules(after, step)
    else:
        camp = Camp(after, dice)
        had = {fighter: fighter.hp for fighter in camp.fight.fighters}
        told = IN_CAMP[kind](camp, Command(camp.fight, step))
        camp.write_back()
        if kind != "rest" and any(fighter.hp < hp for fighter, hp in had.items()):
            after["days_rested"] = 0
    if kind in ("edit", "rules", "adjust") and after == before:
        return before
    entry = write_up(before, read_campaign(after), kind, on, told)
    if table and kind == "fight":
        entry["ending"], entry["foes"] = ending_of(table), names_in(table.fight)
        entry["fight"], entry["room"] = step["fight"], (before["fighting"] or {"room": None})["room"]
    return after


def _check_ending(entry: JournalEntry, table: Table) -> None:
    if "ending" in entry and entry["ending"] != ending_of(table):
        raise InputError("campaign.fight_changed")


def _check_entry(campaign: Campaign, step: Json) -> None:
    """An undo or redo may name the entry that the referee saw, which another may have replaced since."""
    entries = campaign["undone"] if step["do"] == "redo" else campaign["journal"]
    if "entry" in step and entries[-1:] != [step["entry"]]:
        raise InputError("campaign.other_entry")
