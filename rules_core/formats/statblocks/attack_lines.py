"""From the fields or columns that describe attacks to phrases, for both games, blocks and rosters.

`2 claws (1d4), bite (1d8)` may be one field, or two: `#AT 3` and `D 1-4/1-4/1-8`. A roster may have six.
"""

import re
from dataclasses import dataclass
from fractions import Fraction

from rules_core.encounter import limits
from rules_core.encounter.kinds import NO_DAMAGE
from rules_core.formats.drafts import Draft
from rules_core.formats.nouns import singular
from rules_core.formats.statblocks import weapons
from rules_core.formats.statblocks.blocks import ATTACK_LINES, Block
from rules_core.formats.statblocks.blows import from_damage_alone, share_out
from rules_core.formats.statblocks.damage import A_ROLL, said_once
from rules_core.formats.statblocks.phrases import Phrase, read_routines

SIGNED = re.compile(r"[-+]\d+(?: ?/ ?[-+]?\d+)*")
_PER_ROUNDS = re.compile(r"(\d{1,2})/([1-4])(?![\dd-])")
_OR_IN_BRACKETS = re.compile(r"(.*) \((or [^()]*)\)")
"""`1 bite (or 1 weapon)`."""
_THEN_MORE_LIMBS = re.compile(r"(?<=[a-z]) \+ (?=\d ([a-z]+(?: [a-z]+)?))")
"""The plus of `2 claws + 1 bite`, which is no enchantment."""
_NOTHING = re.compile(r"(?:nil|none|0|-|n/a)?\.?", re.IGNORECASE)
_CRITICAL = re.compile(
    r"(?:[/,(] ?| )\(?(1[5-9] ?- ?20\)?(?:[/, ]*[x×]\d)?|(?<=/)(?:20/)?[x×]\d)\)?", re.IGNORECASE
)


@dataclass
class AttackLine:
    """What is said of one weapon or routine. Any part may be missing."""

    attacks: str = ""
    damage: str = ""
    number: str = ""
    bonus: str = ""
    critical: str = ""
    weapon_speed: str = ""
    is_ranged: bool = False
    is_off_hand: bool = False
    joins: bool = False
    """It is used together with the line before, where it can be."""


def take_lines(block: Block, draft: Draft) -> list[AttackLine]:
    """The block's melee lines, then its ranged ones."""
    if block.find("full_attack") and (single := block.take("attacks")):
        draft.keep(single.label, single.value)
    is_armed = any(each.kind in ATTACK_LINES and re.search(A_ROLL, each.value) for each in block.fields)
    kinds = ATTACK_LINES - {"weapons"} if is_armed else ATTACK_LINES | {"unlabelled"}
    lines: list[AttackLine] = []
    for field in block.fields:
        if field.kind == "weapons" and is_armed:
            field.kind = "gear"
        if field.kind not in kinds or not field.value:
            continue
        if len(lines) > limits.ALTERNATIVES:
            draft.keep_unread(field.label, field.value)
            continue
        part = field.kind if field.kind in ("damage", "critical", "weapon_speed") else "attacks"
        if field.kind == "unlabelled":
            draft.guess("unlabelled", text=field.value)
        if part == "attacks" and lines and re.fullmatch(r"[\d/]+", lines[-1].attacks):
            lines[-1].number, lines[-1].attacks = lines[-1].attacks, ""
        # Damage printed before the attacks is theirs, but is never the Ranged line's.
        if not lines or getattr(lines[-1], part) or field.kind == "ranged":
            lines.append(AttackLine(is_ranged=field.kind == "ranged"))
        setattr(lines[-1], part, field.value)
    block.fields = [field for field in block.fields if field.kind not in kinds]
    return sorted(lines, key=lambda line: line.is_ranged)


def phrases_of(line: AttackLine, draft: Draft) -> list[list[Phrase]]:
    """The line's alternatives, each a list of the attacks made together."""
    attacks, damage, bonus, critical = line.attacks, line.damage, line.bonus, line.critical
    if SIGNED.fullmatch(attacks) and not bonus:
        attacks, bonus = "", attacks
    if len(found := list(_CRITICAL.finditer(damage))) == 1 and found[0].start() and not critical:
        damage, critical = damage.replace(found[0][0], ""), found[0][1].replace(")", "")
    lists_its_own = bool(attacks) and bool(re.search(r"^\d|[a-z)] ?[/,&] ?\d?\s?[a-z]| and |×", attacks))
    number = "" if lists_its_own and line.number.isdecimal() else line.number
    routines = _routines(f"{number} {attacks}".strip(), said_once(damage, draft), draft)
    usual = routines[0] if routines else []
    if number != line.number and sum(phrase.count or 1 for phrase in usual) != int(line.number[:6]):
        draft.guess("listed_attacks", count=line.number, text=attacks)
    draft.used(line.number)
    if not usual:
        draft.keep_unread("", " ".join((bonus, critical, line.weapon_speed)))
    elif bonus and not re.fullmatch(r"[-+]?\d{1,3}(?: ?[/,] ?[-+]?\d{1,3})*", bonus):
        draft.keep_unread("", bonus)
    elif bonus:
        to_hit = tuple(int(each) for each in re.split("[/,]", bonus))
        for index, phrase in enumerate(usual):
            phrase.to_hit = to_hit[index : index + 1] if len(to_hit) == len(usual) else to_hit
    for phrase in usual:
        phrase.speed = line.weapon_speed
        if critical:
            phrase.damage += "/" + re.sub(r"^(1\d)\+?(?=$|/)", r"\1-20", critical)
    return routines


