"""`balance`, the strong player, and the places where their estimates appear."""

import csv
import json
from functools import cache

from support import GAME_FILES, ODDS_GAME_FILES, SolveTest, slow, without_run

HEX = GAME_FILES / "hex.lua"
PIG, UR, BOX, SNAKES, _ = ODDS_GAME_FILES
QUICK = ("--effort", 2, "--games", 64)
# Whoever takes the last cell wins, so a half-turn always wins for the second player.
TWINS = """
players("Red", "Blue")
local board = grid(4, 2)
local stones = pieces(board, "o")
local resigned = counter("resigned", 0, 1)
function moves()
  for cell in stones:each(".") do stones[cell] = "o"; move(cell) end
  resigned.value = 1
  move("resign")
end
function result()
  if resigned.value == 1 then return "win" end
  if not stones:any(".") then return "loss" end
end
"""


@slow
class Balance(SolveTest):
    def test_hex_favours_the_first_player_and_its_centre(self):
        command = (HEX, "balance", "--size", 4, "--effort", 6, "--games", 128, "--no-proof")
        result = self.json(*command, "--threads", 1)
        self.assertEqual((result["verdict"], result["trend"], result["complete"]),
                         ("first", "grows", True))
        self.assertNotIn("value", result)
        self.assertEqual([rung["player"] for rung in result["ladder"]],
                         ["random", "strong:4", "strong:6"])
        self.assertGreater(result["ladder"][1]["gain"]["low"], 0)
        # The cells of the short diagonal win, and the other corners lose.
        openings = {one["move"]: one["advantage"]["estimate"] for one in result["openings"]}
        self.assertEqual(list(openings.values()), sorted(openings.values(), reverse=True))
        self.assertGreater(min(openings["b3"], openings["a4"]), openings["a1"])
        self.assertLess(result["swap"]["estimate"], result["ladder"][-1]["advantage"]["low"])

    def test_one_seed_gives_one_result_at_any_thread_count(self):
        command = ("connect4", "balance", "--columns", 5, "--rows", 4, "--no-proof", *QUICK)
        one, three = (without_run(self.json(*command, "--threads", n)) for n in (1, 3))
        self.assertEqual(one, three)
        self.assertNotEqual(one["ladder"], self.json(*command, "--seed", 2)["ladder"])

    def test_a_weaker_rung_ranks_the_openings_that_a_stronger_cannot_tell_apart(self):
        command = ("connect4", "balance", "--no-proof", "--effort", 1, "--games", 128)
        result = self.json(*command)
        best, worst = result["openings"][0], result["openings"][-1]
        self.assertEqual((result["openings_player"], best["move"]), ("random", "4"))
        self.assertGreater(best["advantage"]["low"], worst["advantage"]["high"])

    def test_the_proof_comes_first(self):
        command = ("fourmi", "balance", "--board", "triangle", "--size", 3, *QUICK)
        self.assertEqual(self.json(*command)["value"], "win")
        text = self.text(*command)
        self.assertLess(text.index("Proved: The first player wins"), text.index("lay favours"))
        self.text(*command, "-o", self.folder / "balance.csv")
        with open(self.folder / "balance.csv", newline="") as file:
            self.assertLessEqual({"advantage", "gain", "opening"},
                                 {row["figure"] for row in csv.DictReader(file)})

    def test_degenerate_play_is_found(self):
        result = self.json(self.file("twins.lua", TWINS), "balance", "--no-proof", *QUICK)
        well = {one["strategy"] for one in result["simple_strategies"] if one["does_well"]}
        self.assertIn("half-turn", well)
        self.assertEqual(result["unused"]["moves"], ["resign"])

    def test_the_default_player_suits_the_size_of_each_variant(self):
        rows = self.json("connect4", "sweep", "--columns", 4, "--vary", "rows=3,9", "--games", 2,
                         "--memory", "64M")["rows"]
        self.assertEqual([row["players"][0] for row in rows], ["perfect:0.1", "strong:4"])

    def test_a_finished_game_is_refused(self):
        self.refused(["connect4", "balance", "--moves", "1 2 1 2 1 2 1"], "the game is over")

    def test_a_files_own_option_keeps_its_name(self):
        game = self.file("own.lua", HEX.read_text() + "".join(
            f'option("{name}", 1, "1..2", "mine")\n' for name in ("effort", "balance", "records")))
        result = self.json(game, "playtest", "--records", 2, "--players", "random", "--games", 2,
                           "--baseline", "none")
        self.assertEqual(result["rules"]["records"], 2)
        rows = self.json(game, "sweep", "--vary", "size=2", "--balance", 2, "--effort", 2)["rows"]
        self.assertNotIn("verdict", rows[0])


