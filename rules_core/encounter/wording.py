"""Effects, conditions and powers in plain words, in either language."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import fields
from math import ceil

from rules_core.encounter import effect_fields
from rules_core.encounter.dice import Dice
from rules_core.encounter.effects import (
    LATER_EFFECTS,
    AbilityLoss,
    Choose,
    Condition,
    Damage,
    Drain,
    Effect,
    Heal,
    Manoeuvre,
    Note,
    Remove,
    Save,
    Shift,
    Summon,
    Zone,
)
from rules_core.encounter.kinds import BONUS_COLUMNS, Game, HitDiceLimit, Resistance
from rules_core.encounter.known.conditions import helpless_numbers, known_conditions, numbers_of
from rules_core.encounter.known.names import Subject, hazard_name, key_for, name_for
from rules_core.encounter.known.summons import creature_title
from rules_core.encounter.numbers import Numbers
from rules_core.encounter.powers import SEGMENTS_A_ROUND, Power
from rules_core.encounter.saves import Saves
from rules_core.words import knows, say

_NO_NUMBERS = Numbers()
_MODIFIERS = {
    *("hit", "melee_hit", "missile_hit", "damage", "melee_damage", "two_handed_damage", "off_hand_damage"),
    *(
        "missile_damage",
        "ac",
        "melee_ac",
        "missile_ac",
        "saves",
        "hit_points",
        "hit_points_a_level",
        "cmd",
        "foe_damage",
        *BONUS_COLUMNS,
    ),
}


def note_text(text: str, lang: str = "en") -> str:
    """A built-in note in the reader's language; the referee's own as it is."""
    return say(text, lang) if text.startswith("note.") and knows(text) else text


def describe_effects(effects: Iterable[Effect], game: Game, lang: str = "en", marked: bool = True) -> str:
    return _Words(game, lang, marked).effects(effects, "then")


def gist_of(effects: Iterable[Effect], lang: str = "en") -> str:
    """A word or two for each, as a stat block has after "plus"."""
    words = _Words("old_school", lang)
    return words.joined(dict.fromkeys(words.gists(effects)), "list")


def describe_numbers(numbers: Numbers, game: Game, lang: str = "en", marked: bool = True) -> str:
    """What a condition or a stance does. If `marked`, it says which numbers are our own rulings."""
    words = _Words(game, lang, marked)
    return words.joined(words.numbers(numbers), "list") or say("does.nothing", lang)


def describe_power(power: Power, game: Game, lang: str = "en", marked: bool = True) -> str:
    """On whom and how often, then what it does. Its name is left to the caller."""
    words = _Words(game, lang, marked)
    terms = words.joined(words.terms(power), "list")
    return say("does.power", lang, terms=terms, does=describe_outcome(power, game, lang, marked))


def describe_outcome(power: Power, game: Game, lang: str = "en", marked: bool = True) -> str:
    """What a power does, without its terms."""
    words = _Words(game, lang, marked)
    if power.turning:
        does = say("does.turning", lang, level=power.turning.level)
    elif power.by_name:
        does = power.note or say("does.by_name", lang)
    else:
        does = words.house_marked(words.effects(power.effects, "then"), "effects" in power.rulings)
    if power.for_foes:
        does = words.phrase("for_foes", does=does, foes=words.effects(power.for_foes))
    if power.note and not power.by_name:
        does = words.joined((does, power.note), "then")
    return does


def describe_saves(saves: Saves, lang: str = "en") -> str:
    shown: Callable[[int], str] = _signed if saves.bonuses else str
    numbers = (
        say("does.column", lang, column=name_for("save", column, lang), number=shown(number))
        for column, number in saves.numbers().items()
    )
    text = say("does.join.list", lang).join(numbers)
    if not saves.assumed:
        return text
    if saves.given or saves.bonuses:
        return say("does.partly_assumed" if saves.given else "does.assumed", lang, saves=text)
    return say("does.assumed_fighter", lang, level=saves.classes[0].level, saves=text)


def describe_resist(resist: Mapping[str, Resistance], lang: str = "en") -> str:
    return say("does.join.list", lang).join(
        say(
            "does.resist_half" if points == "half" else "does.resist",
            lang,
            type=hazard_name(kind, lang),
            points=points,
        )
        for kind, points in resist.items()
    )


def _signed(number: int) -> str:
    return f"{number:+}".replace("-", "−")


def _count(dice: Dice) -> int | str:
    """Dice as text. A flat number stays a number, so that the message can pick its singular."""
    return str(dice) if dice.pool else dice.flat


def _hit_dice(limit: HitDiceLimit) -> str:
    return str(limit).removesuffix("+0")


class _Words:
    def __init__(self, game: Game, lang: str, marked: bool = True) -> None:
        self.game = game
        self.lang = lang
        self.marked = marked

    def phrase(self, key: str, /, **values: object) -> str:
        return say(f"does.{key}", self.lang, **values)

    def joined(self, parts: Iterable[str], by: str) -> str:
        return self.phrase(f"join.{by}").join(parts)

    def aside(self, text: str, asides: Iterable[str]) -> str:
        more = self.joined(asides, "list")
        return self.phrase("aside", text=text, aside=more) if more else text

    def house_marked(self, text: str, ours: bool) -> str:
        return self.phrase("ruling", text=text) if ours and self.marked else text

    def names(self, subject: Subject, keys: Iterable[str]) -> str:
        return self.joined((name_for(subject, key, self.lang) for key in keys), "or")

    def effects(self, effects: Iterable[Effect], by: str = "and") -> str:
        return self.joined(map(self.effect, effects), by)

    def effect(self, effect: Effect) -> str:
        asides = [*self.options(effect), *self.scope(effect)]
        match effect:
            case Save():
                return self.save(effect, asides)
            case Manoeuvre():
                text = self.aside(
                    self.phrase("manoeuvre", name=self.names("manoeuvre", [effect.name])), asides
                )
                return (
                    self.phrase("if_it_works", attempt=text, fail=self.effects(effect.fail))
                    if effect.fail
                    else text
                )
            case Condition():
                return self.condition(effect, asides)
            case Zone():
                return self.zone(effect, asides)
        return self.aside(self.simple(effect), asides)

    def gists(self, effects: Iterable[Effect]) -> Iterator[str]:
        for effect in effects:
            match effect:
                case _ if effect.tags:
                    yield hazard_name(effect.tags[0], self.lang)
                case Save(column="paralysis" | "petrify"):
                    yield self.names("save", [effect.column])
                case Save():
                    yield from self.gists(effect.fail)
                case Manoeuvre() | Condition():
                    yield self.names(effect.kind, [effect.name])
                case Summon():
                    yield creature_title(effect.name, self.game, self.lang)
                case Zone():
                    yield self.names("condition", [effect.name])
                case Drain():
                    yield hazard_name("drain", self.lang)
                case Note():
                    yield self.phrase("gist_note")
                case _:
                    yield self.simple(effect)

    def simple(self, effect: Effect) -> str:
        match effect:
            case Damage(as_hit_points=True):
                kind = hazard_name(effect.type, self.lang) if effect.type else ""
                return self.aside(self.phrase("own_hit_points"), [kind] * bool(kind))
            case Damage(type=None):
                return self.phrase("damage", dice=effect.dice)
            case Damage():
                return self.phrase(
                    "typed_damage", dice=effect.dice, type=hazard_name(str(effect.type), self.lang)
                )
            case Heal() if effect.per_damage:
                return self.phrase("heal_per_damage", count=effect.per_damage)
            case Heal(all_but=Dice()):
                return self.phrase("heal_all_but", dice=effect.all_but)
            case Summon():
                name = creature_title(effect.name, self.game, self.lang)
                text = self.phrase("summon", name=name, count=_count(effect.number) if effect.number else 1)
                return self.lasting(text, effect.rounds)
            case Choose(at_random=False) if text := self.choice_of_creatures(effect.options):
                return text
            case Choose():
                options = self.effects(effect.options, "or")
                return self.phrase("at_random" if effect.at_random else "choose", options=options)
            case Shift(on_user=True, way="toward"):
                return self.phrase("move.advances", feet=effect.feet)
            case Shift():
                return self.phrase(f"move.{effect.way}", feet=effect.feet)
            case Remove():
                return self.phrase("remove", name=self.condition_name(effect.name))
            case AbilityLoss():
                return self.phrase(
                    "ability", dice=effect.points, name=self.names("ability", [effect.ability])
                )
            case Drain():
                return self.phrase("drain", count=_count(effect.levels))
            case Note():
                return self.phrase("note", text=note_text(effect.text, self.lang))
        # Any other kind has a message of its own name, which may show its fields.
        return self.phrase(
            effect.kind, **{field.name: getattr(effect, field.name) for field in fields(effect)}
        )

    def save(self, save: Save, asides: list[str]) -> str:
        column = save.with_bonuses if save.with_bonuses and self.game == "pathfinder" else save.column
        text = self.phrase(
            "bonus_save" if column in BONUS_COLUMNS else "save", column=self.names("save", [column])
        )
        terms = [] if save.dc is None else [self.phrase("dc", dc=save.dc)]
        text = self.aside(text, terms + [_signed(save.modifier)] * bool(save.modifier) + asides)
        if save.fail:
            text = self.phrase("or_else", save=text, fail=self.effects(save.fail))
        if save.half:
            return self.phrase("half", save=text)
        return self.phrase("on_a_pass", save=text, passed=self.effects(save.passed)) if save.passed else text

    def condition(self, condition: Condition, asides: list[str]) -> str:
        text = self.lasting(self.names("condition", [condition.name]), condition.rounds)
        # A referee knows what "paralysed" means, so only what is added to it is said.
        if condition.name in known_conditions(common=True) and condition.name != "blessed":
            numbers = Numbers(**condition.given)
        else:
            numbers = numbers_of(condition, self.game)
        return self.aside(text, [*self.numbers(numbers), *asides])

    def choice_of_creatures(self, options: Sequence[Effect]) -> str:
        """A summoning list names its duration once. Empty if the options are anything else."""
        summons = [each for each in options if isinstance(each, Summon) and not each.number]
        if len(summons) < len(options) or len({each.rounds for each in summons}) != 1:
            return ""
        asides = [(*self.options(each), *self.scope(each)) for each in summons]
        shared = asides[0] if len(set(asides)) == 1 else ()
        names = (
            self.aside(creature_title(each.name, self.game, self.lang), [] if shared else list(own))
            for each, own in zip(summons, asides, strict=True)
        )
        text = self.phrase("summon_one_of", names=self.joined(names, "list"))
        return self.aside(self.lasting(text, summons[0].rounds), list(shared))

    def lasting(self, text: str, rounds: Dice | None) -> str:
        return self.phrase("for_rounds", name=text, count=_count(rounds)) if rounds else text

    def zone(self, zone: Zone, asides: list[str]) -> str:
        terms = [self.phrase("radius", feet=zone.radius)] * bool(zone.radius)
        terms += [self.phrase(f"blocks.{zone.blocks}")] if zone.blocks else []
        terms += [self.phrase("drifts", feet=zone.drifts)] * bool(zone.drifts)
        terms += [self.phrase("burns_away")] * zone.burns_away
        terms += [self.phrase("on_entry", does=self.effects(zone.on_entry))] if zone.on_entry else []
        terms += (
            [self.phrase("number.each_round", count=self.effects(zone.each_round))] if zone.each_round else []
        )
        return self.aside(self.lasting(self.names("condition", [zone.name]), zone.rounds), terms + asides)

    def condition_name(self, key: str) -> str:
        """`remove` also takes ability damage, which is no condition."""
        return hazard_name(key, self.lang) if key == "ability_damage" else self.names("condition", [key])

    def options(self, effect: Effect) -> Iterator[str]:
        """Its further keys, each of which has a phrase of its own name."""
        for key in (
            "halved",
            "half_typed",
            "physical",
            "fatal",
            "permanent",
            "feeds",
            "unhindered",
            "on_objects",
            "planar",
        ):
            if getattr(effect, key, False):
                yield self.phrase(key)
        match effect:
            case Damage(at_zero=str(outcome)):
                yield self.phrase(f"at_zero.{outcome}")
            case Save() if effect.after_first:
                yield self.phrase("after_first", modifier=_signed(effect.after_first))
            case Remove() if effect.if_shared:
                yield self.phrase("if_shared", modifiers="/".join(map(_signed, effect.if_shared)))
            case Manoeuvre(bonus=int(bonus)):
                yield _signed(bonus)
            case Condition() if effect.outlasts:
                yield self.phrase("outlasts", name=self.condition_name(effect.outlasts))
            case Drain(rounds=Dice() as rounds) | AbilityLoss(rounds=Dice() as rounds):
                yield self.phrase("levels_return", count=_count(rounds))

    def circumstances(self, keys: Iterable[str], *more: Subject) -> str:
        subjects: tuple[Subject, ...] = ("trait", *more)
        names = (
            next((name_for(s, k, self.lang) for s in subjects if key_for(s, k)), hazard_name(k, self.lang))
            for k in keys
        )
        return self.joined(names, "or")

    def scope(self, effect: Effect) -> Iterator[str]:
        yield from (hazard_name(tag, self.lang) for tag in effect.tags)
        if effect.only:
            yield self.phrase("only", traits=self.names("trait", effect.only))
        if effect.spares:
            yield self.phrase("spares", traits=self.names("trait", effect.spares))
        if effect.bearing:
            yield self.phrase("bearing", names=self.names("condition", effect.bearing))
        if effect.lacking:
            yield self.phrase("lacking", names=self.names("condition", effect.lacking))
        if effect.only_on:
            yield self.phrase(f"only_on.{effect.only_on}")
        if effect.on_user and effect.kind != "move":
            yield self.phrase("on_user")
        if effect.min_hit_dice:
            yield self.phrase("min_hit_dice", count=_hit_dice(effect.min_hit_dice))
        if effect.max_hit_dice:
            yield self.phrase("max_hit_dice", count=_hit_dice(effect.max_hit_dice))
        if effect.max_size:
            yield self.phrase(f"max_size.{effect.max_size}")

    def numbers(self, numbers: Numbers) -> Iterator[str]:
        for field in effect_fields.NUMBERS:
            if field.key != "caster_level" and getattr(numbers, field.key) != getattr(_NO_NUMBERS, field.key):
                yield self.house_marked(self.number(field.key, numbers), field.key in numbers.rulings)
        if numbers.helpless:
            yield from self.numbers(helpless_numbers(self.game))

    def number(self, key: str, numbers: Numbers) -> str:
        value = getattr(numbers, key)
        match key:
            case "resist":
                return describe_resist(value, self.lang)
            case "rising" | "only_first" | "hold" | "room":
                return self.phrase(f"{key}.{value}")
            case "ends_on":
                return self.joined((self.phrase(f"ends_on.{ending}") for ending in value), "list")
            case _ if key in LATER_EFFECTS:
                value = self.effects(value)
            case "bonus_type":
                value = name_for("bonus", value, self.lang)
            case "properties":
                value = self.joined((property_name(each, self.lang) for each in value), "list")
            case "dr_bypass":
                value = property_name(value, self.lang)
            case "restores":
                value = self.names("ability", [value])
            case "against" | "not_against" | "immune" | "absorbs" | "sees_through":
                value = self.circumstances(value)
            case "also":
                parts = (self.joined(self.numbers(part), "list") for part in value)
                return self.joined((self.phrase("number.also", count=part) for part in parts), "list")
        return self.phrase(f"number.{key}", count=_signed(value) if key in _MODIFIERS else value)

    def casting_time(self, segments: int) -> str:
        """Pathfinder has no segments: a spell takes either the caster's turn or whole rounds."""
        if self.game != "pathfinder":
            return self.phrase("spell", count=segments)
        if segments < SEGMENTS_A_ROUND:
            return self.phrase("usual_spell")
        return self.phrase("long_spell", count=ceil(segments / SEGMENTS_A_ROUND))

    def terms(self, power: Power) -> Iterator[str]:
        if power.spell:
            yield self.casting_time(power.segments)
        if power.minor:
            yield self.phrase("minor")
        if power.trigger:
            when = self.phrase(f"trigger.{power.trigger}")
            yield self.aside(when, [self.circumstances(power.set_off_by, "stance")] * bool(power.set_off_by))
        if power.needs_allies:
            yield self.phrase("needs_allies", count=power.needs_allies)
        if power.by_name:
            yield self.phrase("unplayed")
        elif power.is_a_reaction and power.on != "self":
            feet = power.area.feet if power.area else power.range
            yield (
                self.phrase("all_within", feet=feet) if isinstance(feet, int) else self.phrase("on_provoker")
            )
        elif power.whole_area:
            yield self.phrase("whole_area", count=_count(power.targets))
        elif power.aura or power.on == "self" or power.turning:
            yield self.phrase("aura" if power.aura else "undead_foes" if power.turning else "on_self")
        elif not power.bands:
            yield self.house_marked(
                self.phrase(f"on_{power.on}", count=_count(power.targets)), "targets" in power.rulings
            )
        if power.only:
            yield self.phrase("only", traits=self.names("trait", power.only))
        if power.hit_dice:
            yield self.house_marked(self.phrase("hit_dice", dice=power.hit_dice), "hit_dice" in power.rulings)
        if power.max_hit_dice:
            yield self.phrase("max_hit_dice", count=_hit_dice(power.max_hit_dice))
        for band in power.bands:
            yield self.phrase("band", number=band.number, hit_dice=_hit_dice(band.max_hit_dice))
        if power.shots > 1:
            yield self.phrase("shots", count=power.shots)
        if power.fails_on:
            yield self.phrase("fails_on", chance=power.fails_on)
        yield from (hazard_name(tag, self.lang) for tag in power.tags if tag != power.key)
        if power.to_hit is not None:
            yield self.house_marked(
                self.phrase("to_hit" if power.on == "foes" else "to_hit_a_foe", bonus=_signed(power.to_hit)),
                "to_hit" in power.rulings,
            )
        if power.save_by_targets:
            yield self.phrase("save_by_targets", modifiers="/".join(map(_signed, power.save_by_targets)))
        if power.spell and not power.resistible:
            yield self.phrase("irresistible")
        if power.timer:
            yield self.phrase("timer", count=_count(power.timer))
        if power.draws_on:
            yield self.phrase("shared_uses")
        elif power.uses is not None:
            yield self.phrase("used_up" if power.used_up else "uses", count=power.uses)
        if power.recharge:
            yield self.phrase("recharge", count=_count(power.recharge))
        if self.marked and "spell_level" in power.rulings:
            yield self.house_marked(self.phrase("spell_level", level=power.spell_level), ours=True)
        if self.marked and "game" in power.rulings:
            yield self.house_marked(self.phrase(f"borrowed.{power.game}"), ours=True)


def property_name(written: str, lang: str) -> str:
    """A weapon's property, or what gets past a damage reduction, such as "cold iron and good"."""
    parts = re.split(" (and|or) ", written)
    if len(parts) > 1:
        names = (
            say(f"does.property.{part}", lang) if place % 2 else property_name(part, lang)
            for place, part in enumerate(parts)
        )
        return "".join(names)
    key = f"does.property.{written.replace(' ', '_')}"
    return say(key, lang) if knows(key) else name_for("damage", written, lang)
