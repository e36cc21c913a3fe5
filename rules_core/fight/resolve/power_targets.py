"""Whether a power is ready, whom it could touch, and whether it is worth using (rules P2, P3, T1 and T2)."""

from collections.abc import Callable, Iterable
from functools import lru_cache, partial

from rules_core.attack.defences import Sparing, has_condition, keeps_down, shrugs_off, spared
from rules_core.attack.profile import Profile
from rules_core.encounter.effects import (
    Choose,
    Condition,
    Dispel,
    Effect,
    Heal,
    Note,
    Remove,
    Save,
    Zone,
    every_effect,
)
from rules_core.encounter.kinds import Game
from rules_core.encounter.known.conditions import numbers_of
from rules_core.encounter.known.turning import undead_type_of
from rules_core.encounter.numbers import Numbers
from rules_core.encounter.powers import Power
from rules_core.fight.allegiance import room_to_summon
from rules_core.fight.balance import Balance
from rules_core.fight.ranks import is_large
from rules_core.fight.reach import is_walled_off, power_reach
from rules_core.fight.resolve.targets import BY_LOT, by_lot
from rules_core.fight.spending import left_to_draw_on
from rules_core.fight.state import Draw, Fight, Fighter
from rules_core.ground.areas import Catch, aims


def uses_left(user: Fighter, power: Power) -> int | None:
    if power.draws_on:
        return sum(left_to_draw_on(user, power).values())
    return None if power.uses is None else max(0, power.uses - user.marks.used.get(power.name, 0))


def is_ready(user: Fighter, power: Power, round_number: int) -> bool:
    return uses_left(user, power) != 0 and user.marks.ready_in.get(power.name, 0) <= round_number


@lru_cache(maxsize=4096)
def passed_by(power: Power, target: Profile) -> tuple[Sparing, str] | None:
    """Why the power's own tags and limits spare the target, if they do (rule E3)."""
    # A swarm has one mind, if it has any, and no one body to aim at (rule H6).
    picks_out = power.on == "foes" and not (power.fills_an_area or power.turning or "mind" in power.tags)
    scope = Note(
        "", tags=(*power.tags, *["targeted"] * picks_out), only=power.only, max_hit_dice=power.max_hit_dice
    )
    return spared(target, scope)


def in_range(fight: Fight, user: Fighter, power: Power) -> list[Fighter]:
    """Everybody whom it is for, in listed order."""
    if power.on == "self":
        return [user]
    if power.on == "allies":
        listed = _allies(fight, user)
    else:
        listed = _burnable(fight, user, power) + user.side.foes if fight.risers else list(user.side.foes)
    if user.marks.faced:
        listed = not_yet_faced(user, power, listed)
    if not fight.obstacles:
        return listed
    listed = power_reach(fight, user, power).among(user, listed)
    if fight.wards:
        listed = [each for each in listed if each is user or not each.profile.swallowed]
    if fight.zones:
        listed = [each for each in listed if not is_walled_off(fight, user, each)]
    # Sanctuary keeps off only what is aimed at one foe.
    singles_out = power.on == "foes" and not (power.aura or power.turning or power.targets.maximum > 1)
    if singles_out and not user.profile.ignores_sanctuary:
        return [foe for foe in listed if not foe.profile.sanctuary]
    return listed


def not_yet_faced(user: Fighter, power: Power, targets: Iterable[Fighter]) -> list[Fighter]:
    """Leave out those on whom this user's power can no longer work (rule P2)."""
    faced = {id for name, id in user.marks.faced if name in (power.name, power.key)}
    return [target for target in targets if target.id not in faced]


def _allies(fight: Fight, user: Fighter) -> list[Fighter]:
    team = user.side.team
    return [f for f in fight.fighters if f.side.team == team and not (f.dead or f.absent)]


def _burnable(fight: Fight, user: Fighter, power: Power) -> list[Fighter]:
    """Fallen foes whose regeneration it can stop (rule D3)."""
    fallen = [f for f in fight.risers if f.will_rise and f.side.team != user.side.team]
    return [f for f in fallen if keeps_down(power, f.profile)]


def can_be_aimed_at(fight: Fight, user: Fighter, power: Power, target: Fighter) -> bool:
    return target is user or power_reach(fight, user, power).covers(user, target)


