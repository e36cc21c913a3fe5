"""What the log holds. Events are public JSON, so each is a typed dictionary (`docs/formats.md`)."""

from collections.abc import Mapping
from typing import Annotated, Literal, NotRequired, Required, TypedDict

from rules_core.attack.d20 import Verdict
from rules_core.attack.defences import Sparing
from rules_core.attack.full_attack import Band
from rules_core.attack.modifiers import Modifier
from rules_core.encounter.kinds import DamageType

FighterId = Annotated[int, "a place in the list of fighters"]
Phase = Literal["start", "charge", "first", "high", "between", "low", "last", "turn", "end"]
ActKind = Literal["turn", "slot", "charge", "immediate", "free", "opportunity", "minor", "spell"]
Edge = Literal["round", "start", "end"]
Result = Literal["miss", "glancing", "hit", "critical", "open", "succeeds", "fails"]
Costs = Literal["now", "next", "tie"]
Seen = Literal["whole", "outline", "felt"]

# fmt: off
EventType = Literal[
    "surprise", "recover", "surprised", "round", "initiative", "pass", "arrives", "arms", "refused",
    "attack", "full_attack", "stun", "stunned", "down", "minor", "touch", "casting", "spell", "no_spell",
    "concentrates",
    "hold", "withdraw", "turning", "loading", "delay", "ready", "helpless", "no_attack", "no_target",
    "drop", "in_step", "all_forgo", "contact_broken", "upkeep", "condition_ends", "morale", "ruling", "end",
    "power", "ray", "resistance", "turn_undead", "save", "manoeuvre", "spared",
    "harm", "healed", "condition", "loss", "slain", "note",
    "stance", "vigour", "restored", "curtailed", "no_regeneration", "gets_up", "will_rise",
    "summoned", "vanishes", "at_limit", "dispel", "no_magic", "zone", "moved", "image", "absorbed",
    "at_random", "changes_side", "split",
    "ground", "move", "rank", "advances", "keeps", "stunned_still",
]
Outcome = Literal[
    "cast", "lost", "falls", "bleeds", "dies", "victory", "nobody", "draw", "hold", "flee", "surrender",
    "passes", "fails", "on", "off", "flight", "parley", "steps_up", "gives_way",
    "normal", "idle", "harms_itself", "lashes_out",
]
Ruling = Literal[
    "damage", "saved", "heal", "temporary", "bleeds", "bound", "let_act", "let_fall", "unstun",
    "amend", "amended", "back_in_tie", "spell_back", "owed", "too_late", "waive_dr", "restore_dr",
    "condition", "note", "insists", "order", "stops", "extra_turn", "sooner", "later", "steps_in", "skip",
    "immediate", "free", "opportunity", "initiative", "break_contact",
    "edit", "side", "removed", "fled", "surrendered", "overcome", "due", "power", "condition_back",
    "unharmed", "alive", "corrected",
    "moved", "apart", "melee", "open", "passage", "front", "behind", "plan",
]
# fmt: on

TAKES_A_BEAT = (
    "attack",
    "full_attack",
    "stunned",
    "hold",
    "helpless",
    "loading",
    "no_attack",
    "no_target",
    "power",
    "curtailed",
)
VARIANT = {
    "attack": "result",
    "stun": "costs",
    "down": "outcome",
    "spell": "outcome",
    "end": "outcome",
    "morale": "outcome",
    "upkeep": "cause",
    "pass": "place",
    "move": "movement",
    "rank": "outcome",
    "ruling": "what",
    "ray": "result",
    "spared": "sparing",
    **dict.fromkeys(("dispel", "zone", "at_random"), "outcome"),
    **dict.fromkeys(("save", "manoeuvre", "resistance", "turn_undead", "stance"), "outcome"),
}
"""The field that tells the events of one type apart."""


class Roll(TypedDict):
    name: str
    die: int
    id: NotRequired[FighterId]
    modifier: NotRequired[int]
    roll_off: NotRequired[list[int]]
    source: NotRequired[str]


class Score(TypedDict):
    name: str
    id: FighterId
    modifier: int
    score: int


class Thrown(TypedDict, total=False):
    """A d20, or what was called out instead."""

    die: int
    total: int
    verdict: Verdict


class DamageSum(TypedDict, total=False):
    dice: str
    faces: list[int]
    modifier: int
    rolled: int
    multiplier: int
    doubling: int
    reduction: Required[int]
    extra_dice: str
    extra: int
    extra_type: DamageType
    more: list[Roll]
    """What conditions and stances add: the dice as `name`, their total as `die`, and which as `source`."""
    times: int


class Details(Thrown, total=False):
    """All that an event may say beyond when it was, and who."""

    because: int | None
    """The `id` of the event that it followed from."""

    # Surprise, initiative and morale
    side: str
    on: int
    surprised: bool | list[str]
    rolls: list[Roll]
    scores: list[Score]
    place: Literal["before", "with", "after"]
    names: list[str]
    ids: list[FighterId]
    dice: str

    # When an act comes
    kind: ActKind
    score: int
    simultaneous: bool
    iteratives: int
    speed: int | None

    # A blow
    weapon: str
    special: str
    routine: int
    result: Result
    modifiers: list[Modifier]
    needed: int
    margin: int
    ac: int
    thac0: int
    set_aside: int
    confirm: list[Thrown]
    concealment: Thrown
    miss_chance: int
    fumble: bool
    effect: str | dict[str, int | bool]
    hits: int
    most: int
    bands: list[Band]
    targets: list[str]
    move: int
    move_penalty: int

    # The ground
    movement: Literal["close", "charge", "withdraw", "flee", "step", "pass_on", "wait", "behind"]
    feet: int
    at: int
    gap: int
    """Feet to the nearest foe, after a move."""
    abreast: int

    # Wounds and stun
    damage: int
    damage_roll: DamageSum
    hp_change: int
    hp: int
    hp_before: int
    temporary: int
    """Temporary hit points that are left after the wound."""
    dies_at: int
    cause: Literal["regeneration", "bleeding", "gain", "loss"]
    count: int
    costs: Costs
    lost: list[str]
    left: int

    # Effects
    source: str
    """The attack, power or condition that it comes from."""
    sparing: Sparing
    damage_type: DamageType | None
    burnt: int

    # The rest
    outcome: Outcome
    winner: str | None
    spell: str
    action: str
    ability: str
    name: str
    secret: bool
    what: Ruling
    text: str
    do: str
    until: int | None
    edge: Edge
    anchor: str | None
    changes: dict[str, str | int | float | bool | None]
    max_hp: int
    amends: int
    takes_back: list[int]
    same_target: bool
    """Of a line that is taken back: its target takes the new amount, and never has the `hp` in between."""


class Event(Details, total=False):
    id: Required[int]
    type: Required[EventType]
    round: Required[int]
    phase: Required[Phase]
    beat: Required[int]
    rule: Required[str]
    why: Required[list[str]]
    actor: str
    actor_id: FighterId
    target: str
    target_id: FighterId
    changed: bool
    """At the table, the referee has changed one of its dice, or its target."""
    seen: Seen
    """At the table, how much of it the players may see. With none they see nothing."""
    unseen: list[str]
    """Names in it that are kept from them."""


def holding(reasons: Mapping[str, object]) -> tuple[str, ...]:
    """The reasons whose values are true, for an event's `why`."""
    return tuple(reason for reason, holds in reasons.items() if holds)
