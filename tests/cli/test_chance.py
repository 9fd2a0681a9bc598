"""Games with chance, and games for one."""

import csv
import ctypes
import io
import json
import os
import struct
from decimal import Decimal
from fractions import Fraction

from random_dice_game import DiceGame
from support import ODDS_GAME_FILES, SolveTest, expected, flags, run, slow, without_run

PIG, UR, BOX, SNAKES, PEGS = ODDS_GAME_FILES
SMALL_PIG = [PIG, "--goal", 10]
AUDITED = {"env": os.environ | {"SOLVE_RULES": "audited"}}

STALLING = """-- Stalling: wait, or gamble.
local over = counter("over", 0, 1)
local odds = {weighted{win = %d, lose = %d}, weighted{win = %d, lose = %d}}
function moves(me)
  move("wait")
  for side in throw(odds[me], "gamble") do
    over.value = 1
    if side == "win" then move_again("win") else move("lose") end
  end
end
function result() if over.value == 1 then return "win" end end
"""


def odds_in(result):
    return result.get("chance") or result.get("expected_score") or result["expected_turns"]


def with_bounds(table, bounds):
    """A table file of one block and one-word keys, with other bounds and a right checksum.
    The positions with odd keys are the finished ones."""
    xxh3 = ctypes.CDLL("libxxhash.so.0").XXH3_64bits
    xxh3.restype = ctypes.c_uint64
    block = b"".join(struct.pack("<QBdd", key, 255 * (key % 2), high, -low)
                     for key, (low, high) in bounds.items())
    # A zstd frame that gives its size, and holds the block as it is.
    frame = struct.pack("<IBBHB", 0xFD2FB528, 0x20, len(block), 8 * len(block) + 1, 0) + block
    header_end = 24 + struct.unpack_from("<Q", table, 8)[0]
    checksum = xxh3(frame, ctypes.c_size_t(len(frame)))
    return table[:header_end] + struct.pack("<Q", len(frame)) + frame + struct.pack("<Q", checksum)


class ChanceTest(SolveTest):
    def game(self, source):
        return self.file("game.lua", "-- Game: a test.\n" + source)

    def encloses(self, result, value, slack=0):
        odds = odds_in(result)
        self.assertLessEqual(Fraction(odds["low"]) - slack, value)
        self.assertLessEqual(value, Fraction(odds["high"]) + slack)
        if result.get("complete", True):
            self.assertLessEqual(odds["high"] - odds["low"], 1e-9)

    def is_right(self, result, figure):
        """A decimal may be out by half its last digit, and a fraction is exact."""
        if isinstance(figure, str):
            self.assertEqual(odds_in(result)["exact"], figure)
            self.encloses(result, Fraction(figure))
        else:
            digits = Decimal(str(figure))
            self.encloses(result, Fraction(digits), Fraction(10) ** digits.as_tuple().exponent / 2)


