"""Holds every engine and action to a plain solver, on seeded random game files.

For a longer run, give a range of seeds:

    cd tests/cli && SOLVE_SEEDS=0..2000 python3 -m unittest test_random_games
"""

import json
import os
from contextlib import suppress

from random_game import VALUES, RandomGame, image, sign
from support import SANITIZED, SolveTest, run

FIRST, END = map(int, os.environ.get("SOLVE_SEEDS", "0..4" if SANITIZED else "0..24").split(".."))
SEATS = {"first": 1, "second": -1}


class Excused(Exception):
    """The program refused a false symmetry."""


class RandomGames(SolveTest):
    def test_every_answer_is_the_plain_solver_s(self):
        checks = [getattr(self, name) for name in dir(self) if name.startswith("check_")]
        for seed in range(FIRST, END):
            self.game = RandomGame(seed)
            self.path = self.file(f"game{seed}.lua", self.game.lua())
            self.seat = list(SEATS)[seed % 2]
            for number, check in enumerate(checks):
                # Any four seeds in a row try each action with both seats and both engines.
                self.engine = ("retrograde", "search")[(seed // 2 + number) % 2]
                with self.subTest(seed=seed, check=check.__name__, engine=self.engine):
                    with suppress(Excused):
                        check()

    def ask(self, *words, engine=None):
        engine = engine or self.engine
        done = run(self.path, *words, "--engine", engine, "--threads", 1, "--json")
        if done.returncode == 2 and self.game.is_lopsided and "do not have" in done.stderr:
            raise Excused
        self.assertEqual(done.returncode, 0, done.stderr)
        self.assertFalse(engine == "retrograde" and self.game.is_lopsided, "it was not refused")
        return json.loads(done.stdout)

    def our_side(self):
        """1 if the first player has the strategy, or else -1, and the flags that say so."""
        value = sign(self.game.margin(self.game.start))
        return (value, []) if value else (SEATS[self.seat], ["--seat", self.seat])

    def assert_verdict(self, answer, position, turn=None):
        """With `turn`, the answer is about the move into the position."""
        margin, distance = self.game.margin(position) * (turn or 1), self.game.distance(position)
        self.assertEqual(VALUES[answer["value"]], sign(margin), answer)
        self.assertEqual(answer["distance"], distance + bool(turn) if margin else None, answer)
        if "margin" in answer:
            self.assertEqual(answer["margin"], margin, answer)

    def best_moves(self, position):
        worth = {name: self.game.worth(*move) for name, move in self.game.moves(position).items()}
        return {name for name in worth if worth[name] == max(worth.values())}

    def winning_moves(self, position):
        return {name for name, move in self.game.moves(position).items()
                if self.game.worth(*move)[0] > 0}

    def assert_row(self, row):
        """A row stands for its images too."""
        game, position = self.game, self.game.parse(row["position"])
        for symmetry in game.group:
            other = image(position, symmetry)
            self.assert_verdict(row, other)
            for key, right in (("best", self.best_moves), ("winning", self.winning_moves)):
                listed = {(image(after, symmetry), turn)
                          for after, turn in map(game.moves(position).get, row[key])}
                wanted = {game.moves(other)[name] for name in right(other)}
                # Where play can loop, a move that only keeps the margin may not be best.
                self.assertTrue(listed <= wanted if game.can_loop() and game.has_scores
                                else listed == wanted, (key, row))

    def assert_line(self, position, line):
        """Returns the position at its end."""
        for name in line:
            self.assertIn(name, self.best_moves(position))
            position = self.game.moves(position)[name][0]
        return position

    def assert_plan(self, side, options, least):
        """Every line in which we pick one of `options(position)` ends with at least that margin,
        and may be endless only in a draw."""
        game, done, path = self.game, set(), set()

        def follow(position, side):
            self.assertFalse(least > 0 and (position, side) in path, "a winner goes in circles")
            if (position, side) in done:
                return
            done.add((position, side))
            moves = list(game.moves(position).values())
            if not moves:
                self.assertGreaterEqual(side * game.ending(position), least)
                return
            path.add((position, side))
            for after, turn in options(position) if side == 1 else moves:
                follow(after, side * turn)
            path.remove((position, side))

        follow(game.start, side)

    def check_summary(self):
        answer, game = self.ask(), self.game
        self.assert_verdict(answer, game.start)
        end = self.assert_line(game.start, answer["line"])
        if game.margin(game.start) and answer["complete"]:
            self.assertEqual(game.moves(end), {})
        if "counts" in answer and "merged" not in answer["counts"]:
            values = [sign(game.margin(one)) for one in game.reachable()]
            self.assertEqual([answer["counts"][name] for name in VALUES],
                             [values.count(value) for value in VALUES.values()])

    def check_analyze(self):
        moves, rows = self.game.moves(self.game.start), self.ask("analyze")["moves"]
        self.assertCountEqual([row["move"] for row in rows], moves)
        for row in rows:
            self.assert_verdict(row, *moves[row["move"]])
        if not self.game.can_loop():
            worth = [self.game.worth(*moves[row["move"]]) for row in rows]
            self.assertEqual(worth, sorted(worth, reverse=True))

    def check_table(self):
        if self.engine == "search":
            rows = self.ask("table", "--plies", 2)["positions"]
        else:
            rows = self.ask("table", "--all")["positions"]
            self.assertCountEqual([self.game.parse(row["position"]) for row in rows],
                                  self.game.reachable())
        for row in rows:
            self.assert_row(row)

    def check_strategy(self):
        game, (side, seat), moves = self.game, self.our_side(), {}
        for row in self.ask("table", "--strategy", *seat)["positions"]:
            position = game.parse(row["position"])
            after, turn = game.moves(position)[row["best"][0]]
            for symmetry in game.group:
                other = image(position, symmetry)
                moves.setdefault(other, set()).add((image(after, symmetry), turn))
                self.assertLessEqual(moves[other], set(game.moves(other).values()))
                if row["distance"] is not None:
                    self.assertEqual(row["distance"], game.distance(position))
        self.assert_plan(side, moves.__getitem__, side * game.margin(game.start))

    def check_sheet(self):
        game, (side, seat) = self.game, self.our_side()
        sheet, least = self.ask("explain", *seat), abs(sign(game.margin(game.start)))
        leave = {other: one["distance"] for one in sheet["leave"]
                 for other in game.images(game.parse(one["position"]))}
        for position, distance in leave.items():
            self.assertLessEqual(game.margin(position), -least)
            self.assertTrue(distance is None or game.distance(position) <= distance)
        if not sheet["whole"]:
            return
        advice = " ".join(sheet["advice"])

        def turn_ends(position):
            """With the plies to each, and whether extra turns can go on for ever."""
            ends, layer = {}, {position}
            for plies in range(1, len(game.graph) + 2):
                moves = {move for one in layer for move in game.moves(one).values()}
                layer = {after for after, turn in moves if turn == 1 and game.moves(after)}
                ends = {move: plies for move in moves if move[1] < 0 or move[0] not in layer} | ends
            return ends, bool(layer)

        def allowed(position):
            ends, is_endless = turn_ends(position)
            finishes = [(after, turn) for after, turn in ends
                        if not game.moves(after) and turn * game.ending(after) >= least]
            listed = [(after, turn) for after, turn in ends if turn == -1 and after in leave]
            if "wins soonest" in advice and listed:
                soonest = min(leave[after] for after, _ in listed)
                listed = [move for move in listed if leave[move[0]] == soonest]
            self.assertTrue(finishes or listed or is_endless and "for ever" in advice, position)
            return finishes or listed

        self.assert_plan(side, allowed, least)

    def check_puzzles(self):
        turns = 1 + self.game.top % 2
        for puzzle in self.ask("puzzles", "--turns", turns, "--count", 3)["puzzles"]:
            game, position = self.game, self.game.parse(puzzle["position"])
            self.assertIn(position, set().union(*map(game.images, game.reachable())))
            self.assertEqual(set(puzzle["winning"]), self.winning_moves(position))
            self.assertLess(0, len(puzzle["winning"]))
            self.assertLess(len(puzzle["winning"]), len(game.moves(position)))
            self.assertEqual(puzzle["distance"], game.distance(position))
            side, own_moves = 1, 0
            for name in puzzle["line"]:
                own_moves += side == 1
                position, turn = game.moves(position)[name]
                side *= turn
            self.assertEqual((game.moves(position), own_moves), ({}, turns))
            self.assertGreater(side * game.ending(position), 0)

    def check_proof(self):
        game, proof = self.game, self.path.with_suffix(".proof")
        self.assert_verdict(self.ask("--proof", proof), game.start)
        checked = self.json("verify", proof, "--game", self.path)
        self.assertEqual((checked["passed"], VALUES[checked["value"]]),
                         (True, sign(game.margin(game.start))))
        self.assertGreaterEqual(checked["within_plies"] or 0, game.distance(game.start) or 0)

    def check_saved_table_or_depth(self):
        game, table = self.game, self.path.with_suffix(".tb")
        if self.engine == "retrograde":
            self.ask("--save", table)
            self.assertTrue(self.json("verify", table, "--game", self.path)["passed"])
            self.assert_verdict(self.json(self.path, "--load", table), game.start)
            return
        answer = self.ask("--depth", 3)
        if answer["value"] == "unknown":
            self.assertNotIn(game.distance(game.start), range(4))
        else:
            self.assertIsNone(answer.pop("margin", None))
            self.assert_verdict(answer, game.start)

    def check_perfect_play_or_perft(self):
        game = self.game
        if game.is_lopsided:
            return
        if self.engine == "search":
            counts, layer = [], [game.start]
            for _ in range(3):
                layer = [after for one in layer for after, _ in game.moves(one).values()]
                counts.append(len(layer))
            self.assertEqual(self.json(self.path, "perft", "--depth", 3)["perft"], counts)
        else:
            shares = self.json(self.path, "playtest", "--players", "perfect", "--games", 4,
                               "--threads", 1)["estimates"]
            self.assertEqual([shares[key]["estimate"] for key in ("first_wins", "second_wins")],
                             [side * game.margin(game.start) > 0 for side in (1, -1)])

    def check_report(self):
        if self.engine == "retrograde" and self.game.top % 3 == 2:
            self.assert_verdict(self.ask("report"), self.game.start)
