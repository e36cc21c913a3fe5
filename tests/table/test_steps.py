"""The seam: a step asks before it changes, and its answers go when it does."""

import ast
from pathlib import Path
from random import Random

import pytest

import rules_core
from rules_core import InputError, read_encounter
from rules_core.fight.play import play
from rules_core.fight.resolve.effects import summoning
from rules_core.fight.roster import new_fight
from rules_core.fight.script import ScriptedDice, load_script
from rules_core.fight.steps import Step
from rules_core.table.save.schema import save_state
from tests.encounters import random_encounter, random_script
from tests.ground.encounters import on_a_ground
from tests.special_encounters import special_encounter
from tests.table.helpers import do, enter, events, fighter, hit, miss, one, reloaded, table_of, up

CLAWS = [{"name": "claw", "damage": "1d4", "count": 2, "natural": "primary"}]


def kinds_of_step(base=Step):
    """`slots=True` leaves a first draft of each class behind, which its module does not hold."""
    found = {kind for child in base.__subclasses__() for kind in (child, *kinds_of_step(child))}
    return {
        kind for kind in found if getattr(__import__(kind.__module__, fromlist="_"), kind.__name__) is kind
    }


def test_asking_changes_nothing_and_nothing_else_rolls_a_die(monkeypatch):
    """Apart from hit points as a creature enters, and the lot that picks a blow's target."""
    asked, doing = set(), ["setting up"]

    class Watched(Random):
        def random(self):
            assert doing[-1] in ("setting up", "enlist_beside", "ask", "take_aim"), doing[-1]
            return super().random()

    def watched(method):
        def watching(step, fight, *rest):
            asks = method.__name__ == "ask"
            before = asks and (save_state(fight, 0), len(fight.log))
            doing.append(method.__name__)
            try:
                result = method(step, fight, *rest)
            finally:
                doing.pop()
            if asks:
                assert (save_state(fight, 0), len(fight.log)) == before, step
            asked.update([method.__qualname__] if asks else [])
            return result

        return watching

    monkeypatch.setattr("rules_core.fight.dice.Random", Watched)
    monkeypatch.setattr(summoning, "enlist_beside", watched(summoning.enlist_beside))
    for kind in kinds_of_step():
        for name in vars(kind).keys() & {"ask", "apply", "take_aim"}:
            monkeypatch.setattr(kind, name, watched(getattr(kind, name)))
    for seed in range(1, 90, 2):
        make = (special_encounter, random_encounter, on_a_ground)[seed % 3]
        doing[0] = "setting up"
        encounter, dice = read_encounter(make(seed)), ScriptedDice(seed)
        fight = new_fight(encounter, dice.draw)
        load_script(fight, dice, random_script(seed, encounter))
        doing[0] = "play"
        play(fight, dice, 3)
    doing[0] = "setting up"
    table = table_of([one("Ada")], [one("Cur")], "pathfinder", dice=(18, 2))
    doing[0] = "play"
    do(table, "reinforce", side="Party", combatants=[one("Late")])
    enter(table, 9)
    assert fighter(table, "Late").initiative.own_die == 9
    doing[0], dice = "setting up", ScriptedDice(1)
    crypt = new_fight(table_of([one("Ada", powers=["turn undead"])], [one("Zombie")]).encounter, dice.draw)
    doing[0] = "play"
    play(crypt, dice, 1)
    doing[0] = "setting up"
    babbling = one("Ada", stances=[{"name": "faltering", "on": True}], powers=["bless"])
    madhouse = new_fight(table_of([babbling], [one("Cur")]).encounter, dice.draw)
    doing[0] = "play"
    play(madhouse, dice, 1)
    doing[0] = "setting up"
    diver = one("Ada", con=1, stances=[{"name": "suffocating", "on": True}], hp=99)
    depths = new_fight(table_of([diver], [one("Eel", hp=99)]).encounter, dice.draw)
    doing[0] = "play"
    play(depths, dice, 2)
    doing[0] = "setting up"
    table = table_of([one("Ada", powers=["shield"])], [one("Cur")], "pathfinder", dice=(18, 2))
    doing[0] = "play"
    do(table, "effects", who=[0], effects=[{"condition": "entangled"}])
    do(table, "use", who=0, power="shield")
    do(table, "answer", key=table.question.rows[0].key, die=20)
    assert asked == {f"{kind.__name__}.ask" for kind in kinds_of_step() if "ask" in vars(kind)}


