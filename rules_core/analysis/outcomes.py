"""Which of a round's blows land, and how hard: the engine's own rolls, made with every face in turn."""

from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping, Sequence, Set
from dataclasses import dataclass
from fractions import Fraction
from math import gcd, lcm
from typing import NamedTuple, TypeVar

from icepool import Die

from rules_core.attack.blows import GLANCING, LANDED, POOLED, UNLISTED, Blow
from rules_core.attack.checks import Check
from rules_core.attack.d20 import FACES
from rules_core.attack.full_attack import roll_full_attack
from rules_core.attack.matchup import Matchup, matchup_for
from rules_core.attack.profile import Profile, changed
from rules_core.attack.rolls import Purpose, roll_to_hit
from rules_core.fight.ammunition import within_ammunition
from rules_core.fight.dice import DiceSource
from rules_core.fight.resolve.full_attack import lands_a_blow, prepare
from rules_core.fight.round.placing import routines_owed
from rules_core.fight.round.turns import leaves_one_attack, one_attack
from rules_core.fight.state import Fight, Fighter

MISSED = 0
"""The multiplier of a blow that misses."""
OWN_DIE = -1
"""Stands for the multiplier of a blow that has yet to roll its own d20."""
_MOST_DICE = 11
"""A5 has no end. This many 20s in a row are rarer than the 1e-12 at which a distribution is cut."""
_ENDED_BY_A_BLOW = frozenset({"attack", "attack_roll"})
_WHOLE = 100
_D20 = dict.fromkeys(FACES, _WHOLE // len(FACES))

T = TypeVar("T", bound=Hashable)


class Swing(NamedTuple):
    matchup: Matchup
    multiplier: int


Way = tuple[tuple[Swing, ...], Fraction]
"""Some swings, and how likely they are beside the other ways."""


@dataclass(frozen=True, slots=True)
class Outcome:
    """One way the round can go: these swings, in order. Its chance is its share of all the weights."""

    swings: tuple[Swing, ...]
    weight: int = 1


def outcomes(fight: Fight, attacker: Fighter, target: Fighter) -> list[Outcome]:
    """Every way that a full attack can go. Separate attacks mostly have one, since each rolls for itself."""
    owed = tuple(b for routine in routines_owed(attacker) for b in routine if b.attack is not UNLISTED)
    if len(owed) > 1 and any(leaves_one_attack(each.numbers) for each in attacker.profile.conditions):
        owed = one_attack(attacker, owed)
    owed = within_ammunition(attacker, owed)
    if not owed or owed[0].kind != POOLED:
        return _weighted(_ways(attacker.profile, owed, target.profile))
    attack, found = prepare(fight, attacker, owed, target), []
    for hits, weight in _every_way(lambda dice: roll_full_attack(attack, dice)[0]).items():
        blows = [blow for hit in hits for blow in hit]
        if fight.rules.timing == "phased":
            # Each hit waits for its routine's slot (U14), and order matters to stun.
            blows.sort(key=lambda blow: blow.routine)
        endings = {"attack_roll"} if lands_a_blow(hits) else _ENDED_BY_A_BLOW
        ways = _ways(_after(attack, hit=False, endings=endings), blows, target.profile)
        found += [(swings, chance * weight) for swings, chance in ways]
    return _weighted(found)


def _ways(attacker: Profile, blows: Sequence[Blow], target: Profile) -> Iterator[Way]:
    """The blows as swings. While a bonus waits for the first hit, as a smite's does, each blow branches."""
    waiting: list[tuple[Profile, tuple[Swing, ...], Fraction]] = [(attacker, (), Fraction(1))]
    while waiting:
        attacker, swings, chance = waiting.pop()
        if len(swings) == len(blows):
            yield swings, chance
            continue
        blow = blows[len(swings)]
        matchup = matchup_for(attacker, blow, target)
        if blow.kind in (LANDED, GLANCING):
            results: Die[int] = Die([blow.critical])
        else:
            results = multipliers(matchup) if "hit" in matchup.firsts.values() else Die([OWN_DIE])
        for multiplier, share in results.items():
            later = _after(matchup, hit=multiplier != MISSED and blow.kind != GLANCING)
            odds = chance * Fraction(share, results.denominator())
            waiting.append((later, (*swings, Swing(matchup, multiplier)), odds))


def _after(matchup: Matchup, hit: bool, endings: Set[str] = _ENDED_BY_A_BLOW) -> Profile:
    """The attacker after a blow, without what the blow has ended or used up, such as being unseen."""
    attacker = matchup.attacker
    lasting = tuple(each for each in attacker.conditions if endings.isdisjoint(each.numbers.ends_on))
    if lasting == attacker.conditions and not matchup.firsts:
        return attacker
    used = (name for name, first in matchup.firsts.items() if hit or first == "attack")
    return changed(attacker, conditions=lasting, past_first=tuple(sorted({*attacker.past_first, *used})))


def _weighted(ways: Iterable[Way]) -> list[Outcome]:
    listed = list(ways)
    common = lcm(*(chance.denominator for _, chance in listed))
    return [Outcome(swings, int(chance * common)) for swings, chance in listed]


def multipliers(matchup: Matchup) -> Die[int]:
    """The multiplier of a blow with a d20 of its own."""
    return Die(_every_way(lambda dice: roll_to_hit(matchup, dice)[0]))


class _Faces(DiceSource):
    """Shows the given faces, and after them 1s, which end any run of rolls."""

    def __init__(self, faces: Sequence[int]) -> None:
        self._given = list(reversed(faces))
        self.wanted: Mapping[int, int] = {}
        """For the first die that was not given: its faces, each with its chance in a hundred."""

    def d20(self, purpose: Purpose, matchup: Matchup) -> int:
        return self._next(_D20)

    def check(self, purpose: Purpose, check: Check) -> int:
        """All that matters is whether it passes, so one face stands for each verdict."""
        faces = range(1, check.sides + 1)
        alike = ([face for face in faces if check.passes(face) == passes] for passes in (True, False))
        return self._next({some[0]: len(some) * _WHOLE // check.sides for some in alike if some})

    def _next(self, faces: Mapping[int, int]) -> int:
        if self._given:
            return self._given.pop()
        self.wanted = self.wanted or faces
        return 1


def _every_way(roll: Callable[[DiceSource], T]) -> dict[T, int]:
    """Each result of a roll, with its weight."""
    weights = Counter[T]()
    waiting: list[tuple[tuple[int, ...], int]] = [((), _WHOLE**_MOST_DICE)]
    while waiting:
        faces, weight = waiting.pop()
        result = roll(dice := _Faces(faces))
        if dice.wanted and len(faces) < _MOST_DICE:
            waiting += [((*faces, face), weight * share // _WHOLE) for face, share in dice.wanted.items()]
        else:
            weights[result] += weight
    common = gcd(*weights.values())
    return {result: weight // common for result, weight in weights.items()}
