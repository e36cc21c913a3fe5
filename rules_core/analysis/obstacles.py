"""What makes the odds of a fight meaningless. It is said in their place, with the way to mend it."""

from collections.abc import Iterable
from typing import Literal, TypedDict

from rules_core.analysis.omissions import is_unarmed, joined
from rules_core.analysis.scenario import party_name, party_of
from rules_core.analysis.shares import RAREST
from rules_core.attack.expected import expected_round
from rules_core.attack.profile import Profile, changed
from rules_core.fight.state import Fight, Fighter
from rules_core.words import say

Kind = Literal[
    "party_down",
    "party_unarmed",
    "some_unarmed",
    "foes_down",
    "foes_unarmed",
    "party_helpless",
    "foes_unharmed",
    "nobody_harmed",
    "stalemate",
]
_OF_THE_PARTY: tuple[Kind, ...] = ("party_down", "party_unarmed", "some_unarmed", "party_helpless")


class Obstacle(TypedDict):
    kind: Kind
    of_party: bool
    """Whether the party brings it to every fight, whoever the foes are."""
    text: str
    mend: str


def obstacle_before_play(fight: Fight, lang: str) -> Obstacle | None:
    """One that shows without playing the fight."""
    party, foes = _opposed(fight)
    unarmed = [fighter for fighter in party if is_unarmed(fighter, fight.ground is not None)]
    if not party:
        return _worded("party_down", fight, lang)
    if len(unarmed) == len(party):
        return _worded("party_unarmed", fight, lang)
    # Players who call out their own hits do fight, so odds without half of them describe another party.
    if 2 * sum(fighter.side.entry.players for fighter in unarmed) >= len(party):
        return _worded("some_unarmed", fight, lang, unarmed)
    if not foes:
        return _worded("foes_down", fight, lang)
    if all(is_unarmed(foe, fight.ground is not None) for foe in foes):
        return _worded("foes_unarmed", fight, lang)
    return None


def obstacle_after_play(fight: Fight, wins: float, draws: float, lang: str) -> Obstacle | None:
    """The shares of wins and draws decide, since a spell, a critical or a rout may get round a defence."""
    if found := obstacle_before_play(fight, lang):
        return found
    party, foes = _opposed(fight)
    if wins < RAREST:
        if all(fighter.profile.no_actions for fighter in party):
            return _worded("party_helpless", fight, lang)
        if unharmed := _unharmed(foes, party, fight):
            mutual = len(unharmed) == len(foes) and draws > 0.5 and _unharmed(party, foes, fight) == party
            return _worded("nobody_harmed" if mutual else "foes_unharmed", fight, lang, unharmed)
    return _worded("stalemate", fight, lang) if draws > 0.5 else None


def _opposed(fight: Fight) -> tuple[list[Fighter], list[Fighter]]:
    """Those of the party, and of its foes, who are up, on their way or about to rise."""
    team = party_of(fight.encounter)
    able = [each for each in fight.fighters if each.standing or each.absent == "due" or each.will_rise]
    return [each for each in able if each.side.team == team], [
        each for each in able if each.side.team != team
    ]


def _unharmed(targets: list[Fighter], attackers: list[Fighter], fight: Fight) -> list[Fighter]:
    """The targets on which no ordinary hit of any attacker has an effect."""
    armed = {each.profile for each in attackers}
    if fight.ground is not None:
        armed = {changed(each, arms=n) for each in armed for n in range(len(each.entry.arms))}

    def can_be_harmed(target: Profile) -> bool:
        rounds = (expected_round(each, target) for each in armed if each.entry.arms[each.arms].attacks)
        return any(each.damage or each.riders for each in rounds)

    proof = {profile for profile in {each.profile for each in targets} if not can_be_harmed(profile)}
    return [each for each in targets if each.profile in proof]


def _worded(kind: Kind, fight: Fight, lang: str, named: Iterable[Fighter] = ()) -> Obstacle:
    names = list(dict.fromkeys(fighter.entry.name for fighter in named))
    values = {"who": party_name(fight.encounter, lang), "names": joined(names, lang), "count": len(names)}
    return {
        "kind": kind,
        "of_party": kind in _OF_THE_PARTY,
        "text": say(f"odds.obstacle.{kind}", lang, **values),
        "mend": say(f"odds.mend.{kind}", lang),
    }
