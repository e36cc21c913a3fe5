"""Rolling surprise and initiative, and ranking combatants by the result (I1-I5, I7, I9, I10, I12)."""

from collections.abc import Sequence
from dataclasses import dataclass
from operator import attrgetter

from rules_core.encounter import limits
from rules_core.fight.dice import DiceSource
from rules_core.fight.events import Details, Roll, Score
from rules_core.fight.resolve.targets import choose_target
from rules_core.fight.state import Fight, Fighter, FightingSide, Roller
from rules_core.fight.steps import QuietStep, Step
from rules_core.order.initiative import NUDGE, SURPRISED, adjustment, individual_tie_break

OwnDice = dict[Fighter, list[int]]
"""Each one's d20, and then its roll-offs."""


class Surprise(Step[dict[FightingSide, int]]):
    __slots__ = ()

    def ask(self, fight: Fight, dice: DiceSource) -> dict[FightingSide, int]:
        meeting, rollers, declared = fight.encounter.meeting, [], False
        for side in fight.sides:
            if side.strength and side.entry.surprised:
                declared = True
            elif side.strength and meeting != "expected":
                rollers += [side] if meeting == "chance" or side.team != fight.encounter.ambusher else []
        if not (rollers or declared):
            return {}
        rolled = dict(zip(rollers, dice.each("surprise", rollers, 6), strict=True))
        dice.wait("round")
        return {side: rolled.get(side, 0) for side in fight.sides if side.strength}

    def apply(self, fight: Fight, result: dict[FightingSide, int]) -> None:
        if (ground := fight.ground) is not None and fight.log is not None:
            width = Details(abreast=abreast) if (abreast := ground.terrain.abreast) else Details()
            fight.note("ground", "G1.places", **Details(feet=ground.distance) | width)
        for side, die in result.items():
            on, why = side.entry.surprised_on, f"I1.{fight.encounter.meeting}"
            side.surprised = side.entry.surprised or 0 < die <= on
            fight.surprise |= side.surprised
            if die:
                fight.note("surprise", why, side=side.name, die=die, on=on, surprised=side.surprised)
            elif side.surprised:
                fight.note("surprise", "I1.declared", side=side.name, surprised=True)
        if fight.surprise and all(side.surprised for side in result):
            end_surprise(fight)
            fight.note("recover", "I3.all")
        if fight.rules.initiative == "individual":
            for fighter in fight.fighters:
                fighter.change(flat_footed=True)
        fight.stage = "initiative"


def end_surprise(fight: Fight) -> None:
    fight.surprise = False
    for side in fight.sides:
        side.surprised = False


def adjustment_of(fighter: Fighter) -> int:
    """An archer who is casting does without its Dexterity (I5)."""
    profile, order = fighter.profile, fighter.turn.order
    if fighter.spell or (order and order.do == "cast"):
        return adjustment(profile.entry, profile.rules, missile=False)
    return profile.adjustment


def sides_that_roll(fight: Fight, arriving: Sequence[Fighter]) -> list[FightingSide]:
    """Each side that is there, except one that surprise alone has placed (rules I2-I4)."""
    sides = []
    for side in fight.sides:
        if side.strength or side in map(attrgetter("side"), arriving):
            sides.append(side)
    return _not_placed_by_surprise(sides) if fight.surprise else sides


def _not_placed_by_surprise(sides: list[FightingSide]) -> list[FightingSide]:
    return [side for side in sides if sum(other.surprised == side.surprised for other in sides) > 1]


def ask_own_dice(dice: DiceSource, fighters: Sequence[Fighter]) -> OwnDice:
    """A d20 each, and the roll-offs of those whom total and modifier do not part (rule I12)."""
    rolled = {f: [die] for f, die in zip(fighters, dice.each("initiative", fighters, 20), strict=True)}
    level = list(fighters)
    while level:
        alike: dict[tuple[int, ...], list[Fighter]] = {}
        for fighter in level:
            alike.setdefault((fighter.profile.adjustment, *rolled[fighter]), []).append(fighter)
        level = [fighter for group in alike.values() if len(group) > 1 for fighter in group]
        for fighter, die in zip(level, dice.each("roll_off", level, 20), strict=True):
            rolled[fighter].append(die)
    return rolled


def set_own_dice(fight: Fight, rolled: OwnDice, why: str) -> None:
    by_roll_off = sorted(rolled, key=lambda fighter: rolled[fighter][1:], reverse=True)
    for place, fighter in enumerate(by_roll_off):
        fighter.initiative.own_die = rolled[fighter][0]
        fighter.initiative.tie_break = individual_tie_break(fighter.profile.adjustment, place)
    rank(fight, by_roll_off)
    if fight.log is not None:
        rolls = [
            Roll(
                name=f.name, die=rolled[f][0], id=f.id, modifier=f.profile.adjustment, roll_off=rolled[f][1:]
            )
            for f in sorted(rolled, key=lambda fighter: fighter.initiative.precedence)
        ]
        fight.note("initiative", (why, "I12.order"), rolls=rolls)


