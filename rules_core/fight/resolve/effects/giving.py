"""Queueing a list of effects, and the kinds that queue more: saves (V2-V4), manoeuvres and choices."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import Any

from rules_core.attack import checks
from rules_core.attack.d20 import D20
from rules_core.attack.defences import spared
from rules_core.encounter.dice import Dice
from rules_core.encounter.effects import (
    Choose,
    Effect,
    EffectKind,
    Manoeuvre,
    Remove,
    Save,
    every_effect,
    scope_apart,
)
from rules_core.encounter.kinds import UNTIL_SAVED, Aim
from rules_core.encounter.powers import Power
from rules_core.encounter.saves import Throw
from rules_core.fight.balance import Balance
from rules_core.fight.dice import Attempt, DiceSource
from rules_core.fight.events import holding
from rules_core.fight.records import Condition
from rules_core.fight.resolve import conditions
from rules_core.fight.resolve.effects.conditions import GiveCondition, RemoveCondition
from rules_core.fight.resolve.effects.dispelling import DispelMagic
from rules_core.fight.resolve.effects.hit_points import DealDamage, GiveHealing, Kill
from rules_core.fight.resolve.effects.losses import InflictLoss
from rules_core.fight.resolve.effects.moving import BeMoved
from rules_core.fight.resolve.effects.notes import ShowNote
from rules_core.fight.resolve.effects.splitting import SplitInTwo
from rules_core.fight.resolve.effects.step import Affect, Origin, total_of
from rules_core.fight.resolve.effects.summoning import SummonCreatures
from rules_core.fight.resolve.effects.zones import LayZone
from rules_core.fight.resolve.reports import check_details
from rules_core.fight.resolve.second_chance import takes_second_chance
from rules_core.fight.roster import reshape
from rules_core.fight.state import Fight, Fighter

_CREATURES_WEIGHED = 4
"""Of a summoning list, which has the strongest first. Reading them all would hold up the card."""
_FOR_EACH = ("heal", "ability", "drain")


def affect(
    fight: Fight,
    listed: Iterable[Effect],
    targets: Sequence[Fighter],
    origin: Origin,
    halved: Sequence[Fighter] = (),
    causes: dict[int, int] | None = None,
) -> None:
    """Put effects on the queue. Those of `halved` take half of their damage, and only `targets` the rest."""
    for effect in listed:
        step = EFFECT_STEPS[effect.kind]
        if effect.on_user:
            scope, own = scope_apart(effect)
            if origin.source and not all(spared(each.profile, scope, origin.tags) for each in targets):
                fight.steps.append(step(own, (origin.source,), origin._replace(tags=()), (), {}))
        # Healing and losses are rolled for each target, and damage once for all (rule P3).
        elif effect.kind in _FOR_EACH:
            fight.steps += [step(effect, (each,), origin, (), causes or {}) for each in targets]
        elif halved and effect.kind == "damage":
            everyone = tuple(sorted({*targets, *halved}, key=lambda each: each.id))
            fight.steps.append(step(effect, everyone, origin, tuple(halved), causes or {}))
        elif targets:
            fight.steps.append(step(effect, tuple(targets), origin, (), causes or {}))


def work_on(fight: Fight, bearer: Fighter, condition: Condition) -> None:
    """Queue what a condition does each round, and in its last round what it ends with."""
    source = None if condition.source is None else fight.fighters[condition.source]
    name, numbers, _ = condition.influence
    why = "H2.each_turn" if numbers.hold else "C1.own_turn" if numbers.on_own_turn else "C1.each_round"
    origin = Origin(source, name, why, condition.because, (), condition.id, condition.secret, condition.level)
    affect(fight, numbers.each_round, [bearer], origin)
    if condition.times == 1:
        affect(fight, numbers.at_end, [bearer], origin._replace(why="C1.at_end", condition=None))


class RollSaves(Affect[Save, list[D20]]):
    __slots__ = ()

    def _throw(self, target: Fighter) -> tuple[Throw, checks.Check]:
        save = self.effect
        if save.after_first and target is not self.targets[0]:
            save = replace(save, modifier=save.modifier + save.after_first)
        return checks.saving_throw(target.profile, save, self.origin.circumstances)

    def roll(self, fight: Fight, dice: DiceSource, touched: list[Fighter]) -> list[D20]:
        return dice.checks("save", [Attempt(f, self._throw(f)[1], f) for f in touched])

    def land(self, fight: Fight, touched: list[Fighter], rolled: list[D20]) -> None:
        save, origin = self.effect, self.origin
        failed: list[Fighter] = []
        passed: list[Fighter] = []
        halved: list[Fighter] = []
        causes: dict[int, int] = {}
        for target, die in zip(touched, rolled, strict=True):
            throw, check = self._throw(target)
            passes = check.passes(die)
            again = not passes and takes_second_chance(target, throw.column)
            halves = checks.takes_half if passes else checks.fails_for_half
            half = not again and halves(target.profile, save, throw)
            if again:
                fight.steps.append(RollSaves(save, (target,), origin, (), {}))
            else:
                (passed if passes else failed).append(target)
            if half:
                halved.append(target)
            if fight.log is not None:
                reasons = {
                    "V2.save": True,
                    "H7.second_chance": again,
                    "V2.natural": die == 1 or (die == 20 and fight.rules.game == "pathfinder"),
                    "V2.twenty": die == 20 and fight.rules.game != "pathfinder",
                    "V1.assumed": target.entry.saves.assumed,
                    "V4.improved_evasion": half and not passes,
                    "V3.across": throw.across_games,
                    "V4.evasion" if throw.column == "ref" else "V4.breath": passes and save.half and not half,
                }
                details = check_details(check, die) | {"name": save.column}
                if event := self.note(fight, "save", holding(reasons), target, details):
                    causes[target.id] = event["id"]
            if origin.condition is not None and not again:
                _count_save(fight, target, origin.condition, passes, causes.get(target.id))
        if origin.source and UNTIL_SAVED in origin.tags:
            faced = origin.source.marks.faced
            origin.source.mark(faced=(*faced, *((origin.name, each.id) for each in passed)))
        affect(fight, save.fail, failed, origin, halved, causes)
        affect(fight, save.passed, passed, origin, (), causes)


def _count_save(fight: Fight, fighter: Fighter, id: int, passes: bool, because: int | None) -> None:
    """A condition such as a poison ends once enough saves in a row have been passed (rule C1)."""
    for condition in fighter.conditions:
        if condition.id == id and (wanted := condition.influence.numbers.ends_on_saves):
            counted = replace(condition, saves=condition.saves + 1 if passes else 0)
            if counted.saves >= wanted:
                conditions.end_condition(fight, fighter, condition, "C1.ends_on_saves", because)
                if condition.influence.numbers.on_own_turn:
                    # The save has taken its turn.
                    fight.unplanned = [each for each in fight.unplanned if each is not fighter]
            else:
                running = tuple(counted if each is condition else each for each in fighter.conditions)
                reshape(fight, fighter, running)


class RemoveOrSaveAgain(RemoveCondition):
    """A cure that is shared among several only lets each save again against what afflicts it."""

    __slots__ = ()

    def land(self, fight: Fight, touched: list[Fighter], rolled: tuple[()]) -> None:
        name, bonuses = self.effect.name, self.effect.if_shared
        if not bonuses or len(self.targets) == 1:
            super().land(fight, touched, rolled)
            return
        bonus = bonuses[min(len(self.targets) - 2, len(bonuses) - 1)]
        for target in touched:
            for condition in (each for each in target.conditions if each.influence.name == name):
                first = _save_that_gave(fight, condition)
                again = Save(first.column, first.dc, first.modifier + bonus, passed=(Remove(name),))
                affect(fight, [again], [target], self.origin)


def _save_that_gave(fight: Fight, condition: Condition) -> Save:
    """It is found in the source's power or attack. One that the referee gave goes by the usual save."""
    effects: list[Effect] = []
    if condition.source is not None:
        source = fight.fighters[condition.source].profile
        for power in source.powers:
            effects += power.effects if condition.cause in (power.key, power.name) else ()
        for attack in (attack for arms in source.entry.arms for attack in arms.attacks):
            effects += attack.on_hit if attack.name == condition.cause else ()
    for save in (each for each in every_effect(effects) if isinstance(each, Save)):
        if any(each.kind == "condition" and each.name == condition.influence.name for each in save.fail):
            return save
    return Save("paralysis")


