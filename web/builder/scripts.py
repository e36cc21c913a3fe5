"""The site's JavaScript. Each request delays the start, so esbuild joins the modules."""

import posixpath
import tempfile
from pathlib import Path

from . import Files, programs
from .vendor import Vendored

PAGE = "src/main.js"
PLAYERS_WINDOW = "src/players/window.js"
PAGE_ENTRIES = ("src/offline/background.js", PAGE)
"""In this order: a page that fails to start must still be offered the next release."""
WORKERS = ("src/engine/worker/main.js", "src/engine/worker/image-maker.js")
SCRIPTABLE = (
    "src/engine/client.js",
    "src/workspace/workspace.js",
    "src/workspace/fights.js",
    "src/store/records.js",
    "src/parts/later-parts.js",
    "src/words.js",
    "src/odds/choices.js",
)
"""Tests and the console can import these by their own paths, and get the page's instances."""

OPTIONS = ("--bundle", "--format=esm", "--target=safari16.4", "--minify", "--charset=utf8")
BANNER = "/* Roundcaller. The notices of the libraries in this file are in licences.txt. */"


def bundled(sources: Files, vendored: Vendored) -> Files:
    """One file for the page, and one for each worker."""
    entry = [f'import "./{path}";' for path in PAGE_ENTRIES]
    entry += [f'export * from "./{path}";' for path in SCRIPTABLE]
    inputs = sources | vendored.libraries | {"page.js": "\n".join(entry).encode()}
    aliases = [f"--alias:{name}=./{path}" for name, path in vendored.imports.items()]
    entries = {PAGE: "page.js"} | {path: path for path in (*WORKERS, PLAYERS_WINDOW)}
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        for path, content in inputs.items():
            (folder / path).parent.mkdir(parents=True, exist_ok=True)
            (folder / path).write_bytes(content)
        targets = [f"{target.removesuffix('.js')}={source}" for target, source in entries.items()]
        output = [f"--banner:js={BANNER}", "--outdir=out", "--log-level=error"]
        programs.run("esbuild", [*targets, *aliases, *OPTIONS, *output], folder, "bundle the modules in web/")
        files = {path: (folder / "out" / path).read_bytes() for path in entries}
    return files | {path: f'export * from "{_relative(PAGE, path)}";\n'.encode() for path in SCRIPTABLE}


def _relative(target: str, importer: str) -> str:
    return "./" + posixpath.relpath(target, posixpath.dirname(importer))
