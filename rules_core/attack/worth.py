"""What effects and attacks can be expected to be worth, from their data alone (rule T4).

The work that depends only on profiles is done once, and leaves a `Gain`: a quick function of the target's
`Stake`, which is negative for harm. A new kind of effect needs one function here, and its row in `_GAINS`.
"""

from collections.abc import Callable, Iterable, Iterator
from functools import lru_cache
from math import inf, sqrt
from typing import Any, NamedTuple

from rules_core.attack import checks
from rules_core.attack.defences import damage_taken, shrugs_off, spared
from rules_core.attack.expected import chance_to_touch, expected_round
from rules_core.attack.losses import are_fatal, losses_with
from rules_core.attack.modifiers import Influence
from rules_core.attack.profile import Profile, changed, profile_for
from rules_core.attack.stake import Stake
from rules_core.encounter import effects
from rules_core.encounter.dice import Dice
from rules_core.encounter.effects import Effect, EffectKind
from rules_core.encounter.known.conditions import numbers_of
from rules_core.encounter.known.turning import undead_type_of
from rules_core.encounter.numbers import Numbers
from rules_core.encounter.powers import Power
from rules_core.encounter.summoned import summoned_entry
from rules_core.ground.reach import NO_PENALTY, Penalty

Gain = Callable[[Stake], float]
Opposition = tuple[Profile, ...]
"""A few kinds of creature that stand for all of somebody's foes."""

_USUAL_LENGTH = 4
"""Rounds that a fight is taken to last, where a weapon or a threat is judged apart from any fight."""
_USUAL_CATCH = 3
"""The most that an area is taken to catch, likewise."""
_SPREAD_OF_A_HIT = 0.7
_STAYS_IN_A_ZONE = 0.5
_WALLED_OFF = 2
"""The turns lost by a foe who is kept from closing. It is still there to be fought afterwards."""
_TO_BREAK_FREE = 2
"""The rounds that a web or the like is taken to hold."""
_PARTIAL = 0.75
"""A small change to a creature's blows counts for less than its share, since the fight thins out."""


class _Case(NamedTuple):
    """Who does something to whom."""

    user: Profile
    target: Profile
    tags: tuple[str, ...] = ()
    opposition: Opposition = ()
    """The target's foes. With none, a change to its numbers is judged by its weapons and the user's alone."""
    helps: bool = False
    """The user is its ally, and so has spent a round of the fight in giving this."""
    saved: bool = False
    weighing: str = ""
    """The condition whose later effects these are. Its removal by one of them is not weighed again."""
    walks_out: bool = False
    """These are a zone's effects on one who will leave it as soon as it can."""

    @property
    def circumstances(self) -> frozenset[str]:
        return self.user.entry.traits.union(self.tags)


def _nothing(stake: Stake) -> float:
    return 0.0


def _sum_of(parts: Iterable[tuple[float, Gain]]) -> Gain:
    """Gains, each with its chance."""
    live = [(chance, gain) for chance, gain in parts if chance and gain is not _nothing]
    if len(live) == 1 and live[0][0] == 1:
        return live[0][1]

    def total(stake: Stake) -> float:
        found = 0.0
        for chance, gain in live:
            found += chance * gain(stake)
        return found

    return total if live else _nothing


def _of_effects(listed: Iterable[Effect], case: _Case) -> Gain:
    touching = [effect for effect in listed if not (effect.on_user or spared(case.target, effect, case.tags))]
    gain = _sum_of((1, _GAINS[effect.kind](effect, case)) for effect in touching)
    # Nobody is felled twice.
    return gain if len(touching) < 2 or gain is _nothing else lambda stake: max(gain(stake), -stake.whole)


