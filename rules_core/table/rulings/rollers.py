"""Rulings on who rolls: the app or the table, and which player has the party's die (rule I11)."""

from rules_core.fight.state import Fight, Fighter
from rules_core.table.command import Command
from rules_core.table.rulings.listing import ruling


@ruling("dice")
def set_dice(fight: Fight, command: Command) -> None:
    """Set whether the `app` rolls for a `side`."""
    side = command.side()
    side.app_dice, side.dice_chosen = command.flag("app"), True


def _players(fight: Fight) -> list[list[Fighter]]:
    """Each player's characters, in the order in which the die goes round."""
    players: dict[str, list[Fighter]] = {}
    for fighter in fight.fighters:
        if (
            fighter.side.entry.players
            and fighter.turned_from is None
            and not (fighter.absent or fighter.summoned)
        ):
            players.setdefault(fighter.entry.player or fighter.name, []).append(fighter)
    return [own for own in players.values() if own[0].entry.player] or list(players.values())


def _next_able(players: list[list[Fighter]], start: int) -> int | None:
    """Counting round from `start`, the first player who has a character that can act."""
    for place in range(start, start + len(players)):
        if any(each.standing and not each.profile.no_actions for each in players[place % len(players)]):
            return place
    return None


def party_roller(fight: Fight) -> str | None:
    """The name of whoever is to roll the party's die."""
    players = _players(fight)
    place = _next_able(players, fight.roller)
    if place is None:
        return None
    first = players[place % len(players)][0]
    return first.entry.player or first.name


@ruling("roller")
def pass_die(fight: Fight, command: Command) -> None:
    """Give the party's die to the player of `who`, or else to the next player."""
    players, named = _players(fight), command.who() if command.has("who") else None
    following = (_next_able(players, fight.roller) or fight.roller) + 1
    fight.roller = next((place for place, own in enumerate(players) if named in own), following)