class RollManoeuvres(Affect[Manoeuvre, list[D20]]):
    __slots__ = ()

    def _check(self, target: Fighter) -> checks.Check:
        return checks.manoeuvre(self.roller.profile, target.profile, self.effect.counts_as, self.effect.bonus)

    def roll(self, fight: Fight, dice: DiceSource, touched: list[Fighter]) -> list[D20]:
        return dice.checks("manoeuvre", [Attempt(self.roller, self._check(f), f) for f in touched])

    def land(self, fight: Fight, touched: list[Fighter], rolled: list[D20]) -> None:
        for target, die in zip(touched, rolled, strict=True):
            check = self._check(target)
            details = check_details(check, die) | {"name": self.effect.name}
            event = self.note(fight, "manoeuvre", "E1.manoeuvre", target, details)
            if check.passes(die):
                brought = [_lengthened(each, check, die) for each in self.effect.fail]
                affect(fight, brought, [target], self.origin._replace(because=event and event["id"]))


def _lengthened(effect: Effect, check: checks.Check, die: D20) -> Effect:
    """A bull rush pushes 5 feet further for each 5 by which it beats the CMD."""
    if effect.kind != "move" or not effect.by_margin:
        return effect
    further = max(0, int(die) + check.bonus - check.target) // 5 * 5
    return replace(effect, feet=replace(effect.feet, flat=effect.feet.flat + further))


