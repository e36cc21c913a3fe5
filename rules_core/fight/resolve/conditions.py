"""C1-C3 and C5: conditions beginning and ending, stances, and the hit points that come and go with them."""

from dataclasses import dataclass, replace
from math import inf

from rules_core.attack.losses import losses_with
from rules_core.attack.modifiers import Influence
from rules_core.encounter.effects import Effect
from rules_core.encounter.kinds import Ending
from rules_core.encounter.known.conditions import known_numbers
from rules_core.fight.allegiance import follow_bonds
from rules_core.fight.events import Details, Edge, Event
from rules_core.fight.provoking import provoke
from rules_core.fight.records import Condition
from rules_core.fight.resolve.falling import Settle, Victory, fall, in_simultaneous_beat
from rules_core.fight.roster import raise_up, reshape
from rules_core.fight.state import GRANTED, Fight, Fighter
from rules_core.fight.steps import QuietStep

BEYOND_HARM = "E5.simultaneous"
"""Among an act's reasons: it is made whatever has just befallen its owner."""
FOR_GOOD: tuple[None, None, Edge] = None, None, "round"
_SENSELESS = ("unconscious", "asleep")
_FREED_BY_AN_ACT = ("C1.ends_on_damage", "E1.remove", "Z2.dispel")


def turn_has_begun(fighter: Fighter) -> bool:
    return fighter.turn.begun or any(act.beat and act.kind not in GRANTED for act in fighter.turn.acts)


def round_is_spent(fight: Fight, fighter: Fighter, influence: Influence, by_referee: bool) -> bool:
    """Whether this round is too far gone to count towards a condition's rounds (rule C3).

    It still counts for one who is up and has yet to roll, since the condition bears on that attack. In a
    simultaneous beat that holds only of the referee's conditions, and not of those that stop an attack (E5).
    """
    if fight.stage != "beats" or not turn_has_begun(fighter):
        return fight.stage == "upkeep"
    begun = [act for act in fighter.turn.acts if (act.begun or act.beat) and act.kind not in GRANTED]
    if fighter.turn.attacked or not all(act.blows and act in fight.acting for act in begun):
        return True
    if any(act.together for act in begun):
        return not by_referee or _hampers(influence)
    return not any(act.blows and act in fight.acting for act in fighter.turn.acts)


def lasting(
    fight: Fight, target: Fighter, source: Fighter | None, rounds: int, influence: Influence
) -> tuple[int, int | None, Edge]:
    """The round in which a condition that lands now ends; and at whose turn, if not with that round (C3).

    One that has no `source` is the referee's.
    """
    if fight.rules.initiative == "individual" and source is not None and fight.under_way:
        # One that works as each round ends has missed this round's end if it was given then.
        is_late = fight.stage == "upkeep" and influence.numbers.counts_rounds
        return fight.round + rounds + is_late, source.id, "start"
    spent = round_is_spent(fight, target, influence, by_referee=source is None)
    # The rounds of a true strike count the one in which it is cast.
    spent = spent and not (influence.numbers.true_strike and source is target and rounds > 1)
    return fight.coming_round + spent + rounds - 1, None, "round"


def named(condition: Condition) -> Details:
    return Details(name=condition.influence.name) | ({"secret": True} if condition.secret else {})


def timing(fight: Fight, condition: Condition) -> Details:
    anchor = None if condition.anchor is None else fight.fighters[condition.anchor].name
    return Details(until=condition.until, edge=condition.edge, anchor=anchor)


def same_condition(fighter: Fighter, influence: Influence, source: int | None = None) -> Condition | None:
    """Its condition of the same name, if any (rule C2). Unnamed modifiers never match."""
    if influence.numbers.hold:
        # Each holder has a hold of its own, and only one: a pin takes the place of its grapple (rule H1).
        holds = (each for each in fighter.conditions if each.influence.numbers.hold and each.source == source)
        return next(holds, None)
    name = influence.name.casefold()
    for each in fighter.conditions if name else ():
        if each.influence.name.casefold() == name:
            return each
    return None


