"""M9-M11 and U13: charges, special attacks, granted attacks and minor actions."""

import pytest

from tests.fights import HIT, AtTable, at, fight, hero, natural, soldier, weapon

GORM = soldier("Gorm")
QUICK = soldier("Ida", multi_attack=1)
CHARGE, RECEIVE = {"do": "charge"}, {"do": "receive"}


def ordered(order, ida=QUICK, **script):
    return fight("phased", ida, GORM, dice=(1, 6), orders={"Ida": [order]}, **script)


def test_m9_a_charge_is_the_primary_routine_at_plus_2_in_its_own_phase():
    played = ordered(CHARGE, soldier("Ida", natural(1, count=2), multi_attack=2))
    assert (played.order, played.bonuses("Ida")) == (["charge Ida, high Gorm"], [2, 2])


def test_m9_a_charge_worsens_ac_by_1_for_the_whole_round():
    played = fight("stunlock", soldier("Ida"), GORM, dice=(1, 6), orders={"Ida": [CHARGE]}, rounds=2)
    assert played.attacks("Gorm", "ac") == [5, 4]


def test_m9_with_a_base_attack_bonus_a_charge_is_one_attack_and_costs_2_ac_until_the_next_turn():
    played = fight("pathfinder", hero("Ida"), hero("Gorm", bab=11), orders={"Gorm": [CHARGE]}, rounds=3)
    assert played.bonuses("Gorm")[:2] == [8, 6]
    assert played.attacks("Ida", "ac") == [18, 16, 18]


@pytest.mark.parametrize(("do", "result"), [("overbear", "fails"), ("rush", "open")])
def test_m9_an_overbear_or_a_rush_is_a_charge(do, result):
    played = ordered({"do": do}, rolls={"Ida": {"manoeuvre": [1]}})
    assert played.order == ["charge Ida, high Gorm"]
    assert (played.attacks("Ida", "special"), played.attacks("Ida", "result")) == ([do], [result])


@pytest.mark.parametrize("do", ["coup_de_grace", "slay"])
def test_m9_a_finishing_blow_allows_no_iteratives(do):
    assert ordered({"do": do}).order == ["high Gorm, low Ida"]


def test_m9_a_sleeper_is_slain():
    table = AtTable("phased", soldier("Ida"), [GORM, soldier("Vex")])
    table.do("condition", who="Vex", name="asleep", helpless=True)
    table.do("order", who="Ida", order={"do": "slay"})
    table.do("round")
    assert [(event["actor"], event["outcome"]) for event in table.played.events("down")] == [("Vex", "dies")]


@pytest.mark.parametrize("special", ["grapple", "break_grapple", "counter_grapple"])
def test_m9_a_special_attack_takes_the_slot_of_an_iterative(special):
    played = ordered({"special": special, "special_at": 2}, soldier("Ida", multi_attack=2))
    assert played.attacks("Ida", "phase") == ["first", "between", "last"]
    assert played.attacks("Ida", "special") == [None, None, special]


def test_m9_a_special_attack_after_a_charge_is_explained_away():
    played = ordered(CHARGE | {"special": "grapple"})
    assert played.attacks("Ida", "special") == [None]
    assert "order.no_iteratives" in played.why("Ida")


def charged(rules, ida, order=RECEIVE, **script):
    return fight(rules, ida, GORM, dice=(1, 6), orders={"Ida": [order], "Gorm": [CHARGE]}, **script)


@pytest.mark.parametrize(
    ("iteratives", "after"),
    [(0, ""), (1, ", low Ida"), (2, ", first Ida, last Ida"), (3, ", first Ida, between Ida, last Ida")],
)
def test_m10_receiving_a_charge_strikes_just_before_it_and_spreads_the_iteratives_anew(iteratives, after):
    assert charged("phased", soldier("Ida", multi_attack=iteratives)).order == [
        "charge Ida, charge Gorm" + after
    ]


