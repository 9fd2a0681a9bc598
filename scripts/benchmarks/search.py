#!/usr/bin/env python3
"""Times the search on Coucou and Connect Four, beside other solvers if they are given."""

import argparse
import json
import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from common import MPIRUN, SOLVE, Timing, median_of, report, time_once

# How many positions to take from the head of each of Pons' sets.
SETS = {"L2_R2": 1000, "L1_R2": 100}
# Fhourstones' three short cases.
OPENINGS = ["45461667", "35333571", "13333111"]
LONG_SEARCH = [SOLVE, "coucou", "--pieces", "17", "--memory", "4G"]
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


def value_in(record: Path) -> str:
    if not record.exists() or record.stat().st_size == 0:
        return "unknown"
    checked = time_once([SOLVE, "verify", record, "--sample", 0, "--json"])
    return str(json.loads(checked.output)["claimed"]["value"])


def time_jobs(name: str, launcher: list[str], threads: int) -> None:
    """Until the record of jobs has the value. Writing the proof would come next."""
    with tempfile.TemporaryDirectory() as folder:
        command = [*launcher, *LONG_SEARCH, "--threads", str(threads), "--proof", f"{folder}/long"]
        started = time.perf_counter()
        with subprocess.Popen(command, stderr=subprocess.DEVNULL) as search:
            try:
                while (value := value_in(Path(folder, "long.jobs"))) == "unknown":
                    if search.poll() is not None:
                        sys.exit(f"{' '.join(command)} ended with no value")
                    time.sleep(1)
                seconds = time.perf_counter() - started
            finally:
                search.terminate()
    print(f"{'square Coucou, 17 pieces, ' + name:<58} {seconds:9.0f} s  {value}", flush=True)


def time_long_search() -> None:
    time_jobs("one thread", [], 1)
    time_jobs("two threads", [], 2)
    if shutil.which("mpirun"):
        time_jobs("two ranks", [*MPIRUN, "-n", "2"], 1)


def time_batch(
    work: str, positions: list[str], options: list[str], peers: dict[str, Timing]
) -> None:
    timing = time_once(CONNECT4 + options, "\n".join(positions) + "\n")
    if not all(json.loads(line)["complete"] for line in timing.output.splitlines()):
        sys.exit(f"{work}: some positions were not solved in the time allowed")
    remarks = [f"{1000 * timing.wall / len(positions):.2f} ms each"]
    remarks += [f"{peer.wall / timing.wall:.1f} times {name}" for name, peer in peers.items()]
    report(f"{work}, {' '.join(options)}", timing, ", ".join(remarks))


def time_set(path: Path, count: int, commands: dict[str, list[object]]) -> None:
    positions = path.read_text().split()[::2][:count]
    work = f"{path.name}, first {len(positions)}"
    peers = {}
    for name, command in commands.items():
        # A peer's table lasts from one position to the next, as ours does without --fresh.
        peer = peers[name] = time_once(command, "\n".join(positions) + "\n")
        report(f"{work}, {name}", peer, f"{1000 * peer.wall / len(positions):.2f} ms each")
    for options in (["--threads", "1"], ["--threads", "1", "--fresh"], ["--threads", "2"]):
        time_batch(work, positions, options, peers)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--sets", type=Path, help="the folder of Pons' Connect Four test sets")
    parser.add_argument("--pons", type=Path, help="Pons' program, to time on those sets")
    parser.add_argument("--steininger", type=Path,
                        help="Steininger's solver, in a program that reads a position a line")
    parser.add_argument("--long", action="store_true", help="a long search too: ten minutes")
    arguments = parser.parse_args()
    peers: dict[str, list[object]] = {}
    if arguments.pons:
        peers["Pons"] = [arguments.pons.resolve(), "-b", "no-opening-book"]
    if arguments.steininger:
        peers["Steininger"] = [arguments.steininger.resolve()]
    if peers and not arguments.sets:
        parser.error("a peer needs --sets")

    time_coucou()
    if arguments.sets:
        for name, count in SETS.items():
            time_set(arguments.sets / f"Test_{name}", count, peers)
    else:
        time_batch("Connect Four, three openings", OPENINGS, ["--threads", "1"], {})
    if arguments.long:
        time_long_search()


if __name__ == "__main__":
    main()
