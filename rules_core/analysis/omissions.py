"""What in an encounter the odds leave out."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import NamedTuple, TypedDict

from rules_core.analysis.bearing import bears_on_a_fight
from rules_core.analysis.scenario import Scenario, party_of
from rules_core.encounter.effects import AbilityLoss, Condition, Effect, Note, Summon, every_effect
from rules_core.encounter.known.conditions import numbers_of, stances_of
from rules_core.encounter.known.names import hazard_name, name_for
from rules_core.encounter.known.spells import title_of
from rules_core.encounter.model import Arms
from rules_core.encounter.numbers import Numbers
from rules_core.encounter.powers import Power
from rules_core.encounter.summoned import summoned_entry
from rules_core.encounter.unplayed import read_unplayed
from rules_core.encounter.wording import note_text
from rules_core.errors import shown
from rules_core.fight.resolve.power_targets import uses_left
from rules_core.fight.round.morale import may_break
from rules_core.fight.state import Fight, Fighter
from rules_core.fight.tactics.choosing import needs_a_plan
from rules_core.words import LANGUAGES, say

_LONGEST_NAME = 30
_LONGEST_QUOTE = 70
_MOST_NAMED = 3
_MOST_IN_THE_LINE = 2
_BEAR_ON_DAMAGE = ("no_attack", "rider", "notes", "condition")
_AS_SET_UP = ("only_powers", "alternative", "stance", "encounter")
"""These are the referee's own choices, and so are listed with the assumptions."""


class Omission(NamedTuple):
    kind: str
    name: str
    """Whose it is; empty if nobody's."""
    what: str
    """A few words that can follow the owner's name."""
    of_party: bool = False


class WordedOmission(TypedDict):
    kind: str
    name: str
    what: str
    of_party: bool
    text: str


class LeftOut(TypedDict):
    line: str
    """Names the first few, and counts the rest."""
    items: list[str]
    """All of them, in a sentence for each creature."""


def omissions(scenario: Scenario, lang: str) -> list[WordedOmission]:
    """The foes' come first. Creatures alike are named once."""
    fight, party = scenario.begin(), party_of(scenario.encounter)
    present = [f for f in fight.fighters if f.absent in (None, "due") and not (scenario.state and f.dead)]
    present.sort(key=lambda fighter: fighter.side.team == party)
    found = [
        omission._replace(of_party=fighter.side.team == party)
        for fighter in present
        for omission in _omissions_of(fighter, fight.ground is not None, lang)
    ]
    if not scenario.encounter.morale and _has_morale(fight):
        found.append(Omission("morale", "", say("odds.what.morale", lang)))
    if scenario.encounter.notes:
        found.append(Omission("encounter", "", ""))
    return _worded(found, lang)


def attack_omissions(attacker: Fighter, lang: str) -> list[WordedOmission]:
    """Only those that could bear on one round's damage."""
    found = [each for each in _omissions_of(attacker, False, lang) if each.kind in _BEAR_ON_DAMAGE]
    if any(blow.attack.needs_hits > 1 and not blow.attack.on_hit for blow in attacker.loadout.free):
        found += (
            Omission("rider", attacker.entry.name, blow.attack.name) for blow in attacker.loadout.rake[:1]
        )
    return _worded(found, lang)


def left_out(omitted: list[WordedOmission], lang: str, wording: str = "odds.left_out") -> LeftOut | None:
    """Those that could change the result, if there are any."""
    weighty = [each for each in omitted if each["kind"] not in _AS_SET_UP]
    if not weighty:
        return None
    by_owner: dict[str, list[WordedOmission]] = {}
    for each in weighty:
        by_owner.setdefault(each["name"], []).append(each)
    # Missing attacks matter most, and text that an import could not read is seldom more than colour.
    unread = {say("unplayed.unread", each) for each in LANGUAGES}
    weighty.sort(
        key=lambda each: (each["kind"] != "no_attack", each["what"] in unread, each["kind"] == "power")
    )
    named = [
        each["what"]
        if each["name"] in ("", owner_before)
        else say("odds.left_out.own", lang, name=each["name"], what=each["what"])
        for each, owner_before in zip(weighty, ["", *(each["name"] for each in weighty)], strict=False)
    ]
    return {
        "line": say(wording, lang, what=joined(named, lang, _MOST_IN_THE_LINE)),
        "items": [
            say(
                "odds.omit.own",
                lang,
                name=name,
                what=say("odds.semicolon", lang).join(o["what"] for o in own),
            )
            if name
            else own[0]["text"]
            for name, own in by_owner.items()
        ],
    }


