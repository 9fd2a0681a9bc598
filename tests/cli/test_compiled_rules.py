"""Compiled game files against the interpreter, which defines them.

SOLVE_RANDOM_HOOKS=500 tries that many random files, and SOLVE_FIRST_SEED says from which.
"""

import json
import os
import signal
import subprocess

from random_hooks import random_hooks
from support import (GAME_FILES, ROOT, SOLVE, SolveTest, run, slow, wait_for_interrupt_handler,
                     without_run)

CASES = ROOT / "tests" / "cases"
TIC_TAC_TOE = (GAME_FILES / "tic-tac-toe.lua").read_text()
MARK = "marks[cell] = mark[me]"
COMPILED = "the hooks are compiled, and agree with the interpreter"


def rules(mode, **more):
    return {"env": os.environ | {"SOLVE_RULES": mode} | more}


class CompiledTest(SolveTest):
    def with_statement(self, statement):
        """Tic-tac-toe with a statement on line 11, which runs for each move."""
        return self.file("mine.lua", TIC_TAC_TOE.replace(MARK, f"{MARK}; {statement}"))

    def compiled_check(self, game):
        checks = self.json(game, "selftest", "--games", 1)["checks"]
        return next(check for check in checks if check["name"] == COMPILED)


class Agreement(CompiledTest):
    def test_random_hooks(self):
        first = int(os.environ.get("SOLVE_FIRST_SEED", 1))
        seeds = range(first, first + int(os.environ.get("SOLVE_RANDOM_HOOKS", 6)))
        compiled = 0
        for seed in seeds:
            with self.subTest(seed=seed):
                game = self.file(f"hooks{seed}.lua", random_hooks(seed))
                done = run(game, "playtest", "--players", "random", "--baseline", "random",
                           "--games", 2, "--max-plies", 40, "--threads", 1, "--json",
                           **rules("audited"))
                # Every fourth file may make a mistake, which compiled code must notice too.
                self.assertIn(done.returncode, (0, 2) if seed % 4 == 0 else (0,), done.stderr)
                if done.returncode == 0:
                    compiled += json.loads(done.stdout)["run"]["rules"] == "compiled"
        self.assertGreater(compiled, len(seeds) / 2)

    @slow
    def test_real_games_are_compiled(self):
        for name in ("draughts", "go", "collapsi"):
            with self.subTest(name):
                result = self.json(CASES / f"{name}.lua", "playtest", "--players", "random",
                                   "--baseline", "random", "--games", 4, **rules("audited"))
                self.assertEqual(result["run"]["rules"], "compiled")

    def test_the_way_of_running_changes_no_result(self):
        # Its moves are named on a board that is turned for the second player.
        command = (GAME_FILES / "kalah.lua", "table", "--holes", 2, "--seeds", 2)
        interpreted, compiled = (self.json(*command, **rules(mode))
                                 for mode in ("interpreted", "audited"))
        self.assertEqual(without_run(compiled), without_run(interpreted))
        self.assertEqual((interpreted["run"]["rules"], compiled["run"]["rules"]),
                         ("interpreted", "compiled"))
        self.refused(command, "SOLVE_RULES", "interpreted", **rules("fast"))

    def test_a_mistake_has_the_interpreter_s_message(self):
        game = self.with_statement('if marks:count(".") == 2 then marks[cell] = "z" end')
        interpreted, compiled = (run(game, "--threads", 1, **rules(mode))
                                 for mode in ("interpreted", "compiled"))
        self.assertEqual((compiled.returncode, compiled.stderr), (2, interpreted.stderr))
        self.assertIn("mine.lua:11", compiled.stderr)

    def test_minus_zero_prints_as_in_the_interpreter(self):
        game = self.with_statement('local z = -(me - me); assert(tostring(z) == "-0")')
        result = self.json(game, "perft", "--depth", 2, **rules("audited"))
        self.assertEqual(result["perft"], [9, 72])


