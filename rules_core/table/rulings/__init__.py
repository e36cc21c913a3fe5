"""What the referee can do at any time. Each ruling is a function marked `@ruling` in one of these modules."""

from contextlib import suppress

from rules_core.errors import InputError
from rules_core.fight.resolve.falling import Victory
from rules_core.fight.resolve.powers import GoOff
from rules_core.fight.roster import changing, teams_left
from rules_core.fight.round.agenda import running_order
from rules_core.fight.round.initiative import Approach, Pass
from rules_core.fight.round.moves import Move
from rules_core.fight.round.replan import acts_to_come
from rules_core.fight.state import AnyStep, Fight, Fighter
from rules_core.fight.steps import take_steps
from rules_core.table.command import Command
from rules_core.table.dice import TableDice
from rules_core.table.questions import Pending
from rules_core.table.rulings import (
    combatants,
    conditions,
    correction,
    ending,
    ground,
    harm,
    modifiers,
    morale,
    plans,
    powers,
    rollers,
    targets,
    turns,
    zones,
)
from rules_core.table.rulings.listing import Ruling

_MODULES = (
    ground,
    plans,
    powers,
    turns,
    harm,
    targets,
    combatants,
    conditions,
    correction,
    ending,
    modifiers,
    morale,
    rollers,
    zones,
)
"""In the order of their buttons."""
RULINGS = {
    each.name: each for module in _MODULES for each in vars(module).values() if isinstance(each, Ruling)
}


def readiness(command: Command) -> int:
    """For a `deed`: 1 if any of `who` can act at all, and 2 if it has yet to this round. Otherwise 0."""
    fight, named, ruling = command.fight, [], RULINGS.get(str(command.data.get("do")))
    if ruling and ruling.deed and not fight.over:
        with suppress(InputError):
            named = command.many()
    able = [fighter for fighter in named if fighter.standing and not fighter.profile.no_actions]
    if not command.data.get("next") and any(act.blows for f in able for act in acts_to_come(fight, f)):
        return 2
    return 1 if able else 0


def rule(dice: TableDice, name: str, command: Command) -> None:
    """Make a ruling, ahead of whatever is waiting, and put right all that it has made untrue."""
    fight = command.fight
    # Void acts are not saved, and a ruling must go the same way after a reload.
    fight.acting = [act for act in fight.acting if not act.void]
    aimed = [
        (act, target, _whereabouts(target)) for act in running_order(fight) if (target := act.fighter.target)
    ]
    for act in running_order(fight):
        # Forget a die typed for a blow that is gone, in case this ruling gives the blow back.
        act.in_hand = act.in_hand if act.answers else None
    down = [fighter for fighter in fight.fighters if not (fighter.standing or fighter.absent)]
    command.waiting, fight.steps = [step for step in fight.steps if not isinstance(step, Victory)], []
    _withdraw_offered_move(fight, command.waiting)
    with changing(fight):
        RULINGS[name].make(fight, command)
    if fight.stage == "beats":
        fight.unplanned += (fighter for fighter in down if fighter.standing and fighter.turn.doing is None)
    with suppress(Pending):
        take_steps(fight, dice)
    fight.steps += (*(step for step in command.waiting if not _called_off(step, name, command)), Victory())
    for act, target, was in aimed:
        if act.fighter.target is target and was != _whereabouts(target):
            act.aim = -1
        if not act.fighter.standing or act.fighter.profile.no_actions:
            act.in_hand = None
    if (
        fight.over
        and not fight.called_off
        and teams_left(fight) != ({fight.winner} if fight.winner else set())
    ):
        fight.over, fight.winner = False, None


def _withdraw_offered_move(fight: Fight, waiting: list[AnyStep]) -> None:
    """A ruling may change who is up or what it would do, so its act begins again, with a fresh offer."""
    if waiting and isinstance(move := waiting[0], Move):
        del waiting[0]
        if act := move.act(fight):
            act.begun, act.move = False, None if act.move == "wait" else act.move


def _called_off(step: AnyStep, ruling: str, command: Command) -> bool:
    """Whether a waiting step is dropped, because the ruling has ended the fight or its user's turn."""
    if ruling == "end_fight" and command.fight.called_off:
        return isinstance(step, GoOff | Approach | Pass)
    if not isinstance(step, GoOff) or step.power.aura:
        return False
    redirected = ruling in ("skip", "order") and step.user in command.many() and not command.flag("next")
    return redirected or not step.user.standing or step.user.profile.no_actions


def _whereabouts(fighter: Fighter) -> object:
    return fighter.standing, fighter.absent, fighter.side, fighter.away, fighter.apart
