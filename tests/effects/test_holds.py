"""Rules H1 to H7: grapples, charges, swarms and three feats."""

import pytest

from tests.effects.helpers import gives, harm, play, power, save, use, values
from tests.fights import HOLD, AtTable, hero, natural, soldier, weapon

HIT, WINS, LOSES = 18, 19, 1
ESCAPE = {"do": "special", "special": "break_grapple"}
RAKE = natural(100, "rake", when="rake", count=2, bonus=8)
SWALLOWED = gives("swallowed", max_size="medium", inside_ac=5, cut_out=5, each_round=[harm(10, "acid")])


def beast(*brings, attacks=(), name="Beast", hold=(), **fields):
    grab = {"manoeuvre": "grab", "fail": [gives("grappled", **dict(hold)), *brings]}
    return hero(name, natural(1, "jaws", bonus=8, on_hit=[grab]), *attacks, **{"init": 50} | fields)


def seized(monster, ida, checks, ida_does=(), rolls=(), rules="pathfinder", rounds=2):
    rolls = {"Beast": {"attack": [HIT] * 9, "manoeuvre": checks}, "Ida": {"attack": [HIT] * 9} | dict(rolls)}
    orders = {"Beast": []} | ({} if ida_does == () else {"Ida": ida_does})
    return play(rules, monster, ida, orders, rolls, rounds)


def ended(played):
    return [(event["actor"], event["name"]) for event in played.events("condition_ends")]


@pytest.mark.parametrize("rules", ["pathfinder", "unchained"])
def test_a_holder_keeps_its_hold_and_then_bites_constricts_and_rakes(rules):
    played = seized(beast(harm(10), attacks=[RAKE], cmb=20), hero("Ida", hp=900), [WINS, WINS], rules=rules)
    assert played.lost("Ida") == 11 + 211
    assert played.attacks("Beast", "special") == [None, "keep_hold", None, None, None]
    assert values(played, "condition", "name") == ["grappled", "grappling"]
    assert {"name": "holding", "value": 5} in played.attacks("Beast", "modifiers")[1]


def test_a_failed_check_loses_the_hold_and_the_turn():
    played = seized(beast(), hero("Ida"), [WINS, LOSES])
    assert (played.lost("Ida"), ended(played)) == (1, [("Ida", "grappled"), ("Beast", "grappling")])


def test_an_escape_frees_both():
    played = seized(beast(), hero("Ida"), [WINS], [ESCAPE], {"manoeuvre": [WINS]}, rounds=1)
    assert ended(played) == [("Ida", "grappled"), ("Beast", "grappling")]


@pytest.mark.parametrize(
    ("weapons", "uses"),
    [
        (["longbow"], None),
        (["greatsword"], None),
        (["longbow", "dagger"], "dagger"),
        (["long sword"], "long sword"),
    ],
)
def test_the_grappled_use_one_hand_or_try_to_escape(weapons, uses):
    first, *others = (weapon("1", name) for name in weapons)
    ida = hero("Ida", first, alternatives=[{"attacks": [each]} for each in others])
    played = seized(beast(), ida, [WINS], [], rounds=1)
    assert played.attacks("Ida", "weapon") == [uses]
    assert played.attacks("Ida", "special") == [None if uses else "break_grapple"]


def test_an_old_school_overbear_throws_down_and_leaves_room_only_for_a_dagger():
    bob = soldier("Bob", weapon("1", "long sword"))
    orders, rolls = {"Ann": [{"do": "overbear"}, HOLD], "Bob": []}, {"Ann": {"manoeuvre": [WINS]}}
    played = play("phased", soldier("Ann"), bob, orders, rolls, rounds=2)
    assert values(played, "condition", "name") == ["prone", "grappled", "grappling"]
    assert played.attacks("Bob", "special") == ["break_grapple"]


def test_a_wrestler_pins_and_the_pinned_can_only_struggle():
    orders = {"Ann": [{"do": "special", "special": "grapple"}], "Bob": [HOLD]}
    rolls = {"Ann": {"manoeuvre": [WINS, WINS]}, "Bob": {"manoeuvre": [LOSES]}}
    played = play("pathfinder", hero("Ann", init=50), hero("Bob"), orders, rolls, rounds=2)
    assert played.attacks("Ann", "special") == ["grapple", "pinning"]
    assert played.attacks("Bob", "special") == ["break_grapple"]


def test_the_swallowed_are_digested_out_of_reach_and_cut_their_way_out():
    ida = hero("Ida", weapon("3", "dagger"))
    played = seized(beast(hold={"when_kept": [SWALLOWED]}), ida, [WINS, WINS], [HOLD], rounds=3)
    assert played.lost("Ida") == 1 + 1 + 10 + 10
    assert played.attacks("Ida", "ac") == [5, 5]
    assert ended(played) == [("Beast", "grappling"), ("Ida", "swallowed")]


