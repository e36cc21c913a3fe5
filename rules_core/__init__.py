"""Roundcaller's rules engine. The names below are its public Python API; `docs/formats.md` describes them."""

from rules_core.encounter import Encounter, read_encounter
from rules_core.errors import InputError
from rules_core.fight.run import Result, run
from rules_core.narration.text import report

__all__ = ["Encounter", "InputError", "Result", "read_encounter", "report", "run"]
