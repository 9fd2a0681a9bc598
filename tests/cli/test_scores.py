"""In a game with scores, all advice is for the margin."""

import csv
import json

from support import GAME_FILES, ROOT, SolveTest, slow

KALAH = (GAME_FILES / "kalah.lua", "--holes", 3, "--seeds", 2)
BOXES = GAME_FILES / "dots-and-boxes.lua"

# The fastest win is by 1, and the slower one by 5. The loser can then cut that to 3.
GREEDY = """
players("A", "B")
local at = counter("at", 0, 4)
local function go(to, name) at.value = to move(name) end
function moves()
  if at.value == 0 then go(1, "fast") go(2, "slow") else go(3, "give") go(4, "keep") end
end
function result() if at.value ~= 0 and at.value ~= 2 then return "score" end end
function score(player) return player == 1 and ({1, 0, 5, 3})[at.value] or 0 end
"""


class Advice(SolveTest):
    def setUp(self):
        super().setUp()
        self.game = self.file("greedy.lua", GREEDY)

    def test_the_summary(self):
        result = self.json(self.game)
        self.assertEqual([result[key] for key in ("margin", "distance", "best", "winning", "line")],
                         [3, 1, ["slow"], ["fast", "slow"], ["slow", "keep"]])
        text = self.text(self.game)
        self.assertIn("wins by 3", text)
        self.assertIn("Open with slow.", text)
        self.assertNotIn("1 ply", text)

    def test_each_engine(self):
        for engine in ("retrograde", "search"):
            with self.subTest(engine):
                def ask(*words, **options):
                    return self.json(self.game, *words, "--engine", engine, **options)

                self.assertEqual([(one["move"], one["margin"]) for one in ask("analyze")["moves"]],
                                 [("slow", 3), ("fast", 1)])
                self.assertEqual(ask()["line"], ["slow", "keep"])
                for listing in (["--strategy"], ["--plies", 0]):
                    self.assertEqual([(row["best"], row["margin"])
                                      for row in ask("table", *listing)["positions"]],
                                     [(["slow"], 3)])
                self.assertEqual(ask("play", "--seat", "second")["line"], ["slow"])
                self.assertEqual(ask("play", stdin="slow\n")["line"], ["slow", "keep"])
                self.assertRegex(self.text(self.game, "play", "--engine", engine, stdin="hint\n"),
                                 r"slow +win by 3\n +fast +win by 1")

    def test_perfect_players(self):
        result = self.json(self.game, "playtest", "--players", "perfect", "--games", 10)
        self.assertEqual(result["estimates"]["length"]["estimate"], 2)
        result = self.json(self.game, "--measure", "perfect_length")
        self.assertEqual(result["measures"]["perfect_length"], 2)

    def test_a_draw_needs_no_equal_scores_but_a_win_needs_the_higher(self):
        ends = "function result() "
        drawn = self.file("drawn.lua", GREEDY.replace(
            ends, ends + 'if at.value == 4 then return "draw" end '))
        moves = self.json(drawn, "analyze")["moves"]
        self.assertEqual([(move["move"], move["value"], move["margin"]) for move in moves],
                         [("fast", "win", 1), ("slow", "draw", 0)])
        wrong = self.file("wrong.lua", GREEDY.replace('return "score"', 'return "loss"'))
        self.refused([wrong], "returned 'loss', but")

    def test_a_table_and_a_drawing(self):
        self.text(self.game, "table", "-o", self.folder / "table.csv")
        with open(self.folder / "table.csv", newline="") as file:
            rows = {(row["best"], row["margin"]) for row in csv.DictReader(file) if row["best"]}
        self.assertEqual(rows, {("slow", "3"), ("keep", "-3")})
        self.assertEqual(self.json(self.game, "draw", "--best-line")["line"], ["slow", "keep"])


@slow
class RealGames(SolveTest):
    def test_only_the_centre_wins_all_of_go(self):
        result = self.json(ROOT / "tests" / "cases" / "go.lua", "--columns", 3, "--rows", 3)
        self.assertEqual((result["margin"], result["best"], result["line"][0]), (9, ["b2"], "b2"))

    def test_the_best_line_of_kalah_ends_by_the_margin(self):
        result = self.json(*KALAH)
        end = self.json(*KALAH, "--moves", " ".join(result["line"]))
        sign = 1 if end["to_move"] == result["to_move"] else -1
        self.assertEqual((end["distance"], sign * end["margin"]), (0, result["margin"]))

    def test_a_strategy_with_extra_turns_runs_to_the_end(self):
        def moves_of(positions):
            lines = self.text(BOXES, "analyze", "--positions", "-", "--json",
                              stdin="\n".join(map(json.dumps, positions))).splitlines()
            return map(json.loads, lines)

        rows = self.json(BOXES, "table", "--strategy", "--all")["positions"]
        strategy = {row["position"]: row["best"][0] for row in rows}
        start = self.json(BOXES)
        level, met, results = {start["position"]}, set(), set()
        while level:
            answers, level = list(moves_of(level)), set()
            for answer in answers:
                ours = answer["to_move"] == start["to_move"]
                moves = answer["moves"]
                if not moves:
                    results.add(answer["margin"] if ours else -answer["margin"])
                elif ours:
                    met.add(answer["position"])
                    moves = [one for one in moves if one["move"] == strategy[answer["position"]]]
                level |= {one["position"] for one in moves}
        self.assertEqual((met, min(results)), (strategy.keys(), 2))
        # Up to symmetry too, the strategy draws the last line.
        rows = self.json(BOXES, "table", "--strategy")["positions"]
        self.assertEqual(min(row["position"].count(".") for row in rows), 1)
