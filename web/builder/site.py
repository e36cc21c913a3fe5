"""Assembles the site in memory, then puts it in place whole."""

import hashlib
import json
import tempfile
from pathlib import Path

from . import WEB, BuildError, Files
from .package import build_wheel, form_data
from .page import digest, index_html, words
from .vendor import Vendored, vendor

RUNTIME_INDEX = "data/runtime.json"


def build(out: Path) -> None:
    out = out.resolve()
    _refuse_other_files(out)
    _write(assemble(), out)


def assemble() -> Files:
    vendored = vendor()
    files = _read(WEB / "public", "") | _read(WEB / "src", "src/") | _read(WEB / "styles", "styles/")
    files |= vendored.files | words() | _python_files(vendored)
    files["data/form.json"] = form_data()
    release = _fingerprint(files | {"index.html": index_html(files, vendored.imports, release="")})
    files["index.html"] = index_html(files, vendored.imports, release)
    return files


def _python_files(vendored: Vendored) -> Files:
    """Our wheel, and the index from which a worker finds everything that it loads."""
    name, wheel = build_wheel()
    path = f"python/{_fingerprint({name: wheel})}/{name}"
    index = {
        "pyodide": vendored.runtime,
        "bytes": sum(len(vendored.files[vendored.runtime + name]) for name in LARGE_RUNTIME_FILES),
        "idb": vendored.imports["idb"],
        "wheels": vendored.wheels | {"roundcaller": path},
    }
    return {path: wheel, RUNTIME_INDEX: json.dumps(index).encode()}


LARGE_RUNTIME_FILES = ("pyodide.asm.wasm", "python_stdlib.zip")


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
