"""What the page asks about a campaign. It sends the whole campaign, and stores the one that comes back."""

from rules_core.api.fight import Exported, open_table
from rules_core.campaign import journal, lock, party
from rules_core.campaign.camp import Camp
from rules_core.campaign.changes import make_change
from rules_core.campaign.finishing import summary_of
from rules_core.campaign.first import first_campaign
from rules_core.campaign.joining import Branch, join_parties
from rules_core.campaign.levelling import LevelOffer, offer_level
from rules_core.campaign.record import Campaign, new_campaign, read_campaign
from rules_core.campaign.rooms import as_room, follow_rules
from rules_core.campaign.summary import SummaryShown, ending_of
from rules_core.encounter import limits
from rules_core.encounter.model import Json
from rules_core.encounter.written import WrittenEncounter
from rules_core.errors import InputError
from rules_core.narration.abilities import KnownSpell, known_spells
from rules_core.table.command import Command


def change(request: Json) -> Campaign:
    table = open_table(request) if "id" in request else None
    campaign = lock.without_idle_fight(read_campaign(request["campaign"]), request["under_way"])
    return make_change(campaign, request["change"], request["seed"], request["on"], table)


def enter(request: Json) -> Campaign:
    campaign = read_campaign(request["campaign"])
    return lock.enter(campaign, request["fight"], request["room"], request["party"], request["under_way"])


def hand_over(request: Json) -> Campaign:
    return lock.hand_over(request["campaign"], request["fight"], request["to"])


def resume(request: Json) -> Campaign:
    return lock.resume(request["campaign"], request["fighting"], request["party"])


def summary(request: Json) -> SummaryShown:
    members, choices = request.get("party") or [], request.get("choices") or {}
    return summary_of(open_table(request), request.get("fighting"), members, choices).shown(request["lang"])


def level(request: Json) -> LevelOffer:
    return offer_level(read_campaign(request["campaign"]), request["change"], request["lang"])


def show_party(request: Json) -> party.PartyShown:
    return party.shown(read_campaign(request["campaign"]), request["lang"])


def ending(request: Json) -> int:
    return ending_of(open_table(request))


def form(request: Json) -> party.PartyForm:
    return party.form_under(request["form"], request["rules"])


def spells(request: Json) -> list[KnownSpell]:
    fight = Camp(read_campaign(request["campaign"])).fight
    return known_spells(fight, Command(fight, request).who(), request["lang"])


def check(request: Json) -> None:
    read_campaign(request["campaign"])


def join(request: Json) -> Campaign | None:
    return join_parties(
        *(Branch(read_campaign(each["campaign"]), each["entries"]) for each in request["branches"])
    )


def settle(request: Json) -> Campaign:
    """A campaign whose parts came from two copies, with every room under its rules."""
    campaign = read_campaign(request["campaign"])
    follow_rules(campaign)
    return campaign


def new(request: Json) -> Campaign:
    return read_campaign(new_campaign(request["like"]))


def rooms(request: Json) -> list[WrittenEncounter]:
    """Encounters as rooms of the campaign: under its rules, and without their players."""
    campaign, encounters = request["campaign"], request["encounters"]
    if (count := len(campaign["rooms"]) + len(encounters)) > limits.CAMPAIGN_ROOMS:
        raise InputError("campaign.too_many_rooms", most=limits.CAMPAIGN_ROOMS, count=count)
    return [as_room(encounter, campaign, request["lang"]) for encounter in encounters]


def markdown(request: Json) -> Exported:
    return {"text": journal.markdown(read_campaign(request["campaign"]), request["lang"])}


def first(request: Json) -> Campaign:
    last = (request["fight"], open_table(request)) if "id" in request else None
    return first_campaign(
        request.get("party"), last, request["encounters"], request["seed"], request["on"], request["lang"]
    )


OPS = {
    "change": change,
    "enter": enter,
    "hand_over": hand_over,
    "resume": resume,
    "summary": summary,
    "level": level,
    "party": show_party,
    "ending": ending,
    "form": form,
    "spells": spells,
    "check": check,
    "join": join,
    "settle": settle,
    "new": new,
    "rooms": rooms,
    "markdown": markdown,
    "first": first,
}
