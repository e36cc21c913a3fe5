"""Which attacks bring which riders, whether those are printed with them, listed apart or described."""

import re
from copy import deepcopy
from typing import NamedTuple

from rules_core.encounter.kinds import NO_DAMAGE
from rules_core.encounter.model import Json
from rules_core.errors import shown
from rules_core.formats.drafts import Draft
from rules_core.formats.statblocks.abilities import outcomes
from rules_core.formats.statblocks.abilities.listing import Ability, Listing
from rules_core.formats.statblocks.abilities.powers import add_power
from rules_core.formats.statblocks.abilities.rends import list_hugs, read_rend
from rules_core.formats.statblocks.abilities.rider_kinds import Rider, any_other, kind_of
from rules_core.formats.statblocks.ground import is_named
from rules_core.formats.statblocks.text import split_outside

_ONLY_SOMETIMES = re.compile(r"%|\b(?:first|if|when|chance|natural|critical|per round)\b|/r", re.IGNORECASE)
_AFTER_A_TOUCH = re.compile(r"(?:strikes|touches) [^.]{0,40} with an? (?:unarmed strike|natural)")
_IN_A_HOLD = re.compile(r"While grappling, instead of")
_BURSTS = {"flaming": "fire", "icy": "cold", "shocking": "electricity", "corrosive": "acid"}
_ELSEWHERE = re.compile(
    r"breath|gaze|spit|spray|cloud|gas\b|aura|immun|resist|\bvs\b|versus|blood|sunlight|use\b", re.IGNORECASE
)


class DescribedRider(NamedTuple):
    """What a description adds to some attacks, kept until their other riders have been read."""

    name: str
    attacks: list[Json]
    effects: list[Json]


def read_riders(listing: Listing, described: list[DescribedRider], draft: Draft) -> None:
    list_hugs(listing, draft)
    _read_contagion(listing, draft)
    holders = [draft.combatant, *draft.combatant.get("alternatives", [])]
    routines: list[list[Json]] = [holder.get("attacks", []) for holder in holders]
    printed = {id(attack): _parts(attack) for routine in routines for attack in routine}
    for routine in routines:
        for shared in [part for attack in routine for part in printed[id(attack)] if _is_for_all(attack)]:
            for attack in routine:
                printed[id(attack)] += [] if shared in printed[id(attack)] else [shared]
    attacks = [attack for routine in routines for attack in routine]
    for routine in routines:
        _query_the_last(routine, printed, draft)
    for rider in described:
        for attack in rider.attacks:
            printed[id(attack)] = [
                part for part in printed.get(id(attack), ()) if not _stands_for(part, rider)
            ]
    _place_listed(listing, attacks, printed, draft)
    for attack in attacks:
        left = [part for part in printed[id(attack)] if not _read(part, attack, listing, draft)]
        for part in left:
            draft.mark_unplayed(shown(part))
        if left and "on_hit" in attack:
            attack["on_hit"].append({"note": ", ".join(left)})
    for rider in described:
        for attack in rider.attacks if rider.effects else ():
            attack["on_hit"] = attack.get("on_hit", []) + deepcopy(rider.effects)
    read_rend(listing, attacks, draft)
    _read_bursts(attacks)


def _read_contagion(listing: Listing, draft: Draft) -> None:
    """A poison or disease that is on the creature's skin, or that it breathes on one whom it holds."""
    for ability in listing.named("poison|disease") if draft.is_pathfinder else ():
        kind, name = kind_of(ability.name), ability.name.lower()
        is_on_skin = _AFTER_A_TOUCH.search(ability.description)
        if not (kind and (is_on_skin or _IN_A_HOLD.search(ability.description))):
            continue
        if effects := kind.read(Rider(ability.whole, listing, draft)):
            # "Poison" alone is the spell.
            power = {"name": name if " " in name else f"{name} on contact", "effects": effects}
            if is_on_skin:
                add_power(power | {"trigger": "touched"}, draft)
            else:
                held = [each | {"bearing": ["grappled", "pinned"]} for each in effects]
                add_power(power | {"trigger": "called", "range": "touch", "effects": held}, draft)
            listing.strike(ability)


def _read_bursts(attacks: list[Json]) -> None:
    """A flaming burst weapon, or its like, adds a d10 to a critical hit for each step of its multiplier."""
    for attack in attacks:
        if found := re.search(rf"({'|'.join(_BURSTS)}) burst", attack.get("name", "")):
            burst = {"damage": f"{attack.get('multiplier', 2) - 1}d10", "type": _BURSTS[found[1]]}
            attack["on_hit"] = [*attack.get("on_hit", ()), burst | {"only_on": "critical"}]


