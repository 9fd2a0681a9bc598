"""What a run says when it stops early, and what it suggests."""

import json

from support import GAME_FILES, ROOT, SolveTest, run, slow

TIC_TAC_TOE = GAME_FILES / "tic-tac-toe.lua"


class Stopping(SolveTest):
    def stopped(self, *command):
        done = run(*command, "--time", 1, "--json")
        self.assertEqual(done.returncode, 3, done.stderr)
        result = json.loads(done.stdout)
        self.assertFalse(result["complete"])
        return result, done.stderr

    def test_perft_gives_its_finished_depths(self):
        result, message = self.stopped("connect4", "perft", "--depth", 40)
        self.assertEqual(result["perft"][:3], [7, 49, 343])
        self.assertIn(f"after depth {len(result['perft'])};", message)

    def test_perft_counts_past_the_end_of_the_game(self):
        self.assertEqual(self.json("connect4", "--columns", 2, "--rows", 1, "perft")["perft"],
                         [2, 2, 0, 0])

    def test_a_playtest_gives_its_first_games(self):
        result, message = self.stopped("connect4", "playtest", "--players", "search:2",
                                       "--games", 10_000_000)
        self.assertEqual(result["estimates"]["draws"]["samples"], result["games"])
        self.assertIn(f"after {result['games']:,} of 10,000,000 games", message)

    def test_a_playtest_never_costs_a_row_its_value(self):
        for player, cause in (("random", "had time for only"), ("mcts:1000000", "no playtest")):
            result = self.json("fourmi", "sweep", "--vary", "size=3", "--players", player,
                               "--games", 10_000_000, "--time", 1)
            row, = result["rows"]
            self.assertEqual((row["status"], row["value"], result["complete"]),
                             ("solved", self.json("fourmi", "--size", 3)["value"], False))
            self.assertIn(cause, row["message"])


class Words(SolveTest):
    def test_a_playtest_names_the_sides(self):
        command = (TIC_TAC_TOE, "playtest", "--moves", "a1 a2 b1 b2 c3", "--players", "perfect",
                   "--games", 10)
        self.assertRegex(self.text(*command), r"O \(perfect\) wins +100")
        self.assertEqual(self.json(*command)["sides"], {"first": "O", "second": "X"})

    def test_a_suggested_command_keeps_the_rules(self):
        text = self.text("ludicitude", "--stuck", "step", "--depth", 1)
        commands = [line for line in text.splitlines() if "solve ludicitude" in line]
        self.assertEqual([" --stuck step " in line for line in commands], [True] * 3)
        text = self.text("fourmi", "play", "--play", "normal", "--opponent", "random")
        self.assertIn("--seat first --play normal", text)
        self.assertIn("solve rambots play --players 3", self.text("rambots", "--players", 3))

    def test_advice_names_only_flags_that_can_help(self):
        openings = ("connect4", "--measure", "openings")
        self.assertRegex(run(*openings, "--time", 0.05).stderr, "proved; raise --time\n")
        self.refused((*openings, "--depth", 2), "raise --depth", status=3)
        self.assertNotIn("--value-only", self.text("connect4", "--value-only", "--depth", 2))

    @slow
    def test_the_limit_on_the_length_of_a_game_is_stated(self):
        game = ROOT / "tests" / "cases" / "long65k.lua"
        text = " ".join(self.text(game).split())
        for words in ("more time cannot help", "31,999 plies", "a later --position"):
            self.assertIn(words, text)
        self.assertEqual(self.json(game, "--position", 65535 - 31999)["distance"], 31999)
        self.refused((game, "--position", 65535 - 32000, "--engine", "retrograde"), "31,999 plies",
                     status=3)

    def test_move_numbers_are_skipped(self):
        for game, plain, numbered in ((TIC_TAC_TOE, "a1 a2 b1", "1. a1 a2 2. b1"),
                                      (TIC_TAC_TOE, "a1 a2 b1", "1.a1 1...a2, 2.b1"),
                                      ("connect4", "4 4 2", "1. 4 4 2. 2")):
            self.assertEqual(*(self.json(game, "perft", "--depth", 1, "--moves", moves)["position"]
                               for moves in (plain, numbered)))
        self.refused((TIC_TAC_TOE, "--moves", "1. a1 a2 2. a1"), "move 3: 'a1'")

    def test_a_move_may_look_like_a_move_number(self):
        game = self.file("dots.lua", """
            impartial()
            local n = counter("n", 0, 9)
            function moves() n.value = n.value + 1 move("1.") end
            function result() if n.value == 9 then return "loss" end end""")
        self.assertEqual(self.json(game, "--moves", "1. 1.")["distance"], 7)