def _damage(effect: effects.Damage, case: _Case) -> Gain:
    dice = effect.dice
    # An even spread this wide has the same variance as the dice.
    spread = dice.times * sqrt(sum(sides * sides - 1 for sides in dice.pool)) / 2
    low, high = (
        damage_taken(case.target, effect, max(0, round(2 * rolled) + up) // 2, case.saved, case.circumstances)
        for rolled, up in ((dice.mean - spread, 0), (dice.mean + spread, 1))
    )
    mean, spread = (low + high) / 2, (high - low) / 2
    return (lambda stake: -stake.lost_to(mean, spread)) if high else _nothing


def _healing(effect: effects.Heal, case: _Case) -> Gain:
    mean = effect.dice.mean
    return lambda stake: stake.gained_by(mean)


def _death(effect: Effect, case: _Case) -> Gain:
    return lambda stake: -stake.whole


def _save(save: effects.Save, case: _Case) -> Gain:
    throw, check = checks.saving_throw(case.target, save, case.circumstances)
    passes, evades = check.chance, checks.fails_for_half(case.target, save, throw)
    half = [e for e in save.fail if e.kind == "damage" and checks.takes_half(case.target, save, throw)]
    return _sum_of(
        [
            (1 - passes, _of_effects(save.fail, case._replace(saved=True) if evades else case)),
            (passes, _of_effects(save.passed, case)),
            (passes, _of_effects(half, case._replace(saved=True))),
        ]
    )


def _manoeuvre(effect: effects.Manoeuvre, case: _Case) -> Gain:
    succeeds = checks.manoeuvre(case.user, case.target, effect.counts_as, effect.bonus).chance
    return _sum_of([(succeeds, _of_effects(effect.fail, case))])


def _condition(effect: effects.Condition, case: _Case) -> Gain:
    influence = Influence(effect.name, numbers_of(effect, case.target.rules.game))
    if any(each.name == effect.name for each in case.target.conditions):
        return _nothing
    numbers = influence.numbers
    stops_it = numbers.no_actions or numbers.rising or not numbers.speed_percent
    if case.walks_out and not (effect.rounds or stops_it):
        return _nothing
    return _of_bearing(influence, max(1, effect.rounds.mean) if effect.rounds else inf, case)


def _removal(effect: effects.Remove, case: _Case) -> Gain:
    """The opposite of giving it."""
    borne = case.target.conditions
    ended = [each for each in borne if each.name.casefold() == effect.name.casefold()]
    if not ended or case.weighing == ended[0].name:
        return _nothing
    freed = changed(case.target, conditions=tuple(each for each in borne if each not in ended))
    return _sum_of([(-1, _of_bearing(ended[0], _USUAL_LENGTH, case._replace(target=freed)))])


def _loss(effect: effects.AbilityLoss | effects.Drain, case: _Case) -> Gain:
    what, points = (effect.loss, effect.points) if effect.kind == "ability" else ("drain", effect.levels)
    # Only every second point of an ability counts, so twice the loss is judged, and then halved.
    times = 2 if effect.kind == "ability" and not effect.halved else 1
    target = case.target
    losses = losses_with(target.losses, what, round(points.mean * times))
    if are_fatal(losses, target.entry, target.rules.game):
        return _sum_of([(1 / times, _death(effect, case))])
    return _sum_of(
        [(0.5 if effect.kind == "ability" else 1, _of_becoming(changed(target, losses=losses), inf, case))]
    )


def _summoning(effect: effects.Summon, case: _Case) -> Gain:
    """What the creatures are worth while they stay. An unknown one is taken to be like its summoner."""
    user, foes = case.user, case.opposition if case.helps else (case.target,)
    if "summoned" in user.entry.traits or not foes:
        return _nothing
    entry = summoned_entry(effect, user.entry, user.rules.game) or user.entry
    creature = profile_for(entry, user.rules, False)
    hp, harm = _usual_stake(creature).hp, sum(_blows_alone(creature, foe) for foe in foes) / len(foes)
    number = (effect.number.mean if effect.number else 1) * (1 if case.helps else -1)
    rounds = effect.rounds.mean if effect.rounds else inf

    def gain(stake: Stake) -> float:
        share = stake.share_of_the_fight(min(rounds, stake.length - 1))
        return number * share * Stake(hp, hp, harm * stake.length, stake.length).whole

    return gain


def _dispelling(effect: effects.Dispel, case: _Case) -> Gain:
    """The opposite of giving the target its strongest spells."""
    spells = sorted(case.target.conditions, key=lambda each: -each.numbers.caster_level)[: effect.most]
    parts = []
    for name, numbers, _ in spells:
        if level := numbers.caster_level:
            check = checks.dispelling(case.user.entry.level, level, False, case.user.rules.game)
            is_lost = numbers.leaves_at_end or numbers.serves_source
            gain = _death(effect, case) if is_lost else _removal(effects.Remove(name), case)
            parts.append((check.chance, gain))
    return _sum_of(parts)


def _zone(zone: effects.Zone, case: _Case) -> Gain:
    if zone.blocks == "everything":
        return _of_lost_turns(_WALLED_OFF, set_aside=False)
    stays = min(zone.rounds.mean if zone.rounds else inf, _USUAL_LENGTH) - 1
    later = _of_effects(zone.each_round, case)
    staying = _sum_of([(1, _of_effects(zone.on_entry, case)), (stays * _STAYS_IN_A_ZONE, later)])
    if staying is _nothing:
        return _nothing
    in_passing = _of_effects(zone.on_entry, case._replace(walks_out=True))
    leaving = _sum_of([(1, in_passing), (_STAYS_IN_A_ZONE, later)])
    return lambda stake: max((leaving if stake.must_close else staying)(stake), -stake.whole)


def _being_moved(effect: effects.Shift, case: _Case) -> Gain:
    """A foe loses part of a turn in coming back, and an ally is out of harm's way for a round."""
    if not case.helps:
        return _of_lost_turns(0.5, set_aside=False)
    return lambda stake: stake.whole * stake.risk / stake.length


def _choice(effect: effects.Choose, case: _Case) -> Gain:
    # Reading a whole summoning list would hold up the card, so its first creature stands for it.
    is_a_list = effect.options[0].kind == "summon" and not effect.at_random
    gains = [_of_effects([option], case) for option in (effect.options[:1] if is_a_list else effect.options)]
    if effect.at_random:
        return _sum_of((1 / len(gains), gain) for gain in gains)
    best = max if case.helps else min
    return lambda stake: best([gain(stake) for gain in gains])


_GAINS: dict[EffectKind, Callable[[Any, _Case], Gain]] = {
    "damage": _damage,
    "heal": _healing,
    "slay": _death,
    "save": _save,
    "manoeuvre": _manoeuvre,
    "condition": _condition,
    "remove": _removal,
    "ability": _loss,
    "drain": _loss,
    "summon": _summoning,
    "dispel": _dispelling,
    "zone": _zone,
    "move": _being_moved,
    "choose": _choice,
    **dict.fromkeys(("note", "split"), lambda effect, case: _nothing),
}


def _of_bearing(influence: Influence, rounds: float, case: _Case) -> Gain:
    """A condition: the turns that it takes or the numbers that it changes, and what it does each round."""
    numbers, target = influence.numbers, case.target
    rounds = min(rounds, _rounds_until_shaken_off(numbers, case))
    if numbers.out:
        return lambda stake: -stake.whole * stake.share_of_the_fight(rounds)
    if numbers.serves_source:
        # It is lost to its side, and what it would have done is done to that side.
        return lambda stake: -(stake.whole + stake.clout / 2) * stake.share_of_the_fight(rounds)
    if numbers.acts_at_random:
        astray = numbers.does_nothing + numbers.harms_itself + numbers.attacks_nearest
        return _sum_of([(astray / 100, _of_lost_turns(rounds, set_aside=False))])
    if numbers.no_actions or numbers.only_on_order or numbers.rising == "whole_turn":
        set_aside = numbers.helpless or numbers.only_on_order
        return _nothing if target.no_actions else _of_lost_turns(rounds, set_aside)
    bearing = changed(target, conditions=(*target.conditions, influence))
    parts = [(1.0, _of_becoming(bearing, rounds, case))]
    if numbers.temporary_hp:
        extra = numbers.temporary_hp.mean
        parts.append((1, lambda stake: extra * stake.of_a_hit_point * stake.risk))
    if not numbers.speed_percent:
        held_off = _of_lost_turns(min(rounds, _WALLED_OFF), set_aside=False)
        parts.append((1, lambda stake: held_off(stake) if stake.must_close else 0))
    if numbers.counts_rounds:
        later = case._replace(target=bearing, saved=False, weighing=influence.name)
        parts.append((min(rounds, _USUAL_LENGTH), _of_effects(numbers.each_round, later)))
        parts.append((rounds <= _USUAL_LENGTH, _of_effects(numbers.at_end, later)))
    gain = _sum_of(parts)
    return gain if gain is _nothing else lambda stake: max(gain(stake), -stake.whole)


def _rounds_until_shaken_off(numbers: Numbers, case: _Case) -> float:
    if numbers.rising or "attack" in numbers.ends_on or "attack_roll" in numbers.ends_on:
        return 1
    if numbers.escape_dc:
        return _TO_BREAK_FREE
    for save in numbers.each_round if numbers.ends_on_saves else ():
        if save.kind == "save":
            check = checks.saving_throw(case.target, save, case.circumstances)[1]
            return numbers.ends_on_saves / check.chance
    return inf


def _of_lost_turns(rounds: float, set_aside: bool) -> Gain:
    """One who is `set_aside` draws no more blows, so its hit points stop serving its side too."""

    def gain(stake: Stake) -> float:
        share = stake.share_of_the_fight(rounds)
        turns = stake.clout * share * (0.5 if set_aside else _PARTIAL)
        return -min(stake.whole, turns + set_aside * share * stake.hp / 2)

    return gain


def _of_becoming(after: Profile, rounds: float, case: _Case) -> Gain:
    """A change of numbers, by the harm that the target would deal and take with it and without."""
    before, foes = case.target, case.opposition or (case.user,)
    measure = threat if case.opposition else _blows_alone
    dealt = _change(*(sum(measure(each, foe) for foe in foes) for each in (before, after)))
    taken = _change(*(sum(measure(foe, each) for foe in foes) for each in (before, after)))
    lasts_longer = _PARTIAL * (-taken if taken < 0 else 1 / (1 + taken) - 1)
    extra_hp, spent = after.extra_hp - before.extra_hp, int(case.helps)

    def gain(stake: Stake) -> float:
        share = stake.share_of_the_fight(min(rounds, stake.length - spent))
        hit_points = max(0, stake.hp) * lasts_longer * share + max(extra_hp, 0)
        found = _PARTIAL * stake.clout * dealt * share + hit_points * stake.of_a_hit_point * stake.risk
        return found - stake.lost_to(-extra_hp, 0) if extra_hp < 0 else found

    return gain if dealt or taken or extra_hp else _nothing


def _change(before: float, after: float) -> float:
    """As a share of what it was, and at most double."""
    return min(after / before - 1, 1.0) if before else float(after > 0)


def _blows_alone(attacker: Profile, target: Profile) -> float:
    rounds = (expected_round(armed, target) for armed in _with_each_weapon(attacker))
    return max(damage + sum(times for _, times in riders) for _, damage, riders in rounds)


def _with_each_weapon(profile: Profile) -> list[Profile]:
    every = range(len(profile.entry.arms))
    return [changed(profile, arms=n) for n in every] if len(every) > 1 else [profile]


@lru_cache(maxsize=8192)
def power_gain(
    power: Power, user: Profile, target: Profile, opposition: Opposition, aimed_at: int = 1
) -> Gain:
    """For one of the targets that it takes. `opposition` stands for that target's foes."""
    case = _Case(user, target, power.tags, opposition, helps=power.on != "foes")
    listed, chance = power.effects_for(aimed_at), 1.0
    if power.turning:
        kind = undead_type_of(target.entry)
        if not (row := kind and power.turning.against(kind.number)):
            return _nothing
        listed, chance = row.effects, (21 - row.needs) / 20
    if power.shots > 1:
        chance /= aimed_at
    for each in () if case.helps else _chances_to_reach(power, user, target):
        chance *= each
    return _sum_of([(chance, _of_effects(listed, case))])


def _chances_to_reach(power: Power, user: Profile, target: Profile) -> Iterator[float]:
    """Of getting past each thing that comes before a foe's save (rules P3 and V5)."""
    if shrugs_off(target, power):
        yield 0
    if power.to_hit is not None:
        yield chance_to_touch(user, power.to_hit, target)
    if power.spell and power.resistible and target.entry.spell_resistance:
        yield checks.past_spell_resistance(power.level, target).chance
    if power.spell and power.resistible and target.entry.magic_resistance:
        yield 1 - checks.magic_resistance(power.level, target).chance
    if escape := checks.chance_to_escape(power, user, target):
        yield 1 - escape.chance


@lru_cache(maxsize=8192)
def _rider_gain(attacker: Profile, target: Profile, penalty: Penalty) -> Gain:
    riders = expected_round(attacker, target, penalty).riders
    return _sum_of((times, _of_effects(attack.riders(), _Case(attacker, target))) for attack, times in riders)


def attack_gain(attacker: Profile, target: Profile, penalty: Penalty, stake: Stake) -> float:
    """A round with the weapons in hand, riders and all."""
    hits, damage, riders = expected_round(attacker, target, penalty)
    lost = hits * stake.lost_to(damage / hits, _SPREAD_OF_A_HIT * damage / hits) if damage else 0.0
    return max(_rider_gain(attacker, target, penalty)(stake), -stake.whole) - lost if riders else -lost


def _usual_stake(profile: Profile) -> Stake:
    written = profile.entry.hp
    hp = max(1, written.mean if isinstance(written, Dice) else sum(written) / len(written))
    return Stake(hp, hp, hp, _USUAL_LENGTH)


@lru_cache(maxsize=8192)
def expected_harm(attacker: Profile, target: Profile, penalty: Penalty = NO_PENALTY) -> float:
    """A round's damage with the weapons in hand, and its riders at their worth in hit points."""
    _, damage, riders = expected_round(attacker, target, penalty)
    if not riders:
        return damage
    stake = _usual_stake(target)
    return max(0.0, damage - max(_rider_gain(attacker, target, penalty)(stake), -stake.whole))


@lru_cache(maxsize=1024)
def share_lost_to(listed: tuple[Effect, ...], tags: tuple[str, ...], user: Profile, target: Profile) -> float:
    """From 0 to 1, how much of the target's worth these effects can be expected to take."""
    stake = _usual_stake(target)
    return -_of_effects(listed, _Case(user, target, tags))(stake) / stake.whole


@lru_cache(maxsize=8192)
def threat(attacker: Profile, target: Profile, spent: tuple[str, ...] = ()) -> float:
    """The harm that it does in a usual round to foes like this, with its best weapons and its best power."""
    best = weapons = max(expected_harm(each, target) for each in _with_each_weapon(attacker))
    silenced = any(each.numbers.no_spells for each in attacker.influences)
    for power in attacker.powers if attacker.entry.tactics != "weapons" else ():
        if power.on == "foes" and not (power.aura or power.name in spent or (power.spell and silenced)):
            harm = -power_gain(power, attacker, target, ())(_usual_stake(target))
            harm *= min(power.targets.mean, _USUAL_CATCH)
            best = max(best, weapons + _share_of_rounds(power) * (harm - weapons * (not power.minor)))
    return best


def _share_of_rounds(power: Power) -> float:
    """In which it is likely to be used."""
    uses = 1.0 if power.uses is None else min(power.uses / _USUAL_LENGTH, 1.0)
    return min(uses, 1 / (1 + power.recharge.mean)) if power.recharge else uses
