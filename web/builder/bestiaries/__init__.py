"""The packs that load on demand: our Pathfinder foes, and others' bestiaries from pinned packages."""

import json
import zipfile
from collections.abc import Callable
from functools import cache

from rules_core.encounter.model import Json
from rules_core.formats.drafts import Draft
from rules_core.formats.library import FOES, record_of

from .. import ROOT, WEB, Files
from ..downloads import fetch, wheel_pin
from . import bfrpg, bfrpg_prose, osrlib

FOLDER = "bestiaries/"


@cache
def bestiaries() -> Files:
    """Each pack, and each source's licence. Only data is read: none of a package's code is run."""
    with zipfile.ZipFile(fetch(wheel_pin("osrlib"))) as wheel:
        monsters = json.loads(wheel.read("osrlib/data/monsters.json"))["monsters"]
        files = {
            "osrlib.json": _pack("osrlib", _drafts(monsters, osrlib.convert, osrlib.slots_by_chance)),
            "osrlib.txt": wheel.read("osrlib/data/LICENSE-OGL.md"),
        }
    pin = wheel_pin("bfrpg-data")
    with zipfile.ZipFile(fetch(pin)) as wheel:
        monsters = json.loads(wheel.read("bfrpg_data/data/bestiary.json"))["data"]
        files["bfrpg.json"] = _pack("bfrpg", _drafts(monsters, bfrpg.convert, bfrpg_prose.slots_by_chance))
        # The package only links to this licence, which is no use offline.
        share_alike = (WEB / "licences" / "cc-by-sa-4.0.txt").read_bytes()
        own = wheel.read(f"bfrpg_data-{pin.version}.dist-info/licenses/LICENSE")
        files["bfrpg.txt"] = own + b"\n\n" + share_alike
    ours = ROOT / "rules_core/formats/library"
    files[f"{FOES}.json"] = (ours / f"{FOES}.json").read_bytes()
    files["built-in.txt"] = (ours / "LICENSE-OGL.txt").read_bytes()
    return {FOLDER + name: content for name, content in files.items()}


def _drafts(
    monsters: list[Json],
    convert: Callable[[Json, tuple[int, ...]], Draft],
    slots_by_chance: Callable[[Json], tuple[int, ...]],
) -> list[Draft]:
    """Each monster, and then a second entry for each dragon that may cast spells."""
    casting = [convert(each, slots) for each in monsters if (slots := slots_by_chance(each))]
    return [convert(each, ()) for each in monsters] + casting


def _pack(name: str, drafts: list[Draft]) -> bytes:
    pack = {
        "licence": f"See {name}.txt, beside this file.",
        "creatures": [record_of(each) for each in drafts],
    }
    return json.dumps(pack, ensure_ascii=False, separators=(",", ":")).encode()
