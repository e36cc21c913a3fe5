"""A block's abilities, one by one: `rend (2 claws, 1d6+7)` from a list, with any description."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field

from rules_core.errors import shown
from rules_core.formats.drafts import Draft
from rules_core.formats.statblocks.blocks import LONGEST_VALUE, Block
from rules_core.formats.statblocks.labels import Field
from rules_core.formats.statblocks.text import split_outside

_MOST = 200
_DESCRIBED = re.compile(
    r"(?:^|(?<=[.):;] ))([A-Z][\w'-]*(?: [\w'+%-]+){0,8}?)"
    r"(?: \((?:Ex|Su|Sp)\b[^()]{0,12}\):?|(?<!Note):(?= ))"
)
_BETWEEN_ABILITIES = (
    r";|,(?! ?saves? (?:at |with )?[-+]\d)|(?<=[a-z)]{2}\.) (?=(?-i:[A-Z]))|(?<!slow )\band\b(?= \w+$)"
)
_BONUS_AGAINST = re.compile(r"[-+]\d{1,2} (?:\w+ ){0,2}(?:vs\.?|against) ")
"""The commas and "and" that follow it list what the bonus is against, and part no abilities."""
_PLAINLY_NAMED = (
    r"^(?:Paraly[sz]\w+(?: Touch)?|Drain Life|Petrifying Gaze|Petrifaction|(?:Level|Energy) Drain|Hug)\."
    r"|^[\w ]*Regeneration\.|^(?:Poison|Venom)\w*(?: \w+)?\. [^.]*(?:vs\.[^.]*)? or die\b"
)
_OF_EVERY_ENTRY = ("Unarmed Combat", "Language")
"""OSRIC 3.0 gives these for nearly every creature, so a flag would say nothing about this one."""
_NOTHING = re.compile(r"(?:nil|none|standard|n/a|-+|0%?)?\.?", re.IGNORECASE)
# These say what their text is, where "Special Attacks" says nothing.
_PART_OF_THE_TEXT = re.compile(
    r"immun|resist|weakness|vulnerab|[SM]R$|(?:spell|magic) resist|act$", re.IGNORECASE
)
_AMONG_SENSES_AND_SPEEDS = re.compile(
    r"blindsight|see invisibility|true seeing|all-around vision|(?:earth|ice|stone) glide", re.IGNORECASE
)
_IN_ENGLISH = {"完全耐性": "Immune", "抵抗": "Resist", "呪文抵抗": "SR"}


@dataclass(eq=False)
class Ability:
    text: str
    """As it is listed, or the name alone if it is only described. Readers take out what they play."""
    description: str = ""
    is_an_aura: bool = False
    is_listed: bool = True
    is_marked: bool = False
    """It was described under a name with `(Ex)`, `(Su)` or `(Sp)`."""
    says_more: bool = False
    """Its description has rules that were not understood, so its name alone does not tell it all."""

    @property
    def name(self) -> str:
        return re.split(r" ?[(:]", self.text)[0].strip(" .")

    @property
    def whole(self) -> str:
        return f"{self.text}. {self.description}".strip(" .")


Readers = dict[str, Callable[[Ability, Draft], bool]]
"""By a pattern for its name, what reads an ability. It returns whether all of the ability is played."""


@dataclass
class Listing:
    lists: list[Field] = field(default_factory=list)
    """The text of each list, from which defences are taken before it is parted at its commas."""
    described: list[Ability] = field(default_factory=list)
    prose: list[Field] = field(default_factory=list)
    """Text with no label, which stays in the block."""
    spells: list[Field] = field(default_factory=list)
    abilities: list[Ability] = field(default_factory=list)
    """Those that nothing has played yet."""
    played: list[Ability] = field(default_factory=list)

    def part(self) -> None:
        """Part the lists into abilities, and give each its description."""
        by_name = {each.name.casefold(): each for each in self.described}
        for listed in self.lists:
            for text in _parted(listed):
                ability = Ability(text.strip(" ."), is_an_aura=listed.label.casefold() == "aura")
                name = ability.name.casefold()
                if own := by_name.pop(name, None) or by_name.pop(f"{name} aura", None):
                    ability.description = own.description
                self.abilities += [] if _NOTHING.fullmatch(ability.text) else [ability]
        self.abilities += by_name.values()

    def named(self, pattern: str) -> Iterator[Ability]:
        """Those not yet played whose name fits."""
        return (each for each in self.abilities[:_MOST] if re.search(pattern, each.name, re.IGNORECASE))

    def all_named(self, pattern: str) -> list[Ability]:
        """Those played already too, since two attacks may share one."""
        known = (self.abilities + self.played)[:_MOST]
        return [each for each in known if re.search(pattern, each.name, re.IGNORECASE)]

    def strike(self, *abilities: Ability) -> None:
        self.played += [each for each in abilities if each in self.abilities]
        self.abilities = [each for each in self.abilities if each not in abilities]

    def sentences_about(self, pattern: str) -> str:
        """What the unlabelled text has to say of it."""
        texts = [each.value for each in self.prose] + [
            each.description for each in self.described if not each.text
        ]
        texts += [each.description for each in self.played if each.is_marked and "must" in each.description]
        sentences = [each for text in texts for each in re.split(r"(?<!\bvs)\. ", text[: 4 * LONGEST_VALUE])]
        return ". ".join([each for each in sentences if re.search(pattern, each, re.IGNORECASE)][:2])

    def set_aside_long_prose(self, draft: Draft) -> None:
        """Flag an old-school book's long paragraphs, in which a word such as "poison" proves nothing."""
        for ability in [] if draft.is_pathfinder else list(self.named(".")):
            if ability.is_marked and not re.search(_PLAINLY_NAMED, ability.whole):
                self.strike(ability)
                if ability.name not in _OF_EVERY_ENTRY:
                    draft.mark_unplayed(ability.name)

    def mark_the_rest(self, draft: Draft) -> None:
        for ability in self.abilities:
            draft.mark_unplayed(shown(ability.name or ability.description or ability.text))


