"""Everything that changes in a fight."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import lru_cache
from math import inf
from typing import Any, Literal, NamedTuple, NotRequired, Protocol, TypedDict, Unpack

from rules_core.attack.blows import Blow, Routine
from rules_core.attack.d20 import Verdict
from rules_core.attack.profile import Changes, Profile, changed
from rules_core.attack.routines import Loadout
from rules_core.encounter.dice import Dice
from rules_core.encounter.model import Combatant, Encounter, Side
from rules_core.encounter.switches import Rules
from rules_core.encounter.tables import DEFAULT_SPEED
from rules_core.fight.events import ActKind, Details, Event, EventType, FighterId, Phase
from rules_core.fight.orders import Action, Order
from rules_core.fight.records import NO_MARKS, Condition, Initiative, Marks, Spell, Zone
from rules_core.ground.pace import Movement
from rules_core.ground.reach import Rank, Terrain
from rules_core.order.beats import Moment

Draw = Callable[[], float]
"""The seeded generator's next number, from 0 up to 1."""
Leaving = Literal["fled", "surrendered", "removed", "overcome"]
Parting = Literal["flight", "parley"]
Absence = Leaving | Literal["due"]
Hindrance = Literal["turning", "surprised", "helpless", "casting", "stunned"]
Doing = Action | Hindrance | Literal["loading"]
Stage = Literal["surprise", "initiative", "passes", "beats", "upkeep"]
GRANTED = ("free", "opportunity")
"""Kinds of act that the referee adds on top of a combatant's own."""


class Given(TypedDict, total=False):
    """What the dice showed or which option was taken; or else a total or a verdict, as called out."""

    value: int
    total: int
    verdict: Verdict
    hits: int
    changed: bool
    """The referee put it in place of another, with "Change this line"."""


class Answer(TypedDict):
    drawn: int
    """The app's own result, drawn when the question was first asked, so that a typed die moves no other."""
    given: NotRequired[Given]


class AnyStep(Protocol):
    """A step on one of the fight's queues. `steps.py` has the base class, and says what the halves may do."""

    answers: dict[str, Answer] | None

    @property
    def roller(self) -> "Fighter": ...

    @property
    def target(self) -> "Fighter | None": ...

    def ask(self, fight: "Fight", dice: Any, /) -> Any: ...

    def apply(self, fight: "Fight", result: Any, /) -> None: ...


class BlowInHand(AnyStep, Protocol):
    """The step for the blow that an act is about to strike."""

    blow: Blow

    def take_aim(self, fight: "Fight", by_hand: bool) -> bool: ...


@dataclass(slots=True, eq=False)
class FightingSide:
    id: int
    name: str
    team: str
    entry: Side
    foes: "list[Fighter]"
    """The standing foes of this side, in listed order. `roster.py` keeps it."""
    strength: int = 0
    """How many of this side stand. `roster.py` keeps it."""
    die: int = 0
    surprised: bool = False
    """Whether the side has lost the initiative to surprise, and not yet got over it (rule I2)."""
    app_dice: bool = False
    """At the table, whether the app rolls for it."""
    real_dice: bool = False
    """Whether a real die has been entered for it."""
    dice_chosen: bool = False
    """Whether the referee has settled who rolls for it, so that the app rolls for it only when told to."""
    morale_checks: int = 0
    """1 once the first loss has been faced, 2 once half."""
    advances: bool = False
    """A side that was set to stand has waited in vain, and holds its ground no longer (rule G5)."""

    @property
    def stands(self) -> bool:
        return self.entry.stands and not self.advances


@dataclass(slots=True, eq=False)
class Turn:
    """A combatant's part in one round."""

    doing: Doing | None = None
    acts: "tuple[Act, ...]" = ()
    order: Order | None = None
    begun: bool = False
    chosen: bool = False
    """Whether its order has been fitted to the ground, under timing that leaves that until its turn."""
    stun: int = 0
    """The worst stun on its attacks."""
    moved: int = 0
    """The feet that it has covered on its way to a pass (rule H7)."""
    natural_roll: int = 0
    """The die of its single roll, or 0 if the result was called out."""
    rolled_against: int = 0
    """The AC that its single roll was made against."""
    hits: tuple[tuple[str, int], ...] = ()
    """The attack and the target of each hit that counts towards a rend or a hug (E1)."""

    @property
    def attacked(self) -> bool:
        """A free attack spends nothing (M10), and does not count."""
        for act in self.acts:  # noqa: SIM110 - several times faster than any() on a short tuple
            if act.struck and act.kind not in GRANTED:
                return True
        return False


