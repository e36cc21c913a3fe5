"""X1: the experience that a defeated creature or a treasure is worth."""

from fractions import Fraction
from typing import Literal, NamedTuple

from rules_core.encounter import limits
from rules_core.encounter.dice import HitDice
from rules_core.encounter.kinds import Game
from rules_core.encounter.known import row_reached, table
from rules_core.encounter.known.spells import powers_of
from rules_core.encounter.model import Combatant
from rules_core.formats.treasure import value_in_gold
from rules_core.words import say


class Worth(NamedTuple):
    points: int
    basis: Literal["stated", "cr", "hit_dice", "unknown"]
    """Going by `hit_dice` is a ruling, to be shown as an estimate. `unknown` has no points."""


def worth(creature: Combatant, max_hp: int) -> Worth:
    """One creature of the entry, which had `max_hp` hit points when it was unhurt."""
    if creature.xp:
        return Worth(creature.xp.points + creature.xp.per_hit_point * max_hp, "stated")
    if creature.cr is not None:
        return Worth(_by_challenge(creature.cr), "cr")
    if creature.hd:
        row = _row(creature.hd)
        points = row["base"] + row["special"] * _special_abilities(creature) + row["per_hit_point"] * max_hp
        return Worth(points, "hit_dice")
    return Worth(0, "unknown")


def experience_for(treasure: str, game: Game) -> int:
    """A point for each gold piece, except in Pathfinder."""
    return 0 if game == "pathfinder" else value_in_gold(treasure)


def treasure_line(treasure: str, points: int, lang: str) -> str:
    text = say("campaign.treasure", lang, text=treasure)
    return say("campaign.award_line", lang, text=text, points=f"{points:,}") if points else text


def _by_challenge(cr: Fraction) -> int:
    if cr < 1:
        return 5 * round(400 * cr / 5)
    doublings, is_even = divmod(int(cr) - 1, 2)
    return min((600 if is_even else 400) << doublings, limits.EXPERIENCE)


def _row(hd: HitDice) -> dict[str, int]:
    dice = 0 if hd.count == 1 and hd.plus < -1 else hd.count + (hd.plus > 0)
    row: dict[str, int] = row_reached(table("experience")["by_hit_dice"], dice)
    return row


def _special_abilities(creature: Combatant) -> int:
    """A ghoul's paralysis is one ability, although both its claws and its bite carry it."""
    riders = {attack.on_hit for arms in creature.arms for attack in arms.attacks if attack.on_hit}
    powers = powers_of(creature, "old_school")
    return len(riders) + sum(not (power.by_name or power.item) for power in powers)