class RightAnswers(ChanceTest):
    @classmethod
    def setUpClass(cls):
        cls.pig, cls.coin, cls.ur, cls.box, cls.least, cls.snakes, cls.stalling = (
            game["cases"] for game in expected("chance")["games"])

    def test_the_examples(self):
        cases = [(path, case["options"], case["chance"])
                 for path, cases in ((PIG, self.pig[:1]), (UR, self.ur[:2]), (BOX, self.box))
                 for case in cases]
        cases += [(BOX, {"aim": "sum"}, self.least[0]["expected_sum"]),
                  (SNAKES, {"players": 1}, self.snakes[0]["expected_turns"]),
                  (SNAKES, {}, self.snakes[1]["chance"])]
        for path, options, figure in cases:
            with self.subTest(path.name, **options):
                result = self.json(path, *flags(options))
                self.assertEqual(result["value"], "chance")
                self.is_right(result, figure)

    @slow
    def test_pig_to_100(self):
        self.is_right(self.json(PIG), self.pig[1]["chance"])

    def test_pig_with_a_coin(self):
        coin = self.file("coin.lua", PIG.read_text().replace("dice(1, 6)", "{1, 2}").replace(
            "total.value + pips", "total.value + 1"))
        for case in self.coin:
            self.is_right(self.json(coin, "--goal", case["goal"]), case["chance"])

    def test_stalling(self):
        for case in self.stalling:
            odds = [Fraction(own) for own in case["odds"]]
            weights = [share.numerator for own in odds for share in (own, 1 - own)]
            with self.subTest(case["odds"]):
                result = self.json(self.file("stalling.lua", STALLING % tuple(weights)))
                self.is_right(result, case["chance"])
                gambles = Fraction(case["chance"]) == odds[0]
                self.assertEqual(result["best"], ["gamble" if gambles else "wait"])

    def test_drawing_from_a_bag(self):
        bag = self.game("""players("You")
            local left = counters("left", 0, 3, 2)
            left[1], left[2] = 3, 2
            function moves()
              for own in draw{left[1], left[2]} do left[own] = left[own] - 1; move("take") end
            end
            function result() return left[1] == 0 and "loss" or left[2] == 0 and "win" end""")
        self.is_right(self.json(bag, **AUDITED), "3/5")

    def test_a_puzzle_gets_a_shortest_solution(self):
        result = self.json(PEGS)
        self.assertEqual((result["value"], result["distance"]), ("win", 13))
        self.assertIn("one peg is left", self.text(PEGS, "--moves", " ".join(result["line"])))
        self.assertEqual(self.json(PEGS, "--side", 4)["value"], "loss")
        jugs = self.game("""players("You")
            local jug, size = counters("jug", 0, 5, 2), {3, 5}
            function moves()
              for own = 1, 2 do
                jug[own] = size[own]; move("fill", own)
                jug[own] = 0; move("empty", own)
                local poured = math.min(jug[own], size[3 - own] - jug[3 - own])
                jug[own], jug[3 - own] = jug[own] - poured, jug[3 - own] + poured; move("pour", own)
              end
            end
            function result() return jug[2] == 4 and "win" or nil end""")
        self.assertEqual(self.json(jugs)["line"], "fill2 pour2 empty1 pour2 fill2 pour2".split())

    @slow
    def test_the_examples_run_compiled(self):
        for command in (SMALL_PIG, [UR, "--pieces", 1], [BOX, "--one-die", "yes", "--aim", "sum"],
                        [SNAKES, "--players", 1], [PEGS, "--side", 4]):
            with self.subTest(command[0].name):
                self.assertEqual(self.json(*command, **AUDITED)["run"]["rules"], "compiled")


class RandomGames(ChanceTest):
    SLACK = Fraction(1, 10 ** 18)

    def check(self, game):
        path, values = self.file("random.lua", game.source()), game.values()
        done = run(path, "table", "--json", "--save", self.folder / "odds.tb", "--replace")
        if "can never end" in done.stderr:
            place = int(done.stderr.split('"')[1])
            return self.assertIsNone(game.odds(values, (place, 0)))
        self.assertEqual(done.returncode, 0, done.stderr)
        rows = {}
        for row in json.loads(done.stdout)["positions"]:
            *mover, place = row["position"].split()
            if int(place) <= game.size:
                rows[int(place), int(mover == ["s"])] = row
        if game.kind == "seen from the mover":
            rows.update({(place, 1): row for (place, _), row in rows.items()})
        # Each side's listed moves must also achieve the odds, against the best reply.
        achieved = [
            game.values({own: tuple(row["best"]) for own, row in rows.items() if own[1] == mover})
            for mover in range(1 if game.for_one else 2)]
        for state, row in rows.items():
            for own in (values, achieved[state[1]]):
                odds = game.odds(own, state)
                if odds is None:
                    self.assertTrue(odds_in(row)["infinite"])
                else:
                    self.encloses(row, odds, self.SLACK)
        self.assertTrue(self.json("verify", self.folder / "odds.tb", "--game", path)["passed"])
        exact = odds_in(self.json(path, "--load", self.folder / "odds.tb")).get("exact")
        odds = game.odds(values, (1, 0))
        self.assertEqual(exact and Fraction(exact), odds and odds.limit_denominator(10 ** 11))

    def test_bounds_strategies_and_fractions(self):
        first, last = map(int, os.environ.get("SOLVE_SEEDS", "0..47").split(".."))
        for seed in range(first, last + 1):
            with self.subTest(seed=seed):
                self.check(DiceGame(seed))


