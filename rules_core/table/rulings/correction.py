"""A plain correction of hit points, for a line of the log that cannot be played again."""

from rules_core.errors import InputError
from rules_core.fight.events import Event
from rules_core.fight.resolve.wounds import heal, wound
from rules_core.fight.state import Fight, Fighter
from rules_core.table.command import Command, note_ruling
from rules_core.table.rulings.listing import ruling

CORRECTABLE = ("attack", "harm")
"""The types of event that deal damage."""


@ruling("correct")
def correct(fight: Fight, command: Command) -> None:
    """The line whose id is `event` costs `target` that `amount` instead. Nothing else changes."""
    id, log = command.whole("event"), fight.log or []
    line = next((event for event in log if event["id"] == id), None)
    if line is None or line["type"] not in CORRECTABLE:
        raise InputError("fight.not_an_attack", ("event",))
    # A replay renumbers the lines, and must not correct another in this one's place.
    which = [line["round"], line.get("actor_id"), line["target_id"]]
    if command.data.get("line", which) != which:
        raise InputError("fight.not_an_attack", ("event",))
    command.pin(line=which)
    if any(id in event.get("takes_back", ()) and event.get("amends") != id for event in log):
        raise InputError("fight.taken_back")
    versions = [line, *(event for event in log if event.get("amends") == id and "target_id" in event)]
    victim = fight.fighters[versions[-1]["target_id"]]
    dealt = versions[-1].get("damage", versions[-1].get("count", 0))
    target = command.who("target") if command.has("target") else victim
    amount = command.whole("amount", default=dealt)
    if target is not victim:
        _set_damage(fight, versions, victim, dealt, 0)
        dealt = 0
    _set_damage(fight, versions, target, dealt, amount)


def _set_damage(fight: Fight, versions: list[Event], fighter: Fighter, dealt: int, amount: int) -> None:
    """`versions` are the line and its earlier corrections."""
    event = note_ruling(fight, "corrected", fighter, amends=versions[0]["id"], count=amount)
    if amount >= dealt:
        wound(fight, fighter, amount - dealt, event, stuns=False)
        return
    # What temporary hit points absorbed was never lost, so it is not healed.
    lost = -sum(each.get("hp_change", 0) for each in versions if each["target_id"] == fighter.id)
    gained = heal(fight, fighter, min(dealt - amount, lost))
    if event is not None:
        event["hp_change"], event["hp"] = gained, fighter.hp