def _stands_for(part: str, rider: DescribedRider) -> bool:
    """Whether words printed with an attack, as in `plus nausea`, only point to the described rider."""
    effects = [inner for each in rider.effects for inner in (each, *each.get("fail", ()))]
    said = outcomes.losses_in(part) or outcomes.condition_in(part, True)
    is_among_them = any(each.items() <= effect.items() for each in said for effect in effects)
    return is_among_them or (bool(effects) and part.casefold() == rider.name.casefold())


def _is_for_all(attack: Json) -> bool:
    """`1d4/1d4/1d6, all plus paralysis`."""
    return bool(re.match(r"\(?all\b", str(attack.get("effect", ""))))


def _query_the_last(routine: list[Json], printed: dict[int, list[str]], draft: Draft) -> None:
    """In `1-3/1-3/1-6 + paralysis` the rider may be meant for all three."""
    parts = [printed[id(attack)] for attack in routine]
    if len(routine) > 1 and not any(parts[:-1]) and len({attack.get("name") for attack in routine}) == 1:
        for part in filter(kind_of, parts[-1]):
            draft.guess("rider_on_last", name=shown(part))


def _parts(attack: Json) -> list[str]:
    """The riders printed with an attack."""
    effect = "" if "on_hit" in attack else str(attack.get("effect", ""))
    effect = re.sub(r"^\((.*)\)$", r"\1", effect)
    parts = list(split_outside(effect, r",(?! ?(?:sav|DC|Fort|Ref|Will))|\+ (?=[a-z])"))
    # What attaches has its hold with no check, so a grab beside it would be a second hold.
    no_riders = ("all", "rend", "poison damage", NO_DAMAGE, *["grab"] * ("attach" in parts))
    return [part for part in parts if part not in no_riders and part != attack.get("name")]


def _place_listed(listing: Listing, attacks: list[Json], printed: dict[int, list[str]], draft: Draft) -> None:
    """`SA poison` does not say which attack brings it."""
    for ability in listing.named("."):
        kind = kind_of(ability.name)
        if not kind or not kind.limbs or ability.is_an_aura or _ELSEWHERE.search(ability.name):
            continue
        if draft.is_pathfinder and not (outcomes.dc_in(ability.whole) or "energy drain" in ability.name):
            continue
        if any(kind_of(part) is kind for parts in printed.values() for part in parts):
            continue
        melee = [attack for attack in attacks if not {"rate", "thrown"} & set(attack)]
        said = [each for each in melee if is_named(each, re.split(r"[;.] (?=save)", ability.whole)[0])]
        is_plain = ability.is_listed or (ability.is_marked and not draft.is_pathfinder)
        if not (is_plain or said or re.search(r"(?i)\bhit\b|attacks", ability.description)):
            continue
        special = [each for each in melee if "special" in map(str.lower, printed[id(each)])]
        by_limb = (
            [each for each in melee if re.search(limb, each.get("name", "-"), re.I)]
            for limb in kind.limbs.split("|")
        )
        bearers = said or special or next(filter(None, by_limb), melee[-1:])
        for attack in bearers:
            printed[id(attack)] = [part for part in printed[id(attack)] if part.lower() != "special"] + [
                ability.name
            ]
        if bearers and not (said or special) and len(melee) > 1:
            names = dict.fromkeys(each.get("name") or each.get("damage", "") for each in bearers)
            draft.guess("rider_on", name=ability.name, attacks=", ".join(names))


def _read(part: str, attack: Json, listing: Listing, draft: Draft) -> bool:
    """Put the rider on the attack, if it can be played."""
    name = re.split(r" ?\(", part)[0]
    kind = kind_of(name)
    if _ONLY_SOMETIMES.search(part):
        return False
    known = [each for each in listing.abilities + listing.played if not each.is_an_aura]
    about = [each for each in known if each.name.casefold() == name.casefold()] or [
        each for each in known if kind and kind_of(each.name) is kind and _is_for_a_hit(each)
    ]
    text = ". ".join([part, *(each.whole for each in _fitting(about, attack))])
    if kind and text == part and not draft.is_pathfinder:
        text += f". {listing.sentences_about(kind.pattern)}"
    effects = (kind.read if kind else any_other)(Rider(text, listing, draft))
    if effects:
        attack["on_hit"] = attack.get("on_hit", []) + deepcopy(effects)
        listing.strike(*about)
        for each in about if kind and kind.may_say_more else ():
            if each.says_more:
                draft.mark_unplayed(each.name)
    return bool(effects)


def _is_for_a_hit(ability: Ability) -> bool:
    """Poison use is about a hit only if it gives the numbers of the poison that is used."""
    return not _ELSEWHERE.search(ability.name) or bool(re.search(r"injury; save", ability.description))


def _fitting(about: list[Ability], attack: Json) -> list[Ability]:
    """Of two poisons, the one whose text names this attack."""
    return [each for each in about if is_named(attack, each.whole)] or about
