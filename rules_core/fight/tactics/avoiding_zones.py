"""Leaving a zone that does harm, and keeping out of one (rule G5)."""

from rules_core.encounter import effects
from rules_core.encounter.effects import Condition
from rules_core.encounter.known.conditions import numbers_of
from rules_core.fight.distances import feet_for, furthest, goal_of, way_back
from rules_core.fight.orders import Order
from rules_core.fight.records import Zone
from rules_core.fight.resolve.zones import HARMFUL, danger
from rules_core.fight.state import Battlefield, Fight, Fighter
from rules_core.ground.areas import middle_of
from rules_core.ground.reach import IN_MELEE

_GRAVE = 0.3
"""A zone with this much `danger` is shunned however long it lasts."""
_WORTH_WAITING = 8
"""A milder one is shunned if it will end within so many rounds."""
_PATIENCE = 3
"""Rounds of quiet for which it waits outside a web."""
_CLEARANCE = 5
"""Feet beyond a zone's edge at which one who leaves it stops."""


def way_out(fight: Fight, ground: Battlefield, fighter: Fighter, otherwise: Order) -> Order | None:
    """An order to back out of the zone that it is in, unless what it would do `otherwise` is better."""
    for zone in fight.zones:
        if fighter.id not in zone.inside or _danger(fight, zone, fighter) < HARMFUL:
            continue
        goal, advances = goal_of(fight, ground, fighter, ()), otherwise.do != "attack"
        if advances and goal and not zone.covers(goal.at):
            continue
        if (advances or fighter.rank in IN_MELEE) and not _shuns(fight, zone, fighter):
            continue
        way = way_back(fight, fighter)
        feet = (zone.at - fighter.at) * way + zone.effect.radius + _CLEARANCE
        arrives = furthest(ground, fighter, fighter.at + way * feet, feet_for(fight, fighter, "withdraw"))
        if not zone.covers(arrives):
            return Order("withdraw", move=feet, unasked=True, why="G5.leaves_zone")
    return None


def is_kept_out(fight: Fight, ground: Battlefield, fighter: Fighter, goal: Fighter) -> bool:
    """Whether closing on that foe would take it into a zone that it shuns."""
    arrives = furthest(ground, fighter, goal.at, feet_for(fight, fighter, "close"))
    charges_to = furthest(ground, fighter, goal.at, feet_for(fight, fighter, "charge"))
    arrives = goal.at if charges_to == goal.at else arrives
    entered = [zone for zone in fight.zones if zone.covers(arrives) and not zone.covers(fighter.at)]
    # A foe in an ally's web will have to come out, unless it can shoot. If nothing stirs, they go in,
    # and nobody leaves an ally to fight on alone in there.
    is_idle = not (goal.profile.loadout.missile or goal.rank in IN_MELEE)
    can_wait = is_idle and fight.round - ground.stirred_in <= _PATIENCE
    ours = [
        z for z in entered if z.source is not None and fight.fighters[z.source].side.team == fighter.side.team
    ]
    snares = [zone for zone in ours if can_wait and zone.effect.blocks and zone.covers(goal.at)]
    if any(danger(fight, zone, fighter, entering=True) > 0 for zone in snares):
        return True
    return any(_shuns(fight, zone, fighter) for zone in entered + ground.zones_between(fighter.at, arrives))


def allies_drawn_in(fight: Fight, user: Fighter, zone: effects.Zone, targets: list[Fighter]) -> list[Fighter]:
    """Those who would have a zone's effects too: they stand where it fills, or must go in to join a melee."""
    at = middle_of([target.at for target in targets])
    is_a_melee = any(target.rank in IN_MELEE for target in targets)
    return [
        ally
        for ally in fight.standing
        if ally.side.team == user.side.team
        and (zone.fills if abs(ally.at - at) <= zone.radius else is_a_melee and _goes_to_a_melee(ally))
    ]


def _goes_to_a_melee(fighter: Fighter) -> bool:
    return fighter.rank == "clear" and not (fighter.entry.rear or fighter.profile.loadout.missile)


def _shuns(fight: Fight, zone: Zone, fighter: Fighter) -> bool:
    """Whether it would rather wait outside than fight inside."""
    ends_soon = zone.until is not None and zone.until - fight.coming_round < _WORTH_WAITING
    return _danger(fight, zone, fighter) >= (HARMFUL if ends_soon else _GRAVE)


def _danger(fight: Fight, zone: Zone, fighter: Fighter) -> float:
    """A silence does no harm, but a caster in the rear is of little use in one."""
    if fighter.entry.rear and any(power.spell for power in fighter.profile.powers):
        given = (each for each in zone.effect.on_entry if isinstance(each, Condition))
        if any(numbers_of(each, fight.rules.game).no_spells for each in given):
            return HARMFUL
    return danger(fight, zone, fighter)
