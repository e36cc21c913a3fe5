"""The page restores Python from a memory image, so the global generator would repeat itself on each visit."""

import ast
import random
from pathlib import Path

import rules_core
from rules_core.formats import library
from rules_core.formats.paste import read_paste


def test_the_package_imports_only_generator_classes_from_random():
    imported = set()
    for path in Path(rules_core.__file__).parent.rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            if isinstance(node, ast.Import):
                imported |= {(path.name, alias.name) for alias in node.names if alias.name == "random"}
            elif isinstance(node, ast.ImportFrom) and node.module == "random":
                imported |= {(path.name, alias.name) for alias in node.names}
    assert ("dice.py", "Random") in imported
    assert [each for each in imported if each[1] not in ("Random", "SystemRandom")] == []


def test_a_rolled_number_of_creatures_differs_though_the_global_generator_repeats():
    counts = set()
    for _ in range(8):
        random.seed(1)
        [kobolds] = read_paste("2d100 kobolds", library.shelved([], "old_school", "en"), "en").creatures
        counts.add(kobolds.combatant["count"])
    assert len(counts) > 1
