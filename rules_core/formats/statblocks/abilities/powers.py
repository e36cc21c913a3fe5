"""Breath weapons, gazes, auras and channelling."""

import re

from rules_core.encounter import limits
from rules_core.encounter.defaults import turns_undead
from rules_core.encounter.known.names import key_for, letters, name_for
from rules_core.encounter.listed_names import likely_meant
from rules_core.encounter.model import Json
from rules_core.formats.drafts import Draft
from rules_core.formats.nouns import NUMBER, number_of
from rules_core.formats.statblocks.abilities import outcomes
from rules_core.formats.statblocks.abilities.listing import Ability, Listing
from rules_core.formats.statblocks.classes import classes_of
from rules_core.formats.statblocks.damage import ENERGY, damage_type

_BREATH = r"(?<!steal )(?<!hold )\bbreath(?:es?)?\b|^b\. weapon"
_AS_HIT_POINTS = re.compile(
    r"(?:equal to|equals|=) ?[\w' ]{0,24}?(?P<now>current|present|remaining)? ?(?:hit points|hp\b)",
    re.IGNORECASE,
)
_USUAL_BREATHS_A_DAY = 3
_MOST_HIT_DICE_TO_PANIC = 4


def read_powers(listing: Listing, draft: Draft) -> None:
    _take_from_attacks(listing, draft)
    for ability in listing.named("."):
        if re.search(_BREATH, ability.name, re.IGNORECASE):
            power = _breath(ability, listing, draft)
        elif re.search(r"\bgaze", ability.name, re.IGNORECASE):
            power = _gaze(ability, draft)
        elif re.match(r"channel (?:\w+ )?energy|turns? undead", ability.name, re.IGNORECASE):
            power = _channelling(ability, draft)
        elif ability.is_an_aura or re.search(r"(?i)^(?:stench|frightful presence|fear aura)", ability.name):
            power = _aura(ability, draft)
        else:
            continue
        if power:
            add_power(power, draft)
            listing.strike(ability)
            if ability.says_more:
                draft.mark_unplayed(ability.name)


def turn_undead_by_class(draft: Draft) -> None:
    """No module prints that an AD&D cleric turns undead. It is listed, so that the preview shows it."""
    turns = turns_undead(classes_of(draft), draft.game, draft.combatant.get("traits", ()))
    listed = (each["name"] if isinstance(each, dict) else each for each in draft.combatant.get("powers", ()))
    if turns and not any(key_for("power", name) == "turn_undead" for name in listed):
        list_power({"name": name_for("power", "turn_undead")}, draft)


def list_power(power: Json, draft: Draft) -> bool:
    """Add a spell or an item, known or not. One that is listed twice has the uses of both."""
    powers = draft.combatant.setdefault("powers", [])
    for each in powers:
        if letters(each["name"] if isinstance(each, dict) else each) == letters(power["name"]):
            if isinstance(each, dict) and all(isinstance(one.get("uses"), int) for one in (each, power)):
                each["uses"] += power["uses"]
            return True
    if len(powers) >= limits.POWERS:
        return False
    # A book's own name for a spell is taken as it is printed.
    powers.append(power | ({"as_written": True} if likely_meant(power["name"]) else {}))
    return True


def add_power(power: Json, draft: Draft) -> None:
    powers = draft.combatant.setdefault("powers", [])
    if all(
        str(each["name"] if isinstance(each, dict) else each).casefold() != power["name"].casefold()
        for each in powers
    ):
        powers.append(power)


def _take_from_attacks(listing: Listing, draft: Draft) -> None:
    """A breath or a gaze that is listed as an attack needs no roll to hit."""
    creature = draft.combatant
    for holder in [creature, *creature.get("alternatives", [])]:
        for attack in list(holder.get("attacks", [])):
            name = attack.get("name", "")
            if re.search(r"(?i)breath|gaze", name) and "bonus" not in attack:
                holder["attacks"].remove(attack)
                said = " ".join(str(attack.get(key, "")) for key in ("damage", "type", "effect")).strip()
                draft.keep_first("", f"{name} {said}")
                same = next(listing.named("breath" if "breath" in name.lower() else "gaze"), None)
                if same:
                    same.text = f"{same.name} ({said}) {same.text[len(same.name) :]}"
                else:
                    listing.abilities.append(Ability(f"{name} ({said})"))
    if "alternatives" in creature:
        creature["alternatives"] = [each for each in creature["alternatives"] if each["attacks"]]
        if creature["alternatives"] and not creature["attacks"]:
            creature["attacks"] = creature["alternatives"].pop(0)["attacks"]
        if not creature["alternatives"]:
            del creature["alternatives"]
    if creature.get("attacks") == []:
        draft.guess("no_attack")


