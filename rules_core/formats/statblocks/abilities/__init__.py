"""What a creature is and can do besides hit: its saves, defences, riders and powers.

`listing` gathers the named abilities with their descriptions. Each reader strikes off those that it plays,
and only the rest are marked as left to the referee. The printed text stays in the notes either way.
"""

from rules_core.formats.drafts import Draft
from rules_core.formats.statblocks.abilities import defences, gear, powers, riders, spells, standing
from rules_core.formats.statblocks.abilities.bonuses import read_bonuses, take_channel_resistance
from rules_core.formats.statblocks.abilities.bystanders import strike_bystanders
from rules_core.formats.statblocks.abilities.descriptions import read_descriptions
from rules_core.formats.statblocks.abilities.feats import read_feats
from rules_core.formats.statblocks.abilities.grabbing import read_what_follows_a_hold
from rules_core.formats.statblocks.abilities.listing import take_abilities
from rules_core.formats.statblocks.abilities.onslaughts import read_onslaughts
from rules_core.formats.statblocks.abilities.universal import read_universal
from rules_core.formats.statblocks.abilities.usual import throw_nets
from rules_core.formats.statblocks.blocks import Block
from rules_core.formats.statblocks.ground import read_size_and_reach
from rules_core.formats.statblocks.manoeuvres import read_manoeuvres


def read_abilities(block: Block, draft: Draft) -> None:
    """Call it once the attacks are read, since riders go on them."""
    standing.read_standing(block, draft)
    read_manoeuvres(block, draft)
    defences.read_regeneration(block, draft)
    listing = take_abilities(block, draft)
    take_channel_resistance(listing, draft)
    defences.read_defences(listing, draft)
    listing.set_aside_long_prose(draft)
    standing.read_stances(block, listing, draft)
    standing.read_ways_of_fighting(block, listing, draft)
    read_size_and_reach(block, draft)
    throw_nets(draft)
    described_riders = read_descriptions(listing, draft)
    powers.read_powers(listing, draft)
    read_bonuses(listing, draft)
    riders.read_riders(listing, described_riders, draft)
    read_feats(block, draft)
    read_what_follows_a_hold(listing, draft)
    read_onslaughts(block, listing, draft)
    read_universal(listing, draft)
    spells.read_spells(block, listing, draft)
    powers.turn_undead_by_class(draft)
    gear.read_gear(block, draft)
    strike_bystanders(listing)
    listing.mark_the_rest(draft)
