"""Making the single roll: the hits that each face scores, and which of them are critical."""

from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple, NotRequired, TypedDict

from rules_core.attack import single_roll
from rules_core.attack.blows import GLANCING, Blow, Routine
from rules_core.attack.d20 import D20, AttackRoll, Called, doubles
from rules_core.attack.matchup import Matchup, matchup_for
from rules_core.attack.profile import Profile
from rules_core.attack.rolls import Asker, Purpose, concealment, confirm, double, reroll, strike_the_helpless
from rules_core.attack.routines import hindered
from rules_core.attack.single_roll import BAND, MISS, NEAR_MISS, Place
from rules_core.ground.reach import NO_PENALTY, Penalty

Hits = tuple[Routine, ...]
Band = TypedDict("Band", {"from": int, "hits": int, "glancing": NotRequired[int], "weapon": NotRequired[str]})


class Adjustments(NamedTuple):
    """What an order brings to the roll. A reroll is 1 if it helps and -1 if it hinders."""

    one_reroll: int = 0
    reroll_all: int = 0
    move_penalty: int = 0
    ground: Penalty = NO_PENALTY


class FullAttack(Matchup):
    """The matchup of the blow whose bonus the die takes, against the hardest of the targets to hit (U5)."""

    def __init__(
        self, attacker: Profile, owed: Routine, targets: tuple[Profile, ...], adjustments: Adjustments
    ) -> None:
        self.ladder = single_roll.ladder_for(
            owed, attacker.loadout.multi_attacks, attacker.entry.bab is not None
        )
        self.most, self.adjustments = len(self.ladder.hits), adjustments
        self.near_miss = matchup_for(attacker, self.ladder.near_miss, targets[0])
        lead = hindered(self.ladder.lead, adjustments.ground)
        if adjustments.one_reroll:
            lead = lead.plus("reroll", single_roll.REROLL_BONUS * adjustments.one_reroll, "U10.once")
        if adjustments.reroll_all:
            lead = replace(lead.plus("", 0, "U10.all"), reroll=adjustments.reroll_all)
        named = targets if self.most > 1 else targets[:1]
        super().__init__(
            attacker, lead, max(named, key=lambda foe: _hardness(matchup_for(attacker, lead, foe)))
        )
        self.by_die: dict[int, tuple[Hits, AttackRoll]] = {}
        """The rolls that have been worked out already, and needed no further die or choice."""
        self.minds_the_die = any(blow.attack.needs_roll > 1 for hit in self.ladder.hits for blow in hit)
        """Whether a rider depends on the natural die."""

    def hits(self, die: D20) -> int:
        penalty = self.adjustments.move_penalty
        return single_roll.hits_scored(die, self.needs, self.most, penalty, self.true_strike)

    def bands(self) -> list[Band]:
        """The lowest total for a near miss, and for each number of hits."""
        found: list[Band] = []
        die = self.needs - BAND
        while not found or found[-1]["hits"] < self.most:
            hits = self.hits(Called(die))
            if not found or hits > found[-1]["hits"]:
                found.append({"from": die + self.bonus, "hits": hits})
            die += 1
        if self.near_miss.blow.kind == GLANCING:
            found[0]["glancing"] = self.near_miss.glancing_damage
        else:
            found[0]["weapon"] = self.near_miss.blow.attack.name
        return found


def _hardness(matchup: Matchup) -> tuple[bool, int, int]:
    return not matchup.automatic, matchup.ac, matchup.miss_chance


full_attack_for = lru_cache(maxsize=4096)(FullAttack)


def roll_full_attack(attack: FullAttack, ask: Asker) -> tuple[Hits, AttackRoll]:
    if attack.automatic:
        landed = tuple(tuple(map(_automatic, hit)) for hit in attack.ladder.hits)
        return landed, strike_the_helpless(attack.most, ask)
    die, set_aside = ask.d20("attack", attack), None
    if type(die) is int and die in attack.by_die and not ask.by_hand:
        return attack.by_die[die]
    if attack.blow.reroll:
        die, set_aside = reroll(attack, ask, die)
    scored, veil = attack.hits(die), None
    if attack.miss_chance and scored != MISS:
        lost, veil = concealment(attack, ask)
        scored = MISS if lost else scored
    hits: Hits = ((attack.ladder.near_miss,),) if scored == NEAR_MISS else ()
    further: list[D20] = []
    if scored > 0:
        hits = _chosen_hits(attack, ask, scored)
        if isinstance(die, Called) or die >= attack.ladder.lowest_threat:
            hits, further = _with_criticals(attack, ask, hits, die)
    roll = hits, (max(0, scored), die, set_aside, further, veil)
    only_the_die = not (ask.by_hand or attack.blow.reroll or attack.miss_chance)
    if only_the_die and type(die) is int and die < attack.ladder.lowest_threat:
        attack.by_die[die] = roll
    return roll


def _chosen_hits(attack: FullAttack, ask: Asker, scored: int) -> Hits:
    """A creature that scores only some of its hits chooses which (rule U8)."""
    if attack.ladder.rule != "U8" or scored == attack.most or not ask.by_hand:
        return attack.ladder.hits[:scored]
    left, chosen = list(attack.ladder.hits), []
    for aim in range(scored):
        hit = left.pop(_pick(ask, "hit", [" + ".join(blow.attack.name for blow in hit) for hit in left]))
        chosen.append(tuple(replace(blow, aim=aim) for blow in hit))
    return tuple(chosen)


def _pick(ask: Asker, purpose: Purpose, labels: list[str]) -> int:
    options = list(dict.fromkeys(labels))
    return labels.index(options[ask.choose(purpose, options)]) if len(options) > 1 else 0


def _with_criticals(attack: FullAttack, ask: Asker, hits: Hits, die: D20) -> tuple[Hits, list[D20]]:
    multipliers: dict[Place, int] = {}
    further: list[D20] = []
    rule = attack.ladder.rule
    if attack.criticals == "doubling" and doubles(die, attack.needs):
        multipliers[0, 0], further = double(attack, ask, die)
    elif attack.criticals == "confirmed" and (threatened := single_roll.threats(hits, die, rule)):
        confirmed, further = confirm(attack, ask, die)
        if confirmed:
            if rule != "U7":
                pick = _pick(ask, "critical", [hits[h][b].attack.name for h, b in threatened])
                threatened.insert(0, threatened.pop(pick))
            places = single_roll.criticals(hits, threatened, further[0] if further else Called(0), rule)
            multipliers = {(h, b): hits[h][b].attack.multiplier for h, b in places}
    if multipliers:
        hits = tuple(
            tuple(_critical(blow, multipliers.get((h, b), 1)) for b, blow in enumerate(hit))
            for h, hit in enumerate(hits)
        )
    return hits, further


@lru_cache(maxsize=4096)
def _critical(blow: Blow, multiplier: int) -> Blow:
    return blow if multiplier == 1 else replace(blow, critical=multiplier)


@lru_cache(maxsize=512)
def _automatic(blow: Blow) -> Blow:
    return replace(blow, automatic=True)
