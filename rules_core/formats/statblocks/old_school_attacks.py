"""Phrases as old-school attacks."""

import re

from rules_core.encounter import parse_dice
from rules_core.encounter.classes import thac0_by_class
from rules_core.encounter.enchantment import properties_in
from rules_core.encounter.kinds import NO_DAMAGE
from rules_core.encounter.model import Json
from rules_core.encounter.tables import DEFAULT_THAC0, other_scale
from rules_core.encounter.weapons import weapon_named
from rules_core.formats.drafts import Draft
from rules_core.formats.statblocks import classes, weapons
from rules_core.formats.statblocks.attack_lines import AttackLine, phrases_of
from rules_core.formats.statblocks.damage import RIDER, read_damage
from rules_core.formats.statblocks.phrases import Phrase
from rules_core.formats.statblocks.routines import add_routines, arm

_ANY_WEAPON = "1d6"
_BEST_PLUS = 5
_MULTI_ATTACK = re.compile(
    r"multi-? ?attack\.? ?\(?\+? ?(\d{1,2} \d/[1-9]|\d/[1-9]|\d{1,2})\)?", re.IGNORECASE
)


def read_multi_attack(text: str, draft: Draft) -> str:
    """Take `multi-attack (+1/2)` out of a list of special attacks."""
    if sources := _MULTI_ATTACK.findall(text):
        draft.combatant["multi_attack"] = sources[0] if len(sources) == 1 else {"class": sources}
        draft.used("multi multiattack")
    return _MULTI_ATTACK.sub("", text).strip(" ,;")


def read_attacks(lines: list[AttackLine], draft: Draft) -> None:
    routines: list[list[Json]] = []
    for line in lines:
        phrases = phrases_of(line, draft)
        add_routines(routines, [_attacks_of(each, phrases[0], line, draft) for each in phrases], line, draft)
    arm(draft, routines)
    creature = draft.combatant
    if not creature["attacks"]:
        draft.guess("no_attack")
    if {"thac0", "attack_bonus"} & set(creature):
        return
    attacks, own = creature["attacks"], classes.classes_of(draft)
    least = other_scale(thac0_by_class(own, draft.game)) if own else None
    # Basic Fantasy's monsters add any printed bonus to that of their hit dice.
    may_be_whole = draft.armour == "ascending" and (own or draft.game != "basic_fantasy")
    if may_be_whole and attacks and all(_has_whole_bonus(each, least) for each in attacks):
        # With ascending armour a printed bonus is all of it, and is not added to that of the hit dice.
        creature["attack_bonus"] = 0
        draft.withdraw("class_thac0")
    elif "hp" in creature and "hd" not in creature and not own:
        draft.guess("no_thac0", thac0=DEFAULT_THAC0)


def _has_whole_bonus(attack: Json, least: int | None) -> bool:
    """A bonus below the `least` that its class gives can only be meant to add to that."""
    if "bonus" not in attack or (least is not None and attack["bonus"] < least):
        return False
    return f"+{attack['bonus']}" not in attack.get("properties", [])


def _attacks_of(routine: list[Phrase], usual: list[Phrase], line: AttackLine, draft: Draft) -> list[Json]:
    attacks: list[Json] = []
    for phrase in routine:
        attack = _attack_of(phrase, usual, draft)
        if attack and attacks and {**attack, "count": 0} == {**attacks[-1], "count": 0}:
            attacks[-1]["count"] = attacks[-1].get("count", 1) + attack.get("count", 1)
        elif attack:
            attacks.append(attack)
    for attack in attacks:
        if line.is_ranged or weapons.is_missile(attack["name"]):
            _set_rate(attack, is_counted=len(attacks) == 1 and routine[0].count is not None, draft=draft)
    return attacks


def _set_rate(attack: Json, is_counted: bool, draft: Draft) -> None:
    """A missile weapon's number of attacks is its rate of fire, and not a number of bows."""
    attack.pop("natural", None)
    usual, shots = weapon_named(attack["name"]).rate, attack.pop("count", 1)
    draft.used(str(shots))
    # In the Basic games every bow shoots once a round.
    if shots > 1 or ((is_counted or draft.game != "old_school") and usual and usual > 1):
        if shots != usual:
            attack["rate"] = str(shots)
    elif not usual:
        attack |= {"thrown": True} if weapons.is_thrown(attack["name"]) else {"rate": "1"}