def _outcome(ability: Ability, draft: Draft) -> tuple[list[Json], str]:
    """What it does, by its listing if that says, or else by its description; and the words that said so."""
    is_pathfinder = draft.is_pathfinder
    details = ability.text[len(ability.name) :] or (ability.text if re.search(r"\d", ability.text) else "")
    if found := outcomes.effects_in(details, is_pathfinder):
        return found, details
    sentence = outcomes.the_saving_sentence(ability.description)
    if found := outcomes.effects_in(sentence, is_pathfinder):
        draft.guess("described", name=ability.name)
        return found, f"{details} {sentence}"
    return ([] if is_pathfinder else outcomes.condition_in(ability.name, is_pathfinder)), details


def _breath(ability: Ability, listing: Listing, draft: Draft) -> Json | None:
    is_pathfinder = draft.is_pathfinder
    harm, said = _outcome(ability, draft)
    whole = ability.whole if is_pathfinder else f"{ability.whole} {listing.sentences_about(_BREATH)}"
    if not is_pathfinder and (equal := _AS_HIT_POINTS.search(whole)):
        harm = [_as_hit_points(bool(equal["now"]), draft)]
        if equal[0] not in ability.text:
            draft.guess("described", name=ability.name)
    if (
        not harm
        or re.search(r"(?i)\bper (?:hit die|HD)", said)
        or (is_pathfinder and not outcomes.dc_in(said))
    ):
        return None
    if is_pathfinder and not (ability.is_listed or re.search(r"cone|line|cloud", whole)):
        return None
    hurts = "damage" in harm[0]
    if (
        hurts
        and "type" not in harm[0]
        and not re.search("bludgeoning|piercing|slashing", said)
        and (kind := re.search(rf"(?i)\b(?:{ENERGY}|fiery|frost|lightning)\b", whole))
    ):
        harm[0] |= {"type": found} if (found := damage_type(kind[0])) else {}
    usual = ("ref" if hurts else "fort") if is_pathfinder else "breath"
    halves = hurts and ("half" in said or not re.search(r"negates|for no(?:ne| damage)|to avoid", said))
    save = (outcomes.save_in(said, usual) or {}) | {"fail": harm} | ({"pass": "half"} if halves else {})
    name = (
        "breath weapon"
        if ability.name.lower().startswith("b. ")
        else re.split(r" (?:for |\d)", ability.name)[0]
    )
    power: Json = {"name": name, "targets": "1d4" if re.search(r"(?i)\bline\b", whole) else "1d4+1"}
    if re.search(r"(?i)one target", whole):
        del power["targets"]
    else:
        power |= outcomes.area_in(whole)
    if "area" not in power or "burst" in power["area"]:
        power |= outcomes.range_in(whole) if "range" in whole else {}
    if uses := uses_in(whole):
        power["uses"] = uses
    recharge = re.search(rf"(?i)(?:every|once per|1/|again for) ?({outcomes.AMOUNT}) rounds", whole)
    if recharge or (is_pathfinder and not uses):
        power["recharge"] = outcomes.dice(recharge[1]) if recharge else "1d4"
    elif not uses:
        power["uses"] = _USUAL_BREATHS_A_DAY
        draft.guess("breaths", name=name, uses=_USUAL_BREATHS_A_DAY)
    if " plus special" in said:
        draft.mark_unplayed(f"{name} (special)")
    return power | {"effects": [save]}


def _as_hit_points(is_of_the_moment: bool, draft: Draft) -> Json:
    """A dragon's breath, which does as much damage as it has hit points: at present, or when unhurt."""
    hp, hit_dice = draft.combatant.get("hp"), re.match(r"[1-9]\d*", str(draft.combatant.get("hd", "")))
    damage = str(hp) if isinstance(hp, int) else f"{hit_dice[0] if hit_dice else 1}d8"
    return {"damage": damage} | ({"as_hit_points": True} if is_of_the_moment or draft.game == "basic" else {})


