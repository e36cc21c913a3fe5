"""The labels that stat blocks use, and finding them wherever the lines happen to break."""

import re
from bisect import bisect_left
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from rules_core.formats.statblocks.text import asides

NUMBER = r"[-+]?\s?\d"
ANY = ""
_SOME_DICE = r"\d|d\d|by\s|as\s|nil|none|special|see\s|weapon"
_NO_ORDINAL = r"(?<!first )(?<!second )(?<!third )(?<!fourth )(?<!fifth )(?<!sixth )(?<!\d[a-z]{2} )"
"""The `level:` of `First level: sleep` belongs to a list of spells."""
_CASTER = r"(?:(?-i:Arcane\x20School|[A-Z][a-z]+)\x20)?"
# A line that starts to describe an ability: "Poison (Ex)" or "Energy drain:".
_MARKED = r"(?-i:[A-Z])[\w'+%\x20-]{2,60}\s\((?-i:Ex|Su|Sp)\)"
_HEADED = (
    r"(?:\w+\x20){0,2}(?:poison|paraly|drain|breath|undead|(?<=\x20)immunity|regenerat|petrif|gaze|hug|stench"
    r"|disease)\w*(?:\x20\w+)?:\s[a-z]"
)
_CLAUSE = r"(?:(?<=[:;,]\s)|(?<=[(\n]))"
_THEN_NUMBERS = r"[^\n;:=]{1,40}?[,;.\s]\s*(?:HD|hit\sdice|hp|MV|move|THAC0|#\s?ATT?|at[kt]s?|touch)\W{1,3}\w"
TYPES = (
    "aberration|animal|construct|dragon|elemental|fey|giant|(?:monstrous )?humanoid|(?:magical )?beast|ooze"
    "|outsider|plant|undead|vermin|fiend|monstrosity|celestial"
)
_AN_ATTACK = r"[\[+]?\d|nil\b|none\b|by\sweapon|[a-z+\s]{1,40}[(+]\s?\d"
_SIZES = "Fine|Diminutive|Tiny|Small|Medium|Large|Huge|Gargantuan|Colossal"


class Label(NamedTuple):
    """A space in `pattern` also matches a line end. With a colon after it, `followed_by` is waived."""

    kind: str
    pattern: str
    followed_by: str = ANY


