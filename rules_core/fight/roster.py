"""Who is in the fight, and how. The lists that follow from that are kept here, and nowhere else."""

from bisect import insort
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from math import inf
from operator import attrgetter
from typing import Unpack

from rules_core.attack.profile import Changes, profile_for
from rules_core.encounter.model import Combatant, Encounter, Side
from rules_core.fight.arriving import bring_along
from rules_core.fight.crowding import refuse_crowding
from rules_core.fight.dice import roll
from rules_core.fight.records import Condition, Initiative
from rules_core.fight.state import Absence, Battlefield, Draw, Fight, Fighter, FightingSide, Turn
from rules_core.ground.pace import PACES
from rules_core.ground.ranks import ROOM_AROUND_ONE
from rules_core.ground.reach import Terrain

_ID = attrgetter("id")


def empty_fight(encounter: Encounter, draw: Draw, logged: bool) -> Fight:
    rules = encounter.rules
    fight = Fight(encounter, rules, draw, [] if logged else None)
    if encounter.ground is not None:
        fight.ground = Battlefield(Terrain(rules.game, encounter.ground.abreast, rules.into_melee == "free"))
    if fight.ground is not None:
        fight.ground.zones = fight.zones
    for side in encounter.sides:
        add_side(fight, side)
    return fight


def add_side(fight: Fight, side: Side) -> FightingSide:
    fight.sides.append(FightingSide(len(fight.sides), side.name, side.team, side, []))
    return fight.sides[-1]


def new_fight(encounter: Encounter, draw: Draw, logged: bool = True) -> Fight:
    """A fight with its distance and its hit points rolled, and nothing else."""
    fight = empty_fight(encounter, draw, logged)
    if fight.ground is not None and encounter.ground is not None:
        feet = encounter.ground.distance.total(roll(draw, encounter.ground.distance))
        fight.ground.distance = feet if feet > PACES[fight.rules.game].melee_within else 0
    for side in fight.sides:
        for entry in side.entry.combatants:
            enlist(fight, side, entry, encounter.names[entry])
    _muster(fight)
    refuse_crowding(fight)
    return fight


@contextmanager
def changing(fight: Fight) -> Iterator[None]:
    """For changes to many at once: enlisting, changing sides or entries, and loading."""
    yield
    _muster(fight)


def enlist(fight: Fight, side: FightingSide, entry: Combatant, names: Sequence[str]) -> list[Fighter]:
    """Add an entry's creatures."""
    profile, id = profile_for(entry, fight.rules, side.entry.players), len(fight.fighters)
    fresh = not (entry.wounds or entry.arrives > 1 or entry.lingering or profile.extra_hp or profile.out)
    enlisted: list[Fighter] = []
    full, draw = entry.hp, fight.draw
    for name in names:
        hp = full[len(enlisted)] if isinstance(full, tuple) else roll(draw, full) * full.times + full.flat
        if hp < 1:
            hp = 1
        enlisted.append(Fighter(id, name, side, profile, hp, hp, Initiative(), Turn()))
        id += 1
    fight.fighters += enlisted
    if fight.ground is not None and enlisted:
        at = begins_at(fight, enlisted[0])
        for fighter in enlisted:
            fighter.at, fighter.rank = at, "clear"
    if not fresh:
        _arrive_as_written(fight, entry, enlisted)
    return enlisted


def enlist_beside(fight: Fight, ally: Fighter, entry: Combatant, name: str, at: int) -> Fighter:
    """Add one creature to that ally's side in mid-fight, at a given place."""
    with changing(fight):
        [fighter] = enlist(fight, ally.side, entry, [name])
        fighter.at, fighter.apart = at, ally.apart
    return fighter


def begins_at(fight: Fight, fighter: Fighter) -> int:
    """Where it comes onto the ground (rule G1)."""
    for at in (fighter.entry.at, fighter.side.entry.at):
        if at is not None:
            return at
    return 0 if fight.ground is None or fighter.side.team == fight.sides[0].team else fight.ground.distance


def _arrive_as_written(fight: Fight, entry: Combatant, fighters: list[Fighter]) -> None:
    for index, fighter in enumerate(fighters):
        if entry.lingering:
            bring_along(fight, fighter, entry.lingering)
        fighter.hp -= entry.wounds[index] if isinstance(entry.wounds, tuple) else entry.wounds
        fighter.hp += fighter.profile.extra_hp
        fighter.absent = "due" if entry.arrives > max(1, fight.round) else None
        fighter.dead = fighter.hp <= fighter.profile.dies_at and not fighter.profile.rises
        fighter.standing = _can_stand(fighter)


