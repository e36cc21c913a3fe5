"""Pathfinder stat blocks, and the 3.5 blocks that they grew from."""

import re

from rules_core.encounter.model import Json
from rules_core.formats.drafts import Draft
from rules_core.formats.statblocks import classes
from rules_core.formats.statblocks.attack_lines import AttackLine
from rules_core.formats.statblocks.blocks import Block
from rules_core.formats.statblocks.damage import DICE
from rules_core.formats.statblocks.ground import read_speeds
from rules_core.formats.statblocks.numbers import (
    hit_points_in_brackets,
    read_damage_reduction,
    read_hit_points,
    take_number,
    without_wounds,
)
from rules_core.formats.statblocks.pathfinder_attacks import read_attacks

_SOMETIMES = re.compile(r"[-+]\d+ [^,;()]*\b(?:vs\b|against|when|while|with|if)[^,;()]*")
"""A bonus that is not in the number, such as `+4 deflection vs. evil`."""
_TYPED_BONUS = re.compile(r"\+(\d{1,2}) (armou?r|shield|deflection)")
_OTHER_ACS = {
    "touch_ac": r"(?:touch|tch|t)",
    "flat_footed_ac": r"(?:flat-? ?foot(?:ed)?|flat|ff)",
}


def read(block: Block, lines: list[AttackLine], draft: Draft) -> None:
    draft.armour = "ascending"
    _read_hit_points(block, draft)
    for kind in ("ac", "touch_ac", "flat_footed_ac", "bab", "init", "dex", "con"):
        _read_number(block, kind, draft)
    classes.read_pathfinder(block, draft)
    read_damage_reduction(block, draft)
    read_speeds(block, draft)
    feats = block.find("feats")
    if feats and re.search("spring attack|一撃離脱", feats.value, re.IGNORECASE):
        draft.combatant["spring_attack"] = True
    read_attacks(lines, block, draft)
    if classes.base_attack(draft) is None:
        first: Json = next(iter(draft.combatant["attacks"]), {})
        draft.combatant["bab"] = 5 * (len(set(first.get("bonus", [0]))) - 1) + 1
        draft.guess("bab", bab=draft.combatant["bab"])


def _read_number(block: Block, kind: str, draft: Draft) -> None:
    field = block.find(kind)
    rest = take_number(block, kind, draft)
    if field:
        rest = _read_other_acs(rest, draft) if kind.endswith("ac") else rest
        # Brackets explain the number, a lone capital is a footnote, and 3.5 prints the grapple bonus.
        is_known = re.fullmatch(r"\(.*\)|[A-Z]|(?:/[-+]\d+)+", rest)
        label = "AC" if kind.endswith("ac") else field.label
        (draft.keep if is_known else draft.keep_unread)(label, rest)
        if label == "AC" and (typed := _TYPED_BONUS.findall(_SOMETIMES.sub("", rest))):
            draft.combatant["ac_bonuses"] = {kind.replace("armor", "armour"): int(n) for n, kind in typed}
        for bonus in _SOMETIMES.findall(rest) if is_known else ():
            draft.mark_unplayed(f"{label} {bonus}")


def _read_other_acs(text: str, draft: Draft) -> str:
    """What sheets write after the first: `/14/13`, `(touch 14, FF 13)` or `(14 touch, 13 flat-footed)`."""
    if found := re.match(r"/ ?(\d{1,2}) ?/ ?(\d{1,2})\b", text):
        draft.combatant |= {"touch_ac": int(found[1]), "flat_footed_ac": int(found[2])}
        return text[found.end() :].strip()
    number_leads = bool(re.match(r"[(/ ]*\d", text))
    for key, name in _OTHER_ACS.items():
        pattern = (
            rf"(?<![-+\d])(\d{{1,2}}) ?{name}\b" if number_leads else rf"\b{name}(?: AC)?:? ?(\d{{1,2}})\b"
        )
        if key not in draft.combatant and (found := re.search(pattern, text, re.IGNORECASE)):
            draft.combatant[key] = int(found[1])
            draft.used(found[0])
            text = text.replace(found[0], "")
    return re.sub(r"^[\s,;/]*(?:\([\s,;/]*\))?\s*", "", text)


def _read_hit_points(block: Block, draft: Draft) -> None:
    if field := block.take("hp"):
        rest = without_wounds(read_hit_points(field.value, draft), draft).strip(" ,;")
        dice = re.match(r"\([^()]*\)", rest)
        draft.keep(field.label, dice[0] if dice else "")
        _read_level(dice[0] if dice else "", draft)
        draft.keep_unread(field.label, rest[dice.end() :] if dice else rest)
    if field := block.take("hd"):
        if "hp" not in draft.combatant and (bracket := re.search(r"[(\[][^()]*[)\]]$", field.value)):
            hit_points_in_brackets(bracket[0], draft)
        if "hp" not in draft.combatant and (found := re.search(r"(\d{1,6}) ?hp", field.value)):
            draft.combatant["hp"] = int(found[1])
        elif "hp" not in draft.combatant and (dice := DICE.match(field.value)):
            draft.combatant["hp" if "d" in dice[0] else "hd"] = dice[0].replace(" ", "")
        draft.keep(field.label, field.value)
        _read_level(field.value, draft)


def _read_level(hit_dice: str, draft: Draft) -> None:
    stated = re.search(r"(\d{1,2}) HD", hit_dice)
    if level := int(stated[1]) if stated else sum(map(int, re.findall(r"\b(\d{1,2})d\d", hit_dice))):
        draft.combatant.setdefault("level", level)