@slow
class Elsewhere(SolveTest):
    def test_a_sweep_compares_variants(self):
        rows = self.json(HEX, "sweep", "--vary", "size=3,4", "--balance", *QUICK)["rows"]
        self.assertEqual([(row["value"], row["verdict"]) for row in rows],
                         [("win", "first"), ("win", "unclear")])
        self.refused([HEX, "sweep", "--vary", "size", "--balance", "--players", "random"],
                     "--players")

    def test_a_claim_holds_fails_or_is_unsettled(self):
        claims = [{"balance": verdict, "playtest": {"effort": 2, "games": games}}
                  for verdict, games in (("first", 64), ("even", 64), ("first", 2))]
        path = self.file("claims.json", json.dumps({"game": str(HEX), "claims": claims}))
        judged = self.json("check", path, status=1)["claims"]
        self.assertEqual([(one["verdict"], one["basis"]) for one in judged],
                         [(ruling, "estimate") for ruling in ("holds", "fails", "unsettled")])

    def test_a_report_holds_the_verdict(self):
        result = self.json(HEX, "report", "--balance", "--players", "random", "--baseline", "none",
                           *QUICK)
        self.assertEqual((result["value"], result["balance"]["verdict"]), ("win", "first"))

    def test_without_a_proof_there_are_estimates(self):
        vast = ("connect4", "--columns", 9, "--rows", 9)
        result = self.json(*vast, "--time", 1.5)
        self.assertEqual(result["value"], "unknown")
        self.assertIn(result["balance"]["verdict"], ("first", "second", "unclear"))
        self.assertNotIn("balance", self.json(*vast, "--depth", 2))
        # The first player threatens to make three in a row with both ends open.
        result = self.json(*vast, "analyze", "--moves", "4 4 5", "--time", 1)
        self.assertIn(result["recommendation"]["move"], ("3", "6"))
        self.assertIn("A guess, not a proof: play", self.text(
            *vast, "play", "--time", 0.3, stdin="hint\nquit\n"))


@cache
def random_race(own, other):
    """The mover's winning chance in RACE, if both sides choose at random."""
    if other <= 0:
        return 0
    after = [1 - random_race(other, own - steps) for steps in (1, 2, 4)]
    return (after[1] + (3 * after[0] + after[2]) / 4) / 2


