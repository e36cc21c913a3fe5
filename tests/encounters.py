"""Seeded random encounters and scripts, over every legal mix of switches."""

from itertools import product
from random import Random

from rules_core.encounter.switches import SWITCHES

# These encounters have no ground, condition or spell, so two switches make no difference to them.
MIXED = {name: options for name, options in SWITCHES.items() if name not in ("game", "into_melee")}
MIXES = [
    mix
    for values in product(*MIXED.values())
    if ((mix := dict(zip(MIXED, values, strict=True)))["timing"], mix["initiative"])
    != ("phased", "individual")
]
DAMAGE = ("1d4-2", "1d6", "1d8+2", "2-8", "2d6+3", "3")
ORDERS = (
    *["attack"] * 5,
    *("single", "charge", "charge", "receive", "receive", "cast", "hold", "withdraw"),
    *("whirlwind", "special", "overbear", "coup_de_grace", "delay", "ready"),
)
FLAGS = ("ambidextrous", "shield", "haste", "spring_attack", "hit_and_run", "rear")


def sometimes(rng, chance, **fields):
    return fields if rng.random() < chance else {}


def random_attack(rng, has_bab):
    bonus = rng.choice([rng.randint(0, 14), [11, 6], [9]]) if has_bab else rng.randint(-1, 3)
    style = rng.choice(
        [
            *[{}] * 4,
            {"natural": "primary", "count": rng.randint(1, 3)},
            {"natural": "secondary"},
            {"hand": "off"},
            {"rate": rng.choice(["1/2", 1, 2, 3])},
            {"thrown": True},
        ]
    )
    return {
        "name": rng.choice(["blade", "dagger", "halberd", "fang"]),
        "damage": rng.choice(DAMAGE),
        "bonus": bonus,
        **style,
        **sometimes(rng, 0.15, iterative=True),
        **sometimes(rng, 0.15, extra="1d4"),
        **sometimes(rng, 0.3, threat=17, multiplier=3),
        **sometimes(rng, 0.2, properties=["magic"]),
        **sometimes(rng, 0.05, touch=True),
    }


def random_combatant(rng, name, armour):
    has_bab = rng.random() < 0.4
    ac = rng.randint(10, 19)
    return {
        "name": name,
        "count": rng.choice([1, 1, 1, 2, 3]),
        "hp": rng.choice([rng.randint(3, 40), "3d8"]),
        "ac": ac if armour == "ascending" else 20 - ac,
        **({"bab": rng.randint(0, 16)} if has_bab else {"thac0": rng.randint(8, 20)}),
        "attacks": [random_attack(rng, has_bab) for _ in range(rng.choice([0, *[1] * 9, 2, 2, 2, 3]))],
        **sometimes(rng, 0.3, dex=rng.randint(3, 20)),
        **sometimes(rng, 0.2, init=rng.randint(-1, 3)),
        **sometimes(
            rng, 0.35, multi_attack=rng.choice(["1/4", "1/2", "1", "1 1/2", "3", "5", {"natural": ["2"]}])
        ),
        **sometimes(rng, 0.15, dr=3, dr_bypass="magic"),
        **sometimes(rng, 0.1, regeneration=2),
        **sometimes(rng, 0.05, arrives=3),
        **sometimes(rng, 0.2, alternatives=[{"name": "bow", "attacks": [{"name": "bow"}]}]),
        **{flag: True for flag in FLAGS if rng.random() < 0.08},
    }


def random_encounter(seed):
    """Consecutive seeds go through all of `MIXES`."""
    rng, rules = Random(seed), MIXES[seed * 7 % len(MIXES)]
    sides = [
        {
            "name": name,
            "players": name == "Red",
            "combatants": [
                random_combatant(rng, f"{name} {kind}", rules["armour"]) for kind in "AB"[: rng.randint(1, 2)]
            ],
            **(sometimes(rng, 0.5, team="Blue") if name == "Green" else {}),
        }
        for name in ("Red", "Blue", "Green")[: rng.choice([2, 2, 3])]
    ]
    meeting = rng.choice([{}, {}, {"meeting": "chance"}, {"meeting": "ambush", "ambusher": "Blue"}])
    return {"rules": rules, "sides": sides, **meeting, **sometimes(rng, 0.3, bleeding=True)}


def random_order(rng, names):
    do = rng.choice(ORDERS)
    return {
        "do": do,
        **sometimes(rng, 0.5, targets=rng.sample(names, rng.randint(1, 2))),
        **({"segments": rng.choice([1, 5, 10, 15, 20])} if do == "cast" else {}),
        **sometimes(rng, 0.1, move=rng.choice([10, 20, 60]), acrobatics=rng.randint(0, 30)),
        **sometimes(rng, 0.1, reroll=rng.choice(["helps", "hinders"])),
        **sometimes(rng, 0.05, reroll_all="helps"),
        **sometimes(rng, 0.05, true_strike=True),
        **sometimes(rng, 0.05, minor="glares"),
        **sometimes(rng, 0.05, touch="chill"),
        **sometimes(rng, 0.05, special="grapple"),
        **sometimes(rng, 0.05, apart=True),
    }


def random_script(seed, encounter):
    rng = Random(seed)
    names = [name for group in encounter.names.values() for name in group]
    orders = {
        name: [random_order(rng, names) if rng.random() < 0.4 else None for _ in range(5)] for name in names
    }
    return {"orders": orders} if seed % 2 else {}