def test_one_who_is_too_big_is_not_swallowed():
    played = seized(beast(hold={"when_kept": [SWALLOWED]}), hero("Ida", size="large"), [WINS, WINS])
    assert "swallowed" not in values(played, "condition", "name")


def test_each_of_two_stirges_drains_as_its_own_turn_ends():
    drinks = gives("latched", each_round=[{"ability": "con", "points": 1}])
    stirges = [hero(name, {"name": "touch", "bonus": 8, "on_hit": [drinks]}) for name in ("One", "Two")]
    rolls = {name: {"attack": [HIT], "manoeuvre": [WINS]} for name in ("One", "Two")}
    played = play("pathfinder", stirges, hero("Ida"), {"One": [], "Two": []}, rolls, rounds=2)
    assert values(played, "loss", "total") == [1, 2, 3, 4]


def test_a_bleeding_wound_works_until_any_healing():
    ann = hero("Ann", powers=[power(gives("bleed", each_round=[harm(3)])), power({"heal": 1}, name="mend")])
    orders = {"Ann": [use("hex", "Bob"), HOLD, use("mend", "Bob"), HOLD]}
    assert play("pathfinder", ann, hero("Bob"), orders, rounds=4).lost("Bob") == 5


def test_the_holders_card_offers_to_hold_on_pin_or_let_go():
    table = AtTable("pathfinder", beast(cmb=50), hero("Ida"), dice=(10, 10))
    table.dice(HIT)
    table.do("answer", total=1)
    table.dice(WINS)
    for _ in range(6):
        if table.table.question.purpose != "grapple":
            table.do("roll")
    assert table.table.question.options == ["hold_on", "pin", "let_go"]
    table.do("answer", choice=2)
    assert (table.table.question.purpose, table.table.fight.affected) == ("attack", [])


@pytest.mark.parametrize(
    ("rules", "make", "spear", "ground", "lost"),
    [
        ("phased", soldier, weapon("1d6+3", "spear"), {"ground": {"distance": 40}}, 7),
        ("phased", soldier, weapon("1d6+3", "club"), {"ground": {"distance": 40}}, 5),
        ("phased", soldier, weapon("1d6+3", "spear"), {}, 5),
        ("pathfinder", hero, weapon("1d6+3", properties=["brace"]), {}, 10),
    ],
)
def test_a_set_spear_does_double_damage(rules, make, spear, ground, lost):
    orders = {"Ann": [{"do": "receive"}], "Bob": [{"do": "charge"}]}
    rolls = {"Ann": {"attack": [HIT], "damage": [2]}}
    ann = make("Ann", spear, **({"init": -50} if make is hero else {}))
    assert play(rules, ann, make("Bob"), orders, rolls, **ground).lost("Bob") == lost


@pytest.mark.parametrize("rules", ["phased", "blended"])
@pytest.mark.parametrize(("dice", "rakes"), [([19] * 5, 2), ([1] * 5, 0)])
def test_a_lion_rakes_when_both_claws_hit(rules, dice, rakes):
    lion = soldier("Lion", natural(1, "claw", count=2, needs_hits=2, bonus=20), RAKE | {"damage": "1"})
    played = play(rules, lion, soldier("Bob"), {"Lion": []}, {"Lion": {"attack": dice}})
    assert played.attacks("Lion", "weapon").count("rake") == rakes


def test_an_attack_for_a_charge_is_made_only_then():
    ann = hero("Ann", weapon(), natural(9, "gore", when="charge", bonus=9))
    played = play("pathfinder", ann, hero("Bob"), {"Ann": [{"do": "charge"}, {}]}, rounds=2)
    assert (played.attacks("Ann", "weapon"), played.bonuses("Ann")[0]) == (["gore", "prong"], 11)


@pytest.mark.parametrize("rules", ["pathfinder", "unchained"])
def test_a_swarm_never_misses_and_only_an_area_hurts_it(rules):
    swarm = hero("Rats", natural(4, "swarm", never_misses=True), traits=["swarm"])
    ann = hero("Ann", ac=90, powers=[power(harm(10)), power(harm(10), name="blast", area={"cone": 15})])
    orders = {"Ann": [use("hex", "Rats"), use("blast", "Rats")], "Rats": []}
    played = play(rules, ann, swarm, orders, rounds=2)
    assert (played.lost("Ann"), played.lost("Rats")) == (8, 15)


