"""The round, beat by beat. If the dice source raises, calling `play` again goes on from the same question."""

from rules_core.fight.dice import DiceSource
from rules_core.fight.ranks import settle_ranks
from rules_core.fight.reach import count_attacker
from rules_core.fight.resolve import BLOW_STEPS
from rules_core.fight.resolve.falling import check_victory, settle
from rules_core.fight.resolve.holds import settle_holds
from rules_core.fight.resolve.in_zones import cross_edges
from rules_core.fight.resolve.reactions import react
from rules_core.fight.round.agenda import call_next
from rules_core.fight.round.closing import begin_upkeep, close_round
from rules_core.fight.round.initiative import Surprise
from rules_core.fight.round.morale import Morale
from rules_core.fight.round.moves import Move
from rules_core.fight.round.opening import OpenRound, declare_round
from rules_core.fight.round.replan import plan_again
from rules_core.fight.round.turns import begin_act, choose_on_turn, end_act
from rules_core.fight.state import GRANTED, Act, AnyStep, Battlefield, Fight
from rules_core.fight.steps import take_steps


def play(fight: Fight, dice: DiceSource, last_round: int | None = None) -> None:
    """Play on to the end of the fight, or of `last_round`."""
    if fight.stage == "surprise":
        check_victory(fight)
    open_round, ground = OpenRound(), fight.ground
    while True:
        while fight.steps or fight.provocations:
            _take_steps(fight, dice)
        if ground is not None and ground.disturbed and (fight.over or not fight.acting):
            settle_ranks(fight, ground)
        if fight.over:
            return
        # The referee may have left blows or falls to see to, even between rounds.
        if fight.acting or ((fight.agenda or fight.unsettled) and fight.stage != "upkeep"):
            if not _play_beats(fight, dice) or fight.stage == "passes":
                continue
        elif fight.stage == "passes":
            declare_round(fight, dice)
            if not _play_beats(fight, dice):
                continue
        if fight.stage == "beats":
            begin_upkeep(fight)
            if fight.steps:
                continue
        if fight.stage == "upkeep":
            close_round(fight, dice)
            if fight.over or fight.unsettled:
                continue
        if last_round is not None and fight.round >= last_round:
            return
        step: AnyStep = fight.opening or (Surprise() if fight.stage == "surprise" else open_round)
        dice.step = fight.opening = step
        result = step.ask(fight, dice)
        fight.opening = step.answers = None
        step.apply(fight, result)


def step_in_hand(fight: Fight) -> AnyStep | None:
    """The step at which `play` stopped."""
    if fight.steps:
        return fight.steps[0]
    if fight.acting:
        act = fight.acting[0]
        return act.in_hand if act.answers and act.fighter.target else None
    return fight.opening


def _play_beats(fight: Fight, dice: DiceSource) -> bool:
    """Play acts until the round has no more. False if there is something else to see to first."""
    acting, ground = fight.acting, fight.ground
    # Nothing is settled in the middle of an act, or of a simultaneous beat (I6).
    while not fight.unsettled or (acting and (acting[0].struck or acting[-1].together)):
        if not acting:
            if ground is not None and ground.disturbed:
                settle_ranks(fight, ground)
            if not fight.agenda:
                return True
            acting = call_next(fight)
            if not acting:
                continue
        act = acting[0]
        # A void act is not saved, so nothing may happen at it that would not after a reload.
        if ground is not None and not act.void:
            if act.together:
                if ground.placed_for != act.beat and not _make_moves_together(fight, ground, dice):
                    return False
            elif ground.disturbed and not act.struck:
                settle_ranks(fight, ground)
        if act.void or not act.fighter.standing or _play_act(fight, act, dice):
            del acting[0]
            if fight.steps:
                return False
        else:
            return False
    if fight.encounter.morale and not dice.by_hand:
        fight.unsettled.append(Morale())
    settle(fight)
    return False


def _make_moves_together(fight: Fight, ground: Battlefield, dice: DiceSource) -> bool:
    """A simultaneous beat's moves come before its blows (rule G4). False if one has changed who is to act."""
    if ground.disturbed:
        settle_ranks(fight, ground)
    for act in fight.acting:
        if act.fighter.standing and not act.void and act.kind not in GRANTED:
            choose_on_turn(fight, ground, act, dice)
            if act.move is not None:
                fight.steps.append(Move(act.fighter))
                if _take_steps(fight, dice):
                    return False
    ground.placed_for = fight.acting[0].beat
    return True


def _play_act(fight: Fight, act: Act, dice: DiceSource) -> bool:
    """Blow by blow, each with all that follows from it. False if that has changed who is to act."""
    fighter = act.fighter
    if not act.begun:
        act.begun = True
        if not act.together:
            act.beat = fight.beat = fight.beat + 1
        elif act.beat != fight.beat:
            _resume_beat(fight)
        begin_act(fight, act, dice)
        # A long spell or a zone may leave something to settle before the first blow, or fell the attacker.
        if (fight.steps or fight.unplanned or fight.provocations) and (
            _take_steps(fight, dice) or (fight.unsettled and not act.together) or not fighter.standing
        ):
            return False
    while act.blows:
        blow, step, target = act.blows[0], act.in_hand, fighter.target
        if step is None or step.blow is not blow:
            step = act.in_hand = BLOW_STEPS[blow.kind](act, blow)
        if (act.aim == blow.aim and target and target.standing) or step.take_aim(fight, dice.by_hand):
            dice.step = step
            result = step.ask(fight, dice)
            step.answers = None
            step.apply(fight, result)
            ground = fight.ground
            if ground and (ground.crowded or fighter.rank != "front") and act.struck and fighter.target:
                count_attacker(ground, fighter, fighter.target, blow)
            # A reaction may fell the attacker in the middle of its routine.
            if (fight.steps or fight.holds or fight.unplanned or fight.provocations) and (
                _take_steps(fight, dice) or not fighter.standing
            ):
                return False
    act.in_hand = None
    if fight.anchors:
        end_act(fight, act)
    return True


def _take_steps(fight: Fight, dice: DiceSource) -> bool:
    """Play out the consequences. Returns whether they have changed who is to act."""
    acting = fight.acting
    take_steps(fight, dice)
    while fight.provocations or (fight.zones and cross_edges(fight)):
        if not fight.steps:
            react(fight)
        take_steps(fight, dice)
    if fight.holds:
        settle_holds(fight)
    if not fight.unplanned:
        return fight.acting is not acting
    plan_again(fight)
    return True


def _resume_beat(fight: Fight) -> None:
    """Something cut into a simultaneous beat, so the rest of it is a new one."""
    fight.beat += 1
    for act in fight.acting:
        act.beat = fight.beat
    if fight.ground is not None:
        fight.ground.placed_for = fight.beat
