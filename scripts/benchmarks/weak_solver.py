#!/usr/bin/env python3
"""Times the search for the value of four game files on one thread, beside a plain search."""

import argparse
import json
import statistics
from pathlib import Path

from common import ROOT, SOLVE, report, time_once

CASES = ROOT / "tests" / "cases"
# Each file with its options, and the arguments with which the plain search does best.
GAMES: list[tuple[Path, list[object], str]] = [
    (CASES / "breakthrough.lua", ["--columns", 5, "--rows", 5], "breakthrough 5 5 1 100000 300"),
    (ROOT / "examples" / "games" / "hex.lua", ["--size", 5], "hex 5 5 1 100000 300"),
    (CASES / "domineering.lua", ["--columns", 7, "--rows", 7], "domineering 7 7 3 0 300"),
    (CASES / "clobber.lua", ["--columns", 5, "--rows", 5], "clobber 5 5 2 50000 300"),
]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--plain", help="a plain search in C++ for these games, to time beside")
    plain = parser.parse_args().plain
    ratios = []
    for path, options, arguments in GAMES:
        ours = time_once([SOLVE, path, *options, "--value-only", "--threads", 1, "--json"])
        result = json.loads(ours.output)
        report(path.name, ours, f"{result['value']}, {result['run']['nodes']:,} nodes")
        if plain:
            other = time_once([plain, *arguments.split()])
            report("  the plain search", other, other.output.strip())
            ratios.append(other.cpu / ours.cpu)
    if ratios:
        print(f"{statistics.geometric_mean(ratios):.1f} times the plain search")


if __name__ == "__main__":
    main()
