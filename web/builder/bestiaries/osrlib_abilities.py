"""osrlib's abilities as effects, by their tags. Those that cannot be played are named as left out."""

import re
from collections.abc import Callable

from rules_core.encounter.kinds import WEAPON_DAMAGE
from rules_core.encounter.model import Json
from rules_core.formats.drafts import Draft

from .bodies import attacks_of
from .effects import (
    DEATH,
    RARE_DISEASE,
    aura,
    charm,
    condition,
    damage,
    death_after,
    doubled_on_a_charge,
    gaze,
    gripped,
    over_an_area,
    paralysis,
    petrification,
    poison,
    power,
    save,
    save_for_half,
    turns,
)

_ENERGY = ("fire", "cold", "electricity", "acid")
_OUR_NAMES = {"lightning": "electricity", "poisoned": "poison", "steam": "fire", "gas": "poison"}
_ALIGNMENTS = {("chaotic",): ["evil"], ("lawful",): ["good"]}
_MINOR = re.compile(
    r"(?:absorb|afraid|ambush|at_0hp|averting|blend|blood_drain|camouflage|change_form|charge$|curse|destroying"
    r"|die_after|disappear|dive_attack|engulf|fear_of|flammable|flighty|grab_and|grasping"
    r"|harm_(?!creatures_on)|hate_the_sun|infection|jump|keen|language_|leap|mirrors|morale|onlookers|removing"
    r"|shriek|stampede|strength_in|summon_[abg]|surprise|swallow|swoop|teleport|vulnerabilities|warding|webs"
    r"|whirlwind|wolfsbane)"
)
"""How the tags begin of abilities that bear a little on a fight, and are named if not played."""
_DECISIVE = re.compile(
    r"(?:animate_trees|blink|disabling_heads|division|lightning_bolts|magic_powers|pack|rusting"
    r"|swarm|grab)$"
)
"""The tags of abilities that are not played, and without which a creature is incomplete."""

Reader = Callable[[Json, Json, Draft], bool]
"""Given an ability and its monster, it adds to the draft, and says whether the ability is now played."""


def read_abilities(monster: Json, draft: Draft) -> list[str]:
    """Gives back the names of those that could decide a fight, and are not played."""
    creature, saves = draft.combatant, monster["saves"]["values"]
    # These rules have one column for paralysis and petrification.
    creature |= {"saves": saves | {"petrify": saves["paralysis"]}, "xp": monster["xp"]}
    if traits := [each for each in monster["categories"] if each in ("person", "undead")]:
        creature["traits"] = traits
    draft.add("traits", _ALIGNMENTS.get(tuple(monster["alignment"]["options"]), []))
    _defences(monster["defenses"], draft)
    missing = []
    for ability in monster["abilities"]:
        tag, name = ability["tag"], without_links(ability["name"])
        is_played = tag in _READERS and _READERS[tag](ability, monster, draft)
        if _DECISIVE.match(tag):
            missing.append(name.lower())
        elif _MINOR.match(tag) and not is_played:
            draft.mark_unplayed(name)
        draft.keep(name, without_links(ability["prose"]))
    return missing


def without_links(text: str) -> str:
    return re.sub(r'\[([^\]]*)\]\(/srd\S*(?: "[^"]*")?\)', r"\1", text)


def _defences(defences: Json, draft: Draft) -> None:
    creature, immune, halved = draft.combatant, [*defences["condition_immunities"]], []
    for kind, each in defences["energy"].items():
        if each["immunity"] == "all":
            immune.append(kind)
        else:
            draft.mark_unplayed(f"immunity to ordinary {kind}")
            if each["auto_save_magical"]:
                halved.append(kind)
    if harmed_by := defences["harmed_only_by"]:
        creature["harmed_by"] = " or ".join(harmed_by)
        # `harmed_by` stops only weapons.
        immune += [] if "magic" in harmed_by else [kind for kind in _ENERGY if kind not in harmed_by]
    if any(not each["keys"] for each in defences["reductions"]):
        halved += [*WEAPON_DAMAGE, *_ENERGY]
    draft.add("immune", [_OUR_NAMES.get(each, each) for each in immune])
    if halved:
        creature["resist"] = {_OUR_NAMES.get(kind, kind): "half" for kind in halved}


def _in_place_of(rider: str, draft: Draft, *effects: Json, **fields: object) -> bool:
    """Put the effects and fields in the place of the word, in each attack that has it."""
    attacks = [each for each in attacks_of(draft.combatant) if rider in each.get("effect", "").split(", ")]
    for attack in attacks:
        attack |= fields
        if effects:
            attack["on_hit"] = [*attack.get("on_hit", []), *effects]
        if others := [each for each in attack.pop("effect").split(", ") if each != rider]:
            attack["effect"] = ", ".join(others)
    return bool(attacks)


def _add_power(new: Json, draft: Draft) -> bool:
    draft.add("powers", [new])
    return True


def _poison(ability: Json, _: Json, draft: Draft) -> bool:
    """Those that do not kill have no terms, and are among the corrections."""
    terms = ability["params"]
    onset = terms.get("onset_dice") or terms.get("onset_amount")
    effect = poison(death_after(turns(onset)) if onset else DEATH, modifier=terms.get("save_modifier", 0))
    return not ability["manual"] and _in_place_of("poison", draft, effect)


