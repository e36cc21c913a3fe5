"""Rule G4: closing, charging, withdrawing, fleeing and pursuit."""

import pytest

from tests.fights import HIT, HOLD, MISS, WITHDRAW, at, natural, soldier, weapon
from tests.ground.scenes import (
    BOW,
    CHARGE,
    CLOSE,
    EVERY_TIMING,
    FLEE,
    IN_BOTH_GAMES,
    IN_PATHFINDER,
    PIKE,
    also,
    blows,
    left,
    moves,
    post,
    scene,
)


@EVERY_TIMING
def test_one_who_closes_makes_no_attack_and_takes_no_melee_blow_that_round(rules):
    reavers = [post("Gorm"), soldier("Bowman", BOW, at=120)]
    played = scene(rules, soldier("Ida"), reavers, distance=90, orders={"Ida": [CLOSE, CLOSE]}, rounds=2)
    assert [(when, actor) for when, actor, _ in sorted(blows(played))] == [
        (1, "Bowman"),
        (2, "Bowman"),
        (2, "Gorm"),
        (2, "Ida"),
    ]


@IN_PATHFINDER
@pytest.mark.parametrize(("feet", "place", "attacks"), [(30, 30, 1), (31, 31, 0), (61, 60, 0)])
def test_a_pathfinder_move_leaves_one_attack_and_a_double_move_none(rules, feet, place, attacks):
    played = scene(
        rules, soldier("Cat", natural(1, count=2)), post("Gorm"), distance=feet, orders={"Cat": [CLOSE]}
    )
    assert (moves(played, "Cat"), len(blows(played, "Cat"))) == ([(1, "close", place)], attacks)


@IN_BOTH_GAMES
def test_an_old_school_charge_comes_once_in_ten_rounds(rules):
    reavers = [post("Gorm", hp=1), post("Chief", at=60)]
    played = scene(rules, soldier("Ida"), reavers, distance=30, rolls={"Ida": [HIT]}, rounds=2)
    assert moves(played, "Ida") == [(1, "charge", 30), (2, "charge" if rules.get("game") else "close", 60)]


@IN_BOTH_GAMES
def test_one_who_receives_a_charge_strikes_first_and_only_once(rules):
    played = scene(
        rules,
        soldier("Ida", PIKE),
        soldier("Gorm"),
        distance=40,
        dice=(1, 6),
        orders={"Ida": [{"do": "receive"}]},
    )
    assert blows(played) == [(1, "Ida", "Gorm"), (1, "Gorm", "Ida")]


@EVERY_TIMING
def test_a_charger_who_is_killed_on_the_spear_does_not_strike(rules):
    orders, gorm = {"Ida": [{"do": "receive"}]}, [soldier("Gorm", hp=1), post("Chief", at=500)]
    played = scene(
        rules, soldier("Ida", PIKE), gorm, distance=40, dice=(1, 6), orders=orders, rolls={"Ida": [HIT]}
    )
    assert blows(played) == [(1, "Ida", "Gorm")]


@EVERY_TIMING
def test_when_both_charge_the_second_charge_stands_only_under_phased_timing(rules):
    played = scene(rules, soldier("Ida"), soldier("Gorm"), distance=60)
    assert (moves(played, "Ida"), moves(played, "Gorm")) == ([(1, "charge", 60)], [])
    assert played.bonuses("Gorm") == [2 if rules["timing"] == "phased" else 0]


@pytest.mark.parametrize("timing", ["phased", "on_turn"])
def test_the_moves_of_a_simultaneous_beat_are_made_in_listed_order_before_its_blows(timing):
    wardens = [soldier("Pip", BOW, thac0=10), soldier("Ida", move=60)]
    orders = {"Ida": [CLOSE], "Gorm": [CLOSE]}
    rules = {"preset": "phased", "timing": timing}
    played = scene(rules, wardens, soldier("Gorm", move=60), distance=100, dice=(3, 3), orders=orders)
    assert (moves(played, "Ida"), moves(played, "Gorm")) == ([(1, "close", 60)], [(1, "close", 60)])
    assert played.bonuses("Pip") == [-2 - 4]


@EVERY_TIMING
@pytest.mark.parametrize(("damage", "moved"), [(1, True), (12, False)])
def test_a_stun_that_takes_every_attack_takes_the_move(rules, damage, moved):
    ida = soldier("Ida", BOW | {"damage": str(damage)}, thac0=6, move=0)
    played = scene(
        rules | {"stun": True}, ida, soldier("Gorm", hp=20, move=20), distance=50, rolls={"Ida": [HIT]}
    )
    assert bool(moves(played, "Gorm")) == moved


@IN_BOTH_GAMES
def test_a_withdrawal_goes_behind_an_ally_for_one_round(rules):
    played = scene(
        rules,
        [soldier("Ida"), soldier("Ulf")],
        soldier("Gorm"),
        orders={"Ida": [WITHDRAW], "Gorm": [at("Ida")] * 2},
        rounds=2,
    )
    assert moves(played, "Ida") == [(1, "behind", None)]
    assert blows(played, "Gorm") == [(1, "Gorm", "Ulf"), (2, "Gorm", "Ida")]


@IN_BOTH_GAMES
def test_with_no_ally_it_backs_away_and_contact_is_broken(rules):
    played = scene(rules, soldier("Ida"), post("Gorm"), orders={"Ida": [WITHDRAW]})
    assert moves(played, "Ida") == [(1, "withdraw", -60 if rules.get("game") else -45)]
    assert (blows(played), len(played.events("contact_broken"))) == ([], 1)


