"""No answer rests on a symmetry that a game file declares and its rules lack."""

from support import ROOT, SolveTest

CASES = ROOT / "tests" / "cases"
LOPSIDED = CASES / "lopsided.lua"
REFUSAL = "the rules do not have"

# X marks a cell, and both then count down. X wins only from b1, which shows 150 plies later.
DEEP = """
players("X", "O")
local board = grid(2, 1)
local p = pieces(board, "x")
local left = counter("left", 0, 150)
left.value = 150
symmetry(board, "left-right")
function moves()
  if not p:any("x") then
    for c in p:each(".") do p[c] = "x"; move(c) end
  else
    left.value = left.value - 1; move("count")
  end
end
function result()
  if left.value == 0 then return p[board:cell("b1")] == "x" and "loss" or "win" end
end
"""


class FalseSymmetries(SolveTest):
    def test_a_search_needs_no_symmetry(self):
        found = self.json(LOPSIDED, "--engine", "search")
        self.assertEqual((found["value"], found["distance"], found["line"][0]), ("win", 2, "b1"))

    def test_a_proof_that_rests_on_one_is_refused(self):
        self.refused(["verify", CASES / "lopsided-false.proof", "--game", LOPSIDED], REFUSAL)

    def test_one_that_fails_only_where_the_game_is_over(self):
        for action in (["explain"], ["table", "--strategy"], ["table", "--plies", 1],
                       ["table", "--plies", 1, "--value-only"], ["table", "--plies", 2],
                       ["--proof", self.folder / "game.proof"]):
            for engine in ("search", "retrograde"):
                with self.subTest(action=action, engine=engine):
                    self.refused([LOPSIDED, *action, "--engine", engine], REFUSAL)
        self.assertEqual(list(self.folder.iterdir()), [])

    def test_one_that_fails_only_below_all_that_is_listed(self):
        game = self.file("deep.lua", DEEP)
        for action in (["explain"], ["table", "--plies", 1]):
            self.refused([game, *action, "--engine", "search"], REFUSAL, "best play from")
        rows = self.json(game, "table", "--plies", 1, "--all", "--engine", "search")["positions"]
        self.assertEqual(sorted(row["value"] for row in rows), ["loss", "win", "win"])
