"""The examples in the page's other languages. Only words change, so a seed gives the same fight in each.

A weapon's name gives its speed and damage, so its translation must be one that the weapon table knows. Its
`properties` stay in English, since they are matched as written against the defences of any creature added.
"""

from rules_core.encounter.known.names import Subject, hazard_key, hazard_name, key_for, name_for
from rules_core.encounter.model import Json
from rules_core.examples import about

_WRITTEN_IN = "en"
_FREE_TEXT = ("name", "notes", "ambusher", "saves", "class", "line")
_KNOWN: dict[str, Subject] = {
    "powers": "power",
    "stances": "stance",
    "traits": "trait",
    "spares": "trait",
    "condition": "condition",
    "vulnerable": "damage",
}
_HAZARDS = ("immune", "tags")


def in_language(example: Json, lang: str) -> Json:
    """The example in that language, with its `lang`. Text that has no translation stays in English."""
    if lang == _WRITTEN_IN:
        return example | {"lang": lang}
    words = about()["words"].get(lang, {})

    def translated(value: object, key: str = "", within: str = "") -> object:
        if isinstance(value, dict):
            return {name: translated(each, name, key) for name, each in value.items()}
        if isinstance(value, list):
            return [translated(each, key) for each in value]
        if not isinstance(value, str):
            return value
        if key in _HAZARDS:
            return hazard_name(hazard_key(value), lang)
        subject = _KNOWN.get(within if key == "name" else key)
        if subject and (known := key_for(subject, value)):
            return name_for(subject, known, lang)
        return words.get(value, value) if key in _FREE_TEXT else value

    return {key: translated(value, key) for key, value in example.items()} | {"lang": lang}
