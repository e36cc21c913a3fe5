"""Who has hold of whom (rules H1 and H4).

A hold is a condition of the victim's, whose source is the holder.
The holder's own `grappling` follows from it.
"""

from dataclasses import replace

from rules_core.encounter.model import Attack
from rules_core.fight.records import Condition
from rules_core.fight.resolve.conditions import end_condition, give_known, let_go
from rules_core.fight.roster import reshape
from rules_core.fight.state import Fight, Fighter

GRAPPLE = "grapple"
"""The cause of a hold that was taken with bare hands, and not by an attack that grabs."""
GRAPPLING = "grappling"
CUT_OPEN = "cut_open"


def grabbing_attack(holder: Fighter, hold: Condition) -> Attack | None:
    attacks = (attack for arms in holder.entry.arms for attack in arms.attacks)
    return next((attack for attack in attacks if attack.name == hold.cause and attack.on_hit), None)


def holder_of(fight: Fight, condition: Condition) -> Fighter | None:
    """None unless a creature holds with its own body. A spell's grip needs nobody to keep it up."""
    if not condition.influence.numbers.hold or condition.source is None:
        return None
    source = fight.fighters[condition.source]
    return source if condition.cause == GRAPPLE or grabbing_attack(source, condition) else None


def held_by(fight: Fight, holder: Fighter) -> list[tuple[Fighter, Condition]]:
    """Its victims, those inside it too, each with the hold on it."""
    return [
        (victim, condition)
        for victim in fight.affected
        for condition in victim.conditions
        if condition.source == holder.id and holder_of(fight, condition)
    ]


def grappled_by(fight: Fight, holder: Fighter) -> list[tuple[Fighter, Condition]]:
    return [pair for pair in held_by(fight, holder) if pair[1].influence.numbers.hold == "grapple"]


def release(fight: Fight, holder: Fighter, but: Fighter | None = None) -> None:
    for victim, hold in grappled_by(fight, holder):
        if victim is not but:
            end_condition(fight, victim, hold, "H2.lets_go")
    settle_holds(fight)


def settle_holds(fight: Fight) -> None:
    """End the holds that cannot go on, and leave exactly those who have one `grappling`."""
    if fight.over and fight.log is not None:
        # The line that ends a fight is its last.
        log, fight.log = fight.log, None
        settle_holds(fight)
        fight.log = log
        return
    let_go(fight)
    holders: dict[Fighter, int | None] = {}
    for victim in fight.affected:
        for hold in victim.conditions:
            if hold.influence.numbers.hold == "grapple" and (holder := holder_of(fight, hold)):
                if _must_let_go(holder, victim):
                    end_condition(fight, victim, hold, "H1.parted")
                elif not hold.influence.numbers.holder_free:
                    holders[holder] = hold.because
    for fighter in dict.fromkeys([*fight.affected, *holders]):
        own = next((each for each in fighter.conditions if each.influence.name == GRAPPLING), None)
        if own is None and fighter in holders:
            give_known(fight, fighter, GRAPPLING, "H1.both", holders[fighter])
        elif own is not None and fighter not in holders:
            end_condition(fight, fighter, own, "H1.both")


def _must_let_go(holder: Fighter, victim: Fighter) -> bool:
    unable = not holder.standing or holder.profile.no_actions or holder.profile.swallowed
    return unable or holder.away or holder.at != victim.at or not victim.standing


def cut_at_the_gullet(
    fight: Fight, victim: Fighter, target: Fighter, damage: int, because: int | None
) -> None:
    """Count a blow from inside towards the damage that frees one who has been swallowed."""
    for hold in victim.conditions:
        numbers = hold.influence.numbers
        if hold.source != target.id or not numbers.cut_out:
            continue
        if damage >= numbers.cut_out:
            end_condition(fight, victim, hold, "H4.cut_out", because)
            give_known(fight, target, CUT_OPEN, "H4.cut_out", because)
        else:
            left = hold.influence._replace(numbers=replace(numbers, cut_out=numbers.cut_out - damage))
            running = (replace(hold, influence=left) if each is hold else each for each in victim.conditions)
            reshape(fight, victim, tuple(running))
