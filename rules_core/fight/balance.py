"""How a fight stands for one team, and so what each creature in it is worth to that team (rule T4).

The one currency is a foe's hit point. An ally's is worth the harm that the team deals while it takes one.
It is all worked out afresh from the fight as it is, so a fight that is loaded again weighs the same.
"""

from functools import lru_cache
from math import sqrt
from operator import attrgetter

from rules_core.attack.profile import Profile, changed
from rules_core.attack.stake import Stake
from rules_core.attack.worth import Opposition, attack_gain, power_gain, threat
from rules_core.encounter.powers import Power
from rules_core.fight.spending import left_to_draw_on
from rules_core.fight.state import Fight, Fighter
from rules_core.ground.ranks import ROOM_AROUND_ONE
from rules_core.ground.reach import Penalty

_KINDS = 3
"""How many kinds of creature stand for a side. More would cost time, and change few choices."""
_HELD = 0.2
"""What is left of the threat of one who cannot act, since it may be freed."""
_IN_A_PASSAGE = 1.5
"""How many attack for each place in the front, counting those who reach or shoot from behind."""
_BEHIND = 0.25
"""The danger to one who is not in the front, as a share of the danger to one who is."""
_LEAST_HARM = 0.1
_LONGEST = 20
_CROWD = 3
_HP = attrgetter("hp")


def weighs_its_choices(fight: Fight, fighter: Fighter) -> bool:
    """Whether its tactics are `best`, which is the default on a ground."""
    tactics = fighter.profile.entry.tactics
    return tactics == "best" or (tactics is None and fight.ground is not None)


@lru_cache(maxsize=4096)
def _at_rest(profile: Profile) -> Profile:
    """Without what changes from turn to turn, so that far fewer profiles have to be weighed."""
    return changed(profile, arms=0, flat_footed=False, exposed=0)


@lru_cache(maxsize=4096)
def _kind_of(profile: Profile) -> Profile:
    return changed(_at_rest(profile), conditions=(), losses=())


@lru_cache(maxsize=4096)
def _kinds_among(profiles: tuple[Profile, ...]) -> Opposition:
    """The kinds with the most hit dice among them. Equals go by name, and never by their place in a list."""
    dice: dict[Profile, int] = {}
    for kind in map(_kind_of, profiles):
        dice[kind] = dice.get(kind, 0) + kind.entry.hit_dice
    chief = sorted(dice, key=lambda kind: (-dice[kind], kind.entry.name))[:_KINDS]
    return tuple(sorted(chief, key=lambda kind: kind.entry.name))


@lru_cache(maxsize=8192)
def _harm(profile: Profile, opposition: Opposition, spent: tuple[str, ...] = ()) -> float:
    """What it deals in a round, if it can act."""
    return sum(threat(_at_rest(profile), foe, spent) for foe in opposition) / len(opposition)


@lru_cache(maxsize=4096)
def _total_harm(profiles: tuple[Profile, ...], opposition: Opposition) -> float:
    shares = (_HELD if each.no_actions or each.only_on_order else 1 for each in profiles)
    return sum(share * _harm(each, opposition) for each, share in zip(profiles, shares, strict=True))


def _spent(fighter: Fighter) -> tuple[str, ...]:
    """The names of the powers that it has used up."""
    used, spent = fighter.marks.used, []
    for power in fighter.profile.powers:
        if power.draws_on:
            if not left_to_draw_on(fighter, power):
                spent.append(power.name)
        elif power.uses is not None and used.get(power.name, 0) >= power.uses:
            spent.append(power.name)
    return tuple(spent)


def _harm_of_all(fighters: list[Fighter], profiles: tuple[Profile, ...], opposition: Opposition) -> float:
    harm = _total_harm(profiles, opposition)
    for each in fighters:
        if each.marks.used and not (each.profile.no_actions or each.profile.only_on_order):
            harm += _harm(each.profile, opposition, _spent(each)) - _harm(each.profile, opposition)
    return harm


def _share_who_attack(fight: Fight, heads: int, foes: int) -> float:
    if fight.ground is None:
        return 1.0
    abreast = fight.ground.terrain.abreast
    return min(1.0, (ROOM_AROUND_ONE * foes if abreast is None else _IN_A_PASSAGE * abreast) / heads)


