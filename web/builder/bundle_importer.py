"""Runs inside Pyodide, as its `sitecustomize`: imports modules from the bundles that the build makes.

A bundle is one file of compiled modules. The standard library is one, and so is the package in each wheel.
That spares a start from installing, finding and opening a file for each of some 800 modules.
"""

import gc
import marshal
import os
import site
import sys
from importlib import machinery, util
from types import CodeType

modules: dict[str, tuple[str, CodeType]] = {}
"""The folder and the code of each module in the bundles that have been read, by the module's name."""
dataclass_methods: dict[str, CodeType] = {}
"""The code of the methods that `dataclasses` writes for a class, by their source."""


def add_bundle(folder: str, bundle: bytes) -> None:
    code_by_module, methods = marshal.loads(bundle)
    modules.update((name, (folder, code)) for name, code in code_by_module.items())
    dataclass_methods.update(methods)


class BundleLoader(machinery.SourcelessFileLoader):
    """The base class finds a package's data files, beside the path that its module would have had."""

    def get_code(self, fullname: str) -> CodeType:
        return modules[fullname][1]


class BundleFinder:
    @staticmethod
    def find_spec(name: str, path: object = None, target: object = None) -> machinery.ModuleSpec | None:
        if name not in modules and path is None:
            # pathlib is itself in a bundle, so it cannot be used to find one.
            installed = site.getsitepackages()[0]
            if os.path.isfile(bundle := f"{installed}/{name}.bundle"):  # noqa: PTH113
                with open(bundle, "rb") as file:  # noqa: PTH123
                    add_bundle(installed, file.read())
        if name not in modules:
            return None
        folder, code = modules[name]
        location = f"{folder}/{code.co_filename}c"
        return util.spec_from_file_location(name, location, loader=BundleLoader(name, location))


def exec_dataclass_methods(source: str, module: dict[str, object], found: dict[str, object]) -> None:
    """Stands in for `exec` in `dataclasses`. Compiling there was two fifths of importing rules_core."""
    if source not in dataclass_methods:
        dataclass_methods[source] = compile(source, "<string>", "exec")
    exec(dataclass_methods[source], module, found)


# Importing makes many objects and little garbage. The worker turns the collector on once it has started.
gc.disable()
library = __spec__.loader
add_bundle(library.archive, library.get_data("library.bundle"))  # type: ignore[union-attr]
# After the finders of built-in and frozen modules, and before the search of sys.path.
sys.meta_path.insert(2, BundleFinder)
vars(__import__("dataclasses"))["exec"] = exec_dataclass_methods
