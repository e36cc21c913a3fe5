"""The names that character sheets and rosters give to the old-school saving throws."""

import re

from rules_core.encounter.kinds import BONUS_COLUMNS
from rules_core.encounter.known.names import key_for

_WORD = (
    r"(?:paraly\w+|poison|death(?: magic| ray)?|rods?|staff|staves|(?:magic )?wands?|petri\w+|polymorph"
    r"|turn to stone|(?:dragon )?breath(?: weapons?| attacks?)?|spells?)"
)
_ONE_SAVE = rf"\b({_WORD}(?:(?:,? or |,? and |, | ?[/&] ?){_WORD}){{0,3}}) ?[:=]? ?(\d{{1,2}})\b"
_ALL_SAVES = re.compile(rf"(?:(?:saving throws|saves):?\s)?(?:{_ONE_SAVE}[\s,;]{{0,3}}){{5}}", re.IGNORECASE)
"""Five in a row, each like `Rod, Staff, or Wand: 14`."""


def save_column(header: str) -> str | None:
    """The save that a header names: `Wands`, `Save vs. Breath`, `Poison/Death`."""
    words = re.sub(r"(?i)^(?:saves?|sv)\W+(?:vs\W+)?", "", header.strip()).lower()
    words = re.sub(r"\b(?:rod|staff)\b", "wand", words)
    first = re.sub(r"^(?:magic|dragon) | (?:ray|magic|attacks?)$", "", re.split(r" ?[/,&] ?| or ", words)[0])
    column = key_for("save", first) if len(words) > 1 else None
    if column == "paralysis" and re.search("poison|death", words):
        return "death"
    if words.startswith("petri") or (column == "paralysis" and re.search("petri|stone", words)):
        return "petrify"
    if column == "wands" and "spell" in words:
        return "spells"
    return None if column in BONUS_COLUMNS else column


def with_saves_in_one_field(text: str) -> str:
    """A sheet's line for each save would otherwise pass for a breath weapon and a list of spells."""
    return _ALL_SAVES.sub(_as_one_field, text)


def _as_one_field(run: re.Match[str]) -> str:
    listed = re.findall(_ONE_SAVE, run[0], re.IGNORECASE)
    targets = {save_column(name): number for name, number in listed}
    ending = run[0][len(run[0].rstrip(" \n,;")) :]
    # The Basic games put paralysis with petrifaction, and AD&D with poison.
    is_basic = any(re.match("(?i)paraly(?!.*(?:poison|death))", name) for name, _ in listed)
    if is_basic:
        targets["petrify"] = targets.pop("paralysis", targets.get("petrify"))
    columns = ("death", "wands", "petrify", "breath", "spells")
    if not all(targets.get(column) for column in columns):
        return run[0]
    if is_basic:
        return "Saves: D{} W{} P{} B{} S{}".format(*map(targets.get, columns)) + ending
    return "Saves: " + ", ".join(f"{column} {targets[column]}" for column in columns) + ending
