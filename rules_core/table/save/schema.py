"""A fight's state as JSON, in parts that can be compared and stored one by one.

The keys and defaults here are the save format. To rename or move a field, change where its key points.
"""

from functools import lru_cache
from typing import Any, Literal

from rules_core.attack.blows import UNLISTED, Blow, BlowKind
from rules_core.attack.modifiers import Influence
from rules_core.attack.profile import profile_for
from rules_core.encounter import limits, read_combatant
from rules_core.encounter.effect_reader import read_given_numbers
from rules_core.encounter.effect_writer import write_numbers
from rules_core.encounter.model import Attack, Combatant, Encounter, Json, Side
from rules_core.encounter.numbers import Numbers
from rules_core.encounter.summoned import shared_entry
from rules_core.fight.events import ActKind, Details, Edge, Event, Phase
from rules_core.fight.orders import Action, MoveWhen, Order, Plan, Reroll
from rules_core.fight.records import Condition, Flight, Initiative, Spell
from rules_core.fight.resolve import BLOW_STEPS
from rules_core.fight.roster import add_side, changing, empty_fight
from rules_core.fight.state import Absence, Act, Doing, Draw, Fight, Fighter, Parting, Stage, Turn
from rules_core.ground.pace import Movement
from rules_core.order.beats import LAST, TURN_LANE
from rules_core.table.save.ground import FOOTING, GROUND
from rules_core.table.save.kinds import (
    COUNT,
    FIGHTER_ID,
    FLAG,
    NUMBER,
    TEXT,
    WHOLE,
    Key,
    Kind,
    many,
    named,
    one_of,
    read_by,
    record,
    row,
    typed,
    where,
    whole,
    with_rulings,
)
from rules_core.table.save.steps import ANSWERS, FIGHTER, OPENING, PROVOCATION, STEP
from rules_core.table.save.zones import ZONES

FORMAT = 3


OFF, ZERO, BLANK, WHY = Key(FLAG, False), Key(WHOLE, 0), Key(TEXT, ""), Key(many(TEXT), [])
_SMALL = whole(0, limits.COMBATANTS)
_MODIFIER = whole(-limits.NUMBER, limits.NUMBER)
SIDE_ID = where(lambda id, bounds: type(id) is int and 0 <= id < bounds.sides)

ORDER = record(
    do=Key(one_of(Action), "attack"),
    targets=Key(many(FIGHTER_ID), []),
    each_attack=OFF,
    using=BLANK,
    segments=Key(COUNT, 1),
    spell=BLANK,
    power=BLANK,
    power_targets=Key(many(FIGHTER_ID), []),
    unasked=OFF,
    insists=OFF,
    stances=Key(many(TEXT), None),
    special=BLANK,
    special_at=Key(_SMALL, 1),
    move=Key(whole(0, 10_000), 0),
    move_when=Key(one_of(MoveWhen), "before"),
    acrobatics=ZERO,
    reroll=Key(one_of(Reroll), None),
    reroll_all=Key(one_of(Reroll), None),
    true_strike=OFF,
    minor=BLANK,
    minor_with_attack=OFF,
    touch=BLANK,
    will_save=OFF,
    apart=OFF,
    plan=Key(one_of(Plan), None),
    arms=Key(_SMALL, None),
    why=BLANK,
    keeps=BLANK,
).of(Order)


def _attack_at(place: list[int], entry: Combatant) -> Attack | None:
    attacks = entry.arms[place[0]].attacks if place[0] < len(entry.arms) else ()
    return attacks[place[1]] if place[1] < len(attacks) else None


def _place_of(attack: Attack, entry: Combatant) -> list[int] | None:
    places = ([n, arms.attacks.index(attack)] for n, arms in enumerate(entry.arms) if attack in arms.attacks)
    return next(places, None)


_BLOW = record(
    attack=Key(Kind(row(COUNT, COUNT).check, _attack_at, _place_of), None),
    modifiers=Key(many(row(TEXT, _MODIFIER))),
    bonus=Key(_MODIFIER, 0),
    kind=Key(one_of(BlowKind), "rolled"),
    routine=Key(_SMALL, 0),
    aim=Key(_SMALL, 0),
    swing=ZERO,
    off_hand=OFF,
    hasted=OFF,
    reroll=Key(whole(-1, 1), 0),
    critical=Key(whole(1, 100), 1),
    automatic=OFF,
    special=BLANK,
    why=WHY,
).of(lambda attack, **rest: Blow(attack or UNLISTED, **rest))
BLOWS = many(Kind(_BLOW.check, _BLOW.load, lru_cache(maxsize=4096)(_BLOW.save)))
"""A blow names its attack by its place in the entry."""

