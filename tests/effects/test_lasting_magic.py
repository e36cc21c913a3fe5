"""Z1-Z9: summoning, dispelling, worn wards, zones, being moved, confusion, domination and choices."""

import pytest

from rules_core.encounter import limits
from rules_core.encounter.known.spells import power_named
from tests.effects.helpers import (
    FAIL,
    PASS,
    PRESETS,
    gives,
    harm,
    hexed,
    kinds,
    one_of,
    play,
    power,
    use,
    values,
)
from tests.fights import HOLD, hero, weapon

ON_SELF = {"on": "self"}


def caster(*powers, rules="pathfinder", **fields):
    return one_of(
        rules, "Ann", **{"powers": list(powers), "level": 7, "hp": 50, "tactics": "weapons"} | fields
    )


def brute(rules="pathfinder", damage="5", **fields):
    return one_of(rules, "Bob", weapon() | {"damage": damage}, **{"hp": 50} | fields)


def second_round(spell, dice, bob=None, rules="pathfinder", rounds=2, ann=()):
    """Ann casts on herself, and Bob attacks her from round 2."""
    orders = {"Ann": [use(spell, "Ann")] + [HOLD] * rounds, "Bob": [HOLD]}
    rolls = {"Bob": dice, "Ann": dict(ann)}
    return play(rules, caster(spell, rules=rules), bob or brute(rules), orders, rolls, rounds)


@pytest.mark.parametrize("ground", [None, {}])
@pytest.mark.parametrize("rules", PRESETS)
def test_the_summoned_fight_for_their_summoner_and_then_leave(rules, ground):
    wolves = {"summon": "wolf", "number": 2, "rounds": 2}
    played = hexed(wolves, rules=rules, hex=ON_SELF, bob={"hp": 500}, rounds=5, ground=ground)
    assert values(played, "summoned", "target") == ["Wolf 1", "Wolf 2"]
    assert 1 <= len(played.attacks("Wolf 2", "round")) <= 2
    assert set(played.attacks("Wolf 1", "target")) == {"Bob"}
    assert values(played, "vanishes", "actor") == ["Wolf 1", "Wolf 2"]


def test_the_summoned_cannot_summon_and_a_fight_holds_only_so_many():
    ann = hero("Ann", hp=900, ac=99, powers=[power({"summon": "Ann", "number": 30}, **ON_SELF)])
    played = play("pathfinder", ann, hero("Bob", hp=9000), {"Ann": []}, rounds=6)
    assert len(played.events("summoned")) == limits.SUMMONED
    assert set(values(played, "power", "actor")) == {"Ann"}


@pytest.mark.parametrize(("die", "ended"), [(11, ["shield"]), (10, [])])
def test_dispel_magic_needs_eleven_more_than_the_caster_level(die, ended):
    bob = brute(powers=["shield"], level=7)
    orders = {"Ann": [HOLD, use("dispel magic", "Bob")], "Bob": [use("shield"), HOLD]}
    played = play("pathfinder", caster("dispel magic"), bob, orders, {"Ann": {"dispel": [die]}}, 2)
    assert values(played, "condition_ends", "name") == ended


@pytest.mark.parametrize(("level", "chance"), [(5, 60), (10, 44)])
def test_an_old_school_dispel_is_a_percentage_by_the_two_levels(level, chance):
    bob = brute("phased", powers=["shield"], level=level)
    orders = {"Ann": [HOLD, use("dispel magic", "Bob")], "Bob": [use("shield"), HOLD]}
    played = play("phased", caster("dispel magic", rules="phased"), bob, orders, rounds=2)
    assert values(played, "dispel", "needed") == [chance]


def test_what_no_spell_keeps_up_is_not_dispelled():
    played = hexed(gives("shaken", 5), {"dispel": 1}, rules="pathfinder")
    assert kinds(played, "no_magic", "dispel", "condition_ends") == ["no_magic"]


def test_a_hit_may_find_an_image_and_a_near_miss_destroys_one():
    dice = {"attack": [15, 8, 2, 15], "concealment": [75, 51]}
    played = second_round("mirror image", dice, rounds=5, ann={"count": [1]})
    assert (values(played, "image", "left"), played.lost("Ann")) == ([2, 1], 5)


def test_stoneskin_stops_ten_of_each_blow_until_its_pool_is_spent():
    played = second_round("stoneskin", {"attack": [15] * 9}, brute(damage="12"), rounds=9)
    assert values(played, "absorbed", "left") == [60, 50, 40, 30, 20, 10, 0]
    assert played.lost("Ann") == 7 * 2 + 12


def test_protection_from_energy_is_chosen_for_the_foe_and_absorbs_twelve_a_level():
    bob = brute(powers=[power(harm(50, "acid"))])
    orders = {"Ann": [use("protection from energy", "Ann"), HOLD, HOLD], "Bob": [HOLD, use(), use()]}
    played = play("pathfinder", caster("protection from energy"), bob, orders, rounds=3)
    assert (values(played, "condition", "name"), played.lost("Ann")) == (["acid_proof"], 100 - 84)


def test_one_who_sees_the_invisible_has_no_miss_chance():
    bob = brute(stances=[{"name": "seeing the invisible", "on": True}])
    assert second_round("greater invisibility", {"attack": [15], "concealment": [1]}, bob).lost("Ann") == 5


