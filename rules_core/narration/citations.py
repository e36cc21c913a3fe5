"""The rule, in docs/rules.md, that each reason rests on."""

_BY_RULE = {
    "A8": "order.away order.rear order.sanctuary order.down",
    "A9": "order.better_armour order.one_routine",
    "I2": "order.surprised",
    "I9": "order.apart_alone order.apart_on_ground",
    "I10": "order.turning",
    "I12": "order.no_delay order.surprise_round",
    "S2": "order.stunned",
    "M9": "order.no_iteratives",
    "M10": "order.not_now order.primary_spent",
    "M11": "order.touch_hand",
    "P9": "order.no_ammunition",
    "M14": "order.casting",
    "U5": "order.one_target",
    "U12": "order.move_switch order.move_melee order.move_speed order.move_between",
    "U13": "order.whirlwind_melee",
    "C3": "referee.duration",
    "C4": "order.helpless order.no_spells referee.helpless",
    "P2": "order.spent order.not_ready",
    "G3": "order.out_of_range order.from_behind order.no_line order.nobody_in_reach",
    "G2": "order.crowded",
    "G4": "order.just_arrived order.cannot_move order.no_charge order.charged_lately order.charge_too_far",
    "R2": "referee.order",
    "R3": "referee.planned",
    "R4": "referee.no_attack",
    "R5": "referee.morale",
}
CITED = {why: rule for rule, reasons in _BY_RULE.items() for why in reasons.split()}
"""Reasons that do not start with the code of their rule."""
_OTHERWISE = {"referee": "R1", "order": "R2"}


def rule_for(why: str) -> str:
    kind = why.partition(".")[0]
    return CITED.get(why) or _OTHERWISE.get(kind, kind)
