"""What the players call each combatant. "Orc 1, 3" would give away a hidden Orc 2, so the gap is closed."""

from bisect import bisect_left
from collections import Counter, defaultdict

from rules_core.encounter.names import stem_and_number
from rules_core.fight.state import Fight
from rules_core.table.secrets import unknown_to_players


def players_names(fight: Fight) -> dict[int, str]:
    """By id, for every combatant that the players know of. Those without an unknown namesake keep theirs."""
    unknown = unknown_to_players(fight)
    names = {fighter.id: fighter.name for fighter in fight.fighters if fighter.id not in unknown}
    if not unknown:
        return names
    gaps: defaultdict[str, list[int]] = defaultdict(list)
    for stem, number in (stem_and_number(fight.fighters[id].name) for id in unknown):
        gaps[stem].append(number or 1)
    for numbers in gaps.values():
        numbers.sort()
    parts = {id: stem_and_number(name) for id, name in names.items()}
    alike = Counter(stem for stem, _ in parts.values())
    for id, (stem, number) in parts.items():
        if number is not None and stem in gaps:
            closed = number - bisect_left(gaps[stem], number)
            # A lone "Orc 1" promises a second.
            names[id] = stem if alike[stem] == 1 and closed <= 1 else f"{stem} {closed}"
    return names
