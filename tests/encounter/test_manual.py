"""The manual keeps up with the readers."""

import json
import re
from pathlib import Path

from rules_core import read_encounter, run
from rules_core.encounter import fields
from rules_core.fight import orders
from rules_core.narration.lines import RULINGS

DOCS = Path(__file__).parents[2] / "docs"
FORMATS, RULES = ((DOCS / name).read_text("utf-8") for name in ("formats.md", "rules.md"))


def test_the_manuals_encounter_and_script_play():
    encounter, script = map(json.loads, re.findall(r"```json\n(.*?)```", FORMATS, re.DOTALL))
    log = run(read_encounter(encounter), 1, script).log
    assert next(event["die"] for event in log if event["type"] == "attack" and event["actor"] == "Ida") == 17


def test_the_manual_names_every_field_and_order():
    records = (fields.ENCOUNTER, fields.RULES, fields.SIDE, fields.COMBATANT, fields.ATTACK, orders.FIELDS)
    keys = {word for record in records for field in record for word in (field.key, *field.choices)}
    assert sorted(key for key in keys if f"{key}`" not in FORMATS + RULES) == []


def test_a_rule_whose_reason_is_shown_as_a_ruling_is_marked_in_the_manual():
    marked = set(re.findall(r"\*\*(\w+)\*\*[^|]*†", RULES))
    assert {why.partition(".")[0] for why in RULINGS} - marked == set()
