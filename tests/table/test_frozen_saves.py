"""Fight files of formats 2 and 3, saved at each kind of question. They are frozen: never make them again."""

import json
import lzma
from pathlib import Path

import pytest

from rules_core.formats.saves import read_save
from rules_core.narration.changes import line_changes
from tests.table.helpers import do, events


def frozen(version):
    path = Path(__file__).parents[1] / f"samples/format-{version}/mid-round.jsonl.xz"
    with lzma.open(path, "rt", encoding="utf-8") as file:
        return [json.loads(row) for row in file]


FROZEN = frozen(2) + frozen(3)


def standing(table):
    question = table.question
    return {
        "question": [question.kind, question.purpose],
        "round": table.fight.round,
        "events": len(table.log),
        "fighters": [
            [f.name, f.hp, f.dead, [each.name for each in f.profile.conditions]] for f in table.fight.fighters
        ],
    }


@pytest.mark.parametrize("frozen", FROZEN, ids=lambda frozen: "-".join(frozen["stands"]["question"]))
def test_it_opens_where_it_stood_with_its_whole_history_and_can_be_played_out(frozen):
    table = read_save(frozen["save"])
    assert standing(table) == frozen["stands"]
    assert table.play_out(1).fight.over
    while table.position > 1:
        do(table, "undo")
    while table.position < frozen["save"]["position"]:
        do(table, "redo")
    assert standing(table) == frozen["stands"]


def test_a_replay_that_was_waiting_for_a_die_goes_on():
    table = read_save(frozen(3)[0]["save"])
    do(table, "answer", total=2)
    assert [event["damage"] for event in table.log if event["type"] == "attack"] == [2, 3, 4]


def test_a_line_from_format_2_gets_a_plain_correction_and_the_next_one_a_replay():
    table = next(t for t in (read_save(each["save"]) for each in frozen(2)) if events(t, "attack"))
    old = line_changes(table, [events(table, "attack")[-1]["id"]], "en")
    assert old["may_correct"] and not old["dice"]
    do(table, "round")
    assert line_changes(table, [events(table, "attack")[-1]["id"]], "en")["dice"]
