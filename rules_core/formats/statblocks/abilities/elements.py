"""What Pathfinder's elementals and genies do with their element."""

import re
from copy import deepcopy

from rules_core.encounter.model import Json
from rules_core.formats.drafts import Draft
from rules_core.formats.statblocks.abilities import outcomes
from rules_core.formats.statblocks.abilities.grabbing import size_from
from rules_core.formats.statblocks.abilities.listing import Ability, Readers
from rules_core.formats.statblocks.abilities.onslaughts import CHARGE_BONUS, add_for_best_use
from rules_core.formats.statblocks.abilities.powers import add_power

_SPARK_LEAP, _METAL_MASTERY = 10, 3


def _whirl(ability: Ability, draft: Draft) -> bool:
    """Each use is one round in the form of a whirlwind, or of a vortex, which needs water."""
    name, dc = ability.name.lower(), outcomes.dc_in(ability.text)
    slams = [
        each["damage"] for each in draft.attacks() if "slam" in each.get("name", "") and "damage" in each
    ]
    rolls = re.findall(rf"({outcomes.ROLL}) damage", ability.text) or slams
    if not (dc and rolls):
        return False
    rounds = max(1, draft.combatant.get("level", 2) // 2)
    harm = {"damage": outcomes.dice(rolls[0]), "physical": True}
    escape = {"save": "ref", "dc": dc, "only": ["flyer"], "pass": [{"remove": "whirled"}]}
    caught = {"condition": "whirled", "rounds": rounds, "on_own_turn": True, "each_round": [harm, escape]}
    save = {"save": "ref", "dc": dc, "lacking": ["whirled"], **size_from(draft, -1)}
    power: Json = {"name": name, "range": "touch", "targets": "1d3", "whole_area": True}
    power |= {"trigger": "called"} if name == "vortex" else {}
    power |= {"uses": rounds} if re.search(r"\d/", ability.text) else {}
    add_for_best_use(
        power | {"effects": deepcopy([save | {"fail": [harm]}, save | {"fail": [caught]}])}, draft
    )
    return not ability.description


def _numbing_cold(ability: Ability, draft: Draft) -> bool:
    dc = outcomes.dc_in(ability.whole)
    chilling = [each for each in draft.attacks() if dc and each.get("extra_type") == "cold"]
    for attack in chilling:
        save = {"save": "fort", "dc": dc, "tags": ["cold"], "fail": [{"condition": "staggered", "rounds": 1}]}
        attack["on_hit"] = [*attack.get("on_hit", ()), save]
    return bool(chilling)


def _chilling_aura(ability: Ability, draft: Draft) -> bool:
    text = ability.description
    harm, reach = outcomes.damage_in(text), outcomes.range_in(text)
    if is_plain := bool(harm and reach and "each round" in text and not outcomes.dc_in(text)):
        add_power({"name": ability.name.lower(), "aura": True, **reach, "effects": harm}, draft)
    return is_plain


def _lava_puddle(ability: Ability, draft: Draft) -> bool:
    burning = {"condition": "burning", "rounds": "1d3"}
    wading = [{"damage": "2d6", "type": "fire"}, burning, {"condition": "hampered", "rounds": 1}]
    zone = {"zone": "lava", "rounds": draft.combatant.get("level", 1), "on_entry": wading}
    add_power({"name": "lava puddle", "trigger": "called", "on": "self", "uses": 1, "effects": [zone]}, draft)
    return not ability.description


def _drench(ability: Ability, draft: Draft) -> bool:
    choice = {"choose": [{"remove": "burning"}, {"dispel": 1}]}
    add_power({"name": "drench", "trigger": "called", "range": "touch", "effects": [choice]}, draft)
    return True


def _spark_leap(ability: Ability, draft: Draft) -> bool:
    """A charge that ends in a manoeuvre. An overrun knocks down only if it succeeds by 5."""
    creature = draft.combatant
    bonus, feet = (
        creature.get("cmb", 0) + _SPARK_LEAP + _METAL_MASTERY + CHARGE_BONUS,
        2 * creature.get("fly", 0),
    )
    prone, pushed = [{"condition": "prone"}], [{"move": 5, "by_margin": True}]
    options = [
        {"manoeuvre": "trip", "bonus": bonus, **size_from(draft, 1), "fail": prone},
        {"manoeuvre": "bull_rush", "bonus": bonus, **size_from(draft, 1), "fail": pushed},
        {"manoeuvre": "overrun", "bonus": bonus - 5, **size_from(draft, 1), "fail": prone},
        {"manoeuvre": "disarm", "bonus": bonus, "fail": [{"condition": "disarmed", "rounds": 1}]},
    ]
    charging = [{"move": feet, "way": "toward"}, {"condition": "charging", "rounds": 1}]
    effects = [*(each | {"on_user": True} for each in charging), {"choose": options}]
    if feet:
        add_power(
            {"name": "spark leap", "trigger": "called", "range": feet, "only": ["armed"], "effects": effects},
            draft,
        )
    return bool(feet)


READERS: Readers = {
    r"spark leap": _spark_leap,
    r"whirlwind|vortex": _whirl,
    r"numbing cold": _numbing_cold,
    r"bitter cold": _chilling_aura,
    r"lava puddle": _lava_puddle,
    r"drench": _drench,
}
