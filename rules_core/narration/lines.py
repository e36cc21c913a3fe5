"""One event as one line of the log: a sentence, its arithmetic, and why it is there."""

from collections.abc import Callable, Mapping, Sequence
from math import ceil

from rules_core.encounter.model import Json
from rules_core.encounter.powers import SEGMENTS_A_ROUND
from rules_core.encounter.wording import signed
from rules_core.fight.events import VARIANT, Event
from rules_core.narration import arithmetic, effect_lines
from rules_core.narration.citations import rule_for
from rules_core.narration.effect_lines import lasts, power_title, title
from rules_core.narration.line_shapes import Line, PlainLine, Reason
from rules_core.narration.movements import is_movement, movement_sentence, who_moved
from rules_core.narration.wording import action_name, listed, minus, roll_call, sentences, with_roll
from rules_core.words import knows, placeholders, say

_HOUSE_REASONS_BY_TEXT = (
    "A1.margin A1.touch A2.natural A3.least A3.reduction A6.down A6.regeneration A6.bleeding A6.let_act",
    "A7.victory A7.draw A8.choice A8.reach A9.finishes A9.spare",
    "I2.no_early_slot I3.all I4.newcomers I7.forgoes I7.afresh I8.in_step I10.pass I10.turning",
    "S2.now S2.next S3.tie S4.share S4.most_damaging",
    "M2.early M3.larger M4.table M4.on_turn M6.order M7.speed M9.phase M9.special_alone",
    "M10.immediate M10.free M12.loading M14.short M14.on_turn M14.concentration",
    "U2.most U3.glancing U6.confirm U7.most U8.few U9.extra U12.move U14.most",
    "E1.raised E4.damage V2.twenty V3.across V4.breath D1.vulnerable D3.down D3.stopped",
    "C1.ruling C1.each_round C1.ends_on_source_falls C1.ends_on_break_grapple C3.round",
    "C4.every_hit C4.on_order P2.own_turn P4.area P4.ruling P5.hit_dice T2.worth",
    "T4.harms T4.catches T4.hinders T4.heals T4.raises T4.helps T4.frees T4.keeps_down T4.into_range",
    "T4.targets T4.keeps",
    "T4.summons T4.escapes Z1.limit Z3.image Z5.zone Z5.limit Z6.moved Z7.random",
    "H1.grapple H1.parted H2.each_turn H3.escapes H7.cleave",
    "G1.places G2.front G2.rear G2.knock_back G4.withdraw G4.fled G4.stunned G8.draw G8.quiet",
)
HOUSE_REASONS = frozenset(" ".join(_HOUSE_REASONS_BY_TEXT).split())
"""Reasons that rest, wholly or partly, on our own reading where the sources are silent."""
_MOST_ROLLS, _FIRST_ROLLS = 5, 3


def line(event: Event, lang: str) -> Line:
    shown: Line = {
        **plain_line(event, lang),
        "phase": event["phase"],
        "working": working(event, lang),
        "why": reasons(event, lang),
        "by_referee": event["type"] == "ruling" and "G4.fled" not in event.get("why", ()),
    }
    if (event.get("outcome") == "cast" and "source" not in event) or "P6.by_name" in event.get("why", ()):
        shown["cast"] = True
    if event.get("changed"):
        shown["changed"] = True
    if event["type"] == "note" or ("effect" in event and "result" in event):
        shown["reminder"] = True
    return shown


def shared_line(events: Sequence[Event], lang: str) -> Line:
    """One line for the events that `movements.summed_up` has put together."""
    shown = line(events[0], lang)
    if len(events) > 1:
        shown["text"], shown["working"] = movement_sentence(events, lang), who_moved(events, lang)
    return shown


def plain_line(event: Event, lang: str) -> PlainLine:
    """The event's sentence and its place in the fight, with no arithmetic and no reasons."""
    return {
        "id": event["id"],
        "because": event.get("because"),
        "type": event["type"],
        "round": event["round"],
        "beat": event["beat"],
        "text": sentence(event, lang),
        "working": "",
        "together": bool(event.get("simultaneous")),
    }


def sentence(event: Event, lang: str) -> str:
    kind = event["type"]
    if is_movement(event):
        return movement_sentence([event], lang)
    if special := _SENTENCES.get(kind):
        return special(event, lang)
    return _plain(event, lang)


def _plain(event: Event, lang: str, **values: object) -> str:
    kind, values = event["type"], {**event, **values}
    return say(f"log.{kind}.{values[VARIANT[kind]]}" if kind in VARIANT else f"log.{kind}", lang, **values)


