"""The parts of an order that few combatants have any use for. The page offers only those listed here."""

from rules_core.attack.blows import UNLISTED
from rules_core.encounter.typed import plain
from rules_core.fight.orders import CARRY_ON, Order
from rules_core.fight.state import Fight, Fighter
from rules_core.words import LANGUAGES, say

_WHIRLWIND_BAB = 4
"""What the feat requires."""


def rare_orders(fight: Fight, fighter: Fighter, order: Order | None) -> list[str]:
    """Those that the rules and the combatant could use, and any that its `order` already has."""
    rules, entry, loadout, order = fight.rules, fighter.entry, fighter.loadout, order or CARRY_ON
    foes = fighter.side.foes + [each for each in fight.expected if each.side.team != fighter.side.team]
    single_roll = rules.full_attack == "single_roll"
    # The old-school texts know none of these, and a called verdict has them counted in already.
    rerolls = (single_roll or rules.game == "pathfinder") and loadout.single.attack is not UNLISTED
    casts = any(power.spell for power in fighter.profile.powers)
    whirls = rerolls and (entry.bab or 0) >= _WHIRLWIND_BAB and not loadout.single.attack.natural
    could = {
        "will_save": any(foe.profile.sanctuary for foe in foes) and not fighter.profile.ignores_sanctuary,
        "true_strike": (rerolls and casts) or _names(fighter, "modifier.true_strike"),
        "whirlwind": (whirls or _names(fighter, "action.whirlwind"))
        and not loadout.missile
        and len(foes) > 1,
        "reroll": rerolls or _names(fighter, "modifier.reroll"),
        "move": single_roll and rules.mobile_melee and not loadout.missile,
    }
    has = {
        "will_save": order.will_save,
        "true_strike": order.true_strike,
        "whirlwind": order.do == "whirlwind",
        "reroll": order.reroll or order.reroll_all,
        "move": order.move,
    }
    return [key for key in could if could[key] or has[key]]


def _names(fighter: Fighter, key: str) -> bool:
    """Whether its notes or its powers name the ability, in any language."""
    written = plain(" ".join([fighter.entry.notes, *(power.name for power in fighter.profile.powers)]))
    return any(plain(say(key, lang)) in written for lang in LANGUAGES)
