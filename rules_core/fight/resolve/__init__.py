"""One step at a time: a blow, a spell, a wound, a stun."""

from rules_core.attack import blows
from rules_core.fight.resolve.full_attack import SingleRoll
from rules_core.fight.resolve.grapple import Grapple
from rules_core.fight.resolve.spells import Cast
from rules_core.fight.resolve.strike import BlowStep, Glance, Land, Strike, StrikeByVerdict

BLOW_STEPS: dict[blows.BlowKind, type[BlowStep]] = {
    blows.ROLLED: Strike,
    blows.BY_VERDICT: StrikeByVerdict,
    blows.POOLED: SingleRoll,
    blows.LANDED: Land,
    blows.GLANCING: Glance,
    blows.SPECIAL: Grapple,
    blows.SPELL: Cast,
    blows.POWER: Cast,
}
