"""Choosing well: whichever is worth most now, a ready power or carrying on with weapons (rule T4)."""

from functools import lru_cache
from math import ceil, exp
from typing import NamedTuple

from rules_core.attack.expected import expected_round
from rules_core.attack.profile import changed
from rules_core.attack.worth import share_lost_to
from rules_core.encounter.effects import Zone
from rules_core.encounter.known.turning import undead_type_of
from rules_core.encounter.model import Combatant
from rules_core.encounter.powers import SEGMENTS_A_ROUND, Power
from rules_core.fight.balance import Balance
from rules_core.fight.distances import feet_for, goal_of
from rules_core.fight.orders import CARRY_ON, Order, amended
from rules_core.fight.ranks import is_large
from rules_core.fight.reach import penalty_against, power_reach, reached_by
from rules_core.fight.resolve.power_targets import (
    in_range,
    kinds_in,
    takes_all,
    touched_among,
    uses_left,
    weakest_first,
    worthwhile_targets,
)
from rules_core.fight.state import Fight, Fighter
from rules_core.fight.tactics.avoiding_zones import allies_drawn_in
from rules_core.ground.areas import exposed_to_a_burst
from rules_core.ground.ranks import SCREENS

_TO_SPEND = 0.9
"""A power with limited uses counts for this share of its worth, so it is kept if anything does as well."""
_CLOSING = 0.4
"""A turn spent closing, as a share of a turn spent striking. The foe often comes anyway."""
_FROM_AFAR = 2
"""How many times better than its weapons a power must be, for its user to stay out of a melee for it."""
_HIT_FIRST = 0.6
"""The share of a round's blows that come before a spell goes off."""
_A_ROUND_LATE = 0.5
"""The share of a power's worth that lies in stopping blows, and so is lost if it waits out the fight."""
_IN_A_QUEUE = 0.5
"""What is left of a hindrance's worth in a passage, if enough foes go free to fill the front."""
_TRIFLE = 0.05


class _Option(NamedTuple):
    worth: float
    name: str
    """Equal powers go by name, and never by their place in the list."""
    power: Power
    targets: list[Fighter]


def best_order(fight: Fight, user: Fighter, powers: list[Power], otherwise: Order | None) -> Order | None:
    """`powers` are those that it could use now, and `otherwise` is what it would do with none."""
    aimed = [(power, targets) for power in powers if (targets := worthwhile_targets(fight, user, power))]
    advances = otherwise is not None and otherwise.do != "attack"
    if not (aimed or advances):
        return otherwise
    balance = Balance(fight, user)
    options = [_option(fight, balance, user, power, targets) for power, targets in aimed]
    if fight.expected:
        options = [each for each in options if not _is_better_next_round(fight, balance, user, each)]
    weapons = _of_weapons(fight, balance, user, otherwise or CARRY_ON)
    major = max([each for each in options if not each.power.minor], default=None)
    minor = max([each for each in options if each.power.minor and each.worth > _TRIFLE], default=None)
    if major and major.worth > max(_TRIFLE, weapons + (minor.worth if minor else 0)):
        return order_to_use(major.power.name, _reason(balance, major))
    if otherwise is not None and advances:
        otherwise = _within_range(fight, balance, user, powers, otherwise, weapons)
    if minor:
        return amended(otherwise or order_to_use(minor.name, ""), power=minor.name)
    if major and major.worth > _TRIFLE and major.power.uses and otherwise and not advances:
        return amended(otherwise, keeps=major.power.key or major.name)
    return otherwise


@lru_cache(maxsize=512)
def order_to_use(power: str, why: str) -> Order:
    return Order("use", power=power, unasked=True, why=why)


def _option(fight: Fight, balance: Balance, user: Fighter, power: Power, targets: list[Fighter]) -> _Option:
    worth = _on_targets(balance, power, targets, takes_all(fight, power))
    if worth > 0 and fight.ground is not None and (zone := _zone_of(power)) and zone.blocks != "everything":
        worth *= _share_hindered(fight, user, power, zone, targets)
        worth += sum(balance.of_a_power(power, ally) for ally in allies_drawn_in(fight, user, zone, targets))
    if power.for_foes:
        against = power.on_foes()
        worth += sum(balance.of_a_power(against, foe) for foe in in_range(fight, user, against))
    if worth > 0 and fight.rules.timing == "phased" and power.area and fight.ground is not None:
        worth *= _share_still_caught(fight, balance, user, power, targets)
    if worth > 0 and power.spell and (fight.rules.timing == "phased" or power.segments >= SEGMENTS_A_ROUND):
        rounds = max(1, ceil(power.segments / SEGMENTS_A_ROUND))
        worth *= _chance_unhurt(fight, user, balance) ** rounds / rounds if rounds <= balance.length else 0
    return _Option(round(worth * (_TO_SPEND if power.uses else 1), 9), power.name, power, targets)


