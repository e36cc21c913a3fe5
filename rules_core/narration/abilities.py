"""What a combatant can do beside its attacks, and the card for saves and the like."""

from typing import TypedDict

from rules_core.attack.d20 import Called
from rules_core.encounter.effects import Condition, Manoeuvre, Note, Remove, Save, Slay
from rules_core.encounter.kinds import BONUS_COLUMNS, TARGET_COLUMNS
from rules_core.encounter.known.conditions import condition_named, known_conditions, known_stances, stances_of
from rules_core.encounter.known.names import all_names, name_for
from rules_core.encounter.known.scaling import Caster
from rules_core.encounter.known.spells import known_powers, power_named, title_of
from rules_core.encounter.known.turning import TurningRow
from rules_core.encounter.numbers import Numbers, Stance
from rules_core.encounter.powers import Power
from rules_core.fight.resolve.effects.step import Affect
from rules_core.fight.resolve.grapple import ESCAPE, Grapple
from rules_core.fight.resolve.power_targets import (
    can_be_aimed_at,
    catches,
    in_range,
    is_ready,
    kinds_in,
    uses_left,
    worthwhile_targets,
)
from rules_core.fight.resolve.powers import GoOff, PowerStep, TurnUndead
from rules_core.fight.resolve.spells import Concentrate
from rules_core.fight.state import Fight, Fighter
from rules_core.fight.tactics.choosing import power_to_offer
from rules_core.narration.card_shapes import (
    Abilities,
    AreaAim,
    ChecksCard,
    CheckShown,
    PowerOption,
    StanceOption,
)
from rules_core.narration.descriptions import numbers_do, power_does
from rules_core.narration.effect_lines import power_title, save_name, title
from rules_core.narration.supplies import shared_uses
from rules_core.narration.wording import action_name, listed, roll_call
from rules_core.table.questions import CheckRow, RollChecks
from rules_core.table.rulings.powers import objection
from rules_core.words import say
from rules_core.words.direction import isolated

_IN_BOTH_GAMES = ("paralysed", "asleep", "prone", "blinded", "charmed", "entangled", "invisible")
_AT_HAND = {"old_school": _IN_BOTH_GAMES, "pathfinder": (*_IN_BOTH_GAMES, "shaken")}
"""The conditions that a referee gives most often. The page folds the rest away."""
_OLD_SCHOOL_STANCES = ("rear_attack", "backstab")
_USUAL_DC = 15
_MOST_AIMS = 3


class KnownSpell(PowerOption):
    names: list[str]
    level: int | None
    borrowed: bool
    """Whether only the other game has it. The page lists it only when it is searched for."""


class Titled(TypedDict):
    key: str
    title: str


class ConditionChip(Titled):
    at_hand: bool
    does: str


class SavesToCall(TypedDict):
    columns: list[Titled]
    numbers: dict[str, int]


def abilities(fight: Fight, fighter: Fighter, lang: str) -> Abilities:
    suggested = power_to_offer(fight, fighter)
    powers = [
        power_option(fight, fighter, power, lang)
        | {"suggested": power is suggested, "likelihood": _likelihood(fight, fighter, power)}
        for power in fighter.profile.powers
        if not power.aura and power.uses != 0
    ]
    return {"powers": powers, "stances": stance_options(fight, fighter, lang)}


def _likelihood(fight: Fight, user: Fighter, power: Power) -> int:
    """Healing that is needed and turning come first, then what harms a foe, then what helps a friend."""
    if power.by_name or not is_ready(user, power, fight.coming_round):
        return 0
    if not worthwhile_targets(fight, user, power):
        return 1
    if power.turning or "heal" in kinds_in(power):
        return 4
    return 3 if power.on == "foes" else 2


def stance_options(fight: Fight, fighter: Fighter, lang: str) -> list[StanceOption]:
    on = fighter.profile.stances
    own = dict.fromkeys(stances_of(fighter.entry, fight.rules.game) + on)
    return [_stance_option(fight, each, each in on, lang) for each in own]


