"""A damaged save is refused when it is opened, with the place; one that opens can be used."""

import json
import lzma
from collections import Counter
from pathlib import Path
from random import Random

import pytest

from rules_core import InputError, read_encounter
from rules_core.api import handle
from rules_core.formats.saves import read_save
from rules_core.table.save import schema
from rules_core.table.save.kinds import Record
from rules_core.table.save.schema import FORMAT
from rules_core.table.table import Table
from tests.encounters import random_encounter
from tests.special_encounters import special_encounter
from tests.table.helpers import do, enter, one, random_tap, reloaded, table_of, up
from tests.table.test_changing_a_line import first_claw_becomes_a_hit

SAMPLES = Path(__file__).parents[1] / "samples"
GONE = object()


def ask(op, **request):
    return json.loads(handle(json.dumps({"op": f"fight.{op}", "id": "x", **request})))


def played(seed):
    rng, table = (
        Random(seed),
        Table.start(read_encounter((special_encounter if seed % 2 else random_encounter)(seed)), seed),
    )
    while table.position < 14:
        try:
            table.do(random_tap(rng, table))
        except InputError:
            continue
    return table.save()


def replaying(seed):
    return first_claw_becomes_a_hit().save()


def released(seed):
    with lzma.open(SAMPLES / "format-1/mid-round.jsonl.xz", "rt") as file:
        return json.loads(file.readlines()[seed * 7 % 120])["save"]


def places(value, path=()):
    yield path
    if isinstance(value, dict | list):
        for key, item in value.items() if isinstance(value, dict) else enumerate(value):
            yield from places(item, (*path, key))


def damaged(save, rng, count):
    """Copies with one value changed or gone, each with its place, and what was and is there."""
    text, by_shape = json.dumps(save), {}
    for path in places(save["steps"], ("steps",)):
        if "entry" not in path[:-1] and "question" not in path[:-1]:
            by_shape.setdefault(tuple(key.split()[0] for key in path if isinstance(key, str)), []).append(
                path
            )
    for *way, last in (
        rng.choice(paths) for paths in rng.sample(list(by_shape.values()), min(count, len(by_shape)))
    ):
        holder = copy = json.loads(text)
        for key in way:
            holder = holder[key]
        old, new = holder[last], rng.choice([GONE, GONE, None, "x", -1, 7, 10**9, [], {}])
        if new is GONE:
            del holder[last]
        else:
            holder[last] = new
        yield copy, (*way, last), old, new


@pytest.mark.parametrize("make", [played, replaying, released])
@pytest.mark.parametrize("seed", range(5))
def test_a_damaged_save_is_refused_as_it_opens_or_else_works_throughout(make, seed):
    for save, path, old, new in damaged(make(seed), Random(seed), 40):
        reply = ask("open", save=save)
        if "error" in reply:
            damage, cause = reply["error"]["problems"][:2]
            assert (damage["key"], cause["path"][0]) == ("fight.damaged", "steps"), path
            continue
        may_be_either = {
            "entry",
            "speed",
            "effect",
            "surprised",
            "changes",
            "numbers",
            "power",
            "damage_type",
            # A command is checked when it is played again, and a bad one only prevents that.
            "commands",
            "up",
        } & {*path}
        assert (
            new in (GONE, None)
            or old is None
            or may_be_either
            or isinstance(new, type(old) if type(old) is not float else int)
        ), path
        for op, request in (
            ("players", {}),
            ("sheet", {"who": 0}),
            ("export", {}),
            *[
                ("do", {"command": {"do": name}})
                for name in ("undo", "undo", "redo", "redo", "roll", "round")
            ],
            ("players", {}),
        ):
            assert "ok" in ask(op, **request), path


@pytest.mark.parametrize(
    ("path", "value", "message"),
    [
        ((2, "events", 0, "round"), "x", "steps[2].events[0].round: “x” cannot be here."),
        ((0, "set", "fighter 1", "hp"), None, "steps[0].set.fighter 1.hp: “null” cannot be here."),
        ((2, "set", "fighter 0", "target"), 2, "steps[2].set.fighter 0.target: “2” cannot be here."),
        ((2, "set", "fight", "queue"), [[0, 5]], "steps[2].set.fight.queue: “5” cannot be here."),
        (
            (0, "set", "fighter 0", "luck"),
            1,
            "steps[0].set.fighter 0.luck: Nothing that Roundcaller saves has this.",
        ),
    ],
)
def test_the_refusal_names_the_place(path, value, message):
    save = holder = json.loads(json.dumps(table_of([one("Ada")], [one("Cur")], dice=(6, 1)).save()))
    for key in ("steps", *path[:-1]):
        holder = holder[key]
    holder[path[-1]] = value
    assert ask("open", save=save)["error"]["message"].splitlines() == [
        "This saved fight is damaged, and cannot be opened.",
        message,
    ]


def test_a_fight_that_was_checked_before_is_still_refused_if_its_present_state_is_damaged():
    save = json.loads(json.dumps(table_of([one("Ada")], [one("Cur")], dice=(6, 1)).save()))
    assert ask("open", save=save, checked=True) == ask("open", save=save)
    [*_, latest] = (tap["set"]["fighter 1"] for tap in save["steps"] if "fighter 1" in tap["set"])
    latest["hp"] = None
    assert "fighter 1.hp" in ask("open", save=save, checked=True)["error"]["message"]
    save["steps"][1] = 7
    assert "steps[" in ask("open", save=save, checked=True)["error"]["message"]


def test_a_save_that_lacks_its_last_steps_says_so():
    save = table_of([one("Ada")], [one("Cur")], dice=(6, 1, 19)).save()
    assert (
        "last steps are missing" in ask("open", save=save | {"steps": save["steps"][:2]})["error"]["message"]
    )


def test_a_save_from_a_later_release_says_so():
    assert "later version" in ask("open", save=played(1) | {"format": FORMAT + 1})["error"]["message"]


@pytest.mark.parametrize("seed", range(17))
def test_a_released_save_keeps_its_whole_history_and_is_written_in_the_present_format(seed):
    old = released(seed)
    table = reloaded(read_save(old))
    assert (table.save()["format"], len(table.taps)) == (FORMAT, len(old["steps"]))
    question = None
    asked = [question := tap["set"].get("table", {}).get("question", question) for tap in old["steps"]]
    for position in range(old["position"], 0, -1):
        purpose = asked[position - 1].get("purpose", "round" if asked[position - 1] else None)
        assert (table.question and table.question.purpose) == purpose
        do(table, "undo")


def test_a_die_put_by_in_a_released_save_is_still_its_owners():
    with lzma.open(SAMPLES / "format-1/mid-round.jsonl.xz", "rt") as file:
        table = read_save(json.loads(file.readlines()[-1])["save"])
    enter(table, 2)
    assert (up(table), table.question.purpose) == ("Ada", "damage")


def test_no_two_parts_of_a_combatant_are_saved_under_one_key():
    parts = [each for each in vars(schema).values() if isinstance(each, Record)]
    keys = Counter(
        key for part in parts if part.keys.keys() <= schema.FIGHTER_KEYS.keys() for key in part.keys
    )
    assert "at" in keys and [key for key, count in keys.items() if count > 1] == []
