#!/usr/bin/env python3
"""Times Fourmi beside the plain memoised search, and on one thread and two."""

from pathlib import Path

from common import SOLVE, median_of, report, time_once

BASELINE = Path(SOLVE).with_name("fourmi_baseline")


def main() -> None:
    for board in ("triangle", "square"):
        report(f"solve fourmi --board {board}", median_of(21, [SOLVE, "fourmi", "--board", board]))
    report("solve fourmi claims", median_of(11, [SOLVE, "fourmi", "claims"]))
    for board, size in (("square", 5), ("triangle", 6)):
        plain = time_once([BASELINE, board, size])
        report(f"{board} {size}, plain memoised search", plain, plain.output.strip())
        for threads in (1, 2):
            rules = ["--board", board, "--size", size, "--threads", threads]
            ours = median_of(11, [SOLVE, "fourmi", *rules])
            if plain.output.split(",")[0].split()[-1] + " plies" not in ours.output:
                raise SystemExit("the two programs disagree")
            report(f"{board} {size}, --threads {threads}", ours, f"{plain.wall / ours.wall:.0f}x")


if __name__ == "__main__":
    main()
