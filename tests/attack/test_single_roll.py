"""U1-U14. A hero needs 12, so a die of 7 glances, 12 hits once and 17 twice."""

import pytest

from tests.fights import HIT, HOLD, at, dealt, fight, hero, natural, soldier, weapon

MOBILE = {"preset": "unchained", "mobile_melee": True}
VETERAN = hero("Ida", weapon(10, bonus=16), bab=16)
"""Needs 2, and can score four hits."""


def unchained(attacker, rolls, order=None, target=None):
    return dealt("unchained", attacker, rolls, order, target)


@pytest.mark.parametrize(("die", "damage"), [(6, 0), (7, 5), (11, 5), (12, 10), (16, 10), (17, 20)])
def test_u1_one_die_misses_glances_or_hits_once_more_for_each_five(die, damage):
    assert unchained(hero("Ida", weapon(10), bab=11), [die]) == damage


def test_u1_a_natural_1_does_nothing_and_a_natural_20_hits_once():
    assert unchained(VETERAN, [1]) == 0
    assert unchained(hero("Ida", weapon(10, bonus=-9), bab=11), [20]) == 10


def test_u1_the_roll_carries_its_bands():
    played = fight("unchained", hero("Ida", weapon("2d4+3"), bab=7), hero("Gorm"))
    assert played.attacks("Ida", "bands") == [
        [{"from": 13, "hits": 0, "glancing": 2}, {"from": 18, "hits": 1}, {"from": 23, "hits": 2}]
    ]


@pytest.mark.parametrize(("bab", "hits"), [(0, 1), (5, 1), (6, 2), (15, 3), (16, 4), (25, 5), (40, 6)])
def test_u2_the_base_attack_bonus_sets_the_most_hits(bab, hits):
    assert unchained(hero("Ida", weapon(bonus=60), bab=bab), [10]) == hits


def test_u2_by_thac0_the_one_hit_lands_the_whole_primary_routine():
    assert dealt("blended", soldier("Ida", weapon(10), natural(3), thac0=1), [19]) == 13


def test_u3_a_glancing_blow_is_half_the_primary_weapons_least_damage_less_reduction():
    attacker = hero("Ida", weapon("3d6+6", extra="1d6"), weapon(20, hand="off"))
    assert unchained(attacker, [10]) == 4
    assert unchained(attacker, [10], target=hero("Post", dr=3)) == 1


def test_u3_a_glancing_blow_carries_no_effect():
    played = fight("unchained", hero("Ida", weapon(8, effect="venom")), hero("Gorm"), rolls={"Ida": [10]})
    assert (played.attacks("Ida", "result"), played.attacks("Ida", "effect")) == (["glancing"], [None])


def test_u4_each_hit_rolls_and_reduces_its_own_damage():
    rolls = {"attack": [17], "damage": [11, 2]}
    assert unchained(hero("Ida", weapon("1d12"), bab=6), rolls, target=hero("Post", dr=4)) == 7


def against_two(attacker, die, order, rules="unchained", **second):
    foes = [hero("Gorm"), hero("Vex", **second)]
    return fight(rules, attacker, foes, rolls={"Ida": [die]}, orders={"Ida": [order]})


def test_u5_the_roll_is_against_the_best_ac_named_even_if_that_target_gets_no_hit():
    played = against_two(VETERAN, 17, at("Gorm", "Gorm", "Vex"), ac=28)
    assert (played.lost("Gorm"), played.lost("Vex")) == (20, 0)


def test_u5_a_named_target_that_is_out_of_reach_still_sets_the_ac():
    played = against_two(VETERAN, 17, at("Gorm", "Gorm", "Vex"), ac=28, rear=True)
    assert played.lost("Gorm") == 20


def test_u5_on_the_descending_scale_the_best_ac_is_the_lowest():
    foes = [soldier("Gorm"), soldier("Vex", ac=-1)]
    orders = {"Ida": [at("Gorm", "Vex")]}
    played = fight("blended", soldier("Ida", multi_attack=1), foes, rolls={"Ida": [17]}, orders=orders)
    assert (played.lost("Gorm"), played.lost("Vex")) == (1, 0)


def test_u5_with_one_hit_at_most_a_second_target_is_explained_away():
    played = against_two(hero("Ida"), HIT, at("Gorm", "Vex"), ac=28)
    assert played.lost("Gorm") == 1
    assert "order.one_target" in played.why("Ida")


