"""Fights as the first release played and saved them. The files are frozen: never make them again."""

import json
import lzma
from pathlib import Path

import pytest

from rules_core import read_encounter, run
from rules_core.encounter.switches import REVISION
from rules_core.formats.saves import read_save
from rules_core.narration.card import card

HERE = Path(__file__).parent
ADDED_SINCE = ("no_spell",)
FIRST_WORDING = {"Hurt while casting. Is the spell kept?": "Hurt while casting. Does concentration hold?"}


def frozen(path):
    with lzma.open(path, "rt", encoding="utf-8") as file:
        return [json.loads(line) for line in file]


def as_far_as(old, new):
    """`new` without the fields that `old` did not have, since a release may add some."""
    if isinstance(old, dict) and isinstance(new, dict):
        return {key: as_far_as(old[key], new[key]) for key in old if key in new}
    if isinstance(old, list) and isinstance(new, list) and len(old) == len(new):
        return list(map(as_far_as, old, new))
    return pytest.approx(new) if isinstance(new, float) else new


def assert_logged(old, new, place):
    """A release may also add types of event."""
    assert_holds(old, [event for event in new if event["type"] not in ADDED_SINCE], place)


def assert_holds(old, new, place):
    for before, after in zip(old, new, strict=False):
        assert as_far_as(before, after) == before, place
    assert len(new) == len(old), place


def wrestles(fight):
    """The first revision left a grapple or an overbear to the referee, and later ones roll it."""
    return any(event.get("special") in ("grapple", "overbear") for event in fight["log"])


def test_every_seeded_fight_is_played_as_it_was():
    fights = frozen(HERE / "fights.jsonl.xz")
    assert len(fights) == 400
    for old in fights:
        result = run(
            read_encounter(old["encounter"], revision=1 if wrestles(old) else REVISION),
            old["seed"],
            old["script"],
            old["rounds"],
        )
        assert_logged(old["log"], result.log, old["seed"])
        assert (result.hp, result.winner) == (old["hp"], old["winner"]), old["seed"]


MID_ROUND = frozen(HERE.parent / "samples/format-1/mid-round.jsonl.xz")


def without_keys(shown):
    rows = [{name: row[name] for name in row if name != "key"} for row in shown.get("rows", ())]
    return {name: shown[name] for name in shown if name != "key"} | {"rows": rows}


@pytest.mark.parametrize("old", MID_ROUND, ids=lambda old: old["waits_for"])
def test_a_fight_saved_at_any_question_asks_it_again_and_goes_on_as_it_did(old):
    table = read_save(old["save"])
    shown = card(table.fight, table.question, "en")
    if "bands" in shown.get("by_total", ()):
        # That release gave the bands only as totals, and with no colon.
        shown["bands"] = [band.replace(":", "") for band in shown["by_total"]["bands"]]
    if shown.get("group") and all(other["side"] != shown["side"] for other in shown["also_up"]):
        # That release offered no "Roll all" to a lone monster with several attacks.
        shown["group"] = None
    if "instead" in shown:
        # That release sent a flag in place of the buttons.
        shown["may_wait"] = "Delay" in [button["label"] for button in shown["instead"]]
    fallen = {fighter.name for fighter in table.fight.fighters if not fighter.standing}
    for row, was in zip(shown.get("rows", ()), old["card"].get("rows", ()), strict=True):
        if was.get("roller") in fallen:
            # That release named even the fallen to roll.
            assert row["roller"] not in fallen
            row["roller"] = was["roller"]
    if shown.get("ask") in FIRST_WORDING:
        shown["ask"] = FIRST_WORDING[shown["ask"]]
    assert_holds([without_keys(old["card"])], [without_keys(shown)], "the card")
    so_far = len(table.log)
    table.do({"do": "round"})
    table.do({"do": "round"})
    assert_logged(old["then"], table.log[so_far:], "the next two rounds")
    assert [fighter.hp for fighter in table.fight.fighters] == old["hp"]


@pytest.mark.parametrize(
    "old", frozen(HERE.parent / "samples/format-2/spell-marks.jsonl.xz"), ids=lambda old: old["name"]
)
def test_spells_that_format_2_kept_apart_from_conditions_go_on_as_they_did(old):
    table = read_save(old["save"])
    so_far = len(table.log)
    for _ in range(3):
        table.do({"do": "round"})
    assert_logged(old["then"], table.log[so_far:], "the next three rounds")