def test_only_the_roster_changes_what_the_fights_lists_follow_from():
    kept = {"standing", "dead", "absent", "away", "apart", "attackers", "strength", "foes", "expected"}
    kept |= {
        "affected",
        "obstacles",
        "at",
        "rear",
        "risers",
        "places",
        "with_powers",
        "holds",
        "anchors",
        "first_end",
    }
    writers = {
        file.name
        for layer in ("fight", "table", "analysis", "narration", "campaign", "api")
        for file in (Path(rules_core.__file__).parent / layer).rglob("*.py")
        for node in ast.walk(ast.parse(file.read_text("utf-8")))
        if isinstance(node, ast.Attribute)
        and isinstance(node.ctx, ast.Store)
        and node.attr in kept
        # A class outside the engine may have a list of its own by such a name.
        and ast.unparse(node.value) != "self"
    }
    assert writers == {"roster.py"}


def test_a_question_knows_its_roller_target_purpose_and_step():
    table = table_of([one("Ada")], [one("Cur")], dice=(6, 1, 19))
    question = reloaded(table).question
    assert (question.roller.name, question.target.name, question.purpose) == ("Ada", "Cur", "damage")
    assert [answer.get("given") for answer in question.step.answers.values()] == [{"value": 19}, None]


INTERRUPTIONS = {
    "skip": [{"do": "skip"}],
    "hold": [{"do": "order", "order": {"do": "hold"}}],
    "cast": [{"do": "order", "order": {"do": "cast"}}],
    "withdraw": [{"do": "order", "order": {"do": "withdraw"}}],
    "break contact": [{"do": "break_contact"}],
    "leave and return": [{"do": "leave"}, {"do": "return"}],
    "fall and be healed": [{"do": "damage", "amount": 30}, {"do": "heal", "amount": 30}],
    "be helpless": [
        {"do": "condition", "name": "held", "helpless": True},
        {"do": "end_condition", "condition": 1},
    ],
    "be stunned": [{"do": "stun"}],
}


@pytest.mark.parametrize("reload", [False, True])
@pytest.mark.parametrize("commands", INTERRUPTIONS.values(), ids=INTERRUPTIONS)
def test_a_typed_die_goes_with_the_blow_that_it_was_for(commands, reload):
    table = table_of([one("Ada"), one("Bek", hp=99)], [one("Cur", hp=99)], dice=(6, 1, 19))
    for command in commands:
        table.do(command | {"who": "Ada"})
    while (up(table), table.fight.round) != ("Ada", 2):
        table = reloaded(table) if reload else table
        table.do({"do": "answer", "verdict": "miss"} if table.question.kind == "d20" else {"do": "roll"})
    assert table.question.purpose == "attack"
    assert "Ada" not in [event["actor"] for event in events(table, "attack")]


def test_a_typed_die_does_not_pass_to_the_next_blow_when_a_stun_takes_its_own():
    table = table_of([one("Ada", attacks=CLAWS)], [one("Cur")], dice=(6, 1, 19))
    do(table, "stun", who="Ada")
    assert (up(table), table.question.purpose) == ("Ada", "attack")


@pytest.mark.parametrize(
    "command",
    [
        {"do": "target", "target": "Dog"},
        {"do": "order", "order": {"do": "charge"}},
        {"do": "edit", "changes": {"thac0": 14}},
        {"do": "edit", "changes": {"ac": 1}},
        {"do": "condition", "hit": 1},
    ],
)
def test_a_typed_die_stays_while_its_blow_is_only_corrected(command):
    table = table_of([one("Ada")], [one("Cur"), one("Dog")], dice=(6, 1, 19))
    table.do(command | {"who": "Ada"})
    table = reloaded(table)
    do(table, "answer", total=3)
    assert [event["die"] for event in events(table, "attack")] == [19]


def test_a_late_tap_does_not_answer_the_same_attackers_next_blow():
    table = table_of([one("Ada", attacks=CLAWS)], [one("Cur")], dice=(6, 1))
    key = table.question.key
    do(table, "answer", key=key, die=2)
    with pytest.raises(InputError, match="moved on"):
        do(table, "answer", key=key, die=2)


