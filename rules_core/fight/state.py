"""Everything that changes in a fight. `snapshot.py` saves all of it, so a fight can stop anywhere."""

from dataclasses import dataclass, field

from rules_core.attack.blows import Routine
from rules_core.attack.routines import Loadout
from rules_core.encounter.model import Combatant, Encounter, Json, Side
from rules_core.encounter.switches import Rules
from rules_core.encounter.tables import DEFAULT_SPEED
from rules_core.fight.cup import Cup
from rules_core.fight.orders import Order
from rules_core.order.beats import When

GRANTED = ("free", "opportunity")
"""Kinds of act that the referee adds on top of a combatant's own."""


@dataclass(slots=True, eq=False)
class Force:
    """A side in the fight."""

    id: int
    name: str
    team: str
    entry: Side
    foes: "list[Fighter]"
    """Who stands against it, in listed order."""
    standing: int = 0
    """How many of its own stand."""
    die: int = 0
    surprised: bool = False
    """It has lost the initiative to surprise, and not yet got over it (I2)."""
    app_dice: bool = False
    """At the table, whether the app rolls for it."""
    morale_checks: int = 0
    """1 once the first loss has been faced, 2 once half."""


@dataclass(frozen=True, slots=True)
class Condition:
    """A named effect. It ends in round `until`: at the `edge` of `anchor`'s turn, or else when that
    round does.
    """

    id: int
    name: str
    until: int | None = None
    anchor: int | None = None
    edge: str = "round"
    hit: int = 0
    damage: int = 0
    ac: int = 0
    """Positive is harder to hit, on either scale."""
    hp: int = 0
    """Gained at the end of each round, or lost if negative."""
    helpless: bool = False


@dataclass(frozen=True, slots=True)
class Spell:
    name: str
    segments: int
    begun: tuple[int, int]
    """Round and beat."""
    due: int
    """The round in which it completes."""


@dataclass(slots=True, eq=False)
class Fighter:
    """One creature in the fight."""

    id: int
    name: str
    entry: Combatant
    side: Force
    hp: int
    max_hp: int

    # Worked out by `roster.refresh` from the rest.
    loadout: Loadout
    guard: int = 0
    """Its AC now, ascending."""
    touch_guard: int = 0
    adjustment: int = 0
    dies_at: int = 0
    steady: bool = False
    """Whether each round is like the last for it, unless an order or a stun comes."""
    hit_modifier: int = 0
    damage_modifier: int = 0
    helpless: bool = False
    usual_turn: "Act | None" = None
    """The act that a steady combatant uses again each round, until something happens to it."""

    temporary_hp: int = 0
    standing: bool = True
    """In a simultaneous beat, as it was when the beat began."""
    absent: str = ""
    """`due`, `fled`, `surrendered` or `removed`."""
    dead: bool = False
    let_act: bool = False
    bleeding: bool = False
    dr_waived: bool = False
    conditions: tuple[Condition, ...] = ()
    turned_from: int | None = None
    """The side that it began on, if it has changed."""
    has_fallen: bool = False
    dealt: int = 0

    arms: int = 0
    target: "Fighter | None" = None
    insists: bool = False
    """The referee chose its target, so reach does not matter."""
    hunters: int = 0
    """How many who stand have it as their target."""
    will_save: bool = False
    rolled_against: int = 0
    """The AC that its last single roll was made against."""

    own_die: int | None = None
    """An initiative die that is not its side's."""
    tie_break: float = 0
    """Added to its rank: a drop (I7), or what parts equal rolls (I12)."""
    rival: int | None = None
    """Whom it was fighting when it dropped."""
    rank: float = 0.0
    score: int = 0
    high: bool = True
    tied: bool = False
    dropping: bool = False
    rolls_afresh: bool = False
    apart: int = 0
    """Shared by those who fight away from the battle."""
    flat_footed: bool = False

    orders: dict[int, Order] | None = None
    """By round."""
    order: Order | None = None
    doing: str = ""
    """This round: an order's `do`, or why it follows none."""
    acts: "tuple[Act, ...]" = ()
    turn_begun: bool = False
    rounds_counted: int = 0
    """Towards a fractional iterative (M2)."""
    stun: int = 0
    """The worst stun on this round's attacks."""
    stun_next: int = 0
    away: bool = False
    turning: bool = False
    exposed: int = 0
    """How much worse its AC is for charging."""
    spell: Spell | None = None
    touch: str = ""
    touch_round: int = 0
    waiting: str = ""
    """`delay` or `ready`."""

    @property
    def attacked(self) -> bool:
        """Whether it has attacked this round. A free attack spends nothing (M10)."""
        return any(act.struck and act.kind not in GRANTED for act in self.acts)


