"""A combatant's numbers as they stand. A profile never changes, so nothing in it can be out of date."""

from dataclasses import dataclass, fields
from functools import lru_cache
from typing import TypedDict, Unpack, get_args

from rules_core.attack.armour import Threat, armour_class
from rules_core.attack.blows import CLEAVE, VITAL_STRIKE
from rules_core.attack.losses import Losses, attacks_lost_to_drain, levels_lost, loss_influences
from rules_core.attack.modifiers import Influence, total
from rules_core.attack.routines import loadout_for
from rules_core.encounter.kinds import WEAPON_DAMAGE, Room
from rules_core.encounter.known.conditions import helpless_numbers, known_numbers, stance_named, stances_of
from rules_core.encounter.known.scaling import Caster
from rules_core.encounter.known.spells import place_of, powers_of
from rules_core.encounter.model import Combatant
from rules_core.encounter.numbers import Numbers, Stance
from rules_core.encounter.powers import Power
from rules_core.encounter.switches import Rules
from rules_core.encounter.tables import mental_save_bonus
from rules_core.order.initiative import adjustment

_BREATHLESS = ("undead", "construct", "elemental")
_OF_THE_MIND = ("mind", "fear", "charmed", "confused", "frightened", "panicked")
"""The saves that Wisdom helps with in AD&D."""


