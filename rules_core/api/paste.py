"""What the page asks about pastes and rosters.

`rules` is the encounter's, `game` is the one that the referee has chosen to read the text as, if any,
and `shelves` names the parts of the library that the page has sent.
"""

from base64 import b64decode
from typing import TypedDict

from rules_core.api.shelves import library_of
from rules_core.encounter import limits
from rules_core.encounter.convert import armour_of, game_of
from rules_core.encounter.kinds import OWN_GAMES, Game
from rules_core.encounter.model import Json
from rules_core.encounter.reader import read_rules
from rules_core.encounter.written import WrittenCombatant, WrittenEncounter
from rules_core.errors import InputError
from rules_core.formats import library, preview, rounds
from rules_core.formats.abilities_shown import ability_lines
from rules_core.formats.drafts import Draft, SaidRemark, said
from rules_core.formats.paste import MOST_BYTES, read_file, read_paste
from rules_core.formats.rosters import write_roster
from rules_core.formats.statblocks.games import GameHint
from rules_core.formats.treasure import labelled_treasure
from rules_core.words import say


class Converted(TypedDict):
    """A creature on the encounter's armour scale, with the words that show it."""

    combatant: WrittenCombatant
    numbers: list[str]
    conversions: list[str]


class InAFight(TypedDict):
    in_a_round: list[str]
    """What the engine will have it do."""
    abilities: list[tuple[str, str]]
    """Each line comes with its label."""


class Preview(Converted, InAFight):
    pass


class AsPrinted(TypedDict):
    combatant: WrittenCombatant
    armour: str


class PastedCreature(Preview):
    game: str
    """Its name, in words."""
    remarks: list[SaidRemark]
    for_library: AsPrinted


class OfferedCreature(Preview):
    label: str


class PasteQuestion(TypedDict):
    text: str
    message: str
    choices: list[OfferedCreature]


class PasteReading(TypedDict):
    source: str
    game: str | None
    """The one that they were read as, or empty if they differ. None if the source leaves no choice."""
    other_game: Game | None
    """The game that they all belong to, if the encounter's rules are for the other."""
    remarks: list[SaidRemark]
    creatures: list[PastedCreature]
    questions: list[PasteQuestion]


class KeyedFoe(Converted):
    remarks: list[SaidRemark]


class KeyedRoom(TypedDict):
    room: WrittenEncounter
    foes: list[KeyedFoe]
    remarks: list[SaidRemark]
    wanted: bool
    """Whether it starts ticked."""


class KeyReading(TypedDict):
    rooms: list[KeyedRoom]
    game: str
    """The one that their foes were read as, or empty if they differ."""


class FileText(TypedDict):
    text: str
    remarks: list[SaidRemark]


def read(request: Json) -> PasteReading:
    """The creatures in `text`, on the encounter's armour scale. `asks` is as for `read_paste`."""
    lang = request["lang"]
    paste = read_paste(request["text"], library_of(request), lang, request.get("asks", False), _hint(request))
    if len(paste.creatures) > limits.COMBATANTS:
        raise InputError("library.error.too_many_to_paste", most=limits.COMBATANTS)
    return {
        "source": paste.source,
        "game": _game_of(paste.creatures) if paste.source in ("stat_blocks", "roster") else None,
        "other_game": _other_game(paste.creatures, game_of(request.get("rules"))),
        "remarks": said(paste.remarks, request["lang"]),
        "creatures": [
            {
                **_shown(draft.combatant, draft.armour, request),
                "game": say(f"import.game.{draft.game}", lang),
                "remarks": said(draft.remarks, request["lang"]),
                "for_library": {"combatant": draft.combatant, "armour": draft.armour},
            }
            for draft in paste.creatures
        ],
        "questions": [_question(question, request) for question in paste.questions],
    }


def _hint(request: Json) -> GameHint:
    chosen = next((game for game in OWN_GAMES if game == request.get("game")), None)
    return GameHint(game_of(request.get("rules")), chosen)


