"""Rolls that pass or fail: saving throws (V1-V3), resistance to spells (V5), manoeuvres and miss chances."""

from dataclasses import dataclass
from functools import lru_cache

from rules_core.attack.d20 import D20, Called, lands
from rules_core.attack.modifiers import Modifier, named_terms
from rules_core.attack.profile import Profile
from rules_core.encounter.effects import Save
from rules_core.encounter.saves import Throw

MAGIC_RESISTANCE_LEVEL = 11


@dataclass(frozen=True, slots=True)
class Check:
    """A d20 and its modifiers must reach `target`. A d100 must be at or under it."""

    target: int
    modifiers: tuple[Modifier, ...] = ()
    sides: int = 20
    naturals: bool = False
    """Whether a 1 always fails and a 20 always passes."""

    @property
    def bonus(self) -> int:
        return sum(modifier["value"] for modifier in self.modifiers)

    def passes(self, die: D20) -> bool:
        if isinstance(die, Called) and die.verdict:
            return die.verdict != "miss"
        if self.sides != 20:
            return int(die) <= self.target
        needs = self.target - self.bonus
        return lands(die, needs) if self.naturals else int(die) >= needs


def _terms(**values: int) -> tuple[Modifier, ...]:
    return tuple(Modifier(name=name, value=value) for name, value in values.items() if value)


@lru_cache(maxsize=4096)
def saving_throw(saver: Profile, save: Save) -> tuple[Throw, Check]:
    throw = saver.entry.saves.against(save)
    own = _terms(bonus=throw.bonus + saver.entry.save_bonus, save_modifier=save.modifier)
    influences = named_terms(saver.influences, lambda each: each.save_in(throw.column))
    return throw, Check(throw.target, (*own, *influences), naturals=True)


def takes_half(saver: Profile, save: Save, throw: Throw) -> bool:
    """V4: whether passing still brings half of the damage."""
    return save.half and not ("evasion" in saver.entry.traits and throw.column in ("ref", "breath"))


def past_spell_resistance(level: int, target: Profile) -> Check:
    return Check(target.entry.spell_resistance, _terms(level=level))


def magic_resistance(level: int, target: Profile) -> Check:
    return Check(target.entry.magic_resistance + 5 * (MAGIC_RESISTANCE_LEVEL - level), sides=100)


def manoeuvre(attacker: Profile, target: Profile, name: str) -> Check:
    bonus = attacker.entry.cmb_for.get(name, attacker.entry.cmb)
    return Check(target.entry.cmd_against.get(name, target.entry.cmd), _terms(bonus=bonus), naturals=True)
