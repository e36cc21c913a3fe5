"""The single-roll full attack (U1-U14): what one d20 can land, and how much of it does."""

from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import groupby

from rules_core.attack.blows import GLANCING, LANDED, POOLED, Blow, Routine
from rules_core.attack.d20 import D20, Called, threatens

MISS = -1
NEAR_MISS = 0
BAND = 5
REROLL_BONUS = 2
TRUE_STRIKE_BONUS = 20


@dataclass(frozen=True, slots=True)
class Ladder:
    """What each further hit lands."""

    hits: tuple[Routine, ...]
    lead: Blow
    """The blow whose bonus the die takes."""
    near_miss: Blow
    """What a miss by 5 or less lands: a glancing blow, or one primary natural attack."""
    rule: str
    lowest_threat: int
    """No lower die can be critical."""


@lru_cache(maxsize=4096)
def ladder_for(owed: Routine, multi_attacks: bool, has_bab: bool) -> Ladder:
    """The ladder for the blows that a combatant is still owed."""
    landed = [replace(blow, kind=LANDED) for blow in owed]
    own = [blow for blow in landed if not blow.hasted] or landed
    hasted = [(blow,) for blow in landed if blow not in own]
    if multi_attacks:
        routines = [tuple(group) for _, group in groupby(own, lambda blow: blow.routine)]
        return _ladder(routines + hasted, own, "U14")
    if all(blow.attack.natural for blow in own):
        return _natural_ladder(own, hasted)
    if not has_bab:
        return _ladder([tuple(own), *hasted], own, "U7" if any(blow.off_hand for blow in own) else "U2")
    weapons = [blow for blow in landed if not blow.attack.natural]
    main = [blow for blow in weapons if not blow.off_hand] or weapons
    beside = [blow for blow in weapons if blow not in main]
    hits = [(blow, *(off for off in beside if off.swing == k)) for k, blow in enumerate(main)]
    hits += [(blow,) for blow in landed if blow.attack.natural]
    return _ladder(hits, weapons, "U7" if beside else "U2")


def _ladder(hits: list[Routine], bonus_from: list[Blow], rule: str, lands: Blow | None = None) -> Ladder:
    aimed = tuple(tuple(replace(blow, aim=k) for blow in hit) for k, hit in enumerate(hits))
    primary_weapon = next((blow for blow in hits[0] if not blow.off_hand), hits[0][0])
    near_miss = replace(lands, aim=0) if lands else replace(primary_weapon, kind=GLANCING, aim=0)
    lead = replace(min(bonus_from, key=lambda blow: blow.bonus), kind=POOLED)
    return Ladder(aimed, lead, near_miss, rule, min(blow.attack.threat for hit in hits for blow in hit))


def _natural_ladder(blows: list[Blow], hasted: list[tuple[Blow]]) -> Ladder:
    """Natural attacks as hits (rule U8), with the most damaging first, as automatic play chooses."""
    blows = sorted(blows, key=lambda blow: -blow.attack.mean_damage)
    primaries = [blow for blow in blows if blow.attack.natural == "primary"]
    if len(blows) < 3:
        return _ladder([*((blow,) for blow in blows), *hasted], primaries or blows, "U8.few")
    hits = [tuple(primaries[k : k + 2]) for k in range(0, len(primaries), 2)]
    hits += [(blow,) for blow in blows if blow not in primaries]
    hits.sort(key=lambda hit: -sum(blow.attack.mean_damage for blow in hit))
    return _ladder([*hits, *hasted], primaries or blows, "U8", primaries[0] if primaries else None)


def hits_scored(die: D20, needs: int, most: int, penalty: int = 0, true_strike: bool = False) -> int:
    """`MISS`, `NEAR_MISS` or a number of hits (rule U1).

    `needs` counts every bonus, *true strike* included. `penalty` is for moving, and never costs the
    first hit (U12).
    """
    if isinstance(die, Called) and die.verdict:
        return {"miss": MISS, "glancing": NEAR_MISS}.get(die.verdict, min(die.hits, most))
    if die == 1:
        return MISS
    margin = int(die) - needs
    hits = 1 + max(0, margin - penalty) // BAND if margin >= 0 else NEAR_MISS if margin >= -BAND else MISS
    if die == 20:
        hits = max(hits, 1)
    if true_strike:
        hits = min(hits, max(0, hits_scored(die, needs + TRUE_STRIKE_BONUS, most, penalty)) + 1)
    return min(hits, most)


def move_penalty(feet: int, acrobatics: int, spring_attack: bool) -> int:
    """What moving takes off the hits beyond the first (rule U12)."""
    steps = max(0, feet - 1) // 5
    return max(2 * steps, (4 if spring_attack else 5) * steps - max(0, acrobatics) // 5)


Place = tuple[int, int]
"""A blow among the hits: which hit, and which blow of it."""


def threats(hits: tuple[Routine, ...], die: D20, rule: str) -> list[Place]:
    """The blows that could be critical, in the order that automatic play prefers."""
    if rule == "U14":
        return [(0, 0)] if threatens(die, hits[0][0].attack.threat) else []
    return [
        (h, b)
        for h, hit in enumerate(hits)
        for b, blow in enumerate(hit)
        if threatens(die, blow.attack.threat)
    ]


def criticals(
    hits: tuple[Routine, ...], threatened: list[Place], confirming_die: D20, rule: str
) -> list[Place]:
    """U6, U7 and U14: the blows that a confirmed threat makes critical, the first of `threatened`
    among them.
    """
    h, b = first = threatened[0]
    if rule == "U7":
        return [first, *[(i, j) for i, j in threatened if hits[i][j].off_hand != hits[h][b].off_hand][:1]]
    if len(hits) < 2 or not threatens(confirming_die, hits[h][b].attack.threat):
        return [first]
    return [first, next((place for place in threatened if place[0] != h), (0 if h else 1, 0))]
