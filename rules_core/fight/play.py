"""The round, beat by beat. If the cup raises, calling `play` again goes on from the same question."""

from rules_core.attack import blows
from rules_core.fight import workings
from rules_core.fight.agenda import call_next
from rules_core.fight.closing import close_round
from rules_core.fight.conditions import expire
from rules_core.fight.declare import expose
from rules_core.fight.full_attack import roll_full_attack
from rules_core.fight.initiative import roll_surprise
from rules_core.fight.objections import one_attack_only
from rules_core.fight.opening import declare_round, open_round
from rules_core.fight.roster import check_victory, refresh
from rules_core.fight.specials import cast, finish_spell, special_attack
from rules_core.fight.state import GRANTED, Act, Fight, Fighter
from rules_core.fight.strike import glance, land, strike, strike_by_verdict
from rules_core.fight.wounds import settle

RESOLVERS = {
    blows.BY_VERDICT: strike_by_verdict,
    blows.POOLED: roll_full_attack,
    blows.LANDED: land,
    blows.GLANCING: glance,
    blows.SPECIAL: special_attack,
    blows.SPELL: cast,
}
_IDLE = {
    "hold": "I7.hold",
    "helpless": "referee.helpless",
    "loading": "M12.loading",
    "delay": "I12.delay",
    "ready": "I12.ready",
}


def play(fight: Fight, last_round: int | None = None) -> None:
    """Play on to the end of the fight, or of `last_round`."""
    if fight.stage == "surprise":
        check_victory(fight)
    # The referee may have left blows or falls to see to, even between rounds.
    _play_beats(fight)
    if fight.stage == "surprise" and not fight.over and last_round != 0:
        roll_surprise(fight)
        fight.stage = "initiative"
    while not fight.over:
        if fight.stage == "beats":
            close_round(fight)
            fight.stage = "initiative"
            if fight.unsettled or fight.over:
                settle(fight)
                continue
        if fight.stage != "passes":
            if last_round is not None and fight.round >= last_round:
                return
            open_round(fight)
            fight.stage = "passes"
        declare_round(fight)
        fight.stage = "beats"
        _play_beats(fight)


def _play_beats(fight: Fight) -> None:
    queue = fight.queue
    while not fight.over:
        # Nothing is settled in the middle of an act, or of a simultaneous beat (I6).
        if fight.unsettled and not (queue and (queue[0].struck or queue[-1].together)):
            settle(fight)
        elif queue:
            _play_tie(fight, queue)
        elif fight.agenda:
            queue = call_next(fight)
        else:
            return


def _play_tie(fight: Fight, queue: list[Act]) -> None:
    """Play acts until the tie is over, or there is something to settle."""
    unsettled = fight.unsettled
    while queue:
        act = queue[0]
        fighter = act.fighter
        if fighter.standing and not act.void:
            if not act.begun:
                act.begun = True
                if not act.together:
                    act.beat = fight.beat = fight.beat + 1
                elif act.beat != fight.beat:
                    _resume_beat(fight)
                if fight.timers or act is not fighter.usual_turn:
                    _begin(fight, act)
            while act.blows:
                blow = act.blows[0]
                if blow.kind:
                    RESOLVERS[blow.kind](fight, act, blow)
                else:
                    strike(fight, act, blow)
            if fight.timers:
                _end(fight, act)
        del queue[0]
        if unsettled and not act.together:
            return


def _resume_beat(fight: Fight) -> None:
    """Something cut into a simultaneous beat, so the rest of it is a new one."""
    fight.beat += 1
    for act in fight.queue:
        act.beat = fight.beat


def _begin(fight: Fight, act: Act) -> None:
    fighter = act.fighter
    if act.kind in GRANTED:
        return
    if not fighter.turn_begun:
        _begin_turn(fight, fighter)
    if act.kind != "turn" or not act.blows or act.lost or fighter.order is not None or fighter.helpless:
        _announce(fight, act)


def _begin_turn(fight: Fight, fighter: Fighter) -> None:
    fight.disturb(fighter)
    fighter.turn_begun = True
    fighter.waiting = ""
    if fight.timers:
        expire(fight, fighter, "start")
    if fighter.flat_footed or fighter.exposed:
        fighter.flat_footed = fighter.flat_footed and one_attack_only(fight, fight.round)
        if fighter.entry.bab is not None:
            fighter.exposed = 0
        refresh(fight, fighter)
    if fighter.spell and fight.rules.timing == "on_turn" and fighter.spell.due <= fight.round:
        finish_spell(fight, fighter, fighter.spell.name, "M14.on_turn")
    order = fighter.order
    if order is not None and order.minor and order.minor_with_attack:
        fight.note("minor", "M11.draw", fighter, action=order.minor)


def _announce(fight: Fight, act: Act) -> None:
    """Whatever is out of the ordinary as an act begins."""
    fighter, order = act.fighter, act.fighter.order
    if fighter.helpless:
        act.blows = ()
        fight.note("helpless", _IDLE["helpless"], fighter)
    elif act.kind == "minor" and order is not None:
        if order.touch:
            fighter.touch, fighter.touch_round = order.touch, fight.round
        fight.note(
            "minor", "M11.touch" if order.touch else "M11.minor", fighter, action=order.touch or order.minor
        )
    elif act.lost:
        lost = [blow.attack.name for blow in act.lost]
        why = ("S2.lost", "S4.most_damaging", *workings.timing_reasons(fight, act))
        fight.note(
            "stunned",
            why,
            fighter,
            lost=lost,
            count=len(lost),
            left=len(act.blows),
            **workings.timing_data(act),
        )
    elif not act.blows and fighter.doing in _IDLE:
        fighter.waiting = fighter.doing if fighter.doing in ("delay", "ready") else ""
        fight.note(fighter.doing, _IDLE[fighter.doing], fighter)
    if act.kind == "charge" and act.blows:
        expose(fight, fighter)
    elif act.charger is not None:
        expose(fight, fight.fighters[act.charger])


def _end(fight: Fight, act: Act) -> None:
    fighter = act.fighter
    if act.kind not in GRANTED and all(other.begun or other.void for other in fighter.acts):
        expire(fight, fighter, "end")
