"""What `cmake --install` gives a user, and a programmer with a game of their own."""

import gzip
import json
import re
import shlex
import subprocess
from pathlib import Path

from support import ROOT, SOLVE, SolveTest, slow

EXAMPLE = ROOT / "examples" / "own-game"


class ToolTest(SolveTest):
    def call(self, *command, status=0, stdin=""):
        done = subprocess.run(list(map(str, command)), cwd=self.folder, input=stdin,
                              capture_output=True, text=True, timeout=900)
        self.assertEqual(done.returncode, status, done.stdout + done.stderr)
        self.errors = done.stderr
        return done.stdout


@slow
class OwnGameTest(ToolTest):
    def build_the_example(self):
        self.call("cmake", "--install", Path(SOLVE).parent, "--prefix", "first")
        # An installation can be moved, as a tarball is.
        prefix = (self.folder / "first").rename(self.folder / "moved here")
        for path in ("share/man/man1/solve.1", "share/bash-completion/completions/solve",
                     "share/solve/schemas/summary.schema.json", "share/doc/solve/copyright"):
            self.assertTrue((prefix / path).is_file(), path)
        self.assertEqual(self.call(prefix / "bin/solve", "--version"), self.text("--version"))
        self.call("cmake", "-S", prefix / "share/doc/solve/examples/own-game", "-B", "build",
                  f"-DCMAKE_PREFIX_PATH={prefix}", "-DCMAKE_BUILD_TYPE=None",
                  "-DCMAKE_CXX_FLAGS=-Wall -Wextra -Werror")
        self.call("cmake", "--build", "build")
        return self.folder / "build" / "solve-chomp"

    def test_the_installed_manual_has_its_changelog_and_no_dead_link(self):
        self.call("cmake", "--install", Path(SOLVE).parent, "--prefix", "usr", "--component",
                  "program")
        manual = self.folder / "usr/share/doc/solve"
        self.assertEqual(gzip.decompress((manual / "changelog.gz").read_bytes()),
                         (ROOT / "CHANGELOG.md").read_bytes())
        links = [page.parent / target for page in manual.rglob("*.md")
                 for target in re.findall(r"\]\((?!https?:)([^)#]+)", page.read_text())]
        self.assertGreater(len(links), 50)
        self.assertEqual([link for link in links if not link.exists()], [])

    def test_the_installed_program_writes_a_game_and_solves_it(self):
        self.call("cmake", "--install", Path(SOLVE).parent, "--prefix", "usr", "--component",
                  "program")
        self.call("usr/bin/solve", "new", "mine.lua", "--from", "morris")
        self.assertIn("wins, in 9 plies", self.call("usr/bin/solve", "mine.lua"))

    def test_the_example_gains_the_whole_command_line(self):
        self.assertLess(sum(path.read_text().count("\n") for path in EXAMPLE.glob("*.*")), 100)
        program = self.build_the_example()

        def chomp(*args, **options):
            return json.loads(self.call(program, "chomp", *args, "--json", **options))

        # Known results: on two rows, bite the far corner; on a square, the poison's diagonal.
        self.assertEqual(chomp("--rows", 2, "--columns", 6)["winning"], ["f2"])
        self.assertEqual(chomp("analyze", "--rows", 5, "--columns", 5)["moves"][0]["move"], "b2")
        # The staircases in a 4 by 7 box, less the empty one.
        self.assertEqual(len(chomp("table")["positions"]), 330 - 1)
        self.assertEqual([row["value"] for row in
                          chomp("sweep", "--rows", 1, "--vary", "columns=1,2")["rows"]],
                         ["loss", "win"])
        self.call(program, "check", "-", stdin=json.dumps({"game": "chomp", "claims": [
            {"id": "stealing", "for_each": {"rows": "2..5", "columns": "2..5"}, "value": "win"}]}))
        solved = chomp("analyze", "--save", "chomp.tb")
        self.assertIn("Verified.", self.call(program, "verify", "chomp.tb"))
        self.assertEqual(chomp("analyze", "--load", "chomp.tb")["moves"], solved["moves"])
        self.assertTrue(chomp("selftest")["passed"])
        self.assertEqual(chomp("play", "--position", "2200", stdin="b2\na2\nb1\n")["winner"],
                         "first")
        self.assertIn("The first player wins", self.call(program, "chomp", "report"))
        self.assertIn("solve-chomp chomp play", self.call(program, "chomp", "play", "--help"))
        self.call(program, "chomp", "--position", "1700", status=2)
        self.assertIn("longest first", self.errors)


class DocumentsTest(ToolTest):
    def write(self, name, *args):
        self.text(*args, "-o", self.folder / name)

    def offers(self, shell, typed):
        """What the shell offers for the last word."""
        self.write("script", "completion", shell)
        if shell == "fish":
            found = self.call("fish", "--no-config", "-c",
                              f"source ./script; complete -C {shlex.quote(typed)}")
            return [line.split("\t")[0] for line in found.splitlines()]
        words = typed.split(" ")
        return self.call("bash", "-c", f"""
            source ./script
            COMP_WORDS=({shlex.join(words)}) COMP_CWORD={len(words) - 1}
            _solve {shlex.join([words[0], words[-1], words[-2]])}
            printf '%s\\n' "${{COMPREPLY[@]}}" """).splitlines()

    @slow
    def test_completion(self):
        self.file("my round.json", "")
        self.file("own.lua", "")
        for shell in ("bash", "fish"):
            for typed, offered in {
                "solve fou": ["fourmi"],
                "solve fourmi ana": ["analyze"],
                "solve fourmi --board triangle table --strat": ["--strategy"],
                "solve fourmi --json --size=3 table --strat": ["--strategy"],
                "solve fourmi -o table ana": ["analyze"],
                "solve fourmi --boa": ["--board"],
                "solve fourmi play --board tr": ["triangle"],
                "solve coucou play --seat ": ["both", "first", "second"],
                "solve rambots resolve my": ["my round.json"],
                "solve fourmi report -o my": ["my round.json"],
                "solve ow": ["own.lua"],
                "solve own.lua expl": ["explain"],
                "solve own.lua table --strat": ["--strategy"],
                "solve completion z": ["zsh"],
            }.items():
                self.assertEqual(sorted(self.offers(shell, typed)), offered, (shell, typed))
        self.write("_solve", "completion", "zsh")
        self.call("zsh", "-n", "_solve")

    @slow
    def test_the_man_page_has_every_option_of_help(self):
        self.write("solve.1", "manual")
        page = self.call("env", "MANWIDTH=200", "man", "--warnings", "-l", "solve.1")
        self.assertEqual(self.errors, "")
        for game in self.json("games")["games"]:
            for action in game["actions"]:
                text = self.text(game["name"], action, "--help")
                for flag in re.findall(r"^  (--[\w-]+)", text, re.MULTILINE):
                    self.assertIn(flag, page)

    def test_an_unknown_shell(self):
        self.refused(("completion", "csh"), "bash, zsh or fish")
