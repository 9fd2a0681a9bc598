"""The search beside a full solve: its trial before one, and its proof of an endless draw."""

from support import ROOT, SolveTest, slow

GAMES = ROOT / "examples" / "games"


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
