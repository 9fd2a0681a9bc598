#!/usr/bin/env python3
"""Writes the files of tables/ again, by the commands in its manifest."""

import argparse
import json
import os
import re
import shutil
import subprocess
import tempfile
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
MANIFEST = ROOT / "tables" / "manifest.json"
SOLVE = os.environ.get("SOLVE", str(ROOT / "build" / "solve"))


def without_run(result: str) -> str:
    """Drops what varies between runs, and keeps the program's own layout."""
    return re.sub(r',\n  "run": \{(.*\}(?=,?\n)|\n(?s:.*?)\n  \})', "", result, count=1)


def write_jobs(path: Path, arguments: list[str]) -> None:
    with tempfile.TemporaryDirectory() as folder:
        # A finished proof deletes its record, but not a second name for it.
        record = Path(folder, "record")
        record.touch()
        Path(folder, "search.jobs").hardlink_to(record)
        # Status 3 means a proof that does not fit, or a search that is unfinished. The record says
        # which.
        subprocess.run([SOLVE, *arguments, "--proof", f"{folder}/search"], cwd=ROOT, check=False)
        checked = subprocess.run([SOLVE, "verify", record, "--sample", "0", "--json"], check=True,
                                 stdout=subprocess.PIPE)
        if json.loads(checked.stdout)["claimed"]["value"] == "unknown":
            raise SystemExit(f"{path.name} is left as it was: the search ended with no value")
        shutil.copyfile(record, path)
    path.with_suffix(".checked").unlink(missing_ok=True)
    note_replayed(path.name, 0)


def note_replayed(record: str, jobs: int) -> None:
    """Keeps the manifest's layout, which has a line for each file."""
    entry = rf'(\{{"file": "{re.escape(record)}".*?\]).*\}}'
    MANIFEST.write_text(re.sub(entry, rf'\1, "replayed_jobs": {jobs}}}', MANIFEST.read_text()))


def replay(path: Path, arguments: list[str]) -> None:
    """It goes on from the jobs that the file has."""
    done = subprocess.run([SOLVE, *arguments, "--save", path, "--json"], cwd=ROOT, check=False,
                          stdout=subprocess.PIPE)
    if done.returncode not in (0, 3):
        raise SystemExit(f"{path.name}: the check failed\n{done.stdout.decode()}")
    note_replayed(path.with_suffix(".jobs").name, json.loads(done.stdout)["jobs"]["proved"])


def write(name: str, kind: str, arguments: list[str]) -> None:
    print(f"{name}: solve {' '.join(arguments)}", flush=True)
    path = ROOT / "tables" / name
    if kind in ("jobs", "checked"):
        (write_jobs if kind == "jobs" else replay)(path, arguments)
        return
    output = ["--proof", str(path), "--replace"] if kind == "proof" else ["--json"]
    done = subprocess.run([SOLVE, *arguments, *output], cwd=ROOT, check=True,
                          stdout=subprocess.PIPE)
    if kind != "proof":
        path.write_text(without_run(done.stdout.decode()))


def main() -> None:
    manifest = json.loads(MANIFEST.read_text())["tables"]
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", nargs="*", help="only these (default: those that are quick)")
    parser.add_argument("--records", action="store_true", help="all the others too: hours of work")
    arguments = parser.parse_args()
    names = {Path(name).name for name in arguments.files}
    for unknown in names - {entry["file"] for entry in manifest}:
        parser.error(f"{unknown} is not in the manifest")

    for entry in manifest:
        is_long = entry["kind"] in ("record", "jobs", "checked")
        if entry["file"] in names if names else arguments.records or not is_long:
            write(entry["file"], entry["kind"], entry["command"])


if __name__ == "__main__":
    main()
