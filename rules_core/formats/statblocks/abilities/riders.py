"""What follows a hit: poison, paralysis, drain, a grab, a rend."""

import re
from collections.abc import Callable
from copy import deepcopy
from dataclasses import dataclass
from typing import NamedTuple

from rules_core.encounter.kinds import NO_DAMAGE
from rules_core.encounter.model import Json
from rules_core.errors import shown
from rules_core.formats.drafts import Draft
from rules_core.formats.statblocks.abilities import grabbing, outcomes
from rules_core.formats.statblocks.abilities.listing import Ability, Listing
from rules_core.formats.statblocks.abilities.powers import add_power
from rules_core.formats.statblocks.damage import ABILITY
from rules_core.formats.statblocks.ground import is_named
from rules_core.formats.statblocks.text import split_outside

_USUAL_PARALYSIS = "2d4x10"
_ONLY_SOMETIMES = re.compile(r"%|\b(?:first|if|when|chance|natural|critical|per round)\b|/r", re.IGNORECASE)
_STATED_EFFECT = r"(?:; effect|\binitial ?effect|\binitial (?:and secondary )?damage) ([^;]*)"
_POISON_SAYS_MORE = re.compile(r"cure no save|enough poison for \d|fails two consecutive")
_AFTER_A_TOUCH = re.compile(r"(?:strikes|touches) [^.]{0,40} with an? (?:unarmed strike|natural)")
_IN_A_HOLD = re.compile(r"While grappling, instead of")
_BURSTS = {"flaming": "fire", "icy": "cold", "shocking": "electricity", "corrosive": "acid"}
_HUG_AFTER_DAMAGE = re.compile(rf"(?:, )?({outcomes.ROLL}) (hug|rend)(?: \+ \2|, \2)?$")
_ELSEWHERE = re.compile(
    r"breath|gaze|spit|spray|cloud|gas\b|aura|immun|resist|\bvs\b|versus|blood|sunlight|use\b", re.IGNORECASE
)


class DescribedRider(NamedTuple):
    """What a description adds to some attacks, kept until their other riders have been read."""

    name: str
    attacks: list[Json]
    effects: list[Json]


@dataclass
class _Rider:
    """One rider of one creature: all that its block says of it."""

    text: str
    listing: Listing
    draft: Draft

    @property
    def is_pathfinder(self) -> bool:
        return self.draft.is_pathfinder

    @property
    def name(self) -> str:
        return shown(re.split(r" ?[(.]", self.text)[0])

    def save(self, usual: str, in_pathfinder: str = "fort") -> Json | None:
        """None for a Pathfinder save with no DC, which could only be played wrong."""
        if self.is_pathfinder and not outcomes.dc_in(self.text):
            return None
        return outcomes.save_in(self.text, in_pathfinder if self.is_pathfinder else usual)


