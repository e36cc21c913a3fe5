"""`roundcaller import`: read stat blocks or a roster."""

import argparse
import json
import sys

from rules_core.cli.inputs import Subparsers, naming, read_bytes
from rules_core.words import say


def add_to(subparsers: Subparsers) -> None:
    parser = subparsers.add_parser("import", help=say("cli.import"), description=say("cli.import"))
    parser.add_argument("file", metavar="FILE", help=say("cli.import.file"))
    parser.add_argument("--armour", choices=("descending", "ascending"), help=say("cli.import.armour"))
    output = parser.add_mutually_exclusive_group()
    output.add_argument("--json", action="store_true", help=say("cli.json"))
    output.add_argument("--csv", action="store_true", help=say("cli.import.csv"))
    parser.set_defaults(action=_import)


def _import(args: argparse.Namespace) -> None:
    # Imported here, so that the other commands do not pay for compiling the importer's patterns.
    from rules_core.formats import books, library, preview, rounds
    from rules_core.formats.abilities_shown import ability_lines
    from rules_core.formats.paste import read_file, read_paste
    from rules_core.formats.rosters import write_roster

    with naming(args.file):
        text, about_file = read_file(read_bytes(args.file, books.MOST_BYTES))
        shelf = library.shelved([], "pathfinder" if args.armour == "ascending" else "old_school", args.lang)
        paste = read_paste(text, shelf, args.lang)
    scales = [args.armour or draft.armour for draft in paste.creatures]
    general = [remark.message(args.lang) for remark in about_file + paste.remarks]
    if len(set(scales)) > 1:
        general.append(say("import.guess.mixed_scales", args.lang))
    combatants, warnings, lines = [], list(general), list(general)
    for draft, armour in zip(paste.creatures, scales, strict=True):
        combatant, remarks = preview.on_scale(draft.combatant, draft.armour, armour, args.lang)
        remarks += [remark.message(args.lang) for remark in draft.remarks]
        name = combatant["name"]
        combatants.append(combatant)
        warnings += [say("import.about", args.lang, name=name, remark=remark) for remark in remarks]
        lines.append(f"{combatant['count']} × {name}" if "count" in combatant else str(name))
        if not (args.json or args.csv):
            details = [
                ", ".join(preview.numbers_of(combatant, args.lang)),
                *(f"! {each}" for each in remarks),
            ]
            rules = rounds.usual_rules(armour)
            details += rounds.in_a_round(combatant, rules, args.lang)
            for label, text in ability_lines(combatant, rules.game, args.lang):
                details += [
                    say("import.round.each", args.lang, name=label, details=line) for line in text.split("\n")
                ]
            lines += [f"  {line}" for line in details]

    if args.json:
        result = {"combatants": combatants, "warnings": warnings, "armour": scales}
        print(json.dumps(result, ensure_ascii=False, indent=2))
    elif args.csv:
        sys.stdout.write(write_roster(list(zip(combatants, scales, strict=True))).replace("\r\n", "\n"))
        sys.stderr.writelines(f"{warning}\n" for warning in warnings)
    else:
        print("\n".join(lines))
