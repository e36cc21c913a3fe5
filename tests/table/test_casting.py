"""Spells and powers from the card and the roster: who may use one, and what a wound does to it."""

import pytest

from rules_core import InputError
from rules_core.narration.sheet import sheet
from rules_core.narration.view import fight_view
from tests.table.helpers import do, enter, events, fighter, hit, miss, needs_of, one, reloaded, table_of, up

BLAST = {"name": "blast", "spell": True, "uses": 1, "effects": [{"damage": 7}]}
USE = {"who": "Ada", "power": "blast", "targets": ["Cur"]}


def duel(rules="phased", dice=(1, 6), **spell):
    return table_of([one("Ada", powers=[BLAST | spell]), one("Bo")], [one("Cur")], rules, dice)


def blast(table):
    return sheet(table.fight, fighter(table, "Ada"), "en")["powers"][0]


def outcome(table):
    return [event["outcome"] for event in events(table, "spell")], fighter(table, "Cur").hp


def wounded(when, **spell):
    table = duel(dice=(), **spell)
    if when == "ahead":
        do(table, "use", **USE)
    enter(table, 1, 6)
    hit(table, 3)
    if when == "card":
        assert "will be lost" in blast(table)["objection"]
        table = reloaded(table)
        do(table, "use", **USE)
    elif when == "orders":
        do(table, "order", who="Ada", order={"do": "cast", "spell": "blast", "targets": ["Cur"]})
    return table


@pytest.mark.parametrize("when", ["ahead", "card", "orders"])
@pytest.mark.parametrize("segments", [1, 10, 15])
def test_a_wound_earlier_in_the_round_loses_the_spell_until_the_referee_allows_it(when, segments):
    table = reloaded(wounded(when, segments=segments))
    assert (outcome(table), blast(table)["uses_left"]) == ((["lost"], 30), 0)
    assert fight_view(table, "en")["lost_spells"] == [{"who": 0, "text": "Ada has lost blast to a wound."}]

    do(table, "restore_spell", who="Ada")
    assert fight_view(table, "en")["lost_spells"] == []
    with pytest.raises(InputError, match="no lost spell"):
        do(table, "restore_spell", who="Ada")
    miss(table)
    if segments == 15:
        enter(table, 6, 1)
    assert outcome(table) == (["lost", "cast"], 23)
    assert fighter(table, "Ada").marks.used == {"blast": 1}


def test_the_referee_can_allow_it_beforehand():
    table = duel()
    hit(table, 3)
    do(table, "use", **USE, allow=True)
    assert outcome(table) == (["cast"], 23)
    assert [event["what"] for event in events(table, "ruling")] == ["power"]


@pytest.mark.parametrize(
    ("rules", "dice", "spell"),
    [
        ("stunlock", (1, 6), {}),
        ("phased", (1, 6), {"spell": False}),
        ({"preset": "phased", "initiative": "side_once"}, (3, 3), {}),
    ],
    ids=["no phases", "no spell", "the same simultaneous beat"],
)
def test_other_wounds_spoil_nothing(rules, dice, spell):
    table = duel(rules, dice, **spell)
    if up(table) != "Cur":
        do(table, "up", who="Cur")
    hit(table, 3)
    assert blast(table)["objection"] is None
    do(table, "use", **USE)
    assert fighter(table, "Cur").hp == 23


def test_last_rounds_wound_spoils_nothing():
    table = duel()
    hit(table, 3)
    miss(table, 2)
    enter(table, 6, 1)
    do(table, "use", **USE)
    assert outcome(table) == (["cast"], 23)


@pytest.mark.parametrize("dice", [(), (1, 6)], ids=["between rounds", "in a round"])
@pytest.mark.parametrize(
    ("ruling", "said"),
    [
        ({"do": "damage", "amount": 50}, "is dead"),
        ({"do": "damage", "amount": 31}, "is down"),
        ({"do": "leave", "as": "fled"}, "not in the fight"),
        ({"do": "condition", "name": "paralysed"}, "from acting"),
        ({"do": "condition", "name": "petrified"}, "from acting"),
        ({"do": "condition", "name": "grappled"}, "from casting"),
    ],
)
def test_one_who_cannot_act_casts_only_if_the_referee_allows_it(dice, ruling, said):
    table = duel(dice=dice)
    table.do(ruling | {"who": "Ada"})
    assert said in blast(table)["objection"] and blast(table)["needs_leave"]
    with pytest.raises(InputError, match=said):
        do(table, "use", **USE)
    assert (fighter(table, "Cur").hp, blast(table)["uses_left"]) == (30, 1)
    do(table, "use", **USE, allow=True)
    assert (fighter(table, "Cur").hp, blast(table)["uses_left"]) == (23, 0)


def test_true_strike_is_a_spell_that_is_spent_on_the_next_roll():
    table = table_of(
        [one("Ada", thac0=None, bab=6, attacks=[{"name": "axe", "damage": "1d8", "bonus": 1}])],
        [one("Cur", ac=25)],
        "pathfinder",
    )
    enter(table, 20, 1)
    do(table, "condition", who="Cur", name="blurred")
    do(table, "use", who="Ada", power="true strike")
    do(table, "answer", choice=0)
    miss(table)
    do(table, "roll")
    assert needs_of(table, "Ada").endswith(": axe needs 4 · axe needs 20")
    enter(table, 4)
    do(table, "answer", total=5)
    assert fighter(table, "Cur").hp == 25 and fighter(table, "Ada").conditions == ()


def test_an_order_of_true_strike_can_be_taken_back():
    table = duel(dice=(6, 1))
    for order, needs in (({"true_strike": True}, -10), ({}, 10)):
        do(table, "order", who="Ada", order=order)
        assert fight_view(table, "en")["card"]["needs"] == needs


def test_sanctuary_is_a_spell_that_keeps_off_blows_but_not_areas_until_its_bearer_attacks():
    breath = {"name": "breath", "targets": 3, "effects": [{"damage": 2}]}
    table = table_of([one("Ada"), one("Bo")], [one("Cur", powers=[breath])], dice=(1, 6))
    do(table, "use", who="Ada", power="sanctuary", targets=["Ada"], now=True)
    card = fight_view(table, "en")["card"]
    assert [foe["obstacle"] for foe in card["foes"]] == ["sanctuary", ""]
    assert card["powers"][0]["among"] == [0, 1]
    miss(table, 2)
    assert fighter(table, "Ada").conditions == ()


def test_a_touch_ability_that_is_a_power_has_its_effects_when_it_is_delivered():
    table = duel("stunlock", dice=(6, 1), to_hit=0)
    do(table, "order", who="Ada", order={"do": "hold", "touch": "blast"})
    miss(table, 2)
    table = reloaded(table)
    do(table, "roll")
    hit(table, 1)
    assert (fighter(table, "Cur").hp, blast(table)["uses_left"]) == (22, 0)
    assert fighter(table, "Ada").conditions == ()