def _zone_of(power: Power) -> Zone | None:
    """The zone that it lays on foes, if any."""
    return next((each for each in power.effects if isinstance(each, Zone) and power.on == "foes"), None)


def _share_hindered(fight: Fight, user: Fighter, power: Power, zone: Zone, targets: list[Fighter]) -> float:
    """Holding foes back is no use if they charge home first, and of little if others fill the passage."""
    assert fight.ground is not None
    share, abreast = 1.0, fight.ground.abreast
    if fight.rules.timing == "phased":
        listed = (*zone.on_entry, *zone.each_round)
        chargers = _chargers(fight, user, targets)
        unhindered = [f for f in chargers if share_lost_to(listed, power.tags, user.profile, f.profile) <= 0]
        share -= len(unhindered) / len(targets)
    left_free = len(user.side.foes) - min(len(targets), power.targets.mean)
    is_crowded = abreast is not None and left_free > abreast and "damage" not in kinds_in(power)
    return share * _IN_A_QUEUE if is_crowded else share


def _is_better_next_round(fight: Fight, balance: Balance, user: Fighter, option: _Option) -> bool:
    """Whether a last use should wait for foes who are about to arrive. Nobody foresees the hidden."""
    power = option.power
    has_room = power.turning or power.targets.maximum > len(option.targets)
    if power.on != "foes" or not has_room or uses_left(user, power) != 1:
        return False
    feet, team = power_reach(fight, user, power).feet, user.side.team
    coming = [
        foe
        for foe in touched_among(power, fight.expected)
        if foe.side.team != team and foe.entry.arrives == fight.coming_round + 1 and not foe.entry.hidden
        if abs(foe.at - user.at) <= feet
    ]
    if not coming:
        return False
    later = _on_targets(balance, power, weakest_first(option.targets + coming))
    return later * (1 - _A_ROUND_LATE / balance.length) > _on_targets(balance, power, option.targets)


def _on_targets(balance: Balance, power: Power, targets: list[Fighter], on_all: bool = False) -> float:
    """Its worth on as many of them as it is likely to take (rules P3 to P5)."""
    count = len(targets) if on_all or power.turning else min(len(targets), max(1, power.targets.mean))
    aimed_at = ceil(count) if power.save_by_targets or power.shots > 1 else 1
    worths = balance.of_a_power_on_each(power, targets, aimed_at)
    if power.turning or power.bands or power.hit_dice:
        return sum(
            [worth * share for worth, share in zip(worths, _shares_taken(power, targets), strict=True)]
        )
    if power.area:
        return sum(worths) * count / len(worths)
    worths.sort(reverse=True)
    whole = int(count)
    return sum(worths[:whole]) + (worths[whole] * (count - whole) if count > whole else 0)


def _shares_taken(power: Power, weakest_first: list[Fighter]) -> list[float]:
    """For a power that takes so many hit dice, or so many of each band or type: the chance for each."""
    left: dict[object, float] = {}
    shares = []
    for target in weakest_first:
        pool, cost, size = _pool_for(power, target.profile.entry)
        there = left.get(pool, size)
        shares.append(1.0 if there >= cost else max(0.0, there / cost))
        left[pool] = there - cost
    return shares


@lru_cache(maxsize=1024)
def _pool_for(power: Power, entry: Combatant) -> tuple[int | None, int, float]:
    """Which of the power's allowances such a creature comes out of, how much it takes, and its mean size."""
    if power.turning and (kind := undead_type_of(entry)) and (row := power.turning.against(kind.number)):
        return kind.number, 1, row.number.mean
    for place, band in enumerate(power.bands):
        if not entry.is_above(band.max_hit_dice):
            return place, 1, band.number.mean
    return None, entry.hit_dice, power.hit_dice.mean if power.hit_dice else 0


def _share_still_caught(
    fight: Fight, balance: Balance, user: Fighter, power: Power, targets: list[Fighter]
) -> float:
    """A burst is chosen as the round opens, and foes who then charge home are too close to allies for it."""
    if power.area is None or power.area.shape != "burst":
        return 1.0
    charging = sum(not is_large(foe) for foe in _chargers(fight, user, targets))
    abreast = fight.ground and fight.ground.terrain.abreast
    left = len(targets) - min(charging, abreast or SCREENS * balance.in_front)
    return min(left, power.targets.mean) / min(len(targets), power.targets.mean)


