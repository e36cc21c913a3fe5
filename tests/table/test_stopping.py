"""A fight can stop anywhere, be written out, and go on as if it never had."""

import json
from itertools import product
from random import Random

import pytest

from rules_core import InputError, read_encounter, run
from rules_core.api.fight import _update
from rules_core.examples import examples
from rules_core.formats.saves import read_save
from rules_core.narration.card import card
from rules_core.narration.players import players_view
from rules_core.narration.sheet import sheet
from rules_core.table.secrets import unmarked
from rules_core.table.table import Table
from tests.encounters import random_encounter
from tests.ground.encounters import on_a_ground
from tests.special_encounters import special_encounter
from tests.table.helpers import do, random_tap, reloaded


def armed(seed, make=random_encounter):
    """One with no attack listed is played by verdict, so the app's dice cannot stand in for the table's."""
    encounter = make(seed)
    for side in encounter["sides"]:
        for combatant in side["combatants"]:
            combatant["attacks"] = combatant["attacks"] or [{"name": "club"}]
    return encounter


def as_the_app_would(table):
    """One real die, showing what the app's own would have."""
    question = table.question
    if question.kind == "wait":
        return {"do": "roll"}
    key = question.key or next(row.key for row in question.rows if row.die is None)
    field = {"damage": "faces", "choice": "choice"}.get(question.kind, "die")
    return {"do": "answer", "key": key, field: question.step.answers[key.partition(":")[2]]["drawn"]}


def reloaded_at_every_question(table, rounds):
    while table.question and table.fight.coming_round <= rounds:
        table.do(as_the_app_would(table))
        table = read_save(json.loads(json.dumps(table.save(history=False))))
    return table


@pytest.mark.parametrize(
    "encounter", [each["encounter"] for each in examples()] + [armed(n) for n in range(40)]
)
def test_a_fight_stopped_at_every_die_and_written_to_json_equals_one_that_never_stopped(encounter):
    whole = run(read_encounter(encounter), 11, rounds=8)
    table = reloaded_at_every_question(Table.start(read_encounter(encounter), 11), rounds=8)
    assert unmarked(table.log) == whole.log
    assert {each.name: each.hp for each in table.fight.fighters} == whole.hp


def armed_on_a_ground(seed):
    return armed(seed, on_a_ground)


@pytest.mark.parametrize(
    ("make", "seed"),
    [*product([special_encounter], range(12)), *product([armed_on_a_ground], [*range(24), 59])],
)
def test_a_fight_with_powers_or_a_ground_reloaded_at_every_question_equals_one_that_never_stopped(make, seed):
    encounter = read_encounter(make(seed) | {"morale": False})
    table = Table.start(encounter, seed)
    for side in table.fight.sides:
        table.do({"do": "dice", "side": side.id, "app": True})
    table = reloaded_at_every_question(table, rounds=4)
    whole = run(encounter, seed, rounds=4).log
    # Automatic play gives up on a troll that nobody can keep down, and the table leaves that to the referee.
    end = next((event["id"] for event in whole if "D3.no_means" in event["why"]), None)
    assert unmarked(table.log)[:end] == whole[:end]


@pytest.mark.parametrize("seed", range(20))
def test_resolve_fight_takes_over_from_any_die_and_ends_the_same_way(seed):
    encounter = read_encounter(armed(seed))
    table = Table.start(encounter, seed)
    for _ in range(seed):
        if table.question:
            table.do(as_the_app_would(table))
    do(table, "round")
    do(table, "resolve")
    assert unmarked(table.log) == run(encounter, seed).log


def attempt(table, command):
    try:
        table.do(command)
    except InputError as error:
        return error.problems[0].key
    return None


def watches_all_that(fight, fresh):
    """A flag may stay up longer than it need, but must be up wherever a fresh count would raise it."""
    flags = all(getattr(fight, flag) >= getattr(fresh, flag) for flag in ("holds", "anchors", "upkeep"))
    affected = [each.id for each in fight.affected] == [each.id for each in fresh.affected]
    return flags and affected and fight.obstacles == fresh.obstacles and fight.first_end <= fresh.first_end


@pytest.mark.parametrize("make", [random_encounter, special_encounter, on_a_ground])
@pytest.mark.parametrize("seed", range(20))
def test_a_twin_saved_and_reloaded_after_every_random_tap_stays_equal_to_one_that_never_was(make, seed):
    rng, encounter = Random(seed), read_encounter(make(seed))
    table, twin = Table.start(encounter, seed), Table.start(encounter, seed)
    full = {each.id: each.hp for each in table.fight.fighters}
    for _ in range(50):
        command, before = random_tap(rng, table), (table.state, table.position)
        refusal = attempt(table, command)
        assert attempt(twin, command) == refusal
        twin = reloaded(twin)
        assert card(twin.fight, twin.question, "en") == card(table.fight, table.question, "en"), command
        assert (twin.state, twin.log) == (table.state, table.log), command
        assert watches_all_that(table.fight, twin.fight), command
        assert refusal is None or (table.state, table.position) == before

        shown = _update(table, len(table.taps) - 1, rng.choice(["en", "ja"]))
        assert shown["view"]["over"] == (shown["view"]["card"]["kind"] == "over")
        assert sheet(table.fight, rng.choice(table.fight.fighters), "en")["entry"]["name"]
        assert players_view(table.fight, "en")["round"] == table.fight.round

    for event in table.log:
        who = event.get("target_id", event.get("actor_id"))
        if "max_hp" in event:
            full[who] = event["max_hp"]
        if "hp_change" in event:
            full[who] += event["hp_change"]
    assert full == {each.id: each.hp for each in table.fight.fighters}
    do(table, "resolve")
    assert table.fight.over


def test_undo_goes_all_the_way_back_and_redo_all_the_way_forward_across_reloads():
    rng, table = Random(5), Table.start(read_encounter(random_encounter(5)), 5)
    seen = {1: (table.state, [])}
    while table.position < 30:
        attempt(table, random_tap(rng, table))
        seen = {position: each for position, each in seen.items() if position < table.position}
        seen[table.position] = (table.state, list(table.log))
    # A changed line records several taps, and they are undone as one.
    first, *middle, last = seen
    for name, positions in (("undo", [*middle[::-1], first, first]), ("redo", [*middle, last])):
        for position in positions:
            table = reloaded(table)
            do(table, name)
            assert (table.state, table.log) == seen[position]
