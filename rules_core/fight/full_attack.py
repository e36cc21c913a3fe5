"""Making the single roll, and handing its hits to the slots in which they land."""

from dataclasses import dataclass, replace

from rules_core.attack import single_roll
from rules_core.attack.blows import GLANCING, POOLED, Blow, Routine
from rules_core.attack.damage import glancing_damage
from rules_core.attack.rolls import Called, doubles
from rules_core.attack.single_roll import BAND, NEAR_MISS, Ladder, Place
from rules_core.encounter.model import Json
from rules_core.fight import workings
from rules_core.fight.orders import reroll_sign
from rules_core.fight.state import Act, Fight, Fighter
from rules_core.fight.strike import confirm, double, note_attack, reduction_of, rerolled, target_for
from rules_core.fight.targets import guard_against


@dataclass(slots=True)
class FullAttack:
    """A single roll about to be made."""

    ladder: Ladder
    lead: Blow
    """The ladder's, with what the orders add."""
    targets: list[Fighter]
    guard: int
    needs: int
    penalty: int = 0
    true_strike: bool = False

    def hits(self, die: int) -> int:
        return single_roll.hits_scored(die, self.needs, len(self.ladder.hits), self.penalty, self.true_strike)


def prepare(fight: Fight, fighter: Fighter, owed: Routine, target: Fighter) -> FullAttack:
    ladder = single_roll.ladder_for(owed, fighter.loadout.multi_attacks, fighter.entry.bab is not None)
    lead, order, targets = ladder.lead, fighter.order, [target]
    guard = guard_against(target, lead)
    if order is None:
        return FullAttack(ladder, lead, targets, guard, guard - lead.bonus - fighter.hit_modifier)
    if len(ladder.hits) > 1:
        named = [fight.fighters[id] for id in order.targets]
        targets = list(dict.fromkeys(targets + [foe for foe in named if foe.standing and foe is not fighter]))
        guard = max(guard_against(foe, lead) for foe in targets)
    if order.reroll:
        lead = lead.plus("reroll", single_roll.REROLL_BONUS * reroll_sign(order.reroll), "U10.once")
    if order.reroll_all:
        lead = replace(lead.plus("", 0, "U10.all"), reroll=reroll_sign(order.reroll_all))
    if order.true_strike:
        lead = lead.plus("true_strike", single_roll.TRUE_STRIKE_BONUS, "U11.true_strike")
    penalty = single_roll.move_penalty(order.move, order.acrobatics, fighter.entry.spring_attack)
    needs = guard - lead.bonus - fighter.hit_modifier
    return FullAttack(ladder, lead, targets, guard, needs, penalty, order.true_strike)


def pooled_blows(fighter: Fighter) -> Routine:
    return tuple(blow for act in fighter.acts if not act.void for blow in act.blows if blow.kind == POOLED)


def bands(fight: Fight, fighter: Fighter, attack: FullAttack) -> list[Json]:
    """The lowest total for a near miss, and for each number of hits."""
    bonus, near_miss = workings.shown_bonus(fight, fighter, attack.lead), attack.ladder.near_miss
    found: list[Json] = []
    die = attack.needs - BAND
    while not found or found[-1]["hits"] < len(attack.ladder.hits):
        hits = attack.hits(Called(die))
        if not found or hits > found[-1]["hits"]:
            found.append({"from": die + bonus, "hits": hits})
        die += 1
    if near_miss.kind == GLANCING:
        reduction = reduction_of(attack.targets[0], near_miss.attack)
        found[0]["glancing"] = glancing_damage(near_miss.attack, fighter.damage_modifier, reduction)
    else:
        found[0]["weapon"] = near_miss.attack.name
    return found


def roll_full_attack(fight: Fight, act: Act, blow: Blow) -> None:
    fighter = act.fighter
    # The roll is against the first target named, even if a stun has taken the first blow.
    target = target_for(fight, act, replace(blow, aim=0) if blow.aim and act.aim != blow.aim else blow)
    if target is None:
        act.blows = tuple(other for other in act.blows if other.kind != POOLED)
        return
    act.aim = blow.aim
    # One who just carries on has no other act, and nothing in this one but the roll.
    whole_turn = act is fighter.usual_turn
    attack = prepare(fight, fighter, act.blows if whole_turn else pooled_blows(fighter), target)
    die, set_aside = fight.cup.d20(fighter, "attack", attack.needs, attack.lead), None
    if attack.lead.reroll:
        die, set_aside = rerolled(fight, fighter, attack.lead, attack.needs, die)
    scored = attack.hits(die)
    hits: tuple[Routine, ...] = ((attack.ladder.near_miss,),) if scored == NEAR_MISS else ()
    confirms: list[int] = []
    if scored > 0:
        hits = _chosen_hits(fight, fighter, attack, scored)
        if die >= attack.ladder.lowest_threat or type(die) is Called:
            hits, confirms = _with_criticals(fight, fighter, attack, hits, die)

    act.struck = True
    if fight.log is not None:
        roll = workings.roll_data(fight, fighter, attack.lead, attack.needs, die, set_aside, confirms)
        _note_roll(fight, act, attack, hits, roll | {"hits": max(0, scored)})
    act.aim, fighter.rolled_against = 0, attack.guard
    if whole_turn:
        act.blows = sum(hits, ())
    else:
        _hand_out(act, hits)


