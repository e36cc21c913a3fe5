"""The page's Japanese examples are the English ones in other words."""

import re
import shutil
from importlib.resources import files

import pytest

from rules_core import read_encounter, run
from rules_core.examples import examples, showcases
from rules_core.examples.languages import in_language
from rules_core.narration.lines import line

EVERY = pytest.mark.parametrize(
    "example", examples() + showcases(), ids=lambda each: each["encounter"]["name"]
)


def without_words(value):
    if isinstance(value, dict):
        return {key: each if key in ("type", "why") else without_words(each) for key, each in value.items()}
    if isinstance(value, list | tuple):
        return [without_words(each) for each in value]
    return "" if isinstance(value, str) else value


@EVERY
def test_a_seed_gives_the_same_fight(example):
    english, japanese = (read_encounter(in_language(example, lang)["encounter"]) for lang in ("en", "ja"))
    for seed in (example["seed"], *range(10)):
        assert without_words(run(japanese, seed=seed).log) == without_words(run(english, seed=seed).log)


@EVERY
def test_no_english_is_left_in_the_log(example):
    fight = run(read_encounter(in_language(example, "ja")["encounter"]), seed=example["seed"])
    told = " ".join(line(event, "ja")[part] for event in fight.log for part in ("text", "working"))
    assert set(re.findall(r"[A-Za-z][a-z]{2,}", told)) == set()


@EVERY
def test_no_english_is_left_in_the_list_of_examples(example):
    japanese = in_language(example, "ja")
    assert not re.search("[a-z]", japanese["encounter"]["name"] + japanese.get("line", ""))


def test_a_new_file_is_an_example(tmp_path, monkeypatch):
    shutil.copytree(files("rules_core.examples"), tmp_path, dirs_exist_ok=True)
    shutil.copy(tmp_path / "phased.json", tmp_path / "sewer.json")
    monkeypatch.setattr("rules_core.examples.files", lambda package: tmp_path)
    (sewer,) = (each for each in showcases() if each["shows"] == "sewer")
    assert (sewer["preset"], sewer["seed"]) == ("phased", 1)
