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
from rules_core.fight.roster import refresh
from rules_core.fight.specials import cast, finish_spell, special_attack
from rules_core.fight.state import GRANTED, Act, Fight, Fighter
from rules_core.fight.strike import glance, land, strike
from rules_core.fight.wounds import settle

RESOLVERS = {
    blows.ROLLED: strike,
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
    while True:
        if not (fight.queue and fight.queue[-1].together):
            settle(fight)
        if fight.over:
            return
        if fight.queue or fight.agenda:
            _play_beats(fight)
        elif fight.stage == "beats":
            close_round(fight)
            fight.stage = "initiative"
        elif fight.stage == "passes":
            declare_round(fight)
            fight.stage = "beats"
        elif last_round is not None and fight.round >= last_round:
            return
        elif fight.stage == "surprise":
            roll_surprise(fight)
            fight.stage = "initiative"
        else:
            open_round(fight)
            fight.stage = "passes"


def _play_beats(fight: Fight) -> None:
    while True:
        queue = fight.queue
        while queue:
            act = queue[0]
            fighter = act.fighter
            if fighter.standing and not act.void:
                if not act.begun:
                    _begin(fight, act)
                while act.blows and fighter.standing:
                    blow = act.blows[0]
                    RESOLVERS[blow.kind](fight, act, blow)
                if fight.timers:
                    _end(fight, act)
            del queue[0]
            if fight.unsettled and not (queue and queue[-1].together):
                settle(fight)
                if fight.over:
                    return
        if not fight.agenda:
            return
        call_next(fight)


def _begin(fight: Fight, act: Act) -> None:
    fighter = act.fighter
    act.begun = True
    if not act.together:
        act.beat = fight.beat = fight.beat + 1
    elif act.beat != fight.beat:
        # Something cut into this simultaneous beat, so the rest of it is a new one.
        fight.beat += 1
        for other in fight.queue:
            other.beat = fight.beat
    if act.kind in GRANTED:
        return
    if not fighter.turn_begun:
        _begin_turn(fight, fighter)
    if act.kind != "turn" or not act.blows or act.lost or fighter.order is not None or fighter.helpless:
        _announce(fight, act)


def _begin_turn(fight: Fight, fighter: Fighter) -> None:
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
