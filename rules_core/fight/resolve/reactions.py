"""Powers that go off by themselves: death throes, quills, a rage that a wound brings on (rule H8)."""

from dataclasses import replace

from rules_core.attack.matchup import DamageRoll, Matchup
from rules_core.encounter.dice import Dice
from rules_core.encounter.effects import Damage, Effect, Heal, Split
from rules_core.encounter.handling import can_wield
from rules_core.encounter.powers import Power
from rules_core.fight.provoking import expose, provoke
from rules_core.fight.resolve.effects.giving import affect
from rules_core.fight.resolve.effects.step import Origin
from rules_core.fight.resolve.falling import Victory
from rules_core.fight.resolve.power_targets import passed_by, uses_left
from rules_core.fight.state import Fight, Fighter
from rules_core.ground.reach import CLOSE_AURA


def provoke_by_a_hit(
    fight: Fight,
    attacker: Fighter,
    target: Fighter,
    matchup: Matchup,
    damage: DamageRoll,
    is_critical: bool,
    because: int | None,
) -> None:
    attack = matchup.blow.attack
    is_bare = bool(attack.natural or attack.touch) or "unarmed" in attack.name.casefold()
    words = {*matchup.kinds, *attack.properties, *(extra.type for extra in matchup.extras)}
    words |= {"one_handed"} if can_wield(attack, "one_handed") else set()
    if not (attack.missile or attack.reach):
        provoke(fight, target, "struck", attacker, because, words)
        if is_bare:
            provoke(fight, target, "touched", attacker, because, words)
    if damage[0]:
        provoke(fight, target, "wounded", attacker, because, words)
    if is_critical:
        provoke(fight, target, "takes_a_critical", attacker, because, words)
    # A bite is blunt as well as sharp, so it harms an ooze that a blade would only split.
    if not (attack.type or (damage[0] and target.profile.immune.intersection(matchup.kinds))):
        provoke(fight, target, "exposed", attacker, because, matchup.kinds)
    parts = [(attack.type, damage[2]), *zip((e.type for e in matchup.extras), damage[4], strict=False)]
    for kind, points in parts:
        if kind:
            expose(fight, target, attacker, because, Damage(Dice((), points), kind), is_magic=True)  # type: ignore[arg-type]


def react(fight: Fight) -> None:
    """Play the first reaction that is waiting."""
    owner, name, by, because, damage = fight.provocations.pop(0)
    power = next((each for each in owner.profile.reactions if each.name == name), None)
    if owner.dead:
        # The end of the fight has waited for this.
        fight.unsettled.append(Victory())
    if power is None or uses_left(owner, power) == 0:
        return
    targets = [each for each in _reached(fight, owner, power, by) if not passed_by(power, each.profile)]
    if not targets or all(isinstance(each, Split) and owner.hp <= each.above for each in power.effects):
        return
    if power.uses is not None:
        owner.spend(name, 1)
    why, names = f"H8.{power.trigger}", [each.name for each in targets]
    event = fight.note("power", why, owner, name=name, source=name, targets=names, because=because)
    tags = (*power.tags, "area") if power.fills_an_area else power.tags
    effects = [_sized_by(damage, effect) for effect in power.effects]
    affect(fight, effects, targets, Origin(owner, name, why, event and event["id"], tags))


def _sized_by(damage: Dice | None, effect: Effect) -> Effect:
    return (
        replace(effect, dice=damage) if damage and isinstance(effect, Heal) and effect.per_damage else effect
    )


def _reached(fight: Fight, owner: Fighter, power: Power, by: Fighter | None) -> list[Fighter]:
    if power.on == "self":
        return [owner] * (not owner.dead)
    if not (feet := power.area.feet if power.area else power.range) or feet == "touch":
        return [by] if by and by is not owner and not by.dead else []
    team = owner.side.team
    near = [each for each in fight.standing if each is not owner and not each.profile.swallowed]
    near = [
        each for each in near if abs(each.at - owner.at) <= (feet if fight.ground else 0) and not each.away
    ]
    if power.on == "allies":
        return [each for each in near if each.side.team == team]
    if feet > CLOSE_AURA and fight.ground is not None:
        return near
    if feet > CLOSE_AURA:
        return [each for each in near if each.rank == "front" and not each.profile.loadout.missile]
    # A melee has no width, so a small burst takes those who are fighting its owner hand to hand.
    return [each for each in near if _is_beside(owner, each)]


def _is_beside(owner: Fighter, other: Fighter) -> bool:
    strikes_it = other.target is owner and not other.profile.loadout.missile
    is_struck = owner.target is other and not owner.profile.loadout.missile
    return (strikes_it or is_struck) and other.at == owner.at and other.rank != "behind"
