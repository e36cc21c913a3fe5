"""Pathfinder's abilities that a stat block may only name, since the book describes them once for many."""

import re

from rules_core.encounter.kinds import WEAPON_DAMAGE
from rules_core.encounter.model import Json
from rules_core.formats.drafts import Draft
from rules_core.formats.statblocks.abilities import outcomes
from rules_core.formats.statblocks.abilities.grabbing import size_from
from rules_core.formats.statblocks.abilities.listing import Ability, Readers
from rules_core.formats.statblocks.abilities.powers import add_power, uses_in
from rules_core.formats.statblocks.damage import FEET

_NET_RANGE, _NET_ESCAPE_DC = 10, 20
_A_MINUTE = 10


def _weapons_count_as(words: list[str], attacks: list[Json]) -> bool:
    for attack in attacks:
        attack["properties"] = list(dict.fromkeys([*attack.get("properties", ()), *words]))
    return bool(attacks)


def _razor_sharp(ability: Ability, draft: Draft) -> bool:
    attacks = [] if ability.description else [each for each in draft.attacks() if "natural" in each]
    for attack in attacks:
        attack["properties"] = [each for each in attack.get("properties", ()) if each not in WEAPON_DAMAGE]
    return _weapons_count_as(["slashing"], attacks)


def _adamantine_claws(ability: Ability, draft: Draft) -> bool:
    return _weapons_count_as(
        ["adamantine"], [each for each in draft.attacks() if "claw" in each.get("name", "")]
    )


def _spirit_touch(ability: Ability, draft: Draft) -> bool:
    return _weapons_count_as(["ghost touch"], draft.attacks())


def _lay_on_hands(ability: Ability, draft: Draft) -> bool:
    """It stays flagged if it can do more, such as a paladin's mercies."""
    dice, uses = re.search(outcomes.ROLL, ability.text), uses_in(ability.text)
    if not (dice and uses):
        return False
    healing = {"heal": outcomes.dice(dice[0]), "spares": ["undead", "construct"]}
    power = {"name": "lay on hands", "on": "allies", "range": "touch", "uses": uses}
    add_power(power | {"effects": [healing]}, draft)
    return not ability.description


def _ink_cloud(ability: Ability, draft: Draft) -> bool:
    """It works only under water, which the app knows nothing of, so it waits for the referee."""
    radius = re.search(rf"(\d{{1,3}})[ -]?{FEET}[ -]radius", ability.whole)
    if not radius:
        return False
    hidden = {"condition": "in ink"}
    cloud = {
        "zone": "ink",
        "radius": int(radius[1]),
        "rounds": _A_MINUTE,
        "fills": True,
        "on_entry": [hidden],
    }
    power: Json = {"name": "ink cloud", "trigger": "called", "on": "self", "effects": [cloud]}
    power |= {"uses": 1} if "per hour" in ability.description else {"recharge": _A_MINUTE - 1}
    add_power(power | ({} if "standard action" in ability.description else {"minor": True}), draft)
    return not re.search(r"(?i)\bDC\b|damage|poison", ability.description)


def _sudden_strike(ability: Ability, draft: Draft) -> bool:
    is_usual = "surprise round" in ability.description and "full round" in ability.description
    draft.add("traits", ["sudden_strike"] * is_usual)
    return is_usual


def throw_nets(draft: Draft) -> None:
    """A net is printed as an attack with no damage. Once it is thrown, it has to be folded again."""
    for attack in draft.attacks() if draft.is_pathfinder else ():
        if attack.get("name") == "net" and "damage" not in attack and "on_hit" not in attack:
            caught = {"condition": "entangled", "ends_on": "break_grapple", "escape_dc": _NET_ESCAPE_DC}
            attack |= {
                "touch": True,
                "range": _NET_RANGE,
                "ammunition": 1,
                "on_hit": [caught | size_from(draft, 1)],
            }
            _weapons_count_as(["fixed range"], [attack])


READERS: Readers = {
    r"razor sharp": _razor_sharp,
    r"adamantine claws": _adamantine_claws,
    r"spirit touch": _spirit_touch,
    r"lay on hands": _lay_on_hands,
    r"ink cloud": _ink_cloud,
    r"sudden strike": _sudden_strike,
}
