"""One blow, from choosing its target to taking off the hit points."""

from collections.abc import Sequence

from rules_core.attack.blows import GLANCING, LANDED, UNLISTED, Blow
from rules_core.attack.damage import glancing_damage, hit_damage, overcomes
from rules_core.attack.rolls import Called, doubles, is_natural, kept, lands, threatens
from rules_core.encounter.dice import Dice
from rules_core.encounter.model import Attack, Json
from rules_core.fight import workings
from rules_core.fight.state import Act, Fight, Fighter
from rules_core.fight.targets import aim
from rules_core.fight.wounds import suffer, wound

_NOT_CRITICAL: tuple[int, Sequence[int]] = (1, ())


def strike(fight: Fight, act: Act, blow: Blow) -> None:
    """A blow with a d20 of its own."""
    fighter = act.fighter
    target = fighter.target
    # A routine that has begun finishes on its target, standing or not (A9).
    if act.aim != blow.aim or target is None or not (target.standing or act.struck):
        target = aim(fight, fighter, blow)
        if target is None:
            lapse(fight, act, blow)
            return
        act.aim = blow.aim
    needs = (target.touch_guard if blow.attack.touch else target.guard) - blow.bonus - fighter.hit_modifier
    die = fight.cup.d20(fighter, "attack", needs, blow)
    set_aside = None
    if blow.reroll:
        die, set_aside = rerolled(fight, fighter, blow, needs, die)
    if not lands(die, needs):
        act.blows, act.struck = act.blows[1:], True
        if fight.log is not None:
            roll = workings.roll_data(fight, fighter, blow, needs, die, set_aside, ())
            note_attack(fight, act, blow, target, "miss", roll)
        return
    multiplier, confirms = _NOT_CRITICAL
    if fight.rules.criticals != "none":
        multiplier, confirms = _critical(fight, fighter, blow, needs, die)
    if fight.log is None:
        _hit(fight, act, blow, target, multiplier, None)
    else:
        roll = workings.roll_data(fight, fighter, blow, needs, die, set_aside, confirms)
        _hit(fight, act, blow, target, multiplier, roll)


def strike_by_verdict(fight: Fight, act: Act, blow: Blow) -> None:
    """A character with no attack listed strikes only if a person is there to say how it went."""
    if fight.cup.by_hand:
        strike(fight, act, blow)
    else:
        act.blows = ()
        fight.note("no_attack", "referee.no_attack", act.fighter)


def land(fight: Fight, act: Act, blow: Blow) -> None:
    """A hit that the single roll has already scored."""
    target = target_for(fight, act, blow)
    if target is not None:
        _hit(fight, act, blow, target, blow.critical, None if fight.log is None else {})


def glance(fight: Fight, act: Act, blow: Blow) -> None:
    fighter, attack = act.fighter, blow.attack
    target = target_for(fight, act, blow)
    if target is None:
        return
    reduction = reduction_of(target, attack)
    damage = glancing_damage(attack, fighter.damage_modifier, reduction)
    act.blows = act.blows[1:]
    fighter.dealt += damage
    lost = wound(target, damage)
    if fight.log is not None:
        working = {"dice": str(attack.damage or 0), "reduction": reduction}
        note_attack(
            fight, act, blow, target, "glancing", _harm(target, damage, lost) | {"damage_roll": working}
        )
    if damage:
        suffer(fight, target, damage, False, act.together)


def target_for(fight: Fight, act: Act, blow: Blow) -> Fighter | None:
    """The target of the blow's aim, chosen now if it is the first of that aim."""
    target = act.fighter.target
    if act.aim != blow.aim or target is None or not (target.standing or act.struck):
        target = aim(fight, act.fighter, blow)
    if target is None:
        lapse(fight, act, blow)
    else:
        act.aim = blow.aim
    return target


def lapse(fight: Fight, act: Act, blow: Blow) -> None:
    """With nobody to strike, the blows of that aim are lost."""
    act.blows = tuple(later for later in act.blows if later.aim != blow.aim)
    if fight.log is not None and act.fighter.side.foes:
        last = fight.log[-1] if fight.log else {}
        if (last.get("type"), last.get("actor_id")) != ("no_target", act.fighter.id):
            fight.note("no_target", "A9.spare" if blow.kind == LANDED else "A8.reach", act.fighter)


def rerolled(fight: Fight, fighter: Fighter, blow: Blow, needs: int, first: int) -> tuple[int, int | None]:
    """The die that counts, and the one set aside. A called result has had its reroll."""
    if type(first) is Called:
        return first, None
    second = fight.cup.d20(fighter, "attack", needs, blow)
    return (first, second) if kept(first, second, blow.reroll) == first else (second, first)


def _critical(fight: Fight, fighter: Fighter, blow: Blow, needs: int, die: int) -> tuple[int, Sequence[int]]:
    """The multiplier of a hit, and the dice rolled to find it."""
    criticals = fight.rules.criticals
    if criticals == "confirmed" and threatens(die, blow.attack.threat):
        confirmed, dice = confirm(fight, fighter, blow, needs, die)
        return blow.attack.multiplier if confirmed else 1, dice
    if criticals == "doubling" and doubles(die, needs):
        return double(fight, fighter, blow, die)
    return _NOT_CRITICAL


def confirm(fight: Fight, fighter: Fighter, blow: Blow, needs: int, die: int) -> tuple[bool, list[int]]:
    """A4. A critical that was called out needs no more dice."""
    if type(die) is Called:
        return True, []
    second = fight.cup.d20(fighter, "confirm", needs, blow)
    return lands(second, needs), [second]


