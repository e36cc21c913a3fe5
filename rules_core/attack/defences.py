"""What a target's defences leave of damage (D1, D2), and which effects pass it by (E3)."""

import re
from collections.abc import Set
from dataclasses import replace
from functools import lru_cache
from typing import Literal

from rules_core.attack.profile import Profile
from rules_core.encounter.effects import (
    Condition,
    Damage,
    Effect,
    Heal,
    Manoeuvre,
    Save,
    every_effect,
    immunities_against,
)
from rules_core.encounter.kinds import SIZES, WEAPON_DAMAGE
from rules_core.encounter.known.conditions import numbers_of
from rules_core.encounter.model import Attack
from rules_core.encounter.numbers import Numbers
from rules_core.encounter.powers import Power

Sparing = Literal["immune", "trait", "only", "lacks", "hit_dice", "size", "already"]
_PLUS_COUNTS_AS = {
    1: ("magic",),
    3: ("cold iron", "silver"),
    4: ("adamantine",),
    5: ("good", "evil", "lawful", "chaotic"),
}
"""Against Pathfinder's damage reduction, from each plus upwards."""
_PLUS = re.compile(r"\+\s?(\d{1,2})")


@lru_cache(maxsize=8192)
def through_defences(target: Profile, damage: int, kind: str | None, is_magic: bool = True) -> int:
    """The damage that the target's defences leave. Of several resistances the best counts."""
    if kind is None:
        return damage
    if kind in target.immune or (is_magic and kind in target.mended_by):
        return 0
    damage -= next((min(damage, n.pool) for _, n, _ in target.conditions if kind in n.absorbs), 0)
    if kind in target.entry.vulnerable:
        damage += damage // 2
    lists = (target.entry.resist, *(each.numbers.resist for each in target.influences))
    left = (damage // 2 if off == "half" else damage - off for each in lists if (off := each.get(kind)))
    return max(0, min(left, default=damage))


def turns_every_weapon(target: Profile) -> bool:
    """Whether it resists edge, point and weight alike, so that a weapon's kind need not be known."""
    return all(kind in target.immune or kind in target.entry.resist for kind in WEAPON_DAMAGE)


def damage_taken(
    target: Profile, effect: Damage, rolled: int, saved: bool, circumstances: frozenset[str] = frozenset()
) -> int:
    """After any save (V4), and then defences. `circumstances` are its source's traits and tags."""
    damage = rolled // 2 if effect.halved else rolled
    damage = damage // 2 if saved else damage
    circumstances = circumstances.union(effect.tags)
    if is_half_there(target, effect.type, circumstances):
        damage //= 2
    if "area" in circumstances and "targeted" in target.immune:
        # What cannot be picked out is a swarm, and an area catches the whole of it (rule H6).
        damage += damage // 2
    if effect.physical and not target.dr_waived:
        damage = max(0, damage - target.entry.dr)
    untyped = damage // 2 if effect.half_typed else 0
    return untyped + through_defences(target, damage - untyped, effect.type, "mundane" not in circumstances)


def is_half_there(target: Profile, kind: str | None, circumstances: Set[str]) -> bool:
    """Whether it is incorporeal to a source of harm that is itself no force, ghost or ghost touch (D4)."""
    return target.incorporeal and kind != "force" and circumstances.isdisjoint(("incorporeal", "ghost_touch"))


@lru_cache(maxsize=512)
def overcomes(properties: tuple[str, ...], bypass: str) -> bool:
    """Whether an attack meets a bypass such as "magic", "silver or good" or "cold iron and good"."""
    return any(
        all(need.strip() in properties for need in re.split(r"\band\b|&|および|かつ", option))
        for option in re.split(r"\bor\b|,|または", " ".join(bypass.casefold().split()))
    )


def _plus_of(properties: tuple[str, ...]) -> int:
    return max((int(found[1]) for word in properties if (found := _PLUS.fullmatch(word))), default=0)


def overcomes_reduction(properties: tuple[str, ...], target: Profile, bypass: str | None = None) -> bool:
    """`bypass` is that of a ward, against which a plus counts as magic in either game."""
    plus = _plus_of(properties) if target.rules.game == "pathfinder" or bypass else 0
    more = tuple(word for least, words in _PLUS_COUNTS_AS.items() if plus >= least for word in words)
    return overcomes(properties + more, target.entry.dr_bypass if bypass is None else bypass)


def can_harm(properties: tuple[str, ...], harmed_by: str) -> bool:
    """A plus also counts as every lower one, and as magic (rule D2)."""
    plus = _plus_of(properties)
    lower = ("magic", *(f"+{less}" for less in range(1, plus + 1))) if plus else ()
    return not harmed_by or overcomes(properties + lower, harmed_by)


@lru_cache(maxsize=8192)
def spared(target: Profile, effect: Effect, tags: tuple[str, ...] = ()) -> tuple[Sparing, str] | None:
    """Why an effect cannot touch the target, and the immunity, trait or condition in question."""
    entry = target.entry
    for word in (*immunities_against(effect), *tags):
        if word in target.immune:
            return "immune", word
    # A save written for the other game may come to Fortitude too (V3).
    bodily = (
        isinstance(effect, Save) and not effect.on_objects and entry.saves.against(effect).column == "fort"
    )
    if bodily and "fort" in target.immune:
        return "immune", "fort"
    traits = target.traits
    if "negative_affinity" in traits and _is_life_or_death(effect):
        traits |= {"undead"}
    for trait in effect.spares:
        if trait in traits:
            return "trait", trait
    if effect.only and traits.isdisjoint(effect.only):
        return "only", effect.only[0]
    if effect.bearing and not any(has_condition(target, name) for name in effect.bearing):
        return "lacks", effect.bearing[0]
    for name in effect.lacking:
        if has_condition(target, name):
            return "lacks", name
    least, most = effect.min_hit_dice, effect.max_hit_dice
    if (least and entry.is_below(least)) or (most and entry.is_above(most)):
        return "hit_dice", ""
    if effect.max_size and SIZES.index(entry.size) > SIZES.index(effect.max_size):
        return "size", ""
    if isinstance(effect, Save | Manoeuvre) and effect.fail:
        inside = (inner for inner in effect.fail if not inner.on_user)
        reasons = [spared(target, inner, tags) or _has_already(target, inner) for inner in inside]
        return reasons[0] if reasons and all(reasons) else None
    return _proof_against(target, effect) if isinstance(effect, Condition) else None


def _is_life_or_death(effect: Effect) -> bool:
    """Whether it works by positive or negative energy."""
    return any(
        isinstance(each, Heal) or (isinstance(each, Damage) and each.type in ("positive", "negative"))
        for each in every_effect([effect])
    )


@lru_cache(maxsize=4096)
def shrugs_off(target: Profile, power: Power) -> bool:
    """Whether an immunity to magic stops it, as that does whatever spell resistance could (rule V5)."""
    if "magic" not in target.immune or not (power.resistible and (power.spell or power.item == "wand")):
        return False
    types = (each.type for each in every_effect(power.effects) if isinstance(each, Damage))
    return {power.key, *power.tags, *types}.isdisjoint(target.entry.not_immune)


def _proof_against(target: Profile, condition: Condition) -> tuple[Sparing, str] | None:
    """One who is immune to all that a condition does is spared it, so the fire-immune never burn."""
    numbers = numbers_of(condition, target.rules.game)
    if not numbers.each_round or replace(numbers, each_round=(), ends_on=(), ends_on_saves=0) != Numbers():
        return None
    immunities = [target.immune.intersection(immunities_against(each)) for each in numbers.each_round]
    return ("immune", min(immunities[0])) if all(immunities) else None


@lru_cache(maxsize=1024)
def keeps_down(means: Attack | Power, target: Profile) -> bool:
    """Whether it does damage of a type that stops the target's regeneration (rule D3)."""
    effects = means.effects if isinstance(means, Power) else means.on_hit
    types = {effect.type for effect in every_effect(effects) if isinstance(effect, Damage)}
    types |= set() if isinstance(means, Power) else {means.type, means.extra_type}
    return any(kind in types and kind not in target.immune for kind in target.entry.regeneration_stopped_by)


def _has_already(target: Profile, effect: Effect) -> tuple[Sparing, str] | None:
    if isinstance(effect, Condition) and effect.rounds is None and has_condition(target, effect.name):
        return "already", effect.name
    return None


def has_condition(target: Profile, name: str) -> bool:
    return any(each.name.casefold() == name.casefold() for each in target.conditions)
