"""How a character stands, and in words how that has changed."""

from collections import Counter
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from rules_core.campaign.camp import Camp
from rules_core.campaign.carrying import is_dead
from rules_core.campaign.record import Campaign
from rules_core.encounter.model import Lingering
from rules_core.fight.resolve.held_charge import spent_by_the_end
from rules_core.fight.state import Fight, Fighter
from rules_core.narration.board import condition_label, rounds_left
from rules_core.narration.effect_lines import power_title, title
from rules_core.narration.wording import listed, minus
from rules_core.words import say


class Standing(NamedTuple):
    name: str
    hp: int
    most_hp: int
    dead: bool
    conditions: Mapping[str, int | None]
    """With the rounds left."""
    losses: Mapping[str, int]
    spent: Mapping[str, int]
    experience: int = 0
    away: bool = False


def standing_of(fight: Fight, fighter: Fighter) -> Standing:
    conditions = {
        each.influence.name or condition_label(each, "en"): rounds_left(fight, fighter, each)
        for each in fighter.conditions
    }
    return Standing(
        fighter.name,
        fighter.hp,
        fighter.most_hp,
        is_dead(fighter),
        conditions,
        dict(fighter.profile.losses),
        spent_by_the_end(fighter),
    )


def standings(campaign: Campaign) -> dict[str, Standing]:
    """By each member's id."""
    camp = Camp(campaign)
    return {
        member["id"]: standing_of(camp.fight, fighter)._replace(
            experience=member["experience"], away=member["away"]
        )
        for member, fighter in camp.pairs()
    }


def condition_text(name: str, left: int | None, lang: str) -> str:
    return say("campaign.for_rounds", lang, name=title(name, lang), count=left) if left else title(name, lang)


def loss_text(what: str, points: int, lang: str) -> str:
    return say("state.loss", lang, name=title(what, lang), count=points)


def ailments(now: Standing, lang: str) -> list[str]:
    if now.dead:
        return [say("state.dead", lang)]
    return [
        *[say("state.down", lang)] * (now.hp <= 0),
        *(condition_text(name, left, lang) for name, left in now.conditions.items()),
        *(loss_text(what, points, lang) for what, points in now.losses.items()),
    ]


def lingering_text(lingering: Lingering, lang: str) -> str:
    conditions = (
        condition_text(effect.name, effect.rounds.maximum if effect.rounds else None, lang)
        for effect, _, _ in lingering.conditions
    )
    losses = (loss_text(what, points, lang) for what, points in lingering.losses)
    used = (say("campaign.used", lang, name=power_title(name, lang), count=n) for name, n in lingering.used)
    return listed((*conditions, *losses, *used), lang)


def changes(was: Standing, now: Standing, lang: str, conditions: bool = True) -> Iterator[str]:
    if was.name != now.name:
        yield say("campaign.renamed", lang, name=was.name)
    if (was.hp, was.most_hp) != (now.hp, now.most_hp):
        yield say("campaign.hit_points", lang, was=minus(was.hp), now=minus(now.hp), most=now.most_hp)
    if was.dead != now.dead:
        yield say("state.dead" if now.dead else "campaign.raised", lang)
    if conditions and not now.dead:
        for name, left in now.conditions.items():
            if was.conditions.get(name, 0) != left:
                yield condition_text(name, left, lang)
        for name in was.conditions:
            if name not in now.conditions:
                yield say("campaign.ended", lang, name=title(name, lang))
    for what in {**was.losses, **now.losses}:
        if what not in now.losses:
            yield say("campaign.restored", lang, name=title(what, lang))
        elif was.losses.get(what) != now.losses[what]:
            yield loss_text(what, now.losses[what], lang)
    for name, times in (Counter(now.spent) - Counter(was.spent)).items():
        yield say("campaign.used", lang, name=power_title(name, lang), count=times)
    if back := [name for name in Counter(was.spent) - Counter(now.spent) if name in now.spent]:
        names = listed((power_title(name, lang) for name in back), lang)
        yield say("campaign.ready_again", lang, names=names)
    if was.experience != now.experience:
        yield say(
            "campaign.experience", lang, points=f"{now.experience - was.experience:+,}".replace("-", "−")
        )
    if was.away != now.away:
        yield say("campaign.away" if now.away else "campaign.back", lang)
