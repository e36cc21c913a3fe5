"""Where a creature stands in its game: its saves, level, kind, experience value and stances."""

import re

from rules_core.encounter import terms
from rules_core.encounter.kinds import BONUS_COLUMNS
from rules_core.encounter.known.names import key_for
from rules_core.encounter.model import Json
from rules_core.errors import InputError, shown
from rules_core.formats.drafts import Draft
from rules_core.formats.nouns import singular
from rules_core.formats.statblocks.abilities.listing import Listing
from rules_core.formats.statblocks.blocks import Block
from rules_core.formats.statblocks.damage import FEET
from rules_core.formats.statblocks.numbers import WHOLE, whole
from rules_core.formats.statblocks.save_columns import save_column
from rules_core.formats.statblocks.text import split_outside

_BASIC_SAVES = re.compile(r"D ?(\d+)\W+[WR] ?(\d+)\W+[PH] ?(\d+)\W+B ?(\d+)\W+S ?(\d+)")
_RACE_BY_INITIAL = {"d": "dwarf", "h": "halfling"}
"""Under "Save", where they can be no other class."""
_EXPERIENCE = re.compile(
    r"(?:[\dA-Z]{1,4} ?/ ?)?(\d{1,3}(?:,\d{3})+|\d{1,8})(?: ?\+ ?(\d{1,3}) ?(?:/|per) ?hp)?"
    r"(?: each)?(?![\d,/-]| ?\+)"
)
_TRAITS = {
    r"(?<!monstrous )\bhumanoid|の人型生物": "person",
    r"\bundead|のアンデッド": "undead",
    r"\bconstruct|の人造": "construct",
    r"\banimal|の動物": "animal",
    r"\bdragon|の竜": "dragon",
    r"\bgiant": "giant",
    r"\belf\b": "elf",
    r"\bdwarf": "dwarf",
    r"\b(?:demon|devil|daemon|fiend)": "fiend",
    r"\b(?:angel|archon|azata|agathion|celestial)": "celestial",
    r"\bincorporeal|非実体": "incorporeal",
    r"\belemental|エレメンタル": "elemental",
    r"\booze|の粘体": "ooze",
    r"\bplant|の植物": "plant",
    r"\bswarm|スウォーム": "swarm",
    **{
        rf"\b{trait.replace('_', ' ')}\b": trait
        for trait in ("vermin", "magical_beast", "fey", "aberration", "outsider", "monstrous_humanoid")
    },
    **{
        rf"\(.*\b{trait}\b": trait
        for trait in ("human", "gnome", "halfling", "goblinoid", "orc", "reptilian")
    },
}
_WHAT_IT_WAS = re.compile(r"augmented [a-z ]+", re.IGNORECASE)
_NOT_PEOPLE = {
    *("undead", "construct", "animal", "dragon", "ooze", "plant", "vermin", "magical_beast", "fey"),
    *("aberration", "outsider", "monstrous_humanoid"),
}
_OF_PEOPLE = ("person", "human", "elf", "half_elf", "dwarf", "gnome", "halfling")
_ALIGNMENTS = {"good": r"^[LNC]G\b(?! or)|\bgood\b|善", "evil": r"^[LNC]E\b(?! or)|\bevil\b|悪"}
_BASIC_ALIGNMENTS = {"good": r"^L(?:aw(?:ful)?)?$", "evil": r"^C(?:haos|haotic)?$"}
# Old-school games print no type. These are the usual victims of a hold person spell.
_PEOPLE = re.compile(
    r"(?:man|woman|human|orc|goblin|hobgoblin|kobold|gnoll|elf|dwarf|gnome|halfling|troglodyte|lizardman|lizardfolk"
    r"|bandit|brigand|berserker|pirate|buccaneer|guard|guardsman|thug|acolyte|cultist|soldier|mercenary|dryad|nixie"
    r"|pixie|sprite)",
    re.IGNORECASE,
)
_RANKS = re.compile(r"leader|chief(?:tain)?|king|captain|sergeant|warrior|archer|shaman|scout|raider")
_HOLD_SCORES = ("scores", "intelligence", "other", "prose")
_SCORE_NAMES = {
    "str": "str(?:ength)?|筋",
    "int": "int(?:elligence)?|知",
    "wis": "wis(?:dom)?|判",
    "cha": "cha(?:risma)?|魅",
}
_BIGGEST_BONUS = 4
_FEATURES = ("Sneak attack", "Backstab", "Rage", "Smite evil", "Smite good")
_FEATS = ("power_attack", "deadly_aim", "rapid_shot", "combat_expertise")


