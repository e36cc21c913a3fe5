"""The page and the players' window, and their styles and words."""

import base64
import hashlib
import json
from string import Template

from . import ROOT, WEB, BuildError, Files

INLINE_SCRIPTS = {
    "too_old": "src/frame/too-old.js",
    "wear_theme": "src/frame/wear-theme.js",
    "wake_database": "src/store/wake-database.js",
    "first_worker": "src/engine/first-worker.js",
}
"""By their placeholders in the pages."""
POLICY = (
    "default-src 'none'; script-src 'self' 'wasm-unsafe-eval' {inline}; worker-src 'self'; "
    "connect-src 'self'; style-src 'self'; img-src 'self' data: blob:; font-src 'self'; "
    "manifest-src 'self'; base-uri 'none'; form-action 'none'"
)
PLAYERS_POLICY = (
    "default-src 'none'; script-src 'self' {inline}; connect-src 'self'; style-src 'self'; "
    "img-src 'self' data:; font-src 'self'; base-uri 'none'; form-action 'none'"
)


def digest(content: bytes) -> str:
    """A hash as Content-Security-Policy and subresource integrity write it."""
    return "sha256-" + base64.b64encode(hashlib.sha256(content).digest()).decode()


def index_html(release: str) -> bytes:
    return _filled("index.html", POLICY, release=release)


def players_html() -> Files:
    return {"players.html": _filled("players.html", PLAYERS_POLICY)}


def _filled(filename: str, policy: str, **values: str) -> bytes:
    """A page with the inline scripts that it names, which its policy allows by their hashes."""
    page = Template((WEB / filename).read_text(encoding="utf-8"))
    named = [name for name in page.get_identifiers() if name in INLINE_SCRIPTS]
    scripts = {name: (WEB / INLINE_SCRIPTS[name]).read_text(encoding="utf-8") for name in named}
    hashes = " ".join(f"'{digest(script.encode())}'" for script in scripts.values())
    return page.substitute(scripts | values, policy=policy.format(inline=hashes)).encode()


def stylesheet() -> Files:
    """The areas' sheets as one, base.css first: each request delays the first picture."""
    sheets = sorted(WEB.glob("styles/*.css"), key=lambda path: (path.name != "base.css", path.name))
    return {"styles.css": b"\n".join(path.read_bytes() for path in sheets)}


def words() -> Files:
    """One catalogue a language, merged from the areas' files."""
    catalogues: dict[str, dict[str, str]] = {}
    for path in sorted(WEB.glob("words/*/*.json")):
        try:
            catalogues.setdefault(path.parent.name, {}).update(json.loads(path.read_bytes()))
        except ValueError as error:
            raise BuildError(f"{path.relative_to(ROOT)} is not valid JSON: {error}") from error
    return {
        f"data/words.{language}.json": json.dumps(catalogue, ensure_ascii=False).encode()
        for language, catalogue in catalogues.items()
    }
