"""The page's imports point one way, as import-linter holds the package's to."""

import graphlib
import re
from pathlib import Path

SOURCE = Path(__file__).parents[2].resolve() / "web" / "src"

# From the top down. A layer may import only from itself and from those after it.
LAYERS = [
    "main.js",
    "app.js",
    "frame",
    "players",
    "share",
    "saved",
    "campaign",
    "files",
    "setup",
    "sheet",
    "odds",
    "fight",
    "paste",
    "library",
    "help",
    "offline",
    "workspace",
    "encounter",
    "engine",
    "store",
    "parts words.js ui.js",
]
DEPTH = {name: depth for depth, layer in enumerate(LAYERS) for name in layer.split()}

# A type that is imported in a JSDoc comment loads nothing.
JSDOC = re.compile(r"/\*\*.*?\*/", re.DOTALL)
# Matches `from "./a.js"`, `import "./a.js"` and `import("./a.js")`.
IMPORT = re.compile(r'(?:from |import |import\()"(\.[^"]+)"')


def imports():
    return {
        path.relative_to(SOURCE): {
            (path.parent / target).resolve().relative_to(SOURCE)
            for target in IMPORT.findall(JSDOC.sub("", path.read_text(encoding="utf-8")))
        }
        for path in SOURCE.rglob("*.js")
    }


def test_no_module_imports_from_a_higher_layer():
    graph = imports()
    assert {module.parts[0] for module in graph} == set(DEPTH)
    upwards = [
        f"{module} imports {target}"
        for module, targets in graph.items()
        for target in targets
        if DEPTH[target.parts[0]] < DEPTH[module.parts[0]]
    ]
    assert upwards == []


def test_no_modules_import_each_other_in_a_circle():
    graph = imports()
    assert len(list(graphlib.TopologicalSorter(graph).static_order())) == len(graph)
