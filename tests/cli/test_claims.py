"""Claim files and sweeps."""

import csv
import json
import re

import jsonschema

from support import ROOT, SolveTest, without_run

EXAMPLES = ROOT / "examples" / "claims"
SMALL = {"game": "fourmi", "rules": {"board": "triangle", "size": 3}}


class ClaimFiles(SolveTest):
    def saved(self, *claims):
        return self.file("claims.json", json.dumps(SMALL | {"claims": claims}, indent=1))

    def judged(self, claim, verdict):
        result = self.json("check", self.saved(claim), status=int(verdict != "holds"))
        self.assertEqual(result["claims"][0]["verdict"], verdict, claim)
        return result["claims"][0]

    def test_the_examples(self):
        schema = json.loads((ROOT / "schemas" / "claims.schema.json").read_text())
        for path in EXAMPLES.iterdir():
            jsonschema.validate(json.loads(re.sub(r"(?m)^//.*", "", path.read_text())), schema)
        self.assertTrue(self.json("check", EXAMPLES / "fourmi.json")["passed"])
        text = self.text("check", EXAMPLES / "false-claim.json", status=1)
        self.assertIn("Found with board=square size=3: loss in 13", text)

    def test_the_result_names_the_game_and_the_rules_that_all_cases_share(self):
        claim = {"for_each": {"take": [1, 2]}, "distance": {"above": 1}}
        result = self.json("check", self.saved(claim))
        self.assertEqual((result["game"], result["rules"]["size"]), ("fourmi", 3))
        self.assertNotIn("take", result["rules"])
        two_games = [SMALL | claim, {"game": "coucou", "rules": {"size": 2}, "value": "win"}]
        result = self.json("check", self.file("two.json", json.dumps({"claims": two_games})))
        self.assertEqual((result["game"], result["rules"]), (None, None))

    def test_each_relation_at_its_edge(self):
        # The distance is 8.
        for relation, truths in {"equals": "-+-", "differs_from": "+-+", "at_least": "++-",
                                 "at_most": "-++", "above": "+--", "below": "--+"}.items():
            claims = [{"distance": {relation: bound}} for bound in (7, 8, 9)]
            result = self.json("check", self.saved(*claims), status=1)
            marks = ["+" if claim["verdict"] == "holds" else "-" for claim in result["claims"]]
            self.assertEqual("".join(marks), truths, relation)

    def test_moves_variants_and_counterexamples(self):
        self.judged({"move": "3a1", "value": "win", "distance": 8}, "holds")
        self.judged({"value": {"differs_from": {"rules": {"raise": 0}}}}, "holds")
        claim = self.judged({"for_each": {"raise": [2, 0]}, "value": "win"}, "fails")
        found = claim["counterexample"]
        self.assertEqual((found["rules"]["raise"], found["value"]), (0, "loss"))
        self.assertEqual(len(found["line"]), 7)

    def test_tolerance_loosens_and_small_differences_count(self):
        self.judged({"measure": "survival", "above": 0.75, "tolerance": 0.1}, "holds")
        self.judged({"measure": "survival", "slip": 1e-10, "below": 1}, "holds")

    def test_what_is_not_proved_is_unsettled(self):
        self.judged({"depth": 3, "value": "win"}, "unsettled")
        self.judged({"depth": 3, "distance": {"at_least": 2}}, "unsettled")
        self.judged({"depth": 3, "distance": {"at_most": 2}}, "fails")
        self.judged({"depth": 7, "move": "3a1", "value": "win"}, "unsettled")
        drawn = {"game": "connect4", "rules": {"columns": 4, "rows": 3}}
        self.judged(drawn | {"distance": {"at_least": 0}}, "fails")
        self.judged(drawn | {"measure": "choices", "at_least": 0}, "unsettled")
        coin = {"estimate": "first_wins", "playtest": {"players": "random", "games": 20}}
        self.judged(coin | {"above": 0.5}, "unsettled")
        self.assertEqual(self.judged(coin | {"below": 0.99}, "holds")["basis"], "estimate")
        self.judged({"game": "rambots", "estimate": "rounds", "playtest": {"games": 10},
                     "above": 0.5}, "holds")

    def test_files_as_people_save_them(self):
        clean = self.json("check", self.saved({"id": "é", "value": "win", "distance": 8}))
        typed = ('// mine\r\n{"Game": "FOURMI", "rules": {"Board": "Triangle", "size": "3.0"},\r\n'
                 '"claims": [{"id": "é", "VALUE": "Win", /* plies */ "distance": "8"},]}')
        for encoding in ("utf-8-sig", "utf-16"):
            result = self.json("check", self.file("typed.json", typed.encode(encoding)))
            self.assertEqual(without_run(result), without_run(clean))

    def test_a_typo_never_passes(self):
        for claim, *causes in [
            ({"valu": "win"}, "'value'", "line"),
            ({"value": "wins"}, "'win'"),
            ({"value": "win", "distance": None}, "null"),
            ({"id": "nothing"}, "asserts nothing"),
            ({"game": "formi", "value": "win"}, "'fourmi'"),
            ({"rules": {"rais": 1}, "value": "win"}, "'raise'"),
            ({"measure": "survivl", "above": 0}, "'survival'"),
            ({"measure": "survival"}, "says nothing"),
            ({"measure": "survival", "at_most": 60}, "60%"),
            ({"value": "win", "at_least": 3}, "needs a"),
            ({"value": "win", "slip": 0.2}, "slip"),
            ({"value": {}}, "says nothing"),
            ({"value": {"equals": {}}}, "itself"),
            ({"value": "win", "for_each": {"raise": []}}, "no value"),
            ({"value": "win", "move": "1a1"}, "legal moves"),
            ({"value": "win", "for_each": {"size": "all", "take": "all", "raise": "all",
                                           "play": "all"}}, "4,096"),
        ]:
            with self.subTest(claim):
                self.refused(["check", self.saved({"value": "win"}, claim)], *causes)
        for content, cause in [("", "empty"), ("{}", "claims"), ('{"claims": []}', "no claim"),
                               ('{"claims": [], "Claims": []}', "duplicate"), ("[" * 99, "nest"),
                               (" " * 2**21, "limit")]:
            with self.subTest(content[:30]):
                self.refused(["check", self.file("bad.json", content)], cause)

    def test_text_stays_text_in_csv(self):
        path = self.folder / "verdicts.csv"
        self.text("check", self.saved({"id": '=1+1,"x"', "note": "a\nb", "value": "win"}),
                  "-o", path)
        with path.open(newline="") as file:
            [row] = csv.DictReader(file)
        self.assertEqual((row["id"], row["note"]), ('\'=1+1,"x"', "a\nb"))


