"""The search against a second prover, on boards too large for a full solve."""

import json
import random
import subprocess
from pathlib import Path

from support import ROOT, SOLVE, SolveTest, flags, slow

PROVER = Path(SOLVE).with_name("coucou_prover")


def verdict(result):
    return result["value"], result["distance"]


def proved(*args):
    done = subprocess.run([PROVER, *map(str, args)], capture_output=True, check=True, timeout=600)
    return verdict(json.loads(done.stdout))


@slow
class SecondProof(SolveTest):
    def test_the_triangle_under_seeded_readings(self):
        draw = random.Random(1)
        values = set()
        for _ in range(24):
            rules = flags({"board": "triangle", "pieces": draw.randint(5, 14),
                           "nest": draw.choice(["take-back", "tempo", "off"]),
                           "capture": draw.choice(["remove", "off"]),
                           "raise": draw.choice([0, 1, 2, "any"]),
                           "exhausted": draw.choice(["pass", "lose"])})
            searched = verdict(self.json("coucou", *rules, "--engine", "search", "--time", 600))
            self.assertEqual(searched, proved(*rules), rules)
            values.add(searched[0])
        self.assertEqual(values, {"win", "draw", "loss"})

    def test_the_recorded_openings_of_the_real_triangle(self):
        record = json.loads((ROOT / "tables" / "coucou-triangle-openings.json").read_text())
        moves = {move["move"]: verdict(move) for move in record["moves"]}
        for opening in ("1a1", "1b1", "1c2"):
            self.assertEqual(moves[opening], proved(*flags(record["rules"]), "--opening", opening))
