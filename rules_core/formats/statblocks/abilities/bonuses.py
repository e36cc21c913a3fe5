"""Bonuses and penalties that count only sometimes, and named abilities that are a few plain numbers."""

import re
from copy import deepcopy

from rules_core.encounter.known import table
from rules_core.formats.drafts import Draft
from rules_core.formats.statblocks.abilities.listing import Listing

_CHANNEL = re.compile(r"(?i)\b(?:channel|turn) resistance \+?(\d{1,2})")
_AGAINST = re.compile(r"(?i)\+(\d{1,2}) (?:\w+ ){0,2}?(?:vs\.?|against) ([^+]+)")
_DANGERS = {
    r"poisons?": "poison",
    r"(?:nonmagical )?diseases?": "disease",
    r"illusions?": "illusion",
    r"spells|spell-like abilities": "spell",
    r"fear": "fear",
    r"mind-affecting": "mind",
    r"enchantments?": "enchantment",
    r"charms?": "charmed",
    r"sleep": "asleep",
    r"paralysis": "paralysed",
    r"death": "death",
    r"evil|good|fire|cold|acid|electricity|sonic": "",
}
"""What each stands for. An empty one is its own key."""
_PLAIN_TALENTS = {
    "combat trick",
    "finesse rogue",
    "weapon training",
    "fast stealth",
    "ledge walker",
    "trap spotter",
}
"""A rogue's talents that are only a feat in its list, or a use of a skill."""


def take_channel_resistance(listing: Listing, draft: Draft) -> None:
    """Call it before the defences are read, which would take it for a resistance to damage."""
    for listed in listing.lists:
        if found := _CHANNEL.search(listed.value):
            draft.combatant.setdefault("saves_against", {})["channel"] = int(found[1])
            listed.value = listed.value.replace(found[0], "")
            listing.described = [
                each for each in listing.described if each.name.lower() != "channel resistance"
            ]


def read_bonuses(listing: Listing, draft: Draft) -> None:
    if not draft.is_pathfinder:
        return
    for ability in listing.named(r"^\+\d"):
        found = _AGAINST.fullmatch(ability.text)
        dangers = [_danger(each) for each in re.split(r",? (?:and|or) |, ", found[2])] if found else []
        for danger in filter(None, dangers):
            draft.combatant.setdefault("saves_against", {})[danger] = int(found[1] if found else 0)
        if dangers and all(dangers):
            listing.strike(ability)
    _read_known(listing, draft)


def _danger(text: str) -> str:
    text = re.sub(r" (?:spells(?: and effects)?|effects?|attacks)$", "", text.lower())
    return next((key or text for pattern, key in _DANGERS.items() if re.fullmatch(pattern, text)), "")


def _read_known(listing: Listing, draft: Draft) -> None:
    creature = draft.combatant
    for ability in listing.named("^rogue talents$"):
        talents = re.findall(r"[a-z][a-z ]+", ability.text.partition("(")[2])
        listing.strike(*[ability] * bool(talents and set(talents) <= _PLAIN_TALENTS))
    for pattern, fields in table("qualities")["plays_as"].items():
        for ability in listing.named(f"^(?:{pattern})$"):
            listing.strike(ability)
            for key, value in fields.items():
                if key == "never_flat_footed":
                    draft.used(str(creature.get("flat_footed_ac", "")))
                    creature["flat_footed_ac"] = creature.get("ac")
                elif isinstance(value, dict):
                    creature[key] = creature.get(key, {}) | value
                else:
                    draft.add(key, deepcopy(value))
