"""`explain`, `puzzles`, `draw` and `sweep --each`."""

import json
from functools import cache
from xml.etree import ElementTree

from fourmi_rules import Fourmi
from support import GAME_FILES, ROOT, SolveTest, slow, without_run

TRIANGLE = ("--board", "triangle")
TIC_TAC_TOE = GAME_FILES / "tic-tac-toe.lua"


class Sheets(SolveTest):
    def follow(self, board, most_shapes):
        """Knows only the rules and the sheet, and tries every reply and every allowed move."""
        rules, sheet = Fourmi(board), self.json("fourmi", "explain", "--board", board)
        self.assertLessEqual(len(sheet["shapes"]), most_shapes)
        idea = cache(rules.idea)
        leave = {idea(rules.parse(one["position"])) for one in sheet["leave"]}

        @cache
        def wins_on_our_turn(pieces):
            if not pieces:
                return True
            allowed = [after for after in rules.successors(pieces) if idea(after) in leave]
            return bool(allowed) and all(map(wins_on_their_turn, allowed))

        @cache
        def wins_on_their_turn(pieces):
            return bool(pieces) and all(map(wins_on_our_turn, rules.successors(pieces)))

        wins = wins_on_our_turn if sheet["seat"] == "first" else wins_on_their_turn
        self.assertTrue(wins(rules.start))

    def test_the_triangle_s_sheet_wins_against_every_reply(self):
        self.follow("triangle", 16)

    @slow
    def test_the_square_s_sheet_wins_against_every_reply(self):
        self.follow("square", 188)

    def test_it_is_in_the_order_of_play_with_one_sentence_for_flat_boards(self):
        sheet = self.json("fourmi", "explain", *TRIANGLE)
        turns = [shape["turn"] for shape in sheet["shapes"] if "rule" not in shape]
        self.assertEqual(turns, sorted(turns))
        self.assertEqual([shape["rule"] for shape in sheet["shapes"] if "rule" in shape],
                         [{"modulus": 3, "remainder": 1}])
        self.assertIn("turned or mirrored", " ".join(sheet["advice"]))
        self.assertEqual(without_run(self.json("fourmi", "explain", *TRIANGLE, "--threads", 1)),
                         without_run(sheet))

    @slow
    def test_it_names_the_symmetries_that_the_game_has(self):
        diagonal = self.file("diagonal.lua", TIC_TAC_TOE.read_text().replace('"all"', '"diagonal"'))
        for game, words in (
                ([GAME_FILES / "hex.lua"], "is turned half round counts too, but no other"),
                ([TIC_TAC_TOE], "is turned or mirrored counts too."),
                ([diagonal], "is mirrored so that b1 and a2 change places counts"),
                (["connect4", "--columns", 4, "--rows", 3], "mirrored from left to right counts"),
                (["coucou", *TRIANGLE, "--size", 3], "also stands for")):
            self.assertIn(words, " ".join(self.json(game[0], "explain", *game[1:])["advice"]))

    def test_a_draw_that_only_endless_extra_turns_hold(self):
        game = ROOT / "tests" / "cases" / "explain-crash.lua"
        sheet = self.json(game, "explain")
        self.assertEqual((sheet["value"], sheet["opening"], sheet["leave"]), ("draw", ["wait"], []))
        self.assertIn("extra turns for ever", sheet["advice"][-1])
        self.text(game, "report", "-o", self.folder / "report.html")

    @slow
    def test_a_draw_is_held_from_either_seat(self):
        for seat in ("first", "second"):
            sheet = self.json(TIC_TAC_TOE, "explain", "--seat", seat)
            answers = self.text(TIC_TAC_TOE, "--positions", "-", "--json",
                                stdin="\n".join(one["position"] for one in sheet["leave"]))
            left = [json.loads(line) for line in answers.splitlines()]
            self.assertEqual({one["to_move"] for one in left}, {"O" if seat == "first" else "X"})
            self.assertNotIn("win", {one["value"] for one in left})

    @slow
    def test_a_large_strategy_shows_its_first_turns(self):
        sheet = self.json("coucou", "explain", *TRIANGLE, "--time", 500)
        self.assertFalse(sheet["whole"])
        self.assertEqual(max(shape["turn"] for shape in sheet["shapes"]), sheet["turns"])
        self.assertEqual(len(sheet["replies"]), 9)
        for reply in sheet["replies"][::4]:
            moves = " ".join([*sheet["opening"], reply["to"], *reply["turn"]])
            self.assertEqual(
                self.json("coucou", *TRIANGLE, "--moves", moves, "--value-only")["value"], "loss")
        shares = {rule["advice"]: rule["keeps_the_win"] for rule in sheet["rules_of_thumb"]}
        best, at_random = next(iter(shares.values())), shares["Play any move at random."]
        self.assertGreater(best["low"], at_random["high"])

    @slow
    def test_a_draw_by_havens_shows_the_way_to_the_camp(self):
        start = ("--moves", "a2a3 e2e3 b1b2 a4 b3b4 b5 c1")
        sheet = self.json("ludicitude", "explain", *start)
        self.assertIn("turned or mirrored", " ".join(sheet["advice"]))
        way = " ".join([start[1], *sheet["way_to_haven"]])
        safe, before = (self.json("ludicitude", "--moves", moves)["haven"]["within_plies"]
                        for moves in (way, way.rsplit(maxsplit=1)[0]))
        self.assertEqual((safe["second"], before["first"]), (0, 1))

    def test_a_finished_game_has_nothing_to_explain(self):
        self.assertIn("over", self.text("fourmi", "explain",
                                        "--position", "........../....../.../."))