@dataclass(slots=True, eq=False)
class Fighter:
    """One creature in the fight."""

    id: FighterId
    name: str
    side: FightingSide
    profile: Profile
    hp: int
    max_hp: int
    initiative: Initiative
    turn: Turn
    temporary_hp: int = 0
    let_act: bool = False
    bleeding: bool = False
    stun_next: int = 0
    turned_from: int | None = None
    """The side that it began on, if it has changed."""
    wheeling: bool = False
    """Whether the creature made a pass last round, and spends this one coming about (rule I10)."""
    rounds_counted: int = 0
    """The rounds that count towards a fractional iterative (rule M2)."""
    spell: Spell | None = None
    marks: Marks = NO_MARKS
    insists: bool = False
    """The referee chose its target, so reach does not matter."""
    first_hurt: tuple[int, int] = (0, 0)
    """The latest round in which it was hurt, and the first such beat. Kept only in logged, phased fights."""
    dealt: int = 0
    has_fallen: bool = False
    felled_by: tuple[Combatant | None, str] | None = None
    """For the odds: who first brought it down, and with which effects unless it was a plain blow."""

    # Only `roster.py` changes these, since the fight's lists follow from them.
    standing: bool = True
    """Whether it can fight. One who falls in a simultaneous beat stands until the beat ends."""
    dead: bool = False
    absent: Absence | None = None
    away: bool = False
    apart: int = 0
    """A number shared by those who fight away from the battle, or 0 (rule I9)."""
    at: int = 0
    """Its place on the ground, in feet."""
    rank: Rank = "front"
    queued: int = 0
    """Its number in the queue for a melee's front. Equal numbers go in listed order."""
    conditions: tuple[Condition, ...] = ()
    target: "Fighter | None" = None
    attackers: int = 0
    """How many who stand have it as their target."""

    @property
    def entry(self) -> Combatant:
        return self.profile.entry

    @property
    def loadout(self) -> Loadout:
        return self.profile.loadout

    @property
    def most_hp(self) -> int:
        """Its maximum hit points, with what a rage adds or a drain takes."""
        return max(1, self.max_hp + self.profile.extra_hp)

    @property
    def summoned(self) -> bool:
        return "summoned" in self.profile.entry.traits

    @property
    def will_rise(self) -> bool:
        """Whether it is down but regenerating (rule D3)."""
        return (
            self.profile.rises
            and self.hp <= 0
            and not (self.standing or self.dead or self.absent or self.profile.out)
        )

    def mark(self, **changes: Any) -> None:
        self.marks = self.marks._replace(**changes)

    def spend(self, power: str, uses: int) -> None:
        self.mark(used={**self.marks.used, power: max(0, self.marks.used.get(power, 0) + uses)})

    def change(self, **changes: Unpack[Changes]) -> None:
        self.profile = changed(self.profile, **changes)


Roller = FightingSide | Fighter


class Provocation(NamedTuple):
    """A reaction that has been set off, and waits for the steps before it (rule H8)."""

    owner: Fighter
    power: str
    by: Fighter | None
    because: int | None
    damage: Dice | None
    """What the attack that set it off would have done."""


@dataclass(slots=True, eq=False)
class Act:
    """One combatant's part in one beat."""

    fighter: Fighter
    team: str
    when: Moment
    blows: Routine
    """The blows that are still to come."""
    kind: ActKind = "turn"
    speed: int | None = DEFAULT_SPEED
    why: tuple[str, ...] = ()
    beat: int = 0
    """The number of the act's beat, or 0 until that comes."""
    begun: bool = False
    struck: bool = False
    """Whether any of its blows has been rolled for."""
    together: bool = False
    aim: int = -1
    """The aim for which a target has been chosen."""
    void: bool = False
    """Whether the act has been cancelled."""
    lost: Routine = ()
    """Blows that a stun took."""
    move: Movement | None = None
    """The move that it begins with, until that has been made."""
    charger: int | None = None
    """Whose charge an immediate attack meets."""
    in_hand: BlowInHand | None = None
    """The step for its first blow, which waits here with its answers if somebody else cuts in."""
    roll: Details | None = None
    """The working of a single roll, kept with `roll_why` for the one blow that it landed."""
    roll_why: tuple[str, ...] = ()

    @property
    def answers(self) -> dict[str, Answer] | None:
        """The dice entered for the blow in hand, so long as that blow is still the next."""
        return self.in_hand.answers if self.in_hand and self.blows[:1] == (self.in_hand.blow,) else None


