"""Bad input, reported with its place and its cause."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from difflib import get_close_matches

from rules_core.words import say

Path = tuple[str | int, ...]
MOST_PROBLEMS_SHOWN = 10
_CONTROL = re.compile(r"[\x00-\x1f\x7f-\x9f]+")


@dataclass(frozen=True)
class Problem:
    """One thing wrong, at one place in the input."""

    key: str
    path: Path = ()
    values: Mapping[str, object] = field(default_factory=dict)
    owner: str = ""
    """The name of the combatant or side at that place, which is easier to find than its index."""
    file: str = ""

    def message(self, lang: str = "en") -> str:
        """The cause alone, to show beside the field."""
        return say(self.key, lang, **self.values)

    def placed(self, lang: str = "en") -> str:
        """The place, then the cause."""
        place = "".join(f"[{p}]" if isinstance(p, int) else f".{p}" for p in self.path).removeprefix(".")
        text = self.message(lang)
        if place:
            text = say(
                "error.at_named" if self.owner else "error.at",
                lang,
                place=place,
                owner=self.owner,
                cause=text,
            )
        return say("error.in_file", lang, file=self.file, cause=text) if self.file else text


class InputError(ValueError):
    """Input that cannot be used. `problems` lists all that is wrong with it."""

    def __init__(self, key: str, /, path: Path = (), **values: object) -> None:
        super().__init__(key)
        self.problems = [Problem(key, tuple(path), values)]

    @classmethod
    def of(cls, problems: list[Problem]) -> "InputError":
        error = cls(problems[0].key)
        error.problems = problems
        return error

    def at(self, path: Path) -> "InputError":
        """The same problems, found inside `path`."""
        return InputError.of([replace(problem, path=(*path, *problem.path)) for problem in self.problems])

    def message(self, lang: str = "en") -> str:
        lines = [problem.placed(lang) for problem in self.problems[:MOST_PROBLEMS_SHOWN]]
        if len(self.problems) > MOST_PROBLEMS_SHOWN:
            lines.append(say("error.more", lang, count=len(self.problems) - MOST_PROBLEMS_SHOWN))
        return "\n".join(lines)

    def __str__(self) -> str:
        return self.message()


def shown(value: object) -> str:
    """A user's value, cut short enough to quote in a message."""
    if isinstance(value, int) and value.bit_length() > 10_000:
        return "…"  # Python refuses to print it.
    text = "{…}" if isinstance(value, dict) else "[…]" if isinstance(value, list) else str(value)
    # A message is one line, and must not be able to steer a terminal.
    text = _CONTROL.sub(" ", "null" if value is None else text).encode("utf-8", "replace").decode()
    return text if len(text) <= 40 else f"{text[:39]}…"


def nearest(word: str, known: Iterable[str]) -> str:
    """The known word that a mistyped one most likely means."""
    by_folded = {candidate.casefold(): candidate for candidate in known}
    found = get_close_matches(word[:60].casefold(), by_folded, n=1, cutoff=0)
    return by_folded[found[0]] if found else ""
