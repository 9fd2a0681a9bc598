"""What every command shares: errors, input as people type it, budgets and output."""

import json
import os
import signal
import subprocess

from support import SOLVE, SolveTest, limit_file_size, room, run, slow, without_run

ENDGAME = "ooo.o.oo../o...../.../."


class BadInput(SolveTest):
    def test_each_error_names_its_cause(self):
        for command, *causes in [
            (["formi"], "'fourmi'"),
            (["--board", "triangle"], "name a game"),
            (["fourmi", "analyse"], "'analyze'"),
            (["fourmi", "--bord", "square"], "'--board'"),
            (["fourmi", "--board", "triangel"], "'triangle'"),
            (["fourmi", "--board"], "--board"),
            (["fourmi", "--board", "--size", 3], "--board needs a value"),
            (["fourmi", "-o", "--json"], "--output needs a value"),
            (["fourmi", "--size", 3, "--size", 4], "twice"),
            (["fourmi", "--size", 0], "from 1 to 8"),
            (["fourmi", "--size", 7], "up to size 6"),
            (["fourmi", "--size", 6, "--take", 9], "limit"),
            (["fourmi", "--threads", 0], "--threads"),
            (["fourmi", "--memory", "lots"], "--memory"),
            (["fourmi", "--time", "-1"], "--time"),
            (["fourmi", "--position", "oo/o"], "fits no pyramid"),
            (["fourmi", "--position", "ooo/x"], "'x'"),
            (["fourmi", "--position", "oooooo/oo/."], "level 2"),
            (["fourmi", "--position", "o.o/o"], "2a1 is floating", "1b1"),
            (["fourmi", "--board", "square", "--position", ENDGAME], "contradicts"),
            (["fourmi", "--moves", "4a1 1a1"], "move 2", "3a1 3a1+3a2"),
            (["fourmi", "--size", 1, "--moves", "1a1 1a1"], "after the end"),
            (["fourmi", "analyze", "--moves", "4a1", "3a1"], "quotes"),
            (["fourmi", "--engine", "retrograde", "--depth", 3], "--depth"),
            (["fourmi", "table", "--engine", "search"], "full solve"),
            (["fourmi", "--positions", self.folder / "none"], "none"),
            (["fourmi", "--positions", self.file("blank", "# a note\n")], "no position"),
            (["fourmi", "-o", self.folder / "no" / "folder.json"], "cannot write"),
            (["fourmi", "playtest", "--players", "serch:2"], "'search'"),
            (["check"], "FILE"),
        ]:
            with self.subTest(command):
                self.refused(command, *causes)

    def test_bad_input_is_refused_before_any_work(self):
        # Each would otherwise search or solve for hours first.
        hours = ["--time", 10_000]
        unsolved = self.file("claims.json", '{"game": "ludicitude", "claims": [{"value": "win"}]}')
        playtest = self.file("playtest.json", """{"game": "ludicitude", "claims": [{"value": "win"},
            {"estimate": "draws", "below": 1, "playtest": {"games": 0}}]}""")
        for command, cause in [
            (["fourmi", "claims", "--size", 7], "up to size 6"),
            (["fourmi", "claims", "--board", "triangle", "--size", 8], "up to size 6"),
            (["ludicitude", "report", "--players", "serch:2", *hours], "'search'"),
            (["fourmi", "report", "--claims", unsolved, "--moves", "9z9", *hours], "9z9"),
            (["ludicitude", "sweep", "--vary", "size=5,6", "--games", 0, *hours], "--games"),
            (["check", playtest, *hours], "line 2, claims[1].playtest.games"),
        ]:
            with self.subTest(command):
                self.refused(command, cause)

    def test_only_a_close_word_is_suggested(self):
        for typed, meant in (("paly", "play"), ("ana", "analyze"), ("--tiem", "--time")):
            self.refused(["fourmi", typed], f"did you mean '{meant}'")
        for command in (["chess"], ["fourmi", "--version"], ["fourmi", "--board", ""]):
            self.refused(command, "'; choose from")

    def test_case_and_spaces_do_not_matter(self):
        clean = self.json("fourmi", "analyze", "--board", "triangle", "--moves", "4a1 3a1+3b1")
        typed = self.json("Fourmi", "--BOARD", " Triangle ", "ANALYZE", "--moves", " 4A1,3b1 + 3A1")
        self.assertEqual(without_run(clean), without_run(typed))
        spaced = self.json("fourmi", "--position", " OOO.O.OO.. / o..... / ... / . ")
        self.assertEqual(spaced["position"], ENDGAME)

    def test_help_gives_examples(self):
        for command in ([], ["--help"], ["fourmi", "-h"], ["fourmi", "table", "--help"]):
            self.assertRegex(self.text(*command), r"Examples\n  solve ")

    def test_help_states_the_search_time_of_its_own_action(self):
        for action, seconds in (("analyze", 60), ("sweep", 10), ("play", 2)):
            self.assertIn(f"after {seconds} seconds",
                          " ".join(self.text("fourmi", action, "--help").split()))


