"""Whether reading a paste takes time in proportion to its length: python -m tests.benchmarks.importing"""

import sys
import time
from contextlib import suppress

from rules_core.errors import InputError
from rules_core.formats.paste import read_paste
from tests.formats.stat_blocks import ALL

FEW, MANY = 50, 500
RATIO_GOAL = 12
REPEATS = 5

PASTES = {
    "stat blocks": lambda n: "\n".join(ALL[index % len(ALL)] for index in range(n)),
    "roster rows": lambda n: "Name,AC,HD,Weapon,Damage\n" + "Bog imp,7,1-1,spear,1-6\n" * n,
    "one block, then prose": lambda n: ALL[0] + "It has AC 5 and attacks (now and then), or not. " * 10 * n,
    "one endless attack line": lambda n: "Imp: AC 5; HD 1; Atk " + "1 bite (1d4) or " * 30 * n,
    "brackets never closed": lambda n: "Imp: AC 5; HD 1; " + "(" * 400 * n,
    "endless attack lines": lambda n: "Imp: AC 5; HD 1" + "\nMelee axe +1 (1d6 plus grab)" * 6 * n,
    "endless abilities": lambda n: (
        "Imp: AC 5; HD 1; Atk bite (1d4); " + "SA poison, immune to fire; " * 6 * n
    ),
    "saves that never end": lambda n: "Imp: AC 5; HD 1; " + "Poison, Death or Wands, Spells 12 x " * 10 * n,
    "labels alone": lambda n: "AC 5 " + "HD 1 hp 2 " * 40 * n,
}


def seconds(text):
    """The least of several runs, in processor time, which other work on the machine disturbs least."""
    times = []
    for _ in range(REPEATS):
        start = time.process_time()
        with suppress(InputError):
            read_paste(text, [])
        times.append(time.process_time() - start)
    return min(times)


def main():
    ratios = []
    for name, make in PASTES.items():
        few, many = seconds(make(FEW)), seconds(make(MANY))
        ratios.append(many / few)
        print(f"{name:26}{few * 1000:8.1f} ms{many * 1000:9.1f} ms{ratios[-1]:7.1f} times")
    return int(max(ratios) > RATIO_GOAL)


if __name__ == "__main__":
    sys.exit(main())
