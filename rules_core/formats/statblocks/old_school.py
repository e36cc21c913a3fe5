"""Old-school stat blocks, long or on one line: AD&D, OSRIC, B/X, Basic Fantasy, Swords & Wizardry."""

import re
from itertools import product

from rules_core.encounter import parse_dice
from rules_core.encounter.model import Json
from rules_core.formats.drafts import Draft
from rules_core.formats.statblocks import classes
from rules_core.formats.statblocks.abilities.gear import label_a_characters_items
from rules_core.formats.statblocks.attack_lines import AttackLine
from rules_core.formats.statblocks.blocks import Block
from rules_core.formats.statblocks.damage import DICE, plain_dice
from rules_core.formats.statblocks.ground import read_speeds
from rules_core.formats.statblocks.numbers import (
    HP,
    WHOLE,
    hit_points_in_brackets,
    read_damage_reduction,
    read_hit_points,
    take_number,
    whole,
    without_wounds,
)
from rules_core.formats.statblocks.old_school_attacks import read_attacks, read_multi_attack

_WORST_DESCENDING_AC = 10
_MEAN_OF_A_HIT_DIE = 4.5
_BOTH_SCALES = re.compile(rf" ?\[({WHOLE})\]")
_DEFENCE = re.compile(r"damage|immun|weapon|silver|magic|resist", re.IGNORECASE)
_NEEDED_TO_HIT = {"(s)": "silver or magic", "(m)": "magic"}
"""Basic Fantasy's marks after an armour class."""
_HIT_DICE = re.compile(r"(1/[2348]|\d{1,3})(?:d8)?(?: ?([-+]) ?(\d{1,3})(?![\dd]))?(?![\dd/])(?: ?HD)?", re.I)
_MORALE_ON_2D10 = re.compile(
    r"(?:[A-Za-z]+ ?\((?:\d\d?-)?|\d\d?-|(?=1[3-9]|20))(?P<score>\d\d?)(?![\d%])\)?\.?"
)
"""Second edition's `Elite (13-14)`, `11-12` or `14`. The top of a range is taken."""
_SCORES_ON_2D10 = range(6, 21)
"""A lower score's chance is under 13, which as a `morale` would be rolled on 2d6."""


def lone_armour_class(text: str) -> int | None:
    """The number, unless the other scale's follows it in brackets and so shows which is meant."""
    found = re.match(WHOLE, text)
    return whole(found[0]) if found and not _BOTH_SCALES.match(text, found.end()) else None


def read(block: Block, lines: list[AttackLine], draft: Draft) -> None:
    label_a_characters_items(block)
    read_numbers(block, draft)
    _read_specials(block, lines, draft)
    has_attack_rate = any(re.match(r"[2-9]|\d/\d", line.number or line.attacks) for line in lines[:1])
    classes.read_old_school(block, draft, has_attack_rate)
    if lines or "attacks" not in draft.combatant:
        read_attacks(lines, draft)


def read_numbers(block: Block, draft: Draft) -> None:
    """All but the attacks."""
    _read_armour(block, draft)
    if field := block.take("hp"):
        draft.keep_unread(field.label, without_wounds(read_hit_points(field.value, draft), draft))
    _read_hit_dice(block, draft)
    _read_to_hit(block, draft)
    for kind in ("dex", "con", "init"):
        draft.keep_unread(kind.title(), take_number(block, kind, draft))
    read_speeds(block, draft)
    _read_morale(block, draft)
    read_damage_reduction(block, draft)


def _read_armour(block: Block, draft: Draft) -> None:
    field = block.find("ac")
    rest = take_number(block, "ac", draft)
    if not field or "ac" not in draft.combatant:
        return
    ac = draft.combatant["ac"]
    if other := _BOTH_SCALES.match(rest):
        # The two add up to 19 in some games and to 20 in others, so only the first is used.
        draft.used(other[0])
        ascends, rest = ac > max(whole(other[1]), _WORST_DESCENDING_AC), rest[other.end() :]
    else:
        is_labelled = field.label.upper() == "AAC" or draft.game == "basic_fantasy"
        ascends = is_labelled or ac > _WORST_DESCENDING_AC
        if ascends and not is_labelled:
            draft.guess("ascending", ac=ac)
    if ascends or other:
        draft.armour = "ascending" if ascends else "descending"
    rest = rest.strip()
    if (mark := rest[-3:]) in _NEEDED_TO_HIT:
        draft.combatant["harmed_by"], rest = _NEEDED_TO_HIT[mark], rest[:-3].strip()
        draft.used(mark)
    if re.fullmatch(r"\([^()]*\)", rest) and _DEFENCE.search(rest) and not re.match(r"\(-?\d+ [^d]", rest):
        block.add_special(rest[1:-1].strip())
    elif re.fullmatch(r"\([^\d()]*\)", rest):
        draft.keep_unplayed(field.label, rest)
    else:
        draft.keep_unread(field.label, rest)


