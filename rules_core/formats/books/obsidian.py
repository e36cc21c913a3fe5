"""Notes for Obsidian's Fantasy Statblocks: YAML in `statblock` code blocks, or in a note's front matter."""

import re
from functools import partial
from typing import Any

from rules_core.errors import InputError, shown
from rules_core.formats.books.book import Book, Entry
from rules_core.formats.books.records import Record
from rules_core.formats.drafts import Draft, Remark

_LONGEST = 100_000
# A block may stand in a call-out, with "> " before each line. The closing fence may not have been copied.
_BLOCK = re.compile(r"^(?P<margin>[> \t]*+)(?:```|~~~)[`~]*+ *statblock\b.*\n", re.MULTILINE)
_FENCE = re.compile(r"^[> \t]*+(?:```|~~~)", re.MULTILINE)
_FRONT_MATTER = re.compile(r"\s*---[ \t]*\n(.*?)^---", re.DOTALL | re.MULTILINE)
_IS_STATBLOCK = re.compile(r"^(?:statblock: *[\"']?true|layout ?: )", re.MULTILINE)
_LINK = re.compile(r"\[\[(?:[^\[\]|\n]*\|)?([^\[\]|\n]*)\]\]|\[([^\[\]\n]+)\]\([^()\s]*[./#][^()\s]*\)")
_OTHER_GAME = re.compile(r"\b5e\b|pathfinder ?2|pf2|13th age|\bfate\b|daggerheart|bunkers", re.IGNORECASE)
_LAYOUTS = {"basic": r"\bOSE\b|old.school essentials|\bB/?X\b", "basic_fantasy": "BFRPG|basic fantasy"}
# How the block is drawn, and the note's own bookkeeping.
_PASSED_OVER = (
    *("statblock", "image", "columns", "forcecolumns", "columnwidth", "columnheight", "dice", "render"),
    *("bestiary", "export", "tags", "aliases", "cssclass", "cssclasses", "obsidianuimode", "created"),
    *("updated", "rolljds", "rollmoral", "modifier"),
)
_ROLL_TO_HIT = re.compile(r"^\W*1?d20\b[^,;]*[,;]?", re.IGNORECASE)
# "2xfireball (DC 16)" is printed "fireball (2, DC 16)".
_TIMES = re.compile(r"\b(\d{1,2})x([a-z][^,(\n]*?)(?:( \()|(?=,|$))", re.MULTILINE)
_AVERAGE = re.compile(r"\b\d+ \((\d*d\d+[^()]*)\)")


def open_book(text: str) -> Book | None:
    if "statblock" not in text and "layout" not in text:
        return None
    text = text.replace("\r\n", "\n").replace("\r", "\n").replace("\xa0", " ")
    entries: list[Entry] = []
    line, counted = 0, 0
    for block in _BLOCK.finditer(text):
        line, counted = line + text.count("\n", counted, block.end()), block.end()
        fence = _FENCE.search(text, block.end())
        body = text[block.end() : fence.start() if fence else None]
        if margin := block["margin"].rstrip():
            body = re.sub(rf"(?m)^{re.escape(margin)} ?", "", body)
        entries.append(partial(_read, body, line))
    front = _FRONT_MATTER.match(text)
    if front and _IS_STATBLOCK.search(front[1]):
        # The note's own block then only shows the creature of its front matter.
        shows_it = len(entries) == 1 and re.search(r"(?m)^[> ]*(?:monster|creature): ", text[front.end() :])
        own = partial(_read, front[1], text.count("\n", 0, front.start(1)))
        entries = [own] if shows_it or not entries else entries
    elif not entries and _IS_STATBLOCK.search(text) and re.search(r"(?m)^name ?: ", text):
        entries = [partial(_read, re.sub(r"(?m)^```.*", "", text), 0)]
    return Book("obsidian", entries) if entries else None


def _read(body: str, lines_before: int, lang: str) -> Draft:
    data = _parse(body, lines_before)
    lists = {key.casefold(): value for key, value in data.items() if isinstance(value, list)}
    record, draft = Record((key, _text(value)) for key, value in data.items()), Draft()
    record.take(*_PASSED_OVER)
    layout, name = record.take("layout"), shown(record.values.get("name", "?"))
    if base := record.take("monster", "creature", "extends"):
        if "ac" not in record.values:
            raise InputError("books.error.refers", name=shown(base))
        draft.remarks.append(Remark("books.unread.extends", {"name": shown(base)}))
    is_pathfinder = bool(record.values.keys() & {"bab", "baseatk", "pf1estats", "cmb"})
    is_fifth = len(lists.get("stats", ())) == 6 and "cr" in record.values and not is_pathfinder
    if _OTHER_GAME.search(layout) or is_fifth:
        raise InputError("books.error.other_game", name=name, game=shown(layout or "5e"))
    if not is_pathfinder:
        for game, names in _LAYOUTS.items():
            if re.search(names, layout, re.IGNORECASE):
                draft.combatant["game"] = game
        _as_old_school(record, lists, draft)
        return record.read(draft, lang)
    for key in ("pf1e_stats", "stats"):
        if len(lists.get(key, ())) == 6:
            record.take(key.replace("_", ""))
            record.put_scores([_text(score) for score in lists[key]])
    for key in record.values.keys() & {"spellsprepared", "spellsknown", "spelllikeabilities"}:
        record.put(
            key,
            _TIMES.sub(lambda spell: f"{spell[2]} ({spell[1]}{', ' if spell[3] else ')'}", record.take(key)),
        )
    record.as_pathfinder()
    return record.read(draft, lang, "ascending")


