"""A rend or a hug, which follows several hits on one foe."""

import re
from copy import deepcopy

from rules_core.encounter.model import Json
from rules_core.formats.drafts import Draft
from rules_core.formats.statblocks.abilities import outcomes
from rules_core.formats.statblocks.abilities.listing import Ability, Listing
from rules_core.formats.statblocks.ground import is_named

_HUG_AFTER_DAMAGE = re.compile(rf"(?:, )?({outcomes.ROLL}) (hug|rend)(?: \+ \2|, \2)?$")


def list_hugs(listing: Listing, draft: Draft) -> None:
    """A hug follows two claws that hit, though it is printed as an attack or after the last one's dice."""
    attacks = draft.combatant.get("attacks", [])
    if not any(each.get("count", 1) > 1 for each in attacks):
        return
    for attack in list(attacks):
        name = attack.get("name", "")
        if name in ("hug", "rend") and "damage" in attack and not {"bonus", "count"} & set(attack):
            attacks.remove(attack)
            draft.withdraw("own_attack", name=name)
            dice = attack["damage"]
        elif found := _HUG_AFTER_DAMAGE.search(attack.get("effect", "")):
            draft.withdraw("shared_damage", name=name)
            dice, name = found.groups()
            if rest := attack.pop("effect").replace(found[0], ""):
                attack["effect"] = rest
        else:
            continue
        listing.strike(*listing.named(f"^{name}$"))
        listing.abilities.append(Ability(f"{name} ({dice})"))
        draft.keep_first("", f"{name} {dice}")


def read_rend(listing: Listing, attacks: list[Json], draft: Draft) -> None:
    for ability in listing.named(r"^rend$|^rend \d|\bhug"):
        harm = outcomes.damage_in(
            re.sub(r"(?i) (?:automatic|extra|additional)\b|$", " ", ability.whole)
            .replace(" plus ", ", ")
            .strip()
        )
        is_whole = " plus " not in ability.text
        if not is_whole:
            harm, is_whole = outcomes.crushing_in(re.sub(r"^[^,]*, ", "", ability.text))
        elif draft.is_pathfinder:
            harm = outcomes.as_physical(harm)
        pairs = [each for each in attacks if each.get("count", 1) > 1]
        # `needs_hits` holds back all of an attack's riders, so one that has others cannot also rend.
        bearers = [each for each in pairs if is_named(each, ability.whole)] or pairs[:1]
        if not harm or not bearers or any("on_hit" in each for each in bearers) or not is_whole:
            continue
        needed = re.search(r"\(([2-9]) [a-z]", ability.text)
        on_a_roll = re.search(r"\b(1\d|20) or (?:better|higher|more)", ability.whole)
        when = (
            {"needs_roll": int(on_a_roll[1])}
            if on_a_roll
            else {"needs_hits": int(needed[1]) if needed else 2}
        )
        if on_a_roll and re.search(r"(?:each|every)(?: \w+)? round", ability.whole):
            harm = [{"condition": "hugged", "each_round": harm[:1], "ends_on": ["source_falls"]}]
        for attack in bearers:
            attack |= when | {"on_hit": deepcopy(harm)}
        if not (needed or on_a_roll):
            draft.guess("rend", name=ability.name)
        listing.strike(ability)
