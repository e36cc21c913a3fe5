"""Following a round hit by hit, through each rider and save, where what came before matters.

The target rolls and is rolled against as it was at the start. Each question has a course of its own, which
keeps count of only what it needs, so that their cases do not multiply.
"""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from functools import partial
from typing import NamedTuple

from rules_core.analysis.outcomes import Outcome, Swing
from rules_core.analysis.sums import Budget, Chances, chances
from rules_core.analysis.swings import Swings
from rules_core.attack import checks
from rules_core.attack.blows import GLANCING
from rules_core.attack.d20 import FACES
from rules_core.attack.defences import damage_taken, spared
from rules_core.attack.losses import Losses, are_fatal, losses_with
from rules_core.attack.profile import Profile, changed
from rules_core.attack.stun import attacks_lost
from rules_core.encounter.dice import Dice
from rules_core.encounter.effects import AbilityLoss, Condition, Damage, Drain, Effect, Manoeuvre, Save, Slay
from rules_core.encounter.kinds import HitKind
from rules_core.encounter.model import Attack

_STEPS_A_CASE = 60
"""What keeping one more case apart costs, in the budget's pairs of outcomes."""


class Case(NamedTuple):
    """What has befallen the target, damage aside."""

    losses: Losses = ()
    hits: tuple[str, ...] = ()
    """The attack of each hit that counts towards a rend or a hug."""
    conditions: frozenset[str] = frozenset()
    slain: bool = False
    stunned: bool = False


Cases = dict[Case, Chances]
"""With each, the chance of it and of each value of the number that the course follows."""


def chance_of(cases: Cases, test: Callable[[Case], bool]) -> float:
    return sum((sum(values.values()) for case, values in cases.items() if test(case)), 0.0)


