"""Bytes in a URL's fragment, `#rc2.DATA.end`, and what chat and mail may do to it. See docs/storage.md."""

import re
import zlib
from base64 import urlsafe_b64decode, urlsafe_b64encode
from functools import cache
from importlib.resources import files
from urllib.parse import unquote

from rules_core.encounter import limits
from rules_core.errors import InputError

FORMAT = 2
_START = f"rc{FORMAT}."
# The end mark tells a link that was cut short from one that was altered. It also keeps a final
# `-` or `_` from being taken for punctuation.
_END = ".end"
# iMessage is reported to end a link at a run of about 300 characters with no hyphen.
_RUN = 200
_VERSION = re.compile(r"rc(\d{1,6})\.", re.ASCII)
_DATA = re.compile(r"[\w-]*", re.ASCII)
# Line wrapping, invisible breaks, and the backslashes that Markdown puts before `_` and `-`.
_NOISE = re.compile(r"[\s\\\u00ad\u200b-\u200f\u2060\ufeff]+")
_LONGEST_TEXT = 2 * limits.FILE_BYTES


@cache
def _dictionary() -> bytes:
    """Typical content, which zlib refers back to. It is part of format 2, and must never change."""
    return (files(__package__) / "dictionary-2.txt").read_bytes()


def write_fragment(content: bytes, dictionary: bool = True) -> str:
    """Without the `dictionary` it is longer, but a browser can inflate it by itself."""
    if len(content) > limits.FILE_BYTES:
        raise _too_large()
    deflater = zlib.compressobj(9, zdict=_dictionary()) if dictionary else zlib.compressobj(9)
    data = urlsafe_b64encode(deflater.compress(content) + deflater.flush()).decode().rstrip("=")
    return f"#{_START}{'-'.join(data[at : at + _RUN] for at in range(0, len(data), _RUN))}{_END}"


def read_fragment(text: str) -> tuple[int, bytes]:
    """The format and content of a link or its fragment, even with words around it."""
    if len(text) > _LONGEST_TEXT:
        raise _too_large()
    version, fragment = _fragment_in(text)
    found = _DATA.match(fragment)
    data = found[0] if found else ""
    if version > 1:
        data = "".join(data[at : at + _RUN] for at in range(0, len(data), _RUN + 1))
    # One spare character holds no whole byte.
    whole = data[:-1] if len(data) % 4 == 1 else data
    inflater = zlib.decompressobj(zdict=_dictionary())
    try:
        content = inflater.decompress(urlsafe_b64decode(whole + "=="), limits.FILE_BYTES + 1)
    except zlib.error:
        raise InputError("link.mangled") from None
    if len(content) > limits.FILE_BYTES:
        raise _too_large()
    if not inflater.eof:
        raise InputError("link.mangled" if _END in fragment else "link.cut_short")
    return version, content


def _fragment_in(text: str) -> tuple[int, str]:
    """The version mark's number, and whatever follows it."""
    # Twice, because a mail scanner wraps the link in another and escapes it again.
    text = _NOISE.sub("", unquote(unquote(text)))
    marked = text.rfind("#rc")
    fragment = text[marked + 1 :] if marked >= 0 else text.rpartition("#")[2]
    found = _VERSION.match(fragment)
    if not found:
        if re.fullmatch(r"r(c\d?)?", fragment):
            raise InputError("link.cut_short")
        raise InputError("link.mangled" if _END in fragment and "#" in text else "link.none")
    if not 1 <= int(found[1]) <= FORMAT:
        raise InputError("link.later" if int(found[1]) else "link.mangled")
    return int(found[1]), fragment[found.end() :]


def _too_large() -> InputError:
    return InputError("link.too_large", megabytes=limits.FILE_BYTES // 1_000_000)