class Budgets(SolveTest):
    @slow
    def test_a_solve_that_cannot_fit_says_what_it_needs(self):
        for rules in (["fourmi", "--size", 5, *room(1 << 20)], ["coucou"],
                      ["fourmi", "--board", "triangle", "--size", 8]):
            done = run(*rules, "--engine", "retrograde")
            self.assertEqual((done.returncode, done.stdout), (3, ""))
            self.assertRegex(done.stderr, r"about [\d.,]+ \wiB")
            self.assertIn("--memory", done.stderr)

    @slow
    def test_auto_falls_back_to_a_search_that_says_what_it_proved(self):
        result = self.json("fourmi", "--board", "triangle", "--size", 8, "--time", 2)
        self.assertEqual((result["engine"], result["value"]), ("search", "unknown"))
        self.assertEqual((result["complete"], result["distance"]), (False, None))
        self.assertEqual(self.json("fourmi", "--depth", 5)["no_result_within"], 5)

    def test_a_line_that_does_not_fit_spares_the_rest_of_a_batch(self):
        full = "/".join("o" * side * side for side in range(5, 0, -1))
        done = run("fourmi", "--positions", "-", "--engine", "retrograde", *room(1 << 20),
                   stdin=f"{full}\noooo/o")
        self.assertEqual((done.returncode, done.stdout.splitlines()[1]), (3, "oooo/o  win in 4"))

    def test_a_dry_run_solves_nothing(self):
        result = self.json("fourmi", "--size", 5, "--dry-run", "--save", self.folder / "table")
        self.assertEqual((result["needs"]["positions"], result["exact"]), (1894099, True))
        self.assertEqual(list(self.folder.iterdir()), [])
        self.assertIn("does not fit", self.text("ludicitude", "--dry-run"))


class Output(SolveTest):
    def assert_untouched(self, path):
        self.assertEqual((path.read_text(), list(self.folder.iterdir())), ("earlier", [path]))

    def test_the_winner_is_named(self):
        for args, verdict in [
            (["connect4", "--position", "44553"], "X wins, in 2 plies."),
            (["connect4", "--position", "1212121"], "The game is over. X has won."),
            (["connect4", "--position", "12121232"], "The game is over. O has won."),
            (["coucou", "--board", "triangle", "--size", 2], "The second player (Black) wins"),
        ]:
            self.assertIn(verdict, self.text(*args))

    def test_a_failed_write_leaves_the_earlier_file(self):
        path = self.file("table.json", "earlier")
        self.refused(["fourmi", "table", "--size", 3, "-o", path], "cannot write", status=3,
                     preexec_fn=limit_file_size(1000))
        self.assert_untouched(path)
        self.text("fourmi", "--size", 3, "-o", path)
        self.assertEqual(json.loads(path.read_text())["distance"], 13)

    def test_an_interrupt_leaves_the_earlier_file(self):
        path = self.file("answers.json", "earlier")
        with subprocess.Popen([SOLVE, "fourmi", "--positions", "-", "-o", path],
                              stdin=subprocess.PIPE, stdout=subprocess.PIPE,
                              stderr=subprocess.PIPE) as process:
            process.stdin.write(b"oooo/o\nbad\n")
            process.stdin.flush()
            process.stderr.readline()
            process.send_signal(signal.SIGINT)
            finished = process.communicate()[0].splitlines()
        self.assertEqual(process.returncode, -signal.SIGINT)
        self.assertEqual([json.loads(line)["input"] for line in finished], ["oooo/o", "bad"])
        self.assert_untouched(path)

    def test_a_full_disk_or_closed_pipe_is_no_success(self):
        reader, writer = os.pipe()
        os.close(reader)
        with open("/dev/full", "wb") as full, open(writer, "wb") as closed:
            for output in (full, closed):
                done = subprocess.run([SOLVE, "games"], stdout=output, stderr=subprocess.PIPE)
                self.assertEqual(done.returncode, 3)
                self.assertEqual(b"cannot write" in done.stderr, output is full)

    def test_output_to_a_redirected_stream_keeps_what_it_holds(self):
        path = self.file("log", "earlier")
        with path.open("ab") as log:
            subprocess.run([SOLVE, "games", "-o", "/dev/stdout"], stdout=log, check=True)
        self.assertTrue(path.read_text().startswith("earlier{"))

    def test_the_result_never_replaces_the_input(self):
        path = self.file("list", "earlier")
        self.refused(["fourmi", "--positions", path, "-o", path], "overwrite")
        self.refused(["fourmi", "report", "--claims", path, "--save", path], "overwrite")
        self.assert_untouched(path)

    @slow
    def test_the_plain_processor_path_gives_the_same_answer(self):
        plain = self.json("fourmi", "--size", 5, env=os.environ | {"SOLVE_CPU": "plain"})
        self.assertEqual(without_run(plain), without_run(self.json("fourmi", "--size", 5)))
