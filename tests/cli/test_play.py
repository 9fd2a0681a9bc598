"""`play`, from a pipe and from a terminal."""

import json
import os
import pty
import re
import signal
import subprocess

from support import GAME_FILES, SOLVE, SolveTest, run, slow

TRIANGLE = ("fourmi", "play", "--board", "triangle")
# Three pieces on the base: taking two wins, and taking one loses.
THREE = ("fourmi", "play", "--position", "ooo......./....../.../.", "--raise", 0)


def lines(*typed):
    return "".join(f"{line}\n" for line in typed)


class PlayTest(SolveTest):
    def test_a_person_who_plays_well_wins(self):
        text = self.text(*THREE, stdin=lines("1B1 + 1a1"))
        self.assertIn("the computer plays 1b2", text)
        self.assertIn("you win", text)
        self.assertIn("never changed", text)

    def test_the_review_names_the_move_that_lost(self):
        self.assertIn("Move 1, 1a1 by you, turned a win into a loss",
                      self.text(*THREE, stdin=lines("1a1", "1b1", "1b2")))
        game = self.json(*THREE, stdin=lines("1a1", "1b1", "1b2"))
        self.assertEqual((game["finished"], game["winner"]), (True, "second"))
        self.assertEqual((game["complete"], self.json(*THREE)["complete"]), (True, False))
        self.assertEqual(game["turning_points"], [{
            "ply": 1, "seat": "first", "move": "1a1", "from": "win", "to": "loss",
            "better": ["1a1+1b1", "1a1+1b2", "1b1+1b2"]}])

    def test_two_people_can_both_go_wrong(self):
        for engine in ("retrograde", "search"):
            game = self.json(*THREE, "--seat", "both", "--engine", engine,
                             stdin=lines("1a1", "1b1+1b2"))
            self.assertEqual(game["winner"], "first")
            self.assertEqual([(one["ply"], one["seat"]) for one in game["turning_points"]],
                             [(1, "first"), (2, "second")])

    def test_a_review_says_what_it_could_not_prove(self):
        args = ("connect4", "play", "--seat", "both", "--depth", 2)
        moves = lines(*"1212121")
        game = self.json(*args, stdin=moves)
        self.assertEqual((game["winner"], game["unproved_plies"]), ("first", 6))
        self.assertFalse(game["complete"])
        self.assertRegex(self.text(*args, stdin=moves), "X wins.\n.*could not judge move 6")

    def test_a_hint_is_the_analysis(self):
        text = self.text(*TRIANGLE, "--moves", "4a1 3a1", stdin=lines("hint"))
        for move in self.json("fourmi", "analyze", "--board", "triangle",
                              "--moves", "4a1 3a1")["moves"]:
            row = f"{move['move']} {move['value']} in {move['distance']}"
            self.assertIn(row, [" ".join(line.split()) for line in text.splitlines()])

    def test_a_mistyped_move_lists_the_legal_ones_and_play_goes_on(self):
        done = run(*TRIANGLE, "--json", stdin=b"\xef\xbb\xbf9z9\r\n\r\n\x1b[2J\r\n4A1")
        self.assertIn("'9z9' is not a legal move", done.stderr)
        self.assertRegex(done.stderr, r"are:\s+4a1")
        self.assertNotIn("\x1b", done.stderr)
        self.assertEqual(json.loads(done.stdout)["line"][0], "4a1")

    def test_undo_goes_back_to_a_turn_of_the_person(self):
        self.assertEqual(self.json(*TRIANGLE, stdin=lines("4a1", "undo", "undo"))["line"], [])
        self.assertEqual(self.json(*TRIANGLE, "--seat", "second", stdin=lines("undo"))["line"],
                         ["4a1"])
        self.assertEqual(
            self.json(*TRIANGLE, "--seat", "both", stdin=lines("4a1", "3a1", "undo"))["line"],
            ["4a1"])

    def test_leaving_says_how_to_go_on(self):
        for typed in (lines("4a1"), lines("4a1", "quit", "3a1")):
            self.assertIn('--position "oooooooooo/oooooo/ooo/." --seat both',
                          self.text(*TRIANGLE, "--seat", "both", stdin=typed))
        self.assertIn('--position "oooooooooo/oooooo/ooo/." --seat first',
                      self.text(*TRIANGLE, "--seat", "second"))

    def test_a_table_is_saved_and_loaded(self):
        table = self.folder / "triangle.tb"
        self.text(*TRIANGLE, "--opponent", "random", "--save", table)
        self.assertIn("win in 18", self.text("fourmi", "play", "--load", table, stdin="hint"))

    def test_bad_options(self):
        self.refused((*TRIANGLE, "--opponent", "prefect"), "perfect")
        self.refused((*TRIANGLE, "--seat", "third"), "second")
        self.refused((*TRIANGLE, "--seat", "both", "--opponent", "random"), "two people")

    @slow
    def test_the_perfect_opponent_keeps_a_win_with_or_without_a_table(self):
        rules = ("--board", "triangle", "--size", 3)
        value = self.json("fourmi", *rules)["value"]
        seat, winner = ("second", "first") if value == "win" else ("first", "second")
        # Illegal moves are passed over, so this takes the highest free piece each time.
        cells = ["3a1", "2a1", "2b1", "2b2", "1a1", "1b1", "1b2", "1c1", "1c2", "1c3"]
        for engine in ("retrograde", "search"):
            for seed in range(4):
                game = self.json("fourmi", "play", *rules, "--seat", seat, "--engine", engine,
                                 "--seed", seed, stdin=lines(*cells * 20))
                self.assertEqual((game["winner"], game["turning_points"]), (winner, []))

    @slow
    def test_every_opponent_moves_in_every_game(self):
        for game in self.json("games")["games"]:
            if "analyze" not in game["actions"]:
                continue
            for opponent in ("random", "search:2", "mcts:20", "perfect:0.1"):
                args = (game["name"], "play", "--seat", "second", "--opponent", opponent,
                        "--depth", 2)
                self.assertEqual(len(self.json(*args)["line"]), 1, args)

    def test_an_interrupt_at_a_terminal_ends_the_game_cleanly(self):
        ours, theirs = pty.openpty()
        self.addCleanup(os.close, ours)
        with subprocess.Popen([SOLVE, *TRIANGLE], stdin=theirs, stdout=subprocess.PIPE) as process:
            os.close(theirs)
            seen = b""
            while not seen.endswith(b"> ") and process.poll() is None:
                seen += process.stdout.read1()
            process.send_signal(signal.SIGINT)
            self.assertIn(b"not over", process.communicate(timeout=60)[0])
        self.assertEqual(process.returncode, -signal.SIGINT)

    def test_a_closed_box_bears_its_owner_s_letter(self):
        game = (GAME_FILES / "dots-and-boxes.lua", "--rows", 1)
        moves = ("a1b1", "a1a2", "a2b2", "b1c1", "b1b2", "b2c2", "c1c2")
        self.assertIn("| F | S |", self.text(game[0], "play", *game[1:], "--seat", "both",
                                             stdin=lines(*moves)))
        self.assertRegex(self.text(game[0], "draw", *game[1:], "--moves", " ".join(moves)),
                         ">F<.*>S<")


