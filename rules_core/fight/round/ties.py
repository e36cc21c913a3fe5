"""Ties that last from round to round under `side_once`, and dropping out of them (rules I7 and I8)."""

from rules_core.fight.events import Details
from rules_core.fight.state import Fight, Fighter
from rules_core.order.initiative import DROP

_LEAVES = ("withdraw", "turning", "flee")


def _ties(fighters: list[Fighter]) -> list[list[Fighter]]:
    """The groups that share a place in the initiative order with an opponent."""
    by_rank: dict[tuple[float, int], list[Fighter]] = {}
    opposed = set()
    for fighter in fighters:
        place = fighter.initiative.precedence, fighter.apart
        if place not in by_rank:
            by_rank[place] = [fighter]
            continue
        tie = by_rank[place]
        if tie[0].side.team != fighter.side.team:
            opposed.add(place)
        tie.append(fighter)
    return [tie for place, tie in by_rank.items() if place in opposed] if opposed else []


def mark_ties(fight: Fight) -> None:
    in_contact = [
        f
        for f in fight.standing
        if not f.wheeling and (f.turn.order is None or f.turn.order.do != "withdraw")
    ]
    for tie in _ties(in_contact):
        for fighter in tie:
            fighter.initiative.tied = True


def close_ties(fight: Fight) -> None:
    """At the end of a round, those who lost a tie drop behind, and drops that have run their course end."""
    tied = [fighter for fighter in fight.fighters if fighter.initiative.tied]
    for tie in _ties(tied) if tied else ():
        if all(fighter.turn.doing == "hold" for fighter in tie):
            for fighter in tie:
                fighter.initiative.rolls_afresh = True
            fight.note("all_forgo", "I7.afresh", names=[f.name for f in tie], ids=[f.id for f in tie])
            continue
        losers = (f for f in tie if f.standing and (f.initiative.dropping or f.turn.doing == "hold"))
        rivals = {fighter: rival for fighter in losers if (rival := _rival(fighter, tie)).standing}
        for fighter, rival in rivals.items():
            still_tied = any(other.side.team != fighter.side.team for other in rivals)
            _drop_behind(fight, fighter, rival, still_tied)
    for fighter in tied:
        fighter.initiative.tied = fighter.initiative.dropping = False
    for fighter in fight.standing:
        place = fighter.initiative
        if place.rival is not None and (
            fighter.turn.doing in _LEAVES or not fight.fighters[place.rival].standing
        ):
            place.tie_break, place.rival = 0, None
            fight.note("in_step", "I8.in_step", fighter)


def _drop_behind(fight: Fight, fighter: Fighter, rival: Fighter, still_tied: bool) -> None:
    """Move the loser of a tie behind its rival. It is `still_tied` if an opponent drops with it."""
    place = fighter.initiative
    place.tie_break, place.rival = place.tie_break + DROP, rival.id
    details = Details(because=fight.latest("stun" if place.dropping else "hold", fighter))
    if still_tied:
        details["simultaneous"] = True
    fight.note("drop", "I7.stunned" if place.dropping else "I7.forgoes", fighter, rival, **details)


def _rival(fighter: Fighter, tie: list[Fighter]) -> Fighter:
    """The opponent that it is fighting: its target, or failing that whoever in the tie is after it."""
    if fighter.target is not None and (fighter.target.standing or fighter.turn.attacked):
        return fighter.target
    foes = [other for other in tie if other.side.team != fighter.side.team]
    return min(foes, key=lambda foe: (foe.target is not fighter, not foe.standing))
