"""Encounter files: defaults, names, forgiving values, and errors that name the place."""

import json

import pytest

from rules_core import InputError, read_encounter, run
from rules_core.encounter.switches import PRESETS
from rules_core.formats.files import decode, parse_json
from tests.fights import encounter, soldier, weapon


def with_foes(*foes, rules="phased", **fields):
    return encounter(rules, soldier("Ida"), list(foes), **fields)


def foe(**fields):
    return read_encounter(with_foes(soldier("Gorm") | fields)).sides[1].combatants[0]


def problems(data):
    with pytest.raises(InputError) as raised:
        read_encounter(data)
    return [(problem.key, problem.path) for problem in raised.value.problems]


def names(*foes):
    return list(run(read_encounter(with_foes(*foes)), 0, rounds=0).hp)[1:]


def test_the_default_rules_are_blended_and_a_switch_overrides_its_preset():
    assert read_encounter(with_foes(soldier("Gorm"), rules=None)).rules == PRESETS["blended"]
    rules = read_encounter(with_foes(soldier("Gorm"), rules={"preset": "pathfinder", "stun": True})).rules
    assert (rules.stun, rules.initiative) == (True, "individual")


def test_phases_with_individual_initiative_are_refused_with_the_reason():
    data = with_foes(soldier("Gorm"), rules={"preset": "unchained", "timing": "phased"})
    assert problems(data) == [("error.phased_individual", ("rules", "timing"))]


def test_creatures_with_names_of_their_own_get_no_number():
    assert names(soldier("Fang"), soldier("Ash")) == ["Fang", "Ash"]


def test_creatures_alike_are_numbered_whether_counted_or_listed():
    sailors = [f"Sailor {number}" for number in (1, 2, 3, 4)]
    assert names(soldier("Sailor", count=4)) == sailors
    assert names(soldier("Sailor"), soldier("Sailor", count=2), soldier("Sailor")) == sailors


def test_numbering_steps_round_a_name_that_is_taken():
    assert names(soldier("Sailor", count=2), soldier("Sailor 2")) == ["Sailor 1", "Sailor 3", "Sailor 2"]


def test_numbers_stay_as_they_were_after_deaths():
    data = encounter("phased", soldier("Ida", weapon(400, bonus=20)), soldier("Sailor", count=4))
    log = run(read_encounter(data), 3).log
    assert [event["actor"] for event in log if event["type"] == "down"] == [
        f"Sailor {n}" for n in (1, 2, 3, 4)
    ]


@pytest.mark.parametrize(
    ("hd", "thac0"),
    [
        ("1/2", 21),
        ("1-2", 21),
        ("1-1", 20),
        ("1", 19),
        ("1+2", 18),
        ("3+3", 16),
        ("4", 15),
        ("17", 7),
        ("30", 2),
    ],
)
def test_hit_dice_give_the_thac0_when_there_is_none(hd, thac0):
    assert foe(hd=hd, thac0=None).thac0 == thac0


def test_a10_hit_dice_are_rolled_afresh_for_each_fight_and_give_at_least_1():
    read = read_encounter(with_foes(soldier("Gorm", hp=None, hd="1-3")))
    assert {run(read, seed, rounds=0).hp["Gorm"] for seed in range(60)} == {1, 2, 3, 4, 5}


def test_hit_points_may_be_listed_one_for_each():
    result = run(read_encounter(with_foes(soldier("Rat", count=2, hp=[3, 4], wounds=[1, 0]))), 0, rounds=0)
    assert (result.hp["Rat 1"], result.hp["Rat 2"]) == (2, 4)


@pytest.mark.parametrize(
    ("name", "speed", "damage", "rate"),
    [
        ("Halberd +2", 9, "1d10+2", None),
        ("rusty shortswords", 3, "1d6", None),
        ("ｌｏｎｇ ｂｏｗ", 5, "1d6", 2),
    ],
)
def test_a_weapons_name_fills_in_its_speed_damage_and_rate(name, speed, damage, rate):
    attack = foe(attacks=[{"name": name}]).attacks[0]
    assert (attack.speed, str(attack.damage), attack.rate) == (speed, damage, rate)