def read_standing(block: Block, draft: Draft) -> None:
    _read_bonuses(block, draft)
    _read_targets(block, draft)
    _read_rank(block, draft)
    _read_traits(block, draft)


def _read_bonuses(block: Block, draft: Draft) -> None:
    saves = {}
    printed = re.search(r"bravery \+(\d)", " ".join(each.value[:200] for each in block.fields))
    bravery = int(printed[1]) if printed else 0
    for column in BONUS_COLUMNS:
        if (field := block.find(column)) and (found := re.match(WHOLE, field.value)):
            block.take(column)
            saves[column] = whole(found[0])
            block.add_special(_as_a_bonus(field.value[found.end() :], column, saves[column], bravery, draft))
    if saves:
        draft.combatant["saves"] = saves
        draft.withdraw("class_saves")


def _as_a_bonus(rest: str, column: str, save: int, bravery: int, draft: Draft) -> str:
    """`Fort +8 (+10 vs. disease)` prints a total, but the bonuses to all saves follow Will likewise."""
    found = re.match(r" ?\(\+(\d{1,2})(?= (?:vs|against))", rest)
    number = int(found[1]) if found else 0
    is_a_total = number > save
    if is_a_total and save and column == "will" and 0 < number <= _BIGGEST_BONUS:
        if bravery in (number, number - save) and "fear" in rest:
            is_a_total = bravery != number
        else:
            # A race's bonuses are even.
            is_a_total = number % 2 == 1 and save > 0
            draft.guess("save_bonus", text=rest.strip(" ,;."), bonus=f"{number - save * is_a_total:+}")
    if found and is_a_total:
        draft.used(found[1])
        rest = f"+{number - save}{rest[found.end() :]}"
    return rest.strip(" ,;.()")


def _read_targets(block: Block, draft: Draft) -> None:
    columns = {}
    for field in [each for each in block.fields if each.kind == "save_column"]:
        column = save_column(field.label)
        if column and re.fullmatch(r"\d{1,2}", field.value):
            columns[column] = int(field.value)
            block.fields.remove(field)
        else:
            field.kind = "spells" if column == "spells" else "special"
    listed = block.find("saves") or block.find("save_as")
    text = listed.value if listed else ""
    if saves := columns or (text and _saves_in(text, draft)):
        draft.combatant["saves"] = saves
        draft.withdraw("class_saves")
    elif text:
        draft.guess("no_saves", text=shown(text))


def _saves_in(text: str, draft: Draft) -> Json | str | int | None:
    if found := _BASIC_SAVES.match(text):
        saves = dict(
            zip(("death", "wands", "petrify", "breath", "spells"), map(int, found.groups()), strict=True)
        )
        # In these games P is paralysis as well.
        return saves | ({"paralysis": saves["petrify"]} if saves["petrify"] != saves["death"] else {})
    first, _, aside = text.rstrip(".").partition("(")
    first = re.sub(r"^as (?:an? )?|:", "", first).strip()
    first = re.sub(r"(?i)^([dh]) ?(?=\d+$)", lambda letter: f"{_RACE_BY_INITIAL[letter[1].lower()]} ", first)
    race = re.fullmatch(r"(?i)(?:with |\+ ?)?(dwarf|elf|halfling) bonus(?:es)?\)", aside)
    if race and (level := re.fullmatch(r"(?i)f(?:ighter)? ?(\d+)", first)):
        first = f"{race[1].lower()} {level[1]}"
    elif re.search(r"[a-z+]{2}", aside):
        draft.mark_unplayed(f"({aside}")
    try:
        read = terms.saves(first)
    except InputError:
        return None
    if read is None or read.classes:
        return first if read else None
    return int(first) if first.isdecimal() else {str(column): number for column, number in read.given.items()}