class Actions(ChanceTest):
    def test_analyze_gives_each_move_and_its_cost(self):
        result = self.json(PIG, "analyze", "--goal", 20, "--moves", "roll:2")
        roll, hold = result["moves"]
        self.assertEqual((roll["move"], hold["position"]), ("roll", "s 2 0 0"))
        after = self.json(PIG, "--goal", 20, "--position", hold["position"])["chance"]["low"]
        self.assertAlmostEqual(hold["chance"]["low"], 1 - after, 8)
        self.assertAlmostEqual(hold["cost"]["low"], result["chance"]["low"] - (1 - after), 8)
        self.assertEqual(roll["cost"]["low"], 0)
        self.assertAlmostEqual(roll["chance"]["low"], sum(
            one["probability"] * one["chance"]["low"] for one in roll["outcomes"]), 12)
        rows = list(csv.DictReader(io.StringIO(self.csv(BOX, "analyze"))))
        self.assertEqual([row["move"] for row in rows if row["outcome"] == "3"], ["3", "'1+2"])

    def csv(self, *command):
        self.text(*command, "-o", self.folder / "out.csv")
        return (self.folder / "out.csv").read_text()

    @slow
    def test_threads_change_nothing(self):
        race = self.game("""local square = counters("square", 0, 200)
            function moves(me)
              for pips in throw{0, 30, 41, 47, 60, -1} do
                square[me] = math.max(0, math.min(200, pips == 0 and 0 or square[me] + pips))
                move("go")
              end
            end
            function result(_, you) return square[you] == 200 and "loss" or nil end""")
        one, three = (self.json(race, "--threads", count, "--precision", 0.01) for count in (1, 3))
        self.assertGreater(one["stored_positions"], 70000)
        self.assertEqual(without_run(one), without_run(three))

    def test_a_stopped_solve_gives_wider_bounds_and_resumes(self):
        # A chain that takes millions of sweeps. The first player's chance is a little over half.
        path = self.game("""local over = counter("over", 0, 1)
            local rare = weighted{hit = 1, miss = 99999999}
            function moves()
              for side in throw(rare) do over.value = side == "hit" and 1 or 0; move("go") end
            end
            function result() return over.value == 1 and "loss" or nil end""")
        table, widths = self.folder / "odds.tb", []
        for _ in range(2):
            result = self.json(path, "--time", 0.5, "--save", table)
            self.assertFalse(result["complete"])
            self.encloses(result, Fraction(10 ** 8, 2 * 10 ** 8 - 1))
            widths.append(result["chance"]["high"] - result["chance"]["low"])
        self.assertTrue(widths[1] < widths[0] < 1, widths)
        stored = self.json("verify", table, "--game", path)["chance"]
        self.assertTrue(widths[1] <= stored["high"] - stored["low"] < widths[0])
        self.refused([path, "table", "--time", 0.1], "time", status=3)

    def test_table_files(self):
        table = self.folder / "pig.tb"
        saved = self.json(*SMALL_PIG, "--save", table)
        self.assertEqual(without_run(self.json(PIG, "--load", table)), without_run(saved))
        self.assertTrue(self.json("verify", table, "--game", PIG)["passed"])
        self.refused([PIG, "--goal", 11, "--save", table], "other rules", "--replace")
        self.refused([PIG, "--load", table, "--position", "f 1 0 0"], "does not have the position")
        edited = self.file("pig.lua", PIG.read_text().replace("pips == 1", "pips == 2"))
        self.refused([edited, "--load", table], "has changed")
        whole = table.read_bytes()
        for damaged in (whole[:-9], whole[:500] + bytes([whole[500] ^ 1]) + whole[501:]):
            table.write_bytes(damaged)
            self.assertFalse(self.json("verify", table, "--game", PIG, status=1)["passed"])
            self.refused([PIG, "--load", table], "damaged")

    def test_a_table_of_another_game_is_refused(self):
        table = self.folder / "pig.tb"
        self.json(*SMALL_PIG, "--save", table)
        self.refused([UR, "--load", table], "of the game 'pig.lua'")
        self.refused(["verify", table, "--game", UR], "of the game 'pig.lua'")
        self.refused(["fourmi", "--load", table], "odds of a game with chance")

    def test_a_symmetry_is_used_and_checked(self):
        walk = """local board = grid(5, 1)
            local pawn = marker(board, "P")
            pawn.cell = board.cells[3]
            %s
            function moves()
              for _, way in ipairs{-1, 1} do
                for far in throw(weighted{1, way == 1 and %d or 2}, tostring(way + 1)) do
                  pawn.cell = board.cells[math.max(1, math.min(5, pawn.cell + way * (far - 1)))]
                  move("go")
                end
              end
            end
            function result() return (pawn.cell == 1 or pawn.cell == 5) and "loss" or nil end"""
        mirror = 'symmetry(board, "left-right")'
        plain, merged = (self.json(self.game(walk % (line, 2)), "analyze", "--moves", "2:2")
                         for line in ("", mirror))
        self.assertEqual((plain["stored_positions"], merged["stored_positions"]), (10, 6))
        self.assertEqual((merged["best"], merged["chance"]["exact"]),
                         (["2"], plain["chance"]["exact"]))
        self.refused([self.game(walk % (mirror, 3))], "game.lua:5:", "other moves or throws")

    def test_a_game_too_large_to_list_still_gets_bounds(self):
        endless = self.game("""local over, far = counter("over", 0, 1), counters("far", 0, 60000)
            function moves(me)
              for pips in throw(dice(1, 4)) do
                over.value, far[me] = pips == 1 and 1 or 0, (far[me] * 3 + pips) % 60001
                move("go")
              end
            end
            function result() return over.value == 1 and "loss" or nil end""")
        result = self.json(endless, "--time", 0.2)
        self.assertFalse(result["complete"])
        self.encloses(result, Fraction(4, 7))
        self.assertLess(result["chance"]["high"] - result["chance"]["low"], 0.4)

    def test_profile(self):
        # A busy machine may spend the shorter times on starting.
        self.assertTrue(any(self.json(*SMALL_PIG, "profile", "--time", seconds)["run"]["positions"]
                            for seconds in (0.1, 1, 10)))

    def test_verify_refuses_false_bounds(self):
        path, table = self.file("stalling.lua", STALLING % (1, 2, 1, 2)), self.folder / "odds.tb"
        self.json(path, "--save", table)
        # Both wait, so the payoff is 0. Waiting also keeps any other payoff that is claimed.
        for low, high, holds in ((0, 0, True), (-0.5, 0.25, True), (0.25, 0.25, False),
                                 (-1, -0.25, False), (0.9, 1, False), (float("nan"), 1, False)):
            with self.subTest(low=low, high=high):
                bounds = {0: (low, high), 2: (-high, -low), 1: (1, 1), 3: (1, 1)}
                edited = self.file("edited.tb", with_bounds(table.read_bytes(), bounds))
                result = self.json("verify", edited, "--game", path, status=0 if holds else 1)
                self.assertEqual("do not follow" in result.get("error", ""), not holds)

    def test_a_strategy_answers_every_throw_and_reply(self):
        rows = {row["position"]: row["best"]
                for row in self.json(PIG, "table", "--strategy", "--goal", 5)["positions"]}
        self.assertEqual(rows, {f"f 0 {bank} {total}": ["roll"]
                                for bank in (0, 2, 3, 4) for total in (0, 2, 3, 4)})

    def test_sweeps_and_claims(self):
        subject = {"game": str(PIG), "rules": {"goal": 10}}
        claims = self.file("claims.json", json.dumps({**subject, "claims": [
            {"id": "fairer", "measure": "chance", "below": "70%"},
            {"measure": "chance", "moves": "roll:6", "above": {"moves": "roll:2"}}]}))
        judged = self.json("check", claims, status=1)["claims"]
        self.assertEqual([claim["verdict"] for claim in judged], ["fails", "holds"])
        rows = self.json(*SMALL_PIG, "sweep", "--vary", "head-start=0,8,300",
                         "--want", claims)["rows"]
        self.assertEqual([(r["rules"]["head-start"], r["status"], r["meets"]) for r in rows],
                         [(8, "solved", True), (0, "solved", False), (300, "invalid", False)])
        self.is_right(rows[1], 0.709424322598)
        self.refused(["check", self.file("value.json", json.dumps(
            {"game": str(PIG), "claims": [{"value": "win"}]}))], "has odds instead")


