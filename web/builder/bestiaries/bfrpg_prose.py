"""The rules that Basic Fantasy's descriptions state in the same words from one creature to the next."""

import re
from itertools import takewhile

from rules_core.encounter.known import table
from rules_core.encounter.model import Json
from rules_core.formats.drafts import Draft

from .bodies import attacks_of
from .effects import breath, paralysis, poison, turns

# The package's last creature of a book has the rest of that book as its description.
_NEXT_CHAPTER = re.compile(r"PART \d|Open Game License$")
_UNDEAD = re.compile(
    r"(?:As with|Like) (?:all|other|most) undead|\b(?:can|may) be Turned|\bAs (?:an )?undead"
    r"|\b(?:is|are) (?:(?!Turn|not|of )[\w-]+,? ){0,3}undead"
)
_NOT_UNDEAD = re.compile(r"(?:are|is) not (?:an )?undead")
_TURNED_AS = re.compile(
    rf"Turned[^.]{{0,30}}\bas [\w ]{{0,16}}?({'|'.join(table('turning')['types'])})", re.I
)
_CONSTRUCT = re.compile(r"(?:\b(?:is|As) an?|Like any|kind of|Guardian is a) (?:[\w-]+ ){0,4}construct\b")
_MINDLESS = re.compile(r"(?:are|is|Being) mindless|completely non-intelligent")
_HALF_FROM = re.compile(r"(?:half|½) damage from (edged|blunt) weapons")
_KINDS_OF_WEAPON = {"edged": ("slashing", "piercing"), "blunt": ("bludgeoning",)}
_DEADLY_POISON = re.compile(r"vs\. Poison(?: (?:at|with) (?:a )?(?:penalty of )?([-+]\d))? or die(?! in\b)")
_PARALYSIS = re.compile(r"vs\. Paraly\w+ or (?:be|become) paralyzed (?:for )?(\d+d\d+) (turns|rounds)")
_ELVES_SPARED = re.compile(r"[Ee]lves are immune")
_SURPRISE = re.compile(r"surpris\w+ [^.]{0,40}?(1[-‑]\d) o[nf] 1?[dD]6")
_BREATHS = {"Fire": "fire", "Heat": "fire", "Steam": "fire", "Cold": "cold", "Lightning": "electricity"}
_BREATHS |= {"Acid": "acid", "Poison Gas": "poison"}
_ADULT = 4
"""The column of an age table that the stat block is for."""


def paragraphs_of(monster: Json) -> list[str]:
    return list(takewhile(lambda text: not _NEXT_CHAPTER.match(text), monster["description"]))


def read_prose(monster: Json, draft: Draft) -> None:
    text = " ".join(paragraphs_of(monster))
    _nature(text, draft)
    _riders(text, draft.combatant)
    _breath_by_age(monster, draft)
    if surprise := _SURPRISE.search(text):
        draft.mark_unplayed(f"surprise on {surprise[1]}")


def _nature(text: str, draft: Draft) -> None:
    creature = draft.combatant
    if _UNDEAD.search(text) and not _NOT_UNDEAD.search(text):
        draft.add("traits", ["undead", "evil"])
        if turned_as := _TURNED_AS.search(text):
            creature["undead_type"] = table("turning")["types"][turned_as[1].lower()]
    elif _CONSTRUCT.search(text) or re.match("Golem|Living Statue", creature["name"]):
        draft.add("traits", ["construct"])
    elif creature["name"].startswith("Infernal"):
        draft.add("traits", ["evil"])
    if _MINDLESS.search(text):
        draft.add("traits", ["mindless"])
    if len(kinds := set(_HALF_FROM.findall(text))) == 1:
        creature["resist"] = dict.fromkeys(_KINDS_OF_WEAPON[kinds.pop()], "half")
        if "arrows" in text:
            draft.mark_unplayed("only 1 point from arrows and sling stones")


def _riders(text: str, creature: Json) -> None:
    """Put what the description says of a poison or a paralysis in the place of the bare word."""
    effects = {}
    if deadly := _DEADLY_POISON.search(text):
        effects["poison"] = poison(modifier=int(deadly[1] or 0))
    if held := _PARALYSIS.search(text):
        rounds = turns(held[1]) if held[2] == "turns" else held[1]
        effects["paralysis"] = paralysis(rounds, spares_elves=bool(_ELVES_SPARED.search(text)))
    for attack in attacks_of(creature):
        words = attack.pop("effect", "").split(", ")
        if played := [effects[word] for word in words if word in effects]:
            attack["on_hit"] = attack.get("on_hit", []) + played
        if left := [word for word in words if word and word not in effects]:
            attack["effect"] = ", ".join(left)


def _adult(monster: Json) -> dict[str, str]:
    rows = (row for each in monster.get("tables") or [] for row in each["rows"] if len(row) > _ADULT)
    return {row[0]: row[_ADULT] for row in rows}


def slots_by_chance(monster: Json) -> tuple[int, ...]:
    """The spells of each level that a dragon has if it is one of those that cast."""
    cells = (cell for label, cell in _adult(monster).items() if re.fullmatch(r"Level \d", label))
    return tuple(map(int, takewhile(str.isdigit, cells)))


def _breath_by_age(monster: Json, draft: Draft) -> None:
    """A dragon's breath does a d8 a hit die, as often a day as it has hit dice, every other round."""
    adult = _adult(monster)
    named = re.fullmatch(r"(.+) \((Cone|Line|Cloud)\)", adult.get("Breath Weapon", ""))
    if named and named[1] in _BREATHS:
        dice, shape = monster["stats"]["hit_dice"]["value"], "line" if named[2] == "Line" else "cone"
        # A cloud is as long as it is wide.
        feet = int(adult["Width" if named[2] == "Cloud" else "Length"].rstrip("'’"))
        draft.add("powers", [breath(shape, feet, f"{dice}d8", _BREATHS[named[1]], uses=dice, recharge=1)])
