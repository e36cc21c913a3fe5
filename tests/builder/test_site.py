"""build.py, run as a user runs it: with no package installed."""

import ast
import gzip
import io
import json
import os
import re
import shutil
import subprocess
import sys
import threading
import tomllib
import urllib.error
import urllib.request
import zipfile
from functools import partial
from pathlib import Path

import pytest

from web.builder import CACHE, ROOT
from web.builder.bytecode import LEFT_OUT
from web.builder.bytecode_in_pyodide import is_left_out
from web.builder.downloads import fetch, npm_files, wheel_pin
from web.builder.package import build_wheel
from web.builder.server import SiteHandler, SiteServer
from web.builder.site import NOT_IN_THE_WHEEL, STORED_LAST
from web.builder.vendor import LIBRARIES, UNUSED, WHEELS

# -S leaves out site-packages, as on a machine that has only Python.
BUILD = [sys.executable, "-S", "build.py"]


@pytest.fixture(scope="module")
def files(site_folder):
    return contents(site_folder)


@pytest.fixture
def environment(files):
    return os.environ | {"ROUNDCALLER_CACHE": str(CACHE), "no_proxy": "127.0.0.1"}


@pytest.fixture
def own_cache(environment, tmp_path):
    """A cache of the test's own, already filled."""
    for part in ("downloads", "bytecode", "programs"):
        shutil.copytree(CACHE / part, tmp_path / "cache" / part)
    environment["ROUNDCALLER_CACHE"] = str(tmp_path / "cache")
    return tmp_path / "cache"


@pytest.fixture
def build(checkout, environment):
    def run(*arguments):
        return subprocess.run(
            [*BUILD, *arguments], cwd=checkout, env=environment, capture_output=True, text=True, timeout=300
        )

    return run


@pytest.fixture
def registry(tmp_path, environment, own_cache):
    """An empty npm registry on loopback, from which the build must get htm. Gives htm's place in it."""
    folder = tmp_path / "registry"
    server = SiteServer(("127.0.0.1", 0), partial(SiteHandler, directory=str(folder)))
    threading.Thread(target=server.serve_forever, args=(0.05,), daemon=True).start()
    environment["NPM_CONFIG_REGISTRY"] = f"http://127.0.0.1:{server.server_port}"
    [cached] = (own_cache / "downloads").glob("htm-*")
    cached.write_bytes(b"damaged in the cache")
    (folder / "htm/-").mkdir(parents=True)
    yield folder / "htm/-" / cached.name
    server.shutdown()
    server.server_close()


def contents(folder):
    return {
        path.relative_to(folder).as_posix(): path.read_bytes() for path in folder.rglob("*") if path.is_file()
    }


def test_a_failed_or_wrong_download_is_named_and_leaves_no_half_built_site(build, checkout, registry):
    before = set(checkout.iterdir())
    done = build()
    assert done.returncode == 1
    assert re.fullmatch(r"Could not download htm \S+ from http://127\S+: HTTP Error 404.*\n", done.stderr)
    assert set(checkout.iterdir()) == before

    registry.write_bytes(b"something else")
    done = build()
    assert done.returncode == 1
    assert re.fullmatch(r"htm \S+ from \S+ does not match its pinned hash\.\n", done.stderr)
    assert set(checkout.iterdir()) == before


def test_a_second_build_downloads_nothing_and_gives_the_same_site_and_a_failed_one_leaves_it(
    build, checkout, own_cache, registry
):
    shutil.copy(CACHE / "downloads" / registry.name, registry)
    assert build().returncode == 0
    first = contents(checkout / "dist")

    registry.unlink()
    os.utime(checkout / "rules_core/__init__.py", (1e9, 1e9))
    wheel = first[json.loads(first["data/runtime.json"])["wheels"]["roundcaller"]]
    for path in own_cache.glob("bytecode/*.bin"):
        if path.read_bytes() == wheel:
            path.unlink()
    done = build()
    assert done.returncode == 0, "the second build comes from the cache"
    assert "Compiling roundcaller" in done.stdout
    assert contents(checkout / "dist") == first

    (checkout / "web/words/en/platform.json").write_text("{")
    done = build()
    assert done.returncode == 1
    assert "platform.json is not valid JSON" in done.stderr
    assert contents(checkout / "dist") == first


def test_a_broken_module_fails_the_build_and_is_named(build, checkout):
    (checkout / "web/src/fight/log.js").write_text("export function (")
    done = build()
    assert done.returncode == 1
    assert "src/fight/log.js:1" in done.stderr


def test_a_folder_of_other_files_is_never_replaced(build, tmp_path):
    (tmp_path / "notes").mkdir()
    (tmp_path / "notes/campaign.txt").write_text("The ford")
    done = build("--out", tmp_path / "notes")
    assert done.returncode == 1
    assert "is not an earlier build" in done.stderr
    assert contents(tmp_path / "notes") == {"campaign.txt": b"The ford"}


