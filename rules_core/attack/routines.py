"""From a combatant's attacks to its routines: the primary, the iteratives and their penalties
(M1-M3, M8, M12, M13).
"""

from dataclasses import replace
from fractions import Fraction
from functools import lru_cache

from rules_core.attack.blows import (
    BY_VERDICT,
    CLEAVE,
    POOLED,
    POWER,
    ROLLED,
    SET_WEAPON,
    UNLISTED,
    Blow,
    Routine,
    speed_of,
)
from rules_core.encounter.handling import can_be_set
from rules_core.encounter.kinds import Game, Occasion
from rules_core.encounter.model import Attack, Combatant
from rules_core.encounter.tables import attacks_from_bab, other_scale, reaction_adjustment
from rules_core.encounter.weapons import takes_a_round_to_load
from rules_core.ground.reach import Penalty

PRIMARY_HAND_PENALTY = -2
OFF_HAND_PENALTY = -4
CHARGE_BONUS = 2
MOST_HITS = 6


class Loadout:
    """One combatant fighting in one way under one set of rules. Get it from `loadout_for`."""

    def __init__(
        self,
        combatant: Combatant,
        arms: int,
        single_roll: bool,
        haste: bool = False,
        extra_shot: bool = False,
        twice: bool = False,
        drained: Fraction = Fraction(0),
        empty: tuple[str, ...] = (),
        feat: str = "",
    ) -> None:
        """The flags are what its conditions and stances add. `drained` iteratives went with lost levels."""
        listed = [a for a in combatant.arms[arms].attacks if not a.when]
        attacks = [a for a in listed if not (a.ammunition and a.name in empty)] or [UNLISTED]
        self.counts_ammunition = any(a.ammunition for a in attacks)
        self._combatant = combatant
        self._primary = [a for a in attacks if not a.iterative] or [attacks[0]]
        self._armed = any(not a.natural for a in attacks)
        self._wields = any(not a.natural for a in self._primary)
        self._weapon = next((a for a in self._primary if not self._in_off_hand(a)), self._primary[0])
        self._two_weapons = not self._in_off_hand(self._weapon) and any(map(self._in_off_hand, self._primary))
        self._pooled = single_roll and self._weapon is not UNLISTED and not self._weapon.never_misses
        self._full_attacks: dict[int, tuple[Routine, ...]] = {}

        self.missile = self._weapon.missile
        self._extra_attacks = ["haste"] * (haste or combatant.haste) + ["shot"] * (
            extra_shot and self.missile
        )
        self._twice, self._drained = twice, drained
        self.free_hand = not (self._armed and (combatant.shield or self._two_weapons))
        self._shoots = self._weapon.rate is not None and (self._weapon.rate != 1 or not self._weapon.thrown)
        self._iteratives = self._iterative_blows([a for a in attacks if a.iterative for _ in range(a.count)])
        self.rate, self.rate_why = self._iterative_rate()
        """Iteratives a round, and the rules that gave them."""
        self.slow_rate = (
            self._weapon.rate if self._weapon.rate is not None and self._weapon.rate < 1 else None
        )
        """Shots a round, for a weapon that takes longer than a round to load."""
        self.cycle = (self.slow_rate or self.rate).denominator
        """The rounds after which its pattern of attacks repeats."""
        self.multi_attacks = self.rate > 0

        self.single = self._blow(self._weapon)
        """One ordinary attack."""
        self.free = self._primary_routine(pooled=False)
        """The primary routine outside a full attack."""
        self.lone = self.single
        """The one attack of a turn that allows no more, with Vital Strike or Cleave if that `feat` is on."""
        if feat and not (feat == CLEAVE and self.missile):
            self.lone = self.single.plus("", 0, feat)
        self.primary = self.full_attack(0)[0]
        self.speed = speed_of(self.primary)
        self.rake = self._kept_for("rake")
        self.worrying = self._kept_for("hold")
        """What it does to one whom it keeps hold of, if that is more than the attack that grabbed."""
        charging = self._kept_for("charge") or (self.free if combatant.bab is None else (self.single,))
        self.charge = with_bonus(charging, "charge", CHARGE_BONUS)

    def _kept_for(self, occasion: Occasion) -> Routine:
        """They are part of its body, and so are there whichever weapons it holds."""
        attacks = (
            attack for arms in self._combatant.arms for attack in arms.attacks if attack.when == occasion
        )
        why = "H2.rake" if occasion == "rake" else "H5.powerful"
        return tuple(self._blow(attack).plus("", 0, why) for attack in attacks for _ in range(attack.count))

    def full_attack(self, iteratives: int) -> tuple[Routine, ...]:
        """The primary routine, then that many iteratives."""
        if (
            self.lone is not self.single
            and len(self.free) == 1
            and not (iteratives or self._extra_attacks or self._twice)
        ):
            return ((self.lone,),)
        if iteratives not in self._full_attacks:
            primary = list(self._primary_routine(self._pooled))
            for extra in self._extra_attacks:
                why = "U9.extra" if self._pooled else "U15.haste" if extra == "haste" else "C5.extra_shot"
                primary.insert(1, replace(primary[0], hasted=True, why=(*primary[0].why, why)))
            if self._combatant.bab is not None:
                primary = [replace(blow, aim=index) for index, blow in enumerate(primary)]
            routines = [tuple(primary)]
            for number in range(1, iteratives + 1):
                blow = self._iteratives[(number - 1) % len(self._iteratives)]
                routines.append((replace(blow, routine=number, aim=primary[-1].aim + number),))
            if self._twice:
                routines = [(*each, *(blow.plus("", 0, "C4.twice") for blow in each)) for each in routines]
            if self._pooled:
                routines = [tuple(replace(blow, kind=POOLED) for blow in routine) for routine in routines]
            self._full_attacks[iteratives] = tuple(routines)
        return self._full_attacks[iteratives]

    def _in_off_hand(self, attack: Attack) -> bool:
        # M3: a claw beside a weapon is an off hand. In Pathfinder it is a secondary attack instead (U9).
        return (self._wields and self._combatant.bab is None) if attack.natural else attack.hand == "off"

    def _blow(self, attack: Attack, swing: int = 0) -> Blow:
        printed, bab = attack.bonus, self._combatant.bab
        first = printed[0] if isinstance(printed, tuple) else printed
        if bab is None:
            terms = {"thac0": other_scale(self._combatant.thac0), "bonus": first or 0}
        else:
            terms = {"bonus": bab if first is None else first}
        modifiers = tuple(term for term in terms.items() if term[1])
        blow = Blow(attack, modifiers, sum(terms.values()), BY_VERDICT if attack is UNLISTED else ROLLED)
        if bab is None or not swing:
            return blow
        step = (
            printed[swing] - printed[0] if isinstance(printed, tuple) and swing < len(printed) else -5 * swing
        )
        return blow.plus("later_attack", step, "U15.later")

    def _handed(self, blow: Blow, off_hand: bool, why: str) -> Blow:
        """The penalty for one of two weapons (rule M8). A Pathfinder bonus has it already."""
        if self._combatant.bab is not None:
            return blow
        penalty = (OFF_HAND_PENALTY if off_hand else PRIMARY_HAND_PENALTY) + reaction_adjustment(
            self._combatant.dex
        )
        return blow.plus("off_hand" if off_hand else "two_weapons", min(0, penalty), why)

    def _primary_routine(self, pooled: bool) -> Routine:
        # Under the single roll a later swing is a further hit, and has no bonus of its own.
        as_hits = pooled and not self.multi_attacks
        blows = []
        for attack in self._primary:
            off_hand = self._in_off_hand(attack)
            for copy in range(attack.count):
                beside = off_hand or (not attack.natural and (copy > 0 or attack is not self._weapon))
                for swing in range(self._swings(attack, as_hits)):
                    blow = replace(self._blow(attack, 0 if as_hits else swing), swing=swing, off_hand=beside)
                    if off_hand or self._two_weapons:
                        blow = self._handed(blow, off_hand, "M3.claw" if attack.natural else "M8.two_weapons")
                    blows.append(blow)
        return tuple(blows)

    def _swings(self, attack: Attack, as_hits: bool) -> int:
        """How often one weapon swings in the primary routine (U15), or may hit (U2, U7, U9)."""
        bab = self._combatant.bab
        if bab is None or attack is UNLISTED:
            return 1
        printed = attack.bonus if isinstance(attack.bonus, tuple) else ()
        is_slow = attack.rate is not None and attack.rate < 1 and self._combatant.revision > 1
        if attack.natural or attack.hand == "off" or (is_slow and takes_a_round_to_load(attack.name)):
            return len(printed) or 1
        if not as_hits:
            return len(printed) or attacks_from_bab(bab)
        if len(printed) == 1 and (attack.missile or attack.touch):
            return 1
        # A top bonus printed twice, as for Rapid Shot, is an extra attack.
        return attacks_from_bab(bab, MOST_HITS) + (printed[1:].count(printed[0]) if printed else 0)

    def _iterative_blows(self, marked: list[Attack]) -> list[Blow]:
        if self._shoots:
            return [self._blow(self._weapon)]
        may_throw = self.free_hand and not self.missile
        usable = [a for a in marked if not a.missile or (a.thrown and may_throw)]
        blows = [self._iterative(attack) for attack in usable or ([] if self.missile else [self._weapon])]
        if len(usable) < len(marked):
            why = "M13.no_free_hand" if any(a.thrown for a in marked) and not self.missile else "M12.no_shots"
            blows = [blow.plus("", 0, why) for blow in blows]
        return blows

    def _iterative(self, attack: Attack) -> Blow:
        blow = self._blow(attack)
        if attack.thrown and not self._weapon.natural:
            why = "M13.thrown"
        elif self._weapon.thrown:
            why = "M13.after_throw"
        elif self._in_off_hand(attack):
            why = "M8.off_iterative"
        elif self._two_weapons:
            why = "M8.two_weapons"
        else:
            return blow
        if self._combatant.ambidextrous:
            return blow.plus("", 0, "M8.ambidextrous")
        return self._handed(blow, why != "M8.two_weapons", why)

    def _iterative_rate(self) -> tuple[Fraction, tuple[str, ...]]:
        sources = self._combatant.multi_attack
        sources = replace(sources, by_class=max(Fraction(0), sources.by_class - self._drained))
        has_sources = bool(sources.by_class or sources.natural)
        if self._shoots or not self._iteratives:
            extra_shots = max(Fraction(0), (self._weapon.rate or Fraction(1)) - 1)
            return extra_shots, ("M12.rate",) * bool(extra_shots) + ("M12.no_shots",) * has_sources
        if self._armed:
            return sources.by_class, ("M3.weapon",) * bool(sources.natural)
        return max(sources.by_class, sources.natural), ("M3.larger",) * bool(
            sources.by_class and sources.natural
        )


