"""Pathfinder's abilities that many creatures share, each read by its name."""

from rules_core.formats.drafts import Draft
from rules_core.formats.statblocks.abilities import circumstances, elements, grabbing, reactions, speed, usual
from rules_core.formats.statblocks.abilities.listing import Listing


def read_universal(listing: Listing, draft: Draft) -> None:
    """Call it once the riders are read. An ability that is played only in part stays flagged."""
    if not draft.is_pathfinder:
        return
    for module in (reactions, circumstances, speed, elements, grabbing, usual):
        for pattern, read in module.READERS.items():
            listing.strike(*[each for each in listing.named(f"^(?:{pattern})$") if read(each, draft)])
    for ability in listing.all_named("^weakness$"):
        usual.add_weakening_touch(ability, draft)
    reactions.burn_attackers(draft)
    reactions.feed_on_drain(draft)
    reactions.mark_fatal_losses(listing, draft)
    circumstances.ward_against_an_alignment(draft)