def as_set_up(omitted: Iterable[WordedOmission]) -> list[str]:
    return [each["text"] for each in omitted if each["kind"] in _AS_SET_UP]


def joined(names: list[str], lang: str, most: int = _MOST_NAMED) -> str:
    if len(names) > most:
        first = say("odds.comma", lang).join(names[:most])
        return say("odds.and_more", lang, first=first, count=len(names) - most)
    first = say("odds.comma", lang).join(names[:-1])
    return say("odds.and", lang, first=first, last=names[-1]) if first else "".join(names)


def is_unarmed(fighter: Fighter, on_a_ground: bool) -> bool:
    """Whether automatic play has nothing for it to do to a foe."""
    powers = (power for power in fighter.profile.powers if _is_played(fighter, power))
    return not any(arms.attacks for arms in _arms_in_use(fighter, on_a_ground)) and not any(
        power.on == "foes" or power.for_foes or any(isinstance(each, Summon) for each in power.effects)
        for power in powers
        if uses_left(fighter, power) != 0
    )


def _arms_in_use(fighter: Fighter, on_a_ground: bool) -> tuple[Arms, ...]:
    """Only on a ground does a combatant change weapons."""
    return fighter.entry.arms if on_a_ground else (fighter.entry.arms[fighter.profile.arms],)


def _is_played(fighter: Fighter, power: Power) -> bool:
    only_notes = not power.turning and all(isinstance(effect, Note) for effect in power.effects)
    unused = fighter.entry.tactics == "weapons" or needs_a_plan(power, fighter.profile.rules.game)
    return not only_notes and (power.aura or power.is_a_reaction or not unused)


def _worded(found: Iterable[Omission], lang: str) -> list[WordedOmission]:
    once: dict[tuple[str, str], Omission] = {}
    for omission in found:
        once.setdefault((omission.name, omission.what.casefold() or omission.kind), omission)
    return [
        {
            "kind": each.kind,
            "name": each.name,
            "what": each.what,
            "of_party": each.of_party,
            "text": say(f"odds.omit.{_sentence_for(each)}", lang, **each._asdict()),
        }
        for each in once.values()
    ]


def _sentence_for(omission: Omission) -> str:
    return omission.kind if omission.kind in (*_AS_SET_UP, "no_attack", "morale") else "own"


def _has_morale(fight: Fight) -> bool:
    return any(
        each.entry.morale or each.entry.henchman for side in fight.sides for each in may_break(fight, side)
    )


