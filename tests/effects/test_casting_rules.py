"""Concentration, criticals with rays, a rage's end, and spells whose books have a rule of their own."""

import pytest

from rules_core.analysis.exact import attack_odds
from rules_core.encounter import read_combatant
from rules_core.encounter.effects import Summon
from rules_core.encounter.known.scaling import Caster
from rules_core.encounter.known.spells import power_named, powers_of
from rules_core.encounter.summoned import summoned_entry
from tests.effects.helpers import FAIL, gives, one_of, play, power, save, use, values
from tests.fights import HOLD, hero, soldier, weapon
from tests.formats.test_notations import read
from tests.table.helpers import do, events, one, reloaded, table_of

GRAB = weapon(on_hit=[gives("grappled")])


def mage(*powers, **fields):
    return hero("Ann", powers=list(powers), **{"level": 5, "hp": 50, "tactics": "weapons"} | fields)


def cast_at_bob(spell, dice, bob=(), rules="pathfinder", rounds=1, saves=(), **ann):
    orders = {"Ann": [use(spell, "Bob")] * rounds}
    bob = one_of(rules, "Bob", **{"hp": 200} | dict(bob))
    return play(rules, mage(spell, **ann), bob, orders, {"Ann": dice, "Bob": {"save": list(saves)}}, rounds)


@pytest.mark.parametrize(
    ("traits", "die", "outcome"),
    [([], 9, "lost"), ([], 10, "cast"), (["Combat Casting"], 5, "lost"), (["Combat Casting"], 6, "cast")],
)
def test_a_grappled_caster_rolls_against_its_holders_cmb(traits, die, outcome):
    orders = {"Ann": [HOLD, use("magic missile", "Bob")], "Bob": [None, HOLD]}
    rolls = {"Ann": {"casting": [die], "initiative": [20]}, "Bob": {"attack": [19], "initiative": [1]}}
    ann, bob = mage("magic missile", casting_bonus=3, traits=traits), hero("Bob", GRAB, cmb=7)
    played = play("pathfinder", ann, bob, orders, rolls, rounds=2)
    assert [e["needed"] for e in played.log if "M14.hampered" in e["why"]] == [10 + 7 + 1]
    assert values(played, "spell", "outcome") == [outcome]
    assert bool(played.events("harm")) == (outcome == "cast")


def test_a_check_to_cast_waits_at_the_table_and_survives_a_reload():
    ann = one("Ann", bab=2, level=5, thac0=None, powers=["magic missile"])
    table = table_of([ann], [one("Bob", bab=1, thac0=None)], "pathfinder", dice=(20, 1))
    do(table, "effects", who=[0], effects=[gives("entangled"), gives("deafened")])
    do(table, "use", who=0, power="magic missile", targets=[1])
    table = reloaded(table)
    [row] = table.question.rows
    assert row.attempt.check.target == 15 + 1
    do(table, "answer", key=row.key, die=11)
    do(table, "answer", key=table.question.rows[0].key, die=81)
    assert [event["outcome"] for event in events(table, "spell")] == ["lost"]
    assert table.fight.fighters[0].marks.used == {"magic missile": 1}


@pytest.mark.parametrize(("confirm", "dice"), [(19, "8d6"), (2, "4d6")])
def test_a_ray_can_be_critical(confirm, dice):
    played = cast_at_bob("scorching ray", {"attack": [20, 19], "confirm": [confirm]}, level=7)
    assert values(played, "harm", "dice") == [dice, "4d6"]


def test_a_ray_is_not_critical_on_the_immune_nor_with_a_penalty():
    dice = {"attack": [20], "confirm": [19]}
    assert values(cast_at_bob("scorching ray", dice, {"immune": "critical"}), "harm", "dice") == ["4d6"]
    assert values(cast_at_bob("ray of enfeeblement", dice), "ray", "result") == ["hit"]


def test_an_old_school_shocking_grasp_is_kept_until_it_hits():
    ann = soldier("Ann", level=3, powers=["shocking grasp"], tactics="weapons")
    orders = {"Ann": [use("shocking grasp", "Bob")] * 3}
    played = play("phased", ann, soldier("Bob", hp=50), orders, {"Ann": {"attack": [2, 19]}}, rounds=3)
    assert values(played, "ray", "result") == ["miss", "hit"]


