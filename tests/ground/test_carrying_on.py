"""Rules G5, G7 and G8: what a combatant does unbidden, flyers and riders, and draws."""

import pytest

from rules_core import read_encounter, run
from tests.fights import HIT, HOLD, at, encounter, hero, soldier, weapon
from tests.ground.scenes import BOW, EVERY_TIMING, IN_BOTH_GAMES, PIKE, also, blows, moves, post, scene

SWORD, GREAT_BOW = weapon(4, "blade"), BOW | {"damage": "9"}


@EVERY_TIMING
@pytest.mark.parametrize("listed", [(SWORD, PIKE, BOW), (BOW, PIKE, SWORD)])
def test_g5_the_weapon_goes_by_the_rank_and_not_by_the_list(rules, listed):
    orcs = soldier("Orc", listed[0], count=2, alternatives=also(*listed[1:]))
    bowman = soldier("Bowman", BOW, alternatives=also(SWORD), at=0)
    played = scene(rules, [soldier("Ida"), bowman], orcs, abreast=1)
    assert [played.attacks(name, "weapon") for name in ("Orc 1", "Orc 2", "Bowman")] == [
        ["blade"],
        ["goad"],
        ["sting"],
    ]


@EVERY_TIMING
def test_g5_in_the_front_only_one_with_no_melee_weapon_shoots(rules):
    played = scene(
        rules,
        [soldier("Pip", GREAT_BOW), soldier("Ida", GREAT_BOW, alternatives=also(SWORD))],
        soldier("Gorm"),
    )
    assert [played.attacks(name, "weapon") for name in ("Pip", "Ida")] == [["sting"], ["blade"]]


@EVERY_TIMING
@pytest.mark.parametrize(
    ("bow", "fields", "feet", "does"),
    [
        (GREAT_BOW, {}, 100, []),
        (BOW, {}, 100, [(1, "charge", 100)]),
        (BOW, {"rear": True}, 100, []),
        (GREAT_BOW, {}, 250, [(1, "close", 90)]),
    ],
)
def test_g5_from_afar_it_shoots_if_that_is_better_and_needs_less_than_20(rules, bow, fields, feet, does):
    played = scene(
        rules, soldier("Ida", SWORD, alternatives=also(bow), **fields), post("Gorm"), distance=feet
    )
    assert (moves(played, "Ida"), "sting" in played.attacks("Ida", "weapon")) == (does, not does)


@EVERY_TIMING
def test_g5_the_rear_never_charge_and_close_only_once_an_ally_is_in_melee(rules):
    played = scene(
        rules, [soldier("Wiz", rear=True), soldier("Ida", move=30)], post("Gorm"), distance=90, rounds=3
    )
    assert (moves(played, "Ida")[-1], moves(played, "Wiz")) == ((2, "charge", 90), [(3, "close", 90)])
    assert moves(scene(rules, soldier("Wiz", rear=True), post("Gorm"), distance=90), "Wiz") == [
        (1, "close", 90)
    ]


@EVERY_TIMING
def test_g5_a_side_that_stands_waits_until_a_round_passes_with_no_attack_and_no_move(rules):
    reavers = {"stands": True, "combatants": [soldier("Gorm")]}
    orders = {"Ida": [{"do": "close"}, HOLD, HOLD]}
    played = scene(rules, soldier("Ida", move=10), reavers, distance=90, orders=orders, rounds=3)
    assert moves(played, "Gorm") == [(3, "charge", 10)]
    reavers["combatants"].append(soldier("Bowman", BOW))
    assert (
        moves(scene(rules, soldier("Ida", move=10), reavers, distance=90, orders=orders, rounds=3), "Gorm")
        == []
    )


@EVERY_TIMING
@pytest.mark.parametrize(
    ("plan", "weapons"), [("stand", ["sting"] * 3), ("shoot", ["sting"] * 3), ("advance", [])]
)
def test_g5_a_plan_lasts_until_it_is_changed(rules, plan, weapons):
    ida = soldier("Ida", SWORD, alternatives=also(GREAT_BOW if plan == "advance" else BOW), move=10)
    orders = {"Ida": [{"plan": plan}, None, None, {"plan": "none"}]}
    played = scene(rules, ida, post("Gorm"), distance=90, orders=orders, rounds=4)
    shots = [when for when, *_ in blows(played)]
    assert (shots, [when for when, *_ in moves(played, "Ida")]) == (
        ([1, 2, 3], [4]) if weapons else ([4], [1, 2, 3])
    )


@EVERY_TIMING
@pytest.mark.parametrize(("properties", "target"), [([], "Ghoul"), (["silver"], "Wight")])
def test_g5_it_passes_over_a_foe_that_its_weapon_cannot_harm(rules, properties, target):
    reavers = [soldier("Wight", harmed_by="silver"), soldier("Ghoul")]
    assert blows(scene(rules, soldier("Ida", weapon(properties=properties)), reavers), "Ida") == [
        (1, "Ida", target)
    ]


TROLL = soldier("Troll", hp=5, regeneration=1, regeneration_stopped_by=["fire"])
TORCH = weapon(1, "brand", type="fire")


@EVERY_TIMING
@pytest.mark.parametrize("others", [[], [soldier("Gorm")]])
def test_g5_a_torch_is_taken_up_to_keep_a_fallen_troll_down(rules, others):
    ida = soldier("Ida", weapon(30, "blade"), alternatives=also(TORCH))
    played = scene(rules, ida, [TROLL, *others], rolls={"Ida": [HIT] * 2}, rounds=3)
    assert played.attacks("Ida", "weapon") == ["blade", "brand", *["blade" for _ in others]]
    assert [event["outcome"] for event in played.events("down")] == ["falls", "dies"]


