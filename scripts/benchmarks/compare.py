#!/usr/bin/env python3
"""Times this build beside another, such as the last release, on work that both can do."""

import argparse
import shlex

from common import ROOT, SOLVE, median, time_once

# Each with its number of runs.
WORK = [
    (31, "fourmi --board triangle"),
    (31, "fourmi"),
    (15, "fourmi claims"),
    (15, "fourmi --size 5 --threads 1"),
    (15, "fourmi --board triangle --size 6"),
    (3, "quixo --size 4 --threads 1"),
    (3, "ludicitude --size 4 --blocks 5 --threads 1"),
    (5, "coucou --board triangle --value-only --threads 1"),
    (1, "coucou --pieces 15 --engine search --value-only --threads 1 --time 3600"),
    (3, "coucou --size 3 --capture return --threads 1"),
    (3, "connect4 --columns 5 --rows 4 --engine retrograde --threads 1"),
    (3, "connect4 --columns 6 --rows 5 --engine search --threads 1"),
    (5, f"rambots equilibrium {ROOT}/examples/rambots/start.json"),
    (5, f"rambots best {ROOT}/examples/rambots/start.json --robot red --against worst"),
    (7, f"rambots tree {ROOT}/examples/rambots/hidden.json"),
]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("other", help="the other build's program")
    other = parser.parse_args().other
    print(f"{'work':<66}{'other':>9}{'this':>9}{'ratio':>7}   memory in MiB")
    for runs, work in WORK:
        # The two take turns, so that a drift in the machine's speed affects both.
        pairs = [[time_once([program, *shlex.split(work)]) for program in (other, SOLVE)]
                 for _ in range(runs)]
        before, now = (median([pair[side] for pair in pairs]) for side in (0, 1))
        print(f"{work.replace(f'{ROOT}/examples/rambots/', ''):<66}{before.wall:9.3f}"
              f"{now.wall:9.3f}{now.wall / before.wall:7.2f}"
              f"   {before.mebibytes:.0f}, {now.mebibytes:.0f}", flush=True)


if __name__ == "__main__":
    main()
