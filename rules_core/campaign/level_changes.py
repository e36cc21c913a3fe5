"""What a new level has changed, in words. It compares the two entries as a fight would read them."""

from collections.abc import Iterable, Iterator

from rules_core.campaign.new_level import class_title
from rules_core.encounter import tables
from rules_core.encounter.advancement import spells_a_day
from rules_core.encounter.kinds import Game
from rules_core.encounter.known.conditions import stances_of
from rules_core.encounter.known.names import name_for
from rules_core.encounter.known.spells import powers_of, title_of
from rules_core.encounter.model import Attack, Combatant
from rules_core.encounter.wording import signed
from rules_core.narration.wording import listed, minus
from rules_core.words import say


def level_changes(was: Combatant, now: Combatant, game: Game, lang: str) -> list[str]:
    before, after = dict(_figures(was, game, lang)), dict(_figures(now, game, lang))
    lines = [
        say("level.changed", lang, name=name, was=before.get(name) or "0", now=figure)
        for name, figure in after.items()
        if figure != before.get(name, "")
    ]
    if grown := _grown(was, now, game, lang):
        lines.append(say("level.grown", lang, names=listed(grown, lang)))
    return lines


def _figures(entry: Combatant, game: Game, lang: str) -> Iterator[tuple[str, str]]:
    def named(key: str, figure: object) -> tuple[str, str]:
        return say(f"level.figure.{key}", lang), str(figure)

    if entry.bab is not None:
        yield named("bab", signed(entry.bab))
        for attack in (attack for arms in entry.arms for attack in arms.attacks if attack.name):
            yield attack.name, _slashed(map(signed, _bonuses(attack, entry.bab)))
        yield from (named("cmb", signed(entry.cmb)), named("cmd", entry.cmd))
    elif "attack_bonus" in entry.source or entry.game == "basic_fantasy":
        yield named("attack_bonus", signed(tables.other_scale(entry.thac0)))
    else:
        yield named("thac0", minus(entry.thac0))
    yield named("attacks", 1 + entry.multi_attack.by_class)
    for column, number in entry.saves.numbers().items():
        name = say("level.figure.save", lang, name=name_for("save", column, lang))
        yield name, signed(number) if entry.saves.bonuses else str(number)
    if entry.hd:
        yield named("hit_dice", entry.source["hd"])
    powers = [each for each in powers_of(entry, game) if not each.item]
    yield named("caster_level", max((each.level for each in powers if each.spell), default=""))
    yield named("turning", max((each.turning.level for each in powers if each.turning), default=""))
    if entry.slots:
        yield named("slots", _slashed(entry.slots))
        return
    for own in entry.classes:
        name = say("level.figure.spells", lang, name=class_title(own.name, entry.game, lang))
        yield name, _slashed(spells_a_day(own, entry.game))


def _slashed(figures: Iterable[object]) -> str:
    return "/".join(map(str, figures))


def _bonuses(attack: Attack, bab: int) -> Iterable[int]:
    if isinstance(attack.bonus, tuple):
        return attack.bonus
    count = 1 if attack.natural or attack.hand == "off" else tables.attacks_from_bab(bab)
    first = bab if attack.bonus is None else attack.bonus
    return (first - 5 * place for place in range(count))


def _grown(was: Combatant, now: Combatant, game: Game, lang: str) -> list[str]:
    """The powers and stances that do more than they did. A longer range alone is not worth a word."""
    powers = {each.name: each for each in powers_of(was, game)}
    stances = {each.name: each for each in stances_of(was, game)}
    grown = [
        title_of(each, lang)
        for each in powers_of(now, game)
        if (old := powers.get(each.name))
        and (old.effects, old.targets, old.shots) != (each.effects, each.targets, each.shots)
    ]
    return grown + [title_of(each, lang) for each in stances_of(now, game) if each != stances.get(each.name)]
