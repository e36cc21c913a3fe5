"""What `roundcaller import` prints."""

import argparse
import json
import sys
from collections.abc import Iterator
from typing import NamedTuple

from rules_core.cli.inputs import naming, read_bytes
from rules_core.encounter.kinds import Game
from rules_core.encounter.model import Json
from rules_core.formats import books, library, preview, rounds
from rules_core.formats.abilities_shown import ability_lines
from rules_core.formats.drafts import Draft
from rules_core.formats.keys import Room, read_key
from rules_core.formats.paste import read_file, read_paste
from rules_core.formats.rosters import write_roster
from rules_core.formats.statblocks.games import GameHint
from rules_core.words import say


class _Creature(NamedTuple):
    combatant: Json
    armour: str
    game: str
    remarks: list[str]


def print_import(args: argparse.Namespace) -> None:
    """A paste is printed as a key of one room, which has no name."""
    lang = args.lang
    is_for_pathfinder = args.game == "pathfinder" if args.game else args.armour == "ascending"
    game: Game = "pathfinder" if is_for_pathfinder else "old_school"
    with naming(args.file):
        text, about_file = read_file(read_bytes(args.file, books.MOST_BYTES))
        shelf, hint = library.shelved(library.pathfinder_foes(lang), game, lang), GameHint(chosen=args.game)
        if args.key:
            rooms = read_key(text, shelf, lang, hint)
        else:
            paste = read_paste(text, shelf, lang, hint=hint)
            rooms, about_file = [Room("", "", paste.creatures)], about_file + paste.remarks
    foes = [[_converted(draft, args.armour, lang) for draft in room.foes] for room in rooms]
    creatures = [creature for each in foes for creature in each]
    general = [remark.message(lang) for remark in about_file]
    if len({creature.armour for creature in creatures}) > 1:
        general.append(say("import.guess.mixed_scales", lang))
    warnings = general + [each for pair in zip(rooms, foes, strict=True) for each in _warnings(*pair, lang)]
    if args.csv:
        roster = write_roster([(creature.combatant, creature.armour) for creature in creatures])
        sys.stdout.write(roster.replace("\r\n", "\n"))
        sys.stderr.writelines(f"{warning}\n" for warning in warnings)
    elif args.json:
        listed = [
            {"number": room.number, "name": room.name, **_as_json(each), "notes": room.notes}
            for room, each in zip(rooms, foes, strict=True)
        ]
        result = {"rooms": listed} if args.key else _as_json(creatures)
        print(json.dumps(result | {"warnings": warnings}, ensure_ascii=False, indent=2))
    else:
        lines = (line for pair in zip(rooms, foes, strict=True) for line in _lines(*pair, lang))
        print("\n".join([*general, *lines]))


def _converted(draft: Draft, armour: str | None, lang: str) -> _Creature:
    armour = armour or draft.armour
    combatant, conversions = preview.on_scale(draft.combatant, draft.armour, armour, lang)
    return _Creature(
        combatant, armour, draft.game, conversions + [each.message(lang) for each in draft.remarks]
    )


def _as_json(creatures: list[_Creature]) -> Json:
    return {
        "combatants": [preview.written_out(each.combatant, each.armour) for each in creatures],
        "armour": [each.armour for each in creatures],
    }


def _warnings(room: Room, foes: list[_Creature], lang: str) -> list[str]:
    found = [remark.message(lang) for remark in room.remarks]
    found += [
        say("import.about", lang, name=foe.combatant["name"], remark=remark)
        for foe in foes
        for remark in foe.remarks
    ]
    return [say("import.about", lang, name=room.name, remark=each) for each in found] if room.name else found


def _lines(room: Room, foes: list[_Creature], lang: str) -> Iterator[str]:
    indent = "  " if room.name else ""
    if room.name:
        yield room.name
        yield from (f"  ! {remark.message(lang)}" for remark in room.remarks)
    for combatant, armour, game, remarks in foes:
        yield indent + (f"{combatant['count']} × " if "count" in combatant else "") + combatant["name"]
        rules = rounds.usual_rules(armour, game)
        details = [", ".join([*preview.numbers_of(combatant, lang), say(f"import.game.{game}", lang)])]
        details += [f"! {remark}" for remark in remarks] + rounds.in_a_round(combatant, rules, lang)
        for label, text in ability_lines(combatant, rules.game, lang):
            details += [say("import.round.each", lang, name=label, details=line) for line in text.split("\n")]
        yield from (f"{indent}  {line}" for line in details)
