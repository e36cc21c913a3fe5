"""S2-S4: which round's attacks a stun falls on."""

from collections.abc import Sequence

from rules_core.attack.blows import SPELL
from rules_core.attack.stun import blows_lost
from rules_core.fight.boons import add_boons
from rules_core.fight.state import GRANTED, Act, Fight, Fighter

_NOT_OWED = ("minor", *GRANTED)


def owed_acts(fight: Fight, fighter: Fighter) -> list[Act]:
    """Its acts that have not passed.

    One in a simultaneous beat is beyond harm (I6), so it counts as passed.
    """
    return [
        act
        for act in fighter.acts
        if not act.void
        and act.kind not in _NOT_OWED
        and (not act.beat or (not act.together and act.blows and act in fight.queue))
    ]


def stun(fight: Fight, victim: Fighter, attacks: int, damage: int = 0, hp_before: int = 0) -> None:
    strikes_now = any(
        act.together and act.beat == fight.beat and (act.blows or act.struck) for act in victim.acts
    )
    owed = owed_acts(fight, victim) if fight.stage == "beats" else []
    why: tuple[str, ...]
    if victim.tied and strikes_now:
        costs, why = "tie", ("S3.tie",)
    elif owed:
        costs, why = "now", ("S2.now", "S4.share")
        lose_attacks(fight, victim, owed, attacks - victim.stun)
        victim.stun = max(victim.stun, attacks)
        if victim.order is not None and not victim.attacked:
            add_boons(owed, victim.order)
    else:
        costs, why = "next", ("S2.next", "S4.share")
        victim.stun_next = max(victim.stun_next, attacks)
    fight.disturb(victim)
    victim.dropping = victim.dropping or victim.tied
    if fight.log is not None:
        why = ("S1.quarter" if damage else "referee.ruling", *why, "I8.knock_back")
        fight.note("stun", why, victim, costs=costs, count=attacks, damage=damage, hp_before=hp_before)


def lose_attacks(fight: Fight, fighter: Fighter, acts: Sequence[Act], count: int) -> None:
    if count <= 0:
        return
    lost = blows_lost([blow for act in acts for blow in act.blows], count)
    first = 0
    for act in acts:
        blows = list(enumerate(act.blows, first))
        first += len(blows)
        act.blows = tuple(blow for place, blow in blows if place not in lost)
        taken = tuple(blow for place, blow in blows if place in lost)
        act.lost += taken
        # A spell not yet begun is not lost, only put off. One under way is lost by the damage instead.
        if not fighter.spell and any(blow.kind == SPELL for blow in taken):
            fight.note("refused", "order.stunned", fighter)


def lift_stun(fighter: Fighter) -> None:
    """Give back whatever a stun has taken and is not yet past."""
    fighter.stun = fighter.stun_next = 0
    fighter.dropping = False
    for act in fighter.acts:
        if not act.beat:
            act.blows, act.lost = tuple(sorted(act.blows + act.lost, key=lambda blow: blow.aim)), ()
    if fighter.doing == "stunned":
        fighter.doing = "attack"
