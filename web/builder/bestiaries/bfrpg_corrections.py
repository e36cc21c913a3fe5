"""What Basic Fantasy's core rules say of each creature, beyond the wordings that `bfrpg_prose` reads."""

from .corrections import DOUBLE, HALF_FROM_EDGES, HOLDS, PLAIN, SLEEP_AND_CHARM, correct, missile, on_hit
from .effects import (
    DEATH,
    RARE_DISEASE,
    aura,
    breath,
    charm,
    condition,
    damage,
    death_after,
    fear,
    gaze,
    gripped,
    over_an_area,
    petrification,
    poison,
    power,
    save,
    save_for_half,
    stench,
    turns,
)

_HALF_FROM_WEAPONS = dict.fromkeys(("bludgeoning", "piercing", "slashing"), "half")
_DANCE = poison(condition("dancing", "2d10", hit=-4, saves=-4, each_round=[save("death", damage("1d4"))]))

CORE = (
    # The cells and the usual wordings say all that there is to say of these.
    correct(
        "Cockatrice|Gargoyle|Ghoul|Spectre|Wight|Wraith|Scorpion, Giant|Snake, Pit Viper*|Snake, Sea"
        "|Spider, Giant Crab|Lycanthrope, Were[bwt]*|Lycanthrope, Wererat|Doppleganger|Treant|Giant, Cloud"
        "|Jelly, Glass*|Golem, Amber|Golem, Bone|Golem, Clay|Golem, Flesh|Shrieker*|Living Statue, Stone"
    ),
    correct("Lycanthrope*", minor="lycanthropy"),
    correct("Alicorn|Unicorn", {"horn": on_hit(bonus=3, properties=["piercing", "+3"])}),
    correct("Basilisk*|Medusa", powers=[gaze(petrification())], minor="averted eyes and mirrors"),
    correct("Bat", cells=("none", "none"), missing="confusion by ten bats together"),
    correct("Bear*", minor="one more round at 0 hit points"),
    correct("Bee, Giant", minor="dying once it has stung"),
    correct(
        "Beetle, Giant Bombardier",
        cells=("1 bite", "1d6"),
        powers=[
            over_an_area("spray", "cone", 10, save_for_half("death", "2d6"), uses=5, recharge=2, targets=2)
        ],
    ),
    correct(
        "Beetle, Giant Oil",
        {"spray": on_hit(condition("blistered", 24 * 60, hit=-2, spares=["undead", "construct"]))},
        cells=("1 bite, 1 spray", "2d4 bite, blisters spray"),
    ),
    correct("Blink Dog*", missing="blinking away from attacks, and attacking from behind"),
    correct("Blood Rose", {"*": HOLDS}, cells=("1 cane", "1d6"), missing="befuddling fragrance; more canes"),
    correct(
        "Caecilia, Giant",
        {"bite": on_hit(gripped("swallowed", "1d8"), needs_roll=19)},
        cells=("1 bite", "1d8"),
    ),
    correct(
        "Cave Locust, Giant",
        cells=("1 bite or 1 bump", "1d2 bite, 1d4 bump"),
        powers=[power("spit", poison(condition("nauseated", "3d6")), to_hit=0, uses=1, range=10)],
        tactics="weapons",
    ),
    correct("Centipede, Giant", {"bite": on_hit(poison(modifier=2))}),
    correct(
        "Chimera",
        cells=("2 claws, 2 bites, 1 horns", "1d4 claw, 2d4 bite, 1d8 horns"),
        powers=[breath("cone", 50, "3d6")],
        minor="the kind of its breath; its other attacks in the round that it breathes",
    ),
    correct("Deceiver*Common", cells=("2 snake fangs, 1 bite", "1d6 fang, 1d8 bite")),
    correct("Deceiver*Greater", cells=("2 snake fangs, 1 bite", "1d6 + poison fang, 2d6 bite")),
    correct(
        "Deceiver*|Fell Manticore",
        stances=[{"name": "deceiving image", "ac": 2, "on": True}],
        minor="the first attack on it misses",
    ),
    correct("Djinni", cells=("1 fist", "2d8"), resist={"cold": "half"}, missing="whirlwind; illusions"),
    correct("Dog, Normal", {"bite": HOLDS}, minor="breaking free"),
    correct("Dog, Riding", {"bite": HOLDS}, minor="breaking free; 1d4, not 1d4+1, while it holds"),
    correct(
        "Dragon, *(*|Dracomander*",
        minor="spells; claws and tail in the round that it breathes; its tail strikes only behind",
    ),
    correct(
        "Dragon, Cloud",
        powers=[breath("cone", 90, "11d8", uses=11, recharge=1)],
        missing="the kind of its breath, and its immunity to that",
        minor="spells",
    ),
    correct("Dragon, Desert*", resist={"electricity": "half"}),
    correct("Dragon, Forest*|Dragon Turtle|Linnorm", immune=["poison"]),
    correct("Dragon, Ice (*", resist={"cold": "half"}),
    correct("Dragon, Mountain*|Efreeti", resist={"fire": "half"}),
    correct(
        "Dragon, Desert*|Dragon, Ice (*|Dragon, Mountain*|Dragon, Sea*|Djinni|Efreeti",
        minor="immunity to its element when that is not magical",
    ),
    correct("Dragon, Swamp*", immune=["acid"]),
    correct("Dryad", powers=[power("charm", charm(), only=["person"], uses=1)]),
    correct("Efreeti", missing="pillar of fire; illusions"),
    correct("Elemental*", {"*": on_hit(properties=["magic"])}),
    correct("Elemental, Air*", minor="knocking down small foes; 1d8 more against flyers"),
    correct("Elemental, Earth*", {"*": on_hit(extra="1d8")}, vulnerable=["fire"], minor=DOUBLE),
    correct(
        "Elemental, Cold*",
        {"*": on_hit(type="cold")},
        immune=["cold"],
        vulnerable=["fire"],
        powers=[aura("cold", 5, damage("1d6", "cold"))],
        minor=f"{DOUBLE}; 1d8 more against the hot or liquid",
    ),
    correct(
        "Elemental, Fire*", {"*": on_hit(type="fire")}, immune=["fire"], minor="1d8 more against the icy"
    ),
    correct(
        "Elemental, Lightning*",
        {"*": on_hit(type="electricity")},
        immune=["electricity"],
        minor="thunderclap; 1d8 more against those off the ground",
    ),
    correct(
        "Elemental, Metal*",
        vulnerable=["electricity"],
        missing="ignoring metal armour, and 1d8 more against those in it",
        minor=DOUBLE,
    ),
    correct("Elemental, Water*", minor="1d8 more against those in water"),
    correct(
        "Elemental, Wood*",
        vulnerable=["fire", "electricity"],
        missing="1d8 more against those who touch wood",
        minor=DOUBLE,
    ),
    correct("Elephant, A*|Mammoth|Mastodon", missing="no more than two of its attacks on one man-sized foe"),
    correct("Dinosaur, Stegosaurus", minor="tail and bite must go to different foes"),
    correct("Fish, *Barracuda", init=2),
    correct("Fish, Giant Bass", minor="swallowing a dwarf or smaller on a 20"),
    correct(
        "Fish, Giant Catfish",
        {"fin": on_hit(poison(condition("poisoned", "3d10", hit=-1, saves=-1)))},
        missing="only one of its attacks on any one foe",
        minor="further stings adding up",
    ),
    correct("Frog, Giant", {"*": PLAIN}, cells=("1 bite", "1d4+1"), missing="its tongue; swallowing"),
    correct("Ghast", {"*": PLAIN}, powers=[aura("stench", 10, poison(condition("retching", "2d6", hit=-2)))]),
    correct(
        "Ghost",
        {"*": PLAIN},
        powers=[aura("terror", None, fear("2d6"))],
        missing="its draining touch; possession; telekinesis",
    ),
    correct("Giant, Cyclops", {"rock": on_hit(bonus=-2)}, minor="a curse once a year"),
    correct("Giant, Fire|Salamander, Flame|Dracomander, Flame|Skeleton, Pitch", immune=["fire"]),
    correct("Giant, Frost|Salamander, Frost|Dracomander, Frost|Tymera|Wolf, Winter", immune=["cold"]),
    correct("Salamander, Lightning|Dracomander, Lightning|Thunderbird", immune=["electricity"]),
    correct("Giant, Mountain", {"thrown rock": on_hit(range=240)}),
    correct("Giant, Stone", {"thrown rock": on_hit(range=300)}),
    correct(
        "Giant, Storm",
        cells=("1 giant weapon", "8d6"),
        resist={"electricity": "half"},
        powers=[
            over_an_area(
                "thunderbolt", "line", 60, save_for_half("spells", "15d6", "electricity"), recharge=4
            )
        ],
    ),
    correct("Golem, Amber|Golem, Flesh", immune=["electricity"], minor="healing by lightning"),
    correct("Golem, Flesh", minor="being slowed by fire or cold"),
    correct("Golem, Clay", minor="wounds that resist healing"),
    correct(
        "Golem, Bronze",
        {"fist": on_hit(extra="1d10", extra_type="fire")},
        cells=("1 fist", "3d10"),
        missing="molten metal that sprays whoever hits it",
    ),
    correct(
        "Golem, Iron",
        {"strike": PLAIN},
        immune=["fire"],
        powers=[
            over_an_area("breath", "cone", 10, save("breath", DEATH, tags=["poison"]), targets=2, uses=3)
        ],
        minor="healing by fire; being slowed by lightning",
    ),
    correct(
        "Golem, Stone",
        cells=("1 strike", "3d8"),
        powers=[power("slowing", save("spells", condition("slowed", "2d6")), range=10, recharge=1)],
    ),
    correct("Golem, Wood|Scarecrow, Living*", init=-1, minor="1 more on each die of fire"),
    correct("Gorgon", powers=[over_an_area("breath", "line", 60, petrification(), uses=8, recharge=1)]),
    correct(
        "Hangman Tree",
        {"*": on_hit(gripped("strangled", "1d6"))},
        cells=("4 limbs", "1d6"),
        minor="strangling adds up for each limb",
    ),
    correct("Harpy", powers=[aura("song", 300, charm())]),
    correct("Hellhound", powers=[breath("cone", 10, "3d6", "fire", uses=3, recharge="1d3", targets=2)]),
    correct("Hydra", minor="striking off its heads"),
    correct(
        "Insect Swarm",
        {"swarm": on_hit(never_misses=True)},
        harmed_by="fire",
        minor="stinging all who are in it; warding it off",
    ),
    correct(
        "Invisible Stalker|Pixie|Phantom Fungus|Brownie", stances=[{"name": "unseen", "ac": 4, "on": True}]
    ),
    correct(
        "Ironbane|Rust Monster", {"*": on_hit({"note": "Metal that it touches rusts away."})}, missing="rust"
    ),
    correct(
        "Jelly, Black*", immune=["cold", "electricity"], harmed_by="fire", missing="splitting when struck"
    ),
    correct(
        "Ochre Jelly",
        immune=["electricity", "acid"],
        harmed_by="fire or cold",
        missing="splitting when struck",
    ),
    correct("Jelly, Gray*", {"*": HOLDS}, minor="dissolving armour and weapons"),
    correct(
        "Jelly, Green*",
        {"*": on_hit(death_after("1d4+6", "covered in slime"))},
        harmed_by="fire or cold",
        minor="scraping it off",
    ),
    correct("Living Statue, Iron", minor="weapons that stick in it"),
    correct(
        "Lizard, Giant Horned Chameleon", {"*": HOLDS}, cells=("1 bite", "2d6"), minor="its tongue's reach"
    ),
    correct("Lizard, Giant Draco", minor="it only glides"),
    correct("Lizard Man, Subterranean", powers=[stench(10, hit=-2)]),
    correct("Lizard, Monitor, Giant", {"bite": on_hit(poison(modifier=2))}),
    correct(
        "Lizard, Monitor, Huge",
        {"bite": on_hit(poison(condition("poisoned", "2d4", each_round=[damage("1d6")]), modifier=2))},
    ),
    correct(
        "Lizard, Monitor, Large",
        {"bite": on_hit(poison(condition("poisoned", turns("2d4")), modifier=2))},
        missing="1d6 each turn from its venom",
    ),
    correct(
        "Manticore",
        {"spike": missile(180)},
        cells=("2 claws, 1 bite or 4 spikes", "1d4 claw, 2d4 bite, 1d6 spike"),
        minor="1d8 spikes, played as 4, of 24 in all",
    ),
    correct("Lycanthrope, Werewolf", cells=("1 bite or 1 weapon", "2d4 bite, 1d6 weapon")),
    correct("Medusa", {"snakebite": on_hit(poison(death_after(turns(1))))}),
    correct("Mermaid", missing="its song"),
    correct(
        "Mummy",
        {"touch": on_hit(condition("diseased"))},
        resist=_HALF_FROM_WEAPONS,
        vulnerable=["fire"],
        minor=f"{DOUBLE}; rot that stops healing",
    ),
    correct("Nixie", missing="a charm by ten together"),
    correct("Octopus, Giant|Squid*", minor="biting only after two tentacles hit; dragging under"),
    correct("Purple Worm", {"bite": on_hit(gripped("swallowed", "3d6"), needs_roll=19)}),
    correct("Rat, Giant|Bat, Giant Flying Fox|Rat Dog", {"bite": on_hit(RARE_DISEASE)}),
    correct("Rat, Normal", {"*": on_hit(RARE_DISEASE)}, missing="one attack for a whole pack"),
    correct("Rhagodessa, Giant", {"*": HOLDS}, cells=("1 bite", "2d8"), missing="grabbing before it bites"),
    correct("Roc, *", minor="carrying off"),
    correct("Rock Baboon", cells=("1 club, 1 bite or 1 fist, 1 bite", "1d6 club, 1d4 fist, 1d4 bite")),
    correct("Rot Grub", {"*": on_hit(death_after(turns("1d3"), "infested"))}, minor="cutting it out"),
    correct(
        "Salamander, Sand",
        {"bite": on_hit(petrification())},
        cells=("1 bite", "1d6"),
        immune=["piercing"],
        resist={"slashing": "half"},
        missing="turning the floor to sand",
    ),
    correct("Scorpion, Giant", minor="+2 to sting once a claw hits"),
    correct(
        "Shadow",
        {"touch": on_hit({"ability": "str", "points": 1}, type="cold")},
        immune=SLEEP_AND_CHARM,
        minor="collapse at Strength 2",
    ),
    correct("Shrew, Giant, Venomous|Snake, Giant Two-Headed", {"bite": on_hit(poison())}),
    correct("Snake, Giant Two-Headed|Spider, Giant Black Widow", {"bite": on_hit(poison(modifier=-2))}),
    correct("Skeletaire", undead_type=2, resist=HALF_FROM_EDGES),
    correct("Zombraire", resist={"bludgeoning": "half"}),
    correct("Zombie|Skeleton, Leaded", init=-10),
    correct("Snake, Python", {"bite": on_hit(gripped("constricted", "2d4"))}, cells=("1 bite", "1d4")),
    correct("Snake, Spitting Cobra", {"spit": on_hit(poison(condition("blinded")))}),
    correct("Spider, Giant Black Widow", minor="its web"),
    correct("Spider, Giant *Tarantula", {"bite": on_hit(_DANCE)}, minor="onlookers who join the dance"),
    correct("Sprite", missing="a curse by five together"),
    correct("Stirge|Strangle Vine|Weasel*|Mink*|Darkmantle|Choker", {"*": HOLDS}),
    correct("Tentacle Worm", minor="one save a round for all its tentacles"),
    correct("Treant", missing="animating trees"),
    correct(
        "Troll|Trollwife|Trollkin*|Urgoblin|Red Slime",
        regeneration=1,
        regeneration_stopped_by=["fire", "acid"],
    ),
    correct(
        "Troll|Trollwife|Trollkin*|Urgoblin", minor="rising 2d6 rounds after it falls, played as when above 0"
    ),
    correct(
        "Vampire",
        {"bite": on_hit({"drain": 1}, holds=True)},
        cells=("1 weapon or 1 bite", "1d8 weapon, 1d3 bite"),
        powers=[gaze(charm(-2))],
        minor="healing as it drains; other forms; summoning; coming back",
    ),
    correct("Water Termite, Giant", {"spray": on_hit(poison(condition("dazed", 2)))}),
    correct(
        "Whale, Sperm",
        cells=("1 bite", "3d20"),
        powers=[over_an_area("sound blast", "line", 50, save("death", condition("dazed", "1d4")))],
    ),
    correct("Wyvern", minor="carrying off"),
    correct(
        "Yellow Mold",
        cells=("none", "none"),
        powers=[
            over_an_area(
                "spores",
                "cone",
                10,
                save("death", condition("choking", 6, each_round=[damage("1d8")])),
                uses=1,
            )
        ],
    ),
)
