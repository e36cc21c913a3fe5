"""What one attack does: `1d8+5/19-20/×3 plus 1d6 fire and grab`, or `2-8 + poison`."""

import re

from rules_core.encounter import parse_dice
from rules_core.encounter.kinds import DAMAGE_TYPES
from rules_core.encounter.known.names import key_for
from rules_core.encounter.model import Json
from rules_core.errors import InputError
from rules_core.formats.drafts import Draft
from rules_core.formats.statblocks.text import split_outside

ENERGY = "acid|cold|electric(?:ity|al)|fire|force|sonic|(?:negative|positive)(?: energy)?|holy|unholy|heat"
FEET = r"(?:ft\b\.?|feet\b|foot\b|'(?!')|フィート)"
RANGE = re.compile(
    rf"(?:\brange(?: increment)?(?: of)?|射程(?:単位)?):? ?(\d{{2,4}})(?:/\d+)*(?![\d\"])(?: ?-?{FEET})?",
    re.I,
)
"""`range 180 ft.`, or `range 50/100/150`, whose first is the increment."""
ABILITY = r"(?:str|dex|con|int|wis|cha)(?:ength|terity|stitution|elligence|dom|risma)?\b"
_ROLL = r"\d{0,4}d(?:\d{1,4}|%)"
A_ROLL = r"(?:(?<![a-z])\d{0,4}[dD]\d|\d+ ?- ?\d)"
_NOT_WOUNDS = (
    rf"(?:points? |pts?\.? )?(?:of )?(?:temporary |permanent )?(?:{ABILITY}(?! (?:bonus|mod))"
    r"|(?:negative |energy |life )?levels?\b"
    r"|energy drain|bleed|(?:hp ?)?(?:per\b|/r)|rounds?\b|turns?\b)"
)
_OF_A_RIDER = r"(?:hug|rend|constrict|squeeze|crush|rake|swallow)"
# In "2d6+3 fire" the 3 is fire like the rest, and in "1d6 + 1 fire" it is something further.
_TERM = rf"(?:{_ROLL}(?![-+\d]* {_OF_A_RIDER})|\d{{1,4}})(?![\dd%])(?! ?{_NOT_WOUNDS})"
_ADDED = (
    rf"(?:[-+]\d{{1,4}}(?= (?:points? of )?(?:{ENERGY})))?"
    rf"(?: ?[-+] ?-?{_TERM}(?! ?(?:points? of )?(?:{ENERGY})))*"
)
RIDER = re.compile(
    r"(?:\d+ |(?:energy|level|blood|strength) )?(?:poison|venom|paraly|disease|drain|grab|trip"
    r"|petrif|stun|rend|blind|confus|slow|fear|charm"
    rf"|sav(?:e|ing)|sleep|bleed|burn|hug|constrict|swallow|curse|rot\b|slashing|piercing|bludgeoning|{ENERGY})",
    re.IGNORECASE,
)
DICE = re.compile(
    rf"(?<![\w.])(?:{_ROLL}{_ADDED}(?: ?[x×] ?\d{{1,3}}(?![\dd]))?"
    rf"|(?P<range>\d{{1,4}} ?- ?\d{{1,4}}(?![\dd])){_ADDED}|\d{{1,4}}(?![\d%'\"]|d\d|\.\d))",
    re.IGNORECASE,
)
_CRITICAL = re.compile(
    r"(?:/|[,;]? crit(?:ical)?:? |, ?(?=[x×]\d)"
    r"|,? ?\(?(?<![\d+-])(?=1\d ?- ?20))(?:(?P<threat>1\d) ?- ?20|20)?"
    r"(?:[/, ]*[x×] ?(?P<times>\d)|(?:/|(?<=/))(?P<bare>\d))?(?<=\d)(?![\dd])"
    r"|(?<=\d) ?[x×](?P<unslashed>[2-4])\b",
    re.IGNORECASE,
)
_SAID_TWICE = re.compile(
    r"(?<![\w+-])(\d*d\d+(?: ?[-+] ?\d+)?|\d+ ?- ?\d+(?:\+\d+)?|\d+)(?: hp| points| dmg)? ?"
    r"(?:[(\[]|= ?)(\d*d\d+(?: ?[-+] ?\d+)?|\d+ ?- ?\d+)(?:[)\]]|(?![\w+-]| ?[a-z+]))",
    re.IGNORECASE,
)
_KINDS = {
    "slashing": "slashing",
    "piercing": "piercing",
    "bludgeoning": "bludgeoning",
    "blunt": "bludgeoning",
    "nonlethal": "nonlethal",
}
_FILLER = re.compile(r"\b(?:points?(?: of)?|hp|dmg|each|per \w+$)\b|^damage\b", re.IGNORECASE)
_REASON = re.compile(
    r"(?:(?:for|from|due to|with|incl\w*\.?) (?:its |his |her |great |high )?|(?=\w+ \w))"
    r"str(?:ength)?(?: bonus| mod\w*)?(?: included)?"
)
"""Why the damage has a bonus, as in `1d6+2 for strength`."""
_BY_WEAPON = re.compile(r",? ?\bor (?:by|as|per) weapon.*", re.IGNORECASE)


