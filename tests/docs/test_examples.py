"""The manual's examples run, and its links lead somewhere."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import rules_core

ROOT = Path(__file__).parents[2]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
WINDOWS_PIPES = os.environ | {"PYTHONIOENCODING": "cp1252"}


def blocks(*languages):
    pattern = re.compile(rf"^```(?:{'|'.join(languages)})\n(.*?)^```", re.MULTILINE | re.DOTALL)
    return [found for page in PAGES for found in pattern.findall(page.read_text(encoding="utf-8"))]


def headings(page):
    titles = re.findall(r"^#+ (.+)", page.read_text(encoding="utf-8"), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", title.lower()).replace(" ", "-") for title in titles}


@pytest.mark.parametrize("code", blocks("python"))
def test_a_python_example_runs(code):
    done = subprocess.run([sys.executable, "-c", code], cwd=ROOT, env=WINDOWS_PIPES, capture_output=True)
    assert done.returncode == 0, done.stderr


@pytest.mark.skipif(
    os.name == "nt" or not shutil.which("bash"), reason="the examples are written for a POSIX shell"
)
@pytest.mark.parametrize(
    "line", [x for code in blocks("sh") for x in code.splitlines() if x.startswith("roundcaller")]
)
def test_a_command_line_example_prints_something(line):
    command = f'roundcaller() {{ "$PYTHON" -m rules_core "$@"; }}; {line}'
    env = WINDOWS_PIPES | {"PYTHON": sys.executable}
    done = subprocess.run(["bash", "-c", command], cwd=ROOT, env=env, capture_output=True)
    assert (done.returncode, bool(done.stdout)) == (0, True), done.stderr


@pytest.mark.parametrize("text", blocks("text", "csv"))
def test_a_sample_paste_is_read(text):
    command = [sys.executable, "-m", "rules_core", "import", "-", "--json"]
    done = subprocess.run(command, cwd=ROOT, env=WINDOWS_PIPES, input=text.encode(), capture_output=True)
    assert b'"ac"' in done.stdout, done.stderr


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_link_leads_to_a_file_and_a_heading(page):
    for path, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", page.read_text(encoding="utf-8")):
        target = page.parent / path if path else page
        assert target.exists(), path
        assert not anchor or anchor in headings(target), anchor


def test_the_public_names_are_exactly_those_that_the_manual_lists():
    section = (ROOT / "docs/formats.md").read_text(encoding="utf-8").partition("\n## Python\n")[2]
    listed = re.findall(r"^\| `(\w+)", section, re.MULTILINE)
    assert sorted(listed) == sorted(rules_core.__all__)
