"""A combatant's stat block as it now stands, for the referee alone."""

from collections.abc import Iterator
from dataclasses import replace

from rules_core.attack.losses import points_lost
from rules_core.attack.modifiers import Influence
from rules_core.attack.profile import Profile
from rules_core.encounter.known.conditions import stances_of
from rules_core.encounter.known.names import name_for
from rules_core.encounter.known.spells import title_of
from rules_core.encounter.powers import Power
from rules_core.encounter.saves import Saves
from rules_core.encounter.wording import describe_power, property_name
from rules_core.fight.resolve.power_targets import uses_left
from rules_core.fight.state import Fight, Fighter
from rules_core.formats.abilities_shown import defence_texts
from rules_core.formats.preview import numbers_of
from rules_core.narration.descriptions import numbers_do, power_does
from rules_core.narration.effect_lines import title
from rules_core.narration.stat_block.notes import read_notes
from rules_core.narration.stat_block.numbers import (
    against_its_target,
    attack_rows,
    figures,
    with_manoeuvres_now,
)
from rules_core.narration.stat_block.shapes import StatBlock, StatRow, UsesLeft
from rules_core.narration.supplies import shared_uses
from rules_core.narration.wording import listed
from rules_core.words import say

__all__ = ["StatBlock", "stat_block"]

_FOLDED = ("rulings",)


def stat_block(fight: Fight, fighter: Fighter, lang: str) -> StatBlock:
    profile, notes = fighter.profile, read_notes(fighter.entry.notes)
    spells = [power for power in profile.powers if power.spell and not power.item]
    left_to_referee = (
        [_row(say("block.unplayed", lang), listed(notes.unplayed, lang))] if notes.unplayed else []
    )
    sections = {
        "attacks": [*attack_rows(fight, fighter, lang), *against_its_target(fight, fighter, lang)],
        "defences": list(_defences(profile, lang)),
        "modifiers": list(_modifiers(profile, lang)),
        "powers": [
            *(_power(fight, fighter, power, lang) for power in profile.powers if power not in spells),
            *(_power(fight, fighter, power, lang) for power in profile.reactions),
            *(_power(fight, fighter, power, lang) for power in profile.reactions),
            *_stances_off(profile, lang),
        ],
        "notes": notes.described + left_to_referee,
        "spells": [_power(fight, fighter, power, lang) for power in spells],
        "printed": notes.printed,
        "rulings": list(_rulings(profile, lang)),
    }
    return {
        "about": _about(profile, lang),
        "figures": figures(fight, fighter, lang),
        "sections": [
            {"title": say(f"block.{key}", lang), "rows": rows, "folded": key in _FOLDED}
            for key, rows in sections.items()
            if rows
        ],
    }


def _row(label: str, text: str) -> StatRow:
    return {"label": label, "text": text}


def _about(profile: Profile, lang: str) -> list[str]:
    entry = profile.entry
    written = {key: entry.source.get(key) for key in ("class", "level", "hd", "size")} | {"bab": entry.bab}
    for ability, score in (("dex", entry.dex), ("con", entry.con)):
        written[ability] = score and score - points_lost(profile.losses, ability)
    rank = [say("library.number.cr", lang, n=entry.cr)] if entry.cr is not None else []
    if written["level"] and not (rank or written["class"] or entry.hd):
        rank.append(say("library.number.level", lang, n=entry.level))
    rank += [say("changed.henchman", lang)] if entry.henchman else []
    traits = [name_for("trait", trait, lang) for trait in sorted(entry.traits)]
    return [*rank, *numbers_of(written, lang), *traits]


def _defences(profile: Profile, lang: str) -> Iterator[StatRow]:
    """Its own, and those that its conditions give."""
    entry, wards = with_manoeuvres_now(profile), [each.numbers for each in profile.influences]
    stated = [(entry.dr, entry.dr_bypass), *((ward.dr, ward.dr_bypass) for ward in wards)]
    reductions = [f"{points}/{property_name(bypass or '—', lang)}" for points, bypass in stated if points]
    if reductions and not profile.dr_waived:
        yield _row(say("block.dr", lang), listed(reductions, lang))
    if entry.regeneration:
        yield _row(say("block.regeneration", lang), str(entry.regeneration))
    texts = defence_texts(entry, lang, also_immune=(word for ward in wards for word in ward.immune))
    resisted = [
        defence_texts(replace(entry, resist=ward.resist), lang)["resist"] for ward in wards if ward.resist
    ]
    texts["resist"] = listed(filter(None, (texts["resist"], *resisted)), lang)
    # The figures have its saves, so this row has only what qualifies them.
    remarks = [_how_assumed(entry.saves, lang)] if entry.saves.assumed else []
    remarks += [numbers_do(each.numbers, profile.rules.game, lang) for each in _save_bonuses(profile)]
    texts["saves"] = "\n".join(remarks)
    del texts["traits"]
    yield from (_row(say(f"library.line.{key}", lang), text) for key, text in texts.items() if text)


def _how_assumed(saves: Saves, lang: str) -> str:
    if saves.given or saves.bonuses:
        return say("block.saves_assumed", lang)
    return say("block.saves_as_fighter", lang, level=saves.classes[0].level)


def _save_bonuses(profile: Profile) -> list[Influence]:
    """Its own bonuses against particular things, such as Wisdom's against charms."""
    own = (*profile.entry.saves_against, "wis")
    return [each for each in profile.borne if each.name in own and each.numbers.against]


def _modifiers(profile: Profile, lang: str) -> Iterator[StatRow]:
    """Its stances and losses. The dialog lists its conditions already, each with a button that ends it."""
    elsewhere = (*profile.conditions, *_save_bonuses(profile))
    for each in profile.borne:
        if each not in elsewhere and each.name != "helpless":
            yield _row(title(each.name, lang), numbers_do(each.numbers, profile.rules.game, lang))


def _stances_off(profile: Profile, lang: str) -> Iterator[StatRow]:
    game = profile.rules.game
    for stance in stances_of(profile.entry, game):
        if stance not in profile.stances:
            does = numbers_do(stance.numbers, game, lang)
            yield {"label": title_of(stance, lang), "text": say("block.stance_off", lang), "more": [does]}


def _power(fight: Fight, user: Fighter, power: Power, lang: str) -> StatRow:
    ready_in = user.marks.ready_in.get(power.name, 0)
    supply = UsesLeft(
        uses_left=uses_left(user, power), ready_in=ready_in if ready_in > fight.coming_round else None
    )
    if shared := shared_uses(user, power, lang):
        supply["shared"] = shared
    does = power.note if power.by_name else power_does(power, fight.rules.game, lang)
    return {"label": title_of(power, lang), "text": "", "more": [does] if does else [], "supply": supply}


def _rulings(profile: Profile, lang: str) -> Iterator[StatRow]:
    """The powers in which some number is our own reading, with each such number marked."""
    game = profile.rules.game
    for power in profile.powers:
        if (marked := describe_power(power, game, lang)) != power_does(power, game, lang):
            yield {"label": title_of(power, lang), "text": "", "more": [marked]}
