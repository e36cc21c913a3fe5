"""The ground's question put for one fight's combatants, with the limits on how many can attack (G2, G3)."""

from collections.abc import Iterable

from rules_core.attack.blows import Blow
from rules_core.encounter.model import Attack
from rules_core.encounter.powers import Power
from rules_core.fight.state import Battlefield, Fight, Fighter
from rules_core.ground.ranks import ROOM_AROUND_ONE
from rules_core.ground.reach import NO_PENALTY, Penalty, Reach, penalty_for, reach_of, reach_of_power


def reach_for(fight: Fight, fighter: Fighter, attack: Attack) -> Reach:
    ground = fight.ground
    if fighter.profile.lunges and fighter.rank == "behind":
        return reach_of(attack, "front", False, ground and ground.terrain)
    return reach_of(attack, fighter.rank, fighter.profile.flies, ground and ground.terrain)


def power_reach(fight: Fight, user: Fighter, power: Power) -> Reach:
    ground = fight.ground
    return reach_of_power(power, user.rank, user.profile.flies, ground and ground.terrain)


def reached_by(fight: Fight, fighter: Fighter, attack: Attack, targets: Iterable[Fighter]) -> list[Fighter]:
    return reach_for(fight, fighter, attack).among(fighter, targets)


def is_walled_off(fight: Fight, one: Fighter, other: Fighter) -> bool:
    low, high = sorted((one.at, other.at))
    return any(zone.effect.blocks == "everything" and low < zone.at < high for zone in fight.zones)


def why_out_of_reach(fight: Fight, fighter: Fighter, target: Fighter, attack: Attack) -> str:
    if fight.ground is None:
        return "rear" if target.rank == "behind" and target.at == fighter.at else "away"
    if attack.missile or target.at != fighter.at:
        return "out_of_range"
    return "away" if target.wheeling else "rear" if target.rank == "behind" else "from_behind"


def penalty_against(fight: Fight, shooter: Fighter, target: Fighter, means: Attack | Power) -> Penalty:
    """For a missile, or for a ray, which has no range increments."""
    if fight.ground is None:
        return NO_PENALTY
    if type(means) is Attack:
        shoots, increment = means.missile, means.range
    else:
        shoots, increment = isinstance(means.range, int), None
    if not shoots:
        return NO_PENALTY
    precise = "precise_shot" in shooter.profile.entry.traits
    return penalty_for(increment, precise, shooter, target, fight.ground.terrain)


def has_room_to_attack(ground: Battlefield, fighter: Fighter) -> bool:
    """In a passage, only so many at one place attack from behind or from afar in a round."""
    abreast = ground.terrain.abreast
    if abreast is None or fighter.rank == "front":
        return True
    shooters = ground.shooters.get((fighter.side.team, fighter.at), ())
    return len(shooters) < abreast or fighter.id in shooters


def has_room_at(ground: Battlefield, fighter: Fighter, target: Fighter, blow: Blow) -> bool:
    """Whether it can attack one of `ground.no_room` all the same."""
    return blow.attack.missile or fighter.id in ground.beset.get(target.id, ())


def count_attacker(ground: Battlefield, fighter: Fighter, target: Fighter, blow: Blow) -> None:
    """Take the room that a blow has used, for the rest of the round."""
    if ground.terrain.abreast is not None:
        if fighter.rank != "front":
            place = fighter.side.team, fighter.at
            if fighter.id not in (shooters := ground.shooters.get(place, ())):
                ground.shooters[place] = (*shooters, fighter.id)
    elif ground.crowded and not blow.attack.missile:
        if fighter.id in (beset := ground.beset.get(target.id, ())):
            return
        ground.beset[target.id] = (*beset, fighter.id)
        if len(beset) + 1 >= ROOM_AROUND_ONE:
            ground.no_room.add(target.id)
