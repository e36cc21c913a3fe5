"""Whom a blow falls on (rules A8 and A9)."""

from operator import attrgetter

from rules_core.attack.blows import LANDED, ROLLED, Blow
from rules_core.attack.defences import keeps_down
from rules_core.attack.matchup import matchup_for
from rules_core.attack.worth import expected_harm
from rules_core.encounter.limits import COMBATANTS
from rules_core.encounter.model import Attack
from rules_core.fight.orders import Order
from rules_core.fight.reach import (
    has_room_at,
    has_room_to_attack,
    is_walled_off,
    penalty_against,
    reach_for,
    why_out_of_reach,
)
from rules_core.fight.roster import set_target
from rules_core.fight.state import Act, Draw, Fight, Fighter

BY_LOT = ("fair", "weakest")
"""The targetings under which the order of a list decides no target."""
_ATTACKERS = attrgetter("attackers")
_HARD_TO_HARM = attrgetter("profile.hard_to_harm")


def obstacle(fight: Fight, fighter: Fighter, target: Fighter, blow: Blow) -> str:
    """Why a blow cannot fall on a target; empty if it can."""
    if not (target.standing or target.will_rise):
        return "down"
    if target is fighter:
        return "itself"
    if fighter.profile.swallowed:
        return "" if _is_inside(fighter, target) else "inside"
    face_to_face = fighter.rank == "front" == target.rank and fighter.at == target.at
    if not (face_to_face or reach_for(fight, fighter, blow.attack).covers(fighter, target)):
        return why_out_of_reach(fight, fighter, target, blow.attack)
    ground = fight.ground
    if ground is not None:
        if not (face_to_face or has_room_to_attack(ground, fighter)):
            return "no_line"
        if fight.zones and is_walled_off(fight, fighter, target):
            return "no_line"
        if target.id in ground.no_room and not has_room_at(ground, fighter, target, blow):
            return "crowded" if target.id in ground.beset else "just_arrived"
    return _shielded(fight, fighter, target, blow) if target.profile.shielded or blow.kind == LANDED else ""


def _is_inside(fighter: Fighter, other: Fighter) -> bool:
    """Whether the other has swallowed it. One whom the referee has put there may strike at anybody."""
    return any(
        c.influence.numbers.hold == "inside" and c.source in (None, other.id) for c in fighter.conditions
    )


def _shielded(fight: Fight, fighter: Fighter, target: Fighter, blow: Blow) -> str:
    """What keeps a blow off a target in reach: *sanctuary*, or armour too good for a spare hit (A9)."""
    if target.profile.swallowed:
        return "swallowed"
    if target.profile.sanctuary and not fighter.profile.ignores_sanctuary:
        return "sanctuary"
    # One who was rolled against stays fair game, whatever has happened to its AC since.
    if blow.kind == LANDED and target is not fighter.target:
        ac = matchup_for(fighter.profile, blow, target.profile).ac
        ac -= penalty_against(fight, fighter, target, blow.attack).total
        if not target.profile.helpless if blow.automatic else ac > fighter.turn.rolled_against:
            return "better_armour"
    return ""


def in_reach(fight: Fight, fighter: Fighter, blow: Blow) -> list[Fighter]:
    """The standing foes to whom there is no `obstacle`."""
    if fighter.profile.swallowed:
        return [foe for foe in fighter.side.foes if _is_inside(fighter, foe)]
    ground = fight.ground
    if ground is not None and not has_room_to_attack(ground, fighter):
        return []
    foes = reach_for(fight, fighter, blow.attack).among(fighter, fighter.side.foes)
    if ground is not None and (no_room := ground.no_room):
        foes = [f for f in foes if f.id not in no_room or has_room_at(ground, fighter, f, blow)]
    if fight.zones:
        foes = [foe for foe in foes if not is_walled_off(fight, fighter, foe)]
    landed = blow.kind == LANDED
    if not (landed or fight.wards):
        return foes
    return [f for f in foes if not ((landed or f.profile.shielded) and _shielded(fight, fighter, f, blow))]


