#!/usr/bin/env python3
"""Compares the verdicts of `balance` with the values of games that can be solved."""

import argparse
import json
from collections import Counter

from common import ROOT, SOLVE, time_once

# Each with the verdict that its proved value would give.
GAMES = [
    ("tic-tac-toe.lua", "even"),
    ("morris.lua", "first"),
    ("hex.lua --size 4", "first"),
    ("hex.lua --size 5", "first"),
    ("fox-and-hounds.lua --size 6", "first"),
    ("fox-and-hounds.lua --size 8", "second"),
    ("kalah.lua --holes 4 --seeds 3", "first"),
    ("kalah.lua --holes 2 --seeds 4", "second"),
    ("dots-and-boxes.lua", "first"),
    ("dots-and-boxes.lua --rows 3 --columns 3", "second"),
    ("othello.lua --size 4", "second"),
    ("dobutsu.lua", "second"),
    ("connect4 --columns 5 --rows 4", "even"),
    ("connect4 --columns 6 --rows 4", "second"),
    ("connect4", "first"),
    ("fourmi --board triangle", "first"),
    ("fourmi --board square", "second"),
    ("quixo --size 3", "first"),
    ("../../tests/cases/breakthrough.lua --columns 5 --rows 5", "second"),
    ("pig.lua --goal 20", "first"),
]


def comparison(verdict: str, truth: str) -> str:
    if verdict in (truth, "unclear"):
        return "agrees" if verdict == truth else "unclear"
    # Imperfect players can have an edge in a drawn game, or none in a won one.
    return "differs" if "even" in (verdict, truth) else "wrong way"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__ + " Other flags go to `balance`.")
    flags = parser.parse_known_args()[1]
    counts: Counter[str] = Counter()
    for game, truth in GAMES:
        done = time_once([SOLVE, *game.split(), "balance", "--no-proof", "--json", *flags],
                         cwd=ROOT / "examples" / "games")
        result = json.loads(done.output)
        top = result["ladder"][-1]
        points = [round(50 + 50 * top["advantage"][key]) for key in ("estimate", "low", "high")]
        counts[comparison(result["verdict"], truth)] += 1
        print(f"{game:<56} {truth:<7} {result['verdict']:<8} {top['player']:<13}",
              "{}% ({} to {})".format(*points), f"of {top['advantage']['samples']}",
              result.get("doubt", ""),
              f"{done.cpu:6.1f} s CPU", flush=True)
    print(dict(counts))


if __name__ == "__main__":
    main()
