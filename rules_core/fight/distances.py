"""Measuring along the line: how far a combatant can go, and who is in its way (rules G1 and G4)."""

from rules_core.encounter.limits import FEET
from rules_core.fight.hurrying import burst_for, has_extra_move, hurried
from rules_core.fight.roster import begins_at
from rules_core.fight.state import Battlefield, Fight, Fighter
from rules_core.ground.pace import PACES, Movement, speed


def feet_for(fight: Fight, mover: Fighter, movement: Movement, hurries: bool = True) -> int:
    """How far it can go this round with that kind of move, and with any burst of speed if it `hurries`."""
    profile, times = mover.profile, PACES[fight.rules.game].speeds[movement]
    if profile.reactions and hurries and (burst := burst_for(fight, mover, movement)):
        profile = hurried(profile, burst)
    if movement == "flee" and fight.rules.game == "pathfinder" and "run" in profile.entry.traits:
        times += 1
    if fight.surprise and fight.one_action_for(mover, fight.round):
        times = min(times, 1)
    return int(profile.paced(speed(profile.entry, fight.encounter)) * (times + profile.extra_move))


def closes_for_a_full_attack(fight: Fight, mover: Fighter, feet: int) -> bool:
    """Whether an extra move covers so many feet, and leaves it the rest of its turn."""
    if not has_extra_move(fight, mover) or fight.one_action_for(mover, fight.round):
        return False
    return len(mover.loadout.primary) > 1 and feet <= mover.profile.paced(speed(mover.entry, fight.encounter))


def way_back(fight: Fight, fighter: Fighter) -> int:
    """-1 or 1. The first team retreats down the line, as does anyone who began behind it."""
    return -1 if fighter.side.team == fight.sides[0].team or begins_at(fight, fighter) < 0 else 1


def _foes_by_place(ground: Battlefield, fighter: Fighter) -> list[tuple[int, list[Fighter]]]:
    own, places = fighter.side.team, ground.places.items()
    return [(at, members) for at, teams in places for team, members in teams.items() if team != own]


def nearest_foe(ground: Battlefield, fighter: Fighter, pursues: bool) -> Fighter | None:
    """Whom it would go for. One that is wheeling cannot be met, and one that flees is left alone (G5)."""
    nearest, least = None, (0, 0)
    for at, members in _foes_by_place(ground, fighter):
        for foe in members:
            if not foe.wheeling and (pursues or foe.marks.flight != "fleeing"):
                if nearest is None or (abs(at - fighter.at), foe.id) < least:
                    nearest, least = foe, (abs(at - fighter.at), foe.id)
                break
    return nearest


def furthest(ground: Battlefield, mover: Fighter, goal: int, feet: int) -> int:
    """Where it gets to on its way to `goal`. Only a flyer in the open goes past a standing foe (G7)."""
    direction = 1 if goal > mover.at else -1
    feet = min(feet, abs(goal - mover.at))
    if not (mover.profile.flies and ground.terrain.abreast is None):
        for at, members in _foes_by_place(ground, mover):
            if 0 < (gap := (at - mover.at) * direction) < feet and not all(foe.wheeling for foe in members):
                feet = gap
    for zone in ground.zones:
        # A zone stops a mover as it comes in, and a wall stops it a foot short.
        gap = (zone.at - mover.at) * direction - zone.effect.radius
        if zone.effect.blocks and gap > 0:
            feet = min(feet, gap - (zone.effect.blocks == "everything"))
    return min(max(mover.at + feet * direction, -FEET), FEET)


def goal_of(fight: Fight, ground: Battlefield, mover: Fighter, named: tuple[int, ...]) -> Fighter | None:
    """Whom a move goes toward: the first one named, or else the nearest foe, or else one who will rise."""
    for id in named:
        target = fight.fighters[id]
        if target is not mover and (target.standing or target.will_rise):
            return target
    if foe := nearest_foe(ground, mover, mover.marks.plan == "pursue"):
        return foe
    rising = [f for f in fight.risers if f.will_rise and f.side.team != mover.side.team]
    return min(rising, key=lambda foe: abs(foe.at - mover.at), default=None)


def against_charging(fight: Fight, ground: Battlefield, charger: Fighter, goal: Fighter | None) -> str:
    """Why it cannot charge that foe; empty if it can."""
    if goal is None or goal.at == charger.at or goal.wheeling or charger.rank != "clear":
        return "no_charge"
    last = charger.marks.charged_in
    if last and fight.round - last < PACES[fight.rules.game].rounds_between_charges:
        return "charged_lately"
    arrives = furthest(ground, charger, goal.at, feet_for(fight, charger, "charge")) == goal.at
    return "" if arrives else "charge_too_far"
