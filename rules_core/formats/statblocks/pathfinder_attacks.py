"""Phrases as Pathfinder attacks."""

import re
from itertools import pairwise

from rules_core.encounter.enchantment import plus_in
from rules_core.encounter.model import Json
from rules_core.encounter.weapons import takes_a_round_to_load, weapon_named
from rules_core.formats.drafts import Draft
from rules_core.formats.statblocks import classes, weapons
from rules_core.formats.statblocks.attack_lines import AttackLine, phrases_of
from rules_core.formats.statblocks.blocks import Block
from rules_core.formats.statblocks.damage import DICE, read_damage
from rules_core.formats.statblocks.phrases import Phrase
from rules_core.formats.statblocks.routines import add_routines, arm


def read_attacks(lines: list[AttackLine], block: Block, draft: Draft) -> None:
    routines: list[list[Json]] = []
    for line in lines:
        printed = list(phrases_of(line, draft))
        for before, phrase in pairwise(phrase for phrases in printed for phrase in phrases):
            # In `longbow +8 or Rapid Shot +6/+6` the feat stands for the same weapon.
            if phrase.name.lower() == "rapid shot":
                phrase.name = f"{before.name} ({phrase.name})"
        new = [[each for phrase in part for each in _attacks_of(phrase, line, draft)] for part in printed]
        add_routines(routines, new, line, draft)
    feats = block.find("feats")
    has_multiattack = bool(feats and re.search("multi-?attack", feats.value, re.IGNORECASE))
    reloads_rapidly = bool(feats and re.search("rapid reload|高速装填", feats.value, re.IGNORECASE))
    innate = _innate_properties(block, draft)
    for routine in routines:
        melee = [attack for attack in routine if not {"rate", "thrown"} & set(attack)]
        _assign_limbs_and_hands(melee, has_multiattack, draft)
        for attack in routine:
            properties = [*attack.pop("properties", []), *weapons.evident_properties(attack["name"])]
            properties += innate["natural" if "natural" in attack else "any"]
            if properties:
                attack["properties"] = list(dict.fromkeys(properties))
            if takes_a_round_to_load(attack["name"]) and len(attack["bonus"]) == 1 and not reloads_rapidly:
                attack["rate"] = "1/2"
            if attack.pop("gains_iteratives", False) and classes.base_attack(draft) is not None:
                (attack["bonus"],) = attack["bonus"]
    arm(draft, routines)
    if not draft.combatant["attacks"]:
        draft.guess("no_attack")


def _innate_properties(block: Block, draft: Draft) -> dict[str, list[str]]:
    """An alignment subtype marks all of a creature's attacks; DR/magic or DR/epic marks its natural ones."""
    kind = block.find("type")
    aligned = re.findall(r"(?<=[( ])(?:good|evil|lawful|chaotic)(?=[,)])", kind.value) if kind else []
    bypass = draft.combatant.get("dr_bypass", "").lower()
    magical = ["magic", "epic"] if "epic" in bypass else ["magic"] if "magic" in bypass else []
    return {"any": aligned, "natural": aligned + magical}


