"""The fight as the players may see it: no foe's numbers, and no hidden foe."""

from itertools import takewhile

from rules_core.encounter.model import Json
from rules_core.fight.state import Fight, Fighter
from rules_core.narration import board
from rules_core.narration.lines import sentence, working
from rules_core.words import say

ROUNDS_SHOWN = 3
_REFEREES_OWN = ("refused", "no_attack", "all_forgo", "upkeep")
_OPEN_RULINGS = ("damage", "saved", "amended", "fled", "surrendered", "side", "break_contact", "let_act")


def players_view(fight: Fight, lang: str) -> Json:
    party = {side.team for side in fight.sides if side.entry.players}

    def seen(fighter: Fighter) -> bool:
        return not fighter.entry.hidden and fighter.absent != "due"

    sides = []
    for side in board.roster(fight, lang):
        own = fight.sides[side["id"]].entry.players
        shown = [
            row if own else _foe(fight, row, lang)
            for row in side["fighters"]
            if seen(fight.fighters[row["id"]])
        ]
        if shown:
            sides.append({"id": side["id"], "name": side["name"], "fighters": shown})
    unseen = {f.name for f in fight.fighters if not seen(f)} | {s.name for s in fight.sides} - {
        s["name"] for s in sides
    }
    recent = takewhile(lambda event: event["round"] > fight.round - ROUNDS_SHOWN, reversed(fight.log or []))
    lines = [found for event in reversed(list(recent)) if (found := _line(fight, event, party, unseen, lang))]
    return {"round": fight.round, "sides": sides, "ribbon": board.ribbon(fight, lang, seen), "lines": lines}


def _foe(fight: Fight, row: Json, lang: str) -> Json:
    fighter = fight.fighters[row["id"]]
    if not row["standing"]:
        states = row["states"][:1]
    else:
        states = [say("state.stunned", lang)] * (say("state.stunned", lang) in row["states"])
        states += [condition.name for condition in fighter.conditions if condition.name]
    return {key: row[key] for key in ("id", "name", "standing", "up")} | {"states": states}


def _line(fight: Fight, event: Json, party: set[str], unseen: set[str], lang: str) -> Json | None:
    actor, target = (
        fight.fighters[event[key]] if key in event else None for key in ("actor_id", "target_id")
    )
    involved = [fighter for fighter in (actor, target) if fighter]
    ours = bool(involved) and all(fighter.side.entry.players for fighter in involved)
    kind = event["type"]
    if not ours and (kind in _REFEREES_OWN or (kind == "ruling" and event["what"] not in _OPEN_RULINGS)):
        return None
    if (event.get("side") or event.get("winner")) in unseen:
        return None
    if kind == "initiative":
        rolls = [roll for roll in event["rolls"] if _name(fight, roll) not in unseen]
        event = event | {
            "rolls": rolls,
            "surprised": [s for s in event.get("surprised", ()) if s not in unseen],
        }
    elif any(fighter.name in unseen for fighter in involved):
        # What a hidden foe does to the party is felt all the same.
        if kind != "attack" or target is None or target.name in unseen or target.side.team not in party:
            return None
        event = event | {"actor": say("log.unseen", lang)}
    if kind == "full_attack":
        event = event | {"targets": [name for name in event["targets"] if name not in unseen]}
    shown = {key: event[key] for key in ("type", "round", "phase", "beat")}
    for role, fighter in (("actor", actor), ("target", target)):
        if fighter and fighter.name not in unseen:
            shown[role] = fighter.id
    if actor and "actor" in shown:
        shown["side"] = actor.side.id
    own_sum = working(event, lang) if ours and kind != "attack" else ""
    return shown | {
        "text": sentence(event, lang),
        "working": own_sum,
        "together": bool(event.get("simultaneous")),
    }


def _name(fight: Fight, roll: Json) -> str:
    return fight.fighters[roll["id"]].name if "id" in roll else str(roll["name"])
