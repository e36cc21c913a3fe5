"""Rules G1 to G3: where everybody stands, who is in the front, and what reaches whom."""

import pytest

from tests.fights import HIT, HOLD, MISS, at, soldier, weapon
from tests.ground.scenes import (
    BOW,
    EVERY_TIMING,
    IN_BOTH_GAMES,
    IN_PATHFINDER,
    PIKE,
    blows,
    moves,
    post,
    scene,
)


def attackers(played, number=1):
    return {actor for when, actor, _ in blows(played) if when == number}


@IN_BOTH_GAMES
def test_g1_a_short_distance_is_melee(rules):
    near = 5 if rules.get("game") else 10
    assert attackers(scene(rules, post("Ida"), post("Gorm"), distance=near)) == {"Ida", "Gorm"}
    assert attackers(scene(rules, post("Ida"), post("Gorm"), distance=near + 1)) == set()


@EVERY_TIMING
def test_g1_allies_of_the_first_side_begin_with_it_and_all_other_teams_at_the_distance(rules):
    allies = {"name": "Militia", "team": "Wardens", "combatants": [post("Hob")]}
    wolves = {"name": "Wolves", "combatants": [post("Fang")]}
    played = scene(rules, post("Ida"), post("Gorm"), [allies, wolves], distance=60, dice=(6, 4, 2, 1))
    assert sorted(blows(played)) == [(1, "Fang", "Gorm"), (1, "Gorm", "Fang")]


@EVERY_TIMING
def test_g1_reinforcements_come_where_their_side_began_and_go_to_the_end_of_the_queue(rules):
    reavers = [soldier("Late", arrives=2), soldier("Gorm", hp=1), soldier("Next")]
    played = scene(
        rules,
        post("Ida"),
        reavers,
        distance=80,
        abreast=1,
        rounds=3,
        rolls={"Ida": [MISS, HIT]},
        orders={"Ida": [HOLD]},
    )
    assert moves(played, "Late") == [(2, "charge", 0)]
    assert [event["actor"] for event in played.events("rank")] == ["Next"]


@EVERY_TIMING
def test_g1_nobody_moves_past_a_standing_foe(rules):
    reavers = [post("Sentry", at=40), post("Chief")]
    played = scene(rules, soldier("Ida"), reavers, distance=80, orders={"Ida": [at("Chief", do="close")]})
    assert moves(played, "Ida") == [(1, "close", 40)]


@EVERY_TIMING
def test_g1_back_is_down_for_the_first_team_and_for_those_who_began_behind_it(rules):
    orders = {name: [{"do": "withdraw"}] for name in ("Ida", "Gorm", "Sly")}
    played = scene(
        rules, soldier("Ida"), [soldier("Gorm"), soldier("Sly", at=-200)], distance=200, orders=orders
    )
    assert [moves(played, name)[0][2] for name in orders] == [-45, 245, -245]


@IN_BOTH_GAMES
def test_g2_a_passage_has_so_many_places_and_one_alone_always_fits(rules):
    reavers = [soldier("Ogre", size="large"), soldier("Bear", size="large"), soldier("Rat", size="tiny")]
    played = scene(rules, [soldier("Titan", size="colossal"), soldier("Ida")], reavers, abreast=3)
    assert attackers(played) == {"Titan", "Ogre", "Rat"}


@EVERY_TIMING
def test_g2_the_one_who_steps_up_attacks_if_its_turn_is_to_come(rules):
    played = scene(rules, soldier("Ida"), soldier("Orc", count=3, hp=1), abreast=1, rolls={"Ida": [HIT]})
    assert blows(played) == [(1, "Ida", "Orc 1"), (1, "Orc 2", "Ida")]
    [down], [up] = played.events("down"), played.events("rank")
    assert (up["phase"], up["beat"]) == (down["phase"], down["beat"])


@pytest.mark.parametrize("timing", ["phased", "on_turn"])
def test_g2_nobody_steps_up_within_a_simultaneous_beat(timing):
    rules = {"preset": "phased", "timing": timing, "stun": False}
    orcs = soldier("Orc", count=2, hp=1)
    played = scene(rules, soldier("Ida"), orcs, abreast=1, dice=(3, 3), rolls={"Ida": [HIT]}, rounds=2)
    assert [attackers(played, number) for number in (1, 2)] == [{"Ida", "Orc 1"}, {"Ida", "Orc 2"}]


@EVERY_TIMING
def test_g2_in_the_open_only_eight_strike_one_foe_though_any_number_shoot(rules):
    reavers = [soldier("Orc", count=10), soldier("Bowman", BOW, count=2, rear=True)]
    played = scene(rules, soldier("Ida"), reavers, rounds=2)
    assert [len(attackers(played, number) - {"Ida"}) for number in (1, 2)] == [10, 10]


