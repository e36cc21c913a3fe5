"""Moves, changes of weapon and steps up, told in one sentence for all who do alike."""

import re
from collections.abc import Iterable, Sequence
from itertools import groupby

from rules_core.encounter.names import stem_and_number
from rules_core.fight.events import Event
from rules_core.narration.wording import action_name, listed, roll_call
from rules_core.words import say

_RULINGS = ("fled", "moved", "front", "behind", "plan")
_FEWEST_COUNTED = 3
"""Fewer namesakes than this are named, and not counted."""
_COMMON_NOUN = re.compile(r"(?!.* of )[A-Z][a-z]*(?:[ -][a-z]+)*(?<!s)")
"""A name such as "Giant rat". Others, such as "Guard (elite)" or "Orcs", have no plural that we can tell."""
_PLURALS = (
    (r"(folk|fish|sheep|deer|drow|sahuagin|cattle|men)$", r"\1"),
    (r"(?<!hu)(?<!sha)(?<!cai)man$", "men"),
    (r"(?:(?<=[eao]l)|(?<=dwar)|(?<=thie))f$", "ves"),
    (r"(?<![aeiou])y$", "ies"),
    (r"(x|ch|sh|hero)$", r"\1es"),
    (r"ouse$", "ice"),
    (r"$", "s"),
)


def is_movement(event: Event) -> bool:
    return event["type"] in ("move", "arms", "rank") or event.get("what") in _RULINGS


def _key(event: Event) -> str:
    """Its sentence is under `log.` and this key, and that for several under `several.`."""
    if event.get("movement") == "close":
        # The players are not told the gap, which may be to a hidden foe.
        return "move.nears" if "gap" not in event else "move.close" if event["gap"] else "move.arrives"
    variant = event.get("movement") or event.get("outcome") or event.get("what")
    return f"{event['type']}.{variant}" if variant else event["type"]


def _mover(event: Event) -> str:
    return event.get("actor") or event["target"]


def movement_sentence(events: Sequence[Event], lang: str) -> str:
    """For one event, or for several that are `alike`."""
    first, names = events[0], dict.fromkeys(map(_mover, events))
    who = _counted(names, lang) if len(names) > 1 else _mover(first)
    values = {**first, "actor": who, "target": who, "do": action_name(first.get("do", ""), lang)}
    return say(f"{'several' if len(names) > 1 else 'log'}.{_key(first)}", lang, **values)


def who_moved(events: Sequence[Event], lang: str) -> str:
    """Their names, if the sentence only counts them."""
    names = dict.fromkeys(map(_mover, events))
    called = roll_call(names, lang)
    return "" if called == _counted(names, lang) else called


def alike(events: Iterable[Event]) -> list[list[Event]]:
    """The movements that say the same of different combatants, for the same reasons."""
    found: dict[object, list[Event]] = {}
    for event in filter(is_movement, events):
        key = _key(event)
        feet = event.get("gap") if key in ("move.close", "move.arrives") else event.get("feet")
        what = key, feet, event.get("weapon"), event.get("do"), *event.get("why", ())
        found.setdefault(what, []).append(event)
    return list(found.values())


def stretches(events: Sequence[Event]) -> list[tuple[int, str, int | None]]:
    """For each event: its round, its phase, and its beat if that is a simultaneous one. No sum spans two."""
    simultaneous = {(event["round"], event["beat"]) for event in events if event.get("simultaneous")}
    return [
        (e["round"], e["phase"], e["beat"] if (e["round"], e["beat"]) in simultaneous else None)
        for e in events
    ]


def summed_up(events: Sequence[Event]) -> list[list[Event]]:
    """The events of each line, for a log that cannot be unfolded. Only movements share a line."""
    lines: list[list[Event]] = []
    placed = zip(stretches(events), events, strict=True)
    for (_, are_movements), run in groupby(placed, lambda pair: (pair[0], is_movement(pair[1]))):
        neighbours = [event for _, event in run]
        lines += alike(neighbours) if are_movements else ([event] for event in neighbours)
    return lines


def _counted(names: Iterable[str], lang: str) -> str:
    """Such as "Brenna, 11 orcs"."""
    parts = []
    for stem, namesakes in groupby(names, lambda name: stem_and_number(name)[0]):
        group = list(namesakes)
        noun = _plural(stem) if lang == "en" else stem
        counts = len(group) >= _FEWEST_COUNTED and noun
        parts.append(
            say("several.counted", lang, count=len(group), noun=noun) if counts else roll_call(group, lang)
        )
    return listed(parts, lang)


def _plural(name: str) -> str:
    """In English; empty if there is no telling."""
    if not _COMMON_NOUN.fullmatch(name):
        return ""
    noun = name.lower()
    return next(re.sub(ending, plural, noun) for ending, plural in _PLURALS if re.search(ending, noun))
