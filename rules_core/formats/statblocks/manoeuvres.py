"""Pathfinder's CMB and CMD with their brackets: `+11 (+15 grapple)`, `23 (can't be tripped)`."""

import re

from rules_core.formats.drafts import Draft
from rules_core.formats.statblocks.blocks import Block
from rules_core.formats.statblocks.numbers import WHOLE, whole

_NAMES = {
    "grapple": "grappl(?:e|ed|ing)|grab|組みつき",
    "trip": "trip(?:ped|ping)?|足払い",
    "bull_rush": "bull ?rush(?:ed)?|突き飛ばし",
    "disarm": "disarm(?:ed)?|武器落とし",
    **{name: name for name in ("sunder", "overrun", "steal", "drag", "reposition", "dirty trick")},
}
_NAME = re.compile("|".join(f"({pattern})" for pattern in _NAMES.values()), re.IGNORECASE)
_CLAUSE = re.compile(r"[,;] ?(?=(?:or |and )?(?:[-+]?\d|can)|対|[^ -~]+[-+]?\d|[^ -~]+されない)")
_NEVER = re.compile(r"can(?:no|')t be|されない|不可")
_JOINING = re.compile(r"\b(?:vs|versus|against|to|or|and|start)\b|対|[\W\d]")
_FIELDS = {"cmb": "cmb_for", "cmd": "cmd_against"}


def read_manoeuvres(block: Block, draft: Draft) -> None:
    for kind in _FIELDS:
        field = block.find(kind)
        found = re.match(rf"({WHOLE})|-+", field.value) if field else None
        if not field or not found:
            continue
        block.take(kind)
        if found[1]:
            draft.combatant[kind] = whole(found[1])
        elif kind == "cmd":
            # A swarm has no CMD, since nothing can get a hold on it.
            draft.add("immune", ["grapple", "trip"])
        if rest := field.value[found.end() :].strip(" ,;.()"):
            draft.keep(field.label, field.value)
        for clause in filter(None, _CLAUSE.split(rest)):
            if not _read_clause(clause, kind, draft):
                draft.mark_unplayed(f"{field.label} {clause}")


def _read_clause(clause: str, kind: str, draft: Draft) -> bool:
    """False if it has a condition, as "+15 grapple on a charge" has."""
    # One that attaches makes no grapple check but to hold on.
    clause = re.sub(r"(?:grapple )?when attached|maintain(?:ing)? (?:a )?grapple", "grapple", clause)
    names = [list(_NAMES)[(found.lastindex or 1) - 1] for found in _NAME.finditer(clause)]
    number = re.search(WHOLE, clause)
    if not names or _JOINING.sub("", _NEVER.sub("", _NAME.sub("", clause))):
        return False
    if _NEVER.search(clause):
        draft.add("immune", names)
    elif number:
        own = draft.combatant.setdefault(_FIELDS[kind], {})
        own |= {name: whole(number[0]) for name in names if name not in own}
    return bool(number or _NEVER.search(clause))