def _read_rank(block: Block, draft: Draft) -> None:
    creature = draft.combatant
    if (field := block.find("xp")) and (found := _EXPERIENCE.match(field.value)):
        points = int(found[1].replace(",", ""))
        creature["xp"] = f"{points}+{found[2]}/hp" if found[2] else points
    if (field := block.find("cr")) and (found := re.match(r"\d{1,2}(?:/[2-8])?(?![\d/.])", field.value)):
        creature["cr"] = found[0]
    if (field := block.find("level")) and re.fullmatch(r"\d{1,2}", field.value) and not block.find("xp"):
        creature.setdefault("level", int(field.value))


def _read_traits(block: Block, draft: Draft) -> None:
    if kind := block.find("type"):
        text = f"{kind.label} {kind.value}".removeprefix("Type ").strip()
        text = _WHAT_IT_WAS.sub("", text)
        traits = [trait for pattern, trait in _TRAITS.items() if re.search(pattern, text, re.IGNORECASE)]
        draft.add("traits", traits)
        if draft.is_pathfinder and "person" not in traits and _NOT_PEOPLE.intersection(traits):
            # Its class or its race has said that it is a person, and its type knows better.
            draft.combatant["traits"] = [each for each in draft.combatant["traits"] if each not in _OF_PEOPLE]
    elif draft.combatant.get("traits") in (None, ["fearless"]):
        draft.add("traits", _traits_by_name(draft))
    if (race := block.find("race")) and _PEOPLE.fullmatch(race.value):
        draft.add("traits", ["person", *({"elf", "dwarf"} & {race.value.lower()})])
    if stated := block.find("alignment") or kind:
        text = stated.value if stated.kind == "alignment" else str(stated).removeprefix("Type ").strip()
        patterns = [*_ALIGNMENTS.items(), *(_BASIC_ALIGNMENTS.items() if draft.game == "basic" else ())]
        draft.add(
            "traits", [trait for trait, pattern in patterns if re.search(pattern, text[:200], re.IGNORECASE)]
        )
    if not draft.is_pathfinder and (wisdom := ability_score(block, "wis")):
        draft.combatant.setdefault("wis", wisdom)
    printed = {ability: ability_score(block, ability) for ability in _SCORE_NAMES}
    if draft.is_pathfinder and any(printed.values()):
        draft.combatant["scores"] = {ability: score for ability, score in printed.items() if score}
    scores = " ".join(f"{each.label} {each.value}" for each in block.fields if each.kind == "scores")
    draft.add("traits", ["mindless"] * bool(re.search(r"\bInt -+(?!\d)", scores)))


def _traits_by_name(draft: Draft) -> list[str]:
    """Only for a monster: a character may be called anything."""
    name = re.split(r" of |\(", str(draft.combatant.get("name", "")))[0]
    words = (
        [singular(word) for word in re.findall(r"[^\W\d]+", name.lower())] if "hd" in draft.combatant else []
    )
    # A shadow mastiff and a ghost crab are alive.
    for word in words if len(words) == 1 else (word for word in words if word not in ("shadow", "ghost")):
        if key_for("undead", word) and not {"bat", "vine", "rose"} & set(words):
            draft.guess("undead", name=word)
            return ["undead"]
    people = {word for word in words[:1] + words[-1:] if _PEOPLE.fullmatch(word)}
    is_a_person = bool(people) and (words[-1] in people or bool(_RANKS.fullmatch(words[-1])))
    return ["person", *sorted({"elf", "dwarf"} & people)] if is_a_person else []


