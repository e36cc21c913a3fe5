"""Effects that give a condition or remove one."""

from dataclasses import replace

from rules_core.attack.modifiers import Influence
from rules_core.encounter import effects, limits
from rules_core.encounter.dice import Dice
from rules_core.encounter.kinds import ABILITIES, Trigger
from rules_core.encounter.known.conditions import (
    cast_at,
    helpless_numbers,
    known_numbers,
    numbers_of,
    worsened_by,
)
from rules_core.encounter.numbers import Numbers
from rules_core.fight.dice import DiceSource
from rules_core.fight.events import Edge, holding
from rules_core.fight.provoking import provoke
from rules_core.fight.records import Condition
from rules_core.fight.resolve import conditions
from rules_core.fight.resolve.effects.step import Affect, Unrolled, total_of
from rules_core.fight.state import Fight, Fighter


class GiveCondition(Affect[effects.Condition, list[tuple[int, int, int]]]):
    """It rolls each target's rounds, temporary hit points and mirror images."""

    __slots__ = ()

    def _numbers(self, fight: Fight) -> Numbers:
        return cast_at(numbers_of(self.effect, fight.rules.game, fight.encounter.revision), self.origin.level)

    def roll(self, fight: Fight, dice: DiceSource, touched: list[Fighter]) -> list[tuple[int, int, int]]:
        rounds, numbers = self.effect.rounds, self._numbers(fight)
        temporary, images = numbers.temporary_hp, numbers.images
        return [
            (
                max(1, total_of("duration", rounds, dice)) if rounds and not self._partner(target) else 0,
                total_of("effect", temporary, dice) if temporary else 0,
                min(total_of("count", images, dice), limits.MIRROR_IMAGES) if images else 0,
            )
            for target in touched
        ]

    def _partner(self, target: Fighter) -> Condition | None:
        """The condition whose duration this one shares."""
        for each in target.conditions if self.effect.ends_with else ():
            if (each.influence.name, each.cause) == (self.effect.ends_with, self.origin.name):
                return each
        return None

    def land(self, fight: Fight, touched: list[Fighter], rolled: list[tuple[int, int, int]]) -> None:
        source, numbers = self.origin.source, self._numbers(fight)
        influence = Influence(self.effect.name, numbers)
        for target, (rounds, temporary, images) in zip(touched, rolled, strict=True):
            if numbers.images:
                influence = Influence(self.effect.name, replace(numbers, images=Dice((), images)))
            new = Condition(
                conditions.next_id(target),
                influence,
                *self._end(fight, target, rounds, influence),
                source=source.id if source else None,
                secret=self.origin.secret,
                cause=self.origin.name,
                times=rounds if rounds and numbers.counts_rounds and not numbers.on_own_turn else None,
                temporary_hp=temporary,
            )
            worse = _worse_fear(fight, target, new)
            self._give(fight, target, new)
            if target.profile.reactions:
                trigger: Trigger = "grappled" if numbers.hold else "exposed"
                provoke(fight, target, trigger, source, self.origin.because, [self.effect.name])
            if worse:
                worse = replace(worse, id=conditions.next_id(target), secret=new.secret)
                self._give(fight, target, worse, "C2.fear")

    def _end(
        self, fight: Fight, target: Fighter, rounds: int, influence: Influence
    ) -> tuple[int | None, int | None, Edge]:
        if partner := self._partner(target):
            return partner.until, partner.anchor, partner.edge
        for first in target.conditions if self.effect.outlasts else ():
            if first.influence.name == self.effect.outlasts and first.until is not None:
                return first.until + rounds, first.anchor, first.edge
        return (
            conditions.lasting(fight, target, self.origin.source, rounds, influence)
            if rounds
            else conditions.FOR_GOOD
        )

    def _give(self, fight: Fight, target: Fighter, new: Condition, *why: str) -> None:
        if fight.log is not None:
            new = replace(new, because=self._note_given(fight, target, new, why))
        conditions.add_condition(fight, target, new)

    def _note_given(self, fight: Fight, target: Fighter, new: Condition, why: tuple[str, ...]) -> int | None:
        numbers = new.influence.numbers
        ours = numbers.rulings or (numbers.helpless and helpless_numbers(fight.rules.game).rulings)
        kept = conditions.merged(fight, target, new)
        reasons = {
            "C1.ruling" if ours else "C1.numbers": True,
            "C2.same": conditions.same_condition(target, new.influence, new.source),
            "C3.place" if kept.anchor is not None else "C3.round": kept.until,
            "C4.out": numbers.out,
        }
        details = conditions.named(new) | conditions.timing(fight, kept)
        event = self.note(fight, "condition", (*why, *holding(reasons)), target, details)
        return event and event["id"]


def _worse_fear(fight: Fight, target: Fighter, new: Condition) -> Condition | None:
    """What the new fear and one from another source come to, for as long as both last (rule C2)."""
    game = fight.rules.game
    for milder, worse in worsened_by(new.influence.name, game, fight.encounter.revision).items():
        for old in target.conditions:
            another = (old.source, old.cause) != (new.source, new.cause)
            if old.influence.name == milder and another and worse not in target.profile.immune:
                first = min(old, new, key=lambda each: conditions.end_of(fight, each))
                influence = Influence(worse, known_numbers(worse, game))
                return Condition(
                    0, influence, first.until, first.anchor, first.edge, source=new.source, cause=new.cause
                )
    return None


class RemoveCondition(Unrolled[effects.Remove]):
    __slots__ = ()

    def land(self, fight: Fight, touched: list[Fighter], rolled: tuple[()]) -> None:
        for target in touched:
            if self.effect.name == "ability_damage":
                damaged: list[tuple[str, int]] = [
                    (what, lost) for what, lost in target.profile.losses if what in ABILITIES
                ]
                conditions.restore(fight, target, damaged, self.origin.because)
            for condition in target.conditions:
                if condition.influence.name.casefold() == self.effect.name.casefold():
                    conditions.end_condition(fight, target, condition, "E1.remove", self.origin.because)
