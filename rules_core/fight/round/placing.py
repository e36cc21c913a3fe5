"""A combatant's routines as acts, each with its place in the round (rules M2, M4 and M12)."""

from functools import lru_cache
from typing import NamedTuple

from rules_core.attack.blows import Routine, speed_of
from rules_core.attack.profile import Profile
from rules_core.encounter.switches import PHASES, Rules
from rules_core.fight.state import Act, Fight, Fighter
from rules_core.order.beats import HIGH, LAST, LOW, TURN_LANE, slot_when
from rules_core.order.slots import paid_out, slots_for


class Placing(NamedTuple):
    """One act of a full attack, before anybody's initiative is known."""

    blows: Routine
    speed: int | None
    why: tuple[str, ...] = ()
    slot: int | None = None
    """The phase of its slot, or None if it comes on the combatant's own turn."""
    nth: int = 0
    """How many of the combatant's acts come before it there."""
    iteratives: int = 0


def routines_owed(fighter: Fighter) -> tuple[Routine, ...]:
    """What a full attack would bring this round. Nothing, for a weapon that is being loaded."""
    return _routines(fighter.profile, fighter.rounds_counted)


def _routines(profile: Profile, rounds_counted: int) -> tuple[Routine, ...]:
    loadout, late = profile.loadout, profile.rules.extra_attack == "late"
    if loadout.slow_rate is not None and not paid_out(loadout.slow_rate, rounds_counted, False):
        return ()
    return loadout.full_attack(paid_out(loadout.rate, rounds_counted, late) if loadout.multi_attacks else 0)


def caught_late(fight: Fight, fighter: Fighter) -> bool:
    """The surprised have no early slot in the first round (rule I2)."""
    return fighter.side.surprised and fight.round == 1


def lay_out(routines: tuple[Routine, ...], rules: Rules, late: bool, spent: int = 0) -> tuple[Placing, ...]:
    """Routines take their slots, or all come on the combatant's own turn (rule M4).

    One that is `spent` already takes no slot, but still counts towards who strikes first (rule M10).
    """
    iteratives = len(routines) - 1
    if iteratives < 1 or rules.timing == "on_turn":
        blows = sum(routines, ())
        return (Placing(blows, speed_of(blows), ("M4.on_turn",) if iteratives > 0 else ()),)
    slots = [PHASES.index(slot) for slot in slots_for(iteratives, rules.slots)]
    why = ("M4.overridden",) if iteratives in rules.slots else ("M4.table",) if iteratives > 1 else ()
    return tuple(
        Placing(routine, speed_of(routine), ("I2.no_early_slot",), None, index)
        if late and slot != LAST
        else Placing(routine, speed_of(routine), why, slot, slots[:index].count(slot), iteratives + spent)
        for index, (slot, routine) in enumerate(zip(slots, routines, strict=True))
    )


@lru_cache(maxsize=4096)
def full_attack_placings(profile: Profile, round_of_cycle: int, late: bool) -> tuple[Placing, ...]:
    return lay_out(_routines(profile, round_of_cycle), profile.rules, late)


def acts_from(fighter: Fighter, placings: tuple[Placing, ...]) -> list[Act]:
    acts, initiative, team = [], fighter.initiative, fighter.side.team
    for blows, speed, why, slot, nth, iteratives in placings:
        if slot is None:
            when = HIGH if initiative.high else LOW, TURN_LANE, 0, initiative.precedence, nth
            acts.append(Act(fighter, team, when, blows, "turn", speed, why))
        else:
            when = slot_when(slot, iteratives, initiative.precedence, nth)
            acts.append(Act(fighter, team, when, blows, "slot", speed, why))
    return acts


def own_turn(fighter: Fighter, blows: Routine = (), why: tuple[str, ...] = (), nth: int = 0) -> Act:
    return acts_from(fighter, (Placing(blows, speed_of(blows), why, None, nth),))[0]