def catches(fight: Fight, user: Fighter, power: Power) -> list[Catch[Fighter]]:
    """Whom its area would catch for each way of aiming it, the most foes worth catching first (rule G6)."""
    assert power.area is not None
    foes, allies = in_range(fight, user, power), _allies(fight, user)
    found = aims(power.area, power.range, user, foes, allies, is_large)

    def merit(catch: Catch[Fighter]) -> tuple[bool, int, int]:
        worth = sum([not foe.profile.helpless for foe in touched_among(power, catch.foes)])
        return not catch.allies, worth, len(catch.foes) - len(catch.allies)

    useful = [catch for catch in found if catch.foes]
    return sorted(useful, key=merit, reverse=True) if len(useful) > 1 else useful


def takes_all(fight: Fight, power: Power) -> bool:
    """Whether its `targets` sets no limit on how many it takes."""
    return bool(power.turning or (power.whole_area and fight.ground))


def within_aim(fight: Fight, user: Fighter, power: Power) -> list[Fighter]:
    """Those from whom automatic play picks. It lays an area so as to catch the most, and never an ally."""
    if fight.ground is None or power.area is None or power.on != "foes" or power.aura:
        return in_range(fight, user, power)
    return next((catch.foes for catch in catches(fight, user, power) if not catch.allies), [])


def worthwhile_targets(fight: Fight, user: Fighter, power: Power, draw: Draw | None = None) -> list[Fighter]:
    """Those on whom automatic play would use it, the first choice first (rule T2)."""
    heals = _heals(power)
    # Most turns nobody needs healing, and that is much quicker to see than who is in range.
    if heals and not draw and not any(map(_needs_healing, _allies(fight, user))):
        return []
    targets = touched_among(power, within_aim(fight, user, power), _dangers(user, power, fight.rules.game))
    if power.needs_allies > 0 and power.needs_allies >= _herd(fight, user):
        return []
    if draw:
        targets = by_lot(fight, user, targets, draw)
    if heals:
        hurt = sorted((f for f in targets if f.hp < f.most_hp), key=lambda f: f.hp)
        needy = [f for f in hurt if _needs_healing(f)]
        return needy + [f for f in hurt if f not in needy] if needy else []
    if "summon" in (kinds := kinds_in(power)) and not room_to_summon(fight, user):
        return []
    if "zone" in kinds and any(
        isinstance(each, Zone) and each.blocks == "everything" for each in power.effects
    ):
        return _to_wall_off(fight, user, targets)
    if "move" in kinds and power.on != "foes":
        targets = [f for f in targets if f.rank == "front" and _needs_healing(f)]
    targets = [f for f in targets if f.standing or power.on == "foes" or _frees(power, f.profile)]
    if power.on == "foes" and not (power.aura or power.turning):
        targets = [f for f in targets if not f.profile.low_priority] or targets
    return (
        weakest_first(targets, fight.encounter.targeting in BY_LOT)
        if power.hit_dice or power.bands
        else targets
    )


def _heals(power: Power) -> bool:
    return power.on != "foes" and "heal" in [effect.kind for effect in power.effects]


def _needs_healing(fighter: Fighter) -> bool:
    return 2 * fighter.hp <= fighter.max_hp + fighter.profile.extra_hp


def _to_wall_off(fight: Fight, user: Fighter, foes: list[Fighter]) -> list[Fighter]:
    """The furthest foes whom a wall would part from the rest, with no ally among them (rule Z5)."""
    for at in sorted({foe.at for foe in foes}, key=lambda at: -abs(at - user.at)) if fight.ground else ():
        wall = (at + user.at) // 2
        beyond = [each for each in fight.standing if (each.at - wall) * (at - wall) >= 0]
        if len(beyond) < len(user.side.foes) and all(each.side.team != user.side.team for each in beyond):
            return [foe for foe in foes if foe.at == at]
    return []


def _herd(fight: Fight, user: Fighter) -> int:
    """How many of its own entry can act at its place, itself included."""
    return sum(f.entry is user.entry and f.at == user.at and not f.profile.no_actions for f in fight.standing)


def touched_among(
    power: Power, targets: list[Fighter], dangers: frozenset[str] = frozenset()
) -> list[Fighter]:
    would_touch = _test_of_touching(power, dangers)
    return [target for target in targets if would_touch(target.profile)]


@lru_cache(maxsize=512)
def _test_of_touching(power: Power, dangers: frozenset[str]) -> Callable[[Profile], bool]:
    """`_would_touch`, with a cache for each power, since hashing a power for every target is slow."""
    return lru_cache(maxsize=256)(partial(_would_touch, power, dangers))


