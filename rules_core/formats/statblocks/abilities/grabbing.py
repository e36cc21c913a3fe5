"""What a creature does to one whom it holds: constricting, draining blood, swallowing and raking."""

import json
import re
from copy import deepcopy

from rules_core.encounter.kinds import SIZES
from rules_core.encounter.model import Json
from rules_core.formats.drafts import Draft
from rules_core.formats.statblocks.abilities import outcomes
from rules_core.formats.statblocks.abilities.listing import Ability, Listing, Readers
from rules_core.formats.statblocks.abilities.powers import add_power
from rules_core.formats.statblocks.ground import is_named

_RAKE = re.compile(rf"\((\d) ([a-z]+),? ([-+]\d+),? ({outcomes.ROLL})(?:/(\d\d)-20)?\)$")
_GULLET = re.compile(r"\((.*?)[,;] AC (\d+)[,;] (?:hp (\d+)|(\d+) hp)\)$")
_BORROWED = {"disease": "diseased", "paralysis": "paralysed", "poison": "poison"}
"""Riders that a hold may name, each with the word by which its effects are found."""
_TWO_ABILITIES = re.compile(r"(\d(?:d\d)?) points? of (Str\w*) and (Con)")
_MORE_THAN_DRINKING = re.compile(r"(?i)\b(?:once|until|heals?|temporary|bite damage|save)\b")


def size_from(draft: Draft, steps: int) -> Json:
    """`{"max_size": …}`, so many categories above the creature's own. Only Pathfinder has such limits."""
    own = SIZES.index(draft.combatant.get("size", "medium"))
    return (
        {"max_size": SIZES[max(0, own + steps)]} if draft.is_pathfinder and own + steps < len(SIZES) else {}
    )


def size_modifier(draft: Draft) -> int:
    """What its size adds to its attacks, which is printed with its AC."""
    found = re.search(r"([-+]\d) size", " ".join(draft.notes))
    return int(found[1]) if found else 0


def grab(listing: Listing, draft: Draft) -> list[Json]:
    limit = size_from(draft, 0)
    for ability in listing.all_named("^grab$"):
        if found := re.search(rf"(?i)\b({'|'.join(SIZES)}|any size)\b", ability.whole):
            limit = {} if found[1].lower() == "any size" else {"max_size": found[1].lower()}
    squeeze: list[Json] = []
    for ability in listing.all_named("^constrict")[:1]:
        squeeze, is_whole = outcomes.crushing_in(ability.text[len("constrict") :])
        if is_whole:
            listing.strike(ability)
    return [{"manoeuvre": "grab", **limit, "fail": [_hold("grappled", listing, draft), *squeeze]}]


def attach(listing: Listing, draft: Draft) -> list[Json]:
    if not draft.is_pathfinder:
        return []
    hold = _hold("latched", listing, draft)
    listing.strike(*listing.named("^grab$"))
    if any("inflicts bite damage each round" in each.description for each in listing.all_named("^attach$")):
        bites = [each["damage"] for each in draft.attacks() if is_named(each, "bite") and "damage" in each]
        chewing = [{"damage": dice, "physical": True} for dice in bites[:1]]
        hold["each_round"] = chewing + hold.get("each_round", [])
    return [hold]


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


def harm_in(text: str, draft: Draft) -> tuple[list[Json], bool]:
    """`crushing_in`, where a last part such as "plus disease" is the rider of that name on its attacks."""
    text = re.sub(r"(?<=\d) ?([-+]) ?(?=\d)", r"\1", text)
    if found := re.search(r" plus (\d) bleed", text):
        harm, is_whole = outcomes.crushing_in(text.replace(found[0], ""))
        return [*harm, {"condition": "bleed", "each_round": [{"damage": found[1]}]}], is_whole
    if not (found := re.search(rf" (?:plus|and) ({'|'.join(_BORROWED)})\b", text)):
        return outcomes.crushing_in(text)
    harm, is_whole = outcomes.crushing_in(text.replace(found[0], ""))
    rider: list[Json] = []
    for attack in draft.attacks():
        own = [e for e in attack.get("on_hit", ()) if "save" in e and _BORROWED[found[1]] in json.dumps(e)]
        rider = rider or deepcopy(own)
        if own and found[1] not in attack.get("effect", ""):
            # It was put on this attack for want of a better place.
            attack["on_hit"] = [each for each in attack["on_hit"] if each not in own]
            draft.withdraw("rider_on", name=found[1])
    return harm + rider, is_whole and bool(rider)


