"""What happens as an act begins and ends: auras, long spells, and what conditions take from it."""

from rules_core.attack.blows import POOLED, POWER, SPELL, Routine
from rules_core.encounter.numbers import Numbers
from rules_core.fight.dice import DiceSource
from rules_core.fight.events import Details
from rules_core.fight.provoking import provoke
from rules_core.fight.resolve.conditions import BEYOND_HARM, end_condition, expire, named
from rules_core.fight.resolve.effects.giving import work_on
from rules_core.fight.resolve.holding_on import keep_hold
from rules_core.fight.resolve.holds import held_by, settle_holds
from rules_core.fight.resolve.powers import give_off_auras
from rules_core.fight.resolve.sanctuary import face_sanctuary
from rules_core.fight.resolve.spells import finish_spell
from rules_core.fight.resolve.timing import timing_reasons, with_timing
from rules_core.fight.resolve.touch import hold_touch
from rules_core.fight.round.agenda import slot_in
from rules_core.fight.round.at_random import ActAtRandom
from rules_core.fight.round.declare import cannot_act, expose, hindrance, set_acts
from rules_core.fight.round.moves import Move, finds_nobody
from rules_core.fight.round.on_the_ground import settle_order
from rules_core.fight.round.restraints import restrain, struggle_if_stranded
from rules_core.fight.state import GRANTED, Act, Battlefield, Fight, Fighter

_IDLE = {"hold": "I7.hold", "loading": "M12.loading", "delay": "I12.delay", "ready": "I12.ready"}


def begin_act(fight: Fight, act: Act, dice: DiceSource) -> None:
    fighter, kind = act.fighter, act.kind
    if kind in GRANTED or not (fighter.turn.begun or _begin_turn(fight, act, dice)):
        return
    if fighter.conditions or fighter.profile.losses or act.lost or not act.blows or fight.holds:
        if fight.holds:
            # A ruling may have ended a hold since the last blow.
            settle_holds(fight)
        _note_what_is_left(fight, act)
    # A player is asked first, since a held character may prefer a spell.
    if fighter.profile.room and fight.ground and (dice.plays(fighter.side) or not fighter.side.entry.players):
        struggle_if_stranded(fight, act)
    if fighter.marks.holding is not None:
        keep_hold(fight, act, fighter.marks.holding)
    if dice.by_hand and fight.ground and act.move is None and _has_its_say(act) and finds_nobody(fight, act):
        act.move = "wait"
    if fight.wards and act.blows:
        face_sanctuary(fight, fighter)
    if act.move is not None:
        fight.steps.append(Move(fighter))
    if act.kind == "charge" and act.blows:
        expose(fighter)
    elif act.charger is not None:
        expose(fight.fighters[act.charger])


def _note_what_is_left(fight: Fight, act: Act) -> None:
    """An act may be cut down by conditions or a stun, or be no attack at all."""
    fighter = act.fighter
    order, doing = fighter.turn.order, fighter.turn.doing
    hampered = (fighter.conditions or fighter.profile.losses) and BEYOND_HARM not in act.why
    if (hampered and cannot_act(fighter)) or (doing == "helpless" and not act.blows):
        act.blows = ()
        _note_helpless(fight, fighter)
    elif act.kind == "minor" and order is not None and not act.blows:
        if order.touch:
            hold_touch(fight, fighter, order.touch)
        else:
            fight.note("minor", "M11.minor", fighter, action=order.minor)
    elif act.lost:
        if fight.log is not None:
            _note_stunned(fight, act)
    elif not act.blows and (doing == "hold" or doing == "loading" or doing == "delay" or doing == "ready"):
        fighter.initiative.waiting = doing if doing == "delay" or doing == "ready" else None
        fight.note(doing, _IDLE[doing], fighter)
    if hampered and not cannot_act(fighter):
        _curtail(fight, act)
    if fight.holds and BEYOND_HARM not in act.why and not cannot_act(fighter):
        restrain(fight, act)


def _has_its_say(act: Act) -> bool:
    """Whether this is its first act of the round. A later one that finds nobody just lapses (rule G3)."""
    own = (other for other in act.fighter.turn.acts if other.kind not in GRANTED)
    return not any(other.struck or (other.begun and other is not act) for other in own)


def choose_on_turn(fight: Fight, ground: Battlefield, act: Act, dice: DiceSource) -> None:
    """Unless timing is phased, a combatant settles what to do only as its turn begins (rule G5)."""
    fighter, turn = act.fighter, act.fighter.turn
    if turn.chosen or fight.rules.timing == "phased":
        return
    turn.chosen, order, arms = True, turn.order, fighter.profile.arms
    if act.kind == "immediate" or hindrance(fight, fighter, fight.round, turn.stun):
        return
    settle_order(fight, ground, fighter, bool(fighter.profile.powers) and dice.plays(fighter.side))
    if turn.order is order and fighter.profile.arms == arms:
        return
    granted = tuple(each for each in turn.acts if each.kind in GRANTED)
    for other in turn.acts:
        other.void = other is not act and other not in granted
    if fighter.profile.exposed:
        fighter.change(exposed=0)
    set_acts(fight, fighter, hindrance(fight, fighter, fight.round, turn.stun))
    # The act that has come up keeps its place and its beat, and takes on what the new one was to do.
    new, *later = turn.acts
    act.blows, act.lost, act.move, act.kind = new.blows, new.lost, new.move, new.kind
    act.speed, act.why, act.aim = new.speed, new.why, -1
    turn.acts = (act, *later, *granted)
    fight.agenda += [[due] for due in reversed(slot_in(fight, later, act.when))]