def _poison(rider: _Rider) -> list[Json]:
    save, tags = rider.save("death"), {"tags": ["poison"]}
    if not save:
        return []
    stated = re.search(_STATED_EFFECT, rider.text) or re.search(r"\beffect ([^;]*)", rider.text)
    text = re.sub(r", secondary.*", "", stated[1]) if stated else rider.text
    harm = outcomes.effects_in(text, rider.is_pathfinder)
    if rider.is_pathfinder and stated and not outcomes.has_duration(text):
        # A condition with no duration of its own comes with each failed save, and lasts until the next.
        named = (key for key, word in outcomes.CONDITIONS.items() if re.search(word, text, re.IGNORECASE))
        harm = [each for each in harm if "condition" not in each]
        harm += [{"condition": key} | ({} if key == "petrified" else {"rounds": 1}) for key in named]
    if _POISON_SAYS_MORE.search(rider.text):
        rider.draft.mark_unplayed(rider.name)
    is_described = any(each.is_marked for each in rider.listing.all_named("^(?:poison|venom)(?!.*immun)"))
    if not harm and not rider.is_pathfinder and not is_described:
        rider.draft.guess("poison")
        harm = [{"slay": True}]
    elif re.search(r"\b(?:in|after|within) \S+ (?:rounds?|turns?|hours?|days?)", text):
        rider.draft.guess("at_once", name=rider.name)
    if re.search(r"onset \S+ (?:minute|hour|day)", rider.text):
        # It begins to work only after the fight, as a disease does.
        return [save | tags | {"fail": [{"condition": "poisoned"}]}]
    if not harm or re.search(r"onset (?!immediate)", rider.text):
        return []
    second = re.search(r"secondary ?effect ([^;]*)", rider.text)
    later = (second and outcomes.effects_in(second[1], rider.is_pathfinder)) or harm
    if "frequency 1/minute" in rider.text:
        # Only the first two minutes are played, since a fight is over by then.
        harm = [*harm, {"condition": "poisoned", "rounds": 10, "at_end": [save | {"fail": later}]}]
    lasting = re.search(r"frequency (?:1/round for )?(\d{1,2}) rounds", rider.text)
    if lasting and int(lasting[1]) > 1:
        cure = re.search(r"cure (\d)", rider.text)
        again = {
            "condition": "poisoned",
            "rounds": int(lasting[1]) - 1,
            "each_round": [save | {"fail": later}],
        }
        harm = [*harm, again | ({"ends_on_saves": int(cure[1])} if cure else {})]
    return [save | tags | {"fail": harm}]


def _disease(rider: _Rider) -> list[Json]:
    if rider.is_pathfinder and not re.search("frequency|onset|incubation|disease", rider.text):
        return _described(rider)
    # Old-school diseases each have a chance of their own, and a course that outlasts the fight.
    save = rider.save("") if rider.is_pathfinder or re.search("(?i)sav", rider.text) else None
    if "conjuration (healing)" in rider.text:
        rider.draft.mark_unplayed(rider.name)
    return [save | {"tags": ["disease"], "fail": [{"condition": "diseased"}]}] if save else []


def _paralysis(rider: _Rider) -> list[Json]:
    save, rounds = rider.save("paralysis"), outcomes.rounds_in(rider.text, rider.is_pathfinder)
    if save and not outcomes.has_duration(rider.text) and not rider.is_pathfinder:
        rider.draft.guess("paralysis")
        rounds = {"rounds": _USUAL_PARALYSIS}
    return (
        [save | outcomes.spared_in(rider.text) | {"fail": [{"condition": "paralysed", **rounds}]}]
        if save
        else []
    )


def _petrifaction(rider: _Rider) -> list[Json]:
    # In Pathfinder it comes by degrees. Listed beside a gaze, it may be the gaze's.
    is_unsure = rider.is_pathfinder or any(rider.listing.named("gaze|breath"))
    save = None if is_unsure else rider.save("petrify")
    return [save | {"fail": [{"condition": "petrified"}]}] if save else []


def _drain(rider: _Rider) -> list[Json]:
    levels = outcomes.levels_in(rider.text)
    if not levels:
        rider.draft.guess("drain")
    return [{"drain": levels or 1}]


def _ability_loss(rider: _Rider) -> list[Json]:
    losses = outcomes.losses_in(rider.text)[:1]
    if losses and (save := outcomes.save_in(outcomes.the_saving_sentence(rider.text))):
        rider.draft.guess("described", name=rider.name)
        return [save | {"fail": losses}]
    return losses


def _grab(rider: _Rider) -> list[Json]:
    return grabbing.grab(rider.listing, rider.draft)


def _attach(rider: _Rider) -> list[Json]:
    return grabbing.attach(rider.listing, rider.draft)


