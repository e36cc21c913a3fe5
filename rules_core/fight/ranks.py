"""Settling each melee's ranks once something has changed there (rule G2)."""

from functools import lru_cache
from operator import attrgetter

from rules_core.attack.profile import Profile
from rules_core.fight.events import Outcome
from rules_core.fight.state import Battlefield, Fight, Fighter
from rules_core.ground.ranks import PLACES, Member, foes_at_the_front, front_of
from rules_core.ground.reach import IN_MELEE

_QUEUED = attrgetter("queued")


def settle_ranks(fight: Fight, ground: Battlefield) -> None:
    for at in sorted(ground.disturbed):
        teams = ground.places.get(at, {})
        if ground.has_passers:
            for fighter in (fighter for members in teams.values() for fighter in members if fighter.wheeling):
                fighter.rank = "wheeling"
            teams = _without_wheelers(teams)
        if len(teams) > 1:
            _settle_melee(fight, ground, teams)
        else:
            for members in teams.values():
                for fighter in members:
                    fighter.rank, fighter.queued = "clear", 0
    ground.disturbed.clear()
    ground.knocked_back.clear()


def knock_back(ground: Battlefield, fighter: Fighter) -> None:
    """One who is stunned gives up its place as the beat ends, if an ally can take it."""
    if fighter.rank == "front" and ground.terrain.abreast is not None and not fighter.entry.rear:
        ground.knocked_back.add(fighter.id)
        ground.disturbed.add(fighter.at)


def is_large(fighter: Fighter) -> bool:
    """Whether it takes more than one place in the front."""
    return PLACES[fighter.entry.size] > 1


def has_melee(ground: Battlefield) -> bool:
    return any(len(_without_wheelers(teams)) > 1 for teams in ground.places.values())


def _without_wheelers(teams: dict[str, list[Fighter]]) -> dict[str, list[Fighter]]:
    """One that is coming about after a pass takes no place (rule G7)."""
    return {team: kept for team, members in teams.items() if (kept := [f for f in members if not f.wheeling])}


def _settle_melee(fight: Fight, ground: Battlefield, teams: dict[str, list[Fighter]]) -> None:
    abreast = ground.terrain.abreast
    for team, members in teams.items():
        if abreast is None and team not in ground.teams_with_a_rear and not ground.falling_back:
            # In the open there is room for everybody, and only the rear or a withdrawal would leave any out.
            for fighter in members:
                fighter.rank = "front"
            continue
        foes = 0
        for other, opponents in teams.items() if abreast is None else ():
            if other != team:
                foes += foes_at_the_front([foe.profile.entry.rear for foe in opponents])
        _settle_team(fight, ground, members, foes)


def _settle_team(fight: Fight, ground: Battlefield, members: list[Fighter], foes: int) -> None:
    last = max(map(_QUEUED, members))
    joining = [f for f in members if f.rank not in IN_MELEE or f.id in ground.knocked_back]
    if len(joining) < len(members) or ground.knocked_back:
        for fighter in joining:
            fighter.queued = last = last + 1
    queue = sorted(members, key=_QUEUED)
    knocked, falling = ground.knocked_back, ground.falling_back
    listed = [
        _as_member(f.profile, f.rank == "front" and f.id not in knocked, f.id in falling) for f in queue
    ]
    front = front_of(tuple(listed), ground.terrain.abreast, foes)
    changed = []
    for index, fighter in enumerate(queue):
        was, fighter.rank = fighter.rank, "front" if index in front else "behind"
        if was in IN_MELEE and was != fighter.rank:
            if was == "front":
                fighter.queued = last = last + 1
            # The helpless are only left exposed, and the log must not say that they stepped up.
            is_silent = fighter.id in falling or (fighter.profile.helpless and was != "front")
            if fight.log is not None and not fight.over and not is_silent:
                changed.append(fighter)
    if changed:
        _note_changes(fight, ground, changed)


def _note_changes(fight: Fight, ground: Battlefield, changed: list[Fighter]) -> None:
    """The log tells who gave up a place before it tells who took it."""
    for fighter in sorted(changed, key=lambda fighter: fighter.rank == "front"):
        outcome: Outcome = "steps_up" if fighter.rank == "front" else "gives_way"
        fight.note("rank", _why_changed(ground, fighter), fighter, outcome=outcome)


@lru_cache(maxsize=4096)
def _as_member(profile: Profile, in_front: bool, falls_back: bool) -> Member:
    entry = profile.entry
    return Member(PLACES[entry.size], in_front, entry.rear, profile.helpless, entry.hit_and_run, falls_back)


def _why_changed(ground: Battlefield, fighter: Fighter) -> str:
    if fighter.entry.rear:
        return "G2.rear"
    knocked = fighter.id in ground.knocked_back or fighter.profile.helpless
    return "G2.knock_back" if knocked and fighter.rank == "behind" else "G2.front"
