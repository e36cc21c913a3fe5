"""A1: moving an encounter between the armour scales."""

from itertools import permutations

import pytest

from rules_core import read_encounter, run
from rules_core.encounter.convert import change_rules, convert_combatant
from rules_core.encounter.switches import PRESETS
from tests.encounters import random_encounter
from tests.fights import encounter, hero, soldier


def test_a1_ac_and_thac0_convert_by_taking_them_from_20():
    converted = convert_combatant({"ac": -2, "touch_ac": "7", "thac0": 13, "dex": 16}, "ascending")
    assert converted == {"ac": 22, "touch_ac": 13, "attack_bonus": 7, "dex": 16}


def test_what_is_not_yet_a_number_stays_as_typed():
    assert convert_combatant({"ac": "plate", "thac0": "?"}, "ascending") == {
        "ac": "plate",
        "attack_bonus": "?",
    }


@pytest.mark.parametrize(("first", "second"), list(permutations(PRESETS, 2)))
def test_changing_the_preset_and_changing_it_back_loses_nothing(first, second):
    ida = soldier("Ida", flat_footed_ac=6, multi_attack="1/2", notes="owes 4 gp")
    if PRESETS[first].armour == "ascending":
        ida = convert_combatant(ida, "ascending")
    data = encounter({"preset": first}, ida, hero("Gorm", con=14))
    assert change_rules(change_rules(data, {"preset": second}), {"preset": first}) == data


def test_on_a_ground_speeds_move_to_the_other_games_scale_and_back():
    ida, wyvern = soldier("Ida", move=60, at=-30), soldier("Wyvern", game="old_school", fly=240)
    data = encounter(
        {"preset": "phased"}, ida, [wyvern, soldier("Bat", fly="180 ft")], ground={"distance": 90}
    )
    converted = change_rules(data, {"preset": "pathfinder"})
    entries = [entry for side in read_encounter(converted).sides for entry in side.combatants]
    assert [entry.speeds_in("pathfinder") for entry in entries] == [(20, 0), (None, 80), (None, 60)]
    assert (converted["ground"], entries[0].at) == ({"distance": 90}, -30)
    assert change_rules(converted, {"preset": "phased"})["sides"][0] == data["sides"][0]


def test_the_other_armour_scale_gives_the_same_fight():
    for seed in range(40):
        data = random_encounter(seed)
        other = "ascending" if data["rules"]["armour"] == "descending" else "descending"
        converted = change_rules(data, data["rules"] | {"armour": other})
        assert (
            run(read_encounter(converted), seed, rounds=5).hp == run(read_encounter(data), seed, rounds=5).hp
        )
