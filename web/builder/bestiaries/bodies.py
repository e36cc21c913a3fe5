"""What neither pack has a field for: a creature's size, whether it is a person, and what it strikes with."""

import re

from rules_core.encounter.dice import parse_hit_dice
from rules_core.encounter.model import Json
from rules_core.formats.statblocks.weapons import evident_properties


def _any_of(words: str) -> re.Pattern[str]:
    return re.compile(rf"\b(?:{words})\b", re.IGNORECASE)


# The first that fits counts. These are the creatures whose hit dice would mislead, by OSRIC's scale:
# small from 3 feet, medium from 5, large from 7, huge from 20 and gargantuan from 40.
_SIZES = {
    "tiny": _any_of(
        "^bat$|normal (?:bat|rat|hawk)|(?:rat|hawk|weasel), normal|pixie|sprite|brownie|leprechaun|stirge"
        "|imp|quasit|homunculus|pseudodragon|rot grub|parrot|falcon|^owl$|(?:giant|killer) bee|bee, giant"
        "|zoog|drat|^mink$|box turtle|dynamo|will-o.-wisp|gerbalaine|mosquito|advi|candlestick|centipede"
    ),
    "small": _any_of(
        "^goblin|boglin|^hob$|gnome|halfling|dwarf|dwarrow|nixie|cockatrice|wood golem|golem, wood|ferret"
        "|gila|beetle|locust|^eagle$|monkey|dog, normal|fly|frog, giant|ice devil|shocker lizard"
        "|snapping turtle|tree-fox|rakun|alokin|infant|wolverine, normal|crab spider|giant crab$"
        "|cockroach, giant|tick|choker|household|scarecrow, living .small"
    ),
    "gargantuan": _any_of(
        "kraken|purple worm|frost worm|sperm|behir|dragon turtle|giant roc|roc, giant|giant crocodile"
        "|crocodile, giant|graveyard|devouring|geminate|pipe beast|amalgam|tentacled horror|drax"
    ),
    "huge": _any_of(
        "^dragon|(?<!komodo )dragon$|wyvern|hydra(?![)])|caecilia|cyclops|(?:cloud|storm) giant"
        "|giant, (?:storm|mountain)|whale|treant|tyrannosaurus|triceratops|stegosaurus|ankylosaurus|mammoth"
        "|mastodon|elephant|sea serpent|great white shark|sturgeon|large roc|roc, large|large crocodile"
        "|behemoth|bear, long|remorhaz|squid|dreadnought|abomination|crockle|juggernaut|tyrannobeak|linnorm"
        "|dragophant|timber-wolf|air elemental"
    ),
    "medium": _any_of(
        "vampire|spectre|ghost$|mummy|lich|banshee|allip|mohrg|cadaver|draugr|knight|horseman|blade spirit"
        "|succubus|arachnea|eldri|spined devil|satyr|boggart|solar|fairy|ettercap|skeleton|bone golem"
        "|vermin queen|golem, (?:bone|crystal)|living statue|octopeople|barghest|boar, polar|leech"
        "|rabbit prince|xorn|spirit of vengeance|rust monster|invisible stalker|wretchling|grave dancer"
        "|digester|shambler|normal human|phaerim|golem, (?:rope|straw)|hellhound|devil swine|basilisk"
        "|shadow fiend|mimic"
    ),
    "large": _any_of(
        "ogre|bugbear|gnoll|centaur|horse|camel|mule|cattle|unicorn|alicorn|pegasus|hippogriff|hell steed"
        "|gelatinous|gray ooze|grey ooze|shark|ankheg|draco|rhagodessa|scorpion|carcass crawler"
        "|tentacle worm|eagle, giant|bisren|syrinx|grave sentinel|large herd|golem|(?<!, )giant$|^giant,"
        "|elemental|ettin|diabolus|bear, ghost|delver|shield guardian|kelpie|seahorse|pit viper, giant"
        "|deinonychus|cockhorse|crocodile|giant bass|weasel|frogman"
    ),
}
_SIZE_UP_TO_HIT_DICE = ((0, "small"), (4, "medium"), (14, "large"))
_PEOPLES = {"elf": _any_of("^elf"), "dwarf": _any_of("^dwarf"), "gnome": _any_of("^gnome")}
_PEOPLES["halfling"] = _any_of("^halfling")
_HUMANOID = _any_of(
    "aeromi|amarok|anubian|barkling|bisren|boglin|bruhl|brownie|bugbear|canein|cheiropteran|chelonian"
    "|deep one|dryad|dufflepud|dwarrow|faun|fyrenewt|gila|gnoll|goblin|grawl|grimlock|gump|hiveling|hob"
    "|hobgoblin|janni|jotenkin|kobold|leprechaun|lerini|lizard man|locathah|mermaid|nixie|norker|^ogre$|orc"
    "|orog|phaerim|pixie|rakun|red cap|loup|sahuagin|skum|sprite|torok|trobold|tusker|urgoblin|ushac|vermen"
    "|vihm|wug"
)
_HELD = _any_of(
    r"weapon|club|dagger|mace|spear|trident|scythe|battleaxe|lance|whip|pick|crossbow|net|sword|fork"
)
_POLE_ARMS = _any_of("spear|trident|lance")
_THROWN = _any_of("rock|boulder")
_FROM_THE_FARTHEST_THROW = 200


def describe_body(creature: Json) -> None:
    """Give it a size unless it has one, and the trait by which spells know a person."""
    name, hit_dice = creature["name"], parse_hit_dice(creature["hd"]).count
    sizes = [size for size, pattern in _SIZES.items() if pattern.search(name)]
    sizes += [size for most, size in _SIZE_UP_TO_HIT_DICE if hit_dice <= most]
    creature.setdefault("size", next(iter(sizes), "huge"))
    peoples = [trait for trait, pattern in _PEOPLES.items() if pattern.search(name)]
    traits = creature.get("traits", [])
    if peoples or (_HUMANOID.search(name) and "person" not in traits):
        creature["traits"] = traits + (peoples or ["person"])


def new_attack(name: str, count: int, dice: str) -> Json:
    """Whatever is not held or thrown is part of the body, so that it never counts as a second weapon."""
    attack: Json = (
        {"name": name} | ({"count": count} if count > 1 else {}) | ({"damage": dice} if dice else {})
    )
    if _THROWN.search(name):
        attack |= {"thrown": True, "range": _FROM_THE_FARTHEST_THROW}
    elif not _HELD.search(name):
        attack["natural"] = "primary"
    elif _POLE_ARMS.search(name):
        attack["reach"] = True
    if properties := evident_properties(name):
        attack["properties"] = properties
    return attack


def attacks_of(creature: Json) -> list[Json]:
    """Those of its alternatives too."""
    return [
        attack for holder in (creature, *creature.get("alternatives", [])) for attack in holder["attacks"]
    ]
