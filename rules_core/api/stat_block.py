"""The stat block of a combatant in an open fight. Start-up does not load this area."""

from rules_core.api.fight import open_table
from rules_core.encounter.model import Json
from rules_core.narration.stat_block import StatBlock, stat_block
from rules_core.table.command import Command


def now(request: Json) -> StatBlock:
    fight = open_table(request).fight
    return stat_block(fight, Command(fight, request).who(), request["lang"])


OPS = {"now": now}
