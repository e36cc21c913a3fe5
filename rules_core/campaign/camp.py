"""The party between fights. It stands in a fight with no foes, so that spells and poisons work as ever."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from rules_core.campaign.carrying import carried_on, is_dead, lingers
from rules_core.campaign.record import Campaign, Member
from rules_core.encounter import read_combatant
from rules_core.encounter.model import Combatant, Encounter, Json, Side
from rules_core.encounter.names import name_creatures
from rules_core.encounter.reader import read_rules
from rules_core.fight.dice import DiceSource
from rules_core.fight.roster import new_fight, set_dead
from rules_core.fight.state import Fight, Fighter
from rules_core.fight.steps import take_steps


def gathered(entries: Sequence[Combatant], rules: Json, dice: DiceSource) -> Fight:
    side = Side("", "", tuple(entries), players=True)
    # Nobody has an attack to lose to a stun.
    encounter = Encounter(replace(read_rules(rules), stun=False), (side,), name_creatures(entries), {})
    return new_fight(encounter, dice.draw)


def entries_of(members: Iterable[Member], campaign: Campaign) -> list[Combatant]:
    game = read_rules(campaign["rules"]).game
    written = ({key: value for key, value in each["entry"].items() if key != "arrives"} for each in members)
    return [read_combatant(entry, players=True, game=game) for entry in written]


class Camp:
    def __init__(self, campaign: Campaign, dice: DiceSource | None = None) -> None:
        self.campaign, self.dice = campaign, dice or DiceSource(0)
        self.fight = gathered(entries_of(campaign["party"], campaign), campaign["rules"], self.dice)
        for member, fighter in self.pairs():
            if member["dead"]:
                set_dead(self.fight, fighter, True)

    def pairs(self) -> list[tuple[Member, Fighter]]:
        return list(zip(self.campaign["party"], self.fight.fighters, strict=True))

    def living(self) -> list[Fighter]:
        return [fighter for fighter in self.fight.fighters if not fighter.dead]

    def see_through(self) -> None:
        """Play out all that has been set going."""
        fight = self.fight
        while fight.steps or fight.unsettled:
            fight.steps, fight.unsettled = fight.steps + fight.unsettled, []
            take_steps(fight, self.dice)

    def write_back(self) -> None:
        self.see_through()
        for member, fighter in self.pairs():
            # What is given between fights is meant for the next.
            passing = [each.id for each in fighter.conditions if not lingers(self.fight, each)]
            member["entry"], member["dead"] = carried_on(self.fight, fighter, passing), is_dead(fighter)
