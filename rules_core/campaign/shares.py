"""X2: dividing experience among characters and their henchmen."""

from collections.abc import Sequence
from fractions import Fraction

from rules_core.encounter.kinds import Game
from rules_core.encounter.model import Combatant


def shares_of(points: int, party: Sequence[Combatant], game: Game) -> list[int]:
    """What each of them gets, in order. Henchmen who have no character with them share as equals."""
    if all(each.henchman for each in party):
        return [points // len(party) for _ in party]
    if game == "pathfinder":
        share = points // sum(not each.henchman for each in party)
        return [_cohorts_share(share, each, party) if each.henchman else share for each in party]
    # Old-School Essentials counts a retainer as a whole head, and half of that share is lost.
    heads = sum(1 if each.game == "basic" else _part(each) for each in party)
    return [points * _part(each) // heads for each in party]


def _part(member: Combatant) -> Fraction:
    """Half a share for a henchman, and in OSRIC a quarter for a hireling, who has no class."""
    if not member.henchman:
        return Fraction(1)
    is_a_hireling = member.game == "old_school" and [each.level for each in member.classes] == [0]
    return Fraction(1, 4) if is_a_hireling else Fraction(1, 2)


def _cohorts_share(share: int, cohort: Combatant, party: Sequence[Combatant]) -> int:
    return min(share, share * cohort.level // leaders_level(cohort, party))


def leaders_level(cohort: Combatant, party: Sequence[Combatant]) -> int:
    """That of its player's own character, or else the party's highest."""
    characters = [each for each in party if not each.henchman]
    own = [each for each in characters if each.player and each.player == cohort.player]
    return max([1, *(each.level for each in own or characters)])
