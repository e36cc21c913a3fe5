"""P1-P5 and V5: a power going off, from settling its targets to handing them its effects."""

from dataclasses import dataclass
from itertools import accumulate
from typing import Any

from rules_core.attack import checks
from rules_core.attack.d20 import D20, AttackRoll, Called
from rules_core.attack.matchup import Matchup, matchup_for
from rules_core.attack.rolls import roll_to_hit
from rules_core.attack.routines import hindered, touch_blow
from rules_core.encounter.effects import Save, every_effect
from rules_core.encounter.known.turning import TurningRow, undead_type_of
from rules_core.encounter.powers import Power
from rules_core.fight.dice import Attempt, DiceSource
from rules_core.fight.events import Details, holding
from rules_core.fight.reach import penalty_against
from rules_core.fight.resolve import reports
from rules_core.fight.resolve.conditions import end_on
from rules_core.fight.resolve.effects.giving import affect
from rules_core.fight.resolve.effects.step import Origin, total_of
from rules_core.fight.resolve.power_targets import (
    in_range,
    passed_by,
    weakest_first,
    within_aim,
    worthwhile_targets,
)
from rules_core.fight.resolve.targets import BY_LOT, by_tactics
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
        return Origin(self.user, power.key or power.name, why, self.because, power.tags)


class GoOff(PowerStep):
    """With no targets named, it takes those that automatic play would."""

    __slots__ = ()

    def likely_targets(self, fight: Fight, draw: Draw | None = None) -> list[Fighter]:
        user, power = self.user, self.power
        if self.targets:
            there = (target for target in self.targets if not (target.dead or target.absent))
            return [target for target in there if not (target.profile.out and power.on == "foes")]
        likely = worthwhile_targets(fight, user, power, draw)
        if not likely and power.turning:
            return [foe for foe in in_range(fight, user, power) if undead_type_of(foe.entry)]
        likely = likely or within_aim(fight, user, power)
        if likely and power.on == "foes" and power.targets.maximum == 1 and not power.turning:
            return [user.target if user.target in likely else by_tactics(fight, likely)]
        return likely if power.turning else likely[: power.targets.maximum]

    def ask(self, fight: Fight, dice: DiceSource) -> tuple[list[Fighter], int | None, int]:
        # A person sees the targets first and can change them, so then no lots are drawn.
        power, targets = self.power, self.likely_targets(fight, None if dice.by_hand else dice.draw)
        if not self.targets and targets:
            # Nobody has said on whom, so a person is given the chance to.
            dice.choose("power", ("go",))
            targets = targets if power.turning else targets[: max(1, total_of("count", power.targets, dice))]
        budget = total_of("count", power.hit_dice, dice) if power.hit_dice else None
        return targets, budget, total_of("recharge", power.recharge, dice) if power.recharge else 0

    def apply(self, fight: Fight, result: tuple[list[Fighter], int | None, int]) -> None:
        (targets, budget, recharge), user, power = result, self.user, self.power
        if not (targets or self.targets or power.spell):
            # With nobody left to use it on, it is kept.
            return
        if power.aura:
            # One save settles it for the fight.
            if any(isinstance(effect, Save) for effect in every_effect(power.effects)):
                user.mark(faced=(*user.marks.faced, *((power.name, target.id) for target in targets)))
        else:
            user.spend(power.name, 1)
            if recharge:
                user.mark(ready_in={**user.marks.ready_in, power.name: fight.round + recharge + 1})
        because = None if fight.log is None else self._note(fight, targets, recharge)
        if power.on == "foes" and not power.aura:
            end_on(fight, user, "attack", because)
        aimed_at, targets = len(targets), self._those_it_takes(fight, targets, budget, because)
        following = TurnUndead if power.turning else Resist if power.to_hit is None else Ray
        if targets:
            fight.steps.append(following(user, power, tuple(targets), because, aimed_at))

    def _note(self, fight: Fight, targets: list[Fighter], recharge: int) -> int | None:
        power = self.power
        details = Details(name=power.name, source=self.origin.name, targets=[each.name for each in targets])
        details |= {"until": fight.round + recharge + 1} if recharge else {}
        reasons = {
            "P2.aura": power.aura,
            "P2.minor": power.minor,
            "P2.spell": power.spell and not (power.aura or power.minor),
            "P2.own_turn": not (power.aura or power.minor or power.spell),
            "P5.turning": power.turning,
            "T2.worth": not self.targets and power.on != "self",
            "P4.area": not self.targets and "targets" in power.rulings,
            "P2.recharge": recharge,
        }
        event = fight.note("power", holding(reasons), self.user, **details | {"because": self.because})
        return event and event["id"]

    def _those_it_takes(
        self, fight: Fight, targets: list[Fighter], budget: int | None, because: int | None
    ) -> list[Fighter]:
        reasons = {target: passed_by(self.power, target.profile) for target in targets}
        if budget is not None:
            able = [target for target in targets if not reasons[target]]
            able = weakest_first(able, as_given=fight.encounter.targeting in BY_LOT)
            for target, so_far in zip(able, accumulate(f.entry.hit_dice for f in able), strict=True):
                reasons[target] = ("hit_dice", "") if so_far > budget else None
        for target, reason in reasons.items():
            if reason and fight.log is not None:
                why = "P3.hit_dice" if reason[0] == "hit_dice" and budget is not None else "E3.spared"
                details = Details(sparing=reason[0], text=reason[1], source=self.origin.name, because=because)
                fight.note(
                    "spared", why, None, target, **details | ({"count": budget} if budget is not None else {})
                )
        return [target for target in targets if not reasons[target]]


