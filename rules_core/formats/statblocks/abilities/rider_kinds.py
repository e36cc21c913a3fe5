"""What each usual rider does: poison, paralysis, drain, a grab. `riders` puts them on attacks."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

from rules_core.encounter.model import Json
from rules_core.errors import shown
from rules_core.formats.drafts import Draft
from rules_core.formats.statblocks.abilities import grabbing, outcomes
from rules_core.formats.statblocks.abilities.listing import Listing
from rules_core.formats.statblocks.damage import ABILITY

_USUAL_PARALYSIS = "2d4x10"
_STATED_EFFECT = r"(?:; effect|\binitial ?effect|\binitial (?:and secondary )?damage) ([^;]*)"
_POISON_SAYS_MORE = re.compile(r"cure no save|enough poison for \d|\bdoses\b|fails two consecutive")


@dataclass
class Rider:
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


def _poison(rider: Rider) -> list[Json]:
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
        if re.search(r"cure [2-9] saves", rider.text):
            rider.draft.guess("saves_in_a_row", name=rider.name)
        again = {
            "condition": "poisoned",
            "rounds": int(lasting[1]) - 1,
            "each_round": [save | {"fail": later}],
        }
        harm = [*harm, again | ({"ends_on_saves": int(cure[1])} if cure else {})]
    return [save | tags | {"fail": harm}]


def _disease(rider: Rider) -> list[Json]:
    if rider.is_pathfinder and not re.search("frequency|onset|incubation|disease", rider.text):
        return any_other(rider)
    # Old-school diseases each have a chance of their own, and a course that outlasts the fight.
    save = rider.save("") if rider.is_pathfinder or re.search("(?i)sav", rider.text) else None
    if "conjuration (healing)" in rider.text:
        rider.draft.mark_unplayed(rider.name)
    return [save | {"tags": ["disease"], "fail": [{"condition": "diseased"}]}] if save else []


def _paralysis(rider: Rider) -> list[Json]:
    save, rounds = rider.save("paralysis"), outcomes.rounds_in(rider.text, rider.is_pathfinder)
    if save and not outcomes.has_duration(rider.text) and not rider.is_pathfinder:
        rider.draft.guess("paralysis")
        rounds = {"rounds": _USUAL_PARALYSIS}
    return (
        [save | outcomes.spared_in(rider.text) | {"fail": [{"condition": "paralysed", **rounds}]}]
        if save
        else []
    )


def _petrifaction(rider: Rider) -> list[Json]:
    # In Pathfinder it comes by degrees. Listed beside a gaze, it may be the gaze's.
    is_unsure = rider.is_pathfinder or any(rider.listing.named("gaze|breath"))
    save = None if is_unsure else rider.save("petrify")
    return [save | {"fail": [{"condition": "petrified"}]}] if save else []


def _drain(rider: Rider) -> list[Json]:
    levels = outcomes.levels_in(rider.text)
    if not levels:
        rider.draft.guess("drain")
    return [{"drain": levels or 1}]


def _ability_loss(rider: Rider) -> list[Json]:
    losses = outcomes.losses_in(rider.text)[:1]
    if losses and (save := outcomes.save_in(outcomes.the_saving_sentence(rider.text))):
        rider.draft.guess("described", name=rider.name)
        return [save | {"fail": losses}]
    return losses


def _grab(rider: Rider) -> list[Json]:
    return grabbing.grab(rider.listing, rider.draft)


def _attach(rider: Rider) -> list[Json]:
    return grabbing.attach(rider.listing, rider.draft)


def _bleed(rider: Rider) -> list[Json]:
    found = re.search(
        rf"(?i)bleed \(?({outcomes.AMOUNT})\)?(?! \w)|({outcomes.AMOUNT}) (?:points? of )?bleed", rider.text
    )
    harm = outcomes.losses_in(rider.text)[:1] or (
        [{"damage": outcomes.dice(found[1] or found[2])}] if found else []
    )
    return [{"condition": "bleed", "each_round": harm}] if harm and rider.is_pathfinder else []


def _entrap(rider: Rider) -> list[Json]:
    """A second failure leaves one who is entangled already helpless."""
    save, rounds = rider.save("fort"), outcomes.rounds_in(rider.text, True)
    bonds = rounds | {"ends_on": "break_grapple", "escape_dc": outcomes.dc_in(rider.text)}
    fail = [
        {"condition": "helpless", "bearing": ["entangled"], **rounds},
        {"condition": "entangled", **bonds},
    ]
    return [save | {"fail": fail}] if save and rounds and rider.is_pathfinder else []


def _trip(_: Rider) -> list[Json]:
    return [{"manoeuvre": "trip", "fail": [{"condition": "prone"}]}]


def _burn(rider: Rider) -> list[Json]:
    found, save = re.search(outcomes.ROLL, rider.text), rider.save("", "ref")
    if not (found and save):
        return []
    fire = {"damage": outcomes.dice(found[0]), "type": "fire"}
    return [fire, save | {"fail": [{"condition": "burning", "rounds": "1d4", "each_round": [fire]}]}]


def _distraction(rider: Rider) -> list[Json]:
    save = rider.save("")
    return [save | {"fail": [{"condition": "nauseated", "rounds": 1}]}] if save else []


def any_other(rider: Rider) -> list[Json]:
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


class Kind(NamedTuple):
    pattern: str
    read: Callable[[Rider], list[Json]]
    limbs: str = ""
    """Those that usually bring it, the likeliest first."""
    may_say_more: bool = False
    """Its reader takes only the usual numbers, so whatever else a description says is the referee's."""


# The first that fits a rider's name reads it.
_KINDS = (
    Kind(r"poison|venom", _poison, "sting|tail|bite|fang|touch"),
    Kind(r"disease|\brot\b|fever", _disease, "bite"),
    Kind(r"paraly[sz]", _paralysis, "touch|.", True),
    Kind(r"petrif|to stone", _petrifaction, "touch|beak|bite"),
    Kind(
        r"(?:energy|level) drain|drains? (?:\w+ ){0,2}levels?|negative level|energy level|^drain life",
        _drain,
        "touch|slam|.",
        True,
    ),
    Kind(r"^(?:\S+ )?bleed(?: \d\S*)?$", _bleed),
    Kind(rf"\d.*\b{ABILITY}|^{ABILITY} (?:drain|damage|loss)", _ability_loss, "touch", True),
    Kind(r"^grab", _grab),
    Kind(r"^attach$", _attach),
    Kind(r"^entrap$", _entrap),
    Kind(r"^trip", _trip),
    Kind(r"^burn$", _burn, "."),
    Kind(r"^distraction", _distraction, "swarm"),
)


def kind_of(name: str) -> Kind | None:
    return next((kind for kind in _KINDS if re.search(kind.pattern, name, re.IGNORECASE)), None)
