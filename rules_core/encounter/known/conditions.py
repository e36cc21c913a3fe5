"""The numbers that a condition's or a stance's name brings in each game (rules C1 and C5)."""

from collections.abc import Mapping
from dataclasses import replace
from functools import cache, lru_cache
from typing import Any

from rules_core.encounter.effect_reader import read_given_numbers
from rules_core.encounter.effects import Condition, Effect, every_effect
from rules_core.encounter.kinds import Game
from rules_core.encounter.known import table, table_at
from rules_core.encounter.known.names import key_for
from rules_core.encounter.known.scaling import Caster, scaled
from rules_core.encounter.model import Combatant, Json, Listed
from rules_core.encounter.numbers import Numbers, Stance
from rules_core.encounter.switches import REVISION


def known_conditions(common: bool = False) -> tuple[str, ...]:
    """The known conditions' keys. A referee gives the `common` ones by hand, and spells bring the rest."""
    return tuple(key for key, row in table("conditions").items() if row.get("common") or not common)


@lru_cache(maxsize=512)
def condition_named(name: str, game: Game, revision: int = REVISION) -> Numbers | None:
    row = table_at("conditions", revision).get(key_for("condition", name) or "")
    return None if row is None else _numbers(row.get("both", {}) | row.get(game, {}))


@lru_cache(maxsize=1024)
def numbers_of(condition: Condition, game: Game, revision: int = REVISION) -> Numbers:
    """The numbers that the condition's name brings, overridden by any that were written with it."""
    return _overridden(condition_named(condition.name, game, revision) or Numbers(), condition.given)


@cache
def known_numbers(key: str, game: Game) -> Numbers:
    """The numbers of a condition that the code or the data names by its key."""
    return numbers_of(Condition(key), game)


def takes_hold(effect: Effect, game: Game) -> bool:
    """Whether it, or anything inside it, grapples or swallows."""
    return any(isinstance(each, Condition) and numbers_of(each, game).hold for each in every_effect([effect]))


@lru_cache(maxsize=1024)
def cast_at(numbers: Numbers, level: int) -> Numbers:
    """As a spell of that caster level gives them. No magic keeps a creature on the floor."""
    return replace(numbers, caster_level=level) if level and not numbers.rising else numbers


def worsened_by(name: str, game: Game, revision: int) -> Mapping[str, str]:
    """What each condition that a target has becomes when this one lands from another source (rule C2)."""
    worse: Mapping[str, str] = table_at("conditions", revision).get(name, {}).get(game, {}).get("worsens", {})
    return worse


@cache
def helpless_numbers(game: Game) -> Numbers:
    """What being helpless adds, once, whatever conditions bring it about."""
    return _numbers(table("helpless")[game])


def known_stances() -> tuple[str, ...]:
    return tuple(table("stances"))


@lru_cache(maxsize=512)
def stance_named(name: str, user: Caster) -> Stance | None:
    key = key_for("stance", name)
    if key is None:
        return None
    return Stance(name, key, _numbers(scaled(table_at("stances", user.revision)[key], user.using(key))))


def is_habit(stance: Stance) -> bool:
    """Whether it stays as it is set from one fight to the next. A rage, a backstab or haste does not."""
    if stance.key:
        return bool(table("stances").get(stance.key, {}).get("habit"))
    return not (stance.numbers.hit_points or stance.numbers.hit_points_a_level or stance.numbers.temporary_hp)


def stance_for(listed: Listed, game: Game, user: Caster) -> Stance:
    known = stance_named(listed.name, user)
    numbers = known.numbers if known else condition_named(listed.name, game, user.revision) or Numbers()
    given = dict(listed.given)
    on = given.pop("on", False)
    return Stance(listed.name, listed.key, _overridden(numbers, given), on)


def stances_of(combatant: Combatant, game: Game) -> tuple[Stance, ...]:
    if not combatant.stances:
        return ()
    if ("stances", game) not in combatant.prepared:
        user = Caster.of(combatant)
        combatant.prepared["stances", game] = tuple(
            stance_for(each, game, user) for each in combatant.stances
        )
    stances: tuple[Stance, ...] = combatant.prepared["stances", game]
    return stances


def _numbers(row: Json) -> Numbers:
    written = {key: value for key, value in row.items() if key not in ("rulings", "habit", "worsens")}
    return Numbers(**read_given_numbers(written), rulings=tuple(row.get("rulings", ())))


def _overridden(numbers: Numbers, given: Mapping[str, Any]) -> Numbers:
    numbers = replace(numbers, **given, rulings=tuple(key for key in numbers.rulings if key not in given))
    return replace(numbers, no_actions=True) if numbers.helpless else numbers
