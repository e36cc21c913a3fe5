"""The known spells and items, worked out for a caster and a game (rule P4)."""

from collections.abc import Iterable
from dataclasses import replace
from functools import lru_cache

from rules_core.encounter.effect_reader import read_listed_power
from rules_core.encounter.effects import Choose, Condition, Effect, Manoeuvre, Save, Zone
from rules_core.encounter.kinds import GAMES, Game
from rules_core.encounter.known import table, table_at
from rules_core.encounter.known.items import by_name_alone, held_in, maker_of
from rules_core.encounter.known.names import key_for, letters, name_for
from rules_core.encounter.known.scaling import Caster, scaled
from rules_core.encounter.known.turning import Turning
from rules_core.encounter.listed_names import item_named
from rules_core.encounter.model import Combatant, Json, Listed
from rules_core.encounter.numbers import Stance
from rules_core.encounter.powers import Power
from rules_core.encounter.supplies import with_shared_uses
from rules_core.errors import Path

_ANYONE = Caster()


def _books(game: Game) -> list[Game]:
    return sorted(GAMES, key=lambda each: each != game)


def known_powers(game: Game) -> tuple[str, ...]:
    """The known powers' keys: the game's own, then those that it borrows from the other."""
    return tuple(dict.fromkeys(key for book in _books(game) for key in table(f"powers_{book}")))


def _row_of(key: str, game: Game, caster: Caster) -> tuple[Game, Json]:
    """The row that this caster uses, and the game whose kind of numbers it has."""
    if caster.game not in GAMES and (own := table(f"powers_{caster.game}").get(key)):
        return "old_school", own
    book = next(book for book in _books(game) if key in table_at(f"powers_{book}", caster.revision))
    return book, table_at(f"powers_{book}", caster.revision)[key]


@lru_cache(maxsize=512)
def power_named(name: str, game: Game, caster: Caster = _ANYONE) -> Power | None:
    key = key_for("power", name)
    if key is None:
        return None
    book, written = _row_of(key, game, caster)
    caster = caster.using(key, is_spell="spell_level" in written)
    row = scaled(written, caster)
    spell_level = row.pop("spell_level", None)
    rulings = tuple(row.pop("rulings", ()))
    base_dc = row.pop("base_dc", None if spell_level is None or book != "pathfinder" else 10 + spell_level)
    power = Power(
        name, key, caster.level, uses=1, spell=spell_level is not None, game=book, spell_level=spell_level
    )
    power = _overridden(power, read_listed_power({"name": key, **row}))
    power = replace(power, used_up=True) if key in table("lasting")["used_up"] else power
    if base_dc is not None:
        power = replace(
            power, effects=_with_dc(power.effects, int(base_dc) + caster.casting_bonus, keep_own=True)
        )
    # With no map, how many an area catches is always a guess.
    rulings += ("targets",) if "targets" in row and power.targets.pool else ()
    return replace(power, rulings=rulings + (() if book == game else ("game",)))


def power_for(listed: Listed, game: Game, caster: Caster) -> Power:
    return _overridden(brought_by(listed, game, caster), listed)


def brought_by(listed: Listed, game: Game, caster: Caster) -> Power:
    """What its name fills in, before the fields that were written."""

    def as_written(user: Caster) -> Caster:
        return user.at_level(listed.given["level"]) if "level" in listed.given else user

    name, item, user = listed.name, item_named(listed.name), as_written(caster)
    if known := power_named(name, game, user):
        return known
    if {"effects", "turning"} & set(listed.given):
        return Power(name, listed.key, user.level, item=item.kind if item else None, used_up=bool(item))
    usual = power_named(item.key, game, caster) if item else None
    maker = maker_of(item, usual, game, caster) if item and usual else None
    if item and maker and (spell := power_named(item.key, game, as_written(maker))):
        return held_in(item, name, spell, game)
    return by_name_alone(name, item, game, user.level)


