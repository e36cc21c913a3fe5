"""What a fight will cost the party, and who is most at risk from what."""

from collections import Counter
from collections.abc import Iterable
from typing import TypedDict

from rules_core.analysis.scenario import followed_in
from rules_core.analysis.shares import RAREST, plainly
from rules_core.analysis.simulation import Tally
from rules_core.encounter.effects import Condition, Effect, every_effect
from rules_core.encounter.known.names import hazard_name, name_for
from rules_core.encounter.known.spells import title_of
from rules_core.encounter.powers import Power
from rules_core.encounter.supplies import AMMUNITION
from rules_core.fight.spending import spent, supplies
from rules_core.fight.state import Fight
from rules_core.words import say


class Cost(TypedDict):
    sentence: str
    hit_points: float
    powers_used: float
    powers: int


class AtRisk(TypedDict):
    sentence: str
    name: str
    falls: float
    cause: str | None


def _costs_nothing(power: Power) -> bool:
    return power.aura or power.by_name or power.is_once_a_fight


def cost(start: Fight, tally: Tally, who: str, lang: str) -> Cost:
    """The mean share of its hit points that the party loses, and the mean uses of its limited powers."""
    limited = [
        (power is None or power.spell, left)
        for fighter in followed_in(start)
        for name, gone in spent(fighter).items()
        if not (fighter.dead or name.startswith(AMMUNITION))
        and not ((power := fighter.profile.power(name)) and _costs_nothing(power))
        and (left := supplies(fighter)[name].size - gone)
    ]
    share, used = tally.hp_lost / max(1, tally.hp_held), tally.powers_used / tally.fights
    held = sum(left for _, left in limited)
    case = "wounds" if not limited else "spells" if all(is_spell for is_spell, _ in limited) else "powers"
    sentence = say(f"odds.cost.{case}", lang, who=who, share=f"{share:.0%}", used=f"{used:.1f}", count=held)
    return {"sentence": sentence, "hit_points": share, "powers_used": used, "powers": held}


def most_at_risk(start: Fight, tally: Tally, lang: str) -> AtRisk | None:
    """Whoever of the party falls most often, unless that is rare."""
    falls = Counter[int]()
    for (id, _, _), count in sorted(tally.falls.items()):
        falls[id] += count
    if not falls or max(falls.values()) < RAREST * tally.fights:
        return None
    ((victim, fell),) = falls.most_common(1)
    causes = Counter[str]()
    for (id, creature, means), count in sorted(tally.falls.items()):
        if id == victim:
            causes[_cause(start, creature, means, lang)] += count
    ((cause, times),) = causes.most_common(1)
    name, share = start.fighters[victim].name, fell / tally.fights
    case = "plain" if not cause else "mostly" if 2 * times > fell else "often"
    sentence = say(f"odds.risk.{case}", lang, name=name, often=plainly(share, lang), cause=cause)
    return {"sentence": sentence, "name": name, "falls": share, "cause": cause or None}


def _cause(start: Fight, creature: str, means: str, lang: str) -> str:
    """A power by its name, a rider by its tag such as poison, and any other blow by who struck it."""
    source = next((fighter for fighter in start.fighters if fighter.entry.name == creature), None)
    if not means:
        return creature
    for attack in (attack for arms in source.entry.arms for attack in arms.attacks) if source else ():
        if attack.on_hit and (attack.name == means or _gives(attack.on_hit, means)):
            tags = (tag for effect in every_effect(attack.on_hit) for tag in effect.tags)
            return next((hazard_name(tag, lang) for tag in tags), creature)
    for power in source.profile.powers if source else ():
        if means in (power.key, power.name) or _gives(power.effects, means):
            return title_of(power, lang)
    return name_for("power", name_for("condition", means, lang), lang)


def _gives(effects: Iterable[Effect], condition: str) -> bool:
    return any(isinstance(effect, Condition) and effect.name == condition for effect in every_effect(effects))
