import pytest

from rules_core.analysis.head_count import MOST_IN_GROUP, STAGES, HeadCount
from rules_core.analysis.simulation import Ending, Tally
from tests.analysis.helpers import scenario_of

HERO = {"name": "Wren", "hp": 30, "ac": 3, "attacks": [{"name": "long sword"}]}
ORCS = {
    "name": "Orc",
    "count": 3,
    "hp": [4, 5, 6],
    "wounds": [0, 1, 2],
    "ac": 6,
    "attacks": [{"name": "spear"}],
}


def search_for(side, figure):
    encounter = scenario_of([HERO], [ORCS]).encounter
    return HeadCount(encounter, encounter.sides[side].combatants[0], figure)


def finished(search, chance_at):
    """Answer the search from a known curve."""
    while wanted := search.wanted():
        count, fights = wanted
        wins = round(chance_at(count) * len(fights))
        endings = {Ending("Party", 1, 0, 0): (wins, 0), Ending("Foes", 1, 0, 0): (len(fights) - wins, 0)}
        search.record(count, Tally(endings))
    return search.answer()


@pytest.mark.parametrize("crossing", [1, 2, 3, 4, 13, 97, MOST_IN_GROUP])
def test_the_first_count_below_the_figure_is_found(crossing):
    search = search_for(1, 0.75)
    assert finished(search, lambda count: 0.8 if count < crossing else 0.7)["count"] == crossing
    assert search.trials[crossing][1] == STAGES[-1]


def test_counts_far_from_the_figure_get_few_fights():
    search = search_for(1, 0.5)
    answer = finished(search, lambda count: max(0, 1 - count / 21))
    assert (
        answer["sentence"]
        == "At Orc × 11 the chance for the party drops below 50%: 52.4% against 10, 47.6% against 11."
    )
    assert search.trials[3][1] == STAGES[0]


def test_more_allies_raise_the_chance():
    answer = finished(search_for(0, 0.9), lambda count: min(1, count / 7))
    assert answer["count"] == 7
    assert "reaches 90%" in answer["sentence"]


def test_a_party_that_no_count_can_beat_is_told_so():
    answer = finished(search_for(1, 0.5), lambda count: 1)
    assert answer["count"] is None
    assert f"Orc × {MOST_IN_GROUP}" in answer["sentence"]


@pytest.mark.parametrize(("count", "hp", "wounds"), [(1, (4,), (0,)), (5, (4, 5, 6, 4, 5), (0, 1, 2, 0, 0))])
def test_listed_hit_points_repeat_and_newcomers_are_unwounded(count, hp, wounds):
    group = search_for(1, 0.5).with_count(count).sides[1].combatants[0]
    assert (group.count, group.hp, group.wounds) == (count, hp, wounds)
