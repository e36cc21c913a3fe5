"""Rolling surprise and initiative, and ranking combatants by the result (I1-I5, I7, I9, I10, I12)."""

from collections.abc import Sequence

from rules_core.encounter import limits
from rules_core.encounter.model import Json
from rules_core.fight.roster import refresh
from rules_core.fight.state import Fight, Fighter, Force
from rules_core.fight.targets import aim
from rules_core.order.initiative import NUDGE, SURPRISED, individual_tie_break

Dice = dict[Force | Fighter, int]


def roll_surprise(fight: Fight) -> None:
    if fight.encounter.meeting != "expected" or any(side.entry.surprised for side in fight.sides):
        _catch_unawares(fight)
    if fight.rules.initiative == "individual":
        for fighter in fight.fighters:
            fighter.flat_footed = True
            refresh(fight, fighter)


def _catch_unawares(fight: Fight) -> None:
    encounter = fight.encounter
    sides = [side for side in fight.sides if side.standing]
    may_be = [
        side
        for side in sides
        if encounter.meeting == "chance"
        or (encounter.meeting == "ambush" and side.team != encounter.ambusher)
    ]
    rollers = [side for side in may_be if not side.entry.surprised]
    dice = dict(zip(rollers, fight.cup.each(rollers, "surprise", 6), strict=True)) if rollers else {}
    if rollers or any(side.entry.surprised for side in sides):
        fight.cup.wait()

    for side in sides:
        on = side.entry.surprised_on
        side.surprised = side.entry.surprised or (side in dice and dice[side] <= on)
        if side in dice:
            fight.note(
                "surprise",
                f"I1.{encounter.meeting}",
                side=side.name,
                die=dice[side],
                on=on,
                surprised=side.surprised,
            )
        elif side.surprised:
            fight.note("surprise", "I1.declared", side=side.name, surprised=True)
    fight.surprise = any(side.surprised for side in sides)
    if fight.surprise and all(side.surprised for side in sides):
        end_surprise(fight)
        fight.note("recover", "I3.all")


def end_surprise(fight: Fight) -> None:
    fight.surprise = False
    for side in fight.sides:
        side.surprised = False


def sides_that_roll(fight: Fight, arriving: Sequence[Fighter]) -> list[Force]:
    """I2-I4: each side that is there, except one that surprise alone has placed."""
    if fight.surprise or arriving:
        return _sides_in_contest(fight, arriving)
    for side in fight.sides:
        if not side.standing:
            return _sides_in_contest(fight, arriving)
    return fight.sides


def _sides_in_contest(fight: Fight, arriving: Sequence[Fighter]) -> list[Force]:
    sides = [side for side in fight.sides if side.standing or any(f.side is side for f in arriving)]
    if fight.surprise:
        sides = [side for side in sides if sum(other.surprised == side.surprised for other in sides) > 1]
    return sides


def ask_own_dice(fight: Fight, fighters: Sequence[Fighter]) -> tuple[Dice, dict[Fighter, list[int]]]:
    """I12: a d20 each, and the roll-offs of those whom total and modifier do not part."""
    dice: Dice = dict(zip(fighters, fight.cup.each(fighters, "initiative", 20), strict=True))
    roll_offs: dict[Fighter, list[int]] = {fighter: [] for fighter in fighters}
    level = list(fighters)
    while level:
        alike: dict[tuple[int, ...], list[Fighter]] = {}
        for fighter in level:
            alike.setdefault((dice[fighter], fighter.adjustment, *roll_offs[fighter]), []).append(fighter)
        level = [fighter for group in alike.values() if len(group) > 1 for fighter in group]
        for fighter, die in zip(level, fight.cup.each(level, "roll_off", 20), strict=True):
            roll_offs[fighter].append(die)
    return dice, roll_offs