def other_stances(fight: Fight, fighter: Fighter, lang: str) -> list[StanceOption]:
    """The known stances of this game that the combatant neither lists nor has on."""
    game = fight.rules.game
    own = {each.key for each in stances_of(fighter.entry, game) + fighter.profile.stances}
    keys = (key for key in known_stances() if (key in _OLD_SCHOOL_STANCES) == (game == "old_school"))
    others = (fighter.profile.stance(name_for("stance", key)) for key in keys if key not in own)
    return [_stance_option(fight, each, False, lang) for each in others if each]


def _stance_option(fight: Fight, stance: Stance, on: bool, lang: str) -> StanceOption:
    does = numbers_do(stance.numbers, fight.rules.game, lang)
    return {"name": stance.name, "title": title_of(stance, lang), "on": on, "does": does}


def power_option(fight: Fight, user: Fighter, power: Power, lang: str) -> PowerOption:
    whole_side = power.on == "self" or (power.on == "allies" and power.targets.minimum > 1)
    among = in_range(fight, user, power)
    picked = among if whole_side or len(among) == 1 else []
    ready_in, why_not = user.marks.ready_in.get(power.name, 0), objection(fight, user, power)
    option: PowerOption = {
        "name": power.name,
        "title": title_of(power, lang),
        "does": power_does(power, fight.rules.game, lang),
        "on": power.on,
        "most": None if power.turning else max(power.targets.maximum, power.shots),
        "picked": [
            each.id for each in (GoOff(user, power, ()).likely_targets(fight) if power.turning else picked)
        ],
        "among": [each.id for each in among],
        "has_dice": _has_dice(power),
        "uses_left": uses_left(user, power),
        "by_name": power.by_name,
        "ready_in": ready_in if ready_in > fight.coming_round else None,
        "ready": is_ready(user, power, fight.coming_round),
        "objection": say(f"fight.cannot_use.{why_not}", lang, actor=user.name) if why_not else None,
        "needs_leave": why_not not in (None, "hurt"),
    }
    if shared := shared_uses(user, power, lang):
        option["shared"] = shared
    if fight.ground is None or power.on == "self":
        return option
    meant = (
        user.side.foes if power.on == "foes" else [f for f in fight.standing if f.side.team == user.side.team]
    )
    option["beyond"] = [each.id for each in meant if not can_be_aimed_at(fight, user, power, each)]
    if power.area and power.on == "foes" and not power.turning and (aims := _aims(fight, user, power, lang)):
        option["aims"], option["picked"] = aims, aims[0]["caught"]
    return option


def _aims(fight: Fight, user: Fighter, power: Power, lang: str) -> list[AreaAim]:
    """The best way to lay its area, then each that catches a foe whom those before it miss (rule G6)."""
    aims: list[AreaAim] = []
    covered: set[Fighter] = set()
    for foes, allies in catches(fight, user, power):
        if len(aims) < _MOST_AIMS and not covered.issuperset(foes):
            covered.update(foes)
            counts = {"foes": len(foes), "friends": len(allies)}
            label = listed((say(f"card.aim.{key}", lang, count=n) for key, n in counts.items() if n), lang)
            aims.append({"label": label, "caught": [each.id for each in (*foes, *allies)]})
    return aims


def _has_dice(power: Power) -> bool:
    """Whether a person may be asked to roll for the power. The app always rolls durations."""
    certain = all(isinstance(effect, Condition | Remove | Note | Slay) for effect in power.effects)
    return bool(power.turning) or power.to_hit is not None or not certain


def known_spells(fight: Fight, caster: Fighter, lang: str) -> list[KnownSpell]:
    """Every known spell as this caster would have it, with all the names that a search may match."""
    game, user = fight.rules.game, Caster.of(caster.entry)
    own = {power.key: power for power in reversed(caster.profile.powers) if not power.item}
    powers = (own.get(key) or power_named(key, game, user) for key in known_powers(game))
    return [
        {
            **power_option(fight, caster, power, lang),
            "names": all_names("power")[power.key],
            "level": power.spell_level,
            "borrowed": "game" in power.rulings,
        }
        for power in powers
        if power is not None and power.key
    ]


