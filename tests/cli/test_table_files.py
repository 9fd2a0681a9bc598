"""Saving, loading, resuming and several ranks."""

import fcntl
import json
import os
import random
import signal
import subprocess
import time
import unittest
from pathlib import Path

from support import (GAME_FILES, MPI_LIBRARY_BYTES, ROOT, SANITIZED, SOLVE, SolveTest,
                     has_mpi, limit_file_size, mpirun, room, slow, without_run)

KEPT = ROOT / "tests" / "store" / "version-1"
SQUARE_5 = ["fourmi", "--size", "5"]


class SavingTest(SolveTest):
    def setUp(self):
        super().setUp()
        self.table = self.folder / "table.tb"
        self.journal = self.folder / "table.tb.partial"

    def saved_bytes(self, *command):
        path = self.folder / "reference.tb"
        self.text(*command, "--replace", "--save", path)
        return path.read_bytes()

    def wait_for_journal(self, process, size):
        """False if the solve finished first."""
        while process.poll() is None:
            try:
                if self.journal.stat().st_size >= size:
                    return True
            except FileNotFoundError:
                pass
            time.sleep(0.0005)
        return False


class Files(SavingTest):
    def test_tables_of_format_version_1_still_open(self):
        for name, value, distance in [("fourmi-triangle", "win", 18), ("quixo-3", "win", 7),
                                      ("connect4-4x3", "draw", None),
                                      ("coucou-triangle-3", "draw", None),
                                      ("ludicitude-4x4", "draw", None)]:
            path = KEPT / f"{name}.tb"
            self.assertTrue(self.json("verify", path)["complete"])
            result = self.json(name.split("-")[0], "--load", path)
            self.assertEqual((result["value"], result["distance"]), (value, distance))

    def test_every_action_takes_its_rules_from_a_loaded_table(self):
        rules = ["--board", "triangle", "--size", 3, "--play", "normal"]
        self.text("fourmi", *rules, "--save", self.table)
        for action in (["--measure", "all"], ["analyze", "--moves", "3a1"], ["table"],
                       ["perft", "--depth", 2],
                       ["playtest", "--players", "perfect:0.5", "--games", 20], ["claims"],
                       ["rules"], ["selftest", "--games", 2], ["sweep", "--vary", "raise=0..2"]):
            self.assertEqual(without_run(self.json("fourmi", *action, "--load", self.table)),
                             without_run(self.json("fourmi", *action, *rules)))

    def test_a_table_of_one_position(self):
        position = "ooo.ooooo./....../.../."
        self.text("fourmi", "--position", position, "--save", self.table)
        self.assertEqual(self.json("verify", self.table)["position"], position)
        self.assertEqual(self.json("fourmi", "--load", self.table)["distance"], 8)

    def test_moves_mean_the_same_with_a_table_as_without(self):
        game = ["connect4", "analyze", "--columns", 4, "--rows", 4]
        saved = self.json(*game, "--moves", "1 2", "--save", self.table)
        for moves in (["--moves", "1 2"], []):
            self.assertEqual(without_run(self.json(*game, *moves, "--load", self.table)),
                             without_run(saved))
        self.text("fourmi", "--moves", "4a1", "--replace", "--save", self.table)
        self.refused(["fourmi", "--load", self.table, "--moves", "3a1"], "from the start",
                     "--position")

    def test_a_dry_run_bounds_the_files(self):
        for rules in (["fourmi", "--size", 2], ["fourmi"], ["quixo", "--size", 3],
                      ["connect4", "--columns", 3, "--rows", 3]):
            needs = self.json(*rules, "--dry-run")["needs"]
            journal = self.json(*rules, "--replace", "--save", self.table)["run"]["journal_bytes"]
            self.assertLessEqual(self.table.stat().st_size, needs["table_bytes"], rules)
            self.assertLessEqual(self.table.stat().st_size + journal, needs["disk_bytes"], rules)

    def test_a_dash_is_no_name_for_a_table(self):
        for flag in ("--save", "--load"):
            self.refused(["fourmi", flag, "-"], "standard", cwd=self.folder)
        self.assertEqual(list(self.folder.iterdir()), [])

    def test_a_sweep_reads_one_combination_from_a_table(self):
        self.text("fourmi", "--size", 5, "--save", self.table)
        sweep = ["fourmi", "sweep", "--vary", "take=1,2", "--engine", "retrograde",
                 "--memory", "20M"]
        rows = self.json(*sweep, "--load", self.table)["rows"]
        self.assertEqual([(row["status"], row.get("distance")) for row in rows],
                         [("too_large", None), ("solved", self.json(*SQUARE_5)["distance"])])
        self.refused([*sweep[:4], "--load", self.table, "--depth", 3], "--depth")
        rows = self.json("fourmi", "sweep", "--load", self.table, "--vary", "size=4,5",
                         "--moves", "4a1")["rows"]
        self.assertEqual([row["status"] for row in rows], ["solved", "invalid"])

    def test_a_sweep_starts_every_combination_at_the_position_of_its_table(self):
        position = ["--position", "ooo.ooooo./....../.../."]
        self.text("fourmi", *position, "--save", self.table)
        sweep = ["fourmi", "sweep", "--vary", "play"]
        self.assertEqual(without_run(self.json(*sweep, "--load", self.table)),
                         without_run(self.json(*sweep, *position)))

    def test_a_table_of_one_position_never_stands_for_the_whole_game(self):
        small = ["--board", "triangle", "--size", 3]
        self.text("fourmi", *small, "--moves", "3a1", "--save", self.table)
        self.assertEqual(without_run(self.json("fourmi", "claims", "--load", self.table)),
                         without_run(self.json("fourmi", "claims", *small)))
        over = "a2:b,b3:y,c1c2:b,d2d3:y y - a1"
        self.text("ludicitude", "--size", 4, "--position", over, "--storage", "hashed",
                  "--replace", "--save", self.table)
        if not SANITIZED:
            setups = ["ludicitude", "setups", "--size", 4, "--blocks", 4]
            self.assertEqual(self.json(*setups, "--load", self.table)["setups"],
                             self.json(*setups)["setups"])

    def test_a_position_that_the_loaded_table_lacks_is_solved_afresh(self):
        self.text("quixo", "--size", 3, "--storage", "hashed", "--save", self.table)
        command = ["quixo", "--positions", "-", "--engine", "retrograde", "--storage", "dense"]
        unreachable = "oo./o../... o"
        self.assertEqual(self.text(*command, "--load", self.table, stdin=unreachable),
                         self.text(*command, stdin=unreachable))

    def test_bad_tables_are_refused_with_the_cause(self):
        good = KEPT / "fourmi-triangle.tb"
        whole = good.read_bytes()
        self.refused(["coucou", "--load", good], "'fourmi'")
        self.refused(["fourmi", "--load", good, "--board", "square"], "contradicts")
        self.refused(["fourmi", "--load", good, "-o", good], "overwrite")
        middle = len(whole) // 2
        flipped = whole[:middle] + bytes([whole[middle] ^ 4]) + whole[middle + 1:]
        for content, cause in [(b"", "empty"), (whole[:-1], "truncated"), (b"{}", "does not start"),
                               (flipped, "checksum")]:
            path = self.file("bad.tb", content)
            self.refused(["fourmi", "table", "--load", path], cause)
            self.refused(["fourmi", "sweep", "--vary", "play", "--measure", "all", "--load", path],
                         cause)
            self.assertIn(cause, self.text("verify", path, status=1))

    def test_a_sample_is_labelled_as_one(self):
        result = self.json("verify", KEPT / "fourmi-triangle.tb", "--sample", 100)
        self.assertEqual((result["passed"], result["complete"]), (True, False))
        self.assertEqual(result["checked_slots"], 100)

    @slow
    def test_the_bytes_depend_on_neither_threads_nor_memory(self):
        for game in (SQUARE_5, ["connect4", "--columns", 4, "--rows", 4], ["quixo", "--size", 3]):
            reference = self.saved_bytes(*game, "--threads", 1)
            self.assertEqual(self.saved_bytes(*game, "--threads", 8), reference)
        self.refused([*SQUARE_5, "--engine", "retrograde", *room(1900 << 10)], status=3)
        self.assertEqual(self.saved_bytes(*SQUARE_5, *room(1900 << 10)),
                         self.saved_bytes(*SQUARE_5))

    def test_two_runs_cannot_write_one_file(self):
        with self.journal.open("w") as held:
            fcntl.flock(held, fcntl.LOCK_EX)
            self.refused(["fourmi", "--save", self.table], "another run")
        self.text("fourmi", "--save", self.table)
        self.assertEqual(list(self.folder.iterdir()), [self.table])


