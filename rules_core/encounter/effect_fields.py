"""Every field of an effect, a condition, a stance and a power, described once for the reader and the form."""

from typing import get_args

from rules_core.encounter import limits
from rules_core.encounter.effects import EffectKind
from rules_core.encounter.fields import ALWAYS, ON_A_GROUND, Field
from rules_core.encounter.kinds import (
    ABILITIES,
    BONUS_COLUMNS,
    DAMAGE_TYPES,
    TARGET_COLUMNS,
    Aim,
    AtZero,
    Ending,
    First,
    Rising,
)

SCOPE = (
    Field("tags", "hazards"),
    Field("only", "traits"),
    Field("spares", "traits"),
    Field("bearing", "conditions"),
    Field("min_hit_dice", "hit_dice_limit"),
    Field("max_hit_dice", "hit_dice_limit"),
)
NUMBERS = (
    *(Field(key, "whole") for key in ("hit", "melee_hit", "missile_hit", "damage", "melee_damage")),
    *(Field(key, "whole") for key in ("two_handed_damage", "off_hand_damage", "missile_damage")),
    Field("extra", "amount", 0),
    Field("precision", "flag"),
    Field("multiplier", "whole", 1, 10, default=1),
    Field("dice_only", "flag"),
    *(Field(key, "whole") for key in ("ac", "melee_ac", "missile_ac", "saves", *BONUS_COLUMNS, "cmd")),
    Field("bonus_type", "bonus_type"),
    Field("resist", "resist"),
    Field("immune", "hazards"),
    Field("temporary_hp", "amount", 0),
    Field("hit_points", "whole", 0),
    Field("speed_percent", "whole", 0, default=100),
    Field("speed_added", "whole", 0),
    Field("hit_points_a_level", "whole", 0),
    Field("fatigue_a_round", "whole", 0),
    Field("levels_back", "whole", 0),
    Field("miss_chance", "whole", 0, 100),
    Field("own_miss_chance", "whole", 0, 100),
    *(Field(key, "flag") for key in ("helpless", "no_actions", "only_on_order", "one_attack", "no_spells")),
    *(
        Field(key, "flag")
        for key in ("flat_footed", "out", "hit_for_maximum", "foes_flat_footed", "ignores_dr")
    ),
    *(Field(key, "flag") for key in ("haste", "extra_shot", "routines_twice", "every_second_round")),
    *(Field(key, "flag") for key in ("true_strike", "sanctuary", "ignores_sanctuary")),
    Field("delivers", "name"),
    Field("rising", "choice", choices=get_args(Rising)),
    Field("each_round", "nested"),
    Field("at_end", "nested"),
    Field("on_own_turn", "flag"),
    Field("ends_on_saves", "whole", 0, limits.ROUNDS),
    Field("ends_on", "choices", choices=get_args(Ending)),
    Field("against", "circumstances"),
    Field("not_against", "circumstances"),
    Field("only_first", "choice", choices=get_args(First)),
    Field("also", "nested"),
)
EFFECTS: dict[EffectKind, tuple[Field, ...]] = {
    "damage": (
        Field("damage", "amount", 0, required=True, basic=ALWAYS),
        Field("type", "damage_type", choices=DAMAGE_TYPES, basic=ALWAYS),
        *(Field(key, "flag") for key in ("halved", "half_typed", "as_hit_points")),
        Field("at_zero", "choice", choices=get_args(AtZero)),
    ),
    "heal": (Field("heal", "amount", 0, required=True, basic=ALWAYS), Field("all_but", "amount", 0)),
    "condition": (
        Field("condition", "condition", required=True, basic=ALWAYS),
        Field("rounds", "amount", 1, basic=ALWAYS),
        Field("outlasts", "condition"),
        *NUMBERS,
    ),
    "remove": (Field("remove", "condition", required=True, basic=ALWAYS),),
    "slay": (Field("slay", "flag", required=True),),
    "save": (
        Field("save", "column", choices=TARGET_COLUMNS + BONUS_COLUMNS, required=True, basic=ALWAYS),
        Field("dc", "whole", basic={"game": ("pathfinder",)}),
        Field("modifier", "whole", default=0, basic={"game": ("old_school",)}),
        Field("with_bonuses", "column", choices=BONUS_COLUMNS),
        Field("after_first", "whole"),
        Field("on_objects", "flag"),
        Field("fail", "nested"),
        Field("pass", "nested"),
    ),
    "manoeuvre": (Field("manoeuvre", "manoeuvre", required=True, basic=ALWAYS), Field("fail", "nested")),
    "ability": (
        Field("ability", "ability", choices=ABILITIES, required=True, basic=ALWAYS),
        Field("points", "amount", 0, required=True, basic=ALWAYS),
        Field("permanent", "flag"),
        Field("halved", "flag"),
    ),
    "drain": (Field("drain", "amount", 1, required=True, basic=ALWAYS), Field("rounds", "amount", 1)),
    "note": (Field("note", "text", required=True, basic=ALWAYS),),
}
"""The fields of each kind of effect. The first is named for the kind, and `SCOPE` adds to all."""
STANCE = (Field("name", "name", required=True, basic=ALWAYS), Field("on", "flag", basic=ALWAYS), *NUMBERS)
BAND = (Field("max_hit_dice", "hit_dice_limit", required=True), Field("number", "amount", 0, required=True))
POWER = (
    Field("name", "name", required=True, basic=ALWAYS),
    Field("uses", "uses", basic=ALWAYS),
    Field("note", "text"),
    Field("timer", "amount", 1),
    Field("spell_level", "whole", 0, 9),
    Field("on", "choice", choices=get_args(Aim), default="foes"),
    Field("targets", "amount", 1, default=1),
    Field("range", "range", used=ON_A_GROUND),
    Field("area", "area", used=ON_A_GROUND),
    Field("recharge", "amount", 0),
    Field("segments", "whole", 1, 10 * limits.ROUNDS, default=1),
    Field("level", "whole", 0),
    Field("dc", "whole"),
    Field("to_hit", "whole"),
    Field("shots", "whole", 1, limits.ATTACKS_A_ROUND, default=1),
    Field("fails_on", "whole", 0, 100),
    Field("hit_dice", "amount", 1),
    Field("max_hit_dice", "hit_dice_limit"),
    Field("bands", "nested"),
    Field("save_by_targets", "wholes"),
    Field("turning", "whole", 1),
    Field("tags", "hazards"),
    Field("only", "traits"),
    Field("spell", "flag"),
    Field("minor", "flag"),
    Field("aura", "flag"),
    Field("resistible", "flag", default=True),
    *(Field(key, "flag") for key in ("used_up", "no_swap", "as_written")),
    Field("effects", "nested"),
    Field("for_foes", "nested"),
)
