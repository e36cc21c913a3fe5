"""Powers, stances and effects at the referee's word."""

from dataclasses import replace

from rules_core.attack.blows import POOLED, Blow
from rules_core.encounter import limits
from rules_core.encounter.effect_reader import listed_items, read_effects
from rules_core.encounter.known.names import key_for, name_for, nearest_name
from rules_core.encounter.powers import Power
from rules_core.errors import InputError
from rules_core.fight.orders import Order
from rules_core.fight.resolve.conditions import set_stances
from rules_core.fight.resolve.effects.giving import affect
from rules_core.fight.resolve.effects.step import Origin
from rules_core.fight.resolve.power_targets import is_ready
from rules_core.fight.resolve.powers import GoOff
from rules_core.fight.round.declare import hindrance
from rules_core.fight.round.replan import acts_to_come, change_blows, has_acted, replan
from rules_core.fight.state import Fight, Fighter
from rules_core.table.command import Command, note_ruling
from rules_core.table.rulings.combatants import change_entry, own_sheet

FLANKING = 2


def apply_effects(fight: Fight, command: Command) -> None:
    """Any `effects` on each of `who`. A save that the referee calls for is one."""
    listed, targets = read_effects(command.data.get("effects"), ("effects",)), command.many()
    affect(fight, listed, targets, Origin(None, "", "referee.ruling"))


def use(fight: Fight, command: Command) -> None:
    """`who` uses a `power` on `targets`: as its action if it still has one, and otherwise at once.

    A known spell that it lacks is added to its own. One that is not ready is used all the same.
    With `roll` its dice are the app's.
    """
    user, targets = command.who(), command.many("targets", [])
    power = own_power(fight, user, command.text("power"))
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
    order = Order("use", tuple(target.id for target in targets), power=power.name, insists=True)
    able = user.standing and not (power.minor or power.aura or fight.over or command.flag("now"))
    if able and not fight.under_way:
        fight.orders.setdefault(fight.coming_round, {})[user.id] = order
        note_ruling(
            fight, "order", None, user, "referee.order", do=power.name, count=fight.coming_round, speed=0
        )
        return
    its_turn = able and fight.stage == "beats" and acts_to_come(fight, user) and not has_acted(fight, user)
    in_turn = its_turn and not hindrance(fight, user, fight.round, user.turn.stun)
    if not is_ready(user, power, fight.coming_round) or not (in_turn or power.minor or fight.over):
        note_ruling(fight, "power", None, user, source=power.key or power.name)
    if in_turn:
        replan(fight, user, order)
    else:
        fight.steps.append(GoOff(user, power, tuple(targets)))


def own_power(fight: Fight, user: Fighter, name: str) -> Power:
    if not user.profile.power(name) and (key := key_for("power", name)):
        written = listed_items(user.entry.source.get("powers") or [])
        listed = written if isinstance(written, list) else [written]
        change_entry(fight, user, own_sheet(user) | {"powers": [*listed, name_for("power", key)]})
    if power := user.profile.power(name):
        return power
    raise InputError("fight.unknown_spell", ("power",), text=name, nearest=nearest_name("power", name))


def set_stance(fight: Fight, command: Command) -> None:
    """Turn the stance of that `name` `on` or off."""
    fighter, name = command.who(), command.text("name")
    stance = fighter.profile.stance(name)
    if stance is None:
        raise InputError("fight.unknown_stance", ("name",), text=name, nearest=nearest_name("stance", name))
    others = tuple(each.name for each in fighter.profile.stances if each != stance)
    set_stances(fight, fighter, others + (stance.name,) * command.flag("on", True))


def adjust(fight: Fight, command: Command) -> None:
    """Whether `who` is `flanking` for the rest of this round; or a plain `amount` on its next roll to hit."""
    acts = [act for act in acts_to_come(fight, command.who()) if act.blows]
    if command.has("flanking"):
        bonus = FLANKING * command.flag("flanking")
        for act in acts:
            change_blows(
                act, tuple(_with(blow, "flanking", bonus * (not blow.attack.missile)) for blow in act.blows)
            )
    elif acts:
        amount, first = command.whole("amount", -limits.MODIFIER, limits.MODIFIER), acts[0].blows[0]
        # One die serves all the blows of a single roll.
        for act in acts:
            rolled_now = (blow is first or blow.kind == first.kind == POOLED for blow in act.blows)
            blows = zip(act.blows, rolled_now, strict=True)
            change_blows(act, tuple(_with(blow, "situation", amount) if now else blow for blow, now in blows))


def _with(blow: Blow, name: str, value: int) -> Blow:
    others = tuple(modifier for modifier in blow.modifiers if modifier[0] != name)
    return replace(blow, modifiers=others, bonus=sum(value for _, value in others)).plus(name, value)
