"""The end of a round: upkeep, the multi-attack count, and who is still in contact."""

from rules_core.encounter import limits
from rules_core.fight.dice import DiceSource
from rules_core.fight.orders import CHARGES
from rules_core.fight.ranks import has_melee, settle_ranks
from rules_core.fight.resolve.conditions import expire
from rules_core.fight.resolve.falling import check_victory
from rules_core.fight.resolve.holds import settle_holds
from rules_core.fight.resolve.in_zones import cross_edges, drift, work_on_those_inside
from rules_core.fight.resolve.upkeep import Upkeep
from rules_core.fight.resolve.zones import expire_zones, take_down_walls
from rules_core.fight.roster import set_contact
from rules_core.fight.round.initiative import end_surprise
from rules_core.fight.round.ties import close_ties
from rules_core.fight.state import Battlefield, Fight, Fighter, Turn

_ROUNDS_AT_A_WALL = 2
_PASSES = ("attack", "single", "receive", "whirlwind", "special", "close", *CHARGES)


def begin_upkeep(fight: Fight) -> None:
    fight.stage, fight.phase, fight.beat = "upkeep", "end", fight.beat + 1
    for fighter in fight.fighters if fight.upkeep else ():
        if (fighter.bleeding or fighter.profile.upkeep) and not (fighter.dead or fighter.absent):
            fight.steps.append(Upkeep(fighter))
    if fight.zones:
        drift(fight)
        cross_edges(fight)
        work_on_those_inside(fight)


def close_round(fight: Fight, dice: DiceSource) -> None:
    if fight.zones:
        expire_zones(fight)
    if fight.affected:
        if fight.holds:
            settle_holds(fight)
        expire(fight, None, "round")
    absentees = (
        [fighter for fighter in fight.standing if fighter.away or fighter.apart] if fight.obstacles else []
    )
    for fighter in absentees:
        # A round out of contact has no beat of its own, but its turn has come and gone (I12).
        if fighter.away and not fight.one_action_in(fight.round):
            fighter.change(flat_footed=False)
    if fight.ground is not None:
        _close_ground(fight, fight.ground)
        if fight.zones and not dice.by_hand and fight.round - fight.ground.stirred_in >= _ROUNDS_AT_A_WALL:
            take_down_walls(fight)
    if fight.rules.initiative == "side_once":
        close_ties(fight)
    elif fight.surprise:
        end_surprise(fight)
    broken_off = fight.ground is not None and fight.ground.broken_off
    if absentees or broken_off or not fight.standing or not fight.standing[0].side.foes:
        _check_contact(fight)
    for fighter in fight.fighters:
        turn = fighter.turn
        if turn.doing or turn.acts or fighter.wheeling:
            profile = fighter.profile
            if profile.loadout.cycle > 1 or profile.entry.hit_and_run or profile.exposed or fighter.away:
                _carry_over(fight, fighter)
            fighter.turn = Turn()
    if fight.ground is not None and fight.ground.disturbed:
        # The table would settle these as it waits for the next round, and automatic play must agree with it.
        settle_ranks(fight, fight.ground)
    fight.stage, fight.unplanned = "initiative", []
    if fight.risers and not fight.unsettled:
        check_victory(fight, dice.attended)
    if not (dice.by_hand or fight.unsettled or fight.over) and (why := _why_drawn(fight)):
        fight.over = True
        fight.note("end", why, winner=None, outcome="draw")


def _why_drawn(fight: Fight) -> str:
    """Why automatic play stops here, if it does (rules A7 and G8)."""
    ground = fight.ground
    if ground is None:
        return "" if fight.round % limits.ROUNDS else "A7.draw"
    is_quiet = fight.round - ground.stirred_in >= limits.QUIET_ROUNDS and not fight.expected
    # The sides may only be waiting for a harmful zone to end.
    if is_quiet and not any(zone.until and zone.effect.each_round for zone in fight.zones):
        return "G8.quiet"
    return "" if fight.round % limits.ROUNDS_ON_A_GROUND else "G8.draw"


def _close_ground(fight: Fight, ground: Battlefield) -> None:
    if ground.disturbed:
        settle_ranks(fight, ground)
    if ground.moved_in == fight.round:
        ground.stirred_in = fight.round
        return
    for fighter in fight.fighters:
        if _has_attacked(fighter):
            ground.stirred_in = fight.round
            break
    for side in fight.sides:
        waits = side.entry.stands and not (side.advances or side.surprised) and side.strength
        if waits and not any(_has_attacked(f) for f in fight.fighters if f.side is side):
            side.advances = True
            fight.note("advances", "G5.advances", side=side.name)


def _has_attacked(fighter: Fighter) -> bool:
    return fighter.turn.attacked or fighter.turn.doing in ("use", "cast", "casting", "loading")


def _check_contact(fight: Fight) -> None:
    """I8 and I9: those who fought apart come back in step, and sides that have parted must roll anew."""
    for fighter in fight.standing:
        if fighter.apart and (
            fighter.away or not any(foe.apart == fighter.apart for foe in fighter.side.foes)
        ):
            set_contact(fight, fighter, fighter.away, 0)
            if fight.rules.initiative != "individual":
                fighter.initiative.own_die = None
            fight.note("in_step", "I8.in_step", fighter)
    ground = fight.ground
    present = (*fight.standing, *(each for each in fight.risers if each.will_rise))
    parted = ground is not None and ground.broken_off and not has_melee(ground)
    if fight.engaged and (parted or len({f.side.team for f in present if not f.away}) < 2):
        break_contact(fight)


def break_contact(fight: Fight) -> None:
    fight.engaged = False
    end_surprise(fight)
    fight.note("contact_broken", "I9.broken")


def _carry_over(fight: Fight, fighter: Fighter) -> None:
    """What this round's turn leaves for the next: the multi-attack count, wheeling, and a charge's price."""
    turn, profile = fighter.turn, fighter.profile
    if turn.doing and profile.loadout.cycle > 1:
        _count_round(fight, fighter)
    fighter.wheeling = (
        profile.entry.hit_and_run and turn.doing in _PASSES and bool(turn.attacked or turn.stun)
    )
    if profile.exposed and (fighter.away or profile.entry.bab is None):
        fighter.change(exposed=0)
    if fighter.away:
        set_contact(fight, fighter, False, fighter.apart)


def _count_round(fight: Fight, fighter: Fighter) -> None:
    """Advance or restart the count of rounds towards a fractional iterative (rule M2)."""
    turn, attacked = fighter.turn, fighter.turn.attacked
    if turn.doing == "loading":
        fighter.rounds_counted += 1
    elif fight.rules.extra_attack == "late":
        fighter.rounds_counted += attacked
    elif attacked and turn.doing in ("attack", "receive"):
        fighter.rounds_counted += 1
    elif attacked or any(act.lost for act in turn.acts):
        fighter.rounds_counted += fighter.rounds_counted > 0
    else:
        fighter.rounds_counted = 0
