#!/usr/bin/env python3
"""Times the search on Coucou and Connect Four, beside Pascal Pons' solver if it is given."""

import argparse
import json
import sys
from pathlib import Path

from common import SOLVE, Timing, median_of, report, time_once

# How many positions to take from the head of each of Pons' sets.
SETS = {"L2_R2": 1000, "L1_R2": 100}
# Fhourstones' three short cases.
OPENINGS = ["45461667", "35333571", "13333111"]
CONNECT4 = [SOLVE, "connect4", "--positions", "-", "--json"]


def time_coucou() -> None:
    question = ["--board", "triangle", "--value-only"]
    runs = {"the second prover": [str(Path(SOLVE).with_name("coucou_prover")), *question]}
    for threads in ("1", "2"):
        runs[f"--threads {threads}"] = [SOLVE, "coucou", *question, "--json", "--threads", threads]
    for name, command in runs.items():
        timing = median_of(5, command)
        result = json.loads(timing.output)
        remark = f"{result['value']}, {result.get('run', result)['nodes']:,} nodes"
        report(f"triangular Coucou, value only, {name}", timing, remark)


def time_batch(work: str, positions: list[str], options: list[str], peer: Timing | None) -> None:
    timing = time_once(CONNECT4 + options, "\n".join(positions) + "\n")
    if not all(json.loads(line)["complete"] for line in timing.output.splitlines()):
        sys.exit(f"{work}: some positions were not solved in the time allowed")
    remark = f"{1000 * timing.wall / len(positions):.2f} ms each"
    if peer:
        remark += f", {peer.wall / timing.wall:.1f} times as fast as Pons"
    report(f"{work}, {' '.join(options)}", timing, remark)


def time_set(path: Path, count: int, pons: Path | None) -> None:
    positions = path.read_text().split()[::2][:count]
    work = f"{path.name}, first {len(positions)}"
    peer = None
    if pons:
        # Its table lasts from one position to the next, as ours does without --fresh.
        peer = time_once([pons, "-b", "no-opening-book"], "\n".join(positions) + "\n")
        report(f"{work}, Pons", peer, f"{1000 * peer.wall / len(positions):.2f} ms each")
    for options in (["--threads", "1"], ["--threads", "1", "--fresh"], ["--threads", "2"]):
        time_batch(work, positions, options, peer)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--sets", type=Path, help="the folder of Pons' Connect Four test sets")
    parser.add_argument("--pons", type=Path, help="Pons' program, to time on those sets")
    arguments = parser.parse_args()
    if arguments.pons and not arguments.sets:
        parser.error("--pons needs --sets")

    time_coucou()
    if not arguments.sets:
        time_batch("Connect Four, three openings", OPENINGS, ["--threads", "1"], None)
        return
    for name, count in SETS.items():
        pons = arguments.pons.resolve() if arguments.pons else None
        time_set(arguments.sets / f"Test_{name}", count, pons)


if __name__ == "__main__":
    main()
