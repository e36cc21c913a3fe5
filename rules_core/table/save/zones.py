"""The saved form of a fight's zones."""

from rules_core.encounter import effects, limits
from rules_core.encounter.effect_reader import read_effects
from rules_core.encounter.effect_writer import write_effect
from rules_core.errors import InputError
from rules_core.fight.records import Zone
from rules_core.table.save.kinds import COUNT, FIGHTER_ID, FLAG, TEXT, Key, many, read_by, record, whole


def _read_zone(saved: object) -> effects.Zone:
    [effect] = read_effects([saved])
    if not isinstance(effect, effects.Zone):
        raise InputError("error.required", ("zone",))
    return effect


ZONES = many(
    record(
        effect=Key(read_by(_read_zone, write_effect)),
        at=Key(whole(-limits.FEET, limits.FEET)),
        until=Key(COUNT, None),
        source=Key(FIGHTER_ID, None),
        cause=Key(TEXT),
        level=Key(COUNT, 0),
        laid_in=Key(COUNT, 0),
        unasked=Key(FLAG, False),
        tags=Key(many(TEXT), []),
        **dict.fromkeys(("due", "inside", "beside", "entered"), Key(many(FIGHTER_ID), [])),
    ).of(Zone),
    list,
)
