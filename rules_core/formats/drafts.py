"""A creature as it is being read from a paste, with all that the referee should be told about it."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from math import ceil
from typing import TypedDict

from rules_core.encounter import fields, limits, parse_dice, read_combatant
from rules_core.encounter.kinds import OWN_GAMES, OwnGame
from rules_core.encounter.model import Json
from rules_core.encounter.unplayed import unplayed_line
from rules_core.errors import InputError, Problem, shown
from rules_core.words import say

MOST_CREATURES = 10_000
_UNARMOURED = 10
_FLIES = re.compile(r"(?im)^(?:MV|move\w*|speed|移動\w*): .{0,80}?(?:\bfl(?:y|ying|ight)\b|飛行)")
_MOST_QUOTED = 8
_IN_ORDER = [each.key for each in fields.COMBATANT]


@dataclass(frozen=True)
class Remark:
    """A guess, or something that was read but is not played."""

    key: str
    values: Mapping[str, object] = field(default_factory=dict)

    @property
    def kind(self) -> str:
        """`guess`, `unread` or `unplayed`."""
        return self.key.split(".")[1]

    def message(self, lang: str = "en") -> str:
        values = {k: v.message(lang) if isinstance(v, Problem) else v for k, v in self.values.items()}
        return say(self.key, lang, **values)


class SaidRemark(TypedDict):
    kind: str
    message: str


def said(remarks: Iterable[Remark], lang: str) -> list[SaidRemark]:
    """Remarks in words, for the page."""
    return [{"kind": remark.kind, "message": remark.message(lang)} for remark in remarks]


@dataclass
class Draft:
    """`combatant` is as printed, on the scale `armour`. After `finish` it is valid in an encounter file."""

    combatant: Json = field(default_factory=dict)
    armour: str = "descending"
    remarks: list[Remark] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    own_notes: list[str] = field(default_factory=list)
    """The referee's own, from a roster. Nothing is said of what in them is played."""
    unread: list[str] = field(default_factory=list)
    unplayed: list[str] = field(default_factory=list)
    restated: list[str] = field(default_factory=list)
    """Text whose meaning is in `combatant` in another form, as `12"` is in 120 feet."""
    number_appearing: str = ""
    """The dice of "2d4 rats", which give the count unless a list of hit points does."""
    _leading_notes: int = 0

    @property
    def game(self) -> OwnGame:
        usual: OwnGame = "pathfinder" if "bab" in self.combatant else "old_school"
        return next((game for game in OWN_GAMES if game == self.combatant.get("game")), usual)

    @property
    def is_pathfinder(self) -> bool:
        return self.game == "pathfinder"

    def attacks(self) -> list[Json]:
        """The usual ones, and those of every alternative."""
        holders = [self.combatant, *self.combatant.get("alternatives", [])]
        return [attack for holder in holders for attack in holder.get("attacks", [])]

    def used(self, text: str) -> None:
        self.restated.append(text)

    def add(self, key: str, items: Sequence[object]) -> None:
        """Add to one of the combatant's lists, which is made only when there is something to put in it."""
        had = self.combatant.get(key, [])
        if items and isinstance(had, list):
            self.combatant[key] = had + [
                item for n, item in enumerate(items) if item not in [*had, *items[:n]]
            ]

    def withdraw(self, about: str, /, **values: object) -> None:
        """Take back a guess that something else has settled."""
        self.remarks = [
            remark
            for remark in self.remarks
            if remark.key != f"import.guess.{about}" or not values.items() <= remark.values.items()
        ]

    def guess(self, about: str, /, **values: object) -> None:
        self.remarks.append(Remark(f"import.guess.{about}", values))

    def keep(self, label: str, text: str) -> None:
        """Note what was understood and has no bearing on a fight, such as treasure."""
        if text := text.strip(" ,;"):
            self.notes.append(f"{label}: {text}" if label else text)

    def keep_unplayed(self, label: str, text: str) -> None:
        """Note what matters in a fight and is left to the referee, such as spells."""
        if text.strip(" ,;."):
            self.keep_first(label, text)
            self.mark_unplayed(label or shown(text))

    def keep_first(self, label: str, text: str) -> None:
        """Note it ahead of what has no bearing on a fight: the odds and the fight show only so much."""
        if text.strip(" ,;"):
            self.keep(label, text)
            self.notes.insert(self._leading_notes, self.notes.pop())
            self._leading_notes += 1

    def mark_unplayed(self, name: str) -> None:
        if any(char.isalnum() for char in name):
            self.unplayed.append(name)

    def keep_unread(self, label: str, text: str) -> None:
        """Note and flag what was not understood."""
        if any(char.isalnum() for char in text):
            self.keep(label, text)
            self.unread.append(text.strip(" ,;"))

    def count_by_dice(self) -> None:
        """Take the average and not a roll, so that the preview shows the count that will be added."""
        dice, self.number_appearing = self.number_appearing, ""
        if not dice or "count" in self.combatant:
            return
        try:
            count = min(max(1, ceil(parse_dice(dice).mean)), limits.COMBATANTS)
        except InputError:
            self.keep_unread("", dice)
        else:
            self.combatant["count"] = count
            self.guess("rolled_number", text=dice, count=count)

    def finish(self, lang: str = "en") -> "Draft":
        if not self.combatant.get("name"):
            self.combatant["name"] = say("import.unnamed", lang)
            self.guess("name")
        self.combatant.setdefault("attacks", [])
        self.count_by_dice()
        self._make_valid()
        if self.unread:
            quoted = first_few([f"“{shown(text)}”" for text in self.unread])
            self.remarks.append(Remark("import.unread.text", {"text": quoted}))
        if self.unplayed:
            self.remarks.append(Remark("import.unplayed.labels", {"labels": first_few(self.unplayed)}))
        self.combatant = {key: self.combatant[key] for key in _IN_ORDER if key in self.combatant}
        if notes := self._all_notes(lang):
            self.combatant["notes"] = notes
        self.remarks = list({(r.key, repr(r.values)): r for r in self.remarks}.values())
        return self

    def _all_notes(self, lang: str) -> str:
        """What was printed, the line that names what of it is not played, and then the referee's own."""
        printed = "\n".join(self.notes)
        ending = [self._unplayed_line(printed, lang)] if printed or self.unplayed else []
        last_lines = "\n".join([*ending, *self.own_notes])
        room = limits.TEXT_LENGTH - len(last_lines) - bool(printed)
        if len(printed) > room:
            self.remarks.append(Remark("import.unread.notes_cut", {"most": limits.TEXT_LENGTH}))
        return "\n".join(filter(None, [printed[: max(0, room)], last_lines]))[: limits.TEXT_LENGTH]

    def _unplayed_line(self, notes: str, lang: str) -> str:
        names = [shown(name) for name in self.unplayed]
        if _FLIES.search(notes) and "fly" not in self.combatant:
            names.insert(0, say("unplayed.flight", lang))
        spells = [remark.values["count"] for remark in self.remarks if remark.key == "import.unplayed.spells"]
        names[:0] = [say("unplayed.spells", lang, count=count) for count in spells]
        if any(remark.key == "import.unplayed.no_spell_list" for remark in self.remarks):
            names.insert(0, say("unplayed.unlisted_spells", lang))
        return unplayed_line([*names, *[say("unplayed.unread", lang)] * bool(self.unread)], lang)

    def _make_valid(self) -> None:
        """Move whatever the encounter reader refuses into the notes, so that one slip loses no creature."""
        while True:
            self._fill_essentials()
            try:
                read_combatant(self.combatant)
            except InputError as error:
                self._set_aside(error.problems[0])
            else:
                return

    def _fill_essentials(self) -> None:
        if "ac" not in self.combatant:
            self.combatant["ac"] = _UNARMOURED
            self.guess("no_ac", ac=_UNARMOURED)
        if "hp" not in self.combatant and "hd" not in self.combatant:
            self.combatant["hd"] = "1"
            self.guess("no_hp")

    def _set_aside(self, problem: Problem) -> None:
        # Less one of its keys, an effect would do something else, so the whole of it goes.
        ends = (at + 2 for at, step in enumerate(problem.path) if step in ("on_hit", "powers", "stances"))
        *outer, last = problem.path[: next(ends, None)]
        if last == "name" and not outer:
            self.keep_unread("", str(self.combatant["name"]))
            self.combatant["name"] = shown(self.combatant["name"])
            return
        holder = self.combatant
        for step in outer:
            parent, holder = holder, holder[step]  # type: ignore[index]
        if isinstance(holder, list):
            removed, last = holder.pop(last), outer[-1]
        else:
            # An attack with no damage has no field to remove, so the whole of it goes.
            removed = holder.pop(last) if last in holder else parent.pop(outer[-1])  # type: ignore[arg-type]
        self.keep(str(last), _in_words(removed))
        self.remarks.append(Remark("import.unread.refused", {"field": last, "cause": problem}))


def first_few(texts: list[str]) -> str:
    distinct = list(dict.fromkeys(texts))
    return ", ".join(distinct[:_MOST_QUOTED]) + (" …" if len(distinct) > _MOST_QUOTED else "")


def _in_words(value: object) -> str:
    if isinstance(value, dict):
        return " ".join(map(_in_words, value.values()))
    return ", ".join(map(_in_words, value)) if isinstance(value, list) else str(value)


def check_number_of_creatures(count: int) -> None:
    if count > MOST_CREATURES:
        raise InputError("import.error.too_many", most=MOST_CREATURES)
