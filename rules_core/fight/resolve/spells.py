"""Beginning a spell, and the moment when a spell or another power is used (rules M14 and P2)."""

from dataclasses import dataclass
from math import ceil

from rules_core.attack.blows import POWER
from rules_core.attack.d20 import D20
from rules_core.encounter.powers import SEGMENTS_A_ROUND
from rules_core.fight.dice import DiceSource
from rules_core.fight.events import Details
from rules_core.fight.orders import CARRY_ON, Order
from rules_core.fight.records import Spell
from rules_core.fight.resolve.by_name import SpellEffect
from rules_core.fight.resolve.concentration import checks_to_cast
from rules_core.fight.resolve.powers import GoOff
from rules_core.fight.resolve.reports import check_details
from rules_core.fight.resolve.strike import BlowStep
from rules_core.fight.spending import spend
from rules_core.fight.state import Fight, Fighter
from rules_core.fight.steps import Step


def spell_begun(
    fight: Fight, name: str, segments: int, round_number: int, beat: int, targets: tuple[int, ...]
) -> Spell:
    due = round_number + max(1, ceil(segments / SEGMENTS_A_ROUND)) - (fight.rules.timing == "phased")
    return Spell(name, segments, round_number, beat, due, targets)


def begin_spell(fight: Fight, caster: Fighter, order: Order) -> None:
    caster.spell = spell_begun(
        fight, order.spell, order.segments, fight.round, fight.beat, order.power_targets
    )
    why = (f"M14.{fight.rules.timing}", *filter(None, [order.why]))
    event = fight.note("casting", why, caster, spell=order.spell, count=order.segments)
    if event is not None and order.power_targets:
        event["ids"] = list(order.power_targets)


def finish_spell(fight: Fight, caster: Fighter, spell: str, targets: tuple[int, ...], why: str) -> None:
    caster.spell = None
    if checks_to_cast(fight, caster, caster.profile.power(spell)):
        fight.steps.append(Concentrate(caster, spell, targets, why))
    else:
        _cast(fight, caster, spell, targets, why)


@dataclass(slots=True, eq=False)
class Concentrate(Step[dict[str, D20]]):
    """A hampered caster's checks. The spell goes off if it passes them all, and is otherwise lost."""

    caster: Fighter
    spell: str
    targets: tuple[int, ...]
    why: str

    @property
    def roller(self) -> Fighter:
        return self.caster

    def ask(self, fight: Fight, dice: DiceSource) -> dict[str, D20]:
        rolled = {}
        for why, check in checks_to_cast(fight, self.caster, self.caster.profile.power(self.spell)).items():
            rolled[why] = dice.check("casting", check)
            if not check.passes(rolled[why]):
                break
        return rolled

    def apply(self, fight: Fight, result: dict[str, D20]) -> None:
        caster, power = self.caster, self.caster.profile.power(self.spell)
        for why, check in checks_to_cast(fight, caster, power).items():
            details = check_details(check, result[why]) | {"spell": self.spell}
            if not check.passes(result[why]):
                fight.note("spell", why, caster, **details | {"outcome": "lost"})
                if power:
                    spend(caster, power)
                return
            fight.note("concentrates", why, caster, **details)
        _cast(fight, caster, self.spell, self.targets, self.why)


def _cast(fight: Fight, caster: Fighter, spell: str, targets: tuple[int, ...], why: str) -> None:
    details = Details(outcome="cast", spell=spell)
    if (power := caster.profile.power(spell)) and not power.by_name:
        details["source"] = power.key or power.name
    event = fight.note("spell", why, caster, **details)
    if not use_power(fight, caster, spell, targets, event and event["id"]):
        fight.steps.append(SpellEffect(caster, spell))


def use_power(fight: Fight, user: Fighter, name: str, targets: tuple[int, ...], because: int | None) -> bool:
    """Queue the user's power of that name. Returns whether it has one."""
    if power := user.profile.power(name):
        fight.steps.append(
            GoOff(user, power, tuple(fight.fighters[id] for id in dict.fromkeys(targets)), because)
        )
    return power is not None


class Cast(BlowStep):
    """The moment has come for a spell, or for another power."""

    __slots__ = ()

    def take_aim(self, fight: Fight, by_hand: bool) -> bool:
        return True

    def ask(self, fight: Fight, dice: DiceSource) -> None:
        pass

    def apply(self, fight: Fight, result: None) -> None:
        act, caster, name = self.act, self.roller, self.blow.special
        order, act.blows = caster.turn.order or CARRY_ON, act.blows[1:]
        if self.blow.kind == POWER:
            use_power(fight, caster, name, order.power_targets, None)
        elif fight.rules.timing == "phased":
            if caster.spell:
                why = "M14.last" if act.kind == "spell" else "M14.short"
                finish_spell(fight, caster, name, caster.spell.targets, why)
            else:
                fight.note("no_spell", "M14.damage", caster, spell=name)
        elif order.segments >= SEGMENTS_A_ROUND:
            begin_spell(fight, caster, order)
        else:
            finish_spell(fight, caster, name, order.power_targets, "M14.on_turn")
