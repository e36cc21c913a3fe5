"""Counting arrows and thrown weapons, for the attacks that list their `ammunition` (rule P9)."""

from collections import Counter
from collections.abc import Iterable

from rules_core.attack.blows import POOLED, ROLLED, UNLISTED, Blow, Routine
from rules_core.attack.profile import changed
from rules_core.encounter.model import Attack
from rules_core.encounter.supplies import ammunition_of
from rules_core.fight.spending import supplies
from rules_core.fight.state import Fight, Fighter


def shots_left(fighter: Fighter, attack: Attack) -> int:
    name = ammunition_of(attack)
    return max(0, supplies(fighter)[name].size - fighter.marks.used.get(name, 0))


def shoot(fight: Fight, fighter: Fighter, blows: Iterable[Blow]) -> None:
    """Spend a piece for each blow. With the last, it loses its other shots and takes up another weapon."""
    for blow in blows:
        if blow.attack.ammunition:
            fighter.spend(ammunition_of(blow.attack), 1)
    was_empty, arms = fighter.profile.empty, fighter.profile.arms
    put_away_empty(fighter)
    if fighter.profile.empty != was_empty:
        _drop_empty_shots(fighter)
        for weapon in sorted(set(fighter.profile.empty) - set(was_empty)):
            fight.note("refused", "order.no_ammunition", fighter, weapon=weapon)
        if fighter.profile.arms != arms:
            fight.note("arms", "G5.arms", fighter, weapon=fighter.loadout.single.attack.name)


def put_away_empty(fighter: Fighter) -> None:
    """Leave out of its routines each weapon that has run out. If that leaves none, it takes the next."""
    every = fighter.entry.arms
    counted = (attack for arms in every for attack in arms.attacks if attack.ammunition)
    empty = tuple(sorted({attack.name for attack in counted if not shots_left(fighter, attack)}))
    if empty == fighter.profile.empty:
        return
    fighter.change(empty=empty)
    for arms in (fighter.profile.arms, *range(len(every))):
        if changed(fighter.profile, arms=arms).loadout.single.attack is not UNLISTED:
            fighter.change(arms=arms)
            return


def within_ammunition(fighter: Fighter, blows: Iterable[Blow]) -> Routine:
    """The blows, less the last shots if it has too little left for all of them."""
    needed, kept = Counter[str](), []
    for blow in blows:
        needed[blow.attack.name] += 1
        is_a_shot = blow.attack.ammunition and blow.kind in (ROLLED, POOLED)
        if not is_a_shot or needed[blow.attack.name] <= shots_left(fighter, blow.attack):
            kept.append(blow)
    return tuple(kept)


def _drop_empty_shots(fighter: Fighter) -> None:
    for act in fighter.turn.acts:
        if act.blows and not act.void:
            act.blows = within_ammunition(fighter, act.blows)
            act.void = not (act.blows or act.begun)