def _omissions_of(fighter: Fighter, on_a_ground: bool, lang: str) -> Iterator[Omission]:
    """Only on a ground does a combatant fly or charge."""
    entry, profile = fighter.entry, fighter.profile
    in_use = _arms_in_use(fighter, on_a_ground)
    attacks = [attack for arms in in_use for attack in arms.attacks]
    if is_unarmed(fighter, on_a_ground):
        yield Omission("no_attack", entry.name, say("odds.what.attacks", lang))
    elif not attacks:
        yield Omission("only_powers", entry.name, "")
    for attack in attacks:
        # An import keeps the printed `effect` beside the `on_hit` that plays it.
        if attack.effect and not attack.on_hit:
            yield from (Omission("rider", entry.name, shown(what)) for what in _parts(attack.effect))
        for what in _unplayed(fighter, attack.on_hit, attack.name, lang):
            yield Omission("rider", entry.name, what)
    for what in _unused_powers(fighter, lang):
        yield Omission("power", entry.name, what)
    flight = {say("unplayed.flight", each) for each in LANGUAGES} if entry.fly else set()
    for what in _in_notes(entry.notes, lang):
        if what not in flight:
            yield Omission("notes", entry.name, what)
    if entry.fly and not on_a_ground:
        yield Omission("movement", entry.name, say("unplayed.flight", lang))
    for power in profile.reactions:
        if power.trigger in ("moves", "charges") and not on_a_ground:
            yield Omission("movement", entry.name, power.name)
        elif power.trigger != "moves":
            yield from (
                Omission("power", entry.name, what)
                for what in _unplayed(fighter, power.effects, power.name, lang)
            )
    if "pounce" in entry.traits and not on_a_ground:
        yield Omission("movement", entry.name, say("odds.what.pounce", lang))
    if any(each.numbers.sanctuary and not each.numbers.sanctuary_dc for each in profile.influences):
        yield Omission("sanctuary", entry.name, say("odds.what.sanctuary", lang))
    if fighter.spell is not None and not profile.power(fighter.spell.name):
        yield Omission("spell", fighter.name, shown(fighter.spell.name) or say("odds.what.spell", lang))
    for condition in profile.conditions:
        if (touch := condition.numbers.delivers) and not profile.power(touch):
            yield Omission("rider", fighter.name, shown(touch))
        if replace(condition.numbers, caster_level=0) == Numbers() and not condition.hp:
            yield Omission("condition", fighter.name, say("odds.what.condition", lang, name=condition.name))
    for arms in entry.arms:
        if arms not in in_use and arms.attacks:
            yield Omission("alternative", entry.name, arms.name or arms.attacks[0].name)
    for stance in stances_of(entry, profile.rules.game):
        if stance.name not in (on.name for on in profile.stances):
            yield Omission("stance", entry.name, title_of(stance, lang))


def _parts(effect: str) -> list[str]:
    """A plain list such as "disease, paralysis" is parted; a description is not."""
    parts = effect.split(", ")
    return parts if all(part.isalpha() for part in parts) else [effect]


def _unused_powers(fighter: Fighter, lang: str) -> Iterator[str]:
    for power in (*fighter.profile.powers, *fighter.profile.reactions):
        if uses_left(fighter, power) == 0:
            continue
        if _is_played(fighter, power):
            yield from _unplayed(fighter, power.effects, title_of(power, lang), lang)
        elif bears_on_a_fight(power.key or power.name):
            yield title_of(power, lang)


def _unplayed(fighter: Fighter, effects: Iterable[Effect], title: str, lang: str) -> Iterator[str]:
    """What some effects leave to the referee: notes, conditions with no numbers, and old-school losses."""
    game = fighter.profile.rules.game
    for effect in every_effect(effects):
        if isinstance(effect, Note):
            if len(text := note_text(effect.text, lang)) <= _LONGEST_NAME and text == effect.text:
                yield shown(text).rstrip(".。")
            elif effect.tags:
                yield hazard_name(effect.tags[0], lang)
            else:
                yield say("odds.what.part", lang, name=title)
        elif isinstance(effect, Condition) and numbers_of(effect, game) == Numbers():
            yield say("odds.what.condition", lang, name=effect.name)
        elif isinstance(effect, Summon):
            if not summoned_entry(effect, fighter.entry, game, fighter.side.entry.combatants):
                yield title
        elif isinstance(effect, AbilityLoss) and game == "old_school":
            yield say("odds.what.ability", lang, name=name_for("ability", effect.ability, lang))


def _in_notes(notes: str, lang: str) -> list[str]:
    flagged, own = read_unplayed(notes)
    names = list(filter(bears_on_a_fight, flagged))
    quoted = " / ".join(own).rstrip(".。")
    if len(quoted) > _LONGEST_QUOTE:
        return [*map(shown, names), say("odds.what.notes", lang)]
    return [*map(shown, names), *[say("odds.what.note", lang, text=quoted)] * bool(own)]
