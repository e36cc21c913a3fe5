"""What the page needs to draw its forms before Python is up. The build writes it to a file."""

from dataclasses import asdict
from typing import get_args

from rules_core.api import fight
from rules_core.encounter import effect_fields, fields, limits
from rules_core.encounter.known.names import Subject, names_by_language
from rules_core.encounter.model import Json
from rules_core.encounter.switches import DEFAULT_PRESET, PHASES, PRESETS, REVISION, SWITCHES
from rules_core.encounter.tables import WEAPONS
from rules_core.examples import examples, showcases
from rules_core.examples.languages import in_language
from rules_core.order.slots import slots_for
from rules_core.words import LANGUAGES


def _without_numbers(record: tuple[fields.Field, ...]) -> tuple[fields.Field, ...]:
    """A condition's numbers are one record of the form, which conditions and stances share."""
    return tuple(field for field in record if field not in effect_fields.NUMBERS)


_RECORDS = {
    "encounter": fields.ENCOUNTER,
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


def form_data() -> Json:
    return {
        "revision": REVISION,
        "default_preset": DEFAULT_PRESET,
        "presets": {name: {key: getattr(rules, key) for key in SWITCHES} for name, rules in PRESETS.items()},
        "switches": SWITCHES,
        "switches_used": fields.SWITCHES_USED,
        "phases": PHASES,
        "slots": {str(count): slots_for(count, {}) for count in range(1, 5)},
        "weapons": {
            name: {key: str(value) for key, value in weapon._asdict().items() if value is not None}
            for name, weapon in WEAPONS.items()
        },
        "fields": {
            name: [asdict(f) for f in record if f.kind != "nested"] for name, record in _RECORDS.items()
        },
        "limits": {name.lower(): value for name, value in vars(limits).items() if name.isupper()},
        "names": {subject: names_by_language(subject) for subject in get_args(Subject)},
        "examples": [in_language(each, lang) for lang in LANGUAGES for each in examples() + showcases()],
        "first_picture": {lang: _first_picture(lang) for lang in LANGUAGES},
    }


def _first_picture(lang: str) -> object:
    """The default example's fight as it begins, for a first visit to show at once."""
    example = next(each for each in examples() if each["preset"] == DEFAULT_PRESET)
    return fight.start({"id": "first picture", **in_language(example, lang)})["view"]
