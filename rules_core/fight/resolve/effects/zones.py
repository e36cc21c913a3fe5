"""Laying a zone: a fog, a silence, a web or a wall (rule Z5)."""

from rules_core.encounter import effects, limits
from rules_core.fight.dice import DiceSource
from rules_core.fight.records import Zone
from rules_core.fight.resolve.effects.step import Affect, total_of
from rules_core.fight.resolve.zones import within
from rules_core.fight.state import Fight, Fighter
from rules_core.ground.areas import middle_of


class LayZone(Affect[effects.Zone, int]):
    """It rolls its rounds. Those whom it catches get its effects when the zones are next looked at."""

    __slots__ = ()

    def roll(self, fight: Fight, dice: DiceSource, touched: list[Fighter]) -> int:
        return max(1, total_of("duration", self.effect.rounds, dice)) if self.effect.rounds else 0

    def land(self, fight: Fight, touched: list[Fighter], rolled: int) -> None:
        effect, origin, user = self.effect, self.origin, self.roller
        places = [each.at for each in touched]
        at = middle_of(places)
        if len(fight.zones) >= limits.ZONES:
            self.note(fight, "at_limit", "Z5.limit", user, {})
            return
        if effect.blocks == "everything":
            nearest = min(places, key=lambda place: abs(place - user.at))
            if fight.ground is None or abs(nearest - user.at) < 2:
                self.note(fight, "note", "E1.note", user, {"text": "note.no_gap", "targets": [user.name]})
                return
            at, touched = (nearest + user.at) // 2, []
        zone = Zone(
            effect,
            at,
            fight.coming_round + rolled - 1 if rolled else None,
            origin.source.id if origin.source else None,
            origin.name,
            origin.level,
            origin.tags,
            laid_in=fight.coming_round,
            unasked=bool(user.turn.order and user.turn.order.unasked),
            due=tuple(each.id for each in touched),
        )
        if fight.ground is not None and not effect.fills:
            zone.beside = tuple(each.id for each in within(fight, zone) if each not in touched)
        fight.zones.append(zone)
        fight.note("zone", ("Z5.zone", origin.why), outcome="on", name=effect.name, because=origin.because)
