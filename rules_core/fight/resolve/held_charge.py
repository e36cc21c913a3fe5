"""A Pathfinder touch spell that misses is held until it hits, or another spell is cast (rule M11).

So is OSRIC's shocking grasp.
"""

from rules_core.attack.modifiers import Influence
from rules_core.encounter.known import table
from rules_core.encounter.numbers import Numbers
from rules_core.encounter.powers import Power
from rules_core.fight.events import Details
from rules_core.fight.records import Condition
from rules_core.fight.resolve.conditions import add_condition, end_condition, next_id
from rules_core.fight.spending import give_back, payer_for, spend, spent, supplies
from rules_core.fight.state import Fight, Fighter

_HELD = "touch_held"


def hold_charge(fight: Fight, caster: Fighter, power: Power, because: int | None) -> None:
    """The use is given back meanwhile, so that the touch can be tried again."""
    holds = fight.rules.game == "pathfinder" or power.key in table("lasting")["held_touches"]
    if holds and fight.encounter.revision > 1 and power.spell and power.range == "touch":
        give_back(caster, power)
        details = Details(name=_HELD, until=None, edge="round", anchor=None, because=because)
        fight.note("condition", "M11.charge", None, caster, **details)
        held = Influence(_HELD, Numbers(delivers=power.name))
        add_condition(fight, caster, Condition(next_id(caster), held, source=caster.id, cause=power.name))


def drop_charge(fight: Fight, caster: Fighter, power: Power) -> None:
    """As a spell goes off: it is the held one being tried again, or else that one is lost."""
    for held in caster.conditions:
        if held.influence.name == _HELD and held.cause:
            if held.cause != power.name and (lost := caster.profile.power(held.cause)):
                spend(caster, lost)
            end_condition(fight, caster, held, "M11.charge")


def spent_by_the_end(fighter: Fighter) -> dict[str, int]:
    """How much of each supply is gone once the fight is over, when a touch that is still held is lost."""
    gone = spent(fighter)
    for held in fighter.conditions:
        power = fighter.profile.power(held.cause) if held.influence.name == _HELD else None
        if power and (payer := payer_for(fighter, power)) in gone:
            gone[payer] = min(gone[payer] + 1, supplies(fighter)[payer].size)
    return gone
