"""Other people's code that the site serves, and its licence notices."""

import hashlib
import json
import zipfile
from dataclasses import dataclass, field

from . import WEB, Files
from .bytecode import GZIPPED, Compiler
from .downloads import fetch, npm_files, npm_pin, wheel_pin

RUNTIME_FILES = ("pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm")
LIBRARIES = {
    "preact": {"preact": "dist/preact.module.js", "preact/hooks": "hooks/dist/hooks.module.js"},
    "@preact/signals": {"@preact/signals": "dist/signals.module.js"},
    "@preact/signals-core": {"@preact/signals-core": "dist/signals-core.module.js"},
    "htm": {"htm": "dist/htm.module.js"},
    "idb": {"idb": "build/index.js"},
    "uqr": {"uqr": "dist/index.mjs"},
}
"""For each npm package, the file behind each bare import."""
WHEELS = ("micropip", "icepool", "charset-normalizer", "ruamel.yaml")
UNUSED = (
    *("charset_normalizer.cli", "charset_normalizer.__main__", "micropip._compat._compat_not_in_pyodide"),
    *(
        "micropip._vendored.packaging.src.packaging.metadata",
        "micropip._vendored.packaging.src.packaging.licenses",
    ),
)
"""Modules of those wheels that a page never imports."""


@dataclass
class Vendored:
    files: Files
    runtime: str
    """The folder that holds Pyodide."""
    standard_library: str
    lock: dict[str, object]
    """Pyodide's lock file, less its list of packages, none of which is on the site."""
    compiler: Compiler
    libraries: Files = field(default_factory=dict)
    """The JavaScript libraries, which go into the site's scripts."""
    imports: dict[str, str] = field(default_factory=dict)
    """The path behind each bare import."""
    wheels: dict[str, str] = field(default_factory=dict)


def vendor() -> Vendored:
    """Paths carry versions, so that no HTTP cache can hand a new release an old library."""
    found = _pyodide()
    notices = {f"Pyodide {npm_pin('pyodide').version}": (WEB / "licences" / "pyodide.txt").read_bytes()}

    for name, modules in LIBRARIES.items():
        version, package = npm_pin(name).version, npm_files(name)
        for specifier, source in modules.items():
            path = f"vendor/{specifier.replace('/', '-')}-{version}.js"
            found.imports[specifier] = path
            found.libraries[path] = package[source].partition(b"//# sourceMappingURL=")[0]
        notices[f"{name} {version}"] = package["LICENSE"]

    for name in WHEELS:
        pin = wheel_pin(name)
        wheel = fetch(pin)
        filename, content = found.compiler.wheel(
            pin.filename, wheel.read_bytes(), optimize=2, left_out=UNUSED
        )
        found.wheels[name] = f"vendor/{name}-{_stamp(content)}/{filename}"
        found.files[found.wheels[name]] = content
        with zipfile.ZipFile(wheel) as archive:
            for member in archive.namelist():
                if "LICENSE" in member:
                    notices[f"{name} {pin.version} ({member})"] = archive.read(member)

    found.files["licences.txt"] = b"\n\n".join(
        f"{title}\n{'=' * len(title)}\n\n".encode() + text for title, text in notices.items()
    )
    return found


def _pyodide() -> Vendored:
    runtime = f"vendor/pyodide-{npm_pin('pyodide').version}/"
    package = npm_files("pyodide")
    compiler = Compiler(package)
    library = f"{runtime}stdlib-{_stamp(compiler.standard_library)}{GZIPPED}"
    files = {runtime + name: package[name] for name in RUNTIME_FILES} | {library: compiler.standard_library}
    lock = json.loads(package["pyodide-lock.json"]) | {"packages": {}}
    return Vendored(files, runtime, library, lock, compiler)


def _stamp(content: bytes) -> str:
    """What is compiled here can change while its version stays the same."""
    return hashlib.sha256(content).hexdigest()[:8]