def _routines(attacks: str, damage: str, draft: Draft) -> list[list[Phrase]]:
    attacks = _take_rate(attacks.rstrip(".").replace(" @ ", " "), draft)
    if found := _OR_IN_BRACKETS.fullmatch(attacks):
        attacks, damage = " ".join(found.groups()), re.sub(r" \((?:or )?([^()]*)\)$", r" or \1", damage)
    is_harmless = bool(damage) and bool(_NOTHING.fullmatch(damage))
    draft.used("0" if is_harmless or attacks == "0" else "")
    damage = "" if is_harmless else damage.rstrip(".")
    damage = re.sub(r"\bor weapon", "or by weapon", damage, flags=re.IGNORECASE)
    if attacks and _NOTHING.fullmatch(attacks) and not re.search(A_ROLL, damage):
        draft.keep_unplayed("", damage)
        return []
    attacks = "" if _NOTHING.fullmatch(attacks) else attacks
    if not damage and re.match(
        r"\d*d\d++(?! ?[x×] )(?![-+\d]* [a-z ]+[-+\d/ ]*\()|\d+-\d+(?:/|$| \()", attacks, re.IGNORECASE
    ):
        attacks, damage = "", said_once(attacks, draft)
    if bracketed := re.fullmatch(r"(\d{1,2}) \(([^()]*)\)", attacks):
        # "3 (1-4/1-4/1-8)" gives the damage, "3 (claw/claw/bite)" names each attack, and "2 (claws)" all.
        number, inside = bracketed.groups()
        draft.used(number)
        if not damage and re.match(r"\d*d\d|\d+-\d", inside):
            attacks, damage = number, inside
        else:
            attacks = inside if re.search(r"^\d|[,/&]|\band\b", inside) else f"{number} {inside}"
    if not re.search(A_ROLL, attacks):
        attacks = re.sub(r"(?<=[a-z]) ?/ ?(?=\w)(?!r(?:ou)?n?d)", ", ", attacks)
        attacks = _THEN_MORE_LIMBS.sub(lambda more: ", " if weapons.is_natural(more[1]) else more[0], attacks)
        attacks = re.sub(r"(?<=[a-z])(?:,? each)? ?\+ ?(?=[a-z])", ", +", attacks)
    # A count before brackets is no average: "2 (1d4)" is two attacks.
    routines = read_routines(attacks if re.match(r"\d+ \(", attacks) else said_once(attacks, draft), draft)
    if not any(phrase.name for routine in routines for phrase in routine) and damage:
        draft.used(attacks if re.fullmatch(r"\d+(?: or \d+)*", attacks) else "")
        routines = from_damage_alone(damage, [routine[0].count or 1 for routine in routines], draft)
    elif damage:
        share_out(damage, routines, draft)
    for phrase in (phrase for routine in routines for phrase in routine):
        if is_harmless and not phrase.damage and (phrase.count or weapons.could_strike(phrase.name)):
            phrase.damage = NO_DAMAGE
    return [[blow for phrase in _with_riders(routine) for blow in _each_blow(phrase)] for routine in routines]


def _with_riders(routine: list[Phrase]) -> list[Phrase]:
    """`1 bite + poison` is one attack."""
    attacks: list[Phrase] = []
    for phrase in routine:
        if not (phrase.follows and attacks) or weapons.NO_ROLL.search(phrase.name):
            attacks.append(phrase)
        elif phrase.name.lower() not in attacks[-1].damage.lower():
            attacks[-1].damage += f" + {phrase.name}"
    return attacks


def _each_blow(phrase: Phrase) -> list[Phrase]:
    """`2 claws (1d4/1d4)` and `claw/claw/bite (1d4/1d4/1d8)` list their blows inside the brackets."""
    names, blows = phrase.name.split("/"), [blow.strip() for blow in phrase.damage.split("/")]
    names = [singular(phrase.name)] * phrase.count if phrase.count and len(names) == 1 else names
    if (
        len(blows) < 2
        or len(names) != len(blows)
        or not all(re.match(r"\d*d\d|\d-\d", blow) for blow in blows)
    ):
        return [phrase]
    return [
        Phrase(phrase.text, name.strip(), None, phrase.bonuses, phrase.mode, blow)
        for name, blow in zip(names, blows, strict=True)
    ]


def _take_rate(attacks: str, draft: Draft) -> str:
    """`3/2` is three attacks in two rounds: the primary routine, and half an iterative."""
    found = _PER_ROUNDS.match(attacks)
    if not found:
        return attacks
    draft.used(found[0])
    weapon = attacks[found.end() :].strip()
    if weapons.is_missile(weapon) and "1" in found.groups():
        return f"{found[1]} {weapon}" if found[2] == "1" else weapon
    whole, part = divmod(Fraction(int(found[1]), int(found[2])) - 1, 1)
    if whole < 0:
        draft.guess("slow", text=found[0])
    elif whole or part:
        draft.combatant["multi_attack"] = " ".join(str(number) for number in (whole, part) if number)
    # The rate is for melee, and a bow keeps its own.
    return weapon if weapons.is_missile(weapon) else "1" + attacks[found.end() :]
