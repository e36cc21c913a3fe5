"""The ribbon: who acts in each phase of the round under way, or of the coming one."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import partial
from itertools import groupby, takewhile
from typing import NotRequired, TypedDict

from rules_core.encounter.model import Json
from rules_core.encounter.switches import PHASES
from rules_core.fight.events import TAKES_A_BEAT
from rules_core.fight.round.agenda import phase_of, still_in, still_to_come
from rules_core.fight.round.turns import is_stopped
from rules_core.fight.state import Act, Fight, Fighter
from rules_core.narration.wording import roll_call
from rules_core.order.beats import LOW, TURN_LANE, opposed
from rules_core.table.foresight import coming_round
from rules_core.table.save.schema import save_state
from rules_core.table.secrets import in_sight
from rules_core.words import say

Beat = tuple[str, str, bool, list[Fighter]]
"""A beat's phase, its state (done, now, waiting or unsettled), whether it is simultaneous, and who acts."""
_SET_BY_THE_DICE = ("high", "low", "turn")


class RibbonGroup(TypedDict):
    side: int
    names: str


class RibbonBeat(TypedDict):
    state: str
    together: bool
    who: list[RibbonGroup]


class RibbonPhase(TypedDict):
    phase: str
    name: str
    beats: list[RibbonBeat]
    note: NotRequired[str]


def ribbon(
    fight: Fight, lang: str, state: Json | None = None, names: Mapping[int, str] | None = None
) -> list[RibbonPhase]:
    """Each phase in which anybody acts, and who, side by side. `state` is the fight as saved, if at hand.

    With `names`, the players' own for each combatant by id, it is the players' ribbon.
    """
    secrets = names is None
    if fight.over:
        return []
    beats: list[Beat] = []
    coming, settled = fight, fight.stage in ("beats", "upkeep")
    if settled:
        beats = [*_so_far(fight, secrets), *_to_come(fight, secrets)]
    elif fight.stage == "initiative":
        coming, settled = coming_round(fight, state or save_state(fight, 0), secrets)
        beats = list(_to_come(coming, secrets) if settled else _whatever_the_dice(coming, secrets))
    if not secrets:
        beats = list(_without_hidden_dice(coming, beats))
    phases = _by_phase(fight, beats, lambda each: secrets or in_sight(fight.fighters[each.id]))
    shown: list[RibbonPhase] = []
    for phase, found in phases.items():
        awaits_the_dice = not settled and phase in _SET_BY_THE_DICE
        if found or awaits_the_dice:
            worded = [_worded(each, names or {}, lang) for each in found]
            shown.append({"phase": phase, "name": say(f"phase.{phase}", lang), "beats": worded})
        if awaits_the_dice:
            shown[-1]["note"] = say("phase.unsettled", lang)
    return shown


def _able(acts: Iterable[Act], secrets: bool) -> list[Act]:
    """The acts that no condition stops. Without `secrets`, a secret condition is not given away."""

    def is_known(fighter: Fighter) -> bool:
        shown = (each.influence.numbers for each in fighter.conditions if secrets or not each.secret)
        return any(numbers.no_actions or numbers.only_on_order for numbers in shown)

    return [act for act in still_in(list(acts)) if not (is_stopped(act) and is_known(act.fighter))]


def _so_far(fight: Fight, secrets: bool) -> Iterator[Beat]:
    acting = _able(fight.acting, secrets)
    this_round = list(takewhile(lambda event: event["round"] == fight.round, reversed(fight.log or [])))
    acted = [
        event
        for event in reversed(this_round)
        if (event["type"] in TAKES_A_BEAT and event["type"] != "helpless")
        or event["type"] == "move"
        or event.get("outcome") == "cast"
    ]
    under_way: list[Fighter] = []
    for (phase, beat), group in groupby(acted, lambda event: (event["phase"], event["beat"])):
        who = [fight.fighters[event["actor_id"]] for event in group]
        if acting and beat == acting[0].beat:
            under_way = who
        else:
            yield phase, "done", len({fighter.side.team for fighter in who}) > 1, who
    for together, acts in groupby(acting, lambda act: act.together):
        who = under_way + [act.fighter for act in acts]
        yield fight.phase, "now", together, sorted(who, key=lambda f: f.id) if together else who
        under_way = []


def _to_come(fight: Fight, secrets: bool) -> Iterator[Beat]:
    for tie, together in still_to_come(fight):
        able = _able(tie, secrets)
        yield phase_of(fight, tie[0]), "waiting", together and opposed(able), [act.fighter for act in able]


def _whatever_the_dice(fight: Fight, secrets: bool) -> Iterator[Beat]:
    """Before initiative is rolled, the charges and multi-attacks, whose phases do not depend on it."""
    for fighter in fight.standing:
        for act in _able(fighter.turn.acts, secrets):
            if (phase := phase_of(fight, act)) not in _SET_BY_THE_DICE:
                yield phase, "unsettled", False, [fighter]


def _without_hidden_dice(fight: Fight, beats: list[Beat]) -> Iterator[Beat]:
    """Move up those whom only a hidden side's die keeps out of High, since that would give the side away."""
    best_seen = max((each.side.die for each in fight.fighters if in_sight(each)), default=fight.high_die)

    def phase_seen(phase: str, fighter: Fighter) -> str:
        goes_by_its_die = any(act.when[:2] == (LOW, TURN_LANE) for act in fighter.turn.acts)
        is_kept_low = goes_by_its_die and best_seen <= fighter.initiative.score < fight.high_die
        return "high" if phase == "low" and is_kept_low else phase

    for phase, state, together, who in beats:
        for seen, alike in groupby(who, partial(phase_seen, phase)):
            yield seen, state, together, list(alike)


def _by_phase(fight: Fight, beats: list[Beat], shown: Callable[[Fighter], bool]) -> dict[str, list[Beat]]:
    """Each phase's beats. Neighbours in the same state are run together, unless one is simultaneous."""
    phases: dict[str, list[Beat]] = {
        phase: [] for phase in (PHASES if fight.rules.timing == "phased" else ["turn"])
    }
    for phase, state, together, who in beats:
        found, fighters = phases.get(phase), list(filter(shown, who))
        if found is None or not fighters:
            continue
        if len(fighters) < len(who):
            # Nobody is shown to act at the same moment as a hidden foe.
            together = together and len({fighter.side.team for fighter in fighters}) > 1
        _, last_state, last_together, last_who = found[-1] if found else (phase, None, False, [])
        if (
            last_state == state
            and not (together or last_together)
            and (state != "unsettled" or last_who[0].side is fighters[0].side)
        ):
            last_who.extend(fighters)
        else:
            found.append((phase, state, together, fighters))
    return phases


def _worded(beat: Beat, names: Mapping[int, str], lang: str) -> RibbonBeat:
    _, state, together, who = beat
    by_side = groupby(dict.fromkeys(who), lambda fighter: fighter.side.id)
    return {
        "state": state,
        "together": together,
        "who": [
            {"side": side, "names": roll_call((names.get(f.id, f.name) for f in group), lang)}
            for side, group in by_side
        ],
    }
