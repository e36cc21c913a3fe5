"""A group's turn, summed up by victim. The page folds its lines away beneath the sum."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from rules_core.fight.events import Event
from rules_core.narration.arithmetic import hit_points
from rules_core.narration.line_shapes import Fold, Sentence
from rules_core.narration.lines import sentence
from rules_core.narration.movements import alike, is_movement, movement_sentence, stretches
from rules_core.narration.wording import roll_call
from rules_core.table.save.taps import Tap
from rules_core.words import say

_MOST_LINES = 100
"""The page draws only a stretch of a long log, and one sum must not take up all of that."""
_IDLE = ("hold", "loading", "no_attack")
_BEARER = {"condition": "target", "condition_ends": "actor"}
"""The lines that are said once for all whom they are alike for, and the key that names each of those."""


def folds(taps: Sequence[Tap], wanted: Sequence[Event], lang: str) -> dict[int, Fold]:
    """The summary that each event is folded into, by id.

    Outside "Roll all" only movements, the helpless and one condition on several combatants are summed up.
    """
    found: dict[int, Fold] = {}
    for tap in reversed(taps) if wanted else ():
        events, first, last = tap["events"], wanted[0]["id"], wanted[-1]["id"]
        if events and events[-1]["id"] < first:
            break
        if events and events[0]["id"] <= last:
            runs = list(_runs(events, tap["do"] == "roll_group"))
            for run, together in (*runs, *_shared_conditions(events, runs)):
                if run[0]["id"] <= last and run[-1]["id"] >= first:
                    fold: Fold = {
                        "id": run[0]["id"],
                        "together": together,
                        "changed": any("changed" in each for each in run),
                        "rows": _rows(run, lang),
                    }
                    found |= dict.fromkeys((event["id"] for event in run), fold)
    return found


def _is_blow(event: Event) -> bool:
    return event["type"] == "attack" and "special" not in event


def _is_idle(event: Event) -> bool:
    return event["type"] in _IDLE or (event["type"] == "stunned" and not event["left"])


def _is_summed(event: Event) -> bool:
    return _is_blow(event) or _is_idle(event) or _is_always_summed(event) or event["type"] == "full_attack"


def _is_always_summed(event: Event) -> bool:
    return event["type"] == "helpless" or is_movement(event)


def _runs(events: list[Event], of_a_group: bool) -> Iterator[tuple[list[Event], bool]]:
    """Stretches of events to sum up. None crosses a phase or the edge of a simultaneous beat."""
    taken = events if of_a_group else list(filter(_is_always_summed, events))
    if len(taken) < 2:
        return
    places = dict(zip((event["id"] for event in events), stretches(events), strict=True))
    runs: list[list[Event]] = []
    for event in taken:
        run = runs[-1] if runs else []
        follows = run and run[-1]["id"] + 1 == event["id"] and places[run[-1]["id"]] == places[event["id"]]
        if follows and not (len(run) >= _MOST_LINES and _is_summed(event)):
            run.append(event)
        elif _is_summed(event):
            runs.append([event])
    for run in runs:
        # The last events may belong to whoever is up next.
        own: set[int | None] = set()
        for event in run:
            if _is_summed(event) or (event.get("because") in own and event["type"] != "end"):
                own.add(event["id"])
        while run[-1]["id"] not in own:
            run.pop()
        if sum(map(_is_summed, run)) > 1:
            yield run, places[run[0]["id"]][2] is not None


def _shared_conditions(
    events: list[Event], summed: list[tuple[list[Event], bool]]
) -> Iterator[tuple[list[Event], bool]]:
    """Stretches in which several gain or lose one condition, as from a spell on the whole party."""
    if sum(event["type"] in _BEARER for event in events) < 2:
        return
    taken = {event["id"] for run, _ in summed for event in run}
    pairs = zip(events, stretches(events), strict=True)
    for (_, place), alike_pairs in groupby(
        pairs, lambda pair: (pair[0]["id"] if pair[0]["id"] in taken else _likeness(pair[0]), pair[1])
    ):
        run = [event for event, _ in alike_pairs]
        for part in (run[start : start + _MOST_LINES] for start in range(0, len(run), _MOST_LINES)):
            if len(part) > 1:
                yield part, place[2] is not None


def _likeness(event: Event) -> object:
    """Equal for two events whose lines differ only in whose condition it is."""
    if event["type"] not in _BEARER:
        return event["id"]
    return sentence(_said_of(event, ""), "en")


def _said_of(event: Event, names: str) -> Event:
    return event | ({"target": names} if _BEARER[event["type"]] == "target" else {"actor": names})


def _once_for_all(events: list[Event], lang: str) -> Iterator[list[Sentence]]:
    for _, group in groupby(events, _likeness):
        first, *more = same = list(group)
        if more:
            names = (str(event.get(_BEARER[first["type"]])) for event in same)
            first = _said_of(first, roll_call(dict.fromkeys(names), lang))
        yield [{"type": first["type"], "text": sentence(first, lang)}]


def _rows(run: list[Event], lang: str) -> list[list[Sentence]]:
    """The summary's rows: movements, then the wounded. An event that cannot be summed keeps its own line."""
    blows: dict[int, list[Event]] = {}
    for event in filter(_is_blow, run):
        blows.setdefault(event["target_id"], []).append(event)
    victims = {id: [_victim(struck, run, lang)] for id, struck in blows.items() if any(map(_tells, struck))}
    others: list[Event] = []
    for event in run:
        if not _is_summed(event) or event.get("fumble"):
            said: Sentence = {"type": event["type"], "text": sentence(event, lang)}
            row = victims.get(event.get("actor_id", -1)) or victims.get(event.get("target_id", -1))
            if row is None or event.get("fumble"):
                others.append(event)
            elif said["type"] != "stun" or said not in row:
                row.append(said)
    in_vain = [blow for id in sorted(blows.keys() - victims.keys()) for blow in blows[id]]
    quiet = [*([_in_vain(in_vain, lang)] if in_vain else []), *_idle(run, lang)]
    moves = ([Sentence(type=each[0]["type"], text=movement_sentence(each, lang))] for each in alike(run))
    return [
        *moves,
        *victims.values(),
        *_once_for_all(others, lang),
        *([Sentence(result="miss", text=text)] for text in quiet),
    ]


