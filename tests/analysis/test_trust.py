"""What makes the headline worth trusting: fair targets, the dice entered, and when a run stops."""

import json
from random import Random

import pytest

from rules_core.analysis.forecast import forecast
from rules_core.analysis.precision import FEWEST, fights_wanted
from rules_core.analysis.scenario import Scenario, fight_seed, read_subject, varied
from rules_core.analysis.shares import interval
from rules_core.analysis.simulation import Ending, Tally, simulate, ties_decide
from rules_core.encounter import read_encounter
from rules_core.examples import examples, showcases
from rules_core.table.questions import RollD20, RollEach
from rules_core.table.table import Table
from tests.analysis.helpers import scenario_of

SURE = {"thac0": 1, "ac": 10}
BREATH = {"name": "breath", "targets": 2, "uses": 1, "effects": [{"damage": "30"}]}
LULLABY = {"name": "lullaby", "targets": 3, "hit_dice": "2", "uses": 1, "effects": [{"slay": True}]}


def member(name, hp, **fields):
    return {"name": name, "hp": hp, "ac": 10, "attacks": [{"damage": "1d2"}], **fields}


def beast(**fields):
    """Under `stunlock` it gets one turn before any blow that hits kills it."""
    return {"name": "Beast", "hp": 1, **SURE, "attacks": [{"name": "bite", "damage": "30"}], **fields}


def said(scenario, fights=300):
    return forecast(scenario, 1, simulate(scenario, 1, fights))


@pytest.mark.parametrize("targeting", ["fair", "weakest"])
@pytest.mark.parametrize("powers", [[], [BREATH], [LULLABY]])
def test_the_order_of_a_list_does_not_decide_who_is_struck(targeting, powers):
    party = [member(name, 9, thac0=1) for name in ("Ann", "Bo", "Cy")]
    scenario = scenario_of(party, [beast(powers=powers)], "stunlock", targeting=targeting)
    fell = [900 - up for up in simulate(scenario, 1, 900).up[:3]]
    assert sum(fell) > 300
    for count in fell:
        low, high = interval(count, sum(fell), z=3)
        assert low < 1 / 3 < high


def test_ties_are_reported_only_where_the_list_settled_one():
    pair = [member("Ann", 9), member("Bo", 9)]
    assert ties_decide(scenario_of(pair, [beast(hp=30)]), 1, 100)
    assert not ties_decide(scenario_of(pair[:1], [beast(hp=30)]), 1, 100)
    assert not ties_decide(scenario_of(pair, [beast(hp=30)], targeting="fair"), 1, 100)


def test_the_range_changes_only_the_foes_tactics():
    party = [member("Ann", 500, thac0=1), member("Bo", 9, thac0=1)]
    foes = [beast(attacks=[{"damage": "9"}], hp=40), member("Rat", 1, attacks=[{"damage": "0"}])]
    scenario = scenario_of(party, foes, "phased")
    spread, weakest = (scenario.with_foes_who(tactics) for tactics in ("spread", "weakest"))
    first_targets = {tactics: set() for tactics in (spread, weakest)}
    for end, seen in first_targets.items():
        for seed in range(30):
            table = Table.start(end.encounter, seed)
            table.do({"do": "round"})
            first = next(event for event in table.log if event["type"] == "attack")
            seen.add((first["actor"], first["target"]))
    assert ("Beast", "Ann") in first_targets[spread] - first_targets[weakest]
    assert {("Ann", "Beast"), ("Ann", "Rat"), ("Beast", "Bo")} <= first_targets[weakest]


def test_in_a_fight_under_way_the_range_has_foes_aim_afresh_unless_their_die_is_cast():
    party = [member("Ann", 9000), member("Bo", 9)]
    table = Table.start(scenario_of(party, [beast(hp=30, thac0=-20)], "phased").encounter, 1)
    for command in ({"die": 1}, {"die": 6}, {"do": "target", "who": "Beast", "target": "Ann"}):
        table.do({"do": "answer"} | command)

    def falls():
        scenario = Scenario(table.encounter, table.state)
        ends = (scenario, scenario.with_foes_who("spread"), scenario.with_foes_who("weakest"))
        return [said(read_subject(json.dumps(each.subject)), 60)["falls"]["value"] for each in ends]

    assert falls() == [0, pytest.approx(0.5, abs=0.2), 1]
    table.do({"do": "answer", "die": 15})
    assert falls() == [0, 0, 0]


