"""Armour class against one attack: what a touch passes by, and which bonuses add to which (rule C2)."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from rules_core.attack.modifiers import Influence, total
from rules_core.encounter.model import Combatant
from rules_core.encounter.numbers import Numbers
from rules_core.encounter.switches import Rules
from rules_core.encounter.tables import armour_from_dexterity, other_scale

_UNARMOURED = 10
_OF_FORCE = ("armour", "shield")
"""A condition's bonus of these types is a force, which stops the touch of the incorporeal and no other."""
_SOLID = (*_OF_FORCE, "natural", "bark")
_NIMBLE = ("dodge", "dexterity")
"""The flat-footed lose these."""


class Threat(NamedTuple):
    """What AC needs to know of an attack."""

    missile: bool | None = None
    """Whether the attack is a missile. None for a power, which is neither that nor a melee blow."""
    touch: bool = False
    unseen: bool = False
    """Whether the attack catches its target flat-footed."""
    incorporeal: bool = False


def armour_class(
    entry: Combatant, rules: Rules, influences: Sequence[Influence], threat: Threat, flat_footed: bool
) -> int:
    """Ascending, whatever scale the table reads. One who is `flat_footed` has yet to act (rule I12)."""
    caught = threat.unseen or any(each.numbers.flat_footed for each in influences)
    ac = entry.touch_ac if threat.touch else entry.ac
    if caught or flat_footed:
        ac += entry.flat_footed_ac - entry.ac
    ac = ac if rules.armour == "ascending" else other_scale(ac)
    if caught and rules.game == "old_school" and entry.flat_footed_ac == entry.ac:
        # Old-school sheets print no such AC, but the stunned and the backstabbed lose Dexterity and shield.
        ac -= max(0, armour_from_dexterity(entry.dex)) + entry.shield
    # A fight of the first revision goes on adding every bonus.
    typed = entry.revision > 1
    touches = typed and threat.touch and rules.game == "pathfinder"
    worn = _worn(entry, rules) if typed else {}

    def gain(numbers: Numbers) -> int:
        bonus = numbers.ac if threat.missile is None else numbers.ac_against(threat.missile)
        kind = numbers.bonus_type
        if bonus <= 0:
            return bonus
        if touches and kind in _SOLID:
            return bonus if threat.incorporeal and kind in _OF_FORCE else 0
        return 0 if (caught or flat_footed) and kind in _NIMBLE else max(0, bonus - worn.get(kind, 0))

    return ac + total(influences, gain)


def _worn(entry: Combatant, rules: Rules) -> Mapping[str, int]:
    """The bonuses that its own AC has in it. In old-school games all but Dexterity's is taken for armour."""
    if entry.ac_bonuses or rules.game == "pathfinder":
        return {kind: bonus for kind, bonus in entry.ac_bonuses.items() if kind not in _NIMBLE}
    ac = entry.ac if rules.armour == "ascending" else other_scale(entry.ac)
    return {"armour": max(0, ac - _UNARMOURED - armour_from_dexterity(entry.dex))}
