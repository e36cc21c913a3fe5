"""What bears on where a creature stands and whom it reaches: its speeds, size, reach and ranges."""

import re
from typing import NamedTuple

from rules_core.encounter.model import Json
from rules_core.formats.drafts import Draft
from rules_core.formats.nouns import singular
from rules_core.formats.statblocks.blocks import Block
from rules_core.formats.statblocks.damage import FEET

_WAYS = (
    r"fl(?:y(?:ing)?|ight)?|sw(?:im(?:ming)?)?|burrow(?:ing)?|br|cl(?:imb(?:ing)?)?|jp|wb|jet"
    "|飛行|水泳|登攀|穴掘り"
)
_SPEED = re.compile(
    rf"(?:(?<![a-z])(?P<before>{_WAYS})\.?:? ?)?\(?(?P<number>\d{{1,4}}) ?(?P<unit>\"|''|{FEET}|sq\w*)?"
    rf"(?: ?\((?P<bracket>\d{{1,4}}) ?{FEET}?\))?(?: ?\(?(?:when )?(?P<after>{_WAYS})\b(?!\.?:? ?\d))?",
    re.IGNORECASE,
)
"""One speed: `12"`, `120' (40')`, `fly 60 ft.` or `180ft flying`."""
_IN_ARMOUR = re.compile(rf" ?[(;,] ?(\d{{1,3}}) ?{FEET} (?:in|with) armou?r\b")
_FEET_IN_A_SQUARE = 5
_FEET_IN_AN_INCH = 10
_ROUNDS_OF_OTHER_GAMES = 3
"""An AD&D creature moves three times as far in its round, as a Basic one does in a turn of exploring."""
_FASTEST_SHORT_ROUND = 60
_OTHER_SIZE_NAMES = {
    "tiny": "fine diminutive t 極小 微小 超小型",
    "small": "s 小型",
    "medium": "m man 中型",
    "large": "l 大型",
    "huge": "h 超大型",
    "gargantuan": "g 巨大",
    "colossal": "超巨大",
}
_SIZES = {name: size for size, names in _OTHER_SIZE_NAMES.items() for name in (size, *names.split())}
_SECOND_RANK = 10


class _Speed(NamedTuple):
    way: str
    """`fly`, another way of moving, or empty on foot."""
    feet: int
    end: int


def read_speeds(block: Block, draft: Draft) -> None:
    """`move` and `fly`, in the feet a round of the creature's own game."""
    field = block.find("move")
    speeds = _speeds(field.value[:200], draft) if field else []
    if not field or not speeds:
        return
    first = speeds[0]
    armoured = _IN_ARMOUR.match(field.value, first.end)
    draft.combatant["move"] = int(armoured[1]) if armoured else first.feet
    if flight := next((each for each in speeds if each.way == "fly"), None):
        draft.combatant["fly"] = flight.feet
    if not first.way and _SPEED.match(field.value) and not field.value[first.end :].strip(" .)"):
        draft.used(field.value)
        block.take("move")


def _speeds(text: str, draft: Draft) -> list[_Speed]:
    speeds: list[_Speed] = []
    in_inches = False
    for found in _SPEED.finditer(text):
        gap = text[speeds[-1].end if speeds else 0 : found.start()].strip()
        if not speeds and re.search(r"[^\W\d]{3}", gap) and not found["unit"]:
            break
        in_inches = in_inches or _is_in_inches(found, draft)
        way = (found["before"] or found["after"] or "").lower()
        feet = _feet(found, in_inches, draft, is_first=not speeds)
        if gap == "/" and in_inches and not way:
            # AD&D prints flight after one slash, and swimming after two.
            way = "fly"
            draft.guess("flies", text=text, feet=feet)
        speeds.append(_Speed("fly" if way.startswith(("fl", "飛")) else way, feet, found.end()))
    return speeds


def _is_in_inches(found: re.Match[str], draft: Draft) -> bool:
    if found["unit"] or draft.game == "pathfinder":
        return found["unit"] in ('"', "''")
    number = int(found["number"])
    is_small = number < 30 and (number % 10 != 0 or draft.armour == "descending")
    return 0 < number < 50 and (number % 5 != 0 or is_small)


def _feet(found: re.Match[str], in_inches: bool, draft: Draft, is_first: bool) -> int:
    number, unit = int(found["number"]), (found["unit"] or "").lower()
    if unit.startswith("sq"):
        return number * _FEET_IN_A_SQUARE
    if found["bracket"] and draft.game != "basic_fantasy" and int(found["bracket"]) * 3 == number:
        return number if draft.game == "old_school" else int(found["bracket"])
    feet = number * _FEET_IN_AN_INCH if in_inches else number
    if draft.game == "old_school":
        # The games whose armour class ascends have short rounds.
        is_short = not in_inches and draft.armour == "ascending" and feet <= _FASTEST_SHORT_ROUND
        feet *= _ROUNDS_OF_OTHER_GAMES if is_short else 1
    elif in_inches or (draft.game == "basic" and feet % 30 == 0 and "(" not in found[0]):
        feet = round(feet / _ROUNDS_OF_OTHER_GAMES)
    if is_first and feet != number and not (in_inches and unit and draft.game == "old_school"):
        draft.guess("move", text=found[0].strip(), feet=feet)
    return feet


def size_named(text: str) -> str | None:
    """The size in `Large`, `L (9' tall)`, `man-sized` or `CE Large giant`."""
    words = re.findall(r"[^\W\d]+", text[:40].lower().replace("サイズ", " "))
    return next((_SIZES[word] for word in words[:3] if word in _SIZES), None)


def read_size_and_reach(block: Block, draft: Draft) -> None:
    """Call it once the attacks are read."""
    if (stated := block.find("size") or block.find("type")) and (size := size_named(stated.value)):
        draft.combatant["size"] = size
    for field in block.fields:
        if field.kind == "space" and re.search("reach|間合い", field.label, re.IGNORECASE):
            _read_reach(field.value, draft)


def _read_reach(text: str, draft: Draft) -> None:
    """`10 ft.`, `5 ft. (10 ft. with bite)`, or 3.5's space and reach together, `10 ft./5 ft.`."""
    usual, _, exceptions = text[:200].partition(")")[0].partition("(")
    feet = re.findall(r"\d{1,3}", usual)
    others = re.findall(r"(\d{1,3})(\D+)", exceptions)
    for attack in draft.attacks():
        own = [number for number, limbs in others if is_named(attack, limbs)] or feet[-1:]
        if own and int(own[0]) >= _SECOND_RANK and not {"rate", "thrown"} & set(attack):
            attack["reach"] = True
    for number, limbs in others:
        if int(number) >= _SECOND_RANK and not any(is_named(attack, limbs) for attack in draft.attacks()):
            draft.mark_unplayed(f"reach {number}{limbs}".strip(" ,)"))


def is_named(attack: Json, text: str) -> bool:
    """Whether the text speaks of this attack: "with tail" does of a tail slap."""
    words = re.findall(r"[a-z]{3,}", attack.get("name", "").lower())
    words = words[-2:-1] if words[-1:] in (["slap"], ["slaps"]) else words[-1:]
    return any(re.search(rf"\b{singular(word)}", text, re.IGNORECASE) for word in words)
