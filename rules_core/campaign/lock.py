"""The party's lock: `campaign["fighting"]` names the one fight whose end may change the party.

The page knows whether that fight is `under_way`, which means that it exists and has had a tap.
"""

from rules_core.campaign.record import Campaign, Fighting
from rules_core.encounter.model import Json
from rules_core.errors import InputError


def without_idle_fight(campaign: Campaign, under_way: bool) -> Campaign:
    """A fight that was only opened locks nothing."""
    return campaign if under_way else _locked_by(campaign, None)


def enter(campaign: Campaign, fight: str, room: str, party: list[Json], under_way: bool) -> Campaign:
    """Make a room's fight count. `party` is its first side, which must be the party as it stands."""
    if campaign["fighting"] and under_way:
        raise InputError("campaign.finish_first")
    present = [member for member in campaign["party"] if not (member["away"] or member["dead"])]
    if not present:
        raise InputError("campaign.nobody_here")
    if party != [member["entry"] for member in present]:
        raise InputError("campaign.moved_on")
    members: list[str | None] = [member["id"] for member in present]
    return _locked_by(
        campaign, Fighting(fight=fight, room=room, members=members, app_dice=campaign["app_dice"])
    )


def hand_over(campaign: Campaign, fight: str, to: str | None) -> Campaign:
    """Pass the lock from `fight` to another try at the same room, or with None free the party."""
    fighting = campaign["fighting"]
    if not fighting or fighting["fight"] != fight:
        return campaign
    return _locked_by(campaign, {**fighting, "fight": to} if to else None)


def resume(campaign: Campaign, fighting: Fighting, party: list[Json]) -> Campaign:
    """Undo the discarding of a fight's result. `party` is the campaign's party as it was then."""
    if campaign["fighting"] or campaign["party"] != party:
        raise InputError("campaign.moved_on")
    return _locked_by(campaign, fighting)


def check_change(campaign: Campaign, change: Json) -> None:
    """While the party is in a fight, only that fight's end may change it, and only once."""
    fighting, undone = campaign["fighting"], campaign["undone"]
    ends = undone[-1].get("fight") if change["do"] == "redo" and undone else change.get("fight")
    if fighting and ends != fighting["fight"]:
        raise InputError("campaign.in_a_fight")
    if not fighting and change["do"] == "fight" and (campaign["party"] or campaign["journal"]):
        raise InputError("campaign.not_its_fight")


def _locked_by(campaign: Campaign, fighting: Fighting | None) -> Campaign:
    return {**campaign, "fighting": fighting}
