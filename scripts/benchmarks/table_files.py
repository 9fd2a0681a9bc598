#!/usr/bin/env python3
"""Times a large solve on threads and on ranks, and its table file. It takes a few minutes."""

import json
import shutil
import tempfile
from pathlib import Path

from common import MPIRUN, SOLVE, median_of, report, time_once

TRIANGLE_7 = [SOLVE, "fourmi", "--board", "triangle", "--size", "7", "--json"]
OTHER_SOLVERS = {
    "Ludicitude 4x4, 6 blocks": "ludicitude --size 4 --blocks 6",
    "Coucou square 3, hashed, with loops": "coucou --size 3 --capture return",
    "Connect Four 5x4, hashed": "connect4 --columns 5 --rows 4",
}


def time_ranks(work: str, saving: list[object], pairs: int = 1) -> None:
    """One rank and two take turns, and the pair with the median ratio is shown."""
    if not shutil.which("mpirun"):
        report(f"{work} with --save", time_once(saving))
        return
    timings = [(time_once(saving), time_once([*MPIRUN, "-n", 2, *saving])) for _ in range(pairs)]
    timings.sort(key=lambda pair: pair[0].wall / pair[1].wall)
    one, two = timings[pairs // 2]
    ratios = ", ".join(f"{first.wall / second.wall:.2f}" for first, second in timings)
    report(f"{work} with --save, one rank", one)
    run = json.loads(two.output)["run"]
    report(f"{work} with --save, two ranks", two,
           f"{ratios}x one; {run['traffic_bytes']:,} bytes sent, "
           f"{run['journal_bytes']:,} in the journal, {run['slots']:,} values")


def main() -> None:
    one = time_once([*TRIANGLE_7, "--threads", 1])
    report("triangle 7, one thread", one)
    two = time_once([*TRIANGLE_7, "--threads", 2])
    report("triangle 7, two threads", two, f"{one.wall / two.wall:.2f}x one")

    with tempfile.TemporaryDirectory() as folder:
        table = Path(folder) / "table.tb"
        saving: list[object] = [*TRIANGLE_7, "--threads", 1, "--save", table]
        time_ranks("triangle 7", saving, pairs=3)
        print(f"its file has {table.stat().st_size:,} bytes")
        report("analyze --load", median_of(11, [SOLVE, "fourmi", "analyze", "--load", table]))

        quixo = time_once([SOLVE, "quixo", "--size", 4, "--save", table])
        report("Quixo 4x4 with --save", quixo, f"{table.stat().st_size:,} bytes")

        for work, game in OTHER_SOLVERS.items():
            saving = [SOLVE, *game.split(), "--json", "--threads", 1, "--save", table]
            time_ranks(work, saving)


if __name__ == "__main__":
    main()
