"""Playing many fights and counting how they end."""

from collections import Counter
from dataclasses import dataclass, field
from itertools import zip_longest
from typing import NamedTuple

from rules_core.analysis.scenario import Scenario, fight_seed, followed_in, party_of, varied
from rules_core.encounter.model import Combatant, Json
from rules_core.encounter.supplies import AMMUNITION
from rules_core.fight.dice import DiceSource
from rules_core.fight.play import play
from rules_core.fight.roster import discard
from rules_core.fight.spending import supplies
from rules_core.fight.state import Fighter
from rules_core.table.entered import EnteredDice, has_entered_dice

USUAL_FIGHTS = 9_604
"""Enough to know any chance within one point, 19 times in 20."""
_FIGHTS_FOR_TIES = 10


class Ending(NamedTuple):
    winner: str | None
    rounds: int
    fallen: int
    """How many of the party fell. From a fight under way, only what is still to happen counts."""
    dead: int
    """Those whom a beaten party leaves lying are among them."""


@dataclass
class Tally:
    """Whole numbers only, so tallies add up alike in any order. Nothing is kept of a single fight."""

    endings: dict[Ending, tuple[int, int]] = field(default_factory=dict)
    """How often each came, and the index of the first fight that ended so."""
    up: list[int] = field(default_factory=list)
    """For each fighter, the fights at whose end it had hit points left."""
    alive: list[int] = field(default_factory=list)
    dealt: list[int] = field(default_factory=list)
    falls: Counter[tuple[int, str, str]] = field(default_factory=Counter)
    """The party's first falls: by who fell, to which creature, and to which of its effects if any."""
    hp_held: int = 0
    hp_lost: int = 0
    powers_used: int = 0
    """With the two before, the party's totals. Only powers with a limit count."""

    @property
    def fights(self) -> int:
        return sum(count for count, _ in self.endings.values())

    @property
    def deaths(self) -> int:
        """The fights in which one of the party died."""
        return sum(count for ending, (count, _) in self.endings.items() if ending.dead)

    def wins(self, team: str | None) -> int:
        return sum(count for ending, (count, _) in self.endings.items() if ending.winner == team)

    def __add__(self, other: "Tally") -> "Tally":
        endings = dict(self.endings)
        for ending, (count, first) in other.endings.items():
            before, earliest = endings.get(ending, (0, first))
            endings[ending] = before + count, min(first, earliest)
        pairs = ((self.up, other.up), (self.alive, other.alive), (self.dealt, other.dealt))
        up, alive, dealt = ([a + b for a, b in zip_longest(*pair, fillvalue=0)] for pair in pairs)
        spent = (a + b for a, b in zip(self._spent, other._spent, strict=True))
        return Tally(endings, up, alive, dealt, self.falls + other.falls, *spent)

    @property
    def _spent(self) -> list[int]:
        return [self.hp_held, self.hp_lost, self.powers_used]

    def to_json(self) -> Json:
        return {
            "endings": [[*ending, *seen] for ending, seen in self.endings.items()],
            "up": self.up,
            "alive": self.alive,
            "dealt": self.dealt,
            "falls": [[*fall, count] for fall, count in self.falls.items()],
            "spent": self._spent,
        }

    @classmethod
    def from_json(cls, data: Json) -> "Tally":
        endings = {Ending(*ending): (count, first) for *ending, count, first in data["endings"]}
        falls = Counter({(id, by, means): count for id, by, means, count in data.get("falls", ())})
        return cls(endings, data["up"], data["alive"], data["dealt"], falls, *data.get("spent", ()))


def simulate(scenario: Scenario, seed: int, fights: int, first: int = 0) -> Tally:
    """Play fights number `first` onwards of the run that has this seed."""
    start = scenario.begin()
    followed = [fighter.id for fighter in followed_in(start)]
    party = party_of(scenario.encounter)
    casters = [(fighter.id, _uses(fighter)) for fighter in start.with_powers if fighter.id in followed]
    source = EnteredDice if has_entered_dice(start) else DiceSource
    up, alive, dealt = ([0] * len(start.fighters) for _ in range(3))
    endings: dict[tuple[str | None, int, int, int], tuple[int, int]] = {}
    falls: dict[tuple[int, tuple[Combatant | None, str] | None], int] = {}
    hp_held = hp_lost = powers_used = 0
    for index in range(first, first + fights):
        dice = source(fight_seed(seed, index))
        fight = scenario.begin(dice)
        fighters = fight.fighters
        living = [(fighter, fighter.hp) for id in followed if not (fighter := fighters[id]).dead]
        play(fight, dice)
        # A beaten party has nobody left to bind or carry off its fallen, so they are as good as dead.
        is_beaten = fight.winner not in (None, party)
        abandoned = {each.id for each, _ in living if each.hp <= 0 and not each.absent} if is_beaten else ()
        # A latecomer is not in every fight, and so has no figures of its own.
        for fighter in fighters[: len(up)]:
            if fighter.dealt:
                dealt[fighter.id] += fighter.dealt
            if not (fighter.dead or fighter.id in abandoned):
                alive[fighter.id] += 1
                up[fighter.id] += fighter.hp > 0
        fallen = dead = 0
        for fighter, hp in living:
            if hp > 0:
                hp_held += hp
                if fighter.hp < hp:
                    hp_lost += hp - fighter.hp if fighter.hp > 0 else hp
            is_lost = fighter.dead or fighter.id in abandoned
            if fighter.has_fallen or is_lost:
                fallen += 1
                dead += is_lost
                fall = fighter.id, fighter.felled_by
                falls[fall] = falls.get(fall, 0) + 1
        for id, before in casters:
            powers_used += _uses(fighters[id]) - before
        ending = fight.winner, fight.round, fallen, dead
        count, earliest = endings.get(ending) or (0, index)
        endings[ending] = count + 1, earliest
        discard(fight)
    by_name = Counter[tuple[int, str, str]]()
    for (id, cause), count in falls.items():
        by, means = cause or (None, "")
        by_name[id, by.name if by else "", means] += count
    named = {Ending(*ending): seen for ending, seen in endings.items()}
    return Tally(named, up, alive, dealt, by_name, hp_held, hp_lost, powers_used)


def _uses(fighter: Fighter) -> int:
    used = fighter.marks.used
    if not used:
        return 0
    renewed = {each.name for each in fighter.profile.powers if each.is_once_a_fight}
    limited = supplies(fighter).keys() - renewed
    return sum([times for name, times in used.items() if name in limited and not name.startswith(AMMUNITION)])


def ties_decide(scenario: Scenario, seed: int, fights: int) -> bool:
    """Whether `spread` settled a tie by listed order in the first fights. `fair` draws only for a tie."""
    if scenario.encounter.targeting != "spread":
        return False
    fair = Scenario(varied(scenario.encounter, targeting="fair"), scenario.state)

    def next_draw(played: Scenario, index: int) -> float:
        dice = DiceSource(fight_seed(seed, index))
        play(played.begin(dice), dice)
        return dice.draw()

    return any(next_draw(scenario, n) != next_draw(fair, n) for n in range(min(fights, _FIGHTS_FOR_TIES)))
