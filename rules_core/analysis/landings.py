"""Which of a round's blows land, and how hard: the engine's rules for the d20, mapped over every face."""

from dataclasses import dataclass
from typing import NamedTuple

from icepool import Die, d20

from rules_core.attack import single_roll
from rules_core.attack.blows import POOLED, UNLISTED, Blow
from rules_core.attack.rolls import doubles, is_natural, lands, threatens
from rules_core.attack.single_roll import Place
from rules_core.fight.declare import routines_owed
from rules_core.fight.full_attack import prepare
from rules_core.fight.state import Fight, Fighter

MISSED = 0
"""The multiplier of a blow that misses."""
OWN_DIE = -1
"""Stands for the multiplier of a blow that has yet to roll its own d20."""

_TWENTIES: Die[int] = d20.map(lambda die: int(is_natural(die, 20))).simplify()
# A5 has no end. Ten further 20s in a row are rarer than the 1e-12 at which a distribution is cut.
_DOUBLED = 2 + _TWENTIES.explode([1], depth=9)


class Swing(NamedTuple):
    blow: Blow
    multiplier: int


@dataclass(frozen=True, slots=True)
class Landing:
    """One way the round can go: these swings, in order. Its chance is its share of all the weights."""

    swings: tuple[Swing, ...]
    weight: int = 1


def landings(fight: Fight, attacker: Fighter, target: Fighter) -> list[Landing]:
    """Every way that a full attack can go. Separate attacks have one, since each rolls for itself."""
    owed = tuple(b for routine in routines_owed(fight, attacker) for b in routine if b.attack is not UNLISTED)
    if owed and owed[0].kind == POOLED:
        return _single_roll(fight, attacker, owed, target)
    return [Landing(tuple(Swing(blow, OWN_DIE) for blow in owed))]


def multipliers(blow: Blow, needs: int, criticals: str) -> Die[int]:
    """The multiplier of a blow with a d20 of its own."""

    def outcome(die: int) -> int | Die[int]:
        if not lands(die, needs):
            return MISSED
        if criticals == "confirmed" and threatens(die, blow.attack.threat):
            return d20.map(lambda second: blow.attack.multiplier if lands(second, needs) else 1, star=False)
        return _DOUBLED if criticals == "doubling" and doubles(die, needs) else 1

    return d20.map(outcome, star=False).simplify()


Scored = tuple[int, tuple[tuple[Place, int], ...]]
"""The hits scored, and the multiplier of each blow that is critical."""


def _single_roll(fight: Fight, attacker: Fighter, owed: tuple[Blow, ...], target: Fighter) -> list[Landing]:
    attack, criticals = prepare(fight, attacker, owed, target), fight.rules.criticals
    ladder, needs = attack.ladder, attack.needs

    def outcome(die: int) -> Scored | Die[Scored]:
        scored = attack.hits(die)
        hits = ladder.hits[: max(0, scored)]
        if hits and criticals == "doubling" and doubles(die, needs):
            return _DOUBLED.map(lambda multiplier: (scored, (((0, 0), multiplier),)), star=False)
        threatened = single_roll.threats(hits, die, ladder.rule) if hits and criticals == "confirmed" else []

        def confirmed(second: int) -> Scored:
            places = (
                single_roll.criticals(hits, threatened, second, ladder.rule) if lands(second, needs) else []
            )
            return scored, tuple(((h, b), hits[h][b].attack.multiplier) for h, b in places)

        return d20.map(confirmed, star=False) if threatened else (scored, ())

    def swings(scored: int, critical: dict[Place, int]) -> tuple[Swing, ...]:
        hits = ((ladder.near_miss,),) if scored == single_roll.NEAR_MISS else ladder.hits[: max(0, scored)]
        found = [
            Swing(blow, critical.get((h, b), 1)) for h, hit in enumerate(hits) for b, blow in enumerate(hit)
        ]
        if fight.rules.timing == "phased":
            # Each hit waits for its routine's slot (U14), and order matters to stun.
            found.sort(key=lambda swing: swing.blow.routine)
        return tuple(found)

    outcomes: Die[Scored] = d20.map(outcome, star=False).simplify()
    return [
        Landing(swings(scored, dict(critical)), weight) for (scored, critical), weight in outcomes.items()
    ]
