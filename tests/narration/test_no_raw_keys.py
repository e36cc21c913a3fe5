"""Nothing that the referee reads shows a key: not the catalogues, nor what is put into their blanks."""

import json
import re
from pathlib import Path
from random import Random

import pytest

from rules_core import InputError, read_encounter
from rules_core.narration.board import roster
from rules_core.narration.card import card
from rules_core.narration.lines import line
from rules_core.narration.ribbon import ribbon
from rules_core.narration.sheet import sheet
from rules_core.narration.stat_block import stat_block
from rules_core.table.table import Table
from rules_core.words import LANGUAGES
from tests.narration.raw_keys import RAW_KEY
from tests.special_encounters import special_encounter
from tests.table.helpers import random_tap

ROOT = Path(__file__).parents[2]
READ = {
    "text",
    "working",
    "title",
    "ask",
    "does",
    "label",
    "note",
    "facts",
    "bands",
    "later",
    "states",
    "options",
    "more",
    "about",
}


@pytest.mark.parametrize("lang", LANGUAGES)
def test_no_message_in_any_catalogue_has_a_key_in_it(lang):
    files = [*ROOT.glob(f"rules_core/words/{lang}/*.json"), *ROOT.glob(f"web/words/{lang}/*.json")]
    messages = {key: text for file in files for key, text in json.loads(file.read_text("utf-8")).items()}
    assert len(messages) > 1500
    bare = {key: re.sub(r"\{[^{}]*\}", "X", text) for key, text in messages.items()}
    assert {key: text for key, text in bare.items() if RAW_KEY.search(text)} == {}


def texts(value, read=False):
    if isinstance(value, dict):
        return [text for key, item in value.items() for text in texts(item, key in READ)]
    if isinstance(value, list):
        return [text for item in value for text in texts(item, read)]
    return [value] if read and isinstance(value, str) else []


@pytest.mark.parametrize("lang", LANGUAGES)
def test_no_card_line_or_refusal_of_a_random_fight_has_a_key_in_it(lang):
    said = set()
    for seed in range(15):
        rng, table = Random(seed), Table.start(read_encounter(special_encounter(seed)), seed)
        for _ in range(40):
            try:
                table.do(random_tap(rng, table))
            except InputError as error:
                said |= {problem.message(lang) for problem in error.problems}
            said.update(
                texts([card(table.fight, table.question, lang), ribbon(table.fight, lang, table.state)])
            )
        sheets = [sheet(table.fight, each, lang) | {"entry": None} for each in table.fight.fighters]
        sheets += [stat_block(table.fight, each, lang) for each in table.fight.fighters]
        said.update(texts([roster(table.fight, lang), sheets, [line(event, lang) for event in table.log]]))
    assert len(said) > 1000
    # A line's working begins with the weapon's name, as in "sword: 12 against 14".
    assert sorted(text for text in said if RAW_KEY.search(f" {text}") or "None" in text) == []
