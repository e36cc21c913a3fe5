"""The shape of a stat block as the page gets it."""

from typing import NotRequired, TypedDict

from rules_core.narration.card_shapes import SharedUses


class Figure(TypedDict):
    """One number that the referee looks up, such as AC or a save."""

    label: str
    value: str
    usual: NotRequired[str]
    """What it would be without its conditions, stances and losses, if that differs."""


class UsesLeft(TypedDict):
    uses_left: int | None
    ready_in: int | None
    shared: NotRequired[SharedUses]


class StatRow(TypedDict):
    label: str
    text: str
    more: NotRequired[list[str]]
    """Lines in smaller type beneath it."""
    supply: NotRequired[UsesLeft]


class StatSection(TypedDict):
    title: str
    rows: list[StatRow]
    folded: bool


class StatBlock(TypedDict):
    about: list[str]
    figures: list[list[Figure]]
    sections: list[StatSection]