loadout_for = lru_cache(maxsize=4096)(Loadout)


@lru_cache(maxsize=512)
@lru_cache(maxsize=512)
def touch_blow(combatant: Combatant, bonus: int, multiplier: int = 1) -> Blow:
    """What a power that needs a hit rolls. `bonus` and `multiplier` are read like an attack's."""
    blow = Blow(Attack("", touch=True, multiplier=multiplier), kind=POWER)
    return (blow.plus("thac0", other_scale(combatant.thac0)) if combatant.bab is None else blow).plus(
        "bonus", bonus
    )


@lru_cache(maxsize=4096)
def with_bonus(blows: Routine, name: str, value: int) -> Routine:
    return tuple(blow.plus(name, value) for blow in blows)


@lru_cache(maxsize=512)
def set_against_a_charge(blows: Routine, game: Game, on_a_ground: bool) -> Routine:
    """Only the first blow is made with the weapon still set (rule H5)."""
    if not blows or not can_be_set(blows[0].attack, game, on_a_ground):
        return blows
    return (blows[0].plus("", 0, SET_WEAPON), *blows[1:])


@lru_cache(maxsize=4096)
def hindered(blow: Blow, penalty: Penalty) -> Blow:
    """A shot, with what the ground takes off it (rule G3)."""
    if penalty.for_range:
        blow = blow.plus("range", penalty.for_range, "G3.range")
    return blow.plus("into_melee", penalty.into_melee, "G3.into_melee") if penalty.into_melee else blow
