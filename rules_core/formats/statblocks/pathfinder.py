"""Pathfinder stat blocks, and the 3.5 blocks that they grew from."""

import re

from rules_core.encounter.model import Json
from rules_core.formats.drafts import Draft
from rules_core.formats.statblocks import weapons
from rules_core.formats.statblocks.blocks import Block
from rules_core.formats.statblocks.damage import read_damage
from rules_core.formats.statblocks.numbers import (
    read_damage_reduction,
    read_healing,
    read_hit_points,
    take_number,
)
from rules_core.formats.statblocks.phrases import Phrase, arm, read_routines

# A swarm needs no attack roll. This bonus misses only on a natural 1.
_SURE_HIT = 50


def recognises(block: Block) -> bool:
    return any(block.find(kind) for kind in ("bab", "touch_ac", "flat_footed_ac", "fort", "cmb"))


def read(block: Block, draft: Draft) -> None:
    draft.armour = "ascending"
    _read_hit_points(block, draft)
    for kind in ("ac", "touch_ac", "flat_footed_ac", "bab", "init", "dex", "con"):
        _read_number(block, kind, draft)
    read_damage_reduction(block, draft)
    read_healing(block, draft)
    _read_speed(block, draft)
    feats = block.find("feats")
    if feats and re.search("spring attack|一撃離脱", feats.value, re.IGNORECASE):
        draft.combatant["spring_attack"] = True
    arm(draft, read_routines_of(block, draft))
    if "bab" not in draft.combatant:
        first: Json = next(iter(draft.combatant["attacks"]), {})
        draft.combatant["bab"] = 5 * (len(set(first.get("bonus", [0]))) - 1) + 1
        draft.guess("bab", bab=draft.combatant["bab"])


def _read_number(block: Block, kind: str, draft: Draft) -> None:
    field = block.find(kind)
    rest = take_number(block, kind, draft)
    if field:
        # Brackets explain the number, a lone capital is a footnote, and 3.5 prints the grapple bonus.
        is_known = re.fullmatch(r"\(.*\)|[A-Z]|/[-+]\d+", rest)
        (draft.keep if is_known else draft.keep_unread)("AC" if kind.endswith("ac") else field.label, rest)


def _read_hit_points(block: Block, draft: Draft) -> None:
    if field := block.take("hp"):
        rest = read_hit_points(field.value, draft).strip(" ,;")
        dice = re.match(r"\([^()]*\)", rest)
        draft.keep(field.label, dice[0] if dice else "")
        draft.keep_unread(field.label, rest[dice.end() :] if dice else rest)
    if field := block.take("hd"):
        if found := re.search(r"(\d{1,6}) ?hp", field.value):
            draft.combatant.setdefault("hp", int(found[1]))
        elif "hp" not in draft.combatant and re.match(r"\d+d\d", field.value):
            read_hit_points(field.value, draft)
        draft.keep(field.label, field.value)


def _read_speed(block: Block, draft: Draft) -> None:
    field = block.find("move")
    if field and (found := re.search(r"\d{1,4}", field.value)):
        draft.combatant["move"] = int(found[0])
        if re.fullmatch(r"\d+ ?(?:ft|feet|フィート)?\.?", field.value):
            block.take("move")


def read_routines_of(block: Block, draft: Draft) -> list[list[Json]]:
    """Each alternative of the Melee line, then of the Ranged line."""
    feats = block.find("feats")
    has_multiattack = bool(feats and re.search("multi-?attack", feats.value, re.IGNORECASE))
    if block.find("full_attack") and (single := block.take("attacks")):
        draft.keep(single.label, single.value)
    innate = _innate_properties(block, draft)
    routines = []
    for kind in ("full_attack", "attacks", "ranged"):
        field = block.take(kind)
        for phrases in read_routines(field.value, draft) if field else []:
            is_ranged = kind == "ranged" or any(re.search(r"\d ranged", each.text) for each in phrases)
            routine = [attack for phrase in phrases for attack in _attacks_of(phrase, is_ranged, draft)]
            if not is_ranged:
                _assign_limbs_and_hands(routine, has_multiattack, draft)
            for attack in routine:
                properties = [*attack.pop("properties", []), *weapons.evident_properties(attack["name"])]
                properties += innate["natural" if "natural" in attack else "any"]
                if properties:
                    attack["properties"] = list(dict.fromkeys(properties))
            routines.append(routine)
    return routines


def _innate_properties(block: Block, draft: Draft) -> dict[str, list[str]]:
    """An alignment subtype marks all of a creature's attacks; DR/magic or DR/epic marks its natural ones."""
    kind = block.find("type")
    aligned = re.findall(r"(?<=[( ])(?:good|evil|lawful|chaotic)(?=[,)])", kind.value) if kind else []
    bypass = draft.combatant.get("dr_bypass", "").lower()
    magical = ["magic", "epic"] if "epic" in bypass else ["magic"] if "magic" in bypass else []
    return {"any": aligned, "natural": aligned + magical}


def _attacks_of(phrase: Phrase, is_ranged: bool, draft: Draft) -> list[Json]:
    bonuses = list(phrase.bonuses)
    if not bonuses and phrase.damage and re.search("swarm|troop", phrase.name, re.IGNORECASE):
        bonuses = [_SURE_HIT]
        draft.guess("swarm", name=phrase.name, bonus=_SURE_HIT)
    if not bonuses:
        draft.keep_unread("", phrase.text)
        return []
    attack = phrase.attack() | {"bonus": bonuses} | read_damage(phrase.damage, draft, criticals=True)
    if "damage" not in attack:
        attack.setdefault("effect", phrase.name)
    if phrase.is_touch or re.search(r"\btouch(?:es)?$", phrase.name, re.IGNORECASE):
        attack["touch"] = True
    if is_ranged:
        attack |= {"thrown": True} if weapons.is_thrown(phrase.name) else {"rate": "1"}
    return _one_for_each_weapon(attack, is_ranged, draft)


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
