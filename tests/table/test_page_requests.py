"""What the page asks of a fight about powers, stances and plain dice."""

import json

import pytest

from rules_core.api import handle
from tests.table.helpers import one


def reply(op, **arguments):
    return json.loads(handle(json.dumps({"op": op, "id": "asked", **arguments})))


def ask(op, **arguments):
    return reply(op, **arguments)["ok"]


def do(name, /, **arguments):
    return ask("fight.do", command={"do": name, **arguments})["view"]


def start(party, foes, dice=(6, 1)):
    sides = [{"name": "Party", "players": True, "combatants": party}, {"name": "Foes", "combatants": foes}]
    ask("fight.start", seed=1, encounter={"rules": {"preset": "stunlock", "stun": False}, "sides": sides})
    return [do("answer", die=die) for die in dice][-1]


def test_a_power_that_the_app_rolls_leaves_the_players_their_saves_and_the_next_attack_its_die():
    breath = {"name": "breath", "effects": [{"save": "breath", "fail": [{"damage": "2d6"}], "pass": "half"}]}
    start([one("Rowan")], [one("Drake", powers=[breath]), one("Orc")], dice=(1, 6))
    card = do("use", who="Drake", power="breath", targets=["Rowan", "Orc"], roll=True)["card"]
    assert [(row["name"], row["outcome"] is None) for row in card["rows"]] == [
        ("Rowan", True),
        ("Orc", False),
    ]
    do("undo")
    card = do("use", who="Drake", power="breath", targets=["Orc"], roll=True)["card"]
    assert (card["name"], card["purpose"]) == ("Orc", "attack")


@pytest.mark.parametrize(("rider", "reminders"), [({}, 1), ({"on_hit": [{"damage": "1"}]}, 0)])
def test_a_printed_effect_is_a_reminder_only_if_nothing_plays_it(rider, reminders):
    start([one("Asp", attacks=[{"name": "bite", "damage": "1d4", "effect": "poison"} | rider])], [one("Orc")])
    do("answer", verdict="hit")
    do("answer", total=2)
    assert sum("reminder" in line for line in ask("fight.lines", first=0, end=99)) == reminders


def test_plain_dice_add_up_show_every_face_and_refuse_what_is_not_dice():
    rolls = [ask("dice.roll", dice="２ｄ６ − 1d4 + 3", seed=seed) for seed in range(200)]
    assert all(each["total"] == sum(each["faces"]) + 3 for each in rolls)
    assert [{each["faces"][die] for each in rolls} for die in (0, 2)] == [
        {1, 2, 3, 4, 5, 6},
        {-1, -2, -3, -4},
    ]
    assert ask("dice.roll", dice="d1", seed=0)["text"] == "Rolled 1d1: 1."
    assert "lots" in reply("dice.roll", dice="lots", seed=1)["error"]["message"]


def test_a_condition_shows_the_rounds_that_it_was_given_whether_or_not_its_turn_has_come():
    start([one("Rowan")], [one("Orc")])
    do("answer", verdict="miss")
    do("answer", verdict="miss")
    do("roll")
    view = do("condition", who=["Rowan", "Orc"], name="shaken", rounds=3)

    def left(view):
        return [side["fighters"][0]["conditions"][0]["left"] for side in view["sides"]]

    assert left(view) == [3, 3]
    assert left(do("round")) == [2, 2]


def test_the_card_shows_the_referees_own_notes_and_keeps_what_is_not_played_among_its_reasons():
    imported = "Type: CE Large giant\nRegeneration 5\nNot played: scent; rock catching"
    view = start([one("Rowan", notes="Hates giants.")], [one("Troll", notes=imported)])
    assert view["card"]["notes"] == [{"name": "Rowan", "text": "Hates giants."}]
    assert view["card"]["reasons"] == [{"name": "Troll", "text": "Not played: scent; rock catching"}]
    view = start([one("Rowan")], [one("Orc", notes="Type: humanoid\nNot played: nothing")])
    assert view["card"]["notes"] == view["card"]["reasons"] == []