# Where two labels start alike, the longer comes first.
LABELS = (
    Label("name", r"name(?=\s?:)"),
    Label("abilities", rf"(?<=\n)(?={_MARKED}|{_HEADED})"),
    Label("cr", r"CR|challenge rating|脅威度", r"\d|-+\s"),
    Label("type", rf"(?<!\sor\s)(?=(?-i:(?:(?:[LNC][GNE]|N)\s(?:or\s)?){{1,2}}(?:{_SIZES})\s[a-z]))[A-Z]+"),
    Label("type", rf"(?<=\n)(?=(?:{_SIZES})(?:-sized?)?\s(?:{TYPES})(?:\s\([^()]*\))?(?:,[^\n:]*)?\n)"),
    Label("type", r"(?<=\n)(?=[^\n]{1,12}/\s?\w{2,3}サイズの)"),
    Label("type", r"(?:size/|creature )?type(?=\s?:)"),
    Label("touch_ac", r"touch(?: AC)?|tch|(?-i:TAC)|接触(?:AC)?", r"-?\d+(?![\dd/])"),
    Label(
        "flat_footed_ac",
        r"(?:flat-?\s?foot(?:ed)?|flat|(?-i:FF|ff))(?:\s?AC)?|立ちすくみ(?:状態|時)?(?:AC)?",
        r"-?\d+(?![\dd])",
    ),
    Label("ac", r"armou?r class|A?AC|DAC|A\.C\.|アーマー・?クラス", NUMBER),
    # What parts one creature from the next must not depend on a value being readable.
    Label("ac", r"(?-i:A?AC|Armou?r [Cc]lass|ARMOU?R CLASS)", _THEN_NUMBERS),
    Label("ac", rf"{_CLAUSE}(?-i:A?AC|Armou?r Class|ARMOU?R CLASS)", r"[a-z?-]"),
    Label("hd", r"hit dic?e|HD|ヒット・?ダイス", r"\d|d\d"),
    Label("hp", r"hit points?|hps?|h\.p\.|ヒット・?ポイント", r"\d"),
    Label("hd", r"(?<=[,;:(]\s)(?=\d+(?:[-+/]\d+)?\s?HD[,;.)])"),
    Label("hp", r"(?<=[,;:]\s)(?=\d+\s?hp(?:\seach)?[,;.)])"),
    Label("hd", rf"{_CLAUSE}(?-i:HD|Hit Dice|HIT DICE)", r"[a-z?]"),
    Label("hp", rf"{_CLAUSE}(?-i:hp|HP|Hit Points)", r"[a-z?]"),
    Label("class", r"(?:class(?:es)?(?:/level| (?:and|&) level)?|クラス)(?=\s?:)"),
    Label("level", rf"{_NO_ORDINAL}level|lvl?|レベル", r"\d+(?:[,;\n]|$)"),
    Label("thac0", r"THAC[0OØ]", NUMBER),
    Label("bab", r"base (?:attack(?: bonus|/grapple)?|atk)|BAB|基本攻撃", NUMBER),
    Label("attack_bonus", r"attack bonus|to[- ]hit|AB", r"[-+]\s?\d"),
    Label("init", r"init(?:iative)?|イニシアチブ", NUMBER),
    Label("dr", r"DR|damage reduction|ダメージ減少", r"\d"),
    Label("regeneration", r"regeneration|再生", r"\d"),
    Label("fast_healing", r"fast healing|高速治癒", r"\d"),
    Label("special", r"special (?:attacks?|defen[cs]es?|qualit(?:y|ies))|(?-i:S[ADQP])|特殊攻撃"),
    Label("abilities", r"special abilities|特殊能力"),
    Label("special", r"special(?=\s?:)|(?:magic|spell) resistance|defensive abilities|weakness(?:es)?"),
    Label(
        "special",
        r"immune|immunities|resist(?:ances?)?(?!ance to)|vulnerab(?:le|ility|ilities)(?=\s?:)"
        r"|aura(?! \(\d)|psionic ability|attack/defen[cs]e modes",
    ),
    Label("special", "完全耐性|呪文抵抗|抵抗"),
    Label("special", r"SR|MR", r"\d|nil|none|standard"),
    Label(
        "spells",
        rf"{_CASTER}spell-?\s?like abilities|{_CASTER}spells (?:known|prepared|memori[sz]ed)"
        r"|spells(?=\s?(?:\([^()]{0,30}\))?:)"
        r"|[擬疑]似呪文能力|(?:[ァ-ヺー]{2,12}の?)?(?:修得|準備\w{0,14}?)呪文|呪文(?=\s?:)",
    ),
    Label("full_attack", r"full attack(?=\s?:)"),
    Label("damage", "ダメージ", _SOME_DICE),
    Label("damage", r"damage(?:\s?/\s?| per )attacks?|damage|da?mge?|dam|dge?|(?-i:D[Mm])|D/A", _SOME_DICE),
    Label("damage", r"(?:(?<=[,;]\s)|(?<=\n))(?:dmg|(?-i:Dam|DAM))|(?<=[,;] )(?-i:D|DM|Damage)(?= [^\W\d])"),
    Label("critical", r"crit(?:ical)?", r"1\d\s?-\s?20|(?:20/)?[x×]\d"),
    Label("weapon_speed", r"speed factor|weapon speed|(?-i:SF)", r"\d"),
    Label("dex", r"(?:(?<=W \d, )|(?<=W \d\d, )|(?<=W \d )|(?<=W \d\d ))D", r"\d"),
    Label(
        "damage",
        r"(?-i:D)|(?<=[,;] )d(?=[ :])",
        r"\d+\s?[-d]\s?\d|(?<=\s)(?:\d|d\d|by\s|nil|none|special|weapon)",
    ),
    Label("attacks", r"(?:no\.?|number|#)\s?(?:of )?at(?:tacks?|ks?|ts?)?|melee attacks?|atks?|atts?|近接"),
    Label("attacks", r"attacks?|(?-i:AT)", _AN_ATTACK),
    Label("attacks", "攻撃(?:回数)?", r"(?<!\n)(?:\d|\w{1,12}\s?\(\d)"),
    Label("weapons", r"weapons?(?=\s?:)"),
    Label("attacks", r"melee(?! touch \(| \()", r"[^.;:]{1,80}?[\d(]"),
    Label("ranged", r"(?:ranged|missiles?)(?: attacks?)?(?! touch \(| \()|遠隔", r"[^.;:]{1,80}?[\d(]"),
    Label(
        "move",
        r"move(?:ment)?(?: rate)?|MV|speed|spd|移動(?:速度|力)?",
        r"[(/]?\d|fly|swim|burrow|climb|飛行|水泳",
    ),
    Label("morale", r"morale|ML|士気", r"\d|n/a|[a-z]+\s\(\d"),
    Label("scores", r"(?:abilities:? )?str|【筋】", r"[\d-]"),
    Label("dex", r"dex(?:terity)?|【敏】", r"\d|-(?!\d)"),
    Label("con", r"con(?:stitution)?|【耐】", r"\d|-(?!\d)"),
    Label("scores", r"int|【知】", r"[\d-]"),
    Label("feats", r"feats|特技"),
    Label("tactics", r"tactics|before combat|during combat|base statistics"),
    Label("section", r"(?-i:DEFEN[CS]ES?|OFFEN[CS]E|STATISTICS|ECOLOGY)"),
    Label("section", r"(?<=\n)(?:defen[cs]es?|offen[cs]e|statistics|ecology|防御|攻撃|一般データ)(?=\n)"),
    Label("fort", r"fort(?:itude)?|頑健", NUMBER),
    Label("ref", r"ref(?:lex)?|反応", NUMBER),
    Label("will", r"(?<!at\s)will|意志", NUMBER),
    Label("cmb", r"CMB", r"[-+\d]"),
    Label("cmd", r"CMD", r"[-\d]"),
    Label("race", r"race(?=\s?:)"),
    Label("space", r"space(?:/reach)?|reach|接敵面|間合い", r"\d"),
    Label("save_as", r"save as"),
    Label(
        "saves",
        r"saving throws?|saves?|SV|セー[ヴブ]|セーヴィング・?スロー",
        r"\d|[A-Z]{1,3}\s?\d|(?-i:N[MH])\b|(?:fort|fighter|cleric|thief|magic|dwarf|elf|normal)",
    ),
    Label(
        "xp",
        r"(?:(?:challenge )?level/|CL/|current )?X\.?P\.?(?: value)?"
        r"|experience(?: points?)?(?: value)?|EXP|(?:累積)?経験点",
        r"\d|[IVX]+\b",
    ),
    Label("appearing", r"(?:no\.?|number|#)\s?(?:app(?:earing)?|encountered|enc\b)|(?-i:NA)(?=:?\s\d)"),
    Label("treasure", r"treasure(?: type)?|hoard class|loot|(?-i:TT)"),
    Label("alignment", r"alignment|(?-i:AL)(?!-)"),
    Label("lair", r"lair chance|% in lair|in lair(?=:)"),
    Label("size", r"size|(?-i:SZ)|サイズ(?=\s?:)"),
    Label("action_dice", r"(?-i:Act)", r"1d20[;,.]"),
    Label("special", r"(?-i:Act)", r"\d+d\d"),
    Label("critical_table", r"crit", r"[IVM]+/d\d"),
    Label("source", r"page(?=\s?:)"),
    Label("special", r"notes?(?=\s?:)"),
    Label("gear", r"(?:combat |other )?gear|possessions|(?:he|she) carries|they carry|equipment(?=\s?:)"),
    Label("source", r"source"),
    Label("senses", r"senses|感覚"),
    Label("skills", r"skills|技能"),
    Label("languages", r"languages|言語"),
    Label("frequency", r"frequency"),
    Label("intelligence", r"intelligence"),
    Label("environment", r"environment|climate/terrain"),
    Label("organization", r"organi[sz]ation"),
    Label("habits", r"activity cycle"),
    Label("diet", r"diet"),
)
# Short enough to be a label even in lower case, in the middle of a line.
_NEVER_PROSE = {"ac", "hd", "hp", "thac0", "touch_ac", "flat_footed_ac", "regeneration", "fast_healing"}