class Puzzles(SolveTest):
    def confirm(self, game, turns, maker, checker, idea=str):
        puzzles = self.json(game[0], "puzzles", *game[1:], "--turns", turns, "--engine", maker)
        self.assertEqual(len({puzzle["position"] for puzzle in puzzles["puzzles"]}), 10)
        for puzzle in puzzles["puzzles"]:
            answer = self.json(game[0], "analyze", *game[1:], "--position", puzzle["position"],
                               "--engine", checker)
            self.assertEqual((answer["value"], answer["distance"]), ("win", puzzle["distance"]))
            self.assertEqual((len(puzzle["line"]), (puzzle["distance"] + 1) // 2),
                             (puzzle["distance"], turns))
            winning = [move for move in answer["moves"] if move["value"] == "win"]
            self.assertCountEqual([move["move"] for move in winning], puzzle["winning"])
            self.assertEqual(len({idea(move["position"]) for move in winning}), 1)
            self.assertLess(len(winning), len(answer["moves"]))

    def test_the_other_engine_confirms_each(self):
        rules = Fourmi("triangle")
        for maker, checker in (("retrograde", "search"), ("search", "retrograde")):
            self.confirm(("fourmi", *TRIANGLE), 3, maker, checker,
                         lambda text: rules.idea(rules.parse(text)))

    @slow
    def test_coucou_s_are_found_by_search_and_confirmed_by_a_full_solve(self):
        self.confirm(("coucou", *TRIANGLE), 3, "search", "retrograde")

    def test_a_seed_gives_one_set(self):
        one, again, other = (self.json("fourmi", "puzzles", *TRIANGLE, *more)["puzzles"] for more in
                             (("--seed", 1), ("--seed", 1, "--threads", 1), ("--seed", 2)))
        self.assertEqual(one, again)
        self.assertNotEqual(one, other)

    def test_the_answers_are_at_the_back(self):
        path = self.folder / "puzzles.html"
        self.text("fourmi", "puzzles", *TRIANGLE, "--count", 4, "-o", path)
        front, back = path.read_text().split("Answers")
        self.assertEqual((front.count("<svg"), back.count("Best play")), (4, 4))

    def test_with_none_of_that_length_it_says_what_there_is(self):
        self.assertRegex(self.text(TIC_TAC_TOE, "puzzles", "--turns", 9), r"(?s)no puzzle.*\b3\b")


class Pictures(SolveTest):
    def test_every_kind_of_board_is_well_formed_and_names_its_cells(self):
        for game, move, label in (
            ("fourmi", "4a1", "1a1"), ("coucou", "1a1", "1d4"), ("connect4", "4", "7"),
            ("ludicitude", "a2", "e"), (GAME_FILES / "hex.lua", "b2", "c"),
            (GAME_FILES / "dots-and-boxes.lua", "a1b1", "c"),
        ):
            with self.subTest(game):
                path = self.folder / "board.svg"
                self.text(game, "draw", "--moves", move, "-o", path)
                picture = ElementTree.parse(path).getroot()
                self.assertEqual(picture.tag, "{http://www.w3.org/2000/svg}svg")
                self.assertIn(label, list(picture.itertext()))

    def test_the_last_move_is_marked(self):
        played = self.json("connect4", "draw", "--moves", "4")
        given = self.json("connect4", "draw", "--position", played["position"])
        self.assertGreater(played["svg"].count("<circle"), given["svg"].count("<circle"))


class RuleAdvice(SolveTest):
    EACH = ("fourmi", "sweep", *TRIANGLE, "--size", 3, "--each", "--games", 20,
            "--players", "search:2")

    def test_each_row_changes_one_rule(self):
        result = self.json(*self.EACH)
        for row in result["rows"]:
            changed = [name for name in row["rules"] if row["rules"][name] != result["rules"][name]]
            self.assertEqual(changed, [] if row["present"] else [row["changed"]])
            self.assertIn("advantage", row["estimates"])
        self.assertEqual(sum(row["present"] for row in result["rows"]), 1)
        self.assertEqual({row["changed"] for row in result["rows"] if not row["present"]},
                         set(result["rules"]))

    def test_rows_that_meet_the_claims_come_first(self):
        wanted = self.file("want.json", json.dumps(
            {"game": "fourmi", "claims": [{"id": "second-wins", "value": "loss"}]}))
        rows = self.json(*self.EACH, "--want", wanted)["rows"]
        meets = [row["meets"] for row in rows]
        self.assertEqual(meets, [row["value"] == "loss" for row in rows])
        self.assertEqual((meets, set(meets)), (sorted(meets, reverse=True), {True, False}))
