"""X6: a character's experience, and how far off its next level is."""

from collections.abc import Sequence
from typing import NamedTuple

from rules_core.campaign.camp import entries_of
from rules_core.campaign.record import Campaign, Member, track_of
from rules_core.campaign.shares import leaders_level
from rules_core.encounter import limits, values
from rules_core.encounter.advancement import experience_in_class, experience_on_track, least_experience
from rules_core.encounter.classes import Classes, ClassLevel
from rules_core.encounter.kinds import Track
from rules_core.encounter.known.names import name_for
from rules_core.encounter.model import Combatant
from rules_core.words import say


class NextLevel(NamedTuple):
    needs: int
    """The character's experience in all."""
    level: int
    in_class: str = ""
    """Set if it has several classes that advance apart."""

    def title(self, lang: str) -> str:
        if self.in_class:
            return say("level.of_class", lang, name=name_for("class", self.in_class, lang), level=self.level)
        return say("level.numbered", lang, level=self.level)


def has_a_level(entry: Combatant) -> bool:
    """A creature that only has hit dice gains none."""
    return bool(entry.classes) or not (values.absent(entry.source.get("level")) or entry.hd)


def levels_drained(entry: Combatant) -> int:
    """Those to be earned again. Pathfinder's and Basic Fantasy's negative levels cost no experience."""
    if not (entry.lingering and entry.classes) or entry.game in ("pathfinder", "basic_fantasy"):
        return 0
    timed = (each.effect.given for each in entry.lingering.conditions)
    coming_back = sum(given.get("levels_back", 0) for given in timed if not given.get("restores"))
    drained: int = dict(entry.lingering.losses).get("drain", 0) - coming_back
    return min(max(0, drained), entry.level - 1)


def classes_after(entry: Combatant, name: str) -> Classes:
    """With one more level of this class. A combination class of Basic Fantasy's advances in both."""
    own = entry.classes
    if all(each.name != name for each in own):
        return (*own, ClassLevel(name, 1)) if name else own
    together = entry.game == "basic_fantasy"
    return tuple(each._replace(level=each.level + (together or each.name == name)) for each in own)


def next_level(entry: Combatant, track: Track) -> NextLevel | None:
    """None where the tables cannot tell: with no known class, or at the end of its table."""
    own, game = entry.classes, entry.game
    if not has_a_level(entry):
        return None
    if game == "pathfinder":
        needs = experience_on_track(entry.level + 1, track)
        return None if needs is None else NextLevel(needs, entry.level + 1)
    if drained := levels_drained(entry):
        return _level_in(_highest(entry, drained - 1), entry)
    if game == "basic_fantasy" and own:
        needs = least_experience(classes_after(entry, own[0].name), game, track)
        return None if needs is None else NextLevel(needs, entry.level + 1)
    reached = least_experience(own, game, track)
    ahead = (_level_in(each._replace(level=each.level + 1), entry) for each in own)
    nearest = min(filter(None, ahead), default=None)
    # A class that lags so far is a second career or has met a level limit, and the sheet does not say which.
    return nearest if nearest and reached is not None and nearest.needs >= reached else None


def _highest(entry: Combatant, drained: int) -> ClassLevel:
    """The class that drain takes from, at the level that is left."""
    highest = max(entry.classes, key=lambda each: each.level)
    return highest._replace(level=highest.level - drained)


def _level_in(own: ClassLevel, entry: Combatant) -> NextLevel | None:
    count, needs = len(entry.classes), experience_in_class(own, entry.game)
    return None if needs is None else NextLevel(count * needs, own.level, own.name if count > 1 else "")


def start_of_level(entry: Combatant, track: Track) -> int | None:
    """The experience at which its present level begins. None if the tables cannot tell."""
    if entry.game == "pathfinder":
        return experience_on_track(entry.level, track) if has_a_level(entry) else None
    if drained := levels_drained(entry):
        left = _level_in(_highest(entry, drained), entry)
        return left.needs if left else None
    is_regular = len(entry.classes) == 1 or next_level(entry, track)
    return least_experience(entry.classes, entry.game, track) if is_regular else None


def level_gained(entry: Combatant, experience: int, track: Track) -> NextLevel | None:
    """The next level, if it has the experience for that."""
    ahead = next_level(entry, track)
    return ahead if ahead and ahead.needs <= experience else None


def experience_now(entry: Combatant, was: tuple[Combatant, int] | None, track: Track) -> int:
    """Its experience once its entry has changed. `was` has both as they were, unless it is new."""
    if entry.experience is not None:
        return entry.experience
    start = start_of_level(entry, track)
    if was is None:
        return max(start or 0, _total_in_xp(entry))
    before, had = was
    earlier_start = start_of_level(before, track)
    if start is None or start == earlier_start:
        return had
    if had == earlier_start:
        # It had only what its level needed, so a level that was mistyped leaves no trace.
        return start
    return min(had, start) if levels_drained(entry) > levels_drained(before) else max(had, start)


def _total_in_xp(entry: Combatant) -> int:
    """Nobody earns experience for a character, so with no sign of a monster its `xp` is its own total."""
    if not entry.xp or entry.xp.per_hit_point or entry.hd or entry.cr is not None:
        return 0
    return (
        entry.xp.points
        if entry.xp.points >= (least_experience(entry.classes, entry.game, "fast") or 0)
        else 0
    )


def with_award(entry: Combatant, had: int, points: int, party: Sequence[Combatant], track: Track) -> int:
    """A Pathfinder cohort stops a point short of the level below its leader's."""
    most = limits.EXPERIENCE
    has_a_leader = any(has_a_level(each) and not each.henchman for each in party)
    if entry.henchman and entry.game == "pathfinder" and has_a_leader and has_a_level(entry):
        barred = max(entry.level + 1, leaders_level(entry, party) - 1)
        most = (experience_on_track(barred, track) or most) - 1
    return max(had, min(had + points, most))


def take_in(member: Member, entry: Combatant, experience: int, is_new: bool) -> None:
    """Experience is kept beside a member's entry, so that no form or fight brings an old total back."""
    member["experience"] = experience
    member["entry"].pop("experience", None)
    if is_new and _total_in_xp(entry):
        del member["entry"]["xp"]


def follow_entries(before: Campaign, after: Campaign) -> None:
    """Bring experience into line with the entries that a change has touched, unless the change set it."""
    known = {member["id"]: member for member in before["party"]}
    for member in after["party"]:
        old = known.get(member["id"])
        if old and (old["entry"] == member["entry"] or old["experience"] != member["experience"]):
            continue
        entry, *earlier = entries_of([member, *filter(None, [old])], after)
        was = (earlier[0], old["experience"]) if old else None
        take_in(member, entry, experience_now(entry, was, track_of(after)), is_new=not old)


def follow_tables(before: Campaign, after: Campaign) -> None:
    """One who stands at the very start of its level still does so on another track, or in another game."""
    entries = zip(entries_of(before["party"], before), entries_of(after["party"], after), strict=True)
    for member, (was, now) in zip(after["party"], entries, strict=True):
        if member["experience"] == start_of_level(was, track_of(before)):
            member["experience"] = start_of_level(now, track_of(after)) or member["experience"]
