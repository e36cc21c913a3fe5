"""What the form says about saves, defences, riders, stances and powers as they are typed."""

import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, replace

from rules_core.api.doubts import Hint
from rules_core.encounter import Combatant, effect_fields, fields, limits, read_combatant, values
from rules_core.encounter.convert import game_of
from rules_core.encounter.effect_reader import (
    listed_items,
    read_condition,
    read_effects,
    read_listed_power,
    read_listed_stance,
)
from rules_core.encounter.effect_writer import write_numbers, write_power
from rules_core.encounter.effects import Effect, Save, every_effect
from rules_core.encounter.kinds import WEAPON_DAMAGE, Game
from rules_core.encounter.known.conditions import condition_named, numbers_of, stance_for, stance_named
from rules_core.encounter.known.names import hazard_name, name_for
from rules_core.encounter.known.scaling import Caster
from rules_core.encounter.known.spells import brought_by, power_for
from rules_core.encounter.known.turning import undead_type_of
from rules_core.encounter.listed_names import likely_meant
from rules_core.encounter.model import Json
from rules_core.encounter.numbers import Numbers
from rules_core.encounter.records import RecordReader
from rules_core.encounter.weapons import weapon_named
from rules_core.encounter.wording import (
    describe_effects,
    describe_numbers,
    describe_power,
    describe_saves,
    gist_of,
)
from rules_core.errors import InputError, Path
from rules_core.words import say

_WEAPONS = re.compile("weapon|武器", re.IGNORECASE)
_BRANCHES = ("fail", "pass", "each_round", "when_kept", "when_struck", "at_end", "on_entry", "choose")
_SAID_IN_WORDS = {
    field.key for field in (*effect_fields.NUMBERS, *effect_fields.POWER) if field.kind == "nested"
}
_BEAR_ON_ABILITIES = {
    *("name", "hd", "thac0", "attack_bonus", "bab", "dr_bypass"),
    *(field.key for field in fields.COMBATANT if field.fold),
}


def hints(encounter: Json, lang: str) -> list[Hint]:
    """Hints for an encounter that may be half typed. A field that cannot be read yet gets none."""
    game = game_of(encounter.get("rules"))
    entries = []
    for s, side in enumerate(encounter.get("sides") or []):
        players = (
            RecordReader().record({"players": side.get("players")}, fields.SIDE, ()).get("players", False)
        )
        for c, written in enumerate(side.get("combatants") or []):
            with suppress(InputError):
                path = ("sides", s, "combatants", c)
                entries.append(_Entry(written, _as_far_as_typed(written, players, game), path, game, lang))
    found = [hint for entry in entries for hint in entry.hints()]
    for side in {entry.side for entry in entries}:
        others = [entry for entry in entries if entry.side != side]
        saves_asked = any(entry.asks_for_saves for entry in others)
        edges_matter = any(entry.minds_edges for entry in others)
        for entry in (entry for entry in entries if entry.side == side):
            found.append(entry.saves(saves_asked))
            found += entry.missing_edges() if edges_matter else ()
    return found


def _as_far_as_typed(written: Json, players: bool, game: Game) -> Combatant:
    right = _BEAR_ON_ABILITIES.intersection(RecordReader().record(written, fields.COMBATANT, ()))
    return read_combatant(
        {"name": "?", "hp": 1, "ac": 0} | {key: written[key] for key in right}, players=players, game=game
    )


