"""What holds in every fight on a ground."""

from collections import Counter, namedtuple
from itertools import product

import pytest

from rules_core import read_encounter, report, run
from rules_core.fight.dice import DiceSource
from rules_core.fight.play import play
from rules_core.fight.resolve.strike import Strike
from rules_core.fight.roster import new_fight
from rules_core.ground.ranks import PLACES, Member, front_of
from tests.ground.encounters import on_a_ground, script_with_moves
from tests.narration.raw_keys import RAW_KEY

SEEDS = range(160)
Blow = namedtuple("Blow", "seed round attacker target reaches")


def played(seed, logged):
    dice = DiceSource(seed)
    play(fight := new_fight(read_encounter(on_a_ground(seed)), dice.draw, logged), dice, 12)
    return fight, dice


def ending(fight, dice):
    return [(f.hp, f.at, f.rank) for f in fight.fighters], fight.winner, fight.round, dice.draw()


@pytest.fixture(scope="module")
def unlogged():
    """Each seed's fight with no log, and each melee blow that was begun in it, as it stood then."""
    apply, blows, fights = Strike.apply, [], []

    def watched(step, fight, result):
        fighter, target, attack = step.roller, step.target, step.blow.attack
        if not (attack.missile or step.act.struck):
            in_rank = fighter.rank == "front" or bool(attack.reach) or not target.standing
            reaches = in_rank and fighter.at == target.at
            blows.append(Blow(len(fights), fight.round, fighter.id, target.id, reaches))
        apply(step, fight, result)

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(Strike, "apply", watched)
        for seed in SEEDS:
            fights.append(played(seed, logged=False))
    return fights, blows


def test_a_fight_without_a_log_is_the_logged_one(unlogged):
    fights, _ = unlogged
    for seed in SEEDS:
        assert ending(*fights[seed]) == ending(*played(seed, logged=True)), seed


def test_every_melee_has_two_fronts_that_fit(unlogged):
    fights, _ = unlogged
    for seed, (fight, _) in enumerate(fights):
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


def test_no_melee_blow_is_begun_across_a_gap_or_by_a_ninth_foe(unlogged):
    fights, blows = unlogged
    assert [blow for blow in blows if not blow.reaches] == []
    in_the_open = {blow for blow in blows if fights[blow.seed][0].ground.terrain.abreast is None}
    attackers = Counter((seed, number, target) for seed, number, _, target, _ in in_the_open)
    assert 4 < max(attackers.values()) <= 8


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
