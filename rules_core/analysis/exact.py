"""One attacker's round against one target, worked out exactly."""

from collections import defaultdict
from dataclasses import dataclass, field, replace
from fractions import Fraction
from math import prod

from icepool import Die

from rules_core.analysis.courses import Case, Cases, ConditionsCourse, Course, StunCourse, chance_of
from rules_core.analysis.outcomes import MISSED, OWN_DIE, Outcome, Swing, outcomes
from rules_core.analysis.sums import NOTHING, Budget, Chances, chances
from rules_core.analysis.swings import Swings
from rules_core.attack.blows import GLANCING
from rules_core.attack.modifiers import Influence
from rules_core.attack.stun import attacks_lost
from rules_core.encounter.dice import Dice
from rules_core.encounter.kinds import HitKind
from rules_core.encounter.model import Attack
from rules_core.encounter.numbers import Numbers
from rules_core.encounter.switches import SWITCHES
from rules_core.fight.resolve.reports import shown_ac
from rules_core.fight.state import Fight, Fighter

TAIL = 1e-12
"""The most that is cut from a distribution with no end."""
_WORKING_TAIL = 10**15
"""While adding up, one part in this many is folded in from such a tail."""
_UNARMOURED = 10
_AC_RANGE = 20


@dataclass(frozen=True)
class AttackOdds:
    mean: float
    distribution: dict[int, float]
    """Damage to a target that does not fall."""
    hit: float
    """That at least one blow hits. A glancing blow is no hit (U3)."""
    stun: float | None
    """That a hit stuns the target without felling it. None where the rules have no stun."""
    fell: float
    """That damage, or a rider that slays, brings it down."""
    conditions: dict[str, float] = field(default_factory=dict)
    """By key, that a rider gives it that condition."""
    slain: float = 0.0
    """That a rider kills it outright, whatever its hit points."""


def attack_odds(fight: Fight, attacker: Fighter, target: Fighter, hp_rolled: bool = True) -> AttackOdds:
    """Without `hp_rolled`, a target with hit dice has every total that they can give."""
    duel = _Duel(fight, attacker, target)
    ways = outcomes(fight, attacker, target)
    hit_points, damages = duel.hit_points(hp_rolled), duel.damages(ways)
    distribution: Chances = defaultdict(float)
    for totals in damages.values():
        for total, chance in totals.items():
            distribution[total] += chance
    distribution = {total: chance for total, chance in sorted(distribution.items()) if chance}
    # Drain makes room for a stun that the damage alone would not.
    most = max(distribution) + max(map(duel.course.hit_points_lost, damages))
    return AttackOdds(
        mean=duel.mean(ways),
        distribution=_cut(distribution) if fight.rules.criticals == "doubling" else distribution,
        hit=_average(ways, [duel.hit(way.swings) for way in ways]),
        stun=duel.stun(ways, hit_points, most) if fight.rules.stun else None,
        fell=duel.fell(damages, hit_points),
        conditions=duel.conditions(ways),
        slain=chance_of(damages, lambda case: case.slain),
    )


