"""The saved form of each step that can be waiting on the queue."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from rules_core.encounter.effect_reader import read_effects
from rules_core.encounter.effect_writer import write_effect, write_power
from rules_core.encounter.effects import Effect
from rules_core.encounter.kinds import DamageType
from rules_core.encounter.known.spells import read_written_power
from rules_core.encounter.terms import amount
from rules_core.fight.resolve.breath import HoldBreath
from rules_core.fight.resolve.by_name import SpellEffect
from rules_core.fight.resolve.conditions import Faint
from rules_core.fight.resolve.effects.giving import EFFECT_STEPS
from rules_core.fight.resolve.effects.step import Affect, Origin
from rules_core.fight.resolve.falling import Settle, Victory
from rules_core.fight.resolve.powers import GoOff, Ray, Resist, TurnUndead
from rules_core.fight.resolve.spells import Concentrate
from rules_core.fight.resolve.stuns import Stun
from rules_core.fight.resolve.upkeep import Upkeep
from rules_core.fight.resolve.wounds import RuledDamage
from rules_core.fight.round.at_random import ActAtRandom
from rules_core.fight.round.initiative import Approach, Pass, Surprise
from rules_core.fight.round.morale import Morale, MoraleCheck
from rules_core.fight.round.moves import Move
from rules_core.fight.round.opening import OpenRound
from rules_core.fight.round.replan import RollToJoin
from rules_core.fight.state import Answer, Provocation
from rules_core.table.save.kinds import (
    COUNT,
    FIGHTER_ID,
    FLAG,
    OBJECT,
    TEXT,
    WHOLE,
    Bounds,
    Key,
    Kind,
    Record,
    check_at,
    many,
    one_of,
    read_by,
    record,
    row,
    typed,
    where,
    with_rulings,
)

FIGHTER = Kind(FIGHTER_ID.check, lambda id, fight: fight.fighters[id], lambda fighter, _: fighter.id)
ANSWERS = Kind(typed(dict[str, Answer]).check, lambda saved, _: dict(saved), lambda kept, _: dict(kept))
_WHO, _BECAUSE, _COUNT = Key(FIGHTER), Key(COUNT, None), Key(COUNT)
_ANY = Key(many(FIGHTER), [])
_SOME = replace(many(FIGHTER), check=lambda ids, bounds: many(FIGHTER).check(ids or None, bounds))
_ORIGIN = record(
    source=Key(FIGHTER, None),
    name=Key(TEXT),
    why=Key(TEXT),
    because=_BECAUSE,
    tags=Key(many(TEXT), []),
    condition=Key(COUNT, None),
    secret=Key(FLAG, False),
    level=Key(COUNT, 0),
).of(Origin)
_AFFECT = {
    "effect": Key(read_by(lambda saved: read_effects([saved])[0], write_effect)),
    "targets": Key(_SOME),
    "origin": Key(_ORIGIN),
    "halved": Key(many(FIGHTER), []),
    "causes": Key(
        replace(many(row(FIGHTER_ID, COUNT), dict), save=lambda causes, _: [*map(list, causes.items())]), []
    ),
    "rolled": Key(COUNT, None),
}
PROVOCATION = record(
    owner=_WHO,
    power=Key(TEXT),
    by=Key(FIGHTER, None),
    because=_BECAUSE,
    damage=Key(read_by(lambda saved: amount(saved, 0), str), None),
).of(Provocation)
_POWER = {
    "user": _WHO,
    "power": Key(with_rulings(read_by(read_written_power, write_power))),
    "targets": Key(many(FIGHTER), []),
    "aimed_at": Key(COUNT, 1),
    "because": _BECAUSE,
}


def _effect_step(effect: Effect, **rest: Any) -> Affect[Any, Any]:
    return EFFECT_STEPS[effect.kind](effect, **rest)


def _any_of(**steps: tuple[Callable[..., object], dict[str, Key]]) -> Kind:
    """Each is saved as `{name: its keys}`."""
    kinds = {
        name: Record(keys | {"answers": Key(ANSWERS, None)}).of(made) for name, (made, keys) in steps.items()
    }
    names = {made: name for name, (made, _) in steps.items()} | dict.fromkeys(EFFECT_STEPS.values(), "effect")
    known = where(lambda saved, _: len(saved) == 1 and saved.keys() <= kinds.keys())

    def check(saved: Any, bounds: Bounds) -> None:
        OBJECT.check(saved, bounds)
        known.check(saved, bounds)
        for name, keys in saved.items():
            check_at(name, kinds[name], keys, bounds)

    return Kind(
        check,
        lambda saved, fight: next(kinds[name].load(keys, fight) for name, keys in saved.items()),
        lambda step, fight: {names[type(step)]: kinds[names[type(step)]].save(step, fight)},
    )


OPENING = _any_of(surprise=(Surprise, {}), round=(OpenRound, {}))
STEP = _any_of(
    approach=(Approach, {"flyer": _WHO}),
    roll_for_pass=(Pass, {"flyer": _WHO}),
    damage=(
        RuledDamage,
        {
            "victim": _WHO,
            "amount": _COUNT,
            "saved": Key(FLAG),
            "stuns": Key(FLAG),
            "type": Key(one_of(DamageType), None),
        },
    ),
    stun=(
        Stun,
        {"victim": _WHO, "attacks": _COUNT, "damage": _COUNT, "hp_before": _COUNT, "because": _BECAUSE},
    ),
    settle=(Settle, {"victim": _WHO, "because": _BECAUSE}),
    spell_effect=(SpellEffect, {"caster": _WHO, "spell": Key(TEXT)}),
    faint=(Faint, {"fighter": _WHO}),
    concentration=(
        Concentrate,
        {"caster": _WHO, "spell": Key(TEXT), "targets": Key(many(FIGHTER_ID), []), "why": Key(TEXT)},
    ),
    move=(Move, {"mover": _WHO}),
    hold_breath=(HoldBreath, {"fighter": _WHO}),
    upkeep=(Upkeep, {"fighter": _WHO}),
    at_random=(ActAtRandom, {"fighter": _WHO}),
    victory=(Victory, {}),
    morale=(Morale, {}),
    morale_check=(MoraleCheck, {"member": _WHO, "only": Key(many(FIGHTER), [])}),
    roll_to_join=(RollToJoin, {"newcomers": Key(many(FIGHTER, list)), "after": Key(WHOLE, -1)}),
    effect=(_effect_step, _AFFECT),
    power=(GoOff, _POWER),
    ray=(Ray, _POWER | {"targets": Key(_SOME), "struck": _ANY, "critical": _ANY}),
    resistance=(Resist, _POWER | {"critical": _ANY}),
    turning=(TurnUndead, _POWER),
)
