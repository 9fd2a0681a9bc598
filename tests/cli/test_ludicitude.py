"""Ludicitude from the command line."""

import json

from support import SolveTest, expected, flags, slow, without_run

SMALL = ["ludicitude", "--size", 4, "--blocks", 4]
BLOCKS = "a2:b,a4:y,b1*,b4,c1c2:y,c4d4:b,e2e3,e4"
POSITION = f"{BLOCKS} b a1a5e1e5 a1e5"


def verdict(result):
    return result["value"], result["distance"]


class KnownAnswers(SolveTest):
    def test_perft(self):
        known = expected("ludicitude")
        for case in known["setup"] + known["perft"]:
            where = ["--position", case["position"]] if "position" in case else []
            depth = ["--depth", len(case["perft"])]
            result = self.json("ludicitude", "perft", *flags(case["rules"]), *where, *depth)
            self.assertEqual(result["perft"], case["perft"], case)

    def test_the_real_board_by_search(self):
        for case in expected("ludicitude")["positions"]:
            if not case["rules"]:
                result = self.json("ludicitude", "--position", case["position"], "--depth", 5)
                self.assertEqual(verdict(result), verdict(case), case)

    @slow
    def test_a_small_board_by_retrograde(self):
        cases = [case for case in expected("ludicitude")["positions"] if case["rules"]]
        lines = "".join(case["position"] + "\n" for case in cases)
        command = ["ludicitude", *flags(cases[0]["rules"]), "--positions", "-", "--json"]
        results = map(json.loads, self.text(*command, stdin=lines).splitlines())
        self.assertEqual(list(map(verdict, results)), list(map(verdict, cases)))


class Notation(SolveTest):
    def read(self, position, *options):
        return self.json("ludicitude", "--position", position, "--depth", 1, *options)

    def test_order_case_and_spaces_do_not_matter(self):
        typed = "  E4, E3E2,d4c4:B ,c1c2:Y,B4,b1*,a4:y,A2:b  B\tE5e1a5a1 e5a1 "
        self.assertEqual(self.read(typed)["position"], POSITION)

    def test_rules_are_read_off_the_position(self):
        rules = self.read("a1,b2:b,b3:y,d2:b,d4:y b a1 d4")["rules"]
        self.assertEqual((rules["size"], rules["blocks"], rules["goal"]), (4, 5, "tokens"))
        self.assertEqual(self.read(f"{BLOCKS} y - -")["rules"]["goal"], "blockade")

    def test_a_set_up_is_played_move_by_move(self):
        moves = "b1 C2B2 a2 c3c4 d2 pass c2b2+b1 a2+c3c4 b1-b1a1"
        result = self.json("ludicitude", "--size", 4, "--blocks", 5, "--moves", moves, "--depth", 1)
        self.assertEqual(result["position"], "a1b1:b,a2:y,b2c2:b,c3c4:y,d2 y a1a4d1d4 a1a4d1d4")

    def test_finished_positions_are_answered_by_both_engines(self):
        for tokens, value in (("- a1", "win"), ("a1 -", "loss")):
            for engine in ("search", "retrograde"):
                position = f"a1:b,b2:b,b3:y,d4:y b {tokens}"
                result = self.json(*SMALL, "--position", position, "--engine", engine)
                self.assertEqual(verdict(result), (value, 0))

    def test_the_drawing_tells_standing_from_lying(self):
        text = self.text("ludicitude", "--position", POSITION, "--depth", 1)
        self.assertIn("# Y # #   # | B       | #   #", text)
        self.assertIn("# * #", text)

    def test_bad_positions(self):
        for old, new, cause in [
            ("b4,", "c2,", "overlap on c2"),
            ("e2e3", "e1e3", "not neighbours"),
            ("e2e3", "a5b1", "not neighbours"),
            ("e2e3", "e2e2", "not neighbours"),
            ("e2e3", "e1e2e3", "not a block"),
            ("e2e3", "", "not a block"),
            ("e2e3", "f2", "off the board"),
            ("a2:b", "a2", "Blue has 1 pawn"),
            ("b4,", "b4:y,", "Yellow has 3 pawns"),
            ("b4,", "b4*,", "only one block"),
            ("a2:b", "a2:b*", "mark"),
            (" b ", " w ", "side to move"),
            (" a1e5", " a1c3", "not on a corner"),
            (" a1e5", " a1a1", "twice"),
            (" a1e5", "", "3 fields"),
        ]:
            self.refused(["ludicitude", "--position", POSITION.replace(old, new)], cause)

    def test_bad_set_ups(self):
        for position, cause in [
            ("setup a1 y", "corners and the centre"),
            ("setup a2 b", "Yellow's turn"),
            ("setup a2,a3,b1 y", "cannot be completed"),
            ("setup a2:b,b1c1:b b", "once all are placed"),
            ("setup a2* y", "*"),
        ]:
            self.refused([*SMALL, "--position", position], cause)

    def test_conflicts(self):
        self.refused(["ludicitude", "--size", 4, "--centre", "closed"], "--centre closed", "even")
        self.refused(["ludicitude", "--size", 4, "--blocks", 11], "room for 10")
        for options, position, cause in [
            (["--blocks", 7], POSITION, "8 blocks"),
            (["--goal", "blockade"], POSITION, "no tokens"),
            (["--goal", "tokens"], f"{BLOCKS} b - -", "--goal blockade"),
            (["--centre", "closed"], POSITION.replace("b4,", "c3,"), "centre"),
        ]:
            self.refused(["ludicitude", *options, "--position", position], cause)


