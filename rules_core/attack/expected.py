"""What a round of attacks can be expected to do, for choosing between weapons. It rolls nothing."""

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from rules_core.attack.blows import GLANCING, POOLED, UNLISTED, Blow, Routine
from rules_core.attack.d20 import FACES
from rules_core.attack.full_attack import Adjustments, full_attack_for
from rules_core.attack.matchup import Matchup, matchup_for
from rules_core.attack.profile import Profile
from rules_core.attack.routines import hindered, touch_blow
from rules_core.attack.single_roll import NEAR_MISS
from rules_core.encounter.model import Attack
from rules_core.ground.reach import NO_PENALTY, Penalty


class Expected(NamedTuple):
    """The means for one round."""

    hits: float
    damage: float
    riders: tuple[tuple[Attack, float], ...]
    """Each attack that has `on_hit` effects, and how often it delivers them."""


class _Landing(NamedTuple):
    matchup: Matchup
    times: float
    damage: float
    """Of one hit, with its chance of being critical."""


@lru_cache(maxsize=8192)
def expected_round(attacker: Profile, target: Profile, penalty: Penalty = NO_PENALTY) -> Expected:
    """A round's full attack with the weapons in hand, or as much of it as conditions leave."""
    hits = damage = 0.0
    delivered: dict[Attack, float] = {}
    for blows, share in _rounds(attacker):
        for matchup, times, of_a_hit in _landings(attacker, blows, target, penalty):
            attack, times = matchup.blow.attack, times * share
            hits, damage = hits + times, damage + times * of_a_hit
            if attack.on_hit and matchup.blow.kind != GLANCING and matchup.delivers(round(of_a_hit)):
                delivered[attack] = delivered.get(attack, 0) + times
    riders = tuple((attack, _rider_times(attack, times)) for attack, times in delivered.items())
    return Expected(hits, damage, riders)


@lru_cache(maxsize=4096)
def needs_less_than_20(attacker: Profile, target: Profile, penalty: Penalty) -> bool:
    return matchup_for(attacker, hindered(attacker.loadout.single, penalty), target).needs < 20


def chance_to_touch(user: Profile, to_hit: int, target: Profile) -> float:
    """With a power's ray or touch."""
    return _swing(matchup_for(user, touch_blow(user.entry, to_hit), target)).times


def _rounds(attacker: Profile) -> Iterator[tuple[Routine, float]]:
    """The blows of a round, and the share of rounds that have them. A fractional rate has two kinds."""
    loadout, numbers = attacker.loadout, [each.numbers for each in attacker.influences]
    share = float(loadout.slow_rate or 1) / (1 + any(each.every_second_round for each in numbers))
    whole, part = divmod(loadout.rate, 1)
    if any(each.one_attack or each.rising == "one_attack" for each in numbers):
        yield (loadout.lone,), share
        return
    yield sum(loadout.full_attack(whole), ()), share * float(1 - part)
    if part:
        yield sum(loadout.full_attack(whole + 1), ()), share * float(part)


def _rider_times(attack: Attack, hits: float) -> float:
    """Roughly, since a rend needs several hits at once and a hug a high die (rule E1)."""
    if attack.needs_hits > 1:
        hits = min(1.0, hits / attack.needs_hits) ** attack.needs_hits
    return min(hits, attack.count * (21 - attack.needs_roll) / 20) if attack.needs_roll > 1 else hits


def _landings(attacker: Profile, blows: Routine, target: Profile, penalty: Penalty) -> list[_Landing]:
    if blows[0].kind != POOLED:
        return [_swing(matchup_for(attacker, hindered(blow, penalty), target)) for blow in blows]
    attack = full_attack_for(attacker, blows, (target,), Adjustments(ground=penalty))

    def landed(blow: Blow, times: float) -> _Landing:
        matchup = matchup_for(attacker, blow, target)
        return _Landing(
            matchup, times, matchup.glancing_damage if blow.kind == GLANCING else _of_a_hit(matchup)
        )

    if attack.automatic:
        return [landed(blow, 1) for hit in attack.ladder.hits for blow in hit]
    scored, a_face = [attack.hits(die) for die in FACES], (1 - attack.miss_chance / 100) / len(FACES)
    return [landed(attack.ladder.near_miss, a_face * scored.count(NEAR_MISS))] + [
        landed(blow, a_face * sum(hits > earlier for hits in scored))
        for earlier, hit in enumerate(attack.ladder.hits)
        for blow in hit
    ]


@lru_cache(maxsize=1024)
def _swing(matchup: Matchup) -> _Landing:
    if matchup.needs_no_die:
        return _Landing(matchup, 1, _of_a_hit(matchup))
    hits, threats = matchup.hitting_faces / len(FACES), matchup.critical_faces / len(FACES)
    more = hits * (matchup.blow.attack.multiplier - 1) if matchup.criticals == "confirmed" else 1
    return _Landing(
        matchup, hits * (1 - matchup.miss_chance / 100), _of_a_hit(matchup) * (1 + threats * more / hits)
    )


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
    return damage