def ability_score(block: Block, ability: str) -> int | None:
    """That of `str`, `int`, `wis` or `cha`, which have no fields of their own in a block."""
    printed = " ".join(str(each)[:200] for each in block.fields if each.kind in _HOLD_SCORES)
    found = re.search(rf"(?i)\b(?:{_SCORE_NAMES[ability]})[:】]? ?(\d{{1,2}})\b", printed)
    return int(found[1]) if found else None


def ability_modifier(block: Block, ability: str) -> int | None:
    """Pathfinder's."""
    score = ability_score(block, ability)
    return None if score is None else score // 2 - 5


def read_ways_of_fighting(block: Block, listing: Listing, draft: Draft) -> None:
    """What matters on a ground: Precise Shot, pounce, and how far it throws rocks."""
    feats = block.find("feats")
    if feats and re.search("(?i)precise shot|精密射撃", feats.value):
        draft.add("traits", ["precise_shot"])
    for ability in listing.named("^(?:pounce|飛びかかり)$"):
        if draft.is_pathfinder and ability.text == ability.name:
            draft.add("traits", ["pounce"])
            listing.strike(ability)
    rocks = [attack for attack in draft.attacks() if re.search("(?i)rock|boulder", attack.get("name", ""))]
    for ability in listing.named("^rock throwing$"):
        if rocks and (feet := re.search(rf"(\d{{2,4}})[ -]?{FEET}", ability.text)):
            listing.strike(ability)
            for attack in rocks:
                attack["range"] = int(feet[1])


def _prints_rapid_shot(draft: Draft) -> bool:
    """A top bonus printed twice, as in `longbow +10/+10`, has the feat's extra shot and penalty already."""
    bonuses = (attack.get("bonus") for attack in draft.attacks() if attack.get("missile") or "rate" in attack)
    return any(isinstance(each, list) and each[1:2] == each[:1] for each in bonuses)


def read_stances(block: Block, listing: Listing, draft: Draft) -> None:
    feats = block.find("feats")
    names = (
        [re.sub(r"(?<=[a-z])[BM]$", "", each) for each in split_outside(feats.value, "[,;]")] if feats else []
    )
    optional = set(_FEATS) - ({"rapid_shot"} if _prints_rapid_shot(draft) else set())
    stances: list[str | Json] = [name for name in dict.fromkeys(names) if key_for("stance", name) in optional]
    for ability in listing.named(r"^(?:sneak attack|backstab|rage$|smite (?:evil|good))"):
        name = next(each for each in _FEATURES if ability.name.lower().startswith(each.lower()))
        extra, times = re.search(r"\+?(\d{1,2}d\d)", ability.text), re.search(r"[x×](\d)", ability.text)
        # A beast's rage is described, and is not the barbarian's.
        if ability.description or any(name in str(each) for each in stances):
            continue
        numbers = {"extra": extra[1]} if extra else {"multiplier": int(times[1])} if times else {}
        stances.append({"name": name, **numbers} if numbers else name)
        listing.strike(ability)
        if name == "Rage" and any(re.search(r"-2 rage", note) for note in draft.notes):
            # The printed numbers are already those of its rage.
            stances.pop()
        elif name.startswith("Smite") and (charisma := ability_modifier(block, "cha")):
            draft.combatant["casting_bonus"] = max(0, charisma)
    for ability in listing.named("^(?:incorporeal|amorphous|ferocity)$"):
        if draft.is_pathfinder and not ability.description:
            draft.add("traits", [ability.name.lower()])
            listing.strike(ability)
    for ability in listing.named("^(?:improved )?evasion$"):
        trait = ability.name.lower().replace(" ", "_")
        draft.add("traits", [trait] if block.find("type") else ["person", trait])
        listing.strike(ability)
    draft.add("stances", stances)
