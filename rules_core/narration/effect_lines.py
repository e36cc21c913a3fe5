"""The log's lines for saves, powers and effects. Known names are kept as keys, and worded here."""

from rules_core.encounter.known.names import hazard_name, key_for, name_for
from rules_core.encounter.listed_names import item_named
from rules_core.encounter.supplies import AMMUNITION, SECOND_SLOTS, SLOTS, slot_level
from rules_core.encounter.wording import note_text
from rules_core.fight.events import Details, Event
from rules_core.narration.wording import minus, roll_call, sentences
from rules_core.words import knows, say

TYPES = (
    *("dispel", "zone", "absorbed", "at_random"),
    *("power", "ray", "resistance", "turn_undead", "save", "manoeuvre", "spared", "harm", "healed"),
    *("condition", "loss", "restored", "note", "stance", "vigour", "curtailed"),
)


def title(name: str, lang: str) -> str:
    """A known condition, stance or power by its key, or a loss; anything else as the referee wrote it."""
    for subject in ("condition", "stance", "power"):
        if (known := name_for(subject, name, lang)) != name:
            return known
    return hazard_name(name, lang)


def power_title(name: str, lang: str) -> str:
    """A power's or any other supply's name. A known power's is in the reader's language."""
    if name.startswith(SLOTS):
        key = "supply.second_slots" if name.startswith(SECOND_SLOTS) else "supply.slots"
        return say(key, lang, level=slot_level(name))
    if name.startswith(AMMUNITION):
        return say("supply.ammunition", lang, weapon=name.removeprefix(AMMUNITION))
    return name_for("power", key_for("power", name) or name, lang)


def lasts(duration: Details, lang: str) -> str:
    return say(f"lasts.{duration['edge']}" if duration["until"] else "lasts.open", lang, **duration)


def save_name(column: str, lang: str) -> str:
    if column == "con":
        return say("does.constitution_check", lang)
    key = "does.bonus_save" if column in ("fort", "ref", "will") else "does.save"
    return say(key, lang, column=name_for("save", column, lang))


def sentence(event: Event, lang: str) -> str:
    """The event's sentence. For the players an event comes with no reasons and few of its fields."""
    kind, name = event["type"], event.get("name", "")
    variant: str = event.get("sparing") or event.get("result") or event.get("outcome") or ""
    words: dict[str, object] = {
        "name": title(name, lang),
        "source": name_for("power", event["source"], lang) if "source" in event else say("log.a_power", lang),
        "targets": roll_call(event.get("targets", event.get("names", ())), lang),
    }
    match kind:
        case "power":
            variant = _manner(event)
            words["source"] = name if item_named(name) else words["source"]
        case "turn_undead" if "names" in event:
            variant = "over" if event["count"] else "against"
            words["targets"] = roll_call(event["names"][: event["count"] or None], lang)
        case "dispel":
            words["name"] = power_title(name, lang)
        case "healed" if not event["count"]:
            variant = "none"
        case "save":
            variant = "evades" if {"V4.evasion", "V4.breath"} & set(event.get("why", ())) else variant
            words["name"] = save_name(name, lang)
        case "manoeuvre":
            words["name"] = name_for("manoeuvre", name, lang)
        case "spared":
            text = event.get("text", "")
            if variant in ("trait", "only"):
                words["text"] = name_for("trait", text, lang)
            else:
                words["text"] = save_name(text, lang) if text == "fort" else title(text, lang)
        case "harm" if damage_type := event.get("damage_type"):
            variant, words["name"] = "typed", name_for("damage", damage_type, lang)
        case "condition":
            variant, words["lasts"] = ("timed", lasts(event, lang)) if event.get("until") else ("", "")
        case "resistance" if "V5.chance" in event.get("why", ()):
            variant = "escapes" if variant == "passes" else "caught"
        case "loss" | "restored":
            variant = "drain" if name == "drain" else ""
        case "note":
            words["text"] = note_text(event["text"], lang)
        case "vigour":
            variant, words["count"] = "gain" if event["hp_change"] > 0 else "loss", abs(event["hp_change"])
        case "curtailed":
            variant = ("one" if event["left"] else "all") + "_named" * bool(name)
    return say(
        f"log.{kind}_{variant}" if variant and knows(f"log.{kind}_{variant}") else f"log.{kind}",
        lang,
        **event | words,
    )


def _manner(power: Event) -> str:
    """Which wording a power's line takes. A spell has just had a line, which this one must not repeat."""
    why = power.get("why", ())
    if "P2.spell" in why and "because" in power:
        if power["targets"] == [power["actor"]]:
            return "cast_self"
        return "cast" if power["targets"] else "wasted"
    if why and why[0].startswith("H8") and why[0] != "H8.moves":
        return "reacts" if power["targets"] == [power["actor"]] else "strikes_back"
    if "P2.aura" in why or "P5.turning" in why:
        return "nobody" if not power["targets"] else "aura" if "P2.aura" in why else "turning"
    return "self" if power["targets"] == [power["actor"]] else "on" if power["targets"] else "nobody"


def working(event: Event, lang: str) -> str:
    """The working under an effect's line. That of a save or other check is in `arithmetic.py`."""
    if event["type"] == "turn_undead":
        return say("sum.turning" if "die" in event else "sum.turning_cell", lang, **event)
    if "d" in event.get("dice", "") and "total" in event:
        key = "sum.effect_halved" if "V4.half" in event["why"] else "sum.effect"
        defended = say("sum.effect_defended", lang, **event) if "D1.defences" in event["why"] else ""
        return sentences([say(key, lang, dice=event["dice"], total=minus(event["total"])), defended], lang)
    if event["type"] == "power" and event.get("until"):
        return say("sum.recharge", lang, round=event["until"])
    return ""
