"""One creature's labelled fields, each parted from any prose that follows it."""

import re
from dataclasses import dataclass, field

from rules_core.formats.drafts import Draft
from rules_core.formats.statblocks import weapons
from rules_core.formats.statblocks.damage import A_ROLL, DICE, RIDER
from rules_core.formats.statblocks.headings import RACE_AND_CLASS
from rules_core.formats.statblocks.labels import Field
from rules_core.formats.statblocks.text import masked, one_line

LONGEST_VALUE = 1500
FOR_THE_REFEREE = {"special", "spells", "abilities", "tactics"}
ATTACK_LINES = {"attacks", "ranged", "full_attack", "weapons", "damage", "critical", "weapon_speed"}
_NUMBERS = ATTACK_LINES | {
    *("ac", "touch_ac", "flat_footed_ac", "hd", "hp", "thac0", "attack_bonus", "bab", "dr", "morale"),
    *("init", "dex", "con", "unlabelled"),
}
_OF_ONE_LINE = _NUMBERS | {"xp"}
"""Under Pathfinder's XP comes a line with no label, such as "Human cleric 3"."""
_END_OF_VALUE = re.compile(
    r"(?P<closing>(?<![_(])\))"
    r"|(?<=\.)(?<!\bft\.)(?<!\bvs\.)\s(?=[A-Z])"
    r"|(?<![,;+/\n])(?<!\bor)(?<!\band)(?<!\bplus)"
    r"(?:\n\n(?=[A-Z])|\n(?=[A-Z][\w']*,?(?:\s[a-z']+,?){2}|[A-Z][\w /]{1,25}:)"
    r"|(?<=[\d)])(?P<line>\n)(?=[A-Z])(?![A-Za-z\d ]{1,25}\s[(+]))"
)
_AFTER_MOVEMENT = re.compile(r";(?=\s[A-Z])(?!\s(?:F[Ll]|Sw|Bu?r|Cl|Gl|Jp))")
_BEFORE_BARE_DAMAGE = ("ac", "thac0", "move", "morale", "hd", "hp")
_BLOW = rf"{A_ROLL}\d*(?:[-+]\d+)?"
_THEN_BARE_DAMAGE = re.compile(
    rf"""(-?\d{{1,3}}(?:[-+]\d)?["']?)[ ,;]+({_BLOW}(?:/{_BLOW})*)"""
    r"(?:[ ,;]+([A-Z]{1,2}\d{1,2}|N[MH]))?[,;.]?"
)
"""The "7 1d8 F2" of "AC 7 1d8 F2": a number, then damage and a save with no labels."""
# A weapon with no label: at the start of a line or a clause, or straight after another field's number.
_WEAPON = re.compile(
    r"(?:^|(?<=[\n;])|(?<=[\d)'\".,] ))(?:- | )?(?:\d ?[x×]? ?)?"
    r"(?P<name>(?:\+\d )?[a-z][a-z' -]{2,40}?)"
    r"(?:, [a-z]+)?[: ]*(?P<bonus>\(?[-+]\d{1,2}(?:/[-+]\d{1,2})*(?: melee| ranged| to hit| hit)?)?[,;:/ -]*"
    rf"\(?(?:dmg |damage )?{A_ROLL}[^\n]*",
    re.IGNORECASE,
)


