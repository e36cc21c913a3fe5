"""Old-school attacks: `2 claws (1d4), bite (1d8)` in one field, or `#AT 3` and `D 1-4/1-4/1-8` in two."""

import re
from fractions import Fraction

from rules_core.encounter.model import Json
from rules_core.encounter.tables import DEFAULT_THAC0, weapon_named
from rules_core.formats.drafts import Draft
from rules_core.formats.nouns import singular
from rules_core.formats.statblocks import weapons
from rules_core.formats.statblocks.blocks import Block
from rules_core.formats.statblocks.damage import DICE, read_damage
from rules_core.formats.statblocks.phrases import Phrase, arm, read_routines
from rules_core.formats.statblocks.text import split_outside

_ANY_WEAPON = "1d6"
_MULTI_ATTACK = re.compile(
    r"multi-? ?attack\.? ?\(?\+? ?(\d{1,2} \d/[1-9]|\d/[1-9]|\d{1,2})\)?", re.IGNORECASE
)
_PER_ROUNDS = re.compile(r"(\d{1,2})/([1-4])(?![\dd-])")
_NOTHING = re.compile(r"(?:nil|none|0|-|n/a)?\.?", re.IGNORECASE)
_REPEATED = re.compile(r" ?\([x×] ?(\d{1,2})\)| ?[x×] ?(\d{1,2})\b(?![d-])|^(\d{1,2}) ?[x×] ?(?=\d*d\d|\d+-)")
_UNLABELLED = re.compile(r"(?:\d ?[x×]? ?)?([a-z -]{3,30})(?:\+\d )?\(?(?:\d*d\d|\d+-\d)", re.IGNORECASE)
_BETWEEN_BLOWS = r"/(?!r)|[,;&]|\band\b"


def read_multi_attack(text: str, draft: Draft) -> str:
    """Take `multi-attack (+1/2)` out of a list of special attacks."""
    if sources := _MULTI_ATTACK.findall(text):
        draft.combatant["multi_attack"] = sources[0] if len(sources) == 1 else {"class": sources}
    return _MULTI_ATTACK.sub("", text).strip(" ,;")


def read_attacks(block: Block, draft: Draft) -> None:
    attacks, damage, ranged = block.take("attacks"), block.take("damage"), block.take("ranged")
    line = attacks.value if attacks else "" if damage or ranged else _unlabelled_attacks(draft)
    routines = routines_from(line, damage.value if damage else "", draft)
    arm(draft, routines + ranged_routines_from(ranged.value if ranged else "", draft))
    if not draft.combatant["attacks"]:
        draft.guess("no_attack")
    elif "hp" in draft.combatant and not {"hd", "thac0", "attack_bonus"} & set(draft.combatant):
        draft.guess("no_thac0", thac0=DEFAULT_THAC0)


def _unlabelled_attacks(draft: Draft) -> str:
    """Shorthand such as "AC 6, HD 1, spear 1d6" leaves its attacks among the text that was not understood."""
    for text in draft.unread:
        if (found := _UNLABELLED.match(text)) and _could_strike(found[1]):
            draft.guess("unlabelled", text=text)
            draft.unread.remove(text)
            return text
    return ""


def ranged_routines_from(attacks: str, draft: Draft) -> list[list[Json]]:
    routines = routines_from(attacks, "", draft)
    for attack in (attack for routine in routines for attack in routine):
        attack.pop("natural", None)
        if not weapon_named(attack["name"]).rate:
            attack |= {"thrown": True} if weapons.is_thrown(attack["name"]) else {"rate": "1"}
    return routines


def routines_from(attacks: str, damage: str, draft: Draft) -> list[list[Json]]:
    """The alternatives that an attacks field and a damage field describe. Either may be empty."""
    attacks = _take_rate(attacks.strip().rstrip("."), draft)
    damage = "" if _NOTHING.fullmatch(damage) else damage.rstrip(".")
    damage = re.sub(r"\bor weapon", "or by weapon", damage, flags=re.IGNORECASE)
    if _NOTHING.fullmatch(attacks):
        attacks = ""
    if not damage and re.match(r"\d*d\d+(?! ?[x×] )(?! \w+ \()|\d+-\d+/", attacks, re.IGNORECASE):
        attacks, damage = "", attacks
    if bracketed := re.fullmatch(r"(\d{1,2}) \(([^()]*)\)", attacks):
        # "3 (1-4/1-4/1-8)" gives the damage, "3 (claw/claw/bite)" names each attack, and "2 (claws)" all.
        number, inside = bracketed.groups()
        if not damage and re.match(r"\d*d\d|\d+-\d", inside):
            attacks, damage = number, inside
        else:
            attacks = inside if re.search(r"^\d|[,/&]|\band\b", inside) else f"{number} {inside}"
    if "/" in damage:
        attacks = re.sub(r"(?<=[a-z])/(?=\w)", ", ", attacks)
    routines = read_routines(attacks, draft)
    if not any(phrase.name for routine in routines for phrase in routine) and damage:
        routines = _from_damage_alone(damage, [routine[0].count or 1 for routine in routines], draft)
    elif damage:
        _share_out(damage, routines, draft)
    return [_attacks_of(routine, routines[0], draft) for routine in routines]


