"""index.html, and the page's styles and words."""

import base64
import hashlib
import json
import posixpath
import re
from string import Template

from . import ROOT, WEB, BuildError, Files

ENTRIES = ("src/engine/client.js", "src/main.js")
"""The engine comes first, so that Python starts while the rest of the page loads."""
STATIC_IMPORT = re.compile(r"""^(?:import|export)\s(?:[^;"']*?\sfrom\s)?["']([^"']+)["']""", re.MULTILINE)
POLICY = (
    "default-src 'none'; script-src 'self' 'wasm-unsafe-eval' '{import_map}'; worker-src 'self'; "
    "connect-src 'self'; style-src 'self'; img-src 'self' data: blob:; font-src 'self'; "
    "manifest-src 'self'; base-uri 'none'; form-action 'none'"
)


def digest(content: bytes) -> str:
    """A hash as Content-Security-Policy and subresource integrity write it."""
    return "sha256-" + base64.b64encode(hashlib.sha256(content).digest()).decode()


def index_html(files: Files, imports: dict[str, str], release: str) -> bytes:
    import_map = json.dumps({"imports": {name: f"./{path}" for name, path in imports.items()}})
    modules = dict.fromkeys(path for entry in ENTRIES for path in _static_modules(files, imports, entry))
    links = [f'<link rel="modulepreload" href="{path}">' for path in modules]
    template = Template((WEB / "index.html").read_text(encoding="utf-8"))
    return template.substitute(
        policy=POLICY.format(import_map=digest(import_map.encode())),
        release=release,
        import_map=import_map,
        links="\n    ".join(links),
    ).encode()


def _static_modules(files: Files, imports: dict[str, str], entry: str) -> list[str]:
    """The modules that `entry` needs before it can run. Preloading saves a round trip for each level."""
    modules = [entry]
    for module in modules:
        for specifier in STATIC_IMPORT.findall(files[module].decode()):
            path = imports.get(specifier) or posixpath.normpath(f"{posixpath.dirname(module)}/{specifier}")
            if path in files and path not in modules:
                modules.append(path)
    return modules


def stylesheet() -> Files:
    """The areas' sheets as one, base.css first: each request delays the first picture."""
    sheets = sorted(WEB.glob("styles/*.css"), key=lambda path: (path.name != "base.css", path.name))
    return {"styles.css": b"\n".join(path.read_bytes() for path in sheets)}


def words() -> Files:
    """One catalogue a language, merged from the areas' files."""
    catalogues: dict[str, dict[str, str]] = {}
    for path in sorted(WEB.glob("words/*/*.json")):
        try:
            catalogues.setdefault(path.parent.name, {}).update(json.loads(path.read_bytes()))
        except ValueError as error:
            raise BuildError(f"{path.relative_to(ROOT)} is not valid JSON: {error}") from error
    return {
        f"data/words.{language}.json": json.dumps(catalogue, ensure_ascii=False).encode()
        for language, catalogue in catalogues.items()
    }