class Balance:
    """For one choice by one combatant. It is out of date as soon as the fight goes on."""

    def __init__(self, fight: Fight, chooser: Fighter) -> None:
        team = self._team = chooser.side.team
        self._user = _at_rest(chooser.profile)
        allies = [each for each in fight.standing if each.side.team == team] or [chooser]
        foes = chooser.side.foes or [each for each in fight.fighters if each.side.team != team] or allies
        ours, theirs = tuple([each.profile for each in allies]), tuple([each.profile for each in foes])
        self._our_kinds, self._their_kinds = _kinds_among(ours), _kinds_among(theirs)
        our_share = _share_who_attack(fight, len(allies), len(foes))
        their_share = _share_who_attack(fight, len(foes), len(allies))
        dealt = max(_LEAST_HARM, _harm_of_all(allies, ours, self._their_kinds) * our_share)
        taken = max(_LEAST_HARM, _harm_of_all(foes, theirs, self._our_kinds) * their_share)
        our_hp = sum([each.hp for each in allies if not each.profile.low_priority])
        their_hp = sum([each.hp for each in foes if not each.profile.low_priority])

        self.length = min(max(1.0, their_hp / dealt), _LONGEST)
        """Rounds until the foes have fallen. Only a fight that is won matters, so it is taken to be."""
        self._exchange = dealt / taken
        # These turn a creature's harm in a round into its clout, in hit points of its own side.
        self._our_rounds = self.length / self._exchange * our_share
        self._their_rounds = self.length * self._exchange * their_share
        self.in_front = max(1, sum([each.rank == "front" for each in allies]) or len(allies))
        self._danger = taken / self.in_front * self.length
        # A side that will not last that long would otherwise set too much store by its hit points.
        self._most_risk = sqrt(min(1.0, max(1.0, our_hp / taken) / self.length))
        self._stakes: dict[Fighter, Stake] = {}

    def _stake(self, fighter: Fighter) -> Stake:
        profile, hp = fighter.profile, fighter.hp + fighter.temporary_hp
        if fighter.standing and hp < 1:
            hp = 1
        spent = _spent(fighter) if fighter.marks.used else ()
        if fighter.side.team == self._team:
            clout = _harm(profile, self._their_kinds, spent) * self._our_rounds
            sheltered = fighter.rank == "behind" or (fighter.rank != "front" and profile.entry.rear)
            risk = min(self._most_risk, self._danger * (_BEHIND if sheltered else 1) / max(1, hp))
            stake = Stake(hp, fighter.most_hp, clout, self.length, risk)
        else:
            clout = _harm(profile, self._our_kinds, spent) * self._their_rounds
            must_close = fighter.rank == "clear" and not profile.loadout.missile
            stake = Stake(
                hp,
                fighter.most_hp,
                clout * _HELD if profile.low_priority else clout,
                self.length,
                1,
                must_close,
            )
        self._stakes[fighter] = stake
        return stake

    def of_a_power(self, power: Power, target: Fighter, aimed_at: int = 1) -> float:
        """What it is worth on one target. Harm to an ally and help to a foe are worth less than nothing."""
        stake = self._stakes.get(target) or self._stake(target)
        profile = _at_rest(target.profile)
        if target.side.team == self._team:
            return power_gain(power, self._user, profile, self._their_kinds)(stake) * self._exchange
        if target.hp <= 0 and target.will_rise:
            # It is a target only if the power keeps it down (rule D3).
            return target.most_hp
        if target.marks.flight:
            return 0.0
        return -power_gain(power, self._user, profile, self._our_kinds, aimed_at)(stake)

    def of_a_power_on_each(self, power: Power, targets: list[Fighter], aimed_at: int) -> list[float]:
        """In a crowd of foes, the one with the middling hit points stands for all who are alike."""
        if len(targets) <= _CROWD or power.on != "foes":
            return [self.of_a_power(power, target, aimed_at) for target in targets]
        alike: dict[Profile, list[Fighter]] = {}
        for target in targets:
            alike.setdefault(target.profile, []).append(target)
        worths = {}
        for profile, group in alike.items():
            group.sort(key=_HP)
            # A fallen foe is among them only to be kept down, which matters most.
            one = group[len(group) // 2] if group[0].standing else group[0]
            worths[profile] = self.of_a_power(power, one, aimed_at)
        return [worths[target.profile] for target in targets]

    def of_an_attack(self, armed: Profile, target: Fighter, penalty: Penalty) -> float:
        stake = self._stakes.get(target) or self._stake(target)
        return -attack_gain(armed, target.profile, penalty, stake)
