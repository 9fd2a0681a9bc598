#!/usr/bin/env python3
"""Times a large solve on threads and on ranks, and its table file. It takes a few minutes."""

import json
import os
import shutil
import tempfile
from pathlib import Path

from common import SOLVE, Timing, median_of, report, time_once

TRIANGLE_7 = [SOLVE, "fourmi", "--board", "triangle", "--size", "7", "--json"]
OTHER_SOLVERS = {
    "Ludicitude 4x4, 6 blocks": "ludicitude --size 4 --blocks 6",
    "Coucou square 3, hashed, with loops": "coucou --size 3 --capture return",
    "Connect Four 5x4, hashed": "connect4 --columns 5 --rows 4",
}
# The ranks are on this machine, and talk through its memory.
MPIRUN = ["mpirun", "--mca", "pml", "ob1", "--mca", "btl", "self,vader", "--oversubscribe",
          "--mca", "oob_tcp_if_include", "lo", *(["--allow-run-as-root"] * (os.geteuid() == 0))]


def time_ranks(work: str, saving: list[object], one: Timing) -> None:
    """The memory is that of the larger rank."""
    if not shutil.which("mpirun"):
        return
    two = time_once([*MPIRUN, "-n", 2, *saving])
    run = json.loads(two.output)["run"]
    report(f"{work} with --save, two ranks", two,
           f"{one.wall / two.wall:.2f}x one; {run['traffic_bytes']:,} bytes sent, "
           f"{run['journal_bytes']:,} in the journal, {run['slots']:,} values")


def main() -> None:
    one = time_once([*TRIANGLE_7, "--threads", 1])
    report("triangle 7, one thread", one)
    two = time_once([*TRIANGLE_7, "--threads", 2])
    report("triangle 7, two threads", two, f"{one.wall / two.wall:.2f}x one")

    with tempfile.TemporaryDirectory() as folder:
        table = Path(folder) / "table.tb"
        saving: list[object] = [*TRIANGLE_7, "--threads", 1, "--save", table]
        one = time_once(saving)
        report("triangle 7 with --save, one rank", one, f"{table.stat().st_size:,} bytes")
        time_ranks("triangle 7", saving, one)
        report("analyze --load", median_of(11, [SOLVE, "fourmi", "analyze", "--load", table]))

        quixo = time_once([SOLVE, "quixo", "--size", 4, "--save", table])
        report("Quixo 4x4 with --save", quixo, f"{table.stat().st_size:,} bytes")

        for work, game in OTHER_SOLVERS.items():
            saving = [SOLVE, *game.split(), "--json", "--threads", 1, "--save", table]
            one = time_once(saving)
            report(f"{work} with --save, one rank", one)
            time_ranks(work, saving, one)


if __name__ == "__main__":
    main()