ACT = record(
    when=Key(row(whole(0, LAST), whole(0, TURN_LANE), WHOLE, NUMBER, WHOLE)),
    blows=Key(BLOWS),
    kind=Key(one_of(ActKind), "turn"),
    speed=Key(typed(int | None), 5),
    why=WHY,
    beat=ZERO,
    begun=OFF,
    struck=OFF,
    together=OFF,
    aim=Key(WHOLE, -1),
    void=OFF,
    lost=Key(BLOWS, []),
    move=Key(one_of(Movement), None),
    charger=Key(FIGHTER_ID, None),
    roll=Key(typed(Details), None),
    roll_why=WHY,
    answers=Key(ANSWERS, None),
)


def _load_act(saved: Json, fighter: Fighter) -> Act:
    fields = ACT.fields(saved, fighter.entry)
    answers = fields.pop("answers")
    act = Act(fighter, fighter.side.team, **fields)
    if answers and act.blows:
        act.in_hand = BLOW_STEPS[act.blows[0].kind](act, act.blows[0], answers=answers)
    return act


_INFLUENCE = record(
    name=Key(TEXT),
    numbers=Key(with_rulings(read_by(lambda saved: Numbers(**read_given_numbers(saved)), write_numbers))),
    hp=Key(_MODIFIER, 0),
).of(Influence)
_CONDITION = record(
    id=Key(WHOLE),
    influence=Key(_INFLUENCE),
    until=Key(WHOLE, None),
    anchor=Key(FIGHTER_ID, None),
    edge=Key(one_of(Edge), "round"),
    secret=OFF,
    source=Key(FIGHTER_ID, None),
    cause=BLANK,
    times=Key(COUNT, None),
    saves=ZERO,
    from_order=OFF,
    temporary_hp=ZERO,
    because=Key(COUNT, None),
).of(Condition)
_SPELL = record(
    name=Key(TEXT),
    **dict.fromkeys(("segments", "round", "beat", "due"), Key(COUNT)),
    targets=Key(many(FIGHTER_ID), []),
).of(Spell)
_MARKS = record(
    used=Key(named(COUNT), {}),
    gives_up=BLANK,
    paid_with=BLANK,
    borrowed=Key(many(TEXT), []),
    ready_in=Key(named(COUNT), {}),
    faced=Key(many(row(TEXT, FIGHTER_ID)), []),
    holding=Key(FIGHTER_ID, None),
    stance_since=Key(named(COUNT), {}),
    provoked_by=Key(FIGHTER_ID, None),
    breath_used=ZERO,
    caught_in=ZERO,
    regeneration_stopped=OFF,
    burnt=Key(COUNT, 0),
    attacked_in=Key(WHOLE, -1),
    lost_spell=Key(_SPELL, None),
    lost_in=Key(COUNT, 0),
    charged_in=Key(COUNT, 0),
    flight=Key(one_of(Flight), ""),
    morale_checks=Key(whole(0, 2), 0),
    plan=Key(one_of(Plan), None),
    app_rolls=BLANK,
)


def _check_entry(saved: Any, bounds: Any) -> None:
    """A place among the encounter's entries, or an entry of its own."""
    if isinstance(saved, dict):
        read_combatant(saved)
    else:
        whole(0, bounds.entries - 1).check(saved, bounds)