@slow
class WithChance(SolveTest):
    RACE = """
        local left = counters("left", 0, 8)
        left[1], left[2] = 8, 8
        local function go(me, steps) left[me] = math.max(left[me] - steps, 0); move("go") end
        function moves(me)
          go(me, 2)
          for face in throw(weighted{low = 3, high = 1}, "risk") do
            go(me, face == "low" and 1 or 4)
          end
        end
        function result(_, you) if left[you] == 0 then return "loss" end end"""

    def test_random_play_has_its_exact_odds(self):
        result = self.json(self.file("race.lua", self.RACE), "playtest", "--players", "random",
                           "--games", 5000, "--baseline", "none")
        self.assertAlmostEqual(result["estimates"]["first_wins"]["estimate"], random_race(8, 8),
                               delta=0.025)

    def test_records_replay_to_their_results(self):
        path, game = self.folder / "games.json", (UR, "--pieces", 1)
        self.json(*game, "playtest", "--players", "mcts:2,search:1", "--games", 3,
                  "--records", path)
        for played in json.loads(path.read_text())["games"]:
            end = self.json(*game, "--moves", " ".join(played["moves"]))
            self.assertEqual((end["chance"]["high"], end["to_move"]),
                             (0, "Dark" if played["winner"] == "first" else "Light"))

    def test_the_verdict_holds_the_proved_odds_and_the_luck(self):
        command = (PIG, "balance", "--goal", 15, "--effort", 2, "--games", 400)
        result = self.json(*command, "--threads", 1)
        self.assertEqual(without_run(result), without_run(self.json(*command, "--threads", 3)))
        advantage, luck = result["ladder"][-1]["advantage"], result["luck"]
        self.assertEqual((result["value"], result["verdict"]), ("chance", "first"))
        self.assertLess(advantage["low"], 2 * result["chance"]["low"] - 1)
        self.assertLess(2 * result["chance"]["high"] - 1, advantage["high"])
        self.assertGreater(luck["luckier_side"]["low"], 0.7)
        self.assertLess(luck["random_player"]["high"], 0)

    def test_sweeps_and_claims_give_the_verdict(self):
        rows = self.json(PIG, "sweep", "--goal", 20, "--vary", "head-start=0,19", "--balance",
                         "--effort", 2, "--games", 600)["rows"]
        self.assertEqual([(row["status"], row["verdict"]) for row in rows],
                         [("solved", "first"), ("solved", "second")])
        claims = self.file("claims.json", json.dumps({"game": str(PIG), "claims": [
            {"rules": {"goal": 20}, "balance": side, "playtest": {"effort": 1, "games": 600}}
            for side in ("first", "second")]}))
        judged = self.json("check", claims, status=1)["claims"]
        self.assertEqual([one["verdict"] for one in judged], ["holds", "fails"])
        self.refused([BOX, "sweep", "--vary", "one-die", "--balance"], "two players")

    def test_a_game_without_choices_needs_no_skill_to_be_even(self):
        game = self.file("toss.lua", """
            local over = counter("over", 0, 1)
            function moves()
              for side in throw(weighted{heads = 1, tails = 1}) do
                over.value = 1
                if side == "heads" then move_again("win") else move("lose") end
              end
            end
            function result() if over.value == 1 then return "win" end end""")
        result = self.json(game, "balance", "--effort", 1, "--games", 1500)
        self.assertEqual((result["verdict"], result["luck"]["luckier_side"]["estimate"]),
                         ("even", 1))

    def test_a_game_for_one_or_a_perfect_player_is_refused(self):
        for action in ("balance", "playtest"):
            self.refused([BOX, action], "only for games for two players")
        self.refused([SNAKES, "playtest", "--players", 1], "only for games for two players")
        self.refused([PIG, "playtest", "--players", "perfect"], "no perfect player")


class Records(SolveTest):
    COMMAND = (GAME_FILES / "kalah.lua", "playtest", "--holes", 3, "--players", "strong:1,random",
               "--games", 7)

    def test_each_game_replays_to_its_result(self):
        path = self.folder / "games.json"
        result = self.json(*self.COMMAND, "--baseline", "none", "--records", path)
        self.assertNotIn("gain", result["estimates"])
        games = json.loads(path.read_text())["games"]
        self.assertEqual(sum(game["winner"] == "first" for game in games) / 7,
                         result["estimates"]["first_wins"]["estimate"])
        for game in games[:3]:
            end = self.json(self.COMMAND[0], "--holes", 3, "--moves", " ".join(game["moves"]))
            first_moves = end["to_move"] == result["sides"]["first"]
            self.assertEqual(game["margin"], end["margin"] if first_moves else -end["margin"])

        # Neither the records nor the baseline's match changes the games.
        self.assertEqual(self.json(*self.COMMAND)["estimates"]["length"],
                         result["estimates"]["length"])
        self.text(*self.COMMAND, "--records", self.folder / "games.csv")
        with open(self.folder / "games.csv", newline="") as file:
            self.assertEqual([(row["winner"], row["moves"].lstrip("'").split())
                              for row in csv.DictReader(file)],
                             [(game["winner"], game["moves"]) for game in games])

    def test_a_file_of_no_known_format_is_refused(self):
        self.refused([*self.COMMAND, "--records", self.folder / "games.pdf"], ".csv or .json")
