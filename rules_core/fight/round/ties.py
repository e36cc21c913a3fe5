"""I7 and I8: ties that last from round to round under `side_once`, and dropping out of them."""

from rules_core.fight.state import Fight, Fighter
from rules_core.order.initiative import DROP


def _ties(fighters: list[Fighter]) -> list[list[Fighter]]:
    """Those who share a place with an opponent."""
    by_rank: dict[tuple[float, int], list[Fighter]] = {}
    for fighter in fighters:
        by_rank.setdefault((fighter.initiative.rank, fighter.apart), []).append(fighter)
    return [tie for tie in by_rank.values() if len({fighter.side.team for fighter in tie}) > 1]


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
    for tie in _ties(tied):
        if all(fighter.turn.doing == "hold" for fighter in tie):
            for fighter in tie:
                fighter.initiative.rolls_afresh = True
            fight.note("all_forgo", "I7.afresh", names=[f.name for f in tie], ids=[f.id for f in tie])
            continue
        for fighter in tie:
            if fighter.standing and (fighter.initiative.dropping or fighter.turn.doing == "hold"):
                drop_behind(fight, fighter, _rival(fighter, tie), fighter.initiative.dropping)
    for fighter in tied:
        fighter.initiative.tied = fighter.initiative.dropping = False
    for fighter in fight.standing:
        place = fighter.initiative
        if place.rival is not None and (fighter.away or not fight.fighters[place.rival].standing):
            place.tie_break, place.rival = 0, None
            fight.note("in_step", "I8.in_step", fighter)


def drop_behind(fight: Fight, fighter: Fighter, rival: Fighter, stunned: bool) -> None:
    if rival.standing:
        fighter.initiative.tie_break += DROP
        fighter.initiative.rival = rival.id
        because = fight.latest("stun" if stunned else "hold", fighter)
        fight.note("drop", "I7.stunned" if stunned else "I7.forgoes", fighter, rival, because=because)


def _rival(fighter: Fighter, tie: list[Fighter]) -> Fighter:
    """The opponent that it is fighting: its target, or failing that whoever in the tie is after it."""
    if fighter.target is not None and (fighter.target.standing or fighter.turn.attacked):
        return fighter.target
    foes = [other for other in tie if other.side.team != fighter.side.team]
    return min(foes, key=lambda foe: (foe.target is not fighter, not foe.standing))
