"""The log as plain text and as Markdown."""

import re
from collections.abc import Iterator
from itertools import groupby

from rules_core.fight.events import Event
from rules_core.fight.run import Result
from rules_core.narration.board import RosterSide
from rules_core.narration.line_shapes import Line, Reason
from rules_core.narration.lines import shared_line
from rules_core.narration.movements import summed_up
from rules_core.narration.wording import minus
from rules_core.words import say

_MARKUP = re.compile(r"([\\`*_\[\]<>#|~&!$])")
_CONTROL = re.compile(r"[\x00-\x1f\x7f-\x9f]+")

Beats = list[list[Line]]


def _outline(log: list[Event], lang: str) -> Iterator[tuple[str, list[tuple[str, Beats]]]]:
    """Each round's heading, with each phase's heading and beats."""
    for number, in_round in groupby(log, lambda event: event["round"]):
        lines = (shared_line(each, lang) for each in summed_up([e for e in in_round if e["type"] != "round"]))
        phases = [
            (
                "" if phase in ("start", "turn") else say(f"phase.{phase}", lang),
                [list(beat) for _, beat in groupby(in_phase, lambda each: each["beat"])],
            )
            for phase, in_phase in groupby(lines, lambda each: each["phase"])
        ]
        yield say("log.round" if number else "log.before", lang, round=number), phases


def _reason(reason: Reason, lang: str) -> str:
    labels = [reason["rule"], say("log.ruling_label", lang) if reason["ruling"] else ""]
    label = ", ".join(filter(None, labels))
    return f"[{label}] {reason['text']}" if label else reason["text"]


def report(result: Result, lang: str = "en", why: bool = False) -> str:
    """A fight for reading in a terminal."""
    rows = [say("log.title", lang, name=result.name or say("log.untitled", lang), seed=result.seed)]
    for heading, phases in _outline(result.log, lang):
        rows += ["", heading]
        for phase, beats in phases:
            rows += [f"  {phase}"] if phase else []
            for beat in beats:
                together = any(each["together"] for each in beat)
                margin = "    │ " if together else "    "
                rows += [f"    ┌ {say('log.together', lang)}"] if together else []
                for each in beat:
                    details = [each["working"], *(_reason(reason, lang) for reason in each["why"] if why)]
                    rows += [
                        margin + each["text"],
                        *(f"{margin}    {detail}" for detail in details if detail),
                    ]
                rows += ["    └"] if together else []
    rows += ["", say("log.hit_points", lang), *(f"  {who}: {minus(hp)}" for who, hp in result.hp.items())]
    # A name from a file must not be able to steer the terminal.
    return "\n".join(_CONTROL.sub(" ", row) for row in rows)


def inert(text: str) -> str:
    """Users' text stays text: nothing in it is read as markup, a list or a link."""
    escaped = _MARKUP.sub(r"\\\1", _CONTROL.sub(" ", text)).replace("://", "\\://").replace("www.", "www\\.")
    return re.sub(r"^(\d*)([-+=.)])", r"\1\\\2", escaped)


def markdown(name: str, seed: int, log: list[Event], roster: list[RosterSide], lang: str) -> str:
    rows = [f"# {inert(say('log.title', lang, name=name or say('log.untitled', lang), seed=seed))}", ""]
    rows += [say("log.roster_header", lang), "|---|---|--:|---|"]
    for side in roster:
        for fighter in side["fighters"]:
            cells = [
                side["name"],
                fighter["name"],
                f"{fighter['hp']}/{fighter['max_hp']}",
                ", ".join(fighter["states"]),
            ]
            rows.append(f"| {' | '.join(map(inert, cells))} |")
    for heading, phases in _outline(log, lang):
        rows += ["", f"## {heading}"]
        for phase, beats in phases:
            rows += ["", f"### {phase}", ""] if phase else [""]
            for beat in beats:
                together = any(each["together"] for each in beat)
                rows += [f"- {say('log.together', lang)}"] if together else []
                for each in beat:
                    working = f" *{inert(each['working'].strip())}*" if each["working"] else ""
                    mark = f"({say('change.mark', lang)}) " if each.get("changed") else ""
                    rows.append(f"{'  ' * together}- {mark}{inert(each['text'])}{working}")
    return "\n".join(rows) + "\n"