def _read_hit_dice(block: Block, draft: Draft) -> None:
    field = block.take("hd")
    in_name = re.search(r"(\d{1,2}(?:[-+]\d)?) ?HD\b", draft.combatant.get("name", ""))
    if not field:
        if in_name:
            draft.combatant.setdefault("hd", in_name[1])
        return
    text, creature = field.value, draft.combatant
    stated: Json = {key: creature[key] for key in ("hp", "count") if key in creature and "hp" in creature}
    found, dice = _HIT_DICE.match(text), DICE.match(text)
    hp_only = dice and re.compile(HP, re.IGNORECASE).match(text, dice.end())
    if dice and (hp_only or not found) and (rolled := plain_dice(dice[0], draft)):
        creature["hp"], rest = rolled, text[(hp_only or dice).end() :]
        _guess_hit_dice(rolled, bool(hp_only), draft)
        rest = hit_points_in_brackets(rest, draft)
    elif found:
        count, sign, plus = found.groups("")
        is_range = sign == "-" and int(plus) > 1 and count.isdigit() and int(plus) > int(count)
        creature["hd"] = count if is_range else count + sign + plus
        draft.used(found[0])
        rest = _read_after_hit_dice(text[found.end() :], draft)
        if is_range or re.match(r" ?(?:to|or) \d", rest):
            draft.guess("hd_range", text=text, hd=creature["hd"])
            draft.keep(field.label, text)
            rest = ""
    else:
        rest = text
    if stated and stated["hp"] != creature["hp"]:
        # Hit points that are written out beat any that the hit dice give.
        creature |= stated
        draft.keep(field.label, text)
    draft.keep_unread(field.label, rest)


def _guess_hit_dice(hit_points: str, is_only_hit_points: bool, draft: Draft) -> None:
    """Hit dice set the to-hit number, so a creature given only hit points needs some."""
    rolled = parse_dice(hit_points)
    if len(rolled.pool) > 1 and not is_only_hit_points:
        draft.combatant["hd"] = str(len(rolled.pool))
        return
    dice = rolled.mean / _MEAN_OF_A_HIT_DIE
    draft.combatant["hd"] = "1/2" if dice < 0.75 else str(round(dice))
    draft.guess("hd_from_hp", hp=hit_points, hd=draft.combatant["hd"])


def _read_after_hit_dice(text: str, draft: Draft) -> str:
    """`(18hp)`, `(1d4 hit points)`, `(+1d4 hp)` or Basic Fantasy's attack bonus, `(+8)`."""
    creature = draft.combatant
    if found := re.match(rf" ?\(?\+ ?(\d*d\d+|\d+-\d+)(?:{HP})?\)?", text, re.IGNORECASE):
        if creature["hd"].isdigit() and (added := plain_dice(found[1], draft)):
            creature["hp"] = f"{creature['hd']}d8+{added}"
            return text[found.end() :]
    elif found := re.match(r" ?\(\+(\d{1,2})\)", text):
        creature["attack_bonus"] = int(found[1])
        return text[found.end() :]
    return hit_points_in_brackets(text, draft)


def _read_to_hit(block: Block, draft: Draft) -> None:
    creature = draft.combatant
    rest = take_number(block, "thac0", draft)
    draft.used(rest)
    draft.keep_unread("THAC0", _BOTH_SCALES.sub("", rest, count=1))
    if "thac0" in creature:
        draft.used(str(creature.pop("attack_bonus", "")))
        return
    draft.keep_unread("", take_number(block, "attack_bonus", draft))


def _read_morale(block: Block, draft: Draft) -> None:
    field = block.take("morale")
    if not field:
        return
    if (found := _MORALE_ON_2D10.match(field.value)) and int(found["score"]) in _SCORES_ON_2D10:
        # Two d10 fall in 100 ways, so the ways that hold are the same chance on d100.
        chance = sum(a + b <= int(found["score"]) for a, b in product(range(1, 11), repeat=2))
        draft.combatant["morale"] = chance
        draft.guess("morale_on_2d10", score=found["score"], chance=chance)
        draft.keep(field.label, found[0])
        draft.keep_unread(field.label, field.value[found.end() :])
    elif found := re.match(r"(\d{1,3})(?![\d-])%?\.?", field.value):
        draft.combatant["morale"] = int(found[1])
        draft.keep_unread(field.label, field.value[found.end() :])
    elif field.value.upper().startswith("N/A"):
        draft.add("traits", ["fearless"])
        draft.keep(field.label, field.value)
    else:
        draft.keep_unplayed(field.label, field.value)


def _read_specials(block: Block, lines: list[AttackLine], draft: Draft) -> None:
    for line in lines:
        line.attacks = read_multi_attack(line.attacks, draft)
    for field in block.fields:
        if field.kind not in ("special", "abilities"):
            continue
        field.value = read_multi_attack(field.value, draft)
        if found := re.search(r"\bambidext\w+", field.value, re.IGNORECASE):
            draft.combatant["ambidextrous"] = True
            draft.used(found[0])
            field.value = field.value.replace(found[0], "")