def _game_of(drafts: list[Draft]) -> str:
    games = {draft.game for draft in drafts}
    return games.pop() if len(games) == 1 else ""


def _other_game(drafts: list[Draft], in_play: Game) -> Game | None:
    games: set[Game] = {"pathfinder" if draft.game == "pathfinder" else "old_school" for draft in drafts}
    return games.pop() if games and in_play not in games else None


def _question(question: library.Question, request: Json) -> PasteQuestion:
    return {
        "text": question.text,
        "message": question.problem.message(request["lang"]),
        "choices": [
            {**_shown(draft.combatant, draft.armour, request), "label": label.message(request["lang"])}
            for label, draft in question.choices
        ],
    }


def key(request: Json) -> KeyReading:
    """The rooms of the dungeon's key in `text`, with their foes on the armour scale of `rules`."""
    # Imported here, so that an ordinary paste does not wait for it.
    from rules_core.formats.keys import read_key

    lang, armour = request["lang"], armour_of(request.get("rules"))
    rooms: list[KeyedRoom] = []
    read = read_key(request["text"], library_of(request), lang, _hint(request))
    for room in read:
        foes: list[KeyedFoe] = []
        for draft in room.foes:
            combatant, conversions = preview.on_scale(draft.combatant, draft.armour, armour, lang)
            foes.append(
                {
                    "combatant": combatant,
                    "numbers": preview.numbers_of(combatant, lang) + preview.attacks_of(combatant, lang),
                    "conversions": conversions,
                    "remarks": said(draft.remarks, request["lang"]),
                }
            )
        side = {"name": say("key.foes", lang), "combatants": [foe["combatant"] for foe in foes]}
        rooms.append(
            {
                "room": {
                    "name": room.name,
                    "notes": room.notes,
                    "ground": {},
                    "sides": [side] if foes else [],
                    **({"treasure": treasure} if (treasure := labelled_treasure(room.notes)) else {}),
                },
                "foes": foes,
                "remarks": said(room.remarks, request["lang"]),
                "wanted": room.is_wanted,
            }
        )
    return {"rooms": rooms, "game": _game_of([foe for room in read for foe in room.foes])}


def file_text(request: Json) -> FileText:
    """The text of a file, given as `base64`, and any remark on its encoding."""
    data = b64decode(request["base64"])
    if len(data) > MOST_BYTES:
        raise InputError("library.error.too_large_to_paste", megabytes=MOST_BYTES // 1_000_000)
    text, remarks = read_file(data)
    return {"text": text, "remarks": said(remarks, request["lang"])}


def roster(request: Json) -> str:
    """CSV of `combatants`, or of the device's own creatures."""
    if "combatants" in request:
        armour = armour_of(request.get("rules"))
        return write_roster([(combatant, armour) for combatant in request["combatants"]])
    return write_roster([(record["combatant"], record["armour"]) for record in request["own"]])


def _shown(printed: Json, armour: str, request: Json) -> Preview:
    lang = request["lang"]
    combatant, conversions = preview.on_scale(printed, armour, armour_of(request.get("rules")), lang)
    return {
        "combatant": combatant,
        "numbers": preview.numbers_of(combatant, lang),
        **_in_a_fight(combatant, request),
        "conversions": conversions,
    }


def _in_a_fight(combatant: Json, request: Json) -> InAFight:
    lang = request["lang"]
    try:
        rules = read_rules(request.get("rules"))
        return {
            "in_a_round": rounds.in_a_round(combatant, rules, lang),
            "abilities": ability_lines(combatant, rules.game, lang),
        }
    except InputError:
        # The form may hold rules, and the library a creature, with a mistake still to be put right.
        return {"in_a_round": preview.attacks_of(combatant, lang), "abilities": []}


OPS = {"read": read, "key": key, "file_text": file_text, "roster": roster}