def _tells(blow: Event) -> bool:
    """Whether an attack touched its target. A hit for no damage does, since it may have a rider."""
    return bool(blow.get("damage")) or blow["result"] in ("hit", "critical")


def _in_vain(blows: list[Event], lang: str) -> str:
    names = roll_call(dict.fromkeys(blow["target"] for blow in blows), lang)
    key = "group.missed" if all(blow["result"] == "miss" for blow in blows) else "group.harmless"
    return say(key, lang, names=names, count=len(blows))


def _victim(blows: list[Event], run: list[Event], lang: str) -> Sentence:
    name, results = blows[0]["target"], [blow["result"] for blow in blows]
    misses, glances = results.count("miss"), results.count("glancing")
    counts = {"hits": len(blows) - misses - glances, "glances": glances}
    landed = [say(f"group.{kind}", lang, count=count) for kind, count in counts.items() if count]
    damage = sum(blow.get("damage", 0) for blow in blows)
    text = say(
        "group.takes" if damage else "group.unharmed",
        lang,
        name=name,
        damage=damage,
        blows=say("group.and", lang).join(landed),
        misses=say("group.misses", lang, count=misses) if misses else "",
    )
    wounds = [e for e in run if e.get("hp_change") and (e.get("target") or e.get("actor")) == name]
    return {"result": "hit", "text": text, "working": hit_points(name, wounds[-1], lang) if wounds else ""}


def _idle(run: list[Event], lang: str) -> Iterator[str]:
    by_cause: dict[str | None, list[Event]] = {}
    for event in run:
        if event["type"] == "helpless" or _is_idle(event):
            by_cause.setdefault(None if _is_idle(event) else event.get("name", ""), []).append(event)
    for why, events in by_cause.items():
        names = roll_call(dict.fromkeys(event["actor"] for event in events), lang)
        if why is None and len(events) > 1:
            yield say("group.idle", lang, names=names)
        else:
            yield sentence(events[0] | {"actor": names}, lang)
