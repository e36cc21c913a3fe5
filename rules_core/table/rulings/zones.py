"""Ending a zone early: a wall is broken, a fog blows away, or its caster dismisses it (rule Z5)."""

from collections.abc import Iterator

from rules_core.fight.records import Zone
from rules_core.fight.resolve.zones import end_zone
from rules_core.fight.state import Fight, Fighter
from rules_core.table.command import Command
from rules_core.table.rulings.listing import Button, ruling


def _zones_of(fight: Fight, fighter: Fighter) -> list[Zone]:
    """Those that it laid, and those that nobody did."""
    return [zone for zone in fight.zones if zone.source in (fighter.id, None)]


def _buttons(fight: Fight, fighter: Fighter) -> Iterator[Button]:
    for name in dict.fromkeys(zone.effect.name for zone in _zones_of(fight, fighter)):
        yield Button("company", "end_zone", {"zone": name}, name=name, name_is_key=True)


@ruling("end_zone", _buttons)
def dismiss_zone(fight: Fight, command: Command) -> None:
    """End the earliest `zone` of that name that `who` laid."""
    name = command.text("zone", "")
    for zone in _zones_of(fight, command.who()):
        if zone.effect.name == name:
            end_zone(fight, zone)
            return
