"""S1-S4."""

import pytest

from rules_core.attack.stun import attacks_lost
from tests.fights import HIT, HOLD, MISS, fight, natural, soldier, weapon


@pytest.mark.parametrize(("hp", "order"), [(24, "Ida"), (25, "Ida, Gorm")])
def test_s1_a_hit_for_a_quarter_of_current_hit_points_stuns(hp, order):
    played = fight("stunlock", soldier("Ida", weapon(6)), soldier("Gorm", hp=hp), rolls={"Ida": [HIT]})
    assert played.order == [order]


@pytest.mark.parametrize(("damages", "stuns"), [((10, 6), 0), ((6, 10), 1)])
def test_s1_hits_are_judged_singly_and_in_order(damages, stuns):
    attacker = soldier("Ida", *map(natural, damages))
    played = fight("stunlock", attacker, soldier("Gorm", hp=41), rolls={"Ida": [HIT, HIT]})
    assert len(played.events("stun")) == stuns


def test_s1_a_glancing_blow_does_not_stun():
    played = fight("blended", soldier("Ida", weapon(12)), soldier("Gorm", hp=8), rolls={"Ida": [10]})
    assert (played.lost("Gorm"), played.order) == (6, ["high Ida, low Gorm"])


def test_s1_nobody_is_stunned_with_the_switch_off():
    played = fight("phased", soldier("Ida", weapon(9)), soldier("Gorm", hp=10), rolls={"Ida": [HIT]})
    assert played.order == ["high Ida, low Gorm"]


def test_s2_a_stun_after_the_victims_turn_costs_the_next_round():
    played = fight(
        "stunlock", soldier("Ida", hp=20), soldier("Gorm", weapon(5)), rolls={"Gorm": [HIT]}, rounds=3
    )
    assert played.order == ["Ida, Gorm", "Gorm", "Ida, Gorm"]


@pytest.mark.parametrize(("dice", "second_round"), [((6, 1), "Gorm"), ((1, 6), "Gorm, Ida")])
def test_s2_a_held_turn_still_passes(dice, second_round):
    played = fight(
        "stunlock",
        soldier("Ida", hp=20),
        soldier("Gorm", weapon(5)),
        dice=dice,
        rolls={"Gorm": [HIT]},
        orders={"Ida": [HOLD]},
        rounds=2,
    )
    assert played.order[1] == second_round


def test_s2_of_two_stuns_in_a_round_only_the_worst_counts():
    wardens = [soldier("Ida", weapon(20)), soldier("Bram", weapon(10))]
    beast = soldier("Gorm", natural(1, count=4), hp=60)
    played = fight("stunlock", wardens, beast, rolls={"Ida": [HIT], "Bram": [HIT]})
    assert [event["count"] for event in played.events("stun")] == [2, 1]
    assert len(played.events("attack", "Gorm")) == 2


def test_s2_the_order_for_a_round_lost_to_stun_is_passed_over():
    played = fight(
        "stunlock",
        soldier("Ida", hp=20),
        soldier("Gorm", weapon(5)),
        rolls={"Gorm": [HIT]},
        orders={"Ida": [None, {"do": "withdraw"}]},
        rounds=2,
    )
    assert played.order[1] == "Gorm"
    assert "order.stunned" in played.why("Ida")
    assert played.attacks("Gorm", "needed") == [12, 12]


def test_s3_a_stun_in_a_lasting_tie_costs_the_tie_and_no_attack():
    played = fight(
        "stunlock",
        soldier("Ida", weapon(8)),
        soldier("Gorm", hp=20),
        dice=(2, 2),
        rolls={"Ida": [HIT]},
        rounds=3,
    )
    assert played.order == ["Gorm+Ida", "Ida, Gorm", "Ida, Gorm"]


def test_s3_a_stun_in_any_other_simultaneous_beat_costs_the_next_round():
    rules = {"preset": "stunlock", "initiative": "side_each_round"}
    played = fight(
        rules, soldier("Ida", weapon(8)), soldier("Gorm", hp=20), dice=(2, 2), rolls={"Ida": [HIT]}, rounds=3
    )
    assert played.order == ["Gorm+Ida", "Ida", "Gorm+Ida"]


@pytest.mark.parametrize(("lost", "damage"), list(enumerate((105, 140, 210, 280, 315, 336, 350, 360), 1)))
def test_s4_each_share_of_hit_points_costs_one_more_attack(lost, damage):
    assert attacks_lost(damage, 420) == lost
    assert attacks_lost(damage - 1, 420) == lost - 1


def test_s4_the_most_damaging_attacks_go_first_and_the_earliest_among_equals():
    beast = soldier("Gorm", natural(3, "horn"), natural(3, "hoof"), natural("2d6", "tusk"), hp=30)
    played = fight("stunlock", soldier("Ida", weapon(10)), beast, rolls={"Ida": [HIT]})
    assert played.attacks("Gorm", "weapon") == ["hoof"]


def test_s4_iteratives_count_and_a_loss_beyond_them_does_not_carry_over():
    played = fight(
        "stunlock",
        soldier("Ida", weapon(30)),
        soldier("Gorm", hp=40, multi_attack=1),
        rolls={"Ida": [HIT, MISS]},
        rounds=2,
    )
    assert played.attacks("Gorm", "round") == [2, 2]


def test_s4_a_stun_removes_attacks_from_a_base_attack_bonus_singly():
    veteran = soldier("Gorm", weapon(bonus=12), thac0=None, bab=12, hp=40)
    played = fight("stunlock", soldier("Ida", weapon(10)), veteran, rolls={"Ida": [HIT]})
    assert played.bonuses("Gorm") == [7, 2]
