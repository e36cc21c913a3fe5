"""What an attack's name says about it."""

import re

from rules_core.encounter.enchantment import properties_in


def _any_of(words: str) -> re.Pattern[str]:
    """Whole English words, singular or plural. Japanese has no spaces to go by."""
    return re.compile(rf"(?<![a-z])(?:{words})(?:e?s)?(?![a-z])", re.IGNORECASE)


_BLUNT_LIMBS = (
    "slam|hoof|hooves|tentacle|wing|tail|pincer|kick|stomp|stamp|trample|butt|ram|fist|arm|pseudopod"
)
_LIMBS = _any_of(
    rf"{_BLUNT_LIMBS}|\w*bite|claw|talon|gore|horn|tusk|sting|stinger|beak|peck|fang|antler|rake|paw|mandible"
    "|touch|tongue|tendril|vine|trunk|antennae?|feeler|proboscis|jaw|maw|quill|spine|spur|hug|constrict|swarm|nip|gouge|headbutt"
    "|噛みつき|爪|突き刺し|叩きつけ|蹄|触手|翼|尾|針|はさみ"
)
_USUALLY_SECONDARY = _any_of("hoof|hooves|tentacle|wing|tail|pincer|蹄|触手|翼|尾|はさみ")
_SLASHING = (
    r"\w*sword|\w*axe|scimitar|falchion|kukri|glaive|halberd|scythe|sickle|whip|dagger|katana|guisarme"
)
_PIERCING = (
    r"\w*spear|short ?sword|dagger|rapier|pick|lance|trident|ranseur|javelin|dart|\w*bow|morning ?star"
    r"|halberd|scythe|\w*knife|spiked \w+|pike|shuriken|harpoon"
)
_BLUNT = (
    r"\w*club|mace|\w*hammer|flail|\w*staff|maul|morning ?star|sling|sap|rock|boulder|unarmed|flurry|shield"
)
_MADE = _any_of(
    rf"{_SLASHING}|{_PIERCING}|{_BLUNT}|weapon|mwk|masterwork|blade|chain|hook|gaff|pole ?arm|net"
    "|arrow|armou?r spike|spikes, armou?r|cudgel|cutlass|sabre|saber|pitchfork|bardiche"
    "|ソード|アックス|ダガー|メイス|スピア|棍棒|剣|斧|槍"
)
_THROWN = _any_of(
    r"\w*spear|javelin|dagger|\w*axe|\w*hammer|club|trident|rock|boulder|bolas|net|\w*knife|thrown"
)
_MISSILE = _any_of(r"(?!elbow)\w*bow|sling|dart|javelin|arrow|blowgun|shuriken|pistol|musket|\w*ボウ|\w*弓")
NO_ROLL = _any_of("breath|gaze|spell|song|magic(?! [a-z])")
"""What is listed among attacks and has no attack roll."""
_EDGES = {
    "slashing": _any_of(rf"(?<!short )(?!shortsword)(?:{_SLASHING})|bite|claw|talon"),
    "piercing": _any_of(f"{_PIERCING}|bite|gore|horn|tusk|sting"),
    "bludgeoning": _any_of(f"{_BLUNT}|{_BLUNT_LIMBS}|bite|claw"),
}


def is_manufactured(name: str) -> bool:
    return name.startswith("+") or bool(_MADE.search(name))


def is_natural(name: str) -> bool:
    return bool(_LIMBS.search(name)) and not is_manufactured(name)


def could_strike(name: str) -> bool:
    return is_manufactured(name) or is_natural(name)


def is_missile(name: str) -> bool:
    return bool(_MISSILE.search(name))


def is_usually_secondary(name: str) -> bool:
    return bool(_USUALLY_SECONDARY.search(name))


def is_thrown(name: str) -> bool:
    """Of a ranged attack."""
    return bool(_THROWN.search(name))


def evident_properties(name: str) -> list[str]:
    """What a weapon of this name counts as against damage reduction."""
    return [word for word, pattern in _EDGES.items() if pattern.search(name)] + [*properties_in(name)]