def merged(fight: Fight, fighter: Fighter, new: Condition) -> Condition:
    """The same condition twice is one, with the later end (rule C2). A slow poison keeps the earlier."""
    old = same_condition(fighter, new.influence, new.source)
    if old is not None and old.times and old.influence.numbers.at_end:
        if not (new.times and new.influence.numbers.at_end and new.times < old.times):
            return replace(old, id=new.id)
    elif old is not None and not new.influence.numbers.at_end and end_of(fight, old) > end_of(fight, new):
        new = replace(new, until=old.until, anchor=old.anchor, edge=old.edge, times=old.times)
    if old is not None and (owed := old.influence.numbers.levels_back):
        numbers = replace(new.influence.numbers, levels_back=new.influence.numbers.levels_back + owed)
        new = replace(new, influence=new.influence._replace(numbers=numbers))
    if old is not None and new.influence.name.casefold() == "bleed":
        harms = _worst_of_each_kind((*new.influence.numbers.each_round, *old.influence.numbers.each_round))
        numbers = replace(new.influence.numbers, each_round=harms)
        new = replace(new, influence=new.influence._replace(numbers=numbers))
    return new if old is None else replace(new, temporary_hp=max(old.temporary_hp, new.temporary_hp))


def _worst_of_each_kind(harms: tuple[Effect, ...]) -> tuple[Effect, ...]:
    """Two bleeds add up only if they take different things. Ability drain is worse than ability damage."""

    def badness(harm: Effect) -> tuple[bool, float]:
        if harm.kind == "ability":
            return harm.permanent, harm.points.mean
        return False, harm.dice.mean if harm.kind == "damage" else 0

    mildest_first = sorted(harms, key=badness)
    worst = {harm.ability if harm.kind == "ability" else harm.kind: harm for harm in mildest_first}
    return tuple(worst.values())


def end_of(fight: Fight, condition: Condition) -> tuple[float, float, bool]:
    place = inf if condition.anchor is None else fight.fighters[condition.anchor].initiative.precedence
    return inf if condition.until is None else condition.until, place, condition.edge == "end"


def next_id(fighter: Fighter) -> int:
    return max([0, *[each.id for each in fighter.conditions]]) + 1


def add_condition(fight: Fight, fighter: Fighter, new: Condition) -> None:
    """`new.id` is `next_id`, and `new.because` the event that has told of it."""
    old = same_condition(fighter, new.influence, new.source)
    fighter.temporary_hp = max(fighter.temporary_hp, new.temporary_hp)
    if old is not None:
        new = merged(fight, fighter, new)
    if in_simultaneous_beat(fight) and not fighter.profile.no_actions:
        for act in fight.acting:
            if act.fighter is fighter and BEYOND_HARM not in act.why and _hampers(new.influence):
                act.why += (BEYOND_HARM,)
    set_conditions(
        fight, fighter, (*(each for each in fighter.conditions if each is not old), new), new.because
    )


def give_ordered(fight: Fight, fighter: Fighter, key: str) -> None:
    """Give the known condition that a flag of an order stands for. One that a roll ends is for this round."""
    influence = Influence(key, known_numbers(key, fight.rules.game))
    if same_condition(fighter, influence) is None:
        until = fight.round if influence.numbers.ends_on else None
        add_condition(fight, fighter, Condition(next_id(fighter), influence, until, from_order=True))


def withdraw_ordered(fight: Fight, fighter: Fighter) -> None:
    """End what an order gave for this round only, now that another order takes its place."""
    for condition in fighter.conditions:
        if condition.from_order and condition.until is not None:
            end_condition(fight, fighter, condition, "referee.order")


def _hampers(influence: Influence) -> bool:
    numbers = influence.numbers
    stops = numbers.no_actions or numbers.only_on_order or numbers.out or numbers.no_spells
    return bool(stops or numbers.one_attack or numbers.every_second_round or numbers.rising)


