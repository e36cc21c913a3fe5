"""Effects on hit points: damage, healing and death."""

from dataclasses import replace

from rules_core.attack.defences import damage_taken, is_half_there
from rules_core.encounter import effects
from rules_core.encounter.dice import Dice
from rules_core.fight.dice import DiceSource
from rules_core.fight.events import Details, holding
from rules_core.fight.provoking import provoke
from rules_core.fight.resolve.effects.conditions import GiveCondition
from rules_core.fight.resolve.effects.step import Affect, Origin, Unrolled, total_of
from rules_core.fight.resolve.falling import in_simultaneous_beat, is_doomed
from rules_core.fight.resolve.reports import defence_reasons
from rules_core.fight.resolve.wards import soak
from rules_core.fight.resolve.wounds import burn, heal, slay, wound
from rules_core.fight.resolve.zones import burn_away
from rules_core.fight.state import Fight, Fighter

_AN_HOUR = Dice((), 600)


class DealDamage(Affect[effects.Damage, int]):
    """The dice are rolled once for all the targets (rule P3)."""

    __slots__ = ()

    def roll(self, fight: Fight, dice: DiceSource, touched: list[Fighter]) -> int:
        if self.rolled is not None:
            return self.rolled
        if self.effect.as_hit_points and self.origin.source:
            return max(0, self.origin.source.hp)
        return total_of("effect", self.effect.dice, dice)

    def land(self, fight: Fight, touched: list[Fighter], rolled: int) -> None:
        effect, origin, together = self.effect, self.origin, in_simultaneous_beat(fight)
        if len(touched) > 1 and fight.rules.stun:
            # Each victim's stun is to follow its own wound.
            fight.steps += (replace(self, targets=(each,), rolled=rolled, answers=None) for each in touched)
            return
        if fight.zones and effect.type == "fire" and "area" in origin.tags:
            burn_away(fight, touched)
        halves = set(self.halved)
        for target in touched:
            halved = target in halves
            damage = damage_taken(target.profile, effect, rolled, halved, origin.circumstances)
            if effect.at_zero == "survives":
                damage = min(damage, max(0, target.hp + target.temporary_hp - 1))
            event = None
            if fight.log is not None:
                disturbs = (fight.rules.stun and origin.condition is None) or target.spell is not None
                defences = defence_reasons(target.profile, [effect.type])
                reasons = {
                    "V4.half": halved,
                    "E1.halved": effect.halved,
                    "E1.own_hit_points": effect.as_hit_points,
                    "D4.incorporeal": is_half_there(target.profile, effect.type, origin.circumstances),
                    **dict.fromkeys(defences, True),
                    "E4.damage": disturbs,
                }
                why, dice = (
                    ("E1.damage", *holding(reasons)),
                    str(rolled if effect.as_hit_points else effect.dice),
                )
                details = Details(damage=damage, dice=dice, total=rolled, damage_type=effect.type)
                event = self.note(fight, "harm", why, target, details)
            if target.profile.has_a_pool and effect.type not in target.profile.immune:
                dealt = rolled // 2 ** (halved + effect.halved)
                soak(
                    fight, target, effect.type, dealt - dealt // 2 * effect.half_typed, event and event["id"]
                )
            if effect.feeds and origin.source:
                _invigorate(fight, origin.source, min(damage, target.hp - target.profile.dies_at), origin)
            if effect.type in target.entry.regeneration_stopped_by:
                burn(fight, target, damage, event)
            if damage and target.profile.reactions and not origin.why.startswith("H8"):
                # One reaction never sets off another by its wound, so two porcupines come to an end.
                provoke(fight, target, "wounded", origin.source, event and event["id"], [effect.type])
            wound(fight, target, damage, event, origin.condition is None, together, origin.source)
            if effect.at_zero == "dies" and damage and target.hp <= 0 and not is_doomed(target):
                slay(fight, target, self.note(fight, "slain", "E1.slay", target, {}), together)


def _invigorate(fight: Fight, fighter: Fighter, points: int, origin: Origin) -> None:
    if points > 0:
        vigour = effects.Condition("invigorated", _AN_HOUR, {"temporary_hp": Dice((), points)})
        fight.steps.append(GiveCondition(vigour, (fighter,), origin, (), {}))


class GiveHealing(Affect[effects.Heal, list[int]]):
    __slots__ = ()

    def roll(self, fight: Fight, dice: DiceSource, touched: list[Fighter]) -> list[int]:
        amounts = [
            total_of("effect", self.effect.dice, dice) // (self.effect.per_damage or 1) for _ in touched
        ]
        if short := self.effect.all_but:
            wounds = [each.most_hp - each.hp - total_of("effect", short, dice) for each in touched]
            return [max(0, min(pair)) for pair in zip(amounts, wounds, strict=True)]
        return amounts

    def land(self, fight: Fight, touched: list[Fighter], rolled: list[int]) -> None:
        for target, amount in zip(touched, rolled, strict=True):
            was_down, gained, event = not target.standing, heal(fight, target, amount), None
            if fight.log is not None:
                details = Details(
                    count=gained, dice=str(self.effect.dice), total=amount, hp_change=gained, hp=target.hp
                )
                event = self.note(fight, "healed", "E1.heal", target, details)
            if self.effect.per_damage:
                _invigorate(fight, target, amount - gained, self.origin)
            if was_down and target.standing:
                fight.note("gets_up", "E1.raised", target, because=event and event["id"])
                fight.unplanned.append(target)


class Kill(Unrolled[effects.Slay]):
    __slots__ = ()

    def land(self, fight: Fight, touched: list[Fighter], rolled: tuple[()]) -> None:
        for target in touched:
            slay(fight, target, self.note(fight, "slain", "E1.slay", target, {}), in_simultaneous_beat(fight))
