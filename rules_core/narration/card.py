"""The card: who is up, against whom, and what they need. It is drawn from the question."""

from itertools import product, takewhile

from rules_core.attack.blows import GLANCING, POOLED, UNLISTED, Blow, Routine
from rules_core.attack.d20 import FACES, lands, rerolled
from rules_core.attack.full_attack import FullAttack
from rules_core.attack.matchup import Matchup, matchup_for
from rules_core.attack.profile import changed
from rules_core.attack.routines import hindered
from rules_core.encounter.dice import Dice
from rules_core.encounter.effects import AbilityLoss, Damage, Effect
from rules_core.encounter.known.names import hazard_name, name_for
from rules_core.encounter.unplayed import read_unplayed, unplayed_line
from rules_core.encounter.wording import describe_power, gist_of, signed
from rules_core.fight.ammunition import shots_left
from rules_core.fight.distances import feet_for, furthest, goal_of
from rules_core.fight.reach import penalty_against
from rules_core.fight.resolve.by_name import SpellEffect
from rules_core.fight.resolve.concentration import check_when_hurt
from rules_core.fight.resolve.effects.giving import MakeChoice
from rules_core.fight.resolve.effects.step import Affect
from rules_core.fight.resolve.full_attack import named_targets, prepare
from rules_core.fight.resolve.grapple import HOLDERS_CHOICE, KEEPING
from rules_core.fight.resolve.powers import GoOff, Ray
from rules_core.fight.resolve.reports import shown_ac
from rules_core.fight.resolve.strike import BlowStep
from rules_core.fight.resolve.targets import has_anybody_to_strike, obstacle
from rules_core.fight.round.agenda import running_order, still_in
from rules_core.fight.round.moves import Move, offered_move
from rules_core.fight.round.turns import is_stopped
from rules_core.fight.state import Act, Fight, Fighter
from rules_core.narration.abilities import abilities, checks_card, power_option
from rules_core.narration.arithmetic import bands_text
from rules_core.narration.card_powers import aimed, choices_of
from rules_core.narration.card_shapes import (
    BlowVerdict,
    ByTotal,
    Card,
    Chip,
    D20Card,
    DamageCard,
    DiceCard,
    DieRow,
    FoeChip,
    MoveCard,
    OwnDieRow,
    PowerOption,
    Reminder,
    SideDieRow,
    TurnCard,
    TurnDetails,
)
from rules_core.narration.effect_lines import title
from rules_core.narration.order_buttons import instead
from rules_core.narration.single_roll import face_bands, face_marks, hits_to_follow, later_hits
from rules_core.narration.wording import action_name, minus, roll_call
from rules_core.table.questions import Choice, Question, RollChecks, RollD20, RollDamage, RollEach
from rules_core.table.rulings.rollers import party_roller
from rules_core.table.rulings.targets import targets_to_come
from rules_core.words import say
from rules_core.words.direction import isolated


def card(fight: Fight, question: Question | None, lang: str) -> Card:
    if question is None:
        return {"kind": "over", "title": outcome_title(fight, lang)}
    if question.purpose == "round":
        return {"kind": "begin", "round": fight.coming_round}
    if isinstance(question, RollEach):
        return _dice_card(fight, question, lang)
    if isinstance(question, RollChecks):
        return checks_card(question, lang)
    shown, step = _turn_card(fight, question, lang), question.step
    if isinstance(step, Move) and (act := step.act(fight)):
        return _move_card(fight, act, shown, lang)
    if isinstance(step, GoOff) and question.purpose == "power":
        option = aimed(fight, step, power_option(fight, step.roller, step.power, lang), lang)
        shown = {**shown, **abilities(fight, step.roller, lang)}
        shown["reasons"] = _reasons(fight, step.roller, None, option, lang)
        return {**shown, "kind": "power", "power": option, "may_be_changed": not step.power.spell}
    if isinstance(step, SpellEffect):
        shown["ask"] = say("card.spell", lang, spell=step.spell or say("card.a_spell", lang))
        return {**shown, "kind": "spell"}
    if isinstance(question, RollD20):
        return _d20_card(fight, question, shown, lang)
    if isinstance(question, RollDamage):
        return _damage_card(fight, question, shown, lang)
    assert isinstance(question, Choice)
    is_sure = question.purpose == "strike" and isinstance(step, BlowStep) and step.blow.attack.never_misses
    shown["ask"] = say("card.never_misses" if is_sure else f"card.{question.purpose}", lang)
    if isinstance(step, MakeChoice):
        return {**shown, "kind": "choice", "options": [gist_of([each], lang) for each in step.options(fight)]}
    return {**shown, "kind": "choice", "options": [action_name(option, lang) for option in question.options]}


