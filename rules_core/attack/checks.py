"""Rolls that pass or fail: saving throws (V1-V3), resistance to spells (V5), manoeuvres and miss chances."""

from dataclasses import dataclass
from functools import lru_cache
from math import prod

from rules_core.attack.d20 import D20, Called, lands
from rules_core.attack.defences import is_half_there
from rules_core.attack.losses import save_lost
from rules_core.attack.modifiers import Modifier, named_terms, total
from rules_core.attack.profile import Profile
from rules_core.encounter.effects import Condition, Damage, Heal, Save, every_effect, immunities_against
from rules_core.encounter.kinds import Game
from rules_core.encounter.known.traits import chances_to_resist
from rules_core.encounter.numbers import Numbers
from rules_core.encounter.powers import Power
from rules_core.encounter.saves import Throw

MAGIC_RESISTANCE_LEVEL = 11
_INCORPOREAL_CHANCE = 50
_NO_HELP_TO_CMD = ("armour", "shield", "natural", "bark")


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

    @property
    def chance(self) -> float:
        return sum(map(self.passes, range(1, self.sides + 1))) / self.sides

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
def saving_throw(
    saver: Profile, save: Save, circumstances: frozenset[str] = frozenset()
) -> tuple[Throw, Check]:
    """`circumstances` are its source's traits and tags. What the save keeps off counts among them too."""
    throw = saver.entry.saves.against(save)
    own = _terms(bonus=throw.bonus + saver.entry.save_bonus, save_modifier=save.modifier)
    facing = saver.facing(circumstances.union(*map(immunities_against, every_effect([save]))))
    influences = named_terms(facing, lambda each: each.save_in(throw.column))
    drained = saver.levels_lost and saver.rules.game == "old_school"
    if drained and (lost := save_lost(saver.entry, saver.levels_lost, throw.column)):
        influences.append(Modifier(name="condition", label="drain", value=-lost))
    return throw, Check(throw.target, (*own, *influences), naturals=True)


def takes_half(saver: Profile, save: Save, throw: Throw) -> bool:
    """Whether passing still brings half of the damage (rule V4)."""
    return save.half and not _evades(saver, throw, "evasion")


def fails_for_half(saver: Profile, save: Save, throw: Throw) -> bool:
    """Whether even a failure brings only half of the damage (rule V4)."""
    return save.half and _evades(saver, throw, "improved_evasion")


def _evades(saver: Profile, throw: Throw, trait: str) -> bool:
    return trait in saver.entry.traits and throw.column in ("ref", "breath") and not saver.helpless


def past_spell_resistance(level: int, target: Profile) -> Check:
    return Check(target.entry.spell_resistance, _terms(level=level))


def dispelling(level: int, against: int, its_own: bool, game: Game) -> Check:
    """To end a spell of caster level `against`. A caster always ends its own (rule Z2)."""
    if game == "pathfinder":
        return Check(0 if its_own else 11 + against, _terms(level=level))
    lead = level - against
    return Check(100 if its_own else 50 + lead * (5 if lead > 0 else 2), sides=100)


def magic_resistance(level: int, target: Profile) -> Check:
    return Check(target.entry.magic_resistance + 5 * (MAGIC_RESISTANCE_LEVEL - level), sides=100)


@lru_cache(maxsize=4096)
def chance_to_escape(power: Power, user: Profile, target: Profile) -> Check | None:
    """The d100 that lets a foe off: an elf against sleep, a ghost against a web, or anyone against a dud."""
    effects = list(every_effect(power.effects))
    chances = [power.fails_on]
    if target.entry.game == "old_school":
        resists = chances_to_resist(target.rules.game, target.entry.traits)
        chances.append(max((resists.get(e.name, 0) for e in effects if isinstance(e, Condition)), default=0))
    wounds = power.turning or any(isinstance(effect, Damage | Heal) for effect in effects)
    if not wounds and is_half_there(target, None, user.entry.traits.union(power.tags)):
        chances.append(_INCORPOREAL_CHANCE)
    percent = 100 - round(100 * prod(1 - chance / 100 for chance in chances))
    return Check(percent, sides=100) if percent else None


def wriggle_free(victim: Profile, bonds: Numbers) -> Check:
    """An escape with a DC of its own: by CMB from a grip, and by Dexterity from a net or a web (rule H3)."""
    entry = victim.entry
    bonus = entry.cmb_for.get("grapple", entry.cmb) if bonds.hold else (entry.dex or 10) // 2 - 5
    return Check(bonds.escape_dc, _terms(bonus=bonus))


def manoeuvre(attacker: Profile, target: Profile, name: str, bonus: int | None = None) -> Check:
    """It is a melee attack, so what helps one helps it. CMD moves with AC, armour aside."""

    def to_cmd(numbers: Numbers) -> int:
        return numbers.cmd + (
            0 if numbers.bonus_type in _NO_HELP_TO_CMD else numbers.ac_against(missile=False)
        )

    own = _terms(bonus=attacker.entry.cmb_for.get(name, attacker.entry.cmb))
    influences = named_terms(
        attacker.facing(target.entry.traits | {name}), lambda each: each.hit + each.melee_hit
    )
    cmd = target.entry.cmd_against.get(name, target.entry.cmd) + total(
        target.facing(attacker.entry.traits), to_cmd
    )
    return Check(cmd, (*own, *influences) if bonus is None else _terms(bonus=bonus), naturals=True)
