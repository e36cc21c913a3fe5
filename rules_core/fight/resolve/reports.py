"""A blow as an event: its arithmetic on the scale that the table reads, and its reasons."""

from collections.abc import Sequence
from functools import lru_cache
from typing import cast

from rules_core.attack.blows import GLANCING, KEPT_HOLD, LANDED, ROLLED
from rules_core.attack.checks import Check
from rules_core.attack.d20 import D20, AttackRoll, Called
from rules_core.attack.defences import through_defences
from rules_core.attack.full_attack import FullAttack
from rules_core.attack.matchup import DamageRoll, Matchup
from rules_core.attack.profile import Profile
from rules_core.encounter.switches import Rules
from rules_core.encounter.tables import other_scale
from rules_core.fight.events import DamageSum, Details, Event, Result, Roll, Thrown, holding
from rules_core.fight.resolve.timing import timing_reasons, with_timing
from rules_core.fight.state import Act, Fight, Fighter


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
    details = roll_details(matchup, roll) if roll else {}
    if damage is None:
        return _note_attack(fight, act, target, matchup, "miss", details)
    attack, multiplier = matchup.blow.attack, roll[0] if roll else matchup.blow.critical
    details["damage"], details["damage_roll"] = damage[0], _damage_sum(matchup, multiplier, damage)
    if attack.effect:
        details["effect"] = attack.effect
    return _note_attack(fight, act, target, matchup, "critical" if multiplier > 1 else "hit", details)


def _damage_sum(matchup: Matchup, multiplier: int, damage: DamageRoll) -> DamageSum:
    attack, (_, faces, rolled, doubling, extras) = matchup.blow.attack, damage
    working: DamageSum = {
        "faces": list(faces),
        "rolled": rolled,
        "multiplier": multiplier,
        "reduction": matchup.reduction,
    }
    if matchup.dice is not None:
        working["dice"], working["modifier"] = _dice_text(matchup), matchup.damage_modifier
        working["doubling"] = doubling
    if extras:
        more = [
            Roll(name=str(extra.dice), die=total, source=extra.source)
            for extra, total in zip(matchup.extras, extras, strict=True)
        ]
        if attack.extra is not None:
            working["extra_dice"], working["extra"] = str(attack.extra), more.pop(0)["die"]
            if attack.extra_type:
                working["extra_type"] = attack.extra_type
        if more:
            working["more"] = more
    if matchup.times > 1 and faces:
        working["times"] = matchup.times
    return working


@lru_cache(maxsize=4096)
def _dice_text(matchup: Matchup) -> str:
    return str(matchup.dice or 0)


def note_glance(fight: Fight, act: Act, target: Fighter, matchup: Matchup) -> Event | None:
    working = DamageSum(dice=_dice_text(matchup), reduction=matchup.reduction)
    details = Details(damage=matchup.glancing_damage, damage_roll=working)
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
        why = ("U1.bands", *timing_reasons(fight, act), *why, *ac_reasons(targets[0].profile, attack))
        fight.note("full_attack", why, act.fighter, targets[0], **with_timing(details, act))
        return
    act.roll, act.roll_why = details, ("U1.bands", *why)
    if not blows:
        _note_attack(fight, act, targets[0], attack.near_miss, "miss", {})


def _thrown(die: D20, bonus: int) -> Thrown:
    if not isinstance(die, Called):
        return {"die": die, "total": die + bonus}
    return {"verdict": die.verdict} if die.verdict else {"total": die.value + bonus}


@lru_cache(maxsize=8192)
def _against(matchup: Matchup, die: D20) -> Details:
    """A die set against the number needed. Each event takes a copy."""
    details = Details(
        modifiers=[], needed=matchup.needs + matchup.bonus, ac=shown_ac(matchup.attacker.rules, matchup.ac)
    )
    details.update(cast(Details, _thrown(die, matchup.bonus)))
    if "total" in details:
        details["margin"] = int(die) - matchup.needs
    if matchup.by_thac0:
        details["thac0"] = matchup.attacker.entry.thac0
    return details