def _attack(event: Event, lang: str) -> str:
    if event.get("special") == "break_grapple":
        return say(f"log.escape.{event['result']}", lang, **event)
    if "special" in event:
        return say(
            f"log.special.{event['result']}", lang, **event | {"special": action_name(event["special"], lang)}
        )
    harmless = event.get("damage") == 0 and event["result"] != "miss"
    text = say(f"log.attack.{event['result']}{'_harmless' * harmless}", lang, **event)
    lead = say(f"log.lead.{event['kind']}", lang) if knows(f"log.lead.{event['kind']}") else ""
    fumble = say("log.fumble", lang) if event.get("fumble") else ""
    effect = say("log.effect", lang, effect=event["effect"]) if "effect" in event else ""
    return sentences([lead + text, fumble, effect], lang)


def _full_attack(event: Event, lang: str) -> str:
    return say(
        "log.full_attack",
        lang,
        actor=event["actor"],
        targets=listed(event["targets"], lang),
        count=event["hits"],
    )


def _initiative(event: Event, lang: str) -> str:
    totals = [(roll["name"], roll["die"] + roll.get("modifier", 0)) for roll in event["rolls"]]
    # The ribbon has a crowd's whole order, and the line's working has every die.
    is_a_crowd = len(totals) > _MOST_ROLLS
    told = sorted(totals, key=lambda each: -each[1])[:_FIRST_ROLLS] if is_a_crowd else totals
    rolls = listed((with_roll(name, minus(total)) for name, total in told), lang)
    if is_a_crowd:
        rolls = say("log.and_more", lang, first=rolls, count=len(totals) - len(told))
    surprised = listed(sides, lang) if isinstance(sides := event.get("surprised"), list) else ""
    return sentences(
        [
            rolls and say("log.initiative", lang, rolls=rolls),
            surprised and say("log.initiative_lost", lang, side=surprised),
        ],
        lang,
    )


def _helpless(event: Event, lang: str) -> str:
    if "name" in event:
        return say("log.helpless_named", lang, actor=event["actor"], name=title(event["name"], lang))
    return _plain(event, lang)


def _condition_ends(event: Event, lang: str) -> str:
    # The players are shown no reasons.
    why = event.get("why", ())
    if "C4.rising" in why:
        return say("log.gets_up", lang, **event)
    if "C1.ends_on_damage" in why and event["name"] == "asleep":
        return say("log.wakes", lang, **event)
    return _plain(event, lang, name=title(event["name"], lang) or say("effect.unnamed", lang))


def _ground(event: Event, lang: str) -> str:
    where = say("ground.passage" if "abreast" in event else "ground.open", lang, **event)
    return say(
        "log.ground.apart" if event["feet"] else "log.ground.melee", lang, feet=event["feet"], where=where
    )


def _stunned(event: Event, lang: str) -> str:
    if "source" in event:
        return say("log.stunned_power", lang, actor=event["actor"], source=power_title(event["source"], lang))
    return say("log.stunned_partly" if event["left"] else "log.stunned", lang, **event)


def _about_a_spell(event: Event, lang: str) -> str:
    spell = power_title(event.get("spell", ""), lang) or say("log.a_spell", lang)
    if event["type"] == "casting" and event["phase"] == "turn":
        # Without phases, only whole rounds of casting count.
        rounds = ceil(event["count"] / SEGMENTS_A_ROUND)
        return say("log.casting_rounds", lang, actor=event["actor"], spell=spell, count=rounds)
    return _plain(event, lang, spell=spell)


def _ruling(event: Event, lang: str) -> str:
    what = event["what"]
    if what == "condition":
        name = condition_name(
            event["name"], effect if isinstance(effect := event["effect"], dict) else {}, lang
        )
        if "until" not in event:
            return say("log.has_condition", lang, target=event["target"], name=name)
        return _plain(event, lang, name=name, lasts=lasts(event, lang))
    if what == "power":
        return _plain(event, lang, source=power_title(event["source"], lang))
    if what == "condition_back":
        return _plain(event, lang, name=title(event["name"], lang))
    if what == "spell_back":
        return _about_a_spell(event, lang)
    if what == "order":
        objections = [say(f"why.{why}", lang, **event) for why in event["why"] if why.startswith("order.")]
        return sentences(
            [_plain(event, lang, do=power_title(action_name(event["do"], lang), lang)), *objections], lang
        )
    if what == "edit":
        changes = [_change(key, value, lang) for key, value in event["changes"].items()]
        changes += [say("log.hp_now", lang, hp=minus(event["hp"]))] if event["hp_change"] else []
        return _plain(event, lang, changes=listed(changes, lang))
    return sentences([_plain(event, lang), event["text"] if what == "skip" else ""], lang)


