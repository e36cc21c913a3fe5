"""The words of the engine and of the page, in every language."""

import ast
import json
import re
from collections import Counter
from pathlib import Path
from string import Formatter

import pytest

from rules_core.narration.lines import HOUSE_REASONS
from rules_core.words import LANGUAGES, catalogue, knows, say

ROOT = Path(__file__).parents[2]
FOLDERS = ("rules_core/words", "web/words")
AREAS = [(folder, file.name) for folder in FOLDERS for file in sorted((ROOT / folder / "en").glob("*.json"))]
REASON = re.compile(r"([AISMU]\d+|referee|order)\.[a-z_]+")


def messages(folder, lang, name):
    return json.loads((ROOT / folder / lang / name).read_text("utf-8"))


def placeholders(texts):
    """By key, with the forms of a plural taken together."""
    found = {}
    for key, text in texts.items():
        names = {name for _, name, _, _ in Formatter().parse(text) if name}
        found.setdefault(re.sub(r"\.(one|other)$", "", key), set()).update(names)
    return found


def python_nodes():
    for file in (ROOT / "rules_core").rglob("*.py"):
        yield from ast.walk(ast.parse(file.read_text("utf-8")))


@pytest.mark.parametrize("folder", FOLDERS)
def test_every_language_has_the_same_files(folder):
    files = [sorted(file.name for file in (ROOT / folder / lang).glob("*.json")) for lang in LANGUAGES]
    assert files[0] and all(names == files[0] for names in files)


@pytest.mark.parametrize("lang", LANGUAGES[1:])
@pytest.mark.parametrize(("folder", "name"), AREAS)
def test_every_language_has_the_same_keys_and_placeholders(folder, name, lang):
    assert placeholders(messages(folder, lang, name)) == placeholders(messages(folder, "en", name))


@pytest.mark.parametrize("lang", LANGUAGES)
@pytest.mark.parametrize("folder", FOLDERS)
def test_no_key_is_in_two_files_and_every_singular_has_its_plural(folder, lang):
    keys = Counter(key for home, name in AREAS if home == folder for key in messages(folder, lang, name))
    assert [key for key, count in keys.items() if count > 1] == []
    assert [key for key in keys if key.endswith(".one") and f"{key[:-4]}.other" not in keys] == []


def test_every_key_that_the_engine_names_has_words():
    calls = (node for node in python_nodes() if isinstance(node, ast.Call) and node.args)
    keys = {
        call.args[0].value
        for call in calls
        if ast.unparse(call.func).split(".")[-1] in ("say", "InputError", "refuse")
        and isinstance(call.args[0], ast.Constant)
    }
    assert len(keys) > 100
    assert [key for key in keys if not knows(key)] == []


def test_every_reason_that_the_engine_cites_has_words():
    texts = (node.value for node in python_nodes() if isinstance(node, ast.Constant))
    cited = {text for text in texts if isinstance(text, str) and REASON.fullmatch(text)}
    assert len(cited) > 100
    assert [why for why in cited | HOUSE_REASONS if not knows(f"why.{why}")] == []


def test_every_key_that_the_page_names_has_words():
    known = set()
    for folder, name in AREAS:
        if folder == "web/words":
            known |= {*messages(folder, "en", name), *placeholders(messages(folder, "en", name))}
    scripts = (file.read_text("utf-8") for file in (ROOT / "web/src").rglob("*.js"))
    keys = {key for script in scripts for key in re.findall(r'\bt\(\s*"([^"]+)"', script)}
    assert len(keys) > 100
    assert sorted(keys - known) == []


def test_every_rule_that_leaves_a_line_in_the_log_has_a_reason():
    rules = {key.split(".")[1] for key in catalogue("en") if key.startswith("why.")}
    every = {
        f"{part}{n}"
        for part, last in zip("AISMU", (10, 12, 4, 14, 15), strict=True)
        for n in range(1, last + 1)
    }
    # Reading dice text and handing round the party's die log nothing.
    assert every - rules == {"A10", "I11"}


def test_a_count_picks_the_singular_only_where_the_language_has_one():
    assert say("log.stunned_partly", actor="Ida", count=1) == "Ida is stunned, and loses one attack."
    assert say("log.stunned_partly", actor="Ida", count=3) == "Ida is stunned, and loses 3 attacks."
    assert "1" in say("log.stunned_partly", "ja", actor="Ida", count=1)
