"""A power's terms in plain words: when it is used, on whom and how often."""

from collections.abc import Iterator
from math import ceil

from rules_core.encounter.known.names import hazard_name
from rules_core.encounter.powers import SEGMENTS_A_ROUND, Power
from rules_core.encounter.wording.phrases import Phrases, amount, hit_dice_text, signed


class TermWords(Phrases):
    def casting_time(self, segments: int) -> str:
        """Pathfinder has no segments: a spell takes either the caster's turn or whole rounds."""
        if self.game != "pathfinder":
            return self.phrase("spell", count=segments)
        if segments < SEGMENTS_A_ROUND:
            return self.phrase("usual_spell")
        return self.phrase("long_spell", count=ceil(segments / SEGMENTS_A_ROUND))

    def terms(self, power: Power) -> Iterator[str]:
        if power.spell:
            yield self.casting_time(power.segments)
        if power.minor:
            yield self.phrase("minor")
        if power.trigger:
            when = self.phrase(f"trigger.{power.trigger}")
            yield self.aside(when, [self.circumstances(power.set_off_by, "stance")] * bool(power.set_off_by))
        if power.needs_allies:
            yield self.phrase("needs_allies", count=power.needs_allies)
        if power.by_name:
            yield self.phrase("unplayed")
        elif power.is_a_reaction and power.on != "self":
            feet = power.area.feet if power.area else power.range
            yield (
                self.phrase("all_within", feet=feet) if isinstance(feet, int) else self.phrase("on_provoker")
            )
        elif power.whole_area:
            yield self.phrase("whole_area", count=amount(power.targets))
        elif power.aura or power.on == "self" or power.turning:
            yield self.phrase("aura" if power.aura else "undead_foes" if power.turning else "on_self")
        elif not power.bands:
            yield self.house_marked(
                self.phrase(f"on_{power.on}", count=amount(power.targets)), "targets" in power.rulings
            )
        if power.only:
            yield self.phrase("only", traits=self.names("trait", power.only))
        if power.hit_dice:
            yield self.house_marked(self.phrase("hit_dice", dice=power.hit_dice), "hit_dice" in power.rulings)
        if power.max_hit_dice:
            yield self.phrase("max_hit_dice", count=hit_dice_text(power.max_hit_dice))
        for band in power.bands:
            yield self.phrase("band", number=band.number, hit_dice=hit_dice_text(band.max_hit_dice))
        if power.shots > 1:
            yield self.phrase("shots", count=power.shots)
        if power.fails_on:
            yield self.phrase("fails_on", chance=power.fails_on)
        yield from (hazard_name(tag, self.lang) for tag in power.tags if tag != power.key)
        if power.to_hit is not None:
            yield self.house_marked(
                self.phrase("to_hit" if power.on == "foes" else "to_hit_a_foe", bonus=signed(power.to_hit)),
                "to_hit" in power.rulings,
            )
        if power.save_by_targets:
            yield self.phrase("save_by_targets", modifiers="/".join(map(signed, power.save_by_targets)))
        if power.spell and not power.resistible:
            yield self.phrase("irresistible")
        if power.timer:
            yield self.phrase("timer", count=amount(power.timer))
        if power.draws_on:
            yield self.phrase("shared_uses")
        elif power.is_once_a_fight:
            yield self.phrase("once_a_fight")
        elif power.uses is not None:
            yield self.phrase("used_up" if power.used_up else "uses", count=power.uses)
        if power.recharge:
            yield self.phrase("recharge", count=amount(power.recharge))
        if self.marked and "spell_level" in power.rulings:
            yield self.house_marked(self.phrase("spell_level", level=power.spell_level), ours=True)
        if self.marked and "game" in power.rulings:
            yield self.house_marked(self.phrase(f"borrowed.{power.game}"), ours=True)
