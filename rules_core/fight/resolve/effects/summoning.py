"""Summoning creatures (rule Z1). They stay for as long as their condition `summoned` does."""

from dataclasses import replace

from rules_core.attack.modifiers import Influence
from rules_core.encounter.effects import Summon
from rules_core.encounter.known.conditions import cast_at, known_numbers
from rules_core.encounter.model import Combatant
from rules_core.encounter.names import name_creatures
from rules_core.encounter.summoned import summoned_entry
from rules_core.fight.allegiance import room_to_summon
from rules_core.fight.dice import DiceSource
from rules_core.fight.records import Condition
from rules_core.fight.resolve import conditions
from rules_core.fight.resolve.effects.step import Affect, total_of
from rules_core.fight.roster import enlist_beside, reshape
from rules_core.fight.state import Fight, Fighter


class SummonCreatures(Affect[Summon, tuple[int, int]]):
    """It rolls how many come, and for how long. They appear beside the first target."""

    __slots__ = ()

    def roll(self, fight: Fight, dice: DiceSource, touched: list[Fighter]) -> tuple[int, int]:
        number, rounds = self.effect.number, self.effect.rounds
        return (
            total_of("count", number, dice) if number else 1,
            max(1, total_of("duration", rounds, dice)) if rounds else 0,
        )

    def land(self, fight: Fight, touched: list[Fighter], rolled: tuple[int, int]) -> None:
        owner, name = self.roller, self.effect.name
        entry = summoned_entry(self.effect, owner.entry, fight.rules.game, owner.side.entry.combatants)
        # Between fights there is nobody to fight, and no place in the party for them.
        if entry is None or len(fight.sides) < 2:
            self.note(fight, "note", "E1.note", owner, {"text": name, "targets": [owner.name]})
            return
        number = min(rolled[0], room_to_summon(fight, owner))
        if number < rolled[0]:
            self.note(fight, "at_limit", "Z1.limit", owner, {})
        group = replace(entry, count=number)
        for own_name in name_creatures([group], (each.name for each in fight.fighters))[group]:
            self._bring(fight, entry, own_name, touched[0], rolled[1])

    def _bring(self, fight: Fight, entry: Combatant, name: str, beside: Fighter, rounds: int) -> None:
        owner, origin = self.roller, self.origin
        creature = enlist_beside(fight, owner, entry, name, beside.at)
        for zone in fight.zones:
            # A cloud that was laid so as to miss the summoner misses what appears at its side.
            if beside.id in zone.beside:
                zone.beside += (creature.id,)
        share_initiative(fight, owner, creature)
        event = self.note(fight, "summoned", "Z1.summoned", creature, {"max_hp": creature.max_hp})
        influence = Influence("summoned", cast_at(known_numbers("summoned", fight.rules.game), origin.level))
        until, anchor, edge = conditions.FOR_GOOD
        if rounds:
            until, anchor, edge = conditions.lasting(fight, creature, owner, rounds, influence)
        stay = Condition(
            1,
            influence,
            until,
            anchor,
            edge,
            source=owner.id,
            cause=origin.name,
            because=event and event["id"],
        )
        reshape(fight, creature, (stay,))
        if fight.stage == "beats":
            fight.unplanned.append(creature)


def share_initiative(fight: Fight, owner: Fighter, creature: Fighter) -> None:
    """It acts on its summoner's score, and so rolls no die of its own."""
    own = owner.initiative
    if fight.rules.initiative == "individual" and own.own_die is not None:
        creature.initiative.own_die = own.own_die + owner.profile.adjustment - creature.profile.adjustment
        creature.initiative.tie_break = own.tie_break
