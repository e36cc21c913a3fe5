"""An encounter, a fight as it stands, or the players' view of it, in a link."""

import json
import re
from bisect import bisect_right
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from itertools import takewhile
from typing import Any

from rules_core.encounter import limits, read_encounter, values
from rules_core.encounter.model import Json
from rules_core.encounter.switches import REVISION
from rules_core.encounter.written import WrittenEncounter
from rules_core.errors import InputError
from rules_core.formats.files import parse_json
from rules_core.formats.links.columns import to_columns, to_rows
from rules_core.formats.links.fragment import read_fragment, write_fragment

_MOST_LINES = 500
"""More than the longest link has room for."""


@dataclass(frozen=True)
class Shared:
    """What a link carries."""

    encounter: WrittenEncounter
    seed: int
    revision: int
    """That of the rules under which the link was made."""
    save: Json | None = None
    """The fight file, if the link is to a fight in progress."""


def encounter_link(encounter: Json, seed: int) -> str:
    """The fragment, with its `#`, that starts this encounter with these dice."""
    read_encounter(encounter)
    unseeded = {key: value for key, value in encounter.items() if key != "seed"}
    content = {"kind": "encounter", "revision": REVISION, "encounter": unseeded, "seed": seed}
    return _pack(content, sort_keys=True)


def fight_link(save: Json, lengths: Sequence[int]) -> tuple[str, int]:
    """The fragment that resumes a fight file of one step, and how many lines of the log it carries.

    Those are the last round's. Its oldest are left out, if that keeps the fragment within the first of
    `lengths` that the state alone would fit.
    """
    [step] = save["steps"]
    log = step["events"]
    in_round = sum(1 for _ in takewhile(lambda event: event["round"] == log[-1]["round"], reversed(log)))
    header = {key: value for key, value in save.items() if key not in ("steps", "position")}
    state = {"parts": list(step["set"]), "state": to_columns(list(step["set"].values()))}

    def with_last(count: int) -> str:
        return _pack(header | state | {"log": to_columns(log[len(log) - count :])}, sort_keys=False)

    # One line always stays, since the next is numbered from it.
    return _fitted(with_last, range(min(1, in_round), min(in_round, _MOST_LINES) + 1), lengths)


def players_link(view: Mapping[str, Any], lang: str, lengths: Sequence[int]) -> tuple[str, int]:
    """The fragment that shows the players' `view`, and how many of its lines it carries, as for a fight."""
    lines = view["lines"]

    def with_last(count: int) -> str:
        content = {"kind": "players", "lang": lang, "view": {**view, "lines": lines[len(lines) - count :]}}
        return _pack(content, sort_keys=False, dictionary=False)

    return _fitted(with_last, range(min(len(lines), _MOST_LINES) + 1), lengths)


def _fitted(with_last: Callable[[int], str], counts: range, lengths: Sequence[int]) -> tuple[str, int]:
    """The fragment with the most lines that fits the first of `lengths` in which the fewest would."""
    shortest = len(with_last(counts[0]))
    room = next((length for length in lengths if length >= shortest), None)
    fitting = len(counts) if room is None else bisect_right(counts, room, key=lambda n: len(with_last(n)))
    return with_last(counts[fitting - 1]), counts[fitting - 1]


def looks_like_link(text: str) -> bool:
    """Whether text was meant as a link, whole or not, rather than as JSON or a file's name."""
    return re.match(r"\s*<?(#|https?://|rc\d+\.[\w-]{20})|[^{\[]*(#|%23)rc\d", text) is not None


def read_link(text: str) -> Shared:
    """Read a link or its fragment, even with words around it. Raises `InputError` saying what befell it."""
    version, packed = read_fragment(text)
    try:
        content = parse_json(packed.decode())
        if (kind := content["kind"]) != "players":
            encounter = content["encounter"]
            seed, revision = (values.whole(content[key], 0, limits.SEED) for key in ("seed", "revision"))
        if kind == "fight" and version > 1:
            content = _fight_file(content)
    except (ValueError, LookupError, TypeError, ArithmeticError):
        raise InputError("link.foreign") from None
    if kind == "players":
        raise InputError("link.for_players")
    if kind not in ("encounter", "fight"):
        raise InputError("link.later")
    try:
        read_encounter(encounter)
    except InputError:
        if revision > REVISION:
            raise InputError("link.later") from None
        raise
    return Shared(encounter, seed, revision, content if kind == "fight" else None)


def _fight_file(content: Json) -> Json:
    state = dict(zip(content.pop("parts"), to_rows(content.pop("state")), strict=True))
    step = {"do": "start", "set": state, "events": to_rows(content.pop("log"))}
    return content | {"position": 1, "steps": [step]}


def _pack(content: Json, sort_keys: bool, dictionary: bool = True) -> str:
    text = json.dumps(content, ensure_ascii=False, separators=(",", ":"), sort_keys=sort_keys)
    # Half a surrogate pair becomes the JSON escape that stands for it.
    return write_fragment(text.encode("utf-8", "backslashreplace"), dictionary)