@pytest.mark.parametrize(("die", "first_round"), [(19, 1), (2, 0)])
def test_the_fight_as_it_stands_keeps_the_die_that_was_entered(die, first_round):
    ogre = {"name": "Ogre", "hp": 1, "ac": 5, "attacks": [{"damage": "1d10"}]}
    table = Table.start(scenario_of([member("Ann", 99)], [ogre], "phased").encounter, 1)
    for value in (6, 1):
        table.do({"do": "answer", "die": value})
    before = said(Scenario(table.encounter, table.state))
    assert 0.2 < before["lengths"][1] < 0.4
    table.do({"do": "answer", "die": die})
    scenario = Scenario(table.encounter, table.state)
    assert said(scenario)["lengths"].get(1, 0) == first_round
    dealt = [simulate(scenario, 1, 1, index).dealt for index in range(20)]
    replayed = [table.play_out(fight_seed(1, index)).fight for index in range(20)]
    assert dealt == [[fighter.dealt for fighter in fight.fighters] for fight in replayed]
    assert {ann for ann, _ in dealt} == {1, 2}


@pytest.mark.parametrize("example", examples() + showcases(), ids=lambda each: each["encounter"]["name"])
def test_from_any_question_the_odds_and_the_fight_that_is_read_agree(example):
    table = Table.start(varied(read_encounter(example["encounter"]), targeting="fair"), 1)
    for tap in range(24):
        if not table.question:
            break
        by_hand = isinstance(table.question, RollD20 | RollEach)
        table.do(
            {"do": "answer", "die": 19 if isinstance(table.question, RollD20) else 1 + tap % 6}
            if by_hand
            else {"do": "roll"}
        )
        after = table.play_out(fight_seed(1, tap)).fight.fighters
        dealt = [one.dealt - before.dealt for one, before in zip(after, table.fight.fighters, strict=True)]
        scenario = Scenario(table.encounter, table.state)
        assert simulate(scenario, 1, 1, tap).dealt == dealt
        assert simulate(scenario.with_foes_who("weakest"), 1, 1).fights == 1


def test_the_cost_and_the_risk_are_named():
    poison = [{"save": "death", "modifier": -20, "tags": ["poison"], "fail": [{"slay": True}]}]
    spider = beast(hp=25, attacks=[{"name": "bite", "damage": "1", "on_hit": poison}])
    party = [member("Pip", 10), member("Ann", 30, rear=True, immune=["poison"], powers=["magic missile"])]
    found = said(scenario_of(party, [spider], "phased"))
    assert found["at_risk"]["sentence"].endswith("mostly to poison.")
    assert found["at_risk"]["name"] == "Pip"
    assert found["at_risk"]["falls"] > 0.95
    assert 0.9 < found["cost"]["powers_used"] <= found["cost"]["powers"] == 1
    hopeless = said(scenario_of([member("Pip", 10, wounds=4)], [beast(hp=500)], "phased"))
    assert hopeless["cost"]["sentence"] == "On average it costs the party 100% of its hit points."
    assert hopeless["at_risk"]["cause"] == "Beast"


def test_turning_costs_nothing_since_it_is_back_for_the_next_fight():
    party = [member("Ann", 30, level=6, powers=["turn undead"])]
    cost = said(scenario_of(party, [beast(hd="1", traits=["undead"])], "phased"), 20)["cost"]
    assert (cost["powers_used"], cost["powers"]) == (0, 0)


@pytest.mark.parametrize("ruling", [{"do": "leave", "as": "fled"}, {"do": "damage", "amount": 500}])
def test_the_cost_leaves_out_those_who_have_fled_or_died(ruling):
    party = [member("Pip", 10), member("Ann", 90, powers=["magic missile"])]
    table = Table.start(scenario_of(party, [beast(hp=500)], "phased").encounter, 1)
    table.do(ruling | {"who": "Ann"})
    cost = said(Scenario(table.encounter, table.state), 20)["cost"]
    assert (cost["hit_points"], cost["powers"]) == (1, 0)


def stopped(truth, points, rng):
    """The wins and fights of a run whose fights are tosses of a bent coin."""
    wins = played = 0
    tally = Tally()
    while (wanted := fights_wanted(tally, points)) > played:
        wins += sum(rng.random() < truth for _ in range(wanted - played))
        played = wanted
        counts = {"Party": wins, "Foes": played - wins}
        tally = Tally({Ending(team, 1, 0, 0): (count, 0) for team, count in counts.items() if count})
    return wins, played


@pytest.mark.parametrize("truth", [0.5, 0.8, 0.93, 0.96, 0.99])
def test_intervals_are_as_narrow_as_asked_and_still_cover_the_truth(truth):
    rng = Random(1)
    intervals = [interval(*stopped(truth, 2, rng)) for _ in range(1000)]
    assert max(high - low for low, high in intervals) <= 0.04
    assert sum(low <= truth <= high for low, high in intervals) >= 930


def test_a_lopsided_fight_stops_early_unless_the_deaths_are_in_doubt():
    assert stopped(1, 1, Random(1)) == (FEWEST, FEWEST)
    costly = Tally({Ending("Party", 1, dead, dead): (FEWEST // 2, 0) for dead in (0, 1)})
    assert fights_wanted(costly, 2) > FEWEST
