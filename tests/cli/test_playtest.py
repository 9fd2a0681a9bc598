"""Playtests' intervals, and the CSV of playtest, perft and selftest."""

import csv

from support import SolveTest, slow


class Intervals(SolveTest):
    def test_games_that_are_cut_off_do_not_widen_the_advantage(self):
        advantage = self.json("ludicitude", "playtest", "--players", "random", "--max-plies", 5,
                              "--games", 1000)["estimates"]["advantage"]
        self.assertAlmostEqual(advantage["low"], -0.0038, places=4)
        self.assertAlmostEqual(advantage["high"], 0.0038, places=4)

    def test_five_equal_games_do_not_fix_the_length(self):
        length = self.json("fourmi", "playtest", "--size", 3, "--players", "perfect:0.1",
                           "--baseline", "random", "--games", 5, "--seed", 299
                           )["estimates"]["length"]
        self.assertEqual(length["estimate"], 13)
        self.assertLess(length["low"], 12.487)

    @slow
    def test_the_intervals_of_real_games_cover_the_exact_figures(self):
        game = ("fourmi", "--size", 3)
        exact = self.json(*game, "--measure", "all")["measures"]
        truths = {"first_wins": exact["random_play"], "length": exact["random_length"],
                  "advantage": exact["random_advantage"]}
        seeds = range(40)
        for games in (5, 100):
            samples = [self.json(*game, "playtest", "--players", "random", "--games", games,
                                 "--seed", seed, "--threads", 1)["estimates"] for seed in seeds]
            for name, truth in truths.items():
                covered = sum(one[name]["low"] <= truth <= one[name]["high"] for one in samples)
                self.assertGreaterEqual(covered, 35, (name, games))


class Sheets(SolveTest):
    def rows(self, *command):
        self.text(*command, "-o", self.folder / "rows.csv")
        with open(self.folder / "rows.csv", newline="") as file:
            return list(csv.DictReader(file))

    def test_playtest(self):
        command = ("ludicitude", "playtest", "--players", "search:1,random", "--games", 10)
        result = self.json(*command)
        figures = result["estimates"] | {
            f"ended by: {name}": share for name, share in result["endings"].items()}
        keys = ("estimate", "low", "high", "confidence", "samples")
        self.assertEqual({row["figure"]: {key: float(row[key]) for key in keys}
                          for row in self.rows(*command)}, figures)

    def test_perft(self):
        self.assertEqual([(row["plies"], row["sequences"])
                          for row in self.rows("connect4", "perft", "--depth", 2)],
                         [("1", "7"), ("2", "49")])

    def test_selftest(self):
        command = ("fourmi", "selftest", "--size", 2)
        self.assertEqual([(row["check"], row["status"]) for row in self.rows(*command)],
                         [(one["name"], one["status"]) for one in self.json(*command)["checks"]])
