"""Short ways to write the effects and powers that both packs' creatures have."""

import re

from rules_core.encounter.model import Json

DEATH: Json = {"slay": True}
RARE_DISEASE: Json = {"note": "One bite in twenty carries disease.", "tags": ["disease"]}
# Without a ground, an area catches as many as the known spell of its shape does.
_TARGETS = {"line": "1d4", "cone": "2d4", "burst": "2d4"}


def turns(number: str | int) -> str | int:
    """So many turns, in rounds. A turn is ten minutes in every game, and an old-school round is one."""
    if isinstance(number, int):
        return 10 * number
    return f"({number})x10" if re.search("[-+]", number) else f"{number}x10"


def condition(name: str, rounds: str | int | None = None, **numbers: object) -> Json:
    return {"condition": name} | ({"rounds": rounds} if rounds else {}) | numbers


def damage(dice: str, kind: str = "") -> Json:
    return {"damage": dice} | ({"type": kind} if kind else {})


def save(column: str, *fail: Json, modifier: int = 0, **scope: object) -> Json:
    return {"save": column, "fail": list(fail)} | ({"modifier": modifier} if modifier else {}) | scope


def save_for_half(column: str, dice: str, kind: str = "") -> Json:
    return save(column, damage(dice, kind)) | {"pass": "half"}


def poison(*fail: Json, modifier: int = 0) -> Json:
    """A save against poison. Failing it kills, unless other effects are given."""
    return save("death", *fail or [DEATH], modifier=modifier, tags=["poison"])


def death_after(rounds: str | int, name: str = "poisoned") -> Json:
    return condition(name, rounds, at_end=[DEATH])


def paralysis(rounds: str | int, spares_elves: bool = False) -> Json:
    return save("paralysis", condition("paralysed", rounds)) | ({"spares": ["elf"]} if spares_elves else {})


def petrification() -> Json:
    return save("petrify", condition("petrified"))


def gripped(name: str, dice: str = "") -> Json:
    """A condition that lasts while its source stands, and does the damage of `dice` each round."""
    return condition(name, ends_on=["source_falls"]) | ({"each_round": [damage(dice)]} if dice else {})


def doubled_on_a_charge(attack: Json) -> Json:
    return attack | {
        "name": f"charging {attack['name']}",
        "damage": f"({attack['damage']})x2",
        "when": "charge",
    }


def charm(modifier: int = 0) -> Json:
    return save("spells", gripped("charmed"), modifier=modifier, tags=["mind"])


def fear(rounds: str | int) -> Json:
    return save("spells", condition("frightened", rounds), tags=["mind", "fear"])


def stench(feet: int, **penalties: int) -> Json:
    """Those who fail their save are hampered for as long as it stands."""
    return aura("stench", feet, poison(gripped("retching") | penalties))


def power(title: str, *effects: Json, **terms: object) -> Json:
    return {"name": title, "effects": list(effects)} | terms


def over_an_area(title: str, shape: str, feet: int, *effects: Json, **terms: object) -> Json:
    """A cloud that starts at its maker is given as a cone."""
    return power(title, *effects, targets=_TARGETS[shape], area={shape: feet}) | terms


def breath(shape: str, feet: int, dice: str, kind: str = "", **terms: object) -> Json:
    return over_an_area("breath", shape, feet, save_for_half("breath", dice, kind)) | terms


def aura(title: str, feet: int | None, *effects: Json) -> Json:
    return power(title, *effects, aura=True) | ({"range": feet} if feet else {})


def gaze(*effects: Json, **terms: object) -> Json:
    """One foe a round meets it, beside the creature's attacks. At the table the referee picks any."""
    return power("gaze", *effects, minor=True, tags=["gaze"]) | terms
