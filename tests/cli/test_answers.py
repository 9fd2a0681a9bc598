"""Answers that were once wrong or misleading."""

import csv
import json
import signal
import subprocess
import time

from support import SOLVE, SolveTest, slow, wait_for_interrupt_handler

SMALL = ("connect4", "--columns", 4, "--rows", 4)


class Swap(SolveTest):
    def swap(self, *args):
        return self.json(*args, "--measure", "swap")["measures"]["swap"]

    def test_nobody_swaps_after_the_end(self):
        for engine in ("retrograde", "search"):
            self.assertEqual(self.swap(*SMALL, "--position", "121212", "--engine", engine), "win")

    def test_a_game_that_goes_on(self):
        self.assertEqual(self.swap(*SMALL), "draw")
        self.assertEqual(self.swap("fourmi", "--board", "triangle"), "loss")
        self.assertIsNone(self.swap(*SMALL, "--position", "1212121"))


class Sentences(SolveTest):
    def test_an_only_move_is_not_praised(self):
        for board in ("triangle", "square"):
            text = self.text("fourmi", "--board", board, "--size", 3)
            self.assertIn("Open with 3a1: it is the only legal move.", text)

    def test_equal_moves_are_not_ranked(self):
        self.assertIn("Every move holds the draw.", self.text("connect4", "--columns", 3,
                                                              "--rows", 3))

    def test_a_finished_draw_needs_no_best_play(self):
        text = self.text("connect4", "--columns", 3, "--rows", 3, "--moves", "1 1 1 2 2 2 3 3 3")
        self.assertIn("The game is over. It is a draw.", text)

    def test_no_depth_proves_nothing(self):
        self.assertNotIn("within 0", self.text("quixo", "--depth", 0))


class Rows(SolveTest):
    def test_analyze_as_csv(self):
        command = ("fourmi", "analyze", "--board", "triangle", "--moves", "4a1 3a1")
        self.text(*command, "-o", self.folder / "a.csv")
        with open(self.folder / "a.csv", newline="") as file:
            rows = [(row["move"].lstrip("'"), row["value"], int(row["distance"]), row["position"])
                    for row in csv.DictReader(file)]
        self.assertEqual(rows, [(one["move"], one["value"], one["distance"], one["position"])
                                for one in self.json(*command)["moves"]])

    def test_a_slip_rate_needs_a_measure_that_uses_it(self):
        self.refused(("fourmi", "--measure", "choices", "--slip", 0.2), "--slip")

    def test_a_sweep_of_playtests_runs_no_search(self):
        rows = self.json("connect4", "sweep", "--vary", "columns=7", "--players", "search:2",
                         "--games", 2, "--time",
                         300)["rows"]
        self.assertEqual([(row["status"], "value" in row) for row in rows], [("estimated", False)])


@slow
class Interrupts(SolveTest):
    def interrupted(self, *args):
        with subprocess.Popen([SOLVE, *map(str, args), "--json"], stdout=subprocess.PIPE,
                              stderr=subprocess.DEVNULL) as running:
            wait_for_interrupt_handler(running)
            time.sleep(2)
            running.send_signal(signal.SIGINT)
            result = json.loads(running.communicate(timeout=60)[0])
        self.assertNotEqual(running.returncode, 0)
        self.assertFalse(result["complete"])
        return result

    def test_a_sweep_gives_its_finished_rows(self):
        rows = self.interrupted("connect4", "sweep", "--rows", 6, "--vary", "columns=1,8,9",
                                "--time", 300)["rows"]
        self.assertEqual([row["status"] for row in rows], ["solved", "interrupted", "interrupted"])

    def test_a_check_gives_its_finished_claims(self):
        claims = self.file("c.json", json.dumps({"claims": [
            {"game": "fourmi", "rules": {"size": 2}, "value": "win"},
            {"game": "coucou", "rules": {"nest": "off"}, "value": "draw"},
            {"game": "fourmi", "rules": {"size": 3}, "value": "loss"}]}))
        judged = self.interrupted("check", claims, "--time", 300)["claims"]
        self.assertEqual([one["verdict"] for one in judged], ["holds", "unsettled", "unsettled"])