def end_condition(
    fight: Fight, fighter: Fighter, condition: Condition, why: str, because: int | None = None
) -> None:
    if not (fighter.dead or condition.from_order or condition.influence.numbers.leaves_at_end):
        fight.note("condition_ends", why, fighter, **named(condition) | {"because": because})
    if fighter.temporary_hp and fighter.temporary_hp <= condition.temporary_hp:
        others = (each.temporary_hp for each in fighter.conditions if each.id != condition.id)
        fighter.temporary_hp = min(fighter.temporary_hp, max(others, default=0))
    if why in _FREED_BY_AN_ACT and in_simultaneous_beat(fight):
        _too_late_for_this_beat(fight, fighter, condition)
    set_conditions(
        fight, fighter, tuple(each for each in fighter.conditions if each.id != condition.id), because
    )
    numbers = condition.influence.numbers
    lost = numbers.restores or "drain"
    if points := numbers.levels_back and min(numbers.levels_back, dict(fighter.profile.losses).get(lost, 0)):
        restore(fight, fighter, [(lost, points)], because)


def restore(fight: Fight, fighter: Fighter, regained: list[tuple[str, int]], because: int | None) -> None:
    """Give back lost levels or ability points, with any hit points that went with them."""
    for what, points in () if fighter.dead else regained:
        before = fighter.profile
        event = fight.note("restored", "E6.restored", None, fighter, name=what, count=points, because=because)
        reshape(fight, fighter, losses=losses_with(before.losses, what, -points))
        after_change(fight, fighter, before.extra_hp, event and event["id"])


def _too_late_for_this_beat(fight: Fight, fighter: Fighter, condition: Condition) -> None:
    """The place of one who is freed in its own simultaneous beat is no longer to come (rule C3)."""
    numbers = condition.influence.numbers
    for act in fight.acting if numbers.no_actions or numbers.out else ():
        if act.fighter is fighter and not act.begun and BEYOND_HARM not in act.why:
            act.blows, act.void = (), True


def end_on(fight: Fight, fighter: Fighter, ending: Ending, because: int | None) -> None:
    for condition in fighter.conditions:
        if ending in condition.influence.numbers.ends_on:
            end_condition(fight, fighter, condition, f"C1.ends_on_{ending}", because)


def end_from(fight: Fight, fighter: Fighter, source: Fighter, ending: Ending, because: int | None) -> None:
    """`end_on`, for only those of its conditions that came from this source."""
    for condition in fighter.conditions:
        if condition.source == source.id and ending in condition.influence.numbers.ends_on:
            end_condition(fight, fighter, condition, f"C1.ends_on_{ending}", because)


def expire(fight: Fight, anchor: Fighter | None, edge: Edge) -> None:
    """End what lasts until this edge of `anchor`'s turn. The end of a round ends all that was due in it."""
    for fighter in fight.affected if fight.first_end <= fight.round else ():
        for condition in fighter.conditions:
            due = condition.until is not None and condition.until <= fight.round
            if due and (anchor is None or _has_come(fight, condition, anchor, edge)):
                end_condition(fight, fighter, condition, "referee.duration")


def _has_come(fight: Fight, condition: Condition, up: Fighter, edge: Edge) -> bool:
    if condition.anchor is None or condition.edge != edge:
        return False
    # The place of one who has fallen, or has no turn, comes up all the same.
    passed = fight.fighters[condition.anchor].initiative.precedence < up.initiative.precedence
    idle = not (fight.fighters[condition.anchor].standing and fight.fighters[condition.anchor].turn.acts)
    return condition.anchor == up.id or (fight.rules.initiative == "individual" and passed and idle)


def let_go(fight: Fight) -> None:
    """A hold ends when the one who has it no longer stands."""
    for fighter in fight.affected:
        for condition in fighter.conditions:
            held = "source_falls" in condition.influence.numbers.ends_on and condition.source is not None
            if held and not (source := fight.fighters[condition.source or 0]).standing:
                end_condition(
                    fight, fighter, condition, "C1.ends_on_source_falls", fight.latest("down", source)
                )


def set_conditions(
    fight: Fight, fighter: Fighter, conditions: tuple[Condition, ...], because: int | None
) -> None:
    before = fighter.profile
    reshape(fight, fighter, conditions)
    after_change(fight, fighter, before.extra_hp, because)
    now = fighter.profile
    if before.airless > now.airless:
        fighter.mark(breath_used=0)
    if before.leaves_at_end or before.serves_source or now.serves_source:
        follow_bonds(fight, fighter, before, because)
        fight.unsettled.append(Victory())
    if now.helpless > before.helpless:
        may_faint(fight, fighter)
    if now.out > before.out and not in_simultaneous_beat(fight):
        fall(fight, fighter, because)
    elif before.out:
        raise_up(fight, fighter)
    if now.out > before.out or (
        fighter.spell and (now.no_spells or now.only_on_order > before.only_on_order)
    ):
        fight.unsettled.append(Settle(fighter, because))
    for act in fight.acting[:1]:
        stopped = fighter.profile.no_actions or not fighter.standing
        if act.fighter is fighter and act.begun and stopped and BEYOND_HARM not in act.why:
            act.blows = ()


