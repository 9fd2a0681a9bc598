#!/usr/bin/env python3
"""Times strategies, proofs, sheets, puzzles and reports."""

import tempfile
from pathlib import Path

from common import SOLVE, median_of, report

# Each with the file that it writes, if any.
WORK = [
    ("ludicitude", ""),
    ("ludicitude setups --sample 2000", ""),
    ("coucou table --board triangle --strategy", "strategy.csv"),
    ("fourmi explain --board triangle", "sheet.html"),
    ("fourmi explain", "sheet.html"),
    ("fourmi puzzles", "puzzles.html"),
    ("coucou puzzles --board triangle", "puzzles.html"),
    ("fourmi report --board triangle", "report.html"),
    ("fourmi report", "report.html"),
    ("coucou report --board triangle", "report.html"),
]
PROVED = ["coucou --board triangle", "coucou --nest off --pieces 15", "ludicitude"]


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        for work, name in WORK:
            path = Path(folder) / name
            timing = median_of(3, [SOLVE, *work.split(), *(["-o", path] if name else [])])
            report(work, timing, f"{path.stat().st_size:,} bytes" if name else "")
        proof = Path(folder) / "game.proof"
        for work in PROVED:
            timing = median_of(3, [SOLVE, *work.split(), "--value-only", "--proof", proof])
            report(f"{work} --proof", timing, f"{proof.stat().st_size:,} bytes")
            report("  verify", median_of(3, [SOLVE, "verify", proof]))
            proof.unlink()


if __name__ == "__main__":
    main()
