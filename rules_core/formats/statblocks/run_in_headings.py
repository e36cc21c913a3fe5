"""OSRIC 3.0's abilities: sections of paragraphs, each of which opens with its name and a full stop.

Read as a list, such prose would fall apart at its commas, and "sleep, poison, or disease" would be a poison.
"""

import re

_SECTION = r"Immunities and Resistances?|Special (?:Attacks|Features|Abilities)|Surprise and Initiative"
_NAME = r"[A-Z][\w'-]*(?: (?:[A-Z\d(+][\w'()%,-]*|to|of|as|and|from|in|or|the)){0,9}"
_PARAGRAPH = re.compile(rf"({_NAME})(?<!\bvs)\.(?: (?=[A-Z\d])|$)")
_OPENS = re.compile(rf"^(?:{_SECTION})\n{_NAME}\.[ \n]", re.MULTILINE)
_RUNNING_HEAD = re.compile(r"\n+(?:\d+; OSRIC 3\.0 - .*|CHAPTER [A-Z]+: [A-Z ]+; \d+)")
_OTHERS_NUMBERS = re.compile(r"(?<=\()AC(?= \d{1,2} \[)")
"""The `(AC 4 [16], 22 hp)` of a leader in the description, which must not be taken for a stat block."""


def with_headings_marked(text: str) -> str:
    """Rewrite such sections as one of described abilities, in the form `Name (Ex) Its text`."""
    if not _OPENS.search(text):
        return text
    text = _OTHERS_NUMBERS.sub("armour", _RUNNING_HEAD.sub("", text))
    before: list[str] = []
    described: list[str] = []
    into = before
    # The book's text has a space before the hyphen of a word that is broken at a line's end.
    for line in re.sub(r"(?<=[a-z]) -\n(?=[a-z])", "", text).split("\n"):
        if re.fullmatch(_SECTION, line):
            described += [] if described else ["SPECIAL ABILITIES"]
            into = described
        elif described and line in ("Language", "Languages"):
            described.append("Language (Ex)")
            into = described
        elif line.startswith("FREQUENCY"):
            # The next creature has begun, and the line before this is its name.
            heading = [into.pop()] if described and into else []
            before += [*described, *heading, line]
            described, into = [], before
        elif described and (found := _PARAGRAPH.match(line)):
            # A list of spells has a reader of its own, which must meet it before the described abilities.
            is_a_list = found[1] == "Spell-Like Abilities"
            into = before if is_a_list else described
            name = re.sub(r"[(),]", "", found[1]) + (":" if is_a_list else " (Ex)")
            into.append(f"{name} {line[found.end() :]}")
        else:
            into.append(line)
    return "\n".join(before + described)
