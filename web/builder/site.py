"""Assembles the site in memory, then puts it in place whole."""

import hashlib
import json
import tempfile
from pathlib import Path

from . import WEB, BuildError, Files
from .bestiaries import bestiaries
from .manual import manual
from .package import build_wheel, form_data
from .page import INLINE_SCRIPTS, digest, index_html, players_html, stylesheet, words
from .scripts import bundled
from .vendor import Vendored, vendor

RUNTIME_INDEX = "data/runtime.json"
STORED_LAST = "bestiaries/"
"""What is in this folder is fetched on demand, and stored for offline use after all else."""
NOT_IN_THE_WHEEL = ("rules_core.cli", "rules_core.__main__", "rules_core.formats.library.pathfinder_foes")
"""The page has no command line, and fetches these creatures on demand."""
FIRST_MODULE = "rules_core.api.fight"
"""A worker imports this before it says that it is ready, so that the first tap is as quick as the rest."""
TEMPLATES = ("sw.js", "builder/page.py", "index.html", *INLINE_SCRIPTS.values())


def build(out: Path) -> None:
    out = out.resolve()
    _refuse_other_files(out)
    _write(assemble(), out)


def assemble() -> Files:
    vendored = vendor()
    scripts = bundled(_read(WEB / "src", "src/"), vendored)
    files = _read(WEB / "public", "") | players_html() | scripts | stylesheet()
    files |= vendored.files | words() | _python_files(vendored) | bestiaries() | manual()
    files["data/form.json"] = form_data()
    templates = {name: (WEB / name).read_bytes() for name in TEMPLATES}
    release = _fingerprint(files | templates)
    files["index.html"] = index_html(release)
    files["sw.js"] = _service_worker(files, release)
    return files


def _service_worker(files: Files, release: str) -> bytes:
    hashes = {path: digest(content) for path, content in sorted(files.items())}
    constants = {"RELEASE": release, "FILES": hashes, "STORED_LAST": STORED_LAST}
    head = "".join(f"const {name} = {json.dumps(value, indent=2)};\n" for name, value in constants.items())
    return f"{head}\n".encode() + (WEB / "sw.js").read_bytes()


def _python_files(vendored: Vendored) -> Files:
    """Our wheel, and the index from which a worker finds everything that it loads."""
    name, wheel = vendored.compiler.wheel(
        *build_wheel(), optimize=0, left_out=NOT_IN_THE_WHEEL, at_start=FIRST_MODULE
    )
    path = f"python/{_fingerprint({name: wheel})}/{name}"
    large = [vendored.runtime + "pyodide.asm.wasm", vendored.standard_library]
    worker = _read(WEB / "src/engine/worker", "")
    index = {
        "pyodide": vendored.runtime,
        "library": vendored.standard_library,
        "lock": vendored.lock,
        "sizes": {file: len(vendored.files[file]) for file in large},
        "wheels": vendored.wheels | {"roundcaller": path},
        "firstModule": FIRST_MODULE,
        "image": _fingerprint(worker | dict.fromkeys([path, *large, *vendored.wheels.values()], b"")),
    }
    return {path: wheel, RUNTIME_INDEX: json.dumps(index).encode()}


def _read(folder: Path, prefix: str) -> Files:
    return {
        prefix + path.relative_to(folder).as_posix(): path.read_bytes()
        for path in sorted(folder.rglob("*"))
        if path.is_file() and not path.name.startswith(".") and not path.name.endswith(".d.ts")
    }


def _fingerprint(files: Files) -> str:
    listing = json.dumps({path: digest(content) for path, content in files.items()}, sort_keys=True)
    return hashlib.sha256(listing.encode()).hexdigest()[:12]


def _refuse_other_files(out: Path) -> None:
    """A build replaces its folder, so that folder must hold nothing but an earlier build."""
    if out.exists() and not (out / RUNTIME_INDEX).is_file() and (out.is_file() or any(out.iterdir())):
        raise BuildError(f"{out} is not an earlier build. Choose a new or empty folder.")


def _write(files: Files, out: Path) -> None:
    try:
        out.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=out.parent, prefix=f".{out.name}-") as folder:
            staged = Path(folder, "new")
            for path, content in files.items():
                (staged / path).parent.mkdir(parents=True, exist_ok=True)
                (staged / path).write_bytes(content)
            if out.exists():
                out.rename(Path(folder, "old"))
            staged.rename(out)
    except OSError as error:
        raise BuildError(f"Could not write the site to {out}: {error}") from error