def condition_chips(fight: Fight, lang: str) -> list[ConditionChip]:
    game = fight.rules.game
    return [
        {
            "key": key,
            "title": title(key, lang),
            "at_hand": key in _AT_HAND[game],
            "does": numbers_do(condition_named(key, game) or Numbers(), game, lang),
        }
        for key in known_conditions(common=True)
    ]


def saves_to_call(fight: Fight, lang: str) -> SavesToCall:
    """The game's kinds of save, and the number that the referee may set for one."""
    by_dc = fight.rules.game == "pathfinder"
    return {
        "columns": [
            {"key": key, "title": name_for("save", key, lang)}
            for key in (BONUS_COLUMNS if by_dc else TARGET_COLUMNS)
        ],
        "numbers": {"dc": _USUAL_DC} if by_dc else {"modifier": 0},
    }


def checks_card(question: RollChecks, lang: str) -> ChecksCard:
    step = question.step
    source = step.origin.name if isinstance(step, Affect | PowerStep) else ""
    source = power_title(step.spell, lang) if isinstance(step, Concentrate) else source
    user = step.origin.source if isinstance(step, Affect | PowerStep) else None
    cause = [user.name] * bool(source) if user else []
    facts = _turning_needs(step, lang) if isinstance(step, TurnUndead) else [*cause, title(source, lang)]
    return {
        "kind": "checks",
        "purpose": question.purpose,
        "key": question.key,
        "source": " · ".join(map(isolated, filter(None, facts))),
        "rows": [_check_row(question, row, lang) for row in question.rows],
    }


def _turning_needs(step: TurnUndead, lang: str) -> list[str]:
    def needs(row: TurningRow | None) -> str:
        if row is None:
            return say("card.no_chance", lang)
        return say("card.automatic", lang) if row.automatic else say("card.needs", lang, die=row.needs)

    return [f"{roll_call((each.name for each in alike), lang)} {needs(row)}" for row, alike in step.rows()]


def _check_row(question: RollChecks, row: CheckRow, lang: str) -> CheckShown:
    (roller, check, target), purpose = row.attempt, question.purpose
    effect = question.step.effect if isinstance(question.step, Affect) else None
    what = save_name(effect.column, lang) if isinstance(effect, Save) else ""
    what = name_for("manoeuvre", effect.name, lang) if isinstance(effect, Manoeuvre) else what
    special = question.step.blow.special if isinstance(question.step, Grapple) else ""
    what = action_name(special, lang) if special else what
    faces = [die for die in range(1, check.sides + 1) if check.passes(die)]
    key: str = "magic_resistance" if purpose == "resistance" and roller is target else purpose
    key = "escape" if special == ESCAPE else key
    asks = say(
        f"card.check.{key}",
        lang,
        what=what,
        target=target and target.name,
    )
    rows = question.step.rows() if isinstance(question.step, TurnUndead) else []
    turning = {kind.needs for kind, _ in rows if kind and not kind.automatic}
    if len(turning) > 1:
        faces = faces[faces.index(max(turning)) :]
        needs = say("card.needs_for_all", lang, die=faces[0])
    elif check.sides == 20:
        needs = say("card.needs", lang, die=faces[0]) if faces else say("card.no_chance", lang)
    else:
        needs = say("card.at_most", lang, die=max(0, check.target))
    return {
        "key": row.key,
        "who": roller.id,
        "side": roller.side.id,
        "name": (target or roller).name,
        "needs": needs,
        "text": say("card.check", lang, name=roller.name, asks=asks, needs=needs),
        "sides": check.sides,
        "passing": faces,
        "verdicts": [
            {"verdict": each, "label": say(f"card.{each}.{_VERDICTS.get(key, 'roll')}", lang)}
            for each in ("passes", "fails")
        ],
        "die": None if isinstance(row.die, Called) else row.die,
        "outcome": None if row.die is None else "passes" if check.passes(row.die) else "fails",
    }


_VERDICTS = {"save": "save", "concealment": "concealment", "magic_resistance": "magic_resistance"}
