"""Proof files, strategies from the search, opening books, and play that follows a proof."""

import json
import random
from itertools import combinations, product

from support import SolveTest, expected, limit_file_size, room, run, slow

SMALL = ("coucou", "--board", "triangle", "--size", 3)
TRIANGLE = ("coucou", "--board", "triangle")


class ProofFiles(SolveTest):
    def setUp(self):
        super().setUp()
        self.proof = self.folder / "game.proof"

    def test_verify_says_what_a_file_proves(self):
        for game, value in ((SMALL, "win"), (("fourmi", "--size", 3), "loss"),
                            (("connect4", "--columns", 4, "--rows", 3), "draw")):
            solved = self.json(*game, "--proof", self.proof, "--replace")
            checked = self.json("verify", self.proof)
            self.assertEqual((checked["passed"], checked["value"]), (True, value))
            self.assertEqual(checked["proof"]["steps"], solved["proof"]["steps"])
            if value != "draw":
                self.assertGreaterEqual(checked["within_plies"], solved["distance"])

    def test_any_damage_fails_the_check(self):
        self.text(*SMALL, "--proof", self.proof)
        whole = self.proof.read_bytes()
        flipped = [whole[:at] + bytes([whole[at] ^ 1]) + whole[at + 1:]
                   for at in range(12, len(whole), 17)]
        for damaged in (*flipped, whole[:-1], whole[:len(whole) // 2], whole + b"\0"):
            self.assertEqual(run("verify", self.file("damaged.proof", damaged)).returncode, 1)

    def test_it_replaces_only_a_proof_of_the_same_game(self):
        self.text(*SMALL, "--proof", self.proof)
        whole = self.proof.read_bytes()
        self.text(*SMALL, "--proof", self.proof)
        self.refused([*SMALL, "--pieces", 5, "--proof", self.proof], "--replace")
        self.refused([*SMALL, "-o", self.proof], "proof")
        self.assertEqual(self.proof.read_bytes(), whole)
        notes = self.file("notes.txt", "mine")
        self.refused([*SMALL, "--proof", notes], "--replace")
        self.assertEqual(notes.read_text(), "mine")

    @slow
    def test_the_bytes_depend_on_neither_threads_nor_a_stop(self):
        self.text(*TRIANGLE, "--proof", self.proof, "--threads", 1)
        whole = self.proof.read_bytes()
        self.proof.unlink()
        stopped = run(*TRIANGLE, "--proof", self.proof, preexec_fn=limit_file_size(len(whole) - 99))
        self.assertEqual((stopped.returncode, self.proof.exists()), (3, False), stopped.stderr)
        self.text(*TRIANGLE, "--proof", self.proof, "--threads", 3)
        self.assertEqual(self.proof.read_bytes(), whole)
        self.assertEqual(list(self.folder.iterdir()), [self.proof])

    @slow
    def test_one_that_does_not_fit_gives_the_value_and_its_size(self):
        for output in (["--proof", self.proof],
                       ["table", "--strategy", "-o", self.folder / "s.csv"]):
            done = run("coucou", *output, *TRIANGLE[1:], *room(2 << 20))
            self.assertEqual(done.returncode, 3, done.stderr)
            self.assertRegex(done.stderr, r"(?s)\bwins?\b")
            self.assertRegex(done.stderr, r"\d,\d{3} positions")
            self.assertFalse(output[-1].exists())


class Strategies(SolveTest):
    @slow
    def test_a_searched_strategy_plays_winning_moves(self):
        table = {row["position"]: row for row in self.json("coucou", "table", *SMALL[1:], "--all")
                 ["positions"]}
        rows = self.json("coucou", "table", *SMALL[1:], "--strategy", "--engine", "search")
        self.assertGreater(len(rows["positions"]), 10)
        for row in rows["positions"]:
            exact = table[row["position"]]
            self.assertIn(row["best"][0], exact["winning"])
            self.assertIn(row["distance"], (None, exact["distance"]))
            self.assertGreaterEqual(row["within_plies"], exact["distance"])

    def test_a_draw_is_held_for_the_side_that_is_named(self):
        for seat, parity in (("first", 0), ("second", 1)):
            rows = self.json("connect4", "table", "--columns", 4, "--rows", 3, "--strategy",
                             "--seat", seat)["positions"]
            self.assertEqual({len(row["position"].strip("-")) % 2 for row in rows}, {parity})
            self.assertNotIn("loss", {row["value"] for row in rows})

    def test_a_book_is_the_same_from_both_engines(self):
        full, searched = (
            self.json("connect4", "table", "--columns", 4, "--rows", 4, "--plies", 3,
                      "--engine", engine)["positions"] for engine in ("retrograde", "search"))
        self.assertEqual(searched, full)
        self.assertEqual([[row["ply"] for row in full].count(ply) for ply in range(4)],
                         [1, 2, 8, 26])

    @slow
    def test_perfect_keeps_coucou_s_triangle_after_the_centre(self):
        cells = [f"{level}{row}{column}" for level in range(1, 5) for row in "abcd"
                 for column in range(1, 5)]
        for seed in (1, 2):
            game = self.json("coucou", "play", *TRIANGLE[1:], "--seed", seed,
                             stdin="\n".join(["1c2", *cells * 3]))
            self.assertGreater(len(game["line"]), 6)
            self.assertEqual(game["guesses"], [])
            after = self.json(*TRIANGLE, "--position", game["final"], "--value-only")
            self.assertEqual((after["to_move"], after["value"]), ("White", "loss"))

    @slow
    def test_a_guess_is_marked(self):
        args = ("connect4", "play", "--seat", "second", "--depth", 2)
        self.assertEqual(self.json(*args)["guesses"], [1])
        self.assertIn("guess", self.text(*args))


@slow
class RealLudicitude(SolveTest):
    EXPECTED = expected("ludicitude-real")

    def test_it_is_a_draw_and_the_summary_says_how(self):
        self.assertEqual(self.json("ludicitude")["value"], self.EXPECTED["start"]["value"])
        self.assertIn("corner", self.text("ludicitude"))

    def test_drawn_positions(self):
        positions = self.EXPECTED["drawn_positions"]
        answers = self.text("ludicitude", "--positions", "-", "--json", stdin="\n".join(positions))
        self.assertEqual([json.loads(line)["value"] for line in answers.splitlines()],
                         ["draw"] * len(positions))

    def test_the_share_of_drawn_set_ups(self):
        theirs = self.EXPECTED["random_set_ups"]
        ours = self.json("ludicitude", "setups", "--sample", 2000, "--depth", 7)["sample"]["draws"]
        # Both are samples, so the margin is that of their difference.
        self.assertAlmostEqual(ours["estimate"], theirs["proved_drawn_within_7_plies"] / 2000,
                               delta=0.02)

    def test_perfect_never_loses_from_the_start(self):
        cells = [f"{file}{rank}" for file in "abcde" for rank in range(1, 6)]
        blocks = cells + [a + b for a, b in combinations(cells, 2)
                          if abs(ord(a[0]) - ord(b[0])) + abs(int(a[1]) - int(b[1])) == 1]
        # Illegal moves are passed over, so each turn takes the next legal one of these.
        typed = ["pass", *blocks, *(a + sign + b for a, b in product(blocks, repeat=2)
                                    for sign in "+:-")]
        for seat in ("first", "second"):
            shuffled = random.Random(seat).sample(typed * 2, 2 * len(typed))
            game = self.json("ludicitude", "play", "--seat", seat, stdin="\n".join(shuffled))
            self.assertGreater(len(game["line"]), 30)
            self.assertEqual(game["guesses"], [])
            self.assertNotEqual(game["winner"], seat)

    def test_no_camp_is_used_where_it_does_not_hold(self):
        self.assertEqual(self.json("ludicitude", "--stuck", "step", "--depth", 13)["value"],
                         "unknown")
