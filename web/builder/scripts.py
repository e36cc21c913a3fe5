"""The site's JavaScript. Each request delays the start, so esbuild joins the modules where it can run."""

import platform
import posixpath
import re
import subprocess
import sys
import tempfile
from pathlib import Path

from . import BuildError, Files
from .downloads import is_pinned
from .vendor import Vendored, npm_files

PAGE = "src/main.js"
PAGE_ENTRIES = ("src/offline/background.js", PAGE)
"""In this order: a page that fails to start must still be offered the next release."""
WORKERS = ("src/engine/worker/main.js", "src/engine/worker/image-maker.js")
SCRIPTABLE = ("src/engine/client.js", "src/store/desk.js", "src/words.js", "src/odds/choices.js")
"""Tests and the console can import these by their own paths, and get the page's instances."""

OPTIONS = ("--bundle", "--format=esm", "--target=safari16.4", "--minify", "--charset=utf8")
BANNER = "/* Roundcaller. The notices of the libraries in this file are in licences.txt. */"
PROCESSORS = {"x86_64": "x64", "amd64": "x64", "aarch64": "arm64", "i686": "ia32", "armv7l": "arm"}


class NoBundlerError(Exception):
    """esbuild is not made for this machine, or may not run on it."""


def bundled(sources: Files, vendored: Vendored) -> Files:
    """One file for the page, and one for each worker."""
    entry = [f'import "./{path}";' for path in PAGE_ENTRIES]
    entry += [f'export * from "./{path}";' for path in SCRIPTABLE]
    inputs = sources | vendored.libraries | {"page.js": "\n".join(entry).encode()}
    aliases = [f"--alias:{name}=./{path}" for name, path in vendored.imports.items()]
    entries = {PAGE: "page.js"} | {path: path for path in WORKERS}
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        for path, content in inputs.items():
            (folder / path).parent.mkdir(parents=True, exist_ok=True)
            (folder / path).write_bytes(content)
        targets = [f"{target.removesuffix('.js')}={source}" for target, source in entries.items()]
        _esbuild(folder, [*targets, *aliases, *OPTIONS, f"--banner:js={BANNER}", "--outdir=out"])
        files = {path: (folder / "out" / path).read_bytes() for path in entries}
    return files | {path: f'export * from "{_relative(PAGE, path)}";\n'.encode() for path in SCRIPTABLE}


def unbundled(sources: Files, vendored: Vendored) -> Files:
    """The modules as they are written, but with a path for each library: workers have no import map."""

    def with_paths(module: str, content: bytes) -> bytes:
        for name, path in vendored.imports.items():
            pattern = rb'(\bfrom ?|\bimport\()"%s"' % name.encode()
            content = re.sub(pattern, rb'\1"%s"' % _relative(path, module).encode(), content)
        return content

    return {path: with_paths(path, content) for path, content in (sources | vendored.libraries).items()}


def _relative(target: str, importer: str) -> str:
    return "./" + posixpath.relpath(target, posixpath.dirname(importer))


def _esbuild(folder: Path, arguments: list[str]) -> None:
    machine = platform.machine().lower()
    system = f"{sys.platform}-{PROCESSORS.get(machine, machine)}"
    if not is_pinned(f"@esbuild/{system}"):
        raise NoBundlerError(f"esbuild has no program for {system}")
    member = "esbuild.exe" if sys.platform == "win32" else "bin/esbuild"
    program = folder / posixpath.basename(member)
    program.write_bytes(npm_files(f"@esbuild/{system}")[member])
    program.chmod(0o700)
    try:
        done = subprocess.run([program, *arguments, "--log-level=error"], cwd=folder, capture_output=True)
    except OSError as error:
        raise NoBundlerError(f"esbuild could not be run ({error.strerror})") from error
    if done.returncode:
        raise BuildError(f"Could not bundle the modules in web/:\n{done.stderr.decode(errors='replace')}")
