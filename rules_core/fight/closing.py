"""The end of a round: regeneration, bleeding, the multi-attack count, and who is still in contact."""

from rules_core.encounter import limits
from rules_core.fight.conditions import change_hp, expire
from rules_core.fight.initiative import end_surprise
from rules_core.fight.objections import one_attack_only
from rules_core.fight.orders import CHARGES
from rules_core.fight.roster import refresh, regroup
from rules_core.fight.state import Fight, Fighter
from rules_core.fight.ties import close_ties

_PASSES = ("attack", "single", "receive", "whirlwind", "special", *CHARGES)


def close_round(fight: Fight) -> None:
    fight.phase = "end"
    fight.beat += 1
    eventful = list(map(fight.fighters.__getitem__, sorted(fight.eventful))) if fight.eventful else ()
    for fighter in eventful:
        _upkeep(fight, fighter)
    if fight.timers:
        expire(fight, None, "round")
    if fight.rules.initiative == "side_once":
        close_ties(fight)
    elif fight.surprise:
        end_surprise(fight)
    if fight.obstacles or not fight.standing or not fight.standing[0].side.foes:
        _check_contact(fight)
    for fighter in eventful:
        _close_turn(fight, fighter)
    if fight.round % limits.ROUNDS == 0 and not fight.cup.by_hand and not fight.unsettled:
        fight.over = True
        fight.note("end", "A7.draw", winner=None, outcome="draw")


def _upkeep(fight: Fight, fighter: Fighter) -> None:
    if fighter.absent or fighter.dead:
        return
    if fighter.away and fighter.flat_footed and not one_attack_only(fight, fight.round):
        # A round out of contact has no beat of its own, but its turn has come and gone (I12).
        fighter.flat_footed = False
        refresh(fight, fighter)
    if fighter.entry.regeneration and fighter.standing:
        change_hp(fight, fighter, fighter.entry.regeneration, "regeneration", "A6.regeneration")
    if fighter.bleeding:
        change_hp(fight, fighter, -1, "bleeding", "A6.bleeding")
    for condition in fighter.conditions:
        if condition.hp and not fighter.dead:
            change_hp(
                fight,
                fighter,
                condition.hp,
                "gain" if condition.hp > 0 else "loss",
                "referee.ruling",
                condition.name,
            )


def _check_contact(fight: Fight) -> None:
    """I8 and I9: those who fought apart come back in step, and sides that have parted must roll anew."""
    for fighter in fight.standing:
        if fighter.apart and (
            fighter.away or not any(foe.apart == fighter.apart for foe in fighter.side.foes)
        ):
            fighter.apart = 0
            if fight.rules.initiative != "individual":
                fighter.own_die = None
            fight.note("in_step", "I8.in_step", fighter)
            regroup(fight)
    if fight.engaged and len({fighter.side.team for fighter in fight.standing if not fighter.away}) < 2:
        break_contact(fight, "I9.broken")


def break_contact(fight: Fight, why: str) -> None:
    fight.engaged = False
    end_surprise(fight)
    fight.note("contact_broken", why)


def _close_turn(fight: Fight, fighter: Fighter) -> None:
    if fighter.doing and fighter.loadout.cycle > 1:
        _count_round(fight, fighter)
    if fighter.turning or fighter.entry.hit_and_run:
        passed = fighter.doing in _PASSES and bool(fighter.attacked or fighter.stun)
        fighter.turning = fighter.entry.hit_and_run and passed
    recovers = fighter.exposed and (fighter.away or fighter.entry.bab is None)
    fighter.order, fighter.doing, fighter.acts, fighter.stun = None, "", (), 0
    if recovers:
        fighter.exposed = 0
    # An archer who was casting has its Dexterity back (I5).
    if recovers or fighter.loadout.missile:
        refresh(fight, fighter)
    fighter.turn_begun, fighter.usual_turn = False, None
    if fighter.away:
        fighter.away = False
        regroup(fight)
    if not (fighter.bleeding or fighter.conditions or fighter.entry.regeneration):
        fight.eventful.discard(fighter.id)


def _count_round(fight: Fight, fighter: Fighter) -> None:
    """M2."""
    if fighter.doing == "loading":
        fighter.rounds_counted += 1
    elif fight.rules.extra_attack == "late":
        fighter.rounds_counted += fighter.attacked
    elif fighter.attacked and fighter.doing in ("attack", "receive"):
        fighter.rounds_counted += 1
    elif fighter.attacked or any(act.lost for act in fighter.acts):
        fighter.rounds_counted += fighter.rounds_counted > 0
    else:
        fighter.rounds_counted = 0
