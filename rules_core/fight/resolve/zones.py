"""Who is in each zone, and its end (rule Z5). `effects/zones.py` lays them and gives their effects."""

from rules_core.attack.worth import share_lost_to
from rules_core.fight.records import Zone
from rules_core.fight.resolve.conditions import end_condition
from rules_core.fight.state import Fight, Fighter

HARMFUL = 0.1
"""The least `danger` that is worth a move to avoid."""


def within(fight: Fight, zone: Zone) -> list[Fighter]:
    """With no ground, a zone keeps those whom it caught."""
    there = [each for each in fight.fighters if not (each.dead or each.absent)]
    if fight.ground is None:
        return [each for each in there if each.id in zone.inside]
    return [each for each in there if zone.covers(each.at)]


def danger(fight: Fight, zone: Zone, fighter: Fighter, entering: bool = False) -> float:
    """The share of its worth that it can expect to lose by a round in the zone, or by `entering` it."""
    listed = zone.effect.on_entry if entering else zone.effect.each_round
    source = fighter if zone.source is None else fight.fighters[zone.source]
    return share_lost_to(listed, zone.tags, source.profile, fighter.profile)


def release(fight: Fight, zone: Zone, fighter: Fighter, because: int | None = None) -> None:
    """What a zone gives with no `rounds` lasts while the bearer is in it. The fallen must still get up."""
    for each in fighter.conditions:
        its_own = (each.cause, each.source) == (zone.cause, zone.source)
        if its_own and each.until is None and not each.influence.numbers.rising:
            end_condition(fight, fighter, each, "Z5.left", because)


def end_zone(fight: Fight, zone: Zone, because: int | None = None, why: str = "Z5.zone") -> None:
    fight.zones.remove(zone)
    fight.note("zone", why, outcome="off", name=zone.effect.name, because=because)
    for id in zone.inside:
        release(fight, zone, fight.fighters[id], because)


def burn_away(fight: Fight, burnt: list[Fighter]) -> None:
    """End each mist in which an area of fire has caught somebody."""
    for zone in list(fight.zones):
        if zone.effect.burns_away and any(each.id in zone.inside for each in burnt):
            end_zone(fight, zone, why="Z5.burnt")


def take_down_walls(fight: Fight) -> None:
    """Automatic play takes down a wall of its own that has brought the fight to a stop."""
    for wall in [zone for zone in fight.zones if zone.unasked and zone.effect.blocks == "everything"]:
        end_zone(fight, wall, why="Z5.taken_down")


def expire_zones(fight: Fight) -> None:
    for zone in list(fight.zones):
        zone.entered = ()
        if zone.until is not None and zone.until <= fight.round:
            end_zone(fight, zone)
