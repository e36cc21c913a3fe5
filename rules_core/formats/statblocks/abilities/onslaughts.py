"""Pathfinder's attacks outside a routine: trampling, a powerful charge, a web, and a swarm's ways."""

import re
from copy import deepcopy

from rules_core.encounter.kinds import WEAPON_DAMAGE
from rules_core.encounter.model import Json
from rules_core.formats.drafts import Draft
from rules_core.formats.statblocks.abilities import outcomes
from rules_core.formats.statblocks.abilities.grabbing import blood_drained, harm_in, size_from
from rules_core.formats.statblocks.abilities.listing import Ability, Listing
from rules_core.formats.statblocks.abilities.powers import add_power
from rules_core.formats.statblocks.blocks import Block
from rules_core.formats.statblocks.ground import is_named

_CHARGE = re.compile(rf"\((?:([a-z ]+?)(?: ([-+]\d+))?,? )?({outcomes.ROLL})(?:/(\d\d)-20)?(?:/[x×](\d))?\)$")
_WEB = re.compile(r"\(([-+]\d+) ranged[^()]*DC \d+")
CHARGE_BONUS = 2
_USUAL_SPEED = 30
_WEBS_A_DAY, _WEB_RANGE = 8, 50


def read_onslaughts(block: Block, listing: Listing, draft: Draft) -> None:
    """Call it once the riders are read, since a charge brings those of its attack."""
    readers = {"^trample$": _trample, "^powerful charge$": add_charge, "^web$": _web}
    for pattern, read in readers.items() if draft.is_pathfinder else ():
        for ability in listing.named(pattern):
            # A description means that it differs from the usual ability, so the referee should still read it.
            if read(ability, draft) and not ability.description:
                listing.strike(ability)
    listing.strike(*[each for each in listing.named("^stampede$") if _stampede(each, draft)])
    for jet in listing.named("^jet$"):
        # Its speed is printed among the others.
        if found := re.search(r"jet (\d{2,3} ft)", str(block.find("move"))):
            jet.text = f"{jet.name} ({found[1]})"
    if "swarm" in draft.combatant.get("traits", ()) and draft.is_pathfinder:
        _swarm(block, listing, draft)


def _trample(ability: Ability, draft: Draft) -> bool:
    dc = outcomes.dc_in(ability.text)
    harm, is_whole = harm_in(re.sub(r"[,;] DC \d+", "", ability.text[len(ability.name) :]), draft)
    if not (dc and harm):
        return False
    save = {"save": "ref", "dc": dc, **size_from(draft, -1), "fail": harm, "pass": "half"}
    feet = 2 * (draft.combatant.get("move") or _USUAL_SPEED)
    path = {"name": "trample", "targets": "1d3", "area": {"line": feet}, "whole_area": True}
    add_for_best_use(path | {"effects": [{"move": feet, "way": "toward", "on_user": True}, save]}, draft)
    draft.guess("trample")
    return is_whole


def _stampede(ability: Ability, draft: Draft) -> bool:
    """Three who trample together run down those of their own size too, and are harder to dodge."""
    tramples = [each for each in draft.combatant.get("powers", ()) if "whole_area" in each]
    for trample in deepcopy(tramples[:1]):
        trample["effects"][-1] |= {"dc": trample["effects"][-1]["dc"] + 2, **size_from(draft, 0)}
        add_power(trample | {"name": "stampede", "needs_allies": 2}, draft)
    return bool(tramples)


def _web(ability: Ability, draft: Draft) -> bool:
    if not (found := _WEB.search(ability.text)):
        return False
    caught = {"condition": "entangled", "ends_on": "break_grapple", "escape_dc": outcomes.dc_in(ability.text)}
    # "Web" alone is the spell.
    power = {"name": "thrown web", "uses": _WEBS_A_DAY, "range": _WEB_RANGE, "to_hit": int(found[1])}
    add_for_best_use(power | {"effects": [caught | size_from(draft, 1)]}, draft)
    return True


def add_for_best_use(power: Json, draft: Draft) -> None:
    """Taken in listed order, it would be used every round in place of better attacks."""
    add_power(power, draft)
    draft.combatant.setdefault("tactics", "best")


def add_charge(ability: Ability, draft: Draft) -> bool:
    found = _CHARGE.search(ability.text)
    melee = [
        each for each in draft.attacks() if not {"rate", "thrown", "when"} & set(each) and "bonus" in each
    ]
    named = [each for each in melee if is_named(each, found[1] or "gore")] if found else []
    if not found or not (usual := named or ([] if found[1] else melee)):
        return False
    attack = {key: deepcopy(value) for key, value in usual[0].items() if key not in ("count", "needs_hits")}
    # The printed bonus has the charge's own in it. An attack that is made alone is never secondary.
    alone = attack["bonus"][0] + 5 * (attack.get("natural") == "secondary")
    attack |= {"bonus": [int(found[2]) - CHARGE_BONUS if found[2] else alone], "when": "charge"}
    attack |= {"damage": outcomes.dice(found[3])} | ({"natural": "primary"} if "natural" in attack else {})
    attack |= {key: int(found[n]) for key, n in (("threat", 4), ("multiplier", 5)) if found[n]}
    draft.combatant["attacks"].append(attack)
    return True


def _swarm(block: Block, listing: Listing, draft: Draft) -> None:
    listing.strike(*listing.named(r"(?:^|\b)swarm traits$"))
    if re.search(r"(?i)\b(?:fine|diminutive)\b", str(block.find("type"))):
        draft.add("immune", WEAPON_DAMAGE)
    elif "slashing" not in draft.combatant.get("immune", ()):
        draft.combatant["resist"] = {"piercing": "half", "slashing": "half"} | draft.combatant.get(
            "resist", {}
        )
        listing.strike(*listing.named("^half damage from weapons$"))
    for ability in listing.named("^wounding$"):
        found = re.search(r"continues to bleed, losing (\d) hit point", ability.description)
        for attack in draft.attacks() if found else ():
            bleed = {"condition": "bleed", "each_round": [{"damage": found[1] if found else 1}]}
            attack["on_hit"] = [*attack.get("on_hit", ()), bleed]
            listing.strike(ability)
    for ability in listing.named("^blood drain$"):
        for attack in draft.attacks() if (drained := blood_drained(ability)) else ():
            attack["on_hit"] = [*attack.get("on_hit", ()), *drained]
            listing.strike(ability)