def is_stopped(act: Act) -> bool:
    """Whether a condition, as things stand, will take the whole of this act when it comes up."""
    return act.kind not in GRANTED and BEYOND_HARM not in act.why and cannot_act(act.fighter)


def _begin_turn(fight: Fight, act: Act, dice: DiceSource) -> bool:
    """False for one who has just been freed, and will begin again once it has been given its acts."""
    fighter = act.fighter
    if fight.anchors:
        expire(fight, fighter, "start")
    if fight.unplanned and fighter in fight.unplanned and not fighter.turn.attacked:
        act.begun = False
        return False
    if fight.ground is not None:
        choose_on_turn(fight, fight.ground, act, dice)
    fighter.turn.begun, fighter.initiative.waiting = True, None
    profile = fighter.profile
    if profile.flat_footed and not fight.one_action_in(fight.round):
        fighter.change(flat_footed=False)
    if profile.exposed and profile.entry.bab is not None:
        fighter.change(exposed=0)
    if profile.notable:
        if profile.acts_at_random and not profile.no_actions:
            fight.steps.append(ActAtRandom(fighter))
        give_off_auras(fight, fighter)
        if profile.reactions and fighter.hp < fighter.most_hp and not profile.no_actions:
            provoke(fight, fighter, "starts_hurt")
    if (spell := fighter.spell) and fight.rules.timing == "on_turn" and spell.due <= fight.round:
        finish_spell(fight, fighter, spell.name, spell.targets, "M14.on_turn")
    order = fighter.turn.order
    if order is not None and order.minor and order.minor_with_attack:
        fight.note("minor", "M11.draw", fighter, action=order.minor)
    return True


def leaves_one_attack(numbers: Numbers) -> bool:
    return numbers.one_attack or numbers.rising == "one_attack"


def one_attack(fighter: Fighter, blows: Routine) -> Routine:
    """One attack is no full attack, and rolls as usual (U13)."""
    loadout, first = fighter.loadout, blows[0]
    with_a_feat = loadout.lone is not loadout.single and first is loadout.primary[0]
    return (loadout.lone,) if first.kind == POOLED or with_a_feat else blows[:1]


def _curtail(fight: Fight, act: Act) -> None:
    """C4: what conditions take from an act, as it comes up. A spell in hand is finished where it lies."""
    fighter, turn = act.fighter, act.fighter.turn
    first = act.blows[0] if act.blows else None
    power = first and first.kind == POWER and fighter.profile.power(first.special)
    casts = bool(power.spell if power else first and first.kind == SPELL)
    attacks = first is not None and not casts and act.kind != "minor"
    for condition in () if fighter.spell else fighter.conditions:
        numbers, limits = condition.influence.numbers, []
        if numbers.rising and not turn.attacked and act.kind != "minor":
            end_condition(fight, fighter, condition, "C4.rising")
            act.move = None
            limits.append(int(leaves_one_attack(numbers)))
        if numbers.one_attack and attacks:
            limits.append(int(not turn.attacked))
        rests = numbers.every_second_round and fighter.marks.attacked_in == fight.round - 1
        if (rests and attacks) or (numbers.no_spells and casts):
            limits.append(0)
        if limits and _keep_only(act, min(limits)):
            details = named(condition) | {"left": min(limits), "because": condition.because}
            fight.note("curtailed", "C4.fewer", fighter, **details)
    if attacks and act.blows and any(each.numbers.every_second_round for each in fighter.profile.conditions):
        fighter.mark(attacked_in=fight.round)


def _keep_only(act: Act, most: int) -> bool:
    """Leave a combatant one more blow this round, or none. Returns whether it had more."""
    later = (other for other in act.fighter.turn.acts if not (other.begun or other.void))
    owed = [act, *(other for other in later if other.kind not in ("minor", *GRANTED))]
    if sum(len(each.blows) for each in owed) <= most:
        return False
    kept = next(each for each in owed if each.blows) if most else None
    for each in owed:
        each.blows = one_attack(act.fighter, each.blows) if each is kept else ()
        each.void = each is not kept and each is not act
    return True


def _note_helpless(fight: Fight, fighter: Fighter) -> None:
    stops = (
        c for c in fighter.conditions if c.influence.numbers.no_actions or c.influence.numbers.only_on_order
    )
    condition = next(stops, None)
    why = "C4.on_order" if condition and not fighter.profile.no_actions else "referee.helpless"
    order = fighter.turn.order
    if fighter.turn.doing == "helpless" and order is not None and not order.unasked:
        fight.note("refused", "order.helpless", fighter)
    details = Details(because=condition.because) if condition else Details()
    if condition and not condition.secret and condition.influence.name:
        details["name"] = condition.influence.name
    fight.note("helpless", why, fighter, **details)


def _note_stunned(fight: Fight, act: Act) -> None:
    lost = [blow.attack.name for blow in act.lost]
    details = Details(lost=lost, count=len(lost), left=len(act.blows))
    why = ("S2.lost", "S4.most_damaging", *timing_reasons(fight, act))
    if power := act.lost[0].kind in (SPELL, POWER) and act.fighter.profile.power(act.lost[0].special):
        details["source"], why = power.key or power.name, ("P2.stunned", *timing_reasons(fight, act))
    details = with_timing(details, act) | {"because": fight.latest("stun", act.fighter)}
    fight.note("stunned", why, act.fighter, **details)


def end_act(fight: Fight, act: Act) -> None:
    if act.kind not in GRANTED and all(other.begun or other.void for other in act.fighter.turn.acts):
        expire(fight, act.fighter, "end")
        for condition in act.fighter.conditions:
            if condition.influence.numbers.on_own_turn:
                work_on(fight, act.fighter, condition)
        for victim, hold in held_by(fight, act.fighter) if fight.holds else ():
            work_on(fight, victim, hold)
