"""The dice of single swings. Outcomes share swings, so each is worked out once."""

from collections import defaultdict
from fractions import Fraction
from functools import partial

from icepool import Die

from rules_core.analysis.outcomes import MISSED, OWN_DIE, Swing, multipliers
from rules_core.analysis.sums import NOTHING, Budget, Chances, chances
from rules_core.attack.blows import GLANCING
from rules_core.attack.d20 import FACES
from rules_core.attack.matchup import Matchup
from rules_core.attack.rolls import roll_damage
from rules_core.fight.dice import DiceSource


def _alike(matchup: Matchup, multiplier: int) -> tuple[object, ...]:
    """All that a landed blow's damage depends on, so long as only the target's AC varies."""
    glances = matchup.blow.kind == GLANCING
    return matchup.blow.attack, matchup.attacker, glances, matchup.automatic, multiplier


class Swings:
    def __init__(self, budget: Budget) -> None:
        self._budget = budget
        self._multipliers: dict[tuple[object, ...], Die[int]] = {}
        self._damages: dict[tuple[object, ...], Die[int]] = {}
        self._means: dict[tuple[object, ...], Fraction] = {}

    def multiplier(self, swing: Swing) -> Die[int]:
        matchup = swing.matchup
        if swing.multiplier != OWN_DIE:
            return Die([swing.multiplier])
        key = (matchup.blow.attack, matchup.needs, matchup.miss_chance, matchup.automatic)
        if key not in self._multipliers:
            self._multipliers[key] = multipliers(matchup)
        return self._multipliers[key]

    def damage(self, swing: Swing) -> Die[int]:
        """Without its rider."""
        if swing.multiplier != OWN_DIE:
            return self._damage(*swing)
        return self.multiplier(swing).map(partial(self._damage, swing.matchup), star=False)

    def mean(self, swing: Swing) -> Fraction:
        if swing.multiplier == OWN_DIE:
            die = self.multiplier(swing)
            weighted = (self.mean(Swing(swing.matchup, times)) * quantity for times, quantity in die.items())
            return sum(weighted, Fraction(0)) / die.denominator()
        if (key := _alike(*swing)) not in self._means:
            self._means[key] = Fraction(self._damage(*swing).mean())
        return self._means[key]

    def parted(self, swing: Swing) -> tuple[Chances, Chances, Chances]:
        """The chance of each damage with no rider after it (E2), with one, and with a critical's own."""
        matchup = swing.matchup
        if not matchup.blow.attack.on_hit or matchup.blow.kind == GLANCING:
            return chances(self.damage(swing)), {}, {}
        parts: tuple[Chances, Chances, Chances] = defaultdict(float), defaultdict(float), defaultdict(float)
        hitting = [die for die in FACES if matchup.hits(die)]
        high_enough = sum(die >= matchup.blow.attack.needs_roll for die in hitting) / len(hitting)
        for times, chance in chances(self.multiplier(swing)).items():
            for damage, share in chances(self._damage(matchup, times)).items():
                carries = high_enough if times != MISSED and matchup.delivers(damage) else 0
                special = times > 1 and "critical" in matchup.blow.attack.special_hits
                for part, fraction in ((parts[0], 1 - carries), (parts[1 + special], carries)):
                    if fraction:
                        part[damage] += chance * share * fraction
        return parts

    def _damage(self, matchup: Matchup, multiplier: int) -> Die[int]:
        if (key := _alike(matchup, multiplier)) not in self._damages:
            self._damages[key] = NOTHING if multiplier == MISSED else self._landed(matchup, multiplier)
        return self._damages[key]

    def _landed(self, matchup: Matchup, multiplier: int) -> Die[int]:
        if matchup.blow.kind == GLANCING:
            return Die([matchup.glancing_damage])
        if matchup.automatic:
            return Die([roll_damage(matchup, multiplier, DiceSource(0))[0]])
        (rolls, doubling), damage = matchup.rolls(multiplier), NOTHING
        if matchup.dice is not None:
            rolled = self._budget.roll(matchup.dice, rolls) + matchup.damage_modifier * rolls
            # It is multiplied here, as a player would before calling it out, so that sneak dice can be added.
            rolled = rolled.clip(min_outcome=1) * (doubling * matchup.times)
            for extra in (each for each in matchup.extras if each.precise):
                rolled = self._budget.add(rolled, self._budget.roll(extra.dice).clip(min_outcome=0))
            damage = rolled.map(lambda total: matchup.weapon_damage(total, 1, called=True), star=False)
        for extra in (each for each in matchup.extras if not each.precise):
            rolled = self._budget.roll(extra.dice).map(partial(matchup.extra_damage, extra), star=False)
            damage = self._budget.add(damage, rolled)
        return damage
