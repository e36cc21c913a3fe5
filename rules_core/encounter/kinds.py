"""The closed lists that creatures and effects are written with."""

from typing import Literal, NamedTuple, get_args

Game = Literal["old_school", "pathfinder"]
OwnGame = Literal["old_school", "basic", "basic_fantasy", "pathfinder"]
"""The game that a creature was written for. `old_school` is AD&D, and `basic` the Basic and Expert rules."""
DamageType = Literal[
    "fire", "cold", "electricity", "acid", "sonic", "force", "poison", "positive", "negative"
]
TargetColumn = Literal["death", "paralysis", "petrify", "wands", "breath", "spells"]
BonusColumn = Literal["fort", "ref", "will"]
Column = TargetColumn | BonusColumn
Ability = Literal["str", "dex", "con", "int", "wis", "cha"]
Ending = Literal[
    "attack",
    "attack_roll",
    "damage",
    "healing",
    "source_falls",
    "break_grapple",
    "unconsciousness",
    "source_attacks",
    "hits_source",
]
Rising = Literal["whole_turn", "one_attack"]
Passing = Literal["flyby", "spring"]
Hold = Literal["grapple", "inside"]
Room = Literal["one_handed", "light", "dagger", "nothing"]
"""The biggest weapon that one who is held can use, from the loosest hold to the tightest."""
Occasion = Literal["rake", "charge", "hold"]
HitKind = Literal["critical", "charge", "second_hit", "flat_footed"]
"""The hits to which a rider may be confined (rule E1)."""
Trigger = Literal[
    "dies", "struck", "touched", "wounded", "takes_a_critical", "grappled",
    "exposed", "exposed_to_magic", "starts_hurt", "charges", "moves", "called",
]  # fmt: skip
"""What makes a power go off by itself (rule H8). One that is `called` waits for the referee."""
Again = Literal["always", "until_saved", "never"]
"""Whether a power works on a foe on whom its user has tried it before in the fight (rule P2)."""
UNTIL_SAVED = "until_saved"
First = Literal["attack", "hit"]
AtZero = Literal["dies", "survives"]
Aim = Literal["foes", "allies", "self"]
Tactics = Literal["best", "powers", "weapons"]
Track = Literal["slow", "medium", "fast"]
"""How much experience Pathfinder's levels need (rule X6)."""
USUAL_TRACK: Track = "medium"
WhoChecksMorale = Literal["", "scored", "all"]
"""In automatic play: nobody; or henchmen, with the foes who have a morale score or with all (rule T3)."""
Resistance = int | Literal["half"]
Size = Literal["tiny", "small", "medium", "large", "huge", "gargantuan", "colossal"]
Shape = Literal["burst", "cone", "line"]
PowerRange = int | Literal["touch"]


class Area(NamedTuple):
    shape: Shape
    feet: int
    """A burst's radius, or the length of a cone or a line."""


class DiceAndPlus(NamedTuple):
    """Hit dice to the last point, such as 4+1. They compare as creatures' strengths do."""

    dice: int
    plus: int

    def __str__(self) -> str:
        return f"{self.dice}{self.plus:+}"


HitDiceLimit = int | DiceAndPlus
"""A plain number counts whole dice, so a limit of 4 takes in 4+4."""
SIZES: tuple[Size, ...] = get_args(Size)
LARGE_SIZES = SIZES[SIZES.index("large") :]
SHAPES: tuple[Shape, ...] = get_args(Shape)
GAMES: tuple[Game, ...] = get_args(Game)
OWN_GAMES: tuple[OwnGame, ...] = get_args(OwnGame)
DAMAGE_TYPES: tuple[DamageType, ...] = get_args(DamageType)
WEAPON_DAMAGE = ("bludgeoning", "piercing", "slashing")
"""These are an attack's `properties`, which defences match as they do types (D1)."""
TARGET_COLUMNS: tuple[TargetColumn, ...] = get_args(TargetColumn)
BONUS_COLUMNS: tuple[BonusColumn, ...] = get_args(BonusColumn)
ABILITIES: tuple[Ability, ...] = get_args(Ability)
ABILITY_DRAIN: dict[str, str] = {ability: f"{ability}_drain" for ability in ABILITIES}
"""The name of the running total of each ability's permanent loss (rule E6)."""

AS_TARGET: dict[Column, TargetColumn] = {"fort": "death", "ref": "breath", "will": "spells"}
AS_TARGET |= {column: column for column in TARGET_COLUMNS}
"""For each column, the one that a creature with target numbers rolls (rule V3)."""
AS_BONUS: dict[Column, BonusColumn] = {
    "death": "fort",
    "paralysis": "fort",
    "petrify": "fort",
    "wands": "ref",
    "breath": "ref",
    "spells": "will",
}
AS_BONUS |= {column: column for column in BONUS_COLUMNS}
"""For each column, the one that a creature with bonuses rolls (rule V3)."""

NO_DAMAGE = "no damage"
"""The `effect` of an imported attack that is printed with neither dice nor a rider."""
