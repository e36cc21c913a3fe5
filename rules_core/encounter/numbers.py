"""What a condition or a stance does, as numbers and flags (rule C1). The engine never asks for a name."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field

from rules_core.encounter.dice import Dice
from rules_core.encounter.effects import Effect
from rules_core.encounter.kinds import (
    AS_BONUS,
    Column,
    Ending,
    First,
    Hold,
    Passing,
    Resistance,
    Rising,
    Room,
)
from rules_core.encounter.model import Attack


@dataclass(frozen=True, slots=True)
class Numbers:
    """Positive modifiers are better for the bearer, on either armour scale."""

    hit: int = 0
    melee_hit: int = 0
    missile_hit: int = 0
    damage: int = 0
    melee_damage: int = 0
    two_handed_damage: int | None = None
    """Replaces `melee_damage` for a two-handed weapon."""
    off_hand_damage: int | None = None
    """Replaces `melee_damage` for the off hand and for a secondary natural attack."""
    missile_damage: int = 0
    extra: Dice | None = None
    precision: bool = False
    """Its `extra` is a sneak attack: part of the weapon's damage, and lost on a foe with no weak spot."""
    multiplier: int = 1
    dice_only: bool = False
    """Its `multiplier` is for the weapon's dice, and not for any bonus."""
    ac: int = 0
    melee_ac: int = 0
    missile_ac: int = 0
    saves: int = 0
    fort: int = 0
    ref: int = 0
    will: int = 0
    cmd: int = 0
    bonus_type: str = ""
    resist: Mapping[str, Resistance] = field(default_factory=dict, hash=False)
    immune: tuple[str, ...] = ()
    temporary_hp: Dice | None = None
    hit_points: int = 0
    """Added to its hit points and their maximum, and taken off again at the end."""
    speed_percent: int = 100
    """Of its speed on the ground. At 0 it cannot move."""
    speed_added: int = 0
    """Feet, which at most double its speed."""
    hit_points_a_level: int = 0
    """More `hit_points`, for each of the bearer's own levels."""
    fatigue_a_round: int = 0
    """For a stance: the rounds of fatigue that follow, for each round that it was on."""
    levels_back: int = 0
    """Drained levels that return when it ends."""
    miss_chance: int = 0
    own_miss_chance: int = 0
    """The d100 at or under which its own attacks miss."""
    helpless: bool = False
    """However many conditions say so, `helpless_numbers` count once."""
    no_actions: bool = False
    only_on_order: bool = False
    """No actions unless the referee gives an order."""
    one_attack: bool = False
    no_spells: bool = False
    concentration: int = 0
    """The DC of a check to cast a spell, before the spell's level and any holder's CMB are added."""
    spell_failure: int = 0
    """The chance in 100 that a spell is lost as it is cast."""
    flat_footed: bool = False
    out: bool = False
    hit_for_maximum: bool = False
    """Melee attacks hit it with no roll, for their maximum."""
    foes_flat_footed: bool = False
    ignores_dr: bool = False
    true_strike: bool = False
    """+20 to hit and no miss chance. Under the single roll it gains at most one hit (rule U11)."""
    delivers: str = ""
    """The touch ability that its next melee hit delivers (rule M11)."""
    sanctuary: bool = False
    """Foes cannot choose it as a target."""
    ignores_sanctuary: bool = False
    sanctuary_dc: int = 0
    """With this, a foe who would attack it gets one save."""
    images: Dice | None = None
    """Mirror images. Once it has been given, the number that are left."""
    dr: int = 0
    dr_bypass: str = ""
    absorbs: tuple[str, ...] = ()
    """Types of damage that come out of its `pool`."""
    pool: int = 0
    """The points that its `absorbs` or its `dr` can still stop. It ends when they are gone."""
    sees_through: tuple[str, ...] = ()
    """Conditions of a foe's that count for nothing against it."""
    properties: tuple[str, ...] = ()
    """What its weapons count as, for damage reduction and `harmed_by`."""
    fly: int = 0
    attacks_source: int = 0
    """This and the next three are the chances, in 100, of what it does on each of its turns (rule Z7)."""
    does_nothing: int = 0
    harms_itself: int = 0
    attacks_nearest: int = 0
    strikes_back: bool = False
    """In place of that roll, it attacks whoever last attacked it."""
    serves_source: bool = False
    """It fights on the side of whoever gave it this."""
    leaves_at_end: bool = False
    restores: str = ""
    """The ability whose points `levels_back` counts, in place of levels."""
    caster_level: int = 0
    """That of the spell which keeps it up. With this it can be dispelled (rule Z2)."""
    haste: bool = False
    """One more attack, as the combatant's flag gives."""
    extra_shot: bool = False
    """One more attack with missiles."""
    routines_twice: bool = False
    every_second_round: bool = False
    rising: Rising | None = None
    """It gets up on its next turn, which ends the condition, and takes the turn or leaves one attack."""
    vital_strike: int = 0
    """How many more times a lone attack rolls its weapon's dice."""
    cleaves: int = 0
    """To how many further foes a lone attack may go on, so long as it hits."""
    passes: Passing | None = None
    """On a ground it makes one attack in the course of a move, and leaves the melee with the rest."""
    lunges: bool = False
    """Its melee attacks reach from behind the front."""
    hold: Hold | None = None
    """Its source has hold of the bearer, and its `each_round` comes as the holder's turn ends (rule H1)."""
    room: Room | None = None
    escape_dc: int = 0
    """What an escape must reach, in place of its source's CMD."""
    inside_ac: int = 0
    cut_out: int = 0
    """With `inside_ac`, which is ascending: the damage still to be done from inside to get out (rule H4)."""
    when_kept: tuple[Effect, ...] = ()
    """What the bearer gets each time that the holder keeps its hold."""
    when_struck: tuple[Effect, ...] = ()
    """What befalls one who hits the bearer in melee, unless with a reach weapon (rule H8)."""
    holder_free: bool = False
    """The hold does not hamper the holder, as when a frog has caught something with its tongue."""
    airless: bool = False
    """The bearer must hold its breath (rule H9)."""
    extra_move: bool = False
    """One more move in a turn, so that it can close and still make a full attack."""
    foe_damage: int = 0
    """Added to the damage of each hit on the bearer, so here a negative number is the better."""
    at_end: tuple[Effect, ...] = ()
    """What comes as its last round ends, unless it has been removed: death, for a slow poison."""
    each_round: tuple[Effect, ...] = ()
    on_own_turn: bool = False
    """Its `each_round` comes as the bearer's turn ends, and not as the round does."""
    ends_on_saves: int = 0
    ends_on: tuple[Ending, ...] = ()
    against: tuple[str, ...] = ()
    """Its modifiers count only where the foe, or the attack or effect in question, is one of these."""
    not_against: tuple[str, ...] = ()
    only_first: First | None = None
    """It counts only until the attacker has made one such attack, or landed one such hit."""
    also: tuple["Numbers", ...] = ()
    """Further modifiers, each with its own `bonus_type` and `against`."""
    rulings: tuple[str, ...] = field(default=(), compare=False)
    """The fields that are house marks: their values are our own reading, and not the books'."""

    def __hash__(self) -> int:
        """Hash only a few fields, since these numbers are part of the key of every profile."""
        return hash((self.hit, self.damage, self.ac, self.saves))

    def facing(self, circumstances: frozenset[str]) -> Iterator["Numbers"]:
        """Itself and its further parts, so far as they count in these circumstances."""
        wanted = not self.against or not circumstances.isdisjoint(self.against)
        if wanted and circumstances.isdisjoint(self.not_against):
            yield self
            for part in self.also:
                yield from part.facing(circumstances)

    @property
    def counts_rounds(self) -> bool:
        """Whether it has anything to do as a round ends."""
        return bool(self.each_round or self.at_end)

    @property
    def acts_at_random(self) -> bool:
        return bool(self.attacks_source or self.does_nothing or self.harms_itself or self.attacks_nearest)

    @property
    def is_a_burden(self) -> bool:
        """Whether its bearer would rather be without it."""
        stops = self.no_actions or self.only_on_order or self.out or self.no_spells or self.acts_at_random
        harms = self.each_round or self.levels_back or self.own_miss_chance or self.speed_percent < 100
        return bool(stops or harms or self.hit < 0 or self.saves < 0)

    def hit_with(self, attack: Attack) -> int:
        return self.hit + (self.missile_hit if attack.missile else self.melee_hit)

    def damage_with(self, attack: Attack) -> int:
        if attack.missile:
            return self.damage + self.missile_damage
        instead = None
        if attack.hand == "off" or attack.natural == "secondary":
            instead = self.off_hand_damage
        elif "two-handed" in attack.properties:
            instead = self.two_handed_damage
        return self.damage + (self.melee_damage if instead is None else instead)

    def ac_against(self, missile: bool) -> int:
        return self.ac + (self.missile_ac if missile else self.melee_ac)

    def save_in(self, column: Column) -> int:
        return self.saves + {"fort": self.fort, "ref": self.ref, "will": self.will}[AS_BONUS[column]]


@dataclass(frozen=True, slots=True)
class Stance:
    """A condition that its owner turns on and off, worked out for that owner (rule C5)."""

    name: str
    """The name as it was written."""
    key: str
    """The key of the known stance or condition, or empty for the referee's own."""
    numbers: Numbers
    on: bool = False
