"""Rulings that change the number needed to hit: stances, flanking, and a plain amount."""

from dataclasses import replace

from rules_core.attack.blows import POOLED, Blow
from rules_core.encounter import limits
from rules_core.encounter.known.names import nearest_name
from rules_core.errors import InputError
from rules_core.fight.resolve.conditions import set_stances
from rules_core.fight.round.replan import acts_to_come, change_blows, replan
from rules_core.fight.state import GRANTED, Fight, Fighter
from rules_core.table.command import Command
from rules_core.table.rulings.listing import ruling

FLANKING = 2


@ruling("stance")
def set_stance(fight: Fight, command: Command) -> None:
    """Turn the stance of that `name` `on` or off."""
    fighter, name = command.who(), command.text("name")
    stance = fighter.profile.stance(name)
    if stance is None:
        raise InputError("fight.unknown_stance", ("name",), text=name, nearest=nearest_name("stance", name))
    others = tuple(each.name for each in fighter.profile.stances if each != stance)
    passes = fighter.profile.passes
    set_stances(fight, fighter, others + (stance.name,) * command.flag("on", True))
    if fighter.profile.passes != passes and _has_yet_to_set_out(fight, fighter):
        order = fighter.turn.order
        replan(fight, fighter, None if order is None or order.unasked else order, catch_up=False)


def _has_yet_to_set_out(fight: Fight, fighter: Fighter) -> bool:
    """Whether its turn can still become a pass, or cease to be one (rule H7)."""
    turn, acts = fighter.turn, [act for act in acts_to_come(fight, fighter) if act.kind not in GRANTED]
    if fight.ground is None or not acts or turn.attacked or turn.moved:
        return False
    return turn.doing in ("attack", "single") or acts[0].move in ("close", "charge")


@ruling("adjust", deed=True)
def adjust(fight: Fight, command: Command) -> None:
    """Set whether `who` is `flanking` for the rest of this round, or add `amount` to its next roll to hit."""
    acts = [act for act in acts_to_come(fight, command.who()) if act.blows]
    if command.has("flanking"):
        bonus = FLANKING * command.flag("flanking")
        for act in acts:
            change_blows(
                act,
                tuple(
                    _with_modifier(blow, "flanking", bonus * (not blow.attack.missile)) for blow in act.blows
                ),
            )
    elif acts:
        amount, first = command.whole("amount", -limits.MODIFIER, limits.MODIFIER), acts[0].blows[0]
        # One die serves all the blows of a single roll.
        for act in acts:
            rolled_now = (blow is first or blow.kind == first.kind == POOLED for blow in act.blows)
            blows = zip(act.blows, rolled_now, strict=True)
            change_blows(
                act, tuple(_with_modifier(blow, "situation", amount) if now else blow for blow, now in blows)
            )


def _with_modifier(blow: Blow, name: str, value: int) -> Blow:
    others = tuple(modifier for modifier in blow.modifiers if modifier[0] != name)
    return replace(blow, modifiers=others, bonus=sum(value for _, value in others)).plus(name, value)