def test_one_command_builds_and_serves_on_loopback(checkout, environment, build):
    command = [*BUILD, "--serve", "--port", "0"]
    with subprocess.Popen(
        command, cwd=checkout, env=environment, stdout=subprocess.PIPE, text=True
    ) as server:
        try:
            line = next(line for line in server.stdout if line.startswith("Serving"))
            url, port = re.search(r"(http://127\.0\.0\.1:(\d+)/)", line).groups()
            direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
            runtime = json.load(direct.open(url + "data/runtime.json"))["pyodide"]
            with direct.open(url + runtime + "pyodide.asm.wasm") as wasm:
                assert wasm.headers["Content-Type"] == "application/wasm"
            assert "Try another --port" in build("--serve", "--port", port).stderr
        finally:
            server.terminate()


def test_the_site_without_its_bestiaries_is_under_eight_megabytes_compressed(files):
    first = [content for path, content in files.items() if not path.startswith(STORED_LAST)]
    assert sum(len(gzip.compress(content, 6)) for content in first) < 8_000_000


def test_every_vendored_file_and_bundled_library_has_a_licence_notice(files):
    titles = re.findall(r"^(\S+) \d.*\n=+$", files["licences.txt"].decode(), re.MULTILINE)
    vendored = {re.match(r"vendor/(.+?)-[\d.a-f]+/", path)[1] for path in files if path.startswith("vendor/")}
    assert {name.replace("_", "-") for name in vendored} | set(LIBRARIES) == set(map(str.lower, titles))


def test_the_policy_allows_no_other_origin_and_no_inline_code_but_by_hash(files):
    policy = re.search(r'Content-Security-Policy" content="([^"]+)', files["index.html"].decode())[1]
    sources = {source for directive in policy.split("; ") for source in directive.split()[1:]}
    assert policy.startswith("default-src 'none'")
    assert {source for source in sources if not source.startswith("'sha256-")} == {
        "'none'",
        "'self'",
        "'wasm-unsafe-eval'",
        "data:",
        "blob:",
    }


def test_the_page_and_the_command_line_use_the_same_libraries():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    in_the_page = {f"{name}=={wheel_pin(name).version}" for name in WHEELS if name != "micropip"}
    assert in_the_page == set(project["dependencies"])


def test_the_wheel_holds_every_data_file_but_the_shelf_that_loads_on_demand(files):
    wheel = gzip.decompress(files[json.loads(files["data/runtime.json"])["wheels"]["roundcaller"]])
    data = {path.relative_to(ROOT).as_posix() for path in ROOT.glob("rules_core/**/*.json")}
    assert data - set(archive(wheel)) == {"rules_core/formats/library/pathfinder_foes.json"}


def archive(content):
    with zipfile.ZipFile(io.BytesIO(content)) as opened:
        return {name: opened.read(name) for name in opened.namelist()}


def test_python_is_served_as_bytecode_in_wheels_that_list_what_they_hold(files):
    index = json.loads(files["data/runtime.json"])
    assert not [name for name in archive(gzip.decompress(files[index["library"]])) if name.endswith(".py")]
    for path in index["wheels"].values():
        held = archive(gzip.decompress(files[path]))
        [record] = [content.decode() for name, content in held.items() if name.endswith(".dist-info/RECORD")]
        assert {row.partition(",")[0] for row in record.splitlines()} == set(held)
        assert not [name for name in held if name.endswith(".py")]


def imported_by(source):
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom) and not node.level:
            yield from (node.module, *(f"{node.module}.{alias.name}" for alias in node.names))


def sources(content, left_out):
    held = archive(content).items()
    return {name: source for name, source in held if name.endswith(".py") and not is_left_out(name, left_out)}


def left_out_of(modules, left_out=LEFT_OUT):
    return {module for module in modules if is_left_out(f"{module}.py", left_out)}


def test_no_package_on_the_site_imports_a_part_of_the_standard_library_that_is_left_out():
    assert left_out_of(["unittest.mock", "email", "email.parser", "json"]) == {
        "unittest.mock",
        "email.parser",
    }
    wheels = [build_wheel()[1], *(fetch(wheel_pin(name)).read_bytes() for name in WHEELS)]
    found = {
        (Path(name).name, module)
        for wheel in wheels
        for name, source in sources(wheel, NOT_IN_THE_WHEEL + UNUSED).items()
        for module in left_out_of(imported_by(source))
    }
    assert found == {("_manylinux.py", "ctypes")}, "only that import is in a function for Linux alone"


def test_no_module_that_is_kept_of_the_standard_library_begins_by_importing_one_that_is_left_out():
    for name, source in sources(npm_files("pyodide")["python_stdlib.zip"], LEFT_OUT).items():
        # This Python may be too old to parse the source.
        imported = re.findall(r"^(?:import|from) ([\w.]+)", source.decode(), re.MULTILINE)
        assert not left_out_of(imported), name
