"""The parts of an encounter file as they were written, perhaps half typed, before the reader checks them.

To Python each is plain JSON. The page's type of the same name is generated from `fields.py`.
"""

from typing import Annotated

from rules_core.encounter.model import Json

WrittenEncounter = Annotated[Json, "WrittenEncounter"]
WrittenRules = Annotated[Json, "WrittenRules"]
WrittenSide = Annotated[Json, "WrittenSide"]
WrittenCombatant = Annotated[Json, "WrittenCombatant"]
