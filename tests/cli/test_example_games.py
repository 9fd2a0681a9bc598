"""The game files of examples/games, against right answers and against the built-in games."""

import json
from itertools import product

import dobutsu_rules
from support import GAME_FILES, ODDS_GAME_FILES, SolveTest, expected, flags, slow


def readings(**choices):
    return [dict(zip(choices, values)) for values in product(*choices.values())]


@slow
class RightAnswers(SolveTest):
    def test_every_figure(self):
        for game in expected("game-files")["games"]:
            # Dobutsu shogi takes ten minutes, so its solve is a benchmark.
            for case in game["cases"] if game["file"] != "dobutsu.lua" else ():
                with self.subTest(game["file"], **case["options"]):
                    # A full solve of 3 by 3 boxes takes most of a minute.
                    engine = "search" if case["options"].get("rows") == 3 else "auto"
                    result = self.json(GAME_FILES / game["file"], *flags(case["options"]),
                                       "--engine", engine)
                    for key in case.keys() & {"value", "distance", "margin", "winning"}:
                        self.assertEqual(result[key], case[key], key)
                    counts = case.get("counts", case.get("seen_from_the_mover", {}))
                    for name, count in counts.items():
                        self.assertEqual(result["counts"][name], count, name)

    def test_dobutsu_shogi_has_the_moves_of_a_plain_twin(self):
        result = self.json(GAME_FILES / "dobutsu.lua", "perft", "--depth", 6)
        self.assertEqual(result["perft"], dobutsu_rules.perft(6))

    def test_both_engines_find_one_margin(self):
        for name, rules in (("kalah", {"holes": 3, "seeds": 2}), ("dots-and-boxes", {}),
                            ("dots-and-boxes", {"rows": 1, "columns": 3}), ("othello", {})):
            with self.subTest(name):
                full, searched = (
                    self.json(GAME_FILES / f"{name}.lua", "analyze", *flags(rules), "--engine", one)
                    for one in ("retrograde", "search"))
                for key in ("value", "distance", "margin", "moves"):
                    self.assertEqual(searched[key], full[key], key)

    def test_each_passes_its_selftest(self):
        small = {"connect4": {"columns": 4, "rows": 3}, "coucou": {"size": 2},
                 "fourmi": {"size": 3}, "fox-and-hounds": {"size": 6},
                 "kalah": {"holes": 2, "seeds": 2}, "quoridor": {"size": 3, "walls": 1},
                 "gobblers": {"sizes": 2, "copies": 1}}
        for path in sorted(set(GAME_FILES.glob("*.lua")) - set(ODDS_GAME_FILES)):
            with self.subTest(path.name):
                self.assertTrue(self.json(path, "selftest", *flags(small.get(path.stem, {})),
                                          "--games", 5)["passed"])

    def test_the_first_examples_stay_short(self):
        for name, most in (("tic-tac-toe", 20), ("fourmi", 70)):
            self.assertLessEqual(len((GAME_FILES / f"{name}.lua").read_text().splitlines()), most)


@slow
class BuiltInTwins(SolveTest):
    def agree(self, name, all_rules):
        """Every position that the file reaches has the same moves, by name, value and distance."""
        file = GAME_FILES / f"{name}.lua"
        for rules in all_rules:
            with self.subTest(**rules):
                table = self.json(file, "table", "--all", *flags(rules))
                positions = "\n".join(row["position"] for row in table["positions"])
                ours, theirs = (
                    [self.essence(json.loads(line)) for line in self.text(
                        game, "analyze", *flags(rules), "--engine", "retrograde",
                        "--positions", "-", "--json", stdin=positions).splitlines()]
                    for game in (file, name))
                self.assertGreater(len(ours), 10)
                self.assertIsNone(next((pair for pair in zip(ours, theirs, strict=True)
                                        if pair[0] != pair[1]), None))

    @staticmethod
    def essence(answer):
        return answer["position"], answer["value"], answer["distance"], answer["moves"]

    def test_fourmi(self):
        self.agree("fourmi", readings(board=["square", "triangle"], size=[3], take=[1, 2, 3],
                                      **{"raise": [0, 1, "any"]}, play=["misere", "normal"]))
        self.agree("fourmi", [{"board": "triangle"}])

    def test_coucou(self):
        self.agree("coucou", readings(
            board=["triangle"], size=[3], pieces=[3], nest=["take-back", "tempo", "off"],
            capture=["remove", "return", "off"], **{"raise": [0, 2]}, exhausted=["pass", "lose"]))
        self.agree("coucou", readings(board=["square"], size=[2], nest=["take-back", "tempo"]))
        self.agree("coucou", [{"board": "triangle", "size": 3}])

    def test_connect_four(self):
        self.agree("connect4", [{"columns": 4, "rows": 3}, {"columns": 2, "rows": 5},
                                {"columns": 5, "rows": 2}])
