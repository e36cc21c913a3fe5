"""What is left of a power that shares its uses, in words."""

from rules_core.encounter.powers import Power
from rules_core.encounter.supplies import SLOTS, slot_level
from rules_core.fight.spending import left_to_draw_on
from rules_core.fight.state import Fighter
from rules_core.narration.card_shapes import SharedUses
from rules_core.narration.effect_lines import power_title
from rules_core.words import say


def shared_uses(user: Fighter, power: Power, lang: str) -> SharedUses | None:
    able = left_to_draw_on(user, power)
    if not able:
        return None
    name, left = next(iter(able.items()))
    if name == power.name:
        return {"text": say("supply.own", lang, count=left), "swaps": []}
    if name.startswith(SLOTS):
        return {"text": say("supply.slot", lang, level=slot_level(name), count=left), "swaps": []}
    if not power.spell:
        return {"text": say("supply.own", lang, count=left), "swaps": []}
    swaps = [(each, power_title(each, lang)) for each in able]
    return {"text": say("supply.swap", lang), "swaps": swaps}
