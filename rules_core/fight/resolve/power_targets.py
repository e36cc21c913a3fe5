"""P2, P3, T1 and T2: whether a power is ready, whom it could touch, and whether it is worth using."""

from functools import lru_cache

from rules_core.attack.blows import POWER, Blow
from rules_core.attack.defences import Sparing, has_condition, spared
from rules_core.attack.profile import Profile
from rules_core.encounter.effects import Condition, Damage, Effect, Heal, Note, Remove, Save, every_effect
from rules_core.encounter.kinds import Game
from rules_core.encounter.known.conditions import numbers_of
from rules_core.encounter.known.turning import undead_type_of
from rules_core.encounter.model import Attack
from rules_core.encounter.powers import Power
from rules_core.fight.resolve.targets import BY_LOT, by_lot, obstacle
from rules_core.fight.state import Draw, Fight, Fighter

_FROM_AFAR = Blow(Attack("", thrown=True), kind=POWER)


def uses_left(user: Fighter, power: Power) -> int | None:
    return None if power.uses is None else max(0, power.uses - user.marks.used.get(power.name, 0))


def is_ready(user: Fighter, power: Power, round_number: int) -> bool:
    return uses_left(user, power) != 0 and user.marks.ready_in.get(power.name, 0) <= round_number


@lru_cache(maxsize=4096)
def passed_by(power: Power, target: Profile) -> tuple[Sparing, str] | None:
    """E3, for what the power itself says of whom it touches."""
    scope = Note("", tags=power.tags, only=power.only, max_hit_dice=power.max_hit_dice)
    return spared(target, scope)


def in_range(fight: Fight, user: Fighter, power: Power) -> list[Fighter]:
    """Everybody whom it is for, in listed order."""
    if power.on == "self":
        return [user]
    if power.on == "allies":
        allies = (f for f in fight.fighters if f.side.team == user.side.team and f.apart == user.apart)
        return [f for f in allies if not (f.dead or f.absent)]
    foes = user.side.foes
    if not fight.obstacles:
        return list(foes)
    if fallen := [f for f in fight.fighters if f.profile.rises and f.will_rise]:
        burns = {effect.type for effect in every_effect(power.effects) if isinstance(effect, Damage)}
        burnable = (f for f in fallen if burns.intersection(f.entry.regeneration_stopped_by))
        foes = [f for f in burnable if f.side.team != user.side.team] + foes
    # Sanctuary keeps off only what is aimed at one creature.
    passable = ("", "sanctuary") if power.aura or power.turning or power.targets.maximum > 1 else ("",)
    return [foe for foe in foes if obstacle(fight, user, foe, _FROM_AFAR) in passable]


def worthwhile_targets(fight: Fight, user: Fighter, power: Power, draw: Draw | None = None) -> list[Fighter]:
    """T2: those on whom automatic play would use it, the first choice first."""
    targets = [target for target in in_range(fight, user, power) if _would_touch(power, target.profile)]
    if draw:
        targets = by_lot(fight, user, targets, draw)
    if power.on != "foes" and any(isinstance(effect, Heal) for effect in power.effects):
        hurt = sorted((f for f in targets if f.hp < f.most_hp), key=lambda f: f.hp)
        needy = [f for f in hurt if 2 * f.hp <= f.most_hp]
        return needy + [f for f in hurt if f not in needy] if needy else []
    targets = [f for f in targets if f.standing or power.on == "foes" or _frees(power)]
    if power.on == "foes" and not (power.aura or power.turning):
        targets = [f for f in targets if not f.profile.helpless] or targets
    return weakest_first(targets, fight.encounter.targeting in BY_LOT) if power.hit_dice else targets


def weakest_first(targets: list[Fighter], as_given: bool = False) -> list[Fighter]:
    """Equals go in listed order, or stay `as_given`."""
    return sorted(targets, key=lambda fighter: (fighter.entry.hit_dice, 0 if as_given else fighter.id))


def _frees(power: Power) -> bool:
    return any(isinstance(effect, Remove) for effect in power.effects)


@lru_cache(maxsize=4096)
def _would_touch(power: Power, target: Profile) -> bool:
    if passed_by(power, target) or (power.hit_dice and target.entry.hit_dice > power.hit_dice.maximum):
        return False
    if power.turning:
        kind = undead_type_of(target.entry)
        return kind is not None and power.turning.against(kind.number) is not None
    given = [effect.name for effect in _on_a_failure(power.effects) if isinstance(effect, Condition)]
    if any(has_condition(target, name) for name in given):
        return False
    return any(_does_something(effect, power, target) for effect in power.effects)


def _on_a_failure(effects: tuple[Effect, ...]) -> list[Effect]:
    return [
        each
        for effect in effects
        for each in (_on_a_failure(effect.fail) if isinstance(effect, Save) else [effect])
    ]


def _does_something(effect: Effect, power: Power, target: Profile) -> bool:
    if isinstance(effect, Remove):
        return has_condition(target, effect.name)
    return not isinstance(effect, Note) and not spared(target, effect, power.tags)


@lru_cache(maxsize=512)
def _needs_a_plan(power: Power, game: Game) -> bool:
    """Automatic play would waste it: a turn spent on one roll to hit, or a ward that its next blow ends."""
    given = (numbers_of(effect, game) for effect in power.effects if isinstance(effect, Condition))
    return any(numbers.true_strike or numbers.sanctuary for numbers in given)


def first_worth_using(fight: Fight, user: Fighter) -> Power | None:
    """T1."""
    # One who cannot act at all still chooses, since it may be freed in time.
    silenced = any(each.numbers.no_spells for each in user.profile.influences)
    for power in user.profile.powers if user.entry.tactics != "weapons" else ():
        able = not (power.aura or (power.spell and silenced))
        if (
            able
            and not _needs_a_plan(power, fight.rules.game)
            and is_ready(user, power, fight.coming_round)
            and worthwhile_targets(fight, user, power)
        ):
            return power
    return None
