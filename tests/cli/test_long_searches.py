"""Searches that are too long for one sitting: their record of jobs, and its check."""

import random
import signal
import subprocess
import time
import unittest

from support import GAME_FILES, ROOT, SOLVE, SolveTest, has_mpi, limit_file_size, mpirun, slow

OPEN = ("coucou", "--pieces", 17, "--nest", "off")


class Claims(SolveTest):
    """A record says that X wins at tic-tac-toe."""

    GAME = GAME_FILES / "tic-tac-toe.lua"
    RECORD = ROOT / "tests" / "cases" / "ttt-false.proof.jobs"

    def test_what_is_only_claimed_is_no_value_and_has_not_passed(self):
        command = ("verify", self.RECORD, "--game", self.GAME)
        checked = self.json(*command, "--sample", 0)
        self.assertEqual([checked[key] for key in ("value", "at_least", "at_most", "passed")],
                         ["unknown", "loss", "win", False])
        self.assertEqual(checked["claimed"]["value"], "win")
        self.assertIn("If they are right", self.text(*command, "--sample", 0).replace("\n", " "))
        self.assertIn("is wrong", self.json(*command, status=1)["error"])

    def test_a_check_that_runs_out_of_time_has_not_passed(self):
        record = min((ROOT / "tables").glob("*.jobs"))
        checked = self.json("verify", record, "--time", 0.2, status=3)
        self.assertEqual((checked["value"], checked["passed"], checked["claimed"]["value"]),
                         ("unknown", False, "draw"))

    def test_a_check_goes_on_from_the_jobs_that_it_saved(self):
        record, saved = ROOT / "tests" / "cases" / "coucou-late.jobs", self.folder / "saved"
        self.json("verify", record, "--sample", 2, "--save", saved)
        checked = self.json("verify", record, "--save", saved)
        jobs = checked["jobs"]
        self.assertEqual((checked["value"], jobs["resumed"], jobs["proved"], jobs["uses_facts"]),
                         ("draw", 2, jobs["needed"], True))
        self.assertEqual(self.json("verify", record, "--save", saved)["jobs"],
                         jobs | {"resumed": jobs["needed"]})
        # A record cannot pass for its own check, nor can the check of another.
        copy = self.file("copy", record.read_bytes())
        self.refused(["verify", record, "--save", copy], "is a record of jobs")
        self.assertEqual(copy.read_bytes(), record.read_bytes())
        self.refused(["verify", self.RECORD, "--game", self.GAME, "--save", saved], "'coucou'")
        self.refused(["verify", ROOT / "tables" / "fourmi-triangle.proof", "--save", saved],
                     "record of jobs")

    def test_a_wrong_record_is_named_and_gives_no_proof(self):
        record = self.file("game.proof.jobs", self.RECORD.read_bytes())
        self.refused([self.GAME, "--engine", "search", "--proof", self.folder / "game.proof"],
                     "game.proof.jobs' is wrong")
        self.assertEqual(list(self.folder.iterdir()), [record])


@slow
class LongSearches(SolveTest):
    def setUp(self):
        super().setUp()
        self.proof = self.folder / "game.proof"
        self.record = self.folder / "game.proof.jobs"
        self.command = [*OPEN, "--proof", self.proof, "--memory", "1G"]

    def lines(self):
        return self.record.read_bytes().count(b"\n") if self.record.exists() else 0

    def wait_for_lines(self, process, count):
        while self.lines() < count and process.poll() is None:
            time.sleep(0.01)
        self.assertIsNone(process.poll())

    def start(self):
        return subprocess.Popen([SOLVE, *map(str, self.command)], text=True,
                                stdout=subprocess.PIPE, stderr=subprocess.PIPE)

    def test_every_kind_of_stop_keeps_the_jobs_and_the_next_run_adds_to_them(self):
        kept = b""
        for stop in (signal.SIGKILL, signal.SIGINT):
            with self.start() as process:
                self.wait_for_lines(process, self.lines() + random.Random(stop).randint(4, 8))
                process.send_signal(stop)
                errors = process.communicate()[1]
            self.assertEqual(process.returncode, -stop)
            self.assertTrue(self.record.read_bytes().startswith(kept))
            kept = self.record.read_bytes()
        self.assertIn("the same command goes on", errors)
        self.refused(self.command, "game.proof.jobs", status=3,
                     preexec_fn=limit_file_size(len(kept) + 10))
        self.assertTrue(self.record.read_bytes().startswith(kept))
        self.assertEqual([path.name for path in self.folder.iterdir()], [self.record.name])

        checked = self.json("verify", self.record, "--sample", 0)
        self.assertEqual((checked["value"], checked["complete"]), ("unknown", False))
        self.assertGreater(checked["jobs"]["open"], 0)

        before = self.record.read_bytes()
        self.refused(["coucou", "--proof", self.proof], "other rules")
        self.refused(["fourmi", "--save", self.record], "record of jobs")
        self.assertEqual(self.record.read_bytes(), before)
        damaged = self.file(self.record.name, before.replace(b"split", b"holds", 1))
        self.refused(self.command, "line 3 does not match its checksum")
        self.assertIn("line 3", self.text("verify", damaged, status=1))

    def test_a_quick_proof_leaves_no_record(self):
        self.text("coucou", "--size", 3, "--engine", "search", "--proof", self.proof)
        self.assertEqual([path.name for path in self.folder.iterdir()], [self.proof.name])

    @unittest.skipUnless(has_mpi(), "this build has no MPI")
    def test_ranks_stop_together_at_the_time_limit(self):
        with mpirun(2, *self.command, "--time", 5) as job:
            errors = job.communicate(timeout=300)[1]
        self.assertEqual((job.returncode, errors.count("out of time")), (3, 1), errors)
        self.assertFalse(self.proof.exists())
