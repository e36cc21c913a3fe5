"""A power going off, from settling its targets to handing them its effects (rules P1-P5 and V5)."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import accumulate, cycle, islice
from typing import Any

from rules_core.attack import checks
from rules_core.attack.d20 import D20, AttackRoll, Called
from rules_core.attack.defences import shrugs_off
from rules_core.attack.matchup import Matchup, matchup_for
from rules_core.attack.rolls import roll_to_hit
from rules_core.attack.routines import hindered, touch_blow
from rules_core.encounter.dice import Dice
from rules_core.encounter.effects import Effect, Save, doubled, every_effect
from rules_core.encounter.kinds import UNTIL_SAVED
from rules_core.encounter.known.spells import lasting_level
from rules_core.encounter.known.turning import TurningRow, undead_type_of
from rules_core.encounter.powers import Power
from rules_core.fight.balance import weighs_its_choices
from rules_core.fight.dice import Attempt, DiceSource
from rules_core.fight.events import Details, holding
from rules_core.fight.provoking import expose_to_effects, provoke
from rules_core.fight.reach import penalty_against
from rules_core.fight.resolve import reports
from rules_core.fight.resolve.by_name import SpellEffect, reminders_of
from rules_core.fight.resolve.conditions import end_on
from rules_core.fight.resolve.effects.giving import affect
from rules_core.fight.resolve.effects.step import Origin, total_of
from rules_core.fight.resolve.held_charge import drop_charge, hold_charge
from rules_core.fight.resolve.power_targets import (
    best_targets,
    in_range,
    not_yet_faced,
    passed_by,
    takes_all,
    weakest_first,
    within_aim,
    worthwhile_targets,
)
from rules_core.fight.resolve.targets import BY_LOT, by_tactics
from rules_core.fight.resolve.wards import after_a_roll
from rules_core.fight.spending import spend
from rules_core.fight.state import Draw, Fight, Fighter
from rules_core.fight.steps import Step


@dataclass(slots=True, eq=False)
class PowerStep(Step[Any]):
    user: Fighter
    power: Power
    targets: tuple[Fighter, ...]
    because: int | None = None
    aimed_at: int = 1
    """How many it was aimed at, on which a save may depend."""

    @property
    def roller(self) -> Fighter:
        return self.user

    @property
    def target(self) -> Fighter | None:
        return self.targets[0] if self.targets else None

    @property
    def origin(self) -> Origin:
        power = self.power
        ours = any(field != "targets" for field in power.rulings)
        why = "P4.ruling" if ours else "P4.known" if power.key else "P1.power"
        tags = (*power.tags, "area") if power.fills_an_area else power.tags
        if power.spell:
            tags += ("spell",)
        if power.affects_again == UNTIL_SAVED:
            tags += (UNTIL_SAVED,)
        return Origin(
            self.user,
            power.key or power.name,
            why,
            self.because,
            tags,
            level=lasting_level(power, self.user.profile.rules.game),
        )


Bands = list[tuple[list[Fighter], int]]
"""For each band of hit dice: its members, the weakest first, and how many of them are taken."""
Aimed = tuple[list[Fighter], int | None, Bands, int]
"""The targets, the hit dice that it takes in all, its bands, and the rounds that it needs to recharge."""


class GoOff(PowerStep):
    """A power taking effect. With no targets named, it takes those that automatic play would."""

    __slots__ = ()

    def likely_targets(self, fight: Fight, draw: Draw | None = None) -> list[Fighter]:
        user, power = self.user, self.power
        if power.by_name:
            return [user]
        if self.targets:
            there = (
                each for each in not_yet_faced(user, power, self.targets) if not (each.dead or each.absent)
            )
            return [target for target in there if not (target.profile.out and power.on == "foes")]
        likely = worthwhile_targets(fight, user, power, draw)
        if not likely and power.turning:
            return [foe for foe in in_range(fight, user, power) if undead_type_of(foe.entry)]
        likely = likely or within_aim(fight, user, power)
        if weighs_its_choices(fight, user):
            likely = best_targets(fight, user, power, likely)
        if likely and power.on == "foes" and power.targets.maximum == 1 and not power.turning:
            return [user.target if user.target in likely else by_tactics(fight, likely)]
        return likely if takes_all(fight, power) else likely[: power.targets.maximum]

    def ask(self, fight: Fight, dice: DiceSource) -> Aimed:
        # A person sees the targets first and can change them, so then no lots are drawn.
        power, targets = self.power, self.likely_targets(fight, None if dice.by_hand else dice.draw)
        if not (self.targets or power.by_name) and targets:
            # Nobody has said on whom, so a person is given the chance to.
            dice.choose("power", ("go",))
            if not takes_all(fight, power):
                targets = targets[: max(1, total_of("count", power.targets, dice))]
        budget = total_of("count", power.hit_dice, dice) if power.hit_dice else None
        bands = [
            (members, total_of("count", number, dice)) for number, members in self._bands(fight, targets)
        ]
        return targets, budget, bands, total_of("recharge", power.recharge, dice) if power.recharge else 0

    def _able(self, fight: Fight, targets: list[Fighter]) -> list[Fighter]:
        """Those whom the power could take, the weakest first."""
        able = [target for target in targets if not passed_by(self.power, target.profile)]
        return weakest_first(able, as_given=fight.encounter.targeting in BY_LOT)

    def _bands(self, fight: Fight, targets: list[Fighter]) -> Iterator[tuple[Dice, list[Fighter]]]:
        """Each band of hit dice that has a target, and the dice for how many of it are taken (rule P4)."""
        left = self._able(fight, targets) if self.power.bands else []
        for most, number in self.power.bands:
            if members := [each for each in left if not each.entry.is_above(most)]:
                left = left[len(members) :]
                yield number, members

    def apply(self, fight: Fight, result: Aimed) -> None:
        (targets, budget, bands, recharge), user, power = result, self.user, self.power
        if not (targets or self.targets or power.spell):
            # With nobody left to use it on, it is kept.
            return
        if power.spell and user.conditions:
            drop_charge(fight, user, power)
        if _is_tried_once(power):
            user.mark(faced=(*user.marks.faced, *((power.name, target.id) for target in targets)))
        if not power.aura:
            spend(user, power)
            if recharge:
                user.mark(ready_in={**user.marks.ready_in, power.name: fight.round + recharge + 1})
        # The line for casting a spell that the app cannot play has said all that there is to say.
        is_told = fight.log is None or (power.by_name and self.because is not None)
        because = self.because if is_told else self._note(fight, targets, recharge)
        if power.note or power.timer:
            affect(fight, reminders_of(power), [user], self.origin._replace(because=because, tags=()))
        if power.by_name:
            fight.steps.append(SpellEffect(user, power.name))
            return
        team = user.side.team
        hostile = power.on == "foes" or power.for_foes or any(each.side.team != team for each in targets)
        if hostile and not power.aura:
            end_on(fight, user, "attack", because)
        aimed_at = len(targets)
        if power.shots > 1:
            targets = list(islice(cycle(targets), power.shots))
        taken = tuple(self._those_it_takes(fight, targets, budget, bands, because))
        # An ally lets itself be touched.
        foes = () if power.to_hit is None else tuple(each for each in taken if each.side.team != team)
        if foes:
            allies = tuple(each for each in taken if each.side.team == team)
            fight.steps.append(Ray(user, power, foes, because, aimed_at, allies))
        elif taken:
            fight.steps.append(
                (TurnUndead if power.turning else Resist)(user, power, taken, because, aimed_at)
            )
        if power.for_foes:
            against = power.on_foes()
            if foes := tuple(in_range(fight, user, against)):
                fight.steps.append(Resist(user, against, foes, because, len(foes)))

    def _note(self, fight: Fight, targets: list[Fighter], recharge: int) -> int | None:
        power = self.power
        details = Details(name=power.name, source=self.origin.name, targets=[each.name for each in targets])
        details |= {"until": fight.round + recharge + 1} if recharge else {}
        reasons = {
            "P2.aura": power.aura,
            "P2.minor": power.minor,
            "P2.spell": power.spell and not (power.aura or power.minor),
            "P2.own_turn": not (power.aura or power.minor or power.spell),
            "P6.by_name": power.by_name,
            "P5.turning": power.turning,
            "T4.targets" if weighs_its_choices(fight, self.user) else "T2.worth": (
                not self.targets and power.on != "self"
            ),
            "P4.area": not self.targets and "targets" in power.rulings,
            "P2.recharge": recharge,
        }
        if (order := self.user.turn.order) and order.power == power.name and not power.minor:
            reasons[order.why] = bool(order.why)
        event = fight.note("power", holding(reasons), self.user, **details | {"because": self.because})
        return event and event["id"]

    def _those_it_takes(
        self, fight: Fight, targets: list[Fighter], budget: int | None, bands: Bands, because: int | None
    ) -> list[Fighter]:
        reasons = {target: passed_by(self.power, target.profile) for target in targets}
        if budget is not None:
            able = self._able(fight, targets)
            for target, so_far in zip(able, accumulate(f.entry.hit_dice for f in able), strict=True):
                reasons[target] = ("hit_dice", "") if so_far > budget else None
        beyond = {target: number for members, number in bands for target in members[number:]}
        reasons.update(dict.fromkeys(beyond, ("hit_dice", "")))
        for target, reason in reasons.items():
            if reason and fight.log is not None:
                why = "P3.hit_dice" if reason[0] == "hit_dice" and budget is not None else "E3.spared"
                details = Details(sparing=reason[0], text=reason[1], source=self.origin.name, because=because)
                if target in beyond:
                    why, details["count"] = "P4.bands", beyond[target]
                elif budget is not None:
                    details["count"] = budget
                fight.note("spared", why, None, target, **details)
        return [target for target in targets if not reasons[target]]


@dataclass(slots=True, eq=False)
class Ray(PowerStep):
    """A hit on touch AC for the first of its targets, and then for the rest."""

    struck: tuple[Fighter, ...] = ()
    critical: tuple[Fighter, ...] = ()
    """Those of the `struck` on whom the hit was critical, once for each such hit."""

    def ask(self, fight: Fight, dice: DiceSource) -> tuple[Matchup, AttackRoll]:
        may_double = fight.rules.game == "pathfinder" and fight.encounter.revision > 1
        multiplier = 2 if may_double and doubled(self.power.effects) != self.power.effects else 1
        blow = touch_blow(self.user.entry, self.power.to_hit or 0, multiplier)
        blow = hindered(blow, penalty_against(fight, self.user, self.targets[0], self.power))
        matchup = matchup_for(self.user.profile, blow, self.targets[0].profile)
        return matchup, roll_to_hit(matchup, dice)

    def apply(self, fight: Fight, result: tuple[Matchup, AttackRoll]) -> None:
        (matchup, roll), (target, *rest) = result, self.targets
        if fight.log is not None:
            details = reports.roll_details(matchup, roll) | {
                "source": self.origin.name,
                "because": self.because,
            }
            details["result"] = "critical" if roll[0] > 1 else "hit" if roll[0] else "miss"
            why = ("P3.critical" if roll[0] > 1 else "P3.to_hit", "A1.margin")
            fight.note("ray", why + reports.ac_reasons(target.profile, matchup), self.user, target, **details)
        end_on(fight, self.user, "attack_roll", self.because)
        if matchup.uses_up:
            after_a_roll(fight, self.user, target, matchup, roll, self.because)
        struck, critical = self.struck + (target,) * (roll[0] > 0), self.critical + (target,) * (roll[0] > 1)
        if rest:
            fight.steps.append(
                replace(self, targets=tuple(rest), struck=struck, critical=critical, answers=None)
            )
        elif struck:
            fight.steps.append(Resist(self.user, self.power, struck, self.because, self.aimed_at, critical))
        elif not (matchup.images and roll[4] is not None):
            # A touch that finds a mirror image is spent on it.
            hold_charge(fight, self.user, self.power, self.because)


@dataclass(slots=True, eq=False)
class Resist(PowerStep):
    """A foe's power must first get past spell resistance, magic resistance and any other chance (rule V5).

    A target is listed once for each shot that has reached it.
    """

    critical: tuple[Fighter, ...] = ()

    def _attempts(self) -> Iterator[tuple[str, Attempt]]:
        user, power = self.user, self.power
        for target in dict.fromkeys(self.targets):
            if target.side.team == user.side.team or shrugs_off(target.profile, power):
                continue
            resistible, profile = (power.spell or power.item == "wand") and power.resistible, target.profile
            if resistible and profile.entry.spell_resistance:
                yield "V5.spell", Attempt(user, checks.past_spell_resistance(power.level, profile), target)
            if resistible and profile.entry.magic_resistance:
                yield "V5.magic", Attempt(target, checks.magic_resistance(power.level, profile), target)
            if chance := checks.chance_to_escape(power, user.profile, profile):
                yield "V5.chance", Attempt(target, chance, target)

    def ask(self, fight: Fight, dice: DiceSource) -> list[tuple[tuple[str, Attempt], D20]]:
        attempts = list(self._attempts())
        return list(zip(attempts, dice.checks("resistance", [each for _, each in attempts]), strict=True))

    def apply(self, fight: Fight, result: list[tuple[tuple[str, Attempt], D20]]) -> None:
        power, origin, resisted = self.power, self.origin, set()
        for (why, (roller, check, target)), die in result:
            resists = check.passes(die) == (roller is target)
            resisted |= {target} if resists else set()
            details = reports.check_details(check, die) | {"source": origin.name, "because": self.because}
            details["outcome"] = "passes" if resists else "fails"
            fight.note("resistance", why, None, target, **details)
        for target in dict.fromkeys(self.targets):
            if target.profile.reactions and target not in resisted:
                is_magic = "mundane" not in power.tags
                expose_to_effects(fight, target, self.user, self.because, power.effects, is_magic)
                provoke(fight, target, "exposed", self.user, self.because, [power.key or power.name])
            if "magic" in target.profile.immune and shrugs_off(target.profile, power):
                resisted.add(target)
                details = Details(sparing="immune", text="magic", source=origin.name, because=self.because)
                fight.note("spared", "V5.immune", None, target, **details)
        reached = [f for f in self.targets if f not in resisted]
        if self.critical:
            self._give_with_criticals(fight, power.share(1), reached)
        elif power.shots == 1:
            affect(fight, power.effects_for(self.aimed_at), reached, origin)
        elif power.to_hit is None:
            for target, shots in Counter(reached).items():
                affect(fight, power.share(shots), [target], origin)
        else:
            # Each ray is a hit of its own, and so meets resistance by itself.
            for target in reached:
                affect(fight, power.share(1), [target], origin)

    def _give_with_criticals(self, fight: Fight, effects: tuple[Effect, ...], reached: list[Fighter]) -> None:
        criticals = Counter(self.critical)
        for target in reached:
            affect(fight, doubled(effects) if criticals[target] > 0 else effects, [target], self.origin)
            criticals[target] -= 1


Turned = list[tuple[TurningRow | None, list[Fighter], int]]
"""For each type of undead: its row, those of that type, and how many of them it affects."""


class TurnUndead(PowerStep):
    """One d20 on the turning table, and what it does to each type of undead (rule P5)."""

    __slots__ = ()

    def rows(self) -> list[tuple[TurningRow | None, list[Fighter]]]:
        assert self.power.turning is not None
        by_type: dict[int, list[Fighter]] = {}
        for target in weakest_first(list(self.targets)):
            if kind := undead_type_of(target.entry):
                by_type.setdefault(kind.number, []).append(target)
        return [(self.power.turning.against(number), by_type[number]) for number in sorted(by_type)]

    def ask(self, fight: Fight, dice: DiceSource) -> tuple[D20, Turned]:
        rows = self.rows()
        least = min((row.needs for row, _ in rows if row and not row.automatic), default=None)
        die = dice.check("turning", checks.Check(least)) if least else Called(0, "miss")
        # A success that is called out with no die stands for a 20, and a failure for a 1.
        if isinstance(die, Called) and die.verdict:
            face = 1 if die.verdict == "miss" else 20
        else:
            face = max(1, int(die))
        return die, [
            (row, alike, total_of("count", row.number, dice) if row and face >= row.needs else 0)
            for row, alike in rows
        ]

    def apply(self, fight: Fight, result: tuple[D20, Turned]) -> None:
        die, rows = result
        for row, alike, count in rows:
            guessed = any((kind := undead_type_of(f.entry)) and kind.basis == "hit_dice" for f in alike)
            details = Details(
                names=[f.name for f in alike], count=min(count, len(alike)), text=row.cell if row else "–"
            )
            details |= {"outcome": "passes" if count else "fails", "because": self.because}
            details |= {"die": die} if isinstance(die, int) else {}
            event = fight.note("turn_undead", ("P5.table", *["P5.hit_dice"] * guessed), self.user, **details)
            if row:
                affect(fight, row.effects, alike[:count], self.origin._replace(because=event and event["id"]))


def _is_tried_once(power: Power) -> bool:
    if power.affects_again or not power.aura:
        return power.affects_again == "never"
    return any(isinstance(effect, Save) for effect in every_effect(power.effects))


def give_off_auras(fight: Fight, owner: Fighter) -> None:
    auras = [power for power in owner.profile.powers if power.aura]
    if len(auras) > 1 and weighs_its_choices(fight, owner):
        # The order of its list is to change nothing (rule T4).
        auras.sort(key=lambda power: power.name)
    for power in auras:
        near = in_range(fight, owner, power)
        if targets := tuple(each for each in near if each.standing and not passed_by(power, each.profile)):
            fight.steps.append(GoOff(owner, power, targets))
