"""M1, M3, M8, M12, M13 and U15: which attacks a combatant makes, and at what bonus."""

import pytest

from rules_core import read_encounter, run
from tests.fights import HIT, at, dealt, encounter, fight, hero, natural, soldier, weapon

OFF_HAND = weapon(name="dirk", hand="off")
THROWN = weapon(name="hatchet", thrown=True, iterative=True)


def one_round(attacker, rules="phased", order=None):
    foes = [soldier("Gorm"), soldier("Vex")]
    return fight(rules, attacker, foes, orders={"Ida": [order]})


def test_m1_the_primary_routine_has_one_target_and_each_iterative_its_own():
    played = one_round(soldier("Ida", natural(1, count=3), multi_attack=2), order=at("Vex", "Gorm", "Vex"))
    assert played.attacks("Ida", "target") == ["Vex", "Vex", "Vex", "Gorm", "Vex"]


def test_m1_iteratives_use_the_marked_attacks_in_turn():
    marked = [natural(1, name, iterative=True) for name in ("wing", "tail")]
    played = one_round(soldier("Ida", natural(1, "beak"), *marked, multi_attack=3))
    assert played.attacks("Ida", "weapon") == ["beak", "wing", "tail", "wing"]


def test_m1_with_none_marked_an_iterative_uses_the_primary_hand():
    played = one_round(soldier("Ida", OFF_HAND, weapon(), multi_attack=1))
    assert played.attacks("Ida", "weapon") == ["dirk", "prong", "prong"]


@pytest.mark.parametrize(
    ("attack", "sources", "iteratives"),
    [
        (weapon(), {"class": ["1/2", "1 1/2"]}, 2),
        (weapon(), {"class": ["1"], "natural": ["3"]}, 1),
        (weapon(), {"natural": ["3"]}, 0),
        (natural(1), {"class": ["1"], "natural": ["1", "2"]}, 3),
        (natural(1), {"class": ["2"], "natural": ["1"]}, 2),
    ],
)
def test_m3_sources_of_one_kind_add_up_and_the_two_kinds_never_do(attack, sources, iteratives):
    played = one_round(soldier("Ida", attack, multi_attack=sources))
    assert len(played.events("attack", "Ida")) == 1 + iteratives


def test_m3_a_claw_beside_a_weapon_is_an_off_hand():
    played = one_round(soldier("Ida", weapon(), natural(1)))
    assert played.bonuses("Ida") == [-2, -4]
    assert "M3.claw" in played.why("Ida")


def test_m3_claws_are_no_off_hand_when_only_an_iterative_has_a_weapon():
    played = one_round(soldier("Ida", natural(1, count=2), THROWN, multi_attack=1))
    assert played.bonuses("Ida") == [0, 0, 0]


@pytest.mark.parametrize(
    ("dex", "primary", "off"), [(None, -2, -4), (16, -1, -3), (18, 0, -1), (22, 0, 0), (4, -4, -6)]
)
def test_m8_two_weapons_take_penalties_and_iteratives_keep_the_primary_hands(dex, primary, off):
    played = one_round(soldier("Ida", weapon(), OFF_HAND, multi_attack=1, dex=dex))
    assert played.bonuses("Ida") == [primary, off, primary]


def test_m8_an_off_hand_iterative_costs_the_primary_hand_nothing():
    played = one_round(soldier("Ida", weapon(), OFF_HAND | {"iterative": True}, multi_attack=1))
    assert played.bonuses("Ida") == [0, -4]


def test_m8_the_ambidextrous_take_no_penalty_on_an_iterative():
    played = one_round(soldier("Ida", weapon(), OFF_HAND, multi_attack=1, ambidextrous=True))
    assert played.bonuses("Ida") == [-2, -4, 0]


def test_m8_a_printed_bonus_has_its_penalties_already():
    played = one_round(hero("Ida", weapon(bonus=4), OFF_HAND | {"bonus": 3}), "pathfinder")
    assert played.bonuses("Ida") == [4, 3]


def test_m12_multi_attack_gives_no_extra_shots():
    played = one_round(soldier("Ida", {"name": "sling"}, multi_attack=2))
    assert played.order == ["high Ida, low Gorm, low Vex"]
    assert "M12.no_shots" in played.why("Ida")


def test_m12_a_rate_of_fire_is_a_multi_attack_with_slots_and_targets():
    played = one_round(soldier("Ida", {"name": "dart"}), order=at("Vex", "Gorm"))
    assert played.attacks("Ida", "phase") == ["first", "between", "last"]
    assert played.attacks("Ida", "target") == ["Vex", "Gorm", "Gorm"]


def test_m12_a_heavy_crossbow_shoots_every_other_round():
    played = fight("phased", soldier("Ida", {"name": "heavy crossbow"}), soldier("Gorm"), rounds=4)
    assert played.attacks("Ida", "round") == [1, 3]


def test_m13_a_weapon_thrown_beside_another_comes_from_the_off_hand():
    played = one_round(soldier("Ida", weapon(), THROWN, multi_attack=1))
    assert (played.attacks("Ida", "weapon"), played.bonuses("Ida")) == (["prong", "hatchet"], [0, -4])