@dataclass(slots=True, eq=False)
class Ray(PowerStep):
    """A hit on touch AC for the first of its targets, and then for the rest."""

    struck: tuple[Fighter, ...] = ()

    def ask(self, fight: Fight, dice: DiceSource) -> tuple[Matchup, AttackRoll]:
        blow = touch_blow(self.user.entry, self.power.to_hit or 0)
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
            why = ("P3.to_hit", "A1.margin", *reports.ac_reasons(target, matchup))
            fight.note("ray", why, self.user, target, **details | {"result": "hit" if roll[0] else "miss"})
        end_on(fight, self.user, "attack_roll", self.because)
        struck = self.struck + (target,) * roll[0]
        if rest:
            fight.steps.append(Ray(self.user, self.power, tuple(rest), self.because, self.aimed_at, struck))
        elif struck:
            fight.steps.append(Resist(self.user, self.power, struck, self.because, self.aimed_at))


class Resist(PowerStep):
    """V5: a foe's spell must first get past spell resistance and magic resistance."""

    __slots__ = ()

    def ask(self, fight: Fight, dice: DiceSource) -> list[tuple[Attempt, D20]]:
        user, power, attempts = self.user, self.power, []
        for target in self.targets if power.spell and power.resistible else ():
            if target.side.team != user.side.team and target.entry.spell_resistance:
                attempts.append(
                    Attempt(user, checks.past_spell_resistance(power.level, target.profile), target)
                )
            if target.side.team != user.side.team and target.entry.magic_resistance:
                attempts.append(Attempt(target, checks.magic_resistance(power.level, target.profile), target))
        return list(zip(attempts, dice.checks("resistance", attempts), strict=True))

    def apply(self, fight: Fight, result: list[tuple[Attempt, D20]]) -> None:
        resisted = set()
        for (roller, check, target), die in result:
            resists = check.passes(die) == (roller is target)
            resisted |= {target} if resists else set()
            details = reports.check_details(check, die) | {
                "source": self.origin.name,
                "because": self.because,
            }
            why = "V5.magic" if roller is target else "V5.spell"
            fight.note(
                "resistance", why, None, target, **details | {"outcome": "passes" if resists else "fails"}
            )
        affect(
            fight,
            self.power.effects_for(self.aimed_at),
            [f for f in self.targets if f not in resisted],
            self.origin,
        )


Turned = list[tuple[TurningRow | None, list[Fighter], int]]
"""For each type of undead: its row, those of that type, and how many of them it affects."""


class TurnUndead(PowerStep):
    """P5."""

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


def give_off_auras(fight: Fight, owner: Fighter) -> None:
    for power in owner.profile.powers:
        if power.aura:
            faced = {id for name, id in owner.marks.faced if name == power.name}
            fresh = (foe for foe in in_range(fight, owner, power) if foe.id not in faced)
            if targets := tuple(
                target for target in fresh if target.standing and not passed_by(power, target.profile)
            ):
                fight.steps.append(GoOff(owner, power, targets))
