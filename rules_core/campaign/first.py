"""A first campaign, from the party and the encounters that a release without campaigns has kept."""

from functools import partial

from rules_core.campaign.journal import Wording, in_words
from rules_core.campaign.party import members_from, new_id
from rules_core.campaign.record import Campaign, Fighting, JournalEntry, Room, new_campaign, new_member
from rules_core.campaign.rooms import as_room
from rules_core.campaign.summary import Summary
from rules_core.encounter import limits
from rules_core.encounter.convert import armour_of, game_of
from rules_core.encounter.model import Json
from rules_core.fight.dice import DiceSource
from rules_core.table.table import Table
from rules_core.words import say

_AS_NEW_ENCOUNTERS_HAD = {"bleeding": True}


def first_campaign(
    party: Json | None, last: tuple[Json, Table] | None, encounters: list[Json], seed: int, on: str, lang: str
) -> Campaign:
    """`last` is the record and the table of the fight that the party was last in, if nothing is newer."""
    dice = DiceSource(seed)
    if last:
        campaign = _from_fight(*last, dice)
    else:
        assert party is not None
        campaign = new_campaign(party | _AS_NEW_ENCOUNTERS_HAD)
        entries = [entry for side in party["sides"] for entry in side.get("combatants") or []]
        campaign["party"] = [each for own in members_from(entries, campaign["rules"], dice) for each in own]
    rules, others = campaign["rules"], []
    for record in encounters:
        encounter = record["encounter"]
        alike = all(of(encounter.get("rules")) == of(rules) for of in (game_of, armour_of))
        if alike and len(campaign["rooms"]) < limits.CAMPAIGN_ROOMS:
            room_seed = int(dice.draw() * limits.NUMBER)
            done = bool(record.get("fought"))
            room = Room(
                id=record["id"], encounter=as_room(encounter, campaign, lang), seed=room_seed, done=done
            )
            campaign["rooms"].append(room)
        else:
            others.append(record)
    lines: list[Wording] = [partial(say, "campaign.began_rooms", count=len(campaign["rooms"]))]
    lines = lines * bool(campaign["rooms"]) + [
        partial(say, "campaign.began_others", count=len(others))
    ] * bool(others)
    title = in_words(partial(say, "campaign.began"))
    campaign["journal"].append(
        JournalEntry(kind="began", on=on, title=title, lines=list(map(in_words, lines)))
    )
    return campaign


def _from_fight(record: Json, table: Table, dice: DiceSource) -> Campaign:
    """Those who joined in mid-fight and are still there were counted as the party, and stay in it."""
    summary = Summary(table, None, {"join": [fighter.id for fighter in table.fight.fighters]})
    campaign = new_campaign(table.encounter.source)
    members = {
        fighter.id: new_member(new_id(dice), summary.entry_of(fighter), fighter not in summary.survivors)
        for fighter in summary.party
    }
    campaign["party"] = list(members.values())
    if table.question is not None:
        places = [members[f.id]["id"] if f.id in members else None for f in table.fight.fighters]
        campaign["fighting"] = Fighting(fight=record["id"], room=record.get("source"), members=places)
    return campaign
