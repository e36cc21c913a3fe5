"""The requests that the Odds view makes."""

import json

import pytest

from rules_core.analysis.scenario import read_subject
from rules_core.api import handle
from rules_core.encounter import read_encounter
from rules_core.table.table import Table
from tests.analysis.helpers import encounter_of

WREN = {"name": "Wren", "hp": 40, "ac": 3, "thac0": 15, "attacks": [{"name": "blade", "damage": "1d8"}]}
ORCS = {"name": "Orc", "count": 4, "hd": "3", "ac": 6, "attacks": [{"name": "spear"}]}
ENCOUNTER = encounter_of([WREN, {**WREN, "name": "Odo"}], [ORCS], "phased")


def ask(op, **args):
    return json.loads(handle(json.dumps({"op": f"odds.{op}", **args})))["ok"]


@pytest.fixture
def table():
    table = Table.start(read_encounter(ENCOUNTER), 3)
    table.do({"do": "round"})
    return table


@pytest.mark.parametrize("targeting", [None, "random"])
def test_a_replay_of_a_fight_under_way_is_the_fight_that_was_simulated(table, targeting):
    save = table.save(history=False)
    subject = ask("outline", save=save, targeting=targeting)["subject"]
    tally = ask("simulate", subject=subject, seed=1, first=6, fights=1)["tally"]
    found = ask("forecast", subject=subject, seed=1, tallies=[tally])["forecast"]
    replayed = ask("replay", save=save, targeting=targeting, seed=found["typical"])
    assert replayed["rounds"] == found["rounds"]["value"]
    assert replayed["lines"][0]["round"] == 2
    lost = (
        before.hp - max(0, after["hp"])
        for before, after in zip(table.fight.fighters, replayed["fates"], strict=False)
    )
    assert sum(lost) == tally["spent"][1]


@pytest.mark.parametrize(
    ("written", "chosen", "used"),
    [(None, None, "fair"), ("spread", None, "spread"), ("spread", "weakest", "weakest")],
)
def test_the_page_is_fair_unless_told_otherwise(written, chosen, used):
    encounter = ENCOUNTER | ({"targeting": written} if written else {})
    assert ask("outline", encounter=encounter, targeting=chosen)["targeting"] == used


def test_exact_odds_in_a_fight_under_way_use_the_hit_points_as_they_stand(table):
    subject = ask("outline", save=table.save(history=False))["subject"]
    subject["state"]["fighter 2"]["hp"] = 5
    found = ask("attack", subject=subject, attacker=0, target=2)
    assert (found["hit"], found["fell"], found["ac"]) == (pytest.approx(0.6), pytest.approx(0.3), 6)


@pytest.mark.parametrize(
    ("ground", "said"),
    [
        (None, "With no ground, everyone can reach everyone."),
        ({"distance": 10}, "In the open, in melee."),
        ({"distance": 60}, "In the open, from 60 feet."),
        ({"distance": "2d6x10", "abreast": 2}, "In a passage, 2 abreast, from 2d6x10 feet."),
    ],
)
def test_the_outline_says_where_the_fight_is(ground, said):
    assert ask("outline", encounter=ENCOUNTER | {"ground": ground})["where"] == said


@pytest.mark.parametrize("under_way", [False, True])
def test_a_corridor_tells_against_a_crowd(under_way):
    crowd = ORCS | {"count": 16, "hd": "1"}
    encounter = encounter_of([WREN | {"count": 3}], [crowd], ground={"distance": 500})
    table = Table.start(read_encounter(encounter), 3)
    table.do({"do": "round"})
    outline = ask("outline", **{"save": table.save(history=False)} if under_way else {"encounter": encounter})
    assert outline["where"] == (
        "In the open, 320 feet apart." if under_way else "In the open, from 500 feet."
    )
    assert (outline["width"], outline["corridor"], outline["is_one_end"]) == ("open", 3, not under_way)

    def wins(**change):
        subject = outline["subject"] | change
        tally = ask("simulate", subject=subject, seed=1, first=0, fights=20)["tally"]
        return ask("forecast", subject=subject, seed=1, tallies=[tally])["forecast"]["wins"]["value"]

    assert wins() == wins(width="open") < wins(width="corridor") - 0.3


def test_the_odds_of_an_old_fight_keep_its_revision():
    table = Table.start(read_encounter(ENCOUNTER, revision=1), 3)
    subject = ask("outline", save=table.save(history=False))["subject"] | {"tactics": "weakest"}
    assert read_subject(json.dumps(subject)).encounter.revision == 1
