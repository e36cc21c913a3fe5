"""Improved Iron Will and its kin: a failed save is rolled again, once (rule H7)."""

from rules_core.encounter.kinds import Column
from rules_core.fight.state import Fighter

_FEATS = {
    "fort": "improved_great_fortitude",
    "ref": "improved_lightning_reflexes",
    "will": "improved_iron_will",
}


def takes_second_chance(saver: Fighter, column: Column) -> bool:
    """Use up the feat for this save, if it has one left."""
    feat, faced = _FEATS.get(column, ""), saver.marks.faced
    if feat not in saver.entry.traits or (feat, saver.id) in faced:
        return False
    saver.mark(faced=(*faced, (feat, saver.id)))
    return True
