"""Rulings on the ground: where anybody stands, in which rank, and the distance and the width."""

from collections.abc import Iterator
from contextlib import contextmanager

from rules_core.encounter.limits import COMBATANTS, FEET
from rules_core.errors import InputError
from rules_core.fight.distances import way_back
from rules_core.fight.ranks import settle_ranks
from rules_core.fight.resolve.targets import obstacle
from rules_core.fight.roster import changing, move_to
from rules_core.fight.round.agenda import running_order
from rules_core.fight.round.replan import has_acted, replan
from rules_core.fight.state import GRANTED, Battlefield, Fight, Fighter
from rules_core.fight.tactics.carrying_on import carry_on
from rules_core.ground.pace import PACES
from rules_core.ground.reach import IN_MELEE
from rules_core.table.command import Command, note_ruling
from rules_core.table.rulings.combatants import change_entry, own_sheet
from rules_core.table.rulings.listing import Button, ruling


def _ground_of(fight: Fight) -> Battlefield:
    if fight.ground is None:
        raise InputError("fight.no_ground")
    return fight.ground


@contextmanager
def _rearranging(fight: Fight) -> Iterator[None]:
    """Afterwards the ranks are settled, and those who have yet to act go by where everybody now stands."""
    with changing(fight):
        yield
    if fight.ground is not None:
        settle_ranks(fight, fight.ground)
        choose_again(fight, fight.ground, list(fight.standing))
    for act in running_order(fight):
        fighter = act.fighter
        unstruck = act.blows and not act.struck and act.kind not in GRANTED
        if unstruck and fighter.target and obstacle(fight, fighter, fighter.target, act.blows[0]):
            act.aim, act.begun = -1, False


def choose_again(fight: Fight, ground: Battlefield, fighters: list[Fighter]) -> None:
    """Those who chose for themselves what to do, and have not begun it, may choose otherwise (rule G5)."""
    for fighter in fighters if fight.stage == "beats" else ():
        turn, order = fighter.turn, fighter.turn.order
        has_chosen = turn.chosen or fight.rules.timing == "phased"
        own_choice = order is None or (order.unasked and not order.power)
        to_come = turn.doing in ("attack", "single") or any(act.move for act in turn.acts)
        if has_chosen and own_choice and to_come and not has_acted(fight, fighter):
            choice = carry_on(fight, ground, fighter)
            if choice.do != (order.do if order else "attack") or choice.arms not in (
                None,
                fighter.profile.arms,
            ):
                replan(fight, fighter, None)


def _on_the_line(at: int) -> int:
    return min(max(at, -FEET), FEET)


@ruling("place")
def place(fight: Fight, command: Command) -> None:
    """Put `who` `at` a place, or move each `by` so many feet. Nobody stands in the referee's way."""
    ground = _ground_of(fight)
    with _rearranging(fight):
        for fighter in command.many():
            if command.has("by"):
                at = _on_the_line(fighter.at + command.whole("by", -FEET, FEET))
            else:
                at = command.whole("at", -FEET, FEET)
            if at != fighter.at:
                note_ruling(fight, "moved", fighter, feet=abs(at - fighter.at), at=at)
                move_to(ground, fighter, at)


def _nearest_foes(fight: Fight) -> tuple[Fighter, Fighter] | None:
    """One of the first team and one of its foes, with the fewest feet between them."""
    first = fight.sides[0]
    own = {fighter.at: fighter for fighter in fight.standing if fighter.side.team == first.team}
    foes = {foe.at: foe for foe in first.foes or fight.expected if foe.side.team != first.team}
    pairs = ((own[near], foes[far]) for near in own for far in foes)
    return min(pairs, key=lambda pair: abs(pair[1].at - pair[0].at), default=None)


def distance_between_sides(fight: Fight) -> int | None:
    pair = _nearest_foes(fight)
    return None if pair is None else abs(pair[1].at - pair[0].at)


@ruling("distance")
def set_distance(fight: Fight, command: Command) -> None:
    """Put the nearest foes so many `feet` from the first team. Those beyond them keep their own distances."""
    ground, feet, pair = _ground_of(fight), command.whole("feet", 0, FEET), _nearest_foes(fight)
    if pair is None:
        raise InputError("fight.no_distance")
    feet = feet if feet > PACES[fight.rules.game].melee_within else 0
    near, far = pair[0].at, pair[1].at
    direction = way_back(fight, pair[1]) if far == near else 1 if far > near else -1
    shift = near + direction * feet - far
    if not shift:
        return
    with _rearranging(fight):
        note_ruling(fight, "apart" if feet else "melee", feet=feet)
        for fighter in fight.fighters:
            if fighter.side.team != fight.sides[0].team and (fighter.at - far) * direction >= 0:
                move_to(ground, fighter, _on_the_line(fighter.at + shift))
        if direction > 0 and ground.distance >= far:
            # Reinforcements come in where their side began, and that place moves with it.
            ground.distance = max(0, _on_the_line(ground.distance + shift))


@ruling("width")
def set_width(fight: Fight, command: Command) -> None:
    """Let so many fit `abreast`. With none given, the fight is in the open."""
    ground = _ground_of(fight)
    abreast = command.whole("abreast", 1, COMBATANTS) if command.has("abreast") else None
    if abreast == ground.abreast:
        return
    with _rearranging(fight):
        ground.abreast = abreast
        if abreast is None:
            note_ruling(fight, "open")
        else:
            note_ruling(fight, "passage", abreast=abreast)


def _rank_buttons(fight: Fight, fighter: Fighter) -> Iterator[Button]:
    if fighter.standing:
        in_melee = fight.ground is not None and fighter.rank in IN_MELEE
        rank = "front" if (fighter.rank == "behind" if in_melee else fighter.entry.rear) else "behind"
        yield Button("rank", f"rank.{rank}", {"rank": rank})


@ruling("rank", _rank_buttons)
def set_rank(fight: Fight, command: Command) -> None:
    """Put `who` in the `rank` `front` or `behind`. One who is put behind keeps to the rear from now on."""
    rank = command.choice("rank", ("front", "behind"))
    with _rearranging(fight):
        for fighter in command.many():
            if fighter.entry.rear != (rank == "behind"):
                change_entry(fight, fighter, own_sheet(fighter) | {"rear": rank == "behind"})
            note_ruling(fight, "behind" if rank == "behind" else "front", fighter)
            if fight.ground is not None and fighter.rank in IN_MELEE:
                _queue(fight.ground, fighter, first=rank == "front")


def _queue(ground: Battlefield, fighter: Fighter, first: bool) -> None:
    """Put it `first` in its melee's queue, where it displaces the last in the front, or else last."""
    allies = ground.places[fighter.at][fighter.side.team]
    if first:
        for ally in allies:
            ally.queued += 1
        fighter.rank, fighter.queued = "front", 0
        ground.falling_back.discard(fighter.id)
    else:
        fighter.rank, fighter.queued = "behind", max(ally.queued for ally in allies) + 1
        # For this round the referee's word holds even where the front is outnumbered (rule G2).
        ground.falling_back.add(fighter.id)
