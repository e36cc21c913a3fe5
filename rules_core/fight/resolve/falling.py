"""Falling and dying (A6), losing a spell (M14), and the end of the fight (A7)."""

from dataclasses import dataclass

from rules_core.attack.defences import keeps_down
from rules_core.fight.dice import DiceSource
from rules_core.fight.events import Outcome
from rules_core.fight.provoking import provoke
from rules_core.fight.records import Spell
from rules_core.fight.resolve.power_targets import uses_left
from rules_core.fight.roster import put_down, teams_left
from rules_core.fight.spending import spend
from rules_core.fight.state import Fight, Fighter
from rules_core.fight.steps import Step


def in_simultaneous_beat(fight: Fight) -> bool:
    return bool(fight.acting) and fight.acting[0].together


def is_doomed(fighter: Fighter) -> bool:
    """Whether it is dead, or will be when the beat ends. One that regenerates even so is not (D3)."""
    profile = fighter.profile
    return fighter.hp <= profile.dies_at and (not profile.rises or fighter.marks.regeneration_stopped)


def fall(fight: Fight, victim: Fighter, because: int | None) -> None:
    """Put down one at 0 hit points or less, or one that is out."""
    dies = is_doomed(victim) and not victim.dead
    if dies and victim.profile.reactions:
        provoke(fight, victim, "dies", None, because)
    if (put_down(fight, victim, dies) or dies) and fight.log is not None and victim.hp <= 0:
        fight.note(
            "down",
            ("D3.down", "A6.down") if victim.profile.rises else "A6.down",
            victim,
            outcome="dies" if victim.dead else "bleeds" if victim.bleeding else "falls",
            hp=victim.hp,
            dies_at=victim.profile.dies_at,
            because=because,
        )


def settle(fight: Fight) -> None:
    """End a beat: the fallen fall, spells are lost, and the fight may be over."""
    fight.steps += (*fight.unsettled, _VICTORY)
    fight.unsettled = []


def _kept_from_casting(fighter: Fighter) -> bool:
    return fighter.profile.no_spells or fighter.profile.only_on_order or fighter.profile.out


@dataclass(slots=True, eq=False)
class Settle(Step[bool]):
    """One who was hurt in a beat falls at its end, and loses a spell in hand unless it concentrates."""

    victim: Fighter
    because: int | None = None

    @property
    def roller(self) -> Fighter:
        return self.victim

    def _may_keep(self, fight: Fight) -> bool:
        victim = self.victim
        stays_up = victim.hp > 0 or (victim.let_act and victim.hp > victim.profile.dies_at)
        able = victim.standing and stays_up and not _kept_from_casting(victim)
        return able and fight.rules.timing == "on_turn"

    def ask(self, fight: Fight, dice: DiceSource) -> bool:
        asked = self.victim.spell is not None and self._may_keep(fight)
        return asked and dice.choose("concentration", ("lost", "kept")) == 1

    def apply(self, fight: Fight, result: bool) -> None:
        victim, spell, because = self.victim, self.victim.spell, self.because
        if victim.hp <= 0 or victim.profile.out:
            fall(fight, victim, because)
        if spell is not None and result:
            fight.note("concentrates", "M14.concentration", victim, spell=spell.name, because=because)
        elif spell is not None:
            why = "M14.concentration" if self._may_keep(fight) else "M14.damage"
            why = "C4.spell" if _kept_from_casting(victim) else why
            lose_spell(fight, victim, spell, why, because)


def lose_spell(fight: Fight, caster: Fighter, spell: Spell, why: str, because: int | None = None) -> None:
    """A spell that is lost is spent (rule P2)."""
    event = fight.note("spell", why, caster, outcome="lost", spell=spell.name, because=because)
    caster.spell = None
    if power := caster.profile.power(spell.name):
        spend(caster, power)
    if event is not None and why == "M14.damage":
        caster.mark(lost_spell=spell, lost_in=fight.round)


class Victory(Step[bool]):
    __slots__ = ()

    def ask(self, fight: Fight, dice: DiceSource) -> bool:
        return dice.attended

    def apply(self, fight: Fight, result: bool) -> None:
        if not (fight.unsettled or fight.provocations):
            check_victory(fight, attended=result)


_VICTORY = Victory()


def check_victory(fight: Fight, attended: bool = True) -> None:
    """It takes two teams, standing, on their way or about to rise, to go on fighting (rules A7 and D3).

    Automatic play does not wait for a fallen troll that nobody can keep down.
    """
    if fight.over or (fight.standing and fight.standing[0].side.foes):
        return
    teams, rising = teams_left(fight), [each for each in fight.risers if each.will_rise]
    if (
        attended
        or not teams
        or any(_can_keep_down(fight, f, fallen) for fallen in rising for f in fight.standing)
    ):
        teams |= {each.side.team for each in rising}
    if len(teams) < 2:
        fight.over, fight.winner = True, teams.pop() if teams else None
        if fight.log is not None:
            for fighter in rising:
                why = "D3.down" if fighter.side.team == fight.winner else "D3.no_means"
                fight.note("will_rise", why, fighter)
            outcome: Outcome = "victory" if fight.winner else "nobody"
            fight.note("end", "A7.victory", winner=fight.winner, outcome=outcome)


def _can_keep_down(fight: Fight, fighter: Fighter, fallen: Fighter) -> bool:
    """With the weapons in its hand, or on a ground any that it has, or a power that it could still use."""
    profile = fighter.profile
    powers = () if profile.entry.tactics == "weapons" else profile.powers
    arms = profile.entry.arms if fight.ground else (profile.entry.arms[profile.arms],)
    means = (
        *(attack for each in arms for attack in each.attacks),
        *(each for each in powers if uses_left(fighter, each) != 0),
    )
    return fighter.side.team != fallen.side.team and any(keeps_down(each, fallen.profile) for each in means)
