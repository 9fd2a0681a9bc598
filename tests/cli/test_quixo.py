"""Quixo against the figures of a published solver."""

from support import SolveTest, expected, flags, slow


class Quixo(SolveTest):
    def agrees(self, case, *options):
        result = self.json("quixo", *flags(case["rules"]), *options)
        self.assertEqual((result["value"], result["distance"]), (case["value"], case["distance"]))
        self.assertEqual(result["counts"], case["counts"])
        self.assertEqual((result["scope"], len(result["line"])), ("reachable", case["distance"]))

    def test_three(self):
        for storage in ("dense", "hashed"):
            self.agrees(expected("quixo")[0], "--storage", storage)

    @slow
    def test_four(self):
        self.agrees(expected("quixo")[1])

    def test_the_size_is_read_off_the_position(self):
        result = self.json("quixo", "analyze", "--position", "XXX./o.../oo../.... X", "--depth", 1)
        self.assertEqual((result["rules"]["size"], result["distance"]), (4, 1))

    def test_bad_positions(self):
        for position, cause in [
            (".../.../...", "side to move"),
            (".../..../... x", "should have 3 cubes"),
            (".../.q./... x", ".q."),
            ("../.. o", "2 rows"),
        ]:
            self.refused(["quixo", "--position", position], cause)
