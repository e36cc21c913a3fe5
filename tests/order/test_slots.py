"""M2 and M4-M7: how many iteratives a round brings, and when each comes."""

import pytest

from tests.fights import HIT, HOLD, fight, natural, soldier, weapon

GORM = soldier("Gorm")
CHARGE = {"do": "charge"}


def routines(rate, orders=(), mode="early", rounds=6):
    """How many attacks it makes in each round."""
    rules = {"preset": "phased", "extra_attack": mode}
    played = fight(
        rules, soldier("Ida", multi_attack=rate), GORM, orders={"Ida": list(orders)}, rounds=rounds
    )
    return [played.attacks("Ida", "round").count(number) for number in range(1, rounds + 1)]


@pytest.mark.parametrize(
    ("rate", "mode", "attacks"),
    [
        ("1/2", "early", [2, 1, 2, 1, 2, 1]),
        ("2 1/2", "early", [4, 3, 4, 3, 4, 3]),
        ("1/2", "late", [1, 2, 1, 2, 1, 2]),
        ("1/4", "late", [1, 1, 1, 2, 1, 1]),
    ],
)
def test_m2_a_fraction_pays_at_the_start_or_the_end_of_its_cycle(rate, mode, attacks):
    assert routines(rate, mode=mode) == attacks


def test_m2_abstaining_starts_the_count_again():
    assert routines("1/3", [None, HOLD]) == [2, 0, 2, 1, 1, 2]


def test_m2_a_charge_advances_a_running_count_but_does_not_start_one():
    assert routines("1/2", [CHARGE, None, None, CHARGE]) == [1, 2, 1, 1, 1, 2]


def test_m2_a_round_lost_to_stun_advances_the_count():
    rules = {"preset": "stunlock", "extra_attack": "early"}
    ida = soldier("Ida", multi_attack="1/3", hp=40)
    played = fight(rules, ida, soldier("Gorm", weapon(10)), rolls={"Gorm": [HIT]}, rounds=4)
    assert played.attacks("Ida", "round") == [1, 1, 3, 4, 4]


def test_m2_counting_late_a_round_without_attacking_is_passed_over():
    assert routines("1/2", [None, HOLD, HOLD], "late") == [1, 0, 0, 2, 1, 2]


@pytest.mark.parametrize(
    ("iteratives", "phases"),
    [
        (0, "low"),
        (1, "first last"),
        (2, "first between last"),
        (3, "first high low last"),
        (4, "first high between low last"),
        (6, "first high between between between low last"),
    ],
)
def test_m4_routines_take_their_slots_whatever_the_dice_say(iteratives, phases):
    played = fight("phased", soldier("Ida", multi_attack=iteratives), GORM, dice=(2, 5))
    assert played.attacks("Ida", "phase") == phases.split()
    assert len(set(played.attacks("Ida", "beat"))) == iteratives + 1


def test_m4_high_holds_whoever_reaches_the_highest_side_die():
    wardens = [soldier("Ida"), soldier("Bram", init=3)]
    played = fight("phased", wardens, [soldier("Vex", init=-1), GORM], dice=(2, 4))
    assert played.order == ["high Bram, high Gorm, low Vex, low Ida"]


def test_m4_an_encounter_may_override_a_row_of_the_slot_table():
    rules = {"preset": "phased", "slots": {"2": ["first", "high", "low"]}}
    wardens = [soldier("Ida", multi_attack=2), soldier("Bram", multi_attack=1)]
    played = fight(rules, wardens, GORM)
    assert played.attacks("Ida", "phase") == ["first", "high", "low"]
    assert played.attacks("Bram", "phase") == ["first", "last"]
    assert "M4.overridden" in played.why("Ida")


def test_m4_without_phases_every_routine_comes_in_one_beat_on_the_own_turn():
    played = fight("stunlock", soldier("Ida", multi_attack=2), GORM, dice=(2, 5))
    assert (played.order, len(played.events("attack", "Ida"))) == (["Gorm, Ida"], 3)


def duel(ida, gorm, dice, rules="phased"):
    """Each is given as its iteratives and its attack."""
    sides = (soldier(name, attack, multi_attack=n) for name, (n, attack) in (("Ida", ida), ("Gorm", gorm)))
    return fight(rules, *sides, dice=dice).order[0]


FAST, SLOW = weapon(speed=3), weapon(speed=8)


@pytest.mark.parametrize(
    ("ida", "gorm", "dice", "opening"),
    [
        ((2, SLOW), (1, FAST), (1, 6), "first Ida, first Gorm"),
        ((1, SLOW), (1, FAST), (4, 3), "first Ida, first Gorm"),
        ((1, SLOW), (1, FAST), (3, 3), "first Gorm, first Ida"),
        ((1, SLOW), (1, SLOW), (3, 3), "first Gorm+Ida"),
    ],
)
def test_m5_first_goes_by_iteratives_then_score_then_speed(ida, gorm, dice, opening):
    assert duel(ida, gorm, dice).startswith(opening)


@pytest.mark.parametrize(
    ("ida", "gorm", "ending"),
    [
        ((1, FAST), (2, SLOW), "last Gorm, last Ida"),
        ((1, SLOW), (1, FAST), "last Gorm, last Ida"),
        ((1, SLOW), (1, SLOW), "last Gorm+Ida"),
    ],
)
def test_m6_among_iteratives_initiative_does_not_count(ida, gorm, ending):
    assert duel(ida, gorm, (6, 1)).endswith(ending)


def test_m6_iteratives_open_high_and_low():
    played = fight("phased", soldier("Ida", multi_attack=3), [GORM, soldier("Vex", init=-2)], dice=(1, 6))
    assert played.order == ["first Ida, high Ida, high Gorm, low Ida, low Vex, last Ida"]


@pytest.mark.parametrize(
    ("attack", "order"),
    [
        ({"name": "club"}, "high Ida, high Gorm"),
        ({"name": "club", "speed": 6}, "high Gorm, high Ida"),
        ({"name": "scimitar"}, "high Gorm+Ida"),
        (natural(1, speed=1), "high Gorm+Ida"),
    ],
)
def test_m7_speed_is_the_attacks_own_or_the_tables_or_5_and_a_natural_attack_stays_tied(attack, order):
    assert duel((0, attack), (0, weapon()), (3, 3)) == order


def test_m7_speed_does_not_sort_allies():
    played = fight("phased", [soldier("Ida", SLOW), soldier("Bram", FAST)], GORM)
    assert played.order == ["high Ida, high Bram, low Gorm"]


def test_m7_under_side_once_an_ordinary_tie_stays_simultaneous():
    assert duel((0, FAST), (0, SLOW), (3, 3), "blended") == "high Gorm+Ida"
