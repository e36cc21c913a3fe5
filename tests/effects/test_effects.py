"""E1-E6."""

import pytest

from tests.effects.helpers import (
    FAIL,
    PATHFINDER,
    PRESETS,
    SLAY,
    attacks_by_round,
    gives,
    harm,
    hexed,
    kinds,
    one_of,
    play,
    power,
    save,
    struck,
    use,
    values,
)
from tests.fights import HIT, HOLD, MISS, hero, soldier, weapon


@pytest.mark.parametrize("rules", PRESETS)
def test_a_rider_follows_the_damage_in_order_and_a_miss_has_none(rules):
    rider = harm(3, "acid"), gives("marked"), {"note": "it stinks"}
    played = struck(*rider, rules=rules)
    assert kinds(played, "attack", "harm", "condition", "note") == ["attack", "harm", "condition", "note"]
    assert (played.lost("Bob"), values(played, "note", "text")) == (4, ["it stinks"])
    assert struck(*rider, rules=rules, dice=[MISS]).lost("Bob") == 0


@pytest.mark.parametrize("rules", ["stunlock", "blended", *PATHFINDER])
def test_a_critical_neither_repeats_nor_multiplies_a_rider(rules):
    rolls = {"Ann": {"confirm": [HIT]}}
    played = struck(harm(3), {"drain": 1}, rules=rules, bob={"level": 9}, dice=[20], rolls=rolls)
    assert played.attacks("Ann", "damage") == [2]
    assert (values(played, "harm", "damage"), values(played, "loss", "total")) == ([3], [1])


def test_under_the_single_roll_each_hit_has_its_rider_and_a_glancing_blow_none():
    def riders(die):
        played = struck(harm(3), rules="unchained", attack={"damage": "4"}, ann={"bab": 11}, dice=[die])
        return played.attacks("Ann", "result"), len(played.events("harm"))

    assert [riders(11), riders(17)] == [(["glancing"], 0), (["hit", "hit"], 2)]


@pytest.mark.parametrize(
    ("dice", "rounds"),
    [([HIT, MISS, MISS, HIT], []), ([HIT, MISS, HIT], [1]), ([HIT] * 6, [1, 2])],
)
def test_a_rend_needs_two_hits_in_one_round_and_comes_once(dice, rounds):
    played = struck(harm(5), attack={"count": 3, "needs_hits": 2}, dice=dice, rounds=2)
    assert values(played, "harm", "round") == rounds


def test_a_rend_needs_its_hits_on_one_target():
    ann = hero("Ann", weapon(count=2, needs_hits=2, natural="primary", on_hit=[harm(5)]))
    orders = {"Ann": [{"targets": ["Bob", "Cy"], "each_attack": True}]}
    played = play("pathfinder", ann, [hero("Bob"), hero("Cy")], orders, {"Ann": [HIT, HIT]})
    assert (played.lost("Bob"), played.lost("Cy")) == (1, 1)


@pytest.mark.parametrize(
    ("attack", "bob", "comes"),
    [
        ({}, {"dr": 5}, False),
        ({"extra": "2"}, {"dr": 5}, True),
        ({"type": "cold"}, {"immune": ["cold"]}, False),
        ({}, {"hp": 1}, False),
        ({}, {"hp": 1, "dies_at": -10}, True),
        ({"damage": None}, {"dr": 5}, True),
        ({"damage": None}, {"harmed_by": "silver"}, False),
    ],
)
def test_a_rider_is_passed_over_if_nothing_gets_through_or_the_target_is_dead(attack, bob, comes):
    assert bool(struck(gives("marked"), attack=attack, bob=bob).events("condition")) == comes


def test_the_old_effect_field_stays_a_note():
    played = struck(attack={"effect": "paralysis"})
    assert (played.attacks("Ann", "effect"), played.events("condition")) == (["paralysis"], [])


def test_healing_stops_at_full_health_and_does_nothing_for_the_dead():
    assert hexed({"heal": "9"}, bob={"wounds": 4}).hp["Bob"] == 400
    foes = [soldier("Bob", hp=5, wounds=5), soldier("Cy")]
    ann = soldier("Ann", powers=[power({"heal": "9"})])
    assert play("phased", ann, foes, {"Ann": [use("hex", "Bob")]}).hp["Bob"] == 0


