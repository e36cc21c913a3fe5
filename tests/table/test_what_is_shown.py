"""The main button, the ribbon between rounds, the single roll's card, and targets."""

import pytest

from rules_core import InputError
from rules_core.narration.board import roster
from rules_core.narration.card import card
from rules_core.narration.players import players_view
from rules_core.narration.ribbon import ribbon
from rules_core.narration.sheet import sheet
from tests.table.helpers import do, enter, events, fighter, hit, miss, needs_of, one, reloaded, table_of, up

AXE = [{"name": "axe", "damage": "1d8", "bonus": 8}]
VETERAN = {"name": "Ada", "hp": 30, "ac": 15, "bab": 6, "attacks": AXE}


def shown(table):
    return card(table.fight, table.question, "en")


def order_of(phases):
    """By phase, the names in it, or its note."""
    return {
        each["phase"]: each.get("note") or [who["names"] for beat in each["beats"] for who in beat["who"]]
        for each in phases
        if each["beats"] or "note" in each
    }


def test_next_round_plays_a_whole_round_until_a_real_die_is_entered():
    table = table_of([one("Ada")], [one("Cur")])
    do(table, "next")
    assert len(events(table, "attack")) == 2
    do(table, "roll")
    miss(table, 2)
    do(table, "next")
    assert (table.fight.round, table.question.purpose, len(events(table, "attack"))) == (3, "attack", 4)
    with pytest.raises(InputError, match="Round 3 is not over"):
        do(table, "next")

    for side in (0, 1):
        do(table, "dice", side=side, app=True)
    do(table, "next")
    assert len(events(table, "attack")) == 6


def test_next_round_does_not_roll_the_initiative_of_those_on_real_dice():
    table = table_of([one("Ada")], [one("Cur")], "phased", dice=(6, 1))
    miss(table, 2)
    with pytest.raises(InputError, match="Round 2 awaits its dice"):
        do(reloaded(table), "next")


def test_between_rounds_the_ribbon_is_the_coming_round_and_looking_at_it_changes_nothing():
    party, foes = [one("Ada", multi_attack="1/2"), one("Bo")], [one("Cur"), one("Dog"), one("Elk", arrives=2)]
    rules = {"preset": "blended", "full_attack": "separate", "stun": False}
    table = table_of(party, foes, rules, dice=(6, 1))
    assert order_of(ribbon(table.fight, "en"))["last"] == ["Ada"]
    miss(table, 4)
    hit(table, 30)
    do(table, "order", who="Dog", order={"do": "charge"})
    before = table.save()
    coming = order_of(ribbon(table.fight, "en"))
    assert coming == {"charge": ["Dog"], "high": ["Ada, Bo"], "low": ["Elk"]}
    assert order_of(players_view(table.fight, "en")["ribbon"]) == {"high": ["Ada, Bo"], "low": ["Dog"]}
    assert table.save() == before
    do(table, "next")
    assert order_of(ribbon(table.fight, "en")) == coming


def test_the_ribbon_claims_no_order_that_the_dice_have_yet_to_give():
    table = table_of([one("Ada", multi_attack="1"), one("Bo")], [one("Cur")], "phased", dice=(6, 1))
    miss(table, 4)
    waiting = "awaits the dice"
    assert order_of(ribbon(table.fight, "en")) == {
        "first": ["Ada"],
        "high": waiting,
        "low": waiting,
        "last": ["Ada"],
    }
    do(table, "resolve")
    assert ribbon(table.fight, "en") == []


def test_the_single_rolls_bands_are_faces_of_the_die_unless_a_total_is_asked_for():
    table = table_of([VETERAN], [{"name": "Cur", "hp": 90, "ac": 20}], "unchained", dice=(20, 1))
    asked = shown(table)
    assert asked["marks"] == [""] * 6 + ["glance"] * 5 + ["1 hit"] * 5 + ["2 hits"] * 4
    assert asked["facts"] == ["axe", "+8", "needs 12", "45%"]
    assert needs_of(table, "Ada").endswith("7–11: glancing, no damage · 12–16: one hit · 17–20: two hits")
    assert asked["by_total"] == {
        "bands": ["15–19: glancing, no damage", "20–24: one hit", "25+: two hits"],
        "facts": ["axe", "+8", "needs 20 in all", "45%"],
    }
    do(table, "edit", who="Cur", changes={"ac": 40})
    assert (shown(table)["marks"], shown(table)["later"]) == ([""] * 19 + ["1 hit"], [])


def test_the_card_says_where_a_later_hit_will_land():
    rules = {"preset": "blended", "stun": False}
    table = table_of([one("Ada", multi_attack="2", thac0=10)], [one("Cur")], rules, dice=(6, 1))
    assert shown(table)["later"] == ["Hit 2 lands in Between", "Hit 3 lands in Last"]
    enter(table, 19)
    assert shown(table)["facts"] == ["sword", "one more hit lands in Between", "one more hit lands in Last"]
    do(table, "answer", total=3)
    assert shown(table)["facts"] == ["sword", "from the earlier roll", "one more hit lands in Last"]


def struck(table):
    return [event["target"] for event in events(table, "attack")]


