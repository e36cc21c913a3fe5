import gc
import json
import tracemalloc
from itertools import pairwise

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rules_core.analysis.forecast import compare, forecast
from rules_core.analysis.scenario import Scenario, fight_seed, varied
from rules_core.analysis.shares import interval
from rules_core.analysis.simulation import Ending, Tally, simulate
from rules_core.encounter import limits, read_encounter
from rules_core.encounter.fields import TARGETINGS
from rules_core.encounter.reader import read_combatant
from rules_core.encounter.switches import PRESETS
from rules_core.examples import examples
from rules_core.fight.play import play
from rules_core.fight.roster import changing, enlist
from rules_core.fight.run import run
from rules_core.table.table import Table
from tests.analysis.helpers import duel, odds_of, scenario_of

EXAMPLES = {example["preset"]: read_encounter(example["encounter"]) for example in examples()}
ORCS = {"name": "Orc", "count": 3, "hd": "1", "ac": 6, "attacks": [{"name": "spear"}]}
CAPTAIN = {"name": "Captain", "hd": "2", "ac": 5, "multi_attack": "1/2", "attacks": [{"name": "long sword"}]}


def ending_of(fight, party="Party"):
    players = [fighter for fighter in fight.fighters if fighter.side.team == party]
    fallen, dead = sum(f.hp <= 0 for f in players), sum(f.dead for f in players)
    return fight.winner, fight.round, fallen, dead if fight.winner in (party, None) else fallen


def resolved(encounter, seed):
    table = Table.start(encounter, seed)
    table.do({"do": "resolve"})
    return table.fight


@pytest.mark.parametrize("preset", PRESETS)
def test_a_mirror_match_comes_out_even(preset):
    rules = {"preset": preset, "armour": "descending"}
    tally = simulate(scenario_of([CAPTAIN, ORCS], [CAPTAIN, ORCS], rules, players=False), 1, 2000)
    low, high = interval(tally.wins("Party"), tally.wins("Party") + tally.wins("Foes"), z=3)
    assert low < 0.5 < high
    assert tally.wins(None) < 100


@pytest.mark.parametrize("preset", PRESETS)
def test_the_simulator_agrees_with_the_exact_odds_within_its_interval(preset):
    attacker = {"bab": 8, "haste": True, "attacks": [{"name": "blade", "damage": "1d10+4", "bonus": 12}]}
    scenario = duel(
        attacker, {"ac": 1, "hp": None, "hd": "4", "dr": 2}, {"preset": preset, "armour": "descending"}
    )
    found = forecast(scenario, 1, simulate(scenario, 1, 1500))
    low, high = interval(round(found["lengths"][1] * 1500), 1500, z=3)
    assert low < odds_of(scenario).fell < high


@pytest.mark.parametrize("targeting", TARGETINGS)
@pytest.mark.parametrize("preset", PRESETS)
def test_a_simulated_fight_replayed_with_the_log_on_ends_the_same_way(preset, targeting):
    encounter = varied(EXAMPLES[preset], targeting=targeting)
    for index in range(5):
        tally, seed = simulate(Scenario(encounter), 7, 1, index), fight_seed(7, index)
        fight, (ending,) = resolved(encounter, seed), tally.endings
        assert (fight.winner, fight.round) == ending[:2]
        assert [fighter.dealt for fighter in fight.fighters] == tally.dealt
        assert [hp > 0 for hp in run(encounter, seed).hp.values()] == tally.up


@settings(max_examples=15, derandomize=True, deadline=None)
@given(st.lists(st.integers(0, 40), max_size=5), st.randoms())
def test_a_run_gives_the_same_forecast_however_it_is_split(cuts, shuffler):
    scenario = scenario_of([CAPTAIN], [ORCS])
    edges = sorted([0, *cuts, 40])
    parts = [simulate(scenario, 3, end - first, first) for first, end in pairwise(edges)]
    shuffler.shuffle(parts)
    total = sum((Tally.from_json(json.loads(json.dumps(part.to_json()))) for part in parts), Tally())
    assert forecast(scenario, 3, total) == forecast(scenario, 3, simulate(scenario, 3, 40))


def test_runs_with_neighbouring_seeds_share_no_fight_and_every_seed_can_be_typed():
    assert not {fight_seed(1, index) for index in range(1000)} & {
        fight_seed(2, index) for index in range(1000)
    }
    assert 0 <= fight_seed(limits.SEED, 9_999_999) <= limits.SEED


def test_the_typical_and_the_worst_fight_are_what_they_claim():
    scenario = scenario_of([{**CAPTAIN, "count": 3}], [ORCS])
    tally = simulate(scenario, 1, 300)
    found = forecast(scenario, 1, tally)
    typical, worst = (
        Ending(*ending_of(resolved(scenario.encounter, found[key]))) for key in ("typical", "worst")
    )
    assert typical.winner == "Party"
    assert tally.endings[typical][0] > 10
    assert worst.winner != "Party"
    assert (worst.dead, worst.fallen) == max((ending.dead, ending.fallen) for ending in tally.endings)


def test_the_fallen_of_a_beaten_party_count_as_dead():
    giant = {"name": "Giant", "hp": 500, "ac": 0, "thac0": 1, "attacks": [{"name": "club", "damage": "8"}]}
    scenario = scenario_of([{"name": "Wren", "hp": 5, "ac": 10}], [giant], "phased")
    found = forecast(scenario, 1, simulate(scenario, 1, 50))
    assert [found[key]["value"] for key in ("wins", "falls", "dies")] == [0, 1, 1]
    assert [(c["up"], c["alive"], c["dealt"]) for c in found["combatants"]] == [(0, 0, 0), (1, 1, 8)]
    assert found["sentence"].startswith("The party wins less than 1 time in 100; someone falls more than 99")


