"""Seeded random encounters on a ground."""

from random import Random

from rules_core.encounter.kinds import SHAPES, SIZES
from tests.encounters import random_encounter, random_script, sometimes
from tests.special_encounters import special_encounter

MOVES = ("close", "close", "flee", "withdraw", "charge", "carry_on")
PLANS = ("stand", "shoot", "advance", "pursue", "none")


def on_a_ground(seed):
    rng = Random(seed)
    encounter = (special_encounter if seed % 2 else random_encounter)(seed)
    encounter["ground"] = {
        "distance": rng.choice([0, 0, 15, 30, 60, 120, 400, "2d6x10"]),
        **sometimes(rng, 0.5, abreast=rng.randint(1, 3)),
    }
    for side in encounter["sides"]:
        side |= sometimes(rng, 0.2, stands=True) | sometimes(rng, 0.1, at=rng.choice([-90, -20, 45]))
        for entry in side["combatants"]:
            _place(rng, entry)
    return encounter | sometimes(rng, 0.3, morale=True)


def _place(rng, entry):
    entry |= sometimes(rng, 0.2, size=rng.choice(SIZES)) | sometimes(rng, 0.15, rear=True)
    entry |= sometimes(rng, 0.3, move=rng.choice([0, 20, 60, 120])) | sometimes(rng, 0.1, fly=150)
    entry |= sometimes(rng, 0.05, at=rng.randint(-50, 150)) | sometimes(rng, 0.1, count=6)
    if rng.random() < 0.15:
        entry["traits"] = [*entry.get("traits", ()), rng.choice(["pounce", "precise_shot"])]
    for attack in entry["attacks"]:
        attack |= sometimes(rng, 0.15, reach=True) | sometimes(rng, 0.3, range=rng.choice([10, 70]))
    for power in entry.get("powers", ()):
        if isinstance(power, dict) and "effects" in power:
            power |= sometimes(rng, 0.5, range=rng.choice(["touch", 5, 60]))
            power |= sometimes(rng, 0.4, area={rng.choice(SHAPES): rng.choice([10, 40])})


def script_with_moves(seed, encounter):
    rng, script = Random(seed), random_script(seed, encounter)
    for orders in script.get("orders", {}).values():
        for number in range(len(orders)):
            if rng.random() < 0.3:
                orders[number] = rng.choice([{"do": rng.choice(MOVES)}, {"plan": rng.choice(PLANS)}])
    return script
