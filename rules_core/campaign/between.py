"""What the referee does with the party between fights."""

from collections.abc import Callable
from functools import partial

from rules_core.attack.d20 import Called
from rules_core.attack.losses import are_fatal
from rules_core.attack.modifiers import Influence
from rules_core.attack.rolls import Purpose
from rules_core.campaign import rest
from rules_core.campaign.camp import Camp
from rules_core.campaign.experience import experience_for, treasure_line
from rules_core.campaign.journal import WriteUp
from rules_core.campaign.progress import with_award
from rules_core.campaign.record import ChangeKind, track_of
from rules_core.campaign.shares import shares_of
from rules_core.encounter import limits, values
from rules_core.encounter.dice import Dice
from rules_core.encounter.known.conditions import condition_named
from rules_core.encounter.known.names import key_for
from rules_core.encounter.lingering import read_lingering
from rules_core.encounter.numbers import Numbers
from rules_core.encounter.records import RecordReader
from rules_core.errors import InputError
from rules_core.fight.dice import DiceSource
from rules_core.fight.records import Condition
from rules_core.fight.resolve import conditions
from rules_core.fight.resolve.powers import GoOff
from rules_core.fight.resolve.wounds import cap_kinds_of_wound, heal, wound
from rules_core.fight.roster import reshape, set_dead
from rules_core.fight.spending import spend
from rules_core.fight.state import Fighter
from rules_core.narration.effect_lines import power_title
from rules_core.table.command import Command
from rules_core.table.rulings.powers import own_power
from rules_core.words import say

_LONGEST_REST = 3_650


def rest_for(camp: Camp, command: Command) -> WriteUp:
    """So many `days`, or with none a night."""
    days = command.whole("days", 0, _LONGEST_REST)
    rest.rest(camp, days)
    return WriteUp(partial(say, "campaign.rested" if days else "campaign.slept", count=days))


def wait_for(camp: Camp, command: Command) -> WriteUp:
    count, unit = command.whole("count", 1, limits.MODIFIER), command.choice("unit", rest.UNITS)
    rest.wait(camp, rest.rounds_in(count, unit, camp.fight.rules.game))
    return WriteUp(partial(say, f"campaign.waited.{unit}", count=count))


def _alive(command: Command) -> Fighter:
    fighter = command.who()
    if fighter.dead:
        raise InputError("campaign.is_dead", name=fighter.name)
    return fighter


def give_healing(camp: Camp, command: Command) -> WriteUp:
    fighter, amount = _alive(command), command.whole("amount")
    heal(camp.fight, fighter, amount)
    return WriteUp(partial(say, "campaign.healed", name=fighter.name, count=amount))


def do_harm(camp: Camp, command: Command) -> WriteUp:
    fighter, amount = _alive(command), command.whole("amount")
    wound(camp.fight, fighter, amount, None, stuns=False)
    return WriteUp(partial(say, "campaign.harmed", name=fighter.name, count=amount))


class _RolledByHand(DiceSource):
    """A power's healing or damage is the total that was called out."""

    def __init__(self, rest: DiceSource, total: int) -> None:
        self.draw, self._total = rest.draw, total

    def faces(self, purpose: Purpose, dice: Dice | None, multiplier: int = 1) -> int | Called:
        return Called(self._total) if purpose == "effect" else super().faces(purpose, dice, multiplier)


def cast(camp: Camp, command: Command) -> WriteUp:
    """`who` uses a `power` on `targets`, for a `total` or with the app's dice. With none it is only spent."""
    user, targets = _alive(command), command.many("targets", [])
    power = own_power(camp.fight, user, command.text("power"))
    user.mark(gives_up=command.text("gives_up", ""))
    if command.has("total"):
        camp.dice = _RolledByHand(camp.dice, command.whole("total"))
    if targets or power.by_name:
        camp.fight.steps.append(GoOff(user, power, tuple(targets)))
    else:
        spend(user, power)
    return WriteUp(
        lambda lang: say("campaign.cast", lang, name=user.name, power=power_title(power.name, lang))
    )


