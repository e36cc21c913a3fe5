"""Cleave: a lone attack that hits goes on to another foe (rule H7)."""

from rules_core.attack.matchup import Matchup
from rules_core.fight.resolve.targets import in_reach, new_target
from rules_core.fight.state import Act, Fight, Fighter

_STRUCK = "cleave"
_AC_LOST = 2


def follow_through(fight: Fight, act: Act, target: Fighter, matchup: Matchup, hit: bool) -> None:
    """With no second foe in reach it was a plain attack, and costs no AC."""
    fighter, blow = act.fighter, matchup.blow
    fighter.turn.hits += ((_STRUCK, target.id),)
    struck = [id for name, id in fighter.turn.hits if name == _STRUCK]
    others = [foe for foe in in_reach(fight, fighter, blow) if foe.id not in struck]
    if not others:
        return
    fighter.change(exposed=_AC_LOST)
    if hit and len(struck) <= matchup.cleaves:
        new_target(fight, fighter, [foe for foe in others if not foe.profile.low_priority] or others)
        act.blows = (blow, *act.blows)
