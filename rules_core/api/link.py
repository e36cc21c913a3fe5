"""Making and reading links, and vetting what a file holds."""

from typing import TypedDict, cast

from rules_core.api.fight import FightFile, open_table
from rules_core.encounter import fields, limits, read_encounter, values
from rules_core.encounter.model import Json
from rules_core.encounter.records import RecordReader
from rules_core.encounter.written import WrittenEncounter
from rules_core.formats.links import encounter_link, fight_link, players_link, read_link
from rules_core.formats.links.fragment import read_fragment, write_fragment
from rules_core.narration.players import players_view
from rules_core.table.secrets import Secret, secrets_in
from rules_core.table.table import Table


class MadeLink(TypedDict):
    fragment: str
    lines: int | None
    """How many lines of the log it carries, unless that is all of them."""
    secrets: list[Secret]
    """What a link for another referee would give away to a player."""


class OpenedLink(TypedDict):
    encounter: WrittenEncounter
    seed: int
    revision: int
    save: FightFile | None


def make(request: Json) -> MadeLink:
    """A link to the open fight `id` as it stands, or else to an `encounter` and its `seed`.

    With `for_players` it holds only their view. It drops old lines to keep within one of `lengths`.
    """
    lang, lengths = request["lang"], request.get("lengths", ())
    if "id" in request:
        table = open_table(request)
    else:
        table = Table.start(
            read_encounter(request["encounter"]), values.whole(request["seed"], 0, limits.SEED)
        )
    if request.get("for_players"):
        view = players_view(table.fight, lang)
        (fragment, carried), lines = players_link(view, lang, lengths), len(view["lines"])
    elif "id" in request:
        (fragment, carried), lines = fight_link(table.save(history=False), lengths), len(table.log)
    else:
        fragment, carried, lines = encounter_link(request["encounter"], request["seed"]), 0, 0
    return {
        "fragment": fragment,
        "lines": carried if carried < lines else None,
        "secrets": secrets_in(table.fight),
    }


def read(request: Json) -> OpenedLink:
    shared = read_link(request["text"])
    return {
        "encounter": shared.encounter,
        "seed": shared.seed,
        "revision": shared.revision,
        "save": cast(FightFile | None, shared.save),
    }


def players_fragment(request: Json) -> str:
    """The bare fragment of the players' link in `text`, which the page can read by itself."""
    return write_fragment(read_fragment(request["text"])[1], dictionary=False)


def check_encounter(request: Json) -> None:
    """Refuse, naming each place, an encounter that the form is unable to show."""
    read_encounter(request["encounter"])


def check_seed(request: Json) -> int | None:
    """The `seed` that a file gives, however it was typed."""
    reader = RecordReader()
    found = reader.record({"seed": request["seed"]}, fields.ENCOUNTER, ())
    reader.finish()
    return found.get("seed")


OPS = {
    "make": make,
    "read": read,
    "players_fragment": players_fragment,
    "check_encounter": check_encounter,
    "check_seed": check_seed,
}