def test_daze_cannot_take_the_same_foe_twice_in_a_minute():
    daze = {"name": "daze", "uses": "no limit"}
    orders = {"Ann": [use("daze", "Bob")] * 13}
    bob = hero("Bob", hd="2", traits="person")
    played = play("pathfinder", mage(daze), bob, orders, {"Bob": {"save": [FAIL, FAIL]}}, rounds=13)
    assert values(played, "save", "round") == [1, 12]


@pytest.mark.parametrize(("cured", "saves"), [(["Cy"], []), (["Cy", "Di"], [(17, "passes"), (17, "fails")])])
def test_remove_paralysis_shared_gives_each_its_save_again(cured, saves):
    grip = power(save("fort", gives("paralysed"), dc=17), targets=2)
    bob = hero("Bob", powers=[grip], tactics="weapons")
    orders = {"Bob": [use("hex", "Cy", "Di"), HOLD], "Ann": [HOLD, use("remove paralysis", *cured)]}
    rolls = {"Cy": {"save": [FAIL, 13]}, "Di": {"save": [FAIL, 12]}}
    played = play("pathfinder", [mage("remove paralysis"), hero("Cy"), hero("Di")], bob, orders, rolls, 2)
    assert [(e["needed"], e["outcome"]) for e in played.events("save") if e["round"] == 2] == saves
    assert values(played, "condition_ends", "actor") == ["Cy"]


@pytest.mark.parametrize("rules", ["pathfinder", "blended"])
def test_a_rage_ends_when_its_bearer_falls_and_can_kill_it(rules):
    ann = one_of(rules, "Ann", hp=10, level=5, dies_at=-10, stances=[{"name": "rage", "on": True}])
    bob = one_of(rules, "Bob", weapon() | {"damage": "21"})
    played = play(
        rules, [ann, one_of(rules, "Cy")], bob, {"Bob": [{"targets": ["Ann"]}]}, {"Bob": {"attack": [19]}}
    )
    assert values(played, "stance", "outcome") == ["off"]
    assert values(played, "vigour", "hp") == [-11]
    assert values(played, "down", "outcome")[-1] == "dies"


@pytest.mark.parametrize(("condition", "ends"), [("asleep", ["off"]), ("paralysed", [])])
def test_sleep_ends_a_rage_and_paralysis_does_not(condition, ends):
    ann = hero("Ann", hp=30, stances=[{"name": "rage", "on": True}])
    bob = hero("Bob", powers=[power(gives(condition))])
    assert values(play("pathfinder", ann, bob, {"Bob": [use("hex", "Ann")]}), "stance", "outcome") == ends


def test_with_no_ground_an_attacker_passes_over_a_foe_that_it_cannot_harm():
    foes = [soldier("Wight", harmed_by="silver"), soldier("Orc", hp=50)]
    played = play("phased", soldier("Ann"), foes, {"Ann": [{"targets": ["Wight"]}]}, rounds=3)
    assert played.attacks("Ann", "target") == ["Wight", "Orc", "Orc"]


@pytest.mark.parametrize("rules", ["pathfinder", "phased"])
def test_heated_metal_warms_sears_and_cools(rules):
    ann = one_of(rules, "Ann", level=4, powers=["heat metal"], tactics="weapons")
    orders = {"Ann": [use("heat metal", "Bob")] + [HOLD] * 8}
    burns = play(rules, ann, one_of(rules, "Bob", hp=90), orders, rounds=9).events("harm")
    assert [(e["round"], e["dice"]) for e in burns] == [
        (2, "1d4"),
        *((n, "2d4") for n in (3, 4, 5)),
        (6, "1d4"),
    ]


def test_a_summoned_animal_is_celestial_or_fiendish_like_its_summoner():
    def summoned(name, traits):
        return summoned_entry(
            Summon(name, planar=True), read_combatant(hero("Ann", traits=traits)), "pathfinder"
        )

    wolf, lion = summoned("wolf", "good"), summoned("lion", "evil")
    assert (wolf.name, wolf.resist, wolf.dr) == (
        "Celestial Wolf",
        {"acid": 5, "cold": 5, "electricity": 5},
        0,
    )
    assert (lion.resist, lion.dr, lion.dr_bypass) == ({"cold": 10, "fire": 10}, 5, "good")
    assert (wolf.spell_resistance, lion.spell_resistance) == (6, 9)
    assert lion.stances[0].given == {"on": True, "damage": 5, "against": ("good",)}


