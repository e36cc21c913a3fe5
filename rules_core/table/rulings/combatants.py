"""Rulings on who is in the fight, on which side, and with what numbers."""

from collections.abc import Iterator
from typing import get_args

from rules_core.encounter import limits, read_combatant
from rules_core.encounter.model import Json, Side
from rules_core.encounter.names import name_creatures, stem_and_number
from rules_core.errors import InputError, shown
from rules_core.fight.allegiance import go_over
from rules_core.fight.ammunition import put_away_empty
from rules_core.fight.crowding import refuse_crowding
from rules_core.fight.dice import roll
from rules_core.fight.resolve.conditions import after_change
from rules_core.fight.resolve.falling import fall
from rules_core.fight.resolve.wounds import cap_kinds_of_wound
from rules_core.fight.roster import add_side, changing, enlist, raise_up, set_absent
from rules_core.fight.round.replan import acts_to_come, change_blows, has_acted, join_round, replan, send_away
from rules_core.fight.state import Fight, Fighter, FightingSide, Leaving
from rules_core.table.command import Command, note_ruling
from rules_core.table.rulings.listing import Button, ruling
from rules_core.table.save.schema import BLOWS

_WAYS_OUT: tuple[Leaving, ...] = get_args(Leaving)
_OF_THE_GROUP = ("count", "wounds", "arrives")
_CHANGE_ITS_BLOWS = {
    *("attacks", "alternatives", "thac0", "attack_bonus", "bab", "hd", "dex"),
    *("multi_attack", "haste", "shield", "ambidextrous"),
}


def own_sheet(fighter: Fighter) -> Json:
    """One creature as an entry of an encounter file."""
    entry = {key: value for key, value in fighter.entry.source.items() if key not in _OF_THE_GROUP}
    return entry | {"name": fighter.name, "hp": fighter.max_hp}


def _hide_buttons(fight: Fight, fighter: Fighter) -> Iterator[Button]:
    hidden = fighter.entry.hidden
    yield Button("company", "reveal" if hidden else "hide", {"changes": {"hidden": not hidden}})


@ruling("edit", _hide_buttons)
def edit(fight: Fight, command: Command) -> None:
    """Make `changes` to any fields of its entry, where `hp` is the maximum, or set `hp_now`."""
    fighter, changes = command.who(), command.data.get("changes") or {}
    if not isinstance(changes, dict):
        raise InputError("error.object", ("changes",), text=shown(changes))
    before = own_sheet(fighter)
    changes = {key: value for key, value in changes.items() if value != before.get(key)}
    if changes:
        extra_hp = fighter.profile.extra_hp
        with changing(fight):
            change_entry(fight, fighter, before | changes)
        refuse_crowding(fight)
        after_change(fight, fighter, extra_hp, None)
        has_blows_to_come = acts_to_come(fight, fighter) and not has_acted(fight, fighter)
        if _CHANGE_ITS_BLOWS & set(changes) and has_blows_to_come and fighter.turn.doing != "cast":
            replan(fight, fighter, fighter.turn.order)
    hp = command.whole("hp_now", -limits.NUMBER, default=min(fighter.hp, fighter.most_hp))
    change, fighter.hp = hp - fighter.hp, hp
    if changes or change:
        listed = {key: None if isinstance(value, list | dict) else value for key, value in changes.items()}
        note_ruling(fight, "edit", fighter, changes=listed, hp_change=change, hp=hp)
    cap_kinds_of_wound(fighter)
    if hp > 0:
        fighter.bleeding = False
    # Only a loss of hit points brings down one who fights on, at the referee's word or to the beat's end.
    elif change < 0 or not (fighter.standing or fighter.let_act):
        fall(fight, fighter, None)
    raise_up(fight, fighter)


def change_entry(fight: Fight, fighter: Fighter, sheet: Json) -> None:
    still_due = {"arrives": fighter.entry.arrives} if fighter.absent == "due" else {}
    old, players = fighter.entry, fighter.profile.players
    new = read_combatant(still_due | sheet, ("changes",), players=players, revision=old.revision)
    if any(other.name == new.name for other in fight.fighters if other is not fighter):
        raise InputError("fight.name_taken", ("changes", "name"), text=new.name)
    fighter.name = new.name
    fighter.max_hp = (
        new.hp[0] if isinstance(new.hp, tuple) else max(1, new.hp.total(roll(fight.draw, new.hp)))
    )
    fighter.change(entry=new, arms=min(fighter.profile.arms, len(new.arms) - 1))
    put_away_empty(fighter)
    for act in fighter.turn.acts:
        change_blows(act, BLOWS.load(BLOWS.save(act.blows, old), new))
        act.lost = BLOWS.load(BLOWS.save(act.lost, old), new)


