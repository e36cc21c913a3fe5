"""A1-A6: one blow, from the die to the hit points."""

import pytest

from tests.fights import HIT, HOLD, dealt, fight, hero, soldier, weapon


@pytest.mark.parametrize(("die", "damage"), [(12, 0), (13, 3)])
def test_a1_descending_armour_needs_thac0_less_ac(die, damage):
    attacker = soldier("Ida", weapon(3, bonus=2), thac0=13)
    assert dealt("phased", attacker, [die], target=soldier("Post", ac=-2)) == damage


@pytest.mark.parametrize(("die", "damage"), [(11, 0), (12, 3)])
def test_a1_ascending_armour_needs_the_ac(die, damage):
    assert dealt("pathfinder", hero("Ida", weapon(3)), [die]) == damage


@pytest.mark.parametrize("preset", ["pathfinder", "unchained"])
def test_a1_thac0_is_worth_a_bonus_but_brings_no_attacks(preset):
    played = fight(preset, soldier("Ida", thac0=3, ac=18), hero("Post"), rolls={"Ida": [19]})
    assert played.bonuses("Ida") == [17]
    assert played.lost("Post") == 1


@pytest.mark.parametrize(("touch", "damage"), [(True, 5), (False, 0)])
def test_a1_a_touch_attack_is_against_touch_ac(touch, damage):
    attacker = hero("Ida", weapon(5, touch=touch))
    assert dealt("pathfinder", attacker, [5], target=hero("Post", touch_ac=11)) == damage


def test_a2_the_lowest_face_fails_and_the_highest_lands():
    assert dealt("phased", soldier("Ida", weapon(bonus=30)), [1]) == 0
    assert dealt("phased", soldier("Ida", weapon(bonus=-30)), [20]) == 1


def test_a2_a_total_is_never_natural():
    assert dealt("phased", soldier("Ida", weapon(bonus=3)), [17], target=soldier("Post", ac=-9)) == 0
    assert dealt("phased", soldier("Ida", weapon(bonus=-2), thac0=5), [3]) == 1


def test_a3_a_hit_does_at_least_one_point_before_doubling():
    feeble = soldier("Ida", weapon("1d6-4"))
    assert dealt("stunlock", feeble, {"attack": [HIT], "damage": [2]}) == 1
    assert dealt("stunlock", feeble, {"attack": [20], "damage": [2]}) == 2


def test_a3_damage_reduction_comes_off_each_hit_and_never_heals():
    attacker = soldier("Ida", weapon(9), weapon(2))
    assert dealt("phased", attacker, [HIT, HIT], target=soldier("Post", dr=4)) == 5


def test_a3_damage_reduction_does_not_stop_extra_dice():
    attacker = soldier("Ida", weapon(2, extra="1d8"))
    assert dealt("phased", attacker, {"attack": [HIT], "extra": [7]}, target=soldier("Post", dr=10)) == 7


@pytest.mark.parametrize(
    ("bypass", "properties", "damage"),
    [
        ("magic", ["Magic", "slashing"], 9),
        ("magic", ["slashing"], 3),
        ("silver or lawful", ["lawful"], 9),
        ("bludgeoning and magic", ["magic"], 3),
        ("bludgeoning and magic", ["magic", "bludgeoning"], 9),
        ("cold iron", ["cold"], 3),
        (None, ["magic"], 3),
    ],
)
def test_a3_properties_that_meet_the_bypass_overcome_damage_reduction(bypass, properties, damage):
    attacker = soldier("Ida", weapon(9, properties=properties))
    assert dealt("phased", attacker, [HIT], target=soldier("Post", dr=6, dr_bypass=bypass)) == damage


@pytest.mark.parametrize(
    ("die", "confirm", "damage"), [(18, 12, 1 + 2 + 3 + 6 + 4), (18, 11, 7), (17, 20, 7)]
)
def test_a4_a_confirmed_threat_rolls_the_damage_again_but_not_the_extra_dice(die, confirm, damage):
    attacker = hero("Ida", weapon("1d6+2", threat=18, multiplier=3, extra="1d4"))
    rolls = {"attack": [die], "confirm": [confirm], "damage": [1, 2, 3], "extra": [4]}
    assert dealt("pathfinder", attacker, rolls) == damage