class WithChanceOrAlone(SolveTest):
    PIG = (GAME_FILES / "pig.lua", "--goal", 10)

    def played(self, game, *args, typed):
        return self.json(game[0], "play", *game[1:], *args, stdin=lines(*typed))

    def test_one_seed_gives_one_game_which_can_be_typed_again(self):
        # Lines that are not legal are passed over.
        tiles = [f"{one}+{other}" for other in range(9, 0, -1) for one in range(1, other)]
        for game, typed in ((self.PIG, ["hint", "nonsense", *["roll"] * 99]),
                            ([GAME_FILES / "shut-the-box.lua"], ["", *tiles])):
            one, again, other = (self.played(game, "--seed", seed, typed=typed)
                                 for seed in (1, 1, 2))
            self.assertEqual(one["line"], again["line"])
            self.assertNotEqual(one["line"], other["line"])
            self.assertEqual(self.json(*game, "--moves", " ".join(one["line"]))["position"],
                             one["final"])
        self.assertRegex(" ".join(one["line"]), r"^\d+:\d\+\d$")

    def test_the_dice_fall_by_their_weights(self):
        game = self.file("loaded.lua", """
            players("You")
            local n = counter("n", 0, 600)
            function moves()
              for side in throw(weighted{rare = 1, usual = 5}) do
                n.value = n.value + 1
                move(side)
              end
            end
            function result() if n.value == 600 then return "win" end end""")
        line = self.played([game], typed=[""] * 600)["line"]
        self.assertEqual(len(line), 600)
        self.assertAlmostEqual(line.count("rare"), 100, delta=30)

    def test_an_undo_gives_no_second_throw(self):
        text = self.text(self.PIG[0], "play", "--seat", "both", stdin=lines("", "undo") * 9)
        self.assertEqual(len(set(re.findall(r"You throw \d", text))), 1)

    def test_hints_and_the_review_have_the_odds_of_analyze(self):
        at = (*self.PIG, "--position", "f 0 0 3")
        roll, hold = self.json(at[0], "analyze", *at[1:])["moves"]
        self.assertRegex(self.text(at[0], "play", *at[1:], stdin="hint"),
                         rf"roll +{roll['chance']['low']:.4%} +best\n +hold")
        game = self.played(at, typed=["hold", *["roll"] * 99])
        self.assertIn({"ply": 1, "seat": "first", "move": "hold", "best": "roll",
                       "from": roll["chance"], "to": hold["chance"]}, game["mistakes"])
        self.assertEqual({mistake["seat"] for mistake in game["mistakes"]}, {"first"})

    @slow
    def test_a_game_that_is_too_large_is_played_by_guesses_that_say_so(self):
        game = (GAME_FILES / "ur.lua", "play", "--pieces", 7, "--seat", "second", "--time", 0.2,
                "--position", "....../x.x...../...... l 5 7", "--memory", "64M")
        done = run(*game, "--json", stdin="hint")
        self.assertEqual(json.loads(done.stdout)["guesses"][:1], [1])
        self.assertRegex(done.stderr, r"(?s)\(a guess\).*throw +unknown")

    def test_a_puzzle_is_solved_alone(self):
        pegs = [GAME_FILES / "peg-solitaire.lua"]
        solution = self.json(*pegs)["line"]
        self.assertIn("you win, in 13 turns.\nNo move was a mistake",
                      self.text(*pegs, "play", stdin=lines(*solution)))
        self.refused([*pegs, "play", "--opponent", "random"], "for one")

    def test_a_throw_that_leaves_no_move_ends_the_game(self):
        box = (GAME_FILES / "shut-the-box.lua", "--aim", "sum", "--position", "1,0,0,0,0,0,0,0,0")
        game = self.played(box, typed=[""])
        self.assertEqual((game["finished"], game["score"], game["players"]),
                         (True, 1, {"first": "person"}))
