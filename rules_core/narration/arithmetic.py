"""The working under a line: the dice, the modifiers and the damage."""

from rules_core.attack.full_attack import Band
from rules_core.attack.modifiers import Modifier
from rules_core.encounter.known.names import hazard_name
from rules_core.encounter.wording import signed
from rules_core.fight.events import Event, Roll, Thrown
from rules_core.narration.effect_lines import title
from rules_core.narration.wording import listed, minus, sentences, term, with_roll
from rules_core.words import knows, say
from rules_core.words.direction import isolated


def attack_working(event: Event, lang: str) -> str:
    parts = [_roll(event, lang)] if "needed" in event else []
    parts += [_confirmation(roll, lang) for roll in event.get("confirm", ())]
    if "die" in event.get("concealment", {}):
        parts.append(
            say("sum.concealment", lang, die=event["concealment"]["die"], chance=event["miss_chance"])
        )
    if "move_penalty" in event:
        parts.append(say("sum.move", lang, feet=event["move"], penalty=event["move_penalty"]))
    if "damage_roll" in event:
        parts.append(_damage(event, lang))
    if event.get("hp_change"):
        parts.append(hit_points(event.get("target") or event["actor"], event, lang))
    text = sentences(parts, lang)
    if text and event.get("weapon"):
        return say("sum.weapon", lang, weapon=event["weapon"], working=text)
    return text[:1].upper() + text[1:]


def hit_points(name: str, event: Event, lang: str) -> str:
    return say("sum.hp", lang, name=name, hp=minus(event["hp"]))


def _roll(event: Event, lang: str) -> str:
    if "H6.never_misses" in event["why"]:
        return say("card.never_misses", lang)
    if "verdict" in event:
        # That it was called out is one of the line's reasons.
        return say("sum.automatic", lang) if "C4.automatic" in event["why"] else ""
    if "die" not in event:
        return say("sum.total", lang, total=minus(event["total"]), needed=minus(event["needed"]))
    roll = str(event["die"]) + "".join(_modifier(modifier, lang) for modifier in event["modifiers"])
    if event["modifiers"]:
        roll += f" = {minus(event['total'])}"
    text = say(
        "sum.at_most"
        if {"V5.magic", "V5.chance", "Z2.percent", "M14.failure"} & set(event["why"])
        else "sum.natural"
        if _is_natural(event)
        else "sum.roll",
        lang,
        roll=roll,
        needed=minus(event["needed"]),
    )
    return (
        sentences([text, say("sum.set_aside", lang, die=event["set_aside"])], lang)
        if "set_aside" in event
        else text
    )


def _is_natural(event: Event) -> bool:
    return event["die"] in (1, 20) and event["type"] not in ("resistance", "dispel", "spell", "concentrates")


def _modifier(modifier: Modifier, lang: str) -> str:
    if modifier["name"] == "bonus":
        return term(modifier["value"])
    key = f"modifier.{modifier['name']}"
    label = title(modifier.get("label", ""), lang) or (say(key, lang) if knows(key) else modifier["name"])
    return say("sum.modifier", lang, term=term(modifier["value"]), label=label)


def _confirmation(roll: Thrown, lang: str) -> str:
    if "verdict" in roll:
        return ""
    if roll.get("die") == roll["total"]:
        return say("sum.confirm_die", lang, die=roll["die"])
    return say(
        "sum.confirm" if "die" in roll else "sum.confirm_total",
        lang,
        die=roll.get("die"),
        total=roll["total"],
    )


def _damage(event: Event, lang: str) -> str:
    working = event["damage_roll"]
    if event["result"] == "glancing":
        sum_ = say("sum.half_least", lang, dice=working["dice"])
    elif not working["faces"]:
        sum_ = str(working["rolled"]) if working["rolled"] or "extra" not in working else "0"
    else:
        dice = working["dice"] + (signed(working["modifier"]) if working["modifier"] else "")
        rolled = minus(working["rolled"])
        times = (
            say("sum.times", lang, dice=dice, count=len(working["faces"]))
            if len(working["faces"]) > 1
            else dice
        )
        faces = listed(map(str, working["faces"]), lang)
        sum_ = say("sum.dice", lang, dice=times, faces=faces, rolled=rolled) if "d" in dice else rolled
        if (multiplier := working["doubling"] * working.get("times", 1)) > 1:
            sum_ = say("sum.doubled", lang, sum=sum_, times=multiplier)
    if working["reduction"]:
        sum_ += say(
            "sum.modifier", lang, term=term(-working["reduction"]), label=say("modifier.reduction", lang)
        )
    if "extra" in working:
        name = hazard_name(working.get("extra_type", ""), lang)
        sum_ += _extra(working["extra"], working["extra_dice"], name, lang)
    for more in working.get("more", ()):
        sum_ += _extra(more["die"], more["name"], title(more.get("source", ""), lang), lang)
    defended = {"D1.defences", "D2.dulled", "D2.harmless", "D4.incorporeal"} & set(event["why"])
    if sum_ == str(event["damage"]) and not defended:
        # A called or flat number has no working, and the sentence has it already.
        return ""
    return say("sum.defended" if defended else "sum.damage", lang, sum=sum_, damage=event["damage"])


def _extra(total: int, dice: str, name: str, lang: str) -> str:
    label = say("sum.named_dice", lang, dice=dice, name=name) if name else dice
    return say("sum.modifier", lang, term=term(total), label=label)


def bands_text(bands: list[Band], lang: str) -> list[str]:
    """A single roll's bands by total: "16–20: glancing for 2", "21–25: one hit", "26+: two hits"."""
    texts = []
    for band, above in zip(bands, [*bands[1:], None], strict=True):
        low = minus(band["from"])
        texts.append(band_text(band, f"{low}–{minus(above['from'] - 1)}" if above else f"{low}+", lang))
    return texts


def band_text(band: Band, span: str, lang: str) -> str:
    if band["hits"] > 0:
        key = f"band.{band['hits']}" if band["hits"] <= 2 else "band.many"
    elif "glancing" in band:
        key = "band.glancing" if band["glancing"] else "band.harmless"
    else:
        key = "band.primary"
    return say(key, lang, span=span, **band)


def initiative_working(event: Event, lang: str) -> str:
    def own_roll(roll: Roll) -> str:
        text = with_roll(roll["name"], f"{roll['die']}{term(roll['modifier']) if roll['modifier'] else ''}")
        return (
            say("sum.roll_off", lang, roll=text, dice=listed(map(str, roll["roll_off"]), lang))
            if roll["roll_off"]
            else text
        )

    if "scores" not in event:
        return listed(map(own_roll, event["rolls"]), lang)
    scores = (
        f"{isolated(s['name'])} {s['score'] - s['modifier']}{term(s['modifier'])} = {minus(s['score'])}"
        for s in event["scores"]
    )
    return listed(scores, lang)
