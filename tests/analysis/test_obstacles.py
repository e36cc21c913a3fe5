"""What makes the odds meaningless is said in their place."""

import pytest

from rules_core.analysis.forecast import forecast
from rules_core.analysis.obstacles import obstacle_before_play
from rules_core.analysis.simulation import simulate
from tests.analysis.helpers import scenario_of

ODO = {"name": "Odo", "hp": 9, "ac": 5}
WREN = ODO | {"name": "Wren", "attacks": [{"name": "club"}]}
ORC = WREN | {"name": "Orc"}
STATUE = ORC | {"name": "Statue", "harmed_by": "+1"}
ENCHANTED = WREN | {"attacks": [{"name": "club", "properties": "+1"}]}
MAGE = ODO | {"level": 9, "powers": ["magic missile"]}
PARALYSED = {"lingering": {"conditions": [{"condition": "paralysed"}]}}


def obstacle(party, foes, lang="en", **fields):
    scenario = scenario_of(party, foes, "phased", **fields)
    return forecast(scenario, 1, simulate(scenario, 1, 20), lang)["obstacle"]


@pytest.mark.parametrize(
    ("party", "foes", "text"),
    [
        ([ODO], [ORC], "No odds: nobody in the party has an attack."),
        ([ODO | {"powers": ["cure light wounds"]}], [ORC], "No odds: nobody in the party has an attack."),
        ([WREN, ODO], [ORC], "No odds: Odo has no attack."),
        ([WREN | {"wounds": 10}], [ORC], "No odds: all of the party are down."),
        ([WREN], [ORC | {"wounds": 9}], "No odds: the foes are all down."),
        ([WREN], [ODO], "No odds: no foe has an attack."),
    ],
)
def test_some_show_before_any_fight_is_played(party, foes, text):
    found = obstacle_before_play(scenario_of(party, foes, "phased").begin(), "en")
    assert found["text"] == text
    assert found["of_party"] == ("foe" not in text)
    assert obstacle(party, foes) == found


@pytest.mark.parametrize(
    ("party", "foes", "text"),
    [
        ([WREN], [ORC, STATUE], "No weapon of the party can harm Statue."),
        ([WREN | {"harmed_by": "+1"}], [STATUE], "No odds: nobody can harm anybody."),
        ([WREN | PARALYSED], [ORC], "No odds: nobody in the party can act."),
        ([WREN | {"hp": 5000}], [ORC | {"hp": 5000}], "No odds: most fights end with no winner."),
    ],
)
def test_others_show_in_how_the_fights_end(party, foes, text):
    assert obstacle(party, foes)["text"] == text
    assert obstacle(party, foes, "ja")["mend"].endswith("ください。")


@pytest.mark.parametrize(("proof", "draws"), [({"harmed_by": "+1"}, 3), ({"hp": 5000}, 10)])
def test_a_deadlock_takes_fewer_draws_to_show_if_its_cause_is_known(proof, draws):
    scenario = scenario_of([WREN | proof], [ORC | proof], "phased")
    found = [forecast(scenario, 1, simulate(scenario, 1, n))["deadlocked"] for n in (draws - 1, draws)]
    assert found == [False, True]


@pytest.mark.parametrize(
    ("party", "foes"),
    [
        ([MAGE], [ORC]),
        ([WREN, MAGE], [STATUE]),
        ([ENCHANTED], [STATUE]),
        ([WREN | {"count": 2}, ODO], [ORC]),
        ([WREN], [ORC, ODO]),
        ([WREN], [ODO, ORC | {"arrives": 2}]),
        ([WREN], [ORC | {"count": 20}]),
    ],
)
def test_a_fight_that_can_be_fought_has_none_however_hopeless(party, foes):
    assert obstacle(party, foes) is None
