"""Powers and effects at the referee's word, and spells that a wound spoils (rule M14)."""

from collections.abc import Iterator
from typing import Literal

from rules_core.attack.blows import SPELL
from rules_core.encounter.effect_reader import read_effects, written_powers
from rules_core.encounter.known.names import key_for, name_for, nearest_name
from rules_core.encounter.powers import SEGMENTS_A_ROUND, Power
from rules_core.errors import InputError
from rules_core.fight.orders import Order
from rules_core.fight.records import Spell
from rules_core.fight.resolve.effects.giving import affect
from rules_core.fight.resolve.effects.step import Origin
from rules_core.fight.resolve.falling import lose_spell
from rules_core.fight.resolve.power_targets import is_ready
from rules_core.fight.resolve.powers import GoOff
from rules_core.fight.resolve.spells import finish_spell
from rules_core.fight.round.declare import hindrance
from rules_core.fight.round.replan import acts_to_come, forfeit, has_acted, replan
from rules_core.fight.spending import give_back
from rules_core.fight.state import Fight, Fighter
from rules_core.table.command import Command, note_ruling
from rules_core.table.rulings.combatants import change_entry, own_sheet
from rules_core.table.rulings.listing import Button, ruling

Objection = Literal["dead", "absent", "helpless", "down", "no_spells", "surprised", "stunned", "hurt"]


def _save_buttons(fight: Fight, fighter: Fighter) -> Iterator[Button]:
    if not (fighter.dead or fighter.absent):
        yield Button("turn", "call_for_save", asks_for="save")


@ruling("effects", _save_buttons)
def apply_effects(fight: Fight, command: Command) -> None:
    """Apply a list of `effects` to each of `who`. A save that the referee calls for is such an effect."""
    listed, targets = read_effects(command.data.get("effects"), ("effects",)), command.many()
    affect(fight, listed, targets, Origin(None, "", "referee.ruling"))


@ruling("use", deed=True)
def use_power(fight: Fight, command: Command) -> None:
    """`who` uses a `power` on `targets`: as its action if it still has one, and otherwise at once.

    A known spell that it lacks is lent to it. One that is not ready is used all the same.
    `gives_up` names the prepared spell that pays for a swap.
    With `roll` its dice are the app's, and one that is listed by name alone is only ticked off.
    `allow` overrules an `objection`.
    """
    user, targets = command.who(), command.many("targets", [])
    power = own_power(fight, user, command.text("power"))
    if command.has("gives_up"):
        user.mark(gives_up=command.text("gives_up"))
    if command.flag("roll") or user.marks.app_rolls == (power.key or power.name):
        user.mark(app_rolls=(power.key or power.name) * command.flag("roll"))
    for waiting in command.waiting:
        if (
            isinstance(waiting, GoOff)
            and waiting.user is user
            and waiting.power.name == power.name
            and targets
        ):
            waiting.targets = tuple(targets)
            return
    command.waiting = [
        s for s in command.waiting if not (isinstance(s, GoOff) and s.user is user and not s.targets)
    ]
    why_not, allow = objection(fight, user, power), command.flag("allow")
    unable = why_not not in (None, "hurt")
    if unable and not allow:
        raise InputError(f"fight.cannot_use.{why_not}", actor=user.name)
    order = Order("use", tuple(target.id for target in targets), power=power.name, insists=True)
    # Casting at once does not save a spell that a wound has spoilt. Only `allow` does.
    at_once = command.flag("now") and (allow or why_not != "hurt")
    takes_turn = not (power.minor or power.aura or fight.over or at_once)
    if takes_turn and not (unable or fight.under_way):
        fight.orders.setdefault(fight.coming_round, {})[user.id] = order
        note_ruling(
            fight, "order", None, user, "referee.order", do=power.name, count=fight.coming_round, speed=0
        )
        return
    its_turn = takes_turn and _has_turn_to_come(fight, user)
    in_turn = its_turn and not (unable or hindrance(fight, user, fight.round, user.turn.stun))
    by_the_rules = (in_turn or power.minor or fight.over) and not (why_not and allow)
    if not (by_the_rules and is_ready(user, power, fight.coming_round)):
        note_ruling(fight, "power", None, user, source=power.key or power.name)
    if in_turn:
        order_mid_round(fight, user, order, allow)
        return
    if its_turn and unable:
        forfeit(fight, user)
    fight.steps.append(GoOff(user, power, tuple(targets)))