def means_by_ac(fight: Fight, attacker: Fighter, target: Fighter) -> list[dict[str, float]]:
    """Mean damage for each way of rolling a full attack, as the AC improves. This spoils `fight`."""
    own = target.profile
    lowest = max(min(own.ac, _UNARMOURED), own.ac - _AC_RANGE // 2)
    rows: dict[int, dict[str, float]] = {
        ac: {"ac": shown_ac(fight.rules, ac)} for ac in range(lowest, lowest + _AC_RANGE + 1)
    }
    duel = _Duel(fight, attacker, target)
    for way in map(str, SWITCHES["full_attack"]):
        attacker.change(rules=replace(fight.rules, full_attack=way))
        for ac, row in rows.items():
            target.change(conditions=(*own.conditions, Influence("", Numbers(ac=ac - own.ac))))
            row[way] = duel.mean(outcomes(fight, attacker, target))
    return list(rows.values())


def _average(ways: list[Outcome], values: list[Fraction]) -> float:
    weighted = sum((way.weight * value for way, value in zip(ways, values, strict=True)), Fraction(0))
    return float(weighted / sum(way.weight for way in ways))


def _cut(distribution: dict[int, float]) -> dict[int, float]:
    kept, dropped = list(distribution.items()), 0.0
    while dropped + kept[-1][1] < TAIL:
        dropped += kept.pop()[1]
    return dict(kept)


def _has_riders(ways: list[Outcome]) -> bool:
    return any(swing.matchup.blow.attack.on_hit for way in ways for swing in way.swings)


def _shared_first(swings: tuple[Swing, ...]) -> tuple[Swing, ...]:
    """The ways of a smite begin differently and end alike, so they are added up from the end."""
    later = [swing for swing in reversed(swings) if swing.multiplier == OWN_DIE]
    return (*later, *(swing for swing in swings if swing.multiplier not in (OWN_DIE, MISSED)))


class _Duel:
    """The dice of one attacker against one target."""

    def __init__(self, fight: Fight, attacker: Fighter, target: Fighter) -> None:
        self._fight, self._target, self._budget = fight, target, Budget()
        self._swings = Swings(self._budget)
        self._parts = attacker.profile, target.profile, self._swings, self._budget
        self.course = Course(*self._parts)
        self._rider_means: dict[tuple[Attack, frozenset[HitKind]], float] = {}
        self._totals: dict[tuple[Swing, ...], Die[int]] = {(): NOTHING}

    def hit_points(self, rolled: bool) -> Die[int]:
        target, dice = self._target, self._target.entry.hp
        if rolled or not isinstance(dice, Dice):
            return Die([target.hp + target.temporary_hp])
        return self._budget.roll(dice).clip(min_outcome=1) + (target.hp - target.max_hp)

    def hit(self, swings: tuple[Swing, ...]) -> Fraction:
        rolled = (self._swings.multiplier(swing) for swing in swings if swing.matchup.blow.kind != GLANCING)
        return 1 - prod((die.probability(MISSED) for die in rolled), start=Fraction(1))

    def mean(self, ways: list[Outcome]) -> float:
        means = [sum(map(self._swings.mean, way.swings), self._riders_mean(way.swings)) for way in ways]
        return _average(ways, means)

    def damages(self, ways: list[Outcome]) -> Cases:
        if _has_riders(ways):
            return self.course.round(ways, {0: 1.0})
        # No swing then depends on another, and whole dice add up much sooner.
        totals = [self._total(_shared_first(way.swings)) for way in ways]
        total: Die[int] = Die(totals, times=[way.weight for way in ways])
        return {Case(self._target.profile.losses): chances(total)}

    def fell(self, damages: Cases, hit_points: Die[int]) -> float:
        fell, whole = chance_of(damages, lambda case: case.slain), hit_points.denominator()
        for case, totals in damages.items():
            lost = self.course.hit_points_lost(case)
            for total, chance in () if case.slain else totals.items():
                fell += chance * (hit_points.quantity("<=", total + lost) / whole)
        return min(fell, 1.0)

    def conditions(self, ways: list[Outcome]) -> dict[str, float]:
        found: dict[str, float] = defaultdict(float)
        cases = ConditionsCourse(*self._parts).round(ways, {0: 1.0}) if _has_riders(ways) else {}
        for case, values in cases.items():
            for name in case.conditions:
                found[name] += values[0]
        return {name: min(chance, 1.0) for name, chance in sorted(found.items()) if chance}

    def stun(self, ways: list[Outcome], hit_points: Die[int], most: int) -> float:
        if not attacks_lost(most, hit_points.min_outcome() - most):
            return 0.0
        return chance_of(StunCourse(*self._parts).round(ways, chances(hit_points)), lambda case: case.stunned)

    def _total(self, swings: tuple[Swing, ...]) -> Die[int]:
        if swings not in self._totals:
            total = self._budget.add(self._total(swings[:-1]), self._swings.damage(swings[-1]))
            if self._fight.rules.criticals == "doubling":
                total = total.clip(max_outcome=total.quantile_high(_WORKING_TAIL - 1, _WORKING_TAIL))
            self._totals[swings] = total
        return self._totals[swings]

    def _riders_mean(self, swings: tuple[Swing, ...]) -> Fraction:
        """The chart by AC asks for this forty times over, so it does not follow the whole round."""
        mean = 0.0
        hits: dict[str, list[float]] = defaultdict(lambda: [1.0])
        for swing in swings:
            if not (attack := swing.matchup.blow.attack).on_hit:
                continue
            kinds = swing.matchup.hit_kinds
            if not self._rider_mean(attack, kinds | attack.special_hits) and attack.needs_hits == 1:
                continue
            _, plain, critical = (sum(part.values()) for part in self._swings.parted(swing))
            so_far, lands = hits[attack.name], plain + critical
            for earlier, share in enumerate(so_far):
                if attack.needs_hits in (1, earlier + 1):
                    now: frozenset[HitKind] = kinds | {"second_hit"} if earlier == 1 else kinds
                    mean += share * plain * self._rider_mean(attack, now)
                    mean += share * critical * self._rider_mean(attack, now | {"critical"})
            if attack.needs_hits > 1 or "second_hit" in attack.special_hits:
                pairs = zip([*so_far, 0.0], [0.0, *so_far], strict=True)
                hits[attack.name] = [same * (1 - lands) + fewer * lands for same, fewer in pairs]
        return Fraction(mean)

    def _rider_mean(self, attack: Attack, kinds: frozenset[HitKind]) -> float:
        key = attack, kinds & attack.special_hits
        if key not in self._rider_means:
            self._rider_means[key] = self.course.rider_mean(attack.riders(kinds))
        return self._rider_means[key]