def plain_dice(text: str, draft: Draft) -> str | None:
    """Dice as an encounter file writes them. Where a range could be several dice, the choice is shown."""
    try:
        dice = parse_dice(text)
    except InputError:
        return None
    if "d" not in text.lower() and dice.pool and not re.match(r"1 ?-", text):
        draft.guess("range", text=text.replace(" ", ""), dice=str(dice))
    draft.used(text)
    return str(dice).replace("x", "×")


def said_once(text: str, draft: Draft) -> str:
    """`3-12 (3d4)`, `1d6+1 (2-7)` and `7 (2d6)` are each one roll, written twice."""

    def as_dice(found: re.Match[str]) -> str:
        dice, other = (found[2], found[1]) if "d" in found[2].lower() else (found[1], found[2])
        try:
            rolled, said = parse_dice(dice), parse_dice(other)
        except InputError:
            return found[0]
        if not said.pool and (said.flat != int(rolled.mean) or "d" not in dice.lower()):
            return found[0]
        if said.pool and (said.minimum, said.maximum) != (rolled.minimum, rolled.maximum):
            draft.guess("two_rolls", text=found[0], dice=found[1])
            return found[1]
        draft.used(other)
        return dice + (")" if "=" in found[0] and found[0].endswith(")") else "")

    return _SAID_TWICE.sub(as_dice, text)


def read_damage(text: str, draft: Draft, *, criticals: bool = False) -> Json:
    """The fields of an attack that its damage gives. Riders become its `effect`."""
    attack: Json = {}
    if criticals or re.search(r"[/, ]1[5-9] ?- ?20|/[x×]\d", text):
        text = _take_criticals(text, attack, draft)
    text, marks = re.subn(r"[;, ]*\biterative\b[;,: ]*", " ", text, flags=re.IGNORECASE)
    if marks:
        attack["iterative"] = True
    if by_weapon := _BY_WEAPON.search(text):
        text = text[: by_weapon.start()]
    if distance := RANGE.search(text):
        attack["range"] = int(distance[1])
        draft.keep("", distance[0])
        text = text.replace(distance[0], "").replace("()", "")
    text = text.strip(" ,;")
    found = DICE.match(text)
    if found and (damage := plain_dice(found[0], draft)):
        attack = {"damage": damage, **attack}
        text = text[found.end() :]
        if by_weapon:
            draft.keep("", found[0] + by_weapon[0])
        if re.match(rf" ?(?:points? (?:of )?)?{ABILITY}(?! (?:bonus|mod))", text, re.IGNORECASE):
            # In "1d6 Strength damage" the dice are the ability's, and cost no hit points.
            text = attack.pop("damage") + text
    elif re.search(A_ROLL, text) and not RIDER.search(text):
        draft.guess("harmless", text=text)
    return attack | _read_riders(text, draft)


def _take_criticals(text: str, attack: Json, draft: Draft) -> str:
    for found in _CRITICAL.finditer(text):
        draft.used(found[0])
        if found["threat"]:
            attack["threat"] = int(found["threat"])
        if times := found["times"] or found["bare"] or found["unslashed"]:
            attack["multiplier"] = int(times)
    text = _CRITICAL.sub("", text)
    return text.replace(")", "") if "(" not in text else text


def damage_type(words: str) -> str | None:
    """The type of damage that defences know by these words, if any."""
    key = key_for("damage", re.sub(r"^(?:heat|fiery)$", "fire", words.strip().lower()))
    return key if key in DAMAGE_TYPES else None


def _read_riders(text: str, draft: Draft) -> Json:
    found: Json = {}
    extra: list[tuple[str, str | None]] = []
    properties, effects = [], []
    riders = split_outside(text, r"\bplus\b|\band\b|加えて|および|[,;&]|\+(?! ?\d+\b(?! ?[a-z]))")
    for index, rider in enumerate(riders):
        words = " ".join(_FILLER.sub("", rider).split()).strip(" .()")
        kind = words.casefold().removesuffix(" damage")
        dice = DICE.match(kind)
        is_energy = dice and re.fullmatch(f"(?:{ENERGY})?", kind[dice.end() :].strip())
        if dice and is_energy and not re.search(r"\bper\b", rider) and (rolled := plain_dice(dice[0], draft)):
            extra.append((rolled, damage_type(kind[dice.end() :])))
            draft.keep("", f"+{words}" if dice.end() < len(kind) else "")
        elif kind in _KINDS or re.fullmatch(ENERGY, kind):
            draft.used(kind)
            properties.append(_KINDS.get(kind, kind))
            # "2d6 fire" is all fire. "2d6 plus fire" and "1d8 slashing and fire" are not.
            if not index and text.lstrip(" ,").startswith(rider) and damage_type(kind):
                found["type"] = damage_type(kind)
        elif _REASON.fullmatch(kind):
            draft.keep("", rider)
        elif words:
            effects.append(rider.strip(" ."))
    kinds = {kind for _, kind in extra}
    if len(kinds) > 1:
        draft.guess("mixed_extra", text=text.strip(" ,"))
    found |= {
        "extra": "+".join(rolled for rolled, _ in extra),
        "extra_type": kinds.pop() if len(kinds) == 1 else None,
    }
    found |= {"properties": properties, "effect": ", ".join(effects)}
    return {key: value for key, value in found.items() if value}
