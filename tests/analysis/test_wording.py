import pytest

from rules_core.analysis.histogram import histogram
from rules_core.analysis.omissions import assumptions, omissions
from rules_core.analysis.shares import interval, plainly
from tests.analysis.helpers import scenario_of


@pytest.mark.parametrize(
    ("share", "words"),
    [
        (0, "less than 1 time in 100"),
        (0.049, "1 time in 20"),
        (0.26, "1 time in 4"),
        (0.5, "1 time in 2"),
        (0.66, "2 times in 3"),
        (0.91, "9 times in 10"),
        (1, "more than 99 times in 100"),
    ],
)
def test_a_share_is_said_as_an_everyday_fraction(share, words):
    assert plainly(share, "en") == words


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
        "Wren has no attack, and deals no damage here.",
        'Wasp: the effect "poison".',
        'Wasp: the notes "Spells: sleep; Flies".',
    ]
    assert any("the most attackers" in text for text in assumptions(scenario, "en"))
