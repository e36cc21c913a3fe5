import re

import pytest

from rules_core.analysis.histogram import histogram
from rules_core.analysis.omissions import left_out, omissions
from rules_core.analysis.setting import assumptions
from rules_core.analysis.shares import interval, plainly
from rules_core.api.odds import outline
from rules_core.formats.paste import read_paste
from tests.analysis.helpers import encounter_of, scenario_of


@pytest.mark.parametrize(
    ("share", "words"),
    [
        (0, "less than 1 time in 100"),
        (0.049, "1 time in 20"),
        (0.26, "1 time in 4"),
        (0.5, "1 time in 2"),
        (0.66, "2 times in 3"),
        (0.026, "1 time in 40"),
        (0.9, "9 times in 10"),
        (1, "more than 99 times in 100"),
    ],
)
def test_a_share_is_said_as_an_everyday_fraction(share, words):
    assert plainly(share, "en") == words


def test_the_fraction_agrees_with_the_figure():
    for share in (n / 1000 for n in range(10, 991)):
        part, whole = map(int, re.findall(r"\d+", plainly(share, "en")))
        assert abs(part / whole - share) <= min(0.015, 0.07 * min(share, 1 - share)) + 1e-9, share


def test_an_interval_is_wilsons():
    assert interval(81, 263) == pytest.approx((0.2553, 0.3662), abs=5e-5)
    assert interval(0, 20) == pytest.approx((0, 0.1611), abs=5e-5)
    assert interval(4802, 9604) == pytest.approx((0.49, 0.51), abs=1e-5)


def test_a_histogram_keeps_zero_apart_and_loses_no_chance():
    rows = histogram({0: 0.5, 1: 0.1, 4: 0.2, 6: 0.1999, 50: 0.0001}, 3)
    assert [(row["label"], round(row["chance"], 4)) for row in rows] == [
        ("0", 0.5),
        ("1-2", 0.1),
        ("3-4", 0.2),
        ("5+", 0.2),
    ]


def test_what_is_not_modelled_is_named_once_for_each_group():
    sting = {"name": "sting", "damage": "1d4", "effect": "poison"}
    wasps = {
        "name": "Wasp",
        "count": 4,
        "hd": "2",
        "ac": 4,
        "attacks": [sting],
        "notes": "Spells: sleep\nFlies",
    }
    scenario = scenario_of([{"name": "Wren", "hp": 9, "ac": 5}], [wasps], targeting="focused")
    assert [omission["text"] for omission in omissions(scenario, "en")] == [
        "Wasp: poison.",
        "Wasp: note “Spells: sleep / Flies”.",
        "Wren has no attack, and deals no damage here.",
    ]
    assert any("the most attackers" in text for text in assumptions(scenario, "en"))


WREN = {"name": "Wren", "hp": 9, "ac": 5, "attacks": [{"name": "club"}]}
DRAKE = """Drake CR 5
AC 17; hp 50 (6d12+12)
Fort +7, Ref +6, Will +5
Speed 30 ft., fly 90 ft. (poor)
Melee bite +9 (2d6+4 plus trip)
Spells Prepared (CL 5th)
1st—magic missile, alarm, erase, wish
Base Atk +6; CMB +10; CMD 21
Treasure standard"""


def headline(*foes, lang="en", **fields):
    found = left_out(omissions(scenario_of([WREN], list(foes), "pathfinder", **fields), lang), lang)
    return found and found["line"]


@pytest.mark.parametrize("lang", ["en", "ja"])
def test_the_headline_names_what_an_import_left_unplayed_and_nothing_else(lang):
    drake = read_paste(DRAKE, [], lang).creatures[0].combatant | {"tactics": "powers"}
    assert drake["attacks"][0]["effect"] == "trip"
    said = {
        "en": "Leaves out Drake’s flight and wish.",
        "ja": "計算外: Drakeの飛行とwish。",
    }
    assert headline(drake, lang=lang) == said[lang]
    added_to = drake | {"notes": drake["notes"] + "\nIt hates elves."}
    assert "note “It hates elves”" in headline(added_to)


def test_notes_among_effects_unused_powers_and_morale_are_named():
    bite = {"name": "bite", "on_hit": [{"damage": "1d4"}, {"note": "swallow whole"}]}
    toad = WREN | {"name": "Toad", "attacks": [bite], "morale": 7, "powers": ["sleep"]}
    assert headline(toad) == "Leaves out Toad’s swallow whole and morale checks."
    assert (
        headline(toad | {"tactics": "weapons"}, morale=True) == "Leaves out Toad’s swallow whole and sleep."
    )
    assert headline(WREN | {"name": "Orc", "notes": "A long tale. " * 20}) == "Leaves out Orc’s notes."
    assert not headline(WREN | {"name": "Orc"})


def test_what_cannot_change_a_fight_is_not_named_whichever_release_flagged_it():
    flagged = "Not played: trap sense +2; Amphibious; woodland stride; Tactics; scroll of knock"
    toad = WREN | {"name": "Toad", "notes": flagged, "powers": [{"name": "detect magic", "uses": 1}]}
    assert not headline(toad)
    assert headline(toad | {"notes": f"{flagged}; flight"}) == "Leaves out Toad’s flight."


def test_the_line_names_the_weightiest_two_and_opens_into_all_by_owner():
    hag = WREN | {"name": "Hag", "notes": "Not played: other notes; evil eye; weakness"}
    scenario = scenario_of([WREN, {"name": "Odo", "hp": 9, "ac": 5}], [hag])
    assert left_out(omissions(scenario, "en"), "en") == {
        "line": "Leaves out Odo’s attacks (none listed), Hag’s evil eye and 2 more.",
        "items": ["Hag: other notes; evil eye; weakness.", "Odo: attacks (none listed)."],
    }


def test_a_campaign_gets_the_partys_share_apart_from_each_rooms():
    squire = WREN | {"henchman": True, "notes": "Not played: lay on hands"}
    found = outline({"encounter": encounter_of([squire], [WREN | {"name": "Orc"}]), "lang": "en"})
    assert found["left_out_of_party"]["line"] == "Every verdict leaves out Wren’s lay on hands."
    assert found["left_out_of_foes"]["line"] == "Leaves out morale checks."


def test_flight_and_other_weapons_are_left_out_only_with_no_ground():
    sting = {"name": "sting", "attacks": [{"name": "sting", "effect": "venom"}]}
    wyvern = WREN | {"name": "Wyvern", "fly": 60, "alternatives": [sting]}

    def named(**fields):
        return [each["what"] for each in omissions(scenario_of([WREN], [wyvern], **fields), "en")]

    assert (named(), named(ground={})) == (["flight", "sting"], ["venom"])
