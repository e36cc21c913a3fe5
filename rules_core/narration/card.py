"""The card: who is up, against whom, and what they need."""

from itertools import takewhile

from rules_core.attack.blows import GLANCING, LANDED, POOLED, UNLISTED, Blow, Routine
from rules_core.attack.rolls import chance_to_land, kept, lands
from rules_core.encounter.model import Json
from rules_core.fight import full_attack, workings
from rules_core.fight.agenda import running_order, still_in
from rules_core.fight.rulings.company import party_rollers
from rules_core.fight.state import Act, Fight, Fighter
from rules_core.fight.targets import guard_against, obstacle
from rules_core.narration.arithmetic import bands_text
from rules_core.narration.wording import action_name, minus, signed
from rules_core.words import say

_FACES = range(1, 21)


def card(fight: Fight, question: Json, lang: str) -> Json:
    if not question:
        return {
            "kind": "over",
            "title": say(f"card.{'won' if fight.winner else 'drawn'}", lang, winner=fight.winner),
        }
    if question["kind"] == "begin":
        return {"kind": "begin", "round": fight.coming_round}
    if question["kind"] == "dice":
        return _dice_card(fight, question, lang)
    fighter = fight.fighters[question["who"]]
    shown: Json = question | {
        "name": fighter.name,
        "side": fighter.side.id,
        "app_dice": fighter.side.app_dice,
    }
    if question["kind"] == "choice":
        shown["options"] = [action_name(option, lang) for option in question["options"]]
    if question["purpose"] == "concentration":
        return shown | {"ask": say("card.concentration", lang), "facts": []}
    act = fight.queue[0]
    blow = act.blows[0]
    weapon = action_name(blow.special, lang) if blow.special else blow.attack.name
    shown |= _company(fight, act, blow) | {"facts": [weapon] if weapon else [], "may_roll": True}
    if question["kind"] == "d20":
        return shown | _d20_card(fight, fighter, blow, shown, lang)
    if question["kind"] == "damage":
        # Otherwise a player's total for a whole full attack would be entered for its first hit.
        if to_come := sum(later.kind == LANDED for later in act.blows[1:]):
            shown["facts"].append(say("card.to_come", lang, count=to_come))
        return shown | _damage_card(fighter, question, lang)
    return shown | {"ask": say(f"card.{question['purpose']}", lang)}


def _dice_card(fight: Fight, question: Json, lang: str) -> Json:
    rollers, rows = party_rollers(fight), []
    for row in question["rows"]:
        if "side" in row:
            side = fight.sides[row["side"]]
            roller = rollers[fight.roller % len(rollers)] if rollers and side.entry.players else None
            rows.append(row | {"name": side.name, "roller": roller and (roller.entry.player or roller.name)})
        else:
            fighter = fight.fighters[row["who"]]
            rows.append(row | {"name": fighter.name, "side": fighter.side.id, "modifier": fighter.adjustment})
    return question | {
        "rows": rows,
        "title": say(f"card.{question['purpose']}", lang, round=fight.coming_round),
    }


def _company(fight: Fight, act: Act, blow: Blow) -> Json:
    """Its target, whom else it could strike, and the allies who could go first."""
    fighter, target = act.fighter, act.fighter.target
    foes = fighter.side.foes + ([target] if target and target not in fighter.side.foes else [])
    waiting = still_in(running_order(fight))
    if act.together:
        same_turn = [other for other in waiting if other.together]
    else:
        same_turn = list(
            takewhile(lambda other: other.team == act.team and other.when[0] == act.when[0], waiting)
        )
    others = dict.fromkeys(
        other.fighter for other in same_turn if other.fighter is not fighter and other.blows
    )
    # Of the other sides in a simultaneous beat, the first of each is enough to turn to it.
    firsts = {other.side: other for other in reversed(others)}
    offered = [other for other in others if other.side is fighter.side or firsts[other.side] is other]
    return {
        "target": target and {"id": target.id, "name": target.name},
        "foes": [chip(foe) | {"obstacle": obstacle(fight, fighter, foe, blow)} for foe in foes],
        "also_up": [chip(other) for other in offered],
        "group": fighter.side.name if any(other.side is fighter.side for other in others) else None,
        "together": act.together,
        "may_wait": fight.rules.initiative == "individual",
    }


