"""Rulings on who is in the fight, on which side, and with what numbers."""

from rules_core.encounter import limits, read_combatant
from rules_core.encounter.model import Json
from rules_core.encounter.names import name_creatures
from rules_core.errors import InputError, shown
from rules_core.fight import initiative
from rules_core.fight.agenda import slot_in
from rules_core.fight.command import Command
from rules_core.fight.declare import declare
from rules_core.fight.replan import acts_to_come, has_acted, lapse, now, replan
from rules_core.fight.roster import enlist, refresh, regroup
from rules_core.fight.snapshot import restore_blow, save_blow
from rules_core.fight.state import Act, Fight, Fighter
from rules_core.fight.wounds import fall
from rules_core.order.initiative import individual_tie_break

BY_REFEREE = "referee.ruling"
_OF_THE_GROUP = ("count", "wounds", "arrives")
_CHANGE_ITS_BLOWS = {
    *("attacks", "alternatives", "thac0", "attack_bonus", "bab", "hd", "dex"),
    *("multi_attack", "haste", "shield", "ambidextrous"),
}


def own_sheet(fighter: Fighter) -> Json:
    """One creature as an entry of an encounter file."""
    entry = {key: value for key, value in fighter.entry.source.items() if key not in _OF_THE_GROUP}
    return entry | {"name": fighter.name, "hp": fighter.max_hp}


def edit(fight: Fight, command: Command) -> None:
    """`changes` to any fields of its entry, where `hp` is the maximum; and `hp_now`."""
    fighter, changes = command.who(), command.data.get("changes") or {}
    if not isinstance(changes, dict):
        raise InputError("error.object", ("changes",), text=shown(changes))
    before = own_sheet(fighter)
    changes = {key: value for key, value in changes.items() if value != before.get(key)}
    if changes:
        _change_entry(fight, fighter, before | changes)
        if (
            _CHANGE_ITS_BLOWS & set(changes)
            and acts_to_come(fight, fighter)
            and not has_acted(fight, fighter)
        ):
            replan(fight, fighter, fighter.order)
    hp = command.whole("hp_now", -limits.NUMBER, default=min(fighter.hp, fighter.max_hp))
    change, fighter.hp = hp - fighter.hp, hp
    if changes or change:
        listed = {key: None if isinstance(value, list | dict) else value for key, value in changes.items()}
        fight.note("ruling", BY_REFEREE, None, fighter, what="edit", changes=listed, hp_change=change, hp=hp)
    fighter.dead = fighter.dead and hp <= fighter.dies_at
    if hp <= 0:
        fall(fight, fighter)
    else:
        fighter.standing, fighter.bleeding = not fighter.absent, False


def _change_entry(fight: Fight, fighter: Fighter, sheet: Json) -> None:
    still_due = {"arrives": fighter.entry.arrives} if fighter.absent == "due" else {}
    old, new = fighter.entry, read_combatant(still_due | sheet, ("changes",))
    if any(other.name == new.name for other in fight.fighters if other is not fighter):
        raise InputError("fight.name_taken", ("changes", "name"), text=new.name)
    fighter.entry, fighter.name = new, new.name
    fighter.max_hp = new.hp[0] if isinstance(new.hp, tuple) else max(1, new.hp.total(fight.cup.roll(new.hp)))
    fighter.arms = min(fighter.arms, len(new.arms) - 1)
    for act in fighter.acts:
        act.blows = tuple(restore_blow(save_blow(blow, old), new) for blow in act.blows)
        act.lost = tuple(restore_blow(save_blow(blow, old), new) for blow in act.lost)
    refresh(fight, fighter)


def change_side(fight: Fight, command: Command) -> None:
    """It keeps its place in this round, and acts with its new side from the next."""
    side = command.side()
    for fighter in command.many():
        home = fighter.side.id if fighter.turned_from is None else fighter.turned_from
        fighter.turned_from = None if home == side.id else home
        fighter.side, fighter.target, fighter.order, fighter.orders = side, None, None, None
        for act in fighter.acts:
            act.aim, act.team = -1, side.team
        refresh(fight, fighter)
        for other in fight.fighters:
            other.insists = other.insists and other.target is not fighter
        fight.note("ruling", BY_REFEREE, None, fighter, what="side", side=side.name)


