"""Who is in the fight, and the numbers and lists that follow from their state."""

from collections.abc import Sequence

from rules_core.attack.routines import Loadout, loadout_for
from rules_core.encounter.model import Combatant, Encounter
from rules_core.encounter.switches import Rules
from rules_core.encounter.tables import other_scale
from rules_core.fight.cup import Cup
from rules_core.fight.state import Fight, Fighter, Force
from rules_core.order.initiative import adjustment

_Numbers = tuple[Loadout, int, int, int, int, bool]
"""A fighter's loadout, guard, touch guard, adjustment, death threshold and steadiness."""


def empty_fight(encounter: Encounter, cup: Cup, logged: bool) -> Fight:
    fight = Fight(encounter, encounter.rules, cup, [] if logged else None)
    for side in encounter.sides:
        fight.sides.append(Force(len(fight.sides), side.name, side.team, side, []))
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
    hp, fighters, roll = entry.hp, fight.fighters, fight.cup.roll
    first = len(fighters)
    loadout, guard, touch, adjusts, dies_at, steady = _numbers(entry, 0, side.entry.players, fight)
    for id, name in enumerate(names, first):
        full = hp[id - first] if isinstance(hp, tuple) else roll(hp) * hp.times + hp.flat
        if full < 1:
            full = 1
        fighters.append(
            Fighter(id, name, entry, side, full, full, loadout, guard, touch, adjusts, dies_at, steady)
        )
    if entry.wounds or entry.arrives > 1:
        for index, fighter in enumerate(fighters[first:]):
            fighter.hp -= entry.wounds[index] if isinstance(entry.wounds, tuple) else entry.wounds
            fighter.absent = "due" if entry.arrives > max(1, fight.round) else ""
            fighter.standing, fighter.dead = fighter.hp > 0 and not fighter.absent, fighter.hp <= dies_at
    return fighters[first:]


def _numbers(entry: Combatant, arms: int, players: bool, fight: Fight) -> _Numbers:
    """What follows from an entry and the rules alone, worked out once for any number of fights."""
    rules = fight.rules
    known: tuple[Rules, _Numbers] | None = entry.prepared.get((arms, players))
    if known is not None and known[0] is rules:
        return known[1]
    loadout = loadout_for(entry, arms, rules)
    guard, touch = entry.ac, entry.touch_ac
    if rules.armour == "descending":
        guard, touch = other_scale(guard), other_scale(touch)
    steady = loadout.cycle == 1 and not (loadout.multi_attacks or entry.hit_and_run or entry.regeneration)
    numbers = (
        loadout,
        guard,
        touch,
        adjustment(entry, rules, loadout.missile),
        _dies_at(entry, players),
        steady,
    )
    entry.prepared[arms, players] = rules, numbers
    return numbers


def _dies_at(entry: Combatant, players: bool) -> int:
    """A6."""
    if entry.dies_at is not None:
        return entry.dies_at
    if entry.bab is not None and entry.con:
        return -entry.con
    return -10 if players else 0


def refresh(fight: Fight, fighter: Fighter) -> None:
    """Work out a fighter's numbers again after its arms, conditions or footing have changed."""
    entry = fighter.entry
    home = fighter.side if fighter.turned_from is None else fight.sides[fighter.turned_from]
    fighter.loadout, guard, touch, fighter.adjustment, fighter.dies_at, steady = _numbers(
        entry, fighter.arms, home.entry.players, fight
    )
    if fighter.loadout.missile and (fighter.spell or (fighter.order and fighter.order.do == "cast")):
        fighter.adjustment = adjustment(entry, fight.rules, missile=False)
    better, hit, damage, helpless = -fighter.exposed, 0, 0, False
    if fighter.flat_footed:
        better += (entry.flat_footed_ac - entry.ac) * (1 if fight.rules.armour == "ascending" else -1)
    for condition in fighter.conditions:
        better, hit, damage = better + condition.ac, hit + condition.hit, damage + condition.damage
        helpless = helpless or condition.helpless
    fighter.guard, fighter.touch_guard = guard + better, touch + better
    fighter.hit_modifier, fighter.damage_modifier, fighter.helpless = hit, damage, helpless
    fighter.steady = steady and not (fighter.conditions or fighter.exposed or fighter.flat_footed)
    fighter.usual_turn = None


def regroup(fight: Fight) -> None:
    """Work out the fight's lists again after anything but an ordinary fall."""
    ranks: list[list[Fighter]] = [[] for _ in fight.sides]
    fight.expected, fight.fronts = [], None
    fight.obstacles = fight.timers = fight.ordered = False
    for fighter in fight.fighters:
        fighter.hunters = 0
        if fighter.standing:
            ranks[fighter.side.id].append(fighter)
        elif fighter.absent == "due":
            fight.expected.append(fighter)
        if fighter.away or fighter.apart or fighter.entry.rear or fighter.entry.sanctuary:
            fight.obstacles = True
        if fighter.conditions:
            fight.timers = True
        if fighter.orders:
            fight.ordered = True
    fight.standing = []
    for side in fight.sides:
        side.standing = len(ranks[side.id])
        fight.standing += ranks[side.id]
        side.foes = []
        for other in fight.sides:
            if other.team != side.team:
                side.foes += ranks[other.id]
    for fighter in fight.standing:
        if fighter.target is not None:
            fighter.target.hunters += 1


def take_out(fight: Fight, fighter: Fighter) -> None:
    """One who stood no longer does."""
    own = fighter.side
    fighter.standing, fight.fronts = False, None
    own.standing -= 1
    fight.standing.remove(fighter)
    for side in fight.sides:
        if side.team != own.team:
            side.foes.remove(fighter)
    if fighter.target is not None:
        fighter.target.hunters -= 1


def check_victory(fight: Fight) -> None:
    """A7: it takes two teams, standing or on their way, to go on fighting."""
    if fight.over or (fight.standing and fight.standing[0].side.foes):
        return
    teams = teams_left(fight)
    if len(teams) < 2:
        fight.over, fight.winner = True, teams.pop() if teams else None
        if fight.log is not None:
            fight.note(
                "end", "A7.victory", winner=fight.winner, outcome="victory" if fight.winner else "nobody"
            )


def teams_left(fight: Fight) -> set[str]:
    return {fighter.side.team for fighter in fight.standing + fight.expected}


def dismiss(fight: Fight) -> None:
    """Cut a finished fight's loops of references, so that a simulation leaves the collector no work."""
    for fighter in fight.fighters:
        fighter.target = fighter.usual_turn = None
        fighter.acts = ()
    for side in fight.sides:
        side.foes.clear()
