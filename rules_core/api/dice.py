"""The plain dice roller. The page gives each roll a seed, so no fight's own dice are moved."""

from random import Random
from typing import TypedDict

from rules_core.encounter import limits, values
from rules_core.encounter.dice import Dice, parse_dice
from rules_core.encounter.model import Json
from rules_core.fight.dice import roll
from rules_core.narration.wording import minus
from rules_core.words import say


class Rolled(TypedDict):
    total: int
    faces: list[int]
    working: str
    text: str


def roll_dice(request: Json) -> Rolled:
    dice = parse_dice(values.text(request["dice"]))
    draw = Random(values.whole(request["seed"], 0, limits.SEED)).random
    faces = [roll(draw, Dice((sides,))) for sides in dice.pool]
    total = dice.total(sum(faces))
    working = f"{dice} [{', '.join(map(minus, faces))}]" if faces and faces != [total] else str(dice)
    text = say("dice.rolled", request["lang"], dice=working, total=minus(total))
    return {"total": total, "faces": faces, "working": working, "text": text}


OPS = {"roll": roll_dice}
