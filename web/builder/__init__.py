"""Turns the checkout into a static site. Uses only the standard library and what it downloads."""

import os
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
WEB = ROOT / "web"
CACHE = Path(os.environ.get("ROUNDCALLER_CACHE") or ROOT / ".cache")

Files = dict[str, bytes]
"""Contents by path within the site."""


class BuildError(Exception):
    """A step failed. The message says which, and why."""
