#!/usr/bin/env python3
"""Checks the search against Pascal Pons' Connect Four test sets (blog.gamesolver.org).

Each line of a set is the columns played and a score for the player to move: 0 for a draw, or else
plus or minus 22 less the stones that the winner has played at the end.
"""

import argparse
import json
import os
import subprocess
import sys
import time
from pathlib import Path

SOLVE = os.environ.get("SOLVE", str(Path(__file__).resolve().parents[1] / "build" / "solve"))
HARDEST = "Test_L1_R3"


def read_set(path: Path) -> list[tuple[str, int]]:
    cases = []
    for number, line in enumerate(path.read_text("utf-8-sig", "replace").splitlines(), 1):
        if not line.strip():
            continue
        try:
            position, score = line.split()
            cases.append((position, int(score)))
        except ValueError:
            sys.exit(f"{path}, line {number}: expected the columns played and a score")
    return cases


def score_of(position: str, answer_line: str) -> int | None:
    """Nothing if the answer is an error, or is not complete."""
    answer = json.loads(answer_line)
    if not answer.get("complete"):
        return None
    if answer["value"] == "draw":
        return 0
    score: int = 22 - (len(position) + answer["distance"] + 1) // 2
    return score if answer["value"] == "win" else -score


def faults(cases: list[tuple[str, int]], output: str) -> list[str]:
    answers = output.splitlines()
    if len(answers) != len(cases):
        return [f"{len(answers)} answers for {len(cases)} positions"]
    return [
        f"{position}: expected {score}, got {answer}"
        for (position, score), answer in zip(cases, answers)
        if score_of(position, answer) != score
    ]


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="the folder that holds Test_L1_R1 and the others")
    parser.add_argument("--sample", type=int, default=20, help=f"positions to take from {HARDEST}")
    parser.add_argument("--threads", help="passed on to solve")
    arguments = parser.parse_args()
    paths = sorted(arguments.folder.glob("Test_L?_R?"), reverse=True)
    if not paths:
        parser.error(f"{arguments.folder} holds no file named like Test_L1_R1")

    command = [SOLVE, "connect4", "--positions", "-", "--json", "--time", "3600", "--memory", "1G"]
    command += ["--threads", arguments.threads] if arguments.threads else []
    wrong = 0
    for path in paths:
        cases = read_set(path)[: arguments.sample if path.name == HARDEST else None]
        started = time.perf_counter()
        batch = "".join(position + "\n" for position, _ in cases)
        done = subprocess.run(command, input=batch, stdout=subprocess.PIPE, text=True)
        found = faults(cases, done.stdout)
        seconds = time.perf_counter() - started
        summary = f"{path.name}: {len(cases)} positions, {len(found)} wrong, {seconds:.1f} s"
        print(*found, summary, sep="\n", flush=True)
        wrong += len(found)
    return 1 if wrong else 0


if __name__ == "__main__":
    sys.exit(main())
