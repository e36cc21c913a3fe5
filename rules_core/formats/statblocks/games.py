"""Which game a creature was written for. It is settled before any number is read."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping
from typing import NamedTuple

from rules_core.encounter.classes import RACES, classes_in
from rules_core.encounter.kinds import Game, OwnGame

PATHFINDER_FIELDS = ("bab", "touch_ac", "flat_footed_ac", "fort", "cmb")
UNARMOURED = 10
_PATHFINDER_NOTATION = re.compile(
    r"[-+]\d+ ?/ ?[-+]\d|\b1[5-9] ?- ?20\b|/[x×][2-4]\b|^\d\d ?/ ?\d\d? ?/ ?\d\d?\b|\b(?:flat|ff)",
    re.IGNORECASE,
)
"""`+12/+7`, `19-20`, `/x3` or `17/14/13`."""
_BASIC_SAVES = re.compile(
    r"D ?\d+\W+[WR] ?\d+|(?:as )?(?:[^\W\d][\w -]{0,12}\W*\d{1,2}\b|N[MH]\b|normal)", re.I
)
"""`D12 W13 …`, `F4`, `Fighter: 4` or `NM`."""
_RATE_IN_BRACKETS = re.compile(r"(?:(\d{1,4}) ?(?:'|ft\.?|フィート)? ?)?\((\d{1,4}) ?(?:'|ft\.?|フィート)?\)")
"""`120' (40')`, or `(40')` alone."""
_ATTACK_KINDS = ("attacks", "ranged", "full_attack", "weapons", "damage", "critical", "bonus", "unlabelled")

Printed = Mapping[str, str]
"""One creature's text, by the kind of each field."""


class GameHint(NamedTuple):
    """What is known from outside the text."""

    encounter: Game | None = None
    """It settles whatever the text does not."""
    chosen: OwnGame | None = None
    """The referee's choice, which overrules the text."""


NO_HINT = GameHint()


def is_in_pathfinder_notation(text: str) -> bool:
    return bool(_PATHFINDER_NOTATION.search(text))


def shown_by(printed: Printed, ascends: bool) -> OwnGame | None:
    """The game that the text itself shows, if any. `ascends` says which way its armour class runs."""
    if _is_pathfinder(printed, ascends):
        return "pathfinder"
    saves, move = printed.get("save_as") or printed.get("saves", ""), printed.get("move", "")
    saves_by_class = bool(_BASIC_SAVES.match(saves)) and saves.count(",") < 2
    rates = _RATE_IN_BRACKETS.match(move)
    has_two_rates = bool(rates and (not rates[1] or int(rates[1]) == 3 * int(rates[2])))
    is_in_feet = bool(re.match(r"\D{0,8}\d{1,2} ?'(?!')", move))
    if ascends and "thac0" not in printed and "[" not in printed.get("ac", ""):
        # Basic Fantasy's "30' (10')" is a speed and a turning distance.
        if "save_as" in printed or (saves_by_class and (is_in_feet or not has_two_rates)):
            return "basic_fantasy"
        if is_in_feet and not has_two_rates and "morale" in printed:
            return "basic_fantasy"
    by_race = any(name in RACES for name, _ in classes_in(printed.get("class", "")[:100]))
    if saves_by_class or has_two_rates or by_race:
        return "basic"
    return "old_school" if "frequency" in printed or '"' in move else None


def _is_pathfinder(printed: Printed, ascends: bool) -> bool:
    if printed.keys() & set(PATHFINDER_FIELDS):
        return True
    texts = [printed.get(kind, "") for kind in ("ac", *_ATTACK_KINDS)]
    has_signs = any(map(is_in_pathfinder_notation, texts)) or printed.keys() >= {"cr", "init"}
    return ascends and "thac0" not in printed and has_signs


def commonest(shown: Iterable[OwnGame | None]) -> OwnGame | None:
    return next((game for game, _ in Counter(filter(None, shown)).most_common(1)), None)


def by_default(printed: Printed, hint: GameHint) -> OwnGame:
    """For a creature that does not show its game: Pathfinder if that is played and its numbers allow it."""
    ac = re.match(r"\d{1,2}\b(?! ?\[)", printed.get("ac", ""))
    attacks = " ".join(printed.get(kind, "") for kind in _ATTACK_KINDS)
    has_bonus = bool(re.search(r"(?:^|[\s(])[-+]\d", attacks)) or "attack_bonus" in printed
    is_old_school = (
        not ac
        or int(ac[0]) < UNARMOURED
        or bool(printed.keys() & {"thac0", "morale", "saves", "save_as", "save_column"})
        # Its hit dice are all that says how well it attacks.
        or (bool(re.fullmatch(r"[\d/+ -]+", printed.get("hd", ""))) and not has_bonus)
    )
    if is_old_school or hint.encounter == "old_school":
        return "old_school"
    is_a_character_sheet = "class" in printed and has_bonus and bool(ac and int(ac[0]) > UNARMOURED)
    return "pathfinder" if hint.encounter or is_a_character_sheet else "old_school"
