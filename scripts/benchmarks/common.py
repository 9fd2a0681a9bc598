"""Times whole processes, for the suites in this folder."""

import os
import subprocess
import sys
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path
from typing import Mapping, Sequence

ROOT = Path(__file__).resolve().parents[2]
SOLVE = os.environ.get("SOLVE", str(ROOT / "build" / "solve"))
# The ranks are on this machine, and talk through its memory.
MPIRUN = ["mpirun", "--mca", "pml", "ob1", "--mca", "btl", "self,vader", "--oversubscribe",
          "--mca", "oob_tcp_if_include", "lo", *(["--allow-run-as-root"] * (os.geteuid() == 0))]


@dataclass(frozen=True)
class Timing:
    wall: float
    cpu: float
    mebibytes: float
    output: str


def time_once(
    command: Sequence[object],
    stdin: str = "",
    cwd: Path | None = None,
    env: Mapping[str, str] | None = None,
) -> Timing:
    # GNU time reports the peak memory of the command alone; a child of Python would inherit ours.
    with tempfile.NamedTemporaryFile("r") as usage:
        started = time.perf_counter()
        done = subprocess.run(
            ["/usr/bin/time", "-f", "%U %S %M", "-o", usage.name, *map(str, command)],
            input=stdin,
            capture_output=True,
            text=True,
            cwd=cwd,
            env={**os.environ, **(env or {})},
        )
        wall = time.perf_counter() - started
        if done.returncode != 0:
            sys.exit(f"{' '.join(map(str, command))} failed:\n{done.stderr}")
        user, system, kibibytes = map(float, usage.read().split())
    return Timing(wall, user + system, kibibytes / 1024, done.stdout)


def median(timings: Sequence[Timing]) -> Timing:
    """The run with the median wall time."""
    return sorted(timings, key=lambda one: one.wall)[len(timings) // 2]


def median_of(runs: int, command: Sequence[object], stdin: str = "") -> Timing:
    return median([time_once(command, stdin) for _ in range(runs)])


def report(work: str, timing: Timing, remark: str = "") -> None:
    print(
        f"{work:<58} {timing.wall:9.3f} s {timing.cpu:8.2f} s CPU"
        f" {timing.mebibytes:7.0f} MiB  {remark}".rstrip(),
        flush=True,
    )
