#!/usr/bin/env python3
"""Measures `strong` against `mcts` at equal time a move, and on Pons' Connect Four positions.

Build the target `strong_player` first.
"""

import argparse
import json
from pathlib import Path

from common import ROOT, SOLVE, time_once

PROGRAM = Path(SOLVE).with_name("strong_player")
COMPILED = {"SOLVE_RULES": "compiled"}
# Each file with its options, and the effort that it is trained for.
MATCHES: dict[str, tuple[str, list[str], int]] = {
    "breakthrough": ("tests/cases/breakthrough.lua", [], 150),
    "hex": ("examples/games/hex.lua", ["size=9"], 100),
    "othello": ("examples/games/othello.lua", ["size=8"], 80),
    "yavalath": ("tests/cases/yavalath.lua", [], 60),
    "draughts": ("tests/cases/draughts.lua", [], 50),
}
CONNECT4_TRAINING = 1300


def positions_with_right_moves(lines: list[str]) -> list[str]:
    """Those in which some move loses value, each followed by the moves that keep it."""
    positions = [line.split()[0] for line in lines]
    moves = [(position, column) for position in positions for column in "1234567"
             if position.count(column) < 6]
    solved = time_once([SOLVE, "connect4", "--positions", "-", "--value-only", "--json"],
                       "".join(position + column + "\n" for position, column in moves))
    worth: dict[str, dict[str, int]] = {position: {} for position in positions}
    for (position, column), answer in zip(moves, solved.output.splitlines(), strict=True):
        worth[position][column] = ["win", "draw", "loss"].index(json.loads(answer)["value"])
    return [" ".join([position, *(move for move in own if own[move] == max(own.values()))])
            for position, own in worth.items() if len(set(own.values())) > 1]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("games", nargs="*", default=list(MATCHES), help="the matches to play")
    parser.add_argument("--milliseconds", default="1", help="for a move of a match")
    parser.add_argument("--sets", type=Path, help="the folder of Pons' Connect Four test sets")
    parser.add_argument("--positions", type=int, default=250, help="from the head of each set")
    arguments = parser.parse_args()
    for name in arguments.games:
        path, options, training = MATCHES[name]
        done = time_once([PROGRAM, ROOT / path, training, arguments.milliseconds, 200, *options],
                         env=COMPILED)
        print(f"{name}: {done.output}", end="", flush=True)
    if arguments.sets:
        lines = [line for name in ("L2_R2", "L1_R2") for line in
                 (arguments.sets / f"Test_{name}").read_text().splitlines()[:arguments.positions]]
        done = time_once([PROGRAM, ROOT / "examples/games/connect4.lua", CONNECT4_TRAINING, 100, 0],
                         "\n".join(positions_with_right_moves(lines)), env=COMPILED)
        print(f"connect4.lua: {done.output}", end="")


if __name__ == "__main__":
    main()