def _parted(listed: Field) -> Iterator[str]:
    if not listed.label and _BONUS_AGAINST.match(listed.value):
        return split_outside(listed.value, r";|,(?= ?[-+]\d)")
    return split_outside(listed.value, _BETWEEN_ABILITIES)


def take_abilities(block: Block, draft: Draft) -> Listing:
    """Take the fields that hold abilities, and put each whole in the notes."""
    listing = Listing(prose=[each for each in block.fields if each.kind == "prose"])
    for index, each in enumerate(
        each for each in block.fields if each.kind in ("special", "abilities", "spells")
    ):
        if _NOTHING.fullmatch(each.value):
            draft.keep(each.label, each.value)
            continue
        if index >= _MOST:
            draft.keep_unread(each.label, each.value)
            continue
        draft.keep_first(each.label, each.value)
        if each.kind == "spells":
            listing.spells.append(each)
        elif each.kind == "abilities":
            listing.described += _described(each.value)
        else:
            label = each.label if _PART_OF_THE_TEXT.match(each.label) else _IN_ENGLISH.get(each.label, "")
            text = f"{label} {each.value}".strip()
            listing.lists.append(Field(each.kind, each.label, text[:LONGEST_VALUE]))
            draft.mark_unplayed(shown(text[LONGEST_VALUE:]))
    for each in filter(None, map(block.find, ("senses", "move") if draft.is_pathfinder else ())):
        listing.lists += [Field("special", "", name) for name in _AMONG_SENSES_AND_SPEEDS.findall(each.value)]
    block.fields = [each for each in block.fields if each.kind not in ("special", "abilities", "spells")]
    return listing


def _described(text: str) -> list[Ability]:
    marks = list(_DESCRIBED.finditer(text))
    # Where Pathfinder's marks are used, a colon starts only a part of an ability.
    marks = ([each for each in marks if "(" in each[0]] or marks)[:_MOST]
    starts = [each.start() for each in marks] + [len(text)]
    found = [Ability("", text[: starts[0]].strip(), is_listed=False)] if text[: starts[0]].strip() else []
    for mark, end in zip(marks, starts[1:], strict=True):
        description = text[mark.end() : end].strip()[:LONGEST_VALUE]
        found.append(Ability(mark[1], description, is_listed=False, is_marked="(" in mark[0]))
    return found
