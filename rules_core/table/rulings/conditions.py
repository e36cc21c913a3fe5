"""Rulings that add and end conditions and modifiers, and notes."""

from dataclasses import replace
from typing import get_args

from rules_core.attack.modifiers import Influence
from rules_core.encounter import effects, limits
from rules_core.encounter.known.conditions import numbers_of
from rules_core.encounter.known.names import key_for
from rules_core.fight.events import Edge
from rules_core.fight.records import Condition
from rules_core.fight.resolve import conditions
from rules_core.fight.resolve.conditions import end_condition, lasting, named, timing, turn_has_begun
from rules_core.fight.state import Fight
from rules_core.table.command import Command, note_ruling
from rules_core.table.rulings.listing import ruling

_NUMBERS = ("hit", "damage", "ac")
_EDGES: tuple[Edge, ...] = get_args(Edge)


@ruling("condition")
def add_condition(fight: Fight, command: Command) -> None:
    """Give `who` a condition. A known `name` brings its numbers, and any that are given replace them.

    It lasts `rounds` (rule C3), or to that many `edge`s of `anchor`'s turn, or else until it is ended. The
    players are not told of one that is `secret`.
    """
    edge = command.choice("edge", _EDGES, "round")
    rounds = command.whole("rounds", default=int(edge != "round"))
    influence = _influence(fight, command)
    # Under individual initiative the rounds are counted from the place of whoever is up.
    up = fight.acting[0].fighter if fight.acting and fight.rules.initiative == "individual" else None
    for fighter in command.many():
        new = Condition(conditions.next_id(fighter), influence, secret=command.flag("secret"))
        if edge != "round":
            anchor = command.who("anchor") if command.has("anchor") else fighter
            until = fight.coming_round + (fight.under_way and turn_has_begun(anchor)) + max(1, rounds) - 1
            new = replace(new, until=until, anchor=anchor.id, edge=edge)
        elif rounds:
            until, at, ends = lasting(fight, fighter, up, rounds, influence)
            new = replace(new, until=until, anchor=at, edge=ends)
        numbers = influence.numbers
        effect = {"hit": numbers.hit, "damage": numbers.damage, "ac": numbers.ac, "hp": influence.hp}
        details = named(new) | timing(fight, conditions.merged(fight, fighter, new))
        details |= {"effect": effect | {"helpless": numbers.helpless}}
        event = note_ruling(fight, "condition", fighter, **details)
        new = replace(
            new, because=event and event["id"], times=rounds if rounds and numbers.counts_rounds else None
        )
        conditions.add_condition(fight, fighter, new)


def _influence(fight: Fight, command: Command) -> Influence:
    name = command.text("name", "")
    *given, hp = (command.whole(key, -limits.MODIFIER, limits.MODIFIER, 0) for key in (*_NUMBERS, "hp"))
    own = {key: value for key, value in zip(_NUMBERS, given, strict=True) if value}
    own |= {"helpless": True} if command.flag("helpless") else {}
    condition = effects.Condition(key_for("condition", name) or name, given=own)
    return Influence(condition.name, numbers_of(condition, fight.rules.game, fight.encounter.revision), hp)


@ruling("end_condition")
def remove_condition(fight: Fight, command: Command) -> None:
    """End the `condition` of that id. In a replay the ids may have shifted, so then its `name` decides."""
    fighter, id = command.who(), command.whole("condition")
    found = [each for each in fighter.conditions if each.id == id]
    if (name := command.data.get("name")) is not None:
        found = [each for each in (*found, *fighter.conditions) if each.influence.name == name]
    for condition in found[:1]:
        command.pin(name=condition.influence.name)
        end_condition(fight, fighter, condition, "referee.ruling")


@ruling("note")
def add_note(fight: Fight, command: Command) -> None:
    note_ruling(fight, "note", text=command.text("text"))
