#!/usr/bin/env python3
"""Times the general engine: hashed solves of games with no tuned solver, and game files."""

import argparse
import json
import tempfile
from pathlib import Path

from common import ROOT, SOLVE, Timing, median_of, report, time_once

GAMES = ROOT / "examples" / "games"


def measure(work: str, runs: int, *arguments: object) -> Timing:
    timing = median_of(runs, [SOLVE, *arguments, "--engine", "retrograde", "--json"])
    result = json.loads(timing.output)
    keys = int(result["run"]["slots"])
    report(work, timing, f"{result['value']}, {int(result['counts']['positions']):,} positions; "
           f"{timing.cpu / keys * 1e9:.0f} ns and "
           f"{timing.mebibytes * 2**20 / keys:.1f} bytes a key")
    return timing


def connect4(columns: int, rows: int, threads: int) -> list[object]:
    return ["--columns", columns, "--rows", rows, "--threads", threads]


def large_solves(bock: Path | None) -> None:
    one = measure("Connect Four 6x4, 1 thread", 1, "connect4", *connect4(6, 4, 1))
    two = measure("Connect Four 6x4, 2 threads", 1, "connect4", *connect4(6, 4, 2))
    print(f"two threads are {one.wall / two.wall:.2f} times as fast")
    if bock:
        with tempfile.TemporaryDirectory() as folder:
            timing = time_once([bock.resolve(), 24, 6, 4], cwd=Path(folder))
        report("Böck's solver, 6x4, values only", timing,
               f"{timing.wall / one.wall:.2f} times ours")
    measure("fox-and-hounds.lua --size 10", 1, GAMES / "fox-and-hounds.lua", "--size", 10)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--large", action="store_true", help="add solves of a minute or so")
    parser.add_argument("--bock", type=Path, help="with --large: Böck's solve.out, to time too")
    parser.add_argument("--dobutsu", action="store_true", help="only Dobutsu shogi: 6 GiB")
    arguments = parser.parse_args()
    if arguments.dobutsu:
        print(json.loads(measure("dobutsu.lua", 1, GAMES / "dobutsu.lua").output)["counts"])
        return

    measure("Connect Four 5x4, 1 thread", 5, "connect4", *connect4(5, 4, 1))
    measure("connect4.lua 5x4, 1 thread", 3, GAMES / "connect4.lua", *connect4(5, 4, 1))
    measure("Fourmi square 5, --take 3", 5, "fourmi", "--size", 5, "--take", 3)
    measure("fox-and-hounds.lua", 3, GAMES / "fox-and-hounds.lua")
    for name in ("tic-tac-toe.lua", "fourmi.lua"):
        report(f"{name}, default options", median_of(5, [SOLVE, GAMES / name]))
    sweep = [SOLVE, "connect4", "sweep", "--vary", "columns=4..6", "--vary", "rows=4,5"]
    report("sweep of Connect Four, 4 to 6 columns, 4 to 5 rows", median_of(3, sweep))
    if arguments.large:
        large_solves(arguments.bock)


if __name__ == "__main__":
    main()
