"""What a text says of a member of the party: that it is a henchman, and how much experience it has."""

import re

from rules_core.encounter.advancement import least_experience
from rules_core.formats.drafts import Draft
from rules_core.formats.statblocks.blocks import FOR_THE_REFEREE, Block
from rules_core.formats.statblocks.classes import classes_of

_HENCHMAN = r"(?:hench(?:wo)?man|retainer|hireling|cohort|従者|ヘンチマン)"
_AS_A_CLAUSE = re.compile(
    rf"(?:^|[,;、] ?| - |(?<=\())(?:[\w-]+'s )?{_HENCHMAN}(?: (?:of|to) [\w' -]{{1,40}}|: yes)?"
    r"(?:(?<=\w)[,;] (?=[^()]*\))|(?=\.?$|[,;)]| \())",
    re.IGNORECASE,
)
"""`henchman`, `Ada's retainer` or `henchman of Ada`, standing apart, but not `Henchman: Hob`."""
_AS_A_CELL = re.compile(rf"[^:]{{1,40}}: {_HENCHMAN}", re.IGNORECASE)
_FIGURE = r"\d{1,3}(?:,\d{3})+|\d{1,8}"
_FIGURES = re.compile(rf"(?:{_FIGURE})(?: ?/ ?(?:{_FIGURE})){{0,2}}(?:\.| \(.*\))?")
_OWN_LABEL = re.compile(r"(?i)exp(?!.*(?:value|award))|current|累積")
_LONGEST = 200


def read_henchman(block: Block, draft: Draft) -> None:
    """Take the word out of a name or a value, which can then be read as if it had not been there."""
    creature, name = draft.combatant, str(draft.combatant.get("name", ""))
    found = _AS_A_CLAUSE.search(name[:_LONGEST])
    if found:
        creature["henchman"] = True
        if found.start():
            creature["name"] = re.sub(r" ?\(\)", "", name[: found.start()] + name[found.end() :])
            draft.keep("", found[0].strip(" ,;-、"))
    for field in block.fields:
        if field.kind not in FOR_THE_REFEREE and (found := _AS_A_CLAUSE.search(field.value[:_LONGEST])):
            creature["henchman"] = True
            field.value = (field.value[: found.start()] + field.value[found.end() :]).strip(" ,;.")
            draft.keep("", found[0].strip(" ,;-、"))
    if any(map(_AS_A_CELL.fullmatch, draft.own_notes)):
        creature["henchman"] = True


def read_experience(block: Block, draft: Draft) -> None:
    """Tell a character's own total from the award for defeating a creature, which both are printed as XP.

    An award is far less than the level needs. At the first level nothing tells them apart but the label, so
    the figure stays in `xp`, and a campaign takes it as the total of one who joins the party.
    """
    creature, field = draft.combatant, block.find("xp")
    text = field.value if field else str(creature.get("xp", ""))
    if "cr" in creature or creature.get("count", 1) != 1 or not _FIGURES.fullmatch(text):
        return
    classes = classes_of(draft)
    figures = [int(each.replace(",", "")) for each in re.findall(_FIGURE, text.partition("(")[0])]
    # Two figures are one for each class, or else what it has and what its next level needs.
    is_by_class = len(figures) == len(classes) > 1 and max(figures) - min(figures) <= len(figures)
    total = sum(figures) if is_by_class else figures[0]
    least = least_experience(classes, draft.game, "fast") or 0
    if total < least <= total * len(classes) and draft.game in ("old_school", "basic"):
        draft.guess("experience_by_class", points=f"{total:,}")
        total *= len(classes)
    is_labelled = bool(field and _OWN_LABEL.match(field.label))
    has_a_next = (
        bool(classes) and len(figures) > 1 and not re.search("(?i)level|CL", field.label if field else "")
    )
    if 0 < least <= total or ("hd" not in creature and (is_labelled or has_a_next)):
        creature["experience"] = total
        creature.pop("xp", None)
        block.take("xp")
        draft.used(text)
        draft.keep(field.label if field else "", text if "(" in text else "")
