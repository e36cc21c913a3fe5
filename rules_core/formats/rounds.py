"""What a creature will do in a round, asked of the engine and not of the text that it was read from."""

from collections import defaultdict
from dataclasses import replace
from fractions import Fraction
from math import ceil
from typing import NamedTuple

from rules_core.attack.blows import POOLED, Blow
from rules_core.attack.routines import Loadout
from rules_core.encounter import Attack, Rules, read_combatant
from rules_core.encounter.kinds import NO_DAMAGE
from rules_core.encounter.known.names import name_for
from rules_core.encounter.model import Json
from rules_core.encounter.switches import PRESETS
from rules_core.encounter.tables import other_scale
from rules_core.encounter.wording import property_name
from rules_core.words import say

Blows = list[tuple[Blow, Fraction]]
"""One attack's blows, with the share of rounds in which each is struck."""


class AttackInWords(NamedTuple):
    name: str
    how_often: str
    to_hit: str
    damage: str
    marks: list[str]


def usual_rules(armour: str, game: str) -> Rules:
    """For a creature of this game that is in no encounter."""
    return replace(PRESETS["pathfinder" if game == "pathfinder" else "blended"], armour=armour)


def in_a_round(written: Json, rules: Rules, lang: str = "en", with_ranges: bool = False) -> list[str]:
    """A line for each attack that it normally makes, and one for each alternative."""
    combatant = read_combatant(written, game=rules.game)
    if not combatant.attacks:
        return [say("import.round.by_verdict", lang)]
    usual, *others = (
        [
            _line(attack_in_words(attack, blows, rules, lang, with_ranges), lang)
            for attack, blows in blows_by_attack(
                Loadout(combatant, index, rules.full_attack == "single_roll")
            ).items()
        ]
        for index in range(len(combatant.arms))
    )
    return usual + [say("import.attack.or", lang, attacks="; ".join(lines)) for lines in others]


def _line(attack: AttackInWords, lang: str) -> str:
    details = [attack.how_often, attack.to_hit, attack.damage, *attack.marks]
    return say("import.round.each", lang, name=attack.name, details=", ".join(details))


def blows_by_attack(loadout: Loadout) -> dict[Attack, Blows]:
    found = defaultdict(list)
    for number, routine in enumerate(loadout.full_attack(ceil(loadout.rate))):
        share = min(Fraction(1), loadout.rate + 1 - number) * (loadout.slow_rate or 1)
        for blow in routine:
            found[blow.attack].append((blow, share))
    return found


def attack_in_words(attack: Attack, blows: Blows, rules: Rules, lang: str, with_range: bool) -> AttackInWords:
    often = sum((share for _, share in blows), Fraction(0))
    noun = "shots" if attack.rate else "attacks"
    if blows[-1][0].kind == POOLED and blows[-1][0].swing and often.denominator == 1:
        how_often = say("import.round.hits", lang, count=int(often))
    else:
        key = noun if often.denominator == 1 else f"{noun}_in"
        how_often = say(f"import.round.{key}", lang, count=often.numerator, rounds=often.denominator)
    bonuses = [blow.bonus for blow, _ in blows]
    bonuses = bonuses[:1] if len(set(bonuses)) == 1 else bonuses
    if attack.never_misses or attack.when == "hold":
        to_hit = say("block.never_misses", lang)
    elif rules.armour == "descending":
        to_hit = "THAC0 " + "/".join(str(other_scale(bonus)) for bonus in bonuses)
    else:
        to_hit = "/".join(f"{bonus:+}" for bonus in bonuses)
    marks = [mark for mark in ("touch", "thrown") if getattr(attack, mark)]
    marks += ["reach"] if attack.reach else []
    marks += [mark for mark in (attack.natural, attack.hand) if mark in ("secondary", "off")]
    details = [property_name(each, lang) for each in attack.properties if each != attack.type]
    details += [say(f"import.attack.{mark}", lang) for mark in marks]
    if with_range and attack.missile:
        details.append(say("sheet.range", lang, feet=attack.range))
    # Riders that are played are listed with its abilities.
    if not attack.on_hit and attack.effect not in ("", NO_DAMAGE):
        details.append(say("import.round.note", lang, text=attack.effect))
    name = attack.name or say("import.attack.unnamed", lang)
    return AttackInWords(name, how_often, to_hit, _damage(attack, rules, lang), details)


def _damage(attack: Attack, rules: Rules, lang: str) -> str:
    if not attack.damage:
        return say("import.round.no_damage", lang)
    text = str(attack.damage).replace("x", "×")
    if rules.criticals == "confirmed":
        text += f"/{attack.threat}–20" * (attack.threat != 20) + f"/×{attack.multiplier}" * (
            attack.multiplier != 2
        )
    parts = [(text, attack.type), *([(str(attack.extra), attack.extra_type)] if attack.extra else [])]
    return " + ".join(f"{dice} {name_for('damage', kind, lang)}" if kind else dice for dice, kind in parts)
