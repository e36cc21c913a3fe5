"""The arithmetic of a roll as event data, on the scale that the table reads."""

from collections.abc import Sequence

from rules_core.attack.blows import Blow
from rules_core.attack.rolls import Called
from rules_core.encounter.model import Json
from rules_core.encounter.tables import other_scale
from rules_core.fight.state import GRANTED, Act, Fight, Fighter
from rules_core.order.beats import FIRST, MULTI_ATTACK_LANE


def reads_thac0(fight: Fight, fighter: Fighter) -> bool:
    """Whether its THAC0 is part of the number needed (A1) instead of a bonus on the die."""
    return fight.rules.armour == "descending" and fighter.entry.bab is None


def modifiers_of(fight: Fight, fighter: Fighter, blow: Blow) -> list[Json]:
    left_out = "thac0" if reads_thac0(fight, fighter) else ""
    named: list[Json] = [{"name": name, "value": value} for name, value in blow.modifiers if name != left_out]
    return named + [
        {"name": "condition", "label": c.name, "value": c.hit} for c in fighter.conditions if c.hit
    ]


def shown_bonus(fight: Fight, fighter: Fighter, blow: Blow) -> int:
    return sum(modifier["value"] for modifier in modifiers_of(fight, fighter, blow))


def shown_ac(fight: Fight, guard: int) -> int:
    return other_scale(guard) if fight.rules.armour == "descending" else guard


def die_data(die: int, bonus: int) -> Json:
    if type(die) is not Called:
        return {"die": die, "total": die + bonus}
    return {"verdict": die.verdict} if die.verdict else {"total": die + bonus}


def roll_data(
    fight: Fight,
    fighter: Fighter,
    blow: Blow,
    needs: int,
    die: int,
    set_aside: int | None,
    confirms: Sequence[int],
) -> Json:
    bonus = shown_bonus(fight, fighter, blow)
    data = die_data(die, bonus) | {
        "modifiers": modifiers_of(fight, fighter, blow),
        "needed": needs + bonus,
        "ac": shown_ac(fight, needs + blow.bonus + fighter.hit_modifier),
    }
    if "total" in data:
        data["margin"] = die - needs
    if reads_thac0(fight, fighter):
        data["thac0"] = fighter.entry.thac0
    if set_aside is not None:
        data["set_aside"] = int(set_aside)
    if confirms:
        data["confirm"] = [die_data(second, bonus) for second in confirms]
    return data


def guard_reasons(target: Fighter, blow: Blow) -> tuple[str, ...]:
    """Why the target's AC is not its usual one."""
    reasons = {
        "A1.touch": blow.attack.touch,
        "I12.flat_footed": target.flat_footed and target.entry.flat_footed_ac != target.entry.ac,
        "M9.exposed": target.exposed,
    }
    return tuple(reason for reason, holds in reasons.items() if holds)


def timing_reasons(fight: Fight, act: Act) -> tuple[str, ...]:
    """Why an act comes when it does."""
    fighter, (phase, lane, *_) = act.fighter, act.when
    reasons = list(act.why)
    if lane == MULTI_ATTACK_LANE:
        reasons += ["M4.first", "M5.order"] if phase == FIRST else ["M4.slot", "M6.order"]
    elif act.kind == "turn":
        if fight.rules.initiative == "individual":
            reasons.append("I12.order")
        elif fight.surprise:
            reasons.append("I2.lost" if fighter.side.surprised else "I2.won")
        else:
            reasons.append("I4.score")
        if fighter.entry.hit_and_run:
            reasons.append("I10.pass")
        if fighter.rival is not None:
            reasons.append("I7.behind")
    if act.together:
        reasons.append("I6.simultaneous")
    if fighter.doing in ("attack", "receive") and act.kind not in GRANTED:
        if fighter.loadout.cycle > 1 and fighter.loadout.multi_attacks:
            reasons.append(f"M2.{fight.rules.extra_attack}")
        reasons += fighter.loadout.rate_why
    return tuple(reasons)


def timing_data(act: Act) -> Json:
    data: Json = {"score": act.fighter.score, "simultaneous": act.together, "kind": act.kind}
    if act.when[1] == MULTI_ATTACK_LANE:
        data["iteratives"] = -act.when[2]
    if "M7.speed" in act.why:
        data["speed"] = act.speed
    return data