class Resuming(SavingTest):
    def test_after_failed_writes(self):
        command = ["fourmi", "--board", "triangle", "--size", 5]
        reference = self.saved_bytes(*command)
        self.table.write_text("earlier")
        for most in (20, 3000, 12000):
            self.refused([*command, "--replace", "--save", self.table], "cannot write", status=3,
                         preexec_fn=limit_file_size(most))
            self.assertEqual(self.table.read_text(), "earlier")
        self.refused(["fourmi", "--load", self.journal], "unfinished")
        self.refused(["fourmi", "--replace", "--save", self.table], "other rules")
        run = self.json(*command, "--replace", "--save", self.table)["run"]
        self.assertTrue(0 < run["resumed_tiers"] < run["tiers"], run)
        self.assertEqual(self.table.read_bytes(), reference)
        self.assertFalse(self.journal.exists())

    @slow
    def test_after_signals_at_seeded_moments(self):
        reference = self.saved_bytes(*SQUARE_5)
        moments = random.Random(1)
        resumed = []
        for stop in [signal.SIGKILL, signal.SIGINT] * 3:
            with subprocess.Popen([SOLVE, *SQUARE_5, "--save", self.table, "--threads", "1"],
                                  stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as process:
                self.wait_for_journal(process, moments.randrange(5_000, 600_000))
                process.send_signal(stop)
            if not self.table.exists():
                self.assertNotEqual(process.returncode, 0)
                self.refused(["fourmi", "--load", self.table], "unfinished")
            resumed.append(self.json(*SQUARE_5, "--save", self.table)["run"]["resumed_tiers"])
            self.assertEqual(self.table.read_bytes(), reference)
            self.table.unlink()
        self.assertGreater(max(resumed), 0)

    def test_a_damaged_journal_is_trusted_only_up_to_the_damage(self):
        reference = self.saved_bytes("fourmi")
        self.refused(["fourmi", "--save", self.table], status=3, preexec_fn=limit_file_size(6000))
        damaged = bytearray(self.journal.read_bytes())
        damaged[3000] ^= 1
        self.journal.write_bytes(damaged)
        self.assertGreater(self.json("fourmi", "--save", self.table)["run"]["resumed_tiers"], 0)
        self.assertEqual(self.table.read_bytes(), reference)


@slow
@unittest.skipUnless(has_mpi(), "this build has no MPI")
class Ranks(SavingTest):
    def result(self, ranks, *command):
        with mpirun(ranks, *command) as job:
            output, errors = job.communicate(timeout=300)
        self.assertEqual(job.returncode, 0, errors)
        return json.loads(output)

    def test_ranks_write_the_bytes_of_one_process(self):
        loops = ["coucou", "--board", "triangle", "--size", 3, "--capture", "return"]
        for ranks, command in [(2, SQUARE_5), (3, [*SQUARE_5, *room(2 << 20, ranks=True)]),
                               (3, ["connect4", "--columns", 4, "--rows", 5]), (2, loops),
                               (2, ["quixo", "--size", 3]),
                               (2, [GAME_FILES / "fox-and-hounds.lua", "--size", 6])]:
            run = self.result(ranks, *command, "--replace", "--save", self.table)["run"]
            self.assertEqual(run["ranks"], ranks)
            self.assertGreater(run["traffic_bytes"], 0)
            self.assertEqual(self.table.read_bytes(), self.saved_bytes(*command), command)

    def test_ranks_share_the_memory_of_a_tier_that_fits_none_alone(self):
        for command in (["ludicitude", "--size", 4, "--blocks", 4],
                        ["ludicitude", "--size", 4, "--blocks", 5, "--goal", "blockade"]):
            one_thread = [*command, "--threads", 1]
            each = self.result(4, *one_thread, "--dry-run")["needs"]["least_memory_bytes"]
            saving = [*one_thread, "--replace", "--save", self.table, "--memory"]
            self.refused([*saving, each - MPI_LIBRARY_BYTES], "memory", status=3)
            self.result(4, *saving, each)
            self.assertEqual(self.table.read_bytes(), self.saved_bytes(*command), command)

    def test_a_solve_that_does_not_fit_gives_way_to_the_search(self):
        command = ["connect4", "--columns", 4, "--rows", 5]
        self.assertEqual(without_run(self.result(2, *command, "--memory", "36M")),
                         without_run(self.json(*command, "--engine", "search")))

    def test_a_solve_that_runs_out_of_time_gives_way_to_the_search(self):
        result = self.result(2, "ludicitude", "--size", 4, "--blocks", 5, "--time", 0.01)
        self.assertEqual((result["engine"], result["value"]), ("search", "unknown"))

    def test_one_answer_and_one_error(self):
        self.assertEqual(without_run(self.result(2, "fourmi")), without_run(self.json("fourmi")))
        with mpirun(2, "fourmi", "--size", 9) as job:
            errors = job.communicate(timeout=300)[1]
        self.assertEqual((job.returncode, errors.count("--size takes")), (2, 1))

    def test_a_lost_rank_fails_the_job_and_a_rerun_resumes(self):
        # The plain solver takes long enough for the rank to be lost in mid-solve.
        command = [*SQUARE_5, "--take", 3, "--raise", 0]
        with mpirun(3, *command, "--save", self.table) as job:
            self.assertTrue(self.wait_for_journal(job, 20_000))
            ranks = Path(f"/proc/{job.pid}/task/{job.pid}/children").read_text().split()
            os.kill(int(ranks[-1]), signal.SIGKILL)
            job.communicate(timeout=300)
        self.assertNotEqual(job.returncode, 0)
        self.assertFalse(self.table.exists())
        # mpirun may exit before rank 0 has died and let go of the journal.
        with self.journal.open() as journal:
            fcntl.flock(journal, fcntl.LOCK_EX)
        run = self.result(2, *command, "--save", self.table)["run"]
        self.assertGreater(run["resumed_tiers"], 0)
        self.assertEqual(self.table.read_bytes(), self.saved_bytes(*command))
