"""A creature's saves, defences, riders and powers in plain words."""

from collections.abc import Iterable

from rules_core.encounter import Combatant, read_combatant, terms, wording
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

    def listed(words: Iterable[str]) -> str:
        return say("does.join.list", lang).join(words)

    def hazards(keys: Iterable[str]) -> str:
        return listed(hazard_name(key, lang) for key in keys)

    def titled(title: str, text: str) -> str:
        return say("library.titled", lang, title=title, text=text)

    # Those that a trait brings go without saying.
    immune = () if absent(combatant.get("immune")) else terms.hazards(combatant["immune"])
    texts = {
        "saves": wording.describe_saves(entry.saves, lang),
        "manoeuvres": listed(
            say(f"library.manoeuvre.{key}", lang, name=name_for("manoeuvre", name, lang), n=number)
            for key, numbers in (("cmb", entry.cmb_for), ("cmd", entry.cmd_against))
            for name, number in numbers.items()
        ),
        "traits": listed(name_for("trait", trait, lang) for trait in sorted(entry.traits)),
        "immune": hazards(immune),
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
        "on_hit": "\n".join(
            titled(listed(names), does) for does, names in _riders(entry, game, lang).items()
        ),
        "powers": "\n".join(
            titled(title_of(power, lang), wording.describe_power(power, game, lang))
            for power in powers_of(entry, game)
        ),
        "stances": listed(title_of(stance, lang) for stance in stances_of(entry, game)),
    }
    return [(say(f"library.line.{line}", lang), text) for line, text in texts.items() if text]


def _riders(entry: Combatant, game: Game, lang: str) -> dict[str, list[str]]:
    """What follows a hit, with the attacks that bring it."""
    riders: dict[str, list[str]] = {}
    for attack in (attack for arms in entry.arms for attack in arms.attacks if attack.on_hit):
        names = riders.setdefault(wording.describe_effects(attack.on_hit, game, lang), [])
        name = attack.name or say("import.attack.unnamed", lang)
        if attack.needs_roll > 1:
            name = say("library.needs_roll", lang, name=name, die=attack.needs_roll)
        if attack.needs_hits > 1:
            name = say("library.needs_hits", lang, name=name, count=attack.needs_hits)
        names += [] if name in names else [name]
    return riders
