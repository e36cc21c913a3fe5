"""Rule H7: the feats that move a creature or lengthen its reach, each as an import reads it."""

import pytest

from rules_core.formats.statblocks import read_stat_blocks
from tests.effects.helpers import FAIL, PASS, gives, hexed, play, save, use, values
from tests.fights import HIT, at, hero, natural
from tests.ground.scenes import BOW, FLEE, IN_PATHFINDER, moves
from tests.table.helpers import do, events, fighter, reloaded, table_of, up

CLAWS = natural(1, count=2)


def imported(feats, size="Large", more=""):
    (draft,) = read_stat_blocks(
        f"Brute CR 3\nN {size} animal\nAC 15, touch 12, flat-footed 12\nhp 32 (5d8+10)\n"
        "Speed 30 ft., fly 60 ft. (poor)\nMelee bite +7 (1d8+5), slam +7 (2d6+5)\n"
        f"Base Atk +3; CMB +9; CMD 22\nFeats {feats}\n{more}"
    )
    return draft.combatant | {"init": 50}, draft.unplayed


def passer(feat, **fields):
    return hero("Roc", CLAWS, stances=[{"name": feat, "on": True}], **{"init": 50, "move": 40} | fields)


def passing(roc, distance, foes=("Ida",), orders=(), rounds=1, rules="pathfinder"):
    foes, orders = [*map(hero, foes)], {"Roc": list(orders)}
    return play(
        rules, roc, foes, orders, {"Roc": {"attack": [HIT] * 9}}, rounds, ground={"distance": distance}
    )


def struck_by(played, number):
    return [event["actor"] for event in played.events("attack") if event["round"] == number]


@pytest.mark.parametrize("order", [[], [at("Ida")], [{"do": "close"}]])
@pytest.mark.parametrize("rules", ["pathfinder", "unchained", "phased"])
def test_a_flyby_is_one_attack_and_the_rest_of_one_move(rules, order):
    played = passing(passer("Flyby Attack", fly=80), 50, orders=order, rules=rules)
    assert moves(played, "Roc") == [(1, "close", 50), (1, "pass_on", 20)]
    assert len(played.events("attack", "Roc")) == 1


def test_leaving_draws_an_attack_from_each_foe_who_is_not_flat_footed():
    played = passing(passer("Flyby Attack", fly=80), 20, ("Ida", "Bob"), rounds=2)
    assert (struck_by(played, 1), struck_by(played, 2)) == (["Roc"], ["Roc", "Ida", "Bob"])
    assert moves(played, "Roc")[-1] == (2, "pass_on", 0)


def test_from_too_far_it_stops_short_and_does_not_charge():
    played = passing(passer("Flyby Attack", fly=80), 120, rounds=2)
    assert moves(played, "Roc") == [(1, "close", 80), (2, "close", 120), (2, "pass_on", 80)]


def test_from_the_front_a_flyer_strikes_once_and_has_its_whole_move():
    played = passing(passer("Flyby Attack", fly=80), 0)
    assert (struck_by(played, 1), moves(played, "Roc")) == (["Roc"], [(1, "pass_on", -80)])


@pytest.mark.parametrize(
    "roc",
    [passer("Flyby Attack"), passer("Spring Attack"), hero("Roc", CLAWS, fly=80, stances=["Flyby Attack"])],
    ids=["cannot fly", "springs only from afar", "not turned on"],
)
def test_otherwise_it_stands_and_makes_a_full_attack(roc):
    played = passing(roc, 0)
    assert (struck_by(played, 1), moves(played, "Roc")) == (["Roc", "Roc"], [])


def test_a_spring_attack_draws_nothing_from_its_target():
    played = passing(passer("Spring Attack"), 20, ("Ida", "Bob"), [at("Ida")] * 2, rounds=2)
    assert (struck_by(played, 2), moves(played, "Roc")[-1]) == (["Roc", "Bob"], (2, "pass_on", 0))


@pytest.mark.parametrize(("on", "attacks", "ac"), [(True, 1, 16), (False, 0, 18)])
def test_a_lunge_reaches_from_behind_for_2_ac(on, attacks, ac):
    wardens = [hero("Ann"), hero("Cy", init=50, stances=[{"name": "Lunge", "on": on}])]
    orders = {"Cy": [], "Bob": [at("Cy")]}
    played = play("pathfinder", wardens, hero("Bob", BOW), orders, ground={"abreast": 1})
    assert (len(played.events("attack", "Cy")), played.attacks("Bob", "ac")) == (attacks, [ac])