@EVERY_TIMING
def test_g5_one_with_a_torch_goes_to_a_troll_that_fell_far_off(rules):
    ida = soldier("Ida", BOW | {"damage": "30"}, alternatives=also(TORCH))
    played = scene(rules, ida, TROLL | {"move": 0}, distance=40, rolls={"Ida": [HIT] * 2}, rounds=4)
    assert (played.attacks("Ida", "weapon"), played.winner) == (["sting", "brand"], "Wardens")


@EVERY_TIMING
@pytest.mark.parametrize(("abreast", "place"), [(None, -60), (3, 0)])
def test_g7_a_flyer_passes_over_foes_only_in_the_open(rules, abreast, place):
    orders = {"Bat": [at("Wiz", do="close")]}
    played = scene(
        rules,
        [post("Ida"), post("Wiz", at=-60)],
        soldier("Bat", fly=180),
        distance=60,
        abreast=abreast,
        orders=orders,
    )
    assert moves(played, "Bat") == [(1, "close", place)]


@EVERY_TIMING
@pytest.mark.parametrize(("abreast", "struck"), [(None, "Wiz"), (3, "Ida")])
def test_g7_and_only_there_strikes_those_behind(rules, abreast, struck):
    wardens = [soldier("Ida"), soldier("Wiz", rear=True)]
    played = scene(rules, wardens, soldier("Bat", fly=180), abreast=abreast, orders={"Bat": [at("Wiz")]})
    assert blows(played, "Bat") == [(1, "Bat", struck)]


@IN_BOTH_GAMES
@pytest.mark.parametrize("abreast", [None, 1])
def test_g7_one_that_hits_and_runs_can_only_be_shot_while_it_wheels(rules, abreast):
    wardens = [soldier("Ida"), soldier("Pip", BOW, rear=True)]
    played = scene(rules, wardens, soldier("Rider", hit_and_run=True), abreast=abreast, rounds=4)
    rounds = {name: [when for when, *_ in blows(played, name)] for name in ("Rider", "Ida", "Pip")}
    assert rounds == {"Rider": [1, 3], "Ida": [1, 3], "Pip": [1, 2, 3, 4]}
    assert (played.bonuses("Pip"), played.events("move")) == ([-4, 0, -4, 0], [])


@EVERY_TIMING
def test_g7_it_takes_no_place_in_the_front_while_it_wheels(rules):
    played = scene(
        rules, soldier("Ida"), [soldier("Rider", hit_and_run=True), soldier("Gorm")], abreast=1, rounds=2
    )
    assert (2, "Gorm", "Ida") in blows(played)
    assert blows(played, "Ida")[-1] == (2, "Ida", "Gorm")


@EVERY_TIMING
@pytest.mark.parametrize(("feet", "why", "rounds"), [(60, "G8.quiet", 10), (0, "G8.draw", 300)])
def test_g8_automatic_play_ends_in_a_draw(rules, feet, why, rounds):
    ida, gorm = (post(name, hp=5000) for name in ("Ida", "Gorm"))
    result = run(read_encounter(encounter(rules, ida, gorm, ground={"distance": feet})), 1)
    assert (result.winner, result.rounds, result.log[-1]["why"][0]) == (None, rounds, why)


def test_g8_a_quiet_spell_is_no_draw_while_reinforcements_are_due():
    reavers = [post("Gorm"), soldier("Late", arrives=15, hp=1)]
    result = run(read_encounter(encounter("phased", post("Ida"), reavers, ground={"distance": 60})), 1)
    assert result.hp["Late"] <= 0


def wins(written, fights=30):
    read = read_encounter(written)
    return sum(run(read, seed).winner == "Wardens" for seed in range(fights)) / fights


def orcs(count, *weapons):
    first, *others = ({"name": name} for name in weapons)
    return {
        "name": "Orc",
        "count": count,
        "hd": 1,
        "ac": 6,
        "attacks": [first],
        "alternatives": also(*others),
    }


SIX = {"name": "Hero", "count": 6, "hp": 18, "ac": 3, "thac0": 19, "attacks": [{"name": "long sword"}]}


def test_a_corridor_turns_six_against_twenty_from_a_defeat_into_a_victory():
    in_the_open, in_a_corridor = (
        wins(encounter("phased", SIX, orcs(20, "scimitar"), ground=ground)) for ground in ({}, {"abreast": 3})
    )
    assert in_the_open < 0.3 < 0.7 < in_a_corridor


@pytest.mark.parametrize("ground", [{}, {"distance": 120, "abreast": 2}])
def test_bow_or_sword_is_the_same_fight_as_sword_or_bow(ground):
    one, other = (
        read_encounter(encounter("blended", SIX, orcs(9, *weapons), ground=ground))
        for weapons in (("short bow", "long sword"), ("long sword", "short bow"))
    )
    assert [run(one, seed).hp for seed in range(8)] == [run(other, seed).hp for seed in range(8)]


@pytest.mark.parametrize("preset", ["pathfinder", "unchained"])
def test_pathfinder_archers_shoot_until_the_foe_is_upon_them(preset):
    archer = hero("Tam", {"name": "short sword"}, alternatives=also({"name": "longbow", "bonus": 6}))
    played = scene(preset, archer, hero("Gorm"), distance=110, rounds=3)
    assert played.attacks("Tam", "weapon") == ["longbow", "longbow", "short sword"]
