"""Clouds, and what automatic play does about zones and walls (rules Z5 and G5)."""

import pytest

from rules_core.narration.view import fight_view
from tests.effects.helpers import FAIL, PASS, gives, harm, play, power, use, values
from tests.fights import HOLD, hero, soldier, weapon
from tests.ground.scenes import BOW, IN_BOTH_GAMES, post, scene
from tests.table.helpers import do, one, reloaded, table_of

BURNS = [harm(10)]
COALS = {"zone": "coals", "radius": 10, "rounds": 4, "on_entry": BURNS, "each_round": BURNS}


def layer(zone, **fields):
    return post("Ann", hp=90, powers=[power(zone)], tactics="weapons", **fields)


def laid_on(target, rounds=6):
    return {"Ann": [use("hex", target)] + [HOLD] * rounds}


@IN_BOTH_GAMES
def test_an_archer_backs_out_of_a_harmful_zone_and_shoots_on(rules):
    played = scene(
        rules, layer(COALS), soldier("Bob", BOW, hp=50), distance=40, orders=laid_on("Bob"), rounds=4
    )
    assert [(e["movement"], e["at"]) for e in played.events("move")] == [("withdraw", 55)]
    assert len(played.events("harm")) == 1
    assert played.attacks("Bob", "round")[-2:] == [3, 4]


@IN_BOTH_GAMES
def test_nobody_walks_into_a_zone_that_will_soon_end(rules):
    wardens, orders = [layer(COALS), soldier("Cy", hp=50)], laid_on("Bob") | {"Cy": [HOLD]}
    played = scene(rules, wardens, post("Bob", hp=500), distance=40, orders=orders, rounds=6)
    assert values(played, "move", "round", "Cy") == [5]
    assert set(values(played, "harm", "target")) == {"Bob"}


@IN_BOTH_GAMES
def test_a_zone_is_crossed_in_a_passage_and_skirted_in_the_open(rules):
    def burnt(abreast):
        reavers = [post("Post", hp=500, at=20), soldier("Bob", hp=50, move=60)]
        orders = laid_on("Post") | {"Bob": [HOLD, {"do": "close", "targets": ["Ann"]}]}
        played = scene(rules, layer(COALS), reavers, distance=50, abreast=abreast, orders=orders, rounds=2)
        return values(played, "harm", "target").count("Bob")

    assert (burnt(2), burnt(None)) == (1, 0)


def test_with_no_ground_only_those_who_cannot_move_stay_in_a_harmful_zone():
    ann = hero(
        "Ann", powers=[power(COALS, targets=2), power(gives("paralysed"), name="hold")], tactics="weapons"
    )
    orders = {"Ann": [use("hold", "Cy"), use("hex", "Bob", "Cy"), HOLD, HOLD]}
    played = play("pathfinder", ann, [hero("Bob", hp=50), hero("Cy", hp=50)], orders, rounds=4)
    assert values(played, "harm", "target") == ["Bob", "Cy", "Cy", "Cy"]


def test_a_stinking_cloud_sickens_once_and_its_victim_then_leaves():
    ann = hero("Ann", level=9, hp=50, powers=["stinking cloud"], tactics="weapons")
    bob, orders = hero("Bob", BOW), {"Ann": [use("stinking cloud", "Bob")] + [HOLD] * 6, "Bob": [HOLD]}
    rolls = {"Ann": {"initiative": [1], "duration": [1]}, "Bob": {"initiative": [20], "save": [FAIL, PASS]}}
    played = play("pathfinder", ann, bob, orders, rolls, rounds=6, ground={"distance": 60})
    assert values(played, "save", "round") == [1]
    assert [(e["round"], e["at"]) for e in played.events("move")] == [(4, 85)]


def test_a_cloudkill_rolls_on_over_those_behind():
    ann = hero("Ann", level=9, powers=["cloudkill"], tactics="weapons")
    foes = [hero("Bob", hd="2"), hero("Cy", hd="2", at=100)]
    orders = {"Ann": [use("cloudkill", "Bob")] + [HOLD] * 4}
    played = play("pathfinder", ann, foes, orders, rounds=4, ground={"distance": 60})
    assert [(e["round"], e["target"]) for e in played.events("slain")] == [(1, "Bob"), (3, "Cy")]


