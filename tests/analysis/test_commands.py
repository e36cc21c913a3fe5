import json
import subprocess
import sys
from pathlib import Path

import pytest

from rules_core.cli import columns, main
from tests.analysis.helpers import encounter_of

VETERAN = {"name": "Wren", "hp": 30, "ac": 15, "bab": 8, "attacks": [{"damage": "1d10+4", "bonus": 12}]}
GUARDS = {"name": "Guard", "count": 2, "hp": 14, "ac": 21, "bab": 4, "attacks": [{"damage": "1d8+3"}]}


@pytest.fixture
def file(tmp_path):
    path = tmp_path / "gate.json"
    path.write_text(json.dumps(encounter_of([VETERAN], [GUARDS], "pathfinder")))
    return str(path)


@pytest.fixture
def output(file, capsys):
    def of(command, *words):
        assert main([command, file, *words]) == 0
        text = capsys.readouterr().out
        return json.loads(text) if "--json" in words else text

    return of


def test_odds_gives_the_mean_and_the_whole_distribution(output):
    found = output("odds", "--attacker", "Wren", "--target", "Guard 2", "--json")
    assert found["mean"] == pytest.approx(9.47625)
    assert found["distribution"]["0"] == pytest.approx(0.4 * 0.65)
    assert sum(found["distribution"].values()) == pytest.approx(1)


def test_simulate_says_why_odds_would_mean_nothing_in_their_place(output, file):
    Path(file).write_text(json.dumps(encounter_of([VETERAN | {"attacks": []}], [GUARDS], "pathfinder")))
    why = "No odds: nobody in the party has an attack. Add an attack to each who fights."
    assert output("simulate", "--fights", "5").splitlines()[0] == why
    found = output("simulate", "--fights", "5", "--json")
    assert (found["obstacle"], found["wins"]["Foes"]) == (why, 1)


def test_odds_takes_other_switches_and_a_name_as_it_is_typed(output):
    text = output(
        "odds", "--attacker", "ｗｒｅｎ", "--target", "guard", "--rules", "unchained, stun=yes", "--by-ac"
    )
    assert "Wren deals Guard 1 9.83 damage" in text
    assert "Stuns" in text
    assert ["21", "9.48", "9.83"] in [line.split() for line in text.splitlines()]


@pytest.mark.parametrize(
    ("words", "said"),
    [
        (["odds", "--attacker", "Wrem", "--target", "Guard"], ["--attacker", "“Wren”"]),
        (["odds", "--attacker", "Wren", "--target", "Guard", "--rules", "stunn=true"], ["--rules", "stun"]),
        (["simulate", "--compare", "timing=phased"], ["--compare", "timing"]),
        (["simulate", "--how-many", "Gaurd"], ["--how-many", "“Guard”"]),
    ],
)
def test_a_slip_is_refused_with_its_place_and_cause(file, capsys, words, said):
    assert main([words[0], file, *words[1:]]) == 2
    printed = capsys.readouterr()
    assert not printed.out
    assert all(part in printed.err for part in said), printed.err


def test_simulate_repeats_from_its_seed_and_names_fights_that_run_replays(output):
    first, second = (output("simulate", "--fights", "200", "--seed", "4", "--json") for _ in range(2))
    assert first | {"seconds": 0} == second | {"seconds": 0}
    assert first["fights"] == 200
    assert first["seconds"] > 0
    assert sum(first["wins"].values()) == pytest.approx(1)
    replay = f"--targeting {first['targeting']} --seed {first['worst_seed']}"
    assert output("run", *replay.split(), "--json")["winner"] == "Foes"
    assert "use run --targeting fair --seed " in output("simulate", "--fights", "2")


def test_simulate_says_where_the_fight_is_and_plays_it_in_both_widths(output):
    text = output("simulate", "--fights", "5", "--widths", "--range", "--targeting", "focused")
    assert "With no ground, everyone can reach everyone." in text
    assert "In a corridor, 2 abreast" in text and "As set" in text
    assert set(output("simulate", "--fights", "5", "--widths", "--json")["widths"]) == {"corridor", "open"}


def test_precision_gives_the_same_result_on_any_number_of_cores(output, monkeypatch):
    words = ("--precision", "4", "--seed", "4", "--range", "--json")
    one, three = (output("simulate", *words, "--jobs", jobs) | {"seconds": 0} for jobs in "13")
    monkeypatch.setattr("rules_core.cli.workers._SHORT_RUN_SECONDS", 0.05)
    assert one == three == output("simulate", *words) | {"seconds": 0}
    assert 400 < one["fights"] <= 601
    assert all(high - low <= 0.08 for low, high in one["intervals"].values())
    assert set(one["tactics"]) == {"spread", "weakest"}
    assert output("simulate", "--precision", "±0.5", "--fights", "30", "--json")["fights"] == 30


@pytest.mark.parametrize("points", ["0", "nan", "two", "-1"])
def test_a_precision_that_cannot_be_reached_is_refused(file, capsys, points):
    with pytest.raises(SystemExit):
        main(["simulate", file, f"--precision={points}"])
    assert "from 0.05 to 50" in capsys.readouterr().err


def test_simulate_mentions_fair_when_ties_decided_targets(output):
    assert "Ties between" in output("simulate", "--fights", "20", "--seed", "1", "--targeting", "spread")
    assert "Ties between" not in output("simulate", "--fights", "20", "--seed", "1")


def test_simulate_finds_the_count_and_compares_rules(output):
    words = [
        "--fights",
        "100",
        "--seed",
        "1",
        "--how-many",
        "Guard",
        "--chance",
        "80",
        "--compare",
        "unchained",
    ]
    found = output("simulate", *words, "--json")
    count, tried = found["how_many"]["count"], {p["count"]: p["value"] for p in found["how_many"]["tried"]}
    assert tried[count] < 0.8 <= tried[count - 1]
    gap = found["compare"]["wins"]["Party"] - found["wins"]["Party"]
    assert found["compare"]["change"]["wins"]["value"] == pytest.approx(gap)


@pytest.mark.parametrize(("lang", "opening"), [("en", "The party wins"), ("ja", "パーティーが勝つ")])
def test_simulate_leads_with_one_plain_sentence(output, lang, opening):
    assert output("simulate", "--fights", "20", "--compare", "stun=true", "--lang", lang).startswith(opening)


def test_progress_goes_to_standard_error(file, capsys, monkeypatch):
    clock = iter(range(0, 1000, 5))
    monkeypatch.setattr(columns, "monotonic", lambda: next(clock))
    main(["simulate", file, "--fights", "10", "--json"])
    printed = capsys.readouterr()
    assert "10 of 10 fights" in printed.err
    assert json.loads(printed.out)["fights"] == 10


def test_only_the_exact_odds_need_icepool(file):
    code = "import sys; sys.modules['icepool'] = None; from rules_core.cli import main; sys.exit(main())"

    def without_icepool(*words):
        return subprocess.run([sys.executable, "-c", code, *words], capture_output=True, text=True)

    assert without_icepool("simulate", file, "--fights", "5").returncode == 0
    refused = without_icepool("odds", file, "--attacker", "Wren", "--target", "Guard")
    assert refused.returncode == 2
    assert "pip install icepool" in refused.stderr