@pytest.mark.parametrize(("will_save", "lost"), [(False, (20, 0)), (True, (10, 10))])
def test_u5_a_target_under_sanctuary_is_given_no_hit_without_the_save(will_save, lost):
    played = against_two(VETERAN, 7, at("Gorm", "Vex", will_save=will_save), sanctuary=True)
    assert (played.lost("Gorm"), played.lost("Vex")) == lost
    assert ("order.sanctuary" in played.why("Ida")) != will_save


@pytest.mark.parametrize(("bab", "confirm", "damage"), [(6, 11, 20), (6, 12, 40), (6, 17, 60), (5, 17, 30)])
def test_u6_one_confirmation_makes_one_critical_or_two_if_it_threatens(bab, confirm, damage):
    attacker = hero("Ida", weapon(10, threat=17, multiplier=3), bab=bab)
    assert unchained(attacker, {"attack": [18], "confirm": [confirm]}) == damage


def test_u6_a_confirming_die_that_threatens_must_still_hit():
    attacker = hero("Ida", weapon(10, threat=10), bab=6)
    assert unchained(attacker, {"attack": [18], "confirm": [11]}) == 20


def test_u6_doubling_multiplies_the_first_hit_only():
    assert dealt({"preset": "unchained", "criticals": "doubling"}, VETERAN, [20]) == 50


@pytest.mark.parametrize(("off_hand", "damage"), [([14], 31), ([14, 9], 32), ([14, 9, 4], 33)])
def test_u7_each_two_weapon_feat_brings_one_more_off_hand_hit(off_hand, damage):
    attacker = hero("Ida", weapon(10, bonus=16), weapon(1, hand="off", bonus=off_hand), bab=16)
    # At the lower bonus a 14 is three hits, and an 18 is not yet four.
    assert unchained(attacker, [14]) == unchained(attacker, [18]) == damage


@pytest.mark.parametrize(("die", "damage"), [(17, 200 + 1 + 100), (19, 300 + 2), (20, 300 + 2)])
def test_u7_one_confirmation_is_a_critical_for_each_weapon_that_threatened(die, damage):
    attacker = hero("Ida", weapon(100, threat=17), weapon(1, hand="off", threat=19), bab=6)
    assert unchained(attacker, {"attack": [die], "confirm": [20]}) == damage


@pytest.mark.parametrize(("die", "damage"), [(6, 0), (7, 100), (12, 110), (17, 130), (19, 130)])
def test_u8_each_hit_is_two_primaries_or_a_secondary_and_a_near_miss_is_one_primary(die, damage):
    attacks = [
        natural(10, count=2, bonus=9),
        natural(100, "maw"),
        natural(20, "tail", "secondary", bonus=1),
    ]
    assert unchained(hero("Ida", *attacks), [die]) == damage


def test_u8_the_most_hits_is_the_secondaries_and_half_the_primaries():
    attacks = [natural(1, count=5, bonus=60), natural(10, "wing", "secondary", count=2)]
    played = fight("unchained", hero("Ida", *attacks), hero("Gorm"), rolls={"Ida": [10]})
    assert (played.events("full_attack")[0]["hits"], played.lost("Gorm")) == (5, 25)


@pytest.mark.parametrize(("die", "damage"), [(11, 15), (12, 30), (17, 34)])
def test_u8_two_natural_attacks_are_a_hit_each_the_more_damaging_first(die, damage):
    assert unchained(hero("Ida", natural(4), natural(30, "maw")), [die]) == damage


def test_u8_a_name_does_not_make_an_attack_natural():
    attacker = soldier("Ida", weapon(4, "claw", count=2), weapon(10, "bite"))
    assert dealt("blended", attacker, [HIT]) == 18


@pytest.mark.parametrize(("die", "damage"), [(2, 10), (7, 20), (12, 23), (19, 23)])
def test_u9_haste_and_a_natural_attack_each_raise_the_maximum_and_the_natural_hit_is_last(die, damage):
    attacker = hero("Ida", weapon(10, bonus=16), natural(3, kind="secondary"), haste=True)
    assert unchained(attacker, [die]) == damage


@pytest.mark.parametrize(("reroll", "needs"), [("helps", 10), ("hinders", 14)])
def test_u10_one_reroll_is_worth_two(reroll, needs):
    attacker, order = hero("Ida", weapon(10)), {"reroll": reroll}
    assert [unchained(attacker, [die], order) for die in (needs - 1, needs)] == [5, 10]


@pytest.mark.parametrize(("reroll", "damage"), [("helps", 40), ("hinders", 10)])
def test_u10_rerolling_the_whole_full_attack_rerolls_the_die(reroll, damage):
    assert unchained(VETERAN, [3, 18], {"reroll_all": reroll}) == damage


