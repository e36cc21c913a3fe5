"""A whole fight, played automatically."""

from dataclasses import dataclass, field

from rules_core.encounter.model import Encounter
from rules_core.fight.dice import DiceSource
from rules_core.fight.events import Event
from rules_core.fight.play import play
from rules_core.fight.roster import new_fight
from rules_core.fight.script import ScriptedDice, load_script
from rules_core.fight.state import Fight, Fighter
from rules_core.ground.reach import IN_MELEE


@dataclass(frozen=True)
class Result:
    log: list[Event]
    """Every event, in order."""
    hp: dict[str, int]
    """Each combatant's hit points at the end, by name."""
    winner: str | None
    """The team left standing. None for a draw, or a fight that was stopped."""
    rounds: int
    seed: int
    name: str
    """The encounter's."""
    dead: dict[str, bool] = field(default_factory=dict)
    conditions: dict[str, list[str]] = field(default_factory=dict)
    """By name, the keys of those that each has at the end."""
    at: dict[str, int | None] = field(default_factory=dict)
    """By name, each one's place on the ground at the end. None with no ground."""
    rank: dict[str, str | None] = field(default_factory=dict)
    """By name, `front` or `behind` for those who end in a melee on a ground."""


def run(encounter: Encounter, seed: int, script: object = None, rounds: int | None = None) -> Result:
    """Play a fight to its end, or for `rounds`. `script` is a script file's JSON."""
    dice = DiceSource(seed) if script is None else ScriptedDice(seed)
    fight = new_fight(encounter, dice.draw)
    if isinstance(dice, ScriptedDice):
        load_script(fight, dice, script)
    play(fight, dice, rounds)
    return Result(
        fight.log or [],
        {f.name: f.hp for f in fight.fighters},
        fight.winner,
        fight.round,
        seed,
        encounter.name,
        {f.name: f.dead for f in fight.fighters},
        {f.name: condition_keys(f) for f in fight.fighters},
        {f.name: place_of(fight, f) for f in fight.fighters},
        {f.name: melee_rank(fight, f) for f in fight.fighters},
    )


def place_of(fight: Fight, fighter: Fighter) -> int | None:
    return fighter.at if fight.ground else None


def melee_rank(fight: Fight, fighter: Fighter) -> str | None:
    return fighter.rank if fight.ground and fighter.rank in IN_MELEE else None


def condition_keys(fighter: Fighter) -> list[str]:
    return [each.influence.name for each in fighter.conditions if not each.from_order]
