"""A swarm's attack falls on all whom it covers (rule H6)."""

from rules_core.attack.blows import Blow
from rules_core.fight.resolve.targets import in_reach, new_target
from rules_core.fight.state import Act, Fight, Fighter

_COVERED = "swarm"
_SQUARES = 4


def spread(fight: Fight, act: Act, target: Fighter, blow: Blow) -> None:
    """With no ground nobody knows who stands together, so the referee grants any further attacks."""
    swarm = act.fighter
    swarm.turn.hits += ((_COVERED, target.id),)
    covered = [id for name, id in swarm.turn.hits if name == _COVERED]
    others = [foe for foe in in_reach(fight, swarm, blow) if foe.id not in covered]
    if fight.ground is not None and others and len(covered) < _SQUARES and not act.blows:
        new_target(fight, swarm, others)
        act.blows = (blow,)
