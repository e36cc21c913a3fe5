"""The checks that a grappled, entangled, deafened or wounded caster must pass to cast a spell (rule M14)."""

from math import prod

from rules_core.attack.checks import Check
from rules_core.attack.modifiers import Modifier
from rules_core.encounter.powers import Power
from rules_core.fight.records import Condition
from rules_core.fight.resolve.holds import holder_of
from rules_core.fight.state import Fight, Fighter

_COMBAT_CASTING = 4
_WHEN_HURT = 10


def checks_to_cast(fight: Fight, caster: Fighter, spell: Power | None) -> dict[str, Check]:
    """By its reason, each check that is due. Of several conditions of one kind, the worst counts."""
    found: dict[str, Check] = {}
    if not caster.conditions or fight.encounter.revision == 1:
        return found
    worst = max(
        caster.conditions, key=lambda each: _concentration_dc(fight, each) - _feat_bonus(caster, each)
    )
    if dc := _concentration_dc(fight, worst):
        bonus, dc = _bonus_and_dc(caster, spell, dc)
        found["M14.hampered"] = Check(dc, (Modifier(name="bonus", value=bonus + _feat_bonus(caster, worst)),))
    if failure := max(each.influence.numbers.spell_failure for each in caster.conditions):
        found["M14.failure"] = Check(100 - failure, sides=100)
    return found


def chance_to_cast(fight: Fight, caster: Fighter, spell: Power) -> float:
    return prod(check.chance for check in checks_to_cast(fight, caster, spell).values())


def check_when_hurt(caster: Fighter, spell: str) -> tuple[int, int]:
    """The bonus and the DC of Pathfinder's check. The referee adds the damage to the DC."""
    return _bonus_and_dc(caster, caster.profile.power(spell), _WHEN_HURT)


def _bonus_and_dc(caster: Fighter, spell: Power | None, dc: int) -> tuple[int, int]:
    level, spell_level = (spell.level, spell.spell_level or 0) if spell else (caster.entry.level, 0)
    return level + caster.entry.casting_bonus, dc + spell_level


def _feat_bonus(caster: Fighter, condition: Condition) -> int:
    """Combat Casting helps in a grapple, and not against other distractions (rule H7)."""
    numbers = condition.influence.numbers
    helps = numbers.hold and numbers.concentration and "combat_casting" in caster.entry.traits
    return _COMBAT_CASTING if helps else 0


def _concentration_dc(fight: Fight, condition: Condition) -> int:
    """A hold adds its holder's CMB. A web or a tentacle has no holder, and goes by the DC to escape it."""
    numbers = condition.influence.numbers
    if not (numbers.concentration and numbers.hold):
        return numbers.concentration
    if holder := holder_of(fight, condition):
        return numbers.concentration + holder.entry.cmb_for.get("grapple", holder.entry.cmb)
    return numbers.escape_dc or numbers.concentration
