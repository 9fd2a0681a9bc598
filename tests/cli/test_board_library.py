"""Stacks, walls, distances, set-ups and the swap rule, against files that do without them."""

import os

from support import GAME_FILES, ROOT, SolveTest, flags, slow

CASES = ROOT / "tests" / "cases"
# Compiled code answers, and the interpreter checks each answer.
AUDITED = {"env": os.environ | {"SOLVE_RULES": "audited"}}
NO_MOVES = '\nfunction moves() end\nfunction stuck() return "draw" end'


@slow
class Twins(SolveTest):
    def agree(self, name, solved, counted, depth):
        example, twin = GAME_FILES / f"{name}.lua", CASES / f"{name}.lua"
        ours = self.json(example, "analyze", *flags(solved), "--engine", "retrograde", **AUDITED)
        theirs = self.json(twin, "analyze", *flags(solved), "--engine", "retrograde")
        self.assertEqual(ours["run"]["rules"], "compiled")
        self.assertEqual(*([(one["move"], one["value"], one["distance"]) for one in result["moves"]]
                           for result in (ours, theirs)))
        self.assertEqual(*(self.json(game, "perft", *flags(counted), "--depth", depth)["perft"]
                           for game in (example, twin)))
        self.assertLess(*(len(game.read_text().splitlines()) for game in (example, twin)))

    def test_quoridor(self):
        self.agree("quoridor", {"size": 3, "walls": 2}, {"size": 4, "walls": 2}, 3)

    def test_gobblers(self):
        self.agree("gobblers", {"sizes": 2, "copies": 1}, {}, 3)

    def test_the_swap_rule_gives_hex_to_the_second_player(self):
        plain, swapped = (self.json(GAME_FILES / "hex.lua", "analyze", "--swap", swap, **AUDITED)
                          for swap in ("no", "yes"))
        self.assertEqual((plain["value"], swapped["value"], swapped["run"]["rules"]),
                         ("win", "loss", "compiled"))


class Library(SolveTest):
    def position(self, game, *args):
        return self.json(game, "draw", *args)["position"]

    def test_a_swap_mirrors_the_stone_and_is_offered_once(self):
        game = (GAME_FILES / "hex.lua", "--swap", "yes")
        self.assertEqual(self.position(*game, "--moves", "b1 swap"), ".../w../... b 2")
        for moves in ("swap", "b1 swap swap", "b1 a1 c3 swap"):
            self.refused([*game, "--moves", moves], "swap")

    def test_a_swap_takes_markers_counters_and_a_whole_first_turn_along(self):
        game = self.file("race.lua", """
            local board = grid(3, 1)
            local pawns, coins = {marker(board, "A"), marker(board, "B")}, counters("coins", 0, 2)
            swap_rule("AB", "left-right")
            function moves(me)
              if coins[me] < 2 then coins[me] = coins[me] + 1; move_again("coin") end
              pawns[me].cell = 1
              move("go")
            end""")
        self.assertEqual(self.position(game, "--moves", "coin go swap"), "- c1 f 0 1 2")
        self.refused([game, "--moves", "go coin swap"], "swap")
        self.assertEqual(self.json(game, **AUDITED)["run"]["rules"], "compiled")

    def test_walls_turn_with_the_board(self):
        game = self.file("maze.lua", """
            local board = grid(3, 3)
            local fences = walls(board, option("length", 1, "1..2", "of a wall"))
            symmetry(board, "all")
            impartial()
            function moves()
              for _, place in ipairs(fences.places) do
                if fences:fits(place) then fences:put(place); move(fences:name(place)) end
              end
            end
            function result()
              local corners = board:list("a1 a3 c1 c3")
              if not fences:distance(board:cell("b2"), corners) then return "win" end
            end
            function stuck() return "loss" end""")
        self.assertEqual(self.json(game, "perft", "--depth", 2)["perft"][-1], 12 * 11)
        # A full solve checks each symmetry at each position.
        for length in (1, 2):
            self.assertIn("counts", self.json(game, "--length", length, "--engine", "retrograde"))
        self.refused([game, "--length", 2, "--position", "a1h,a1v"], "crosses")

    def test_distances_and_set_ups(self):
        game = self.file("far.lua", """
            local board = grid(3, 3)
            local rocks, depths = pieces(board, "#"), numbers(board, 0, 12)
            set_up(rocks, ".../.#./.#.")
            set_up(depths, [[
              1 2 12
              0 0 0
              3,4,5
            ]])
            local a1, c1 = board:cell("a1"), board:cell("c1")
            assert(board:distance(a1, a1) == 0 and board:distance(a1, board:cell("c3")) == 2)
            assert(board:distance(a1, board.rows[3], "e") == nil)
            assert(rocks:distance(".", a1, c1, "orthogonal") == 6)
            assert(rocks:distance(".", a1, c1) == 4)
            assert(rocks:distance("#", a1, c1) == nil)""" + NO_MOVES)
        self.assertEqual(self.position(game), ".../.#./.#. 1,2,12/0,0,0/3,4,5 f")

    def test_mistakes_name_their_line(self):
        for line, cause in (
            ('set_up(pieces(board, "x"), "x./...")', "row 2"), ("walls(board, 3)", "length"),
            ('stacks(board, "x", 1):pop(1)', "no piece on a1"), ('swap_rule("xo")', "swapped"),
            ('local s = stacks(board, "x", 1); s:push(1, "x"); s:push(1, "x")', "full"),
            ("local w = walls(board, 2); w:put(1); w:put(2)", "crosses"),
            ('walls(board, 1); seen_from_mover("", "half-turn")', "seen_from_mover"),
            ('swap_rule(""); seen_from_mover("")', "seen_from_mover"),
        ):
            with self.subTest(line):
                game = self.file("bad.lua", "local board = grid(2, 2)\n" + line + NO_MOVES)
                self.refused([game], "bad.lua:2: ", cause)
        self.refused([GAME_FILES / "gobblers.lua", "--position",
                      ".../.../... L../.../... .../.../... o"], "gap")
