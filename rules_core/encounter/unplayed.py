"""The line with which an import ends a creature's notes, naming what in them is not played.

The notes keep the printed text of played abilities too, so without it nobody could tell the two apart.
"""

import re
from collections.abc import Iterable

from rules_core.words import LANGUAGES, say

_MOST_NAMES = 20
# A long name is cut at a fixed length. This matches what is left of its last word, as in "goblinoid an…".
_HALF_A_WORD = re.compile(r" \S*…$")


def unplayed_line(names: Iterable[str], lang: str) -> str:
    distinct = list(dict.fromkeys(" ".join(name.replace(";", ",").split()) for name in names))
    if (more := len(distinct) - _MOST_NAMES) > 0:
        distinct[_MOST_NAMES:] = [say("unplayed.more", lang, count=more)]
    return f"{say('unplayed.label', lang)} {'; '.join(distinct) or say('unplayed.nothing', lang)}"


def read_unplayed(notes: str) -> tuple[list[str], list[str]]:
    """The names in the import's closing line, and the referee's own lines, which are all that follow it."""
    names: list[str] = []
    own: list[str] = []
    for line in filter(None, map(str.strip, notes.splitlines())):
        own.append(line)
        for lang in LANGUAGES:
            if line.startswith(label := say("unplayed.label", lang)):
                listed = (_HALF_A_WORD.sub("…", each.strip()) for each in line.removeprefix(label).split(";"))
                names += [name for name in listed if name not in ("", say("unplayed.nothing", lang))]
                own = []
    return names, own


def imported_lines(notes: str) -> list[str]:
    """The printed text that an import kept, which is all that comes before its closing line."""
    lines = list(filter(None, map(str.strip, notes.splitlines())))
    labels = tuple(say("unplayed.label", lang) for lang in LANGUAGES)
    last = max((n for n, line in enumerate(lines) if line.startswith(labels)), default=0)
    return [line for line in lines[:last] if not line.startswith(labels)]
