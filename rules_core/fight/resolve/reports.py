"""A blow as an event: its arithmetic on the scale that the table reads, and its reasons."""

from collections.abc import Sequence
from typing import cast

from rules_core.attack.blows import GLANCING, LANDED, ROLLED
from rules_core.attack.checks import Check
from rules_core.attack.d20 import D20, AttackRoll, Called
from rules_core.attack.defences import through_defences
from rules_core.attack.full_attack import FullAttack
from rules_core.attack.matchup import DamageRoll, Matchup
from rules_core.attack.profile import Profile
from rules_core.encounter.switches import Rules
from rules_core.encounter.tables import other_scale
from rules_core.fight.events import DamageSum, Details, Event, Result, Roll, Thrown, holding
from rules_core.fight.state import GRANTED, Act, Fight, Fighter
from rules_core.order.beats import FIRST, MULTI_ATTACK_LANE


def shown_ac(rules: Rules, ac: int) -> int:
    return other_scale(ac) if rules.armour == "descending" else ac


def note_strike(
    fight: Fight,
    act: Act,
    target: Fighter,
    matchup: Matchup,
    roll: AttackRoll | None,
    damage: DamageRoll | None,
) -> Event | None:
    details, attack = roll_details(matchup, roll) if roll else {}, matchup.blow.attack
    multiplier = roll[0] if roll else matchup.blow.critical
    if damage is None:
        return _note_attack(fight, act, target, matchup, "miss", details)
    details["damage"], faces, rolled, doubling, extras = damage
    working = DamageSum(faces=list(faces), rolled=rolled, multiplier=multiplier, reduction=matchup.reduction)
    if matchup.dice is not None:
        working.update({"dice": str(matchup.dice), "modifier": matchup.damage_modifier, "doubling": doubling})
    more = [
        Roll(name=str(extra.dice), die=total, source=extra.source)
        for extra, total in zip(matchup.extras, extras, strict=True)
    ]
    if attack.extra is not None:
        working.update({"extra_dice": str(attack.extra), "extra": more.pop(0)["die"]})
        if attack.extra_type:
            working["extra_type"] = attack.extra_type
    if more:
        working["more"] = more
    if matchup.times > 1 and faces:
        working["times"] = matchup.times
    details["damage_roll"] = working
    if attack.effect:
        details["effect"] = attack.effect
    return _note_attack(fight, act, target, matchup, "critical" if multiplier > 1 else "hit", details)


def note_glance(fight: Fight, act: Act, target: Fighter, matchup: Matchup) -> Event | None:
    working = DamageSum(dice=str(matchup.dice or 0), reduction=matchup.reduction)
    details = Details(damage=matchup.glancing_damage(), damage_roll=working)
    return _note_attack(fight, act, target, matchup, "glancing", details)


def note_single_roll(
    fight: Fight,
    act: Act,
    targets: list[Fighter],
    attack: FullAttack,
    blows: int,
    roll: AttackRoll,
) -> None:
    """A roll that lands several blows is an event of its own. Otherwise it is part of the one attack."""
    ladder, order, penalty = attack.ladder, act.fighter.turn.order, attack.adjustments.move_penalty
    details = roll_details(attack, roll)
    details |= {
        "hits": roll[0],
        "most": attack.most,
        "bands": attack.bands(),
        "targets": [f.name for f in targets],
    }
    if penalty and order is not None:
        details |= {"move": order.move, "move_penalty": penalty}
    reasons = {
        ladder.rule if "." in ladder.rule else f"{ladder.rule}.most": True,
        "U5.several": len(targets) > 1,
        "U6.confirm": "confirm" in details and attack.criticals == "confirmed",
        "U9.extra": any(
            b.hasted or (b.attack.natural and ladder.rule in ("U2", "U7")) for h in ladder.hits[1:] for b in h
        ),
        "U12.move": penalty > 0,
        "U12.between": order is not None and order.move > 0 and order.move_when == "between",
    }
    why = (*holding(reasons), *attack.blow.why, *holding({"U11.true_strike": attack.true_strike}))
    if blows > 1:
        why = ("U1.bands", *timing_reasons(fight, act), *why, *ac_reasons(targets[0], attack))
        fight.note("full_attack", why, act.fighter, targets[0], **details | timing_details(act))
        return
    act.roll, act.roll_why = details, ("U1.bands", *why)
    if not blows:
        _note_attack(fight, act, targets[0], attack.near_miss, "miss", {})


def _thrown(die: D20, bonus: int) -> Thrown:
    if not isinstance(die, Called):
        return {"die": die, "total": die + bonus}
    return {"verdict": die.verdict} if die.verdict else {"total": die.value + bonus}


def roll_details(matchup: Matchup, roll: AttackRoll) -> Details:
    _, die, set_aside, further, veil = roll
    details: Details = {
        "modifiers": [modifier.copy() for modifier in matchup.modifiers],
        "needed": matchup.needs + matchup.bonus,
        "ac": shown_ac(matchup.attacker.rules, matchup.ac),
    }
    details.update(cast(Details, _thrown(die, matchup.bonus)))
    if "total" in details:
        details["margin"] = int(die) - matchup.needs
    if matchup.by_thac0:
        details["thac0"] = matchup.attacker.entry.thac0
    if set_aside is not None:
        details["set_aside"] = int(set_aside)
    if veil is not None:
        details["concealment"], details["miss_chance"] = _thrown(veil, 0), matchup.miss_chance
    if further:
        details["confirm"] = [_thrown(second, matchup.bonus) for second in further]
    return details