def leave(fight: Fight, command: Command) -> None:
    how = command.choice("as", ("removed", "fled", "surrendered"), "removed")
    for fighter in command.many():
        send_away(fight, fighter, how, BY_REFEREE)


def send_away(fight: Fight, fighter: Fighter, how: str, why: str) -> None:
    lapse(fight, fighter)
    fighter.absent, fighter.standing, fighter.spell = how, False, None
    fight.note("ruling", why, None, fighter, what=how)


def come_back(fight: Fight, command: Command) -> None:
    """One who had left returns; one who was due arrives early."""
    absent = [fighter for fighter in command.many() if fighter.absent]
    for fighter in absent:
        fighter.absent, fighter.standing = "", not fighter.dead and (fighter.hp > 0 or fighter.let_act)
        fight.note("arrives", BY_REFEREE, fighter, side=fighter.side.name)
    _join_round(fight, absent)


def reinforce(fight: Fight, command: Command) -> None:
    """Add `combatants` to a `side`: now, or at the start of a later `round`."""
    side, listed = command.side(), command.data.get("combatants")
    if not isinstance(listed, list) or not all(isinstance(item, dict) for item in listed):
        raise InputError("error.list", ("combatants",), text=shown(listed))
    arrives = {"arrives": command.whole("round", 1, limits.ROUNDS)} if command.has("round") else {}
    entries = [read_combatant(item | arrives, ("combatants", index)) for index, item in enumerate(listed)]
    if len(fight.fighters) + sum(entry.count for entry in entries) > limits.COMBATANTS:
        raise InputError("error.too_many_combatants", ("combatants",), most=limits.COMBATANTS)
    already_there = len(fight.fighters)
    for entry, names in name_creatures(entries, (fighter.name for fighter in fight.fighters)).items():
        for fighter in enlist(fight, side, entry, names):
            if fighter.absent:
                fight.note(
                    "ruling",
                    BY_REFEREE,
                    None,
                    fighter,
                    what="due",
                    count=entry.arrives,
                    max_hp=fighter.max_hp,
                )
            else:
                fight.note("arrives", BY_REFEREE, fighter, side=side.name, max_hp=fighter.max_hp)
    _join_round(fight, fight.fighters[already_there:])


def _join_round(fight: Fight, newcomers: list[Fighter]) -> None:
    """They act with their side (I8), in whatever of this round is still to come."""
    regroup(fight)
    if fight.stage != "beats":
        return
    # The agenda is taken from its end, so each goes in beneath those who came before it.
    at_once: list[list[Act]] = []
    for fighter in newcomers:
        if not fighter.standing or fighter.doing:
            continue
        if fight.rules.initiative == "individual" and fighter.own_die is None:
            fighter.own_die = int(fight.cup.draw() * 20) + 1
            fighter.tie_break = individual_tie_break(fighter.adjustment, fighter.id)
        initiative.rank(fight, [fighter])
        declare(fight, fighter)
        when = now(fight)
        for act in slot_in(fight, fighter.acts, when):
            if act.when == when:
                at_once.insert(0, [act])
            else:
                act.void = True
    fight.agenda += at_once


def set_dice(fight: Fight, command: Command) -> None:
    """Whether the `app` rolls for a `side`."""
    command.side().app_dice = command.flag("app")


def party_rollers(fight: Fight) -> list[Fighter]:
    """I11: one character for each player, in the order in which the die goes round."""
    rollers: dict[str, Fighter] = {}
    for fighter in fight.fighters:
        if fighter.side.entry.players and fighter.turned_from is None and not fighter.absent:
            rollers.setdefault(fighter.entry.player or fighter.name, fighter)
    named = [fighter for fighter in rollers.values() if fighter.entry.player]
    return named or list(rollers.values())


def hand_die(fight: Fight, command: Command) -> None:
    """I11: the party's die goes to `who`, or on to the next player."""
    rollers = party_rollers(fight)
    named = command.who() if command.has("who") else None
    fight.roller = rollers.index(named) if named in rollers else fight.roller + 1