@dataclass(slots=True, eq=False)
class Act:
    """One combatant's part in one beat."""

    fighter: Fighter
    team: str
    when: When
    blows: Routine
    """Those still to come."""
    kind: str = "turn"
    """`turn`, `slot`, `charge`, `immediate`, `free`, `opportunity`, `minor` or `spell`."""
    speed: int | None = DEFAULT_SPEED
    why: tuple[str, ...] = ()
    beat: int = 0
    """0 until its beat comes."""
    begun: bool = False
    struck: bool = False
    """Whether any of its blows has been rolled for."""
    together: bool = False
    aim: int = -1
    """The aim for which a target has been chosen."""
    void: bool = False
    """Struck from the round."""
    lost: Routine = ()
    """Blows that a stun took."""
    charger: int | None = None
    """Whose charge an immediate attack meets."""
    roll: Json | None = None
    """The working of a single roll, kept for the one blow that it landed."""


@dataclass(slots=True, eq=False)
class Fight:
    encounter: Encounter
    rules: Rules
    cup: Cup
    log: list[Json] | None
    """None when nobody will read it, as in a simulation."""
    sides: list[Force] = field(default_factory=list)
    fighters: list[Fighter] = field(default_factory=list)
    """An id is a place in this list; nobody is ever taken out of it."""

    # Worked out by `roster.regroup` from the rest.
    standing: list[Fighter] = field(default_factory=list)
    obstacles: bool = False
    """Whether anybody may be out of anybody's reach."""
    fronts: set[tuple[str, int]] | None = None
    """Each team and meeting with somebody in front of its rear rank. None until it is next needed."""
    expected: list[Fighter] = field(default_factory=list)
    """Reinforcements that have yet to arrive."""
    ordered: bool = False
    """Whether anybody has orders for a round to come."""
    timers: bool = False
    """Whether anybody has a condition."""

    stage: str = "surprise"
    """`surprise`, then `initiative`, `passes` and `beats` in each round."""
    round: int = 0
    phase: str = "start"
    beat: int = 0
    moment: int = 0
    """Rises with each event, by when the answers that led to it have been spent."""
    high_die: int = 0
    surprise: bool = False
    """Whether any side is `surprised`."""
    engaged: bool = False
    """Whether the initiative in force belongs to the present contact (I9)."""
    passes: list[int] = field(default_factory=list)
    """Who has yet to roll for this round's pass (I10)."""
    agenda: list[list[Act]] = field(default_factory=list)
    """The ties still to come this round, the next one last."""
    queue: list[Act] = field(default_factory=list)
    """The tie under way."""
    unsettled: list[Fighter] = field(default_factory=list)
    """Who may fall or lose a spell when this beat ends."""
    roller: int = 0
    """Whose turn it is to roll for the party, counted round the players (I11)."""
    eventful: set[int] = field(default_factory=set)
    """Who has anything to see to at the end of this round. The rest just carry on."""
    over: bool = False
    winner: str | None = None

    @property
    def under_way(self) -> bool:
        """Whether a round has begun and not ended."""
        return self.stage in ("passes", "beats")

    @property
    def coming_round(self) -> int:
        """The round under way, or the one about to begin."""
        return self.round + (not self.under_way)

    def disturb(self, fighter: Fighter) -> None:
        """Something has happened that keeps a combatant from simply carrying on."""
        fighter.usual_turn = None
        self.eventful.add(fighter.id)

    def note(
        self,
        kind: str,
        why: str | tuple[str, ...],
        actor: Fighter | None = None,
        target: Fighter | None = None,
        /,
        **details: object,
    ) -> None:
        """Log an event. `why` names the rules that applied, each as `rule.reason`, the chief one first."""
        if self.log is None:
            return
        self.moment += 1
        reasons = [why] if isinstance(why, str) else list(dict.fromkeys(why))
        event: Json = {"type": kind, "round": self.round, "phase": self.phase, "beat": self.beat}
        for role, fighter in (("actor", actor), ("target", target)):
            if fighter:
                event[role], event[f"{role}_id"] = fighter.name, fighter.id
        self.log.append(event | details | {"rule": reasons[0].partition(".")[0], "why": reasons})
