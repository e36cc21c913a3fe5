"""The round's running order: acts gathered into ties, and ties into beats."""

from collections.abc import Iterable, Iterator
from typing import cast

from rules_core.attack.blows import POWER, SPELL
from rules_core.encounter.switches import PHASES
from rules_core.fight.events import Phase
from rules_core.fight.state import Act, Fight
from rules_core.order.beats import MULTI_ATTACK_LANE, Moment, by_speed, opposed


def draw_up(fight: Fight) -> None:
    """Gather the declared acts into ties, with the earliest tie last."""
    ties: dict[Moment, list[Act]] = {}
    for fighter in fight.standing:
        for act in fighter.turn.acts:
            ties.setdefault(act.when, []).append(act)
    fight.agenda = [ties[moment] for moment in sorted(ties, reverse=True)]


def shortest_first(fight: Fight) -> None:
    """P2: allies' powers on one score go off in order of their segments, among the places that they had."""
    for tie in fight.agenda:
        if len(tie) < 2:
            continue
        powers = {
            act: power.segments
            for act in tie
            if act.blows
            and act.blows[0].kind in (SPELL, POWER)
            and (power := act.fighter.profile.power(act.blows[0].special))
        }
        if len(powers) > 1:
            in_order = iter(sorted(powers, key=powers.__getitem__))
            tie[:] = [next(in_order) if act in powers else act for act in tie]


def slot_in(fight: Fight, acts: Iterable[Act], now: Moment | None) -> list[Act]:
    """Add acts to a round that has got to `now`. Returns those whose time has come or gone."""
    due = []
    for act in acts:
        if now is not None and act.when <= now:
            due.append(act)
        elif tie := next((tie for tie in fight.agenda if tie[0].when == act.when), None):
            tie.append(act)
        else:
            fight.agenda.insert(sum(tie[0].when > act.when for tie in fight.agenda), [act])
    return due


def phase_of(fight: Fight, act: Act) -> Phase:
    return cast(Phase, PHASES[act.when[0]]) if fight.rules.timing == "phased" else "turn"


def split(fight: Fight, tie: list[Act]) -> list[list[Act]]:
    """A tie in the parts that come one after another.

    A part with opponents in it is one simultaneous beat.
    """
    immediates = [act for act in tie if act.charger is not None]
    if immediates and len(tie) > 1:
        return _with_immediates(fight, immediates, [act for act in tie if act.charger is None])
    rules = fight.rules
    speed_counts = rules.timing == "phased" and (
        rules.initiative == "side_each_round" or tie[0].when[1] == MULTI_ATTACK_LANE
    )
    return by_speed(tie) if speed_counts and opposed(tie) else [tie]


def _with_immediates(fight: Fight, immediates: list[Act], others: list[Act]) -> list[list[Act]]:
    """Each immediate attack has a beat of its own, just before its charger's (rule M10)."""
    parts = []
    for part in split(fight, others) if others else []:
        for beat in [part] if opposed(part) else [[act] for act in part]:
            chargers = {act.fighter.id for act in beat}
            parts += [[act] for act in immediates if act.charger in chargers] + [beat]
    return parts + [[act] for act in immediates if [act] not in parts]


def running_order(fight: Fight) -> list[Act]:
    """Every act left in the round, from the one that is up."""
    return [*fight.acting, *(act for tie in reversed(fight.agenda) for act in tie)]


def still_in(tie: list[Act]) -> list[Act]:
    return [act for act in tie if act.fighter.standing and not act.void]


def call_next(fight: Fight) -> list[Act]:
    """Bring the next tie up. It is split only now, since who is still in it decides how."""
    tie = fight.agenda.pop()
    if fight.log is not None:
        fight.phase = phase_of(fight, tie[0])
    if len(tie) > 1 and opposed(tie) and (tie := still_in(tie)) and opposed(tie):
        first, *later = split(fight, tie)
        if later and fight.log is not None and not any(act.charger is not None for act in tie):
            for act in tie:
                act.why += ("M7.speed",)
        fight.agenda += reversed(later)
        tie = first
        if not later or opposed(tie):
            fight.beat += 1
            for act in tie:
                act.together, act.beat = True, fight.beat
    fight.acting = tie
    return tie


def still_to_come(fight: Fight) -> Iterator[tuple[list[Act], bool]]:
    """The rest of the agenda as it now looks: acts, and whether they are simultaneous."""
    for waiting in reversed(fight.agenda):
        if tie := still_in(waiting):
            for part in split(fight, tie):
                yield part, opposed(part)
