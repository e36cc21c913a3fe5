"""C1, C2 and C5: the numbers of every row of the tables of conditions and stances."""

import pytest

from tests.effects.helpers import (
    PRESETS,
    attacks_by_round,
    gives,
    harm,
    hexed,
    one_of,
    play,
    power,
    save,
    struck,
    use,
    values,
)
from tests.fights import HIT, HOLD, hero, weapon

OLD, NEW = "phased", "pathfinder"


def measured(rules, *effects, stances=(), attack=(), **bob):
    """What differs from plain for Bob. Being flat-footed is 3 of its AC."""

    def numbers(effects, stances):
        saves = [save(column, harm(0)) for column in ("fort", "ref", "will")]
        ann = one_of(rules, "Ann", powers=[power(*effects, *saves)], tactics="weapons")
        bow = weapon(name="bow", rate=1)
        # These two come first, so that they strike before Bob can rise or be seen.
        foes = [ann, one_of(rules, "Cy"), one_of(rules, "Di", bow)]
        flat = {"flat_footed_ac": 15} if rules == NEW else {}
        on = [{"name": name, "on": True} for name in stances]
        target = one_of(rules, "Bob", weapon(9, **dict(attack)), stances=on, **flat, **bob)
        orders = {"Ann": [HOLD, use("hex", "Bob")], **{name: [HOLD, {}] for name in ("Cy", "Di", "Bob")}}
        rolls = {"Bob": {"attack": [19], "concealment": [100], "extra": [3]}}
        played = play(rules, foes, target, orders, rolls, rounds=2)
        found = dict(
            zip(("fort", "ref", "will"), (e["total"] - e["die"] for e in played.events("save")), strict=True)
        )
        found |= {
            "melee_ac": played.attacks("Cy", "needed")[0],
            "missile_ac": played.attacks("Di", "needed")[0],
        }
        own = played.events("attack", "Bob")
        found |= {"hit": own[0]["total"] - own[0]["die"], "damage": own[0]["damage"]} if own else {}
        return found | {"attacks": len(own)}

    plain, now = numbers((), ()), numbers(effects, stances)
    return {key: now[key] - plain[key] for key in now if now[key] != plain[key]}


def ac(value):
    return {"melee_ac": value, "missile_ac": value}


def saves(value):
    return {"fort": value, "ref": value, "will": value}


IDLE = {"attacks": -1}
ROWS = {
    "paralysed": (IDLE, IDLE | {"melee_ac": -12, "missile_ac": -8, "ref": -5}),
    "unconscious": (IDLE, IDLE | {"melee_ac": -12, "missile_ac": -8, "ref": -5}),
    "dazed": (IDLE, IDLE),
    "nauseated": (IDLE, IDLE),
    "reeling": (IDLE | ac(-4), IDLE | ac(-5)),
    "blinded": ({"hit": -4} | saves(-4) | ac(-4), ac(-5)),
    "invisible": (ac(4) | saves(4), {"hit": 2}),
    "prone": (IDLE | ac(-4), {"melee_ac": -4, "missile_ac": 4}),
    "shaken": ({"hit": -2} | saves(-2),) * 2,
    "sickened": ({"hit": -2, "damage": -2} | saves(-2),) * 2,
    "fatigued": ({"hit": -1, "damage": -1} | ac(-1), {"hit": -1, "damage": -1, "ref": -1} | ac(-1)),
    "entangled": ({"hit": -2} | ac(-2), {"hit": -2, "ref": -2} | ac(-2)),
    "grappled": ({"hit": -2} | ac(-2), {"hit": -2, "ref": -2} | ac(-2)),
    "staggered": (ac(-2), {}),
    "slowed": ({}, {"hit": -1, "ref": -1} | ac(-1)),
    "hasted": ({"attacks": 1}, {"attacks": 1, "hit": 1, "ref": 1} | ac(1)),
    "flanked": ({"melee_ac": -2},) * 2,
    "of my own": ({}, {}),
}


@pytest.mark.parametrize("name", ROWS)
def test_a_known_name_brings_its_games_numbers(name):
    assert (measured(OLD, gives(name)), measured(NEW, gives(name))) == ROWS[name]


def test_the_game_switch_and_not_the_preset_picks_the_numbers():
    assert measured({"preset": OLD, "game": "pathfinder"}, gives("slowed")) == ROWS["slowed"][1]


@pytest.mark.parametrize("name", ["held", "Paralyzed", "麻痺"])
def test_a_condition_is_stored_by_its_key(name):
    assert values(hexed(gives(name)), "condition", "name") == ["paralysed"]


def test_numbers_that_are_given_replace_those_of_the_name():
    assert measured(OLD, gives("shaken", hit=1, ac=2, damage=3)) == {"hit": 1, "damage": 3} | ac(2) | saves(
        -2
    )
    assert measured(OLD, gives("keen", extra="1d4", multiplier=2)) == {"damage": 9 + 3}


