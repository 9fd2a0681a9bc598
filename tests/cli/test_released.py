"""What was written against a release keeps working."""

import json

from interface import interface
from support import ROOT, SolveTest, flags

RELEASED = ROOT / "tests" / "released"
RELEASES = sorted(RELEASED.iterdir())


def kept(name):
    paths = sorted(RELEASED.glob(f"*/{name}"))
    assert paths, name
    return paths


def with_answers(pattern):
    """Each such file, with what its release said of it."""
    return [(path, json.loads((path.parent / "answers.json").read_text())[path.name])
            for path in kept(pattern)]


def game_flag(path):
    game = path.with_suffix(".lua")
    return ["--game", game] if game.exists() else []


def figures(result):
    """With the counts as keys of their own, and each pair of bounds as one figure."""
    odds = result.keys() & {"chance", "expected_score", "expected_turns"}
    return result | result.get("counts", {}) | {key: round(result[key]["low"], 6) for key in odds}


class Released(SolveTest):
    def test_no_command_flag_default_or_key_is_gone(self):
        today = interface()
        for release in RELEASES:
            for line in (release / "interface.txt").read_text().splitlines():
                subject, names = line.split(":", 1)
                with self.subTest(release=release.name, subject=subject):
                    self.assertEqual(set(names.split()) - today[subject], set())

    def test_claim_files_still_hold(self):
        for claims in kept("claims.json"):
            self.assertTrue(self.json("check", claims)["passed"])

    def test_scenarios_still_play_the_same_round(self):
        for scenario in kept("round.json"):
            self.assertEqual(self.json("rambots", "resolve", scenario)["final"],
                             json.loads(scenario.with_name("final.json").read_text()))

    def assert_same(self, result, answer):
        self.assertEqual({key: result.get(key) for key in answer}, answer)

    def test_game_files_are_the_same_games_and_their_tables_open(self):
        for game, answer in with_answers("*.lua"):
            table = game.with_suffix(".tb")
            with self.subTest(game.relative_to(RELEASED)):
                for source in (flags(answer["rules"]), ["--load", table]):
                    self.assert_same(figures(self.json(game, *source)), answer)
                checked = self.json("verify", table, "--game", game)
                self.assertTrue(checked["passed"] and checked["complete"])

    def test_proofs_and_records_of_jobs_still_prove_the_same(self):
        for path, answer in with_answers("*.proof") + with_answers("*.jobs"):
            with self.subTest(path.relative_to(RELEASED)):
                self.assert_same(self.json("verify", path, *game_flag(path)),
                                 answer | {"passed": True})

    def test_a_proof_goes_on_from_where_it_was_cut_short(self):
        proof = self.folder / "game.proof"
        for path, answer in with_answers("tic-tac-toe.proof"):
            # Without the end, and the last of the draw's two lemmas.
            self.file("game.proof.partial", path.read_bytes()[:-40])
            result = self.json(path.with_suffix(".lua"), "--proof", proof)
            self.assertGreater(result["run"]["resumed_steps"], 0)
            self.assertEqual(self.json("verify", proof, *game_flag(path))["value"], answer["value"])

    def test_a_search_goes_on_from_its_record(self):
        for path, answer in with_answers("*.jobs"):
            self.file("game.proof.jobs", path.read_bytes())
            result = self.json(path.with_suffix(".lua"), *flags(answer["rules"]), "--engine",
                               "search", "--proof", self.folder / "game.proof")
            self.assertEqual(result["value"], answer["value"])

    def test_a_check_goes_on_from_the_jobs_that_it_saved(self):
        record = RELEASED / "1.1" / "connect4.jobs"
        for path in kept("connect4.checked"):
            saved = self.file("saved", path.read_bytes())
            checked = self.json("verify", record, *game_flag(record), "--save", saved)
            self.assertEqual((checked["value"], checked["jobs"]["resumed"]), ("draw", 5))
