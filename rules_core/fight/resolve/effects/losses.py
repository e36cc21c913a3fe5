"""Ability damage and level drain (rule E6)."""

from rules_core.attack.losses import are_fatal, is_spent, losses_with
from rules_core.encounter.effects import AbilityLoss, Condition, Drain
from rules_core.fight.dice import DiceSource
from rules_core.fight.events import Details
from rules_core.fight.resolve import conditions
from rules_core.fight.resolve.effects.conditions import GiveCondition
from rules_core.fight.resolve.effects.step import Affect, total_of
from rules_core.fight.resolve.falling import in_simultaneous_beat
from rules_core.fight.resolve.wounds import slay
from rules_core.fight.roster import reshape
from rules_core.fight.state import Fight, Fighter


class InflictLoss(Affect[AbilityLoss | Drain, list[int]]):
    __slots__ = ()

    def roll(self, fight: Fight, dice: DiceSource, touched: list[Fighter]) -> list[int]:
        amount = self.effect.points if self.effect.kind == "ability" else self.effect.levels
        return [total_of("effect", amount, dice) for _ in touched]

    def land(self, fight: Fight, touched: list[Fighter], rolled: list[int]) -> None:
        effect = self.effect
        what = effect.loss if effect.kind == "ability" else "drain"
        for target, points in zip(touched, rolled, strict=True):
            points = points // 2 if effect.kind == "ability" and effect.halved else points
            if effect.kind == "ability" and effect.rounds and not effect.permanent:
                points -= sum(n.levels_back for _, n, _ in target.profile.conditions if n.restores == what)
            if points > 0:
                before, losses = target.profile, losses_with(target.profile.losses, what, points)
                details = Details(name=what, count=points, total=dict(losses)[what])
                event = self.note(fight, "loss", f"E6.{fight.rules.game}", target, details)
                reshape(fight, target, losses=losses)
                conditions.after_change(fight, target, before.extra_hp, event and event["id"])
                withers = (
                    effect.kind == "ability"
                    and effect.fatal
                    and is_spent(losses, target.entry, effect.ability)
                )
                if (withers or are_fatal(losses, target.entry, fight.rules.game)) and not target.dead:
                    slain = fight.note("slain", "E6.drained", None, target, because=event and event["id"])
                    slay(fight, target, slain, in_simultaneous_beat(fight))
                elif effect.kind == "drain" and effect.rounds:
                    timer = Condition("enervated", effect.rounds, {"levels_back": points})
                    fight.steps.append(GiveCondition(timer, (target,), self.origin, (), self.causes))
                elif effect.kind == "ability" and effect.rounds and not effect.permanent:
                    timer = Condition(
                        f"{what}_penalty", effect.rounds, {"levels_back": points, "restores": what}
                    )
                    fight.steps.append(GiveCondition(timer, (target,), self.origin, (), self.causes))
