"""What a hold makes of an act as it comes up, for the holder (rule H2) and for the one held (rule H3)."""

from functools import lru_cache

from rules_core.attack.blows import POWER, SPECIAL, SPELL, Routine
from rules_core.attack.profile import Profile, changed
from rules_core.encounter.handling import can_wield
from rules_core.fight.resolve import holds
from rules_core.fight.resolve.grapple import ESCAPE, HOLDERS_CHOICE, KEEPING, give_up_the_rest
from rules_core.fight.resolve.targets import has_anybody_to_strike
from rules_core.fight.round.declare import special
from rules_core.fight.state import Act, Fight


def restrain(fight: Fight, act: Act) -> None:
    """It changes nothing the second time, since an act begins again when another has cut in."""
    fighter, order = act.fighter, act.fighter.turn.order
    first = act.blows[0] if act.blows else None
    if (
        first
        and first.kind == SPECIAL
        and first.special in (HOLDERS_CHOICE, *KEEPING, ESCAPE, "counter_grapple")
    ):
        return
    if act.kind == "minor" or not (first or act.move):
        return
    ordered = order is not None and not order.unasked
    if holds.grappled_by(fight, fighter) and not fighter.turn.attacked and act.kind != "immediate":
        if ordered or (first and first.kind in (SPELL, POWER)):
            holds.release(fight, fighter)
        else:
            act.blows, act.move = (
                (special(fighter.loadout.single, HOLDERS_CHOICE, "H2.keeps"), *act.blows),
                None,
            )
            return
    if fighter.profile.room and not (order and order.insists):
        _make_do(fight, act)


def _escape(profile: Profile) -> Routine:
    can_escape = any(ESCAPE in each.numbers.ends_on for each in profile.conditions)
    return (special(profile.loadout.single, ESCAPE, "H3.escapes"),) if can_escape else ()


def struggle_if_stranded(fight: Fight, act: Act) -> None:
    """One who is held where its blows reach nobody, as in a web, spends the turn trying to get free."""
    fighter, order = act.fighter, act.fighter.turn.order
    if not act.blows or fighter.turn.attacked or not (order is None or order.unasked):
        return
    first, escape = act.blows[0], _escape(fighter.profile)
    if (
        escape
        and first.kind not in (SPELL, POWER, SPECIAL)
        and not has_anybody_to_strike(fight, fighter, first)
    ):
        give_up_the_rest(act)
        act.blows, act.aim = escape, -1


def _make_do(fight: Fight, act: Act) -> None:
    """It keeps the blows that it has room for, or takes up a smaller weapon, or else tries to escape."""
    fighter = act.fighter
    profile, room = fighter.profile, fighter.profile.room
    assert room is not None
    if act.blows and act.blows[0].kind in (SPELL, POWER, SPECIAL) and room != "nothing":
        return
    allowed = tuple(blow for blow in act.blows if can_wield(blow.attack, room))
    if len(allowed) < len(act.blows):
        hold = next(each for each in reversed(fighter.conditions) if each.influence.numbers.room == room)
        if room != "nothing":
            lost = next(blow.attack.name for blow in act.blows if blow not in allowed)
            fight.note("refused", "H3.no_room", fighter, weapon=lost, because=hold.because)
        if not (allowed or fighter.turn.attacked):
            give_up_the_rest(act)
            allowed, act.aim = _smaller_weapons(profile) or _escape(profile), -1
        act.blows = allowed


@lru_cache(maxsize=512)
def _smaller_weapons(profile: Profile) -> Routine:
    """The most damaging routine among all its arms that it has room for."""
    room = profile.room
    assert room is not None
    routines = (changed(profile, arms=n).loadout.free for n in range(len(profile.entry.arms)))
    usable = [tuple(blow for blow in routine if can_wield(blow.attack, room)) for routine in routines]
    return max(usable, key=lambda routine: sum(blow.attack.mean_damage for blow in routine))