@pytest.mark.parametrize("rules", ["pathfinder", "unchained"])
@pytest.mark.parametrize(
    ("defence", "lost"),
    [
        ({"immune": ["bludgeoning", "piercing", "slashing"]}, 0),
        ({"resist": {"bludgeoning": "half", "piercing": "half", "slashing": "half"}}, 4),
        ({"resist": {"piercing": "half", "slashing": "half"}}, 8),
    ],
)
def test_a_weapon_of_no_stated_kind_meets_a_defence_against_every_kind(rules, defence, lost):
    ann = hero("Ann", natural(8, "blow", never_misses=True))
    assert play(rules, ann, hero("Gnats", **defence), {"Ann": []}, rounds=1).lost("Gnats") == lost


@pytest.mark.parametrize(
    ("first", "second", "lost", "con"),
    [(harm(5), harm(1), 10, 0), (harm(1), harm(5), 6, 0), (harm(5), {"ability": "con", "points": 1}, 10, 1)],
)
def test_of_two_bleeds_the_worse_of_each_kind_counts(first, second, lost, con):
    cuts = [power(gives("bleed", each_round=[cut]), name=name) for name, cut in (("a", first), ("b", second))]
    orders = {"Ann": [use("a", "Bob"), use("b", "Bob")]}
    played = play("pathfinder", hero("Ann", powers=cuts, init=50), hero("Bob"), orders, rounds=2)
    assert (played.lost("Bob"), len(played.events("loss"))) == (lost, con)


def test_channel_resistance_counts_only_against_channelled_energy():
    ann = hero("Ann", powers=["channel negative energy", power(save("will", harm(1), dc=12))])
    orders = {"Ann": [use("channel negative energy", "Bob"), use("hex", "Bob")]}
    played = play("pathfinder", ann, hero("Bob", saves_against="channel +4"), orders, rounds=2)
    assert [event["total"] - event["die"] for event in played.events("save")] == [4, 0]


def test_vital_strike_adds_the_dice_to_a_lone_attack_only():
    ann = hero("Ann", weapon("1d8+10"), bab=6, stances=[{"name": "Vital Strike", "on": True}])
    rolls = {"Ann": {"attack": [HIT] * 3, "damage": [1] * 3, "extra": [5]}}
    played = play("pathfinder", ann, hero("Bob"), {"Ann": [{"do": "single"}, {}]}, rolls, rounds=2)
    assert played.attacks("Ann", "damage") == [16, 11, 11]


@pytest.mark.parametrize(
    ("feat", "dice", "struck"), [("Cleave", [HIT] * 3, 2), ("Great Cleave", [HIT] * 3, 3), ("Cleave", [2], 1)]
)
def test_cleave_goes_on_to_another_foe_after_a_hit_and_costs_2_ac(feat, dice, struck):
    ann, foes = hero("Ann", init=50, stances=[{"name": feat, "on": True}]), ["Bob", "Cy", "Di"]
    played = play("pathfinder", ann, [*map(hero, foes)], {"Ann": [], "Di": []}, {"Ann": {"attack": dice}})
    assert (played.attacks("Ann", "target"), played.attacks("Di", "ac")) == (foes[:struck], [16])


@pytest.mark.parametrize(("traits", "attacks"), [([], 1), (["combat_reflexes"], 2)])
def test_combat_reflexes_gives_more_parting_attacks(traits, attacks):
    foes = ["Bob", "Cy", "Di"]
    orders = {name: [{"do": "flee"}] for name in foes}
    played = play("pathfinder", hero("Ann", dex=12, traits=traits), [*map(hero, foes)], orders, ground={})
    assert len(set(played.attacks("Ann", "target"))) == len(played.events("attack", "Ann")) == attacks


@pytest.mark.parametrize(("traits", "bonuses"), [([], []), (["Mobility"], [-4])])
def test_mobility_hinders_a_parting_attack(traits, bonuses):
    orders = {"Bob": [{"do": "flee"}]}
    rolls = {"Ann": {"initiative": [1]}, "Bob": {"initiative": [20]}}
    played = play("pathfinder", hero("Ann"), [hero("Bob", traits=traits)], orders, rolls, ground={})
    parting = played.events("attack", "Ann")[0]
    assert [each["value"] for each in parting.get("modifiers", ()) if each["name"] == "mobility"] == bonuses


@pytest.mark.parametrize(("traits", "chance", "ac"), [([], 50, 12), (["Blind-Fight"], 25, 18)])
def test_blind_fight_helps_against_an_invisible_foe(traits, chance, ac):
    ann = hero("Ann", traits=traits, flat_footed_ac=12)
    bob = hero("Bob", stances=[{"name": "invisible", "on": True}])
    rolls = {"Ann": {"attack": [HIT], "initiative": [20]}, "Bob": {"attack": [HIT], "initiative": [1]}}
    played = play("pathfinder", ann, bob, {"Ann": [], "Bob": []}, rolls)
    assert (played.attacks("Ann", "miss_chance"), played.attacks("Bob", "ac")) == ([chance], [ac])