def _chosen_hits(fight: Fight, fighter: Fighter, attack: FullAttack, scored: int) -> tuple[Routine, ...]:
    """U8: a creature that scores only some of its hits chooses which."""
    if attack.ladder.rule != "U8" or scored == len(attack.ladder.hits) or not fight.cup.by_hand:
        return attack.ladder.hits[:scored]
    left, chosen = list(attack.ladder.hits), []
    for aim in range(scored):
        labels = [" + ".join(blow.attack.name for blow in hit) for hit in left]
        hit = left.pop(_pick(fight, fighter, "hit", labels))
        chosen.append(tuple(replace(blow, aim=aim) for blow in hit))
    return tuple(chosen)


def _pick(fight: Fight, fighter: Fighter, purpose: str, labels: list[str]) -> int:
    options = list(dict.fromkeys(labels))
    return labels.index(options[fight.cup.choose(fighter, purpose, options)]) if len(options) > 1 else 0


def _with_criticals(
    fight: Fight, fighter: Fighter, attack: FullAttack, hits: tuple[Routine, ...], die: int
) -> tuple[tuple[Routine, ...], list[int]]:
    multipliers: dict[Place, int] = {}
    dice: list[int] = []
    rule = attack.ladder.rule
    if fight.rules.criticals == "doubling" and doubles(die, attack.needs):
        multipliers[0, 0], dice = double(fight, fighter, attack.lead, die)
    elif fight.rules.criticals == "confirmed" and (threatened := single_roll.threats(hits, die, rule)):
        confirmed, dice = confirm(fight, fighter, attack.lead, attack.needs, die)
        if confirmed:
            if rule != "U7":
                pick = _pick(fight, fighter, "critical", [hits[h][b].attack.name for h, b in threatened])
                threatened.insert(0, threatened.pop(pick))
            places = single_roll.criticals(hits, threatened, dice[0] if dice else Called(0), rule)
            multipliers = {(h, b): hits[h][b].attack.multiplier for h, b in places}
    if multipliers:
        hits = tuple(
            tuple(replace(blow, critical=multipliers.get((h, b), 1)) for b, blow in enumerate(hit))
            for h, hit in enumerate(hits)
        )
    return hits, dice


def _hand_out(rolled_in: Act, hits: tuple[Routine, ...]) -> None:
    """U14: each hit lands in its routine's own slot. A later routine that scored none is no longer owed."""
    landed = [blow for hit in hits for blow in hit]
    for act in reversed(rolled_in.fighter.acts):
        routines = {blow.routine for blow in act.blows if blow.kind == POOLED}
        if act is rolled_in:
            mine = landed
        elif routines and not act.void:
            mine = [blow for blow in landed if blow.routine in routines]
            landed = [blow for blow in landed if blow not in mine]
        else:
            continue
        act.blows = (*mine, *(blow for blow in act.blows if blow.kind != POOLED))
        act.void = not act.blows and act is not rolled_in


def _note_roll(fight: Fight, act: Act, attack: FullAttack, hits: tuple[Routine, ...], roll: Json) -> None:
    """A roll that lands several blows is an event of its own. Otherwise it is part of the one attack."""
    fighter, ladder, target = act.fighter, attack.ladder, attack.targets[0]
    order = fighter.order
    reasons = {
        ladder.rule if "." in ladder.rule else f"{ladder.rule}.most": True,
        "U5.several": len(attack.targets) > 1,
        "U6.confirm": "confirm" in roll and fight.rules.criticals == "confirmed",
        "U9.extra": any(
            b.hasted or (b.attack.natural and ladder.rule in ("U2", "U7")) for h in ladder.hits[1:] for b in h
        ),
        "U12.move": attack.penalty > 0,
        "U12.between": order is not None and order.move > 0 and order.move_when == "between",
    }
    why = ("U1.bands", *(reason for reason, holds in reasons.items() if holds), *attack.lead.why)
    roll |= {"most": len(ladder.hits), "bands": bands(fight, fighter, attack)}
    roll["targets"] = [foe.name for foe in attack.targets]
    if attack.penalty and order is not None:
        roll |= {"move": order.move, "move_penalty": attack.penalty}
    if sum(map(len, hits)) > 1:
        why = (
            why[0],
            *workings.timing_reasons(fight, act),
            *why[1:],
            *workings.guard_reasons(target, attack.lead),
        )
        fight.note("full_attack", why, fighter, target, **roll, **workings.timing_data(act))
        return
    act.roll = roll | {"why": list(why)}
    fight.moment += 1
    if not hits:
        note_attack(fight, act, replace(ladder.near_miss, kind=POOLED), target, "miss", {})
