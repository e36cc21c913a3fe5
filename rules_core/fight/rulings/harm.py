"""Rulings on hit points and stun."""

from rules_core.encounter import limits
from rules_core.errors import InputError
from rules_core.fight.command import Command
from rules_core.fight.roster import regroup
from rules_core.fight.state import Fight, Fighter
from rules_core.fight.stuns import lift_stun, stun
from rules_core.fight.wounds import fall, heal, suffer, wound

BY_REFEREE = "referee.ruling"


def damage(fight: Fight, command: Command) -> None:
    """`amount` to each of `who`; half of it, rounded down, to those who `saved`."""
    amount, saved = command.whole("amount"), command.many("saved", [])
    for victim in command.many():
        taken = amount // 2 if victim in saved else amount
        _hurt(fight, victim, taken, "saved" if victim in saved else "damage", command.flag("stuns", True))


def _hurt(fight: Fight, victim: Fighter, amount: int, what: str, stuns: bool = True) -> None:
    lost = wound(victim, amount)
    fight.note("ruling", BY_REFEREE, None, victim, what=what, count=amount, hp_change=-lost, hp=victim.hp)
    if amount:
        suffer(fight, victim, amount, stuns)


def restore(fight: Fight, command: Command) -> None:
    amount = command.whole("amount")
    for fighter in command.many():
        gained = heal(fight, fighter, amount)
        fight.note(
            "ruling", BY_REFEREE, None, fighter, what="heal", count=gained, hp_change=gained, hp=fighter.hp
        )


def temporary(fight: Fight, command: Command) -> None:
    for fighter in command.many():
        fighter.temporary_hp = command.whole("amount")
        fight.note("ruling", BY_REFEREE, None, fighter, what="temporary", count=fighter.temporary_hp)


def amend(fight: Fight, command: Command) -> None:
    """Change an attack in the log: its damage is given back, and `amount` is dealt to `target` instead."""
    log = fight.log or []
    index = command.whole("event", 0, len(log) - 1)
    if log[index]["type"] != "attack":
        raise InputError("fight.not_an_attack", ("event",))
    actor = fight.fighters[log[index]["actor_id"]]
    # A line that was changed before is changed from what it was changed to.
    at = next((i for i in range(len(log) - 1, index, -1) if log[i].get("amends") == index), index)
    old = log[at + (at != index)]
    victim, dealt = fight.fighters[old["target_id"]], int(old.get("damage") or old.get("count") or 0)
    target = command.who("target") if command.has("target") else victim
    amount = command.whole("amount", default=dealt)

    lost = -old.get("hp_change", 0)
    victim.temporary_hp += max(0, dealt - lost)
    gained = heal(fight, victim, lost)
    after = log[at + (at != index) + 1 :][:1]
    if after and after[0]["type"] == "stun" and after[0]["actor_id"] == victim.id:
        lift_stun(victim)
    fight.note(
        "ruling", BY_REFEREE, actor, victim, what="amend", amends=index, hp_change=gained, hp=victim.hp
    )
    actor.dealt += amount - dealt
    _hurt(fight, target, amount, "amended")


def bleed(fight: Fight, command: Command) -> None:
    """Start the bleeding, or with `on: false` bind the wounds."""
    for fighter in command.many():
        fighter.bleeding = command.flag("on", True) and not fighter.dead
        fight.note("ruling", "A6.bleeding", None, fighter, what="bleeds" if fighter.bleeding else "bound")


def let_act(fight: Fight, command: Command) -> None:
    """A6: let one at 0 hit points or less go on, or no longer."""
    fighter = command.who()
    fighter.let_act = command.flag("on", True)
    fight.note("ruling", "A6.let_act", None, fighter, what="let_act" if fighter.let_act else "let_fall")
    if fighter.let_act and not fighter.absent:
        fighter.standing, fighter.dead = True, False
        regroup(fight)
    elif fighter.hp <= 0:
        fall(fight, fighter)


def set_stun(fight: Fight, command: Command) -> None:
    """Take `attacks` from a combatant as a stun would; 0 lifts a stun."""
    fighter, attacks = command.who(), command.whole("attacks", 0, limits.ATTACKS_A_ROUND, 1)
    if attacks:
        stun(fight, fighter, attacks)
    else:
        lift_stun(fighter)
        fight.note("ruling", BY_REFEREE, None, fighter, what="unstun")


def waive_dr(fight: Fight, command: Command) -> None:
    fighter = command.who()
    fighter.dr_waived = command.flag("on", True)
    fight.note("ruling", BY_REFEREE, None, fighter, what="waive_dr" if fighter.dr_waived else "restore_dr")
