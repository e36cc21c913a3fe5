"""Immunities, resistances, weaknesses, the weapons that it takes to harm it, and regeneration."""

import re
from collections.abc import Callable, Iterable
from functools import partial

from rules_core.encounter.dice import parse_hit_dice
from rules_core.encounter.kinds import DAMAGE_TYPES, WEAPON_DAMAGE
from rules_core.encounter.known.names import hazard_key, key_for
from rules_core.encounter.tables import thac0_for
from rules_core.errors import shown
from rules_core.formats.drafts import Draft
from rules_core.formats.nouns import NUMBER, number_of
from rules_core.formats.statblocks.abilities.listing import Ability, Listing
from rules_core.formats.statblocks.blocks import LONGEST_VALUE, Block
from rules_core.formats.statblocks.text import masked, split_outside

_KINDS = (*DAMAGE_TYPES, *WEAPON_DAMAGE)
_LIVING = "paralysis poison sleep stun"
# What a word of a list stands for, in words that the encounter reader knows.
_HAZARDS = {
    pattern: words.split()
    for pattern, words in {
        "fire|heat|flame": "fire",
        "cold|frost|ice": "cold",
        "electric(?:ity|al)?|lightning": "electricity",
        "acid": "acid",
        "sonic": "sonic",
        "force": "force",
        "poison|venom": "poison",
        "negative(?: energy)?": "negative",
        "positive(?: energy)?": "positive",
        "blunt|bludgeoning|crushing": "bludgeoning",
        "piercing": "piercing",
        "slashing|cutting": "slashing",
        "edged|sharp": "slashing piercing",
        "weapon damage": "bludgeoning piercing slashing",
        "sleep": "sleep",
        "paraly[sz](?:is|ation)|hold": "paralysis",
        "charm": "charm",
        "mind(?:[- ](?:affecting|altering|reading|control|influencing))?|mental": "mind",
        "fear": "fear",
        "disease": "disease",
        "death": "death",
        "(?:energy|level) drain": "drain",
        "ability (?:damage|drain)": "ability damage",
        "petrifi?c?a(?:c?tion)": "petrification",
        "stun(?:ning)?": "stun",
        "gaze": "gaze",
        "blind(?:ness)?": "blindness",
        "confusion": "confusion",
        "fatigue": "fatigue",
        "nausea": "nausea",
        "trip(?:ping)?": "trip",
        "grappl(?:e|ing)": "grapple",
        "critical(?: hit)?": "critical",
        "precision|sneak attack": "precision",
        "(?:elemental|ooze) traits": f"{_LIVING} critical precision",
        "plant traits": f"mind {_LIVING}",
    }.items()
}
_HAZARD = re.compile(
    r"(?:(?:all|any|magic(?:al)?) )?(?:" + "|".join(f"({each})" for each in _HAZARDS) + ")s?"
    r"(?:[- ](?:based|effects?|spells?|attacks?|damage|magic|weapons?))*(?: \(e\.g\.[^()]*\))?",
    re.IGNORECASE,
)
_OF_A_CONDITION = re.compile(r"^(?:the|being) | (?:conditions?|effects?)$")
_PLAIN_WEAPONS = r"(?:non-? ?magic(?:al)?|normal|mundane|ordinary) (?:weapons?|attacks|damage)"
_ARMS = (
    r"(?:(?:\+\d|magic(?:al)?|enchanted|silver(?:ed)?|cold[- ](?:wrought )?iron)(?: or better|\+)?"
    r"(?: weapons?| attacks)?(?: or better)?(?:,? or |,? and |, |/)?){1,4}"
)
_HARMED = "(?:hit|harmed|hurt|struck|damaged)"
_HARMED_BY = re.compile(
    rf"(?:(?:can )?only (?:be )?{_HARMED}|(?:can be )?{_HARMED} only) (?:by|with) (?:an? )?({_ARMS})"
    rf"|(?:(?:needs?|requires?) (?:an? )?)?((?=\S+ (?:or|weapon)|[ms]){_ARMS}) "
    r"(?:(?:is |are )?(?:needed|required) )?to (?:hit|harm|damage)(?: it| them)?"
    rf"|(?:immune to|immunity to|unharmed by|unaffected by) {_PLAIN_WEAPONS}"
    rf"|(?:needs?|requires?) (?:an? )?({_ARMS})(?<=weapon)s?",
    re.IGNORECASE,
)
_PROOF_AGAINST_WEAPONS = re.compile(
    r"Immune to (?:Non-(Silver|Iron) )?Mundane(?: \+1)?(?: and \+(\d))?(?: Non-(Silver))? Weapons"
    r"( and Resistant to All Weapons)?"
)
_SUBJECT = re.compile(
    r"(?:^|(?<=\. ))[\w' -]{1,40}? (?:(?:is|are) (?:completely |also )?immune to"
    r"|(?:cannot be|is not) affected by)"
    r" (?:the effects of (?:all )?)?"
)
"""`Bog imps are immune to`, which opens a sentence about a defence."""
_TRAIT = re.compile(
    r"(?:^|(?<=[,;] )|(?<=immune ))(un-?dead|construct)(?: traits| immunities)?(?=[,;.]|$)", re.IGNORECASE
)
_SPELL_RESISTANCE = re.compile(
    r"\b(?:(?:SR|MR|(?:spell|magic) resistan(?:ce|t)):? \(?(\d{1,3})\b( ?%)?\)?|"
    r"(\d{1,3}) ?% (?:magic resistan(?:ce|t)|MR))",
    re.IGNORECASE,
)
_REGENERATES = re.compile(
    r"\b(?:regen\w*\.?|heals?|regain(?:s|ing)|recovering)(?:(?: damage)? at a rate)?(?: of)?:? "
    r"\(?(\d{1,2}) ?(?:hp|hit points?|points?)? ?"
    r"(?:(?:/|per |a |each )(?:combat )?r(?:ou)?n?d?\b\.?)\)?"
    r"|\bregeneration \((\d{1,2})(?: ?hp)?\)",
    re.IGNORECASE,
)
_WAITS = re.compile(rf"\b({NUMBER}) (?:melee )?rounds (?:after|of combat)\b", re.IGNORECASE)
# "All attacks except cold or fire" lists what does harm it.
_ONLY_SOMETIMES = re.compile(r"\b(?:except|but|other than|save|unless|while|when|if)\b", re.IGNORECASE)
_ITEMS = r"((?:\([^()]*\)|[^;.()])+)"
# A list of defences is about the creature itself only at the start of a clause.
_ITSELF = r"(?:^|(?<=[,;.:] )|(?<=\band ))(?:(?:it|they|he|she) (?:is|are) |(?:it|they) |is |are )?(?:also )?"


