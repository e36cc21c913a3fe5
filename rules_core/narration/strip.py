"""The strip: who stands where on the ground, the feet between, and each front with those behind it."""

from collections import Counter
from collections.abc import Mapping
from itertools import groupby
from typing import Literal, NotRequired, TypedDict

from rules_core.encounter.known.names import name_for
from rules_core.fight.distances import way_back
from rules_core.fight.ranks import is_large
from rules_core.fight.records import Zone
from rules_core.fight.state import Fight, Fighter
from rules_core.narration.board import who_is_up
from rules_core.narration.wording import listed, roll_call
from rules_core.table.secrets import in_sight
from rules_core.words import say

Footing = Literal["front", "behind", "clear", "rear", "wheeling", "fleeing"]
"""`clear` and `rear` are outside any melee. One in the `rear` will keep behind once it is in one."""
_FROM_THE_FOE: tuple[Footing, ...] = ("front", "clear", "behind", "rear", "wheeling", "fleeing")
_MOST_MARKS = 30
_MOST_LETTERS = 36


class StripGroup(TypedDict):
    side: int
    footing: Footing
    names: str
    marks: str
    """A character for each creature, up to a limit: `o`, `O` for a large one, or `*` for whoever is up."""
    faces: Literal["left", "right"]
    ids: NotRequired[list[int]]


class StripPlace(TypedDict):
    gap: int
    """Feet from the place before."""
    melee: bool
    groups: list[StripGroup]
    at: NotRequired[int]
    zones: NotRequired[str]
    """The names of the zones that cover it."""
    zones_in_gap: NotRequired[str]
    """Those that lie between it and the place before, and cover neither."""


class Strip(TypedDict):
    abreast: int | None
    places: list[StripPlace]


def strip(fight: Fight, lang: str, names: Mapping[int, str] | None = None) -> Strip | None:
    """With `names`, the players' own for each combatant by id, it shows only what the players can see."""
    if fight.ground is None:
        return None
    there: dict[int, list[Fighter]] = {}
    for fighter in fight.standing:
        if (fighter.hp > 0 or fighter.let_act) and (names is None or in_sight(fighter)):
            there.setdefault(fighter.at, []).append(fighter)
    drawn = Counter(fighter.side.id for fighters in there.values() for fighter in fighters)
    places: list[StripPlace] = []
    last = min(there, default=0)
    for at, fighters in sorted(there.items()):
        melee = len({fighter.side.team for fighter in fighters if not fighter.wheeling}) > 1
        groups = _groups(fight, _footings(fighters, melee, secrets=names is None), drawn, names, lang)
        places.append({"gap": at - last, "melee": melee, "groups": groups})
        if names is None:
            places[-1]["at"] = at
        if over := [zone for zone in fight.zones if zone.covers(at)]:
            places[-1]["zones"] = _zone_names(over, lang)
        if between := [z for z in fight.zones if last < z.at < at and not (z.covers(last) or z.covers(at))]:
            places[-1]["zones_in_gap"] = _zone_names(between, lang)
        last = at
    return {"abreast": fight.ground.abreast, "places": places}


def _zone_names(zones: list[Zone], lang: str) -> str:
    return listed(dict.fromkeys(name_for("condition", zone.effect.name, lang) for zone in zones), lang)


def _footings(fighters: list[Fighter], melee: bool, secrets: bool) -> dict[Fighter, Footing]:
    # Nobody is drawn behind a front that is not drawn, since that would give away one who is hidden.
    with_a_front = {fighter.side.team for fighter in fighters if fighter.rank == "front"}

    def footing(fighter: Fighter) -> Footing:
        if fighter.wheeling:
            return "wheeling"
        if fighter.marks.flight == "fleeing":
            return "fleeing"
        if melee:
            return "behind" if fighter.rank != "front" and fighter.side.team in with_a_front else "front"
        return "rear" if fighter.entry.rear and (secrets or fighter.side.entry.players) else "clear"

    return {fighter: footing(fighter) for fighter in fighters}


def _in_short(names: list[str], whole_side: str, lang: str) -> str:
    """Too many letters give way to the name of their side, or else to the first few names and a count."""
    text = roll_call(names, lang)
    if whole_side and len(names) > 1 and len(text) > _MOST_LETTERS:
        return whole_side
    for shown in range(min(len(names) - 1, _MOST_MARKS), 0, -1):
        if len(text) <= _MOST_LETTERS:
            break
        text = say("log.and_more", lang, first=roll_call(names[:shown], lang), count=len(names) - shown)
    return text


def _groups(
    fight: Fight,
    footings: dict[Fighter, Footing],
    drawn: Mapping[int, int],
    names: Mapping[int, str] | None,
    lang: str,
) -> list[StripGroup]:
    """From left to right, so that the fronts meet in the middle."""
    up = who_is_up(fight)

    def column(fighter: Fighter) -> tuple[int, int]:
        return way_back(fight, fighter) * (1 + _FROM_THE_FOE.index(footings[fighter])), fighter.side.id

    groups: list[StripGroup] = []
    for (offset, side), alike in groupby(sorted(footings, key=column), column):
        members = list(alike)
        marks = ["*" if f is up else "O" if is_large(f) else "o" for f in members[:_MOST_MARKS]]
        whole_side = members[0].side.name if len(members) == drawn[side] else ""
        group: StripGroup = {
            "side": side,
            "footing": footings[members[0]],
            "names": _in_short([names[f.id] if names else f.name for f in members], whole_side, lang),
            "marks": "".join(marks),
            "faces": "right" if offset < 0 else "left",
        }
        groups.append(group | {"ids": [f.id for f in members]} if names is None else group)
    return groups
