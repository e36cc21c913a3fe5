"""A Pathfinder creature's own abilities, read from their descriptions.

An ability is played only if every word that states a rule belongs to a known clause. `scanning` has that
test, the modules of clauses fill in `facts`, and `building` turns those into riders, powers and defences.
"""

from rules_core.formats.drafts import Draft
from rules_core.formats.statblocks.abilities.descriptions import (
    delivery,
    harms,
    lasting,
    qualities,
    saves,
    small_print,
)
from rules_core.formats.statblocks.abilities.descriptions.building import build
from rules_core.formats.statblocks.abilities.descriptions.facts import (
    Facts,
    NothingSaidError,
    NotUnderstoodError,
)
from rules_core.formats.statblocks.abilities.descriptions.scanning import plain, scan
from rules_core.formats.statblocks.abilities.listing import Ability, Listing
from rules_core.formats.statblocks.abilities.riders import DescribedRider

_CLAUSES = [
    clause
    for module in (small_print, saves, lasting, qualities, delivery, harms)
    for clause in module.CLAUSES
]


def read_descriptions(listing: Listing, draft: Draft) -> list[DescribedRider]:
    """Call it before the readers that go by an ability's name, which take what it does not understand."""
    riders = []
    for ability in listing.named(".") if draft.is_pathfinder else ():
        if ability.description:
            try:
                riders.append(_read(ability, listing, draft))
            except NotUnderstoodError as error:
                ability.says_more = not isinstance(error, NothingSaidError)
    return riders


def _read(ability: Ability, listing: Listing, draft: Draft) -> DescribedRider:
    facts = Facts(ability.name.lower())
    text = plain(ability.description, str(draft.combatant.get("name", "")), ability.name)
    scan(text, _CLAUSES, facts)
    rider = build(facts, ability, listing, draft)
    listing.strike(ability)
    if facts.is_partial:
        draft.mark_unplayed(ability.name)
    return rider