def set_side_dice(fight: Fight, sides: list[FightingSide], dice: list[int], why: str) -> None:
    for side in fight.sides:
        side.die = 0
    fight.high_die = 0
    for place, die in enumerate(dice):
        sides[place].die = die
        if die > fight.high_die:
            fight.high_die = die
    if fight.log is not None:
        adjusted = [f for f in fight.standing if f.profile.adjusts and adjustment_of(f) and f.side.die]
        surprised = [side.name for side in fight.sides if side.surprised]
        _note_dice(fight, dict(zip(sides, dice, strict=True)), adjusted, why, surprised)


def set_dice_of_some(fight: Fight, some: list[Fighter], dice: dict[FightingSide, int], why: str) -> None:
    """Their sides roll for them alone, while the rest of the battle keeps its dice."""
    for side in fight.sides:
        if side in dice and all(fighter in some for fighter in fight.standing if fighter.side is side):
            side.die = dice[side]
    fight.high_die = max(side.die for side in fight.sides)
    for fighter in some:
        die = dice[fighter.side]
        place_afresh(fighter, None if fighter.side.die == die and not fighter.apart else die)
    _note_dice(fight, dice, some, why, [])


def place_afresh(fighter: Fighter, own_die: int | None) -> None:
    place = fighter.initiative
    place.own_die, place.tie_break, place.rival, place.rolls_afresh = own_die, 0, None, False


def _note_dice(
    fight: Fight, dice: dict[FightingSide, int], scorers: list[Fighter], why: str, surprised: list[str]
) -> None:
    rolls = [_roll(side, die) for side, die in sorted(dice.items(), key=lambda item: -item[1])]
    scores = [
        Score(name=f.name, id=f.id, modifier=adjustment_of(f), score=dice[f.side] + adjustment_of(f))
        for f in scorers
    ]
    reasons = (why, "I2.surprise" if surprised else "I4.die")
    fight.note("initiative", reasons, rolls=rolls, scores=scores, surprised=surprised)


def _roll(roller: Roller, die: int) -> Roll:
    if isinstance(roller, Fighter):
        return {"name": roller.name, "die": die, "id": roller.id}
    return {"name": roller.name, "die": die}


def rank(fight: Fight, fighters: Sequence[Fighter]) -> None:
    """Turn dice into scores and places. `high` holds those who reach the highest side die (M4)."""
    high_die = fight.high_die if fight.rules.timing == "phased" else -limits.NUMBER
    for fighter in fighters:
        place = fighter.initiative
        score = fighter.side.die if place.own_die is None else place.own_die
        if fighter.profile.adjusts:
            score += adjustment_of(fighter)
        place.score = score
        place.precedence = place.tie_break - score
        place.high = score >= high_die
        if fight.surprise:
            place.high = not fighter.side.surprised
            place.precedence += SURPRISED * fighter.side.surprised


@dataclass(slots=True, eq=False)
class Approach(QuietStep):
    """I10: in a battle that goes on, one who makes a pass picks its target, and then rolls against it."""

    flyer: Fighter

    def apply(self, fight: Fight, result: None) -> None:
        flyer, order = self.flyer, self.flyer.turn.order
        if flyer.standing and (order is None or order.do not in ("withdraw", "hold", "cast")):
            flyer.initiative.tied = False
            if choose_target(fight, flyer, flyer.loadout.single):
                fight.steps.append(Pass(flyer))


@dataclass(slots=True, eq=False)
class Pass(Step[list[tuple[Roller, int]]]):
    """The roll only places it before, with or after its target."""

    flyer: Fighter

    def ask(self, fight: Fight, dice: DiceSource) -> list[tuple[Roller, int]]:
        flyer, target = self.flyer, self.flyer.target
        if target is None or target.side is flyer.side or not flyer.standing:
            return []
        individual = fight.rules.initiative == "individual"
        rollers: list[Roller] = [flyer, target] if individual else [flyer.side, target.side]
        return list(zip(rollers, dice.each("initiative", rollers, 20 if individual else 6), strict=True))

    def apply(self, fight: Fight, result: list[tuple[Roller, int]]) -> None:
        flyer, target = self.flyer, self.flyer.target
        if not result or target is None:
            return
        edge = adjustment_of(flyer) - adjustment_of(target)
        lead = result[0][1] - result[1][1] + edge
        if fight.rules.initiative == "individual" and not lead:
            lead = edge or -1
        own, theirs = flyer.initiative, target.initiative
        own.precedence = theirs.precedence + (-NUDGE if lead > 0 else NUDGE if lead < 0 else 0)
        own.high, own.score = theirs.high, result[0][1] + adjustment_of(flyer)
        fight.note(
            "pass",
            "I10.pass",
            flyer,
            target,
            place="before" if lead > 0 else "after" if lead < 0 else "with",
            rolls=[_roll(*each) for each in result],
        )
