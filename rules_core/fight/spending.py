"""Which supply pays for a use of a power (rule P7)."""

from rules_core.encounter.powers import Power
from rules_core.encounter.supplies import Supply, supplies_of
from rules_core.fight.state import Fighter


def supplies(fighter: Fighter) -> dict[str, Supply]:
    return supplies_of(fighter.entry, fighter.profile.powers)


def spent(fighter: Fighter) -> dict[str, int]:
    """How much of each supply is gone. A use that the referee allowed beyond the last is not owed."""
    used = fighter.marks.used
    return {name: min(used.get(name, 0), each.size) for name, each in supplies(fighter).items()}


def left_to_draw_on(user: Fighter, power: Power) -> dict[str, int]:
    """What is left of each supply that could still pay for a shared power, the first choice first."""
    used = user.marks.used
    return {name: left for name, size in power.draws_on if (left := size - used.get(name, 0)) > 0}


def payer_for(user: Fighter, power: Power) -> str:
    """The supply that its next use comes out of."""
    if not power.draws_on:
        return power.name
    able = left_to_draw_on(user, power)
    return user.marks.gives_up if user.marks.gives_up in able else next(iter(able), power.draws_on[0][0])


def spend(user: Fighter, power: Power) -> None:
    # A power that was waiting when the fight was saved has come back without its `draws_on`.
    own = user.profile.power(power.name)
    payer = power.name
    if own and own.draws_on:
        payer = payer_for(user, own)
        user.mark(gives_up="", paid_with=payer)
    user.spend(payer, 1)


def give_back(user: Fighter, power: Power) -> None:
    """Undo the latest `spend`, for a spell that is not lost after all."""
    if power.draws_on:
        user.mark(gives_up=user.marks.paid_with)
    user.spend(user.marks.paid_with if power.draws_on else power.name, -1)
