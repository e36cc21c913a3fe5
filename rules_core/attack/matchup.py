"""What an attacker needs against a target, and what its hit is worth: for play, the card and the odds."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property, lru_cache
from typing import NamedTuple

from rules_core.attack.armour import Threat
from rules_core.attack.blows import CLEAVE, LANDED, POWER, SET_WEAPON, UNLISTED, VITAL_STRIKE, Blow
from rules_core.attack.d20 import D20, FACES, Called, count_faces, lands, may_be_critical
from rules_core.attack.defences import (
    can_harm,
    is_half_there,
    overcomes_reduction,
    through_defences,
    turns_every_weapon,
)
from rules_core.attack.modifiers import Modifier, named_terms, total
from rules_core.attack.profile import Profile
from rules_core.attack.single_roll import TRUE_STRIKE_BONUS
from rules_core.encounter.dice import Dice
from rules_core.encounter.handling import is_a_rock
from rules_core.encounter.kinds import LARGE_SIZES, WEAPON_DAMAGE, First, HitKind

DamageRoll = tuple[int, Sequence[int], int, int, Sequence[int]]
"""The damage done; the weapon's faces, their total with its bonus, and its doubling; each extra's total."""


class Extra(NamedTuple):
    """Dice that are added to a hit, and never multiplied."""

    dice: Dice
    type: str | None
    source: str = ""
    """The condition or stance that adds them, unless they are the attack's own."""
    precise: bool = False
    """A sneak attack is part of the weapon's damage, and meets defences with it."""


def _multiplied(dice: Dice, times: int) -> Dice:
    """The dice and not their bonus. Damage that is one flat number stands for its dice."""
    return replace(dice, times=dice.times * times) if dice.pool else Dice((), dice.flat * times)


