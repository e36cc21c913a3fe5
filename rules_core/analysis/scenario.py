"""What the odds are asked about: an encounter from its start, or a fight as it stands."""

import json
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import NotRequired, TypedDict

from rules_core.attack.blows import LANDED
from rules_core.encounter import Encounter, limits, read_encounter
from rules_core.encounter.model import Json
from rules_core.encounter.reader import read_rules
from rules_core.encounter.switches import REVISION, SWITCHES, Rules
from rules_core.encounter.typed import plain
from rules_core.encounter.written import WrittenEncounter, WrittenRules
from rules_core.errors import InputError, nearest, shown
from rules_core.fight.dice import DiceSource
from rules_core.fight.roster import changing, new_fight
from rules_core.fight.state import Fight, Fighter
from rules_core.table.entered import is_answered
from rules_core.table.save.schema import load_state, save_state
from rules_core.words import say

MOST_FIGHTS = 10_000_000
FOES_TACTICS = ("spread", "weakest")
WIDTHS = ("corridor", "open")
_IN_A_CORRIDOR = {"old_school": 3, "pathfinder": 2}
"""How many fit abreast in ten feet."""


def fight_seed(seed: int, index: int) -> int:
    """The seed of one fight of a run. It depends on nothing else, so a run can be split anywhere."""
    return (seed * MOST_FIGHTS + index) % (limits.SEED + 1)


class Subject(TypedDict):
    """A scenario as JSON. The page hands it back with each request, and may add any of the last three."""

    encounter: WrittenEncounter
    state: object
    revision: int
    rules: NotRequired[WrittenRules]
    tactics: NotRequired[str]
    width: NotRequired[str]


@dataclass(frozen=True, eq=False)
class Scenario:
    encounter: Encounter
    state: Json | None = None
    """The saved state of a fight under way."""

    @property
    def subject(self) -> Subject:
        """What `read_subject` makes it again from."""
        subject: Subject = {
            "encounter": self.encounter.source,
            "state": self.state,
            "revision": self.encounter.revision,
        }
        if self.encounter.hunted:
            subject["tactics"] = "weakest"
        return subject

    def with_foes_who(self, tactics: str) -> "Scenario":
        """One end of the range in `FOES_TACTICS`. The party spreads its blows at both."""
        hunted = party_of(self.encounter) if tactics == "weakest" else ""
        encounter = replace(varied(self.encounter, targeting="fair"), hunted=hunted)
        return Scenario(encounter, self.state and self._with_foes_to_aim_afresh())

    @property
    def is_one_end(self) -> bool:
        """Whether it is itself the `spread` end of that range."""
        return self.state is None and self.encounter.targeting == "fair"

    @property
    def corridor(self) -> int:
        """How many fit abreast in its own passage, or else in one ten feet wide."""
        ground = self.begin().ground
        return (ground and ground.abreast) or _IN_A_CORRIDOR[self.encounter.rules.game]

    def in_width(self, width: str) -> "Scenario":
        """The same fight in one of `WIDTHS`. One that has no ground begins in melee, from its start."""
        abreast, fight = self.corridor if width == "corridor" else None, self.begin()
        if self.state is not None and fight.ground is not None:
            with changing(fight):
                fight.ground.abreast = abreast
            return Scenario(self.encounter, save_state(fight, 0))
        source = self.encounter.source
        ground = {key: value for key, value in (source.get("ground") or {}).items() if key != "abreast"}
        ground |= {"abreast": abreast} if abreast else {}
        return Scenario(read_encounter(source | {"ground": ground}, revision=self.encounter.revision))

    def _with_foes_to_aim_afresh(self) -> Json:
        """A target is kept until it falls, so foes who kept theirs would make all tactics look alike."""
        fight, party = self.begin(), party_of(self.encounter)
        with changing(fight):
            for fighter in fight.fighters:
                if fighter.side.team != party and not (fighter.insists or _is_in_mid_attack(fighter)):
                    fighter.target = None
        return save_state(fight, 0)

    def begin(self, dice: DiceSource | None = None) -> Fight:
        """The fight at the point from which it is played on, with no log."""
        draw = (dice or DiceSource(0)).draw
        if self.state is None:
            return new_fight(self.encounter, draw, logged=False)
        fight = load_state(self.encounter, self.state, draw, None)
        for fighter in fight.fighters:
            fighter.dealt, fighter.has_fallen = 0, False
        return fight

    def duel(self, changes: Json) -> Fight:
        """The fight for working out one attack at no range, with some switches changed."""
        fight = self.begin()
        fight.ground = None
        if changes:
            fight.rules = changed_rules(fight.rules, changes)
            for fighter in fight.fighters:
                fighter.change(rules=fight.rules)
        return fight


