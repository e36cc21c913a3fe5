"""The saved form of a fight's ground, and of where each combatant stands on it."""

from dataclasses import replace

from rules_core.encounter import limits
from rules_core.ground.reach import Rank
from rules_core.table.save.kinds import (
    COUNT,
    FIGHTER_ID,
    FLAG,
    TEXT,
    Key,
    Kind,
    many,
    one_of,
    record,
    row,
    whole,
)

_PLACE = whole(-limits.FEET, limits.FEET)
_IDS = many(FIGHTER_ID)


def _set_of(kind: Kind) -> Key:
    return Key(replace(many(kind, set), save=lambda items, _: sorted(items)), [])


_BESET = Kind(
    many(row(FIGHTER_ID, _IDS)).check,
    lambda rows, _: {target: tuple(ids) for target, ids in rows},
    lambda beset, _: [[target, list(ids)] for target, ids in beset.items()],
)
_SHOOTERS = Kind(
    many(row(TEXT, _PLACE, _IDS)).check,
    lambda rows, _: {(team, at): tuple(ids) for team, at, ids in rows},
    lambda shooters, _: [[*place, list(ids)] for place, ids in shooters.items()],
)
GROUND = record(
    abreast=Key(whole(1, limits.COMBATANTS), None),
    distance=Key(whole(0, limits.FEET), 0),
    moved_in=Key(COUNT, 0),
    stirred_in=Key(COUNT, 0),
    disturbed=_set_of(_PLACE),
    knocked_back=_set_of(FIGHTER_ID),
    placed_for=Key(COUNT, 0),
    broken_off=Key(FLAG, False),
    falling_back=_set_of(FIGHTER_ID),
    parted=_set_of(FIGHTER_ID),
    beset=Key(_BESET, []),
    no_room=_set_of(FIGHTER_ID),
    shooters=Key(_SHOOTERS, []),
)
FOOTING = record(at=Key(_PLACE, 0), line=Key(one_of(Rank), "front", "rank"), queued=Key(COUNT, 0))
"""With no ground these follow from the rest, and are not saved."""
