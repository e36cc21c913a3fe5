"""Changing sides, at the referee's word or under a spell (rule Z8), and the summoned (rule Z1)."""

from rules_core.attack.profile import Profile
from rules_core.encounter import limits
from rules_core.fight.roster import changing, set_absent
from rules_core.fight.state import Fight, Fighter, FightingSide


def room_to_summon(fight: Fight, summoner: Fighter) -> int:
    """How many more it can bring. The summoned cannot summon."""
    if summoner.summoned:
        return 0
    so_far = sum([each.summoned for each in fight.fighters])
    return min(limits.SUMMONED - so_far, limits.COMBATANTS - len(fight.fighters))


def go_over(fight: Fight, fighter: Fighter, side: FightingSide) -> None:
    """It keeps its place in this round, and acts with its new side from the next."""
    home = fighter.side.id if fighter.turned_from is None else fighter.turned_from
    fighter.turned_from = None if home == side.id else home
    fighter.side, fighter.target, fighter.turn.order = side, None, None
    for orders in fight.orders.values():
        orders.pop(fighter.id, None)
    for act in fighter.turn.acts:
        act.aim, act.team = -1, side.team
    for other in fight.fighters:
        other.insists = other.insists and other.target is not fighter


def follow_bonds(fight: Fight, fighter: Fighter, before: Profile, because: int | None) -> None:
    """A condition that holds it in the fight, or on a side, has begun or ended."""
    now = fighter.profile
    if before.leaves_at_end and not now.leaves_at_end and not (fighter.dead or fighter.absent):
        fight.note("vanishes", "Z1.leaves", fighter, because=because)
        set_absent(fight, [fighter], "removed")
        fighter.spell = None
        for act in fighter.turn.acts:
            act.blows = ()
    elif before.serves_source or now.serves_source:
        side = _side_served(fight, fighter)
        if side is not fighter.side:
            with changing(fight):
                go_over(fight, fighter, side)
            fight.note("changes_side", "Z8.serves", fighter, side=side.name, because=because)


def _side_served(fight: Fight, fighter: Fighter) -> FightingSide:
    """That of its latest master, or else its own."""
    for each in reversed(fighter.conditions):
        if each.influence.numbers.serves_source and each.source is not None:
            return fight.fighters[each.source].side
    return fighter.side if fighter.turned_from is None else fight.sides[fighter.turned_from]
