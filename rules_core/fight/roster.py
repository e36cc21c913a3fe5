"""Who is in the fight, and the numbers and lists that follow from their state."""

from collections.abc import Sequence

from rules_core.attack.routines import loadout_for
from rules_core.encounter.model import Combatant, Encounter
from rules_core.fight.cup import Cup
from rules_core.fight.state import Fight, Fighter, Force
from rules_core.order.initiative import adjustment


def empty_fight(encounter: Encounter, cup: Cup, logged: bool) -> Fight:
    fight = Fight(encounter, encounter.rules, cup, [] if logged else None)
    foes: dict[str, list[Fighter]] = {}
    for side in encounter.sides:
        fight.sides.append(
            Force(len(fight.sides), side.name, side.team, side, foes.setdefault(side.team, []))
        )
    return fight


def new_fight(encounter: Encounter, cup: Cup, logged: bool = True) -> Fight:
    """A fight with its hit points rolled, and nothing else."""
    fight = empty_fight(encounter, cup, logged)
    for side in fight.sides:
        for entry in side.entry.combatants:
            enlist(fight, side, entry, encounter.names[entry])
    regroup(fight)
    return fight


def enlist(fight: Fight, side: Force, entry: Combatant, names: Sequence[str]) -> list[Fighter]:
    """Add an entry's creatures. The caller regroups."""
    hp, wounds, first = entry.hp, entry.wounds, len(fight.fighters)
    for index, name in enumerate(names):
        full = hp[index] if isinstance(hp, tuple) else max(1, hp.total(fight.cup.roll(hp)))
        fighter = Fighter(first + index, name, entry, side, full, full)
        if wounds:
            fighter.hp -= wounds[index] if isinstance(wounds, tuple) else wounds
            fighter.standing, fighter.dead = fighter.hp > 0, fighter.hp <= fighter.dies_at
        if entry.arrives > 1 and entry.arrives > fight.round:
            fighter.absent, fighter.standing = "due", False
        refresh(fight, fighter)
        fight.fighters.append(fighter)
    return fight.fighters[first:]


def refresh(fight: Fight, fighter: Fighter) -> None:
    """Work out a fighter's numbers again after its arms, conditions or footing have changed."""
    entry, rules = fighter.entry, fight.rules
    fighter.loadout = loadout_for(entry, fighter.arms, rules)
    fighter.adjustment = adjustment(entry, rules, fighter.loadout.missile)
    ac, touch = entry.ac, entry.touch_ac
    if fighter.flat_footed:
        ac, touch = entry.flat_footed_ac, touch + entry.flat_footed_ac - ac
    if rules.armour == "descending":
        ac, touch = 20 - ac, 20 - touch
    better, hit, damage, helpless = -fighter.exposed, 0, 0, False
    for condition in fighter.conditions:
        better, hit, damage = better + condition.ac, hit + condition.hit, damage + condition.damage
        helpless = helpless or condition.helpless
    fighter.guard, fighter.touch_guard = ac + better, touch + better
    fighter.hit_modifier, fighter.damage_modifier, fighter.helpless = hit, damage, helpless


def regroup(fight: Fight) -> None:
    """Work out the fight's lists again after anything but an ordinary fall."""
    fight.standing = standing = [
        f for side in fight.sides for f in fight.fighters if f.side is side and f.standing
    ]
    for side in fight.sides:
        side.foes[:] = [fighter for fighter in standing if fighter.side.team != side.team]
    fight.obstacles = fight.timers = False
    for fighter in fight.fighters:
        fighter.hunters = 0
        if fighter.away or fighter.apart or fighter.entry.rear or fighter.entry.sanctuary:
            fight.obstacles = True
        if fighter.conditions:
            fight.timers = True
    for fighter in standing:
        if fighter.target:
            fighter.target.hunters += 1


def take_out(fight: Fight, fighter: Fighter) -> None:
    """One who stood no longer does."""
    fighter.standing = False
    fight.standing.remove(fighter)
    for side in fight.sides:
        if side.team != fighter.side.team and fighter in side.foes:
            side.foes.remove(fighter)
    if fighter.target:
        fighter.target.hunters -= 1


def check_victory(fight: Fight) -> None:
    """A7: the fight ends when at most one team has anyone standing, or on the way."""
    if fight.over or (fight.standing and fight.standing[0].side.foes):
        return
    teams = {fighter.side.team for fighter in fight.fighters if fighter.standing or fighter.absent == "due"}
    if len(teams) < 2:
        fight.over, fight.winner = True, teams.pop() if teams else None
        fight.note("end", "A7.victory", winner=fight.winner, outcome="victory" if fight.winner else "nobody")
