#!/usr/bin/env python3
"""Times the rules of game files, and the wait for compiled code."""

import argparse
import json
import math
import statistics
from pathlib import Path

from common import ROOT, SOLVE, report, time_once

GAMES = ROOT / "examples" / "games"
# The compiler is waited for, and the time of a run that does nothing else is taken off.
AT_ONCE = {"SOLVE_RULES": "compiled"}


def seconds_of(program: str, arguments: list[object], least: list[object]) -> float:
    work, start = (time_once([program, *one, "--threads", 1], env=AT_ONCE).cpu
                   for one in (arguments, least))
    return max(work - start, 0.01)


def perft_depth(game: list[object], sequences: float) -> int:
    """The least depth with so many move sequences, or at which the game has ended."""
    depth = 1
    while True:
        counts = json.loads(time_once([SOLVE, *game, "perft", "--depth", depth, "--json"]).output)
        if not 0 < int(counts["perft"][-1]) < sequences:
            return depth
        depth += 1


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", nargs="*", type=Path, help="further game files, for perft")
    parser.add_argument("--other", help="another build's program, to time beside this one")
    arguments = parser.parse_args()
    programs = [SOLVE, *filter(None, [arguments.other])]

    games: list[list[object]] = [[GAMES / "othello.lua", "--size", 8],
                                 [GAMES / "hex.lua", "--size", 9]]
    ratios = []
    for game in games + [[path] for path in arguments.files]:
        depth = perft_depth(game, 2e6)
        times = [seconds_of(program, [*game, "perft", "--depth", depth],
                            [*game, "perft", "--depth", 1]) for program in programs]
        wait = time_once([SOLVE, *game, "perft", "--depth", 1], env=AT_ONCE).wall
        ratios.append(times[-1] / times[0])
        print(f"{Path(str(game[0])).name:<20} perft {depth:<3}",
              *(f"{one:8.2f} s" for one in times), f"  compiled in {wait:.2f} s", flush=True)
    if arguments.other:
        print(f"{math.exp(statistics.mean(map(math.log, ratios))):.1f} times the other build")

    for game in games:
        # With a baseline, each of the games is played twice.
        match = [*game, "playtest", "--players", "random", "--baseline", "random", "--games"]
        rate = 2 * 20_000 / seconds_of(SOLVE, [*match, 20_000], [*match, 2])
        print(f"{Path(str(game[0])).name:<20} {rate:,.0f} random games a second")

    runs = sorted((time_once([SOLVE, *games[0], "perft", "--depth", 9, "--threads", 1])
                   for _ in range(20)), key=lambda one: one.wall)
    report("othello.lua perft 9, default settings", runs[10],
           f"the slowest of 20 runs takes {runs[-1].wall / runs[10].wall:.2f} times as long")


if __name__ == "__main__":
    main()