class MakeChoice(Affect[Choose, Effect]):
    """A choice made at casting (rule Z9). The app's own choice, the one worth most, is offered first."""

    __slots__ = ()

    def options(self, fight: Fight) -> list[Effect]:
        user, balance = self.roller, Balance(fight, self.roller)

        def worth(option: Effect, target: Fighter) -> float:
            on: Aim = "allies" if target.side.team == user.side.team else "foes"
            return balance.of_a_power(Power(option_key(option), effects=(option,), on=on), target)

        listed = self.effect.options
        weighed = _CREATURES_WEIGHED if listed[0].kind == "summon" else len(listed)
        best_first = sorted(listed[:weighed], key=lambda each: -round(worth(each, self.targets[0]), 9))
        return [*best_first, *listed[weighed:]]

    def roll(self, fight: Fight, dice: DiceSource, touched: list[Fighter]) -> Effect:
        if self.effect.at_random:
            return self.effect.options[total_of("count", Dice((len(self.effect.options),)), dice) - 1]
        options = self.options(fight)
        return options[dice.choose("option", [option_key(each) for each in options])]

    def land(self, fight: Fight, touched: list[Fighter], rolled: Effect) -> None:
        affect(fight, [rolled], touched, self.origin, (), self.causes)


def option_key(option: Effect) -> str:
    """What tells an option from the others, in no language."""
    return str(
        getattr(option, "name", "") or getattr(option, "type", "") or getattr(option, "ability", option.kind)
    )


EFFECT_STEPS: dict[EffectKind, type[Affect[Any, Any]]] = {
    "damage": DealDamage,
    "heal": GiveHealing,
    "ability": InflictLoss,
    "drain": InflictLoss,
    "condition": GiveCondition,
    "remove": RemoveOrSaveAgain,
    "slay": Kill,
    "note": ShowNote,
    "summon": SummonCreatures,
    "dispel": DispelMagic,
    "zone": LayZone,
    "move": BeMoved,
    "choose": MakeChoice,
    "split": SplitInTwo,
    "save": RollSaves,
    "manoeuvre": RollManoeuvres,
}
