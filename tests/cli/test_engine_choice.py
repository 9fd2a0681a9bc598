"""The search beside a full solve: its trial before one, and its proof of an endless draw."""

from support import ROOT, SolveTest, slow

GAMES = ROOT / "examples" / "games"
CASES = ROOT / "tests" / "cases"


class EngineChoice(SolveTest):
    @slow
    def test_a_value_comes_from_the_search_if_that_is_sooner(self):
        result = self.json(GAMES / "hex.lua", "--size", 4, "--value-only")
        self.assertEqual((result["engine"], result["value"]), ("search", "win"))

    def test_a_small_game_is_still_solved_in_full(self):
        result = self.json(GAMES / "hex.lua", "--size", 3, "--value-only")
        self.assertEqual((result["engine"], result["value"]), ("retrograde", "win"))

    def test_a_search_writes_a_proof_of_a_draw_by_endless_play(self):
        game, proof = GAMES / "mu-torere.lua", self.folder / "draw.proof"
        self.assertEqual(self.json(game, "--engine", "search", "--proof", proof)["value"], "draw")
        self.assertEqual(self.json("verify", proof, "--game", game)["value"], "draw")


@slow
class WeakSolver(SolveTest):
    def test_known_values(self):
        for name, columns, rows, value in (
                ("domineering", 5, 5, "loss"), ("domineering", 6, 6, "win"),
                ("clobber", 4, 5, "win"), ("breakthrough", 4, 5, "loss")):
            with self.subTest(name):
                result = self.json(CASES / f"{name}.lua", "--columns", columns, "--rows", rows,
                                   "--value-only", "--engine", "search")
                self.assertEqual(result["value"], value)

    def test_a_win_is_proved_without_its_distance(self):
        game, proof = GAMES / "hex.lua", self.folder / "win.proof"
        self.text(game, "--size", 5, "--value-only", "--proof", proof)
        checked = self.json("verify", proof, "--game", game)
        self.assertEqual((checked["value"], checked["passed"]), ("win", True))

    def test_a_solitaire_is_given_its_moves(self):
        game = [CASES / "peg-solitaire.lua", "--board", "english"]
        line = self.json(*game, "--value-only")["line"]
        self.assertEqual(len(line), 31)
        end = self.json(*game, "--moves", " ".join(line))
        self.assertEqual((end["value"], end["distance"]), ("win", 0))

    def test_a_fortress_is_proved_from_a_small_part_of_its_positions(self):
        game, proof = CASES / "draughts.lua", self.folder / "draw.proof"
        kings = [game, "--position", "W..W/..../..../..../..../..../..../B..B b"]
        full = self.json(*kings, "--engine", "retrograde")
        self.assertEqual(self.json(*kings, "--engine", "search", "--proof", proof)["value"], "draw")
        checked = self.json("verify", proof, "--game", game)
        self.assertEqual((full["value"], checked["value"]), ("draw", "draw"))
        self.assertLess(5 * checked["proof"]["positions"], full["run"]["slots"])