def _paralysis(ability: Json, _: Json, draft: Draft) -> bool:
    terms = ability["params"]
    if "unaffected" in terms:
        draft.mark_unplayed("those larger than ogres are not paralysed")
    return _in_place_of("paralysis", draft, paralysis(turns(terms["duration"]), "unaffected" in terms))


def _petrification(ability: Json, _: Json, draft: Draft) -> bool:
    match ability["params"]["vector"]:
        case "touch":
            return _in_place_of("petrification", draft, petrification())
        case "gaze":
            return _add_power(gaze(petrification()), draft)
    return _add_power(over_an_area("breath", "line", _feet_in(ability), petrification()), draft)


def _feet_in(ability: Json) -> int:
    return int(re.findall(r"(\d+)’", ability["prose"])[0])


def _breath(ability: Json, monster: Json, draft: Draft) -> bool:
    terms = ability["params"]
    dice, kind = terms.get("damage"), _OUR_NAMES.get(terms["element"], terms["element"])
    if dice == "current_hp":
        effect = save_for_half("breath", f"{monster['hit_dice']['count']}d8", kind)
        effect["fail"][0]["as_hit_points"] = True
    else:
        effect = save_for_half("breath", dice, kind) if dice else save("breath", DEATH, tags=[kind])
    if "diameter_feet" in terms:
        new = over_an_area("breath", "burst", terms["diameter_feet"] // 2, effect, range=terms["range_feet"])
    elif "shape" in terms:
        shape = "line" if terms["shape"] == "line" else "cone"
        new = over_an_area("breath", shape, terms["length_feet"], effect)
    else:
        new = power("breath", effect, range="touch")
    # Two chances in six leave two rounds between breaths, on average.
    how_often = {"uses": terms["uses_per_day"]} if "uses_per_day" in terms else {"recharge": "1d3"}
    return _add_power(new | how_often, draft)


def _regeneration(ability: Json, _: Json, draft: Draft) -> bool:
    terms = ability["params"]
    draft.combatant["regeneration"] = terms["per_round"]
    draft.add("regeneration_stopped_by", terms.get("blocked_by", []))
    if terms["delay_rounds"]:
        draft.combatant["regeneration_from"] = terms["delay_rounds"] + 1
    return True


def _hug(ability: Json, _: Json, draft: Draft) -> bool:
    [paws] = (attack for attack in attacks_of(draft.combatant) if attack.get("count") == 2)
    paws |= {"needs_hits": 2, "on_hit": [damage(_dice_in(ability))]}
    return True


def _dice_in(ability: Json) -> str:
    return str(re.findall(r"\d+d\d+", ability["prose"])[0])


def _aura(ability: Json, _: Json, draft: Draft) -> bool:
    harm = damage(_dice_in(ability), "fire" if ability["tag"] == "heat_aura" else "cold")
    return _add_power(aura(ability["name"].lower(), _feet_in(ability), harm), draft)


def _swallowing(ability: Json, _: Json, draft: Draft) -> bool:
    """Played only where it goes by the natural die, whatever the victim's size."""
    if not (die := re.match(r"On a natural (\d+)", ability["prose"])):
        return False
    swallowed = gripped("swallowed", _dice_in(ability)) | {"hit": -4}
    draft.combatant["attacks"][0] |= {"needs_roll": int(die[1]), "on_hit": [swallowed]}
    return True


def _trample(_: Json, __: Json, draft: Draft) -> bool:
    """Its +4 is against the man-sized, as nearly all its foes are."""
    for attack in attacks_of(draft.combatant):
        attack |= {"bonus": 4} if attack["name"] == "trample" else {}
    return True


def _charge(ability: Json, _: Json, draft: Draft) -> bool:
    """A war horse's charge doubles its rider's lance, and nothing of its own."""
    horns = [each for each in attacks_of(draft.combatant) if re.search("horn|gore|tusk", each["name"])]
    draft.add("attacks", [doubled_on_a_charge(each) for each in horns[:1]])
    return bool(horns) and "all in the path" not in ability["prose"]


def _throwing(ability: Json, _: Json, draft: Draft) -> bool:
    for attack in attacks_of(draft.combatant):
        attack |= {"range": _feet_in(ability)} if "thrown" in attack else {}
    return True


_READERS: dict[str, Reader] = {
    "poison": _poison,
    "paralysis": _paralysis,
    "petrification": _petrification,
    "breath_weapon": _breath,
    "regeneration": _regeneration,
    "bear_hug": _hug,
    "heat_aura": _aura,
    "cold_aura": _aura,
    "swallow_whole": _swallowing,
    "trample": _trample,
    "charge": _charge,
    "boulder_throwing": _throwing,
    "rock_throwing": _throwing,
    "energy_drain": lambda ability, _, draft: _in_place_of(
        "energy drain", draft, {"drain": ability["params"]["levels"]}
    ),
    "strength_drain": lambda _, __, draft: _in_place_of(
        "strength drain", draft, {"ability": "str", "points": 1}
    ),
    "disease": lambda ability, _, draft: _in_place_of(
        "disease", draft, RARE_DISEASE if ability["manual"] else condition("diseased")
    ),
    "blood_sucking": lambda _, __, draft: _in_place_of("blood sucking", draft, holds=True),
    "blood_drain": lambda _, __, draft: _in_place_of("blood drain", draft, holds=True),
    "irritant_spray": lambda _, __, draft: _in_place_of("stun", draft, poison(condition("dazed", turns(1)))),
    "charming_gaze": lambda _, __, draft: _add_power(gaze(charm(-2), minor=False), draft),
}