def _alternative(label: Label) -> str:
    words = label.pattern.replace("[- ]", r"[-\s]").replace(" ", r"\s")
    # Latin labels end with their word; the two that only look ahead have none.
    end = r"(?!(?<=[a-z])[a-z])"
    return rf"((?:{words}){end})(?:\.?\s?[:=]\s*|\.?\s*(?=\[?(?:{label.followed_by})))"


_LABEL = re.compile(rf"(?<![\w#/'])(?=[\w#%【])(?:{'|'.join(map(_alternative, LABELS))})", re.IGNORECASE)
_IN_A_SENTENCE = re.compile(
    r"\b(?:an?|the|of|with|its|their|his|her|to|and|is|are|by|has|have|gains?|grants?|as|for)\s$"
)
_WHOLE_BLOCK = re.compile(
    r"\(\s?(?:AC|HD|armou?r\sclass)\W{0,3}\d|\bTHAC[0O]|#\s?AT|\bHD\b[\s\S]*\bAC\b|\bAC\b[\s\S]*\bHD\b", re.I
)
_AFTER_TACTICS = re.compile(r"(?<!BASE\s)STATISTICS|\nStatistics\n|Str(?:\s\S{1,4}\s\w{3}){5}\s|\bCR\s\d")


@dataclass
class Field:
    """A label and all the text up to the next one."""

    kind: str
    label: str
    value: str
    joint: str = " "
    """What stood between the two."""

    def __str__(self) -> str:
        return f"{self.label}{self.joint}{self.value}"