def casters(*dice):
    table = table_of([one("Ada")], [one("Cur"), one("Dog")], "phased")
    for who, spell in (("Ada", "bolt"), ("Cur", "web"), ("Dog", "sleep")):
        do(table, "order", who=who, order={"do": "cast", "spell": spell})
    enter(table, *dice)
    return table


def spells(table):
    return [(event["spell"], event["outcome"]) for event in events(table, "spell")]


def test_each_spell_waits_for_its_effect_so_that_it_can_spoil_the_next():
    table = casters(6, 1)
    assert (spells(table), up(table), table.question.purpose) == ([("bolt", "cast")], "Ada", "spell")
    do(table, "damage", who="Cur", amount=3)
    table = reloaded(table)
    do(table, "roll")
    assert spells(table) == [("bolt", "cast"), ("web", "lost"), ("sleep", "cast")]
    assert (up(table), table.question.purpose) == ("Dog", "spell")


def test_a_spell_that_ends_the_round_has_its_effect_in_that_round():
    table = casters(6, 1)
    do(table, "roll")
    do(table, "roll")
    do(table, "condition", who="Ada", name="drowsy", hp=-1)
    do(table, "roll")
    assert ([event["round"] for event in events(table, "upkeep")], up(table)) == ([1], "dice")


def test_a_spell_that_fells_the_last_foe_wins_the_fight():
    table = casters(6, 1)
    do(table, "damage", who=["Cur", "Dog"], amount=30)
    do(table, "roll")
    assert (table.fight.winner, table.question) == ("Party", None)


@pytest.mark.parametrize(
    "command",
    [
        {"do": "leave", "as": "fled"},
        {"do": "side", "side": "Foes"},
        {"do": "order", "order": {"do": "withdraw"}},
    ],
)
def test_an_interrupted_attacker_does_not_follow_a_target_that_has_gone(command):
    table = table_of([one("Ada"), one("Bek")], [one("Cur", attacks=CLAWS)], dice=(1, 6))
    miss(table)
    do(table, "grant", who="Bek", target="Cur", kind="free")
    table.do(command | {"who": "Ada"})
    miss(table)
    assert (up(table), table.question.target.name) == ("Cur", "Bek")


@pytest.mark.parametrize(
    "command",
    [{"do": "heal", "amount": 1}, {"do": "edit", "hp_now": -4}, {"do": "edit", "changes": {"ac": 2}}],
)
def test_one_let_fight_on_is_not_killed_by_healing_and_can_still_be_killed(command):
    table = table_of([one("Ada"), one("Bek")], [one("Cur", hp=10), one("Dog")], dice=(6, 1))
    do(table, "damage", who="Cur", amount=15)
    do(table, "let_act", who="Cur")
    table.do(command | {"who": "Cur"})
    assert (fighter(table, "Cur").standing, fighter(table, "Cur").dead) == (True, False)
    do(table, "target", who="Ada", target="Cur")
    hit(table, 1)
    assert (fighter(table, "Cur").standing, fighter(table, "Cur").dead) == (False, True)


def test_morale_goes_by_whoever_is_likeliest_to_hold_on_either_scale():
    for foes, mark in (((12, 55), ("2d6", 12)), ((5, 55), ("1d100", 55))):
        table = table_of([one("Ada")], [one("Ogre", morale=foes[0]), one("Orc", count=2, morale=foes[1])])
        do(table, "morale", side="Foes", choice="roll")
        assert [(event["dice"], event["score"]) for event in events(table, "morale")] == [mark]


def test_an_attack_granted_while_the_upkeep_asks_is_made_before_the_round_closes():
    table = table_of([one("Ada")], [one("Cur")], dice=(6, 1))
    burns = {"condition": "alight", "each_round": [{"damage": "1d6"}]}
    do(table, "effects", who=["Ada"], effects=[burns])
    miss(table, 2)
    do(table, "grant", who="Cur", target="Ada", kind="free")
    do(table, "answer", total=2)
    hit(table := reloaded(table), 5)
    assert (fighter(table, "Ada").hp, events(table, "attack")[-1]["round"]) == (23, 1)
