"""Which weapons can be used in a grapple (rule H3), and which can be set against a charge (rule H5)."""

import re
from functools import lru_cache

from rules_core.encounter.kinds import Game, Room
from rules_core.encounter.known import table
from rules_core.encounter.model import Attack
from rules_core.encounter.weapons import weapon_key


@lru_cache(maxsize=1024)
def can_wield(attack: Attack, room: Room) -> bool:
    """A weapon that the tables lack is allowed, unless it shoots or its properties say that it is too big."""
    if room == "nothing" or attack.natural:
        return room != "nothing"
    key, groups = weapon_key(attack.name), table("handling")
    shoots = attack.missile and not (attack.thrown or attack.throwable or key == "hand crossbow")
    if shoots or "two-handed" in attack.properties or key in groups["two_handed"]:
        return False
    return room == "one_handed" or not key or key in groups[room]


def is_a_rock(attack: Attack) -> bool:
    return bool(re.search(r"(?i)\brocks?\b|boulder|岩", attack.name))


def can_be_set(attack: Attack, game: Game, on_a_ground: bool) -> bool:
    """With no ground the referee keeps positions, and so marks a weapon that has the room to be set."""
    if attack.natural or attack.missile:
        return False
    by_name = on_a_ground and weapon_key(attack.name) in table("handling")[f"set_in_{game}"]
    return by_name or "brace" in attack.properties