def _bleed(rider: _Rider) -> list[Json]:
    found = re.search(
        rf"(?i)bleed \(?({outcomes.AMOUNT})\)?(?! \w)|({outcomes.AMOUNT}) (?:points? of )?bleed", rider.text
    )
    harm = outcomes.losses_in(rider.text)[:1] or (
        [{"damage": outcomes.dice(found[1] or found[2])}] if found else []
    )
    return [{"condition": "bleed", "each_round": harm}] if harm and rider.is_pathfinder else []


def _entrap(rider: _Rider) -> list[Json]:
    """A second failure leaves one who is entangled already helpless."""
    save, rounds = rider.save("fort"), outcomes.rounds_in(rider.text, True)
    bonds = rounds | {"ends_on": "break_grapple", "escape_dc": outcomes.dc_in(rider.text)}
    fail = [
        {"condition": "helpless", "bearing": ["entangled"], **rounds},
        {"condition": "entangled", **bonds},
    ]
    return [save | {"fail": fail}] if save and rounds and rider.is_pathfinder else []


def _trip(_: _Rider) -> list[Json]:
    return [{"manoeuvre": "trip", "fail": [{"condition": "prone"}]}]


def _burn(rider: _Rider) -> list[Json]:
    found, save = re.search(outcomes.ROLL, rider.text), rider.save("", "ref")
    if not (found and save):
        return []
    fire = {"damage": outcomes.dice(found[0]), "type": "fire"}
    return [fire, save | {"fail": [{"condition": "burning", "rounds": "1d4", "each_round": [fire]}]}]


def _distraction(rider: _Rider) -> list[Json]:
    save = rider.save("")
    return [save | {"fail": [{"condition": "nauseated", "rounds": 1}]}] if save else []


def _described(rider: _Rider) -> list[Json]:
    """Any other, if one sentence has a save and what it wards off. In Pathfinder it must be the only one."""
    text = outcomes.the_saving_sentence(rider.text)
    if rider.is_pathfinder and text != rider.text:
        return []
    save, harm = outcomes.save_in(text), outcomes.effects_in(text, rider.is_pathfinder)
    if not (save and harm) or re.search(
        r"(?i)\b(?:twice|two|both|critical|each round|half|frequency|onset)\b", text
    ):
        return []
    rider.draft.guess("described", name=rider.name)
    return [save | outcomes.tags_in(rider.text) | {"fail": harm}]


# The first that fits a rider's name reads it. The last part names the limbs that usually bring it.
_KINDS: tuple[tuple[str, Callable[[_Rider], list[Json]], str], ...] = (
    (r"poison|venom", _poison, "sting|tail|bite|fang|touch"),
    (r"disease|\brot\b|fever", _disease, "bite"),
    (r"paraly[sz]", _paralysis, "touch|."),
    (r"petrif|to stone", _petrifaction, "touch|beak|bite"),
    (
        r"(?:energy|level) drain|drains? (?:\w+ ){0,2}levels?|negative level|energy level|^drain life",
        _drain,
        "touch|slam|.",
    ),
    (r"^(?:\S+ )?bleed(?: \d\S*)?$", _bleed, ""),
    (rf"\d.*\b{ABILITY}|^{ABILITY} (?:drain|damage|loss)", _ability_loss, "touch"),
    (r"^grab", _grab, ""),
    (r"^attach$", _attach, ""),
    (r"^entrap$", _entrap, ""),
    (r"^trip", _trip, ""),
    (r"^burn$", _burn, "."),
    (r"^distraction", _distraction, "swarm"),
)


