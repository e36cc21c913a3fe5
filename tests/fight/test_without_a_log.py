"""With the log off, as in a simulation, a fight uses the same dice and ends alike."""

from random import Random

import pytest

from rules_core import read_encounter
from rules_core.examples import examples, showcases
from rules_core.fight.dice import DiceSource
from rules_core.fight.play import play
from rules_core.fight.roster import new_fight
from tests.encounters import random_encounter, sometimes
from tests.special_encounters import special_encounter

FRIAR = {
    "name": "Friar",
    "hp": 60,
    "ac": 10,
    "attacks": [{"name": "mace"}],
    "powers": [{"name": "mend", "on": "allies", "effects": [{"heal": "3d6"}], "recharge": "1d3"}],
}


def an_example(seed):
    every = [*examples(), *showcases()]
    return every[seed % len(every)]["encounter"]


def with_a_healer(seed):
    encounter = random_encounter(seed)
    encounter["sides"][0]["combatants"].append(FRIAR)
    return encounter


def in_groups(seed):
    """Groups of plain fighters under side dice, among others who stun, paralyse, heal and frighten them."""
    rng, encounter = Random(seed), special_encounter(seed)
    encounter["rules"] |= {"initiative": "side_each_round", "full_attack": "separate"}
    for number, side in enumerate(encounter["sides"]):
        spear = {"name": "spear", "damage": rng.choice(["1d6", "2d4"]), "count": rng.randint(1, 2)}
        group = {"name": f"Orc {number}", "count": rng.randint(2, 5), "hd": "2", "ac": 6, "attacks": [spear]}
        side["combatants"] = [
            group | sometimes(rng, 0.2, rear=True),
            *side["combatants"][: rng.randint(0, 1)],
        ]
    return encounter | {"targeting": rng.choice(["spread", "fair", "weakest"])}


def ending(encounter, seed, logged):
    dice = DiceSource(seed)
    play(fight := new_fight(encounter, dice.draw, logged), dice, 10)
    return [(each.hp, each.dealt) for each in fight.fighters], fight.winner, fight.round, dice.draw()


@pytest.mark.parametrize("make", [an_example, with_a_healer, in_groups])
def test_a_fight_without_a_log_is_the_logged_one(make):
    for seed in range(180, 300):
        encounter = read_encounter(make(seed))
        assert ending(encounter, seed, logged=False) == ending(encounter, seed, logged=True), seed


def test_a_routine_whose_first_blow_has_nobody_in_reach_is_lost_whole():
    blows = [{"name": "sword", "damage": "1d8"}, {"name": "dart", "damage": "1d4", "thrown": True}]
    guard = {"name": "Guard", "hp": 50, "ac": 9, "attacks": blows}
    hawk = {"name": "Hawk", "hp": 50, "ac": 9, "hit_and_run": True, "attacks": [{"name": "dagger"}]}
    sides = [{"name": f"{one['name']}s", "combatants": [one]} for one in (guard, hawk)]
    encounter = read_encounter({"rules": {"preset": "phased"}, "sides": sides})
    for seed in range(5):
        assert ending(encounter, seed, logged=False) == ending(encounter, seed, logged=True)
