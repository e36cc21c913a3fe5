"""Runs inside Pyodide: copies source.zip, a wheel or the standard library, with a .pyc for each .py."""

import ast
import base64
import gzip
import hashlib
import io
import json
import marshal
import re
import zipfile
from importlib.util import MAGIC_NUMBER, source_hash
from pathlib import Path

UNCHECKED_HASH = (1).to_bytes(4, "little")
"""The flags of a .pyc that is used with no look at its source (PEP 552)."""
READS_ITS_DOCSTRINGS = ("_pyodide/", "pyodide/")


def main() -> None:
    job = json.loads(Path("job.json").read_bytes())
    left_out = tuple(module.replace(".", "/") + end for module in job.get("left_out", ()) for end in "./")
    with zipfile.ZipFile("source.zip") as source:
        names = [name for name in source.namelist() if not name.startswith(left_out)]
        files = dict(compiled(name, source.read(name), job["optimize"], "tag" in job) for name in names)
    if "tag" in job:
        relabel(files, job["tag"])
    Path("compiled").write_bytes(gzip.compress(zipped(files), 9, mtime=0))


def zipped(files: dict[str, bytes]) -> bytes:
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name, content in files.items():
            # A bare ZipInfo has a fixed date, so the same sources give the same archive.
            archive.writestr(zipfile.ZipInfo(name), content)
    return buffer.getvalue()


def compiled(name: str, content: bytes, optimize: int, is_wheel: bool) -> tuple[str, bytes]:
    if not name.endswith(".py"):
        return name, content
    level = 0 if name.startswith(READS_ITS_DOCSTRINGS) else optimize
    code = compile(
        stripped(content) if is_wheel else content, name, "exec", dont_inherit=True, optimize=level
    )
    return f"{name}c", MAGIC_NUMBER + UNCHECKED_HASH + source_hash(content) + marshal.dumps(code)


def stripped(source: bytes) -> ast.Module:
    """A module without its functions' annotations and docstrings, which only type checkers and people read.

    Each annotated function would bring a second one, to work its annotations out. A class keeps both, since
    dataclasses and typed dictionaries are made from them.
    """
    module = ast.parse(source)
    bodies: list[ast.AST] = [module]
    for node in bodies:
        for part in ("body", "orelse", "handlers", "finalbody"):
            bodies += getattr(node, part, ())
        if isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef) and not _is_dispatched_to(node):
            given, node.returns = node.args, None
            for argument in (*given.posonlyargs, *given.args, given.vararg, *given.kwonlyargs, given.kwarg):
                if argument is not None:
                    argument.annotation = None
            if ast.get_docstring(node, clean=False):
                node.body[0] = ast.copy_location(ast.Pass(), node.body[0])
    return module


def _is_dispatched_to(function: ast.FunctionDef | ast.AsyncFunctionDef) -> bool:
    """`functools.singledispatch` reads the annotations of a function that is registered with it."""
    return any(
        isinstance(each, ast.Attribute) and each.attr == "register" for each in function.decorator_list
    )


def relabel(files: dict[str, bytes], tag: str) -> None:
    """Make a wheel's account of itself true again."""
    [record] = [name for name in files if re.fullmatch(r"[^/]+\.dist-info/RECORD", name)]
    wheel = record.removesuffix("RECORD") + "WHEEL"
    files[wheel] = re.sub(rb"(Tag: .*\n?)+", f"Tag: {tag}\n".encode(), files[wheel])
    del files[record]
    rows = [f"{name},sha256={digest(content)},{len(content)}\n" for name, content in files.items()]
    files[record] = "".join([*rows, f"{record},,\n"]).encode()


def digest(content: bytes) -> str:
    return base64.urlsafe_b64encode(hashlib.sha256(content).digest()).decode().rstrip("=")
