"""The manual: its `sh` blocks run, its `console` blocks show real output, and its links work."""

import os
import re
import subprocess
from pathlib import Path

from support import ROOT, SOLVE, SolveTest, slow

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]


def blocks(page, languages):
    return re.findall(rf"(?ms)^```({languages})\n(.*?)^```", page.read_text())


def anchors(page):
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-")
            for heading in re.findall(r"(?m)^#+ (.*)", page.read_text())}


class Manual(SolveTest):
    def shell(self, commands):
        path = f"{Path(SOLVE).parent}:{os.environ['PATH']}"
        done = subprocess.run(["bash", "-e", "-o", "pipefail", "-c", commands], text=True,
                              cwd=self.folder, env=os.environ | {"PATH": path},
                              stdin=subprocess.DEVNULL, capture_output=True)
        self.assertEqual(done.returncode, 0, done.stderr)
        return done.stdout

    def check_session(self, session):
        """Commands start with `$`, and a line of three dots stands for output that is left out."""
        for command, shown in re.findall(r"(?ms)^\$ (.*?)\n(.*?)(?=^\$ |\Z)", session):
            output = self.shell(command)
            for part in re.split(r"(?m)^\.\.\.\n", shown):
                self.assertIn(part, output)

    @slow
    def test_commands_run_and_give_the_output_shown(self):
        (self.folder / "examples").symlink_to(ROOT / "examples")
        tutorial = blocks(ROOT / "docs" / "adding-a-game.md", "lua")
        self.file("hexapawn.lua", "".join(code for _, code in tutorial))
        found = [(page, *block) for page in PAGES for block in blocks(page, "sh|console")]
        self.assertGreater(len(found), 20)
        for page, language, block in found:
            with self.subTest(page=page.name, block=block):
                (self.shell if language == "sh" else self.check_session)(block)

    def test_links_lead_somewhere(self):
        for page in [*PAGES, ROOT / "CHANGELOG.md"]:
            for file, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", page.read_text()):
                target = page.parent / file if file else page
                with self.subTest(page=page.name, link=f"{file}#{anchor}"):
                    self.assertTrue(target.exists())
                    if anchor:
                        self.assertIn(anchor, anchors(target))
