"""An encounter or a fight in a URL's fragment: `#rc1.DATA.end`. DATA is deflated JSON in base64url."""

import json
import re
import zlib
from base64 import urlsafe_b64decode, urlsafe_b64encode
from dataclasses import dataclass
from urllib.parse import unquote

from rules_core.encounter import limits, read_encounter, values
from rules_core.encounter.model import Json
from rules_core.encounter.switches import REVISION
from rules_core.errors import InputError
from rules_core.formats.files import parse_json

FORMAT = 1
_START = f"rc{FORMAT}."
# The end mark tells a link that was cut short from one that was altered. It also keeps a final
# `-` or `_` from being taken for punctuation.
_END = ".end"
_VERSION = re.compile(r"rc(\d{1,6})\.", re.ASCII)
_DATA = re.compile(r"[\w-]*", re.ASCII)
# Line wrapping, invisible breaks, and the backslashes that Markdown puts before `_` and `-`.
_NOISE = re.compile(r"[\s\\\u00ad\u200b-\u200f\u2060\ufeff]+")
_LONGEST_TEXT = 2 * limits.FILE_BYTES


@dataclass(frozen=True)
class Shared:
    """What a link carries."""

    encounter: Json
    seed: int
    revision: int
    """That of the rules under which the link was made."""
    save: Json | None = None
    """The fight file, if the link is to a fight in progress."""


def encounter_link(encounter: Json, seed: int) -> str:
    """The fragment, with its `#`, that starts this encounter with these dice."""
    read_encounter(encounter)
    content = {"kind": "encounter", "revision": REVISION, "encounter": encounter, "seed": seed}
    return _pack(content, sort_keys=True)


def fight_link(save: Json) -> str:
    """The fragment, with its `#`, that resumes a fight file."""
    return _pack(save, sort_keys=False)


def looks_like_link(text: str) -> bool:
    """Whether text was meant as a link, whole or not, rather than as JSON or a file's name."""
    return re.match(r"\s*<?(#|https?://|rc\d+\.[\w-]{20})|[^{\[]*(#|%23)rc\d", text) is not None


def read_link(text: str) -> Shared:
    """Read a link or its fragment, even with words around it. Raises `InputError` saying what befell it."""
    if len(text) > _LONGEST_TEXT:
        raise _too_large()
    packed = _inflate(_fragment_in(text))
    try:
        content = parse_json(packed.decode())
        kind, encounter = content["kind"], content["encounter"]
        seed, revision = (values.whole(content[key], 0, limits.SEED) for key in ("seed", "revision"))
    except (ValueError, LookupError, TypeError):
        raise InputError("link.foreign") from None
    if kind not in ("encounter", "fight"):
        raise InputError("link.later")
    try:
        read_encounter(encounter)
    except InputError:
        if revision > REVISION:
            raise InputError("link.later") from None
        raise
    return Shared(encounter, seed, revision, content if kind == "fight" else None)


def _pack(content: Json, sort_keys: bool) -> str:
    text = json.dumps(content, ensure_ascii=False, separators=(",", ":"), sort_keys=sort_keys)
    # Half a surrogate pair becomes the JSON escape that stands for it.
    data = text.encode("utf-8", "backslashreplace")
    if len(data) > limits.FILE_BYTES:
        raise _too_large()
    return f"#{_START}{urlsafe_b64encode(zlib.compress(data, 9)).decode().rstrip('=')}{_END}"


def _fragment_in(text: str) -> str:
    """Whatever follows the version mark."""
    # Twice, because a mail scanner wraps the link in another and escapes it again.
    text = _NOISE.sub("", unquote(unquote(text)))
    marked = text.rfind("#rc")
    fragment = text[marked + 1 :] if marked >= 0 else text.rpartition("#")[2]
    found = _VERSION.match(fragment)
    if not found:
        if fragment and _START.startswith(fragment):
            raise InputError("link.cut_short")
        raise InputError("link.mangled" if _END in fragment and "#" in text else "link.none")
    if int(found[1]) != FORMAT:
        raise InputError("link.later" if int(found[1]) > FORMAT else "link.mangled")
    return fragment[found.end() :]


def _inflate(fragment: str) -> bytes:
    found = _DATA.match(fragment)
    data = found[0] if found else ""
    # One spare character holds no whole byte.
    whole = data[:-1] if len(data) % 4 == 1 else data
    inflater = zlib.decompressobj()
    try:
        content = inflater.decompress(urlsafe_b64decode(whole + "=="), limits.FILE_BYTES + 1)
    except zlib.error:
        raise InputError("link.mangled") from None
    if len(content) > limits.FILE_BYTES:
        raise _too_large()
    if not inflater.eof:
        raise InputError("link.mangled" if _END in fragment else "link.cut_short")
    return content


def _too_large() -> InputError:
    return InputError("link.too_large", megabytes=limits.FILE_BYTES // 1_000_000)