class Matchup:
    """Get one from `matchup_for`."""

    def __init__(self, attacker: Profile, blow: Blow, target: Profile) -> None:
        self.attacker, self.blow, self.target = attacker, blow, target
        attack = blow.attack
        hurled = attack.missile and (attack.thrown or attack.throwable)
        words = {"missile": attack.missile, "thrown": hurled, "touch": attack.touch}
        manner = frozenset([word for word, holds in words.items() if holds])
        self.own, self.theirs = (
            tuple(
                each
                for each in one.facing(other.traits.union(manner, [each.name for each in other.conditions]))
                if not (each.numbers.only_first and each.name in attacker.past_first)
                and each.name not in other.sees_through
            )
            for one, other in ((attacker, target), (target, attacker))
        )
        """The conditions and stances on each side that count in this blow."""
        if "blind_fight" in target.traits and not attack.missile:
            self.own = tuple(each for each in self.own if each.name != "invisible")
        self.firsts: dict[str, First] = {
            name: n.only_first for name, n, _ in self.own if n.only_first == "hit"
        }
        self.firsts |= {name: n.only_first for name, n, _ in self.theirs if n.only_first == "attack"}
        """Those that this blow uses up: the attacker's if it hits, and the target's in any case."""
        self.cleaves = max([0, *(each.numbers.cleaves for each in self.own)]) if CLEAVE in blow.why else 0
        self._to_hit()
        self._for_damage()
        wears = self.images or target.has_a_pool or target.strikes_back
        self.spreads = attack.never_misses and "swarm" in attacker.entry.traits
        self.catchable = attack.missile and "rock_catching" in target.entry.traits and is_a_rock(attack)
        self.alarms = bool(attacker.reactions) and "charge" in self.hit_kinds
        """Whether it ends a charge, which may set off a reaction of the attacker's (rule H8)."""
        self.only_wounds = not (
            attack.holds
            or attack.leads_on
            or self.burns
            or self.nonlethal
            or attacker.conditions
            or target.reactions
        )
        """Whether a hit does its damage and nothing else, as most do."""
        self.uses_up = bool(
            self.alarms or self.firsts or attack.ammunition or wears or self.spreads or self.catchable
        )
        """Whether it may spend anything of either's, which a plain blow need not look for."""
        self.hitting_faces, self.critical_faces = count_faces(self.needs, self.criticals, blow.attack.threat)
        self.misses = 0 if blow.reroll else len(FACES) - self.hitting_faces
        """The highest face that misses outright."""
        self.ordinary = 0 if blow.reroll or self.miss_chance else len(FACES) - self.critical_faces
        """The highest face that settles the blow with no further d20 or d100."""
        self.by_face: dict[int | Called, DamageRoll] = {}
        """Ordinary hits that have been worked out already."""

    def _to_hit(self) -> None:
        attacker, blow, target, attack = self.attacker, self.blow, self.target, self.blow.attack
        own, theirs = ([each.numbers for each in one] for one in (self.own, self.theirs))
        # A power's touch or ray is neither a melee nor a missile attack.
        missile = None if blow.kind == POWER else attack.missile
        is_never_critical = (blow.kind == POWER and attack.multiplier == 1) or self._is_immune("critical")
        self.criticals = "none" if is_never_critical else attacker.rules.criticals
        unseen = any(each.foes_flat_footed for each in own)
        self.ac = target.ac_against(Threat(missile, attack.touch, unseen, attacker.incorporeal), self.theirs)
        self.ac = next((each.inside_ac for each in own if each.inside_ac), self.ac)
        self.by_thac0 = attacker.rules.armour == "descending" and attacker.entry.bab is None
        """Whether THAC0 is part of the number needed, instead of a bonus on the die."""
        terms = named_terms(self.own, lambda n: n.hit if missile is None else n.hit_with(attack))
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
        blinding = (n.own_miss_chance for name, n, _ in self.own if name not in attacker.sees_through)
        chances = [0, *blinding, *(n.miss_chance for n in theirs)]
        self.concealment = 0 if self.true_strike else max(chances)
        if "blind_fight" in attacker.traits and missile is False:
            # The feat rolls a miss again, so the chance of missing is that of two misses (rule H7).
            self.concealment = round(self.concealment**2 / 100)
        unsighted = any(n.foes_flat_footed for n in theirs) or any(
            each.name == "blinded" for each in self.own
        )
        self.images = 0 if unsighted else max([0, *(round(n.images.mean) for n in theirs if n.images)])
        self.miss_chance = 100 - round((100 - self.concealment) / (self.images + 1))
        """On a d100 above the `concealment` and up to this, the blow finds an image (rule Z3)."""
        at_mercy = missile is False and any(each.hit_for_maximum for each in theirs)
        self.automatic = blow.automatic if blow.kind == LANDED else at_mercy
        """Whether the blow hits with no roll, for its maximum (rule C4)."""
        self.needs_no_die = self.automatic or attack.never_misses

    def _is_immune(self, word: str) -> bool:
        """Ghost touch finds the weak spots of the incorporeal."""
        ghostly = self.target.incorporeal and "ghost touch" in self.blow.attack.properties
        return word in self.target.immune and not ghostly

    def _for_damage(self) -> None:
        attack, own = self.blow.attack, [each.numbers for each in self.own]
        self.damage_modifier = total(self.own, lambda each: each.damage_with(attack))
        self.damage_modifier += total(self.theirs, lambda each: each.foe_damage)
        self.times = 1 + sum(each.multiplier - 1 for each in own if not each.dice_only)
        dice = attack.large_damage if self.target.entry.size in LARGE_SIZES else None
        dice, dice_times = dice or attack.damage, 1 + sum(n.multiplier - 1 for n in own if n.dice_only)
        if SET_WEAPON in self.blow.why:
            # OSRIC doubles what is rolled, and Pathfinder the bonuses too.
            whole = self.attacker.rules.game == "pathfinder"
            self.times, dice_times = self.times + whole, dice_times + (not whole)
        self.dice = _multiplied(dice, dice_times) if dice and dice_times > 1 else dice
        """The weapon's damage dice against this target."""
        self.extras = [Extra(attack.extra, attack.extra_type)] if attack.extra is not None else []
        vague = self.concealment or self._is_immune("precision")
        self.extras += [
            Extra(n.extra, None, name, n.precision and dice is not None)
            for name, n, _ in self.own
            if n.extra is not None and not (n.precision and vague)
        ]
        if (
            dice
            and VITAL_STRIKE in self.blow.why
            and (more := max([0, *(each.vital_strike for each in own)]))
        ):
            again = Dice(dice.pool * more, 0, dice.times) if dice.pool else Dice((), more)
            self.extras.append(Extra(again, None, "vital_strike", precise=True))
        self.asks_damage = attack is UNLISTED or not (dice is None or self.automatic)
        self._for_defences()

    def _for_defences(self) -> None:
        target, attack = self.target, self.blow.attack
        ghostly = {"ghost_touch"} if "ghost touch" in attack.properties else self.attacker.entry.traits
        self.halved = not target.dr_waived and is_half_there(target, attack.type, ghostly)
        """The target is incorporeal (rule D4)."""
        # A creature's own fire or chill is supernatural, and a torch is not.
        properties = attack.properties + tuple(word for each in self.own for word in each.numbers.properties)
        magical = can_harm(properties, "magic") or (attack.type and (attack.natural or attack.touch))
        harms = attack.type or target.dr_waived or can_harm(properties, target.entry.harmed_by)
        self.nonlethal = "nonlethal" in properties
        unfeeling = self.nonlethal and not target.entry.traits.isdisjoint(("undead", "construct"))
        self.harmless = not harms or unfeeling or (self.halved and not magical)
        mundane = not (magical or attack.type or target.dr_waived)
        self.dulled = mundane and "half_from_plain_weapons" in target.entry.traits
        """The weapon does half damage, for want of magic (rule D2)."""
        passes = attack.type or target.dr_waived or any(each.numbers.ignores_dr for each in self.own)
        self.reduction = 0 if passes or overcomes_reduction(properties, target) else target.entry.dr
        self.reduced_by = ""
        """The condition whose damage reduction counts, if it is better than the target's own."""
        for name, ward, _ in () if passes else self.theirs:
            points = min(ward.dr, ward.pool or ward.dr)
            if points > self.reduction and not overcomes_reduction(properties, target, ward.dr_bypass):
                self.reduction, self.reduced_by = points, name
        self.kinds = (
            (attack.type,) if attack.type else tuple(k for k in WEAPON_DAMAGE if k in attack.properties)
        )
        if not self.kinds and turns_every_weapon(target):
            self.kinds = WEAPON_DAMAGE
        kinds = {*self.kinds, *(extra.type for extra in self.extras)}
        self.burns = target.rises and not kinds.isdisjoint(target.entry.regeneration_stopped_by)
        """Whether any of its damage can stop the target's regeneration (rule D3)."""
        self.plain = not (self.kinds or self.harmless or self.halved or self.dulled or self.times > 1)

    @cached_property
    def hit_kinds(self) -> frozenset[HitKind]:
        """What any hit of this blow is, for the riders that follow only such a hit (rule E1)."""
        unready = self.target.flat_footed or any(each.numbers.flat_footed for each in self.theirs)
        kinds: dict[HitKind, bool] = {
            "charge": any(name == "charge" for name, _ in self.blow.modifiers),
            "flat_footed": unready or any(each.numbers.foes_flat_footed for each in self.own),
        }
        return frozenset(kind for kind, holds in kinds.items() if holds)

    def hits(self, die: D20) -> int:
        return int(lands(die, self.needs))

    def threatened_by(self, die: D20) -> bool:
        """Whether a die hits, and may be critical."""
        return may_be_critical(die, self.needs, self.criticals, self.blow.attack.threat)

    def rolls(self, multiplier: int) -> tuple[int, int]:
        """How often the damage is rolled (A4), and what that is multiplied by (A5)."""
        return (1, multiplier) if self.criticals == "doubling" else (multiplier, 1)

    def weapon_damage(self, rolled: int, doubling: int, called: bool = False, sneak: int = 0) -> int:
        """A3 and D1. `rolled` is every roll of the weapon's dice, each with its bonus.

        A total that is `called` out has been multiplied already. `sneak` is what its precise extras rolled.
        """
        damage = (rolled if rolled > 1 else 1) * doubling
        if sneak or not self.plain:
            damage = self._defended(damage * (1 if called else self.times) + sneak)
        return damage - self.reduction if damage > self.reduction else 0

    def _defended(self, damage: int) -> int:
        """A weapon of two kinds does whichever hurts more."""
        damage = damage // 2 if self.halved or self.dulled else damage
        left = max((through_defences(self.target, damage, kind) for kind in self.kinds), default=damage)
        return 0 if self.harmless else left

    def extra_damage(self, extra: Extra, rolled: int) -> int:
        """What it does apart from the weapon's damage."""
        if self.harmless or extra.precise:
            return 0
        rolled = rolled // 2 if self.halved and extra.type != "force" else rolled
        return through_defences(self.target, max(0, rolled), extra.type)

    @cached_property
    def glancing_damage(self) -> int:
        """Half of the weapon's least damage, after defences (rule U3)."""
        dice = self.dice
        least = max(1, dice.minimum + self.damage_modifier) if dice else 0
        return max(0, self._defended(least // 2) - self.reduction)

    def burning(self, damage: int, extras: Sequence[int]) -> int:
        """How much of a hit's damage is of a type that stops the target's regeneration (rule D3)."""
        if not self.burns:
            return 0
        stoppers = self.target.entry.regeneration_stopped_by
        parts = [
            (extra.type, self.extra_damage(extra, rolled))
            for extra, rolled in zip(self.extras, extras, strict=False)
        ]
        weapon = 0 if set(self.kinds).isdisjoint(stoppers) else self.weapons_part(damage, extras)
        return weapon + sum(part for kind, part in parts if kind in stoppers)

    def weapons_part(self, damage: int, extras: Sequence[int]) -> int:
        """How much of a hit's damage is the weapon's own, with any sneak attack."""
        rolled = zip(self.extras, extras, strict=False)
        return damage - sum(self.extra_damage(extra, total) for extra, total in rolled)

    def delivers(self, damage: int) -> bool:
        """Whether a hit that did so much brings its rider (rule E2)."""
        attack = self.blow.attack
        return not self.harmless and (damage > 0 or (attack.damage is None and attack.extra is None))


matchup_for = lru_cache(maxsize=8192)(Matchup)