def _grabs(draft: Draft) -> list[tuple[Json, Json]]:
    """Each attack that grabs, with its manoeuvre."""
    riders = ((attack, effect) for attack in draft.attacks() for effect in attack.get("on_hit", ()))
    return [(attack, effect) for attack, effect in riders if effect.get("manoeuvre") == "grab"]


def read_what_follows_a_hold(listing: Listing, draft: Draft) -> None:
    """Call it once the riders are read. Without a grab or a pounce these could never come into play."""
    grabs = [(attack, manoeuvre["fail"][0]) for attack, manoeuvre in _grabs(draft)]
    for ability in listing.named("^swallow whole$") if grabs else ():
        if found := _GULLET.search(ability.text):
            harm, is_whole = harm_in(found[1], draft)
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


def _rend(ability: Ability, draft: Draft) -> bool:
    """One that shares its attack with another rider, such as a grab."""
    found = re.search(r"\(2 ([a-z]+),? (.*)\)$", ability.text)
    harm, is_whole = harm_in(found[2], draft) if found else ([], False)
    bearers = [each for each in draft.attacks() if found and is_named(each, found[1]) and each.get("count")]
    for attack in bearers if is_whole else ():
        attack["on_hit"] = [*(each | {"only_on": "second_hit"} for each in harm), *attack.get("on_hit", ())]
    return is_whole and bool(bearers)


def _constrict(ability: Ability, draft: Draft) -> bool:
    """One that also brings a rider. Its damage is on the grab already."""
    harm, is_whole = harm_in(ability.text[len("constrict") :], draft)
    for _, manoeuvre in _grabs(draft) if is_whole else ():
        manoeuvre["fail"] = [manoeuvre["fail"][0], *deepcopy(harm)]
    return is_whole and bool(_grabs(draft))


def _worry(ability: Ability, draft: Draft) -> bool:
    """A death roll or a gnawing, in place of a bite's usual damage or beside it."""
    bites = [attack for attack, _ in _grabs(draft) if is_named(attack, "bite")]
    second = re.search(rf"second bite attack \(\+(\d+) attack, ({outcomes.ROLL})", ability.description)
    rolled = re.search(rf"\(({outcomes.ROLL})", ability.whole)
    if not (bites and rolled):
        return False
    attack = {key: deepcopy(value) for key, value in bites[0].items() if key not in ("count", "effect")}
    riders = [each for each in attack.pop("on_hit") if "manoeuvre" not in each]
    riders += [{"condition": "prone"}] * ("prone" in ability.description or "trip" in ability.text)
    attack |= {"name": ability.name.lower(), "damage": outcomes.dice(second[2] if second else rolled[1])}
    attack |= {"when": "rake", "bonus": [int(second[1])]} if second else {"when": "hold"}
    draft.combatant["attacks"].append(attack | ({"on_hit": riders} if riders else {}))
    return True


def _choke(ability: Ability, draft: Draft) -> bool:
    """The strangled cannot speak a spell, and the smothered cannot breathe either."""
    for _, manoeuvre in _grabs(draft):
        manoeuvre["fail"][0]["no_spells"] = True
        manoeuvre["fail"][0] |= {"airless": True} if ability.name.lower() == "smother" else {}
    return bool(_grabs(draft))


def _tongue(ability: Ability, draft: Draft) -> bool:
    """Its reach and its grab are on the attack already."""
    tongues = [manoeuvre for attack, manoeuvre in _grabs(draft) if is_named(attack, "tongue")]
    for manoeuvre in tongues if "not gain the grappled" in ability.description else ():
        manoeuvre["fail"][0]["holder_free"] = True
    return bool(tongues) and not outcomes.dc_in(ability.description)


def _engulf(ability: Ability, draft: Draft) -> bool:
    found = re.search(r"\(DC (\d+), (.*)\)$", ability.text)
    harm, is_whole = harm_in(found[2], draft) if found else ([], False)
    if not (found and harm):
        return False
    inside = {"condition": "pinned", "airless": True, "each_round": harm}
    save = {"save": "ref", "dc": int(found[1]), **size_from(draft, 0), "fail": [inside]}
    # It covers as many as fit in its space.
    room = max(1, SIZES.index(draft.combatant.get("size", "medium")) - 1) ** 2
    add_power({"name": "engulf", "range": "touch", "targets": room, "effects": [save]}, draft)
    draft.combatant.setdefault("tactics", "best")
    return is_whole and not ability.description


READERS: Readers = {
    "rend": _rend,
    "constrict": _constrict,
    "death roll|gnaw": _worry,
    "smother|strangle": _choke,
    "tongue": _tongue,
    "engulf": _engulf,
}
