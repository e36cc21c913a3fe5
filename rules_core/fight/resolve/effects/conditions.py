"""Effects that give a condition or remove one."""

from dataclasses import replace

from rules_core.attack.modifiers import Influence
from rules_core.encounter import effects
from rules_core.encounter.known.conditions import helpless_numbers, numbers_of
from rules_core.fight.dice import DiceSource
from rules_core.fight.events import Edge, holding
from rules_core.fight.resolve import conditions
from rules_core.fight.resolve.effects.step import Affect, Unrolled, total_of
from rules_core.fight.state import Condition, Fight, Fighter

_FOR_GOOD: tuple[None, None, Edge] = None, None, "round"


class GiveCondition(Affect[effects.Condition, list[tuple[int, int]]]):
    """It rolls each target's rounds and temporary hit points."""

    __slots__ = ()

    def roll(self, fight: Fight, dice: DiceSource, touched: list[Fighter]) -> list[tuple[int, int]]:
        rounds, temporary = self.effect.rounds, numbers_of(self.effect, fight.rules.game).temporary_hp
        return [
            (
                max(1, total_of("duration", rounds, dice)) if rounds else 0,
                total_of("effect", temporary, dice) if temporary else 0,
            )
            for _ in touched
        ]

    def land(self, fight: Fight, touched: list[Fighter], rolled: list[tuple[int, int]]) -> None:
        effect, source = self.effect, self.origin.source
        numbers = numbers_of(effect, fight.rules.game)
        influence = Influence(effect.name, numbers)
        for target, (rounds, temporary) in zip(touched, rolled, strict=True):
            until, anchor, edge = (
                conditions.lasting(fight, target, source, rounds, influence) if rounds else _FOR_GOOD
            )
            new = Condition(
                conditions.next_id(target),
                influence,
                until,
                anchor,
                edge,
                source=source.id if source else None,
                times=rounds if rounds and numbers.counts_rounds else None,
                temporary_hp=temporary,
            )
            if fight.log is not None:
                new = replace(new, because=self._note_given(fight, target, new), secret=self.origin.secret)
            conditions.add_condition(fight, target, new)

    def _note_given(self, fight: Fight, target: Fighter, new: Condition) -> int | None:
        numbers = new.influence.numbers
        ours = numbers.rulings or (numbers.helpless and helpless_numbers(fight.rules.game).rulings)
        kept = conditions.merged(fight, target, new)
        reasons = {
            "C1.ruling" if ours else "C1.numbers": True,
            "C2.same": conditions.same_condition(target, new.influence),
            "C3.place" if kept.anchor is not None else "C3.round": kept.until,
            "C4.out": numbers.out,
        }
        details = conditions.named(new) | conditions.timing(fight, kept)
        event = self.note(fight, "condition", holding(reasons), target, details)
        return event and event["id"]


class RemoveCondition(Unrolled[effects.Remove]):
    __slots__ = ()

    def land(self, fight: Fight, touched: list[Fighter], rolled: tuple[()]) -> None:
        for target in touched:
            for condition in target.conditions:
                if condition.influence.name.casefold() == self.effect.name.casefold():
                    conditions.end_condition(fight, target, condition, "E1.remove", self.origin.because)