def _take_rate(attacks: str, draft: Draft) -> str:
    """`3/2` is three attacks in two rounds: the primary routine, and half an iterative."""
    found = _PER_ROUNDS.match(attacks)
    if not found:
        return attacks
    whole, part = divmod(Fraction(int(found[1]), int(found[2])) - 1, 1)
    if whole < 0:
        draft.guess("slow", text=found[0])
    elif whole or part:
        draft.combatant["multi_attack"] = " ".join(str(number) for number in (whole, part) if number)
    return "1" + attacks[found.end() :]


def _blows(text: str) -> list[str]:
    """The parts of a damage field. A rider after a comma stays with its dice."""
    blows: list[str] = []
    for part in split_outside(text, _BETWEEN_BLOWS):
        if blows and not DICE.search(part) and not re.search("weapon|special", part, re.IGNORECASE):
            blows[-1] += f", {part}"
        else:
            blows.append(part)
    return blows


def _from_damage_alone(damage: str, counts: list[int], draft: Draft) -> list[list[Phrase]]:
    routines = []
    for index, text in enumerate(split_outside(damage, r"\bor\b(?! (?:by|as|per) weapon)")):
        expected = counts[index] if index < len(counts) else None
        routine = [_unnamed_phrase(blow, expected) for blow in _blows(text)]
        given = sum(phrase.count or 1 for phrase in routine)
        if expected and expected != given and routine:
            if given == 1:
                routine[0].count = expected
                draft.guess("same_damage", count=expected, text=text)
            else:
                draft.guess("attack_count", count=expected, text=text)
                draft.keep("", text)
                routine = routine[:expected]
        routines.append(routine)
    return [routine for routine in routines if routine]


def _unnamed_phrase(blow: str, expected: int | None) -> Phrase:
    """`1-4 (x2)`, `2-8 (bite)`, `claw 1d4` or `by weapon`."""
    phrase = Phrase(blow)
    repeat = _REPEATED.search(blow)
    # "1d6×10" multiplies the damage, unless there are that many attacks.
    if repeat and (times := int(repeat[repeat.lastindex or 0])) <= (expected or 9):
        phrase.count, blow = times, blow[: repeat.start()] + blow[repeat.end() :]
    dice = DICE.search(blow) if not re.match(r"(?:by|as|per) weapon", blow, re.IGNORECASE) else None
    if not dice:
        phrase.name = "weapon" if "weapon" in blow.lower() else ""
        phrase.damage = re.sub(r"^(?:nil|none)\W+", "", blow, flags=re.IGNORECASE)
        return phrase
    before, after = blow[: dice.start()].strip(" (:"), blow[dice.end() :]
    after = after.replace(")", "", 1) if "(" in blow[: dice.start()] else after
    named = re.match(r" ?\(([^()]*)\)| ((?!or\b|plus\b)[a-z ]+)$", after, re.IGNORECASE)
    name = (named[1] or named[2] or "") if named else ""
    if named and not before and (weapons.is_natural(name) or weapons.is_manufactured(name)):
        before, after = name, after[named.end() :]
    phrase.name, phrase.damage = before, dice[0] + re.sub(r"\(([^()]*)\)", r", \1", after)
    return phrase