def test_different_conditions_add_up_but_for_bonuses_of_one_type():
    luck = [gives(f"luck {hit}", hit=hit, bonus_type="luck") for hit in (1, 3, -1, -2)]
    assert measured(OLD, *luck, gives("keen", hit=4), gives("keen", hit=4)) == {"hit": 3 - 1 - 2 + 4}


TWO_HANDED, BOW = {"properties": ["two-handed"]}, {"rate": 1}


@pytest.mark.parametrize(
    ("stance", "attack", "bob", "numbers"),
    [
        ("Power Attack", {}, {"bab": 3}, {"hit": -1, "damage": 2}),
        ("Power Attack", TWO_HANDED, {"bab": 4}, {"hit": -2, "damage": 6}),
        ("Power Attack", {"hand": "off"}, {"bab": 8}, {"hit": -3, "damage": 3}),
        ("Power Attack", {"natural": "secondary"}, {"bab": 4}, {"hit": -2, "damage": 2}),
        ("Power Attack", BOW, {}, {}),
        ("Deadly Aim", BOW, {"bab": 4}, {"hit": -2, "damage": 4}),
        ("Deadly Aim", {}, {}, {}),
        ("Rapid Shot", BOW, {}, {"hit": -2, "attacks": 1}),
        ("Rapid Shot", {}, {}, {}),
        ("Combat Expertise", {}, {"bab": 4}, {"hit": -2} | ac(2)),
        ("fighting defensively", {}, {}, {"hit": -4} | ac(2)),
        ("Rage", {}, {}, {"hit": 2, "damage": 2, "fort": 2, "will": 2} | ac(-2)),
        ("Rage", TWO_HANDED, {}, {"hit": 2, "damage": 3, "fort": 2, "will": 2} | ac(-2)),
        ("Rage", TWO_HANDED, {"level": 11}, {"hit": 3, "damage": 4, "fort": 3, "will": 3} | ac(-2)),
        ("Rage", TWO_HANDED, {"level": 20}, {"hit": 4, "damage": 6, "fort": 4, "will": 4} | ac(-2)),
        ("Power Attack", {"touch": True}, {}, {}),
        ("backstab", BOW, {}, {}),
        ("Rage", BOW, {}, {"fort": 2, "will": 2} | ac(-2)),
        ("Sneak attack", {}, {"level": 5}, {"damage": 3}),
        ("Smite", {}, {"level": 5, "casting_bonus": 3}, {"hit": 3, "damage": 5} | ac(3)),
        ("Rear attack", {}, {}, {"hit": 2}),
        *(
            ("backstab", {}, {"level": level}, {"hit": 4, "damage": 9 * (times - 1)})
            for level, times in [(4, 2), (5, 3), (8, 3), (9, 4), (13, 5), (16, 5), (17, 6), (21, 6)]
        ),
    ],
)
def test_a_known_stance_brings_its_numbers(stance, attack, bob, numbers):
    assert measured(NEW, stances=[stance], attack=attack, **bob) == numbers


@pytest.mark.parametrize(("level", "dice"), [(1, "1d6"), (2, "1d6"), (3, "2d6"), (9, "5d6")])
def test_sneak_attack_is_a_die_for_every_two_levels(level, dice):
    played = struck(ann={"level": level, "stances": [{"name": "sneak attack", "on": True}]})
    assert [more["name"] for more in played.attacks("Ann", "damage_roll")[0]["more"]] == [dice]


def test_smite_passes_all_damage_reduction_and_rapid_shot_adds_a_hit_to_the_single_roll():
    assert struck(ann={"stances": [{"name": "smite", "on": True}]}, bob={"dr": 9}).lost("Bob") == 2
    archer = {"stances": [{"name": "rapid shot", "on": True}]}
    assert struck(rules="unchained", attack=BOW, ann=archer, dice=[19]).lost("Bob") == 2


@pytest.mark.parametrize("rules", PRESETS)
def test_an_order_says_which_stances_are_on_from_then(rules):
    ann = one_of(rules, "Ann", stances=["rear attack", {"name": "focus", "hit": 5}])
    orders = {"Ann": [{}, {"stances": ["rear attack"]}, {}, {"stances": ["focus"]}, {"stances": []}]}
    bonuses = play(rules, ann, one_of(rules, "Bob"), orders, rounds=5).bonuses("Ann")
    assert [bonus - bonuses[0] for bonus in bonuses] == [0, 2, 2, 5, 0]


def test_the_hit_points_of_a_rage_go_with_it():
    ann = hero("Ann", hp=5, level=3, stances=["rage"])
    orders = {"Ann": [{"stances": ["rage"]}, {"stances": []}], "Bob": [{}]}
    played = play(NEW, ann, hero("Bob", weapon(7)), orders, {"Bob": [HIT]}, rounds=2)
    assert (values(played, "vigour", "hp"), played.winner) == ([11, -2], "Reavers")
    assert attacks_by_round(played, "Ann") == [1, 0]
