"""What the referee can do at any time. A new ruling is a function in one of these modules, listed here."""

from collections.abc import Callable

from rules_core.fight.command import Command
from rules_core.fight.roster import check_victory, regroup, teams_left
from rules_core.fight.rulings import company, effects, harm, morale, turns
from rules_core.fight.state import Fight

RULINGS: dict[str, Callable[[Fight, Command], None]] = {
    "damage": harm.damage,
    "heal": harm.restore,
    "temporary": harm.temporary,
    "amend": harm.amend,
    "bleed": harm.bleed,
    "let_act": harm.let_act,
    "stun": harm.set_stun,
    "waive_dr": harm.waive_dr,
    "condition": effects.add_condition,
    "end_condition": effects.remove_condition,
    "note": effects.add_note,
    "target": turns.set_target,
    "order": turns.give_order,
    "up": turns.bring_up,
    "later": turns.put_back,
    "skip": turns.skip,
    "grant": turns.grant,
    "initiative": turns.set_initiative,
    "break_contact": turns.part,
    "edit": company.edit,
    "side": company.change_side,
    "leave": company.leave,
    "return": company.come_back,
    "reinforce": company.reinforce,
    "dice": company.set_dice,
    "roller": company.hand_die,
    "morale": morale.check_morale,
}


def rule(fight: Fight, name: str, command: Command) -> None:
    """Make a ruling, and put right whatever it has made untrue."""
    up = fight.queue[0] if fight.queue else None
    target = up.fighter.target if up else None
    was = (target.standing, target.side, target.away) if target else None
    RULINGS[name](fight, command)
    regroup(fight)
    for fighter in fight.fighters:
        fight.disturb(fighter)
    if up and target and up.fighter.target is target and was != (target.standing, target.side, target.away):
        up.aim = -1
    if fight.over and teams_left(fight) != ({fight.winner} if fight.winner else set()):
        fight.over, fight.winner = False, None
    if not fight.unsettled:
        check_victory(fight)
