"""What was written against a release keeps working."""

import json

from interface import interface
from support import ROOT, SolveTest

RELEASES = sorted((ROOT / "tests" / "released").iterdir())


class Released(SolveTest):
    def test_no_command_flag_default_or_key_is_gone(self):
        today = interface()
        for release in RELEASES:
            for line in (release / "interface.txt").read_text().splitlines():
                subject, names = line.split(":", 1)
                with self.subTest(release=release.name, subject=subject):
                    self.assertEqual(set(names.split()) - today[subject], set())

    def test_claim_files_still_hold(self):
        for release in RELEASES:
            self.assertTrue(self.json("check", release / "claims.json")["passed"])

    def test_scenarios_still_play_the_same_round(self):
        for release in RELEASES:
            result = self.json("rambots", "resolve", release / "round.json")
            self.assertEqual(result["final"], json.loads((release / "final.json").read_text()))