def aims_by_routine(fighter: Fighter, order: Order) -> bool:
    """The attacks from a base attack bonus are one routine, so they share an ordered target unless split."""
    return fighter.entry.bab is not None and order.do in ("attack", "receive") and not order.each_attack


def take_aim(fight: Fight, act: Act, blow: Blow) -> bool:
    """Find the target of the blow's aim. With nobody to strike, the blows of that aim are lost."""
    fighter, target = act.fighter, act.fighter.target
    # A routine that has begun finishes on its target, standing or not, so long as it is there (A9).
    if (
        act.aim == blow.aim
        and target is not None
        and (target.standing or (act.struck and not (target.absent or target.profile.out)))
    ):
        return True
    if choose_target(fight, fighter, blow) is not None:
        act.aim = blow.aim
        return True
    act.blows = tuple(later for later in act.blows if later.aim != blow.aim)
    # On a ground, finding nobody is ordinary, and has no line of its own (rule G3).
    lapses = fight.ground is not None and blow.kind != LANDED
    if (
        fight.log
        and not lapses
        and fighter.side.foes
        and fight.latest("no_target", fighter) != fight.log[-1]["id"]
    ):
        fight.note("no_target", "A9.spare" if blow.kind == LANDED else "A8.reach", fighter)
    return False


def choose_target(fight: Fight, fighter: Fighter, blow: Blow) -> Fighter | None:
    """Take the ordered target, else the previous one, else a new one. None if nobody can be struck."""
    order = fighter.turn.order
    if order is not None and (named := order.targets):
        by_routine = blow.kind == ROLLED and aims_by_routine(fighter, order)
        ordered = fight.fighters[named[min(blow.routine if by_routine else blow.aim, len(named) - 1)]]
        reason = obstacle(fight, fighter, ordered, blow)
        if not reason:
            return set_target(fighter, ordered)
        if reason != "down":
            fight.note("refused", f"order.{reason}", fighter, ordered)
    target = fighter.target
    if target is not None and fighter.insists and (target.standing or target.will_rise):
        return target
    if fight.risers and (fallen := _fallen_to_keep_down(fight, fighter, blow)):
        return target if target in fallen else new_target(fight, fighter, fallen)
    if target is not None and target.standing and target.side.team != fighter.side.team:
        if not fight.obstacles:
            return target
        # The hits of one roll stay with the target that it was made against.
        profile = target.profile
        is_worth_it = not (profile.low_priority or (profile.hard_to_harm and _cannot_harm(fighter, target)))
        if (is_worth_it or blow.kind == LANDED) and not obstacle(fight, fighter, target, blow):
            return target
    if not fight.obstacles and blow.kind != LANDED:
        return new_target(fight, fighter, fighter.side.foes)
    foes = _worth_striking(fight, fighter, blow)
    return target if target in foes else new_target(fight, fighter, foes)


def has_anybody_to_strike(fight: Fight, fighter: Fighter, blow: Blow) -> bool:
    return bool(_fallen_to_keep_down(fight, fighter, blow) or in_reach(fight, fighter, blow))


def new_target(fight: Fight, fighter: Fighter, foes: list[Fighter]) -> Fighter | None:
    """Whichever of them the encounter's tactics pick."""
    if not foes:
        return None
    if fight.encounter.targeting != "spread":
        return set_target(fighter, _by_other_tactics(fight, foes))
    fewest = COMBATANTS
    for foe in foes:
        if not foe.attackers:
            return set_target(fighter, foe)
        if foe.attackers < fewest:
            target, fewest = foe, foe.attackers
    return set_target(fighter, target)


