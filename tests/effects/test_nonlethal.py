"""Nonlethal damage knocks out without killing (rule A6)."""

import pytest

from tests.effects.helpers import PRESETS, hexed, struck


def sapped(damage, rules="pathfinder", attack=(), **fields):
    return struck(
        rules=rules, attack={"damage": str(damage), "properties": "nonlethal", **dict(attack)}, **fields
    )


def fate(played):
    return [event["outcome"] for event in played.events("down", "Bob")]


@pytest.mark.parametrize("rules", PRESETS)
def test_it_fells_a_foe_who_would_die_at_zero_without_killing_or_bleeding(rules):
    played = sapped(9, rules, bob={"hp": 6}, bleeding=True)
    assert (fate(played), played.winner) == (["falls"], "Wardens")
    assert "A6.nonlethal" in played.why("Ann")


@pytest.mark.parametrize(
    ("damage", "extra", "outcome"),
    [(11, None, "falls"), (12, None, "dies"), (2, "5", "falls"), (2, "6", "dies")],
)
def test_extra_dice_and_whatever_passes_full_hit_points_are_lethal(damage, extra, outcome):
    assert fate(sapped(damage, attack={"extra": extra}, bob={"hp": 6})) == [outcome]


def test_it_does_nothing_to_the_undead_and_knocks_out_the_ferocious():
    assert sapped(9, bob={"hp": 6, "traits": "undead"}).lost("Bob") == 0
    assert fate(sapped(7, bob={"hp": 6, "dies_at": -12, "traits": "ferocity"})) == ["falls"]


@pytest.mark.parametrize(("wounds", "regained"), [(15, 8), (11, 5), (10, 4)])
def test_healing_mends_as_much_of_it_again(wounds, regained):
    bob = {"hp": 20, "wounds": wounds, "lingering": {"losses": {"nonlethal": 10}}}
    assert hexed({"heal": "4"}, rules="pathfinder", bob=bob).lost("Bob") == -regained
