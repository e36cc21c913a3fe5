"""Rulings on hit points and stun."""

from collections.abc import Iterator
from dataclasses import replace

from rules_core.encounter import limits
from rules_core.encounter.kinds import DAMAGE_TYPES
from rules_core.fight.resolve.falling import fall
from rules_core.fight.resolve.stuns import Stun, lift_stun
from rules_core.fight.resolve.wounds import RuledDamage, heal
from rules_core.fight.roster import raise_up, reshape
from rules_core.fight.state import Fight, Fighter
from rules_core.table.command import Command, note_ruling
from rules_core.table.rulings.listing import Button, ruling


@ruling("damage")
def deal_damage(fight: Fight, command: Command) -> None:
    """Deal `amount` to each of `who`, and half, rounded down, to those who `saved`. It may have a `type`."""
    amount, saved, stuns = command.whole("amount"), command.many("saved", []), command.flag("stuns", True)
    kind = command.choice("type", DAMAGE_TYPES) if command.has("type") else None
    fight.steps += [RuledDamage(victim, amount, victim in saved, stuns, kind) for victim in command.many()]


@ruling("heal")
def give_healing(fight: Fight, command: Command) -> None:
    amount = command.whole("amount")
    for fighter in command.many():
        was_dead, gained = fighter.dead, heal(fight, fighter, amount)
        note_ruling(fight, "heal", fighter, count=gained, hp_change=gained, hp=fighter.hp)
        if was_dead and not fighter.dead:
            note_ruling(fight, "alive", fighter)


@ruling("temporary")
def set_temporary_hp(fight: Fight, command: Command) -> None:
    for fighter in command.many():
        fighter.temporary_hp = command.whole("amount")
        # The referee's temporary hit points must not vanish when some condition ends.
        if any(each.temporary_hp for each in fighter.conditions):
            reshape(fight, fighter, tuple(replace(each, temporary_hp=0) for each in fighter.conditions))
        note_ruling(fight, "temporary", fighter, count=fighter.temporary_hp)


@ruling("bleed")
def set_bleeding(fight: Fight, command: Command) -> None:
    """Start the bleeding, or with `on: false` bind the wounds."""
    for fighter in command.many():
        fighter.bleeding = command.flag("on", True) and not fighter.dead
        note_ruling(fight, "bleeds" if fighter.bleeding else "bound", fighter, why="A6.bleeding")


def _stun_buttons(fight: Fight, fighter: Fighter) -> Iterator[Button]:
    stunned = bool(fighter.turn.stun or fighter.stun_next)
    if fighter.standing and (stunned or fight.rules.stun):
        yield Button("turn", "unstun" if stunned else "stun", {"attacks": int(not stunned)})


@ruling("stun", _stun_buttons)
def set_stun(fight: Fight, command: Command) -> None:
    """Take `attacks` from a combatant as a stun would; 0 lifts a stun."""
    fighter, attacks = command.who(), command.whole("attacks", 0, limits.ATTACKS_A_ROUND, 1)
    if attacks:
        fight.steps.append(Stun(fighter, attacks))
    else:
        lift_stun(fight, fighter)
        note_ruling(fight, "unstun", fighter)


def _let_act_buttons(fight: Fight, fighter: Fighter) -> Iterator[Button]:
    if fighter.hp <= 0 and not fighter.absent:
        yield Button("turn", "let_fall" if fighter.let_act else "let_act", {"on": not fighter.let_act})


@ruling("let_act", _let_act_buttons)
def let_act(fight: Fight, command: Command) -> None:
    """Let one at 0 hit points or less fight on until it dies, or with `on: false` let it fall (rule A6)."""
    fighter = command.who()
    fighter.let_act = command.flag("on", True)
    note_ruling(fight, "let_act" if fighter.let_act else "let_fall", fighter, why="A6.let_act")
    if fighter.let_act:
        raise_up(fight, fighter)
    elif fighter.hp <= 0:
        fall(fight, fighter, None)


def _waive_dr_buttons(fight: Fight, fighter: Fighter) -> Iterator[Button]:
    if fighter.entry.dr or fighter.entry.harmed_by:
        waived = fighter.profile.dr_waived
        yield Button("attacks", "restore_dr" if waived else "waive_dr", {"on": not waived})


@ruling("waive_dr", _waive_dr_buttons)
def waive_dr(fight: Fight, command: Command) -> None:
    fighter, waived = command.who(), command.flag("on", True)
    fighter.change(dr_waived=waived)
    note_ruling(fight, "waive_dr" if waived else "restore_dr", fighter)
