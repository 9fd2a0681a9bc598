"""The program among signals, pipes and job launchers."""

import fcntl
import json
import os
import shutil
import signal
import subprocess
import time
import unittest

from support import SOLVE, ShellTest, slow, wait_for_interrupt_handler

ENDLESS = [SOLVE, "coucou", "--nest", "off", "--threads", "1", "--memory", "64M", "--json"]


class Signals(ShellTest):
    def stopped_by(self, *signals, **options):
        with subprocess.Popen(ENDLESS, stdout=subprocess.PIPE, **options) as process:
            wait_for_interrupt_handler(process, signal.SIGTERM)
            time.sleep(0.3)
            for one in signals:
                process.send_signal(one)
                time.sleep(0.001)
            answer = json.loads(process.communicate(timeout=60)[0])
        return process.returncode, answer["value"]

    def test_after_its_answer_the_program_dies_of_ctrl_c(self):
        self.assertEqual(self.stopped_by(signal.SIGINT), (-signal.SIGINT, "unknown"))

    def test_a_repeated_sigterm_keeps_the_answer(self):
        self.assertEqual(self.stopped_by(*[signal.SIGTERM] * 3), (0, "unknown"))

    def test_an_ignored_interrupt_stays_ignored(self):
        stopped = self.stopped_by(signal.SIGINT, signal.SIGTERM,
                                  preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_IGN))
        self.assertEqual(stopped, (0, "unknown"))


class Pipes(ShellTest):
    def test_a_non_blocking_output_gets_the_whole_result(self):
        command = ["fourmi", "table", "--board", "triangle"]
        reader, writer = os.pipe()
        fcntl.fcntl(writer, fcntl.F_SETPIPE_SZ, 4096)
        os.set_blocking(writer, False)
        with subprocess.Popen([SOLVE, *command], stdout=writer) as process:
            os.close(writer)
            with open(reader, "rb", buffering=0) as pipe:
                got = b"".join(iter(lambda: pipe.read(16), b""))
        self.assertEqual((process.returncode, got.decode()), (0, self.text(*command)))

    def test_a_full_standard_error_changes_nothing_else(self):
        done = self.shell("printf 'bad\\nooo/o\\n' | solve fourmi --positions - 2>/dev/full", 2)
        self.assertIn("loss in 3", done.stdout)

    def test_two_dashes_end_the_flags(self):
        self.file("-c.json",
                  '{"game": "fourmi", "rules": {"size": 2}, "claims": [{"value": "win"}]}')
        self.assertTrue(json.loads(self.shell("solve check --json -- -c.json").stdout)["complete"])


@slow
@unittest.skipUnless(shutil.which("mpirun"), "needs Open MPI")
class Launchers(ShellTest):
    MPIRUN = ("mpirun --mca pml ob1 --mca btl self,vader --mca oob_tcp_if_include lo "
              "--allow-run-as-root --oversubscribe")

    def threads(self, options):
        done = self.shell(f"{self.MPIRUN} {options} solve fourmi --size 2 --json")
        return json.loads(done.stdout)["run"]["threads"]

    def test_one_rank_gets_all_cores_unless_the_user_binds_it(self):
        self.assertEqual(self.threads("-n 1"), self.json("fourmi", "--size", 2)["run"]["threads"])
        self.assertEqual(self.threads("-n 1 --bind-to hwthread"), 1)

    def test_a_report_can_be_redirected(self):
        self.shell(f"{self.MPIRUN} -n 1 solve fourmi report --size 2 > r.html")
        self.assertTrue((self.folder / "r.html").read_text().startswith("<!DOCTYPE html>"))

    def test_srun_without_pmix_is_refused(self):
        self.refused(["fourmi"], "--mpi=pmix", env=os.environ | {"SLURM_STEP_NUM_TASKS": "4"})

    def test_a_missing_temporary_folder_is_named(self):
        done = self.shell(f"{self.MPIRUN} -n 2 env TMPDIR=/proc/none solve fourmi --size 5 "
                          "--engine retrograde", status=3)
        self.assertIn("set TMPDIR", done.stderr)

    def test_a_solve_that_is_not_saved_has_no_file_to_leave(self):
        command = f"{self.MPIRUN} -n 2 {SOLVE} fourmi --size 6 --engine retrograde --memory 1G"
        with subprocess.Popen(command.split(), env=os.environ | {"TMPDIR": str(self.folder)},
                              stdin=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as job:
            seen = ""
            while "/solve-" not in seen and job.poll() is None:
                seen = self.shell(f"for rank in $(cat /proc/{job.pid}/task/*/children); do "
                                  "readlink /proc/$rank/fd/*; done; sleep 0.05").stdout
            job.send_signal(signal.SIGINT)
        self.assertIn("/solve-", seen)
        self.assertEqual(list(self.folder.glob("solve-*")), [])
