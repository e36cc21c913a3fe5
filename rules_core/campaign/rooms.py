"""Prepared encounters. Each holds only its foes, behind an empty first side for the party."""

from collections.abc import Iterable

from rules_core.campaign.carrying import as_they_came, carried_on, lingers
from rules_core.campaign.record import OPTIONS, Campaign
from rules_core.encounter import fields
from rules_core.encounter.convert import change_rules
from rules_core.encounter.model import Json
from rules_core.encounter.records import RecordReader
from rules_core.fight.state import Fight, Fighter
from rules_core.words import say


def is_players(side: Json) -> bool:
    return bool(RecordReader().record({"players": side.get("players")}, fields.SIDE, ()).get("players"))


def as_room(encounter: Json, campaign: Campaign, lang: str) -> Json:
    """The party's side keeps its name, team and surprise, which the rest may refer to."""
    sides = encounter.get("sides") or []
    party = next(filter(is_players, sides), {"name": say("campaign.party", lang), "players": True})
    foes = [side for side in sides if not is_players(side)]
    foes = foes or [{"name": say("key.foes", lang), "combatants": []}]
    return _under(campaign, encounter | {"sides": [party | {"combatants": []}, *foes]})


def follow_rules(campaign: Campaign) -> None:
    for room in campaign["rooms"]:
        room["encounter"] = _under(campaign, room["encounter"])


def _under(campaign: Campaign, encounter: Json) -> Json:
    converted = change_rules(encounter, campaign["rules"])
    return {key: value for key, value in converted.items() if key not in OPTIONS} | campaign["options"]


def names_in(fight: Fight) -> list[str]:
    """Of its combatants, and of the entries that they came from."""
    return sorted({name for each in fight.fighters for name in (each.name, each.entry.name)})


def with_newcomers(sides: list[Json], edited: list[Json], known: Iterable[str]) -> list[Json]:
    """A room's `sides`, with the foes of other names that the referee has put in it meanwhile."""
    names = {*known, *(str(each.get("name")) for side in sides for each in side.get("combatants") or [])}
    merged = list(sides)
    for side in edited:
        if added := [each for each in side.get("combatants") or [] if str(each.get("name")) not in names]:
            place = next((n for n, each in enumerate(merged) if each.get("name") == side.get("name")), None)
            if place is None:
                merged.append(side | {"combatants": added})
            else:
                merged[place] = merged[place] | {
                    "combatants": [*(merged[place].get("combatants") or []), *added]
                }
    return merged


def as_left(fight: Fight, remaining: list[Fighter]) -> list[Json]:
    """A room's sides after the party has gone, with only the foes who are still there, and their wounds.

    A room keeps no time, so timed conditions end and regeneration does all its work at once.
    Each foe goes back to where it began.
    """
    written, came = fight.encounter.source["sides"], as_they_came(fight)
    sides: list[Json] = [
        (written[side.id] if side.id < len(written) else {"name": side.name, "team": side.team})
        | {"combatants": []}
        for side in fight.sides
    ]
    for fighter in remaining:
        entrance = {"arrives": fighter.entry.arrives} if fighter.absent == "due" else {}
        if fighter.id < len(came) and (at := came[fighter.id].at) is not None:
            entrance["at"] = at
        timed = [each.id for each in fighter.conditions if each.until is not None and lingers(fight, each)]
        entry = carried_on(fight, fighter, timed) | entrance
        if fighter.entry.regeneration and (burnt := min(entry.pop("wounds", 0), fighter.marks.burnt)):
            entry["wounds"] = burnt
        sides[fighter.side.id]["combatants"].append(entry)
    return sides