class Solving(SolveTest):
    def test_the_real_game_ends_with_what_it_proved(self):
        result = self.json("ludicitude", "--depth", 11)
        self.assertEqual((result["value"], result["no_result_within"]), ("unknown", 11))
        self.assertIn("solve ludicitude setups", self.text("ludicitude", "--time", 0.1))

    @slow
    def test_a_haven_with_a_quarter_of_a_million_traps_proves_the_draw(self):
        result = self.json("ludicitude", "--stuck", "either", "--centre", "closed", "--value-only",
                           "--engine", "search", "--time", 600)
        self.assertEqual(result["value"], "draw")

    def test_the_plain_command_says_how_many_set_ups_end_at_once(self):
        found = self.json("ludicitude", "--depth", 0)["decided_within_a_ply"]
        searched = self.json("ludicitude", "setups", "--stuck", "step", "--depth", 1,
                             "--sample", 4000)["sample"]
        self.assertAlmostEqual(found["estimate"], 1 - searched["unknown"]["estimate"], delta=0.02)

    def test_a_full_solve_of_the_real_game_is_refused_at_once(self):
        self.refused(["ludicitude", "--engine", "retrograde"], "memory", status=3)

    @slow
    def test_the_start_agrees_between_engines_and_storages(self):
        for options in (["--stuck", "step"], ["--stuck", "step", "--goal", "blockade"]):
            dense = self.json(*SMALL, *options)
            searched = self.json(*SMALL, *options, "--engine", "search")
            self.assertEqual((verdict(dense), dense["line"]), (verdict(searched), searched["line"]))
        hashed = self.json(*SMALL, *options, "--storage", "hashed")
        self.assertEqual(dense["setups"], hashed["setups"])

    def test_a_sample_of_set_ups_covers_the_exact_shares(self):
        command = [*SMALL, "--stuck", "step", "setups"]
        exact = self.json(*command)["setups"]
        self.assertEqual(exact["count"], exact["blue_wins"] + exact["yellow_wins"] + exact["draws"])
        depth = exact["by_distance"][-1]["distance"]
        command += ["--sample", 300, "--depth", depth]
        sampled = self.json(*command, "--threads", 1)
        self.assertEqual(without_run(sampled), without_run(self.json(*command, "--threads", 3)))
        for key in ("blue_wins", "yellow_wins", "lost_before_a_move"):
            share = sampled["sample"][key]
            self.assertTrue(share["low"] <= exact[key] / exact["count"] <= share["high"], key)

    def test_the_real_board_is_sampled(self):
        text = self.text("ludicitude", "setups", "--sample", 2, "--depth", 5)
        self.assertIn("both sides can camp", text)
        self.refused(["ludicitude", "setups", "--engine", "retrograde", "--sample", 2], "--sample")
