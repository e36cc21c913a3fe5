"""What the referee can do to one combatant, for the dialog that opens on a tap of its name."""

from typing import TypedDict

from rules_core.encounter.written import WrittenCombatant
from rules_core.fight.round.replan import acts_to_come, has_acted
from rules_core.fight.state import Fight, Fighter
from rules_core.narration.abilities import abilities, other_stances
from rules_core.narration.card import chip
from rules_core.narration.card_shapes import Abilities, Chip, StanceOption
from rules_core.narration.effect_lines import title
from rules_core.narration.order_form import OrderForm, order_form
from rules_core.table.rulings import RULINGS
from rules_core.table.rulings.combatants import own_sheet
from rules_core.table.rulings.listing import FollowUp, Heading
from rules_core.words import say


class RulingButton(TypedDict):
    heading: Heading
    label: str
    command: dict[str, object]
    asks_for: FollowUp | None


class Sheet(Chip, Abilities):
    entry: WrittenCombatant
    hp: int
    other_stances: list[StanceOption]
    alternatives: list[str]
    using: str
    order_form: OrderForm
    this_round: bool
    """Whether an order could still count for the round under way."""
    foes: list[Chip]
    strikable: list[Chip]
    """Everybody, friend or foe, whom the referee could have it strike."""
    may_bleed: bool
    rulings: list[RulingButton]


def sheet(fight: Fight, fighter: Fighter, lang: str) -> Sheet:
    entry = fighter.entry
    this_round = fight.stage == "beats" and bool(
        acts_to_come(fight, fighter) or not has_acted(fight, fighter)
    )
    order = fighter.turn.order if this_round else fight.order_for(fighter, fight.round + 1)
    return {
        **chip(fighter),
        "entry": own_sheet(fighter),
        "hp": fighter.hp,
        **abilities(fight, fighter, lang),
        "other_stances": other_stances(fight, fighter, lang),
        "alternatives": [arms.name for arms in entry.arms[1:]],
        "using": entry.arms[fighter.profile.arms].name or "usual",
        "order_form": order_form(fight, fighter, order),
        "this_round": this_round,
        "foes": [
            chip(other)
            for other in fight.fighters
            if other.side.team != fighter.side.team and not (other.absent or other.dead)
        ],
        "strikable": [chip(f) for f in fight.fighters if f is not fighter and (f.standing or f.will_rise)],
        "may_bleed": fighter.hp <= 0 and not fighter.dead,
        "rulings": [
            {
                "heading": button.heading,
                "label": say(
                    f"button.{button.label}",
                    lang,
                    name=title(button.name, lang) if button.name_is_key else button.name,
                ),
                "command": {"do": ruling.name, **button.arguments},
                "asks_for": button.asks_for,
            }
            for ruling in RULINGS.values()
            for button in ruling.buttons(fight, fighter)
        ],
    }
