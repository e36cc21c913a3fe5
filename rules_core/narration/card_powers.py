"""The powers on a combatant's card, and the one that it leads with in place of an attack or a move."""

from math import ceil

from rules_core.encounter.wording import describe_outcome
from rules_core.fight.resolve.powers import GoOff
from rules_core.fight.round.replan import has_acted
from rules_core.fight.state import GRANTED, Act, Fight
from rules_core.narration.abilities import abilities, power_option, stance_options
from rules_core.narration.card_shapes import PowerOption, TurnDetails


def choices_of(fight: Fight, act: Act, lang: str) -> TurnDetails:
    """One whose action is spent, or who makes a free attack, has only its minor powers left to use."""
    fighter = act.fighter
    if act.kind in GRANTED or has_acted(fight, fighter):
        minor = (each for each in fighter.profile.powers if each.minor and not each.aura and each.uses != 0)
        return {
            "powers": [power_option(fight, fighter, power, lang) for power in minor],
            "stances": stance_options(fight, fighter, lang),
        }
    offered = abilities(fight, fighter, lang)
    shown: TurnDetails = {"powers": offered["powers"], "stances": offered["stances"]}
    suggested = next((each for each in offered["powers"] if each.get("suggested")), None)
    if suggested and not suggested["objection"] and _has_yet_to_choose(act):
        power = fighter.profile.power(suggested["name"])
        if power and not power.minor:
            lead = shown["lead"] = aimed(fight, GoOff(fighter, power, ()), suggested, lang)
            if not ("aims" in lead or power.turning):
                # Automatic play would roll for how many it takes, so the card begins from the average.
                lead["picked"] = lead["picked"][: ceil(power.targets.mean)]
    return shown


def _has_yet_to_choose(act: Act) -> bool:
    """On the app's dice the tactics have chosen already, and one who has moved is committed."""
    fighter, order = act.fighter, act.fighter.turn.order
    has_moved = act.move is None and fighter.turn.doing not in ("attack", "single")
    return not (fighter.side.app_dice or has_moved) and (order is None or order.unasked)


def aimed(fight: Fight, step: GoOff, option: PowerOption, lang: str) -> PowerOption:
    """The option as it heads a card: in few words, and with those picked whom automatic play would take."""
    picked = option["picked"] if "aims" in option else [each.id for each in step.likely_targets(fight)]
    does = describe_outcome(step.power, fight.rules.game, lang, marked=False)
    return option | {"picked": picked, "does": does}
