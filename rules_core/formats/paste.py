"""Whatever is pasted or dropped: working out what it is, and reading the creatures in it."""

import re
from dataclasses import dataclass, field

from rules_core.encounter import fields, read_combatant
from rules_core.encounter.convert import armour_of
from rules_core.errors import InputError, Path
from rules_core.formats import books, library
from rules_core.formats.drafts import Draft, Remark, check_number_of_creatures
from rules_core.formats.files import parse_json, read_text
from rules_core.formats.links import read_link
from rules_core.formats.rosters import read_roster
from rules_core.formats.statblocks import read_stat_blocks
from rules_core.formats.statblocks.games import NO_HINT, GameHint

MOST_BYTES = 2_000_000
_NOT_TEXT = (b"PK\x03\x04", b"%PDF", b"\xd0\xcf\x11\xe0", b"\x89PNG", b"\xff\xd8\xff")
_LINK = re.compile(r"(?:^|#|%23)rc\d{1,6}\.")
_ADDRESS = re.compile(r"https?://\S+")
_JSON = re.compile(r'(?:```\w*+\s*)?(?:\[\s*)?\{\s*"')


@dataclass
class Paste:
    source: str
    """`stat_blocks`, `roster`, `json`, `library`, or the tool that wrote the file."""
    creatures: list[Draft]
    remarks: list[Remark] = field(default_factory=list)
    """Those that concern no one creature."""
    questions: list[library.Question] = field(default_factory=list)


def read_file(data: bytes) -> tuple[str, list[Remark]]:
    """The text of a file, and a remark that names its encoding if that is not Unicode."""
    _check_size(len(data), books.MOST_BYTES)
    if data.startswith(_NOT_TEXT):
        raise InputError("import.error.workbook")
    text, code_page = read_text(data)
    return text, [Remark("import.guess.encoding", {"name": code_page})] if code_page else []


def _check_size(size: int, most: int = MOST_BYTES) -> None:
    if size > most:
        raise InputError("import.error.too_large", megabytes=most // 1_000_000)


def read_paste(
    text: str, shelf: list[library.Creature], lang: str = "en", asks: bool = False, hint: GameHint = NO_HINT
) -> Paste:
    """At least one creature, each valid in an encounter file, or an `InputError` that says why not.

    With `asks`, a doubtful part of an order such as "6 orcs" is a question, and may be all that there is.
    """
    if book := books.open_book(text):
        return Paste(book.source, *book.read_all(lang))
    encoded = text[: MOST_BYTES + 1].encode("utf-8", "replace")
    _check_size(len(encoded))
    text = encoded.decode().removeprefix("\ufeff")
    bare = text.strip()
    if not bare:
        raise InputError("import.error.empty")
    if _JSON.match(bare):
        return _from_json(parse_json(text))
    if _LINK.search(bare):
        return _from_json(read_link(bare).encounter)
    if _ADDRESS.fullmatch(bare):
        raise InputError("import.error.address")
    if roster := read_roster(text, lang, hint):
        return Paste("roster", *roster)
    try:
        return Paste("stat_blocks", read_stat_blocks(text, lang, hint))
    except InputError as error:
        if error.problems[0].key != "import.error.nothing" or not library.is_an_order(bare):
            raise
        if not (parts := library.read_parts(bare, shelf)):
            raise
    return _from_order(parts, asks)


def _from_order(parts: list[Draft | library.Question], asks: bool) -> Paste:
    paste = Paste("library", [])
    for part in parts:
        if isinstance(part, Draft):
            paste.creatures.append(part)
        elif asks:
            paste.questions.append(part)
        elif part.usual:
            paste.creatures.append(part.usual)
        else:
            paste.remarks.append(Remark("import.unread.order", {"cause": part.problem}))
    if not (paste.creatures or asks):
        raise InputError.of([part.problem for part in parts if isinstance(part, library.Question)])
    return paste


def _from_json(data: object) -> Paste:
    """An encounter, a saved fight, a side, what `import --json` printed, or bare combatants."""
    path: Path = ()
    if isinstance(data, dict) and "encounter" in data:
        data, path = data["encounter"], ("encounter",)
    whole = data if isinstance(data, dict) else {}
    listed = _combatants_in(data, path)
    if not listed or not ("sides" in whole or any(_is_ours(written) for written, _ in listed)):
        raise InputError("import.error.json")
    check_number_of_creatures(len(listed))
    scales = whole.get("armour")
    paste = Paste("json", [], [Remark("import.guess.whole_encounter")] if "sides" in whole else [])
    for index, (written, place) in enumerate(listed):
        combatant = read_combatant(written, place)
        draft = Draft(combatant.source)
        if "sides" in whole:
            draft.armour = armour_of(whole.get("rules"))
        elif isinstance(scales, list) and scales[index : index + 1] in (["ascending"], ["descending"]):
            draft.armour = scales[index]
        elif combatant.ac > 10:
            draft.armour = "ascending"
            draft.guess("ascending", ac=combatant.ac)
        paste.creatures.append(draft)
    return paste


def _is_ours(written: object) -> bool:
    """A slip leaves most of a combatant's keys known. Another program's creature shares only a few."""
    known = {each.key for each in fields.COMBATANT}
    return isinstance(written, dict) and 3 * len(known & written.keys()) >= 2 * len(written)


def _combatants_in(data: object, path: Path) -> list[tuple[object, Path]]:
    if isinstance(data, list):
        return [found for index, item in enumerate(data) for found in _combatants_in(item, (*path, index))]
    if not isinstance(data, dict):
        return []
    if "sides" in data:
        return _combatants_in(data["sides"], (*path, "sides"))
    if isinstance(data.get("combatants"), list):
        return [(item, (*path, "combatants", index)) for index, item in enumerate(data["combatants"])]
    return [(data, path)] if "name" in data else []
