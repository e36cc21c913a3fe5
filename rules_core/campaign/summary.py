"""X2: what a fight came to, with the lines that the referee has changed."""

import json
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from random import Random
from typing import TypedDict
from zlib import crc32

from rules_core.campaign.camp import gathered
from rules_core.campaign.carrying import as_they_came, carried_on, is_dead, lingers
from rules_core.campaign.experience import experience_for, worth
from rules_core.campaign.progress import experience_now, level_gained, with_award
from rules_core.campaign.shares import shares_of
from rules_core.campaign.standing import Standing, changes, condition_text, standing_of
from rules_core.encounter import limits, read_combatant, values
from rules_core.encounter.model import Combatant, Json
from rules_core.encounter.names import stem_and_number
from rules_core.errors import InputError
from rules_core.fight.dice import DiceSource
from rules_core.fight.roster import new_fight
from rules_core.fight.state import Fight, Fighter
from rules_core.formats.treasure import treasure_mentioned, value_in_gold
from rules_core.narration.board import condition_label, rounds_left
from rules_core.narration.card_shapes import Named
from rules_core.narration.wording import listed, roll_call
from rules_core.table.rulings.ending import foes_of_party
from rules_core.table.table import Table
from rules_core.words import say


class AwardShown(TypedDict):
    key: str
    text: str
    points: int
    basis: str


class ConditionCarried(TypedDict):
    id: int
    text: str
    kept: bool


class CharacterAfter(Named):
    text: str
    conditions: list[ConditionCarried]
    level: str
    """The level that it has the experience for, if any."""


class SummaryShown(TypedDict):
    foes: list[AwardShown]
    experience: str
    party: list[CharacterAfter]
    newcomers: list[Named]
    treasure: str
    in_notes: str
    """Treasure that the room's notes mention, for the referee to add if it was found."""


@dataclass
class Award:
    """One line: foes alike."""

    name: str
    fates: Counter[str]
    basis: str
    points: int
    key: str = ""

    def text(self, lang: str) -> str:
        fates = (say(f"campaign.fate.{fate}", lang, count=count) for fate, count in self.fates.items())
        return say("campaign.foes", lang, name=self.name, fates=listed(fates, lang))

    def shown(self, lang: str) -> AwardShown:
        basis = say(f"campaign.basis.{self.basis}", lang)
        return {"key": self.key, "text": self.text(lang), "points": self.points, "basis": basis}


def fate_of(fight: Fight, fighter: Fighter) -> str | None:
    """How it was defeated, if it was. A fallen troll that the party runs from will get up again."""
    if is_dead(fighter):
        return "slain"
    if fighter.absent:
        return None if fighter.absent in ("due", "removed") else fighter.absent
    if fighter.will_rise and fight.called_off == "flight":
        return None
    return "down" if fighter.hp <= 0 and not fighter.let_act else "out" if fighter.profile.out else None


def ending_of(table: Table) -> int:
    """A checksum of how everybody stands, to tell whether a fight has changed since it was applied."""
    fight = table.fight
    standings = [(standing_of(fight, each), each.absent) for each in fight.fighters]
    return crc32(json.dumps([table.question is None, fight.called_off, standings], sort_keys=True).encode())


def _destroyed_by_turning(fight: Fight) -> set[int | None]:
    log = fight.log or []
    turnings = {event["id"] for event in log if event["type"] == "turn_undead"}
    return {e.get("target_id") for e in log if e["type"] == "slain" and e.get("because") in turnings}


