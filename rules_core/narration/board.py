"""The roster: hit points, states and conditions."""

from typing import TypedDict

from rules_core.encounter.numbers import Stance
from rules_core.encounter.wording import signed
from rules_core.fight.records import Condition
from rules_core.fight.resolve.conditions import round_is_spent, timing
from rules_core.fight.resolve.reports import shown_ac
from rules_core.fight.round.morale import may_break, rolls_morale
from rules_core.fight.round.moves import Move
from rules_core.fight.state import Fight, Fighter
from rules_core.narration.descriptions import numbers_do
from rules_core.narration.effect_lines import lasts, power_title, title
from rules_core.narration.lines import condition_name
from rules_core.narration.wording import action_name, listed
from rules_core.words import say


class ConditionShown(TypedDict):
    id: int
    name: str
    left: int | None
    text: str
    does: str


class Tile(TypedDict):
    id: int
    name: str
    hp: int
    ac: int
    max_hp: int
    temporary_hp: int
    standing: bool
    gone: bool
    """Whether it needs no more watching, so that the roster may fold it away."""
    bleeding: bool
    up: bool
    """Whether it is the one who acts now."""
    states: list[str]
    conditions: list[ConditionShown]


class RosterSide(TypedDict):
    id: int
    name: str
    players: bool
    app_dice: bool
    able: int
    """How many of it stand and can act."""
    may_break: bool
    """Whether morale could make any of it flee."""
    rolls_morale: bool
    """Whether there is a morale roll for it in this game."""
    has_die: bool
    """Whether it has an initiative die that the referee could change."""
    fighters: list[Tile]


def who_is_up(fight: Fight) -> Fighter | None:
    """In a simultaneous beat each in turn is up to move, before the first of them strikes (rule G4)."""
    if fight.over or not fight.acting:
        return None
    step = fight.steps[0] if fight.steps else None
    return step.mover if isinstance(step, Move) else fight.acting[0].fighter


def roster(fight: Fight, lang: str) -> list[RosterSide]:
    up = who_is_up(fight)
    sides: list[RosterSide] = [
        {
            "id": side.id,
            "name": side.name,
            "players": side.entry.players,
            "app_dice": side.app_dice,
            "able": sum(
                each.side is side and _is_up(each) and not each.profile.no_actions for each in fight.standing
            ),
            "may_break": bool(may_break(fight, side)),
            "rolls_morale": rolls_morale(fight, (each for each in fight.standing if each.side is side)),
            "has_die": fight.round > 0 and fight.rules.initiative != "individual",
            "fighters": [],
        }
        for side in fight.sides
    ]
    for fighter in fight.fighters:
        sides[fighter.side.id]["fighters"].append(
            {
                "id": fighter.id,
                "name": fighter.name,
                "hp": fighter.hp,
                "ac": shown_ac(fight.rules, fighter.profile.ac),
                "max_hp": fighter.most_hp,
                "temporary_hp": fighter.temporary_hp,
                "standing": _is_up(fighter),
                "gone": _is_gone(fighter),
                "bleeding": fighter.bleeding,
                "up": fighter is up,
                "states": states(fight, fighter, lang),
                "conditions": [] if fighter.dead or fighter.absent else conditions_of(fight, fighter, lang),
            }
        )
    return sides


def _is_up(fighter: Fighter) -> bool:
    """One who is felled in a simultaneous beat still strikes, but is shown as fallen at once."""
    return fighter.standing and (fighter.hp > 0 or fighter.let_act)


def _is_gone(fighter: Fighter) -> bool:
    """Dead or not there, or a foe who is down and will not rise. The party's fallen stay in view."""
    if fighter.dead or fighter.absent:
        return True
    down = fighter.hp <= 0 and not fighter.let_act
    return down and not (fighter.side.entry.players or fighter.profile.rises)