@IN_BOTH_GAMES
def test_flight_draws_one_parting_attack_from_each_in_the_front(rules):
    wardens, orders = (
        [soldier("Ida"), soldier("Ulf"), soldier("Kit")],
        {name: [FLEE] for name in ("Ida", "Ulf", "Kit")},
    )
    reavers = [post("Orc", count=2), post("Pike", attacks=[PIKE])]
    played = scene(rules, wardens, reavers, abreast=2, orders=orders, rounds=2)
    assert blows(played) == [(1, "Orc 1", "Ida"), (1, "Orc 2", "Ida")]
    assert played.bonuses("Orc 1") == [0 if rules.get("game") else 4]
    assert moves(played, "Kit") == [(1, "flee", -120 if rules.get("game") else -90)]
    assert (left(played), played.winner) == (dict.fromkeys(orders, 2), "Reavers")


@EVERY_TIMING
def test_one_who_is_cut_down_as_it_turns_goes_nowhere(rules):
    wardens = [soldier("Ida", hp=1), soldier("Ulf")]
    played = scene(rules, wardens, soldier("Orc", count=2), orders={"Ida": [FLEE]}, rolls={"Orc 1": [HIT]})
    assert (moves(played, "Ida"), [target for *_, target in blows(played)].count("Ida")) == ([], 1)


def routed(rules, wardens, **script):
    """Ida kills one of two orcs, and the other's morale fails."""
    orcs = [soldier("Gorm", hp=1, morale=2), soldier("Orc", morale=2, move=60)]
    script["rolls"] = {"Ida": [HIT]}
    return scene(rules, wardens, orcs, morale=True, **script)


@EVERY_TIMING
def test_failed_morale_means_flight_a_parting_blow_and_a_last_shot_but_no_chase(rules):
    played = routed(rules, soldier("Ida", alternatives=also(BOW | {"damage": "1d2-1"})), rounds=3)
    assert (blows(played, "Orc"), moves(played, "Orc"), moves(played, "Ida")) == ([], [(1, "flee", 60)], [])
    assert played.attacks("Ida", "weapon") == ["prong", "prong", "sting"]
    assert (left(played), played.winner) == ({"Orc": 2}, "Wardens")


@EVERY_TIMING
def test_a_pursuer_who_catches_up_keeps_it_from_getting_away(rules):
    played = routed(rules, soldier("Ida"), orders={"Ida": [None, {"plan": "pursue"}]}, rounds=2)
    assert moves(played, "Ida") == [(2, "charge", 60)]
    assert (moves(played, "Orc"), left(played)) == ([(1, "flee", 60), (2, "flee", 120)], {})


@EVERY_TIMING
def test_a_pursuer_who_is_too_slow_does_not(rules):
    played = routed(rules, soldier("Ida", move=20), orders={"Ida": [None, {"plan": "pursue"}]}, rounds=3)
    assert left(played) == {"Orc": 2}


@pytest.mark.parametrize(("morale", "fled"), [(True, {"Orc", "Wolf"}), ("scored", {"Orc"}), (False, set())])
def test_scored_morale_is_checked_only_by_those_who_have_a_score(morale, fled):
    reavers = [soldier("Gorm", hp=1), soldier("Orc", morale=2), soldier("Wolf")]
    rolls = {"Ida": [HIT]}
    assert set(left(scene("phased", soldier("Ida"), reavers, morale=morale, rolls=rolls, rounds=2))) == fled


@pytest.mark.parametrize(("feet", "movement"), [(30, "step"), (35, "charge")])
def test_a_mobile_full_attack_takes_its_feet_from_the_ground(feet, movement):
    rules = {"preset": "unchained", "mobile_melee": True}
    ida = {"name": "Ida", "hp": 40, "ac": 18, "bab": 6, "attacks": [weapon()]}
    played = scene(rules, ida, ida | {"name": "Gorm", "move": 0}, distance=feet, orders={"Ida": [at("Gorm")]})
    assert moves(played, "Ida") == [(1, movement, feet)]


@EVERY_TIMING
def test_with_three_sides_each_goes_for_its_nearest_foe(rules):
    wolves = {"name": "Wolves", "at": 400, "combatants": [soldier("Fang")]}
    orders = {"Gorm": [HOLD], "Ida": [CHARGE]}
    played = scene(
        rules,
        soldier("Ida", move=10),
        soldier("Gorm"),
        [wolves],
        distance=300,
        orders=orders,
        rolls={"Fang": [MISS]},
    )
    assert (moves(played, "Ida"), blows(played)) == ([(1, "close", 10)], [(1, "Fang", "Gorm")])


@EVERY_TIMING
def test_in_a_melee_of_three_teams_each_has_a_front_and_all_strike_at_one_who_flees(rules):
    wolves = {"name": "Wolves", "combatants": [soldier("Wolf", count=2)]}
    orders = {"Ida": [FLEE], "Orc 1": [HOLD], "Wolf 1": [HOLD]}
    played = scene(rules, soldier("Ida"), soldier("Orc", count=2), [wolves], abreast=1, orders=orders)
    assert blows(played) == [(1, "Orc 1", "Ida"), (1, "Wolf 1", "Ida")]
    assert not played.events("contact_broken")