def _muster(fight: Fight) -> None:
    ranks: list[list[Fighter]] = [[] for _ in fight.sides]
    fight.standing, fight.expected, had_obstacles = [], [], fight.obstacles
    for fighter in fight.fighters:
        fighter.attackers = 0
        if fighter.standing:
            ranks[fighter.side.id].append(fighter)
        elif fighter.absent == "due" and not fighter.dead:
            fight.expected.append(fighter)
    for side in fight.sides:
        side.strength = len(ranks[side.id])
        fight.standing += ranks[side.id]
        side.foes = []
        for other in fight.sides:
            if other.team != side.team:
                side.foes += ranks[other.id]
    for fighter in fight.standing:
        if fighter.target is not None:
            fighter.target.attackers += 1
    _list_notable(fight)
    if fight.ground is not None:
        _survey(fight, fight.ground)
    elif fight.obstacles or had_obstacles:
        for fighter in fight.fighters:
            fighter.at = fighter.apart
            fighter.rank = "front" if not fighter.away else "wheeling" if fighter.wheeling else "away"
        _screen_the_rear(fight)


def _survey(fight: Fight, ground: Battlefield) -> None:
    ground.places, ground.has_passers = {}, False
    ground.crowded = len(fight.fighters) > ROOM_AROUND_ONE + 1
    ground.teams_with_a_rear = {fighter.side.team for fighter in fight.rear}
    for fighter in fight.fighters:
        if fighter.standing:
            ground.places.setdefault(fighter.at, {}).setdefault(fighter.side.team, []).append(fighter)
            ground.has_passers = ground.has_passers or fighter.wheeling or fighter.profile.entry.hit_and_run
            if fighter.rank == "down":
                fighter.rank = "clear"
        else:
            fighter.rank = "down"
    ground.disturbed.update(ground.places)


def _screen_the_rear(fight: Fight) -> None:
    """With no ground, one in the rear is behind for as long as an ally stands in front (rule A8)."""
    screened: dict[tuple[str, int], bool] = {}
    for fighter in fight.rear:
        team, at = place = fighter.side.team, fighter.at
        if place not in screened:
            screened[place] = False
            for ally in fight.standing:
                if ally.side.team == team and ally.at == at and not (ally.profile.entry.rear or ally.away):
                    screened[place] = True
                    break
        if not fighter.away:
            fighter.rank = "behind" if screened[place] else "front"


def move_to(ground: Battlefield, fighter: Fighter, at: int) -> None:
    if fighter.standing:
        _leave_place(ground, fighter)
        insort(ground.places.setdefault(at, {}).setdefault(fighter.side.team, []), fighter, key=_ID)
        ground.disturbed.add(at)
        fighter.rank = "clear"
    fighter.at = at


def _leave_place(ground: Battlefield, fighter: Fighter) -> None:
    teams = ground.places[fighter.at]
    teams[fighter.side.team].remove(fighter)
    if not teams[fighter.side.team]:
        del teams[fighter.side.team]
    if teams:
        ground.disturbed.add(fighter.at)
    else:
        del ground.places[fighter.at]


def _list_notable(fight: Fight) -> None:
    fight.affected, fight.with_powers, fight.upkeep = [], [], fight.encounter.bleeding
    fight.obstacles, fight.holds, fight.anchors = fight.ground is not None, False, False
    fight.rear, fight.risers, fight.wards = [], [], False
    fight.first_end = inf
    for fighter in fight.fighters:
        if fighter.profile.notable or fighter.away or fighter.apart or fighter.bleeding:
            if fighter.profile.powers:
                fight.with_powers.append(fighter)
            if fighter.profile.entry.rear:
                fight.rear.append(fighter)
            if fighter.profile.rises:
                fight.risers.append(fighter)
            if fighter.profile.conditions:
                fight.affected.append(fighter)
            _watch(fight, fighter)


