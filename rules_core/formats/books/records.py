"""A creature kept as keys and values, put under the labels that a stat block would print.

Combat Manager and the layouts of Fantasy Statblocks name the same things in slightly different ways, so a
key is compared by its letters and digits alone.
"""

import re
from collections.abc import Iterable
from functools import lru_cache

from rules_core.errors import InputError
from rules_core.formats.drafts import Draft
from rules_core.formats.statblocks import read_fields


def _by_key(labels: dict[str, str]) -> dict[str, str]:
    return {key: label for label, keys in labels.items() for key in keys.split()}


# In the order of a printed block.
_LABELS = _by_key(
    {
        "CR": "cr monstercr",
        "XP": "xp monsterxp",
        "Type": "kind",
        "Init": "init ini initiative",
        "Aura": "aura",
        "AC": "ac armorclass armourclass",
        "AAC": "aac",
        "hp": "hp hitpoints",
        "HD": "hd hitdice",
        "THAC0": "thac0 thaco",
        "Attack bonus": "attackbonus",
        "Fort": "fort",
        "Ref": "ref",
        "Will": "will",
        "Save": "save saves savingthrows",
        "Save As": "saveas",
        "Defensive Abilities": "defensiveabilities",
        "DR": "dr",
        "Immune": "immune immunities damageimmunities conditionimmunities",
        "Resist": "resist resistances damageresistances",
        "SR": "sr",
        "Weaknesses": "weak weaknesses vulnerability damagevulnerabilities",
        "Speed": "speed move movement mv",
        "Melee": "melee",
        "Ranged": "ranged",
        "Attacks": "attack attacks att atk",
        "Damage": "damage dmg",
        "Special Attacks": "specialattacks",
        "Special Defences": "specialdefenses specialdefences",
        "Magic Resistance": "magicresistance",
        "Spell-Like Abilities": "spelllikeabilities",
        "Spells Known": "spellsknown",
        "Spells Prepared": "spellsprepared extractsprepared",
        "Spells": "spells psychicmagic",
        "Str": "scores",
        "Size": "size",
        "Reach": "reach",
        "Alignment": "alignment alignement",
        "Base Atk": "baseatk bab",
        "CMB": "cmb",
        "CMD": "cmd",
        "Feats": "feats",
        "SQ": "sq specialqualities",
        "Morale": "morale moral ml",
        "Tactics": "tactics",
        "Special Abilities": "specialabilities traits",
    }
)
_NOTED = _by_key(
    {
        "Race": "race",
        "Class": "class classarchetypes",
        "Gender": "gender",
        "Senses": "senses",
        "Perception": "perception",
        "Armour": "acmods",
        "Space": "space",
        "Skills": "skills racialmods racialmodifiers",
        "Languages": "languages",
        "Gear": "gear othergear",
        "Environment": "environment",
        "Organization": "organization",
        "No. Appearing": "nbr nbrdj na numberappearing noappearing",
        "Treasure": "treasure loot tt",
        "Templates": "templatesapplied",
        "Domains": "spelldomains",
        "Bloodline": "bloodline",
        "Mystery": "mystery",
        "Patron": "patron",
        "Schools": "prohibitedschools focusedschool",
        "Base Statistics": "basestatistics",
        "Source": "source sources",
        "": "description descriptionvisual descshort note notes ecology subtype",
    }
)
_UNPLAYED = _by_key(
    {
        "Saves": "savemods savesother",
        "Speed": "speedmod",
        "Offense": "offensenote",
        "Mythic rank": "mythicrank",
        "Second initiative": "dualinit",
        "Conditions, whose modifiers are in its numbers": "activeconditions",
        "Nonlethal damage": "nonlethaldamage",
        "Talents": "kineticistwildtalents implements",
        "Actions": "actions bonusactions reactions legendaryactions",
    }
)
_SCORES = ("Str", "Dex", "Con", "Int", "Wis", "Cha")
_SIGNED = ("init", "ini", "fort", "ref", "will", "baseatk", "bab", "cmb")


@lru_cache(maxsize=1000)
def _key_of(written: str) -> str:
    return re.sub(r"[\W_]", "", written).casefold()


class Record:
    """Values that are taken one by one. Whatever is left is noted, and flagged unless its key is known."""

    def __init__(self, pairs: Iterable[tuple[str, str]]) -> None:
        self.values: dict[str, str] = {}
        self._written: dict[str, str] = {}
        for written, value in pairs:
            if value := value.strip():
                key = _key_of(written)
                self.values[key] = f"{self.values[key]}; {value}" if key in self.values else value
                self._written[key] = written

    def take(self, *keys: str) -> str:
        """The first of these that it has. All of them are removed."""
        return next(filter(None, [self.values.pop(key, "") for key in keys]), "")

    def put(self, key: str, value: str) -> None:
        if value:
            self.values[key] = value

    def put_scores(self, scores: list[str]) -> None:
        named = (
            f"{name} {score if score.isdigit() else '-'}" for name, score in zip(_SCORES, scores, strict=True)
        )
        self.put("scores", ", ".join(named).removeprefix("Str "))

    def as_pathfinder(self) -> None:
        """Join what a Pathfinder block prints together, and part what it prints apart."""
        subtypes = self.take("subtype").strip("()")
        kind = [self.take("alignment"), self.take("size").title(), self.take("type").lower()]
        self.put("kind", " ".join(filter(None, [*kind, subtypes and f"({subtypes})"])))
        dice, more = self.take("hd", "hitdice"), self.take("hpmods", "hpextra")
        if hp := self.take("hp"):
            dice = dice if dice.startswith("(") or not dice else f"({dice})"
            self.put("hp", f"{hp} {dice}; {more}".strip("; "))
        else:
            self.put("hd", f"{dice.strip('()')}; {more}".strip("; "))
        if "fort" in self.values:
            self.take("saves")
        elif self.values.get("saves", "").startswith("Fort"):
            self.put("fort", self.take("saves").removeprefix("Fort").strip())
        for key in _SIGNED:
            if self.values.get(key, "")[:1].isdigit():
                self.values[key] = f"+{self.values[key]}"

    def read(self, draft: Draft, lang: str, armour: str | None = None) -> Draft:
        name = self.take("name")
        if not self.values.keys() & {"ac", "aac", "armorclass", "armourclass"}:
            raise InputError("books.error.no_ac", name=name[:80] or "?")
        fields = [(label, self.values.pop(key)) for key, label in _LABELS.items() if key in self.values]
        for key, value in self.values.items():
            if key in _UNPLAYED:
                draft.keep_unplayed(_UNPLAYED[key], value)
            elif key in _NOTED:
                draft.keep(_NOTED[key], value)
            else:
                draft.keep_unread("", f"{self._written.get(key, key)}: {value}")
        return read_fields(name, fields, lang, armour, draft)
