"""Morale at the table: a prompt at a side's first loss and at half, which blocks nothing, or at any time."""

from collections.abc import Iterator

from rules_core.errors import InputError
from rules_core.fight.events import Details, Outcome
from rules_core.fight.round.morale import MoraleCheck, losses, may_break, rolls_morale
from rules_core.fight.round.replan import rout, send_away
from rules_core.fight.state import Fight, Fighter
from rules_core.table.command import Command
from rules_core.table.rulings.listing import Button, ruling


def _morale_buttons(fight: Fight, fighter: Fighter) -> Iterator[Button]:
    if fighter in may_break(fight, fighter.side) and rolls_morale(fight, [fighter]):
        yield Button("company", "morale", {"choice": "roll"})


@ruling("morale", _morale_buttons)
def check_morale(fight: Fight, command: Command) -> None:
    """A `side`, or only `who` of it, may `roll`, `hold`, `flee` or `surrender`. With no side, `who` rolls."""
    if not command.has("side") and command.has("who"):
        _roll_for(fight, command.many())
        return
    side, choice = command.side(), command.choice("choice", ("roll", "hold", "flee", "surrender"))
    # A replay drops the check if the losses that prompted it no longer happen.
    if losses(fight, side) < command.whole("losses", default=0):
        raise InputError("fight.not_asked")
    command.pin(losses=losses(fight, side))
    everyone = [f for f in command.many("who", list(fight.standing)) if f.side is side and f.standing]
    if choice == "roll" and (side.entry.players or command.has("who")):
        _roll_for(fight, everyone)
        return
    fighters = [f for f in may_break(fight, side) if f in everyone]
    if not command.has("who"):
        side.morale_checks = max(side.morale_checks, losses(fight, side))
    if choice == "roll" and fighters:
        fight.steps.append(MoraleCheck(fighters[0]))
        return
    outcome: Outcome = "flee" if choice == "flee" else "surrender" if choice == "surrender" else "hold"
    details = Details(side=side.name, outcome=outcome)
    if command.has("who") or (choice == "flee" and side.entry.players):
        details["names"] = [fighter.name for fighter in _those_who_check(fight, everyone)]
    _count_as_checked(fight, fighters)
    fight.note("morale", "referee.ruling", **details)
    if choice == "flee":
        rout(fight, fighters)
    elif choice == "surrender":
        # Those who cannot run can still be given up.
        send_away(fight, everyone, "surrendered", "referee.morale")


def _those_who_check(fight: Fight, named: list[Fighter]) -> list[Fighter]:
    able = {fighter for side in fight.sides for fighter in may_break(fight, side)}
    if able.isdisjoint(named):
        raise InputError("fight.no_morale")
    return [fighter for fighter in named if fighter in able]


def _count_as_checked(fight: Fight, fighters: list[Fighter]) -> None:
    """A henchman's prompt goes, however the referee came to check for it."""
    for fighter in fighters:
        if fighter.entry.henchman:
            fighter.mark(morale_checks=max(fighter.marks.morale_checks, losses(fight, fighter.side)))


def _roll_for(fight: Fight, named: list[Fighter]) -> None:
    """One roll for those of each side, but one for each henchman."""
    checking = _those_who_check(fight, named)
    _count_as_checked(fight, checking)
    for side in fight.sides:
        own = tuple(fighter for fighter in checking if fighter.side is side)
        for group in [(each,) for each in own] if side.entry.players else [own] if own else []:
            fight.steps.append(MoraleCheck(group[0], group))
