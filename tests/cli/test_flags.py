"""A flag takes effect or is refused, and -o writes the format that it names."""

import csv

from support import SolveTest, run

SMALL = ["fourmi", "--size", 2]


class Flags(SolveTest):
    def test_a_flag_that_would_do_nothing_is_refused(self):
        positions = ["--positions", self.file("list", "ooo/o\n")]
        for words in (["--line"], ["analyze", "--fresh"], ["--replace"],
                      [*positions, "--engine", "retrograde", "--fresh"], [*positions, "--dry-run"],
                      ["--dry-run", "--measure", "swap"], ["--dry-run", "--depth", 2],
                      ["--dry-run", "--engine", "search"], ["--dry-run", "--value-only"],
                      ["--depth", 3, "--storage", "dense"],
                      ["--engine", "search", "--storage", "hashed"],
                      ["--measure", "swap", "--slip", 0.1], ["playtest", "--engine", "search"],
                      ["playtest", "--storage", "hashed"],
                      ["play", "--seat", "both", "--opponent", "random"]):
            with self.subTest(words):
                self.refused([*SMALL, *words], [word for word in words if "--" in str(word)][-1])
        self.refused(["connect4", "--first-column", 0], "no effect without")
        self.refused(["verify", "t.tb", "--seed", 1], "--sample")

    def test_every_action_that_takes_save_writes_the_table(self):
        fourmi = next(game for game in self.json("games")["games"] if game["name"] == "fourmi")
        actions = [action for action in fourmi["actions"]
                   if "  --save " in self.text("fourmi", action, "--help")]
        self.assertIn("playtest", actions)
        for action in actions:
            for where in ([], ["--position", "..../."]):
                with self.subTest((action, where)):
                    table = self.folder / f"{action}{len(where)}.tb"
                    status = run(*SMALL, action, *where, "--save", table).returncode
                    self.assertIn((status, table.exists()), [(0, True), (2, False)])


class Formats(SolveTest):
    def test_results_that_are_rows_have_csv(self):
        for words, column in [(["analyze"], "move"), (["table"], "position"), (["perft"], "plies"),
                              (["playtest", "--games", 10], "estimate"), (["selftest"], "status"),
                              (["sweep", "--vary", "play"], "value")]:
            self.text(*SMALL, *words, "-o", self.folder / "rows.csv")
            with (self.folder / "rows.csv").open() as rows:
                self.assertTrue(next(csv.DictReader(rows))[column], words)

    def test_another_format_is_refused_before_any_work(self):
        for name in ("a.pdf", "a.xlsx", "a.csv", "a.html"):
            self.refused(["coucou", "-o", self.folder / name], "-o" if name != "a.csv" else "CSV")
        self.assertEqual(list(self.folder.iterdir()), [])
