"""The manual's quick commands, which are its `sh` blocks, and its links."""

import os
import re
import subprocess
from pathlib import Path

from support import ROOT, SOLVE, SolveTest, slow

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]


@slow
class Manual(SolveTest):
    def test_quick_commands_run(self):
        (self.folder / "examples").symlink_to(ROOT / "examples")
        path = f"{Path(SOLVE).parent}:{os.environ['PATH']}"
        blocks = [(page, block) for page in PAGES
                  for block in re.findall(r"(?ms)^```sh\n(.*?)^```", page.read_text())]
        self.assertGreater(len(blocks), 5)
        for page, block in blocks:
            with self.subTest(page=page.name, block=block):
                done = subprocess.run(["bash", "-e", "-o", "pipefail", "-c", block], text=True,
                                      cwd=self.folder, env=os.environ | {"PATH": path},
                                      stdin=subprocess.DEVNULL, capture_output=True)
                self.assertEqual(done.returncode, 0, done.stderr)

    def test_the_readme_shows_real_output(self):
        shown = re.search(r"(?ms)^```text\n(.*?)^```", PAGES[0].read_text())[1]
        for part in shown.split("...\n"):
            self.assertIn(part, self.text("fourmi", "--board", "triangle"))

    def test_links_lead_somewhere(self):
        for page in PAGES:
            for link in re.findall(r"\]\((?!https?:|#)([^)#]+)", page.read_text()):
                self.assertTrue((page.parent / link).exists(), f"{page.name}: {link}")