class Compiler(CompiledTest):
    def with_compiler(self, script):
        """An environment whose `cc` is a script."""
        self.file("cc", f"#!/bin/sh\n{script}\n").chmod(0o755)
        return {"PATH": f"{self.folder}:{os.environ['PATH']}"}

    def test_a_small_game_starts_no_compiler(self):
        path = self.with_compiler(f"touch {self.folder}/started")
        result = self.json(GAME_FILES / "tic-tac-toe.lua", "perft", "--depth", 2,
                           **rules("auto", **path))
        self.assertEqual(result["run"]["rules"], "interpreted")
        self.assertFalse((self.folder / "started").exists())

    def test_without_a_compiler_the_game_is_interpreted(self):
        game, no_compiler = GAME_FILES / "tic-tac-toe.lua", rules("compiled", PATH="/nowhere")
        result = self.json(game, **no_compiler)
        self.assertEqual((result["value"], result["run"]["rules"]), ("draw", "interpreted"))
        self.assertIn("install gcc", self.text(game, "profile", "--time", 0.1, **no_compiler))

    def test_no_text_of_the_file_reaches_the_compiler(self):
        path = self.with_compiler(f'cat > {self.folder}/seen; echo "$@" >> {self.folder}/seen')
        game = self.with_statement('local zebra = {quagga = "okapi"}; assert(zebra.quagga .. cell)')
        self.text(game, "perft", "--depth", 1, **rules("compiled", **path))
        seen = (self.folder / "seen").read_text()
        self.assertIn("run_hooks", seen)
        for word in ("zebra", "quagga", "okapi", "three in a line", "mine.lua"):
            self.assertNotIn(word, seen)

    def test_wrong_machine_code_stops_the_run_and_writes_nothing(self):
        path = self.with_compiler("sed 's/return found != 0;/return found == 0;/' | "
                                  f"PATH={os.environ['PATH']} cc \"$@\"")
        done = run(GAME_FILES / "tic-tac-toe.lua", "--save", self.folder / "t.tb",
                   "-o", self.folder / "t.json", **rules("compiled", **path))
        self.assertEqual(done.returncode, 70, done.stderr)
        self.assertIn('disagree about the moves in the position ".../.../... x"', done.stderr)
        self.assertEqual([one.name for one in self.folder.iterdir()], ["cc"])


class Advice(CompiledTest):
    @slow
    def test_selftest_names_what_is_not_compiled(self):
        for statement, advice in (('for _ in ("a b"):gmatch("%a") do end', "split the text"),
                                  ("local n = #{1, nil, me}", "holes"),
                                  ("for _ = 0.5, me do end", "whole numbers")):
            with self.subTest(statement):
                check = self.compiled_check(self.with_statement(statement))
                self.assertEqual(check["status"], "skipped")
                self.assertIn("mine.lua:11", check["detail"])
                self.assertIn(advice, check["detail"])

    def test_profile_finds_the_slow_line(self):
        game = self.with_statement("local n = me; for i = 1, 20000 do n = (n * 3 + i) % 101 end; "
                                   "assert(n >= 0)")
        result = self.json(game, "profile", "--time", 3)
        self.assertEqual((result["why_interpreted"], result["run"]["lines"][0]["line"]), (None, 11))

    def test_verify_says_what_replayed_a_proof(self):
        game, proof = GAME_FILES / "tic-tac-toe.lua", self.folder / "t.proof"
        self.text(game, "--proof", proof)
        for mode, words in (("interpreted", "the interpreter"), ("compiled", "compiled code")):
            self.assertIn(f"were run by {words}",
                          self.text("verify", proof, "--game", game, **rules(mode)))


@slow
class Limits(CompiledTest):
    def test_runaway_rules_end_as_in_the_interpreter(self):
        for statement, cause in (
            ("while true do end", "loop without end"),
            ("local function deeper() return 1 + deeper() end; deeper()", "too deeply"),
            ("local all = {}; while true do all = {all, {}} end", "too much memory"),
        ):
            with self.subTest(statement):
                self.refused([self.with_statement(statement), "--threads", 1], "mine.lua:11", cause,
                             **rules("compiled"))

    def test_time_and_interrupts_reach_slow_rules(self):
        command = [CASES / "slow.lua", "perft", "--depth", 9]
        for mode in ("interpreted", "compiled"):
            with self.subTest(mode):
                self.assertEqual(run(*command, "--time", 0.5, **rules(mode)).returncode, 3)
                with subprocess.Popen([SOLVE, *map(str, command)], stdout=subprocess.DEVNULL,
                                      stderr=subprocess.DEVNULL, **rules(mode)) as process:
                    wait_for_interrupt_handler(process)
                    process.send_signal(signal.SIGINT)
                    self.assertEqual(process.wait(timeout=120), -signal.SIGINT)