def outcome_title(fight: Fight, lang: str) -> str:
    """How a fight that is over has ended."""
    return say(f"card.{fight.called_off or ('won' if fight.winner else 'drawn')}", lang, winner=fight.winner)


def _turn_card(fight: Fight, question: Question, lang: str) -> TurnCard:
    """What every card for one combatant has: who is up, with what, and against whom."""
    fighter, step = question.roller, question.step
    shown: TurnCard = {
        "purpose": question.purpose,
        "key": question.key,
        "who": fighter.id,
        "name": fighter.name,
        "side": fighter.side.id,
        "app_dice": fighter.side.app_dice,
        "facts": [],
    }
    if isinstance(step, BlowStep):
        weapon = action_name(step.blow.special, lang) if step.blow.special else step.blow.attack.name
        shown["facts"] = [*([weapon] if weapon else []), *_ground_facts(fight, step, lang)]
        if step.blow.attack.ammunition:
            shown["facts"].append(say("supply.own", lang, count=shots_left(fighter, step.blow.attack)))
        shown = {**shown, **_blow_card(fight, step, lang)}
        if question.purpose in ("attack", "strike"):
            shown = {**shown, **choices_of(fight, step.act, lang)}
            shown["reasons"] = _reasons(fight, fighter, step.target, shown.get("lead"), lang)
    if question.purpose == "concentration" and fighter.spell and fight.rules.game == "pathfinder":
        bonus, dc = check_when_hurt(fighter, fighter.spell.name)
        shown["facts"] = [say("card.concentration_check", lang, bonus=signed(bonus), dc=dc)]
    if isinstance(step, Affect | Ray):
        names = roll_call((f.name for f in step.targets), lang)
        shown["facts"] = [title(step.origin.name, lang)] if step.origin.name else []
        shown["may_roll"] = True
        if step.origin.source is None:
            # A trap or a ruling has nobody behind it.
            shown |= {"name": names, "target": None}
        elif list(step.targets) == [fighter]:
            shown["target"] = None
        elif isinstance(step, Affect):
            shown["target"] = {"id": step.targets[0].id, "name": names}
        else:
            shown["target"] = chip(step.targets[0])
    return shown


def _dice_card(fight: Fight, question: RollEach, lang: str) -> DiceCard:
    rows: list[OwnDieRow | SideDieRow] = []
    for key, roller, die in question.rows:
        side = roller.side if isinstance(roller, Fighter) else roller
        row: DieRow = {"key": key, "die": die, "name": roller.name, "side": side.id}
        if isinstance(roller, Fighter):
            rows.append({**row, "who": roller.id, "modifier": roller.profile.adjustment})
        else:
            rows.append({**row, "roller": party_roller(fight) if roller.entry.players else None})
    return {
        "kind": "dice",
        "purpose": question.purpose,
        "key": question.key,
        "sides": question.sides,
        "rows": rows,
        "title": say(f"card.{question.purpose}", lang, round=fight.coming_round),
    }