PROFILE = record(
    arms=Key(_SMALL, 0),
    flat_footed=OFF,
    exposed=Key(_SMALL, 0),
    dr_waived=OFF,
    stances=Key(many(TEXT), None, "chosen_stances"),
    losses=Key(many(row(TEXT, _MODIFIER)), []),
    past_first=Key(many(TEXT), []),
    empty=Key(many(TEXT), []),
)
FIGHTER_STATE = record(
    name=Key(TEXT),
    hp=Key(WHOLE),
    max_hp=Key(whole(1)),
    temporary_hp=Key(COUNT, 0),
    standing=Key(FLAG, True),
    absent=Key(one_of(Absence), None),
    dead=OFF,
    let_act=OFF,
    bleeding=OFF,
    has_fallen=OFF,
    first_hurt=Key(row(COUNT, COUNT), [0, 0]),
    dealt=ZERO,
    turned_from=Key(SIDE_ID, None),
    conditions=Key(many(_CONDITION), []),
    target=Key(FIGHTER, None),
    insists=OFF,
    away=OFF,
    apart=ZERO,
    turning=Key(FLAG, False, "wheeling"),
    rounds_counted=Key(COUNT, 0),
    stun_next=Key(COUNT, 0),
    spell=Key(_SPELL, None),
    own_die=Key(WHOLE, None, "initiative.own_die"),
    tie_break=Key(NUMBER, 0, "initiative.tie_break"),
    rival=Key(FIGHTER_ID, None, "initiative.rival"),
    rank=Key(NUMBER, 0, "initiative.precedence"),
    score=Key(WHOLE, 0, "initiative.score"),
    high=Key(FLAG, True, "initiative.high"),
    tied=Key(FLAG, False, "initiative.tied"),
    dropping=Key(FLAG, False, "initiative.dropping"),
    rolls_afresh=Key(FLAG, False, "initiative.rolls_afresh"),
    waiting=Key(one_of(Literal["delay", "ready"]), None, "initiative.waiting"),
    order=Key(ORDER, None, "turn.order"),
    doing=Key(one_of(Doing), None, "turn.doing"),
    turn_begun=Key(FLAG, False, "turn.begun"),
    chosen=Key(FLAG, False, "turn.chosen"),
    stun=Key(COUNT, 0, "turn.stun"),
    moved=Key(COUNT, 0, "turn.moved"),
    natural_roll=Key(COUNT, 0, "turn.natural_roll"),
    rolled_against=Key(WHOLE, 0, "turn.rolled_against"),
    hits=Key(many(row(TEXT, FIGHTER_ID)), [], "turn.hits"),
)
_ROUND_NUMBER = where(lambda text, _: text.isascii() and text.isdigit() and len(text) < 10)
FIGHTER_KEYS = {
    **PROFILE.keys,
    **_MARKS.keys,
    **FIGHTER_STATE.keys,
    **FOOTING.keys,
    "entry": Key(Kind(_check_entry)),
    "side": Key(SIDE_ID),
    "acts": Key(many(Kind(ACT.check)), []),
    "orders": Key(named(ORDER, _ROUND_NUMBER), {}),
}

_SIDE = record(
    die=ZERO,
    surprised=OFF,
    app_dice=OFF,
    real_dice=OFF,
    dice_chosen=OFF,
    advances=OFF,
    morale_checks=Key(whole(0, 2), 0),
)
ACTS = many(
    Kind(
        row(FIGHTER_ID, COUNT).check,
        lambda place, fight: fight.fighters[place[0]].turn.acts[place[1]],
        lambda act, _: [act.fighter.id, act.fighter.turn.acts.index(act)],
    ),
    list,
)
FIGHT = record(
    stage=Key(one_of(Stage), "surprise"),
    round=Key(whole(0, limits.NUMBER), 0),
    phase=Key(one_of(Phase), "start"),
    beat=Key(COUNT, 0),
    steps=Key(many(STEP, list), []),
    unsettled=Key(many(STEP, list), []),
    provocations=Key(many(PROVOCATION, list), []),
    unplanned=Key(many(FIGHTER, list), []),
    opening=Key(OPENING, None),
    zones=Key(ZONES, []),
    high_die=ZERO,
    surprise=OFF,
    engaged=OFF,
    roller=Key(COUNT, 0),
    over=OFF,
    winner=Key(TEXT, None),
    called_off=Key(one_of(Parting), None),
)
FIGHT_KEYS = {
    **FIGHT.keys,
    "size": Key(_SMALL),
    "sides": Key(many(Kind(_SIDE.check))),
    "joined": Key(many(row(TEXT, TEXT)), []),
    "queue": Key(ACTS),
    "ground": Key(Kind(GROUND.check), None),
}
"""`joined` has the name and team of each side that the encounter lacks."""