def test_the_fallen_of_a_winning_party_are_alive():
    ogre = {"name": "Ogre", "hp": 30, "ac": 9, "thac0": 1, "attacks": [{"name": "club", "damage": "8"}]}
    hero = {"name": "Hero", "hp": 500, "ac": 9, "thac0": 1, "attacks": [{"name": "axe", "damage": "5"}]}
    scenario = scenario_of([{"name": "Wren", "hp": 5, "ac": 10}, hero], [ogre], "phased")
    found = forecast(scenario, 1, simulate(scenario, 1, 50))
    assert (found["wins"]["value"], found["dies"]["value"], found["combatants"][0]["alive"]) == (1, 0, 1)
    assert found["falls"]["value"] > 0


def test_a_fight_that_nobody_can_win_is_a_draw():
    scenario = scenario_of([{"name": "Wren", "hp": 5, "ac": 10}], [{"name": "Post", "hp": 5, "ac": 10}])
    found = forecast(scenario, 1, simulate(scenario, 1, 3))
    assert (found["draws"]["value"], found["rounds"]["value"]) == (1, 100)


def under_way():
    table = Table.start(EXAMPLES["blended"], 5)
    for _ in range(2):
        table.do({"do": "round"})
    return table


def test_a_fight_under_way_is_played_on_from_where_it_stands_and_is_left_untouched():
    table = under_way()
    before = json.dumps(table.save())
    scenario = Scenario(table.encounter, table.state)
    dealt_before = [fighter.dealt for fighter in table.fight.fighters]
    assert any(dealt_before)
    for index in range(5):
        tally = simulate(scenario, 2, 1, index)
        ended = table.play_out(fight_seed(2, index)).fight
        assert list(tally.endings) == [ending_of(ended)]
        assert tally.dealt == [f.dealt - dealt for f, dealt in zip(ended.fighters, dealt_before, strict=True)]
    assert json.dumps(table.save()) == before


def test_one_who_is_already_down_is_not_counted_as_falling():
    party = [{**CAPTAIN, "hd": None, "hp": 500}, {"name": "Wren", "hp": 5, "wounds": 5, "ac": 10}]
    scenario = scenario_of(party, [ORCS])
    assert forecast(scenario, 1, simulate(scenario, 1, 20))["falls"]["value"] == 0


def compared(changes):
    brute = {"name": "Brute", "hp": 12, "ac": 6, "thac0": 15, "attacks": [{"name": "maul", "damage": "1d10"}]}
    own = scenario_of([brute], [{**brute, "multi_attack": "1/2"}], "phased")
    other = Scenario(varied(own.encounter, changes))
    return compare(own.encounter, *(forecast(each, 1, simulate(each, 1, 1500)) for each in (own, other)))


def test_a_rule_that_matters_is_beyond_chance():
    found = compared({"extra_attack": "late"})
    assert 0 < found["wins"]["low"] < found["wins"]["value"] < found["wins"]["high"]
    assert "That is beyond chance" in found["sentence"]


def test_a_rule_that_never_comes_up_makes_no_difference():
    found = compared({"surprise_round": False})
    assert [(found[key]["value"], found[key]["beyond_chance"]) for key in ("wins", "rounds")] == [
        (0, False)
    ] * 2


def test_memory_does_not_grow_with_the_number_of_fights():
    scenario = scenario_of([CAPTAIN], [{**ORCS, "count": 2}])
    simulate(scenario, 1, 300)
    held = []
    for fights in (100, 1000):
        tracemalloc.start()
        tally = simulate(scenario, 2, fights)
        gc.collect()
        held.append(tracemalloc.get_traced_memory()[0])
        tracemalloc.stop()
        assert tally.fights == fights
    assert held[1] - held[0] < 20_000


def test_the_simulator_rolls_a_subtracted_die_as_the_exact_odds_do():
    attacker = {"thac0": 5, "attacks": [{"name": "cursed blade", "damage": "1d6-1d4+4"}]}
    scenario = duel(attacker, {"ac": 10, "hp": 5}, "phased")
    found = forecast(scenario, 1, simulate(scenario, 1, 1000))
    low, high = interval(round(found["lengths"][1] * 1000), 1000, z=3)
    assert low < odds_of(scenario).fell < high


def test_one_who_joins_in_mid_fight_is_played_and_has_no_figures_of_its_own(monkeypatch):
    wren = {"name": "Wren", "hp": 9, "ac": 5, "attacks": [{"name": "club"}]}
    wolf = read_combatant(wren | {"name": "Wolf", "hp": 900, "attacks": [{"damage": "50"}]})

    def play_with_a_newcomer(fight, dice):
        play(fight, dice, 1)
        with changing(fight):
            enlist(fight, fight.sides[1], wolf, ["Wolf"])
        play(fight, dice)

    monkeypatch.setattr("rules_core.analysis.simulation.play", play_with_a_newcomer)
    scenario = scenario_of([wren | {"hp": 30}], [wren | {"name": "Druid", "hp": 30}])
    found = forecast(scenario, 1, simulate(scenario, 1, 10))
    assert [each["name"] for each in found["combatants"]] == ["Wren", "Druid"]
    assert (found["wins"]["value"], found["at_risk"]["cause"]) == (0, "Wolf")