@dataclass
class Block:
    """One creature's fields. A reader takes those that it plays, and the rest go to the notes."""

    heading: str
    fields: list[Field] = field(default_factory=list)

    def find(self, kind: str) -> Field | None:
        return next((each for each in self.fields if each.kind == kind), None)

    def take(self, kind: str) -> Field | None:
        if found := self.find(kind):
            self.fields.remove(found)
        return found

    def add(self, new: Field) -> None:
        """Add a field, parting its value from any weapons or prose that follow."""
        value = new.value.strip()
        if value.lstrip("+-").isdecimal():
            self.fields.append(Field(new.kind, new.label, value))
            return
        bare = _THEN_BARE_DAMAGE.fullmatch(value) if new.kind in _BEFORE_BARE_DAMAGE else None
        # Lone dice after hit dice or hit points are likelier to be those.
        if bare and (new.kind not in ("hd", "hp") or bare[3] or "/" in bare[2]):
            self.fields += [Field(new.kind, new.label, bare[1]), Field("unlabelled", "", bare[2])]
            self.fields += [Field("saves", "Save", bare[3])] if bare[3] else []
            return
        if new.kind in _NUMBERS | {"move"}:
            value = re.sub(r"^\[([^\[\]]*)\]", r"\1", value)
        end = _end_of_value(new.kind, value)
        if new.kind in ("attacks", "damage"):
            end = _end_of_attacks(new.kind, value[:end])
        elif new.kind not in ATTACK_LINES | FOR_THE_REFEREE | {"gear", "treasure", "appearing"}:
            end = min([end, *(start for start, _ in _weapons_in(value) if start)])
        if new.kind == "move" and (other := _AFTER_MOVEMENT.search(masked(value[:end]))):
            end = other.start()
        self.fields.append(Field(new.kind, new.label, one_line(value[:end]).strip(" ,;:")))
        self.add_prose(value[end:].lstrip(").,; "))

    def add_special(self, text: str) -> None:
        """Add what a reader found after its own value, to be read with the special abilities."""
        if text:
            self.fields.append(Field("special", "", text))

    def add_prose(self, text: str) -> None:
        if not text:
            return
        at = 0
        for start, end in [*_weapons_in(text), (len(text), len(text))]:
            for kind, part in (("prose", text[at:start]), ("unlabelled", text[start:end])):
                if part.strip():
                    self.fields.append(Field(kind, "", one_line(part).removeprefix("- ").rstrip(",;")))
            at = end

    def keep_the_rest(self, draft: Draft) -> None:
        for each in self.fields:
            if each.kind in FOR_THE_REFEREE:
                is_nothing = each.value.rstrip(".").casefold() in ("nil", "none", "standard")
                (draft.keep if is_nothing else draft.keep_unplayed)(each.label, each.value)
            elif each.kind == "prose" and RACE_AND_CLASS.fullmatch(each.value):
                draft.keep("", each.value)
            elif each.kind in _NUMBERS or each.kind in ("prose", "section"):
                draft.keep_unread("" if each.kind == "section" else each.label, each.value)
            else:
                draft.keep(each.label, each.value)


def _end_of_value(kind: str, value: str) -> int:
    for found in _END_OF_VALUE.finditer(masked(value[:LONGEST_VALUE])):
        if bool(found["closing"]) if kind in FOR_THE_REFEREE else not found["line"] or kind in _OF_ONE_LINE:
            return found.start()
    return len(value) if kind in FOR_THE_REFEREE else LONGEST_VALUE


def _end_of_attacks(kind: str, value: str) -> int:
    """A module's last field runs on into remarks, and into fields that have no known label."""
    for found in re.finditer(r";|,|\s-\s(?=[^\W\d])" if kind == "damage" else ";", masked(value)):
        following = re.split(r"[;,]", one_line(value[found.end() :][:80]))[0]
        if following and not _carries_on(following):
            return found.start()
    return len(value)


def _carries_on(clause: str) -> bool:
    """Whether a clause is another attack, or more of what the last one does."""
    if re.match(r"(?i)(?:all |each )?(?:or\b|and\b|plus\b|[-+(]|by |as |special|multi|iter|[x×]\d)", clause):
        return True
    dice = re.search(rf"{A_ROLL}|[-+]\d", clause)
    head = clause[: dice.start()] if dice else clause
    if len(head.split()) > 4:
        return bool(RIDER.match(clause))
    is_an_attack = weapons.could_strike(head) or (dice and len(head.split()) < 3 and " for " not in head)
    return bool(is_an_attack or RIDER.match(clause) or DICE.fullmatch(clause))


def _weapons_in(text: str) -> list[tuple[int, int]]:
    if not re.search(A_ROLL, text[:LONGEST_VALUE]):
        return []
    outside = masked(text[:LONGEST_VALUE])
    return [
        found.span()
        for found in _WEAPON.finditer(text[:LONGEST_VALUE])
        if outside[found.start()] != "_"
        and len(found["name"].split()) <= 5
        and not re.search(r"(?i)\b(?:the|an?|for|deals?|does|takes?|causes?|is|to)\b", found["name"])
        and (weapons.could_strike(found["name"]) or (found["bonus"] and "(" in found[0]))
    ]