def roll_details(matchup: Matchup, roll: AttackRoll) -> Details:
    _, die, set_aside, further, veil = roll
    details = _against(matchup, die).copy()
    details["modifiers"] = [modifier.copy() for modifier in matchup.modifiers] if matchup.modifiers else []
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
    """Log a blow. Its wound then adds the hit points."""
    fighter, blow, first = act.fighter, matchup.blow, act.roll_why
    if act.roll is not None:
        details, act.roll, act.roll_why = act.roll | details, None, ()
    die, working = details.get("die"), details.get("damage_roll")
    if die == 1 and matchup.criticals == "doubling":
        details["fumble"] = True
    holds_on = blow.kind == LANDED and blow.attack.holds and fighter.marks.holding == target.id
    what = first + _outcome_reasons(
        matchup,
        result,
        "E1.holds"
        if holds_on
        else KEPT_HOLD
        if KEPT_HOLD in blow.why
        else "U4.landed"
        if blow.kind == LANDED and not first
        else "",
        "needed" in details,
        die if die == 1 or die == 20 else 0,
        "concealment" in details,
        "confirm" in details,
        bool(working and working.get("faces") and working["rolled"] < 1),
        details.get("damage", 0) > 0,
    )
    if target.hp <= 0 and not (act.together or target.let_act):
        what += ("A9.finishes",)
    if fight.encounter.targeting == "spread" and len(fighter.side.foes) > 1:
        order = fighter.turn.order
        what += () if fighter.insists or (order and order.targets) else ("A8.choice",)
    why = _in_order(what, timing_reasons(fight, act), matchup)
    details["weapon"], details["routine"], details["result"] = blow.attack.name, blow.routine, result
    return fight.record("attack", why, fighter, target, with_timing(details, act))


@lru_cache(maxsize=8192)
def _outcome_reasons(
    matchup: Matchup,
    result: Result,
    landed_by: str,
    rolled: bool,
    natural: int,
    concealed: bool,
    confirmed: bool,
    raised_to_one: bool,
    harmed: bool,
) -> tuple[str, ...]:
    """Why a blow came out as it did. `landed_by` is the reason for one that had no die of its own."""
    blow, target, criticals, lands = matchup.blow, matchup.target, matchup.criticals, result != "miss"
    kinds = (*matchup.kinds, *(extra.type for extra in matchup.extras))
    rides = lands and result != "glancing" and blow.attack.on_hit
    reasons = {
        "U3.glancing": blow.kind == GLANCING and lands,
        landed_by: landed_by,
        "C4.automatic": matchup.automatic and lands,
        "C4.every_hit": blow.automatic and lands,
        "H6.never_misses": blow.attack.never_misses,
        "A1.margin": rolled and not matchup.needs_no_die,
        "C1.miss_chance": concealed,
        "D2.harmless": lands and matchup.harmless,
        "D4.incorporeal": lands and matchup.halved,
        "D2.dulled": lands and matchup.dulled and not matchup.harmless,
        **dict.fromkeys(defence_reasons(target, kinds) if lands else (), True),
        "E2.stopped": rides and not matchup.delivers(harmed),
        "A2.natural": natural,
        "A4.confirmed": criticals == "confirmed" and (confirmed or result == "critical"),
        "A5.doubling": criticals == "doubling" and result == "critical",
        "A5.fumble": criticals == "doubling" and natural == 1,
        "A3.least": raised_to_one,
        "A3.reduction": lands and matchup.reduction,
        "A3.overcome": lands and target.entry.dr and not (matchup.reduction or target.dr_waived),
        "U13.as_usual": blow.kind == ROLLED and matchup.attacker.rules.full_attack == "single_roll",
        "M1.iterative": blow.routine > 0,
    }
    return holding(reasons)


@lru_cache(maxsize=8192)
def _in_order(what: tuple[str, ...], when: tuple[str, ...], matchup: Matchup) -> tuple[str, ...]:
    """The chief reason, then the timing, then the rest, and last what holds whatever the die shows."""
    true_strike = holding({"U15.true_strike": matchup.true_strike and matchup.blow.kind == ROLLED})
    return what[:1] + when + what[1:] + matchup.blow.why + true_strike + ac_reasons(matchup.target, matchup)


def defence_reasons(target: Profile, kinds: Sequence[str | None]) -> tuple[str, ...]:
    """The reasons to log if the target resists, or is vulnerable to, one of those kinds (rule D1)."""
    vulnerable = any(kind in target.entry.vulnerable and kind not in target.immune for kind in kinds)
    if vulnerable and target.rules.game == "old_school":
        return ("D1.defences", "D1.vulnerable")
    return ("D1.defences",) * (vulnerable or any(through_defences(target, 100, kind) < 100 for kind in kinds))


def check_details(check: Check, die: D20) -> Details:
    details = Details(needed=check.target, modifiers=[modifier.copy() for modifier in check.modifiers])
    details["outcome"] = "passes" if check.passes(die) else "fails"
    return details | cast(Details, _thrown(die, check.bonus))


def ac_reasons(target: Profile, matchup: Matchup) -> tuple[str, ...]:
    """Why the target's AC is not its usual one."""
    numbers = [each.numbers for each in matchup.theirs]
    reasons = {
        "A1.touch": matchup.blow.attack.touch,
        "I12.flat_footed": target.flat_footed and target.entry.flat_footed_ac != target.entry.ac,
        "M9.exposed": target.exposed,
        "C1.ac": any(n.flat_footed or n.ac_against(matchup.blow.attack.missile) for n in numbers),
    }
    return holding(reasons)