def chip(fighter: Fighter) -> Json:
    return {"id": fighter.id, "name": fighter.name, "side": fighter.side.id}


def _d20_card(fight: Fight, fighter: Fighter, blow: Blow, shown: Json, lang: str) -> Json:
    needs, target = shown["needs"], fighter.target or fighter
    facts, verdicts = list(shown["facts"]), [{"verdict": "miss"}, {"verdict": "hit", "hits": 1}]
    found: Json = {"facts": facts, "verdicts": verdicts, "by_numbers": True}
    if shown["purpose"] == "confirm" and fight.rules.criticals == "doubling":
        return found | {
            "ask": say("card.further_20", lang),
            "verdicts": [],
            "faces": [int(die == 20) for die in _FACES],
        }
    if blow.attack is UNLISTED and not {"thac0", "attack_bonus", "hd", "bab"} & set(fighter.entry.source):
        facts.append(say("card.ac", lang, ac=minus(workings.shown_ac(fight, guard_against(target, blow)))))
        return found | {"by_numbers": False, "may_roll": False, "may_crit": fight.rules.criticals != "none"}
    faces, chance = [int(lands(die, needs)) for die in _FACES], chance_to_land(needs, shown["reroll"])
    if shown["purpose"] == "confirm":
        found["ask"] = say("card.confirm", lang)
    else:
        found["may_crit"] = fight.rules.criticals != "none"
        if blow.kind == POOLED:
            attack = full_attack.prepare(fight, fighter, full_attack.pooled_blows(fighter), target)
            faces = [attack.hits(die) for die in _FACES]
            pairs = [
                kept(one, other, shown["reroll"]) if shown["reroll"] else one
                for one in _FACES
                for other in _FACES
            ]
            chance = sum(faces[die - 1] > 0 for die in pairs) / len(pairs)
            found["near"] = [die for die in _FACES if faces[die - 1] == 0]
            found["bands"] = bands_text(full_attack.bands(fight, fighter, attack), lang)
            found["targets"] = [foe.id for foe in attack.targets]
            found["most"] = len(attack.ladder.hits)
            near_miss = "glancing" if attack.ladder.near_miss.kind == GLANCING else "near"
            verdicts[1:] = [{"verdict": "glancing", "as": near_miss}]
            verdicts += [{"verdict": "hit", "hits": hits} for hits in range(1, len(attack.ladder.hits) + 1)]
    if shown["bonus"]:
        facts.append(signed(shown["bonus"]))
    lowest = next((die for die in _FACES if faces[die - 1] > 0), 20)
    facts += [say("card.needs", lang, die=lowest), f"{round(100 * chance)}%"]
    if shown["reroll"]:
        found["ask"] = say("card.reroll", lang)
    return found | {"faces": [max(0, hits) for hits in faces], "chance": chance}


def _damage_card(fighter: Fighter, question: Json, lang: str) -> Json:
    dice = question.get("dice", "")
    if dice and fighter.damage_modifier and question["purpose"] == "damage":
        dice += signed(fighter.damage_modifier)
    key = "critical_damage" if question["multiplier"] > 1 else question["purpose"]
    ask = say(f"card.{key}", lang, dice=dice, multiplier=question["multiplier"])
    return {"ask": " ".join(ask.split()), "may_roll": bool(dice)}


def prospect(fight: Fight, fighter: Fighter, owed: Routine, target: Fighter, lang: str) -> list[str]:
    """What a full attack would need against a target: its bands, or a number for each blow."""
    if owed and owed[0].kind == POOLED:
        attack = full_attack.prepare(fight, fighter, owed, target)
        return bands_text(full_attack.bands(fight, fighter, attack), lang)
    texts = []
    for blow in owed:
        needs = guard_against(target, blow) - blow.bonus - fighter.hit_modifier
        lowest = next(die for die in _FACES if lands(die, needs))
        texts.append(f"{blow.attack.name} {say('card.needs', lang, die=lowest)}".strip())
    return texts
