"""What a report holds. test_report_page.py opens it in a browser."""

import json
import os
import pty
import re
import subprocess

from support import GAME_FILES, SOLVE, SolveTest, slow, without_run

SMALL = ("fourmi", "report", "--board", "triangle", "--size", 3)


def embedded(page):
    return json.loads(re.search(r'id="result">(.*?)</script>', page, re.DOTALL)[1])


class ReportTest(SolveTest):
    def test_the_page_is_a_view_of_the_result(self):
        path = self.folder / "report.HTML"
        self.text(*SMALL, "-o", path)
        page = path.read_text()
        result = self.json(*SMALL)
        self.assertEqual(embedded(page), without_run(result))
        self.assertIn(f'<p id="verdict">{result["verdict"]}</p>', page)
        self.assertEqual(self.text(*SMALL, "--threads", 1), page)

    @slow
    def test_a_game_with_dice_that_is_too_large_has_no_odds(self):
        result = self.json(GAME_FILES / "ur.lua", "report", "--pieces", 7, "--time", 0.5)
        self.assertEqual((result["chance"], result["complete"], "playable" in result),
                         ({"low": 0, "high": 1}, False, False))
        self.assertIn("balance", {**result, **result.get("left_out", {})})

    def test_it_agrees_with_the_other_actions(self):
        result = self.json(*SMALL)
        analysis = self.json("fourmi", "analyze", *SMALL[2:])
        for key in ("value", "distance", "line", "moves"):
            self.assertEqual(result[key], analysis[key])
        self.assertEqual(result["claims"], self.json("fourmi", "claims", *SMALL[2:])["claims"])
        self.assertEqual([step["move"] for step in result["steps"]], [None, *result["line"]])
        self.assertNotIn("playtest", result)
        self.assertEqual(self.json(*SMALL, "--games", 5)["playtest"]["games"], 5)

    @slow
    def test_the_real_boards_are_small_enough_to_mail(self):
        for board, limit in (("triangle", 175_000), ("square", 1_200_000)):
            page = self.text("fourmi", "report", "--board", board)
            self.assertLess(len(page.encode()), limit)
            result = embedded(page)
            self.assertIn("table", result)

    def test_an_unsolved_game_has_estimates_and_no_best_line(self):
        result = self.json("connect4", "report", "--depth", 2, "--games", 10,
                           "--players", "search:2")
        self.assertEqual((result["value"], result["line"]), ("unknown", []))
        self.assertEqual(result["playtest"]["estimates"]["first_wins"]["samples"], 10)
        self.assertIn("result", result["sample_game"][-1])

    @slow
    def test_a_part_that_runs_out_of_time_is_left_out(self):
        result = self.json("ludicitude", "report", "--stuck", "step", "--time", 0.3,
                           "--players", "mcts:1000000")
        self.assertEqual((result["value"], result["left_out"]), ("unknown", {"playtest": "time"}))

    @slow
    def test_a_playtest_that_runs_out_of_time_gives_its_first_games(self):
        result = self.json(*SMALL, "--time", 2, "--games", 10_000_000)
        self.assertEqual((result["value"], result["complete"], result["playtest"]["complete"]),
                         ("win", False, False))
        self.assertGreater(result["playtest"]["games"], 0)

    def test_rambots_shows_its_own_results(self):
        scenario = self.file("round.json", self.text("rambots", "new"))
        pool = json.loads(scenario.read_text())["bots"]["red"]["pool"]
        known = (scenario, "--program", f"red={pool[0]}N")
        result = self.json("rambots", "report", *known)
        self.assertEqual(result["round"]["final"], self.json("rambots", "resolve", *known)["final"])
        self.assertEqual((result["hidden"], result["tree"]["combinations"]), ("last-headings", 5))

        hidden = (scenario, "--program", f"red=? {pool[0]}? ?", "--nodes", 50)
        for seed in range(5):
            result = self.json("rambots", "report", *hidden, "--seed", seed)
            filled = result["round"]["scenario"]["programs"]["red"]
            self.assertEqual(filled[1][:2], pool[0])
            self.assertEqual(len({action[:2] for action in filled} & set(pool)), 3)
        self.refused(["rambots", "report", *known, "--seed", 2], "--seed has no effect")
        self.assertEqual(result["tree"], without_run(self.json("rambots", "tree", *hidden)))

    def test_a_page_is_not_poured_into_a_terminal(self):
        ours, theirs = pty.openpty()
        done = subprocess.run([SOLVE, "coucou", "report"], stdout=theirs, stderr=subprocess.PIPE)
        os.close(ours)
        os.close(theirs)
        self.assertEqual(done.returncode, 2)
        self.assertIn(b"-o report.html", done.stderr)
