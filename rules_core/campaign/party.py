"""Who is in the party, and with what numbers."""

from collections.abc import Iterator, Mapping
from functools import partial
from typing import TypedDict

from rules_core.campaign.camp import Camp, gathered
from rules_core.campaign.carrying import carried_on, is_dead
from rules_core.campaign.journal import WriteUp
from rules_core.campaign.preparing import SupplyShown, supplies_shown
from rules_core.campaign.progress import has_a_level, next_level, start_of_level
from rules_core.campaign.record import Campaign, Member, new_member, options_of, track_of
from rules_core.campaign.standing import ailments, condition_text, standing_of
from rules_core.encounter import read_combatant
from rules_core.encounter.convert import under_rules
from rules_core.encounter.kinds import Track
from rules_core.encounter.known.conditions import known_conditions
from rules_core.encounter.lingering import LOSSES
from rules_core.encounter.model import Combatant, Json
from rules_core.encounter.reader import read_rules
from rules_core.encounter.written import WrittenCombatant, WrittenRules
from rules_core.fight.dice import DiceSource
from rules_core.fight.resolve.reports import shown_ac
from rules_core.narration.abilities import Titled, power_option
from rules_core.narration.board import ConditionShown, conditions_of
from rules_core.narration.card_shapes import PowerOption
from rules_core.narration.effect_lines import title
from rules_core.words import say


class EditedMember(TypedDict):
    id: str
    """Empty for a newcomer."""
    entry: WrittenCombatant


class PartyForm(TypedDict):
    """An edit of the party that has not been saved yet."""

    rules: WrittenRules
    party: list[EditedMember]
    began_with: dict[str, WrittenCombatant]


class NextLevelShown(TypedDict):
    text: str
    """How far off it is, or once it is `gained`, a label for taking it."""
    gained: bool


class MemberShown(TypedDict):
    id: str
    experience: int
    has_a_level: bool
    next_level: NextLevelShown | None
    henchman: bool
    rear: bool
    away: bool
    dead: bool
    name: str
    hp: int
    max_hp: int
    ac: int
    ailments: list[str]
    conditions: list[ConditionShown]
    losses: Mapping[str, int]
    powers: list[PowerOption]
    supplies: list[SupplyShown]


class PartyShown(TypedDict):
    members: list[MemberShown]
    game: str
    losses: list[Titled]
    conditions: list[str]


def new_id(dice: DiceSource) -> str:
    return f"{int(dice.draw() * 2**53):014x}"


_DECIDE_A_DEATH = ("wounds", "dies_at", "con")


def members_from(entries: list[Json], rules: Json, dice: DiceSource) -> Iterator[list[Member]]:
    """For each entry its creatures, one by one, with their hit points rolled and no two names alike."""
    read = [read_combatant(entry, ("party", place), players=True) for place, entry in enumerate(entries)]
    fight = gathered(read, rules, dice)
    fighters = iter(fight.fighters)
    for entry in read:
        own = [next(fighters) for _ in range(entry.count)]
        yield [new_member(new_id(dice), carried_on(fight, each), is_dead(each)) for each in own]


def edit(campaign: Campaign, edited: list[Json], began_with: Json, dice: DiceSource) -> WriteUp:
    """`edited` has each member's `id` and `entry`, and `began_with` the entries as the form took them.

    Only the fields that were changed are taken, so that a form left open over a fight rolls no wound back.
    """
    known = {member["id"]: member for member in campaign["party"]}
    edited = [each for each in edited if each.get("id") in known or each.get("id") not in began_with]
    listed = {each.get("id") for each in edited}
    edited += [{"id": id, "entry": {}} for id in known if id not in listed and id not in began_with]
    entries = []
    for each in edited:
        id, entry = each.get("id", ""), each["entry"]
        was = began_with.get(id, {})
        changed = {key: entry.get(key) for key in {**was, **entry} if entry.get(key) != was.get(key)}
        merged = (known[id]["entry"] if id in known else {}) | changed
        entries.append({key: value for key, value in merged.items() if value is not None})
    party = []
    for each, members in zip(edited, members_from(entries, campaign["rules"], dice), strict=True):
        if old := known.get(each.get("id", "")):
            members[0] |= {"id": old["id"], "experience": old["experience"], "away": old["away"]}
            # A death by hit points follows a change of wounds or of their limit. Any other stands.
            [[before]] = members_from([old["entry"]], campaign["rules"], dice)
            mended = any(members[0]["entry"].get(key) != old["entry"].get(key) for key in _DECIDE_A_DEATH)
            members[0]["dead"] |= old["dead"] and not (before["dead"] and mended)
        party += members
    campaign["party"] = party
    return WriteUp(partial(say, "campaign.party_edited"))


def form_under(form: PartyForm, rules: Json) -> PartyForm:
    """The party's form, still open while the rules changed, with its numbers on their scales."""
    converted = partial(under_rules, before=form["rules"], after=rules)
    return {
        "rules": rules,
        "party": [each | {"entry": converted(each["entry"])} for each in form["party"]],
        "began_with": {id: converted(entry) for id, entry in form["began_with"].items()},
    }


def change_rules(campaign: Campaign, like: Json) -> WriteUp:
    """To the rules and options of an encounter."""
    rules = like["rules"]
    read_rules(rules)
    for member in campaign["party"]:
        member["entry"] = under_rules(member["entry"], campaign["rules"], rules)
    campaign["rules"], campaign["options"] = rules, options_of(like)
    return WriteUp(partial(say, "campaign.rules_changed"))


def _next_level_shown(member: Member, entry: Combatant, track: Track, lang: str) -> NextLevelShown | None:
    if member["dead"] or not (ahead := next_level(entry, track)):
        return None
    if member["experience"] < (start := start_of_level(entry, track) or 0):
        # A campaign from before there were levels counted from 0, so its total says nothing of the next.
        return {"text": say("level.too_little", lang, points=f"{start:,}"), "gained": False}
    lacking = ahead.needs - member["experience"]
    text = say(
        "level.to_go" if lacking > 0 else "level.take", lang, points=f"{lacking:,}", level=ahead.title(lang)
    )
    return {"text": text, "gained": lacking <= 0}


def shown(campaign: Campaign, lang: str) -> PartyShown:
    camp = Camp(campaign)
    fight = camp.fight
    members: list[MemberShown] = []
    for member, fighter in camp.pairs():
        now = standing_of(fight, fighter)
        members.append(
            {
                "id": member["id"],
                "experience": member["experience"],
                "has_a_level": has_a_level(fighter.entry),
                "next_level": _next_level_shown(member, fighter.entry, track_of(campaign), lang),
                "henchman": fighter.entry.henchman,
                "rear": fighter.entry.rear,
                "away": member["away"],
                "dead": member["dead"],
                "name": fighter.name,
                "hp": fighter.hp,
                "max_hp": fighter.most_hp,
                "ac": shown_ac(fight.rules, fighter.profile.ac),
                "ailments": ailments(now, lang),
                "conditions": [
                    each | {"text": condition_text(each["name"], each["left"], lang)}
                    for each in conditions_of(fight, fighter, lang)
                ],
                "losses": now.losses,
                "powers": [
                    power_option(fight, fighter, power, lang)
                    for power in fighter.profile.powers
                    if not power.aura and power.uses != 0
                ],
                "supplies": supplies_shown(fighter, lang),
            }
        )
    return {
        "members": members,
        "game": fight.rules.game,
        "losses": [{"key": key, "title": title(key, lang)} for key in LOSSES],
        "conditions": [title(key, lang) for key in known_conditions(common=True)],
    }
