"""The TypeScript that is generated from Python's replies."""

import re
from typing import Literal, NotRequired, TypedDict

import pytest

from rules_core.api.fight import FightFile
from rules_core.api.form import Example, form_data
from rules_core.encounter.written import WrittenCombatant
from tests.table.helpers import one, table_of
from web.builder import BuildError
from web.builder.reply_types import Declarations, typescript


class Band(TypedDict):
    leader: WrittenCombatant
    mood: Literal["bold", "shaken"] | None
    rivals: NotRequired[list["Band"]]
    ranks: dict[str, tuple[int, str]]


def test_a_typed_dictionary_becomes_a_type_of_the_same_name():
    declared = Declarations()
    assert declared.type_of(list[Band]) == "Array<Band>"
    assert " ".join(declared.bodies["Band"].split()) == (
        '{ "leader": WrittenCombatant; "mood": "bold" | "shaken" | null; "rivals"?: Array<Band>; '
        '"ranks": Record<string, [number, string]>; }'
    )


def test_what_json_cannot_hold_is_refused_and_so_are_two_shapes_of_one_name():
    declared = Declarations()
    with pytest.raises(BuildError, match="no form in JSON"):
        declared.type_of(set[int])
    declared.type_of(Band)
    with pytest.raises(BuildError, match="both send the page a Band"):
        declared.type_of(TypedDict("Band", {"size": int}))


def test_every_reply_has_a_shape_but_for_the_contents_of_a_file():
    replies = dict(re.findall(r'"(\w+\.\w+)": (.+);', typescript()))
    assert replies["fight.do"] == "Update"
    assert [op for op, reply in replies.items() if "unknown" in reply] == ["setup.read_file"]


def test_the_shapes_that_mypy_takes_on_trust_have_the_real_keys():
    assert set(table_of([one("Ada")], [one("Cur")]).save()) == FightFile.__required_keys__
    for example in form_data()["examples"]:
        assert Example.__required_keys__ <= set(example) <= set(Example.__annotations__)