@pytest.mark.parametrize(
    ("size", "die", "lands"), [("medium", 19, True), ("medium", 1, False), ("large", 19, False)]
)
def test_an_awesome_blow_sends_a_smaller_foe_flying(size, die, lands):
    brute, _ = imported("Awesome Blow")
    rolls = {"Brute": {"manoeuvre": [die]}}
    orders = {"Brute": [use("Awesome Blow", "Ida")]}
    played = play("pathfinder", brute, hero("Ida", size=size), orders, rolls, ground={})
    happened = (
        values(played, "harm", "dice"),
        values(played, "moved", "feet"),
        values(played, "condition", "name"),
    )
    assert happened == ((["2d6+5"], [10], ["prone"]) if lands else ([], [], []))


def test_a_large_hoverers_dust_hides_from_missiles_only():
    brute, _ = imported("Hover")
    orders = {"Brute": [{"power": "dust cloud"}], "Ida": [], "Bob": []}
    rolls = {name: {"attack": [19]} for name in ("Ida", "Bob")}
    played = play("pathfinder", brute, [hero("Ida", BOW, at=100), hero("Bob")], orders, rolls, ground={})
    assert [played.attacks(name, "miss_chance") for name in ("Ida", "Bob")] == [[50], [None]]
    assert "powers" not in imported("Hover", "Medium")[0]


@IN_PATHFINDER
@pytest.mark.parametrize(("traits", "feet"), [([], 120), (["Run"], 150)])
def test_run_is_five_moves(rules, traits, feet):
    played = play(rules, hero("Ann"), hero("Bob", traits=traits), {"Bob": [FLEE]}, ground={"distance": 50})
    assert values(played, "move", "feet") == [feet]


def test_endurance_helps_to_hold_the_breath():
    bob = {"con": 1, "traits": ["Endurance"]}
    played = hexed(gives("smothered", airless=True), rules="pathfinder", bob=bob, rounds=3)
    assert [event["total"] - event["die"] for event in played.events("save")] == [-5 + 4]


@pytest.mark.parametrize(("column", "saves", "given"), [("will", 3, ["sickened"]), ("fort", 2, ["shaken"])])
def test_improved_iron_will_rolls_one_failed_will_save_again(column, saves, given):
    effects = [save(column, gives(name), dc=15) for name in ("shaken", "sickened")]
    rolls = {"Bob": {"save": [FAIL, PASS, FAIL]}}
    played = hexed(*effects, rules="pathfinder", bob={"traits": ["Improved Iron Will"]}, rolls=rolls)
    assert (len(played.events("save")), values(played, "condition", "name")) == (saves, given)


def test_a_feat_is_played_or_known_to_need_nothing_or_else_flagged():
    feats = "Flyby AttackB, Lunge, Wind Stance, Run, Improved Trip, Weapon FocusB (bite), Step Up, Trample"
    creature, unplayed = imported(f"{feats}, Snatch, Stand Still, Greater Bull Rush, Crane Wing")
    assert unplayed == ["Snatch", "Stand Still", "Greater Bull Rush", "Crane Wing"]
    assert creature["stances"] == ["Flyby Attack", "Lunge", "Wind Stance"]
    assert (creature["cmb_for"], creature["cmd_against"]) == ({"trip": 11}, {"trip": 24})
    assert [len(attack.get("on_hit", ())) for attack in creature["attacks"]] == [1, 0]


def test_wind_stance_hinders_only_missiles():
    ann = hero("Ann", stances=[{"name": "Wind Stance", "on": True}])
    rolls = {name: {"attack": [19]} for name in ("Ida", "Bob")}
    played = play("pathfinder", ann, [hero("Ida", BOW), hero("Bob")], {"Ida": [], "Bob": []}, rolls)
    assert [played.attacks(name, "miss_chance") for name in ("Ida", "Bob")] == [[20], [None]]


@pytest.mark.parametrize(
    ("described", "key", "name"),
    [
        ("Dust Cloud (Ex) It gains Hover and its cloud has a 30-foot radius.", "powers", "dust cloud"),
        ("Special Attacks mark quarry", "stances", "against its quarry"),
        ("Implant (Ex) The host must be helpless, and is in perpetual paralysis.", "powers", "implant"),
    ],
)
def test_abilities_that_wait_for_the_referee(described, key, name):
    creature, unplayed = imported(
        "Dodge", "Medium", "SPECIAL ABILITIES\n" * ("(Ex)" in described) + described
    )
    assert ([each["name"] for each in creature[key]], unplayed) == ([name], [])


@pytest.mark.parametrize(("distance", "ends_at"), [(0, -80), (50, 20)])
def test_the_card_turns_a_flyby_on_for_the_turn_in_hand(distance, ends_at):
    roc = hero("Roc", CLAWS, fly=80, init=50, stances=["Flyby Attack"])
    table = table_of([roc], [hero("Ida")], "pathfinder", ground={"distance": distance})
    do(table, "roll")
    do(table, "stance", who="Roc", name="Flyby Attack", on=True)
    while up(table) == "Roc":
        table = reloaded(table)
        do(table, "roll")
    assert (len(events(table, "attack")), fighter(table, "Roc").at) == (1, ends_at)