def _attacks_of(phrase: Phrase, line: AttackLine, draft: Draft) -> list[Json]:
    bonuses = list(phrase.to_hit or phrase.bonuses)
    # The mark of a weapon's book is a superscript, which a paste joins to its name.
    if mark := re.search(r"(?<=[a-z])(?:APG|ARG|ACG|UC|UE|UM)$", phrase.name):
        draft.used(phrase.name)
        phrase.name = phrase.name[: mark.start()]
    if phrase.to_hit and phrase.bonuses:
        phrase.name += f" {phrase.bonuses[0]:+}"
    is_a_swarm = not bonuses and phrase.damage and re.search("swarm|troop", phrase.name, re.IGNORECASE)
    bonuses = [0] if is_a_swarm else bonuses
    is_printed = bool(phrase.bonuses or is_a_swarm) and not (phrase.to_hit or line.damage)
    if not bonuses and DICE.match(phrase.damage):
        leading = re.match(r"([-+]\d{1,2}(?:/[-+]\d{1,2})*) ", phrase.name)
        # Less than the base attack bonus, it is the weapon's plus.
        leading = leading if leading and int(leading[1].split("/")[0]) >= _base_attack(draft) else None
        bonuses = [int(each) for each in leading[1].split("/")] if leading else [_base_attack(draft)]
        phrase.name = phrase.name[leading.end() :] if leading else phrase.name
        draft.guess("weapon_bonus", name=phrase.name, bonus="/".join(f"{bonus:+}" for bonus in bonuses))
    if not bonuses:
        draft.keep_unread("", phrase.text)
        return []
    attack = phrase.attack() | {"bonus": bonuses} | read_damage(phrase.damage, draft, criticals=True)
    if is_a_swarm:
        attack["never_misses"] = True
    if not is_printed and len(bonuses) == 1 and weapons.is_manufactured(phrase.name):
        # A single number typed for a weapon still gains its iteratives.
        attack["gains_iteratives"] = True
    listed = weapon_named(phrase.name, "pathfinder")
    if "damage" not in attack and not phrase.damage and listed.damage:
        plus = plus_in(phrase.name)
        attack["damage"] = f"{listed.damage}+{plus}" if plus else listed.damage
        draft.guess("weapon_damage", text=phrase.text, dice=attack["damage"])
    if not (is_printed and phrase.damage) and not {"threat", "multiplier"} & set(attack):
        # A stat block prints any unusual critical, but a sheet often leaves that to the rule book.
        attack |= {key: value for key in ("threat", "multiplier") if (value := getattr(listed, key))}
    is_ranged = (
        line.is_ranged or bool(re.search("ranged|missile", phrase.mode)) or weapons.is_missile(phrase.name)
    )
    draft.used(phrase.mode)
    if "damage" not in attack:
        attack.setdefault("effect", phrase.name)
    if "touch" in phrase.mode or re.search(r"\btouch(?:es)?$", phrase.name, re.IGNORECASE):
        attack["touch"] = True
    if is_ranged:
        attack |= {"thrown": True} if weapons.is_thrown(phrase.name) else {"rate": "1"}
    return _one_for_each_weapon(attack, is_ranged, draft)


def _base_attack(draft: Draft) -> int:
    return classes.base_attack(draft) or 0


def _one_for_each_weapon(attack: Json, is_ranged: bool, draft: Draft) -> list[Json]:
    """`2 swords +6/+6` lists the attacks of both swords, and `2 flails +12/+7` those of each."""
    count, bonuses = attack.get("count", 1), attack["bonus"]
    if count == 1 or len(bonuses) == 1:
        return [attack]
    is_shared = len(bonuses) >= count and bonuses[0] - bonuses[1] != 5
    if not is_shared:
        draft.guess("each_weapon", name=attack["name"], bonuses="/".join(f"{bonus:+}" for bonus in bonuses))
        if is_ranged or count > 8:
            return [attack]
    draft.used(str(count))
    single = {key: value for key, value in attack.items() if key != "count"}
    return [single | {"bonus": bonuses[index::count] if is_shared else bonuses} for index in range(count)]


def _assign_limbs_and_hands(routine: list[Json], has_multiattack: bool, draft: Draft) -> None:
    wielded: list[Json] = []
    natural: list[Json] = []
    for attack in routine:
        name = attack["name"]
        is_weapon = weapons.is_manufactured(name) or len(set(attack["bonus"])) > 1
        if not is_weapon and not weapons.is_natural(name) and "touch" not in attack:
            is_weapon = not name.isascii()
            draft.guess("weapon" if is_weapon else "natural", name=name)
        (wielded if is_weapon else natural).append(attack)
    for attack in wielded[1:]:
        attack["hand"] = "off"
    best = max((attack["bonus"][0] for attack in natural), default=0)
    for attack in natural:
        # Secondary attacks are at -5, or -2 with Multiattack, and Weapon Focus may move either by 1.
        least_gap = 1 if weapons.is_usually_secondary(attack["name"]) else 2 if has_multiattack else 3
        is_secondary = wielded or best - attack["bonus"][0] >= least_gap
        attack["natural"] = "secondary" if is_secondary else "primary"
