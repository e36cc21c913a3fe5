"""Fields that every format writes alike: plain numbers, hit points and regeneration."""

import re
from itertools import cycle, islice

from rules_core.encounter import limits
from rules_core.formats.drafts import Draft
from rules_core.formats.nouns import singular
from rules_core.formats.statblocks.blocks import Block
from rules_core.formats.statblocks.damage import DICE, plain_dice
from rules_core.formats.statblocks.text import one_line

WHOLE = r"[-+]? ?\d{1,6}(?!\d)"
HP = r" ?(?:hp|hit points?)\b"
_OVERCOMES_DR = (
    "silver|good|evil|lawful|chaotic|magic|epic|cold iron|adamantine|slashing|piercing|bludgeoning"
)
_HP_ITEM = r"\d{1,6}(?: ?[x×] ?\d{1,4})?(?![\dd])"
_LEFT_OF_MOST = re.compile(r"(\d{1,6}) ?(?:/|of|out of) ?(\d{1,6})(?![\dd]| ?/ ?\d|, ?\d)")
_LEFT_NOW = re.compile(
    r"\(?(?:(?:current(?:ly)?(?: at)?|now(?: at)?|down to):? (-?\d{1,6})"
    r"|(-?\d{1,6}) (?:current|left|remaining))\)?",
    re.IGNORECASE,
)
_BYPASS_IN_ENGLISH = {
    "冷たい鉄": "cold iron",
    "銀": "silver",
    "アダマンティン": "adamantine",
    "魔法": "magic",
    "エピック": "epic",
    "善": "good",
    "悪": "evil",
    "秩序": "lawful",
    "混沌": "chaotic",
    "または": " or ",
    "および": " and ",
    "斬撃": "slashing",
    "刺突": "piercing",
    "殴打": "bludgeoning",
}
_HP_LIST = re.compile(
    rf"{_HP_ITEM}(?:(?:, ?|/|,? and |,? & | ){_HP_ITEM}(?! (?!each|and|hp)[a-z]))*"
    r"(?: ?hp)?(?: each| ea\b\.?)?",
    re.IGNORECASE,
)


def whole(text: str) -> int:
    return int(text.replace(" ", ""))


def take_number(block: Block, kind: str, draft: Draft) -> str:
    """Set the combatant's field of this name. Returns what follows the number."""
    field = block.take(kind)
    if not field or field.value in ("-", "--"):
        return ""
    found = re.match(WHOLE, field.value)
    if not found:
        draft.keep_unread(field.label, field.value)
        return ""
    draft.combatant[kind] = whole(found[0])
    return field.value[found.end() :].strip(" ,;.")


def read_hit_points(text: str, draft: Draft) -> str:
    """Read `19`, `9 each`, `7, 4, 5`, `2, 3x3` or dice. Returns what follows them."""
    given = draft.combatant.get("count")
    if (found := re.match(r"\d{1,2},\d{3}\b(?!,\d)", text)) and given != 2:
        draft.used(found[0])
        text = text.replace(",", "", 1)
    name = draft.combatant.get("name", "")
    is_one = given == 1 or (given is None and singular(name) == name)
    if (found := _LEFT_OF_MOST.match(text)) and (is_one or "of" in found[0] or found[1] == found[2]):
        left, most = sorted(map(int, found.groups()))
        draft.combatant["hp"] = most
        if left != most:
            draft.combatant["wounds"] = most - left
            draft.guess("wounded", text=found[0], left=left, most=most)
        return text[found.end() :]
    dice = DICE.match(text)
    if dice and not dice[0].isdigit() and (rolled := plain_dice(dice[0], draft)):
        draft.combatant["hp"] = rolled
        return text[dice.end() :].removeprefix(" each")
    found = _HP_LIST.match(text)
    if not found:
        return text
    count = given if isinstance(given, int) and given <= limits.COMBATANTS else None
    listed = _spelled_out(found[0], count, draft)
    if len(listed) > 1 and len(listed) != count:
        draft.combatant["count"] = count = max(count or 0, len(listed))
        draft.guess("count", given=len(listed), count=count)
        listed = list(islice(cycle(listed), count))
    if listed:
        draft.used(found[0])
        draft.combatant["hp"] = listed if len(listed) > 1 else listed[0]
    return text[found.end() :] if listed else text


def without_wounds(text: str, draft: Draft) -> str:
    """Take `(currently 22)` out of what follows the hit points."""
    found, most = _LEFT_NOW.search(text), draft.combatant.get("hp")
    if not found or not isinstance(most, int) or (left := int(found[1] or found[2])) > most:
        return text
    draft.used(found[0])
    if left < most:
        draft.combatant["wounds"] = most - left
        draft.guess("wounded", text=found[0].strip(" ,;()"), left=left, most=most)
    return text.replace(found[0], "")


def _spelled_out(text: str, count: int | None, draft: Draft) -> list[int]:
    """Modules write both "3x5" and "5x3" for three with 5 hp. The number of creatures tells which."""
    items = [(int(a), int(b) if b else None) for a, b in re.findall(r"(\d+)(?: ?[xX×] ?(\d+))?", text)]
    count_first = [(1, a) if b is None else (a, b) for a, b in items]
    count_last = [(1, a) if b is None else (b, a) for a, b in items]
    fitting = [runs for runs in (count_first, count_last) if sum(times for times, _ in runs) == count]
    runs = fitting[0] if fitting else count_first
    if sum(times for times, _ in runs) > limits.COMBATANTS:
        return []
    listed = [hp for times, hp in runs for _ in range(times)]
    if count_first != count_last and len(fitting) != 1:
        draft.guess("hp_list", text=text, hp=", ".join(map(str, listed)))
    return listed


def hit_points_in_brackets(text: str, draft: Draft) -> str:
    """Read `(18hp)`, `(hp 4, 6)` or `(23)` after hit dice. Returns what follows."""
    found = re.match(
        rf" ?[(\[](?:hp:? ?([^()]+)|([^()]+?){HP}(?: each)?|(\d{{1,4}}))[)\]]", text, re.IGNORECASE
    )
    if not found:
        return text
    if found[3]:
        draft.guess("bare_hp", text=found[0].strip())
    return read_hit_points(found[1] or found[2] or found[3], draft) + text[found.end() :]


def read_damage_reduction(block: Block, draft: Draft) -> None:
    if "dr" not in (field.kind for field in block.fields):
        return
    text = take_number(block, "dr", draft).lstrip("/ ")
    if not text.isascii():
        draft.used(text)
        text = one_line(re.sub("|".join(_BYPASS_IN_ENGLISH), lambda word: _BYPASS_IN_ENGLISH[word[0]], text))
    # 3.5 lists it among other qualities, so a comma ends it unless a further material follows.
    bypass = re.split(rf";|\(|,(?! (?:and |or )?(?:{_OVERCOMES_DR})\b)", text)[0]
    rest = text[len(bypass) :].strip(" ,;")
    if any(char.isalpha() for char in bypass):
        # "silver, good, and magic" needs all three.
        joint = " or " if " or " in bypass else " and "
        draft.combatant["dr_bypass"] = re.sub(r",(?: and| or)? ", joint, bypass.strip(" ,"))
    block.add_special(f"DR {rest}" if rest.startswith("(") else rest)
