"""Saves, riders and powers played by hand: the card, undo and reload."""

import pytest

from rules_core.campaign.carrying import carried_on
from rules_core.encounter.known.spells import known_powers
from rules_core.fight.resolve.by_name import SpellEffect
from rules_core.fight.round.morale import morale_due
from rules_core.narration.card import card
from rules_core.table.questions import RollChecks
from tests.effects.helpers import gives, harm, power, save
from tests.table.helpers import do, enter, events, fighter, hit, one, reloaded, table_of


def conditions(table, name):
    return [each.name for each in fighter(table, name).profile.conditions]


def waiting(table):
    return [row.attempt.roller.name for row in table.question.rows if row.die is None]


def saves(table, name, **given):
    row = next(row for row in table.question.rows if row.attempt.roller.name == name)
    do(table, "answer", key=row.key, **given)


def breathed_on():
    breath = power(save("breath", harm("3d6", "fire"), passed="half"), name="breath")
    table = table_of([one("Ann"), one("Bea"), one("Cy")], [one("Wyrm", powers=[breath])], dice=(1, 6))
    do(table, "use", who="Wyrm", power="breath", targets=["Ann", "Bea", "Cy"])
    return table


def test_several_saves_share_a_card_and_are_given_in_any_order_through_undo_and_reload():
    table = breathed_on()
    assert isinstance(table.question, RollChecks) and waiting(table) == ["Ann", "Bea", "Cy"]
    saves(table, "Cy", die=3)
    saves(table, "Ann", verdict="fails")
    table = reloaded(table)
    assert waiting(table) == ["Bea"]
    do(table, "undo")
    assert waiting(table) == ["Ann", "Bea"]
    saves(table, "Ann", verdict="passes")
    saves(table, "Bea", die=20)
    table = reloaded(table)
    do(table, "answer", total=11)
    assert [fighter(table, name).hp for name in ("Ann", "Bea", "Cy")] == [25, 25, 19]
    do(table, "undo")
    do(table, "undo")
    assert (waiting(table), events(table, "save"), fighter(table, "Cy").hp) == (["Bea"], [], 30)


def test_a_side_on_the_apps_dice_saves_unasked():
    table = table_of([one("Ann"), one("Bea")], [one("Orc")], dice=(6, 1))
    do(table, "dice", side=1, app=True)
    do(table, "effects", who=["Bea", "Orc"], effects=[save("spells", gives("shaken"))])
    assert waiting(table) == ["Bea"]


@pytest.mark.parametrize("game", ["old_school", "pathfinder"])
def test_a_known_power_that_is_waiting_is_the_same_after_a_reload(game):
    for key in known_powers(game):
        mage = one("Ann", level=7, powers=[key.replace("_", " ")])
        table = table_of(
            [mage], [one("Orc", traits=["undead"])], {"preset": "stunlock", "game": game}, (6, 1)
        )
        do(table, "use", who="Ann", power=key.replace("_", " "), now=True)
        waiting, again = table.fight.steps[0], reloaded(table).fight.steps[0]
        same = "spell" if isinstance(waiting, SpellEffect) else "power"
        assert getattr(again, same) == getattr(waiting, same), key


def test_the_turning_card_gives_each_kinds_number_and_it_works_turns_them_all():
    undead = [one(name, traits=["undead"]) for name in ("Skeleton", "Ghoul", "Wight")]
    table = table_of([one("Maud", level=4, powers=["turn undead"])], undead, dice=(6, 1))
    do(table, "use", who="Maud", power="turn undead", targets=["Skeleton", "Ghoul", "Wight"])
    shown = card(table.fight, table.question, "en")
    assert shown["source"] == "Skeleton automatic · Ghoul needs 4 · Wight needs 10"
    assert (shown["rows"][0]["needs"], shown["rows"][0]["passing"][0]) == ("needs 10 for every kind", 10)
    do(table, "answer", verdict="passes")
    assert [event["outcome"] for event in events(table, "turn_undead")] == ["passes"] * 3


def test_the_card_names_the_ability_that_is_lost():
    table = clawed({"ability": "str", "points": "1d2"})
    assert card(table.fight, table.question, "en")["ask"] == "Strength lost: 1d2"


def test_an_old_school_slow_ends_a_haste():
    table = table_of([one("Ann")], [one("Orc")], dice=(6, 1))
    do(table, "condition", who="Orc", name="hasted")
    do(table, "use", who="Ann", power="slow", targets=["Orc"], now=True)
    assert conditions(table, "Orc") == ["slowed"]


def clawed(*on_hit, damage=3, rules="stunlock", attack=(), **ann):
    """The ghoul goes first, and its first claw hits Ann."""
    claws = {"name": "claw", "damage": "1d4", "on_hit": list(on_hit)} | dict(attack)
    table = table_of([one("Ann", **ann), one("Bea")], [one("Ghoul", attacks=[claws])], rules, (1, 6))
    hit(table, damage)
    return table


@pytest.mark.parametrize("command", ["roll", "round", "resolve"])
def test_a_side_with_real_dice_never_uses_a_power_unasked(command):
    dart = [power(harm(1), name="dart")]
    table = table_of([one("Ann", powers=dart)], [one("Orc", powers=dart)], dice=())
    do(table, "dice", side=1, app=True)
    enter(table, 6)
    for _ in range(12):
        if table.question:
            do(table, command)
    assert {event["actor"] for event in events(table, "power")} == {"Orc"}
    assert any(event["actor"] == "Ann" for event in events(table, "attack"))


@pytest.mark.parametrize(
    ("traits", "asked"), [([], 1), (["undead"], 0), (["construct"], 0), (["mindless"], 0)]
)
def test_the_mindless_are_never_asked_for_morale(traits, asked):
    table = table_of([one("Ann")], [one("Thing", count=3, hp=2, traits=traits)], dice=(6, 1))
    hit(table, 5)
    assert len(morale_due(table.fight)) == asked


def test_nothing_that_is_set_in_a_fight_leaves_with_the_party():
    ann = one("Ann", level=3, stances=["rage"])
    table = table_of([ann], [one("Orc")], dice=(6, 1))
    do(table, "stance", who="Ann", name="rage")
    do(table, "effects", who="Ann", effects=[harm(4), gives("hasted")])
    do(table, "temporary", who="Ann", amount=5)
    do(table, "edit", who="Ann", changes={"haste": True})
    assert carried_on(table.fight, fighter(table, "Ann")) == ann | {"wounds": 4}
