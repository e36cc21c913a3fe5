"""A side that the encounter lacks joins the fight."""

import pytest

from rules_core import InputError
from rules_core.analysis.forecast import forecast
from rules_core.analysis.scenario import Scenario
from rules_core.analysis.simulation import simulate
from rules_core.formats.saves import read_save
from rules_core.narration.players import players_view
from tests.table.helpers import do, enter, fighter, hit, miss, one, reloaded, table_of, up


def with_wolves(rules="stunlock", dice=(6, 3), wolf=None, **how):
    table = table_of([one("Ada")], [one("Cur")], rules, dice=dice)
    do(table, "reinforce", new_side="Wolves", combatants=[wolf or one("Wolf")], **how)
    return table


def test_it_is_against_everybody_and_rolls_initiative_of_its_own_from_the_next_round():
    table = reloaded(with_wolves())
    assert [foe.name for foe in fighter(table, "Wolf").side.foes] == ["Ada", "Cur"]
    miss(table, 2)
    assert up(table) == "Wolf"
    miss(table)
    assert [row.roller.name for row in table.question.rows] == ["Wolves"]
    enter(table, 4)
    miss(table)
    assert up(table) == "Wolf"


def test_with_an_ally_it_shares_the_victory():
    table = with_wolves(ally="Party")
    hit(table, 30)
    assert table.fight.winner == "Party"


def test_it_opens_a_finished_fight_again_and_undo_takes_the_side_away():
    table = table_of([one("Ada")], [one("Cur")], dice=(6, 3))
    hit(table, 30)
    do(table, "reinforce", new_side="Wolves", combatants=[one("Wolf")])
    assert not table.fight.over
    do(table, "undo")
    assert [side.name for side in reloaded(table).fight.sides] == ["Party", "Foes"]


@pytest.mark.parametrize(("name", "complaint"), [("Foes", "already called"), (" ", "a name first")])
def test_a_name_that_will_not_do_changes_nothing(name, complaint):
    table = with_wolves()
    before = table.save()
    with pytest.raises(InputError, match=complaint):
        do(table, "reinforce", new_side=name, combatants=[one("Bear")])
    with pytest.raises(InputError):
        do(table, "reinforce", new_side="Bears", combatants=[{"name": "Bear"}])
    assert (table.save(), len(table.fight.sides)) == (before, 3)


@pytest.mark.parametrize("joined", [[], [["Wolves"]], [["Wolves", "Wolves"], ["Bears", "Bears"]], 3])
def test_a_save_whose_sides_do_not_add_up_is_refused(joined):
    save = with_wolves().save()
    save["steps"][-1]["set"]["fight"]["joined"] = joined
    with pytest.raises(InputError):
        read_save(save)


def test_the_odds_count_its_victories():
    table = with_wolves(wolf=one("Wolf", hp=900))
    scenario = Scenario(table.encounter, table.state)
    teams = forecast(scenario, 1, simulate(scenario, 1, 20))["teams"]
    assert [(team["name"], team["value"]) for team in teams] == [("Party", 0), ("Foes", 0), ("Wolves", 1)]


@pytest.mark.parametrize("unseen", [{"hidden": True}, {"arrives": 2}, {"hidden": True, "hit_and_run": True}])
@pytest.mark.parametrize(
    ("timing", "initiative"),
    [
        ("phased", "side_once"),
        ("phased", "side_each_round"),
        ("on_turn", "side_once"),
        ("on_turn", "individual"),
    ],
)
def test_one_that_the_players_cannot_see_leaves_their_ribbon_as_it_was(timing, initiative, unseen):
    rules = {"preset": "stunlock", "stun": False, "timing": timing, "initiative": initiative}
    table = table_of([one("Ada")], [one("Cur")], rules, dice=(6, 3))
    miss(table, 2)
    before = players_view(table.fight, "en")["ribbon"]
    do(table, "reinforce", new_side="Wolves", combatants=[one("Wolf", **unseen)])
    assert players_view(table.fight, "en")["ribbon"] == before