def read_riders(listing: Listing, described: list[DescribedRider], draft: Draft) -> None:
    _list_hugs(listing, draft)
    _read_contagion(listing, draft)
    holders = [draft.combatant, *draft.combatant.get("alternatives", [])]
    routines: list[list[Json]] = [holder.get("attacks", []) for holder in holders]
    printed = {id(attack): _parts(attack) for routine in routines for attack in routine}
    for routine in routines:
        for shared in [part for attack in routine for part in printed[id(attack)] if _is_for_all(attack)]:
            for attack in routine:
                printed[id(attack)] += [] if shared in printed[id(attack)] else [shared]
    attacks = [attack for routine in routines for attack in routine]
    for routine in routines:
        _query_the_last(routine, printed, draft)
    for rider in described:
        for attack in rider.attacks:
            printed[id(attack)] = [
                part for part in printed.get(id(attack), ()) if not _stands_for(part, rider)
            ]
    _place_listed(listing, attacks, printed, draft)
    for attack in attacks:
        left = [part for part in printed[id(attack)] if not _read(part, attack, listing, draft)]
        for part in left:
            draft.mark_unplayed(shown(part))
        if left and "on_hit" in attack:
            attack["on_hit"].append({"note": ", ".join(left)})
    for rider in described:
        for attack in rider.attacks if rider.effects else ():
            attack["on_hit"] = attack.get("on_hit", []) + deepcopy(rider.effects)
    _read_rend(listing, attacks, draft)
    _read_bursts(attacks)


def _read_contagion(listing: Listing, draft: Draft) -> None:
    """A poison or disease that is on the creature's skin, or that it breathes on one whom it holds."""
    for ability in listing.named("poison|disease") if draft.is_pathfinder else ():
        kind, name = _kind_of(ability.name), ability.name.lower()
        is_on_skin = _AFTER_A_TOUCH.search(ability.description)
        if not (kind and (is_on_skin or _IN_A_HOLD.search(ability.description))):
            continue
        if effects := kind[1](_Rider(ability.whole, listing, draft)):
            # "Poison" alone is the spell.
            power = {"name": name if " " in name else f"{name} on contact", "effects": effects}
            if is_on_skin:
                add_power(power | {"trigger": "touched"}, draft)
            else:
                held = [each | {"bearing": ["grappled", "pinned"]} for each in effects]
                add_power(power | {"trigger": "called", "range": "touch", "effects": held}, draft)
            listing.strike(ability)


def _read_bursts(attacks: list[Json]) -> None:
    """A flaming burst weapon, or its like, adds a d10 to a critical hit for each step of its multiplier."""
    for attack in attacks:
        if found := re.search(rf"({'|'.join(_BURSTS)}) burst", attack.get("name", "")):
            burst = {"damage": f"{attack.get('multiplier', 2) - 1}d10", "type": _BURSTS[found[1]]}
            attack["on_hit"] = [*attack.get("on_hit", ()), burst | {"only_on": "critical"}]


def _stands_for(part: str, rider: DescribedRider) -> bool:
    """Whether words printed with an attack, as in `plus nausea`, only point to the described rider."""
    effects = [inner for each in rider.effects for inner in (each, *each.get("fail", ()))]
    said = outcomes.losses_in(part) or outcomes.condition_in(part, True)
    is_among_them = any(each.items() <= effect.items() for each in said for effect in effects)
    return is_among_them or (bool(effects) and part.casefold() == rider.name.casefold())


def _list_hugs(listing: Listing, draft: Draft) -> None:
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


def _is_for_all(attack: Json) -> bool:
    """`1d4/1d4/1d6, all plus paralysis`."""
    return bool(re.match(r"\(?all\b", str(attack.get("effect", ""))))


def _query_the_last(routine: list[Json], printed: dict[int, list[str]], draft: Draft) -> None:
    """In `1-3/1-3/1-6 + paralysis` the rider may be meant for all three."""
    parts = [printed[id(attack)] for attack in routine]
    if len(routine) > 1 and not any(parts[:-1]) and len({attack.get("name") for attack in routine}) == 1:
        for part in filter(_kind_of, parts[-1]):
            draft.guess("rider_on_last", name=shown(part))


