"""What an attacker needs against a target, and what its hit is worth: for play, the card and the odds."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from rules_core.attack.blows import LANDED, POWER, UNLISTED, Blow
from rules_core.attack.d20 import D20, FACES, Called, doubles, lands, threatens
from rules_core.attack.defences import can_harm, overcomes, through_defences
from rules_core.attack.modifiers import Modifier, named_terms, total
from rules_core.attack.profile import Profile
from rules_core.attack.single_roll import TRUE_STRIKE_BONUS
from rules_core.encounter.dice import Dice
from rules_core.encounter.kinds import WEAPON_DAMAGE

DamageRoll = tuple[int, Sequence[int], int, int, Sequence[int]]
"""The damage done; the weapon's faces, their total with its bonus, and its doubling; each extra's total."""


class Extra(NamedTuple):
    """Dice that are added to a hit, and never multiplied or stopped by damage reduction."""

    dice: Dice
    type: str | None
    source: str = ""
    """The condition or stance that adds them, unless they are the attack's own."""


class Matchup:
    """Get one from `matchup_for`."""

    def __init__(self, attacker: Profile, blow: Blow, target: Profile) -> None:
        self.attacker, self.blow, self.target = attacker, blow, target
        self._to_hit()
        self._for_damage()
        self.misses = 0 if blow.reroll else sum(not lands(die, self.needs) for die in FACES)
        """The highest face that misses outright."""
        sure = () if blow.reroll or self.miss_chance else FACES
        self.ordinary = sum(not self.threatened_by(die) for die in sure)
        """The highest face that settles the blow with no further d20 or d100."""
        self.by_face: dict[int | Called, DamageRoll] = {}
        """Ordinary hits that have been worked out already."""

    def _to_hit(self) -> None:
        attacker, blow, target, attack = self.attacker, self.blow, self.target, self.blow.attack
        own, theirs = ([each.numbers for each in one.influences] for one in (attacker, target))
        # A power's touch or ray is neither a melee nor a missile attack.
        missile = None if blow.kind == POWER else attack.missile
        self.criticals = "none" if blow.kind == POWER else attacker.rules.criticals
        self.ac = target.ac_against(missile, attack.touch, any(each.foes_flat_footed for each in own))
        self.by_thac0 = attacker.rules.armour == "descending" and attacker.entry.bab is None
        """Whether THAC0 is part of the number needed, instead of a bonus on the die."""
        terms = named_terms(attacker.influences, lambda n: n.hit if missile is None else n.hit_with(attack))
        self.true_strike = any(each.true_strike for each in own)
        if self.true_strike:
            terms.insert(0, Modifier(name="true_strike", value=TRUE_STRIKE_BONUS))
        self.needs = self.ac - blow.bonus - sum(term["value"] for term in terms)
        """The lowest die that hits, naturals aside (A1)."""
        listed = (
            Modifier(name=n, value=v) for n, v in blow.modifiers if not (n == "thac0" and self.by_thac0)
        )
        self.modifiers = [*listed, *terms]
        self.bonus = sum(modifier["value"] for modifier in self.modifiers)
        """What the player adds to the die."""
        chances = [0, *(n.own_miss_chance for n in own), *(n.miss_chance for n in theirs)]
        self.miss_chance = 0 if self.true_strike else max(chances)
        at_mercy = missile is False and any(each.hit_for_maximum for each in theirs)
        self.automatic = blow.automatic if blow.kind == LANDED else at_mercy
        """C4: it hits with no roll, for its maximum."""

    def _for_damage(self) -> None:
        attacker, target, attack = self.attacker, self.target, self.blow.attack
        own = [each.numbers for each in attacker.influences]
        self.damage_modifier = total(attacker.influences, lambda each: each.damage_with(attack))
        self.times = 1 + sum(each.multiplier - 1 for each in own)
        self.extras = [Extra(attack.extra, attack.extra_type)] if attack.extra is not None else []
        self.extras += [
            Extra(n.extra, None, name) for name, n, _ in attacker.influences if n.extra is not None
        ]
        self.harmless = not (
            attack.type or target.dr_waived or can_harm(attack.properties, target.entry.harmed_by)
        )
        passes = attack.type or target.dr_waived or any(each.ignores_dr for each in own)
        self.reduction = (
            0 if passes or overcomes(attack.properties, target.entry.dr_bypass) else target.entry.dr
        )
        self.kinds = (
            (attack.type,) if attack.type else tuple(k for k in WEAPON_DAMAGE if k in attack.properties)
        )
        self.asks_damage = attack is UNLISTED or not (attack.damage is None or self.automatic)
        self.plain = not (self.kinds or self.harmless or self.times > 1)

    def hits(self, die: D20) -> int:
        return int(lands(die, self.needs))

    def threatened_by(self, die: D20) -> bool:
        """Whether a die hits, and may be critical."""
        if self.criticals == "doubling":
            return doubles(die, self.needs)
        threat = self.blow.attack.threat
        return self.criticals == "confirmed" and lands(die, self.needs) and threatens(die, threat)

    def rolls(self, multiplier: int) -> tuple[int, int]:
        """How often the damage is rolled (A4), and what that is multiplied by (A5)."""
        return (1, multiplier) if self.criticals == "doubling" else (multiplier, 1)

    def weapon_damage(self, rolled: int, doubling: int, called: bool = False) -> int:
        """A3 and D1. `rolled` is every roll of the weapon's dice, each with its bonus.

        A total that is `called` out has been multiplied already.
        """
        damage = (rolled if rolled > 1 else 1) * doubling
        if not self.plain:
            damage = self._defended(damage * (1 if called else self.times))
        return damage - self.reduction if damage > self.reduction else 0

    def _defended(self, damage: int) -> int:
        """A weapon of two kinds does whichever hurts more."""
        left = max((through_defences(self.target, damage, kind) for kind in self.kinds), default=damage)
        return 0 if self.harmless else left

    def extra_damage(self, extra: Extra, rolled: int) -> int:
        return 0 if self.harmless else through_defences(self.target, max(0, rolled), extra.type)

    def glancing_damage(self) -> int:
        """U3."""
        dice = self.blow.attack.damage
        least = max(1, dice.minimum + self.damage_modifier) if dice else 0
        return max(0, self._defended(least // 2) - self.reduction)

    def burning(self, damage: int, extras: Sequence[int]) -> int:
        """D3: how much of a hit's damage is of a type that stops the target's regeneration."""
        stoppers = self.target.entry.regeneration_stopped_by
        parts = [
            (extra.type, self.extra_damage(extra, rolled))
            for extra, rolled in zip(self.extras, extras, strict=False)
        ]
        weapon = 0 if set(self.kinds).isdisjoint(stoppers) else damage - sum(part for _, part in parts)
        return weapon + sum(part for kind, part in parts if kind in stoppers)

    def delivers(self, damage: int) -> bool:
        """E2: whether a hit that did so much brings its rider."""
        attack = self.blow.attack
        return not self.harmless and (damage > 0 or (attack.damage is None and attack.extra is None))


matchup_for = lru_cache(maxsize=8192)(Matchup)
