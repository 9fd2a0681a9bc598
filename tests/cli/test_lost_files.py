"""No command loses a file: neither its input, nor a table, nor what a link or a stream leads to."""

import json
import os
import stat

from support import ShellTest

SMALL = ["fourmi", "--size", 2]
CLAIMS = '{"game": "fourmi", "rules": {"size": 2}, "claims": [{"value": "win"}]}'


class LostFiles(ShellTest):
    def test_a_closed_stream_never_becomes_a_file_of_ours(self):
        for closed in (">&-", "<&- >&-", "<&- >&- 2>&-"):
            self.shell(f"solve fourmi --size 3 --save a.tb {closed}", status=3)
            self.assertIn("Verified", self.text("verify", self.folder / "a.tb"))
        self.shell("echo bad | solve fourmi --positions - -o b.json 2>&-", status=2)
        self.assertEqual(json.loads((self.folder / "b.json").read_text())["input"], "bad")
        self.assertIn("standard input", self.shell("solve check - <&-", status=2).stderr)

    def test_a_result_never_replaces_solved_work(self):
        for name in ("t.tb", "t.json", "t"):
            self.text(*SMALL, "--save", self.folder / name)
            table = (self.folder / name).read_bytes()
            self.refused(["fourmi", "-o", self.folder / name], "table file")
            self.assertEqual((self.folder / name).read_bytes(), table)
        self.refused([*SMALL, "--save", self.folder / "u", "-o", self.folder / "u.partial"], "same")

    def test_save_replaces_only_a_table_of_the_same_solve(self):
        notes, table = self.file("notes.txt", "mine"), self.folder / "t.tb"
        for action in ([], ["analyze"], ["table"], ["play"], ["playtest"], ["report"]):
            self.refused([*SMALL, *action, "--save", notes], "not a table file", "--replace")
        self.assertEqual(notes.read_text(), "mine")
        for _ in range(2):
            self.text(*SMALL, "--save", table)
        saved = table.read_bytes()
        self.refused(["fourmi", "--size", 3, "--save", table], "other rules", "--size 2")
        self.refused([*SMALL, "--moves", "2a1", "--save", table], "another position")
        self.refused(["quixo", "--size", 3, "--save", table], "a table of 'fourmi'")
        self.assertEqual(table.read_bytes(), saved)
        for path in (notes, table):
            self.text("fourmi", "--size", 3, "--save", path, "--replace")
            self.assertEqual(self.json("verify", path)["rules"]["size"], 3)

    def test_an_input_is_never_an_output(self):
        claims, positions = self.file("c.json", CLAIMS), self.file("p.txt", "ooo/o\nbad\n")
        os.link(positions, self.folder / "twin.txt")
        for command in ("check - -o c.json < c.json", "check c.json >> c.json",
                        "fourmi --positions p.txt >> p.txt", "fourmi --positions p.txt 2>> p.txt",
                        "fourmi --positions - < p.txt >> twin.txt",
                        "fourmi --positions /dev/stdin -o p.txt < p.txt",
                        "fourmi play -o p.txt < p.txt", "fourmi --save t.tb > t.tb"):
            with self.subTest(command):
                self.shell(f"solve {command}", status=2)
                self.assertEqual(claims.read_text(), CLAIMS)
                self.assertRegex(positions.read_text(), r"^ooo/o\nbad\n(solve: .*same file\n)?$")

    def test_an_empty_value_takes_no_other_word(self):
        for words in ("--save= --dry-run", "--save '' --dry-run", "--output= --json", "-o ''",
                      "--save --dryrun", "--board= triangle", "--positions= --json"):
            self.shell(f"solve fourmi {words}", status=2)
        self.assertEqual(list(self.folder.iterdir()), [])
        self.assertEqual(self.json(*SMALL, "--moves=")["position"], "oooo/o")

    def test_a_link_stays_and_its_target_is_written(self):
        (self.folder / "far").mkdir()
        for flag in ("-o", "--save"):
            link, target = self.folder / f"link{flag}", self.folder / "far" / f"target{flag}"
            (self.folder / f"between{flag}").symlink_to(f"far/{target.name}")
            link.symlink_to(f"between{flag}")
            self.text(*SMALL, flag, link)
            self.assertTrue(link.is_symlink())
            self.assertGreater(target.stat().st_size, 0)
        (self.folder / "loop").symlink_to("loop")
        self.refused([*SMALL, "-o", self.folder / "loop"], "symbolic links")

    def test_an_open_descriptor_is_appended_to(self):
        log = self.file("log", "earlier")
        self.shell("solve games -o /dev/fd/3 3>>log")
        self.assertTrue(log.read_text().startswith("earlier{"))
        kept = log.read_text()
        self.shell("solve games -o /dev/fd/3 3<log", status=2)
        self.shell("solve fourmi --size 2 --save /dev/fd/3 3>>log", status=2)
        self.assertEqual(log.read_text(), kept)

    def test_a_pipe_in_the_way_is_kept(self):
        for name in ("g.tb.partial", "h.tb"):
            os.mkfifo(self.folder / name)
            self.refused([*SMALL, "--save", self.folder / name.removesuffix(".partial")], "plain")
            self.assertTrue(stat.S_ISFIFO((self.folder / name).stat().st_mode))
