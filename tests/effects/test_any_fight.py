"""What holds in every fight with riders, powers and conditions, over mixes of switches and both games."""

import pytest

from rules_core import read_encounter, run
from rules_core.fight.dice import DiceSource
from rules_core.fight.play import play
from rules_core.fight.roster import new_fight
from rules_core.narration.effect_lines import TYPES
from rules_core.narration.lines import line
from rules_core.words import LANGUAGES
from tests.fights import hero
from tests.special_encounters import special_encounter

SEEDS, ROUNDS = range(250), 8


@pytest.fixture(scope="module")
def fights():
    encounters = [read_encounter(special_encounter(seed)) for seed in SEEDS]
    # Few of the known spells confuse, so a random list may have none.
    sides = [
        {"name": name, "combatants": [hero(name, level=9, hp=50, powers=["confusion"])]}
        for name in ("Ann", "Bob")
    ]
    encounters += [read_encounter({"rules": "pathfinder", "sides": sides})] * 3
    return [(encounter, run(encounter, seed, rounds=ROUNDS)) for seed, encounter in enumerate(encounters)]


def test_hit_points_equal_the_sum_of_the_log(fights):
    for encounter, result in fights:
        hp = run(encounter, result.seed, rounds=0).hp
        for event in result.log:
            if event["type"] == "summoned":
                hp[event["target"]] = event["max_hp"]
            if "hp_change" in event:
                hp[name := event.get("target") or event["actor"]] += event["hp_change"]
                assert hp[name] == event["hp"], result.seed
        assert hp == result.hp, result.seed


def test_a_fight_without_a_log_ends_as_the_logged_one_does(fights):
    for encounter, result in fights:
        dice = DiceSource(result.seed)
        play(fight := new_fight(encounter, dice.draw, logged=False), dice, ROUNDS)
        assert ({f.name: f.hp for f in fight.fighters}, fight.winner) == (result.hp, result.winner), (
            result.seed
        )


def test_every_event_has_words_and_reasons_and_an_earlier_cause(fights):
    kinds = {(event["type"], *event["why"], *event): event for _, result in fights for event in result.log}
    assert set(TYPES) - {"stance", "restored", "absorbed", "dispel"} <= {kind[0] for kind in kinds}
    for event in kinds.values():
        assert event.get("because", -1) < event["id"]
        for lang in LANGUAGES:
            shown = line(event, lang)
            assert shown["text"] and len(shown["why"]) == len(event["why"]), event
            assert not shown["text"][0].islower(), shown
            assert "weapon" in event or not shown["working"].startswith("natural"), shown


def test_conditions_that_give_each_other_cannot_hang_a_fight():
    spreads = {
        "condition": "rot",
        "each_round": [{"condition": "rot", "each_round": [{"condition": "burning"}]}],
    }
    attack = {"name": "touch", "bonus": 30, "on_hit": [spreads]}
    sides = [
        {"name": name, "combatants": [{"name": name, "hp": 9999, "ac": 5, "attacks": [attack]}]}
        for name in "AB"
    ]
    assert run(read_encounter({"sides": sides}), 1).log[-1]["outcome"] == "draw"