def _side_buttons(fight: Fight, fighter: Fighter) -> Iterator[Button]:
    for side in fight.sides:
        if side is not fighter.side:
            yield Button("company", "go_over", {"side": side.id}, name=side.name)


@ruling("side", _side_buttons)
def change_side(fight: Fight, command: Command) -> None:
    """Move `who` to a `side`. It keeps its place in this round, and acts with its new side from the next."""
    side = command.side()
    for fighter in command.many():
        go_over(fight, fighter, side)
        note_ruling(fight, "side", fighter, side=side.name)


def _reinforce_buttons(fight: Fight, fighter: Fighter) -> Iterator[Button]:
    # "Orc 3" brings another orc, which is numbered as it joins.
    another = own_sheet(fighter) | {"name": stem_and_number(fighter.name)[0]}
    yield Button("company", "another", {"side": fighter.side.id, "combatants": [another]})


@ruling("reinforce", _reinforce_buttons)
def reinforce(fight: Fight, command: Command) -> None:
    """Add `combatants` to a `side`, or as a `new_side`: now, or at the start of a later `round`."""
    listed = command.data.get("combatants")
    if not isinstance(listed, list) or not all(isinstance(item, dict) for item in listed):
        raise InputError("error.list", ("combatants",), text=shown(listed))
    side = _new_side(fight, command) if "new_side" in command.data and listed else command.side()
    arrives = {"arrives": command.whole("round", 1, limits.ROUNDS)} if command.has("round") else {}
    entries = [
        read_combatant(
            item | arrives,
            ("combatants", index),
            players=side.entry.players,
            revision=fight.encounter.revision,
        )
        for index, item in enumerate(listed)
    ]
    if len(fight.fighters) + sum(entry.count for entry in entries) > limits.COMBATANTS:
        raise InputError("error.too_many_combatants", ("combatants",), most=limits.COMBATANTS)
    named = name_creatures(entries, (fighter.name for fighter in fight.fighters))
    with changing(fight):
        newcomers = [
            fighter for entry, names in named.items() for fighter in enlist(fight, side, entry, names)
        ]
    refuse_crowding(fight)
    for fighter in newcomers:
        if fighter.absent:
            note_ruling(fight, "due", fighter, count=fighter.entry.arrives, max_hp=fighter.max_hp)
        else:
            fight.note("arrives", "referee.ruling", fighter, side=side.name, max_hp=fighter.max_hp)
    join_round(fight, newcomers)


def _new_side(fight: Fight, command: Command) -> FightingSide:
    """A side that is against all others unless it has an `ally`. Its dice are like the other foes'."""
    if not command.has("new_side"):
        raise InputError("fight.unnamed_side")
    name = command.name("new_side")
    if any(name in (side.name, side.team) for side in fight.sides):
        raise InputError("fight.side_taken", text=name)
    if len(fight.sides) >= limits.SIDES:
        raise InputError("fight.too_many_sides", most=limits.SIDES)
    app_dice = [side.app_dice for side in fight.sides if not side.entry.players]
    side = add_side(fight, Side(name, command.side("ally").team if command.has("ally") else name))
    side.app_dice = bool(app_dice) and all(app_dice)
    return side


def _leave_buttons(fight: Fight, fighter: Fighter) -> Iterator[Button]:
    if not fighter.absent:
        yield from (
            Button("company", f"leave.{how}", {"as": how}) for how in ("fled", "surrendered", "removed")
        )


@ruling("leave", _leave_buttons)
def leave(fight: Fight, command: Command) -> None:
    send_away(fight, command.many(), command.choice("as", _WAYS_OUT, "removed"), "referee.ruling")


def _return_buttons(fight: Fight, fighter: Fighter) -> Iterator[Button]:
    if fighter.absent:
        yield Button("company", "return")


@ruling("return", _return_buttons)
def come_back(fight: Fight, command: Command) -> None:
    """One who had left returns; one who was due arrives early."""
    absent = [fighter for fighter in command.many() if fighter.absent]
    set_absent(fight, absent, None)
    for fighter in absent:
        fight.note("arrives", "referee.ruling", fighter, side=fighter.side.name)
    join_round(fight, absent)
