"""Splitting in two, as some oozes do (rule H8)."""

from rules_core.encounter.effects import Split
from rules_core.encounter.names import name_creatures
from rules_core.encounter.summoned import other_half
from rules_core.fight.allegiance import room_to_summon
from rules_core.fight.resolve.effects.step import Unrolled
from rules_core.fight.resolve.effects.summoning import share_initiative
from rules_core.fight.roster import enlist_beside
from rules_core.fight.state import Fight, Fighter


class SplitInTwo(Unrolled[Split]):
    __slots__ = ()

    def land(self, fight: Fight, touched: list[Fighter], rolled: tuple[()]) -> None:
        for whole in touched:
            if whole.hp <= self.effect.above or not room_to_summon(fight, whole):
                continue
            entry, hp = other_half(whole.entry, fight.rules.game), whole.hp // 2
            name = name_creatures([entry], (each.name for each in fight.fighters))[entry][0]
            half = enlist_beside(fight, whole, entry, name, whole.at)
            share_initiative(fight, whole, half)
            self.note(fight, "split", "H8.split", whole, {"name": name, "hp_change": hp - whole.hp, "hp": hp})
            whole.hp = half.hp = half.max_hp = hp
            # What a drain has taken, or a spell has added, is in its hit points already.
            whole.max_hp = max(1, hp - whole.profile.extra_hp)
            half.mark(used=whole.marks.used)
            # The two halves have one turn between them in this round, unless that is still to come.
            if fight.stage == "beats" and not whole.turn.begun:
                fight.unplanned.append(half)