@pytest.mark.parametrize(("iteratives", "after"), [(0, ""), (1, ", low Ida")])
def test_m10_under_the_single_roll_the_first_hit_lands_as_the_immediate_attack(iteratives, after):
    played = charged("blended", soldier("Ida", multi_attack=iteratives), rolls={"Ida": [18]})
    assert played.order == ["charge Ida, charge Gorm" + after]
    assert played.lost("Gorm") == 1 + iteratives


def test_m10_an_immediate_attack_has_the_true_strike():
    assert charged("phased", QUICK, RECEIVE | {"true_strike": True}).bonuses("Ida") == [20, 0]


def test_m10_a_charger_felled_by_the_immediate_attack_never_strikes():
    assert charged("phased", soldier("Ida", weapon(400)), rolls={"Ida": [HIT]}).order == ["charge Ida"]


def test_m10_receiving_with_no_charger_is_an_ordinary_attack():
    assert ordered(RECEIVE).order == ["first Ida, high Gorm, last Ida"]


def test_m10_a_granted_immediate_attack_spends_the_primary_routine():
    table = AtTable("stunlock", soldier("Ida", natural(1, count=2), multi_attack=1), GORM, dice=(1, 6))
    table.do("grant", who="Ida", target="Gorm", kind="immediate")
    table.dice(2, 2, 2, 2)
    assert table.played.order == ["Ida, Gorm, Ida"]
    assert table.played.attacks("Ida", "routine") == [0, 0, 1]


def test_m10_a_spent_primary_routine_cannot_be_an_immediate_attack():
    table = AtTable("phased", QUICK, GORM)
    table.dice(2)
    table.do("grant", who="Ida", target="Gorm", kind="immediate")
    assert "order.primary_spent" in table.played.why("Ida")


@pytest.mark.parametrize(
    "ida", [soldier("Ida", natural(1, count=2), multi_attack=1), hero("Ida", bab=6, ac=4, multi_attack=1)]
)
def test_m10_a_free_attack_is_the_primary_routine_and_spends_nothing(ida):
    table = AtTable("stunlock", ida, GORM, dice=(1, 6))
    table.do("grant", who="Ida", target="Gorm", kind="free")
    table.dice(*[2] * 6)
    assert table.played.attacks("Ida", "kind") == ["free"] * 2 + ["turn"] * 3


def test_u13_an_attack_of_opportunity_is_one_attack_that_cannot_glance():
    table = AtTable("unchained", hero("Ida", weapon(10), bab=11), hero("Gorm"), dice=(3, 15))
    table.do("grant", who="Ida", target="Gorm", kind="opportunity")
    table.dice(11)
    assert (table.played.attacks("Ida", "result"), table.up) == (["miss"], "Gorm")


def doings(played):
    return [(e["phase"], e["type"]) for e in played.log if e.get("actor") == "Ida" and e["type"] != "refused"]


def test_m11_a_minor_action_comes_on_the_own_turn_after_the_first_attack():
    assert doings(ordered({"minor": "howls"})) == [("first", "attack"), ("low", "minor"), ("last", "attack")]


def test_m11_a_minor_action_that_combines_with_an_attack_comes_with_the_first():
    played = ordered({"minor": "draws", "minor_with_attack": True})
    assert doings(played)[:2] == [("first", "minor"), ("first", "attack")]


def touches(ida, dice):
    played = ordered(at("Gorm", touch="frost"), ida, rolls={"Ida": dice}, rounds=2)
    return [(event["round"], event["phase"]) for event in played.events("touch")]


def test_m11_a_touch_ability_rides_on_a_later_iterative_if_a_hand_was_empty():
    assert touches(QUICK, [HIT] * 4) == [(1, "last")]
    assert touches(QUICK | {"shield": True}, [HIT] * 4) == [(2, "first")]


def test_m11_a_touch_ability_cast_the_round_before_rides_on_the_first_attack():
    assert touches(QUICK, [HIT, 2, HIT]) == [(2, "first")]
