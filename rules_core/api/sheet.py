"""An encounter as a sheet to print: each creature's numbers, and boxes for its hit points."""

from itertools import groupby
from typing import TypedDict

from rules_core.campaign.experience import worth
from rules_core.encounter import limits, read_encounter, values
from rules_core.encounter.known.names import name_for
from rules_core.encounter.known.spells import powers_of, title_of
from rules_core.encounter.model import Combatant, Encounter, Json
from rules_core.encounter.switches import Rules
from rules_core.encounter.unplayed import imported_lines, read_unplayed, unplayed_line
from rules_core.encounter.wording import describe_saves
from rules_core.errors import InputError
from rules_core.fight.dice import DiceSource
from rules_core.fight.roster import new_fight
from rules_core.fight.state import Fight, Fighter
from rules_core.formats import preview, rounds
from rules_core.formats.abilities_shown import ability_lines
from rules_core.narration.effect_lines import power_title
from rules_core.narration.wording import minus
from rules_core.words import say

MOST_BOXES = 500
"""The most boxes for one creature. One with more hit points gets a line to write on."""
MOST_BOXES_IN_ALL = 5000
_MOST_POWERS_DESCRIBED = 3
_NUMBERS = (
    "ac",
    "touch_ac",
    "flat_footed_ac",
    "hd",
    "dr",
    "regeneration",
    "init",
    "move",
    "fly",
    "size",
    "morale",
)
# The stand-in side's name is as long as can be, so that no real side has it.
_STAND_INS = [
    {"name": mark * limits.NAME_LENGTH, "combatants": [{"name": mark, "ac": 10, "hp": 1}]} for mark in "▲▼"
]


class PrintedCreature(TypedDict):
    name: str
    """What sets it apart from the others of its entry, as the fight numbers them."""
    hp: str
    boxes: int
    struck: int


class PrintedEntry(TypedDict):
    name: str
    numbers: list[str]
    lines: list[tuple[str, str]]
    creatures: list[PrintedCreature]
    book_text: str
    """What an import kept of its stat block. Only this may be shortened, to fit the sheet on one page."""


class PrintedSide(TypedDict):
    name: str
    players: bool
    entries: list[PrintedEntry]


class PrintedSheet(TypedDict):
    name: str
    seed: str
    where: str
    """Empty with no ground."""
    notes: str
    sides: list[PrintedSide]


def contents(request: Json) -> PrintedSheet:
    """The hit points are those that a fight of `encounter` rolls with `seed`."""
    written, lang = request["encounter"], request["lang"]
    seed = values.whole(request["seed"], 0, limits.SEED)
    fight = new_fight(_read(written), DiceSource(seed).draw, logged=False)
    own_sides = fight.sides[: len(written.get("sides") or [])]
    most = _most_boxes([each.most_hp for each in fight.fighters])
    sides: list[PrintedSide] = []
    for side in sorted(own_sides, key=lambda side: side.entry.players):
        fighters = (each for each in fight.fighters if each.side is side)
        entries = [
            _entry(entry, list(alike), fight, most, lang)
            for entry, alike in groupby(fighters, lambda each: each.entry)
        ]
        if entries:
            stands = side.entry.stands and fight.ground is not None
            name = say("sheet.stands", lang, side=side.name) if stands else side.name
            sides.append({"name": name, "players": side.entry.players, "entries": entries})
    notes = [values.text(each) for each in (written.get("notes"), request.get("notes")) if each]
    if treasure := written.get("treasure"):
        notes.append(say("campaign.treasure", lang, text=values.text(treasure)))
    return {
        "name": values.name(written.get("name") or ""),
        "seed": say("sheet.seed", lang, seed=seed),
        "where": _where(fight, lang),
        "notes": "\n\n".join(dict.fromkeys(notes)),
        "sides": sides,
    }


def _where(fight: Fight, lang: str) -> str:
    """A distance given as dice is the one that this seed rolls."""
    if fight.ground is None:
        return ""
    feet, abreast = fight.ground.distance, fight.ground.abreast
    where = say("ground.passage" if abreast else "ground.open", lang, abreast=abreast)
    return say("log.ground.apart" if feet else "log.ground.melee", lang, feet=feet, where=where)


def _read(written: Json) -> Encounter:
    """Give a prepared room a stand-in party. It is listed last, so the foes roll the same hit points."""
    bare: Json = {key: written.get(key) for key in ("rules", "ground")} | {
        "sides": written.get("sides") or []
    }
    try:
        return read_encounter(bare)
    except InputError as error:
        if error.problems[0].key != "error.no_foes":
            raise
    wanted = 2 - any(side.get("combatants") for side in bare["sides"])
    return read_encounter(bare | {"sides": [*bare["sides"], *_STAND_INS[:wanted]]})