@pytest.mark.parametrize(("beside", "shield"), [([], True), ([OFF_HAND], False)])
def test_m13_without_a_free_hand_the_iterative_is_with_the_weapon_in_hand(beside, shield):
    played = one_round(soldier("Ida", weapon(), *beside, THROWN, multi_attack=1, shield=shield))
    assert played.attacks("Ida", "weapon")[-1] == "prong"
    assert "M13.no_free_hand" in played.why("Ida")


def test_m13_nothing_is_thrown_after_a_missile_attack():
    played = one_round(soldier("Ida", weapon(name="harpoon", thrown=True), THROWN, multi_attack=1))
    assert played.attacks("Ida", "weapon") == ["harpoon"]


def test_m13_after_a_thrown_primary_melee_iteratives_are_off_hand():
    attacker = soldier("Ida", weapon(name="harpoon", thrown=True), weapon(iterative=True), multi_attack=1)
    assert one_round(attacker).bonuses("Ida") == [0, -4]


@pytest.mark.parametrize(
    ("bab", "bonuses"), [(5, [20]), (6, [20, 15]), (15, [20, 15, 10]), (27, [20, 15, 10, 5])]
)
def test_u15_a_weapon_gains_attacks_with_the_base_attack_bonus(bab, bonuses):
    assert one_round(hero("Ida", weapon(bonus=20), bab=bab), "pathfinder").bonuses("Ida") == bonuses


def test_u15_printed_bonuses_are_used_as_printed_and_natural_attacks_gain_none():
    attacker = hero("Ida", weapon(bonus=[13, 13, 8]), natural(1, kind="secondary", bonus=7), bab=16)
    assert one_round(attacker, "pathfinder").bonuses("Ida") == [13, 13, 8, 7]


def test_u15_haste_adds_a_second_attack_at_the_full_bonus_and_nothing_else():
    attacker = hero("Ida", weapon(bonus=9), bab=7, haste=True)
    assert one_round(attacker, "pathfinder").bonuses("Ida") == [9, 9, 4]


def test_u15_true_strike_is_for_the_first_attack():
    played = one_round(hero("Ida", bab=7), "pathfinder", {"true_strike": True})
    assert played.bonuses("Ida") == [26, 1]


@pytest.mark.parametrize(
    ("order", "dice"),
    [({"reroll": "helps"}, [9, 4]), ({"reroll": "hinders"}, [3, 4]), ({"reroll_all": "helps"}, [9, 8])],
)
def test_u15_one_reroll_is_for_the_first_attack_and_a_reroll_of_all_for_each(order, dice):
    played = fight(
        "pathfinder", hero("Ida", bab=7), hero("Gorm"), rolls={"Ida": [3, 9, 4, 8]}, orders={"Ida": [order]}
    )
    assert played.attacks("Ida", "die") == dice


def test_u15_true_strike_passes_to_the_next_attack_if_a_stun_takes_the_first():
    played = fight(
        {"preset": "pathfinder", "stun": True},
        hero("Gorm", weapon(100)),
        hero("Ida", bab=11),
        rolls={"Gorm": [HIT]},
        orders={"Ida": [{"true_strike": True}]},
    )
    assert played.bonuses("Ida") == [21, -4]


def test_an_alternative_is_taken_up_by_order_and_kept_until_changed():
    archer = soldier("Ida", alternatives=[{"name": "Bow", "attacks": [{"name": "short bow"}]}])
    orders = {"Ida": [{"using": "bow"}, None, {"using": "usual"}]}
    played = fight("phased", archer, soldier("Gorm"), orders=orders, rounds=3)
    assert played.attacks("Ida", "weapon") == ["short bow"] * 4 + ["prong"]


def test_an_attack_with_only_an_effect_hits_for_no_damage():
    stinger = soldier("Ida", {"name": "gaze", "effect": "sleep"})
    assert dealt("phased", stinger, [HIT]) == 0
    played = fight("phased", stinger, soldier("Gorm"), rolls={"Ida": [HIT]})
    assert played.attacks("Ida", "effect") == ["sleep"]


@pytest.mark.parametrize(
    ("bow", "revision", "rounds"),
    [
        ({}, 2, [1, 3]),
        ({"rate": 1}, 2, [1, 1, 2, 2, 3, 3]),
        ({"bonus": [6, 1]}, 2, [1, 1, 2, 2, 3, 3]),
        ({"name": "repeating heavy crossbow"}, 2, [1, 1, 2, 2, 3, 3]),
        ({}, 1, [1, 1, 2, 2, 3, 3]),
    ],
)
def test_a_pathfinder_heavy_crossbow_takes_a_round_to_load(bow, revision, rounds):
    ida = hero("Ida", {"name": "heavy crossbow"} | bow, bab=6)
    log = run(read_encounter(encounter("pathfinder", ida, hero("Gorm")), revision=revision), 1, None, 3).log
    assert [each["round"] for each in log if each["type"] == "attack" and each["actor"] == "Ida"] == rounds
