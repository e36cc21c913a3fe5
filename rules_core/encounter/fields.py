"""Every field of an encounter file, described once for the reader and for the form."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from typing import get_args

from rules_core.encounter import distances, limits, terms, values
from rules_core.encounter.dice import parse_hit_dice
from rules_core.encounter.kinds import (
    DAMAGE_TYPES,
    OWN_GAMES,
    SIZES,
    USUAL_TRACK,
    Occasion,
    Tactics,
    Track,
    WhoChecksMorale,
)
from rules_core.encounter.model import FIEND_TYPE
from rules_core.encounter.switches import DEFAULT_PRESET, PRESETS, SWITCHES
from rules_core.errors import InputError

TARGETINGS = ("spread", "fair", "focused", "weakest", "random")
When = Mapping[str, tuple[str | bool, ...]]
"""A test on the rules, which holds when each switch that it names has one of the values listed."""

ALWAYS: When = {}
DESCENDING: When = {"armour": ("descending",)}
ASCENDING: When = {"armour": ("ascending",)}
BY_SIDE: When = {"initiative": ("side_once", "side_each_round")}
INDIVIDUAL: When = {"initiative": ("individual",)}
PHASED: When = {"timing": ("phased",)}
PATHFINDER: When = {"game": ("pathfinder",)}
CONFIRMED: When = {"criticals": ("confirmed",)}
SINGLE_ROLL: When = {"full_attack": ("single_roll",)}
ON_A_GROUND: When = {"ground": (True,)}
"""The form counts `ground` among the switches: whether the encounter has one."""

SWITCHES_USED = {"mobile_melee": SINGLE_ROLL, "into_melee": ON_A_GROUND}
"""For a switch that depends on the others, when it does anything."""


@dataclass(frozen=True, eq=False)
class Field:
    key: str
    kind: str
    low: int = -limits.MODIFIER
    high: int = limits.MODIFIER
    choices: tuple[str, ...] = ()
    default: str | int | bool | None = None
    """What the form shows in the empty field."""
    required: bool = False
    basic: When | None = None
    """When the form shows it up front; otherwise it is folded away."""
    used: When = field(default_factory=dict)
    """When the rules have any use for it."""
    fold: str = ""
    """The part of the form that holds it, if that is not among the plain numbers."""
    needs: str = ""
    """A field of the same record, without which it does nothing."""

    def read(self, value: object) -> object:
        return _READERS[self.kind](self, value)


def _who_checks(field: Field, value: object) -> WhoChecksMorale:
    with suppress(InputError):
        return "all" if values.flag(value) else ""
    values.choice(value, field.choices)
    return "scored"


_READERS: dict[str, Callable[[Field, object], object]] = {
    "name": lambda _, value: values.name(value),
    "text": lambda _, value: values.text(value),
    "whole": lambda f, value: values.whole(value, f.low, f.high),
    "wholes": lambda f, value: values.wholes(value, f.low, f.high),
    "flag": lambda _, value: values.flag(value),
    "choice": lambda f, value: values.choice(value, f.choices),
    "fraction": lambda f, value: values.fraction(value, f.high),
    "dice": lambda _, value: values.dice(value),
    "hit_points": lambda _, value: values.hit_points(value),
    "hit_dice": lambda _, value: parse_hit_dice(values.text(value)),
    "words": lambda _, value: values.words(value),
    "multi_attack": lambda _, value: values.multi_attack(value),
    "bonus_type": lambda _, value: terms.bonus_type(value),
    "choices": lambda f, value: tuple(values.choice(word, f.choices) for word in values.words(value)),
    "amount": lambda f, value: terms.amount(value, f.low),
    "uses": lambda _, value: terms.uses(value),
    "damage_type": lambda f, value: terms.term("damage", value, f.choices),
    "column": lambda f, value: terms.term("save", value, f.choices),
    "ability": lambda f, value: terms.term("ability", value, f.choices),
    "condition": lambda _, value: terms.key_or_own("condition", value),
    "manoeuvre": lambda _, value: terms.key_or_own("manoeuvre", value),
    "conditions": lambda _, value: terms.conditions(value),
    "circumstances": lambda _, value: terms.circumstances(value),
    "hit_dice_limit": lambda _, value: terms.hit_dice_limit(value),
    "ac_bonuses": lambda _, value: terms.ac_bonuses(value),
    "scores": lambda _, value: terms.scores(value),
    "damage_types": lambda _, value: terms.damage_types(value),
    "traits": lambda _, value: terms.traits(value),
    "hazards": lambda _, value: terms.hazards(value),
    "resist": lambda _, value: terms.resist(value),
    "classes": lambda _, value: terms.classes(value),
    "manoeuvres": lambda _, value: terms.by_manoeuvre(value),
    "by_hazard": lambda _, value: terms.by_hazard(value),
    "saves": lambda _, value: terms.saves(value),
    "experience": lambda _, value: terms.experience(value),
    "who_checks": _who_checks,
    "feet": lambda f, value: distances.feet(value, f.low, f.high),
    "distance": lambda _, value: distances.distance(value),
    "range": lambda _, value: distances.power_range(value),
    "area": lambda _, value: distances.area(value),
    "nested": lambda _, value: value,
}

ENCOUNTER = (
    Field("format", "whole", 1),
    Field("name", "name", basic=ALWAYS),
    Field("rules", "nested"),
    Field("meeting", "choice", choices=("expected", "chance", "ambush"), default="expected", basic=ALWAYS),
    Field("ambusher", "name"),
    Field("bleeding", "flag"),
    Field("morale", "who_checks", choices=("false", "scored", "true"), default="false"),
    Field("targeting", "choice", choices=TARGETINGS, default="spread"),
    Field("track", "choice", choices=get_args(Track), default=USUAL_TRACK),
    Field("notes", "text"),
    Field("treasure", "text"),
    Field("ground", "nested"),
    Field("sides", "nested"),
    Field("seed", "whole", 0, limits.SEED),
)
GROUND = (
    Field("distance", "distance", default=0),
    Field("abreast", "whole", 1, limits.COMBATANTS),
)
RULES = (
    Field("preset", "choice", choices=tuple(PRESETS), default=DEFAULT_PRESET),
    *(
        Field(key, "flag") if True in options else Field(key, "choice", choices=tuple(map(str, options)))
        for key, options in SWITCHES.items()
    ),
    Field("slots", "nested", used=PHASED),
)
SIDE = (
    Field("name", "name", required=True, basic=ALWAYS),
    Field("players", "flag", basic=ALWAYS),
    Field("team", "name"),
    Field("surprised_on", "whole", 0, 6, default=2),
    Field("surprised", "flag"),
    Field("at", "feet", -limits.FEET, limits.FEET, used=ON_A_GROUND),
    Field("stands", "flag", used=ON_A_GROUND),
    Field("combatants", "nested"),
)
COMBATANT = (
    Field("name", "name", required=True, basic=ALWAYS),
    Field("count", "whole", 1, limits.COMBATANTS, default=1, basic=ALWAYS),
    Field("hp", "hit_points", basic=ALWAYS),
    Field("hd", "hit_dice", basic=DESCENDING),
    Field("ac", "whole", required=True, basic=ALWAYS),
    Field("thac0", "whole", basic=DESCENDING, used=DESCENDING),
    Field("bab", "whole", 0, 100, basic=ASCENDING),
    Field("attack_bonus", "whole", used=ASCENDING),
    Field("dex", "whole", 0, 100, basic=BY_SIDE),
    Field("init", "whole", default=0, basic=INDIVIDUAL),
    Field("multi_attack", "multi_attack", basic=BY_SIDE),
    Field("touch_ac", "whole"),
    Field("flat_footed_ac", "whole", used=INDIVIDUAL),
    Field("con", "whole", 0, 1000),
    Field("dr", "whole", 0, default=0),
    Field("dr_bypass", "name", needs="dr"),
    Field("regeneration", "whole", 0, default=0),
    Field("dies_at", "whole", -limits.NUMBER, 0),
    Field("move", "feet", 0, limits.FEET),
    Field("fly", "feet", 0, limits.FEET, used=ON_A_GROUND),
    Field("size", "choice", choices=SIZES, default="medium"),
    Field("at", "feet", -limits.FEET, limits.FEET, used=ON_A_GROUND),
    Field("morale", "whole", 2, 1000),
    Field("arrives", "whole", 1, limits.ROUNDS, default=1),
    Field("wounds", "wholes", 0, 2 * limits.NUMBER, default=0),
    Field("player", "name"),
    Field("experience", "whole", 0, limits.EXPERIENCE),
    Field("henchman", "flag"),
    Field("ambidextrous", "flag", needs="multi_attack"),
    Field("shield", "flag", needs="multi_attack"),
    Field("haste", "flag"),
    Field("spring_attack", "flag", used={**SINGLE_ROLL, "mobile_melee": (True,)}),
    Field("hit_and_run", "flag"),
    Field("rear", "flag"),
    Field("hidden", "flag"),
    Field("sanctuary", "flag"),
    Field("game", "choice", choices=OWN_GAMES, fold="saves"),
    Field("class", "classes", fold="saves"),
    Field("level", "whole", 0, limits.LEVEL, fold="saves"),
    Field("saves", "saves", fold="saves"),
    Field("save_bonus", "whole", default=0, fold="saves"),
    Field("saves_against", "by_hazard", fold="saves"),
    Field("wis", "whole", 0, 100, fold="saves"),
    Field("scores", "scores", fold="saves"),
    Field("cmb", "whole", fold="saves", used=PATHFINDER),
    Field("cmb_for", "manoeuvres", fold="saves", used=PATHFINDER),
    Field("cmd", "whole", fold="saves", used=PATHFINDER),
    Field("cmd_against", "manoeuvres", fold="saves", used=PATHFINDER),
    Field("traits", "traits", fold="defences"),
    Field("immune", "hazards", fold="defences"),
    Field("not_immune", "hazards", fold="defences"),
    Field("resist", "resist", fold="defences"),
    Field("vulnerable", "damage_types", fold="defences"),
    Field("harmed_by", "name", fold="defences"),
    Field("regeneration_stopped_by", "damage_types", fold="defences"),
    Field("regeneration_from", "whole", 1, limits.ROUNDS, default=1, fold="defences"),
    Field("ac_bonuses", "ac_bonuses", fold="defences"),
    Field("spell_resistance", "whole", 0, fold="defences", used=PATHFINDER),
    Field("magic_resistance", "whole", 0, fold="defences", used={"game": ("old_school",)}),
    Field("undead_type", "whole", 1, FIEND_TYPE, fold="defences"),
    Field("casting_bonus", "whole", -limits.LEVEL, limits.LEVEL, default=0, fold="powers"),
    Field("slots", "wholes", 0, limits.LEVEL, fold="powers"),
    Field("second_slots", "wholes", 0, limits.LEVEL, fold="powers"),
    Field("swaps_for", "choice", choices=("cure", "inflict", "summon", "nothing"), fold="powers"),
    Field("tactics", "choice", choices=get_args(Tactics), fold="powers"),
    Field("xp", "experience"),
    Field("cr", "fraction", high=limits.LEVEL),
    Field("notes", "text"),
    Field("attacks", "nested"),
    Field("alternatives", "nested"),
    Field("stances", "nested"),
    Field("powers", "nested"),
    Field("lingering", "nested"),
)
ALTERNATIVE = (
    Field("name", "name", basic=ALWAYS),
    Field("attacks", "nested"),
)
ATTACK = (
    Field("name", "name", basic=ALWAYS),
    Field("count", "whole", 1, limits.ATTACKS_A_ROUND, default=1, basic=ALWAYS),
    Field("damage", "dice", basic=ALWAYS),
    Field("bonus", "wholes", basic=ALWAYS),
    Field("natural", "choice", choices=("primary", "secondary"), basic=ALWAYS),
    Field("speed", "whole", 0, 100, basic=PHASED, used=PHASED),
    Field("threat", "whole", 2, 20, default=20, basic=ASCENDING, used=CONFIRMED),
    Field("multiplier", "whole", 1, 10, default=2, basic=ASCENDING, used=CONFIRMED),
    Field("type", "damage_type", choices=DAMAGE_TYPES),
    Field("large_damage", "dice"),
    Field("extra", "dice"),
    Field("extra_type", "damage_type", choices=DAMAGE_TYPES),
    Field("rate", "fraction", high=limits.ATTACKS_A_ROUND),
    Field("ammunition", "whole", 1),
    Field("range", "feet", 1, limits.FEET, used=ON_A_GROUND),
    Field("reach", "flag", used=ON_A_GROUND),
    Field("hand", "choice", choices=("primary", "off"), default="primary"),
    Field("properties", "words"),
    Field("effect", "text"),
    Field("iterative", "flag"),
    Field("thrown", "flag"),
    Field("throwable", "flag"),
    Field("touch", "flag"),
    Field("holds", "flag"),
    Field("never_misses", "flag"),
    Field("when", "choice", choices=get_args(Occasion)),
    Field("needs_hits", "whole", 1, limits.ATTACKS_A_ROUND, default=1, fold="riders"),
    Field("needs_roll", "whole", 1, 20, default=1, fold="riders"),
    Field("on_hit", "nested"),
)