def test_a4_a_die_in_the_threat_range_that_misses_is_no_threat():
    attacker = hero("Ida", weapon(4, threat=15, bonus=0))
    assert dealt("pathfinder", attacker, {"attack": [16], "confirm": [20]}) == 0


@pytest.mark.parametrize(("further", "damage"), [([19], 14), ([20, 5], 21), ([20, 20, 5], 28)])
def test_a5_a_natural_20_doubles_and_each_further_20_adds_one(further, damage):
    rolls = {"attack": [20], "confirm": further, "damage": [4]}
    assert dealt("stunlock", soldier("Ida", weapon("1d6+3")), rolls) == damage


@pytest.mark.parametrize(("ac", "damage"), [(-2, 10), (-3, 5)])
def test_a5_doubling_needs_a_margin_of_two(ac, damage):
    assert dealt("stunlock", soldier("Ida", weapon(5)), [20], target=soldier("Post", ac=ac)) == damage


@pytest.mark.parametrize(("preset", "fumble"), [("stunlock", True), ("phased", None)])
def test_a5_the_log_flags_a_fumble_on_a_1_under_doubling_alone(preset, fumble):
    played = fight(preset, soldier("Ida"), soldier("Gorm"), rolls={"Ida": [1]})
    assert played.attacks("Ida", "fumble") == [fumble]


def test_a6_one_at_0_hit_points_does_not_act():
    played = fight(
        "phased", soldier("Ida", weapon(7)), [soldier("Gorm", hp=7), soldier("Vex")], rolls={"Ida": [HIT]}
    )
    assert played.order == ["high Ida, low Vex"]


@pytest.mark.parametrize(
    ("victim", "players", "dies_at"),
    [
        (soldier("Gorm"), False, 0),
        (soldier("Gorm", con=15), True, -10),
        (hero("Gorm", con=15, ac=4), False, -15),
        (soldier("Gorm", dies_at=-3), True, -3),
    ],
)
def test_a6_death_comes_at_the_combatants_own_threshold(victim, players, dies_at):
    def outcome(damage):
        side = {"players": players, "combatants": [victim | {"hp": 5}]}
        played = fight("phased", soldier("Ida", weapon(damage)), side, rolls={"Ida": [HIT]})
        return [event["outcome"] for event in played.events("down")]

    assert outcome(5 - dies_at) == ["dies"]
    assert outcome(4 - dies_at) == (["falls"] if dies_at else [])


def test_a6_regeneration_comes_at_the_end_of_each_round_up_to_full_health():
    played = fight(
        "phased", soldier("Ida", weapon(5)), soldier("Gorm", regeneration=3), rolls={"Ida": [HIT]}, rounds=3
    )
    assert [(event["round"], event["hp"]) for event in played.events("upkeep")] == [(1, 398), (2, 400)]


def test_a6_the_fallen_do_not_regenerate():
    reavers = [soldier("Gorm", hp=5, regeneration=3, dies_at=-9), soldier("Vex")]
    played = fight("phased", soldier("Ida", weapon(6)), reavers, rolls={"Ida": [HIT]}, rounds=2)
    assert played.hp["Gorm"] == -1


@pytest.mark.parametrize(("bleeding", "hp"), [(True, -5), (False, -2)])
def test_a6_the_fallen_bleed_only_where_the_encounter_says_so(bleeding, hp):
    reavers = {"players": True, "combatants": [soldier("Gorm", hp=5), soldier("Vex")]}
    played = fight(
        "phased",
        soldier("Ida", weapon(7)),
        reavers,
        rolls={"Ida": [HIT]},
        orders={"Vex": [HOLD]},
        rounds=3,
        bleeding=bleeding,
    )
    assert played.hp["Gorm"] == hp
