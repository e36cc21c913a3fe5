"""Dispelling the spells that are on a creature, and the zones that it stands in (rule Z2)."""

from rules_core.attack import checks
from rules_core.attack.d20 import D20
from rules_core.encounter.effects import Dispel
from rules_core.fight.dice import Attempt, DiceSource
from rules_core.fight.records import Condition, Zone
from rules_core.fight.resolve import conditions
from rules_core.fight.resolve.effects.step import Affect
from rules_core.fight.resolve.reports import check_details
from rules_core.fight.resolve.zones import end_zone
from rules_core.fight.state import Fight, Fighter

Magic = Condition | Zone


def magic_on(fight: Fight, target: Fighter) -> list[Magic]:
    """What could be dispelled, the highest caster level first."""
    zones = [zone for zone in fight.zones if target.id in zone.inside]
    of_zones = {zone.cause for zone in zones}
    found: list[Magic] = [*zones, *(each for each in target.conditions if each.cause not in of_zones)]
    return sorted([each for each in found if each.level], key=lambda each: -each.level)


class DispelMagic(Affect[Dispel, list[tuple[Fighter, Magic, D20]]]):
    __slots__ = ()

    def _check(self, fight: Fight, magic: Magic) -> checks.Check:
        level = self.origin.level or self.roller.entry.level
        return checks.dispelling(level, magic.level, magic.source == self.roller.id, fight.rules.game)

    def roll(
        self, fight: Fight, dice: DiceSource, touched: list[Fighter]
    ) -> list[tuple[Fighter, Magic, D20]]:
        """Pathfinder rolls once for each target, and the old-school games once for each spell on it."""
        tried = [(target, magic) for target in touched for magic in magic_on(fight, target)]
        once = fight.rules.game == "pathfinder"
        # The last of a target's spells is the easiest, so its check says whether the die ends any.
        rolls = list(dict(tried).items()) if once else tried
        attempts = [Attempt(self.roller, self._check(fight, magic), target) for target, magic in rolls]
        rolled = dice.checks("dispel", attempts) if attempts else []
        by_target = {target: die for (target, _), die in zip(rolls, rolled, strict=True)}
        return [(t, magic, by_target[t] if once else rolled[n]) for n, (t, magic) in enumerate(tried)]

    def land(self, fight: Fight, touched: list[Fighter], rolled: list[tuple[Fighter, Magic, D20]]) -> None:
        ended = dict.fromkeys(touched, 0)
        for target in touched:
            if not any(each is target for each, _, _ in rolled):
                self.note(fight, "no_magic", "Z2.dispel", target, {})
        for target, magic, die in rolled:
            if ended[target] >= self.effect.most or magic not in magic_on(fight, target):
                continue
            check = self._check(fight, magic)
            details = check_details(check, die) | {"name": magic.cause}
            event = self.note(
                fight, "dispel", "Z2.percent" if check.sides > 20 else "Z2.dispel", target, details
            )
            if check.passes(die):
                ended[target] += 1
                _end(fight, target, magic, event and event["id"])


def _end(fight: Fight, target: Fighter, magic: Magic, because: int | None) -> None:
    """One spell may have given several conditions, which all go together."""
    if isinstance(magic, Zone):
        end_zone(fight, magic, because)
        return
    for each in target.conditions:
        if (each.cause, each.source) == (magic.cause, magic.source) and each.level:
            conditions.end_condition(fight, target, each, "Z2.dispel", because)
