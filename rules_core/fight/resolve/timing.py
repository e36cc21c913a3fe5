"""For the log: when an act comes, and why it comes then."""

from rules_core.fight.events import Details
from rules_core.fight.state import GRANTED, Act, Fight
from rules_core.order.beats import FIRST, MULTI_ATTACK_LANE


def timing_reasons(fight: Fight, act: Act) -> tuple[str, ...]:
    fighter, reasons = act.fighter, act.why
    if act.when[1] == MULTI_ATTACK_LANE:
        reasons += ("M4.first", "M5.order") if act.when[0] == FIRST else ("M4.slot", "M6.order")
    elif act.kind == "turn":
        if fight.rules.initiative == "individual":
            reasons += ("I12.order",)
        elif fight.surprise:
            reasons += ("I2.lost" if fighter.side.surprised else "I2.won",)
        else:
            reasons += ("I4.score",)
        if fighter.profile.entry.hit_and_run:
            reasons += ("I10.pass",)
        if fighter.initiative.rival is not None:
            reasons += ("I7.behind",)
    if act.together:
        reasons += ("I6.simultaneous",)
    if fighter.turn.doing in ("attack", "receive") and act.kind not in GRANTED:
        loadout = fighter.profile.loadout
        if loadout.cycle > 1 and loadout.multi_attacks:
            reasons += (f"M2.{fight.rules.extra_attack}",)
        reasons += loadout.rate_why
    return reasons


def with_timing(details: Details, act: Act) -> Details:
    """Add the act's place in the order to an event's details."""
    details["score"] = act.fighter.initiative.score
    details["simultaneous"], details["kind"] = act.together, act.kind
    if act.when[1] == MULTI_ATTACK_LANE:
        details["iteratives"] = -act.when[2]
    if "M7.speed" in act.why:
        details["speed"] = act.speed
    return details
