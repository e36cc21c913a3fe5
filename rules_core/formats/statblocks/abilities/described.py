"""An ability of a creature's own, read from its description when every sentence of that is understood."""

import re
from copy import deepcopy

from rules_core.encounter.known.names import key_for
from rules_core.encounter.model import Json
from rules_core.formats.drafts import Draft
from rules_core.formats.statblocks.abilities import outcomes
from rules_core.formats.statblocks.abilities.listing import Ability, Listing
from rules_core.formats.statblocks.abilities.powers import add_power, uses_in
from rules_core.formats.statblocks.ground import is_named

_SENTENCE_END = re.compile(r"(?<!\bvs)(?<!\bft)(?<!\bFort)\. (?=[A-Z])")
_SMALL_PRINT = re.compile(
    r"(?i)^(?:the|this) (?:save )?DC\b|^the save is \w+-based|^this (?:ability )?is an? [\w ,-]*effect"
    r"|(?:immune|cannot be affected|can't be affected|not subject)\b.*\b(?:24 hours|day)\b"
    r"|\bare (?:immune|unaffected)|can (?:only )?use this (?:ability|attack|power)"
)
_HAS_RULES = re.compile(
    r"(?i)\d|\b(?:sav(?:e|ing)|bonus|penalty|damage|check|immune|spell|attack|cannot|until|instead|but|as if)"
)
_NOT_PLAIN = re.compile(
    r"(?i)\b(?:critical|each round|per round|every round|first|second|twice|two"
    r"|both|if|unless|until|while|as long"
    r"|nonlethal|penalty|HD|hit dice|grappl\w+|pinned|deafen\w*|fascinat\w+"
    r"|prone|curse\w*|frequency|bleed|charges?"
    r"|slain|killed|dies|destroyed|strikes|attacks|attacking|touches|touching|ranged|helpless|sleeping)\b"
)
_ON_A_HIT = re.compile(r"(?i)\b(?:struck|hits?|bitten|damaged|wounded|damage from)\b")
_ALL_AROUND = re.compile(r"(?i)\b(?:all|any|every|each|creatures|anyone|those)\b")
_AT_ONE = re.compile(r"(?i)\b(?:one|single) (?:creature|target)\b")
_TAKES_A_TURN = re.compile(r"(?i)(?:standard|full-round) action|once (?:per|every)|per day|every 1d\d")
_TAKES_NO_TURN = re.compile(r"(?i)(?:free|swift|move|immediate) action")


def read_described(listing: Listing, draft: Draft) -> None:
    for ability in listing.named(".") if draft.is_pathfinder else ():
        save, sentence = _plain_save(ability)
        if save and (_as_a_rider(save, sentence, draft) or _as_a_power(ability, save, draft)):
            draft.guess("described", name=ability.name)
            listing.strike(ability)


def _plain_save(ability: Ability) -> tuple[Json | None, str]:
    """Its one save with what that wards off, and the sentence that says so."""
    sentences = [each for each in _SENTENCE_END.split(ability.description) if not _SMALL_PRINT.search(each)]
    saving = next((each for each in sentences if outcomes.dc_in(each)), "")
    opening = sentences[:1] if len(sentences) > 1 and _TAKES_A_TURN.search(sentences[0]) else []
    others = [each for each in sentences if each is not saving and each not in opening]
    save, harm = outcomes.save_in(saving), outcomes.effects_in(saving, True)
    said = " ".join([*opening, saving])
    conditions = sum(
        bool(re.search(pattern, said, re.IGNORECASE)) for pattern in outcomes.CONDITIONS.values()
    )
    if not (save and len(harm) == 1) or conditions > ("condition" in harm[0]) or _NOT_PLAIN.search(said):
        return None, ""
    if any(map(_HAS_RULES.search, others)) or any(
        re.search(r"\ddamage|d\d+ (?!rounds)", each) for each in opening
    ):
        return None, ""
    if "condition" in harm[0] and not outcomes.has_duration(saving):
        return None, ""
    halves = {"pass": "half"} if "damage" in harm[0] and re.search(r"(?i)\bhal(?:f|ves)\b", saving) else {}
    return save | outcomes.tags_in(ability.description) | {"fail": harm} | halves, saving


def _as_a_rider(save: Json, sentence: str, draft: Draft) -> bool:
    bearers = [attack for attack in draft.attacks() if is_named(attack, sentence)]
    if not _ON_A_HIT.search(sentence) or any("needs_hits" in attack for attack in bearers):
        return False
    for attack in bearers:
        attack["on_hit"] = [*attack.get("on_hit", ()), deepcopy(save)]
    return bool(bearers)


def _as_a_power(ability: Ability, save: Json, draft: Draft) -> bool:
    text = ability.description
    area, reach = outcomes.area_in(text), outcomes.range_in(text)
    at_one = not area and _AT_ONE.search(text)
    if not (area or reach) or not (at_one or _ALL_AROUND.search(text)) or key_for("power", ability.name):
        return False
    if not _TAKES_A_TURN.search(text) or _TAKES_NO_TURN.search(text):
        return False
    # A burst that has no range of its own spreads from the creature, and so is only a range.
    if "burst" in area.get("area", ()):
        area = {"range": area["area"]["burst"]}
    power: Json = {"name": ability.name.lower(), **(area or reach), "effects": [save]}
    power |= {} if at_one else {"targets": "1d4+1"}
    if recharge := re.search(rf"(?i)every ({outcomes.AMOUNT}) rounds", text):
        power["recharge"] = outcomes.dice(recharge[1])
    elif uses := uses_in(text) or int(bool(re.search(r"(?i)\d hours|per (?:hour|minute)", text))):
        power["uses"] = uses
    add_power(power, draft)
    draft.combatant.setdefault("tactics", "best")
    return True