@dataclass(slots=True, eq=False)
class Battlefield:
    """A fight's ground as it now is. Combatants are given by id."""

    terrain: Terrain
    distance: int = 0
    """Feet between the sides when the fight began."""
    moved_in: int = 0
    """The last round in which anybody moved."""
    stirred_in: int = 0
    """The last round in which anybody moved or attacked (rule G8)."""
    zones: list[Zone] = field(default_factory=list)
    """The fight's own list."""
    disturbed: set[int] = field(default_factory=set)
    """The places whose ranks have yet to be settled."""
    knocked_back: set[int] = field(default_factory=set)
    """Those who will give up their place in the front when the ranks are next settled."""

    # These begin afresh with each round.
    placed_for: int = 0
    """The last simultaneous beat whose moves have all been made."""
    broken_off: bool = False
    """Whether anybody has withdrawn or fled from a melee."""
    falling_back: set[int] = field(default_factory=set)
    parted: set[int] = field(default_factory=set)
    """Those who have made their parting attack."""
    beset: dict[int, tuple[int, ...]] = field(default_factory=dict)
    """In the open, who has struck at each combatant in melee."""
    no_room: set[int] = field(default_factory=set)
    """Those on whom no further foe's melee blow can fall."""
    shooters: dict[tuple[str, int], tuple[int, ...]] = field(default_factory=dict)
    """In a passage, by team and place, who has attacked from behind or from afar."""

    # Kept by `roster.py`.
    places: dict[int, dict[str, list[Fighter]]] = field(default_factory=dict)
    """Who stands at each place, by team and in listed order."""
    teams_with_a_rear: set[str] = field(default_factory=set)
    crowded: bool = False
    """Whether there are enough combatants for one to have more attackers than there is room for."""
    has_passers: bool = False
    """Whether anybody fights by hit and run."""

    @property
    def abreast(self) -> int | None:
        return self.terrain.abreast

    @abreast.setter
    def abreast(self, abreast: int | None) -> None:
        self.terrain = self.terrain._replace(abreast=abreast)

    def zones_between(self, start: int, end: int) -> list[Zone]:
        """The harmful zones that a move goes right through. In the open there is a way round them."""
        low, high = sorted((start, end))
        return [
            zone
            for zone in (self.zones if self.abreast else ())
            if zone.effect.each_round and low < zone.at < high and not (zone.covers(low) or zone.covers(high))
        ]


