"""What the Orders tab offers a combatant. The page draws it, and `objections.py` judges the order."""

from typing import Literal, TypedDict

from rules_core.attack.blows import UNLISTED
from rules_core.encounter.powers import SEGMENTS_A_ROUND
from rules_core.fight.orders import ACTIONS, CARRY_ON, FIELDS, Action, Order
from rules_core.fight.round.objections import may_wait
from rules_core.fight.state import Fight, Fighter
from rules_core.table.save.schema import ORDER

_FIRST: tuple[Action, ...] = ("attack", "single", "charge")
_RARE: tuple[Action, ...] = ("special", "whirlwind", "overbear", "rush", "coup_de_grace", "slay")
_AIMLESS: tuple[Action, ...] = ("cast", "hold", "withdraw", "flee", "delay", "ready")
_OF_THE_OTHER_GAME = {"old_school": {"coup_de_grace"}, "pathfinder": {"overbear", "slay"}}
_CASTING_ROUNDS = (1, 2, 3, 5, 10)
_WHIRLWIND_BAB = 4
"""The base attack bonus that the feat requires."""


class ActionChip(TypedDict):
    do: Action
    rare: bool
    aimed: bool
    """Whether it takes targets."""


class CastingTime(TypedDict):
    segments: int
    unit: Literal["turn", "segments", "rounds"]
    count: int


class OrderForm(TypedDict):
    order: dict[str, object]
    """The order that it has, as a script would write it."""
    actions: list[ActionChip]
    unlikely: list[str]
    """Actions and keys that it has no apparent use for. The page hides them until they are asked for."""
    casting_times: list[CastingTime]
    """For a spell that is not listed."""


def order_form(fight: Fight, fighter: Fighter, order: Order | None) -> OrderForm:
    order = order or CARRY_ON
    # A power is used from its own chip.
    left_out = {"use", "carry_on"}
    if not may_wait(fight.rules):
        left_out |= {"delay", "ready"}
    if fight.ground is None:
        left_out |= {"close", "flee"}
    left_out |= _OF_THE_OTHER_GAME[fight.rules.game] - {order.do}
    saved = ORDER.save(order, fight)
    return {
        "order": {field.key: saved[field.key] for field in FIELDS if field.key in saved},
        "actions": [
            {"do": action, "rare": action in _RARE, "aimed": action not in _AIMLESS}
            for action in dict.fromkeys(_FIRST + ACTIONS)
            if action not in left_out
        ],
        "unlikely": _unlikely(fight, fighter, order),
        "casting_times": _casting_times(fight),
    }


def _casting_times(fight: Fight) -> list[CastingTime]:
    """Segments count only under phased timing. Otherwise a spell takes the caster's turn, or whole rounds."""
    times: list[CastingTime] = [{"segments": 1, "unit": "turn", "count": 1}]
    if fight.rules.timing == "phased":
        times = [{"segments": n, "unit": "segments", "count": n} for n in range(1, SEGMENTS_A_ROUND)]
    return times + [{"segments": n * SEGMENTS_A_ROUND, "unit": "rounds", "count": n} for n in _CASTING_ROUNDS]


def _unlikely(fight: Fight, fighter: Fighter, order: Order) -> list[str]:
    rules, loadout = fight.rules, fighter.loadout
    foes = fighter.side.foes + [each for each in fight.expected if each.side.team != fighter.side.team]
    single_roll = rules.full_attack == "single_roll"
    # The old-school texts know none of these, and a called verdict has them counted in already.
    rerolls = (single_roll or rules.game == "pathfinder") and loadout.single.attack is not UNLISTED
    whirls = (fighter.entry.bab or 0) >= _WHIRLWIND_BAB and not (
        loadout.single.attack.natural or loadout.missile
    )
    warded_off = any(foe.profile.sanctuary for foe in foes) and not fighter.profile.ignores_sanctuary
    likely = {
        "will_save": order.will_save or warded_off,
        "true_strike": order.true_strike or (rerolls and any(each.spell for each in fighter.profile.powers)),
        "whirlwind": order.do == "whirlwind" or (rerolls and whirls and len(foes) > 1),
        "reroll": order.reroll or order.reroll_all or rerolls,
        "move": order.move or (single_roll and rules.mobile_melee and not loadout.missile),
    }
    return [key for key, holds in likely.items() if not holds]