def _watch(fight: Fight, fighter: Fighter) -> None:
    """Raise the flags that it calls for. One that stays up longer than it need only costs time."""
    profile = fighter.profile
    if fighter.away or fighter.apart or profile.special_target:
        fight.obstacles = True
        fight.wards = fight.wards or profile.shielded
    if fighter.bleeding or profile.upkeep:
        fight.upkeep = True
    for condition in fighter.conditions:
        if condition.until is not None and condition.until < fight.first_end:
            fight.first_end = condition.until
        fight.anchors |= condition.anchor is not None or condition.influence.numbers.on_own_turn
        fight.holds |= "source_falls" in condition.influence.numbers.ends_on
        fight.holds |= "source_attacks" in condition.influence.numbers.ends_on
        if condition.influence.numbers.hold or condition.influence.numbers.room:
            fight.holds = fight.anchors = True


def _can_stand(fighter: Fighter) -> bool:
    """Whether it is present, alive and on its feet (rule A6)."""
    return not (fighter.dead or fighter.absent or fighter.profile.out) and (fighter.hp > 0 or fighter.let_act)


def put_down(fight: Fight, fighter: Fighter, dies: bool) -> bool:
    """Take one that can no longer stand off its feet. Returns whether it was on them."""
    if dies:
        fighter.dead, fighter.bleeding, fighter.let_act = True, False, False
        if fighter.absent == "due":
            _muster(fight)
    if not fighter.standing or (fighter.let_act and not fighter.profile.out):
        return False
    own = fighter.side
    fighter.standing = False
    if fighter.hp <= 0:
        fighter.has_fallen = True
    own.strength -= 1
    fight.standing.remove(fighter)
    for side in fight.sides:
        if side.team != own.team:
            side.foes.remove(fighter)
    if fighter.target is not None:
        fighter.target.attackers -= 1
    if fight.ground is not None:
        _leave_place(fight.ground, fighter)
        fighter.rank = "down"
    elif fight.rear and not fighter.profile.entry.rear:
        _screen_the_rear(fight)
    return True


def raise_up(fight: Fight, fighter: Fighter) -> None:
    """Bring back one whose hit points, or the referee, now allow it. This never harms anybody."""
    fighter.dead = fighter.dead and fighter.hp <= fighter.profile.dies_at and not fighter.let_act
    if not fighter.standing and _can_stand(fighter):
        fighter.standing = True
        _muster(fight)


def set_dead(fight: Fight, fighter: Fighter, dead: bool) -> None:
    """Between fights, where a character's record says so and no blow has done it."""
    fighter.dead = dead
    fighter.standing = _can_stand(fighter)
    _muster(fight)


def set_absent(fight: Fight, fighters: Sequence[Fighter], absent: Absence | None) -> None:
    for fighter in fighters:
        fighter.absent = absent
        fighter.standing = _can_stand(fighter)
    _muster(fight)


def set_contact(fight: Fight, fighter: Fighter, away: bool, apart: int) -> None:
    if (fighter.away, fighter.apart) != (away, apart):
        fighter.away, fighter.apart = away, apart
        _muster(fight)


def reshape(
    fight: Fight, fighter: Fighter, running: tuple[Condition, ...] | None = None, **changes: Unpack[Changes]
) -> None:
    """Change its conditions, stances or losses."""
    before = fighter.profile
    if running is not None:
        fighter.conditions, changes["conditions"] = running, tuple(each.influence for each in running)
    fighter.change(**changes)
    now = fighter.profile
    if before.special_target > now.special_target or (before.conditions and not now.conditions):
        _list_notable(fight)
    else:
        if now.conditions and not before.conditions:
            fight.affected = sorted([*fight.affected, fighter], key=_ID)
        _watch(fight, fighter)
    if fight.ground is not None and before.helpless != now.helpless:
        fight.ground.disturbed.add(fighter.at)
    freed = (
        before.no_actions > now.no_actions or before.only_on_order > now.only_on_order or before.out > now.out
    )
    if fight.stage == "beats" and (freed or before.loadout is not now.loadout):
        fight.unplanned.append(fighter)


def set_target(fighter: Fighter, target: Fighter) -> Fighter:
    if fighter.target is not target:
        if fighter.standing:
            if fighter.target is not None:
                fighter.target.attackers -= 1
            target.attackers += 1
        fighter.target, fighter.insists = target, False
    return target


def teams_left(fight: Fight) -> set[str]:
    return {fighter.side.team for fighter in fight.standing + fight.expected}


def discard(fight: Fight) -> None:
    """Cut a finished fight's loops of references, so that a simulation leaves the collector no work."""
    for fighter in fight.fighters:
        del fighter.target, fighter.turn
    for side in fight.sides:
        side.foes.clear()
