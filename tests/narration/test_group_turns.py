"""A group's turn, summed up by victim."""

from random import Random

from rules_core import InputError, read_encounter
from rules_core.encounter.names import stem_and_number
from rules_core.narration.group_turns import folds
from rules_core.narration.lines import sentence
from rules_core.table.table import Table
from tests.special_encounters import special_encounter
from tests.table.helpers import do, events, miss, one, random_tap, table_of


def sums(table, lang="en"):
    found = folds(table.taps[: table.position], table.log, lang)
    return [
        [" ".join(part["text"] for part in row) for row in fold["rows"]]
        for id, fold in found.items()
        if id == fold["id"]
    ]


def orcs(name, count, thac0):
    return one(name, count=count, thac0=thac0, attacks=[{"name": "club", "damage": "4"}])


def test_the_hurt_come_first_with_what_befell_them_and_the_helpless_last():
    foes = [orcs("Orc", 6, 60), orcs("Brute", 2, -20), orcs("Goblin", 5, 60), orcs("Rat", 2, 60)]
    table = table_of([one("Mirel", hp=8), one("Pip")], foes, seed=3)
    do(table, "target", who=[each.name for each in table.fight.fighters[2:10]], target="Mirel")
    do(table, "condition", who=[f"Goblin {n}" for n in range(1, 6)], name="asleep")
    do(table, "answer", die=1)
    do(table, "answer", die=6)
    do(table, "roll_group")
    assert sums(table) == [
        [
            "Mirel takes 8 from 2 hits; 6 miss. Mirel falls.",
            "Pip takes 4 from one hit; one misses.",
            "Orc 5 misses Mirel. A fumble!",
            "Goblin 1–5 cannot act (asleep).",
        ]
    ]
    assert sums(table, "ja")[0][0].startswith("Mirelは命中2回で8ダメージ（外れ6回）。")
    last = folds(table.taps, table.log[-1:], "en")[table.log[-1]["id"]]
    assert last["rows"][0][0]["working"] == "Mirel is at 0 hp."


def test_those_who_come_to_no_harm_share_a_line():
    table = table_of([one("Mirel"), one("Pip")], [orcs("Orc", 4, 60)], "phased", dice=(1, 6))
    do(table, "roll_group")
    assert sums(table) == [["4 attacks miss Mirel, Pip."]]


def test_outside_roll_all_only_the_helpless_are_run_together():
    table = table_of([one("Ada")], [orcs("Orc", 5, 60)])
    do(table, "condition", who=["Orc 1", "Orc 2", "Orc 3"], name="asleep")
    do(table, "answer", die=6)
    do(table, "answer", die=1)
    miss(table)
    do(table, "round")
    assert sums(table) == [["Orc 1–3 cannot act (asleep)."]]


def test_a_host_is_summed_a_hundred_lines_at_a_time():
    table = table_of([one("Ada", hp=9000)], [orcs("Orc", 250, 15)], dice=(1, 6))
    do(table, "roll_group")
    taken = [int(rows[0].split()[2]) for rows in sums(table)]
    assert (len(taken), sum(taken)) == (3, sum(blow.get("damage", 0) for blow in events(table, "attack")))


def test_in_any_fight_a_sum_leaves_out_no_damage_no_fall_and_no_victory():
    seen = 0
    for seed in range(25):
        rng, table = Random(seed), Table.start(read_encounter(special_encounter(seed)), seed)
        for _ in range(30):
            try:
                table.do(rng.choice([{"do": "roll_group"}, {"do": "roll"}, random_tap(rng, table)]))
            except InputError:
                continue
        found = folds(table.taps_in_force, table.log, "en")
        for id, fold in found.items():
            if id != fold["id"]:
                continue
            seen += 1
            run = [event for event in table.log if found.get(event["id"]) is fold]
            told = [part for row in fold["rows"] for part in row]
            taken = (
                part["text"].split(" takes ")[1].split()[0] for part in told if part.get("result") == "hit"
            )
            dealt = sum(event.get("damage", 0) for event in run if event["type"] == "attack")
            assert sum(int(word) for word in taken if word != "no") == dealt
            for kind in ("down", "harm", "note"):
                assert sum(p.get("type") == kind for p in told) == sum(e["type"] == kind for e in run)
            for event in (each for each in run if each["type"] == "condition"):
                stem, what = stem_and_number(event["target"])[0], sentence(event | {"target": ""}, "en")
                assert any(stem in part["text"] and part["text"].endswith(what) for part in told)
            assert run[-1]["type"] != "end"
    assert seen > 20


def test_the_spell_of_whoever_is_up_next_is_not_folded_into_the_sum():
    ada = one("Ada", level=3, powers=["summon monster I"])
    table = table_of(
        [ada], [one("Orc", count=2, attacks=[{"damage": "1", "bonus": -60}])], "pathfinder", (1, 9, 8)
    )
    do(table, "roll_group")
    do(table, "use", who="Ada", power="summon monster I", targets=["Ada"])
    do(table, "next")
    do(table, "roll_group")
    assert events(table, "power")
    assert sums(table) == [["2 attacks miss Ada."]] * 2


def test_a_spell_on_the_whole_party_is_one_line():
    table = table_of([one("Maud", powers=["bless"]), one("Pip"), one("Mule", count=2)], [one("Orc")])
    do(table, "use", who="Maud", power="bless", targets=["Maud", "Pip", "Mule 1", "Mule 2"], now=True)
    ((row,),) = sums(table)
    assert row.startswith("Maud, Pip, Mule 1–2: blessed")
    assert len(events(table, "condition")) == 4
