"""The order that a combatant gives itself: a power that is worth using (rule T1), or else to carry on."""

from functools import lru_cache

from rules_core.encounter.effects import Condition
from rules_core.encounter.kinds import Game
from rules_core.encounter.known.conditions import numbers_of
from rules_core.encounter.powers import Power
from rules_core.fight.orders import Order
from rules_core.fight.resolve.power_targets import is_ready, worthwhile_targets
from rules_core.fight.state import Fight, Fighter
from rules_core.fight.tactics.carrying_on import carry_on


def choose(fight: Fight, fighter: Fighter, with_powers: bool) -> Order | None:
    """None leaves it to attack as it did before. A side with real dice uses no power unasked."""
    # One whose long spell completes on this turn has had its say.
    if with_powers and not fighter.spell and (power := first_worth_using(fight, fighter)):
        return _order_to_use(power.name)
    return None if fight.ground is None else carry_on(fight, fight.ground, fighter)


@lru_cache(maxsize=512)
def _order_to_use(power: str) -> Order:
    return Order("use", power=power, unasked=True)


def first_worth_using(fight: Fight, user: Fighter) -> Power | None:
    # One who cannot act at all still chooses, since it may be freed in time.
    silenced = any(each.numbers.no_spells for each in user.profile.influences)
    for power in user.profile.powers if user.entry.tactics != "weapons" else ():
        able = not (power.aura or (power.spell and silenced) or _needs_a_plan(power, fight.rules.game))
        if able and is_ready(user, power, fight.coming_round) and worthwhile_targets(fight, user, power):
            return power
    return None


@lru_cache(maxsize=512)
def _needs_a_plan(power: Power, game: Game) -> bool:
    """Automatic play would waste it: a turn spent on one roll to hit, or a ward that its next blow ends."""
    given = (numbers_of(effect, game) for effect in power.effects if isinstance(effect, Condition))
    return any(numbers.true_strike or numbers.sanctuary for numbers in given)