def test_numbers_typed_as_text_and_text_typed_as_numbers_give_the_same_fight():
    clean = soldier(
        "7", weapon("3", bonus=1), count=2, hd="4", hp=[9, 12], ac=-1, multi_attack="1/2", rear=True
    )
    typed = {
        **clean,
        "name": 7,
        "count": "２",
        "hd": 4,
        "hp": "9, 12",
        "ac": "−1",
        "thac0": 16.0,
        "multi_attack": 0.5,
        "rear": "Yes",
        "attacks": [{"name": "prong", "damage": 3, "bonus": "+1"}],
    }
    assert run(read_encounter(with_foes(typed)), 4) == run(read_encounter(with_foes(clean)), 4)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be"])
@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_a_file_reads_the_same_however_it_was_saved(encoding, newline):
    data = with_foes(soldier("Görm 鬼"))
    saved = json.dumps(data, indent=2, ensure_ascii=False).replace("\n", newline).encode(encoding)
    assert parse_json(decode(saved)) == data


@pytest.mark.parametrize(
    ("data", "place", "nearest"),
    [
        (with_foes(soldier("Gorm"), meating="chance"), "meating", "meeting"),
        (with_foes(soldier("Gorm"), rules={"critical": "none"}), "rules.critical", "criticals"),
        (with_foes(soldier("Gorm", thaco=9)), "sides[1].combatants[0].thaco (Gorm)", "thac0"),
        (with_foes(soldier("Gorm", weapon(sped=3))), "sides[1].combatants[0].attacks[0].sped", "speed"),
        (
            with_foes(soldier("Gorm", multi_attack={"clas": 1})),
            "sides[1].combatants[0].multi_attack",
            "class",
        ),
    ],
)
def test_an_unknown_key_is_reported_with_the_nearest_known_one(data, place, nearest):
    with pytest.raises(InputError) as raised:
        read_encounter(data)
    assert str(raised.value).startswith(place)
    assert f"“{nearest}”" in str(raised.value)


@pytest.mark.parametrize(
    ("fields", "key", "place"),
    [
        ({"ac": None}, "error.required", ("ac",)),
        ({"ac": 4.5}, "error.whole", ("ac",)),
        ({"ac": True}, "error.whole", ("ac",)),
        ({"hp": None}, "error.no_hit_points", ("hp",)),
        ({"hp": [3, 4]}, "error.one_each", ("hp",)),
        ({"hp": "1,200"}, "error.hp_ambiguous", ("hp",)),
        ({"bab": 3}, "error.two_to_hits", ("bab",)),
        ({"multi_attack": "1/0"}, "error.fraction", ("multi_attack",)),
        ({"attacks": [weapon("1d6 fire")]}, "error.dice", ("attacks", 0, "damage")),
        ({"attacks": [{"name": "ladle"}]}, "error.no_damage", ("attacks", 0, "damage")),
        ({"attacks": [weapon(bonus=[6, 1])]}, "error.bonus_list", ("attacks", 0, "bonus")),
    ],
)
def test_a_wrong_value_is_an_error_on_its_own_field(fields, key, place):
    assert problems(with_foes(soldier("Gorm") | fields)) == [(key, ("sides", 1, "combatants", 0, *place))]


@pytest.mark.parametrize(
    ("data", "key"),
    [
        ([], "error.object"),
        (with_foes(), "error.no_foes"),
        (with_foes(soldier("Gorm"), format=2), "error.later_format"),
        (with_foes(soldier("Gorm"), meeting="ambush"), "error.no_ambusher"),
        (with_foes(soldier("Gorm"), meeting="ambush", ambusher="Rovers"), "error.unknown_side"),
        (with_foes(soldier("Gorm"), others=[{"name": "Reavers"}]), "error.side_twice"),
        (with_foes(soldier("Gorm"), rules={"slots": {"2": ["first", "last"]}}), "error.slots"),
        (with_foes(soldier("Gorm"), rules={"slots": {"1": ["last", "first"]}}), "error.slots"),
    ],
)
def test_an_encounter_that_cannot_be_played_is_refused(data, key):
    assert [found for found, _ in problems(data)] == [key]


def test_every_problem_is_reported_at_once():
    assert len(problems(with_foes(soldier("Gorm", ac="low", dex="high"), soldier("Vex", hp="many")))) == 3
