"""Runs the tests and the linters."""

import os
import tempfile
from pathlib import Path

from . import ROOT, WEB, BuildError
from .site import build
from .tools import NODE_BIN, PROGRAMS, VENV_BIN, browser, node_tools, python_tools, succeeds

BEYOND_THE_ENGINE = ("analysis", "browser", "builder", "cli", "docs", "formats")
"""Folders of tests/."""
BUILT_SITE = "ROUNDCALLER_TEST_SITE"
"""The variable that tells the tests where the site is, so that each worker need not build it."""
# A worker that has run out of quick tests takes over some of another's slow ones.
IN_PARALLEL = ("--numprocesses=auto", "--maxprocesses=8", "--dist=worksteal")


def test(arguments: list[str]) -> None:
    python = python_tools()
    browser(python)
    os.environ["PATH"] = os.pathsep.join([*os.get_exec_path(), str(PROGRAMS)])
    with tempfile.TemporaryDirectory() as folder:
        build(Path(folder, "dist"))
        os.environ[BUILT_SITE] = str(Path(folder, "dist"))
        _pytest(python, arguments)


def test_engine(arguments: list[str]) -> None:
    _pytest(python_tools(), [*(f"--ignore=tests/{folder}" for folder in BEYOND_THE_ENGINE), *arguments])


def _pytest(python: Path, arguments: list[str]) -> None:
    os.environ["PYTHONUTF8"] = "1"  # The tests' own files and pipes are UTF-8 on Windows too.
    # Containers often set this, and then each of the tests' many processes compiles the package again.
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
    if not succeeds(python, "-m", "pytest", *IN_PARALLEL, *arguments):
        raise BuildError("The tests failed.")


def lint() -> None:
    """Run every check, so that one run shows all there is to mend."""
    python_tools()
    node_tools()
    checks: dict[str, tuple[Path, list[str | Path]]] = {
        "ruff check": (ROOT, [VENV_BIN / "ruff", "check", "--quiet"]),
        "ruff format": (ROOT, [VENV_BIN / "ruff", "format", "--check", "--quiet"]),
        "mypy": (ROOT, [VENV_BIN / "mypy"]),
        "import-linter": (ROOT, [VENV_BIN / "lint-imports"]),
        "Python's types for the page": (ROOT, [VENV_BIN / "python", "-m", "web.builder.reply_types"]),
        "biome": (WEB, [NODE_BIN / "biome", "check", "--error-on-warnings"]),
        "tsc": (WEB, [NODE_BIN / "tsc", "--project", "tsconfig.json"]),
        "tsc (workers)": (WEB, [NODE_BIN / "tsc", "--project", "tsconfig.worker.json"]),
    }
    failed = []
    for name, (folder, command) in checks.items():
        print(f"== {name}", flush=True)
        if not succeeds(*command, cwd=folder):
            failed.append(name)
    if failed:
        raise BuildError(f"These checks failed: {', '.join(failed)}.")