def set_stances(fight: Fight, fighter: Fighter, names: tuple[str, ...], why: str = "C5.stance") -> None:
    before = fighter.profile
    reshape(fight, fighter, chosen_stances=names)
    changed = []
    for stance in dict.fromkeys(before.stances + fighter.profile.stances):
        if (on := stance in fighter.profile.stances) != (stance in before.stances):
            fight.note("stance", why, fighter, name=stance.key or stance.name, outcome="on" if on else "off")
            changed.append((stance, on))
    after_change(fight, fighter, before.extra_hp, None)
    for stance, on in changed:
        name = stance.key or stance.name
        if on:
            provoke(fight, fighter, "exposed", words=[name])
        if not on:
            _tire(fight, fighter, stance.numbers.fatigue_a_round, fighter.marks.stance_since.get(name, 1))
        elif stance.numbers.fatigue_a_round:
            fighter.mark(stance_since={**fighter.marks.stance_since, name: fight.coming_round})
        if name in fighter.profile.past_first:
            fighter.change(past_first=tuple(each for each in fighter.profile.past_first if each != name))


def may_faint(fight: Fight, fighter: Fighter) -> None:
    """It has been felled or made helpless. A rage still counts until the beat is over."""
    if any("unconsciousness" in each.numbers.ends_on for each in fighter.profile.influences):
        fight.unsettled.append(Faint(fighter))


@dataclass(slots=True, eq=False)
class Faint(QuietStep):
    """A rage ends when its bearer is down or senseless, and takes its hit points with it (rule C5)."""

    fighter: Fighter

    def apply(self, fight: Fight, result: None) -> None:
        fighter = self.fighter
        is_down = fighter.hp <= 0 and not fighter.let_act
        if fighter.dead or not (is_down or any(c.influence.name in _SENSELESS for c in fighter.conditions)):
            return
        stances = fighter.profile.stances
        kept = tuple(each.name for each in stances if "unconsciousness" not in each.numbers.ends_on)
        if len(kept) < len(stances):
            set_stances(fight, fighter, kept, "C1.ends_on_unconsciousness")
        end_on(fight, fighter, "unconsciousness", None)


def _tire(fight: Fight, fighter: Fighter, a_round: int, since: int) -> None:
    """The fatigue that follows a rage (rule C5)."""
    if rounds := a_round * max(0, fight.coming_round - since):
        give_known(fight, fighter, "fatigued", "C5.fatigue", None, rounds)


def give_known(
    fight: Fight, fighter: Fighter, key: str, why: str, because: int | None, rounds: int | None = None
) -> None:
    """Give a known condition that follows from a rule, and not from anybody's effect."""
    influence = Influence(key, known_numbers(key, fight.rules.game))
    until = None if rounds is None else lasting(fight, fighter, None, rounds, influence)[0]
    new = Condition(next_id(fighter), influence, until)
    details = named(new) | timing(fight, merged(fight, fighter, new)) | {"because": because}
    event = fight.note("condition", why, None, fighter, **details)
    add_condition(fight, fighter, replace(new, because=event and event["id"]))


def after_change(fight: Fight, fighter: Fighter, extra_hp_before: int, because: int | None) -> Event | None:
    """Hit points that come with a rage, or go with a drain, are neither healing nor damage."""
    change = fighter.profile.extra_hp - extra_hp_before
    if not change or fighter.dead:
        return None
    fighter.hp += change
    event = fight.note("vigour", "C1.hit_points", fighter, hp_change=change, hp=fighter.hp, because=because)
    if change > 0:
        raise_up(fight, fighter)
    elif fighter.hp <= 0:
        if not in_simultaneous_beat(fight):
            fall(fight, fighter, event and event["id"])
        fight.unsettled.append(Settle(fighter, event and event["id"]))
    return event