def adjust(camp: Camp, command: Command) -> WriteUp:
    """Set what is given of `who`: `experience`, `away`, `losses`, powers `used`, and `hp`, which can raise
    the dead. `end` has the ids of conditions; `condition` is a new one, for so many `rounds`.
    """
    fight, fighter = camp.fight, command.who()
    member = camp.campaign["party"][fighter.id]
    member["experience"] = command.whole("experience", 0, limits.EXPERIENCE, member["experience"])
    member["away"] = command.flag("away", member["away"])
    _set_lingering(camp, fighter, command)
    for condition in fighter.conditions:
        if condition.id in (command.data.get("end") or []):
            conditions.end_condition(fight, fighter, condition, "referee.ruling")
    if name := command.text("condition", ""):
        name, rounds = key_for("condition", name) or name, command.whole("rounds", 1, default=0)
        numbers = condition_named(name, fight.rules.game) or Numbers()
        new = Condition(conditions.next_id(fighter), Influence(name, numbers), rounds or None)
        conditions.add_condition(fight, fighter, new)
    if command.has("hp"):
        fighter.hp = command.whole("hp", -limits.NUMBER)
        if fighter.hp > fighter.most_hp:
            raise InputError("campaign.over_most_hp", name=fighter.name, hp=fighter.hp, most=fighter.most_hp)
        cap_kinds_of_wound(fighter)
        set_dead(fight, fighter, fighter.hp <= fighter.profile.dies_at)
    if command.has("losses"):
        set_dead(
            fight, fighter, fighter.dead or are_fatal(fighter.profile.losses, fighter.entry, fight.rules.game)
        )
    return WriteUp(partial(say, "campaign.adjusted", name=fighter.name))


def _set_lingering(camp: Camp, fighter: Fighter, command: Command) -> None:
    reader = RecordReader()
    given = read_lingering(reader, {key: command.data.get(key) for key in ("losses", "used")}, ())
    reader.finish()
    if command.has("losses"):
        extra_hp = fighter.profile.extra_hp
        reshape(camp.fight, fighter, losses=given.losses)
        conditions.after_change(camp.fight, fighter, extra_hp, None)
    fighter.mark(used={**fighter.marks.used, **dict(given.used)})


def note(camp: Camp, command: Command) -> WriteUp:
    """A line of `text`, `points` of experience and `treasure`, shared among those who are here and alive.

    With a `room`, the treasure is that room's, which is then done.
    """
    campaign, game = camp.campaign, camp.fight.rules.game
    text, treasure = command.text("text", ""), command.text("treasure", "")
    room = next((each for each in campaign["rooms"] if each["id"] == command.data.get("room")), None)
    if room:
        if room["done"]:
            raise InputError("campaign.room_done")
        text, treasure = (values.text(room["encounter"].get(key) or "") for key in ("name", "treasure"))
        room["done"] = True
    for_treasure = experience_for(treasure, game)
    points = command.whole("points", 0, limits.EXPERIENCE, 0) + for_treasure
    here = [(member, each.entry) for member, each in camp.pairs() if not (member["away"] or member["dead"])]
    if not (text or points or treasure):
        raise InputError("error.required", ("text",))
    if points and not here:
        raise InputError("campaign.nobody_to_award")
    party = [entry for _, entry in here]
    for (member, entry), share in zip(here, shares_of(points, party, game), strict=True):
        member["experience"] = with_award(entry, member["experience"], share, party, track_of(campaign))

    def title(lang: str) -> str:
        if room and text:
            return say("campaign.found_in", lang, name=text)
        return text or say("campaign.awarded" if points else "campaign.found", lang, points=f"{points:,}")

    return WriteUp(title, (partial(treasure_line, treasure, for_treasure),) if treasure else ())


IN_CAMP: dict[ChangeKind, Callable[[Camp, Command], WriteUp]] = {
    "rest": rest_for,
    "wait": wait_for,
    "heal": give_healing,
    "harm": do_harm,
    "cast": cast,
    "adjust": adjust,
    "note": note,
}
