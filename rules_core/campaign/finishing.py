"""A fight's end, written into its campaign."""

from functools import partial

from rules_core.campaign.experience import treasure_line
from rules_core.campaign.journal import Wording, WriteUp
from rules_core.campaign.party import new_id
from rules_core.campaign.progress import take_in
from rules_core.campaign.record import Campaign, Fighting, Member, Room, new_member
from rules_core.campaign.rooms import as_left, names_in, with_newcomers
from rules_core.campaign.summary import Summary, fate_of
from rules_core.encounter import limits
from rules_core.encounter.model import Json
from rules_core.errors import InputError
from rules_core.fight.dice import DiceSource
from rules_core.narration.card import outcome_title
from rules_core.narration.wording import roll_call
from rules_core.table.table import Table
from rules_core.words import say


def member_ids(fighting: Fighting | None) -> dict[int, str]:
    """By a combatant's id in the fight."""
    return {place: id for place, id in enumerate(fighting["members"]) if id} if fighting else {}


def summary_of(table: Table, fighting: Fighting | None, party: list[Member], choices: Json) -> Summary:
    ids, experience = member_ids(fighting), {member["id"]: member["experience"] for member in party}
    had = {place: experience[id] for place, id in ids.items() if id in experience}
    return Summary(table, list(ids) if fighting else None, choices, had)


def finish(campaign: Campaign, table: Table, choices: Json, dice: DiceSource) -> WriteUp:
    """With no `fighting`, the players' side becomes the party."""
    if table.question is not None:
        raise InputError("campaign.not_over")
    fight, fighting = table.fight, campaign["fighting"]
    ids = member_ids(fighting)
    summary = summary_of(table, fighting, campaign["party"], choices)
    known = {member["id"]: member for member in campaign["party"]}
    for fighter in summary.party:
        if (member := known.get(ids.get(fighter.id, ""))) is None:
            campaign["party"].append(member := new_member(new_id(dice), {}))
        member["entry"], member["dead"] = summary.entry_of(fighter), fighter not in summary.survivors
        take_in(member, summary.entries[fighter], summary.experience[fighter], is_new=fighter.id not in ids)
    if foes := [side for side in fight.sides if not side.entry.players]:
        # Unless the fight changed it, the campaign's own switch stands.
        app_dice = all(side.app_dice for side in foes)
        if not fighting or app_dice != fighting.get("app_dice"):
            campaign["app_dice"] = app_dice
    campaign["fighting"], campaign["days_rested"] = None, 0
    lines: list[Wording] = [partial(_award_line, summary, place) for place in range(len(summary.awards))]
    lines += [partial(say, "campaign.other_line", points=f"{summary.other:,}")] * bool(summary.other)
    lines += [partial(treasure_line, summary.treasure, summary.for_treasure)] * bool(summary.treasure)
    lines += [summary.in_all] * bool(summary.total)
    for room in campaign["rooms"]:
        if fighting and room["id"] == fighting["room"]:
            lines += _leave(room, summary)

    def title(lang: str) -> str:
        name, outcome = table.encounter.name or say("log.untitled", lang), outcome_title(fight, lang)
        key = "campaign.fought" if fight.round else "campaign.met"
        return say(key, lang, name=name, outcome=outcome, count=fight.round)

    return WriteUp(title, tuple(lines))


def _award_line(summary: Summary, place: int, lang: str) -> str:
    award = summary.awards[place]
    return say("campaign.award_line", lang, text=award.text(lang), points=f"{award.points:,}")


def _leave(room: Room, summary: Summary) -> list[Wording]:
    """Foes who still hold a room are there next time, as they were left."""
    fight, left = summary.fight, summary.foes_left
    room["done"] = fight.called_off == "parley" or not left
    if room["done"]:
        return []
    others = (each for each in fight.fighters if each not in summary.party and each.side.id)
    staying = [f for f in others if not (fate_of(fight, f) or f.summoned) and f.absent != "removed"]
    room["encounter"]["sides"] = with_newcomers(
        as_left(fight, staying), room["encounter"]["sides"], names_in(fight)
    )
    room["seed"] = (room["seed"] + 1) % limits.SEED
    return [lambda lang: say("campaign.still_there", lang, names=roll_call((f.name for f in left), lang))]