def _change(key: str, value: object, lang: str) -> str:
    """One edited field in words. A list is logged without its value, and so is a field that was emptied."""
    field = say(f"changed.{key}", lang) if knows(f"changed.{key}") else key
    if isinstance(value, bool):
        return say("log.change_on" if value else "log.change_off", lang, field=field)
    if value is None or value == "" or key == "notes":
        return field
    return say("log.change", lang, field=field, value=minus(value) if isinstance(value, int) else value)


def condition_name(name: str, effect: Mapping[str, int], lang: str) -> str:
    """A condition's name, with the numbers that it changes."""
    parts = [
        say(f"effect.{key}", lang, value=signed(effect[key]))
        for key in ("hit", "damage", "ac", "hp")
        if effect.get(key)
    ]
    name = title(name, lang)
    if name and parts:
        return say("effect.named", lang, name=name, effects=listed(parts, lang))
    return name or listed(parts, lang) or say("effect.unnamed", lang)


_SENTENCES: dict[str, Callable[[Event, str], str]] = {
    **dict.fromkeys(effect_lines.TYPES, effect_lines.sentence),
    "attack": _attack,
    "full_attack": _full_attack,
    "initiative": _initiative,
    "stunned": _stunned,
    "ground": _ground,
    "keeps": lambda event, lang: _plain(event, lang, source=power_title(event["source"], lang)),
    "ruling": _ruling,
    **dict.fromkeys(("spell", "casting", "concentrates", "no_spell"), _about_a_spell),
    "surprise": lambda event, lang: say("log.surprise" if event["surprised"] else "log.alert", lang, **event),
    "refused": lambda event, lang: say(f"why.{event['why'][0]}", lang, **event),
    "all_forgo": lambda event, lang: _plain(event, lang, names=roll_call(event["names"], lang)),
    "drop": lambda event, lang: say(
        "log.drop_together" if "simultaneous" in event else "log.drop", lang, **event
    ),
    "morale": lambda event, lang: _plain(
        event, lang, side=roll_call(event.get("names", ()), lang) or event["side"]
    ),
    "helpless": _helpless,
    "condition_ends": _condition_ends,
    "upkeep": lambda event, lang: _plain(
        event, lang, name=title(event["name"], lang) or say("effect.unnamed", lang)
    ),
}


def working(event: Event, lang: str) -> str:
    kind = event["type"]
    if kind in ("attack", "full_attack") or "needed" in event:
        return arithmetic.attack_working(event, lang)
    if kind == "initiative":
        return arithmetic.initiative_working(event, lang)
    if kind == "pass":
        return listed((with_roll(roll["name"], roll["die"]) for roll in event["rolls"]), lang)
    if kind in ("surprise", "morale") and "die" in event:
        return say(f"sum.{kind}", lang, **event)
    if kind == "stun" and event.get("damage"):
        return say("sum.stun", lang, **{**event, "hp_before": minus(event["hp_before"])})
    dice = effect_lines.working(event, lang) if kind in effect_lines.TYPES else ""
    whose = event.get("target") or event.get("actor", "")
    changed = event.get("hp_change") and not event.get("same_target")
    return sentences([dice, arithmetic.hit_points(whose, event, lang) if changed else ""], lang)


def reasons(event: Event, lang: str) -> list[Reason]:
    values: Json = dict(event)
    values |= {key: minus(values[key]) for key in ("ac", "score", "dies_at", "needed") if key in values}
    if "bands" in event:
        values["bands"] = " · ".join(arithmetic.bands_text(event["bands"], lang))
    found: list[Reason] = []
    for why in event["why"]:
        rule = why.partition(".")[0]
        key = "A1.thac0" if why == "A1.margin" and "thac0" in event else why
        # A fight saved by a later release may cite a reason that this one has no words for.
        counted = values | {"count": event.get("iteratives")} if rule == "M4" else values
        if knows(f"why.{key}") and placeholders(f"why.{key}") <= counted.keys():
            text = say(f"why.{key}", lang, **counted)
            found.append(
                {
                    "rule": rule if rule[0].isupper() else "",
                    "see": rule_for(why),
                    "text": text,
                    "ruling": why in HOUSE_REASONS,
                }
            )
    if "verdict" in event and not {"C4.automatic", "H6.never_misses"} & set(event["why"]):
        found.append(
            {"rule": "", "see": rule_for("referee"), "text": say("log.called", lang), "ruling": False}
        )
    return found
