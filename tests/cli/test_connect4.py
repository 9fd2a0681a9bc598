"""Connect Four against the figures of published solvers."""

import json
import subprocess
import sys

from support import ROOT, SOLVE, SolveTest, expected, flags, run, slow

WIN_IN_ONE = "121212"
LOSS_IN_TWO = "44553"


class ConnectFour(SolveTest):
    @slow
    def test_counts(self):
        for case in expected("connect4"):
            if "counts" in case:
                result = self.json("connect4", *flags(case["rules"]), "--engine", "retrograde")
                self.assertEqual(result["counts"]["positions"], case["counts"]["positions"])

    @slow
    def test_values(self):
        for case in expected("connect4"):
            if "value" in case:
                result = self.json("connect4", "--position", case["position"], "--value-only")
                self.assertEqual((result["value"], result["engine"]), (case["value"], "search"))

    def test_a_bad_line_keeps_its_place(self):
        batch = f"\ufeff{WIN_IN_ONE}\r\n1111111\r\n{LOSS_IN_TWO}\r\n"
        done = run("connect4", "--positions", "-", "--json", stdin=batch)
        first, bad, last = map(json.loads, done.stdout.splitlines())
        self.assertEqual(done.returncode, 2)
        self.assertEqual((first["value"], first["distance"]), ("win", 1))
        self.assertEqual(bad["line_number"], 2)
        self.assertIn("full", bad["error"])
        self.assertEqual((last["value"], last["distance"]), ("loss", 2))

    def test_a_conversation(self):
        command = [SOLVE, "connect4", "--positions", "-", "--json"]
        pipe = subprocess.PIPE
        with subprocess.Popen(command, stdin=pipe, stdout=pipe, text=True) as solver:
            for position, distance in [(WIN_IN_ONE, 1), (LOSS_IN_TWO, 2), (WIN_IN_ONE + "1", 0)]:
                print(position, file=solver.stdin, flush=True)
                self.assertEqual(json.loads(solver.stdout.readline())["distance"], distance)

    def test_the_checking_script_notices_a_wrong_score(self):
        script = [sys.executable, "-B", ROOT / "scripts" / "check_connect4.py", self.folder]
        for score, status in [(18, 0), (17, 1)]:
            self.file("Test_L1_R1", f"{WIN_IN_ONE} {score}\n{LOSS_IN_TWO} -18\n")
            done = subprocess.run(script, capture_output=True, text=True)
            self.assertEqual(done.returncode, status, done.stdout + done.stderr)
