"""Effects, and the numbers of conditions, in plain words. Each can hold the other."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import fields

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
from rules_core.encounter.kinds import BONUS_COLUMNS
from rules_core.encounter.known.conditions import helpless_numbers, known_conditions, numbers_of
from rules_core.encounter.known.names import hazard_name, name_for
from rules_core.encounter.known.summons import creature_title
from rules_core.encounter.numbers import Numbers
from rules_core.encounter.wording.phrases import (
    Phrases,
    amount,
    describe_resist,
    hit_dice_text,
    note_text,
    property_name,
    signed,
)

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


class EffectWords(Phrases):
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
                text = self.phrase("summon", name=name, count=amount(effect.number) if effect.number else 1)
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
                return self.phrase("drain", count=amount(effect.levels))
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
        text = self.aside(text, terms + [signed(save.modifier)] * bool(save.modifier) + asides)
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
        return self.phrase("for_rounds", name=text, count=amount(rounds)) if rounds else text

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
            "by_margin",
            "on_objects",
            "planar",
        ):
            if getattr(effect, key, False):
                yield self.phrase(key)
        match effect:
            case Damage(at_zero=str(outcome)):
                yield self.phrase(f"at_zero.{outcome}")
            case Save() if effect.after_first:
                yield self.phrase("after_first", modifier=signed(effect.after_first))
            case Remove() if effect.if_shared:
                yield self.phrase("if_shared", modifiers="/".join(map(signed, effect.if_shared)))
            case Manoeuvre(bonus=int(bonus)):
                yield signed(bonus)
            case Condition() if effect.outlasts:
                yield self.phrase("outlasts", name=self.condition_name(effect.outlasts))
            case Condition() if effect.ends_with:
                yield self.phrase("ends_with", name=self.condition_name(effect.ends_with))
            case Drain(rounds=Dice() as rounds) | AbilityLoss(rounds=Dice() as rounds):
                yield self.phrase("levels_return", count=amount(rounds))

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
            yield self.phrase("min_hit_dice", count=hit_dice_text(effect.min_hit_dice))
        if effect.max_hit_dice:
            yield self.phrase("max_hit_dice", count=hit_dice_text(effect.max_hit_dice))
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
            case "rising" | "passes" | "only_first" | "hold" | "room":
                return self.phrase(f"{key}.{value}")
            case "sanctuary_dc" if self.game != "pathfinder":
                return self.phrase("sanctuary_save")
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
        return self.phrase(f"number.{key}", count=signed(value) if key in _MODIFIERS else value)
