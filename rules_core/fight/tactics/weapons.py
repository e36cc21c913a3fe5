"""Which of its weapons a combatant takes up. The order in which they are listed does not matter (rule G5)."""

from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from rules_core.attack.defences import keeps_down
from rules_core.attack.expected import needs_less_than_20
from rules_core.attack.profile import Profile, changed
from rules_core.attack.worth import expected_harm
from rules_core.encounter.handling import can_wield
from rules_core.fight.reach import penalty_against, reached_by
from rules_core.fight.state import Fight, Fighter


class Armoury(NamedTuple):
    """A combatant's best ways to fight one foe, each as a place in its list of arms."""

    melee: int | None
    reach: int | None
    missiles: tuple[Profile, ...]
    """The combatant with each of its missile weapons in hand, the best first."""
    prefers_missile: bool

    @property
    def at_hand(self) -> int:
        """What it holds when it is not shooting: its melee weapons, or else its best missile."""
        return self.missiles[0].arms if self.melee is None else self.melee


def _worth(armed: Profile, foe: Profile) -> float:
    return round(expected_harm(armed, foe), 9)


def _best_first(profile: Profile, foe: Profile) -> list[Profile]:
    """The combatant with each of its arms in hand. Equals go by name, never by their place in the list."""
    every = (changed(profile, arms=n) for n in range(len(profile.entry.arms)))
    return sorted(
        every, key=lambda armed: (_worth(armed, foe), armed.loadout.single.attack.name), reverse=True
    )


@lru_cache(maxsize=512)
def arms_to_keep_down(profile: Profile, fallen: Profile) -> tuple[Profile, ...]:
    """The combatant with each of the arms that can stop that foe's regeneration, the best first."""
    return tuple(
        armed
        for armed in _best_first(profile, fallen)
        if any(keeps_down(attack, fallen) for attack in armed.entry.arms[armed.arms].attacks)
    )


@lru_cache(maxsize=4096)
def armoury(profile: Profile, foe: Profile) -> Armoury:
    every = _best_first(profile, foe)
    melee = [armed for armed in every if not armed.loadout.missile]
    missiles = tuple(armed for armed in every if armed.loadout.missile)
    return Armoury(
        melee[0].arms if melee else None,
        next((armed.arms for armed in melee if armed.loadout.single.attack.reach or armed.lunges), None),
        missiles,
        bool(missiles) and (not melee or _worth(missiles[0], foe) > _worth(melee[0], foe)),
    )


def best_missile(fight: Fight, shooter: Fighter, arms: Armoury, foes: Iterable[Fighter]) -> int | None:
    """The best that can hit one of them with less than a 20, at that range."""
    best, most = None, 0.0
    for armed in arms.missiles:
        attack, last = armed.loadout.single.attack, None
        if shooter.profile.room and not can_wield(attack, shooter.profile.room):
            continue
        for foe in reached_by(fight, shooter, attack, foes):
            # A crowd of one kind at one place is weighed once.
            if last is not None and foe.profile is last.profile and foe.at == last.at:
                continue
            last = foe
            penalty = penalty_against(fight, shooter, foe, attack)
            damage = expected_harm(armed, foe.profile, penalty)
            if damage and needs_less_than_20(armed, foe.profile, penalty):
                if damage > most + 1e-9:
                    best, most = armed.arms, damage
                break
    return best
