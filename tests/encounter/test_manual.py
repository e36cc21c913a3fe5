"""The manual keeps up with the readers."""

import json
import re
from pathlib import Path
from typing import get_args

from rules_core import read_encounter, run
from rules_core.encounter import effect_fields, fields, read_combatant
from rules_core.encounter.known.spells import powers_of
from rules_core.fight import orders
from rules_core.fight.events import EventType
from rules_core.narration.lines import HOUSE_REASONS
from web.builder.manual_pages import codes_in

DOCS = Path(__file__).parents[2] / "docs"
FORMATS, RULES = ((DOCS / name).read_text("utf-8") for name in ("formats.md", "rules.md"))
EFFECTS = (DOCS / "effects.md").read_text("utf-8")


def test_the_manuals_encounter_and_script_play():
    encounter, script = map(json.loads, re.findall(r"```json\n(.*?)```", FORMATS, re.DOTALL))
    log = run(read_encounter(encounter), 1, script).log
    assert next(event["die"] for event in log if event["type"] == "attack" and event["actor"] == "Ida") == 17


def test_the_manuals_creature_with_effects_is_read():
    creature = read_combatant(json.loads(re.findall(r"```json\n(.*?)```", EFFECTS, re.DOTALL)[0]))
    assert [power.uses for power in powers_of(creature, "old_school")] == [1, 2, None]


def test_the_manual_names_every_field_and_order():
    records = (fields.ENCOUNTER, fields.RULES, fields.SIDE, fields.COMBATANT, fields.ATTACK, orders.FIELDS)
    records += (*effect_fields.EFFECTS.values(), effect_fields.SCOPE, effect_fields.POWER)
    keys = {word for record in records for field in record for word in (field.key, *field.choices)}
    assert sorted(key for key in keys if f"{key}`" not in FORMATS + RULES + EFFECTS) == []


def test_the_manual_has_a_row_for_every_type_of_event():
    events = FORMATS.partition("\n## Events\n")[2].partition("\n## ")[0]
    tables = re.findall(r"^\| `type` \|.*\n((?:\|.*\n)+)", events, re.MULTILINE)
    first_cells = [row.split("|")[1] for table in tables for row in table.splitlines()]
    assert sorted(re.findall(r"`(\w+)`", " ".join(first_cells))) == sorted(get_args(EventType))


def test_a_rule_with_a_dagger_says_what_was_decided_or_is_listed_under_rulings():
    rules, _, rulings = RULES.partition("\n## Rulings\n")
    listed = {code for row in rulings.splitlines() if "|" in row for code in codes_in(row.split("|")[1])}
    for code, name, text in re.findall(r"^\| \*\*(\w+)\*\*([^|]*)\|(.*)", rules, re.MULTILINE):
        assert ("†" in name) == ("*Ours:*" in text or code in listed), code


def test_a_rule_whose_reason_is_shown_as_a_ruling_is_marked_in_the_manual():
    marked = set(re.findall(r"\*\*(\w+)\*\*[^|]*†", RULES))
    assert {why.partition(".")[0] for why in HOUSE_REASONS} - marked == set()