def double(fight: Fight, fighter: Fighter, blow: Blow, die: int) -> tuple[int, list[int]]:
    """A5: double, and one more for each further 20."""
    dice: list[int] = []
    while is_natural(die, 20):
        die = fight.cup.d20(fighter, "confirm", 20, blow)
        dice.append(die)
    return max(2, len(dice) + 1), dice


def reduction_of(target: Fighter, attack: Attack) -> int:
    entry = target.entry
    if not entry.dr or target.dr_waived or overcomes(attack.properties, entry.dr_bypass):
        return 0
    return entry.dr


def _hit(fight: Fight, act: Act, blow: Blow, target: Fighter, multiplier: int, event: Json | None) -> None:
    fighter, attack = act.fighter, blow.attack
    dice = attack.damage
    doubling, extra, reduction = 1, 0, 0
    face = fight.cup.faces(fighter, "damage", dice, multiplier) if dice or attack is UNLISTED else 0
    if dice is None or type(face) is Called:
        faces, rolled = [], int(face)
    else:
        faces, rolled = [face], face * dice.times + dice.flat + fighter.damage_modifier
        if multiplier > 1:
            faces, rolled, doubling = _multiplied(fight, fighter, dice, face, multiplier)
    if attack.extra is not None:
        face = fight.cup.faces(fighter, "extra", attack.extra)
        extra = int(face) if type(face) is Called else attack.extra.total(face)
    if target.entry.dr:
        reduction = reduction_of(target, attack)
    damage = hit_damage(rolled, doubling, reduction, extra) if faces or rolled else max(0, extra)

    act.blows, act.struck = act.blows[1:], True
    fighter.dealt += damage
    lost = wound(target, damage)
    if event is not None:
        working: Json = {"faces": faces, "rolled": rolled, "multiplier": multiplier, "reduction": reduction}
        if dice is not None:
            working |= {"dice": str(dice), "modifier": fighter.damage_modifier, "doubling": doubling}
        if attack.extra is not None:
            working |= {"extra_dice": str(attack.extra), "extra": extra}
        event |= _harm(target, damage, lost) | {"damage_roll": working}
        note_attack(fight, act, blow, target, "critical" if multiplier > 1 else "hit", event)
    if fighter.touch:
        _deliver_touch(fight, fighter, blow, target)
    if damage:
        suffer(fight, target, damage, True, act.together)


def _multiplied(
    fight: Fight, fighter: Fighter, dice: Dice, first: int, multiplier: int
) -> tuple[list[int], int, int]:
    """A critical's faces, their total and its doubling: the damage is doubled (A5), or rolled again (A4)."""
    doubling = multiplier if fight.rules.criticals == "doubling" else 1
    faces = [first]
    while len(faces) * doubling < multiplier:
        faces.append(fight.cup.faces(fighter, "damage", dice, multiplier))
        if type(faces[-1]) is Called:
            return [], int(faces[-1]), 1
    return faces, sum(dice.total(face) + fighter.damage_modifier for face in faces), doubling


def _deliver_touch(fight: Fight, fighter: Fighter, blow: Blow, target: Fighter) -> None:
    """M11: an ability cast this round rides only on an iterative, and only from a hand that was empty."""
    cast_earlier = fighter.touch_round < fight.round
    if not blow.attack.missile and (cast_earlier or (blow.routine > 0 and fighter.loadout.free_hand)):
        fight.note("touch", "M11.touch", fighter, target, ability=fighter.touch)
        fighter.touch = ""


def _harm(target: Fighter, damage: int, lost: int) -> Json:
    return {"damage": damage, "hp_change": -lost, "hp": target.hp}


def note_attack(fight: Fight, act: Act, blow: Blow, target: Fighter, result: str, details: Json) -> None:
    rolled, act.roll = act.roll or {}, None
    details = rolled | details
    attack, working, criticals = blow.attack, details.get("damage_roll", {}), fight.rules.criticals
    fighter, die = act.fighter, details.get("die")
    may_choose = fight.encounter.targeting == "spread" and len(fighter.side.foes) > 1
    fumble = die == 1 and criticals == "doubling"
    reasons = {
        "U3.glancing": blow.kind == GLANCING,
        "U4.landed": blow.kind == LANDED and not rolled,
        "A1.margin": "needed" in details,
        "A2.natural": die in (1, 20),
        "A4.confirmed": criticals == "confirmed" and ("confirm" in details or result == "critical"),
        "A5.doubling": criticals == "doubling" and result == "critical",
        "A5.fumble": fumble,
        "A3.least": bool(working.get("faces")) and working["rolled"] < 1,
        "A3.reduction": bool(working.get("reduction")),
        "A3.overcome": bool(
            working and target.entry.dr and not working["reduction"] and not target.dr_waived
        ),
        "U13.as_usual": not blow.kind and fight.rules.full_attack == "single_roll",
        "M1.iterative": blow.routine > 0,
        "A9.finishes": target.hp - details.get("hp_change", 0) <= 0 and not (act.together or target.let_act),
        "A8.choice": may_choose and not (fighter.insists or (fighter.order and fighter.order.targets)),
    }
    what = tuple(reason for reason, holds in reasons.items() if holds)
    what = (*details.pop("why", ()), *what)
    why = (*what[:1], *workings.timing_reasons(fight, act), *what[1:], *blow.why)
    details |= {"weapon": attack.name, "routine": blow.routine, "result": result} | workings.timing_data(act)
    if fumble:
        details["fumble"] = True
    if attack.effect and result in ("hit", "critical"):
        details["effect"] = attack.effect
    fight.note("attack", (*why, *workings.guard_reasons(target, blow)), fighter, target, **details)