def _most_boxes(hit_points: list[int]) -> int:
    """In a very large battle the creatures with the most hit points go without boxes."""
    total = 0
    for hp in sorted(hit_points):
        total += hp
        if total > MOST_BOXES_IN_ALL:
            return min(hp - 1, MOST_BOXES)
    return MOST_BOXES


def _entry(
    entry: Combatant, fighters: list[Fighter], fight: Fight, most_boxes: int, lang: str
) -> PrintedEntry:
    written, is_a_player, rules = entry.source, fighters[0].side.entry.players, fight.rules
    if fight.ground is not None:
        move, fly = entry.speeds_in(rules.game)
        written = written | {"move": move, "fly": fly or None}
    numbers = preview.numbers_of({key: written[key] for key in _NUMBERS if key in written}, lang)
    if rules.game == "pathfinder":
        numbers += [say("library.number.cmb", lang, n=f"{entry.cmb:+}")]
        numbers += [say("library.number.cmd", lang, n=entry.cmd)]
    if entry.arrives > 1:
        numbers.append(say("sheet.arrives", lang, round=entry.arrives))
    if entry.rear:
        numbers.append(say("sheet.rear", lang))
    if fight.ground is not None and (entry.at, fighters[0].side.entry.at) != (None, None):
        numbers.append(say("sheet.at", lang, feet=minus(fighters[0].at)))
    suffers = [name_for("condition", each.name, lang) for each in fighters[0].profile.conditions]
    spent = [power_title(name, lang) + f" ×{n}" * (n > 1) for name, n in fighters[0].marks.used.items() if n]
    unplayed, own = read_unplayed(entry.notes)
    lines = {
        say("library.line.attacks", lang): "; ".join(
            rounds.in_a_round(entry.source, rules, lang, bool(fight.ground))
        ),
        say("library.line.saves", lang): describe_saves(entry.saves, lang),
        say("sheet.special", lang): _special(entry, rules, is_a_player, lang),
        say("sheet.conditions", lang): say("does.join.list", lang).join(suffers),
        say("sheet.spent", lang): say("does.join.list", lang).join(spent),
        say("sheet.notes", lang): " · ".join([*own, *[unplayed_line(unplayed, lang)] * bool(unplayed)]),
    }
    return {
        "name": f"{entry.count} × {entry.name}" if entry.count > 1 else entry.name,
        "numbers": numbers + ([] if is_a_player else _experience(entry, fighters, lang)),
        "lines": [(label, text) for label, text in lines.items() if text],
        "creatures": [_creature(each, most_boxes) for each in fighters],
        "book_text": " · ".join(imported_lines(entry.notes)),
    }


def _special(entry: Combatant, rules: Rules, is_a_player: bool, lang: str) -> str:
    """Known spells are printed by name alone, since their descriptions would fill the page."""
    lines = dict(ability_lines(entry.source, rules.game, lang))
    del lines[say("library.line.saves", lang)]
    powers = powers_of(entry, rules.game)
    if len(powers) > (0 if is_a_player else _MOST_POWERS_DESCRIBED):
        titles = (title_of(power, lang) for power in powers)
        lines[say("library.line.powers", lang)] = say("does.join.list", lang).join(titles)
    return " · ".join(
        say("library.titled", lang, title=label, text=text.replace("\n", "; "))
        for label, text in lines.items()
    )


def _experience(entry: Combatant, fighters: list[Fighter], lang: str) -> list[str]:
    awards = [worth(entry, each.max_hp) for each in fighters]
    if awards[0].basis == "unknown":
        return []
    points = [award.points for award in awards]
    each = str(points[0]) if min(points) == max(points) else f"{min(points)}–{max(points)}"
    text = say("sheet.xp_each" if len(points) > 1 else "library.number.xp", lang, n=each, total=sum(points))
    return [say("sheet.estimate", lang, xp=text) if awards[0].basis == "hit_dice" else text]


def _creature(fighter: Fighter, most_boxes: int) -> PrintedCreature:
    most, left = fighter.most_hp, fighter.hp
    boxes = most if most <= most_boxes else 0
    return {
        "name": fighter.name.removeprefix(fighter.entry.name).strip(),
        "hp": str(most) if left == most else f"{left}/{most}",
        "boxes": boxes,
        "struck": min(boxes, max(0, most - left)),
    }


OPS = {"contents": contents}
