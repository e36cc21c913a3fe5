"""What zones do to those who come into them, stay in them and leave them (rule Z5)."""

from rules_core.encounter.effects import Effect
from rules_core.fight.resolve.effects.giving import affect
from rules_core.fight.resolve.effects.step import Origin
from rules_core.fight.resolve.zones import release, within
from rules_core.fight.state import Fight, Fighter, Zone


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


def work_on_those_inside(fight: Fight) -> None:
    """At a round's end, for those who did not come in during it."""
    for zone in fight.zones:
        stayed = [each for each in within(fight, zone) if each.id in zone.inside]
        _give(
            fight, zone, zone.effect.each_round, [f for f in stayed if f.id not in zone.entered], "Z5.stayed"
        )


def _give(fight: Fight, zone: Zone, listed: tuple[Effect, ...], targets: list[Fighter], why: str) -> None:
    if targets:
        source = None if zone.source is None else fight.fighters[zone.source]
        affect(fight, listed, targets, Origin(source, zone.cause, why, tags=zone.tags, level=zone.level))
