"""The rule switches and the presets that name sets of them."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from rules_core.encounter.kinds import GAMES, Game

REVISION = 2
"""Raise this whenever the same encounter and seed would give another fight. Links and saves carry it."""

PHASES = ("charge", "first", "high", "between", "low", "last")

SWITCHES: dict[str, tuple[str, ...] | tuple[bool, ...]] = {
    "initiative": ("side_once", "side_each_round", "individual"),
    "timing": ("on_turn", "phased"),
    "full_attack": ("separate", "single_roll"),
    "stun": (False, True),
    "criticals": ("none", "doubling", "confirmed"),
    "armour": ("descending", "ascending"),
    "surprise_round": (False, True),
    "extra_attack": ("early", "late"),
    "mobile_melee": (False, True),
    "into_melee": ("penalty", "free"),
    "game": GAMES,
}


@dataclass(frozen=True, slots=True)
class Rules:
    """One value for each switch. The defaults are the `blended` preset."""

    initiative: str = "side_once"
    timing: str = "phased"
    full_attack: str = "single_roll"
    stun: bool = True
    criticals: str = "confirmed"
    armour: str = "descending"
    surprise_round: bool = True
    extra_attack: str = "early"
    mobile_melee: bool = False
    into_melee: str = "penalty"
    """Whether a shot at someone in a melee is harder (rule G3)."""
    slots: Mapping[int, tuple[str, ...]] = field(default_factory=dict, hash=False)
    """Rows that override the slot table (M4), by number of iteratives."""
    game: Game = "old_school"
    """Whose numbers the known conditions and spells have."""

    def __hash__(self) -> int:
        """Quick, since it is part of the key of every profile."""
        return hash(self.initiative)


DEFAULT_PRESET = "blended"
"""For a file or a call that names none."""
PLAIN_PRESETS: dict[Game, str] = {"old_school": "phased", "pathfinder": "pathfinder"}
"""For each game, the preset with no house rule in it."""
PRESETS = {
    "blended": Rules(),
    "stunlock": Rules(
        timing="on_turn",
        full_attack="separate",
        criticals="doubling",
        surprise_round=False,
        extra_attack="late",
    ),
    "phased": Rules(initiative="side_each_round", full_attack="separate", stun=False, criticals="none"),
    "unchained": Rules(
        initiative="individual", timing="on_turn", stun=False, armour="ascending", game="pathfinder"
    ),
    "pathfinder": Rules(
        initiative="individual",
        timing="on_turn",
        full_attack="separate",
        stun=False,
        armour="ascending",
        game="pathfinder",
    ),
}
