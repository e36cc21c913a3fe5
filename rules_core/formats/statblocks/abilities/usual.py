"""Pathfinder's abilities that a stat block may only name, since the book describes them once for many."""

import re

from rules_core.encounter.kinds import WEAPON_DAMAGE
from rules_core.encounter.model import Json
from rules_core.formats.drafts import Draft
from rules_core.formats.nouns import NUMBER, number_of
from rules_core.formats.statblocks.abilities import outcomes
from rules_core.formats.statblocks.abilities.grabbing import size_from, size_modifier
from rules_core.formats.statblocks.abilities.listing import Ability, Readers
from rules_core.formats.statblocks.abilities.onslaughts import add_for_best_use
from rules_core.formats.statblocks.abilities.powers import add_power, uses_in
from rules_core.formats.statblocks.damage import FEET

_NET_RANGE, _NET_ESCAPE_DC = 10, 20
_A_MINUTE = 10
_STABILITY = 4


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


def _touch_bonus(draft: Draft) -> int:
    strength = draft.combatant.get("scores", {}).get("str", 10) // 2 - 5
    return int(draft.combatant.get("bab", 0) + strength + size_modifier(draft))


def _repair_clockwork(ability: Ability, draft: Draft) -> bool:
    if dice := re.search(rf"healing ({outcomes.ROLL})", ability.description):
        power = {"name": "repair clockwork", "on": "allies", "range": "touch"}
        add_power(power | {"effects": [{"heal": outcomes.dice(dice[1]), "only": ["construct"]}]}, draft)
    return bool(dice)


def _net_launcher(ability: Ability, draft: Draft) -> bool:
    if not (found := re.search(rf"contain up to ({NUMBER}) nets", ability.description)):
        return False
    nets = [each for each in draft.attacks() if each.get("name") == "net"]
    for attack in nets:
        attack["ammunition"] = number_of(found[1])
    return bool(nets)


def _voracious(ability: Ability, draft: Draft) -> bool:
    is_usual = "double damage to creatures with the plant" in ability.description
    bites = [each for each in draft.attacks() if is_usual and each.get("name") == "bite" and "damage" in each]
    for attack in bites:
        attack["on_hit"] = [*attack.get("on_hit", ()), {"damage": attack["damage"], "only": ["plant"]}]
    return bool(bites)


def add_weakening_touch(ability: Ability, draft: Draft) -> None:
    """A touch in place of its claws, which saps more than they do. The claws' rider is read already."""
    claws, _, touch = ability.description.partition("Alternatively")
    save, losses = outcomes.save_in(touch), outcomes.losses_in(touch)
    if save and losses and "touch attack" in touch and outcomes.losses_in(claws):
        power = {"name": "weakening touch", "range": "touch", "to_hit": _touch_bonus(draft)}
        add_for_best_use(power | {"effects": [save | {"fail": losses}]}, draft)
        draft.unplayed = [each for each in draft.unplayed if each != ability.name]


def _shell(ability: Ability, draft: Draft) -> bool:
    shell = {"name": "shell", "no_actions": True, "speed_percent": 0, "ac": 4}
    draft.add("stances", [] if ability.description else [shell])
    return not ability.description


def _lay_on_hands(ability: Ability, draft: Draft) -> bool:
    """It stays flagged if it can do more, such as a paladin's mercies."""
    dice, uses = re.search(outcomes.ROLL, ability.text), uses_in(ability.text)
    if not (dice and uses):
        return False
    healing = {"heal": outcomes.dice(dice[0]), "spares": ["undead", "construct"]}
    searing = {"damage": healing["heal"], "type": "positive", "only": ["undead"]}
    power = {"name": "lay on hands", "on": "allies", "range": "touch", "uses": uses}
    add_power(power | {"to_hit": _touch_bonus(draft), "effects": [healing, searing]}, draft)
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
    wet, _, dry = ability.description.partition("If used out of the water")
    save, harm, area = outcomes.save_in(dry), outcomes.condition_in(dry, True), outcomes.area_in(dry)
    unread = ability.description
    if save and harm and area:
        jet = {"name": "ink jet", "minor": True, "recharge": _A_MINUTE - 1, **area}
        jet |= {"targets": outcomes.usual_catch(area["area"]), "effects": [save | {"fail": harm}]}
        add_power(jet, draft)
        unread = wet
    return not re.search(r"(?i)\bDC\b|damage|poison", unread)


def _sudden_strike(ability: Ability, draft: Draft) -> bool:
    is_usual = "surprise round" in ability.description and "full round" in ability.description
    draft.add("traits", ["sudden_strike"] * is_usual)
    return is_usual


def _stability(ability: Ability, draft: Draft) -> bool:
    """Some blocks print it beside the CMD, and some leave it out."""
    if (cmd := draft.combatant.get("cmd")) is None or ability.description:
        return False
    steady = dict.fromkeys(("bull_rush", "trip"), cmd + _STABILITY)
    draft.combatant["cmd_against"] = steady | draft.combatant.get("cmd_against", {})
    return True


def _bravery(ability: Ability, draft: Draft) -> bool:
    if found := re.search(r"\+(\d)", ability.text):
        draft.combatant.setdefault("saves_against", {}).setdefault("fear", int(found[1]))
    return "fear" in draft.combatant.get("saves_against", ())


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
    r"repair clockwork": _repair_clockwork,
    r"net": _net_launcher,
    r"voracious": _voracious,
    r"stability": _stability,
    r"bravery(?: \+\d)?": _bravery,
    r"shell": _shell,
    r"ink cloud": _ink_cloud,
    r"sudden strike": _sudden_strike,
}