def read_regeneration(block: Block, draft: Draft) -> None:
    for kind in ("regeneration", "fast_healing"):
        field = block.find(kind)
        found = (
            re.match(r"(\d{1,3})\b(?: ?hp)?(?: ?(?:/|per )r(?:ou)?n?d\b)?", field.value) if field else None
        )
        if not field or not found:
            continue
        block.take(kind)
        draft.used(found[0])
        if int(found[1]):
            draft.combatant["regeneration"] = draft.combatant.get("regeneration", 0) + int(found[1])
        if kind == "fast_healing" and int(found[1]):
            draft.guess("fast_healing", hp=found[1])
        rest = field.value[found.end() :].strip(" ,;.")
        bracket = re.match(r"\(([^()]*)\)", rest)
        if bracket and kind == "regeneration":
            draft.keep(field.label, field.value)
            others = _take_items(
                bracket[1], _KINDS, lambda kinds: draft.add("regeneration_stopped_by", kinds)
            )
            if others:
                draft.guess("not_stopped", text=others)
                draft.mark_unplayed(f"regeneration ({shown(others)})")
            rest = rest[bracket.end() :].strip(" ,;.")
        block.add_special(rest if not bracket or kind == "regeneration" else f"only {rest.strip('()')}")


def read_defences(listing: Listing, draft: Draft) -> None:
    for listed in listing.lists:
        listed.value = _take_defences(
            listed.value, draft, is_a_list=listed.label.lower().startswith(("immun", "完全"))
        )
    for each in listing.prose:
        before = repr(draft.combatant)
        left = _take_defences(each.value[:LONGEST_VALUE], draft)
        if repr(draft.combatant) != before:
            draft.guess("described", name=shown(each.value))
            draft.keep_first("", each.value)
            each.value = re.sub(r"^[\w ]{1,30}:", "", left) + each.value[LONGEST_VALUE:]
    played = []
    for ability in listing.described:
        if re.fullmatch(r"(?i)undead|undeath|construct", ability.name):
            draft.add("traits", [ability.name.lower().replace("undeath", "undead")])
            played.append(ability)
        elif not draft.is_pathfinder and _read_heading(ability, draft):
            played.append(ability)
        elif not ability.name or re.search(r"(?i)immun|resist|regenerat|vulnerab", ability.name):
            text = re.sub(
                r"(?i)\bgains (\d) ?(?:hp|hit points?) at the start of each round",
                r"heals \1 a round",
                ability.description,
            )
            left = _take_defences(text if draft.is_pathfinder else _SUBJECT.sub("immune to ", text), draft)
            played += [] if re.search(r"\w", left) else [ability]
    listing.described = [each for each in listing.described if each not in played]
    listing.part()
    if "regeneration" in draft.combatant:
        for ability in listing.named("^(?:effect of )?regenerat"):
            listing.strike(ability)
            _read_what_stops_it(ability.whole, draft)