@dataclass(slots=True, eq=False)
class Fight:
    encounter: Encounter
    rules: Rules
    draw: Draw
    """The generator for dice that are never asked of anybody, such as hit dice."""
    log: list[Event] | None
    """Every event so far, or None when nobody will read them, as in a simulation."""
    sides: list[FightingSide] = field(default_factory=list)
    fighters: list[Fighter] = field(default_factory=list)
    """An id is a place in this list; nobody is ever taken out of it."""
    ground: Battlefield | None = None
    zones: list[Zone] = field(default_factory=list)
    orders: dict[int, dict[int, Order]] = field(default_factory=dict)
    """Orders for rounds to come, by round and then by combatant."""

    stage: Stage = "surprise"
    round: int = 0
    phase: Phase = "start"
    beat: int = 0
    steps: list[AnyStep] = field(default_factory=list)
    """The queue of consequences. Nothing else happens until it is empty."""
    unsettled: list[AnyStep] = field(default_factory=list)
    """Consequences that wait for the end of the beat."""
    provocations: list[Provocation] = field(default_factory=list)
    acting: list[Act] = field(default_factory=list)
    """The tie under way."""
    agenda: list[list[Act]] = field(default_factory=list)
    """The ties still to come this round, the next one last."""
    unplanned: list[Fighter] = field(default_factory=list)
    """Those freed, raised or quickened in mid-round, who have yet to be given their acts."""
    opening: AnyStep | None = None
    """The step that will begin the fight or the next round, once all of the above is done."""

    high_die: int = 0
    surprise: bool = False
    """Whether any side is `surprised`."""
    engaged: bool = False
    """Whether the initiative in force belongs to the present contact (I9)."""
    roller: int = 0
    """Whose turn it is to roll for the party, counted round the players (I11)."""
    over: bool = False
    winner: str | None = None
    called_off: Parting | None = None
    """How the referee ended it, with foes still standing on both sides."""

    # Kept by `roster.py`.
    standing: list[Fighter] = field(default_factory=list)
    expected: list[Fighter] = field(default_factory=list)
    """Reinforcements that have yet to arrive."""
    affected: list[Fighter] = field(default_factory=list)
    """Those who have conditions."""
    holds: bool = False
    """Whether any condition may end when its source falls."""
    anchors: bool = False
    """Whether any condition may end at somebody's turn."""
    first_end: float = inf
    """No condition ends by its duration before this round."""
    with_powers: list[Fighter] = field(default_factory=list)
    obstacles: bool = False
    """Whether anybody may be out of anybody's reach."""
    wards: bool = False
    """Whether anybody may be under *sanctuary*."""
    upkeep: bool = False
    """Whether the end of a round may do anything to anybody."""
    rear: list[Fighter] = field(default_factory=list)
    risers: list[Fighter] = field(default_factory=list)
    """Those who regenerate even when down (rule D3)."""

    @property
    def under_way(self) -> bool:
        """Whether a round has begun and not ended."""
        return self.stage in ("passes", "beats", "upkeep")

    @property
    def coming_round(self) -> int:
        """The round under way, or the one about to begin."""
        return self.round + (not self.under_way)

    def one_action_in(self, round_number: int) -> bool:
        """A Pathfinder surprise round allows a move or one attack, and no full attack (rule I12)."""
        rules = self.rules
        return (
            self.surprise and round_number == 1 and rules.surprise_round and rules.initiative == "individual"
        )

    def one_action_for(self, fighter: Fighter, round_number: int) -> bool:
        return self.one_action_in(round_number) and "sudden_strike" not in fighter.profile.entry.traits

    def order_for(self, fighter: Fighter, round_number: int) -> Order | None:
        return self.orders.get(round_number, {}).get(fighter.id)

    def note(
        self,
        type: EventType,
        why: str | tuple[str, ...],
        actor: Fighter | None = None,
        target: Fighter | None = None,
        /,
        **details: Unpack[Details],
    ) -> Event | None:
        """Log an event. `why` names the rules that applied, each as `rule.reason`, the chief one first."""
        if self.log is None:
            return None
        if details.get("because", 0) is None:
            del details["because"]
        return self.record(type, (why,) if isinstance(why, str) else why, actor, target, details)

    def record(
        self,
        type: EventType,
        why: tuple[str, ...],
        actor: Fighter | None,
        target: Fighter | None,
        details: Details,
    ) -> Event:
        """`note`, for a fight that has a log and details that are already gathered."""
        log = self.log
        assert log is not None
        rule, reasons = _cited(why)
        id = log[-1]["id"] + 1 if log else 0
        event: Any = {"id": id, "type": type, "round": self.round, "phase": self.phase, "beat": self.beat}
        if actor:
            event["actor"], event["actor_id"] = actor.name, actor.id
        if target:
            event["target"], event["target_id"] = target.name, target.id
        event |= details
        event["rule"], event["why"] = rule, [*reasons]
        log.append(event)
        return log[-1]

    def latest(self, type: EventType, actor: Fighter) -> int | None:
        """The id of a combatant's last event of that type."""
        for event in reversed(self.log or ()):
            if event["type"] == type and event.get("actor_id") == actor.id:
                return event["id"]
        return None


@lru_cache(maxsize=4096)
def _cited(why: tuple[str, ...]) -> tuple[str, tuple[str, ...]]:
    """The code of the chief rule, and each reason once."""
    return why[0].partition(".")[0], tuple(dict.fromkeys(why))