def _attack_of(phrase: Phrase, usual: list[Phrase], draft: Draft) -> Json | None:
    same = (each.damage for each in usual if each.name == phrase.name and each.damage)
    text = phrase.damage or next(same, "")
    attack = phrase.attack() | read_damage(text, draft)
    name = attack["name"] = re.sub(r"^(?:by|as|per) ", "", attack["name"], flags=re.IGNORECASE)
    if "damage" not in attack and not _guess_damage(attack, phrase, text, draft):
        return None
    plus = _plus_of(phrase, name, draft)
    if bonuses := phrase.to_hit or phrase.bonuses or ((plus,) if plus else ()):
        attack["bonus"] = bonuses[0]
        if not phrase.to_hit:
            draft.guess("weapon_bonus", name=name, bonus=f"{bonuses[0]:+}")
        draft.keep_unread(name, "/".join(f"{bonus:+}" for bonus in bonuses[1:]))
    if phrase.speed:
        attack["speed"] = int(phrase.speed) if re.fullmatch(r"\d{1,3}", phrase.speed) else phrase.speed
    if weapons.is_natural(name):
        attack["natural"] = "primary"
    if plus or properties_in(name):
        evident = weapons.evident_properties(f"{name} +{plus}" if plus else name)
        attack["properties"] = list(dict.fromkeys(attack.get("properties", []) + evident))
    return attack


def _plus_of(phrase: Phrase, name: str, draft: Draft) -> int:
    """The enchantment of `+1 mace` or `mace +1`. After a limb, or with `to hit`, a number is only a bonus."""
    if found := re.search(r"^\+(\d)|\+(\d)\b", name):
        return int(found[1] or found[2])
    if len(phrase.bonuses) != 1 or phrase.mode or weapons.is_natural(name) or not name:
        return 0
    (plus,) = phrase.bonuses
    is_the_only_bonus = draft.armour == "ascending" and not (
        phrase.to_hit or "attack_bonus" in draft.combatant or draft.game == "basic_fantasy"
    )
    return plus if 0 < plus <= _BEST_PLUS and not (is_the_only_bonus and phrase.damage) else 0


def _guess_damage(attack: Json, phrase: Phrase, text: str, draft: Draft) -> bool:
    """Arm an attack that has no dice. Returns false if it is no attack roll at all, as a breath is not."""
    name = attack["name"]
    if text == NO_DAMAGE or re.search("breath|gaze", name, re.IGNORECASE):
        # The reader of abilities makes a power of a breath or a gaze, or marks it.
        return True
    if weapons.is_manufactured(name) or "weapon" in text or not (name or text):
        plus = re.search(
            r"[-+] ?\d{1,2}\b", text or (name if phrase.to_hit and not phrase.bonuses else phrase.text)
        )
        dice = weapon_named(name).damage or _ANY_WEAPON
        attack["name"] = re.sub(r"^(weapon)(?: type)? ?(?:[-+] ?\d+)?$", r"\1", name)
        draft.used(name)
        if name.startswith("weapon"):
            phrase.bonuses = () if not text else phrase.bonuses
        elif phrase.bonuses and not _plus_of(phrase, name, draft):
            plus = None
        attack["damage"] = str(parse_dice(dice + (plus[0].replace(" ", "") if plus else "")))
        effect = attack.pop("effect", "")
        if RIDER.search(effect) and "weapon" not in effect:
            attack["effect"] = effect
        else:
            draft.keep(name, effect)
        draft.guess("weapon_damage", text=phrase.text, dice=attack["damage"])
        return True
    if "effect" in attack and not re.search("breath|gaze|spell|see ", f"{name} {text}", re.IGNORECASE):
        return True
    if weapons.is_natural(name) and "breath" not in name:
        attack["effect"] = text or NO_DAMAGE
        draft.guess("harmless", text=phrase.text)
        return True
    draft.keep_unplayed("", phrase.text if text in phrase.text else f"{phrase.text} ({text})")
    return False
