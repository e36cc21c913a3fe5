"""What a combatant takes with it when a fight ends."""

from collections.abc import Container, Iterable
from dataclasses import replace

from rules_core.encounter import effect_fields, effects, values
from rules_core.encounter.dice import Dice
from rules_core.encounter.effect_reader import listed_items, read_listed_power, written_powers
from rules_core.encounter.effect_writer import write_effect
from rules_core.encounter.known import table
from rules_core.encounter.known.conditions import condition_named, is_habit, stances_of
from rules_core.encounter.model import Combatant, Json
from rules_core.encounter.numbers import Numbers
from rules_core.fight.records import Condition
from rules_core.fight.resolve.falling import is_doomed
from rules_core.fight.resolve.held_charge import spent_by_the_end
from rules_core.fight.spending import supplies
from rules_core.fight.state import Fight, Fighter
from rules_core.narration.board import condition_label, rounds_left

_OF_THAT_FIGHT = ("count", "wounds", "arrives", "at", "lingering")


def as_they_came(fight: Fight) -> list[Combatant]:
    """By id, the entry of each who was there from the start."""
    return [entry for entry, names in fight.encounter.names.items() for _ in names]


def is_dead(fighter: Fighter) -> bool:
    """A fight can be called off before a fatal wound has been settled."""
    return fighter.dead or (is_doomed(fighter) and not fighter.let_act)


def lingers(fight: Fight, condition: Condition) -> bool:
    """One with rounds left runs on. Of the others, afflictions stay, and haste or being prone does not."""
    name, numbers, _ = condition.influence
    if condition.from_order or "source_falls" in numbers.ends_on:
        return False
    if condition.until is not None or condition.because is None:
        # One that no event began was brought along, so the referee has kept it before.
        return True
    lasting = table("lasting")
    if condition_named(name, fight.rules.game) is None:
        return bool(name)
    return name in lasting["until_removed"] or name in lasting["until_rested"]


def carried_on(fight: Fight, fighter: Fighter, overruled: Container[int] = ()) -> Json:
    """Its entry as it came, with its wounds, what lingers, its list of powers, and its habits.

    Whatever else was set during the fight, such as haste, stays behind. `overruled` has the ids of the
    conditions that the referee keeps or drops, against `lingers`.
    """
    came = as_they_came(fight)
    entry = came[fighter.id] if fighter.id < len(came) else fighter.entry
    conditions = [each for each in fighter.conditions if lingers(fight, each) != (each.id in overruled)]
    kept = {
        "name": fighter.name,
        "hp": fighter.max_hp,
        "wounds": max(0, fighter.max_hp + fighter.profile.extra_hp - fighter.hp),
        "powers": _powers_kept(fighter),
        "stances": _stances_kept(fight, fighter, entry),
        "lingering": _lingering(fight, fighter, [] if is_dead(fighter) else conditions),
    }
    sheet = {key: value for key, value in entry.source.items() if key not in _OF_THAT_FIGHT}
    return sheet | {key: value for key, value in kept.items() if value}


def _powers_kept(fighter: Fighter) -> object:
    written, borrowed = fighter.entry.source.get("powers"), fighter.marks.borrowed
    if not borrowed:
        return written
    return [item for item in written_powers(written) if read_listed_power(item).name not in borrowed]


def _lingering(fight: Fight, fighter: Fighter, conditions: Iterable[Condition]) -> Json:
    # Those who hold the field pick up what they threw.
    has_won = fight.over and fight.winner == fighter.side.team and not fighter.absent
    back = {name for name, each in supplies(fighter).items() if each.thrown and has_won}
    back.update(
        fighter.marks.borrowed, (each.name for each in fighter.profile.powers if each.is_once_a_fight)
    )
    gone = spent_by_the_end(fighter)
    parts = {
        "conditions": [_written(fight, fighter, each) for each in conditions],
        "losses": dict(fighter.profile.losses),
        "used": {name: times for name, times in gone.items() if times and name not in back},
    }
    return {key: part for key, part in parts.items() if part}


def _written(fight: Fight, fighter: Fighter, condition: Condition) -> Json:
    name, numbers, hp = condition.influence
    if condition.times == 0:
        numbers = replace(numbers, each_round=(), at_end=())
    each_round = numbers.each_round
    if hp:
        each_round += ((effects.Heal if hp > 0 else effects.Damage)(Dice((), abs(hp))),)
    temporary = min(fighter.temporary_hp, condition.temporary_hp)
    numbers = replace(numbers, each_round=each_round, temporary_hp=Dice((), temporary) if temporary else None)
    usual = condition_named(name, fight.rules.game) or Numbers()
    given = {
        field.key: getattr(numbers, field.key)
        for field in effect_fields.NUMBERS
        if getattr(numbers, field.key) != getattr(usual, field.key)
    }
    rounds = condition.times or rounds_left(fight, fighter, condition)
    effect = effects.Condition(
        name or condition_label(condition, "en"), Dice((), rounds) if rounds else None, given
    )
    progress = {"secret": condition.secret, "saves_passed": condition.saves}
    return write_effect(effect) | {key: value for key, value in progress.items() if value}


def _stances_kept(fight: Fight, fighter: Fighter, entry: Combatant) -> list[object] | None:
    """Its habits as they now stand, and the others as they came. None if that changes nothing."""
    came, now = stances_of(entry, fight.rules.game), fighter.profile.stances
    on, listed = {each.key or each.name for each in now}, {each.key or each.name for each in came}
    given = listed_items(entry.source.get("stances") or [])
    written = [each for each in (given if isinstance(given, list) else [given]) if not values.absent(each)]
    kept = list(written)
    for place, (stance, item) in enumerate(zip(came, written, strict=True)):
        # Taking up a rage again would put one who has collapsed back on its feet.
        collapsed = (
            stance.on and fighter.hp <= 0 < stance.numbers.hit_points + stance.numbers.hit_points_a_level
        )
        if (is_habit(stance) or collapsed) and stance.on != ((stance.key or stance.name) in on):
            kept[place] = (item if isinstance(item, dict) else {"name": stance.name}) | {"on": not stance.on}
    taken_up = [each for each in now if each.key and each.key not in listed and is_habit(each)]
    kept += [{"name": each.name, "on": True} for each in taken_up]
    return kept if kept != written else None
