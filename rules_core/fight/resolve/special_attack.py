"""Special attacks, whose outcome the referee gives (rule M9)."""

from typing import Any

from rules_core.fight.dice import DiceSource
from rules_core.fight.events import Details, Result
from rules_core.fight.orders import FINISHERS
from rules_core.fight.resolve.conditions import end_on
from rules_core.fight.resolve.strike import BlowStep
from rules_core.fight.resolve.timing import timing_reasons, with_timing
from rules_core.fight.resolve.wounds import slay
from rules_core.fight.roster import set_target
from rules_core.fight.state import Fight, Fighter

_OUTCOMES: tuple[Result, ...] = ("open", "succeeds", "fails")


class SpecialAttack(BlowStep):
    __slots__ = ()

    def take_aim(self, fight: Fight, by_hand: bool) -> bool:
        fighter = self.roller
        if self.blow.special in FINISHERS:
            victim = fighter.target if self.act.aim == self.blow.aim else _victim(fight, fighter)
            near = victim is not None and (fight.ground is None or fighter.insists or victim.at == fighter.at)
            if victim is not None and near and not victim.absent:
                set_target(fighter, victim)
                return True
        return super().take_aim(fight, by_hand)

    def ask(self, fight: Fight, dice: DiceSource) -> Any:
        helpless = self.target.profile.helpless or not self.target.standing
        options = _OUTCOMES[self.blow.special in FINISHERS and helpless :]
        return options[dice.choose("outcome", options)]

    def apply(self, fight: Fight, result: Result) -> None:
        act, blow, target = self.act, self.blow, self.target
        act.blows, act.struck = act.blows[1:], True
        why = (*blow.why, *timing_reasons(fight, act))
        details = Details(
            special=blow.special, result=result, routine=blow.routine, hp_change=0, hp=target.hp
        )
        event = fight.note("attack", why, act.fighter, target, **with_timing(details, act))
        if result == "succeeds" and blow.special == "break_grapple":
            end_on(fight, act.fighter, "break_grapple", event and event["id"])
        if result == "succeeds" and blow.special in FINISHERS and not target.dead:
            slay(fight, target, event, act.together)


def _victim(fight: Fight, fighter: Fighter) -> Fighter | None:
    """Whom a finishing blow is meant for: the one named, standing or not, else the first helpless foe."""
    order = fighter.turn.order
    if order is not None and order.targets:
        named = fight.fighters[order.targets[0]]
        if named is not fighter and not named.absent:
            return named
    return next((foe for foe in fighter.side.foes if foe.profile.helpless), None)
