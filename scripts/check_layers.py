#!/usr/bin/env python3
"""Checks that includes point one way, as docs/architecture.md describes."""

import re
import sys
from pathlib import Path
from typing import Iterator, Optional

ROOT = Path(__file__).resolve().parent.parent

# A folder may include itself and the rows above. Folders of one row may not include each other.
LAYERS = [
    ["solver"],
    ["solver/base"],
    ["solver/model"],
    ["solver/retrograde", "solver/search", "solver/matrix"],
    ["solver/store"],
    ["solver/cluster", "solver/proofs", "solver/odds"],
    ["solver/saving", "solver/jobs", "solver/strategy"],
    ["solver/api"],
    ["solver/analysis"],
    ["solver/conformance"],
    ["games/pyramid"],
    ["games/*"],
    ["tools/input"],
    ["tools/format"],
    ["tools/pictures"],
    ["tools/cli"],
    ["tools/results"],
    ["tools/views"],
    ["tools/batch", "tools/claims", "tools/dry_run"],
    ["tools/odds"],
    ["tools/play"],
    ["tools/report"],
    ["tools/serve"],
    ["tools/actions"],
    ["tools"],
    ["tools/games"],
    ["tools/main.cpp"],
]
DEPTH = {folder: depth for depth, row in enumerate(LAYERS) for folder in row}
ABOVE_GAMES = {"solver/cluster", "solver/proofs", "solver/saving", "solver/jobs"}
ENGINES = {"solver/retrograde", "solver/search", "solver/store", "solver/odds", "solver/api"}
INCLUDE = re.compile(r'^#include ["<]((?:solver|games|tools)/[^">]+)[">]', re.MULTILINE)


def folder_of(path: Path) -> str:
    return str(path) if str(path) in DEPTH else "/".join(path.parent.parts[:2])


def depth_of(folder: str) -> Optional[int]:
    return DEPTH.get(folder, DEPTH["games/*"] if folder.startswith("games/") else None)


def fault(source: Path, header: Path) -> Optional[str]:
    """Why `source` may not include `header`."""
    own, other = folder_of(source), folder_of(header)
    own_depth, other_depth = depth_of(own), depth_of(other)
    if own_depth is None or other_depth is None:
        return "a new folder needs its place among the layers"
    if own != other and other_depth >= own_depth:
        return f"{own} comes before {other}, or beside it"
    is_rules = source.parts[0] == "games" and len(source.parts) == 3
    if is_rules and (other in ENGINES or "engines" in header.parts):
        return "a game's rules include no engine"
    if source.parts[0] == "games" and other in ABOVE_GAMES:
        return "a game knows nothing of clusters, proofs, saving or jobs"
    is_engine = header.name == "game_engines.hpp" or other_depth == DEPTH["solver/search"]
    if own == "solver/proofs" and is_engine:
        return "a proof rests on the rules alone"
    return None


def faults() -> Iterator[str]:
    for top in ("solver", "games", "tools"):
        for path in sorted((ROOT / top).rglob("*.[ch]pp")):
            source = path.relative_to(ROOT)
            for header in INCLUDE.findall(path.read_text(encoding="utf-8")):
                if reason := fault(source, Path(header)):
                    yield f"{source} includes {header}: {reason}"


if __name__ == "__main__":
    sys.exit("\n".join(faults()) or None)
