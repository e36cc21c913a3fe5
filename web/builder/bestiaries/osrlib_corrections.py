"""The abilities of osrlib's monsters that it gives only as prose, and that only one or two of them have."""

from .casters import CLASSIC_CASTERS
from .corrections import correct, missile, on_hit
from .effects import (
    aura,
    charm,
    condition,
    damage,
    death_after,
    gripped,
    over_an_area,
    poison,
    power,
    save,
    stench,
    turns,
)

CORRECTIONS = (
    *CLASSIC_CASTERS,
    correct("Berserker", {"*": on_hit(bonus=2)}, minor="its +2 is only against humanoids"),
    correct("Bronze Golem", {"fist": on_hit(extra="1d10", extra_type="fire")}, missing="flaming blood"),
    correct("Bull Shark", {"ram": on_hit(save("paralysis", condition("dazed", 3)))}),
    correct(
        "Cave Locust",
        {"spit": on_hit(poison(condition("nauseated", turns(1))), touch=True)},
        minor="its spit hits AC 9",
    ),
    correct("Centipede, Giant", {"bite": on_hit(poison(condition("nauseated", 10 * 24 * 60)))}),
    correct("Chimera", minor="its other attacks in the round that it breathes"),
    correct("Cyclops", {"*": on_hit(bonus=-2)}),
    correct("Devil Swine", powers=[power("charm", charm(-2), only=["person"], uses=3)]),
    correct("Dryad", powers=[power("charm", charm(-2))]),
    correct("Earth Elemental*", {"*": on_hit(extra="1d8")}),
    correct("Giant Rattler", minor="its second bite comes last"),
    correct("Giant Sturgeon", minor="paralysis of those that it swallows"),
    correct("Giant Vampire Bat", {"bite": on_hit(save("paralysis", condition("unconscious", "1d10")))}),
    correct("Gold Dragon", minor="breathing gas"),
    correct(
        "Green Slime", {"touch": on_hit(death_after("1d4+6", "covered in slime"))}, minor="dissolving armour"
    ),
    correct("Grey Ooze|Ochre Jelly", {"touch": on_hit(holds=True)}, minor="dissolving armour"),
    correct("Harpy", save_bonus=2, powers=[aura("song", None, charm())]),
    correct("Horned Chameleon", {"tail": on_hit(condition("dazed", 1))}),
    correct(
        "Insect Swarm*",
        {"swarm": on_hit(never_misses=True)},
        harmed_by="fire or cold",
        minor="stinging all who are in it; warding it off",
    ),
    correct("Killer Bee", {"sting": on_hit(poison(), condition("stinger lodged", each_round=[damage("1")]))}),
    correct("Manticore", {"tail spike": missile(180)}, minor="24 spikes in all"),
    correct("Medusa", minor="+2 against spells"),
    correct("Mummy", powers=[aura("terror", None, save("paralysis", condition("paralysed", 1)))]),
    correct("Nixie", missing="a charm by ten together"),
    correct("Normal Bat", {"*": on_hit({"note": "Ten bats together confuse their victim."})}),
    correct("Octopus, Giant", {"tentacle": on_hit()}, missing="constriction"),
    correct("Squid, Giant", {"*": on_hit()}, missing="constriction"),
    correct("Oil Beetle", {"oil spray": on_hit(condition("blistered", 24 * 60, hit=-2))}),
    correct("Pit Viper", init=10),
    correct(
        "Pixie", stances=[{"name": "unseen", "ac": 2, "on": True}], minor="no attack on it in the first round"
    ),
    correct("Purple Worm|Sperm Whale", missing="swallowing"),
    correct("Rock Python", {"bite": on_hit(gripped("constricted", "2d4"))}),
    correct("Sea Snake", {"bite": on_hit(poison(death_after(turns("1d4+3"))))}),
    correct(
        "Shrew, Giant",
        powers=[aura("ferocity", 10, save("death", condition("frightened"), max_hit_dice=3, tags=["fear"]))],
        minor="winning its first initiative",
    ),
    correct("Sprite", missing="a curse by five together"),
    correct("Spitting Cobra", {"spit": on_hit(poison(condition("blinded")))}),
    correct(
        "Tarantella",
        {"bite": on_hit(poison(condition("dancing", turns("2d6"), hit=-4, ac=-4)))},
        minor="collapsing after five turns",
    ),
    correct("Troglodyte", powers=[stench(10, hit=-2) | {"only": ["person"]}]),
    correct("Troll", minor="rising 2d6 rounds after it falls, played as when above 0"),
    correct("Warp Beast", save_bonus=2, stances=[{"name": "displacement", "ac": 2, "on": True}]),
    correct("Wereboar", minor="raging in human form"),
    correct("Wood Golem", init=-1),
    correct(
        "Yellow Mould",
        powers=[over_an_area("spores", "cone", 10, damage("1d6"), save("death", death_after(6, "choking")))],
        minor="releasing spores only half the times that it is touched",
    ),
    correct("Wraith", traits=["half_from_plain_weapons"]),
    correct("Zombie", init=-10),
)