def objection(fight: Fight, user: Fighter, power: Power) -> Objection | None:
    """Why the rules would not let it use the power now. One who is `hurt` may try, and loses the spell."""
    if user.dead:
        return "dead"
    if user.absent:
        return "absent"
    if user.profile.no_actions or user.profile.out:
        return "helpless"
    if not user.standing:
        return "down"
    if power.spell and user.profile.no_spells:
        return "no_spells"
    hindered = (
        hindrance(fight, user, fight.round, user.turn.stun) if fight.under_way and not fight.over else None
    )
    if hindered == "surprised" or hindered == "stunned":
        return hindered
    casts_in_turn = power.spell and not power.minor and _has_turn_to_come(fight, user)
    return "hurt" if casts_in_turn and _is_spoilt(fight, user, power.segments) else None


def _has_turn_to_come(fight: Fight, user: Fighter) -> bool:
    return fight.stage == "beats" and bool(acts_to_come(fight, user)) and not has_acted(fight, user)


def _is_spoilt(fight: Fight, caster: Fighter, segments: int) -> bool:
    """Whether a wound earlier in this phased round would have cost it the spell, had that been declared."""
    round_hurt, beat = caster.first_hurt
    # A short spell is complete before the wounds of its own simultaneous beat count (rule I6).
    same_beat = any(act.together and act.beat == beat for act in acts_to_come(fight, caster))
    return round_hurt == fight.round and not (same_beat and segments < SEGMENTS_A_ROUND)


def order_mid_round(fight: Fight, fighter: Fighter, order: Order, allow: bool = False) -> None:
    """A spell ordered late counts as declared when the round began, unless the referee will `allow` it."""
    replan(fight, fighter, order)
    spell = fighter.spell if fighter.turn.doing == "cast" else None
    if spell and not allow and _is_spoilt(fight, fighter, spell.segments):
        lose_spell(fight, fighter, spell, "M14.damage")


def spell_to_restore(fight: Fight, caster: Fighter) -> Spell | None:
    """The spell that a wound has cost it this round, unless it has since fallen or turned to other things."""
    casting = caster.turn.doing in ("cast", "casting") or not fight.under_way
    able = caster.standing and not (caster.spell or caster.profile.no_spells or fight.over)
    return caster.marks.lost_spell if caster.marks.lost_in == fight.round and casting and able else None


@ruling("restore_spell")
def restore_spell(fight: Fight, command: Command) -> None:
    """Let `who` keep the spell that a wound cost it. If its moment has passed, it goes off now."""
    caster = command.who()
    spell = spell_to_restore(fight, caster)
    if spell is None:
        raise InputError("fight.no_lost_spell", actor=caster.name)
    caster.mark(lost_spell=None, lost_in=0)
    if power := caster.profile.power(spell.name):
        give_back(caster, power)
    note_ruling(fight, "spell_back", caster, spell=spell.name)
    blows = (blow for act in acts_to_come(fight, caster) for blow in act.blows)
    if spell.due > fight.round or any(blow.kind == SPELL for blow in blows):
        caster.spell = spell
    else:
        finish_spell(fight, caster, spell.name, spell.targets, "referee.ruling")


def own_power(fight: Fight, user: Fighter, name: str) -> Power:
    """Its power of that name. A known spell that it lacks is added to its entry for this fight alone."""
    own = user.profile.power(name)
    if (key := key_for("power", name)) and (own is None or own.item):
        name = name_for("power", key)
        lent = {"name": name, "uses": 1, "used_up": True}
        powers = [*written_powers(user.entry.source.get("powers")), lent]
        change_entry(fight, user, own_sheet(user) | {"powers": powers})
        user.mark(borrowed=(*user.marks.borrowed, name))
    if power := user.profile.power(name):
        return power
    raise InputError("fight.unknown_spell", ("power",), text=name, nearest=nearest_name("power", name))
