"""The special attacks that are rolled: taking a hold, keeping it, and getting out of one (rules H1 to H4)."""

from dataclasses import replace
from typing import NamedTuple, cast

from rules_core.attack import checks
from rules_core.attack.blows import KEPT_HOLD, LANDED, Blow
from rules_core.attack.d20 import D20
from rules_core.attack.defences import has_condition, spared
from rules_core.attack.modifiers import Modifier
from rules_core.encounter import effects
from rules_core.encounter.effects import Effect, Manoeuvre, every_effect
from rules_core.encounter.handling import can_wield
from rules_core.encounter.known.conditions import takes_hold
from rules_core.encounter.model import Attack
from rules_core.fight.dice import DiceSource
from rules_core.fight.events import Details, Result
from rules_core.fight.provoking import provoke
from rules_core.fight.records import Condition
from rules_core.fight.resolve import holds
from rules_core.fight.resolve.conditions import end_condition
from rules_core.fight.resolve.effects.giving import affect
from rules_core.fight.resolve.effects.step import Origin
from rules_core.fight.resolve.reports import check_details
from rules_core.fight.resolve.special_attack import SpecialAttack
from rules_core.fight.resolve.timing import timing_reasons, with_timing
from rules_core.fight.roster import set_target
from rules_core.fight.state import GRANTED, Act, Fight, Fighter

ESCAPE = "break_grapple"
HOLDERS_CHOICE = "grappling"
"""The special attack that a holder's turn begins with. Its own attacks wait behind, in case it lets go."""
KEEPING = ("keep_hold", "pinning")
_CHOSEN = {"hold_on": "keep_hold", "pin": "pinning"}
_HOLDING_BONUS = Modifier(name="holding", value=5)
_GRAPPLED = effects.Condition("grappled")
_TAKING: dict[str, tuple[Effect, ...]] = {
    "grapple": (_GRAPPLED,),
    "overbear": (effects.Condition("prone"), _GRAPPLED),
}


class Attempted(NamedTuple):
    name: str
    check: checks.Check
    die: D20


class Grapple(SpecialAttack):
    """A special attack that has nothing to do with a hold is left to the base class, and the referee."""

    __slots__ = ()

    def _hold(self, fight: Fight) -> tuple[Fighter, Condition] | None:
        """The hold that this is meant to keep or to break, and whoever is at its other end."""
        if self.blow.special in (HOLDERS_CHOICE, *KEEPING):
            return next(iter(holds.grappled_by(fight, self.roller)), None)
        # It struggles first against whatever hampers it.
        tightest_first = sorted(self.roller.conditions, key=lambda each: not each.influence.numbers.room)
        for each in tightest_first if self.blow.special in (ESCAPE, "counter_grapple") else ():
            numbers = each.influence.numbers
            can_be_broken = ESCAPE in numbers.ends_on and (
                self.blow.special == ESCAPE or numbers.hold == "grapple"
            )
            if can_be_broken and each.source is not None:
                return fight.fighters[each.source], each
        return None

    def take_aim(self, fight: Fight, by_hand: bool) -> bool:
        if hold := self._hold(fight):
            set_target(self.roller, hold[0])
            return True
        if self.blow.special == HOLDERS_CHOICE:
            self.act.blows = self.act.blows[1:]
            return False
        return super().take_aim(fight, by_hand)

    def ask(self, fight: Fight, dice: DiceSource) -> Attempted | Result | None:
        """None if the holder lets go."""
        name, hold = self.blow.special, self._hold(fight)
        if name == HOLDERS_CHOICE:
            options = self._options(*hold) if hold else ("let_go",)
            if not (name := _CHOSEN.get(options[dice.choose("grapple", options)], "")):
                return None
        elif hold is None and (name not in _TAKING or fight.encounter.revision == 1):
            return cast(Result, super().ask(fight, dice))
        check = self._check(name, hold)
        return Attempted(name, check, dice.check("manoeuvre", check))

    def _options(self, victim: Fighter, hold: Condition) -> tuple[str, ...]:
        """Automatic play takes the first: a beast worries its prey, and a wrestler begins with a pin."""
        if hold.influence.name != "grappled" or spared(victim.profile, effects.Condition("pinned")):
            return "hold_on", "let_go"
        return ("pin", "hold_on", "let_go") if hold.cause == holds.GRAPPLE else ("hold_on", "pin", "let_go")

    def _check(self, name: str, hold: tuple[Fighter, Condition] | None) -> checks.Check:
        own = self.roller.profile
        if hold and name == ESCAPE and hold[1].influence.numbers.escape_dc:
            return checks.wriggle_free(own, hold[1].influence.numbers)
        check = checks.manoeuvre(own, (hold[0] if hold else self.target).profile, "grapple")
        return replace(check, modifiers=(*check.modifiers, _HOLDING_BONUS)) if name in KEEPING else check

    def apply(self, fight: Fight, result: Attempted | Result | None) -> None:
        act, fighter = self.act, self.roller
        if result is None:
            holds.release(fight, fighter)
            act.blows, act.aim = act.blows[1:], -1
            return
        if not isinstance(result, Attempted):
            super().apply(fight, result)
            return
        hold, passes = self._hold(fight), result.check.passes(result.die)
        other = hold[0] if hold else self.target
        because = self._note(fight, result, other)
        act.blows, act.struck = act.blows[1:], True
        if hold is None:
            if passes:
                affect(
                    fight,
                    _taken(result.name, other),
                    [other],
                    Origin(fighter, holds.GRAPPLE, "H1.grapple", because),
                )
        elif result.name in KEEPING:
            give_up_the_rest(act)
            holds.release(fight, fighter, but=other if passes else None)
            if passes:
                _keep(fight, act, *hold, result.name == "pinning", because)
        elif passes:
            _break_free(fight, fighter, *hold, result.name != ESCAPE, because)

    def _note(self, fight: Fight, attempt: Attempted, other: Fighter) -> int | None:
        name, check, die = attempt
        if fight.log is None:
            return None
        details = check_details(check, die) | Details(
            special=name,
            result="succeeds" if check.passes(die) else "fails",
            routine=self.blow.routine,
            hp_change=0,
            hp=other.hp,
        )
        why = (*self.blow.why, "E1.manoeuvre", *timing_reasons(fight, self.act))
        event = fight.note("attack", why, self.roller, other, **with_timing(details, self.act))
        return event and event["id"]


