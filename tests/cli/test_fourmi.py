"""Fourmi's right answers, through the command line."""

import csv
import json

from support import ROOT, SolveTest, expected, flags, room, slow, without_run

FOURMI = expected("fourmi")


def positions_of(start):
    return start["counts"]["positions"]


class Values(SolveTest):
    def check_starts(self, starts):
        for start in starts:
            with self.subTest(start["rules"]):
                result = self.json("fourmi", *flags(start["rules"]))
                self.assertEqual(result["value"], start["value"])
                self.assertEqual(result["distance"], start["distance"])
                self.assertEqual(len(result["line"]), start["distance"])
                self.assertEqual(result["counts"], result["counts"] | start["counts"])
                self.assertEqual((result["engine"], result["scope"]), ("retrograde", "all"))

    def test_small_starts(self):
        self.check_starts(start for start in FOURMI["starts"] if positions_of(start) < 10**6)

    @slow
    def test_large_starts(self):
        self.check_starts(start for start in FOURMI["starts"] if positions_of(start) >= 10**6)

    def test_positions_of_both_boards_in_one_batch(self):
        cases = FOURMI["positions"]
        listed = "\n".join(case["position"] for case in cases)
        answers = self.text("fourmi", "analyze", "--positions", "-", "--json", stdin=listed)
        for case, line in zip(cases, answers.splitlines(), strict=True):
            result = json.loads(line)
            self.assertEqual(result["rules"]["board"], case["rules"]["board"])
            self.assertEqual(result["value"], case["value"])
            self.assertEqual(result["distance"], case["distance"])
            self.assertEqual(len(result["moves"]), case["legal_moves"])
            winning = [move for move in result["moves"] if move["value"] == "win"]
            self.assertEqual(len(winning), case["winning_moves"])
            self.assertEqual(result["moves"][0]["distance"], case["distance"])
            self.assertNotIn("line", result)

    def test_both_engines_give_the_same_line_and_scores(self):
        command = ["fourmi", "analyze", "--board", "triangle", "--moves", "4a1 3a1", "--engine"]
        table, search = (without_run(self.json(*command, e)) for e in ("retrograde", "search"))
        self.assertEqual(table | {"engine": "search"}, search)

    def test_an_endgame_of_the_largest_board(self):
        levels = ["ooo".ljust(36, "."), "o".ljust(28, ".")]
        levels += ["." * cells for cells in (21, 15, 10, 6, 3, 1)]
        result = self.json("fourmi", "--position", "/".join(levels))
        self.assertEqual((result["value"], result["distance"]), ("loss", 3))

    @slow
    def test_output_is_the_same_at_any_thread_count(self):
        for command in (["--size", 5], ["table"], ["claims"], ["--storage", "hashed"],
                        ["playtest", "--games", 50, "--players", "mcts:20,perfect:0.2"],
                        ["sweep", "--vary", "size=2..4", "--vary", "play"]):
            results = [without_run(self.json("fourmi", *command, "--threads", threads))
                       for threads in (1, 2, 8)]
            self.assertEqual(results[0], results[1])
            self.assertEqual(results[0], results[2])

    def test_the_summary_reads_as_a_designer_needs(self):
        text = " ".join(self.text("fourmi", "--board", "triangle").split())
        for part in ("level 1", "The first player wins, in 18 plies.", "2,498 positions",
                     "Open with 4a1: it is the only legal move.", "--raise 2",
                     "taken literally that is false"):
            self.assertIn(part, text)
        self.assertTrue(text.endswith("against 33% on the square."))

    def test_perft(self):
        result = self.json("fourmi", "perft", "--board", "triangle", "--size", 2, "--depth", 5)
        self.assertEqual(result["perft"], [1, 6, 12, 6, 0])