def best_targets(fight: Fight, user: Fighter, power: Power, targets: list[Fighter]) -> list[Fighter]:
    """Those on whom it is worth most come first, and any on whom it would backfire are left out (rule T4).

    An area takes whom it catches. Of foes for a power that takes one, only those who tie for best are left.
    """
    if power.area or power.turning or power.bands or power.hit_dice or power.on == "self" or not targets:
        return targets
    balance = Balance(fight, user)
    worth = {target: round(balance.of_a_power(power, target), 9) for target in targets}
    least = max(0, *worth.values()) if power.on == "foes" and power.targets.maximum == 1 else 0
    return sorted([each for each in targets if worth[each] >= least], key=worth.__getitem__, reverse=True)


def weakest_first(targets: list[Fighter], as_given: bool = False) -> list[Fighter]:
    """Equals go in listed order, or stay `as_given`."""
    return sorted(targets, key=lambda fighter: (fighter.entry.dice_and_plus, 0 if as_given else fighter.id))


@lru_cache(maxsize=512)
def kinds_in(power: Power) -> frozenset[str]:
    return frozenset(effect.kind for effect in every_effect(power.effects))


def _frees(power: Power, target: Profile) -> bool:
    return any(isinstance(e, Remove) and has_condition(target, e.name) for e in every_effect(power.effects))


@lru_cache(maxsize=512)
def _wards_against(power: Power, game: Game) -> frozenset[str]:
    given = (numbers_of(effect, game) for effect in power.effects if isinstance(effect, Condition))
    return frozenset(word for numbers in given for word in numbers.against)


def _dangers(user: Fighter, power: Power, game: Game) -> frozenset[str]:
    """Which of the things that a ward guards against are there among its user's foes."""
    wanted = frozenset() if power.on == "foes" else _wards_against(power, game)
    if not wanted:
        return wanted
    foes = {foe.profile for foe in user.side.foes}
    return wanted.intersection(
        word for foe in foes for word in (*foe.entry.traits, *(t for each in foe.powers for t in each.tags))
    )


def _would_touch(power: Power, dangers: frozenset[str], target: Profile) -> bool:
    if passed_by(power, target) or (power.hit_dice and target.entry.hit_dice > power.hit_dice.maximum):
        return False
    if shrugs_off(target, power):
        return False
    if power.turning:
        kind = undead_type_of(target.entry)
        return kind is not None and power.turning.against(kind.number) is not None
    given = [e.name for e in _on_a_failure(power.effects) if isinstance(e, Condition) and not e.on_user]
    if any(has_condition(target, name) for name in given):
        return False
    # Cure harms the undead and inflict heals them, which is not what either is chosen for.
    heals = [effect for effect in power.effects if isinstance(effect, Heal)]
    meant = (heals or power.effects) if power.on != "foes" else [e for e in power.effects if e not in heals]
    return any(_does_something(effect, power, target, dangers) for effect in meant)


def _on_a_failure(effects: tuple[Effect, ...]) -> list[Effect]:
    """What a target would get, if it failed every save, of any option or in any zone."""
    found = []
    for effect in effects:
        match effect:
            case Save(fail=inner) | Choose(options=inner) | Zone(on_entry=inner):
                found += _on_a_failure(inner)
            case _:
                found.append(effect)
    return found


def _does_something(effect: Effect, power: Power, target: Profile, dangers: frozenset[str]) -> bool:
    if effect.on_user:
        return False
    if isinstance(effect, Remove):
        return has_condition(target, effect.name)
    if isinstance(effect, Dispel):
        spells = [each.numbers for each in target.conditions if each.numbers.caster_level]
        return any(each.is_a_burden != (power.on == "foes") for each in spells)
    if isinstance(effect, Zone):
        # A poisonous cloud is not worth laying for its fog alone.
        inner = effect.each_round or effect.on_entry
        return effect.blocks == "everything" or any(
            _does_something(each, power, target, dangers) for each in inner
        )
    if isinstance(effect, Condition):
        numbers = numbers_of(effect, target.rules.game)
        idle = numbers.against and power.on != "foes" and dangers.isdisjoint(numbers.against)
        # A known spell's condition with no numbers only counts the rounds of what its note describes.
        is_a_timer = power.key and numbers == Numbers()
        if idle or is_a_timer or (numbers.temporary_hp and power.on == "foes"):
            return False
    return not isinstance(effect, Note) and not spared(target, effect, power.tags)
