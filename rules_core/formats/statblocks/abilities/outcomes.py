"""From words to effects: the save that is asked for, and what befalls one who fails it."""

import re

from rules_core.encounter import parse_dice
from rules_core.encounter.known.names import key_for
from rules_core.encounter.model import Json
from rules_core.errors import InputError
from rules_core.formats.nouns import NUMBER, number_of
from rules_core.formats.statblocks.damage import ABILITY, ENERGY, FEET, RANGE, damage_type

ROLL = r"(?<![\w.-])(?:\d{0,3}d\d{1,3}(?:[-+]\d{1,3}(?![\dd]))?|\d{1,2}-\d{1,3}(?!-))"
AMOUNT = rf"(?:{ROLL}|(?<![\w.+-])\d{{1,3}}\b)"
ALL_WHO_LOOK: Json = {"aura": True, "affects_again": "always", "range": 30}
"""Pathfinder's usual gaze, which falls on every foe within 30 feet in each round."""
_ONE_SQUARE = 5
CONDITIONS = {
    "paralysed": r"paraly[sz]",
    "petrified": r"petrif|to stone",
    "asleep": r"\b(?:a?sleep|slumber)",
    "unconscious": r"unconscious",
    "reeling": r"\bstun(?:s|ned|ning)?\b",
    "panicked": r"\bpanic",
    "frightened": r"\bfrightened|\bflees? in (?:terror|fear)",
    "shaken": r"\bshaken",
    "sickened": r"\bsicken",
    "nauseated": r"\bnausea",
    "blinded": r"\bblind(?:s|ed|ness)?\b",
    "dazed": r"\bdazed?\b",
    "confused": r"\bconfus",
    "staggered": r"\bstaggered",
    "slowed": r"\bslow(?:ed)?\b",
    "charmed": r"\bcharm",
    "fatigued": r"\bfatigue",
}
_CONDITION = re.compile(
    "|".join(f"(?P<{key}>{pattern})" for key, pattern in CONDITIONS.items()), re.IGNORECASE
)
_DURATION = re.compile(rf"({AMOUNT}) ?(rounds?|rds?|turns?|minutes?|hours?|days?)\b|permanent", re.IGNORECASE)
_BONUS_SAVE = r"\b(Fort|Ref|Will)(?:itude|lex)?\b\.?"
_VERSUS = re.compile(
    r"sav(?:e|es|ing(?: throws?)?)\b(?: at [-+]\d)? (?:vs\.?|v\.|versus|against) (?:dragon )?([a-z]+)",
    re.IGNORECASE,
)
_MODIFIER = re.compile(
    r"(?<![\w)])([-+]\d)\b(?: bonus| penalty)?(?: to| on)?(?: the)? (?:sav|poison)"
    r"|\bsav[^.;]{0,30}?(?<!\d)([-+]\d)\b|poison \(([-+]\d)\)",
    re.IGNORECASE,
)
_COLUMNS = {"paral": "paralysis", "petri": "petrify", "turn": "petrify", "rod": "wands"}
_LOSS = re.compile(
    rf"({AMOUNT}) (?:points? |pts?\.? )?(?:of )?(?:temporary |permanent )?({ABILITY})"
    r"(?!-| (?:mod|bonus|penalty|check))",
    re.IGNORECASE,
)
_HARM = re.compile(
    rf"({ROLL})(?: (?:points? of |hp )?(?:({ENERGY})\b(?! level)"
    rf"|(?!{ABILITY})(?:\w+ )?(?:damage|dmg)\b)|(?= ?(?:[,;)]|$)))",
    re.IGNORECASE,
)
_AND_ALSO = re.compile(r"(?: energy)?(?: damage)?,? (?:plus|and|\+) ")
_WITHIN = re.compile(rf"(?:\bwithin |^[^.(]*\((?:[^()]*[,;] )?)(\d{{1,4}})[ -]?{FEET}")
_SHAPES = {"cloud": "cone", "radius": "burst", "spread": "burst", "円錐": "cone", "直線": "line"}
_SHAPE = "|".join(("cone", "line", "burst", *_SHAPES))
_AREA = re.compile(
    rf"(?P<feet>\d{{1,3}})[ -]?{FEET}[ -]?(?:long |の|by \d+[ -]?{FEET} )?(?P<shape>{_SHAPE})"
    rf"|\b(?P<shape_first>{_SHAPE})\b(?:[^.;\d]{{0,25}}\d{{1,3}}[ -]?{FEET} wide){{0,2}}[^.;\d]{{0,25}}"
    rf"(?P<feet_last>\d{{1,3}})[ -]?{FEET}(?! wide)",
    re.IGNORECASE,
)
"""`30-ft. cone`, or `a cloud 40' wide and 50' long`."""
_LEVELS = re.compile(rf"\b(\d*d\d|{NUMBER}) (?:negative |energy |experience |life )*levels?\b", re.IGNORECASE)
_DEATH = re.compile(
    r"(?<!not save )\bor (?:die|be (?:killed|slain))\b|\bcauses? (?:\w+ )?death\b"
    r"|\b(?<!non-)(?:lethal|deadly|fatal)\b",
    re.I,
)


def dice(text: str) -> str:
    try:
        return str(parse_dice(text))
    except InputError:
        # The encounter reader will refuse it by name, and it will go to the notes.
        return text


def dc_in(text: str) -> int | None:
    found = re.search(r"(?:\bDC|難易度):? ?(\d{1,2})\b", text)
    return int(found[1]) if found else None