@dataclass
class _Entry:
    written: Json
    read: Combatant
    path: Path
    game: Game
    lang: str
    asks_for_saves: bool = False
    """Known once its `hints` have been gone through."""

    @property
    def side(self) -> object:
        return self.path[1]

    @property
    def minds_edges(self) -> bool:
        read = self.read
        named = {*read.resist, *read.immune, *read.vulnerable}
        return any(edge in named or edge in f"{read.dr_bypass} {read.harmed_by}" for edge in WEAPON_DAMAGE)

    def hints(self) -> Iterator[Hint]:
        read = self.read
        undead = undead_type_of(read)
        traits = self.listed(name_for("trait", trait, self.lang) for trait in sorted(read.traits))
        filled = {"level": read.level, "cmb": read.cmb, "cmd": read.cmd, "traits": traits or None}
        yield from _filled(self.path, filled | {"undead_type": undead and undead.number})
        yield from _filled(self.path, {"rear": read.rear or None})
        if immune := read.immune_in(self.game):
            names = dict.fromkeys(self.immunity(word) for word in sorted(immune))
            path = (*self.path, "immune")
            if any(_WEAPONS.search(word) for word in immune) and not read.harmed_by:
                yield {"path": path, "says": say("form.immune_weapons", self.lang), "flagged": True}
            else:
                yield {"path": path, "says": say("form.immune", self.lang, words=self.listed(names))}
        for attack, path in self.attacks():
            yield from self.riders(attack.get("on_hit"), (*path, "on_hit"))
        for key, hint in (("powers", self.power), ("stances", self.stance)):
            for item, path in _items(listed_items(self.written.get(key)), (*self.path, key)):
                with suppress(InputError):
                    yield from hint(item, path)

    def listed(self, words: Iterable[str]) -> str:
        return say("does.join.list", self.lang).join(words)

    def immunity(self, word: str) -> str:
        return say("form.immune_fort", self.lang) if word == "fort" else hazard_name(word, self.lang)

    def attacks(self) -> Iterator[tuple[Json, Path]]:
        alternatives = _items(self.written.get("alternatives"), (*self.path, "alternatives"))
        for holder, path in ((self.written, self.path), *alternatives):
            if isinstance(holder, dict):
                listed = _items(holder.get("attacks"), (*path, "attacks"))
                yield from ((attack, place) for attack, place in listed if isinstance(attack, dict))

    def saves(self, asked: bool) -> Hint:
        """Hints on its saves. Going by hit dice is the old-school books' own rule, so that is not flagged."""
        saves = self.read.saves
        flagged = asked and saves.assumed and (saves.bonuses or self.read.hd is None)
        return {"path": (*self.path, "saves"), "says": describe_saves(saves, self.lang), "flagged": flagged}

    def missing_edges(self) -> Iterator[Hint]:
        for attack, path in self.attacks():
            with suppress(InputError):
                properties = values.words(attack.get("properties") or [])
                edge = weapon_named(values.name(attack.get("name"))).edge
                if edge and not attack.get("natural") and not set(WEAPON_DAMAGE) & set(properties):
                    name = name_for("damage", edge, self.lang)
                    yield {
                        "path": (*path, "properties"),
                        "says": say("form.edge", self.lang),
                        "offer": say("form.edge_offer", self.lang, edge=name),
                        "meant": [*properties, edge],
                    }

    def riders(self, written: object, path: Path) -> Iterator[Hint]:
        yield from self.conditions(written, path)
        with suppress(InputError):
            if effects := read_effects(written):
                self.notice(effects)
                says = describe_effects(effects, self.game, self.lang)
                yield {"path": path, "says": says, "value": gist_of(effects, self.lang)}

    def power(self, written: object, path: Path) -> Iterator[Hint]:
        given = written if isinstance(written, dict) else {"name": written}
        yield from self.conditions(given.get("effects"), (*path, "effects"))
        if not (given.get("effects") or given.get("as_written")):
            yield from self.slip(values.name(given.get("name")), path)
        caster, listed = Caster.of(self.read), read_listed_power(written)
        power, known = power_for(listed, self.game, caster), brought_by(listed, self.game, caster)
        self.notice(power.effects)
        slots = self.read.second_slots if power.second_list else self.read.slots
        shares = slots and power.spell_level and not (power.used_up or "uses" in listed.given)
        described = replace(power, uses=None) if shares else power
        yield {"path": (*path, "details"), "says": describe_power(described, self.game, self.lang)}
        uses = say("form.shared" if shares else "form.no_limit", self.lang)
        brought = write_power(known) | {"name": None, "level": known.level if known.item else caster.level}
        yield from _filled(path, brought | ({"uses": uses} if shares or known.uses is None else {}))
        if not known.by_name:
            yield {"path": (*path, "effects"), "says": say("form.replaces", self.lang)}

    def slip(self, name: str, path: Path) -> Iterator[Hint]:
        if likely_meant(name):
            says, offer = say("form.slip", self.lang), say("form.slip_offer", self.lang)
            yield {"path": (*path, "as_written"), "says": says, "offer": offer, "meant": True}

    def stance(self, written: object, path: Path) -> Iterator[Hint]:
        if isinstance(written, dict):
            yield from self.conditions(written.get("each_round"), (*path, "each_round"))
        caster = Caster.of(self.read)
        stance = stance_for(read_listed_stance(written), self.game, caster)
        known = stance_named(stance.name, caster)
        brought = known.numbers if known else condition_named(stance.name, self.game)
        yield from self.numbers(stance.numbers, brought, path, "details")

    def conditions(self, written: object, path: Path, depth: int = 1) -> Iterator[Hint]:
        """What each condition among some effects does, even if the other effects cannot be read yet."""
        for effect, place in _items([written] if isinstance(written, dict) else written, path):
            if not isinstance(effect, dict) or depth > limits.EFFECT_NESTING:
                continue
            for branch in _BRANCHES:
                yield from self.conditions(effect.get(branch), (*place, branch), depth + 1)
            with suppress(InputError):
                if "condition" in effect:
                    condition = read_condition(effect)
                    brought = condition_named(condition.name, self.game)
                    yield from self.numbers(numbers_of(condition, self.game), brought, place, "condition")

    def numbers(self, numbers: Numbers, brought: Numbers | None, path: Path, key: str) -> Iterator[Hint]:
        yield {"path": (*path, key), "says": describe_numbers(numbers, self.game, self.lang)}
        yield from _filled(path, write_numbers(brought) if brought else {})

    def notice(self, effects: tuple[Effect, ...]) -> None:
        self.asks_for_saves |= any(isinstance(effect, Save) for effect in every_effect(effects))


def _items(written: object, path: Path) -> Iterator[tuple[object, Path]]:
    for index, item in enumerate(written[: limits.POWERS] if isinstance(written, list) else ()):
        yield item, (*path, index)


def _filled(path: Path, brought: Json) -> Iterator[Hint]:
    """The values that empty fields take. Lists of effects are left out, since they are shown in words."""
    for key, value in brought.items():
        if value is not None and key not in _SAID_IN_WORDS:
            yield {"path": (*path, key), "value": value}