def test_every_old_school_summoning_result_is_a_creature():
    summoner = read_combatant(soldier("Ann"))
    for numeral, results in (("I", 6), ("II", 6), ("III", 10)):
        options = power_named(f"monster summoning {numeral}", "old_school").effects[0].options
        found = {summoned_entry(each, summoner, "old_school") for each in options}
        assert len(found) == results and {each.game for each in found} == {"old_school"}


def test_two_spontaneous_lists_each_share_their_own_slots():
    listed = ["sleep", "magic missile", *({"name": name, "second_list": True} for name in ("bane", "doom"))]
    entry = read_combatant(mage(*listed, slots="4", second_slots="2"))
    sleep, missile, bane, doom = (each.draws_on for each in powers_of(entry, "pathfinder"))
    assert sleep == missile == (("slots:1", 4),)
    assert bane == doom == (("slots:second:1", 2),)


@pytest.mark.parametrize(
    ("kind", "highest"), [("cure", "mass_cure_moderate_wounds"), ("summon", "summon_natures_ally_vi")]
)
def test_swaps_go_as_high_as_the_prepared_spells(kind, highest):
    entry = read_combatant(mage({"name": "blade barrier", "spell_level": 6}, level=11, swaps_for=kind))
    last = powers_of(entry, "pathfinder")[-1]
    assert (last.key, last.draws_on) == (highest, (("blade barrier", 1),))


@pytest.mark.parametrize(
    ("spell", "game", "caster", "level", "segments"),
    [
        ("cure light wounds", "old_school", "druid", 2, 4),
        ("darkness 15' radius", "old_school", "magic_user", 2, 2),
        ("phantasmal force", "old_school", "magic_user", 3, 3),
        ("protection from evil 10' radius", "old_school", "cleric", 4, 7),
        ("cure moderate wounds", "pathfinder", "druid", 3, 1),
        ("heroism", "pathfinder", "bard", 2, 1),
        ("teleport", "pathfinder", "magic_user", 5, 1),
    ],
)
def test_a_spell_has_its_own_classes_level_and_casting_time(spell, game, caster, level, segments):
    found = power_named(spell, game, Caster(9, classes=(caster,)))
    assert (found.spell_level, found.segments, found.game) == (level, segments, game)


def test_automatic_play_sets_no_trap_and_casts_no_mere_timer():
    ann = soldier("Ann", level=9, powers=["explosive runes", "feign death", "project image", "summon shadow"])
    played = play("phased", ann, soldier("Bob", hp=90), {"Ann": []}, rounds=2)
    assert values(played, "power", "name") == ["summon shadow"]


def test_the_exact_odds_count_only_the_arrows_that_are_left():
    def mean(ammunition):
        bow = weapon(name="sting", rate=2, ammunition=ammunition)
        fight = table_of([one("Ann", attacks=[bow])], [one("Bob")]).fight
        return attack_odds(fight, *fight.fighters).mean

    assert mean(2) == pytest.approx(2 * mean(1)) != 0


def test_a_pasted_list_keeps_its_radii_its_gear_and_a_second_lists_slots():
    [old] = read(
        "Zan (MU 9): AC 7; hp 24; #AT 1; D 1-4\n"
        "Spells: 2nd: darkness 15' r.\nHe carries a wand of fire (14 charges)"
    )
    assert [(p["name"], p["uses"]) for p in old["powers"]] == [
        ("darkness 15' r", 1),
        ("wand of fire", 14),
    ]
    [twin] = read(
        "Twin CR 7\nAC 14\nhp 45 (8d8)\nFort +3, Ref +4, Will +9\nMelee dagger +4 (1d4)\n"
        "Oracle Spells Known (CL 4th)\n1st (7/day)—bless\nSorcerer Spells Known (CL 4th)\n1st (5/day)—sleep"
    )
    assert (twin["slots"], twin["second_slots"]) == ([7], [5])
    assert [each.get("second_list") for each in twin["powers"]] == [None, True]