def _read_heading(ability: Ability, draft: Draft) -> bool:
    """OSRIC 3.0 says a common ability in its heading, and only spells it out in the text."""
    if found := _PROOF_AGAINST_WEAPONS.fullmatch(ability.name):
        metal = {"Silver": "silver", "Iron": "cold iron"}.get(found[1] or found[3] or "")
        plus = f"+{int(found[2]) + 1}" if found[2] else "magic"
        draft.combatant["harmed_by"] = f"{metal} or {plus}" if metal else plus
        if found[4]:
            _halve(WEAPON_DAMAGE, draft)
            return True
    elif found := re.fullmatch(r"Resistant to (?:Weapons|(\w+)(?: and (\w+))? Damage)", ability.name):
        kinds = [each.lower() for each in found.groups() if each] or WEAPON_DAMAGE
        is_plain = set(kinds) <= set(_KINDS) and "only half damage" in ability.description
        _halve(kinds if is_plain else (), draft)
        return is_plain
    elif found := re.fullmatch(r"Attacks as (\d{1,2}) ?HD", ability.name):
        draft.combatant["thac0"] = thac0_for(parse_hit_dice(found[1]))
    elif found := re.fullmatch(r"Magic Resistance (\d{1,3})%", ability.name):
        draft.combatant["magic_resistance"] = int(found[1])
    elif found := re.fullmatch(r"Immun(?:e|ity)(?: to)? (Fire|Cold|Electricity|Acid)", ability.name):
        draft.add("immune", [found[1].lower()])
    elif found := re.match(r"Vulnerab\w+ to (Fire|Cold)\. [^.]*(?:50%|half again)", ability.whole):
        draft.add("vulnerable", [found[1].lower()])
    elif ability.name == "Turned as Undead" and (found := re.search(r"type (\d\d?)\b", ability.description)):
        draft.combatant["undead_type"] = int(found[1])
    # A further sentence may be an exception.
    return bool(found) and ability.description.count(". ") == 0


def _halve(kinds: Iterable[str], draft: Draft) -> None:
    for kind in kinds:
        draft.combatant.setdefault("resist", {})[kind] = "half"


