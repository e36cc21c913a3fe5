"""Events as sentences, arithmetic and reasons."""

import re

import pytest

from rules_core import read_encounter, report, run
from rules_core.narration import board
from rules_core.narration.lines import line
from rules_core.narration.text import markdown
from rules_core.narration.wording import roll_call
from tests.fights import HIT, AtTable, encounter, fight, hero, soldier, weapon
from tests.table.helpers import one, table_of


def first_attack(rules, attacker, target, rolls):
    return line(fight(rules, attacker, target, rolls={"Ida": rolls}).events("attack")[0], "en")


def test_a_line_is_a_sentence_with_its_arithmetic():
    ida = soldier("Ida", weapon("1d8+2", bonus=1))
    shown = first_attack("phased", ida, soldier("Gorm", dr=3), {"attack": [19], "damage": [6]})
    assert shown["text"] == "Ida hits Gorm for 5."
    assert shown["working"] == (
        "prong: 19 + 1 = 20 against 12. Damage 1d8+2 [6] = 8 − 3 (damage reduction). Gorm is at 395 hp."
    )


def test_a_single_roll_explains_its_bands():
    shown = first_attack("unchained", hero("Ida", weapon("1d6+5"), bab=6), hero("Gorm"), [3])
    assert "13–17: glancing for 3 · 18–22: one hit · 23+: two hits" in shown["why"][0]["text"]


@pytest.mark.parametrize(("iteratives", "rulings"), [(1, [False]), (2, [True, False])])
def test_a_reason_that_rests_on_a_ruling_is_marked_as_one(iteratives, rulings):
    shown = first_attack("phased", soldier("Ida", multi_attack=iteratives), soldier("Gorm"), [HIT])
    assert [reason["ruling"] for reason in shown["why"] if reason["rule"] == "M4"] == rulings


def test_a_fractional_multi_attack_is_explained_in_rounds_with_and_without_its_iterative():
    played = fight("phased", soldier("Ida", multi_attack="1/2"), soldier("Gorm"), rounds=2)
    assert ["M2.early" in why for why in played.attacks("Ida", "why")] == [True] * 3


def test_a_reason_from_a_later_release_is_left_out():
    event = fight("phased", soldier("Ida"), soldier("Gorm")).events("attack")[0]
    assert line(event | {"why": ["Z9.unheard_of"]}, "en")["why"] == []


def test_names_alike_run_together():
    assert roll_call(["Ida", "Rat 1", "Rat 2", "Rat 3", "Rat 5"], "en") == "Ida, Rat 1–3, 5"


def test_a_name_cannot_steer_the_terminal_or_fill_a_placeholder():
    data = encounter("phased", soldier("\x1b[2J{target}"), soldier("Gorm"))
    text = report(run(read_encounter(data), 1, rounds=1), why=True)
    assert "\x1b" not in text
    assert "[2J{target} " in text


@pytest.mark.parametrize(
    "text",
    ["<b>x</b>", "*a* _b_ `c`", "[a](b)", "a | b", "# a", "1. a", "- a", "a\\", "&amp;", "~~a~~", "a\n\n# b"],
)
def test_users_text_stays_text_in_markdown(text):
    def exported(name):
        table = AtTable("phased", soldier(name, weapon(name=name)), soldier("Gorm"))
        table.dice(2)
        table.do("note", text=name)
        return markdown(name, 0, table.played.log, board.roster(table.table.fight, "en"), "en")

    def markup(document):
        unescaped = re.sub(r"\\.", "", document)
        return re.findall(r"[\\`*_\[\]<>#|~&\n]|(?<=^- )\d*[-+.)]", unescaped, re.MULTILINE)

    assert markup(exported(text)) == markup(exported("Ida"))
    assert " ".join(text.split()) in re.sub(r"\\(.)", r"\1", exported(text))


def test_a_crowds_initiative_names_only_the_first_three():
    table = table_of([one("Ada")], [one("Orc", count=5)], "pathfinder", (9, 1, 20, 3, 15, 2))
    (rolled,) = (line(event, "en") for event in table.log if event["type"] == "initiative")
    assert rolled["text"] == "Initiative: Orc 2: 20, Orc 4: 15, Ada 9 and 3 more."
    assert "Orc 1: 1" in rolled["working"]
