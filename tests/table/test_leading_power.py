"""What a card leads with, and that it offers nothing which the game in play lacks."""

import pytest

from rules_core.narration.abilities import known_spells
from rules_core.narration.lines import line
from rules_core.narration.sheet import sheet
from rules_core.narration.view import fight_view
from tests.table.helpers import do, fighter, miss, one, reloaded, table_of

SPELLS = ["shield", "cure light wounds", "magic missile", "fireball"]
MAGE = one("Mirel", level=7, powers=SPELLS[1:], rear=True, attacks=[{"name": "dagger"}])
ORCS = [one("Orc", count=9, hd=1, hp=6)]


def card(table):
    return fight_view(table, "en")["card"]


def test_a_caster_leads_with_what_automatic_play_would_use_and_looking_changes_nothing():
    table = table_of([MAGE], ORCS, dice=(6, 1), ground={"distance": 90})
    before, shown = table.save(), card(table)
    assert (shown["kind"], shown["lead"]["name"]) == ("move", "fireball")
    assert shown["lead"]["picked"] == list(range(1, 10))
    assert card(reloaded(table)) == shown and table.save() == before
    do(table, "use", who="Mirel", power="fireball", targets=shown["lead"]["picked"], roll=True)
    assert table.fight.winner == "Party"


def test_with_no_ground_an_area_begins_with_the_average_number_of_targets():
    table = table_of([MAGE | {"powers": ["fireball"]}], ORCS, dice=(6, 1))
    shown = card(table)
    assert "2d4 foes" in shown["reasons"][0]["text"] and len(shown["lead"]["picked"]) == 5


def test_a_fighter_leads_with_its_sword_and_not_with_a_trifling_power():
    flask = {"name": "flask", "uses": 1, "effects": [{"damage": "1"}]}
    assert "lead" not in card(table_of([one("Ada", powers=[flask])], ORCS, dice=(6, 1)))
    assert "lead" in card(table_of([one("Ada", powers=[flask], tactics="powers")], ORCS, dice=(6, 1)))


@pytest.mark.parametrize(
    "command",
    [
        {"do": "order", "order": {"do": "single"}},
        {"do": "grant", "kind": "free", "target": "Orc 1"},
        {"do": "dice", "side": 0, "app": True},
    ],
    ids=lambda command: command["do"],
)
def test_an_order_a_free_attack_or_the_apps_dice_leave_nothing_to_choose(command):
    table = table_of([MAGE], ORCS, dice=(6, 1))
    assert "lead" in card(table)
    table.do(command | {"who": "Mirel"})
    assert (card(table)["name"], "lead" in card(table)) == ("Mirel", False)


def test_after_its_first_blow_the_card_offers_no_power_that_takes_a_turn():
    table = table_of([MAGE | {"attacks": [{"name": "claw", "damage": "1d3"}] * 2}], ORCS, dice=(6, 1))
    miss(table)
    assert (card(table)["name"], card(table)["powers"], "lead" in card(table)) == ("Mirel", [], False)


def test_it_does_not_lead_with_a_spell_that_a_wound_would_spoil():
    table = table_of([MAGE], ORCS, "phased", dice=(6, 1))
    do(table, "damage", who="Mirel", amount=1)
    assert "lead" not in card(table)


def test_needed_healing_is_likelier_than_harm_and_harm_than_a_ward():
    table = table_of([MAGE | {"powers": SPELLS}, one("Bo")], ORCS, dice=(6, 1))

    def likeliest():
        return [each["name"] for each in sorted(card(table)["powers"], key=lambda each: -each["likelihood"])]

    assert likeliest() == ["magic missile", "fireball", "shield", "cure light wounds"]
    do(table, "damage", who="Bo", amount=20)
    assert likeliest()[0] == "cure light wounds"


def test_our_rulings_are_marked_in_the_reasons_and_not_on_the_card():
    shown = card(table_of([MAGE | {"powers": ["fireball"]}], ORCS, dice=(6, 1)))
    assert "[ruling]" in shown["reasons"][0]["text"]
    assert "[ruling]" not in str(shown | {"reasons": []})


def test_closing_offers_one_foe_for_each_place():
    foes = [one("Orc", count=3), one("Imp", count=2, at=-400)]
    table = table_of([one("Ada")], foes, dice=(6, 1), ground={"distance": 300})
    assert [foe["name"] for foe in card(table)["foes"]] == ["Orc 1", "Imp 1"]


def test_the_ribbon_has_no_empty_phase():
    table = table_of([one("Ada")], [one("Cur")], "phased", dice=(6, 1))
    assert [each["phase"] for each in fight_view(table, "en")["ribbon"]] == ["high", "low"]


def offered(rules, dice):
    table = table_of([MAGE | {"powers": ["sleep"]}], [one("Orc", hd=1)], rules, dice)
    found = sheet(table.fight, fighter(table, "Mirel"), "en")
    return table, {
        *(each["label"] for each in found["rulings"]),
        *(each["title"].lower() for each in found["other_stances"]),
        *(each["do"] for each in found["order_form"]["actions"]),
        *(each["unit"] for each in found["order_form"]["casting_times"]),
    }


def test_each_game_offers_only_its_own_rules():
    old_school = {"segments", "overbear", "slay", "backstab", "Free attack", "Immediate attack"}
    pathfinder = {"turn", "coup_de_grace", "power attack", "Attack of opportunity", "delay"}
    either = old_school | pathfinder | {"Stun"}
    assert offered("phased", (6, 1))[1] & either == old_school
    assert "Stun" in offered({"preset": "stunlock"}, (6, 1))[1]
    table, found = offered("pathfinder", (20, 1))
    assert found & either == pathfinder

    borrowed = {
        each["name"] for each in known_spells(table.fight, fighter(table, "Mirel"), "en") if each["borrowed"]
    }
    assert "chant" in borrowed and "fireball" not in borrowed
    assert card(table)["powers"][0]["does"].startswith("spell of 1 round,")
    do(table, "use", who="Mirel", power="sleep", targets=["Orc"])
    assert "Mirel begins casting sleep (1 round)." in [line(event, "en")["text"] for event in table.log]