class Summary:
    """`members` are the ids of the party's own, or None to take all who began on a players' side.

    The referee's `choices` are `points` by line, `other` points, a line of `treasure`, the ids of those who
    `join`, and by id the conditions that are `overruled`. `had` is the members' experience before, by id.
    """

    def __init__(
        self, table: Table, members: list[int] | None, choices: Json, had: Mapping[int, int] | None = None
    ) -> None:
        fight = self.fight = table.fight
        self._at_start = new_fight(table.encounter, Random(table.seed).random)
        self._overruled: Json = choices.get("overruled") or {}
        began = len(as_they_came(fight))
        self._members = [id for id in members or () if id < began]
        friends = {side.team for side in fight.sides if side.entry.players}
        if members is None:
            members = [
                each.id
                for each in self._at_start.fighters
                if (each.side.entry.players if friends else each.side.id == 0)
            ]
        own = [fighter for fighter in fight.fighters if fighter.id in members]
        allies = (
            f for f in fight.fighters if f.side.entry.players or (f.side.team in friends and f.id >= began)
        )
        self.newcomers = [
            each
            for each in allies
            if each not in own
            and not (each.absent or is_dead(each) or each.summoned or each.profile.serves_source)
        ]
        self.party = own + [each for each in self.newcomers if each.id in (choices.get("join") or [])]
        self.foes = [
            fighter for fighter in foes_of_party(fight) if fighter not in own and not fighter.summoned
        ]
        self.awards = self._awards(choices.get("points") or {})
        self.other = _points(choices.get("other"), say("campaign.other_points")) or 0
        self.entries = {
            each: read_combatant(self.entry_of(each), players=True, game=fight.rules.game)
            for each in self.party
        }
        self.afterwards = {fighter: self._afterwards(fighter) for fighter in self.party}
        self.survivors = [fighter for fighter in self.party if not self.afterwards[fighter].dead]
        self._find_treasure(choices)
        self.total = sum(award.points for award in self.awards) + self.other + self.for_treasure
        self._share_out(had or {})

    def _find_treasure(self, choices: Json) -> None:
        """A room's own treasure is won with the room. Talking one's way past its owners does not win it."""
        is_won = self.survivors and not self.foes_left and self.fight.called_off != "parley"
        self.treasure = values.text(choices.get("treasure", self.fight.encounter.treasure if is_won else ""))
        self.for_treasure = experience_for(self.treasure, self.fight.rules.game)
        # A figure typed for one hoard is not the figure for another.
        self._treasure_key = f"treasure/{self.for_treasure}"
        typed = _points(
            (choices.get("points") or {}).get(self._treasure_key), say("campaign.treasure_points")
        )
        if typed is not None and self.treasure:
            self.for_treasure = typed

    def _share_out(self, had: Mapping[int, int]) -> None:
        living, track = [self.entries[each] for each in self.survivors], self.fight.encounter.track
        self.shares = dict(
            zip(self.survivors, shares_of(self.total, living, self.fight.rules.game), strict=True)
        )
        self.experience: dict[Fighter, int] = {}
        for fighter, entry in self.entries.items():
            was: tuple[Combatant, int] | None = None
            if fighter.id in had:
                was = self._at_start.fighters[fighter.id].entry, had[fighter.id]
            before = experience_now(entry, was, track)
            self.experience[fighter] = with_award(entry, before, self.shares.get(fighter, 0), living, track)

    def _awards(self, changed: Json) -> list[Award]:
        destroyed, awards = _destroyed_by_turning(self.fight), dict[tuple[str, str], Award]()
        for foe in self.foes:
            if fate := fate_of(self.fight, foe):
                points, basis = worth(foe.entry, foe.max_hp)
                kind = "turning" if foe.id in destroyed and foe.dead else basis
                name = stem_and_number(foe.name)[0]
                award = awards.setdefault((name, kind), Award(name, Counter(), kind, 0))
                award.fates[fate] += 1
                award.points += 0 if kind == "turning" else points
        for award in awards.values():
            # A figure typed for one orc is not the figure for three.
            award.key = f"{award.name}/{award.basis}/{award.fates.total()}"
            if (given := _points(changed.get(award.key), award.name)) is not None:
                award.points, award.basis = given, "referee"
        return list(awards.values())

    def entry_of(self, fighter: Fighter) -> Json:
        entry = carried_on(self.fight, fighter, self._overruled.get(str(fighter.id), ()))
        if fighter.id not in self._members:
            return entry
        # Another name or maximum was for this fight only, but the hit points that it has left are real.
        came = self._at_start.fighters[fighter.id]
        entry |= {"name": came.entry.name, "hp": came.max_hp}
        entry["wounds"] = max(0, came.max_hp + fighter.profile.extra_hp - fighter.hp)
        return entry if entry["wounds"] else {key: entry[key] for key in entry if key != "wounds"}

    def _afterwards(self, fighter: Fighter) -> Standing:
        """Without what it leaves behind, such as a rage and its hit points."""
        alone = gathered(
            [self.entries[fighter]], self.fight.encounter.source.get("rules") or {}, DiceSource(0)
        )
        now = standing_of(alone, alone.fighters[0])
        return now._replace(dead=now.dead or is_dead(fighter))

    @property
    def foes_left(self) -> list[Fighter]:
        return [foe for foe in self.foes if not fate_of(self.fight, foe) and foe.absent != "removed"]

    def shown(self, lang: str) -> SummaryShown:
        return {
            "foes": [*(each.shown(lang) for each in self.awards), *self._treasure_shown(lang)],
            "experience": self.in_all(lang),
            "party": [self._character(fighter, lang) for fighter in self.party],
            "newcomers": [{"id": each.id, "name": each.name} for each in self.newcomers],
            "treasure": self.treasure,
            "in_notes": ""
            if self.treasure or self.foes_left
            else treasure_mentioned(self.fight.encounter.notes),
        }

    def _treasure_shown(self, lang: str) -> list[AwardShown]:
        if not self.treasure or self.fight.rules.game == "pathfinder":
            return []
        gold = value_in_gold(self.treasure)
        basis = "referee" if self.for_treasure != gold else "gold" if gold else "no_value"
        text, basis = (
            say("campaign.treasure_worth", lang, gold=f"{gold:,}"),
            say(f"campaign.basis.{basis}", lang),
        )
        return [{"key": self._treasure_key, "text": text, "points": self.for_treasure, "basis": basis}]

    def in_all(self, lang: str) -> str:
        """Such as "450 XP in all, 100 a head for 4; 50 for Hob"."""
        if self.survivors and not self.total:
            return say("campaign.no_experience", lang)
        full, total = max(self.shares.values(), default=0), f"{self.total:,}"
        heads = sum(share == full for share in self.shares.values())
        key = "campaign.in_all" if self.survivors else "campaign.no_survivors"
        key += ".other" if heads < len(self.survivors) else ""
        parts = [say(key, lang, count=heads, total=total, share=f"{full:,}")]
        for less in sorted(set(self.shares.values()) - {full}, reverse=True):
            names = roll_call((each.name for each, share in self.shares.items() if share == less), lang)
            parts.append(say("campaign.lesser_share", lang, share=f"{less:,}", names=names))
        return say("campaign.semicolon", lang).join(parts)

    def _character(self, fighter: Fighter, lang: str) -> CharacterAfter:
        now, began = self.afterwards[fighter], self._at_start.fighters
        was = standing_of(self._at_start, began[fighter.id]) if fighter.id < len(began) else now
        phrases = list(changes(was._replace(name=now.name), now, lang, conditions=False))
        phrases += [say("campaign.bound", lang)] * (fighter.bleeding and not now.dead)
        overruled = self._overruled.get(str(fighter.id), ())
        conditions: list[ConditionCarried] = [
            {
                "id": each.id,
                "text": condition_text(
                    condition_label(each, lang), each.times or rounds_left(self.fight, fighter, each), lang
                ),
                "kept": lingers(self.fight, each) != (each.id in overruled),
            }
            for each in fighter.conditions
            if not now.dead
        ]
        text = say("campaign.semicolon", lang).join(phrases) or say("campaign.unhurt", lang)
        gained = level_gained(self.entries[fighter], self.experience[fighter], self.fight.encounter.track)
        level = say("level.gained", lang, level=gained.title(lang)) if gained and not now.dead else ""
        return {
            "id": fighter.id,
            "name": fighter.name,
            "text": text,
            "conditions": conditions,
            "level": level,
        }


def _points(typed: object, line: str) -> int | None:
    try:
        return None if values.absent(typed) else values.whole(typed, 0, limits.EXPERIENCE)
    except InputError as error:
        raise error.at((line,)) from None
