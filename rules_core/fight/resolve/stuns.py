"""Which round's attacks a stun falls on (rules S2-S4)."""

from collections.abc import Sequence
from dataclasses import dataclass

from rules_core.attack.blows import POWER, SPELL, Routine
from rules_core.attack.stun import blows_lost
from rules_core.fight.events import Costs, Details
from rules_core.fight.ranks import knock_back
from rules_core.fight.resolve.rerolls import add_rerolls
from rules_core.fight.state import GRANTED, Act, Fight, Fighter
from rules_core.fight.steps import QuietStep

_NOT_OWED = ("minor", *GRANTED)
_WHY: dict[Costs, tuple[str, ...]] = {
    "tie": ("S3.tie",),
    "now": ("S2.now", "S4.share"),
    "next": ("S2.next", "S4.share"),
}


@dataclass(slots=True, eq=False)
class Stun(QuietStep):
    victim: Fighter
    attacks: int
    damage: int = 0
    """0 if it is the referee's doing."""
    hp_before: int = 0
    because: int | None = None

    def apply(self, fight: Fight, result: None) -> None:
        victim, place = self.victim, self.victim.initiative
        strikes_now = place.tied and any(
            act.together and act.beat == fight.beat and (act.blows or act.struck) for act in victim.turn.acts
        )
        costs: Costs = "tie" if strikes_now else "now" if owed_acts(fight, victim) else "next"
        if costs == "now":
            stun_now(fight, victim, self.attacks)
        elif costs == "next":
            victim.stun_next = max(victim.stun_next, self.attacks)
        place.dropping = place.dropping or place.tied
        if fight.ground is not None:
            knock_back(fight.ground, victim)
        if fight.log is not None:
            self._note(fight, costs)

    def _note(self, fight: Fight, costs: Costs) -> None:
        details = Details(costs=costs, count=self.attacks, damage=self.damage, hp_before=self.hp_before)
        why = ("S1.quarter" if self.damage else "referee.ruling", *_WHY[costs])
        why += ("I8.knock_back",) if fight.ground is None else ()
        fight.note("stun", why, self.victim, **details | {"because": self.because})


def owed_acts(fight: Fight, fighter: Fighter) -> list[Act]:
    """Its acts that have not passed. One in a simultaneous beat is beyond harm (I6), and counts as passed."""
    return [
        act
        for act in (fighter.turn.acts if fight.stage == "beats" else ())
        if not act.void
        and act.kind not in _NOT_OWED
        and (not act.beat or (not act.together and act.blows and act in fight.acting))
    ]


def stun_now(fight: Fight, victim: Fighter, attacks: int) -> None:
    turn, owed = victim.turn, owed_acts(fight, victim)
    lose_attacks(fight, victim, owed, attacks - turn.stun)
    turn.stun = max(turn.stun, attacks)
    if turn.order is not None and not turn.attacked:
        add_rerolls(owed, turn.order)


def lose_attacks(fight: Fight, fighter: Fighter, acts: Sequence[Act], count: int) -> None:
    if count <= 0:
        return
    lost, place = blows_lost(sum([act.blows for act in acts], ()), count), 0
    for act in acts:
        kept: Routine = ()
        taken: Routine = ()
        for blow in act.blows:
            if place in lost:
                taken += (blow,)
            else:
                kept += (blow,)
            place += 1
        act.blows = kept
        act.lost += taken
        # A spell not yet begun is not lost, only put off. One under way is lost by the damage instead.
        ordered = fighter.turn.order is None or not fighter.turn.order.unasked
        if ordered and taken and not fighter.spell and any(blow.kind in (SPELL, POWER) for blow in taken):
            fight.note("refused", "order.stunned", fighter)


def lift_stun(fight: Fight, fighter: Fighter) -> None:
    """Give back whatever a stun has taken and is not yet past."""
    turn = fighter.turn
    turn.stun = fighter.stun_next = 0
    fighter.initiative.dropping = False
    for act in turn.acts:
        if not act.begun or act in fight.acting[:1]:
            act.blows, act.lost = tuple(sorted(act.blows + act.lost, key=lambda blow: blow.aim)), ()
    if turn.doing == "stunned":
        turn.doing = "attack"
