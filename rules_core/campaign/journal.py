"""The journal: every change to the party, in words, with what takes it back."""

from collections.abc import Callable, Iterator
from copy import deepcopy
from functools import partial
from typing import Any, NamedTuple

from rules_core.campaign.camp import entries_of
from rules_core.campaign.progress import NextLevel, level_gained
from rules_core.campaign.record import Campaign, ChangeKind, JournalEntry, Words, read_campaign, track_of
from rules_core.campaign.rooms import follow_rules, with_newcomers
from rules_core.campaign.standing import Standing, ailments, changes, standings
from rules_core.encounter.model import Json
from rules_core.errors import InputError
from rules_core.narration.text import inert
from rules_core.narration.wording import listed, minus
from rules_core.words import LANGUAGES, say

Wording = Callable[[str], str]
"""From a language to a text."""


class WriteUp(NamedTuple):
    """What a change says of itself. How each member has changed is added to its lines."""

    title: Wording
    lines: tuple[Wording, ...] = ()


def in_words(wording: Wording) -> Words:
    return {lang: wording(lang) for lang in LANGUAGES}


def write_up(before: Campaign, after: Campaign, kind: ChangeKind, on: str, written: WriteUp) -> JournalEntry:
    """Add the change that led from one to the other."""
    was, now = standings(before), standings(after)
    lines = [in_words(each) for each in written.lines]
    edited = {m["id"] for m in after["party"] if m not in before["party"]} if kind == "edit" else set()
    for id in {**was, **now}:
        line = {lang: _member_line(was.get(id), now.get(id), id in edited, lang) for lang in LANGUAGES}
        lines += [line] * bool(line["en"])
    had = _levels_gained(before)
    for id, level in _levels_gained(after).items():
        if level != had.get(id) and not now[id].dead:
            lines.append(in_words(partial(_level_line, now[id].name, level)))
    back = _difference(_journalled(after), _journalled(before))
    entry = JournalEntry(kind=kind, on=on, title=in_words(written.title), lines=lines, back=back)
    after["journal"], after["undone"] = [*after["journal"], entry], []
    follow_rules(after)
    return entry


def _levels_gained(campaign: Campaign) -> dict[str, NextLevel]:
    """By a member's id."""
    party, track = campaign["party"], track_of(campaign)
    return {
        member["id"]: level
        for member, entry in zip(party, entries_of(party, campaign), strict=True)
        if (level := level_gained(entry, member["experience"], track))
    }


def _level_line(name: str, level: NextLevel, lang: str) -> str:
    return say("level.has_gained", lang, name=name, level=level.title(lang))


def _member_line(was: Standing | None, now: Standing | None, edited: bool, lang: str) -> str:
    if was and now:
        phrases = list(changes(was, now, lang)) or [say("campaign.edited", lang)] * edited
        text = say("campaign.semicolon", lang).join(phrases)
        return text and say("campaign.member", lang, name=now.name, text=text)
    either = now or was
    assert either is not None
    return say("campaign.joins" if now else "campaign.leaves", lang, name=either.name)


def travel(campaign: Campaign, forward: bool) -> Campaign:
    """Undo the last change, or do again the last that was undone."""
    source, target = campaign["journal"], campaign["undone"]
    if forward:
        source, target = target, source
    if not source or "back" not in source[-1]:
        raise InputError("campaign.nothing_to_undo")
    entry, now = source.pop(), _journalled(campaign)
    then = _patched(now, entry["back"])
    if "foes" in entry and (id := entry.get("room")) in now["rooms"] and id in then.get("rooms", ()):
        sides = with_newcomers(then["rooms"][id]["sides"], now["rooms"][id]["sides"], entry["foes"])
        then["rooms"][id] = then["rooms"][id] | {"sides": sides}
    entry["back"] = _difference(then, now)
    target.append(entry)
    return _with_journalled(campaign, then)


def party_before(campaign: Campaign, entries: list[JournalEntry]) -> Json | None:
    """The party and its rules without some of the journal's entries. None if one cannot be undone."""
    state = _journalled(campaign)
    for entry in reversed(entries):
        if "back" not in entry:
            return None
        state = _patched(state, entry["back"])
    return {key: state.get(key) for key in ("rules", "options", "days_rested", "order", "members")}


def _journalled(campaign: Campaign) -> Json:
    """The parts that a change may touch, keyed by id so that a difference is small."""
    return {
        "rules": [campaign["rules"]],
        "options": [campaign["options"]],
        "days_rested": campaign["days_rested"],
        "fighting": [campaign["fighting"]],
        "app_dice": campaign["app_dice"],
        "order": [member["id"] for member in campaign["party"]],
        "members": {member["id"]: member for member in campaign["party"]},
        "rooms": {
            room["id"]: {"done": room["done"], "seed": room["seed"], "sides": room["encounter"].get("sides")}
            for room in campaign["rooms"]
        },
    }


def _with_journalled(campaign: Campaign, state: Json) -> Campaign:
    restored: Json = dict(deepcopy(campaign))
    try:
        restored |= {key: state[key] for key in ("days_rested", "app_dice")}
        restored |= {key: state[key][0] for key in ("rules", "options", "fighting")}
        restored["party"] = [state["members"][id] for id in state["order"]]
        for room in restored["rooms"]:
            then = state["rooms"][room["id"]]
            room["done"], room["seed"], room["encounter"]["sides"] = then["done"], then["seed"], then["sides"]
    except (LookupError, TypeError):
        raise InputError("campaign.cannot_undo") from None
    checked = read_campaign(restored)
    follow_rules(checked)
    return checked


def _difference(old: Json, new: Json) -> Json:
    """A JSON merge patch (RFC 7386), in which null takes a key out and a list is replaced whole."""
    patch: Json = dict.fromkeys(old.keys() - new.keys())
    for key, value in new.items():
        if value != old.get(key):
            both = isinstance(value, dict) and isinstance(old.get(key), dict)
            patch[key] = _difference(old[key], value) if both else value
    return patch


def _patched(old: Any, patch: Any) -> Any:
    if not isinstance(patch, dict):
        return patch
    kept = old if isinstance(old, dict) else {}
    merged = kept | {key: _patched(kept.get(key), value) for key, value in patch.items()}
    return {key: value for key, value in merged.items() if key not in patch or value is not None}


def markdown(campaign: Campaign, lang: str) -> str:
    return "\n".join(_rows(campaign, lang)) + "\n"


def _rows(campaign: Campaign, lang: str) -> Iterator[str]:
    yield from (f"# {inert(campaign['name'] or say('campaign.untitled', lang))}", "")
    yield from (say("campaign.party_header", lang), "|---|--:|--:|---|")
    for now in standings(campaign).values():
        states = [*ailments(now, lang), *[say("campaign.away", lang)] * now.away]
        cells = (now.name, f"{minus(now.hp)}/{now.most_hp}", f"{now.experience:,}", listed(states, lang))
        yield f"| {' | '.join(map(inert, cells))} |"
    day = None
    for entry in campaign["journal"]:
        if entry["on"] != day:
            day = entry["on"]
            yield from ("", f"## {inert(day)}")
        title, *lines = (
            inert(text.get(lang) or text.get("en", "")) for text in (entry["title"], *entry["lines"])
        )
        yield from ("", f"### {title}", *[""] * bool(lines), *(f"- {line}" for line in lines))