@pytest.mark.parametrize("rules", PRESETS)
def test_healing_raises_the_fallen_who_act_at_once(rules):
    ann = one_of(rules, "Ann", powers=[power({"heal": "9"}, on="allies")])
    cy = one_of(rules, "Cy", hp=9, wounds=11, dies_at=-10)
    played = play(rules, [ann, cy], one_of(rules, "Bob"), {"Ann": [], "Cy": []})
    assert (played.hp["Cy"], attacks_by_round(played, "Cy")) == (7, [1])


def test_slaying_leaves_hit_points_at_dies_at_and_remove_ends_a_condition():
    played = hexed(SLAY, bob={"dies_at": -7})
    assert (played.hp["Bob"], values(played, "down", "outcome")) == (-7, ["dies"])
    assert values(hexed(gives("held"), {"remove": "paralyzed"}), "condition_ends", "name") == ["paralysed"]


@pytest.mark.parametrize(
    ("ann", "bob", "least"), [({}, {}, 10), ({"thac0": 10}, {"thac0": 18}, 2), ({"cmb": 3}, {"cmd": 21}, 18)]
)
def test_a_manoeuvre_is_d20_and_cmb_against_cmd(ann, bob, least):
    grab = {"manoeuvre": "grab", "fail": [gives("grappled")]}
    held = [
        bool(hexed(grab, ann=ann, bob=bob, rolls={"Ann": {"manoeuvre": [die]}}).events("condition"))
        for die in (least - 1, least)
    ]
    assert held == [False, True]


UNDEAD_SHRUG_OFF = [
    *(harm(3, tags=[tag]) for tag in ("mind", "poison", "disease", "death")),
    *map(gives, ("asleep", "paralysed", "reeling")),
    {"drain": 1},
    *({"ability": ability, "points": 2} for ability in ("str", "dex", "con")),
]


@pytest.mark.parametrize(
    ("effect", "bob", "why"),
    [
        (harm(3, "fire"), {"immune": ["fire"]}, "immune"),
        (harm(3, tags=["gaze"]), {"immune": ["gaze"]}, "immune"),
        (gives("asleep"), {"immune": ["sleep"]}, "immune"),
        (gives("paralysed"), {"immune": ["paralysis"]}, "immune"),
        (gives("reeling"), {"immune": ["stun"]}, "immune"),
        (harm(3, spares=["elf"]), {"traits": ["elf"]}, "trait"),
        (harm(3, only=["person", "giant"]), {}, "only"),
        *((e, {"traits": [trait]}, "immune") for e in UNDEAD_SHRUG_OFF for trait in ("undead", "construct")),
    ],
)
def test_one_who_is_spared_makes_no_save_and_the_log_says_why(effect, bob, why):
    played = hexed(save("spells", effect), bob=bob)
    assert (values(played, "spared", "sparing"), played.events("save")) == ([why], [])


def test_who_is_not_spared():
    assert hexed(harm(3, only=["person", "giant"]), bob={"traits": ["giant"]}).lost("Bob") == 3
    assert hexed({"ability": "wis", "points": 1}, bob={"traits": ["undead"]}).events("loss")
    both = save("spells", gives("asleep"), harm(3))
    played = hexed(both, bob={"immune": ["sleep"]}, rolls={"Bob": {"save": [FAIL]}})
    assert kinds(played, "save", "spared", "harm", "condition") == ["save", "spared", "harm"]


def test_a_powers_tags_and_only_count_for_all_its_effects():
    assert hexed(harm(3), hex={"tags": ["mind"]}, bob={"traits": ["undead"]}).lost("Bob") == 0
    assert hexed(harm(3), hex={"only": ["person"]}).lost("Bob") == 0


@pytest.mark.parametrize(("rounds", "saves"), [(None, 0), (3, 1)])
def test_no_save_is_rolled_for_an_endless_condition_that_it_has(rounds, saves):
    assert len(hexed(gives("marked"), save("death", gives("marked", rounds))).events("save")) == saves


