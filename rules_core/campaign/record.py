"""A campaign as it is stored and as it travels. These keys are the format."""

from typing import Any, Literal, NotRequired, TypedDict, cast

from rules_core.encounter import fields, limits, read_combatant
from rules_core.encounter.kinds import USUAL_TRACK, Track
from rules_core.encounter.model import Json
from rules_core.encounter.reader import read_rules
from rules_core.encounter.records import RecordReader
from rules_core.encounter.written import WrittenCombatant, WrittenEncounter, WrittenRules
from rules_core.errors import InputError
from rules_core.table.save.kinds import Bounds, typed

ChangeKind = Literal[
    "began", "fight", "rest", "wait", "heal", "harm", "cast", "adjust", "prepare", "edit", "rules", "note",
    "level",
]  # fmt: skip
Words = dict[str, str]
"""One text in each language, so that the journal can be shown before Python is up."""


class Member(TypedDict):
    id: str
    entry: WrittenCombatant
    """One combatant of an encounter file, with its `wounds` and what is `lingering`."""
    experience: int
    away: bool
    dead: bool


class Room(TypedDict):
    id: str
    encounter: WrittenEncounter
    """As typed, and maybe unfinished. Its first side is the party's, and is stored empty."""
    seed: int
    done: bool


class Fighting(TypedDict):
    """The one fight whose end may change the party."""

    fight: str
    room: str | None
    members: list[str | None]
    """By a combatant's id in that fight, the member that it is."""
    app_dice: NotRequired[bool]
    """As the fight began."""


class JournalEntry(TypedDict):
    kind: ChangeKind
    on: str
    """The date."""
    title: Words
    lines: list[Words]
    fight: NotRequired[str]
    room: NotRequired[str | None]
    ending: NotRequired[int]
    foes: NotRequired[list[str]]
    """With `ending`, of a fight: a checksum of its end, and the names of all who were in it."""
    back: NotRequired[dict[str, Any]]
    """What undoes it, or once it is undone, what does it again. The first entry has none."""


class Campaign(TypedDict):
    name: str
    rules: WrittenRules
    options: Json
    """Those of an encounter's fields that are the table's custom, and the same in every room."""
    app_dice: bool
    """Whether the app rolls for the foes."""
    party: list[Member]
    days_rested: int
    """Since the last fight."""
    rooms: list[Room]
    fighting: Fighting | None
    journal: list[JournalEntry]
    undone: list[JournalEntry]


OPTIONS = ("bleeding", "morale", "targeting", "track")
_OPTION_FIELDS = tuple(field for field in fields.ENCOUNTER if field.key in OPTIONS)
_CAMPAIGN = typed(Campaign)


def read_campaign(data: object) -> Campaign:
    """Raises `InputError` with the place of what no campaign could hold."""
    _CAMPAIGN.check(data, Bounds(0, 0, 0))
    campaign = cast(Campaign, data)
    read_rules(campaign["rules"])
    reader = RecordReader()
    reader.record(campaign["options"], _OPTION_FIELDS, ("options",))
    reader.finish()
    for key, listed, most in (
        ("party", campaign["party"], limits.COMBATANTS),
        ("rooms", campaign["rooms"], limits.CAMPAIGN_ROOMS),
    ):
        if len(listed) > most:
            raise InputError("error.too_many", (key,), most=most, count=len(listed))
        if len({each["id"] for each in listed}) < len(listed):
            raise InputError("campaign.same_id", (key,))
    for place, member in enumerate(campaign["party"]):
        entry = read_combatant(member["entry"], ("party", place, "entry"), players=True)
        if entry.count != 1:
            raise InputError("save.impossible", ("party", place, "entry", "count"), text=entry.count)
    return campaign


def options_of(encounter: Json) -> Json:
    return {key: encounter[key] for key in OPTIONS if encounter.get(key) is not None}


def track_of(campaign: Campaign) -> Track:
    track: Track = RecordReader().record(campaign["options"], _OPTION_FIELDS, ()).get("track", USUAL_TRACK)
    return track


def new_campaign(like: Json) -> Campaign:
    """Under the rules and options of an encounter."""
    rules = like.get("rules") or {}
    return Campaign(
        name="",
        rules={"preset": rules} if isinstance(rules, str) else rules,
        options=options_of(like),
        app_dice=False,
        party=[],
        days_rested=0,
        rooms=[],
        fighting=None,
        journal=[],
        undone=[],
    )


def new_member(id: str, entry: Json, dead: bool = False) -> Member:
    return Member(id=id, entry=entry, experience=0, away=False, dead=dead)
