"""Seeded parties with real spells against ordinary monsters, for testing how well automatic play chooses."""

from copy import deepcopy
from random import Random

from rules_core import read_encounter
from rules_core.analysis.scenario import Scenario, party_of
from rules_core.analysis.simulation import simulate
from rules_core.encounter.known.spells import known_powers

POTIONS = ("potion of healing", "potion of extra healing")
_PARALYSIS = [{"save": "paralysis", "dc": 13, "fail": [{"condition": "paralysed", "rounds": "1d4+1"}]}]
_BOW = {"name": "bow", "attacks": [{"name": "short bow", "damage": "1d6", "rate": 1}]}
_MONSTERS = (
    ("Orc", 1, 14, "1d8", {"traits": ["person", "evil"]}),
    ("Hobgoblin", 2, 15, "1d8", {"traits": ["person", "evil"], "alternatives": [_BOW]}),
    ("Ghoul", 2, 14, "1d6", {"traits": ["undead", "evil"]}),
    ("Ogre", 4, 15, "1d10+2", {"size": "large"}),
    ("Giant", 8, 16, "2d8+2", {"size": "large"}),
)


def _creature(preset, name, level, armour, damage, skill):
    entry = {"name": name, "level": level, "attacks": [{"name": "blow", "damage": damage}]}
    if preset == "pathfinder":
        saves = dict.fromkeys(("fort", "ref", "will"), 1 + level // 2)
        return entry | {"ac": armour, "bab": skill, "saves": saves, "casting_bonus": 3}
    return entry | {"ac": 20 - armour, "thac0": 20 - skill}


def powers_in(preset):
    return [
        key.replace("_", " ")
        for key in known_powers("pathfinder" if preset == "pathfinder" else "old_school")
    ]


def a_party_and_monsters(seed):
    """Two fighters, a cleric and a magic-user, against one kind of monster."""
    rng = Random(seed)
    preset, level = rng.choice(["phased", "blended", "stunlock", "pathfinder"]), rng.randint(3, 7)
    party = [
        _creature(preset, "Ann", level, 17, "1d8+3", level) | {"hp": 7 * level},
        _creature(preset, "Bo", level, 15, "1d8+1", level) | {"hp": 6 * level, "alternatives": [_BOW]},
        _creature(preset, "Cleric", level, 16, "1d6+1", level // 2) | {"hp": 5 * level},
        _creature(preset, "Mage", level, 11, "1d4", level // 3)
        | {"hp": 3 * level, "rear": rng.random() < 0.7},
    ]
    for caster in party[2:]:
        caster["powers"] = rng.sample(powers_in(preset), rng.randint(0, 3))
    name, dice, armour, damage, more = rng.choice(_MONSTERS)
    monster = _creature(preset, name, dice, armour, damage, dice + 1) | more | {"hd": str(dice), "count": 1}
    if name == "Ghoul":
        monster["attacks"][0]["on_hit"] = _PARALYSIS
    ground = {"distance": rng.choice([0, 0, 30, 60, 120])} | rng.choice([{}, {}, {}, {"abreast": 4}])
    sides = [
        {"name": "Party", "players": True, "combatants": party},
        {"name": "Foes", "combatants": [monster]},
    ]
    return {"rules": {"preset": preset}, "ground": ground, "targeting": "fair", "sides": sides}


def evenly_matched(seed):
    """The same, with monsters added until the party loses about as often as it wins."""
    encounter = a_party_and_monsters(seed)
    monster = encounter["sides"][1]["combatants"][0]
    while monster["count"] < 20 and chance(encounter, 10) > 0.6:
        monster["count"] += 1 + monster["count"] // 4
    return encounter


def with_one_more_power(encounter, seed):
    """A copy in which one of the party has one more potion or spell, and the name of that."""
    rng, encounter = Random(seed), deepcopy(encounter)
    owner = rng.choice(encounter["sides"][0]["combatants"])
    known = POTIONS if rng.random() < 0.25 else powers_in(encounter["rules"]["preset"])
    added = rng.choice([name for name in known if name not in owner.get("powers", ())])
    owner["powers"] = [added, *owner.get("powers", ())]
    return encounter, added


def with_lists_reversed(encounter):
    encounter = deepcopy(encounter)
    for entry in (entry for side in encounter["sides"] for entry in side["combatants"]):
        entry["powers"] = entry.get("powers", [])[::-1]
        arms = [{"name": "first", "attacks": entry.get("attacks", [])}, *entry.get("alternatives", ())][::-1]
        entry["attacks"], entry["alternatives"] = arms[0]["attacks"], arms[1:]
    return encounter


def tally(encounter, fights, seed=1):
    return simulate(Scenario(read_encounter(encounter)), seed, fights)


def chance(encounter, fights, seed=1):
    return tally(encounter, fights, seed).wins(party_of(read_encounter(encounter))) / fights


def weighed(encounter):
    """With everybody's tactics left at the default."""
    for entry in (entry for side in encounter["sides"] for entry in side["combatants"]):
        entry.pop("tactics", None)
    return encounter