def save_in(text: str, usual: str = "") -> Json | None:
    """The save that is asked for, with nothing yet to follow it. `usual` is the column if none is named."""
    dc, save = dc_in(text), dict[str, object]()
    near_dc = rf"{_BONUS_SAVE}(?: sav\w+(?: throw)?)? \(?DC|DC ?\d+ {_BONUS_SAVE}"
    if dc and (found := re.search(near_dc, text, re.IGNORECASE) or re.search(_BONUS_SAVE, text)):
        save["save"] = found[found.lastindex or 1].lower()
    elif found := _VERSUS.search(text):
        word = found[1].lower()
        usual = next(
            (key for start, key in _COLUMNS.items() if word.startswith(start)), key_for("save", word) or usual
        )
    if not (save or usual):
        return None
    save.setdefault("save", usual)
    if dc:
        save["dc"] = dc
    elif found := _MODIFIER.search(text):
        save["modifier"] = int(found[found.lastindex or 1])
    return save


def rounds_in(text: str, is_pathfinder: bool) -> Json:
    """`{"rounds": …}`, or nothing if it is not said or outlasts any fight."""
    found = _DURATION.search(text)
    unit = (found[2] or "").lower() if found else ""
    if not found or not unit or unit.startswith(("hour", "day")):
        return {}
    # An old-school round is a minute, and its turn is ten.
    times = 10 if unit.startswith("minute" if is_pathfinder else "turn") else 1
    if found[1].isdigit():
        return {"rounds": int(found[1]) * times}
    return {"rounds": dice(found[1]) if times == 1 else dice(f"({dice(found[1])})x{times}")}


def has_duration(text: str) -> bool:
    return bool(_DURATION.search(text))


def losses_in(text: str) -> list[Json]:
    losses: list[Json] = []
    for found in _LOSS.finditer(text):
        is_drain = "permanent" in found[0] or re.match(r" drain", text[found.end() :], re.IGNORECASE)
        loss = {"ability": found[2][:3].lower(), "points": dice(found[1])}
        losses.append(loss | {"permanent": True} if is_drain else loss)
    return losses


def damage_in(text: str) -> list[Json]:
    """The first roll that is damage, and not a number of rounds, with any that "plus" or "and" adds to it."""
    effects: list[Json] = []
    end = 0
    for found in _HARM.finditer(text):
        if effects and not _AND_ALSO.fullmatch(text, end, found.start()):
            break
        kind, end = damage_type(found[2] or ""), found.end()
        effects.append({"damage": dice(found[1]), **({"type": kind} if kind else {})})
    return effects


def crushing_in(text: str) -> tuple[list[Json], bool]:
    """The damage in `(2d6+4 plus 1d6 fire)`, and whether that is all that the brackets hold."""
    parts = re.split(r" (?:plus|and) ", re.sub(r"^ ?\((?:[a-z ]+, )?|\)$", "", text))
    found = [
        damage_in(re.sub(r" (?:bludgeoning|piercing|slashing)\b", "", part)) or losses_in(part)
        for part in parts
    ]
    return as_physical([each for part in found for each in part]), all(found)


def as_physical(effects: list[Json]) -> list[Json]:
    """Damage of no type is that of claws or coils, so damage reduction counts against it."""
    return [each | {"physical": True} if list(each) == ["damage"] else each for each in effects]


def area_in(text: str) -> Json:
    """`{"area": …}`, or nothing. A cloud fills the space before the creature, as a cone does."""
    found = _AREA.search(text)
    if not found:
        return {}
    shape, feet = (found["shape"] or found["shape_first"]).lower(), int(found["feet"] or found["feet_last"])
    return {"area": {_SHAPES.get(shape, shape): feet}} if feet else {}


def usual_catch(area: Json) -> str:
    """How many an area is taken to catch where there is no ground."""
    return "1" if max(area.values()) <= _ONE_SQUARE else "1d4" if "line" in area else "1d4+1"


def range_in(text: str) -> Json:
    """`{"range": …}` for `range 30 feet`, `within 10'` or an aura's `(30 ft., DC 15)`; otherwise nothing."""
    found = RANGE.search(text) or _WITHIN.search(text)
    return {"range": int(found[1])} if found else {}


def levels_in(text: str) -> int | str | None:
    found = _LEVELS.search(text)
    return found and (dice(found[1]) if re.search(r"d\d", found[1]) else number_of(found[1]))


def condition_in(text: str, is_pathfinder: bool) -> list[Json]:
    found = _CONDITION.search(text)
    if not found:
        return []
    return [
        {
            "condition": found.lastgroup,
            **({} if found.lastgroup == "petrified" else rounds_in(text, is_pathfinder)),
        }
    ]


def effects_in(text: str, is_pathfinder: bool) -> list[Json]:
    if _DEATH.search(text):
        return [{"slay": True}]
    drain = [{"drain": levels}] if (levels := levels_in(text)) else []
    return damage_in(text) + losses_in(text) + drain + condition_in(text, is_pathfinder)


def the_saving_sentence(text: str) -> str:
    """Of a description, the sentence with the save in it: others tell of cures and exceptions."""
    sentences = re.split(r"(?<!\bvs)(?<!\bft)(?<!\bFort)\. (?=[A-Z])", text)
    return next((each for each in sentences if dc_in(each) or _VERSUS.search(each)), "")


def spared_in(text: str) -> Json:
    is_said = re.search(
        r"\b(?:elves|elf)\b[^.]{0,50}(?:immune|unaffected)|(?:not|n't|non)[^.]{0,12}\bel(?:f|ves)", text, re.I
    )
    return {"spares": ["elf"]} if is_said else {}


def tags_in(text: str) -> Json:
    patterns = {
        "mind": "mind-affecting",
        "fear": r"\bfear\b",
        "poison": "poison effect",
        "death": "death effect",
    }
    tags = [tag for tag, pattern in patterns.items() if re.search(pattern, text, re.IGNORECASE)]
    return {"tags": tags} if tags else {}
