#!/usr/bin/env python3
"""Times the odds engine on Pig and Ur, and its table files."""

import argparse
import json
import tempfile
from pathlib import Path

from common import ROOT, SOLVE, Timing, median_of, report, time_once

GAMES = ROOT / "examples" / "games"
PIG = [SOLVE, GAMES / "pig.lua", "--json"]
UR = GAMES / "ur.lua"


def ur(pieces: int) -> list[object]:
    return [SOLVE, UR, "--pieces", pieces, "--json"]


def solved(timing: Timing) -> str:
    result = json.loads(timing.output)
    positions, odds = int(result["stored_positions"]), result["chance"]
    return (f"{odds['low']:.10f} to {odds['high']:.10f}; {positions:,} positions, each"
            f" {timing.cpu / positions * 1e6:.1f} microseconds of CPU and"
            f" {timing.mebibytes * 2 ** 20 / positions:.0f} bytes")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--large", action="store_true", help="add Ur with 5, 6 and 7 pieces")
    arguments = parser.parse_args()

    for work, command in (("Pig to 100", PIG), ("Ur, 3 pieces", ur(3))):
        timing = median_of(3, command)
        report(work, timing, solved(timing))
    for pieces in range(4, 8 if arguments.large else 5):
        timing = time_once(ur(pieces))
        report(f"Ur, {pieces} pieces", timing, solved(timing))
    report("Pig to 100: explain", time_once([*PIG, "explain"]))
    with tempfile.TemporaryDirectory() as folder:
        table = Path(folder) / "ur.tb"
        time_once([*ur(4), "--save", table])
        report("Ur, 4 pieces: --load", median_of(3, [*ur(4), "--load", table]),
               f"{table.stat().st_size:,} bytes")
        report("Ur, 4 pieces: verify", time_once([SOLVE, "verify", table, "--game", UR]))
    timing = time_once([SOLVE, GAMES / "collapsi.lua", "deals", "--samples", 1000, "--json"])
    share = json.loads(timing.output)["win"]["share"]
    report("Collapsi: 1,000 deals", timing, f"Red wins {share['low']:.3f} to {share['high']:.3f}")


if __name__ == "__main__":
    main()
