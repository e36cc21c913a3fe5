"""What a round of attacks can be expected to do, for choosing between weapons. It rolls nothing."""

from functools import lru_cache

from rules_core.attack.blows import GLANCING, POOLED, UNLISTED, Blow, Routine
from rules_core.attack.d20 import FACES, lands
from rules_core.attack.full_attack import Adjustments, full_attack_for
from rules_core.attack.matchup import Matchup, matchup_for
from rules_core.attack.profile import Profile
from rules_core.attack.routines import hindered
from rules_core.attack.single_roll import NEAR_MISS
from rules_core.ground.reach import NO_PENALTY, Penalty

_RIDER_WORTH = 3.0
"""Hit points that a rider counts as, so that an attack with no damage of its own is still worth making."""


@lru_cache(maxsize=4096)
def expected_damage(attacker: Profile, target: Profile, penalty: Penalty = NO_PENALTY) -> float:
    """Of a round's full attack with the weapons in hand, over the cycle of any fractional rate."""
    loadout = attacker.loadout
    whole, part = divmod(loadout.rate, 1)
    damage = _of_routines(attacker, loadout.full_attack(whole), target, penalty)
    if part:
        more = _of_routines(attacker, loadout.full_attack(whole + 1), target, penalty)
        damage += float(part) * (more - damage)
    return damage * float(loadout.slow_rate or 1)


@lru_cache(maxsize=4096)
def needs_less_than_20(attacker: Profile, target: Profile, penalty: Penalty) -> bool:
    return matchup_for(attacker, hindered(attacker.loadout.single, penalty), target).needs < 20


def _of_routines(
    attacker: Profile, routines: tuple[Routine, ...], target: Profile, penalty: Penalty
) -> float:
    blows = sum(routines, ())
    if blows[0].kind != POOLED:
        matchups = (matchup_for(attacker, hindered(blow, penalty), target) for blow in blows)
        return sum(_hits_a_swing(matchup) * _of_a_hit(matchup) for matchup in matchups)
    attack = full_attack_for(attacker, blows, (target,), Adjustments(ground=penalty))

    def landed(blow: Blow) -> float:
        matchup = matchup_for(attacker, blow, target)
        return matchup.glancing_damage if blow.kind == GLANCING else _of_a_hit(matchup)

    by_hit = [sum(map(landed, hit)) for hit in attack.ladder.hits]
    if attack.automatic:
        return sum(by_hit)
    near_miss, scored = landed(attack.ladder.near_miss), map(attack.hits, FACES)
    total = sum(near_miss if hits == NEAR_MISS else sum(by_hit[: max(0, hits)]) for hits in scored)
    return total / len(FACES) * (1 - attack.miss_chance / 100)


def _hits_a_swing(matchup: Matchup) -> float:
    """A critical counts as its multiplier."""
    if matchup.automatic:
        return 1.0
    hits = sum(lands(die, matchup.needs) for die in FACES) / len(FACES)
    threats = sum(map(matchup.threatened_by, FACES)) / len(FACES)
    more = hits * (matchup.blow.attack.multiplier - 1) if matchup.criticals == "confirmed" else 1
    return (hits + threats * more) * (1 - matchup.miss_chance / 100)


def _of_a_hit(matchup: Matchup) -> float:
    attack = matchup.blow.attack
    if attack is UNLISTED or matchup.harmless:
        return 0.0
    damage = sum(matchup.extra_damage(extra, round(extra.dice.mean)) for extra in matchup.extras) + 0.0
    if dice := matchup.dice:
        sneak = round(sum(extra.dice.mean for extra in matchup.extras if extra.precise))
        # Damage reduction takes more from the mean than from the spread, so some totals are tried.
        totals = range(dice.minimum, dice.maximum + 1, 1 + (dice.maximum - dice.minimum) // 24)
        damage += sum(
            matchup.weapon_damage(each + matchup.damage_modifier, 1, sneak=sneak) for each in totals
        ) / len(totals)
    return damage + _RIDER_WORTH * bool(attack.on_hit and matchup.delivers(round(damage)))
