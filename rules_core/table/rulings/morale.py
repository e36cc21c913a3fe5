"""Morale at the table: a prompt at a side's first loss and at half, which blocks nothing."""

from rules_core.fight.events import Outcome
from rules_core.fight.round.morale import MoraleCheck, losses, may_break
from rules_core.fight.round.replan import rout, send_away
from rules_core.fight.state import Fight
from rules_core.table.command import Command
from rules_core.table.rulings.listing import ruling


@ruling("morale")
def check_morale(fight: Fight, command: Command) -> None:
    """A `side` may `roll`, `hold`, `flee` or `surrender`."""
    side, choice = command.side(), command.choice("choice", ("roll", "hold", "flee", "surrender"))
    # Those who cannot run can still be given up.
    fighters = (
        [f for f in fight.standing if f.side is side] if choice == "surrender" else may_break(fight, side)
    )
    side.morale_checks = max(side.morale_checks, losses(fight, side))
    if choice == "roll" and fighters:
        fight.steps.append(MoraleCheck(fighters[0]))
        return
    outcome: Outcome = "flee" if choice == "flee" else "surrender" if choice == "surrender" else "hold"
    fight.note("morale", "referee.ruling", side=side.name, outcome=outcome)
    if choice == "flee":
        rout(fight, fighters)
    elif choice == "surrender":
        send_away(fight, fighters, "surrendered", "referee.morale")
