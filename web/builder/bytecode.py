"""Compiles Python ahead of time, since compiling is most of what a start of Pyodide spends its time on.

Bytecode belongs to one version of Python, so the compiler is the site's own Pyodide, run by Deno.
Each zip is gzipped as a whole, so that the browser inflates it and Python need not.
"""

import gzip
import hashlib
import json
import tempfile
import time
from functools import cached_property
from pathlib import Path

from . import CACHE, Files, programs
from .downloads import keep

IN_PYODIDE = Path(__file__).with_name("bytecode_in_pyodide.py")
IMPORTER = Path(__file__).with_name("bundle_importer.py")
STANDARD_LIBRARY = "python_stdlib.zip"
GZIPPED = ".bin"
"""Some hosts would label a .gz as encoded, and the browser would unpack it once too often."""
KEPT_SECONDS = 14 * 24 * 3600
DENO = ["run", "--no-config", "--no-remote", "--no-prompt", "--allow-read=.", "--allow-write=.", "run.js"]
# Columns for tracebacks would make the bytecode a quarter larger.
RUN = """import { loadPyodide } from "./pyodide.mjs";
const env = { PYTHONNODEBUGRANGES: "1", PYTHONHASHSEED: "0" };
const pyodide = await loadPyodide({ indexURL: Deno.cwd(), env });
for (const name of ["compiler.py", "bundle_importer.py", "job.json", "source.zip"]) {
  pyodide.FS.writeFile(name, Deno.readFileSync(name));
}
pyodide.pyimport("compiler").main();
Deno.writeFileSync("compiled", pyodide.FS.readFile("compiled"));
"""

LEFT_OUT = """
    _compat_pickle _py_abc _pydatetime _pyio _pyrepl _ssl _threading_local antigravity argparse
    asyncio.__main__ asyncio.proactor_events asyncio.tools asyncio.windows_events asyncio.windows_utils bdb
    bz2 cProfile cmd code colorsys compileall compression concurrent.futures.interpreter
    concurrent.futures.process concurrent.interpreters configparser ctypes doctest email.*
    encodings.bz2_codec filecmp fileinput ftplib getopt getpass gettext graphlib gzip http imaplib
    importlib.metadata._adapters importlib.metadata.diagnose importlib.resources.simple importlib.simple
    json.__main__ json.tool logging.config logging.handlers lzma mailbox mimetypes modulefinder
    multiprocessing netrc nturl2path optparse pdb pickle pickletools pkgutil plistlib poplib profile pstats
    pty py_compile pyclbr pydoc pyodide.console rlcompleter sched shelve shlex smtplib socketserver sqlite3
    sre_* ssl symtable sysconfig.__main__ tabnanny this timeit tomllib trace tracemalloc tty unittest
    urllib.error urllib.request urllib.response urllib.robotparser uuid wave webbrowser wsgiref xml.dom
    xml.etree.ElementInclude xml.sax xmlrpc zipapp zipfile.__main__ zoneinfo
""".split()  # noqa: SIM905 - a list would take a line for each
"""Parts of the standard library that a page has no use for. `email.*` keeps the empty package."""


class Compiler:
    def __init__(self, pyodide: Files) -> None:
        self._pyodide = pyodide
        self._release = json.loads(pyodide["package.json"])["version"]
        major, minor, _ = json.loads(pyodide["pyodide-lock.json"])["info"]["python"].split(".")
        self._tag = f"cp{major}{minor}-none-any"

    @cached_property
    def standard_library(self) -> bytes:
        source = self._pyodide[STANDARD_LIBRARY]
        return self._compiled("the standard library", source, source, left_out=LEFT_OUT)

    @cached_property
    def _unzipped_library(self) -> bytes:
        return gzip.decompress(self.standard_library)

    def wheel(self, name: str, source: bytes, **job: object) -> tuple[str, bytes]:
        """The compiled wheel's name and content.

        `job` has `compile`'s `optimize`. It may have patterns of modules that are `left_out`, and the module
        that is imported `at_start`, whose dataclasses are then compiled too.
        """
        content = self._compiled(name, source, self._unzipped_library, tag=self._tag, **job)
        return f"{name.rsplit('-', 3)[0]}-{self._tag}.whl{GZIPPED}", content

    def _compiled(self, name: str, source: bytes, library: bytes, **job: object) -> bytes:
        inputs = {
            "run.js": RUN.encode(),
            "compiler.py": IN_PYODIDE.read_bytes(),
            "bundle_importer.py": IMPORTER.read_bytes(),
            "job.json": json.dumps(job | {"pyodide": self._release}).encode(),
            "source.zip": source,
        }
        path = CACHE / "bytecode" / f"{hashlib.sha256(b''.join(inputs.values())).hexdigest()[:32]}.bin"
        if not path.is_file():
            print(f"Compiling {name}", flush=True)
            keep(path, _run(name, self._pyodide | inputs | {STANDARD_LIBRARY: library}))
            _drop_unused(path.parent)
        path.touch()
        return path.read_bytes()


def _run(name: str, files: Files) -> bytes:
    with tempfile.TemporaryDirectory() as temporary:
        folder = Path(temporary).resolve()
        for path, content in files.items():
            (folder / path).write_bytes(content)
        settings = {"DENO_DIR": str(folder / "deno"), "DENO_NO_UPDATE_CHECK": "1", "NO_COLOR": "1"}
        programs.run("deno", DENO, folder, f"compile {name}", **settings)
        return (folder / "compiled").read_bytes()


def _drop_unused(folder: Path) -> None:
    """Every edit of the package leaves another wheel in the cache."""
    for path in folder.glob("*.bin"):
        if path.stat().st_mtime < time.time() - KEPT_SECONDS:
            path.unlink(missing_ok=True)
