"""Coucou with --capture return, where the fixed point and the search check each other."""

import json
import random

from support import SolveTest, slow

RETURN = ["coucou", "--capture", "return"]


class CapturesReturn(SolveTest):
    def searched(self, rules, positions, depth):
        lines = "".join(position + "\n" for position in positions)
        text = self.text(*rules, "--positions", "-", "--depth", depth, "--json", stdin=lines)
        return [json.loads(line) for line in text.splitlines()]

    def agree(self, *options):
        rules = [*RETURN, "--size", 3, *options]
        solved = random.Random(1).sample(self.json(*rules, "table")["positions"], 300)
        searched = self.searched(rules, [row["position"] for row in solved], 40)
        for row, answer in zip(solved, searched, strict=True):
            for key in ("position", "value", "distance"):
                self.assertEqual(answer[key], row[key], row)

    def test_the_small_triangle(self):
        self.agree("--board", "triangle")

    @slow
    def test_the_small_square(self):
        self.agree("--board", "square", "--nest", "tempo", "--exhausted", "lose")

    def test_endless_captures_are_a_draw_that_the_search_does_not_claim(self):
        rules = [*RETURN, "--nest", "off", "--exhausted", "lose"]
        position = "..bbbwbwwb/...bw./.../. w 16 14"
        solved = self.json(*rules, "--position", position, "--engine", "retrograde")
        self.assertEqual((solved["value"], solved["line"][0]), ("draw", "1a1x1b2"))
        [searched] = self.searched(rules, [position], 40)
        self.assertEqual((searched["value"], searched["no_result_within"]), ("unknown", 40))