def _share_out(damage: str, routines: list[list[Phrase]], draft: Draft) -> None:
    """Give each named attack its part of the damage field: the part that names it, or else the next."""
    separator = rf"{_BETWEEN_BLOWS}|\bor\b(?! (?:by|as|per) weapon)"
    blows = list(split_outside(damage, separator))
    waiting = [phrase for routine in routines for phrase in routine if not phrase.damage]
    unmatched = []
    for phrase in waiting:
        noun = re.escape(singular(phrase.name.split()[-1])) if phrase.name else "$^"
        name = re.compile(rf"\(?\b(?:per )?(?:{re.escape(phrase.name) or noun}|{noun})(?:e?s)?\b\)?", re.I)
        blow = next((blow for blow in blows if name.search(re.sub("(?i)or by weapon", "", blow))), None)
        if blow is None:
            unmatched.append(phrase)
        else:
            blows.remove(blow)
            phrase.damage = blow if "by weapon" in blow.lower() else name.sub("", blow).strip()
    is_one_each = len(blows) == sum(phrase.count or 1 for phrase in unmatched)
    for phrase in unmatched:
        own = [blows.pop(0) for _ in range((phrase.count or 1) if is_one_each else min(1, len(blows)))]
        if own:
            phrase.damage = own[0]
        elif len(waiting) > 1 and DICE.match(waiting[0].damage) and _could_strike(phrase.name):
            phrase.damage = waiting[0].damage
            draft.guess("shared_damage", name=phrase.name, text=phrase.damage)
        if len(set(own)) > 1:
            routine = next(routine for routine in routines if any(each is phrase for each in routine))
            at = routine.index(phrase)
            routine[at : at + 1] = [Phrase(phrase.text, singular(phrase.name), damage=blow) for blow in own]
    draft.keep_unread("", ", ".join(blows))


def _could_strike(name: str) -> bool:
    return weapons.is_natural(name) or weapons.is_manufactured(name)


def _attacks_of(routine: list[Phrase], usual: list[Phrase], draft: Draft) -> list[Json]:
    attacks: list[Json] = []
    for phrase in routine:
        attack = _attack_of(phrase, usual, draft)
        if attack and attacks and {**attack, "count": 0} == {**attacks[-1], "count": 0}:
            attacks[-1]["count"] = attacks[-1].get("count", 1) + attack.get("count", 1)
        elif attack:
            attacks.append(attack)
    return attacks


def _attack_of(phrase: Phrase, usual: list[Phrase], draft: Draft) -> Json | None:
    same = (each.damage for each in usual if each.name == phrase.name and each.damage)
    text = phrase.damage or next(same, "")
    attack = phrase.attack() | read_damage(text, draft)
    name = attack["name"] = re.sub(r"^(?:by|as|per) ", "", attack["name"], flags=re.IGNORECASE)
    if "damage" not in attack and not _guess_damage(attack, phrase, text, draft):
        return None
    if plus := re.search(r"^\+(\d)|\+(\d)$", name):
        phrase.bonuses = (int(plus[1] or plus[2]),)
    if phrase.bonuses:
        attack["bonus"] = phrase.bonuses[0]
        draft.guess("weapon_bonus", name=name, bonus=f"{phrase.bonuses[0]:+}")
        draft.keep_unread(name, "/".join(f"{bonus:+}" for bonus in phrase.bonuses[1:]))
    if weapons.is_natural(name):
        attack["natural"] = "primary"
    if plus or re.search("magic|silver", name, re.IGNORECASE):
        attack["properties"] = list(
            dict.fromkeys(attack.get("properties", []) + weapons.evident_properties(name))
        )
    return attack


def _guess_damage(attack: Json, phrase: Phrase, text: str, draft: Draft) -> bool:
    """Arm an attack that has no dice. Returns false if it is no attack roll at all, as a breath is not."""
    name = attack["name"]
    if weapons.is_manufactured(name) or "weapon" in text or not (name or text):
        plus = re.search(r"[-+] ?\d{1,2}\b", text or name)
        dice = weapon_named(name).damage or _ANY_WEAPON
        attack["name"] = re.sub(r"^(weapon)(?: type)? ?(?:[-+] ?\d+)?$", r"\1", name)
        if not text and phrase.bonuses and name.startswith("weapon"):
            plus, phrase.bonuses = re.search(r"[-+] ?\d{1,2}\b", phrase.text), ()
        attack["damage"] = dice + (plus[0].replace(" ", "") if plus else "")
        draft.keep(name, attack.pop("effect", ""))
        draft.guess("weapon_damage", text=phrase.text, dice=attack["damage"])
        return True
    if "effect" in attack and not re.search("breath|gaze|spell|see ", f"{name} {text}", re.IGNORECASE):
        return True
    draft.keep_unplayed("", phrase.text if text in phrase.text else f"{phrase.text} ({text})")
    return False
