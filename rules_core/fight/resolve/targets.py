"""A8 and A9: whom a blow falls on."""

from operator import attrgetter

from rules_core.attack.blows import LANDED, ROLLED, Blow
from rules_core.attack.matchup import matchup_for
from rules_core.encounter.effects import Damage, every_effect
from rules_core.encounter.limits import COMBATANTS
from rules_core.fight.orders import Order
from rules_core.fight.roster import is_screened, set_target
from rules_core.fight.state import Act, Draw, Fight, Fighter

BY_LOT = ("fair", "weakest")
"""The targetings under which the order of a list decides no target."""
_ATTACKERS = attrgetter("attackers")


def obstacle(fight: Fight, fighter: Fighter, target: Fighter, blow: Blow) -> str:
    """Why a blow cannot fall on a target; empty if it can."""
    entry = target.profile.entry
    if not (target.standing or target.will_rise):
        return "down"
    if target is fighter:
        return "itself"
    if target.apart != fighter.apart or (
        target.away and not (blow.attack.missile and target.turn.doing == "turning")
    ):
        return "away"
    if target.profile.sanctuary and not fighter.profile.ignores_sanctuary:
        return "sanctuary"
    if entry.rear and not blow.attack.missile and is_screened(fight, target):
        return "rear"
    # One who was rolled against stays fair game, whatever has happened to its AC since.
    if blow.kind == LANDED and target is not fighter.target:
        matchup = matchup_for(fighter.profile, blow, target.profile)
        if not target.profile.helpless if blow.automatic else matchup.ac > fighter.turn.rolled_against:
            return "better_armour"
    return ""


def in_reach(fight: Fight, fighter: Fighter, blow: Blow) -> list[Fighter]:
    return [foe for foe in fighter.side.foes if not obstacle(fight, fighter, foe, blow)]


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
    if fight.log and fighter.side.foes and fight.latest("no_target", fighter) != fight.log[-1]["id"]:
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
    target, foes = fighter.target, fighter.side.foes
    if target is not None and fighter.insists and (target.standing or target.will_rise):
        return target
    if fight.obstacles:
        foes = _worth_striking(fight, fighter, blow)
        if target in foes:
            return target
    elif target is not None and target.standing and target.side.team != fighter.side.team:
        return target
    elif blow.kind == LANDED:
        foes = in_reach(fight, fighter, blow)
    return new_target(fight, fighter, foes)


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


def _worth_striking(fight: Fight, fighter: Fighter, blow: Blow) -> list[Fighter]:
    """In reach: a fallen foe whose regeneration it can stop (D3), else any who can fight back (C4)."""
    attack, team, target = blow.attack, fighter.side.team, fighter.target
    if (attack.type or attack.extra_type or attack.on_hit) and (
        fallen := [f for f in fight.fighters if f.hp <= 0 and f.will_rise and f.side.team != team]
    ):
        riders = (effect.type for effect in every_effect(attack.on_hit) if isinstance(effect, Damage))
        types = {attack.type, attack.extra_type, *riders}
        burnable = (
            f for f in fallen if types.intersection(f.entry.regeneration_stopped_by) - f.profile.immune
        )
        if found := [foe for foe in burnable if not obstacle(fight, fighter, foe, blow)]:
            return found
    if (
        target in fighter.side.foes
        # The hits of one roll stay with the target that it was made against.
        and (blow.kind == LANDED or not target.profile.helpless)
        and not obstacle(fight, fighter, target, blow)
    ):
        return [target]
    foes = in_reach(fight, fighter, blow)
    return [foe for foe in foes if not foe.profile.helpless] or foes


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
