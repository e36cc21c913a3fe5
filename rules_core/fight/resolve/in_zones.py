"""What zones do to those who come into them, stay in them and leave them (rule Z5)."""

from rules_core.encounter.effects import Effect
from rules_core.fight.distances import way_back
from rules_core.fight.records import Zone
from rules_core.fight.resolve.effects.giving import affect
from rules_core.fight.resolve.effects.step import Origin
from rules_core.fight.resolve.zones import HARMFUL, danger, release, within
from rules_core.fight.state import Fight, Fighter
from rules_core.ground.pace import speed


def cross_edges(fight: Fight) -> bool:
    """See to all who have come or gone since the last look. Returns whether there are steps to take."""
    for zone in fight.zones:
        there = [each.id for each in within(fight, zone)]
        zone.beside = tuple(id for id in zone.beside if id in there)
        inside = tuple(dict.fromkeys([*zone.due, *(id for id in there if id not in zone.beside)]))
        for id in zone.inside:
            if id not in inside:
                release(fight, zone, fight.fighters[id])
        # Each zone takes a creature once a round, so that two cannot throw it back and forth for ever.
        new = [id for id in inside if id not in zone.inside and id not in zone.entered]
        zone.inside = tuple(id for id in inside if id in zone.inside or id in new)
        zone.due, zone.entered = (), (*zone.entered, *new)
        _give(fight, zone, zone.effect.on_entry, [fight.fighters[id] for id in new], "Z5.entered")
    return bool(fight.steps)


def drift(fight: Fight) -> None:
    """At a round's end, for each zone that was not laid during it."""
    for zone in fight.zones if fight.ground else ():
        if zone.effect.drifts and zone.source is not None and zone.laid_in < fight.round:
            zone.drift(-way_back(fight, fight.fighters[zone.source]))


def work_on_those_inside(fight: Fight) -> None:
    """At a round's end, for those who did not come in during it."""
    for zone in fight.zones:
        stayed = [f for f in within(fight, zone) if f.id in zone.inside and f.id not in zone.entered]
        for each in stayed if fight.ground is None else ():
            if _steps_out(fight, zone, each):
                zone.inside = tuple(id for id in zone.inside if id != each.id)
                release(fight, zone, each)
        staying = [f for f in stayed if f.id in zone.inside and not _was_freed_too_late(f)]
        _give(fight, zone, zone.effect.each_round, staying, "Z5.stayed")


def _steps_out(fight: Fight, zone: Zone, fighter: Fighter) -> bool:
    """With no ground there are no moves, so one who could have left a harmful zone is taken to have."""
    profile = fighter.profile
    is_free = fighter.standing and not profile.no_actions
    gets_clear = 2 * profile.paced(speed(profile.entry, fight.encounter)) > zone.effect.radius
    return is_free and gets_clear and danger(fight, zone, fighter) >= HARMFUL


def _was_freed_too_late(fighter: Fighter) -> bool:
    """It has recovered since its turn. Without a chance to leave, a cloud could keep it helpless for good."""
    return fighter.turn.doing == "helpless" and not (
        fighter.profile.no_actions or fighter.profile.only_on_order
    )


def _give(fight: Fight, zone: Zone, listed: tuple[Effect, ...], targets: list[Fighter], why: str) -> None:
    if targets:
        source = None if zone.source is None else fight.fighters[zone.source]
        affect(fight, listed, targets, Origin(source, zone.cause, why, tags=zone.tags, level=zone.level))