def _move_card(fight: Fight, act: Act, turn: TurnCard, lang: str) -> MoveCard:
    """It leads with the move that the combatant would make, or with waiting if it can reach nobody."""
    mover, ground, movement = act.fighter, fight.ground, offered_move(fight, act)
    assert ground is not None and movement is not None
    goal = goal_of(fight, ground, mover, ())
    shown: MoveCard = {
        **turn,
        **_allies_up(fight, act),
        **choices_of(fight, act, lang),
        "kind": "move",
        "movement": movement,
        "label": say("card.move.wait", lang),
        "may_roll": True,
        "may_carry_on": any(
            other.fighter.side is mover.side and (other.move or not other.fighter.turn.begun)
            for other in still_in(running_order(fight))
            if other.fighter is not mover
        ),
        "instead": instead(fight, mover, lang),
    }
    shown["reasons"] = _reasons(fight, mover, None, shown.get("lead"), lang)
    if movement == "withdraw":
        shown["label"] = say("card.move.leave_zone", lang)
        return shown
    if movement == "wait" or goal is None:
        shown["facts"] = [say("card.behind" if mover.rank == "behind" else "card.nobody_in_reach", lang)]
        shown["foes"] = _foes(fight, mover, mover.loadout.single)
        return shown
    feet = abs(goal.at - mover.at)
    gap = abs(goal.at - furthest(ground, mover, goal.at, feet_for(fight, mover, movement)))
    label = "charge" if movement == "charge" else "close" if gap else "arrives"
    shown["label"] = say(f"card.move.{label}", lang, feet=feet, gap=gap)
    shown["facts"] = [mover.loadout.single.attack.name, say("card.feet", lang, feet=feet)]
    foes = [foe for foe in mover.side.foes if not foe.wheeling]
    if movement != "charge":
        # One closes with a place, so the first foe at each stands for the rest.
        foes = sorted({foe.at: foe for foe in reversed(foes)}.values(), key=lambda foe: foe.id)
    shown["foes"] = [{**chip(foe), "obstacle": ""} for foe in foes]
    return shown


def _ground_facts(fight: Fight, step: BlowStep, lang: str) -> list[str]:
    """Why the number needed is not the usual one."""
    penalty = penalty_against(fight, step.roller, step.target, step.blow.attack)
    penalties = {"range": penalty.for_range, "into_melee": penalty.into_melee}
    facts = [say("card.parting", lang)] if "G4.parting" in step.act.why else []
    # The card's one modifier includes these, so they are only named.
    return facts + [say(f"card.shot.{name}", lang) for name, value in penalties.items() if value]


def _foes(fight: Fight, fighter: Fighter, blow: Blow, *others: Fighter) -> list[FoeChip]:
    # A fallen troll can still be struck, since fire or acid keeps it down (rule D3).
    fallen = (each for each in fight.fighters if each.will_rise and each.side.team != fighter.side.team)
    foes = dict.fromkeys([*fighter.side.foes, *fallen, *others])
    return [{**chip(foe), "obstacle": obstacle(fight, fighter, foe, blow)} for foe in foes]


def _allies_up(fight: Fight, act: Act) -> TurnDetails:
    """Who else could go first, and the side's name if "Roll all" would do more than one die."""
    fighter = act.fighter
    waiting = [other for other in still_in(running_order(fight)) if not is_stopped(other)]
    if act.together:
        same_turn = [other for other in waiting if other.together]
    else:
        same_turn = list(
            takewhile(lambda other: (other.team, other.when[0]) == (act.team, act.when[0]), waiting)
        )
    others = dict.fromkeys(
        other.fighter for other in same_turn if other.fighter is not fighter and (other.blows or other.move)
    )
    # In a simultaneous beat, one chip for each other side is enough to switch to that side.
    firsts = {other.side: other for other in reversed(others)}
    offered = [other for other in others if other.side is fighter.side or firsts[other.side] is other]
    if fight.ground is not None:
        # Which of a crowd of monsters moves or waits first matters to nobody.
        offered = [
            f for f in offered if f.side is not fighter.side or f.side.entry.players or _may_strike(fight, f)
        ]
    # "Roll for me" is one die, so a lone monster's full attack needs "Roll all" too.
    has_more_to_roll = any(other.side is fighter.side for other in others) or (
        len(act.blows) > 1 and act.blows[0].kind != POOLED and not fighter.side.entry.players
    )
    return {
        "also_up": [chip(other) for other in offered],
        "group": fighter.side.name if has_more_to_roll else None,
        "together": act.together,
    }


def _may_strike(fight: Fight, fighter: Fighter) -> bool:
    return fighter.rank == "front" or has_anybody_to_strike(fight, fighter, fighter.loadout.single)


