"""I1-I3."""

import pytest

from tests.fights import fight, hero, soldier

IDA, GORM = soldier("Ida"), soldier("Gorm")


def meeting(rules, wardens_die, reavers_die, ida=IDA, gorm=GORM, **fields):
    rolls = {"Wardens": {"surprise": [wardens_die]}, "Reavers": {"surprise": [reavers_die]}}
    return fight(rules, ida, gorm, rolls=rolls, **{"meeting": "chance"} | fields)


@pytest.mark.parametrize(
    ("fields", "rollers"),
    [
        ({"meeting": "expected"}, []),
        ({"meeting": "chance"}, ["Wardens", "Reavers"]),
        ({"meeting": "ambush", "ambusher": "Wardens"}, ["Reavers"]),
    ],
)
def test_i1_surprise_is_rolled_only_by_those_who_do_not_expect_the_meeting(fields, rollers):
    played = meeting("stunlock", 1, 1, **fields)
    assert [(event["side"], event["round"]) for event in played.events("surprise")] == [
        (side, 0) for side in rollers
    ]


@pytest.mark.parametrize(("on", "die", "surprised"), [(None, 2, 1), (None, 3, 0), (4, 4, 1), (1, 2, 0)])
def test_i1_a_side_is_surprised_on_1_or_2_or_on_its_own_number(on, die, surprised):
    played = meeting("stunlock", die, 6, {"surprised_on": on, "combatants": [IDA]})
    assert played.order == ["Gorm, Ida" if surprised else "Ida, Gorm"]


def test_i1_the_referee_may_declare_a_side_surprised():
    played = fight("phased", {"surprised": True, "combatants": [IDA]}, GORM)
    assert played.order == ["high Gorm"]


def test_i2_under_side_once_surprise_loses_the_initiative_for_good_and_no_die_is_rolled():
    played = meeting("blended", 2, 5, IDA | {"init": 9}, rounds=3)
    assert played.order == ["high Gorm", "high Gorm, low Ida", "high Gorm, low Ida"]
    assert [event["rolls"] for event in played.events("initiative")] == [[]]


def test_i2_under_side_each_round_surprise_is_over_after_round_1():
    assert meeting("phased", 2, 5, rounds=2).order == ["high Gorm", "high Ida, low Gorm"]


def test_i2_without_a_surprise_round_the_surprised_act_late_with_no_early_slot():
    rules = {"preset": "phased", "surprise_round": False}
    played = meeting(rules, 1, 5, IDA | {"multi_attack": 1})
    assert played.order == ["high Gorm, low Ida, last Ida"]


def test_i2_under_individual_initiative_the_roll_counts_from_round_2():
    rules = {"preset": "pathfinder", "surprise_round": False}
    assert meeting(rules, 1, 5, hero("Ida"), hero("Gorm"), rounds=2).order == ["Gorm, Ida", "Ida, Gorm"]


def test_i3_when_all_are_surprised_they_recover_and_no_round_is_spent():
    played = meeting("phased", 1, 2, dice=(3, 4))
    assert [event["round"] for event in played.events("recover")] == [0]
    assert played.order == ["high Gorm, low Ida"]


def test_i3_when_nobody_is_surprised_initiative_is_rolled():
    assert meeting("phased", 3, 6, dice=(5, 4)).order == ["high Ida, low Gorm"]