def test_a_zone_stops_whoever_comes_into_it_and_lets_go_when_it_ends():
    mire = {"zone": "mire", "radius": 10, "rounds": 2, "blocks": "movement", "on_entry": [gives("dazed")]}
    orders, ground = {"Ann": [use()] + [HOLD] * 3, "Bob": [HOLD]}, {"distance": 40}
    played = play("pathfinder", caster(power(mire, **ON_SELF)), brute(), orders, rounds=2, ground=ground)
    assert values(played, "move", "at") == [10]
    assert [event["target"] for event in played.events("condition")] == ["Ann", "Bob"]
    assert values(played, "condition_ends", "actor") == ["Ann", "Bob"]


def test_a_zone_works_each_later_round_on_those_whom_it_caught_with_no_ground():
    played = hexed({"zone": "embers", "rounds": 3, "on_entry": [harm(5)], "each_round": [harm(1)]}, rounds=5)
    assert played.lost("Bob") == 5 + 2


def test_nothing_passes_a_wall():
    bob = one_of("pathfinder", "Bob", {"name": "longbow"})
    orders = {"Ann": [use("wall of stone", "Bob")] + [HOLD] * 3, "Bob": [HOLD]}
    played = play("pathfinder", caster("wall of stone"), bob, orders, rounds=4, ground={"distance": 60})
    assert played.events("attack") == []


def test_zones_that_lay_zones_stop_at_the_limit():
    inner = {"zone": "spore", "each_round": [{"zone": "dust"}]}
    played = hexed({"zone": "mould", "each_round": [inner]}, rounds=12)
    assert len(played.events("zone")) == limits.ZONES


def test_a_push_moves_a_foe_away_and_a_door_takes_its_caster_back():
    assert values(hexed({"move": 15}, ground={}), "moved", "feet") == [15]
    played = play(
        "pathfinder", caster("dimension door"), brute(), {"Ann": [use("dimension door")]}, ground={}
    )
    assert values(played, "moved", "feet") == [680]


@pytest.mark.parametrize("rules", ["pathfinder", "unchained"])
@pytest.mark.parametrize(
    ("die", "outcome", "blows"),
    [(25, "normal", 1), (26, "idle", 0), (75, "harms_itself", 0), (76, "lashes_out", 1)],
)
def test_the_confused_act_by_a_d100(rules, die, outcome, blows):
    orders = {"Ann": [use("confusion", "Bob")], "Bob": []}
    rolls = {"Ann": {"initiative": [20]}, "Bob": {"initiative": [1], "save": [FAIL], "count": [die]}}
    played = play(rules, caster("confusion"), [brute(), hero("Cy")], orders, rolls)
    assert (values(played, "at_random", "outcome"), len(played.attacks("Bob", "round"))) == ([outcome], blows)
    assert bool(played.lost("Bob")) == (outcome == "harms_itself")


@pytest.mark.parametrize("rules", PRESETS)
def test_the_dominated_fight_for_their_master_and_go_back(rules):
    ann = caster(power(gives("dominated", 2)), rules=rules)
    orders = {"Ann": [use("hex", "Bob")] + [HOLD] * 4, "Bob": [HOLD]}
    played = play(rules, ann, [brute(rules), one_of(rules, "Cy", hp=50)], orders, rounds=4)
    targets = played.attacks("Bob", "target")
    assert (targets[0], targets[-1], len(played.events("changes_side"))) == ("Cy", "Ann", 2)


def test_a_touch_that_misses_is_held_and_tried_again():
    orders = {"Ann": [use("shocking grasp", "Bob")] * 3}
    rolls = {"Ann": {"attack": [1, 19, 19], "effect": [9]}}
    played = play("pathfinder", caster("shocking grasp"), brute(), orders, rolls, 3)
    assert (values(played, "ray", "result"), values(played, "harm", "damage")) == (["miss", "hit"], [9])


def test_an_ability_penalty_does_not_add_to_itself_and_ends():
    weaken = {"ability": "str", "points": 4, "rounds": 2}
    played = hexed(weaken, weaken | {"points": 6}, rules="pathfinder", rounds=4)
    assert (values(played, "loss", "total"), values(played, "restored", "count")) == ([4, 6], [6])


@pytest.mark.parametrize("rules", ["pathfinder", "phased"])
@pytest.mark.parametrize(("die", "blows"), [(PASS, 2), (FAIL, 0)])
def test_a_foe_saves_once_against_sanctuary(rules, die, blows):
    played = second_round("sanctuary", {"save": [die]}, rules=rules, rounds=3)
    assert (len(played.events("save")), len(played.attacks("Bob", "round"))) == (1, blows)


def test_an_unspent_true_strike_ends_with_the_next_round_under_side_initiative():
    played = play(
        "stunlock",
        caster("true strike", rules="stunlock"),
        brute("stunlock"),
        {"Ann": [use("true strike"), HOLD, HOLD]},
        rounds=3,
    )
    assert values(played, "condition_ends", "round") == [2]


def test_a_spell_that_is_written_for_one_game_does_not_lend_its_rules_to_its_namesake():
    assert power_named("light", "old_school").effects and not power_named("light", "pathfinder").effects