def _blow_card(fight: Fight, step: BlowStep, lang: str) -> TurnDetails:
    """The blow's target, whom else it could strike, and the allies who could go first."""
    blow, fighter, target = step.blow, step.roller, step.target
    later = roll_call((each.name for each in targets_to_come(fight, fighter) if each is not target), lang)
    return {
        "then": say("card.then", lang, names=later) if later else None,
        "may_roll": True,
        "target": {"id": target.id, "name": target.name},
        # A hold is kept on whoever is in it.
        "foes": [] if blow.special in (HOLDERS_CHOICE, *KEEPING) else _foes(fight, fighter, blow, target),
        **_allies_up(fight, step.act),
        "instead": instead(fight, fighter, lang),
        "may_flank": fight.rules.game == "pathfinder" and not blow.attack.missile,
        "flanking": "flanking" in dict(blow.modifiers),
        "adjustment": dict(blow.modifiers).get("situation", 0),
        "notes": [
            {"name": each.name, "text": " ".join(own)}
            for each in (fighter, target)
            if (own := read_unplayed(each.entry.notes)[1])
        ],
    }


def _reasons(
    fight: Fight, fighter: Fighter, target: Fighter | None, option: PowerOption | None, lang: str
) -> list[Reminder]:
    """The card's power in full, with our rulings marked, and what an import could not play of either."""
    reasons: list[Reminder] = []
    if option and (power := fighter.profile.power(option["name"])):
        reasons.append({"name": option["title"], "text": describe_power(power, fight.rules.game, lang)})
    for each in filter(None, (fighter, target)):
        if unplayed := read_unplayed(each.entry.notes)[0]:
            reasons.append({"name": each.name, "text": unplayed_line(unplayed, lang)})
    return reasons


def chip(fighter: Fighter) -> Chip:
    return {"id": fighter.id, "name": fighter.name, "side": fighter.side.id}


def _d20_card(fight: Fight, question: RollD20, turn: TurnCard, lang: str) -> D20Card:
    matchup, confirming, facts = question.matchup, question.purpose == "confirm", turn["facts"]
    reroll = matchup.blow.reroll
    verdicts: list[BlowVerdict] = [{"verdict": "miss"}, {"verdict": "hit", "hits": 1}]
    found: D20Card = {
        **turn,
        "kind": "d20",
        "needs": matchup.needs,
        "bonus": matchup.bonus,
        "reroll": reroll,
        "verdicts": verdicts,
        "by_numbers": True,
    }
    if confirming and matchup.criticals == "doubling":
        found["ask"] = say("card.further_20", lang)
        return found | {"needs": 20, "verdicts": [], "faces": [int(die == 20) for die in FACES]}
    has_numbers = {"thac0", "attack_bonus", "hd", "bab", "class"} & set(matchup.attacker.entry.source)
    if matchup.blow.attack is UNLISTED and not has_numbers:
        facts.append(say("card.ac", lang, ac=minus(shown_ac(fight.rules, matchup.ac))))
        return found | {"by_numbers": False, "may_roll": False, "may_crit": matchup.criticals != "none"}
    faces = [int(lands(die, matchup.needs)) if confirming else matchup.hits(die) for die in FACES]
    if confirming:
        found["ask"], reroll = say("card.confirm", lang), 0
    else:
        found["may_crit"] = matchup.criticals != "none"
    by_total: ByTotal = {"facts": []}
    if isinstance(matchup, FullAttack) and isinstance(step := question.step, BlowStep) and not confirming:
        targets = named_targets(fight, step.roller, step.target)[: None if matchup.most > 1 else 1]
        by_total["bands"] = bands_text(matchup.bands(), lang)
        found["later"] = later_hits(fight, step.act, matchup, lang)
        found |= {"near": [die for die in FACES if faces[die - 1] == 0], "most": matchup.most}
        found["marks"] = face_marks(matchup, lang)
        found |= {"targets": [foe.id for foe in targets], "then": None}
        found["target"] = {"id": step.target.id, "name": roll_call((foe.name for foe in targets), lang)}
        verdicts[1:] = [
            {"verdict": "glancing", "as": "glancing" if matchup.near_miss.blow.kind == GLANCING else "near"}
        ]
        verdicts += [{"verdict": "hit", "hits": hits} for hits in range(1, matchup.most + 1)]
    kept = [int(rerolled(*pair, reroll)[0]) for pair in product(FACES, FACES)] if reroll else FACES
    chance = sum(faces[die - 1] > 0 for die in kept) / len(kept)
    facts += [signed(matchup.bonus)] if matchup.bonus else []
    total, percent = minus(matchup.needs + matchup.bonus), f"{round(100 * chance)}%"
    found["by_total"] = by_total | {"facts": [*facts, say("card.needs_total", lang, total=total), percent]}
    facts += [say("card.needs", lang, die=_lowest(faces)), percent]
    if reroll:
        found["ask"] = say("card.reroll", lang)
    return found | {"faces": [max(0, hits) for hits in faces], "chance": chance}


