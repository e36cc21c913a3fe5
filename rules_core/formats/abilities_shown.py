"""A creature's saves, defences, riders and powers in plain words."""

from collections.abc import Iterable

from rules_core.encounter import Attack, Combatant, read_combatant, terms, wording
from rules_core.encounter.kinds import Game
from rules_core.encounter.known.conditions import stances_of
from rules_core.encounter.known.names import hazard_name, name_for
from rules_core.encounter.known.spells import powers_of, title_of
from rules_core.encounter.model import Json
from rules_core.encounter.values import absent
from rules_core.words import say


def ability_lines(combatant: Json, game: Game, lang: str = "en") -> list[tuple[str, str]]:
    """A label and its text for each that it has. Raises `InputError` if the combatant is not valid."""
    entry = read_combatant(combatant, game=game)
    texts = defence_texts(entry, lang) | {
        "on_hit": "\n".join(
            _titled(say("does.join.list", lang).join(names), does, lang)
            for does, names in _riders(entry, game, lang).items()
        ),
        "powers": "\n".join(
            _titled(title_of(power, lang), wording.describe_power(power, game, lang, marked=False), lang)
            for power in powers_of(entry, game)
        ),
        "stances": say("does.join.list", lang).join(title_of(each, lang) for each in stances_of(entry, game)),
    }
    return [(say(f"library.line.{line}", lang), text) for line, text in texts.items() if text]


def defence_texts(entry: Combatant, lang: str, also_immune: Iterable[str] = ()) -> dict[str, str]:
    """By the key of its label under `library.line`. The text is empty where the creature has none."""

    def listed(words: Iterable[str]) -> str:
        return say("does.join.list", lang).join(words)

    def hazards(keys: Iterable[str]) -> str:
        return listed(hazard_name(key, lang) for key in keys)

    # Those that a trait brings go without saying.
    immune = () if absent(entry.source.get("immune")) else terms.hazards(entry.source["immune"])
    return {
        "saves": wording.describe_saves(entry.saves, lang),
        "manoeuvres": listed(
            say(f"library.manoeuvre.{key}", lang, name=name_for("manoeuvre", name, lang), n=number)
            for key, numbers in (("cmb", entry.cmb_for), ("cmd", entry.cmd_against))
            for name, number in numbers.items()
        ),
        "traits": listed(name_for("trait", trait, lang) for trait in sorted(entry.traits)),
        "immune": hazards(dict.fromkeys((*immune, *also_immune))),
        "resist": listed(
            say(
                f"library.resist.{'half' if points == 'half' else 'points'}",
                lang,
                type=hazard_name(kind, lang),
                n=points,
            )
            for kind, points in entry.resist.items()
        ),
        "vulnerable": hazards(entry.vulnerable),
        "harmed_by": entry.harmed_by,
        "stopped_by": hazards(entry.regeneration_stopped_by),
        "spell_resistance": str(entry.spell_resistance or ""),
        "magic_resistance": f"{entry.magic_resistance}%" if entry.magic_resistance else "",
    }


def _titled(title: str, text: str, lang: str) -> str:
    return say("library.titled", lang, title=title, text=text)


def _riders(entry: Combatant, game: Game, lang: str) -> dict[str, list[str]]:
    """What follows a hit, with the attacks that bring it."""
    riders: dict[str, list[str]] = {}
    for attack in (attack for arms in entry.arms for attack in arms.attacks if attack.on_hit):
        names = riders.setdefault(wording.describe_effects(attack.on_hit, game, lang, marked=False), [])
        name = when_it_rides(attack, attack.name or say("import.attack.unnamed", lang), lang)
        names += [] if name in names else [name]
    return riders


def when_it_rides(attack: Attack, name: str, lang: str) -> str:
    """`name`, with the roll or the number of hits that the attack's rider needs."""
    if attack.needs_roll > 1:
        name = say("library.needs_roll", lang, name=name, die=attack.needs_roll)
    if attack.needs_hits > 1:
        name = say("library.needs_hits", lang, name=name, count=attack.needs_hits)
    return name