@pytest.mark.parametrize(
    ("tapped", "named"), [("Cur", ["Cur", "Dog"]), ("Dog", ["Dog", "Cur"]), ("Elk", ["Elk", "Dog"])]
)
@pytest.mark.parametrize("rules", ["unchained", "pathfinder"])
def test_tapping_a_target_keeps_the_other_that_was_named(rules, tapped, named):
    foes = [{"name": name, "hp": 90, "ac": 10} for name in ("Cur", "Dog", "Elk")]
    table = table_of([VETERAN], foes, rules, dice=(20, 3, 2, 1))
    do(table, "order", who="Ada", order={"targets": ["Cur", "Dog"], "each_attack": True})
    do(table, "target", who="Ada", target=tapped)
    said = (shown(table)["target"]["name"], shown(table)["then"])
    assert said == ((", ".join(named), None) if rules == "unchained" else (named[0], f"then {named[1]}"))
    while len(struck(table)) < 2:
        do(table, "answer", **({"die": 15} if table.question.kind == "d20" else {"total": 4}))
    assert struck(table) == named


def test_both_hits_can_still_be_given_to_one_of_two_named_targets():
    foes = [{"name": name, "hp": 90, "ac": 10} for name in ("Cur", "Dog")]
    table = table_of([VETERAN], foes, "unchained", dice=(20, 2, 1))
    do(table, "order", who="Ada", order={"targets": ["Cur", "Dog"]})
    enter(table, 15)
    for _ in range(2):
        do(table, "target", who="Ada", target="Dog")
        do(table, "answer", total=4)
    assert struck(table) == ["Dog", "Dog"]


def behind(table):
    rows = (row for side in roster(table.fight, "en") for row in side["fighters"])
    return [row["name"] for row in rows if "dropped behind" in row["states"]]


def test_only_one_who_is_behind_somebody_is_said_to_have_dropped_behind():
    table = table_of([one("Ada")], [one("Cur"), one("Dog", init=-1)], {"preset": "stunlock"}, dice=(3, 3))
    hit(table, 10)
    miss(table, 2)
    assert behind(table) == ["Cur"]
    do(table, "leave", who="Ada", **{"as": "fled"})
    assert behind(table) == []

    table = table_of([one("Ada")], [one("Cur")], {"preset": "stunlock"}, dice=(3, 3))
    hit(table, 10)
    hit(table, 10)
    assert (len(events(table, "drop")), behind(table)) == (2, [])


def test_the_roster_has_ac_as_it_stands_and_the_players_see_only_their_own():
    table = table_of([one("Ada")], [one("Cur", ac=7)])
    do(table, "condition", who="Cur", name="armoured", ac=2)
    assert [side["fighters"][0]["ac"] for side in roster(table.fight, "en")] == [5, 5]
    assert [side["fighters"][0].get("ac") for side in players_view(table.fight, "en")["sides"]] == [5, None]


def rare_orders(table):
    unlikely = sheet(table.fight, fighter(table, "Ada"), "en")["order_form"]["unlikely"]
    return [key for key in ("will_save", "true_strike", "whirlwind", "reroll", "move") if key not in unlikely]


@pytest.mark.parametrize(
    ("rules", "hero", "foe", "offered"),
    [
        ("phased", one("Ada", powers=["sleep"]), {}, []),
        ("phased", one("Ada"), {"sanctuary": True}, ["will_save"]),
        ("phased", one("Ada", notes="No Whirlwind Attack, no true strike"), {}, []),
        ("blended", one("Ada"), {}, ["reroll"]),
        ("pathfinder", {"name": "Ada", "hp": 9, "ac": 15}, {}, []),
        ("pathfinder", VETERAN, {}, ["whirlwind", "reroll"]),
        ("pathfinder", VETERAN, {"count": 1}, ["reroll"]),
        ("pathfinder", VETERAN | {"attacks": [{"name": "bow", "damage": "1d8", "rate": 1}]}, {}, ["reroll"]),
        ("pathfinder", VETERAN | {"bab": 2, "powers": ["sleep"]}, {}, ["true_strike", "reroll"]),
        ({"preset": "unchained", "mobile_melee": True}, VETERAN | {"bab": 2}, {}, ["reroll", "move"]),
    ],
)
def test_rare_orders_are_offered_only_to_one_who_could_use_them(rules, hero, foe, offered):
    table = table_of([hero], [one("Cur", count=2) | foe], rules)
    assert rare_orders(table) == offered


def test_a_rare_order_that_was_given_can_be_taken_back():
    table = table_of([one("Ada")], [one("Cur")], "phased")
    do(table, "order", who="Ada", order={"reroll": "helps"})
    assert rare_orders(table) == ["reroll"]


def test_a_spell_left_to_the_app_is_rolled_when_it_goes_off_and_only_that_once():
    blast = {"name": "blast", "spell": True, "segments": 10, "targets": 2}
    blast["effects"] = [{"save": "spells", "fail": [{"damage": "2d6"}], "pass": "half"}]
    table = table_of([one("Ada", powers=[blast]), one("Bo")], [one("Cur")], "phased")
    do(table, "use", who="Ada", power="blast", targets=["Cur", "Bo"], roll=True)
    enter(table, 6, 1)
    table = reloaded(table)
    miss(table, 2)
    assert [row["name"] for row in shown(table)["rows"] if row["outcome"] is None] == ["Bo"]
    do(table, "answer", verdict="passes")
    assert (len(events(table, "harm")), up(table)) == (2, "dice")

    do(table, "order", who="Ada", order={"do": "use", "power": "blast", "targets": ["Cur"]})
    enter(table, 6, 1)
    miss(table, 2)
    assert up(table) == "checks"
