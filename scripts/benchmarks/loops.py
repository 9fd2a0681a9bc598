#!/usr/bin/env python3
"""Times the solves of the games that loop: Ludicitude and Quixo."""

import argparse
import json
import sys
import tempfile
from pathlib import Path

from common import SOLVE, Timing, median_of, report, time_once

QUIXO = [SOLVE, "quixo", "--size", "4", "--json"]
THREADS: dict[str, list[str]] = {"all threads": [], "1 thread": ["--threads", "1"]}


def ludicitude(size: int, blocks: int, *options: str) -> list[object]:
    return [SOLVE, "ludicitude", "--size", size, "--blocks", blocks, "--json", *options]


def solved(timing: Timing) -> str:
    result = json.loads(timing.output)
    if result["engine"] != "retrograde":
        sys.exit("this machine has too little memory for a full solve")
    rate = int(result["run"]["slots"]) / timing.cpu / 1e6
    return f"{result['value']}, {rate:.0f} million slots a CPU second"


def time_gamesman(program: Path, ours: Timing) -> None:
    # Its variant 1 is the 4x4 board. Passive waiting keeps idle threads out of its CPU time.
    settings = {"OMP_NUM_THREADS": "1", "OMP_WAIT_POLICY": "passive"}
    with tempfile.TemporaryDirectory() as folder:
        timing = time_once([program, "solve", "quixo", "1"], cwd=Path(folder), env=settings)
        size = sum(path.stat().st_size for path in Path(folder).rglob("*") if path.is_file())
    remark = f"{timing.cpu / ours.cpu:.1f} times our CPU time; {size:,} bytes written"
    report("GamesmanOne, Quixo 4x4, 1 thread", timing, remark)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--gamesman", type=Path, help="GamesmanOne's program, to time beside ours")
    parser.add_argument("--large", action="store_true", help="add solves that need 4 and 8 GiB")
    arguments = parser.parse_args()

    for label, threads in THREADS.items():
        timing = median_of(3, ludicitude(4, 5, *threads))
        report(f"Ludicitude 4x4, 5 blocks, {label}", timing, solved(timing))
        quixo = median_of(3, QUIXO + threads)
        report(f"Quixo 4x4 with counts, {label}", quixo, solved(quixo))
    if arguments.gamesman:
        time_gamesman(arguments.gamesman.resolve(), quixo)
    if arguments.large:
        for size, blocks in ((4, 6), (5, 5)):
            timing = time_once(ludicitude(size, blocks))
            report(f"Ludicitude {size}x{size}, {blocks} blocks", timing, solved(timing))


if __name__ == "__main__":
    main()