def _parts(attack: Json) -> list[str]:
    """The riders printed with an attack."""
    effect = "" if "on_hit" in attack else str(attack.get("effect", ""))
    effect = re.sub(r"^\((.*)\)$", r"\1", effect)
    parts = list(split_outside(effect, r",(?! ?(?:sav|DC|Fort|Ref|Will))|\+ (?=[a-z])"))
    # What attaches has its hold with no check, so a grab beside it would be a second hold.
    no_riders = ("all", "rend", "poison damage", NO_DAMAGE, *["grab"] * ("attach" in parts))
    return [part for part in parts if part not in no_riders and part != attack.get("name")]


def _kind_of(name: str) -> tuple[str, Callable[[_Rider], list[Json]], str] | None:
    return next((kind for kind in _KINDS if re.search(kind[0], name, re.IGNORECASE)), None)


def _place_listed(listing: Listing, attacks: list[Json], printed: dict[int, list[str]], draft: Draft) -> None:
    """`SA poison` does not say which attack brings it."""
    for ability in listing.named("."):
        kind = _kind_of(ability.name)
        if not kind or not kind[2] or ability.is_an_aura or _ELSEWHERE.search(ability.name):
            continue
        if draft.is_pathfinder and not (outcomes.dc_in(ability.whole) or "energy drain" in ability.name):
            continue
        if any(_kind_of(part) is kind for parts in printed.values() for part in parts):
            continue
        melee = [attack for attack in attacks if not {"rate", "thrown"} & set(attack)]
        said = [each for each in melee if is_named(each, re.split(r"[;.] (?=save)", ability.whole)[0])]
        is_plain = ability.is_listed or (ability.is_marked and not draft.is_pathfinder)
        if not (is_plain or said or re.search(r"(?i)\bhit\b|attacks", ability.description)):
            continue
        special = [each for each in melee if "special" in map(str.lower, printed[id(each)])]
        by_limb = (
            [each for each in melee if re.search(limb, each.get("name", "-"), re.I)]
            for limb in kind[2].split("|")
        )
        bearers = said or special or next(filter(None, by_limb), melee[-1:])
        for attack in bearers:
            printed[id(attack)] = [part for part in printed[id(attack)] if part.lower() != "special"] + [
                ability.name
            ]
        if bearers and not (said or special) and len(melee) > 1:
            names = dict.fromkeys(each.get("name") or each.get("damage", "") for each in bearers)
            draft.guess("rider_on", name=ability.name, attacks=", ".join(names))


def _read(part: str, attack: Json, listing: Listing, draft: Draft) -> bool:
    """Put the rider on the attack, if it can be played."""
    name = re.split(r" ?\(", part)[0]
    kind = _kind_of(name)
    if _ONLY_SOMETIMES.search(part):
        return False
    known = [each for each in listing.abilities + listing.played if not each.is_an_aura]
    about = [each for each in known if each.name.casefold() == name.casefold()] or [
        each for each in known if kind and _kind_of(each.name) is kind and _is_for_a_hit(each)
    ]
    text = ". ".join([part, *(each.whole for each in _fitting(about, attack))])
    if kind and text == part and not draft.is_pathfinder:
        text += f". {listing.sentences_about(kind[0])}"
    effects = (kind[1] if kind else _described)(_Rider(text, listing, draft))
    if effects:
        attack["on_hit"] = attack.get("on_hit", []) + deepcopy(effects)
        listing.strike(*about)
        for each in about if kind and kind[1] in (_paralysis, _drain, _ability_loss) else ():
            if each.says_more:
                draft.mark_unplayed(each.name)
    return bool(effects)


def _is_for_a_hit(ability: Ability) -> bool:
    """Poison use is about a hit only if it gives the numbers of the poison that is used."""
    return not _ELSEWHERE.search(ability.name) or bool(re.search(r"injury; save", ability.description))


def _fitting(about: list[Ability], attack: Json) -> list[Ability]:
    """Of two poisons, the one whose text names this attack."""
    return [each for each in about if is_named(attack, each.whole)] or about


def _read_rend(listing: Listing, attacks: list[Json], draft: Draft) -> None:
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
