"""`roundcaller run`."""

import json
import subprocess
import sys
from pathlib import Path

import pytest

from rules_core.cli import main
from tests.fights import encounter, soldier, weapon

DUEL = encounter(
    "phased", soldier("Ida", weapon("1d6+1"), hp=9), soldier("Gorm", hp=6), name="The toll bridge"
)
SCRIPT = {
    "rolls": {
        "Wardens": {"initiative": [5]},
        "Reavers": {"initiative": [2]},
        "Ida": {"attack": [17], "damage": [6]},
    }
}


@pytest.fixture
def roundcaller(tmp_path, capsys):
    """Run the command on files with this content. Gives the exit status, the output and the errors."""

    def saved(name, content):
        (tmp_path / name).write_bytes(content if isinstance(content, bytes) else json.dumps(content).encode())
        return str(tmp_path / name)

    def call(*flags, encounter=DUEL, script=None):
        scripted = [] if script is None else ["--script", saved("script.json", script)]
        try:
            status = main(["run", saved("encounter.json", encounter), *scripted, *flags])
        except SystemExit as stop:
            status = stop.code
        return status, *capsys.readouterr()

    return call


def test_json_output_has_the_log_the_hit_points_and_the_winner(roundcaller):
    status, out, errors = roundcaller("--json", script=SCRIPT)
    result = json.loads(out)
    assert (status, errors, result["winner"]) == (0, "", "Wardens")
    assert result["combatants"] == [
        {"name": "Ida", "hp": 9, "dead": False, "conditions": [], "at": None, "rank": None},
        {"name": "Gorm", "hp": -1, "dead": True, "conditions": [], "at": None, "rank": None},
    ]
    assert [event["type"] for event in result["log"]] == ["round", "initiative", "attack", "down", "end"]
    assert all({"type", "round", "phase", "beat", "rule", "why"} <= set(event) for event in result["log"])


def test_plain_output_is_for_people_and_says_why_on_request(roundcaller):
    plain, explained = (roundcaller(*flags, script=SCRIPT)[1] for flags in ([], ["--why"]))
    assert all(text in plain for text in ("The toll bridge", "Round 1", "High", "Ida hits Gorm for 7."))
    assert "[I4]" in explained and "[I4]" not in plain


def test_the_log_can_be_in_japanese(roundcaller):
    assert "ラウンド" in roundcaller("--lang", "ja")[1]


def test_the_seed_that_is_printed_plays_the_same_fight_again(roundcaller):
    first = roundcaller("--json")[1]
    assert roundcaller("--json", "--seed", str(json.loads(first)["seed"]))[1] == first


def test_a_fight_stopped_by_rounds_has_no_winner(roundcaller):
    tough = encounter("phased", soldier("Ida"), soldier("Gorm"))
    result = json.loads(roundcaller("--json", "--rounds", "2", encounter=tough)[1])
    assert (result["log"][-1]["round"], result["winner"]) == (2, None)


def test_a_scripted_die_moves_no_other_die(roundcaller):
    def dice(script):
        tough = encounter("phased", soldier("Ida"), soldier("Gorm"))
        out = roundcaller("--json", "--seed", "8", "--rounds", "4", encounter=tough, script=script)[1]
        return [event["die"] for event in json.loads(out)["log"] if event.get("actor") == "Gorm"]

    assert dice({"rolls": {"Ida": {"attack": [20, 1]}}}) == dice(None)


def test_a_script_finds_a_name_however_its_accents_were_saved(roundcaller):
    accented = encounter("phased", soldier("Zoe\u0308"), soldier("Ren\u00e9"))
    script = {"orders": {"Zo\u00eb": [{"do": "hold", "targets": ["Rene\u0301"]}]}}
    assert "Zo\u00eb does not attack." in roundcaller("--rounds", "1", encounter=accented, script=script)[1]


def test_files_may_be_saved_as_utf_16(roundcaller):
    files = {
        key: json.dumps(data).encode("utf-16") for key, data in (("encounter", DUEL), ("script", SCRIPT))
    }
    assert roundcaller("--seed", "1", **files) == roundcaller("--seed", "1", script=SCRIPT)


@pytest.mark.parametrize(
    ("content", "words"),
    [
        (b'{\n"name": ,}', ["Line 2"]),
        (b"", ["empty"]),
        (b" " * 5_000_001, ["5 MB"]),
        ([1], ["Expected an object"]),
        (encounter("phased", soldier("Ida", ac="good"), soldier("Gorm")), ["combatants[0].ac (Ida)", "good"]),
    ],
    ids=range(5),
)
def test_a_bad_encounter_is_one_message_and_exit_2(roundcaller, content, words):
    status, out, errors = roundcaller("--json", encounter=content)
    assert (status, out, len(errors.splitlines())) == (2, "", 1)
    assert all(word in errors for word in ["encounter.json", *words])


@pytest.mark.parametrize(
    ("script", "words"),
    [
        ({"roll": {}}, ["roll", "“rolls”"]),
        ({"rolls": {"Idah": {}}}, ["rolls.Idah", "“Ida”"]),
        ({"rolls": {"Ida": {"atack": [3]}}}, ["rolls.Ida.atack", "“attack”"]),
        ({"rolls": {"Ida": {"attack": [4, 21]}}}, ["rolls.Ida.attack[1]", "1 to 20"]),
        ({"rolls": {"Wardens": {"initiative": [7]}}}, ["rolls.Wardens.initiative[0]", "1 to 6"]),
        ({"rolls": SCRIPT["rolls"] | {"Ida": {"attack": [17], "damage": [7]}}}, ["damage[0]", "1 to 6"]),
        ({"orders": {"Ida": [None, {"do": "dance"}]}}, ["orders.Ida[1].do", "dance"]),
        ({"orders": {"Ida": [{"targets": ["Grom"]}]}}, ["orders.Ida[0].targets[0]", "“Gorm”"]),
        ({"orders": {"Ida": [{"targets": ["\x1b[2J\nGorm"]}]}}, ["“ [2J Gorm”"]),
        ({"rolls": {"Ida": {"attack": [None]}}}, ["rolls.Ida.attack[0]", "null"]),
        ({"orders": {"Ida": [{"using": "bow"}]}}, ["orders.Ida[0].using", "bow"]),
        ({"orders": {"Ida": {"do": "hold"}}}, ["orders.Ida", "list"]),
    ],
)
def test_a_bad_script_is_one_message_and_exit_2(roundcaller, script, words):
    status, out, errors = roundcaller(script=script)
    assert (status, out, len(errors.splitlines())) == (2, "", 1)
    assert all(word in errors for word in ["script.json", *words])


@pytest.mark.parametrize("flags", [("--seed", "-1"), ("--seed", "lucky"), ("--rounds", "1.5")])
def test_a_bad_number_on_the_command_line_is_exit_2(roundcaller, flags):
    status, out, errors = roundcaller(*flags)
    assert (status, out) == (2, "")
    assert flags[0] in errors.splitlines()[-1]


def test_the_module_reads_standard_input_and_names_a_missing_file():
    def module(*words, stdin=""):
        command = [sys.executable, "-m", "rules_core", "run", *words]
        root = Path(__file__).parents[2]
        return subprocess.run(command, input=stdin, capture_output=True, encoding="utf-8", cwd=root)

    assert "The toll bridge" in module("-", stdin=json.dumps(DUEL)).stdout
    missing = module("nowhere.json")
    assert (missing.returncode, missing.stderr.count("\n")) == (2, 1)
    assert "nowhere.json" in missing.stderr