def states(fight: Fight, fighter: Fighter, lang: str, secrets: bool = True) -> list[str]:
    """All that is out of the ordinary about a combatant, in words."""
    if fighter.absent:
        return [say(f"state.{fighter.absent}", lang, round=fighter.entry.arrives)]
    if fighter.dead:
        return [say("state.dead", lang)]
    up = fighter.standing
    stunned = fighter.stun_next or any(act.lost and (act.blows or not act.begun) for act in fighter.turn.acts)
    holds = {
        "down": fighter.hp <= 0 and not fighter.let_act,
        "rising": fighter.will_rise,
        "bleeding": fighter.bleeding,
        "stunned": up and stunned,
        "surprised": up and fighter.side.surprised and fight.coming_round == 1,
        "behind": up and _is_behind(fighter, secrets),
        "casting": fighter.spell,
        "away": up and (fighter.away or fighter.wheeling),
        "apart": up and fighter.apart,
        "charged": up and fighter.profile.exposed,
        "flat_footed": up and fighter.profile.flat_footed and fight.round > 0,
        "delay": fighter.initiative.waiting == "delay",
        "ready": fighter.initiative.waiting == "ready",
        "hidden": fighter.entry.hidden,
        fighter.marks.flight: up and fighter.marks.flight,
        f"plan_{fighter.marks.plan}": up and fighter.marks.plan and not fighter.marks.flight,
    }
    found = [say(f"state.{state}", lang) for state, true in holds.items() if true]
    found += [condition_label(each, lang) for each in fighter.conditions if secrets or not each.secret]
    for zone in fight.zones:
        if zone.source == fighter.id:
            key = "state.zone_at" if fight.ground and zone.at != fighter.at else "state.zone"
            found.append(say(key, lang, name=title(zone.effect.name, lang), feet=abs(zone.at - fighter.at)))
    found += [title(key, lang) for key in fighter.entry.standing_conditions]
    stances = (each for each in fighter.profile.stances if not _is_always_on(each))
    found += [title(stance.key or stance.name, lang) for stance in stances]
    found += [
        say("state.loss", lang, name=title(what, lang), count=lost) for what, lost in fighter.profile.losses
    ]
    if order := fight.order_for(fighter, fight.round + 1):
        do = power_title(order.power, lang) or action_name(order.do, lang)
        found.append(say("state.ordered", lang, do=do))
    return found


def _is_always_on(stance: Stance) -> bool:
    """Vital Strike and Cleave are on from the start for whoever has them, which is nothing to remark on."""
    return stance.on and bool(stance.numbers.vital_strike or stance.numbers.cleaves)


def _is_behind(fighter: Fighter, secrets: bool) -> bool:
    """Whether a lost tie still has it act after some foe. Those who drop together tie again (rule I7)."""
    own = fighter.initiative
    return own.rival is not None and any(
        foe.initiative.score == own.score
        and foe.initiative.tie_break < own.tie_break
        and foe.apart == fighter.apart
        and (secrets or not foe.entry.hidden)
        for foe in fighter.side.foes
    )


def condition_label(condition: Condition, lang: str) -> str:
    """The condition's name, or its numbers if it has no name."""
    name, numbers, hp = condition.influence
    effect = {"hit": numbers.hit, "damage": numbers.damage, "ac": numbers.ac, "hp": hp}
    return title(name, lang) or condition_name("", effect, lang)


def rounds_left(fight: Fight, fighter: Fighter, condition: Condition) -> int | None:
    """The rounds that the condition has left, counted as its duration was (rule C3)."""
    spent = round_is_spent(fight, fighter, condition.influence, by_referee=condition.source is None)
    counts = condition.edge == "end" or (condition.edge == "round" and not spent)
    return None if condition.until is None else max(1, condition.until - fight.coming_round + counts)


def conditions_of(fight: Fight, fighter: Fighter, lang: str) -> list[ConditionShown]:
    """The combatant's conditions, each with the rounds that it has left and what it does."""
    found: list[ConditionShown] = []
    for each in fighter.conditions:
        name, until, (_, numbers, hp) = (
            condition_label(each, lang),
            lasts(timing(fight, each), lang),
            each.influence,
        )
        does = [
            numbers_do(numbers, fight.rules.game, lang),
            *[say("effect.hp", lang, value=signed(hp))] * bool(hp),
        ]
        left = rounds_left(fight, fighter, each)
        text = say("effect.secret" if each.secret else "effect.lasting", lang, name=name, lasts=until)
        found.append({"id": each.id, "name": name, "left": left, "text": text, "does": listed(does, lang)})
    return found