def images(position, triangle):
    """A position's turns and reflections, worked out apart from the program."""

    def turned(level, side):
        if not triangle:
            return "".join(level[(side - 1 - c) * side + r]
                           for r in range(side) for c in range(side))
        rows = [level[r * (r + 1) // 2:][:r + 1] for r in range(side)]
        return "".join(rows[side - 1 - c][r - c] for r in range(side) for c in range(r + 1))

    def mirrored(level, side):
        starts = [r * (r + 1) // 2 if triangle else r * side for r in range(side + 1)]
        return "".join(level[a:b][::-1] for a, b in zip(starts, starts[1:]))

    levels = position.split("/")
    for _ in range(3 if triangle else 4):
        levels = [turned(level, len(levels) - i) for i, level in enumerate(levels)]
        yield "/".join(levels)
        yield "/".join(mirrored(level, len(levels) - i) for i, level in enumerate(levels))


class Tables(SolveTest):
    def test_one_row_for_each_class_or_position(self):
        classes = self.json("fourmi", "table", "--board", "triangle")["positions"]
        self.assertEqual(len(classes), 500)
        for row in classes:
            self.assertEqual(row["position"], min(images(row["position"], True)))
            self.assertEqual(bool(row["winning"]), row["value"] == "win" and row["distance"] > 0)
        path = self.folder / "all.CSV"
        self.text("fourmi", "table", "--board", "triangle", "--all", "-o", path)
        rows = list(csv.DictReader(path.read_text().splitlines()))
        self.assertEqual(len(rows), 2498)
        self.assertEqual(sum(row["value"] == "win" for row in rows), 1966)

    def play_against_every_reply(self, table):
        """The moves come from the program, and nothing else does: its values are not read."""
        triangle = table["rules"]["board"] == "triangle"
        strategy = {row["position"]: row["best"] for row in table["positions"]}
        start = table["position"]
        turns = {(start, table["value"] == "win")}
        seen = set()
        while turns:
            seen |= turns
            listed = "\n".join(position for position, _ in sorted(turns))
            answers = self.text("fourmi", "analyze", "--positions", "-", "--json", stdin=listed)
            later = set()
            for (position, mine), line in zip(sorted(turns), answers.splitlines(), strict=True):
                moves = {move["move"]: move["position"] for move in json.loads(line)["moves"]}
                if not moves:
                    self.assertTrue(mine, "the strategy took the last piece")
                    continue
                played = [moves[move] for move in strategy[position]] if mine else moves.values()
                self.assertTrue(not mine or len(played) == 1)
                later |= {(to, not mine) for to in played}
            if table["up_to_symmetry"]:
                later = {(min(images(to, triangle)), mine) for to, mine in later}
            turns = later - seen
        self.assertEqual({p for p, mine in seen if mine and "o" in p}, set(strategy))

    @slow
    def test_each_written_strategy_always_wins(self):
        for board in ("triangle", "square"):
            path = ROOT / "tables" / f"fourmi-{board}-strategy.json"
            self.play_against_every_reply(json.loads(path.read_text()))

    def test_a_strategy_over_real_positions_always_wins(self):
        self.play_against_every_reply(
            self.json("fourmi", "table", "--size", 3, "--strategy", "--all"))


class Claims(SolveTest):
    def verdicts(self, *options):
        claims = self.json("fourmi", "claims", *options)["claims"]
        return {claim["id"]: claim["verdict"] for claim in claims}

    def test_measures_and_verdicts(self):
        result = self.json("fourmi", "claims")
        for case in FOURMI["measures"]:
            measures = result["measures"][case["rules"]["board"]]
            for name in ("winner_turns", "choices", "only_moves", "only_ideas",
                         "forced_only_moves"):
                self.assertEqual(measures[name], case[name])
            self.assertAlmostEqual(measures["survival"]["0.1"], case["survival"]["0.1"], 6)
            self.assertAlmostEqual(measures["random_play"], case["random_play"], 6)
        self.assertEqual([claim["verdict"] for claim in result["claims"][:3]],
                         ["fails", "holds", "fails"])
        self.assertEqual(["stand_in" in claim for claim in result["claims"]],
                         [False, False, False, True, True])

        evidence = result["claims"][0]["evidence"]
        there = self.json("fourmi", "analyze", "--board", "triangle",
                          "--moves", " ".join(evidence["line"]))
        self.assertEqual(there["position"], evidence["position"])
        wins = {move["move"]: min(images(move["position"], True))
                for move in there["moves"] if move["value"] == "win"}
        self.assertEqual(len({wins[move] for move in evidence["moves"]}), 2)

    def test_verdicts_follow_the_rules(self):
        self.assertEqual(self.verdicts("--size", 2)["no-error-strict"], "holds")
        self.assertEqual(self.verdicts("--size", 1)["no-error-per-decision"], "unsettled")
        self.assertEqual(self.verdicts("--size", 5, *room(8 << 20))["no-error-per-game"],
                         "unsettled")
        self.assertIn("unsettled", self.text("fourmi", "claims", "--size", 1))

    def test_a_summary_whose_verdict_does_not_fit_is_not_complete(self):
        args = ("fourmi", "--board", "triangle", *room(2 << 20))
        result = self.json(*args)
        self.assertEqual((result["distance"], result["complete"]), (18, False))
        self.assertNotIn("search", self.text(*args))

    def test_measures_in_a_summary(self):
        measures = self.json("fourmi", "--size", 3, "--measure", "all", "--slip", "0,1")["measures"]
        self.assertEqual(measures["survival"]["0"], 1)
        self.assertAlmostEqual(measures["perfect_length"], 13)
        self.assertAlmostEqual(measures["perfect_advantage"], -1)
        self.assertEqual(measures["slipping_length"]["1"], measures["random_length"])
        self.assertEqual((measures["losing_openings"], measures["swap"]), (1, "loss"))

    def test_measures_that_do_not_apply_point_to_playtests(self):
        drawn = ["connect4", "--columns", 4, "--rows", 3]
        self.refused([*drawn, "--measure", "only_moves"], "draw", "playtest")
        self.assertEqual(self.json(*drawn, "--measure", "swap")["measures"]["swap"], "draw")
        self.refused(["ludicitude", "--measure", "random_play"], "loop", "playtest")
        self.refused(["fourmi", "--measure", "survivl"], "'survival'")