def _parse(body: str, lines_before: int) -> dict[str, Any]:
    # Imported here, so that the page installs it with the first such note.
    from ruamel.yaml import YAML, events
    from ruamel.yaml.error import YAMLError

    if len(body) > _LONGEST:
        raise InputError("books.error.too_long", line=lines_before + 1, most=_LONGEST)
    # The plugin, too, takes out links before it parses. Every value is read as text: "+6" keeps its sign.
    body = _LINK.sub(lambda link: link[1] or link[2] or "", body)
    try:
        if re.search(r"(?:^|[\s\[,{])\*\w", body):
            for event in YAML(typ="base", pure=True).parse(body):
                # A few aliases can stand for more text than memory holds.
                if isinstance(event, events.AliasEvent):
                    raise InputError("books.error.alias", line=lines_before + event.start_mark.line + 1)
        data = YAML(typ="base", pure=True).load(body)
    except (YAMLError, RecursionError, TypeError) as error:
        mark = getattr(error, "problem_mark", None)
        line = lines_before + (mark.line if mark else 0) + 1
        cause = str(getattr(error, "problem", None) or type(error).__name__)[:100]
        raise InputError("books.error.yaml", line=line, cause=cause) from None
    if not isinstance(data, dict):
        raise InputError("books.error.yaml_keys", line=lines_before + 1)
    return {str(key): value for key, value in data.items()}


def _text(value: object) -> str:
    """A list of `name` and `desc` becomes a line for each."""
    if isinstance(value, dict):
        if value.keys() <= {"name", "desc"}:
            name, words = _text(value.get("name")), _text(value.get("desc"))
            return f"{name}{' ' if name.endswith(')') else ': '}{words}" if name and words else name or words
        return ", ".join(f"{key} {_text(each)}" for key, each in value.items())
    if isinstance(value, list):
        joint = "\n" if any(isinstance(each, dict) for each in value) else ", "
        return joint.join(filter(None, map(_text, value)))
    return "" if value in (None, "null", "~") else str(value).strip()


def _as_old_school(record: Record, lists: dict[str, list[Any]], draft: Draft) -> None:
    """The old-school layouts, whose keys are partly French: `jds` is the five saving throws."""
    for key in ("jds", "saves"):
        scores = [_text(score) for score in lists.get(key, ())[:5]]
        if len(scores) == 5 and all(score.isdigit() for score in scores):
            record.take(key)
            record.put("save", " ".join(map("".join, zip("DWPBS", scores, strict=True))))
    if set(map(_text, lists.get("stats", ()))) <= set(record.values.values()):
        record.take("stats")
    for key in ("ac", "thac0", "thaco"):
        # "6(13)" is "6 [13]", unless the second is the same creature without its armour.
        both = re.fullmatch(r"(-?\d+) ?\(([-+]?\d+)\)", record.values.get(key, ""))
        if both and int(both[1][:6]) + int(both[2][:6]) in (19, 20):
            record.put(key, f"{both[1]} [{both[2]}]")
    draft.keep("Type", record.take("type"))
    if record.values.keys() & {"attack", "attacks", "att", "atk", "damage", "dmg"}:
        draft.keep("Actions", record.take("actions"))
    elif actions := [each for each in lists.get("actions", ()) if isinstance(each, dict)]:
        record.take("actions")
        record.put("attacks", ", ".join(map(_attack, actions)))
        if len(actions) > 1:
            draft.remarks.append(Remark("books.guess.actions"))


def _attack(action: dict[str, Any]) -> str:
    """`2x Claw` and `D20 to hit, 3 (1d6) + poison`, as an attack line has them."""
    damage = _AVERAGE.sub(r"\1", _ROLL_TO_HIT.sub("", _text(action.get("desc")))).strip(" .")
    return f"{_text(action.get('name'))} ({damage})" if damage else _text(action.get("name"))