def _fallen_to_keep_down(fight: Fight, fighter: Fighter, blow: Blow) -> list[Fighter]:
    """The fallen foes in reach whose regeneration this blow can stop (rule D3)."""
    attack, team = blow.attack, fighter.side.team
    if not (attack.type or attack.extra_type or attack.on_hit):
        return []
    fallen = [f for f in fight.risers if f.hp <= 0 and f.will_rise and f.side.team != team]
    burnable = (f for f in fallen if keeps_down(attack, f.profile))
    return [foe for foe in burnable if not obstacle(fight, fighter, foe, blow)]


def _worth_striking(fight: Fight, fighter: Fighter, blow: Blow) -> list[Fighter]:
    """The foes in reach, less the helpless and the charmed while any can fight back (rule C4).

    It also passes over those whom its weapons cannot harm (A8).
    """
    foes = in_reach(fight, fighter, blow)
    if len(foes) < 2:
        return foes
    if fight.affected:
        foes = [foe for foe in foes if not foe.profile.low_priority] or foes
    if any(map(_HARD_TO_HARM, foes)):
        foes = [foe for foe in foes if not _cannot_harm(fighter, foe)] or foes
    return _easiest_shots(fight, fighter, blow.attack, foes) if fight.ground and blow.attack.missile else foes


def _cannot_harm(fighter: Fighter, foe: Fighter) -> bool:
    """With no attack listed, it is for the referee to say what its blows can do."""
    if not (foe.profile.hard_to_harm and fighter.profile.entry.attacks):
        return False
    return not expected_harm(fighter.profile, foe.profile)


def _easiest_shots(fight: Fight, shooter: Fighter, attack: Attack, foes: list[Fighter]) -> list[Fighter]:
    """Those at the places where the ground takes least off a shot."""
    one_at = {foe.at: foe for foe in foes}
    if len(one_at) < 2:
        return foes
    penalties = {at: penalty_against(fight, shooter, foe, attack).total for at, foe in one_at.items()}
    least = max(penalties.values())
    return [foe for foe in foes if penalties[foe.at] == least]


def by_tactics(fight: Fight, foes: list[Fighter]) -> Fighter:
    """The first of those whom the encounter's tactics favour. It draws nothing."""
    if fight.encounter.targeting == "focused":
        return max(foes, key=_ATTACKERS)
    return _favoured(fight, foes)[0]


def by_lot(fight: Fight, user: Fighter, fighters: list[Fighter], draw: Draw) -> list[Fighter]:
    """The order in which a power takes them: as listed, unless the tactics draw lots."""
    if fight.encounter.targeting not in BY_LOT or len(fighters) < 2:
        return fighters

    def place(fighter: Fighter) -> tuple[bool, int, float]:
        # A fallen foe is there only if the power can keep it down, and stays first (D3).
        is_prey = fighter.side.team != user.side.team and _is_prey(fight, fighter)
        return fighter.standing, fighter.hp * is_prey, draw()

    return sorted(fighters, key=place)


def _by_other_tactics(fight: Fight, foes: list[Fighter]) -> Fighter:
    targeting = fight.encounter.targeting
    if targeting == "focused":
        return by_tactics(fight, foes)
    if targeting != "random":
        foes = _favoured(fight, foes)
        if len(foes) == 1:
            return foes[0]
    return foes[int(fight.draw() * len(foes))]


def _is_prey(fight: Fight, foe: Fighter) -> bool:
    return fight.encounter.targeting == "weakest" or foe.side.team == fight.encounter.hunted


def _favoured(fight: Fight, foes: list[Fighter]) -> list[Fighter]:
    """All who tie for the fewest attackers, or as prey for the fewest hit points."""
    if (fight.encounter.hunted or fight.encounter.targeting == "weakest") and (
        prey := [foe for foe in foes if _is_prey(fight, foe)]
    ):
        least = min([foe.hp for foe in prey])
        return [foe for foe in prey if foe.hp == least]
    fewest = min(map(_ATTACKERS, foes))
    return [foe for foe in foes if foe.attackers == fewest]