def uses_in(text: str) -> int | None:
    found = re.search(rf"(?i)\b({NUMBER}|once|twice|thrice) ?(?:[x×]|times)? ?(?:/|per |a )day", text)
    return found and ({"once": 1, "twice": 2, "thrice": 3}.get(found[1].lower()) or number_of(found[1]))


def _gaze(ability: Ability, draft: Draft) -> Json | None:
    ability.text = re.sub(r"(?i)\bsee basilisk", "turn to stone, Fort negates", ability.text)
    harm, said = _outcome(ability, draft)
    usual = (
        "petrify"
        if harm == [{"condition": "petrified"}]
        else "death"
        if harm == [{"slay": True}]
        else "spells"
    )
    save = outcomes.save_in(f"{said} {ability.text}", "" if draft.is_pathfinder else usual)
    if not (harm and save) or re.search(r"\bHD\b", said):
        return None
    tags = ["gaze", *outcomes.tags_in(ability.whole).get("tags", [])]
    # A gaze that takes an action is turned on one foe.
    takes_an_action = re.search("(?:standard|full-round) action", ability.description)
    use = {"minor": True} if not draft.is_pathfinder else {} if takes_an_action else outcomes.ALL_WHO_LOOK
    power = {"name": ability.name, **use, "tags": tags, **outcomes.range_in(ability.whole)}
    return power | {"effects": [save | {"fail": harm}]}


def _aura(ability: Ability, draft: Draft) -> Json | None:
    is_pathfinder, name = draft.is_pathfinder, ability.name.lower()
    rounds, level = outcomes.rounds_in(ability.text, is_pathfinder), draft.combatant.get("level")
    # An aura called "fear" or "slow" is not the spell of that name.
    power: Json = {
        "name": f"{ability.name} aura" if key_for("power", name) or damage_type(name) else ability.name,
        "aura": True,
        **outcomes.range_in(ability.whole),
    }
    if is_pathfinder and not outcomes.dc_in(ability.whole):
        harm = outcomes.damage_in(ability.text)
        return power | {"effects": harm} if harm and "type" in harm[0] else None
    if name == "frightful presence" and isinstance(level, int) and level > 1:
        rounds = rounds or {"rounds": "5d6"}
        fail: list[Json] = [
            {"condition": "panicked", **rounds, "max_hit_dice": _MOST_HIT_DICE_TO_PANIC},
            {"condition": "shaken", **rounds, "min_hit_dice": _MOST_HIT_DICE_TO_PANIC + 1},
        ]
        power |= {"tags": ["mind", "fear"], "max_hit_dice": level - 1}
        return power | {"effects": [{"save": "will", "dc": outcomes.dc_in(ability.whole), "fail": fail}]}
    if name == "stench" and not ability.description and (rounds or not is_pathfinder):
        if not is_pathfinder:
            draft.guess("usual_effect", name=ability.name)
        save = outcomes.save_in(ability.text, "fort" if is_pathfinder else "death") or {}
        sickened = {"condition": "sickened", **(rounds or {"rounds": 10})}
        return power | {"tags": ["poison"], "effects": [save | {"fail": [sickened]}]}
    if name in ("fear", "fear aura") and is_pathfinder and not ability.description:
        draft.guess("usual_effect", name=ability.name)
        save = outcomes.save_in(ability.text, "will") or {}
        fail = [{"condition": "panicked", **(rounds or {"rounds": level or 1})}]
        shaken = [{"condition": "shaken", "rounds": 1}]
        return power | {"tags": ["mind", "fear"], "effects": [save | {"fail": fail, "pass": shaken}]}
    harm, said = _outcome(ability, draft)
    asked = outcomes.save_in(said)
    if not (harm and asked) or re.search(r"(?i)nonlethal|\bgood\b|\bevil\b|\bHD\b", said):
        draft.withdraw("described", name=ability.name)
        return None
    return power | outcomes.tags_in(ability.whole) | {"effects": [asked | {"fail": harm}]}


def _channelling(ability: Ability, draft: Draft) -> Json | None:
    if ability.name.lower().startswith("turn"):
        return {"name": "turn undead"}
    dice, dc = re.search(r"\b(\d{1,2})d6", ability.text), outcomes.dc_in(ability.text)
    if not (dice and dc):
        return None
    name = "channel negative energy" if "negative" in ability.name.lower() else "channel energy"
    # It has a die for each odd level.
    return {"name": name, "level": 2 * int(dice[1]) - 1, "dc": dc, "uses": uses_in(ability.text) or 1}