class Course:
    """Follows the damage done."""

    def __init__(self, attacker: Profile, target: Profile, swings: Swings, budget: Budget) -> None:
        self.attacker, self.target, self.swings, self.budget = attacker, target, swings, budget

    def round(self, ways: list[Outcome], start: Chances) -> Cases:
        after: dict[tuple[Swing, ...], Cases] = {(): {Case(self.target.losses): start}}
        for way in ways:
            for count, swing in enumerate(way.swings, 1):
                if way.swings[:count] not in after:
                    after[way.swings[:count]] = self._swing(after[way.swings[: count - 1]], swing)
        whole = sum(way.weight for way in ways)
        return self._mixed((after[way.swings], way.weight / whole) for way in ways)

    def rider_mean(self, riders: Sequence[Effect]) -> float:
        cases = self._effects({Case(self.target.losses): {0: 1.0}}, riders)
        return sum(damage * chance for values in cases.values() for damage, chance in values.items())

    def hit_points_lost(self, case: Case) -> int:
        """To drain and lost Constitution, which are no damage (E6)."""
        return self.target.extra_hp - changed(self.target, losses=case.losses).extra_hp

    def _wound(self, cases: Cases, damages: Chances, may_stun: bool) -> Cases:
        after: Cases = {}
        for case, totals in cases.items():
            self.budget.spend(len(totals) * len(damages))
            sums = after[case] = defaultdict(float)
            for total, chance in totals.items():
                for damage, share in damages.items():
                    sums[total + damage] += chance * share
        return after

    def _given(self, condition: str, case: Case) -> Case:
        return case

    def _swing(self, cases: Cases, swing: Swing) -> Cases:
        blow, (bare, carrying, critical) = swing.matchup.blow, self.swings.parted(swing)
        parts = [self._wound(cases, bare, blow.kind != GLANCING)] if bare else []
        kinds = swing.matchup.hit_kinds
        if carrying:
            parts += self._rider(self._wound(cases, carrying, True), blow.attack, kinds)
        if critical:
            parts += self._rider(self._wound(cases, critical, True), blow.attack, kinds | {"critical"})
        return self._mixed((part, 1) for part in parts)

    def _rider(self, cases: Cases, attack: Attack, kinds: frozenset[HitKind]) -> list[Cases]:
        rends = "second_hit" in attack.special_hits
        if attack.needs_hits == 1 and not rends:
            return [self._effects(cases, attack.riders(kinds))]
        cases = self._changed(cases, lambda case: case._replace(hits=(*sorted((*case.hits, attack.name)),)))
        due = {
            case: each
            for case, each in cases.items()
            if case.hits.count(attack.name) == max(2, attack.needs_hits)
        }
        rest = {case: each for case, each in cases.items() if case not in due}
        usual = attack.riders(kinds) if attack.needs_hits == 1 else ()
        return [self._effects(due, attack.riders(kinds | {"second_hit"})), self._effects(rest, usual)]

    def _effects(self, cases: Cases, effects: Sequence[Effect], halved: bool = False) -> Cases:
        for effect in effects if cases else ():
            if not (effect.on_user or spared(self.target, effect)) and (
                isinstance(effect, Damage) or not halved
            ):
                cases = self._effect(cases, effect, halved)
        return cases

    def _effect(self, cases: Cases, effect: Effect, halved: bool) -> Cases:
        match effect:
            case Damage():
                damages: Chances = defaultdict(float)
                for rolled, chance in self._rolled(effect.dice).items():
                    damages[
                        damage_taken(self.target, effect, rolled, halved, self.attacker.entry.traits)
                    ] += chance
                return self._wound(cases, damages, True)
            case Save():
                throw, check = checks.saving_throw(self.target, effect, self.attacker.entry.traits)
                half = effect.fail if checks.takes_half(self.target, effect, throw) else ()
                passed = self._effects(self._effects(cases, half, True), effect.passed)
                if checks.fails_for_half(self.target, effect, throw):
                    rest = [each for each in effect.fail if not isinstance(each, Damage)]
                    return self._either(
                        check, passed, self._effects(self._effects(cases, effect.fail, True), rest)
                    )
                return self._either(check, passed, self._effects(cases, effect.fail))
            case Manoeuvre():
                check = checks.manoeuvre(self.attacker, self.target, effect.counts_as, effect.bonus)
                return self._either(check, self._effects(cases, effect.fail), cases)
            case Condition():
                return self._changed(cases, partial(self._given, effect.name))
            case Slay():
                return self._changed(cases, lambda case: case._replace(slain=True))
            case Drain():
                return self._lose(cases, "drain", effect.levels)
            case AbilityLoss(ability="con"):
                return self._lose(cases, effect.loss, effect.points, effect.halved)
        return cases

    def _lose(self, cases: Cases, what: str, amount: Dice, halved: bool = False) -> Cases:
        def less(points: int, case: Case) -> Case:
            points = points // 2 if halved else points
            losses = losses_with(case.losses, what, points)
            slain = points > 0 and are_fatal(losses, self.target.entry, self.target.rules.game)
            return case._replace(losses=tuple(sorted(losses)), slain=case.slain or slain)

        rolled = self._rolled(amount).items()
        return self._mixed((self._changed(cases, partial(less, points)), chance) for points, chance in rolled)

    def _rolled(self, dice: Dice) -> Chances:
        return chances(self.budget.roll(dice).clip(min_outcome=0))

    def _either(self, check: checks.Check, passed: Cases, failed: Cases) -> Cases:
        passes = sum(map(check.passes, FACES)) / len(FACES)
        return self._mixed([(passed, passes), (failed, 1 - passes)])

    def _changed(self, cases: Cases, change: Callable[[Case], Case]) -> Cases:
        return self._mixed(({change(case): values}, 1) for case, values in cases.items())

    def _mixed(self, parts: Iterable[tuple[Cases, float]]) -> Cases:
        mixed: Cases = defaultdict(lambda: defaultdict(float))
        for cases, share in parts:
            for case, values in cases.items():
                self.budget.spend(len(values) + _STEPS_A_CASE)
                sums = mixed[case]
                for value, chance in values.items():
                    sums[value] += chance * share
        return mixed


class ConditionsCourse(Course):
    """Follows the conditions given, and no number."""

    def _wound(self, cases: Cases, damages: Chances, may_stun: bool) -> Cases:
        return self._mixed([(cases, sum(damages.values()))])

    def _given(self, condition: str, case: Case) -> Case:
        return case._replace(conditions=case.conditions | {condition})

    def _lose(self, cases: Cases, what: str, amount: Dice, halved: bool = False) -> Cases:
        return cases


class StunCourse(Course):
    """S1 judges each wound by the hit points then left, so this follows them until a stun or a fall."""

    def _wound(self, cases: Cases, damages: Chances, may_stun: bool) -> Cases:
        rising = sorted(damages)
        shares = [damages[damage] for damage in rising]
        stunned = chance_of(cases, lambda case: case.stunned) * sum(shares)
        after: Cases = {}
        for case, alert in cases.items():
            if case.stunned or case.slain:
                continue
            lost, still_alert = self.hit_points_lost(case), after.setdefault(case, defaultdict(float))
            for hp, chance in alert.items():
                # In rising order, damage first does no more than hurt, then stuns, then fells.
                stuns = fells = bisect_left(rising, hp - lost)
                if may_stun:
                    stuns = bisect_left(rising, 1, hi=fells, key=partial(attacks_lost, hp_before=hp - lost))
                self.budget.spend(stuns)
                stunned += chance * sum(shares[stuns:fells])
                for damage, share in zip(rising[:stuns], shares, strict=False):
                    still_alert[hp - damage] += chance * share
        return after | {Case(stunned=True): {0: stunned}}
