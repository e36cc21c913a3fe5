"""Fights between casters of the spells that summon, dispel and lay zones: reloaded, undone and told."""

import json
from random import Random

import pytest

from rules_core import read_encounter, run
from rules_core.campaign.summary import Summary
from rules_core.formats.saves import read_save
from rules_core.narration.card import card
from rules_core.narration.lines import line
from rules_core.table.secrets import unmarked
from rules_core.table.table import Table
from rules_core.words import LANGUAGES
from tests.effects.helpers import PRESETS, one_of
from tests.table.test_stopping import as_the_app_would

SPELLS = (
    *("summon nature's ally II", "dispel magic", "mirror image", "stoneskin", "resist energy", "fog cloud"),
    *("silence", "wall of fire", "wall of stone", "dimension door", "confusion", "dominate person", "fly"),
    *("sanctuary", "vampiric touch", "ray of enfeeblement", "bestow curse", "web"),
)


def casters(seed):
    random, rules = Random(seed), PRESETS[seed % len(PRESETS)]

    def side(name, **fields):
        members = [
            one_of(
                rules, f"{name} {letter}", hp=25, level=7, powers=random.sample(SPELLS, 4), traits="person"
            )
            | {"tactics": random.choice(["best", "powers"])}
            for letter in "ABC"
        ]
        return {"name": name, "combatants": members, **fields}

    ground = random.choice([None, {}, {"distance": 60}])
    return read_encounter(
        {"rules": rules, "ground": ground, "sides": [side("Red", players=True), side("Blue")]}
    )


def on_the_apps_dice(seed):
    table = Table.start(casters(seed), seed)
    for side in table.fight.sides:
        table.do({"do": "dice", "side": side.id, "app": True})
    return table


@pytest.mark.parametrize("seed", range(6))
def test_a_fight_that_is_reloaded_at_every_tap_equals_one_that_never_stopped(seed):
    table = on_the_apps_dice(seed)
    while table.question and table.fight.coming_round <= 4:
        assert card(table.fight, table.question, "ja")
        table.do(as_the_app_would(table))
        table = read_save(json.loads(json.dumps(table.save(history=False))))
    assert unmarked(table.log) == run(casters(seed), seed, rounds=4).log
    assert all(line(event, lang)["text"] for event in table.log for lang in LANGUAGES)


@pytest.mark.parametrize("seed", range(6, 9))
def test_undo_takes_back_every_tap(seed):
    table, before = on_the_apps_dice(seed), []
    while table.question and table.fight.coming_round <= 3:
        before.append(table.save(history=False))
        table.do(as_the_app_would(table))
    for saved in reversed(before):
        table.do({"do": "undo"})
        assert table.save(history=False) == saved


def test_the_summoned_give_no_experience_and_never_join_the_party():
    def side(name, **fields):
        call = {"name": "call", "on": "self", "uses": 1, "effects": [{"summon": "wolf"}]}
        caster = one_of("pathfinder", name, hp=9 if name == "Bob" else 900, xp=100, powers=[call])
        return {"name": f"{name}'s", "combatants": [caster | {"ac": 99 if name == "Ann" else 0}], **fields}

    table = Table.start(
        read_encounter({"rules": "pathfinder", "sides": [side("Ann", players=True), side("Bob")]}), 1
    )
    for each in table.fight.sides:
        table.do({"do": "dice", "side": each.id, "app": True})
    while table.question:
        table.do(as_the_app_would(table))
    summary = Summary(table, None, {})
    assert len(table.fight.fighters) == 4
    assert (summary.total, summary.newcomers) == (100, [])


def test_the_referee_ends_a_zone_and_what_it_gave():
    ann = one_of("pathfinder", "Ann", powers=["obscuring mist"])
    sides = [
        {"name": "Red", "combatants": [ann]},
        {"name": "Blue", "combatants": [one_of("pathfinder", "Bob")]},
    ]
    table = Table.start(read_encounter({"rules": "pathfinder", "sides": sides}), 1)
    for side in table.fight.sides:
        table.do({"do": "dice", "side": side.id, "app": True})
    while not table.fight.fighters[0].conditions:
        table.do(as_the_app_would(table))
    table.do({"do": "end_zone", "who": "Ann", "zone": "fog"})
    assert (table.fight.zones, table.fight.fighters[0].conditions) == ([], ())