def _chargers(fight: Fight, user: Fighter, foes: list[Fighter]) -> list[Fighter]:
    """Those who are likely to charge home as the round opens, before any spell goes off."""
    chargers, last, feet = [], None, 0
    for foe in foes:
        profile = foe.profile
        if foe.rank == "clear" and not (profile.loadout.missile or profile.no_actions or foe.side.stands):
            # A crowd of one kind has one speed, unless some of them have a burst of it left.
            if profile is not last or profile.reactions:
                last, feet = profile, feet_for(fight, foe, "charge")
            if abs(foe.at - user.at) <= feet:
                chargers.append(foe)
    return chargers


def _chance_unhurt(fight: Fight, caster: Fighter, balance: Balance) -> float:
    """That no blow spoils its spell (rule M14). Only one who is or will be in the front is in much danger."""
    facing, share = [], _HIT_FIRST
    if caster.rank == "front":
        facing = [foe for foe in caster.side.foes if foe.rank == "front"]
    elif caster.rank == "clear" and fight.ground is not None:
        abreast, facing, share = fight.ground.abreast, _chargers(fight, caster, caster.side.foes), 1
        screened = caster.entry.rear and (abreast or len(facing) <= SCREENS * (balance.in_front - 1))
        facing = [] if screened else facing[:abreast]
    if not facing:
        return 1.0
    hits = expected_round(facing[0].profile, caster.profile).hits
    return exp(-share * hits * len(facing) / balance.in_front)


def _of_weapons(fight: Fight, balance: Balance, user: Fighter, order: Order) -> float:
    """What carrying on is worth. It does not pick its target, so a few in reach stand for all."""
    armed = user.profile if order.arms is None else changed(user.profile, arms=order.arms)
    attack, target = armed.loadout.single.attack, user.target
    if order.do != "attack":
        goal = fight.ground and goal_of(fight, fight.ground, user, ())
        foes = [foe for foe in user.side.foes if goal and foe.at == goal.at]
    else:
        foes = reached_by(fight, user, attack, user.side.foes)
    keeps_target = target is not None and target in foes and not target.profile.low_priority
    foes = [target] if target and keeps_target else foes[:: 1 + len(foes) // 4]
    worth = sum([balance.of_an_attack(armed, foe, penalty_against(fight, user, foe, attack)) for foe in foes])
    return worth / max(1, len(foes)) * (_CLOSING if order.do == "close" else 1)


def _within_range(
    fight: Fight, balance: Balance, user: Fighter, powers: list[Power], advance: Order, weapons: float
) -> Order:
    """One who has a much better power than its weapons goes only as far as that power needs."""
    assert fight.ground is not None
    goal, options = goal_of(fight, fight.ground, user, ()), []
    there = [foe for foe in user.side.foes if goal and foe.at == goal.at]
    if goal is None or not there:
        return advance
    for power in powers:
        feet = power_reach(fight, user, power).feet
        is_too_far = power.on == "foes" and 0 < feet < abs(goal.at - user.at)
        # A wall needs foes to part. Any other zone would lie between its user and allies who have charged.
        zone = _zone_of(power)
        is_in_vain = zone is not None and (zone.blocks == "everything" or advance.do == "charge")
        if is_too_far and not is_in_vain and (foes := _caught_from_afar(fight, user, power, there)):
            options.append((round(_on_targets(balance, power, foes), 9), feet))
    worth, feet = max(options, default=(0, 0))
    if worth <= max(_TRIFLE, _FROM_AFAR * weapons / (_CLOSING if advance.do == "close" else 1)):
        return advance
    return amended(
        advance,
        do="close",
        move=min(abs(goal.at - user.at) - feet, feet_for(fight, user, "close")),
        why="T4.into_range",
    )


def _caught_from_afar(fight: Fight, user: Fighter, power: Power, foes: list[Fighter]) -> list[Fighter]:
    """Those of the foes at one place whom it could take without catching an ally who fights there."""
    allies = [each for each in fight.standing if each.side.team == user.side.team and each.at == foes[0].at]
    if power.area and allies:
        is_a_burst = power.area.shape == "burst"
        foes = exposed_to_a_burst(foes, allies, is_large) if is_a_burst else []
    return touched_among(power, foes)


def _reason(balance: Balance, option: _Option) -> str:
    power, targets = option.power, option.targets
    if power.on != "foes":
        kinds = kinds_in(power)
        if "summon" in kinds or "move" in kinds:
            return "T4.summons" if "summon" in kinds else "T4.escapes"
        if "heal" in kinds:
            first = max(targets, key=lambda target: balance.of_a_power(power, target))
            return "T4.heals" if first.standing else "T4.raises"
        return "T4.helps" if "condition" in kinds else "T4.frees"
    if targets[0].will_rise:
        return "T4.keeps_down"
    if "damage" not in kinds_in(power):
        return "T4.hinders"
    return "T4.catches" if len(targets) > 1 and power.targets.maximum > 1 else "T4.harms"