@lru_cache(maxsize=500)
def kind_of(label: str) -> str:
    """The kind of field that has this label, or `other`."""
    found = _LABEL.fullmatch(f"{label}:")
    return LABELS[(found.lastindex or 1) - 1].kind if found else "other"


def find_fields(text: str) -> list[Field]:
    """The labelled fields of tidied text, after one of kind `start` with whatever comes before them."""
    fields, at = [Field("start", "", "")], 0
    for kind, found in _labels(text):
        label = " ".join(found[found.lastindex or 0].split())
        if kind == "attacks" and fields[-1].kind == kind and at == found.start():
            at = found.end()
            continue
        is_mid_line = text[found.start() - 1] != "\n" and ":" not in found[0]
        if (
            fields[-1].kind == "feats"
            and kind in ("attacks", "ranged")
            and (is_mid_line or label.lower() == "attack")
        ):
            # Spring Attack is a feat.
            continue
        if fields[-1].kind in ("hd", "hp") and _ends_a_name(text, fields[-2].value, at, found.start()):
            at = text.rindex(fields.pop().label, 0, at) - len(fields[-1].value)
        is_a_letter = at == found.start() or (
            fields[-1].kind == "treasure" and text[found.end() :][:1].isalpha()
        )
        if label == "D" and len(fields) > 1 and is_a_letter:
            # "Treasure Type D" has no damage in it.
            continue
        fields[-1].value = text[at : found.start()]
        fields.append(Field(kind, label, "", text[found.end(found.lastindex or 0) : found.end()]))
        at = found.end()
    fields[-1].value = text[at:]
    return fields


def _ends_a_name(text: str, before: str, start: int, end: int) -> bool:
    """In "Hydra 5 HD: AC 5" the first label has a number before it and no value after."""
    return not text[start:end].strip() and bool(re.search(r"\d\s?\Z", before[-2:]))


def _labels(text: str) -> Iterator[tuple[str, re.Match[str]]]:
    aside = _asides_with_no_block(text)
    ends_of_tactics = [found.start() for found in _AFTER_TACTICS.finditer(text)]
    resume, in_pathfinder, has_capitals = 0, False, not text.islower()
    for found in _LABEL.finditer(text):
        kind = LABELS[(found.lastindex or 1) - 1].kind
        if found.start() < resume or aside[found.start()] or not _stands_as_label(kind, found, has_capitals):
            continue
        yield kind, found
        in_pathfinder = kind == "fort" or (in_pathfinder and kind != "bab")
        if kind == "tactics" and in_pathfinder:
            # A non-player character's tactics quote its other AC and attacks, which are not to be read.
            index = bisect_left(ends_of_tactics, found.end())
            resume = ends_of_tactics[index] if index < len(ends_of_tactics) else 0


def _asides_with_no_block(text: str) -> bytearray:
    """Marks the bracketed text, except brackets around a whole block, as modules print them."""
    marks = bytearray(len(text) + 1)
    for start, end in asides(text):
        if not _WHOLE_BLOCK.search(text, start, end):
            marks[start:end] = b"\1" * (end - start)
    return marks


def _stands_as_label(kind: str, found: re.Match[str], has_capitals: bool) -> bool:
    before = found.string[max(0, found.start() - 12) : found.start()]
    if kind == "abilities" and not found[0].strip():
        # "Poison Frog: AC 7" is a creature.
        head = re.compile(r"[^:(\n]*:\s").match(found.string, found.end())
        following = head and _LABEL.match(found.string, head.end())
        return not following or LABELS[(following.lastindex or 1) - 1].kind in ("special", "saves", "damage")
    if ":" in found[0]:
        return True
    has_number = re.match(NUMBER, found.string[found.end() : found.end() + 3])
    if not (kind == "ac" and has_number) and _IN_A_SENTENCE.search(before):
        return False
    if kind in _NEVER_PROSE or not found[0][:1].islower():
        return True
    number_follows = found.string[found.end() : found.end() + 2].lstrip("+").strip()[:1].isdigit()
    starts_a_clause = before.rstrip(" ")[-1:] in (";", ",", "\n")
    return (number_follows and starts_a_clause) if has_capitals else (number_follows or starts_a_clause)