class Mistakes(ChanceTest):
    def test_no_engine_without_chance_is_asked(self):
        for game in (PIG, PEGS):
            for action in ("puzzles", "perft", "selftest"):
                self.refused([game, action], "only for games for two players without chance")
            for flag in ("--proof", "--engine", "--measure"):
                self.refused([game, flag, "search"], flag, "two players without chance")
        either = self.game("""
            if option("alone", "no", "no|yes", "who plays") == "yes" then players("You") end
            local count = counter("count", 0, 1)
            function moves() count.value = 1; move("go") end
            function result() return count.value == 1 and "win" or nil end""")
        self.refused([either, "--alone", "yes"], "number of players")

    def test_each_is_refused_with_its_cause_and_line(self):
        go = 'n.value = 1; move("go")'
        for body, cause in (
                (f"for _ in throw(weighted{{a = 1, b = 0}}) do {go} end", "weight of 'b'"),
                (f"for _ in throw(weighted{{a = 0.5}}) do {go} end", "whole number"),
                (f"for _ in draw{{a = 0}} do {go} end", "nothing left to draw"),
                (f"for _ in throw{{a = 1}} do {go} end", "no list of outcomes"),
                (f"for _ in throw(die) do {go}; break end", "no break"),
                (f"for _ in throw(die) do for _ in throw(die) do {go} end end", "has not ended"),
                (f"for _ in throw(die) do {go} end move('stay')", "needs a name"),
                (f"n.value = 1; for _ in throw(die) do {go} end", "before this throw"),
                ("for _ in throw(die) do n.value = 1 end", "after an outcome's last move"),
                (f"for pips in throw(die) do if pips > 1 then {go} end end", "leaves no move"),
                ("n.value = 0 + throw(die)", "a throw is a loop"),
                ("n.value = math.random(0, 1)", "throw(dice(1, 6))"),
                ("shuffle(die)", "hidden cards"),
                ("end function result() for _ in throw(die) do end", "belongs inside moves"),
                ("end play_for('fewest turns') function result()", "game for one")):
            with self.subTest(body):
                self.refused([self.game('local n, die = counter("n", 0, 1), dice(1, 6)\n'
                                        f"function moves() {body} end")], cause, "game.lua:3:")

    @slow
    def test_compiled_code_refuses_a_broken_throw_too(self):
        self.refused([self.game("""local n = counter("n", 0, 999)
            function moves()
              for _ in throw{1, 2} do
                n.value = n.value + 1; move("go")
                if n.value == 900 then break end
              end
            end""")], "no break", env=os.environ | {"SOLVE_RULES": "compiled"})
