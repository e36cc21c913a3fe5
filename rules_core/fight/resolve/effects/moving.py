"""Being moved: pushed, pulled, or taken back through a magic door (rule Z6)."""

from rules_core.encounter.effects import Shift
from rules_core.encounter.limits import FEET
from rules_core.fight.dice import DiceSource
from rules_core.fight.distances import furthest, nearest_foe, way_back
from rules_core.fight.ranks import settle_ranks
from rules_core.fight.resolve.effects.step import Affect, total_of
from rules_core.fight.roster import move_to, set_contact
from rules_core.fight.state import Fight, Fighter


class BeMoved(Affect[Shift, int]):
    __slots__ = ()

    def roll(self, fight: Fight, dice: DiceSource, touched: list[Fighter]) -> int:
        return total_of("count", self.effect.feet, dice)

    def land(self, fight: Fight, touched: list[Fighter], rolled: int) -> None:
        ground = fight.ground
        for target in touched:
            feet = rolled
            if ground is not None:
                at = self._goal(fight, target, rolled)
                at = at if self.effect.unhindered else furthest(ground, target, at, rolled)
                feet = abs(at - target.at)
                if feet:
                    move_to(ground, target, at)
                    ground.moved_in = fight.round
            elif self.effect.unhindered and target.standing and fight.under_way:
                # With no ground it is out of contact for the rest of the round, as if it had withdrawn.
                set_contact(fight, target, True, target.apart)
            # A pull on one who is beside its puller already, or a trample within a melee, is no news.
            if self.effect.way != "toward" or (feet and ground is not None):
                self.note(fight, "moved", "Z6.moved", target, {"feet": feet})
        if ground is not None:
            settle_ranks(fight, ground)

    def _goal(self, fight: Fight, target: Fighter, feet: int) -> int:
        toward = self.roller
        if target is toward and self.effect.way == "toward" and fight.ground is not None:
            # One who moves itself, as in a trample, goes toward the nearest foe.
            toward = nearest_foe(fight.ground, target, pursues=True) or target
        gap = target.at - toward.at
        away = (1 if gap > 0 else -1) if gap else way_back(fight, target)
        if self.effect.way == "toward":
            return target.at - away * min(feet, abs(gap))
        direction = way_back(fight, target) if self.effect.way == "back" else away
        return min(max(target.at + direction * feet, -FEET), FEET)