@dataclass(eq=False)
class Profile:
    """Get one from `profile_for` or `changed`. Those alike are one object, so what follows can be cached."""

    entry: Combatant
    rules: Rules
    players: bool
    """Whether it began on a players' side."""
    arms: int = 0
    flat_footed: bool = False
    exposed: int = 0
    """How much worse its AC is for charging."""
    dr_waived: bool = False
    conditions: tuple[Influence, ...] = ()
    chosen_stances: tuple[str, ...] | None = None
    """The names of its stances that are on. None until an order or the referee has changed them."""
    losses: Losses = ()
    past_first: tuple[str, ...] = ()
    """The conditions and stances, its own or a foe's, whose `only_first` it has had."""
    empty: tuple[str, ...] = ()
    """The names of its weapons that have run out of ammunition."""

    def __post_init__(self) -> None:
        entry, rules = self.entry, self.rules
        self.levels_lost = levels_lost(self.losses, entry)
        listed = powers_of(entry, rules.game, self.levels_lost)
        self.powers = tuple(each for each in listed if not each.is_a_reaction)
        self.stances = self._stances_on()
        self.borne = self._influences()
        """Every condition, stance and loss, with those that count only against some foes."""
        self.influences = self.facing(frozenset())
        """The conditions and stances that count against any foe."""
        numbers = [each.numbers for each in self.influences]
        self.reactions = tuple(each for each in listed if each.is_a_reaction) + tuple(
            Power(name, trigger="struck", effects=n.when_struck) for name, n, _ in self.borne if n.when_struck
        )
        """Its powers that go off by themselves, and those that its conditions lend it (rule H8)."""
        self.mended_by = {kind for each in self.reactions if each.mends for kind in each.set_off_by}
        """The types of magical damage that heal it instead, as lightning does a flesh golem."""
        self.immune = entry.immune_in(rules.game).union(*(each.immune for each in numbers))
        self.incorporeal = rules.game == "pathfinder" and "incorporeal" in entry.traits
        self.helpless = any(each.helpless for each in numbers)
        self.low_priority = self.helpless or any(n.only_on_order and "damage" in n.ends_on for n in numbers)
        """Automatic play turns to other foes first: it is helpless, or a blow would break its charm (C4)."""
        self.sanctuary = any(each.sanctuary for each in numbers)
        self.swallowed = any(each.hold == "inside" for each in numbers)
        self.shielded = self.sanctuary or self.swallowed
        """Whether foes may be unable to aim at it."""
        self.room: Room | None = max(
            (n.room for n in numbers if n.room), key=get_args(Room).index, default=None
        )
        """The biggest weapon that a hold leaves it room for (rule H3)."""
        self.ignores_sanctuary = any(each.ignores_sanctuary for each in numbers)
        self.strikes_back = any(each.strikes_back for each in numbers)
        self.acts_at_random = any(each.acts_at_random for each in numbers)
        self.serves_source = any(each.serves_source for each in numbers)
        self.leaves_at_end = any(each.leaves_at_end for each in numbers)
        self.has_a_pool = any(each.pool for each in numbers)
        self.sees_through = frozenset(name for each in numbers for name in each.sees_through)
        self.flies = bool(entry.fly) or any(each.fly for each in numbers)
        is_armed = any(not (each.natural or each.touch) for each in entry.arms[self.arms].attacks)
        self.traits = entry.traits.union(["flyer"] * self.flies, ["armed"] * is_armed)
        """Its entry's, with those that follow from its wings and its weapons."""
        self.extra_move = any(each.extra_move for each in numbers)
        self.passes = next(
            (n.passes for n in numbers if n.passes and (self.flies or n.passes != "flyby")), None
        )
        self.lunges = any(each.lunges for each in numbers)
        self.out = any(each.out for each in numbers)
        self.no_actions = any(each.no_actions for each in numbers)
        self.only_on_order = any(each.only_on_order for each in numbers)
        self.no_spells = self.no_actions or any(each.no_spells for each in numbers)
        self.extra_hp = total(
            self.influences, lambda each: each.hit_points + each.hit_points_a_level * entry.level
        )
        self.loadout = loadout_for(
            entry,
            self.arms,
            rules.full_attack == "single_roll",
            any(each.haste for each in numbers),
            any(each.extra_shot for each in numbers),
            any(each.routines_twice for each in numbers),
            attacks_lost_to_drain(entry, self.levels_lost),
            empty=self.empty,
            feat=_feat_for_a_lone_attack(numbers),
        )
        self.ac = self.ac_against(Threat(), self.influences)
        """Its ascending AC against no blow in particular."""
        self.nonlethal = dict(self.losses).get("nonlethal", 0)
        """How many of the hit points that it has lost bring it no nearer to death (rule A6)."""
        self.dies_at = _dies_at(entry, self.players) - self.nonlethal
        self.rises = bool(entry.regeneration and entry.regeneration_stopped_by)
        """Whether it regenerates even when down (rule D3)."""
        turns_blows = entry.harmed_by or self.incorporeal or not self.immune.isdisjoint(WEAPON_DAMAGE)
        self.hard_to_harm = bool(turns_blows) and entry.revision > 1
        """Whether some weapons can do nothing at all to it."""
        self.special_target = (
            entry.rear or self.shielded or self.low_priority or self.rises or self.hard_to_harm
        )
        """Whether attackers must think before they take it as a target, or keep it."""
        self.adjustment = adjustment(entry, rules, self.loadout.missile)
        """What it adds to its initiative die."""
        self.adjusts = bool(self.adjustment or entry.init)
        self.airless = any(each.airless for each in numbers) and entry.traits.isdisjoint(_BREATHLESS)
        self.upkeep = (
            bool(entry.regeneration or self.airless)
            or any(c.hp or c.numbers.counts_rounds for c in self.conditions)
            or any(each.numbers.each_round for each in self.stances)
        )
        self.notable = bool(self.conditions or listed or self.special_target or self.upkeep)

    def _stances_on(self) -> tuple[Stance, ...]:
        if self.chosen_stances is None:
            return tuple(stance for stance in stances_of(self.entry, self.rules.game) if stance.on)
        return tuple(dict.fromkeys(filter(None, map(self.stance, self.chosen_stances))))

    def _influences(self) -> tuple[Influence, ...]:
        # Two who grapple it hamper it no more than one does.
        holds = {each.name: each for each in self.conditions if each.numbers.hold}
        found = [each for each in self.conditions if not each.numbers.hold]
        found += [*holds.values(), *(Influence(each.key or each.name, each.numbers) for each in self.stances)]
        found += (
            Influence(key, known_numbers(key, self.rules.game)) for key in self.entry.standing_conditions
        )
        lost = list(loss_influences(self.losses, self.entry, self.rules.game))
        if any(each.numbers.helpless for each in found + lost):
            found.append(Influence("helpless", helpless_numbers(self.rules.game)))
        if self.entry.game == "old_school" and (wisdom := mental_save_bonus(self.entry.wis)):
            found.append(Influence("wis", Numbers(saves=wisdom, against=_OF_THE_MIND)))
        found += (
            Influence(key, Numbers(saves=bonus, against=(key,)))
            for key, bonus in self.entry.saves_against.items()
        )
        return (*found, *lost)

    def facing(self, circumstances: frozenset[str]) -> tuple[Influence, ...]:
        """What counts against a foe with these traits, in an attack or a save that these words describe."""
        return tuple(
            [
                each if part is each.numbers else Influence(each.name, part)
                for each in self.borne
                for part in each.numbers.facing(circumstances)
            ]
        )

    def paced(self, feet: int) -> int:
        """What its conditions leave of a speed."""
        feet = max([feet, *[each.numbers.fly for each in self.influences]]) if self.flies else feet
        for each in self.influences:
            feet = (feet + min(feet, each.numbers.speed_added)) * each.numbers.speed_percent // 100
        return feet

    def stance(self, name: str) -> Stance | None:
        """Its own stance of that name, or else the known one."""
        own = stances_of(self.entry, self.rules.game)
        place = place_of(name, own)
        return stance_named(name, Caster.of(self.entry)) if place is None else own[place]

    def power(self, name: str) -> Power | None:
        for power in self.powers:
            if power.name == name:
                return power
        place = place_of(name, self.powers) if name and self.powers else None
        return None if place is None else self.powers[place]

    def ac_against(self, threat: Threat, influences: tuple[Influence, ...]) -> int:
        """Its AC against that threat, ascending whatever scale the table reads."""
        return armour_class(self.entry, self.rules, influences, threat, self.flat_footed) - self.exposed


def _feat_for_a_lone_attack(numbers: list[Numbers]) -> str:
    """Each takes the whole of the attack, so the two never go together (rule H7)."""
    if any(each.vital_strike for each in numbers):
        return VITAL_STRIKE
    return CLEAVE if any(each.cleaves for each in numbers) else ""


def _dies_at(entry: Combatant, players: bool) -> int:
    """The hit points at which a creature is dead (rule A6)."""
    if entry.dies_at is not None:
        return entry.dies_at
    if entry.bab is not None and entry.con:
        return -entry.con
    return -10 if players else 0


class Changes(TypedDict, total=False):
    entry: Combatant
    rules: Rules
    arms: int
    flat_footed: bool
    exposed: int
    dr_waived: bool
    conditions: tuple[Influence, ...]
    chosen_stances: tuple[str, ...] | None
    losses: Losses
    past_first: tuple[str, ...]
    empty: tuple[str, ...]


profile_for = lru_cache(maxsize=4096)(Profile)


@lru_cache(maxsize=4096)
def changed(profile: Profile, **changes: Unpack[Changes]) -> Profile:
    return profile_for(*(changes.get(field.name, getattr(profile, field.name)) for field in fields(profile)))