def _lowest(faces: list[int]) -> int:
    return next((die for die in FACES if faces[die - 1] > 0), 20)


def _damage_card(fight: Fight, question: RollDamage, turn: TurnCard, lang: str) -> DamageCard:
    step, dice, multiplier = question.step, question.dice, question.multiplier
    found: DamageCard = {**turn, "kind": "damage"}
    if not isinstance(step, BlowStep):
        if dice:
            found["range"] = [dice.minimum, dice.maximum]
        effect = step.effect if isinstance(step, Affect) else None
        return found | {"ask": _ask_for_effect(effect, dice, lang), "may_roll": True, "dice": str(dice)}
    found["facts"] += hits_to_follow(fight, step.act, lang)
    matchup = matchup_for(step.roller.profile, step.blow, step.target.profile)
    modifier = matchup.damage_modifier if dice and question.purpose == "damage" else 0
    multiplier *= matchup.times if question.purpose == "damage" else 1
    key = (
        "critical_damage" if question.multiplier > 1 else "multiplied" if multiplier > 1 else question.purpose
    )
    ask = say(
        f"card.{key}", lang, dice=f"{dice or ''}{signed(modifier) if modifier else ''}", multiplier=multiplier
    )
    if question.purpose == "extra":
        extra = [each for each in matchup.extras if each.dice == dice][question.repeat]
        if name := title(extra.source, lang) or hazard_name(extra.type or "", lang):
            ask = say("card.extra_named", lang, dice=dice, name=name)
    found |= {"ask": " ".join(ask.split()), "may_roll": dice is not None, "multiplier": multiplier}
    if dice is not None:
        found |= {"dice": str(dice), "faces": [dice.least_faces, dice.most_faces]}
        found["range"] = [max(1, (total + modifier) * multiplier) for total in (dice.minimum, dice.maximum)]
    return found


def _ask_for_effect(effect: Effect | None, dice: Dice | None, lang: str) -> str:
    match effect:
        case Damage(type=str(kind)):
            return say("card.effect.typed_damage", lang, dice=dice, name=hazard_name(kind, lang))
        case AbilityLoss():
            return say("card.effect.ability", lang, dice=dice, name=name_for("ability", effect.ability, lang))
    return say(f"card.effect.{effect.kind if effect else 'damage'}", lang, dice=dice)


def prospect(fight: Fight, fighter: Fighter, owed: Routine, target: Fighter, lang: str) -> list[str]:
    """What a full attack would need against a target: its bands, or a number for each blow."""
    if owed and owed[0].kind == POOLED:
        return face_bands(prepare(fight, fighter, owed, target), lang)
    owed = tuple(hindered(blow, penalty_against(fight, fighter, target, blow.attack)) for blow in owed)
    # True strike is spent on the first roll.
    lasting = tuple(each for each in fighter.profile.conditions if "attack_roll" not in each.numbers.ends_on)
    profiles = [fighter.profile] + [changed(fighter.profile, conditions=lasting)] * len(owed)
    return [
        _needs(matchup_for(own, blow, target.profile), lang)
        for own, blow in zip(profiles, owed, strict=False)
    ]


def _needs(matchup: Matchup, lang: str) -> str:
    lowest = _lowest([matchup.hits(die) for die in FACES])
    return f"{isolated(matchup.blow.attack.name)} {say('card.needs', lang, die=lowest)}".strip()
