"""I8-I10: leaving a battle, breaking contact, and hit-and-run passes."""

import pytest

from tests.fights import HIT, HOLD, WITHDRAW, AtTable, at, fight, soldier, weapon

IDA, BRAM, GORM, VEX = map(soldier, ("Ida", "Bram", "Gorm", "Vex"))
HAWK = soldier("Hawk", hit_and_run=True)


def test_i8_one_who_leaves_a_battle_cannot_be_struck_and_comes_back_in_step():
    orders = {"Ida": [None, WITHDRAW]}
    played = fight("stunlock", [IDA, BRAM], GORM, dice=([2, 6], [3, 1]), orders=orders, rounds=3)
    assert played.order == ["Gorm, Ida, Bram", "Gorm, Bram", "Gorm, Ida, Bram"]
    assert played.attacks("Gorm", "target")[:2] == ["Ida", "Bram"]


def test_i8_a_drop_ends_on_withdrawing():
    orders = {"Ida": [HOLD, None, WITHDRAW]}
    played = fight("stunlock", [IDA, BRAM], GORM, dice=(3, 3), orders=orders, rounds=4)
    assert played.order[1::2] == ["Bram+Gorm, Ida", "Bram+Gorm+Ida"]


def test_i8_a_drop_ends_when_the_opponent_is_down():
    played = fight(
        "stunlock",
        [soldier("Ida", weapon(400)), BRAM],
        [GORM, VEX],
        dice=(3, 3),
        rolls={"Ida": [2, HIT]},
        orders={"Ida": [at("Gorm"), HOLD]},
        rounds=4,
    )
    assert played.order[2:] == ["Bram+Gorm+Vex, Ida", "Bram+Ida+Vex"]


def test_i8_a_stun_notes_the_knock_back_for_the_referee():
    played = fight("stunlock", soldier("Ida", weapon(100)), GORM, rolls={"Ida": [HIT]})
    assert "I8.knock_back" in played.why("Gorm")


def test_i9_after_the_sides_break_contact_initiative_is_rolled_anew():
    orders = {"Ida": [None, WITHDRAW, WITHDRAW], "Gorm": [None, WITHDRAW]}
    played = fight("stunlock", IDA, GORM, dice=([4, 2], [3, 5]), orders=orders, rounds=4)
    assert played.order == ["Ida, Gorm", "", "", "Gorm, Ida"]
    assert [event["round"] for event in played.events("initiative")] == [1, 4]


def test_i9_nobody_rolls_while_the_sides_are_apart():
    wardens = {"surprised": True, "combatants": [IDA]}
    played = fight(
        "stunlock", wardens, GORM, dice=([5, 1], [2, 6]), orders={"Gorm": [WITHDRAW] * 2}, rounds=3
    )
    assert played.order == ["", "", "Ida, Gorm"]


def test_i9_the_referee_may_break_contact_in_the_middle_of_a_round():
    table = AtTable("stunlock", IDA, GORM)
    table.dice(2)
    table.do("break_contact")
    table.dice(1, 6, 2, 2)
    assert table.played.order == ["Ida", "Gorm, Ida"]


def test_i9_two_who_meet_away_from_the_battle_roll_their_own_initiative():
    orders = {"Bram": [WITHDRAW, at("Vex", apart=True)], "Vex": [WITHDRAW]}
    played = fight("stunlock", [IDA, BRAM], [GORM, VEX], dice=([5, 1], [2, 6]), orders=orders, rounds=3)
    assert played.order == ["Ida, Gorm", "Vex, Ida, Gorm, Bram", "Vex, Ida, Gorm, Bram"]
    assert played.attacks("Vex", "target") == ["Bram", "Bram"]


def test_i10_a_lone_flyer_rolls_initiative_at_each_pass_and_turns_between_them():
    played = fight("stunlock", IDA, HAWK, dice=([1, 4, 6], [2, 4, 5]), rounds=5)
    assert played.order == ["Hawk, Ida", "", "Hawk+Ida", "", "Ida, Hawk"]


@pytest.mark.parametrize(
    ("die", "order"), [(4, "Hawk, Ida, Gorm"), (3, "Hawk+Ida, Gorm"), (2, "Ida, Hawk, Gorm")]
)
def test_i10_in_a_crowded_fight_a_pass_only_places_the_flyer_about_its_target(die, order):
    played = fight("stunlock", IDA, [GORM, HAWK], dice=([6, 3], [1, die]), rounds=4)
    assert played.order == ["Ida, Gorm, Hawk", "Ida, Gorm", order, "Ida, Gorm"]


@pytest.mark.parametrize(("rate", "target"), [(None, "Gorm"), (1, "Hawk")])
def test_i10_a_turning_flyer_is_out_of_reach_of_melee_but_not_of_missiles(rate, target):
    played = fight(
        "stunlock",
        soldier("Ida", weapon(rate=rate)),
        [HAWK, GORM],
        orders={"Ida": [at("Hawk")] * 2},
        rounds=2,
    )
    assert played.attacks("Ida", "target") == ["Hawk", target]
