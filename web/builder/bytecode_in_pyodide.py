"""Runs inside Pyodide: copies source.zip, a wheel or the standard library, with its modules compiled.

They go into one bundle, which bundle_importer.py reads.
"""

import ast
import base64
import hashlib
import io
import json
import marshal
import re
import zipfile
import zlib
from fnmatch import fnmatchcase
from importlib import import_module
from importlib.machinery import FrozenImporter
from importlib.util import MAGIC_NUMBER
from pathlib import Path
from types import CodeType
from typing import Any

PYC_HEADER = MAGIC_NUMBER + (1).to_bytes(4, "little") + bytes(8)
"""The header of a .pyc that is used with no look at its source (PEP 552)."""
BEFORE_THE_IMPORTER = (
    *("encodings", "encodings.aliases", "encodings.utf_8"),
    *("importlib", "importlib._abc", "sitecustomize", "types"),
)
"""These modules stay files, since Python needs them before it can read a bundle."""
READS_ITS_DOCSTRINGS = ("_pyodide/", "pyodide/")
GZIP_FORMAT = 31

Files = dict[str, bytes]


def main() -> None:
    job = json.loads(Path("job.json").read_bytes())
    with zipfile.ZipFile("source.zip") as source:
        names = [name for name in source.namelist() if not is_left_out(name, job.get("left_out", ()))]
        files = {name: source.read(name) for name in names if not name.endswith("/")}
    files = wheel(files, job) if "tag" in job else standard_library(files)
    Path("compiled").write_bytes(zlib.compress(zipped(files), 9, GZIP_FORMAT))


def module_name(path: str) -> str:
    return path.rpartition(".")[0].removesuffix("/__init__").replace("/", ".")


def is_left_out(path: str, patterns: list[str]) -> bool:
    name = module_name(path)
    return any(fnmatchcase(name, pattern) or name.startswith(f"{pattern}.") for pattern in patterns)


def standard_library(files: Files) -> Files:
    files["sitecustomize.py"] = Path("bundle_importer.py").read_bytes()
    loose, bundle = {}, {}
    for path, source in files.items():
        name = module_name(path)
        if not path.endswith(".py") or FrozenImporter.find_spec(name):
            continue
        code = compiled(source, path, 0 if path.startswith(READS_ITS_DOCSTRINGS) else 2)
        if name in BEFORE_THE_IMPORTER:
            loose[f"{path}c"] = PYC_HEADER + marshal.dumps(code)
        else:
            bundle[name] = code
    return loose | {"library.bundle": marshal.dumps((bundle, {}))}


def wheel(files: Files, job: dict[str, Any]) -> Files:
    sources = {path: files.pop(path) for path in list(files) if path.endswith(".py")}
    [package] = {path.partition("/")[0] for path in sources}
    for folder in [folder for path in sources for folder in Path(path).parents[:-1]]:
        sources.setdefault(f"{folder}/__init__.py", b"")  # A bundle has no namespace packages.
    bundle = {
        module_name(path): compiled(stripped(source), path, job["optimize"])
        for path, source in sources.items()
    }
    methods = dataclass_methods(bundle, files, job["at_start"]) if "at_start" in job else {}
    files[f"{package}.bundle"] = marshal.dumps((bundle, methods))
    for path, content in files.items():
        if path.endswith(".json"):
            files[path] = json.dumps(json.loads(content), ensure_ascii=False, separators=(",", ":")).encode()
        elif path.endswith(".dist-info/METADATA"):
            # What follows the headers is a README. micropip would parse the requirements, and not use them.
            files[path] = re.sub(rb"Requires-Dist: .*\n", b"", content.partition(b"\n\n")[0] + b"\n")
    relabel(files, job["tag"])
    return files


def dataclass_methods(bundle: dict[str, CodeType], data: Files, module: str) -> dict[str, CodeType]:
    """What `dataclasses` compiles as a module of the bundle is imported."""
    importer = import_module("sitecustomize")
    zipfile.ZipFile(io.BytesIO(zipped(data))).extractall("installed")
    importer.add_bundle("installed", marshal.dumps((bundle, {})))
    importer.dataclass_methods.clear()
    import_module(module)
    return dict(importer.dataclass_methods)


def compiled(source: bytes | ast.Module, path: str, optimize: int) -> CodeType:
    return compile(source, path, "exec", dont_inherit=True, optimize=optimize)


def zipped(files: Files) -> bytes:
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name, content in files.items():
            # A bare ZipInfo has a fixed date, so the same sources give the same archive.
            archive.writestr(zipfile.ZipInfo(name), content)
    return buffer.getvalue()


def stripped(source: bytes) -> ast.Module:
    """A module without its docstrings and its functions' annotations, which only people and checkers read.

    Each annotated function would bring a second one, to work its annotations out. A class keeps its
    annotations, since dataclasses and typed dictionaries are made from them.
    """
    module = ast.parse(source)
    bodies: list[ast.AST] = [module]
    for node in bodies:
        for part in ("body", "orelse", "handlers", "finalbody"):
            bodies += getattr(node, part, ())
        if isinstance(node, ast.ClassDef):
            # A dataclass with no docstring would make one from its signature, which is slow.
            _replace_docstring(node, node.name)
        elif isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef) and not _is_dispatched_to(node):
            given, node.returns = node.args, None
            for argument in (*given.posonlyargs, *given.args, given.vararg, *given.kwonlyargs, given.kwarg):
                if argument is not None:
                    argument.annotation = None
            _replace_docstring(node, None)
    if ast.get_docstring(module, clean=False):
        del module.body[0]
    return module


def _replace_docstring(node: ast.ClassDef | ast.FunctionDef | ast.AsyncFunctionDef, text: str | None) -> None:
    has_one = ast.get_docstring(node, clean=False) is not None
    if has_one or text:
        statement = ast.Expr(ast.copy_location(ast.Constant(text), node.body[0]))
        node.body[: int(has_one)] = [ast.copy_location(statement, node.body[0])]


def _is_dispatched_to(function: ast.FunctionDef | ast.AsyncFunctionDef) -> bool:
    """`functools.singledispatch` reads the annotations of a function that is registered with it."""
    return any(
        isinstance(each, ast.Attribute) and each.attr == "register" for each in function.decorator_list
    )


def relabel(files: Files, tag: str) -> None:
    """Make a wheel's account of itself true again."""
    [record] = [name for name in files if re.fullmatch(r"[^/]+\.dist-info/RECORD", name)]
    wheel = record.removesuffix("RECORD") + "WHEEL"
    files[wheel] = re.sub(rb"(Tag: .*\n?)+", f"Tag: {tag}\n".encode(), files[wheel])
    del files[record]
    rows = [f"{name},sha256={digest(content)},{len(content)}\n" for name, content in files.items()]
    files[record] = "".join([*rows, f"{record},,\n"]).encode()


def digest(content: bytes) -> str:
    return base64.urlsafe_b64encode(hashlib.sha256(content).digest()).decode().rstrip("=")