def powers_of(combatant: Combatant, game: Game, levels_lost: int = 0) -> tuple[Power, ...]:
    if not combatant.powers:
        return ()
    if (key := ("powers", game, levels_lost)) not in combatant.prepared:
        caster = Caster.of(combatant)
        caster = replace(caster, level=caster.level - levels_lost)
        own = [power_for(each, game, caster) for each in combatant.powers]
        combatant.prepared[key] = with_shared_uses(
            combatant, own, lambda name: read_power(name, game, caster)
        )
    powers: tuple[Power, ...] = combatant.prepared[key]
    return powers


def read_power(data: object, game: Game, caster: Caster = _ANYONE, path: Path = ()) -> Power:
    """A power from its name or its JSON."""
    return power_for(read_listed_power(data, path), game, caster)


def read_written_power(data: object) -> Power:
    """Read what `write_power` wrote. No book fills anything in, since each game's would differ."""
    listed = read_listed_power(data, ())
    item = item_named(listed.name)
    return _overridden(Power(listed.name, listed.key, item=item.kind if item else None), listed)


def lasting_level(power: Power, game: Game) -> int:
    """The caster level at which its conditions and zones resist dispelling; 0 if none can be dispelled."""
    lasts = power.spell and power.key not in table("never_dispelled")[game]
    return max(1, power.level) if lasts else 0


def place_of(name: str, among: Iterable[Power | Stance]) -> int | None:
    """Which of a combatant's powers or stances an order means, by any of its names."""
    keys = {key_for("power", name), key_for("stance", name), key_for("condition", name)}
    listed = list(among)
    meant = [place for place, each in enumerate(listed) if each.name == name]
    meant += [place for place, each in enumerate(listed) if letters(each.name) == letters(name) != ""]
    by_key = [place for place, each in enumerate(listed) if each.key in keys]
    # A spell's name means the spell before it means a wand or a scroll of it.
    meant += sorted(by_key, key=lambda place: item_named(listed[place].name) is not None)
    return meant[0] if meant else None


def title_of(named: Power | Stance, lang: str = "en") -> str:
    """A known power's or stance's name in the reader's language, or the referee's own as written."""
    if not named.key or (isinstance(named, Power) and named.item):
        return named.name
    if isinstance(named, Power):
        return name_for("power", named.key, lang)
    return name_for("stance" if key_for("stance", named.name) else "condition", named.key, lang)


def _overridden(power: Power, listed: Listed) -> Power:
    given = dict(listed.given)
    dc = given.pop("dc", None)
    if "turning" in given:
        given["turning"] = Turning(given["turning"])
    elif "effects" in given:
        given["turning"] = None
    power = replace(power, **given, rulings=tuple(key for key in power.rulings if key not in given))
    return power if dc is None else replace(power, effects=_with_dc(power.effects, dc))


def _with_dc(effects: tuple[Effect, ...], dc: int, keep_own: bool = False) -> tuple[Effect, ...]:
    """Give every save this DC; with `keep_own`, only those that have none."""

    def changed(effect: Effect) -> Effect:
        match effect:
            case Save():
                fail, passed = (_with_dc(each, dc, keep_own) for each in (effect.fail, effect.passed))
                own = effect.dc if keep_own else None
                return replace(effect, dc=dc if own is None else own, fail=fail, passed=passed)
            case Manoeuvre():
                return replace(effect, fail=_with_dc(effect.fail, dc, keep_own))
            case Zone():
                entry, staying = (
                    _with_dc(each, dc, keep_own) for each in (effect.on_entry, effect.each_round)
                )
                return replace(effect, on_entry=entry, each_round=staying)
            case Choose():
                return replace(effect, options=_with_dc(effect.options, dc, keep_own))
            case Condition(given={"escape_dc": 0}):
                return replace(effect, given={**effect.given, "escape_dc": dc})
            case Condition(given={"sanctuary_dc": _}):
                return replace(effect, given={**effect.given, "sanctuary_dc": dc})
            case Condition(given={"each_round": each_round}):
                return replace(
                    effect, given={**effect.given, "each_round": _with_dc(each_round, dc, keep_own)}
                )
        return effect

    return tuple(map(changed, effects))
