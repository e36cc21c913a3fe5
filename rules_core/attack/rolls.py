"""The dice of one blow, in the order in which they are rolled. These only ask, and change nothing."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Literal, Protocol

from rules_core.attack.checks import Check
from rules_core.attack.d20 import D20, AttackRoll, Called, lands, rerolled
from rules_core.attack.matchup import DamageRoll, Matchup
from rules_core.encounter.dice import Dice

Purpose = Literal[
    "surprise", "initiative", "roll_off", "round",
    "attack", "confirm", "concealment", "damage", "extra", "strike", "hit", "critical", "outcome",
    "spell", "concentration", "casting", "move", "power", "count", "recharge", "resistance", "turning",
    "save", "manoeuvre", "effect", "duration", "morale", "dispel", "option", "grapple",
]  # fmt: skip


class Asker(Protocol):
    """Where a blow gets its dice: the seed, a script, a person, or every face in turn for the odds."""

    by_hand: bool

    def d20(self, purpose: Purpose, matchup: Matchup) -> D20: ...

    def check(self, purpose: Purpose, check: Check) -> D20: ...

    def faces(self, purpose: Purpose, dice: Dice | None, multiplier: int = 1) -> int | Called: ...

    def choose(self, purpose: Purpose, options: Sequence[str]) -> int: ...


def roll_to_hit(matchup: Matchup, ask: Asker) -> AttackRoll:
    """Roll a blow's own d20, and any dice for a reroll, a miss chance or a critical."""
    if matchup.needs_no_die:
        return strike_the_helpless(1, ask)
    die = ask.d20("attack", matchup)
    if type(die) is int and die <= matchup.ordinary:
        return int(die > matchup.misses), die, None, (), None
    set_aside = None
    if matchup.blow.reroll:
        die, set_aside = reroll(matchup, ask, die)
    lost, veil = concealment(matchup, ask) if matchup.hits(die) else (True, None)
    if lost or not matchup.threatened_by(die):
        return int(not lost), die, set_aside, (), veil
    if matchup.criticals == "doubling":
        multiplier, further = double(matchup, ask, die)
        return multiplier, die, set_aside, further, veil
    confirmed, further = confirm(matchup, ask, die)
    return matchup.blow.attack.multiplier if confirmed else 1, die, set_aside, further, veil


def strike_the_helpless(hits: int, ask: Asker) -> AttackRoll:
    """There is no die to wait for, so a person is asked whether to go ahead."""
    ask.choose("strike", ("strike",))
    return hits, Called(0, "hit", hits), None, (), None


def concealment(matchup: Matchup, ask: Asker) -> tuple[bool, D20 | None]:
    """Whether a miss chance takes what would have landed, and its die."""
    if not matchup.miss_chance:
        return False, None
    check = Check(matchup.miss_chance, sides=100)
    die = ask.check("concealment", check)
    return check.passes(die), die


def reroll(matchup: Matchup, ask: Asker, first: D20) -> tuple[D20, D20 | None]:
    """A called result has had its reroll."""
    if isinstance(first, Called):
        return first, None
    return rerolled(first, ask.d20("attack", matchup), matchup.blow.reroll)


def confirm(matchup: Matchup, ask: Asker, die: D20) -> tuple[bool, list[D20]]:
    """Roll to confirm a threat (rule A4). A critical that was called out needs no more dice."""
    if isinstance(die, Called):
        return True, []
    second = ask.d20("confirm", matchup)
    return lands(second, matchup.needs), [second]


def double(matchup: Matchup, ask: Asker, die: D20) -> tuple[int, list[D20]]:
    """A natural 20's multiplier: 2, and one more for each further 20 (rule A5)."""
    further: list[D20] = []
    while die == 20:
        die = ask.d20("confirm", matchup)
        further.append(die)
    return max(2, len(further) + 1), further


def roll_damage(matchup: Matchup, multiplier: int, ask: Asker) -> DamageRoll:
    dice = matchup.dice
    if matchup.asks_damage:
        face = ask.faces("damage", dice, multiplier)
        if multiplier == 1 and face in matchup.by_face:
            return matchup.by_face[face]
    else:
        face = dice.most_faces if dice else 0
    faces: tuple[int, ...] = ()
    called = None
    if dice is None or isinstance(face, Called):
        called = int(face)
    else:
        faces = (face,)
        while len(faces) < multiplier and len(faces) < matchup.rolls(multiplier)[0]:
            further = ask.faces("damage", dice, multiplier)
            if isinstance(further, Called):
                # A total that is called out is the whole of a critical.
                faces, called = (), further.value
                break
            faces += (further,)
    extras: tuple[int, ...] = ()
    for extra in matchup.extras:
        extras += (extra.dice.maximum if matchup.automatic else roll_total("extra", extra.dice, ask),)
    whole = _added_up(matchup, multiplier, faces, called, extras)
    if multiplier == 1 and faces and not extras:
        matchup.by_face[face] = whole
    return whole


@lru_cache(maxsize=8192)
def _added_up(
    matchup: Matchup, multiplier: int, faces: tuple[int, ...], called: int | None, extras: tuple[int, ...]
) -> DamageRoll:
    """A hit's damage from the weapon's faces, or from a total that was `called` out, and its extras."""
    rolled, doubling = called or 0, 1
    if faces and matchup.dice is not None:
        rolled = sum(map(matchup.dice.total, faces)) + matchup.damage_modifier * len(faces)
        doubling = matchup.rolls(multiplier)[1]
    sneak = sum(max(0, total) for total, extra in zip(extras, matchup.extras, strict=True) if extra.precise)
    damage = matchup.weapon_damage(rolled, doubling, not faces, sneak) if faces or rolled else 0
    return damage + sum(map(matchup.extra_damage, matchup.extras, extras)), faces, rolled, doubling, extras


def roll_total(purpose: Purpose, dice: Dice, ask: Asker) -> int:
    face = ask.faces(purpose, dice)
    return face.value if isinstance(face, Called) else dice.total(face)
