"""Runs the built program as a user would."""

import json
import os
import resource
import shutil
import signal
import subprocess
import tempfile
import time
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
SOLVE = os.environ.get("SOLVE", str(ROOT / "build" / "solve"))
GAME_FILES = ROOT / "examples" / "games"
# These have chance or one player, and so other actions than the rest.
ODDS_GAME_FILES = [GAME_FILES / f"{name}.lua" for name in (
    "pig", "ur", "shut-the-box", "snakes-and-ladders", "peg-solitaire")]
SANITIZED = bool(os.environ.get("SOLVE_SANITIZERS"))
MPI_LIBRARY_BYTES = 16 << 20

slow = unittest.skipIf(SANITIZED, "too slow under sanitizers")


def run(*args, stdin=b"", **options):
    """The finished process, with its output as text."""
    data = stdin.encode() if isinstance(stdin, str) else stdin
    done = subprocess.run(
        [SOLVE, *map(str, args)], input=data, capture_output=True, timeout=600, **options
    )
    done.stdout, done.stderr = done.stdout.decode(), done.stderr.decode(errors="replace")
    return done


def wait_for_interrupt_handler(process, caught_signal=signal.SIGINT):
    """Until then, Ctrl-C would simply kill it."""
    while process.poll() is None:
        caught = Path(f"/proc/{process.pid}/status").read_text().split("SigCgt:")[1].split()[0]
        if int(caught, 16) >> (caught_signal - 1) & 1:
            return
        time.sleep(0.001)


def limit_file_size(most):
    """A preexec_fn under which writes fail as on a full disk."""
    return lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (most, most))


def room(work_bytes, ranks=False):
    """The flags that leave about so much for the work, beside the program and four threads."""
    fixed = ((18 + 1) << 20) + MPI_LIBRARY_BYTES * ranks
    return ["--threads", 4, "--memory", fixed + work_bytes * 16 // 15]


def flags(rules):
    return [word for name, value in rules.items() for word in (f"--{name}", value)]


def without_run(result):
    return {key: value for key, value in result.items() if key != "run"}


def expected(name):
    """Right answers, worked out apart from this program."""
    return json.loads((ROOT / "tests" / "expected" / f"{name}.json").read_text())


def has_mpi():
    libraries = subprocess.run(["ldd", SOLVE], capture_output=True, text=True).stdout
    return shutil.which("mpirun") and "libmpi" in libraries


def mpirun(ranks, *command):
    local = ["--mca", "pml", "ob1", "--mca", "btl", "self,vader",
             "--mca", "oob_tcp_if_include", "lo", "--oversubscribe"]
    root = ["--allow-run-as-root"] if os.geteuid() == 0 else []
    return subprocess.Popen(
        ["mpirun", *local, *root, "-n", str(ranks), SOLVE, *map(str, command), "--json"],
        stdin=subprocess.DEVNULL, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True)


class SolveTest(unittest.TestCase):
    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)

    def text(self, *args, status=0, **options):
        done = run(*args, **options)
        self.assertEqual(done.returncode, status, done.stderr)
        return done.stdout

    def json(self, *args, **options):
        return json.loads(self.text(*args, "--json", **options))

    def refused(self, args, *causes, status=2, **options):
        """The command gives no answer, and its message has each of the causes."""
        done = run(*args, **options)
        self.assertEqual((done.returncode, done.stdout), (status, ""), done.stderr)
        for cause in causes:
            self.assertIn(cause, done.stderr)

    def file(self, name, content):
        path = self.folder / name
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path


class ShellTest(SolveTest):
    def shell(self, script, status=0):
        """Runs a line of bash in the test's folder, with the program on its path."""
        path = f"{Path(SOLVE).parent}:{os.environ['PATH']}"
        done = subprocess.run(["bash", "-c", script], cwd=self.folder, stdin=subprocess.DEVNULL,
                              env=os.environ | {"PATH": path}, capture_output=True, text=True,
                              timeout=600)
        self.assertEqual(done.returncode, status, done.stderr)
        return done
