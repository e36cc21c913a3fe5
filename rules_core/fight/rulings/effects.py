"""Rulings that add and end conditions and modifiers, and notes."""

from rules_core.encounter import limits
from rules_core.fight.command import Command
from rules_core.fight.conditions import end_condition
from rules_core.fight.replan import has_acted, replan
from rules_core.fight.roster import refresh
from rules_core.fight.state import GRANTED, Condition, Fight, Fighter


def add_condition(fight: Fight, command: Command) -> None:
    """It lasts `rounds` rounds, counting this one; or to that many `edge`s of `anchor`'s turn; or
    until it is ended.
    """
    name, helpless = command.text("name", ""), command.flag("helpless")
    edge = command.choice("edge", ("round", "start", "end"), "round")
    rounds = command.whole("rounds", default=int(edge != "round"))
    hit, damage, ac, hp = (
        command.whole(key, -limits.MODIFIER, limits.MODIFIER, 0) for key in ("hit", "damage", "ac", "hp")
    )
    for fighter in command.many():
        anchor = None if edge == "round" else command.who("anchor") if command.has("anchor") else fighter
        turn_is_past = anchor is not None and fight.under_way and _turn_begun(anchor)
        until = fight.coming_round + turn_is_past + rounds - 1 if rounds else None
        id = max((other.id for other in fighter.conditions), default=0) + 1
        fighter.conditions += (
            Condition(id, name, until, anchor.id if anchor else None, edge, hit, damage, ac, hp, helpless),
        )
        refresh(fight, fighter)
        effect = {"hit": hit, "damage": damage, "ac": ac, "hp": hp, "helpless": helpless}
        lasts = {"until": until, "edge": edge, "anchor": anchor and anchor.name}
        fight.note(
            "ruling", "referee.ruling", None, fighter, what="condition", name=name, effect=effect, **lasts
        )
        if helpless:
            for act in fight.queue:
                if act.fighter is fighter and act.begun:
                    act.blows = ()


def _turn_begun(fighter: Fighter) -> bool:
    return fighter.turn_begun or any(act.begun and act.kind not in GRANTED for act in fighter.acts)


def remove_condition(fight: Fight, command: Command) -> None:
    fighter, id = command.who(), command.whole("condition")
    for condition in fighter.conditions:
        if condition.id == id:
            end_condition(fight, fighter, condition, "referee.ruling")
    if fighter.doing == "helpless" and not fighter.helpless and not has_acted(fight, fighter):
        replan(fight, fighter, None)


def add_note(fight: Fight, command: Command) -> None:
    fight.note("ruling", "referee.ruling", what="note", text=command.text("text"))