def _note_attack(
    fight: Fight, act: Act, target: Fighter, matchup: Matchup, result: Result, details: Details
) -> Event | None:
    """Before the wound, which adds the hit points."""
    rolled, rolled_why, act.roll, act.roll_why = act.roll or {}, act.roll_why, None, ()
    details = rolled | details
    fighter, blow, criticals = act.fighter, matchup.blow, matchup.criticals
    order, die, working = fighter.turn.order, details.get("die"), details.get("damage_roll")
    may_choose = fight.encounter.targeting == "spread" and len(fighter.side.foes) > 1
    kinds = (*matchup.kinds, *(extra.type for extra in matchup.extras))
    holds_on = blow.kind == LANDED and blow.attack.holds and fighter.marks.holding == target.id
    if die == 1 and criticals == "doubling":
        details["fumble"] = True
    reasons = {
        "U3.glancing": blow.kind == GLANCING and result != "miss",
        "U4.landed": blow.kind == LANDED and not rolled and not holds_on,
        "E1.holds": holds_on,
        "C4.automatic": matchup.automatic and working,
        "C4.every_hit": blow.automatic and working,
        "A1.margin": "needed" in details and not matchup.automatic,
        "C1.miss_chance": "concealment" in details,
        "D2.harmless": working and matchup.harmless,
        "D4.incorporeal": working and matchup.halved,
        **dict.fromkeys(defence_reasons(matchup.target, kinds) if working else (), True),
        "E2.stopped": working
        and blow.attack.on_hit
        and result != "glancing"
        and not matchup.delivers(details["damage"]),
        "A2.natural": die in (1, 20),
        "A4.confirmed": criticals == "confirmed" and ("confirm" in details or result == "critical"),
        "A5.doubling": criticals == "doubling" and result == "critical",
        "A5.fumble": "fumble" in details,
        "A3.least": working and working.get("faces") and working["rolled"] < 1,
        "A3.reduction": working and matchup.reduction,
        "A3.overcome": working and target.entry.dr and not (matchup.reduction or target.profile.dr_waived),
        "U13.as_usual": blow.kind == ROLLED and fight.rules.full_attack == "single_roll",
        "M1.iterative": blow.routine > 0,
        "A9.finishes": target.hp <= 0 and not (act.together or target.let_act),
        "A8.choice": may_choose and not (fighter.insists or (order and order.targets)),
    }
    what = (*rolled_why, *holding(reasons))
    why = (*what[:1], *timing_reasons(fight, act), *what[1:], *blow.why)
    why += holding({"U15.true_strike": matchup.true_strike and blow.kind == ROLLED}) + ac_reasons(
        target, matchup
    )
    details |= {"weapon": blow.attack.name, "routine": blow.routine, "result": result}
    return fight.note("attack", why, fighter, target, **details | timing_details(act))


def defence_reasons(target: Profile, kinds: Sequence[str | None]) -> tuple[str, ...]:
    """D1, if damage of those kinds meets any."""
    vulnerable = any(kind in target.entry.vulnerable and kind not in target.immune for kind in kinds)
    if vulnerable and target.rules.game == "old_school":
        return ("D1.defences", "D1.vulnerable")
    return ("D1.defences",) * (vulnerable or any(through_defences(target, 100, kind) < 100 for kind in kinds))


def check_details(check: Check, die: D20) -> Details:
    details = Details(needed=check.target, modifiers=[modifier.copy() for modifier in check.modifiers])
    details["outcome"] = "passes" if check.passes(die) else "fails"
    return details | cast(Details, _thrown(die, check.bonus))


def ac_reasons(target: Fighter, matchup: Matchup) -> tuple[str, ...]:
    """Why the target's AC is not its usual one."""
    numbers = [each.numbers for each in matchup.theirs]
    reasons = {
        "A1.touch": matchup.blow.attack.touch,
        "I12.flat_footed": target.profile.flat_footed and target.entry.flat_footed_ac != target.entry.ac,
        "M9.exposed": target.profile.exposed,
        "C1.ac": any(n.flat_footed or n.ac_against(matchup.blow.attack.missile) for n in numbers),
    }
    return holding(reasons)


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
        if fighter.initiative.rival is not None:
            reasons.append("I7.behind")
    if act.together:
        reasons.append("I6.simultaneous")
    if fighter.turn.doing in ("attack", "receive") and act.kind not in GRANTED:
        if fighter.loadout.cycle > 1 and fighter.loadout.multi_attacks:
            reasons.append(f"M2.{fight.rules.extra_attack}")
        reasons += fighter.loadout.rate_why
    return tuple(reasons)


def timing_details(act: Act) -> Details:
    details = Details(score=act.fighter.initiative.score, simultaneous=act.together, kind=act.kind)
    if act.when[1] == MULTI_ATTACK_LANE:
        details["iteratives"] = -act.when[2]
    if "M7.speed" in act.why:
        details["speed"] = act.speed
    return details