def _taken(name: str, victim: Fighter) -> tuple[Effect, ...]:
    """What cannot be grappled cannot be borne down either, and what cannot be tripped keeps its feet."""
    immune = victim.profile.immune
    if "grapple" in immune:
        return (Manoeuvre("grapple"),)
    return (_GRAPPLED,) if "trip" in immune else _TAKING[name]


def give_up_the_rest(act: Act) -> None:
    """A hold takes the whole turn. Only a minor action is left."""
    act.blows = ()
    for other in act.fighter.turn.acts:
        if other is not act and not other.begun and other.kind not in ("minor", *GRANTED):
            other.blows, other.void = (), True


def _keep(fight: Fight, act: Act, victim: Fighter, hold: Condition, pins: bool, because: int | None) -> None:
    """The holder constricts and rakes in any case. It also pins, or else does its damage and may swallow."""
    holder, numbers = act.fighter, hold.influence.numbers
    attack, origin = holds.grabbing_attack(holder, hold), Origin(holder, hold.cause, KEPT_HOLD, because)
    affect(fight, _squeeze(fight, attack), [victim], origin)
    act.blows, act.aim = holder.loadout.rake, 0
    set_target(holder, victim)
    if pins:
        carried = {"each_round": numbers.each_round, "when_kept": numbers.when_kept}
        affect(fight, [effects.Condition("pinned", given=carried)], [victim], origin)
        return
    provoke(fight, victim, "grappled", holder, because)
    if holder.loadout.worrying:
        attack = holder.loadout.worrying[0].attack
    elif attack is None and can_wield(holder.loadout.single.attack, "one_handed"):
        attack = holder.loadout.single.attack
    if attack is not None and (attack.damage or attack.extra):
        act.blows = (Blow(attack, kind=LANDED, why=(KEPT_HOLD,)), *act.blows)
    is_cut_open = has_condition(holder.profile, holds.CUT_OPEN)
    for effect in numbers.when_kept:
        if not takes_hold(effect, fight.rules.game):
            affect(fight, [effect], [victim], origin)
        elif not (is_cut_open or spared(victim.profile, effect)):
            affect(fight, [effect], [victim], origin._replace(why="H4.swallowed"))
            act.blows = tuple(blow for blow in act.blows if blow.kind == LANDED)


def _squeeze(fight: Fight, attack: Attack | None) -> list[Effect]:
    """What the attack's grab brings beside the hold itself. It comes with every check that succeeds."""
    grabs = (each for each in (attack.on_hit if attack else ()) if isinstance(each, Manoeuvre))
    brought = (effect for grab in grabs if grab.counts_as == "grapple" for effect in grab.fail)
    return [effect for effect in brought if not takes_hold(effect, fight.rules.game)]


def _break_free(
    fight: Fight, victim: Fighter, holder: Fighter, hold: Condition, reverses: bool, because: int | None
) -> None:
    end_condition(fight, victim, hold, "C1.ends_on_break_grapple", because)
    if reverses:
        affect(
            fight, _taken("grapple", holder), [holder], Origin(victim, holds.GRAPPLE, "H1.grapple", because)
        )
    elif hold.influence.numbers.hold == "inside" and (attack := holds.grabbing_attack(holder, hold)):
        written = (each for each in every_effect(attack.on_hit) if isinstance(each, effects.Condition))
        in_the_mouth = [each for each in written if each.given.get("when_kept")]
        affect(fight, in_the_mouth[:1], [victim], Origin(holder, hold.cause, "H4.mouth", because))
