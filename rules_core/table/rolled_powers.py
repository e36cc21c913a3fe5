"""At the referee's request the app rolls a power's dice, however much later it goes off."""

from rules_core.attack.blows import POWER, SPELL
from rules_core.fight.resolve.by_name import SpellEffect
from rules_core.fight.resolve.effects.step import Affect, Origin
from rules_core.fight.resolve.powers import PowerStep
from rules_core.fight.round.replan import acts_to_come
from rules_core.fight.state import AnyStep, Fight, Fighter, Roller


def _origin(step: AnyStep) -> Origin | None:
    return step.origin if isinstance(step, Affect | PowerStep) else None


def is_left_to_app(step: AnyStep, roller: Roller) -> bool:
    """All its dice are, except the saves of the players whom it is used on."""
    origin = _origin(step)
    if origin is None or origin.source is None or not origin.source.marks.app_rolls:
        return False
    theirs = roller is origin.source or (isinstance(roller, Fighter) and not roller.side.entry.players)
    return theirs and origin.name == origin.source.marks.app_rolls


def is_ticked_off(step: AnyStep) -> bool:
    """A power that the app cannot play has no dice to leave to it. Play then does not wait for its effect."""
    if not isinstance(step, SpellEffect):
        return False
    power = step.caster.profile.power(step.spell)
    return power is not None and (power.key or power.name) == step.caster.marks.app_rolls


def forget_finished(fight: Fight) -> None:
    """The request is for one use, and goes once that is over, lost or called off."""
    for user in fight.with_powers:
        if user.marks.app_rolls and not _has_power_to_come(fight, user):
            user.mark(app_rolls="")


def _has_power_to_come(fight: Fight, user: Fighter) -> bool:
    order = fight.order_for(user, fight.round + 1)
    return bool(
        user.spell
        or (order and order.power)
        or (fight.stage == "passes" and user.turn.order)
        or any(blow.kind in (SPELL, POWER) for act in acts_to_come(fight, user) for blow in act.blows)
        or any(origin.source is user for origin in map(_origin, fight.steps + fight.unsettled) if origin)
    )
