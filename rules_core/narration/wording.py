"""Small phrases that many lines share."""

from collections.abc import Iterable
from itertools import groupby

from rules_core.encounter.names import stem_and_number
from rules_core.words import knows, say
from rules_core.words.direction import isolated


def minus(number: int) -> str:
    """A number with a real minus sign."""
    return str(number).replace("-", "−")


def term(number: int) -> str:
    """A number as it follows another in a sum."""
    return f" {'−' if number < 0 else '+'} {abs(number)}"


def with_roll(name: str, roll: object) -> str:
    """A colon keeps the 1 of "Orc 1" apart from its roll."""
    return f"{isolated(name)}{':' * name[-1:].isdigit()} {roll}"


def listed(items: Iterable[str], lang: str) -> str:
    return say("join.list", lang).join(map(isolated, items))


def sentences(parts: Iterable[str], lang: str) -> str:
    return say("join.sentences", lang).join(part for part in parts if part)


def action_name(action: str, lang: str) -> str:
    """One of the rules' own actions in the reader's language; a referee's own word as it is."""
    return say(f"action.{action}", lang) if knows(f"action.{action}") else action


def roll_call(names: Iterable[str], lang: str) -> str:
    """Names in order, with those alike run together: "Brenna, Orc 1–3, 5"."""
    parts = []
    for stem, alike in groupby(map(stem_and_number, names), lambda name: name[0]):
        numbers = [number for _, number in alike]
        parts += [stem] * numbers.count(None)
        counted = [number for number in numbers if number is not None]
        runs = [[n for _, n in run] for _, run in groupby(enumerate(counted), lambda item: item[1] - item[0])]
        if runs:
            spans = (f"{run[0]}–{run[-1]}" if len(run) > 1 else str(run[0]) for run in runs)
            parts.append(f"{stem} {listed(spans, lang)}")
    return listed(parts, lang)