def save_state(fight: Fight, drawn: int) -> Json:
    """`drawn` is how many dice the table has used."""
    entries = {entry: index for index, entry in enumerate(fight.encounter.names)}
    state = {f"fighter {fighter.id}": _save_fighter(fight, fighter, entries) for fighter in fight.fighters}
    queue, *ties = (ACTS.save([a for a in tie if not a.void], fight) for tie in (fight.acting, *fight.agenda))
    sides = [_SIDE.save(side, fight) for side in fight.sides]
    state["fight"] = FIGHT.save(fight, fight) | {"size": len(fight.fighters), "sides": sides, "queue": queue}
    if fight.ground is not None:
        state["fight"]["ground"] = GROUND.save(fight.ground, fight)
    if joined := fight.sides[len(fight.encounter.sides) :]:
        state["fight"]["joined"] = [[side.name, side.team] for side in joined]
    return state | {"agenda": {"ties": [tie for tie in ties if tie]}, "table": {"drawn": drawn}}


def _save_fighter(fight: Fight, fighter: Fighter, entries: dict[Combatant, int]) -> Json:
    entry = fighter.entry
    saved = FIGHTER_STATE.save(fighter, fight) | PROFILE.save(fighter.profile, fight)
    saved |= _MARKS.save(fighter.marks, fight)
    saved |= {"entry": entries.get(entry, entry.source), "side": fighter.side.id}
    if fight.ground is not None:
        saved |= FOOTING.save(fighter, fight)
    if fighter.turn.acts:
        saved["acts"] = [ACT.save(act, entry) for act in fighter.turn.acts]
    orders = {
        str(n): ORDER.save(each[fighter.id], fight) for n, each in fight.orders.items() if fighter.id in each
    }
    return saved | {"orders": orders} if orders else saved


def load_state(encounter: Encounter, state: Json, draw: Draw, log: list[Event] | None) -> Fight:
    fight, entries = empty_fight(encounter, draw, logged=False), list(encounter.names)
    fight.log, saved_fighters = log, [state[f"fighter {id}"] for id in range(state["fight"]["size"])]
    with changing(fight):
        for name, team in state["fight"].get("joined", ()):
            add_side(fight, Side(name, team))
        for side, saved in zip(fight.sides, state["fight"]["sides"], strict=True):
            _SIDE.assign(side, saved, fight)
        for id, saved in enumerate(saved_fighters):
            home = fight.sides[saved.get("turned_from", saved["side"])]
            entry = _entry(saved["entry"], entries, home.entry.players, encounter.revision)
            if isinstance(saved["entry"], dict) and "summoned" in entry.traits:
                entry = shared_entry(saved["entry"], fight.rules.game, encounter.revision)
            profile = profile_for(entry, fight.rules, home.entry.players)
            side = fight.sides[saved["side"]]
            fight.fighters.append(Fighter(id, "", side, profile, 0, 0, Initiative(), Turn()))
        for fighter, saved in zip(fight.fighters, saved_fighters, strict=True):
            _load_fighter(fight, fighter, saved)
    FIGHT.assign(fight, state["fight"], fight)
    if fight.ground is not None:
        GROUND.assign(fight.ground, state["fight"].get("ground", {}), fight)
        fight.ground.zones = fight.zones
    fight.acting, *fight.agenda = (
        ACTS.load(tie, fight) for tie in (state["fight"]["queue"], *state["agenda"]["ties"])
    )
    return fight


def _entry(saved: int | Json, entries: list[Combatant], players: bool, revision: int) -> Combatant:
    return (
        entries[saved]
        if isinstance(saved, int)
        else read_combatant(saved, players=players, revision=revision)
    )


def _load_fighter(fight: Fight, fighter: Fighter, saved: Json) -> None:
    FIGHTER_STATE.assign(fighter, saved, fight)
    if fight.ground is not None:
        FOOTING.assign(fighter, saved, fight)
    if saved.keys() & PROFILE.keys:
        fighter.change(**PROFILE.fields(saved, fight))
    if saved.keys() & _MARKS.keys:
        fighter.mark(**_MARKS.fields(saved, fight))
    if fighter.conditions:
        fighter.change(conditions=tuple(condition.influence for condition in fighter.conditions))
    fighter.turn.acts = tuple(_load_act(act, fighter) for act in saved.get("acts", ()))
    for number, order in saved.get("orders", {}).items():
        fight.orders.setdefault(int(number), {})[fighter.id] = ORDER.load(order, fight)
