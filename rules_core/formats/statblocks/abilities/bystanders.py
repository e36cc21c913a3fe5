"""Abilities that leave the referee nothing to do in a fight. They stay in the notes, but are not flagged."""

import re

from rules_core.encounter.known import table
from rules_core.formats.statblocks.abilities.listing import Ability, Listing

_OF_A_FIGHT = re.compile(
    r"(?i)damag|attack|\bsav(?:e|es|ing)\b|\bDC\b|\bAC\b|armor class"
    r"|\brounds?\b|\bturn\b|grappl|\bCM[BD]\b|combat"
    r"|\bhits?\b|\bhp\b|spell|\bcast|initiative|speed|immun|resist|conceal"
    r"|\baction|flank|charge|\bcritical|weapon"
    r"|\bheal|\bd(?:ie|ies|eath)\b|slain|killed|destroyed|invisib|\bblind|stagger|sicken|dazzl|shaken|fatigue"
    r"|prone|opportunity|\bas (?:per|the|if)\b|penalt|\bfeat\b|effect|\bd\d"
    r"|\dd\d|victim|\bfoes?\b|opponent|target"
)
_OF_DAILY_LIFE = re.compile(
    r"(?i)\b(?:checks?|skills?|breathe?|speak|communicate|languages?|can see"
    r"|sense|imitate|proficient|scent|track|smell|notice|detect|survive"
    r"|terrain|climb|swim|walk)\b"
)
_COUNTED_IN = re.compile(
    r"(?i)(?:1-1/2|1\.5|twice|two|double) (?:times )?its strength|threatens? a critical|threat range"
    r"|(?:primary|secondary) attack|triple damage on a successful critical|bonus to the DC to break"
    r"|racial bonus (?:on combat maneuver checks|to its CMD)"
    r"|(?<!not )(?:already )?included in (?:the|its) stat"
)
_DOES_MORE = re.compile(
    r"(?i)\b(?:save|DC \d+|if|when|whenever|bleed|reduction|free action|once|must|can make|grab|grappl\w+)\b"
)
_SOON = re.compile(r"(?i)\brounds?\b|immediately")


def strike_bystanders(listing: Listing) -> None:
    qualities = table("qualities")
    by_name = "|".join((*qualities["no_bearing"], *qualities["counted_in"]))
    listing.strike(*listing.named(rf"^(?:{by_name})(?: [-+]?\d+)?$"))
    aftermaths = listing.named(f"^(?:{'|'.join(qualities['aftermath'])})$")
    listing.strike(*(each for each in aftermaths if each.description and not _SOON.search(each.description)))
    listing.strike(*filter(_is_a_disguise, listing.named("^change shape$")))
    listing.strike(*filter(_is_described_as_harmless, listing.named(".")))


def _is_a_disguise(ability: Ability) -> bool:
    """A shape that would fight differently is still the referee's."""
    return "alter self" in ability.text and not re.search(
        r"beast|giant|elemental|dragon|polymorph", ability.text
    )


def _is_described_as_harmless(ability: Ability) -> bool:
    text = ability.description
    if _COUNTED_IN.search(text):
        return not _DOES_MORE.search(text) and text.count(". ") < 2
    return bool(_OF_DAILY_LIFE.search(text)) and not _OF_A_FIGHT.search(ability.whole)
