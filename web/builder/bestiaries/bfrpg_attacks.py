"""Basic Fantasy's "No. of Attacks" and "Damage" cells, which name each attack in no fixed order."""

import re
from dataclasses import dataclass, field

from rules_core.encounter.model import Json
from rules_core.formats.nouns import singular

from .bodies import new_attack
from .effects import aura, damage, petrification

_ANY_WEAPON = "1d6"
_AURA_FEET = 20
_AURAS = {"heat": "fire", "cold": "cold", "lightning": "electricity"}
_NO_ROLL = re.compile(r"breath|gaze|spell|special|magic|none|charm|possession|fear|knock|thunderclap|summons")
_RIDERS = re.compile(r"hug|hold|poison|paralysis|swallow|constriction$|heat$|cold$|lightning$")
_ITEM = re.compile(r"(?:(\d+)(?: to \d+)? ?)?(?:by )?(.*)")
"""`2 claws`, `5 to 12 bites` or `by weapon`."""
_DICE = re.compile(r"(by weapon|\d+d\d+|\d+)(?: ?([-+]) ?(\d+)\b(?! point))?")
"""`1d6 + 2`, `by weapon +1` or a flat `1`."""


@dataclass
class _Entry:
    """One entry of the damage cell, such as `1d8 + poison sting`."""

    dice: str
    words: str
    by_weapon: bool

    def names(self, attack: str) -> bool:
        stem = attack.split()[-1].split("/")[-1][:4]
        return bool(re.search(rf"\b{re.escape(stem)}", self.words)) or (self.by_weapon and stem == "weap")


@dataclass
class Attacks:
    routines: list[list[Json]] = field(default_factory=list)
    powers: list[Json] = field(default_factory=list)
    unrolled: list[str] = field(default_factory=list)
    """What is listed and needs no attack roll, such as a breath. The description has its rules."""


def read_attacks(attacks_cell: str, damage_cell: str) -> Attacks:
    found = Attacks()
    entries = [_entry(text) for text in re.split(r" ?, (?:or )?| or ", _mended(damage_cell))]
    listed = [_items(routine) for routine in _routines(_mended(attacks_cell), found)]
    names = [name for routine in listed for _, name in routine]
    unnamed = [entry for entry in entries if not any(map(entry.names, names + found.unrolled))]
    for routine in listed:
        attacks: list[Json] = []
        for count, name in routine:
            if attacks and _RIDERS.match(name):
                _add_listed_rider(name, attacks, entries, found)
            else:
                attacks.append(_attack(name, count, entries, unnamed))
        found.routines.append(attacks)
    for entry in entries:
        if shared := re.fullmatch(r"(?:all plus|\+) (.*)", entry.words) if not entry.dice else None:
            for attack in (attack for routine in found.routines for attack in routine):
                _add_riders(attack, shared[1].split(" + "))
    return found


def _mended(cell: str) -> str:
    """In lower case, without its brackets, and with the spaces that its line breaks were."""
    text = re.sub(r"\((\d) levels?\)", r"\1", cell.lower().strip("–- "))
    text = re.sub(r" ?\([^)]*\)|\*|,? see below", "", text)
    text = re.sub(r"(?<=[a-z]{2})(?=\d+d)", ", ", text)
    return (
        re.sub(r",(?=\S)", ", ", text)
        .replace("biteor", "bite or")
        .replace("orby", "or by")
        .replace("one bite", "1 bite")
    )


def _entry(text: str) -> _Entry:
    if not (dice := _DICE.match(text)):
        return _Entry("", text, by_weapon=False)
    by_weapon = dice[1] == "by weapon"
    formula = (_ANY_WEAPON if by_weapon else dice[1]) + (dice[2] + dice[3] if dice[2] else "")
    return _Entry(formula, text[dice.end() :].strip(), by_weapon)


def _routines(cell: str, found: Attacks) -> list[str]:
    """What needs no roll goes first, so that `1 bite or breath, 1 tail` is one routine."""
    kept = ""
    parts = re.split(r"(,? or |, | ?\+ ?)", cell)
    for joint, part in zip(["", *parts[1::2]], parts[::2], strict=True):
        if _NO_ROLL.search(part):
            found.unrolled.append(re.sub(r"^\d+ ?", "", part))
        else:
            kept += joint + part
    return [routine for routine in re.split(r",? or ", kept) if routine.strip(", +")]


def _items(routine: str) -> list[tuple[int, str]]:
    items = (_ITEM.fullmatch(text) for text in re.split(r", | ?\+ ?", routine) if text)
    return [(int(item[1] or 1), singular(item[2]) or "strike") for item in items if item]


def _attack(name: str, count: int, entries: list[_Entry], unnamed: list[_Entry]) -> Json:
    """An entry that names no attack goes to the next attack that has none, ahead of `by weapon`."""
    own = next((entry for entry in entries if entry.names(name)), None)
    if own is None or (own.by_weapon and unnamed and unnamed[0].dice):
        own = unnamed.pop(0) if unnamed else entries[0]
    elif not own.dice and singular(own.words) == name:
        # In `1d4 claw or bite` the dice are for both.
        own = entries[entries.index(own) - 1]
    attack = new_attack(name, count, own.dice)
    label = re.compile(rf"\b(?:{'|'.join(re.escape(word[:4]) for word in name.split())})\w*")
    first, *later = (label.sub("", words).strip() for words in own.words.split("+"))
    _add_riders(attack, later if own.dice else [first, *later])
    return attack


def _add_riders(attack: Json, riders: list[str]) -> None:
    """Those that are the same in every creature become effects. The others stay as words, in `effect`."""
    for rider in filter(None, riders):
        if drain := re.fullmatch(r"energy drain (\d).*", rider):
            attack.setdefault("on_hit", []).append({"drain": int(drain[1])})
        elif rider == "petrification":
            attack.setdefault("on_hit", []).append(petrification())
        elif re.match(rf"{re.escape(attack.get('damage', '-'))}(?:/| per )round", rider):
            attack["holds"] = True
        elif rider not in attack.get("effect", "") and not (rider == "hold" and "holds" in attack):
            attack["effect"] = ", ".join(filter(None, [attack.get("effect"), rider]))


def _add_listed_rider(name: str, attacks: list[Json], entries: list[_Entry], found: Attacks) -> None:
    """What the attacks cell lists after a blow, and is no blow itself: `2 claws, 1 bite + hug`."""
    entry = next((each for each in entries if each.dice and each.names(name)), None)
    paws = next((attack for attack in attacks if attack.get("count") == 2), None)
    if name == "hug" and entry and paws:
        paws |= {"needs_hits": 2, "on_hit": [damage(entry.dice)]}
    elif name in _AURAS and entry and "round" in entry.words:
        found.powers.append(aura(name, _AURA_FEET, damage(entry.dice, _AURAS[name])))
    else:
        _add_riders(attacks[-1], [name])
