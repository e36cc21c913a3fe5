"""One party from two copies of a campaign that have both moved on since they parted."""

import json
from typing import NamedTuple

from rules_core.campaign.journal import party_before
from rules_core.campaign.record import Campaign, Fighting, JournalEntry
from rules_core.encounter.model import Json

_TIME = "time"
"""Stands among the things that a change touched. Two spells of time cannot be put in order."""
_TAKES_TIME = ("fight", "rest", "wait")
_TOUCHES_ALL = {"rules", "options"}


class Branch(NamedTuple):
    campaign: Campaign
    entries: list[JournalEntry]
    """Those of its journal that the other copy lacks, in order."""


def join_parties(one: Branch, other: Branch) -> Campaign | None:
    """A copy with the changes of both, or None if they touched the same character. Its rooms are not joined.

    Swapping the arguments gives the same party and journal, so two devices agree.
    """
    first, second = sorted((one, other), key=_precedence)
    base = party_before(*first)
    if base is None or base != party_before(*second):
        return None
    locks = [_open_lock(first, second), _open_lock(second, first)]
    if locks[0] and locks[1]:
        if locks[0]["fight"] != locks[1]["fight"]:
            return None
        locks[1] = None
    mine, yours = _touched(first, locks[0]), _touched(second, locks[1])
    if mine & yours or (mine and yours and (mine | yours) & _TOUCHES_ALL):
        return None
    ours, theirs = first.campaign, second.campaign
    members = {member["id"]: member for member in ours["party"]}
    members |= {member["id"]: member for member in theirs["party"] if member["id"] in yours}
    return {
        **(theirs if yours & _TOUCHES_ALL else ours),
        "party": [members[member["id"]] for member in (theirs if "order" in yours else ours)["party"]],
        "days_rested": (theirs if "days_rested" in yours else ours)["days_rested"],
        "fighting": locks[0] or locks[1],
        "journal": ours["journal"] + second.entries,
        "undone": [] if second.entries else ours["undone"],
    }


def _precedence(branch: Branch) -> tuple[bool, str, int, str]:
    """The branch whose journal comes first is one that has new entries, and has the earliest."""
    campaign, entries = branch
    journals = json.dumps([campaign["journal"], campaign["undone"]], sort_keys=True)
    return not entries, entries[0]["on"] if entries else "", -len(campaign["undone"]), journals


def _open_lock(branch: Branch, other: Branch) -> Fighting | None:
    """The fight that the party is in, unless the other copy has applied it."""
    fighting = branch.campaign["fighting"]
    if fighting and any(entry.get("fight") == fighting["fight"] for entry in other.entries):
        return None
    return fighting


def _touched(branch: Branch, fighting: Fighting | None) -> set[str]:
    """The ids of the characters that a branch changed or took into a fight, and the keys of all else."""
    touched: set[str] = set()
    fights: list[Fighting | None] = [fighting]
    for entry in branch.entries:
        back: Json = entry["back"]
        touched |= back.keys() - {"members", "rooms", "fighting", "app_dice"}
        touched |= set(back.get("members", ()))
        fights += back.get("fighting", ())
        if entry["kind"] in _TAKES_TIME:
            touched.add(_TIME)
    for fight in filter(None, fights):
        touched |= {_TIME, *filter(None, fight["members"])}
    return touched
