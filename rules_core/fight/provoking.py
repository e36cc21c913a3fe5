"""Noticing what sets off a creature's reactions (rule H8). `resolve/reactions.py` then plays them."""

from collections.abc import Iterable

from rules_core.encounter.dice import Dice
from rules_core.encounter.effects import Damage, Effect, every_effect
from rules_core.encounter.kinds import Trigger
from rules_core.fight.state import Fight, Fighter, Provocation


def provoke(
    fight: Fight,
    owner: Fighter,
    trigger: Trigger,
    by: Fighter | None = None,
    because: int | None = None,
    words: Iterable[str | None] = (),
    damage: Dice | None = None,
) -> None:
    """`words` describe what has happened, for the reactions that only some things set off."""
    for power in owner.profile.reactions:
        if power.trigger == trigger and not (power.set_off_by and set(power.set_off_by).isdisjoint(words)):
            fight.provocations.append(Provocation(owner, power.name, by, because, damage))


def expose(
    fight: Fight, target: Fighter, by: Fighter | None, because: int | None, harm: Damage, is_magic: bool
) -> None:
    """Damage of some type has come at the target, whether or not it is immune."""
    provoke(fight, target, "exposed", by, because, [harm.type], harm.dice)
    if is_magic:
        provoke(fight, target, "exposed_to_magic", by, because, [harm.type], harm.dice)


def expose_to_effects(
    fight: Fight, target: Fighter, by: Fighter, because: int | None, effects: Iterable[Effect], is_magic: bool
) -> None:
    """A save may list one type of damage for a failure and for a pass, and that counts once."""
    harms = [each for each in every_effect(effects) if isinstance(each, Damage) and each.type]
    for harm in {each.type: each for each in reversed(harms)}.values():
        expose(fight, target, by, because, harm, is_magic)
