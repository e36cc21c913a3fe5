"""Henchmen: their morale and their share."""

import pytest

from rules_core import read_encounter, run
from rules_core.narration.view import fight_view
from tests.campaign.helpers import Evening
from tests.table.helpers import do, events, fighter, one, reloaded, table_of

FOUR = [one(name) for name in ("Ada", "Bo", "Cy", "Di")]


@pytest.mark.parametrize(
    ("fields", "shares"),
    [
        ({}, (444, 222)),
        ({"game": "basic_fantasy"}, (444, 222)),
        ({"game": "basic"}, (400, 200)),
        ({"class": "normal man"}, (470, 117)),
    ],
)
def test_a_henchman_takes_his_games_share(fields, shares):
    evening = Evening([*FOUR, one("Hob", henchman=True, **fields)])
    evening.finish(evening.start([one("Ogre", xp=2000)]))
    assert (evening["Ada"]["experience"], evening["Hob"]["experience"]) == shares
    assert "2,000 XP in all, {} a head for 4; {} for Hob".format(*shares) in evening.last


def test_a_cohort_earns_by_its_level_and_stays_two_below_its_leader():
    party = [one("Ada", level=8), one("Bo", level=8), one("Hob", level=6, henchman=True)]
    evening = Evening([each | {"game": "pathfinder"} for each in party], "pathfinder")
    evening.step("note", points=4000)
    assert (evening["Ada"]["experience"], evening["Hob"]["experience"]) == (53_000, 24_500)
    evening.step("note", points=40_000)
    assert evening["Hob"]["experience"] == 34_999


def prompts(table):
    return [(each["text"], each.get("who")) for each in fight_view(table, "en")["morale"]]


def test_each_henchman_has_his_own_prompt_at_the_first_loss_and_at_half():
    table = table_of([*FOUR, one("Hob", henchman=True), one("Nob", henchman=True, morale=2)], [one("Orc")])
    do(table, "damage", who="Ada", amount=35)
    assert [who for _, who in prompts(table)] == [[4], [5]]
    do(table, "morale", side=0, who=[4], choice="hold")
    assert prompts(reloaded(table)) == [("Nob: one of the party is lost. Morale?", [5])]
    do(table, "morale", side=0, who=[5], choice="roll")
    assert (fighter(table, "Nob").absent, prompts(table)) == ("fled", [])
    do(table, "damage", who="Bo", amount=35)
    assert prompts(table) == [("Hob: half the party is down. Morale?", [4])]
    do(table, "morale", side=0, who=[4], choice="surrender")
    assert [each.name for each in table.fight.standing] == ["Cy", "Di", "Orc"]
    table.do({"do": "undo"})
    assert [who for _, who in prompts(table)] == [[4]]


def test_many_henchmen_share_a_prompt_and_still_roll_alone():
    table = table_of([*FOUR, one("Guard", count=3, henchman=True, **{"class": "F3"})], [one("Orc")])
    do(table, "damage", who="Ada", amount=35)
    [(text, who)] = prompts(table)
    do(table, "morale", side=0, who=who, choice="roll")
    assert text.startswith("Guard 1–3:")
    assert [(each["names"], each["score"]) for each in events(table, "morale")] == [
        ([f"Guard {n}"], 65) for n in (1, 2, 3)
    ]


@pytest.mark.parametrize(("morale", "checked"), [("scored", [["Hob"]]), (False, [])])
def test_automatic_play_checks_for_a_henchman_and_no_character(morale, checked):
    party = [one("Ada", hp=1), one("Bo", hp=900, morale=2), one("Hob", hp=900, morale=2, henchman=True)]
    foes = [one("Orc", hp=200, thac0=1)]
    sides = [{"name": "Party", "players": True, "combatants": party}, {"name": "Foes", "combatants": foes}]
    played = run(read_encounter({"sides": sides, "morale": morale, "targeting": "weakest"}), seed=1)
    assert [each["names"] for each in played.log if each["type"] == "morale"] == checked