def _take_defences(text: str, draft: Draft, is_a_list: bool = False) -> str:
    """Read the defences in the text, and return it without them."""
    creature = draft.combatant

    def resistance(found: re.Match[str]) -> str:
        is_a_chance = found[2] or found[3] or re.match("(?i)m", found[0])
        creature["magic_resistance" if is_a_chance else "spell_resistance"] = int(found[1] or found[3])
        return ""

    def harmed_by(found: re.Match[str]) -> str:
        arms = re.findall(
            r"(?i)\+\d|magic|enchanted|silver|iron", found[1] or found[2] or found[3] or "magic"
        )
        words = [{"enchanted": "magic", "iron": "cold iron"}.get(each.lower(), each.lower()) for each in arms]
        has_plus = any(word.startswith("+") for word in words)
        creature["harmed_by"] = " or ".join(
            dict.fromkeys(word for word in words if word != "magic" or not has_plus)
        )
        return ""

    def trait(found: re.Match[str]) -> str:
        draft.add("traits", [found[1].lower().replace("-", "")])
        return ""

    def regenerates(found: re.Match[str]) -> str:
        if "regeneration" not in creature:
            creature["regeneration"] = int(found[1] or found[2])
            if wait := _WAITS.search(found.string):
                creature["regeneration_from"] = number_of(wait[1]) + 1
            else:
                draft.guess("regeneration", hp=creature["regeneration"])
            _read_what_stops_it(found.string, draft)
        return ""

    def resist(kinds: list[str], points: int | str = "half") -> None:
        creature["resist"] = (
            creature["resist"] if isinstance(creature.get("resist"), dict) else {}
        ) | dict.fromkeys(kinds, points)

    def by_points(found: re.Match[str]) -> str:
        left = []
        for item in split_outside(found[1], r",|(?<=\d) and\b"):
            points = re.fullmatch(r"(?:and )?(\D+?) ?(\d{1,3})", item)
            if not points or _take_items(points[1], _KINDS, partial(resist, points=int(points[2]))):
                left.append(item)
        return ", ".join(f"resist {item}" if re.search(r"\d$", item) else item for item in left)

    def listed(trigger: str, among: tuple[str, ...] | None, use: Callable[[list[str]], None]) -> None:
        def replace(found: re.Match[str]) -> str:
            left = _take_items(
                found[2], among, use, found[1] if is_a_list or among is None else "", is_a_list
            )
            return found[0] if left == found[2].strip(" ,") else left

        nonlocal text
        text = re.sub(rf"(?i){_ITSELF}({trigger}):? {_ITEMS}", replace, text)

    text = re.sub(r"(?i)^weakness(?:es)? ", "", text)
    for pattern, read in (
        (_SPELL_RESISTANCE, resistance),
        (_HARMED_BY, harmed_by),
        (_REGENERATES, regenerates),
    ):
        text = pattern.sub(read, text)
    text = _TRAIT.sub(trait, text)
    text = re.sub(rf"(?i)\bresist(?:ance)?(?: to)? (?=[^\d;.()]+\d){_ITEMS}", by_points, text)
    text = re.sub(r"(?i)(?:^|(?<=[,;] ))(\w+) (immunity|vulnerability)\b(?! to|:)", r"\2 to \1;", text)
    listed(
        r"(?:immun(?:e|ity|ities)(?: to)?|un(?:harmed|affected) by|not affected by)",
        None,
        lambda words: draft.add("immune", words),
    )
    listed(r"(?:takes? |suffers? )?(?:only )?(?:half|1/2) (?:damage |dmg )?from", _KINDS, resist)
    listed(r"vulnerab(?:le|ility|ilities)(?: to)?", _KINDS, lambda kinds: draft.add("vulnerable", kinds))
    return re.sub(r"(?i)^immune(?=[ ,;]*$)", "", text)


def _take_items(
    text: str,
    among: tuple[str, ...] | None,
    use: Callable[[list[str]], None],
    trigger: str = "",
    is_whole: bool = True,
) -> str:
    """Pass on the hazards that the text lists, and return what is left.

    Unless it `is_whole`, the list ends at a word that is not known, if no "and" shows that it goes on.
    """
    if _ONLY_SOMETIMES.search(masked(text)):
        return text.strip(" ,")
    left: list[str] = []
    ends = max([0, *(found.end() for found in re.finditer(r"\b(?:and|or)\b", text))])
    at, has_ended = 0, False
    for item in split_outside(text, r"[,/&]|\b(?:and|or)\b"):
        at = text.index(item, at)
        found = None if has_ended else _HAZARD.fullmatch(item)
        words = list(_HAZARDS.values())[(found.lastindex or 1) - 1] if found else []
        if not (words or has_ended) and (condition := key_for("condition", _OF_A_CONDITION.sub("", item))):
            words = [condition]
        if not item.isascii() and (key := hazard_key(bare := item.strip("[]効果 "))) != bare:
            words = [key]
        if words and (among is None or set(words) <= set(among)):
            use(words)
            continue
        has_ended = has_ended or not (is_whole or at <= ends + 1)
        left.append(item if has_ended else f"{trigger} {item}".strip())
    return ", ".join(left)


def _read_what_stops_it(text: str, draft: Draft) -> None:
    kinds = [kind for kind in ("fire", "acid") if re.search(rf"(?i)\b{kind}\b", text)]
    is_an_exception = re.search(r"(?i)except|unless|cannot|can't|\bnot\b|only|stop|prevent", text)
    if kinds and is_an_exception and "regeneration_stopped_by" not in draft.combatant:
        draft.combatant["regeneration_stopped_by"] = kinds
