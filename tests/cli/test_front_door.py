"""The manual's program, built against an installation with only the engine."""

import subprocess
from pathlib import Path

from support import ROOT, SOLVE, SolveTest, slow


class FrontDoor(SolveTest):
    def test_the_manual_shows_the_example(self):
        program = (ROOT / "examples" / "front-door" / "ask.cpp").read_text()
        self.assertIn(program, (ROOT / "docs" / "architecture.md").read_text())

    @slow
    def test_it_builds_and_answers(self):
        example = "prefix/share/doc/solve/examples/front-door"
        for command in (
            ["cmake", "--install", Path(SOLVE).parent, "--prefix", "prefix"],
            ["cmake", "-S", example, "-B", "build", f"-DCMAKE_PREFIX_PATH={self.folder}/prefix",
             "-DCMAKE_CXX_FLAGS=-Wall -Wextra -Werror"],
            ["cmake", "--build", "build"],
            ["build/ask"],
        ):
            done = subprocess.run(command, cwd=self.folder, capture_output=True, text=True)
            self.assertEqual(done.returncode, 0, done.stdout + done.stderr)
        # On two equal rows, the only win is to bite the far corner.
        self.assertEqual(done.stdout, "win by f2\n")