@pytest.mark.parametrize(("die", "hits"), [(1, 0), (3, 1), (10, 1), (12, 2), (17, 3)])
def test_u11_true_strike_adds_one_hit_at_most(die, hits):
    assert unchained(hero("Ida", bab=16), [die], {"true_strike": True}) == hits


@pytest.mark.parametrize(
    ("order", "hits"),
    [
        ({"move": 5}, 4),
        ({"move": 10}, 3),
        ({"move": 20}, 1),
        ({"move": 30}, 1),
        ({"move": 20, "acrobatics": 24}, 1),
        ({"move": 20, "acrobatics": 25}, 2),
        ({"move": 20, "acrobatics": 99}, 2),
    ],
)
def test_u12_moving_costs_only_the_hits_after_the_first(order, hits):
    assert dealt(MOBILE, VETERAN, [17], order) == 10 * hits


def test_u12_spring_attack_eases_the_penalty_and_may_move_between_hits():
    order = at("Gorm", "Vex", move=15, move_when="between")
    played = against_two(VETERAN | {"spring_attack": True}, 15, order, MOBILE)
    assert (played.lost("Gorm"), played.lost("Vex")) == (10, 10)
    assert "U12.between" in played.why("Ida")


@pytest.mark.parametrize(
    ("rules", "attacker", "order", "why"),
    [
        ("unchained", VETERAN, {"move": 20}, "order.move_switch"),
        ("unchained", VETERAN, {"do": "receive", "move": 20}, "order.move_switch"),
        (MOBILE, hero("Ida", weapon(rate=1)), {"move": 20}, "order.move_melee"),
        (MOBILE, VETERAN, {"move": 35}, "order.move_speed"),
        (MOBILE, VETERAN, {"move": 10, "move_when": "between"}, "order.move_between"),
    ],
)
def test_u12_a_move_that_the_rules_forbid_is_explained(rules, attacker, order, why):
    played = against_two(attacker, HIT, order, rules)
    assert [event["why"] for event in played.events("refused")] == [[why]]


@pytest.mark.parametrize("do", ["single", "charge", "whirlwind"])
def test_u13_other_attacks_roll_as_usual_and_never_glance(do):
    attacker = hero("Ida", weapon(10), bab=16)
    assert [unchained(attacker, [die], {"do": do}) for die in (9, 19)] == [0, 10]


def test_u13_whirlwind_attack_is_one_roll_for_each_foe_in_reach():
    foes = [hero("Gorm"), hero("Vex", rear=True), hero("Skarn")]
    played = fight("unchained", VETERAN, foes, orders={"Ida": [{"do": "whirlwind"}]})
    assert played.attacks("Ida", "target") == ["Gorm", "Skarn"]
    assert played.bonuses("Ida") == [16, 16]


@pytest.mark.parametrize(
    ("die", "phases", "damage"),
    [(1, ["first"], 0), (6, ["first"], 5), (7, ["first"], 10), (12, ["first", "between"], 13)],
)
def test_u14_a_multi_attacker_rolls_once_at_its_lowest_bonus_and_each_hit_has_its_slot(die, phases, damage):
    attacker = soldier("Ida", weapon(10, bonus=9), weapon(3, bonus=5, iterative=True), multi_attack=2)
    played = fight("blended", attacker, soldier("Gorm"), rolls={"Ida": [die, 19]}, orders={"Gorm": [HOLD]})
    assert (played.attacks("Ida", "phase"), played.lost("Gorm")) == (phases, damage)


def test_u14_one_who_falls_between_slots_loses_the_hit():
    played = fight(
        "blended",
        [soldier("Ida", hp=5, multi_attack=1), soldier("Bram")],
        soldier("Gorm", weapon(5)),
        rolls={"Ida": [17], "Gorm": [HIT]},
    )
    assert played.lost("Gorm") == 1


def test_u14_the_roll_comes_in_the_first_slot_that_a_stun_has_left():
    played = fight(
        "blended",
        soldier("Ida", hp=20, multi_attack=1),
        soldier("Gorm", weapon(5)),
        rolls={"Ida": [2, 19], "Gorm": [HIT]},
        rounds=2,
    )
    assert (played.order[1], played.lost("Gorm")) == ("low Gorm, last Ida", 1)


def test_u14_criticals_fall_on_the_opening_blow_of_the_first_two_routines():
    attacker = soldier("Ida", natural(100), natural(10, "maw"), multi_attack=2, thac0=10)
    played = fight(
        "blended", attacker, soldier("Gorm", hp=9000), rolls={"Ida": {"attack": [20], "confirm": [20]}}
    )
    assert played.attacks("Ida", "damage") == [200, 10, 200, 100]