@EVERY_TIMING
@pytest.mark.parametrize(("orcs", "abreast", "fights"), [(2, None, False), (3, None, True), (9, 3, False)])
def test_g2_the_rear_step_up_only_when_outnumbered_in_the_open(rules, orcs, abreast, fights):
    played = scene(
        rules, [soldier("Wiz", rear=True), soldier("Ida")], soldier("Orc", count=orcs), abreast=abreast
    )
    assert ("Wiz" in attackers(played)) == fights


@EVERY_TIMING
@pytest.mark.parametrize(("waiting", "gives_way"), [({}, True), ({"rear": True}, False)])
def test_g2_a_stun_knocks_one_to_the_end_of_the_queue_if_an_ally_can_take_its_place(
    rules, waiting, gives_way
):
    reavers = [soldier("Gorm", hp=20), soldier("Next", **waiting), soldier("Last", **waiting)]
    ida = soldier("Ida", weapon(12))
    played = scene(rules | {"stun": True}, ida, reavers, abreast=1, rolls={"Ida": [HIT]}, rounds=2)
    changes = [(event["actor"], event["outcome"]) for event in played.events("rank")]
    assert changes == ([("Gorm", "gives_way"), ("Next", "steps_up")] if gives_way else [])
    assert blows(played, "Ida")[-1][2] == ("Next" if gives_way else "Gorm")


@EVERY_TIMING
def test_g2_the_helpless_give_way_and_step_up_last(rules):
    numb = weapon(on_hit=[{"condition": "paralysed", "rounds": 9}])
    reavers = [soldier("Gorm"), soldier("Next", hp=1), soldier("Last", hp=1)]
    played = scene(rules, soldier("Ida", numb), reavers, abreast=1, rolls={"Ida": [HIT] * 3}, rounds=4)
    assert [target for *_, target in blows(played, "Ida")] == ["Gorm", "Next", "Last", "Gorm"]


@IN_BOTH_GAMES
def test_g3_reach_strikes_from_behind_as_many_as_stand_abreast_and_only_at_the_front(rules):
    wardens = [soldier("Ida"), soldier("Pike", PIKE, count=2)]
    played = scene(
        rules, wardens, [soldier("Gorm"), soldier("Next")], abreast=1, orders={"Pike 1": [at("Next")]}
    )
    assert sorted(blows(played)) == [(1, "Gorm", "Ida"), (1, "Ida", "Gorm"), (1, "Pike 1", "Gorm")]
    assert played.events("refused", "Pike 1")


@EVERY_TIMING
@pytest.mark.parametrize(("feet", "penalty"), [(50, 0), (51, -2), (150, -4), (250, -8), (251, None)])
def test_g3_a_missile_loses_two_an_increment_and_carries_for_five(rules, feet, penalty):
    played = scene(rules, soldier("Ida", BOW, thac0=6, move=0), post("Gorm"), distance=feet)
    assert played.bonuses("Ida") == ([] if penalty is None else [penalty])


@IN_PATHFINDER
@pytest.mark.parametrize(("thrown", "shots"), [(False, 1), (True, 0)])
def test_g3_in_pathfinder_it_carries_for_ten_unless_thrown(rules, thrown, shots):
    ida = soldier("Ida", weapon(rate=None if thrown else 1, thrown=thrown, range=10), thac0=-5, move=0)
    assert len(blows(scene(rules, ida, post("Gorm"), distance=100))) == shots


@EVERY_TIMING
@pytest.mark.parametrize(
    ("traits", "switch", "penalty"), [([], "penalty", -4), (["precise_shot"], "penalty", 0), ([], "free", 0)]
)
def test_g3_a_shot_into_a_melee(rules, traits, switch, penalty):
    wardens = [soldier("Ida"), soldier("Pip", BOW, at=-30, traits=traits)]
    assert scene(rules | {"into_melee": switch}, wardens, soldier("Gorm")).bonuses("Pip") == [penalty]


@EVERY_TIMING
def test_g3_a_passage_limits_those_who_shoot_from_each_place(rules):
    wardens = [soldier("Near", BOW, count=3), soldier("Far", BOW, count=3, at=-10)]
    played = scene(rules, wardens, post("Gorm"), distance=30, abreast=2)
    assert attackers(played) == {"Near 1", "Near 2", "Far 1", "Far 2"}


@EVERY_TIMING
def test_g3_an_order_that_reaches_nobody_is_refused_and_the_combatant_carries_on(rules):
    orders = {"Ida": [at("Gorm")], "Ulf": [at("Gorm", do="charge")], "Gorm": [HOLD]}
    played = scene(
        rules, [soldier("Ida"), soldier("Ulf", move=30)], soldier("Gorm"), distance=90, orders=orders
    )
    assert {event["actor"] for event in played.events("refused")} == {"Ida", "Ulf"}
    assert (moves(played, "Ida"), moves(played, "Ulf")) == ([(1, "charge", 90)], [(1, "close", 30)])
    assert not played.events("no_target")
