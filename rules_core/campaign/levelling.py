"""X6: taking a level."""

from functools import partial
from typing import TypedDict

from rules_core.attack.losses import losses_with
from rules_core.campaign.camp import Camp, entries_of
from rules_core.campaign.journal import WriteUp
from rules_core.campaign.level_changes import level_changes
from rules_core.campaign.new_level import at_next_level, class_title
from rules_core.campaign.progress import (
    classes_after,
    has_a_level,
    levels_drained,
    next_level,
    start_of_level,
)
from rules_core.campaign.record import Campaign, Member, track_of
from rules_core.encounter import limits, read_combatant
from rules_core.encounter.advancement import class_table, hit_point_bonus
from rules_core.encounter.known import table
from rules_core.encounter.model import Combatant, Json
from rules_core.errors import InputError
from rules_core.narration.abilities import Titled
from rules_core.narration.wording import term
from rules_core.table.command import Command
from rules_core.words import say

_SMALL_FOLK_DIE = 6
"""In Basic Fantasy no elf or halfling rolls a larger one, and only elves combine classes."""


class LevelOffer(TypedDict):
    title: str
    classes: list[Titled]
    """To choose among. Empty if there is no choice."""
    chosen: str
    at: int
    """The levels that it has, which the change must repeat, so that a level is not taken twice."""
    hit_points: str | None
    """How they are found. None for a drained level, which brings back those that it took."""
    changes: list[str]


class _NewLevel:
    """What a command to take a level would do: `who`, and the `class` if there is a choice."""

    def __init__(self, campaign: Campaign, change: Json) -> None:
        camp = Camp(campaign)
        self.command, self.game = Command(camp.fight, change), camp.fight.rules.game
        fighter = self.command.who()
        self.member: Member = campaign["party"][fighter.id]
        [entry] = entries_of([self.member], campaign)
        if fighter.dead:
            raise InputError("campaign.is_dead", name=fighter.name)
        if not has_a_level(entry):
            raise InputError("level.has_none", name=fighter.name)
        self.entry, self.drained = entry, levels_drained(entry)
        self.choices = () if self.drained else _classes_open(entry)
        ahead = next_level(entry, track_of(campaign))
        usual = (ahead and ahead.in_class) or next(iter(self.choices), "")
        self.in_class = self.command.choice("class", self.choices, usual) if self.choices else ""
        self.levels_had = (sum(each.level for each in entry.classes) or entry.level) - self.drained

    def written(self, hit_points: int) -> Json:
        if not self.drained:
            return at_next_level(self.entry, self.in_class, hit_points)
        assert self.entry.lingering
        losses = dict(losses_with(self.entry.lingering.losses, "drain", -1))
        return self.entry.source | {"lingering": self.entry.source["lingering"] | {"losses": losses}}

    def read(self, written: Json) -> Combatant:
        return read_combatant(written, players=True, game=self.game)

    def title(self, after: Combatant, lang: str) -> str:
        level = say("level.numbered", lang, level=after.level - levels_drained(after))
        if len(after.classes) > 1 and self.in_class and after.game != "basic_fantasy":
            name = class_title(self.in_class, after.game, lang)
            level = say("level.of_class", lang, name=name, level=dict(after.classes)[self.in_class])
        return say(
            "level.regains" if self.drained else "level.reaches", lang, name=self.entry.name, level=level
        )


def _classes_open(entry: Combatant) -> tuple[str, ...]:
    """Its own first. Only a Pathfinder character may begin another."""
    own = tuple(each.name for each in entry.classes)
    if entry.game == "basic_fantasy":
        return own[:1]
    if entry.game != "pathfinder" or not own:
        return own
    rows = table("advancement")["pathfinder"]
    levels = dict(entry.classes)
    return tuple(
        name
        for name in dict.fromkeys((*own, *sorted(rows)))
        if levels.get(name, 0) < rows.get(name, {}).get("levels", limits.LEVEL)
    )


def offer_level(campaign: Campaign, change: Json, lang: str) -> LevelOffer:
    new = _NewLevel(campaign, change)
    after = new.read(new.written(0))
    classes: list[Titled] = [{"key": key, "title": class_title(key, after.game, lang)} for key in new.choices]
    return {
        "title": new.title(after, lang),
        "classes": classes if len(classes) > 1 else [],
        "chosen": new.in_class,
        "at": new.levels_had,
        "hit_points": None if new.drained else _hit_points_rule(new.entry, new.in_class, lang),
        "changes": level_changes(new.entry, after, new.game, lang),
    }


def take_level(campaign: Campaign, change: Json) -> WriteUp:
    """`hp` is the hit points gained. One who lacks the experience, as at a milestone, is given it."""
    new = _NewLevel(campaign, change)
    if new.command.whole("at", default=new.levels_had) != new.levels_had:
        raise InputError("level.taken_already", name=new.entry.name)
    written = new.written(0 if new.drained else new.command.whole("hp", 0, limits.MODIFIER))
    after, member = new.read(written), new.member
    member["entry"] = written
    member["experience"] = max(member["experience"], start_of_level(after, track_of(campaign)) or 0)
    changes = partial(level_changes, new.entry, after, new.game)

    def summary(lang: str) -> str:
        return say("campaign.semicolon", lang).join(changes(lang))

    return WriteUp(partial(new.title, after), (summary,) if changes("en") else ())


def _hit_points_rule(entry: Combatant, name: str, lang: str) -> str:
    """Such as "Roll d10 + 2." Empty if its game's book does not have the class."""
    own, game = classes_after(entry, name), entry.game
    row, level = class_table(name, game), dict(own).get(name, 0)
    if not row or level > len(row.get("xp", range(limits.LEVEL))):
        return ""
    die, among = row["die"], len(own) if game in ("old_school", "basic") else 1
    if game == "basic_fantasy":
        die = max(class_table(each.name, game).get("die", 0) for each in own)
        is_small = len(own) > 1 or not entry.traits.isdisjoint(("elf", "halfling"))
        die = min(die, _SMALL_FOLK_DIE) if is_small else die
    if level > row.get("last_die", level):
        if game == "basic_fantasy" and len(own) > 1:
            return ""
        return say("level.fixed_hit_points", lang, count=row["then"] // among)
    bonus = hit_point_bonus(entry.con or 10, game, own)
    roll = f"d{die}{term(bonus) if bonus else ''}"
    roll = say("level.and_constitution", lang, roll=roll) if entry.con is None else roll
    return say("level.roll_divided" if among > 1 else "level.roll", lang, roll=roll, classes=among)
