"""From the bytes of a file to JSON values."""

import json
import re
from contextlib import suppress
from typing import Any

from rules_core.encounter import limits
from rules_core.errors import InputError, shown

_CODE_PAGES = ["cp1252", "cp932"]
# As a chat or a wiki shows a file.
_FENCED = re.compile(r"```\w*+(.*)```", re.DOTALL)
_STRING_OR_BRACKET = re.compile(r'"(?:[^"\\]++|\\.)*+"?|([\[{])|([\]}])', re.DOTALL)


def decode(data: bytes) -> str:
    """Text in any Unicode encoding, or in a code page that Windows saves in."""
    try:
        return data.decode(json.detect_encoding(data))
    except UnicodeDecodeError as error:
        # The page installs this library only once a file has been refused without it.
        with suppress(ImportError):
            from charset_normalizer import from_bytes

            if (match := from_bytes(data, cp_isolation=_CODE_PAGES).best()) is not None:
                return str(match)
        raise InputError("error.encoding", line=data.count(b"\n", 0, error.start) + 1) from None


def parse_json(text: str, most_bytes: int = limits.FILE_BYTES) -> Any:
    """JSON values. A repeated key, absurd nesting or an absurd number is an error."""
    if len(text) > most_bytes:
        raise InputError("error.file_too_large", megabytes=most_bytes // 1_000_000)
    text = text.removeprefix("\ufeff")
    if fenced := _FENCED.fullmatch(text.strip()):
        text = fenced[1]
    if not text.strip():
        raise InputError("error.empty_file")
    _check_nesting(text)
    try:
        return json.loads(text, object_pairs_hook=_no_repeats, parse_int=_sane_int, strict=False)
    except json.JSONDecodeError as error:
        near = shown(" ".join(text[error.pos : error.pos + 60].split()))
        key = "error.json" if near else "error.json_cut_short"
        raise InputError(key, line=error.lineno, column=error.colno, text=near) from None


def _check_nesting(text: str) -> None:
    depth = 0
    for token in _STRING_OR_BRACKET.finditer(text):
        depth += bool(token[1]) - bool(token[2])
        if depth > limits.NESTING:
            raise InputError(
                "error.nesting", most=limits.NESTING, line=text.count("\n", 0, token.start()) + 1
            )


def _no_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    found: dict[str, Any] = {}
    for key, value in pairs:
        if key in found:
            raise InputError("error.key_twice", text=shown(key))
        found[key] = value
    return found


def _sane_int(digits: str) -> int | str:
    # Kept as text, so that the field that it is in refuses it by name.
    return int(digits) if len(digits) < 30 else digits[:50]
