"""Ending a fight before one team has struck the others down."""

from rules_core.fight.resolve.falling import settle
from rules_core.fight.round.replan import send_away
from rules_core.fight.state import Fight, Fighter, Leaving, Parting
from rules_core.table.command import Command
from rules_core.table.rulings.listing import ruling

_WAYS: tuple[Leaving | Parting, ...] = ("overcome", "fled", "surrendered", "flight", "parley")


def overcome(fight: Fight) -> list[Fighter]:
    """Those who keep the fight going only by lying helpless or regenerating, if one team has all the rest."""
    able = {fighter.side.team for fighter in fight.standing + fight.expected if not fighter.profile.helpless}
    there = fight.standing + [f for f in fight.risers if f.will_rise]
    return [f for f in there if f.side.team not in able] if len(able) == 1 and not fight.over else []


def foes_of_party(fight: Fight) -> list[Fighter]:
    """Everyone who is against the party. With no players' side, the first side counts as the party."""
    party = {side.team for side in fight.sides if side.entry.players} or {fight.sides[0].team}
    return [fighter for fighter in fight.fighters if fighter.side.team not in party]


@ruling("end_fight")
def end_fight(fight: Fight, command: Command) -> None:
    """End the fight in the way that `as` names.

    The helpless are `overcome`, or the party's foes have `fled` or `surrendered`. After the party's `flight`
    or a `parley`, nobody is beaten.
    """
    how = command.choice("as", _WAYS, "overcome")
    if fight.over:
        return
    if how == "flight" or how == "parley":
        # Those wounded in an unfinished simultaneous beat must still fall.
        settle(fight)
        fight.over, fight.called_off = True, how
        fight.note("end", "referee.ruling", winner=None, outcome=how)
    elif how == "overcome":
        send_away(fight, overcome(fight), how, "referee.ruling")
    else:
        left = [foe for foe in foes_of_party(fight) if foe.standing or foe.will_rise or foe.absent == "due"]
        lying = [foe for foe in left if foe.profile.helpless or foe.will_rise]
        send_away(fight, lying, "overcome", "referee.ruling")
        send_away(fight, [foe for foe in left if foe not in lying], how, "referee.ruling")
