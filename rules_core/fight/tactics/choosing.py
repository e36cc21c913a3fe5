"""The order that a combatant gives itself: a power (rules T1 and T4), or else to carry on."""

from functools import lru_cache

from rules_core.attack.profile import Profile
from rules_core.encounter.effects import Condition
from rules_core.encounter.kinds import Game
from rules_core.encounter.known.conditions import numbers_of
from rules_core.encounter.powers import Power
from rules_core.fight.balance import weighs_its_choices
from rules_core.fight.orders import Order
from rules_core.fight.resolve.concentration import chance_to_cast
from rules_core.fight.resolve.power_targets import is_ready, worthwhile_targets
from rules_core.fight.state import Fight, Fighter
from rules_core.fight.tactics.avoiding_zones import way_out
from rules_core.fight.tactics.carrying_on import carry_on
from rules_core.fight.tactics.weighing import best_order, order_to_use

_SUMMONING_LISTS = ("summon_monster", "summon_natures_ally")
_WORTH_TRYING = 0.5
"""A hampered caster keeps a spell that it is less likely than this to get off."""


def choose(fight: Fight, fighter: Fighter, with_powers: bool, weighing: bool = False) -> Order | None:
    """None leaves it to attack as it did before. A side with real dice uses no power unasked.

    With `weighing` it compares its options (rule T4), whatever its tactics.
    """
    otherwise = None if fight.ground is None else carry_on(fight, fight.ground, fighter)
    if (
        fight.zones
        and fight.ground
        and otherwise
        and (out := way_out(fight, fight.ground, fighter, otherwise))
    ):
        return out
    # One whose long spell completes on this turn has had its say.
    if not with_powers or fighter.spell:
        return otherwise
    now = fight.coming_round
    ready = [power for power in _usable(fighter.profile) if is_ready(fighter, power, now)]
    if fighter.conditions:
        ready = [
            each for each in ready if not each.spell or chance_to_cast(fight, fighter, each) >= _WORTH_TRYING
        ]
    if ready and (weighing or weighs_its_choices(fight, fighter)):
        return best_order(fight, fighter, _without_lesser_summonings(ready), otherwise)
    for power in ready:
        if worthwhile_targets(fight, fighter, power):
            return order_to_use(power.name, "")
    return otherwise


def _without_lesser_summonings(ready: list[Power]) -> list[Power]:
    """Only the highest of the known summoning lists is worth the time that it takes to weigh one."""
    lists = [each for each in ready if each.key.startswith(_SUMMONING_LISTS)]
    if len(lists) < 2:
        return ready
    highest = max(lists, key=lambda each: (each.spell_level, each.name))
    return [each for each in ready if each is highest or each not in lists]


def power_to_offer(fight: Fight, user: Fighter) -> Power | None:
    """The one that the card suggests. Unless tactics are set, a person is taken to weigh its options."""
    if not (user.profile.powers and user.standing):
        return None
    order = choose(fight, user, with_powers=True, weighing=not (user.entry.tactics or user.side.app_dice))
    return user.profile.power(order.power) if order else None


@lru_cache(maxsize=4096)
def _usable(user: Profile) -> tuple[Power, ...]:
    # One who cannot act at all still chooses, since it may be freed in time.
    silenced = any(each.numbers.no_spells for each in user.influences)
    return tuple(
        power
        for power in (user.powers if user.entry.tactics != "weapons" else ())
        if not (
            power.aura or power.by_name or (power.spell and silenced) or needs_a_plan(power, user.rules.game)
        )
    )


def needs_a_plan(power: Power, game: Game) -> bool:
    """Automatic play would waste it: a turn spent on one roll to hit, or a ward that its next blow ends."""
    given = (numbers_of(effect, game) for effect in power.effects if isinstance(effect, Condition))
    # One that is `called` waits for a circumstance that only the referee knows of.
    return power.trigger == "called" or any(numbers.true_strike or numbers.sanctuary for numbers in given)