class Sweeps(SolveTest):
    def test_every_combination_gets_a_row(self):
        rows = self.json("fourmi", "sweep", "--vary", "board", "--vary", "size=3,8",
                         "--engine", "retrograde", "--measure", "choices")["rows"]
        self.assertEqual([(row["status"], row.get("distance")) for row in rows],
                         [("solved", 13), ("invalid", None), ("solved", 8), ("too_large", None)])
        self.assertIn("up to size 6", rows[1]["message"])
        self.assertGreater(rows[0]["measures"]["choices"], 0)

    def test_varied_values_are_spelt_as_in_the_rows(self):
        result = self.json("fourmi", "sweep", "--size", 2, "--vary", "raise=1,any")
        self.assertEqual(result["vary"], {"raise": [1, "any"]})
        self.assertEqual([row["rules"]["raise"] for row in result["rows"]], [1, "any"])

    def test_rows_name_the_position_and_the_rules_read_off_it(self):
        result = self.json("fourmi", "sweep", "--vary", "play", "--position", "ooo/o")
        for part in (result, *result["rows"]):
            self.assertEqual((part["rules"]["board"], part["position"]), ("triangle", "ooo/o"))

    def test_a_measure_that_does_not_apply_leaves_the_row_solved(self):
        rows = self.json("coucou", "sweep", "--size", 2, "--vary", "pieces=1,3",
                         "--measure", "choices,random_play")["rows"]
        self.assertEqual([(row["status"], len(row["measures"])) for row in rows],
                         [("solved", 1), ("solved", 2)])

    def test_csv_and_estimates(self):
        path = self.folder / "sweep.csv"
        self.text("fourmi", "sweep", "--size", 3, "--vary", "raise=0..2", "--games", 30,
                  "--players", "search:2", "-o", path)
        rows = list(csv.DictReader(path.read_text().splitlines()))
        self.assertEqual([row["raise"] for row in rows], ["0", "1", "2"])
        self.assertEqual((rows[0]["distance"], rows[0]["first_wins.samples"]), ("11", "30"))
        self.assertIn("estimates", self.text("rambots", "sweep", "--vary", "order", "--games", 4))

    def test_a_sweeps_playtests_stop_at_its_time(self):
        result = self.json("rambots", "sweep", "--vary", "order", "--games", 1_000_000,
                           "--time", 0.5)
        self.assertEqual([row["status"] for row in result["rows"]], ["estimated"] * 2)
        self.assertIn("had time for only", result["rows"][0]["message"])
        self.assertFalse(result["complete"])

    def test_bad_sweeps_are_refused(self):
        for options, cause in [([], "--vary"), (["--vary", "bord"], "'board'"),
                               (["--vary", "board=sqare"], "'square'"),
                               (["--vary", "size=1..99999"], "limit"),
                               (["--vary", "play", "--vary", "play"], "twice"),
                               (["--vary", "size=2", "--size", 3], "both"),
                               (["--vary", "play", "--players", "nobody"], "player")]:
            self.refused(["fourmi", "sweep", *options], cause)