def test_a_fireball_burns_an_obscuring_mist_away():
    ann, bob = (
        hero("Ann", hp=90, level=5, powers=["obscuring mist"]),
        hero("Bob", level=5, powers=["fireball"]),
    )
    orders = {"Ann": [use("obscuring mist"), HOLD], "Bob": [HOLD, use("fireball", "Ann")]}
    assert values(play("pathfinder", ann, bob, orders, rounds=2), "zone", "outcome") == ["on", "off"]


def test_a_wall_is_raised_to_part_the_foes_and_taken_down_afterwards():
    def fought(*foes):
        wardens = [hero("Ann", level=9, hp=60, rear=True, powers=["wall of stone"])]
        wardens.append(hero("Cy", weapon() | {"damage": "30", "bonus": 20}, hp=200))
        orders = {each["name"]: [] for each in (*wardens, *foes)}
        return play("pathfinder", wardens, list(foes), orders, rounds=40, ground={"distance": 150})

    ogre = weapon() | {"damage": "10"}
    parted = fought(hero("Bob", ogre, hp=50, at=0), hero("Di", ogre, hp=50, move=10))
    assert values(parted, "zone", "outcome") == ["on", "off"]
    assert parted.log[-1]["outcome"] == "victory"
    assert fought(hero("Di", ogre, hp=50, move=10)).events("zone") == []


def test_the_strip_names_each_zone_where_it_lies():
    ann = one("Ann", level=9, powers=["fog cloud", "wall of stone"])
    table = table_of([ann], [one("Bob")], dice=(6, 1), ground={"distance": 100})
    for spell in ("fog cloud", "wall of stone"):
        do(table, "use", who=0, power=spell, targets=[1], now=True)
    near, far = fight_view(reloaded(table), "en")["strip"]["places"]
    assert ("zones" in near, far["zones"], far["zones_in_gap"]) == (False, "fog", "wall")


def test_allies_wait_outside_a_web_and_no_cloud_is_wasted_on_the_undead():
    wardens = [hero("Ann", level=5, rear=True, powers=["web", "stinking cloud"]), hero("Cy", move=60)]
    orders = {"Ann": [use("web", "Bob")], "Cy": [HOLD]}
    bob = hero("Bob", hp=50, traits="undead", move=0)
    played = play("pathfinder", wardens, bob, orders, rounds=3, ground={"distance": 60})
    assert values(played, "power", "name") == ["web"]
    assert values(played, "move", "round", "Cy") == []


def test_nobody_leaves_an_ally_to_fight_alone_in_a_web():
    wardens = [hero("Ann", level=5, rear=True, powers=["web"]), hero("Cy", move=60), hero("Di", hp=99, at=60)]
    orders = {"Ann": [use("web", "Bob")], "Cy": [HOLD]}
    played = play("pathfinder", wardens, hero("Bob", hp=99), orders, rounds=2, ground={"distance": 60})
    assert values(played, "move", "round", "Cy") == [2]


@pytest.mark.parametrize("order", [[], [{"do": "special", "special": "break_grapple"}]])
def test_one_who_is_webbed_far_from_any_foe_struggles_and_leaves_its_bow_alone(order):
    bob = hero("Bob", hp=50, alternatives=[{"name": "longbow", "attacks": [{"name": "longbow"}]}])
    bob |= {"saves": {"ref": -20}}
    ann = hero("Ann", level=5, move=0, powers=["web"], tactics="weapons")
    orders = {"Ann": [use("web", "Bob")], "Bob": order}
    played = play("pathfinder", ann, bob, orders, rounds=1, ground={"distance": 60})
    assert values(played, "attack", "special", "Bob") == ["break_grapple"]
    assert played.events("refused") == []


def test_the_summoned_appear_outside_a_zone_that_was_laid_to_miss_their_summoner():
    call = power({"summon": "wolf", "rounds": 3}) | {"name": "call", "on": "self"}
    ann = post("Ann", hp=90, powers=[power(COALS), call], tactics="weapons")
    orders = {"Ann": [use("hex", "Bob"), use("call", "Ann"), HOLD]}
    played = scene("phased", ann, post("Bob", hp=500), distance=0, orders=orders, rounds=3)
    assert values(played, "summoned", "target") == ["Wolf"]
    assert set(values(played, "harm", "target")) == {"Bob"}
