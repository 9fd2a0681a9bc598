"""Coucou against a plain reference solver's answers, and the search's budgets."""

import json
import signal
import subprocess
import time

from support import (SOLVE, SolveTest, expected, flags, limit_file_size, room, slow,
                     wait_for_interrupt_handler, without_run)

SMALL_STARTS = [case for case in expected("coucou")["starts"] if "size" in case["rules"]]
REAL_STARTS = [case for case in expected("coucou")["starts"] if "size" not in case["rules"]]


class Coucou(SolveTest):
    def perft(self, case, depth):
        result = self.json("coucou", "perft", *flags(case["rules"]), "--depth", depth)
        self.assertEqual(result["perft"], case["perft"][:depth])

    def start(self, case, engine):
        result = self.json("coucou", *flags(case["rules"]), "--engine", engine)
        self.assertEqual((result["value"], result["distance"]), (case["value"], case["distance"]))
        return result

    def test_small_starts(self):
        for case in SMALL_STARTS:
            self.start(case, "search")

    @slow
    def test_both_engines_give_one_line(self):
        for case in SMALL_STARTS:
            if case["rules"]["board"] == "triangle":
                lines = [self.start(case, engine)["line"] for engine in ("search", "retrograde")]
                self.assertEqual(lines[0], lines[1])

    @slow
    def test_perft(self):
        for case in SMALL_STARTS + REAL_STARTS:
            self.perft(case, len(case["perft"]))

    @slow
    def test_the_real_triangle(self):
        result = self.json("coucou", "--board", "triangle", "--value-only")
        self.assertEqual((result["value"], result["engine"]), (REAL_STARTS[0]["value"], "search"))

    @slow
    def test_positions(self):
        cases = expected("coucou")["positions"]
        batch = "".join(case["position"] + "\n" for case in cases)
        answers = self.text("coucou", "--positions", "-", "--json", stdin=batch).splitlines()
        self.assertEqual(len(answers), len(cases))
        for case, answer in zip(cases, map(json.loads, answers)):
            self.assertEqual(answer["rules"]["board"], case["rules"]["board"])
            for key in ("position", "value", "distance"):
                self.assertEqual(answer[key], case[key])
            perft = self.json("coucou", "perft", "--position", case["position"], "--depth", 3)
            self.assertEqual(perft["perft"][2], case["perft3"])

    @slow
    def test_conformance(self):
        for rules in ([], ["--nest", "tempo", "--capture", "return", "--exhausted", "lose"]):
            checks = self.json("coucou", "selftest", "--board", "triangle", "--size", 3,
                               *rules)["checks"]
            self.assertEqual([check["detail"] for check in checks if check["status"] != "passed"],
                             ["the game has no dense ranking"])

    def test_conformance_takes_no_lack_of_memory_for_a_fault(self):
        self.assertTrue(self.json("coucou", "selftest", "--board", "triangle", "--size", 3,
                                  "--capture", "off", "--games", 2, *room(1 << 20))["passed"])

    def test_a_shallow_search_beats_random_play(self):
        for rules in ([], ["--board", "triangle"], ["--pieces", 8, "--exhausted", "lose"]):
            result = self.json("coucou", "playtest", "--players", "search:2", "--games", 100,
                               *rules)
            self.assertGreater(result["estimates"]["gain"]["low"], 0.4)

    def test_a_game_that_loops_is_solved_and_searched(self):
        rules = ["coucou", "--board", "triangle", "--size", 3, "--capture", "return"]
        solved, searched = self.json(*rules), self.json(*rules, "--engine", "search")
        self.assertEqual((solved["engine"], searched["engine"]), ("retrograde", "search"))
        for key in ("value", "distance", "line"):
            self.assertEqual(solved[key], searched[key])

    @slow
    def test_a_small_solve_is_not_refused_on_a_high_estimate(self):
        endgame = ["--position", "bwwwwbwwww.w.bww/www....../..../. b 1 0", "--memory", "1G"]
        self.assertEqual(len(self.json("coucou", "table", "--all", *endgame)["positions"]), 2312)
        self.assertTrue(self.json("coucou", *endgame, "--dry-run")["run"]["fits"])
        saving = ["coucou", *endgame, "--save", self.folder / "end.tb"]
        self.refused(saving, "cannot write", status=3, preexec_fn=limit_file_size(4000))
        self.text(*saving)
        self.text("verify", self.folder / "end.tb")
        self.refused(["coucou", "--engine", "retrograde"], "A sample puts", status=3)
        self.refused(["coucou", "table", "--storage", "hashed", *room(2 << 20)], "positions",
                     status=3)

    @slow
    def test_a_dry_run_foresees_a_refusal(self):
        command = ["coucou", "--capture", "return", "--position", "b.bbwwwBBb/..ww.w/.../. b 14 14"]
        self.refused([*command, *room(2 << 20), "--engine", "retrograde"], "memory", status=3)
        self.assertFalse(self.json(*command, *room(2 << 20), "--dry-run")["run"]["fits"])
        self.text(*command, *room(16 << 20), "--engine", "retrograde")
        self.assertTrue(self.json(*command, *room(16 << 20), "--dry-run")["run"]["fits"])

    @slow
    def test_a_solve_that_fits_is_not_refused_for_the_game_s_high_guess(self):
        result = self.json("coucou", "--position", "wbbwwwbbw./..b.w./.../. w 9 10",
                           "--nest", "tempo", "--engine", "retrograde", "--memory", "400M")
        self.assertTrue(result["complete"])

    def test_value_only_lists_every_move_and_scores_one_that_keeps_the_value(self):
        for where in (["--position", "wbbwww.Bbb/wbB.w./.../. w 12 13"],
                      ["--board", "triangle", "--size", 3, "--moves", "1a1"],
                      ["--board", "triangle", "--size", 3, "--pieces", 5]):
            full = self.json("coucou", "analyze", *where, "--engine", "search")
            quick = self.json("coucou", "analyze", *where, "--engine", "search", "--value-only")
            values = {move["move"]: move["value"] for move in full["moves"]}
            self.assertCountEqual([move["move"] for move in quick["moves"]], values)
            for move in quick["moves"]:
                self.assertIn(move["value"], (values[move["move"]], "unknown"))
            self.assertEqual((quick["moves"][0]["value"], quick["complete"]), (full["value"], True))

    def test_a_depth_is_reproducible(self):
        one, many = (self.json("coucou", "--depth", 30, "--threads", n) for n in (1, 4))
        self.assertEqual(without_run(one), without_run(many))
        self.assertEqual((one["value"], one["no_result_within"]), ("unknown", 30))

    def test_time_runs_out(self):
        result = self.json("coucou", "--engine", "search", "--time", 0.1)
        self.assertEqual((result["value"], result["complete"]), ("unknown", False))
        self.assertGreaterEqual(result["no_result_within"], 29)

    @slow
    def test_an_interrupt_keeps_what_was_proved(self):
        command = [SOLVE, "coucou", "--engine", "search", "--json"]
        with subprocess.Popen(command, stdout=subprocess.PIPE) as running:
            wait_for_interrupt_handler(running)
            time.sleep(0.5)
            running.send_signal(signal.SIGINT)
            result = json.loads(running.communicate(timeout=30)[0])
        self.assertEqual((running.returncode, result["value"]), (-signal.SIGINT, "unknown"))
        self.assertGreaterEqual(result["no_result_within"], 29)

    def test_bad_positions(self):
        for position, cause in [
            ("w../b w 19 19", "floating"),
            ("w../. w 20 20", "more pieces"),
            ("w../.", "four parts"),
        ]:
            self.refused(["coucou", "--position", position], cause)
        self.refused(["coucou", "--size", 1, "--moves", "1a1 1a1"], "after the end")