def set_own_dice(fight: Fight, dice: Dice, roll_offs: dict[Fighter, list[int]], why: str) -> None:
    by_roll_off = sorted(roll_offs, key=lambda fighter: roll_offs[fighter], reverse=True)
    for place, fighter in enumerate(by_roll_off):
        fighter.own_die, fighter.tie_break = dice[fighter], individual_tie_break(fighter.adjustment, place)
    rank(fight, by_roll_off)
    if fight.log is not None:
        rolls = [
            _roll(fighter, dice[fighter]) | {"modifier": fighter.adjustment, "roll_off": roll_offs[fighter]}
            for fighter in sorted(roll_offs, key=lambda fighter: fighter.rank)
        ]
        fight.note("initiative", (why, "I12.order"), rolls=rolls)


def set_side_dice(fight: Fight, sides: list[Force], dice: list[int], why: str) -> None:
    if sides is not fight.sides:
        for side in fight.sides:
            side.die = 0
    highest = 0
    for place, die in enumerate(dice):
        sides[place].die = die
        if die > highest:
            highest = die
    fight.high_die = highest
    if fight.log is not None:
        adjusted = [fighter for fighter in fight.standing if fighter.adjustment and fighter.side.die]
        surprised = [side.name for side in fight.sides if side.surprised]
        _note_dice(fight, dict(zip(sides, dice, strict=True)), adjusted, why, surprised)


def set_dice_of_some(fight: Fight, some: list[Fighter], dice: Dice, why: str) -> None:
    """Their sides roll for them alone, while the rest of the battle keeps its dice."""
    for side in fight.sides:
        if side in dice and all(fighter in some for fighter in fight.standing if fighter.side is side):
            side.die = dice[side]
    fight.high_die = max(side.die for side in fight.sides)
    for fighter in some:
        own = None if fighter.side.die == dice[fighter.side] and not fighter.apart else dice[fighter.side]
        fighter.own_die, fighter.tie_break, fighter.rival, fighter.rolls_afresh = own, 0, None, False
    _note_dice(fight, dice, some, why, [])


def _note_dice(fight: Fight, dice: Dice, scorers: list[Fighter], why: str, surprised: list[str]) -> None:
    rolls = [_roll(side, die) for side, die in sorted(dice.items(), key=lambda item: -item[1])]
    scores = [
        {"name": f.name, "id": f.id, "modifier": f.adjustment, "score": dice[f.side] + f.adjustment}
        for f in scorers
    ]
    reasons = (why, "I2.surprise" if surprised else "I4.die")
    fight.note("initiative", reasons, rolls=rolls, scores=scores, surprised=surprised)


def _roll(roller: Force | Fighter, die: int) -> Json:
    return {"name": roller.name, "die": int(die)} | ({"id": roller.id} if isinstance(roller, Fighter) else {})


def rank(fight: Fight, fighters: Sequence[Fighter]) -> None:
    """Turn dice into scores and places. `high` holds those who reach the highest side die (M4)."""
    high_die = fight.high_die if fight.rules.timing == "phased" else -limits.NUMBER
    for fighter in fighters:
        fighter.score = score = (
            fighter.side.die if fighter.own_die is None else fighter.own_die
        ) + fighter.adjustment
        fighter.rank = fighter.tie_break - score
        fighter.high = score >= high_die
    if fight.surprise:
        for fighter in fighters:
            fighter.high = not fighter.side.surprised
            fighter.rank += SURPRISED * fighter.side.surprised


def roll_pass(fight: Fight, flyer: Fighter) -> None:
    """I10: in a battle that goes on, a pass is placed before, with or after its target."""
    target = aim(fight, flyer, flyer.loadout.single)
    if target is None or target.side is flyer.side:
        return
    individual = fight.rules.initiative == "individual"
    rollers: list[Force | Fighter] = [flyer, target] if individual else [flyer.side, target.side]
    dice = fight.cup.each(rollers, "initiative", 20 if individual else 6)

    lead = dice[0] + flyer.adjustment - dice[1] - target.adjustment
    if individual and not lead:
        lead = flyer.adjustment - target.adjustment or -1
    flyer.rank = target.rank + (-NUDGE if lead > 0 else NUDGE if lead < 0 else 0)
    flyer.high, flyer.score = target.high, dice[0] + flyer.adjustment
    place = "before" if lead > 0 else "after" if lead < 0 else "with"
    fight.note("pass", "I10.pass", flyer, target, place=place, rolls=list(map(_roll, rollers, dice)))