@pytest.mark.parametrize(
    ("rules", "column", "saves"),
    [("pathfinder", "fort", 0), ("pathfinder", "death", 0), ("pathfinder", "ref", 1), ("phased", "fort", 1)],
)
def test_in_pathfinder_the_undead_ignore_whatever_needs_a_fortitude_save(rules, column, saves):
    assert len(hexed(save(column, harm(3)), rules=rules, bob={"traits": ["undead"]}).events("save")) == saves


@pytest.mark.parametrize(("weapons", "riders", "stuns"), [(4, 3, []), (1, 5, [5]), (5, 4, [5, 4])])
def test_a_riders_damage_stuns_apart_from_the_weapons(weapons, riders, stuns):
    played = struck(harm(riders), rules="stunlock", attack={"damage": str(weapons)}, bob={"hp": 20})
    assert values(played, "stun", "damage") == stuns


def test_an_effects_damage_spoils_a_spell():
    assert hexed(harm(1), orders={"Bob": [{"do": "cast"}]}).spells == [(1, "lost")]


@pytest.mark.parametrize("rules", ["stunlock", "blended"])
@pytest.mark.parametrize("effect", [gives("paralysed"), gives("petrified"), gives("prone"), SLAY])
def test_nobody_loses_an_action_of_a_simultaneous_beat(rules, effect):
    ann = soldier("Ann", weapon(on_hit=[effect]))
    orders = {"Ann": [], "Bob": []}
    played = play(rules, ann, soldier("Bob"), orders, {"Ann": [HIT], "Bob": [HIT]}, rounds=2, dice=(3, 3))
    assert played.attacks("Bob", "round") == [1]


def after_losing(*losses, rules="pathfinder", attack=()):
    """Bob, of level 4, then saves three ways, strikes, and is struck."""
    tests = [save(column, harm(0)) for column in ("fort", "ref", "will")]
    orders = {"Ann": [use("hex", "Bob"), {}], "Bob": [{}, HOLD]}
    bob = {"level": 4, "attacks": [weapon(9, bonus=6, **dict(attack))]}
    played = hexed(*losses, *tests, rules=rules, bob=bob, orders=orders, rolls={"Bob": [18]}, rounds=2)
    return (
        played.bonuses("Bob")[0] - 6,
        played.attacks("Bob", "damage")[0] - 9,
        played.attacks("Ann", "needed")[0] - (18 if rules == "pathfinder" else 12),
        [event["total"] - event["die"] for event in played.events("save")],
        -played.lost("Bob"),
    )


@pytest.mark.parametrize(
    ("loss", "attack", "numbers"),
    [
        ({"drain": 1}, {}, (-2, 0, 0, [-2, -2, -2], -10)),
        ({"ability": "str", "points": 3}, {}, (-3, -3, 0, [0, 0, 0], 0)),
        ({"ability": "str", "points": 3}, {"rate": 1}, (0, 0, 0, [0, 0, 0], 0)),
        ({"ability": "dex", "points": 1}, {}, (0, 0, -1, [0, -1, 0], 0)),
        ({"ability": "dex", "points": 1}, {"rate": 1}, (-1, 0, -1, [0, -1, 0], 0)),
        ({"ability": "con", "points": 2}, {}, (0, 0, 0, [-2, 0, 0], -8)),
    ],
)
def test_losses_add_up_and_lost_abilities_have_numbers_only_in_pathfinder(loss, attack, numbers):
    assert after_losing(loss, loss, attack=attack) == numbers
    if "ability" in loss:
        assert after_losing(loss, loss, rules="phased", attack=attack) == (0, 0, 0, [0, 0, 0], 0)


@pytest.mark.parametrize("rules", ["phased", "pathfinder"])
@pytest.mark.parametrize(("level", "slain"), [(2, True), (3, False)])
def test_drain_that_reaches_the_level_slays(rules, level, slain):
    played = hexed({"drain": 1}, {"drain": 1}, rules=rules, bob={"level": level})
    assert (values(played, "loss", "total"), played.winner is not None) == ([1, 2], slain)
