"""What a combatant brings into a fight from an earlier one: conditions, losses and powers used."""

from rules_core.encounter import limits, values
from rules_core.encounter.effect_reader import listed_items, read_condition
from rules_core.encounter.fields import Field
from rules_core.encounter.kinds import ABILITIES, ABILITY_DRAIN
from rules_core.encounter.model import Json, Lingering, LingeringCondition
from rules_core.encounter.records import RecordReader
from rules_core.errors import InputError, Path, shown

LOSSES = ("drain", "nonlethal", *ABILITIES, *ABILITY_DRAIN.values())
_LINGERING = (Field("conditions", "nested"), Field("losses", "nested"), Field("used", "nested"))
_LOSSES = tuple(Field(key, "whole", 0, limits.NUMBER) for key in LOSSES)
_PROGRESS = (Field("secret", "flag"), Field("saves_passed", "whole", 0, limits.ROUNDS))


def read_lingering(reader: RecordReader, data: object, path: Path) -> Lingering:
    found = reader.record(data, _LINGERING, path)
    listed = reader.items(listed_items(found.get("conditions")), (*path, "conditions"), limits.EFFECTS)
    conditions = [_condition(reader, item, place) for item, place in listed]
    losses = reader.record(found.get("losses", {}), _LOSSES, (*path, "losses"))
    return Lingering(
        tuple(filter(None, conditions)),
        tuple((what, points) for what, points in losses.items() if points),
        _used(reader, found.get("used", {}), (*path, "used")),
    )


def _condition(reader: RecordReader, data: object, path: Path) -> LingeringCondition | None:
    written: Json = dict(data) if isinstance(data, dict) else {"condition": data}
    progress = {field.key: written.pop(field.key, None) for field in _PROGRESS}
    try:
        return LingeringCondition(read_condition(written, path), **reader.record(progress, _PROGRESS, path))
    except InputError as error:
        for problem in error.problems:
            reader.refuse(problem.key, problem.path, **problem.values)
        return None


def _used(reader: RecordReader, data: object, path: Path) -> tuple[tuple[str, int], ...]:
    if not isinstance(data, dict):
        reader.refuse("error.object", path, text=shown(data))
        return ()
    used = []
    for name, _ in reader.items(list(data), path, 2 * limits.POWERS):
        try:
            used.append((values.name(name), values.whole(data[name], 0, limits.NUMBER)))
        except InputError as error:
            reader.refuse(error.problems[0].key, (*path, shown(name)), **error.problems[0].values)
    return tuple(used)