def _is_in_mid_attack(fighter: Fighter) -> bool:
    """Whether a die has been rolled against its target, with more to come of that."""
    acts = [act for act in fighter.turn.acts if act.blows and not act.void]
    return any(act.struck or act.blows[0].kind == LANDED or is_answered(act.answers) for act in acts)


@lru_cache(maxsize=6)
def read_subject(text: str) -> Scenario:
    """A run comes to a worker in many short batches, which should not each pay for reading it."""
    subject = json.loads(text)
    encounter = read_encounter(subject["encounter"], revision=subject.get("revision", REVISION))
    scenario = Scenario(varied(encounter, subject.get("rules")), subject.get("state"))
    if "width" in subject:
        scenario = scenario.in_width(subject["width"])
    return scenario.with_foes_who(subject["tactics"]) if "tactics" in subject else scenario


def party_of(encounter: Encounter) -> str:
    """The team whose fortunes the odds follow: the players', or else the first."""
    sides = [side for side in encounter.sides if side.combatants]
    return next((side for side in sides if side.players), sides[0]).team


def followed_in(fight: Fight) -> list[Fighter]:
    """Whose falls and deaths count: the party's characters who have not left, or else all of that team."""
    party = party_of(fight.encounter)
    allies = [each for each in fight.fighters if each.side.team == party and each.absent in (None, "due")]
    allies = [each for each in allies if not each.summoned]
    return [fighter for fighter in allies if fighter.side.entry.players] or allies


def has_players(encounter: Encounter) -> bool:
    return any(side.players and side.combatants for side in encounter.sides)


def party_name(encounter: Encounter, lang: str) -> str:
    """What a sentence calls that team."""
    return say("odds.the_party", lang) if has_players(encounter) else party_of(encounter)


def changed_rules(rules: Rules, changes: Json) -> Rules:
    """Other rules: a preset, switches, or both. The armour scale is only notation, so it stays."""
    kept = {} if "preset" in changes else {name: getattr(rules, name) for name in SWITCHES}
    changed = read_rules(kept | changes)
    return replace(changed, armour=rules.armour, slots=changed.slots or rules.slots)


def varied(encounter: Encounter, changes: Json | None = None, targeting: str | None = None) -> Encounter:
    """The encounter under other rules or tactics. Its `source` says so too, so its fights can be opened."""
    source = dict(encounter.source)
    if changes:
        rules = changed_rules(encounter.rules, changes)
        slots = {str(iteratives): list(row) for iteratives, row in rules.slots.items()}
        source["rules"] = {name: getattr(rules, name) for name in SWITCHES} | {"slots": slots}
    if targeting:
        source["targeting"] = targeting
    return read_encounter(source, revision=encounter.revision) if changes or targeting else encounter


def for_the_odds(encounter: Encounter, targeting: str | None) -> Encounter:
    """The odds are played under `fair`, unless the asker or the encounter names a targeting."""
    return varied(encounter, targeting=targeting or encounter.source.get("targeting") or "fair")


def fighter_named(fight: Fight, name: str) -> Fighter:
    """A creature by its name, or the first of a group by the group's, in any case and width."""
    known = {fighter.entry.name: fighter for fighter in reversed(fight.fighters)}
    known |= {fighter.name: fighter for fighter in fight.fighters}
    found = known.get(name) or next((f for other, f in known.items() if plain(other) == plain(name)), None)
    if found is None:
        raise InputError("odds.error.unknown_name", text=shown(name), nearest=nearest(name, known))
    return found
