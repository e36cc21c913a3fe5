"""What the page needs to draw its forms before Python is up. The build writes it to a file."""

from collections.abc import Mapping, Sequence
from dataclasses import asdict
from typing import NotRequired, TypedDict, cast, get_args

from rules_core.api import fight
from rules_core.encounter import effect_fields, fields, limits
from rules_core.encounter.fields import Field, When
from rules_core.encounter.known import table
from rules_core.encounter.known.names import Subject, names_by_language
from rules_core.encounter.switches import DEFAULT_PRESET, PHASES, PLAIN_PRESETS, PRESETS, REVISION, SWITCHES
from rules_core.encounter.written import WrittenEncounter
from rules_core.examples import examples, showcases
from rules_core.examples.languages import in_language
from rules_core.narration.view import FightView
from rules_core.order.slots import slots_for
from rules_core.words import LANGUAGES


def _without_numbers(record: tuple[fields.Field, ...]) -> tuple[fields.Field, ...]:
    """A condition's numbers are one record of the form, which conditions and stances share."""
    return tuple(field for field in record if field not in effect_fields.NUMBERS)


_RECORDS = {
    "encounter": fields.ENCOUNTER,
    "ground": fields.GROUND,
    "side": fields.SIDE,
    "combatant": fields.COMBATANT,
    "alternative": fields.ALTERNATIVE,
    "attack": fields.ATTACK,
    "power": effect_fields.POWER,
    "stance": _without_numbers(effect_fields.STANCE),
    "numbers": effect_fields.NUMBERS,
    "scope": effect_fields.SCOPE,
    **{f"effect_{kind}": _without_numbers(own) for kind, own in effect_fields.EFFECTS.items()},
}


class Example(TypedDict):
    preset: str
    seed: int
    lang: str
    encounter: WrittenEncounter
    line: NotRequired[str]
    shows: NotRequired[str]


class FormFacts(TypedDict):
    revision: int
    default_preset: str
    plain_presets: dict[str, str]
    presets: dict[str, dict[str, str | bool]]
    switches: Mapping[str, Sequence[str | bool]]
    switches_used: Mapping[str, When]
    phases: Sequence[str]
    slots: dict[str, Sequence[str]]
    weapons: list[str]
    fields: dict[str, list[Field]]
    limits: dict[str, int]
    names: dict[str, dict[str, dict[str, str]]]
    """By subject, key and language."""
    examples: list[Example]
    first_picture: dict[str, FightView]


def form_data() -> FormFacts:
    return {
        "revision": REVISION,
        "default_preset": DEFAULT_PRESET,
        "plain_presets": {str(game): preset for game, preset in PLAIN_PRESETS.items()},
        "presets": {name: {key: getattr(rules, key) for key in SWITCHES} for name, rules in PRESETS.items()},
        "switches": SWITCHES,
        "switches_used": fields.SWITCHES_USED,
        "phases": PHASES,
        "slots": {str(count): slots_for(count, {}) for count in range(1, 5)},
        "weapons": list(table("weapons")),
        "fields": {
            name: [cast(Field, asdict(f)) for f in record if f.kind != "nested"]
            for name, record in _RECORDS.items()
        },
        "limits": {name.lower(): value for name, value in vars(limits).items() if name.isupper()},
        "names": {subject: names_by_language(subject) for subject in get_args(Subject)},
        "examples": [
            cast(Example, in_language(each, lang)) for lang in LANGUAGES for each in examples() + showcases()
        ],
        "first_picture": {lang: _first_picture(lang) for lang in LANGUAGES},
    }


def _first_picture(lang: str) -> FightView:
    """The default example's fight as it begins, for a first visit to show at once."""
    example = next(each for each in examples() if each["preset"] == DEFAULT_PRESET)
    return fight.start({"id": "first picture", **in_language(example, lang)})["view"]
