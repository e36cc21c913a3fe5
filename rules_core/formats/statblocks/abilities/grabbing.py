"""What a creature does to one whom it holds: constricting, draining blood, swallowing and raking."""

import re

from rules_core.encounter.kinds import SIZES
from rules_core.encounter.model import Json
from rules_core.formats.drafts import Draft
from rules_core.formats.statblocks.abilities import outcomes
from rules_core.formats.statblocks.abilities.listing import Ability, Listing

_RAKE = re.compile(rf"\((\d) ([a-z]+),? ([-+]\d+),? ({outcomes.ROLL})(?:/(\d\d)-20)?\)$")
_GULLET = re.compile(r"\((.*?)[,;] AC (\d+)[,;] (?:hp (\d+)|(\d+) hp)\)$")
_TWO_ABILITIES = re.compile(r"(\d(?:d\d)?) points? of (Str\w*) and (Con)")
_MORE_THAN_DRINKING = re.compile(r"(?i)\b(?:once|until|heals?|temporary|bite damage|save)\b")


def size_from(draft: Draft, steps: int) -> Json:
    """`{"max_size": …}`, so many categories above the creature's own. Only Pathfinder has such limits."""
    own = SIZES.index(draft.combatant.get("size", "medium"))
    return (
        {"max_size": SIZES[max(0, own + steps)]} if draft.is_pathfinder and own + steps < len(SIZES) else {}
    )


def grab(listing: Listing, draft: Draft) -> list[Json]:
    limit = size_from(draft, 0)
    for ability in listing.all_named("^grab$"):
        if found := re.search(rf"(?i)\b({'|'.join(SIZES)}|any size)\b", ability.whole):
            limit = {} if found[1].lower() == "any size" else {"max_size": found[1].lower()}
    # One who is grappled cannot cast in any case, which is all that strangling adds.
    listing.strike(*listing.named("^strangle$"))
    squeeze: list[Json] = []
    for ability in listing.all_named("^constrict")[:1]:
        squeeze, is_whole = outcomes.crushing_in(ability.text[len("constrict") :])
        if is_whole:
            listing.strike(ability)
    return [{"manoeuvre": "grab", **limit, "fail": [_hold("grappled", listing, draft), *squeeze]}]


def attach(listing: Listing, draft: Draft) -> list[Json]:
    return [_hold("latched", listing, draft)] if draft.is_pathfinder else []


def _hold(condition: str, listing: Listing, draft: Draft) -> Json:
    hold: Json = {"condition": condition}
    for ability in listing.all_named("^blood drain$")[:1]:
        if drained := blood_drained(ability):
            hold["each_round"] = drained
            if not _MORE_THAN_DRINKING.search(ability.description):
                listing.strike(ability)
    return hold


def blood_drained(ability: Ability) -> list[Json]:
    return outcomes.losses_in(_TWO_ABILITIES.sub(r"\1 \2 and \1 \3", ability.whole.split(". Once")[0]))[:2]


def read_what_follows_a_hold(listing: Listing, draft: Draft) -> None:
    """Call it once the riders are read. Without a grab or a pounce these could never come into play."""
    grabs = [
        (attack, effect["fail"][0])
        for attack in draft.attacks()
        for effect in attack.get("on_hit", ())
        if effect.get("manoeuvre") == "grab"
    ]
    for ability in listing.named("^swallow whole$") if grabs else ():
        if found := _GULLET.search(ability.text):
            harm, is_whole = outcomes.crushing_in(found[1])
            inside = {"inside_ac": int(found[2]), "cut_out": int(found[3] or found[4]), "each_round": harm}
            for _, hold in [pair for pair in grabs if "bite" in pair[0].get("name", "")] or grabs:
                hold["when_kept"] = [{"condition": "swallowed", **size_from(draft, -1), **inside}]
            if is_whole and not ability.description:
                listing.strike(ability)
    for ability in listing.named("^rake$") if grabs or "pounce" in draft.combatant.get("traits", ()) else ():
        if found := _RAKE.search(ability.text):
            rake: Json = {"name": "rake", "count": int(found[1]), "bonus": [int(found[3])]}
            rake |= {"damage": outcomes.dice(found[4]), "natural": "primary", "when": "rake"}
            rake |= {"properties": ["bludgeoning", "slashing"]} | (
                {"threat": int(found[5])} if found[5] else {}
            )
            draft.combatant["attacks"].append(rake)
            if not ability.description:
                listing.strike(ability)
