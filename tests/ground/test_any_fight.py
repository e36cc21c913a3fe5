"""What holds in every fight on a ground."""

import json
from collections import Counter
from itertools import product

import pytest

from rules_core import read_encounter, report, run
from rules_core.fight.dice import DiceSource
from rules_core.fight.play import play
from rules_core.fight.resolve.strike import Strike
from rules_core.fight.roster import new_fight
from rules_core.formats.saves import read_save
from rules_core.ground.ranks import PLACES, Member, front_of
from rules_core.table.secrets import unmarked
from rules_core.table.table import Table
from tests.ground.encounters import on_a_ground, script_with_moves
from tests.narration.raw_keys import RAW_KEY
from tests.table.test_stopping import as_the_app_would

SEEDS = range(160)


def played(seed, logged):
    dice = DiceSource(seed)
    play(fight := new_fight(read_encounter(on_a_ground(seed)), dice.draw, logged), dice, 12)
    return fight, dice


def test_a_fight_without_a_log_is_the_logged_one():
    def ending(seed, logged):
        fight, dice = played(seed, logged)
        return [(f.hp, f.at, f.rank) for f in fight.fighters], fight.winner, fight.round, dice.draw()

    for seed in SEEDS:
        assert ending(seed, logged=False) == ending(seed, logged=True), seed


def test_every_melee_has_two_fronts_that_fit():
    for seed in SEEDS:
        fight, _ = played(seed, logged=False)
        abreast = fight.ground.terrain.abreast
        for at in {fighter.at for fighter in fight.standing}:
            there = [f for f in fight.standing if f.at == at and f.rank != "wheeling"]
            teams = {f.side.team for f in there}
            if fight.ground.has_passers or at in fight.ground.disturbed:
                continue
            assert {f.rank == "clear" for f in there} == {len(teams) < 2}, seed
            for team in teams if len(teams) > 1 else ():
                front = [PLACES[f.entry.size] for f in there if f.side.team == team and f.rank == "front"]
                assert len(front) == 1 or 0 < sum(front) <= (abreast or sum(front)), seed


def test_no_melee_blow_is_begun_across_a_gap_or_by_a_ninth_foe(monkeypatch):
    apply, attackers = Strike.apply, {}

    def watched(step, fight, result):
        fighter, target, attack = step.roller, step.target, step.blow.attack
        if not (attack.missile or step.act.struck):
            assert fighter.at == target.at
            assert fighter.rank == "front" or attack.reach or not target.standing
            if fight.ground.terrain.abreast is None:
                attackers[seed, fight.round, target.id, fighter.id] = seed, fight.round, target.id
        apply(step, fight, result)

    monkeypatch.setattr(Strike, "apply", watched)
    for seed in SEEDS:
        played(seed, logged=False)
    assert 4 < max(Counter(attackers.values()).values()) <= 8


@pytest.mark.parametrize("lang", ["en", "ja"])
def test_any_orders_play_and_can_be_told(lang):
    for seed in SEEDS[lang == "ja" :: 2]:
        encounter = read_encounter(on_a_ground(seed))
        text = report(run(encounter, seed, script_with_moves(seed, encounter), 6), lang, why=True)
        assert not RAW_KEY.search(text), seed


def test_settling_ranks_again_changes_nothing():
    kinds = [
        Member(places, *flags, False, False)
        for places in (1, 2)
        for flags in product((False, True), repeat=3)
    ]
    for queue, abreast, foes in product(product(kinds, repeat=3), (None, 1, 2), (1, 5)):
        front = front_of(queue, abreast, foes)
        again = tuple(member._replace(in_front=index in front) for index, member in enumerate(queue))
        assert front and front_of(again, abreast, foes) == front, (queue, abreast, foes)


@pytest.mark.parametrize("seed", range(24))
def test_a_fight_stopped_at_every_question_and_reloaded_equals_one_that_never_stopped(seed):
    written = on_a_ground(seed)
    for entry in (entry for side in written["sides"] for entry in side["combatants"]):
        entry["attacks"] = entry["attacks"] or [{"name": "club"}]
    encounter = read_encounter(written | {"morale": False})
    table = Table.start(encounter, seed)
    for side in table.fight.sides:
        table.do({"do": "dice", "side": side.id, "app": True})
    while table.question and table.fight.coming_round <= 4:
        table.do(as_the_app_would(table))
        table = read_save(json.loads(json.dumps(table.save(history=False))))
    # Only automatic play ends a fight while a troll that nobody can keep down is still to rise.
    log = run(encounter, seed, rounds=4).log
    cut = next((event["id"] for event in log if "D3.no_means" in event["why"]), None)
    assert unmarked(table.log)[:cut] == log[:cut]
