"""Special attacks, whose outcome the referee gives (rule M9)."""

from rules_core.attack.checks import manoeuvre
from rules_core.fight.dice import DiceSource
from rules_core.fight.events import Details, Result
from rules_core.fight.orders import FINISHERS
from rules_core.fight.resolve.conditions import end_on
from rules_core.fight.resolve.reports import check_details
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
        if holder := self._hold(fight):
            set_target(fighter, holder)
            return True
        if self.blow.special in FINISHERS:
            victim = fighter.target if self.act.aim == self.blow.aim else _victim(fight, fighter)
            near = victim is not None and (fight.ground is None or fighter.insists or victim.at == fighter.at)
            if victim is not None and near and not victim.absent:
                set_target(fighter, victim)
                return True
        return super().take_aim(fight, by_hand)

    def _hold(self, fight: Fight) -> Fighter | None:
        """Whoever has the hold on it that this is meant to break."""
        holds = (c.source for c in self.roller.conditions if self.blow.special in c.influence.numbers.ends_on)
        return next((fight.fighters[source] for source in holds if source is not None), None)

    def ask(self, fight: Fight, dice: DiceSource) -> tuple[Result, Details]:
        if holder := self._hold(fight):
            check = manoeuvre(self.roller.profile, holder.profile, "grapple")
            die = dice.check("manoeuvre", check)
            return "succeeds" if check.passes(die) else "fails", check_details(check, die)
        helpless = self.target.profile.helpless or not self.target.standing
        options = _OUTCOMES[self.blow.special in FINISHERS and helpless :]
        return options[dice.choose("outcome", options)], {}

    def apply(self, fight: Fight, judged: tuple[Result, Details]) -> None:
        act, blow, target, (result, details) = self.act, self.blow, self.target, judged
        act.blows, act.struck = act.blows[1:], True
        why = (*blow.why, *["E1.manoeuvre"] * bool(details), *timing_reasons(fight, act))
        details |= Details(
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
