"""RAMbots' actions, run as a user would."""

import copy
import csv
import json
import re
import unittest
from fractions import Fraction

import jsonschema

from support import ROOT, SolveTest, expected, slow, without_run

EXAMPLES = ROOT / "examples" / "rambots"
START, MIXED, HIDDEN, PILE_UP, FAR_GOAL = (
    EXAMPLES / f"{name}.json" for name in ("start", "mixed", "hidden", "pile-up", "far-goal")
)
HOSTILE_NAME = 'a "b" \\N &amp; }\n\\'


def example(path):
    return json.loads(path.read_text())


def programs(**by_robot):
    return [f"--program={robot}={' '.join(actions)}" for robot, actions in by_robot.items()]


def edited(scenario, path, value):
    """A copy with one value replaced, or removed if the value is None."""
    scenario = copy.deepcopy(scenario)
    *parents, last = path.split(".")
    place = scenario
    for key in parents:
        place = place[key]
    place[last] = value
    if value is None:
        del place[last]
    return scenario


class RambotsTest(SolveTest):
    def ask(self, action, scenario, *options):
        return self.json("rambots", action, "-", *options, stdin=json.dumps(scenario))

    def payoff(self, path, robot, **by_robot):
        return self.json("rambots", "resolve", path, *programs(**by_robot))["payoffs"][robot]

    def rows(self, *args):
        path = self.folder / "rows.csv"
        self.text("rambots", *args, "-o", path)
        return list(csv.DictReader(path.read_text().splitlines()))

    def check_cases(self, action, cases):
        for number, case in enumerate(cases):
            with self.subTest(number):
                result = self.ask(action, case["scenario"])
                self.assertEqual({key: result[key] for key in case["expected"]}, case["expected"])


class Scenarios(RambotsTest):
    def test_examples_and_written_scenarios_meet_the_schema(self):
        schema = example(ROOT / "schemas" / "scenario.schema.json")
        written = [self.json("rambots", "new", "--players", players) for players in (2, 3, 4)]
        for scenario in written + [example(path) for path in EXAMPLES.glob("*.json")]:
            jsonschema.validate(scenario, schema)
        self.assertEqual([len(scenario["bots"]) for scenario in written], [2, 3, 4])
        self.assertEqual(written[0]["bots"], example(START)["bots"])
        self.assertEqual(self.json("rambots")["scenario"], written[0])
        self.assertIn("22,093,441 programs", self.text("rambots"))

    def test_a_file_as_typed_and_saved_reads_like_a_clean_one(self):
        clean = without_run(self.json("rambots", "resolve", PILE_UP))
        scenario = edited(example(PILE_UP), "precedence", "Green, r, blue yellow")
        scenario = edited(scenario, "bots.yellow.facing", "upright")
        scenario = edited(scenario, "programs.red", "g1n,r2n")
        scenario["bots"] = dict(reversed(scenario["bots"].items()))
        text = "// notes\n" + json.dumps(scenario, indent=1).replace("]", ",]").swapcase()
        text = text.replace("FALSE", "false").replace("TRUE", '"yes"').replace("pILE-UP", "Pile-up")
        for encoding in ("utf-8-sig", "utf-16"):
            path = self.file("saved.json", text.replace("\n", "\r\n").encode(encoding))
            self.assertEqual(without_run(self.json("rambots", "resolve", path)), clean)

    def test_the_command_line_overrides_the_files_readings(self):
        scenario = edited(example(PILE_UP), "rules", {"order": "lockstep", "fall": "away"})
        rules = self.ask("resolve", scenario, "--order", "queue")["rules"]
        self.assertEqual((rules["order"], rules["fall"]), ("queue", "away"))

    def test_a_bad_scenario_is_refused_with_its_place_and_cause(self):
        for path, value, cause in (
            ("bots.red.at", "d4", "d4 already holds the blue beacon"),
            ("beacons.red.at", "i9", "off the board"),
            ("bots.red.facing", "NE", "not a facing"),
            ("bots.red.pool", ["g4"], "not a piece"),
            ("bots.red.pool", ["g1"] * 16, "at most 15 copies of g1"),
            ("bots.red.goals", [], "the game is over"),
            ("bots.red.goals", ["g1"] * 11, "limit of 10"),
            ("bots.red.gaols", [], "did you mean 'goals'"),
            ("bots.r", {}, "red is given twice"),
            ("bots", {}, "two to four robots"),
            ("programs.red", ["b3N"], "b3 is not in the pool"),
            ("programs.red", "g1N g1?", "more often"),
            ("programs.red", "? ? ? ? ?", "only 4 pieces"),
            ("programs.red", ["?"] * 6, "at most 5 actions"),
            ("programs.red", "g1", "not an action"),
            ("programs.blue", [], "no blue robot"),
            ("precedence", ["red", "red", "green", "blue"], "red is repeated"),
            ("precedence", ["red", "yellow", "green"], "blue is missing"),
            ("rules", {"ram": "all"}, "goal"),
            ("game", "fourmi", "not for rambots"),
            ("name", "é" * 201, "at most 200 characters"),
            ("schema", 2, "schema 1"),
        ):
            with self.subTest(path=path, value=value):
                text = json.dumps(edited(example(PILE_UP), path, value))
                self.refused(["rambots", "tree", "-"], f"line 1, {path}", cause, stdin=text)
        text = json.dumps(edited(example(PILE_UP), "beacons.red", None))
        self.refused(["rambots", "tree", "-"], "red beacon is missing", stdin=text)
        self.refused(["rambots", "tree", START, "--program", "blue=g1N"], "no robot 'blue'")
        self.refused(["rambots", "resolve", HIDDEN], "hidden action")


class Resolve(RambotsTest):
    @slow
    def test_expected_rounds(self):
        self.check_cases("resolve", expected("rambots-resolve")["cases"])

    def test_steps_tell_what_happened(self):
        result = self.json("rambots", "resolve", PILE_UP)
        first = result["steps"][0]
        self.assertEqual((first["robot"], first["decided_by"]), ("red", "robot-colour"))
        self.assertEqual([event["event"] for event in first["events"]], ["move", "beam", "stand"])
        self.assertEqual(first["state"]["beacons"]["blue"], {"at": "d4", "upright": True})
        self.assertEqual(result["steps"][-1]["state"], result["final"])
        text = self.text("rambots", "resolve", PILE_UP)
        self.assertIn("1. red runs g1N: same piece as yellow's g1E", text)
        self.assertIn("stands the blue beacon upright", text)

    def test_rounds_chain(self):
        following = self.folder / "next.json"
        result = self.json("rambots", "resolve", PILE_UP, "--fall", "away", "--next", following)
        again = self.json("rambots", "resolve", following)
        self.assertEqual((again["final"], again["rules"]), (result["final"], result["rules"]))
        self.assertEqual(again["order"], [])
        piped = self.text("rambots", "resolve", following, "--next", "-")
        self.assertEqual(piped, following.read_text())
        self.refused(["rambots", "resolve", PILE_UP, "--next", following, "-o", following], "same")

    def test_the_next_round_is_json_and_never_replaces_this_one(self):
        path = self.file("round.json", PILE_UP.read_text())
        self.refused(["rambots", "resolve", path, "--next", path], "would overwrite")
        self.refused(["rambots", "resolve", path, "--next", self.folder / "a.csv"], "is JSON")

    def test_csv_has_the_steps(self):
        self.assertEqual([[row["robot"], row["action"]] for row in self.rows("resolve", PILE_UP)],
                         self.json("rambots", "resolve", PILE_UP)["order"])

    def test_a_win_ends_the_chain(self):
        following = self.folder / "next.json"
        scenario = edited(example(PILE_UP), "bots.red.goals", ["b2"])
        self.assertEqual(self.ask("resolve", scenario, "--next", following)["winner"], "red")
        self.refused(["rambots", "resolve", following], "bots.red.goals", "the game is over")

    def test_a_full_pool_can_still_grow(self):
        scenario = edited(example(HIDDEN), "bots.red.pool", ["g1"] * 15 + ["b2", "r1"])
        pool = self.ask("resolve", scenario, *programs(red=["r1N"], green=[]))["final"]["bots"]
        self.assertEqual(pool["red"]["pool"], ["b2"] + ["g1"] * 16 + ["r1"])


class Tree(RambotsTest):
    @slow
    def test_expected_totals(self):
        self.check_cases("tree", expected("rambots-tree")["cases"])

    @slow
    def test_every_path_replays_to_its_node(self):
        scenario = example(HIDDEN)
        result = self.ask("tree", scenario)

        def follow(node, filled):
            if node["final"]:
                self.assertEqual(self.ask("resolve", scenario, *programs(**filled))["final"],
                                 node["state"])
                return node["combinations"]
            total = 0
            for child in node["children"]:
                more = copy.deepcopy(filled)
                more[child["robot"]][node["shows"]["slot"] - 1] = child["action"]
                total += follow(result["tree"][child["node"]], more)
            return total

        self.assertEqual(follow(result["tree"][0], result["scenario"]["programs"]), 5 * 15)

    def test_a_cut_tree_says_so_and_keeps_its_totals(self):
        whole = self.json("rambots", "tree", HIDDEN)
        cut = self.json("rambots", "tree", HIDDEN, "--nodes", 20, "--threads", 3)
        self.assertEqual((whole["cut"], cut["cut"]), (False, True))
        self.assertLessEqual(len(cut["tree"]), 20)
        for key in ("combinations", "outcomes", "goals_reached", "final_cells"):
            self.assertEqual(cut[key], whole[key])
        self.assertIn("cut for display at 20", self.text("rambots", "tree", HIDDEN, "--nodes", 20))

    def test_two_hidden_actions_a_side_show_their_endings_with_goals_first(self):
        result = self.json("rambots", "tree", HIDDEN, *programs(red="??", green="??"),
                           "--nodes", 60)
        for node in result["tree"]:
            self.assertTrue(node["final"] or node["children"])
        branches = result["tree"][0]["branches"]
        self.assertAlmostEqual(sum(branch["share"] for branch in branches), 1)
        scoring = [sum(ending["combinations"] for ending in branch["endings"]
                       if any(ending["goals"].values())) / branch["combinations"]
                   for branch in branches]
        self.assertEqual(scoring, sorted(scoring, reverse=True))
        self.assertGreater(scoring[0], 0)
        self.assertEqual(sum(ending["combinations"] for branch in branches
                             for ending in branch["endings"] if ending["goals"]["red"] == 0),
                         result["goals_reached"]["red"]["0"])

    def test_csv_has_the_totals(self):
        rows = self.rows("tree", HIDDEN)
        self.assertEqual({row["goals"]: int(row["combinations"])
                          for row in rows if row["robot"] == "red"},
                         self.json("rambots", "tree", HIDDEN)["goals_reached"]["red"])
        self.refused(["rambots", "tree", HIDDEN, "--nodes", 5, "-o", self.folder / "a.csv"],
                     "--nodes has no effect")

    def test_counts_past_64_bits_are_exact(self):
        scenario = self.json("rambots", "new", "--players", 4)
        scenario["precedence"] = ["red", "yellow", "green", "blue"]
        scenario["beacons"]["blue"] = {"at": "e2", "upright": True}
        scenario["bots"]["red"].update(facing="N", goals=["b1"], pool=["r1"])
        scenario["programs"] = {robot: "?????" for robot in scenario["bots"]} | {"red": "r1N"}
        result = self.ask("tree", scenario)
        self.assertEqual((result["combinations"], result["outcomes"]), (str(21_000_000**3), 1))
        self.assertEqual(result["wins"]["red"], result["combinations"])

    def test_past_its_budget_it_says_how_to_narrow_it(self):
        command = ["rambots", "tree", START, *programs(red="?????", green="?????")]
        self.refused(command + ["--memory", "24M"], "memory", "fewer ?", status=3)
        self.refused(command + ["--time", 0.01], "time", "fewer ?", status=3)
        self.refused(["rambots", "tree", START, *programs(red="??", green="?"), "--nodes", 200_000,
                      "--memory", "24M"], "nodes do not fit", "lower --nodes", status=3)

    def test_a_name_stays_text_in_dot(self):
        path = self.folder / "tree.dot"
        scenario = json.dumps(edited(example(HIDDEN), "name", HOSTILE_NAME))
        self.text("rambots", "tree", "-", "-o", path, stdin=scenario)
        dot = path.read_text()
        self.assertIn(r'label="a \"b\" \\N &amp;amp; } \\\l', dot)
        self.assertIn("b0_0 -> n1", dot)
        self.assertEqual(self.text("rambots", "tree", "-", "--dot", stdin=scenario), dot)

    def test_a_name_loses_only_what_cannot_be_printed(self):
        name = "a\x1b\x85\x9b\u2028\uffff\xa0" + "é" * 193
        scenario = json.dumps(edited(example(HIDDEN), "name", name))
        for view in ([], ["--dot"]):
            self.assertIn("a     " + name[6:], self.text("rambots", "tree", "-", *view,
                                                         stdin=scenario))


class Best(RambotsTest):
    @slow
    def test_against_known_programs_it_agrees_with_resolve_and_tree(self):
        known = programs(red="???", green=["y1S", "g2S"])
        result = self.json("rambots", "best", START, *known, "--top", 2)
        self.assertEqual((result["robot"], result["against"]), ("red", "known"))
        self.assertEqual(result["payoffs"],
                         self.json("rambots", "tree", START, *known)["payoffs"]["red"])
        self.assertEqual([entry["payoff"] for entry in result["ranking"]], [1, 1])
        best = result["ranking"][0]["program"]
        self.assertEqual(self.payoff(START, "red", red=best, green=["y1S", "g2S"]), 1)

    def test_the_worst_case_comes_with_its_reply(self):
        for entry in self.json("rambots", "best", HIDDEN, "--top", 3)["ranking"]:
            self.assertEqual(self.payoff(HIDDEN, "red", red=entry["program"], **entry["reply"]),
                             entry["payoff"])

    def test_the_average_is_that_of_the_tree(self):
        best = self.json("rambots", "best", HIDDEN, "--against", "average")["ranking"][0]
        tree = self.json("rambots", "tree", HIDDEN, *programs(red=best["program"]))
        total = sum(int(payoff) * count for payoff, count in tree["payoffs"]["red"].items())
        self.assertEqual((best["total"], best["payoff"]), (total, total / 15))
        self.assertIn("on average", self.text("rambots", "best", HIDDEN, "--against", "average"))

    @slow
    def test_a_robot_with_no_program_is_unknown_and_not_idle(self):
        command = ["rambots", "best", START, "--robot", "red", "--top", 1]
        for flags, against, payoff in (([], "worst", -1), (["--against", "known"], "known", 1)):
            result = self.json(*command, *flags)
            self.assertEqual((result["against"], result["ranking"][0]["payoff"]), (against, payoff))

    def test_the_robots_own_program_is_measured_too(self):
        command = ["best", FAR_GOAL, "--robot", "red", *programs(red=["b1E"])]
        for against in ("known", "worst", "average"):
            written = self.json("rambots", *command, "--against", against)["written"]
            self.assertEqual((written["program"], written["payoff"]), (["b1E"], 0))
        self.assertIn("b1E (as written)", self.text("rambots", *command))
        self.assertEqual([row["place"] for row in self.rows(*command, "--top", 2)],
                         ["1", "2", "written"])

    def test_sampling_is_the_default_out_of_reach_and_a_seed_fixes_it(self):
        path = self.file("four.json", self.text("rambots", "new", "--players", 4))
        command = ["rambots", "best", path, "--samples", 4, "--top", 2]
        result = without_run(self.json(*command, "--threads", 1))
        self.assertEqual((result["against"], result["policy"]), ("sampled", "planner"))
        self.assertEqual([set(entry) for entry in result["ranking"]], [{"program", "mean"}] * 2)
        self.assertEqual(without_run(self.json(*command, "--threads", 3)), result)
        self.assertNotEqual(self.json(*command, "--seed", 2)["ranking"], result["ranking"])
        self.assertIn("Estimates, not proofs", self.text(*command))
        self.assertEqual(float(self.rows(*command[1:])[0]["low"]),
                         result["ranking"][0]["mean"]["low"])

    def test_refusals(self):
        for flag in (["--seed", 2], ["--samples", 10], ["--policy", "uniform"]):
            self.refused(["rambots", "best", HIDDEN, *flag], f"{flag[0]} has no effect")
        self.refused(["rambots", "best", HIDDEN, "--against", "known"], "green's program")
        self.refused(["rambots", "best", HIDDEN, "--actions", 2], "nothing to limit")
        self.refused(["rambots", "best", START, "--against", "average"], "--actions", status=3)


class Equilibrium(RambotsTest):
    @slow
    def test_the_certificate_holds_by_resolve(self):
        result = self.json("rambots", "equilibrium", MIXED, "--threads", 1)
        self.assertEqual((result["exact_value"], result["gap"]), ("-1/18", 0))
        for robot, other in (("red", "green"), ("green", "red")):
            mixture = result["strategies"][robot]
            self.assertGreaterEqual(len(mixture), 3)
            reply = {other: result["certificate"][robot]["best_response"]}
            total = sum(
                entry["weight"] * self.payoff(MIXED, "red", **{robot: entry["program"]}, **reply)
                for entry in mixture
            )
            self.assertEqual(Fraction(total, sum(entry["weight"] for entry in mixture)),
                             Fraction(-1, 18))
        parallel = self.json("rambots", "equilibrium", MIXED, "--threads", 4)
        self.assertEqual(without_run(parallel), without_run(result))

    def test_expected_values_over_several_rounds(self):
        for number, case in enumerate(expected("rambots-rounds")["cases"]):
            for rounds, value in enumerate(case["value_by_rounds"], 1):
                with self.subTest(number=number, rounds=rounds):
                    result = self.ask("equilibrium", case["scenario"], "--actions", case["actions"],
                                      "--rounds", rounds)
                    self.assertEqual(result["exact_value"], value)
                    self.assertEqual([one["bound"] for one in result["certificate"].values()],
                                     [value, value])

    def test_with_no_goal_in_reach_the_advice_drives_towards_one(self):
        result = self.json("rambots", "equilibrium", FAR_GOAL, "--actions", 3)
        self.assertEqual((result["exact_value"], result["tie_break"]), ("0", "guess"))
        for advice in (result["strategies"]["red"],
                       self.json("rambots", "best", FAR_GOAL)["ranking"]):
            following = self.text("rambots", "resolve", FAR_GOAL, "--next", "-",
                                  *programs(red=advice[0]["program"]))
            self.assertEqual(self.ask("equilibrium", json.loads(following))["exact_value"], "5")
        for action in ("equilibrium", "best"):
            self.assertIn("guess", self.text("rambots", action, FAR_GOAL))
        self.assertIn("over 2 rounds is 5",
                      self.text("rambots", "equilibrium", FAR_GOAL, "--rounds", 2))

    def test_csv_has_the_strategies_or_the_matrix(self):
        command = ["equilibrium", MIXED, "--actions", 2]
        result = self.json("rambots", *command, "--matrix")
        self.assertEqual([int(row["weight"]) for row in self.rows(*command)],
                         [one["weight"] for side in result["strategies"].values() for one in side])
        self.assertEqual([[int(cell) for cell in list(row.values())[1:]]
                          for row in self.rows(*command, "--matrix")], result["matrix"]["payoffs"])
        self.assertIn("The restricted game", self.text("rambots", *command, "--matrix"))

    def test_out_of_time_it_gives_bounds_and_no_value(self):
        result = self.json("rambots", "equilibrium", MIXED, "--time", 0.001)
        self.assertEqual((result["complete"], result["value"]), (False, None))
        self.assertTrue(result["lower"] <= -1 / 18 <= result["upper"])

    def test_the_export_is_the_restricted_game(self):
        scenario = edited(example(MIXED), "name", HOSTILE_NAME)
        table = self.ask("equilibrium", scenario, "--matrix")["matrix"]
        path = self.folder / "round.nfg"
        self.text("rambots", "equilibrium", "-", "-o", path, stdin=json.dumps(scenario))
        head, outcomes, cells = re.fullmatch(r'(?s)(NFG 1 R .*")\s*{\n(.*)\n}\s*([\d\s]*)',
                                             path.read_text()).groups()
        title, *labels, _ = re.findall(r'"((?:[^"\\]|\\")*)"', head)
        self.assertEqual(title, r'a \"b\" /N &amp; } /')
        names = [" ".join(program) or "(nothing)" for program in table["rows"] + table["columns"]]
        self.assertEqual(labels, ["red", "green"] + names)
        pairs = re.findall(r'{ "[^"]+" (-?\d+), (-?\d+) }', outcomes)
        self.assertEqual([tuple(map(int, pairs[int(cell) - 1])) for cell in cells.split()],
                         [(cell, -cell) for line in zip(*table["payoffs"]) for cell in line])

    def test_it_needs_two_robots(self):
        self.refused(["rambots", "equilibrium", PILE_UP], "needs two robots")
        self.refused(["rambots", "equilibrium", PILE_UP, "--rounds", 2], "needs two robots")

    def test_rounds_have_a_limit(self):
        self.refused(["rambots", "equilibrium", START, "--rounds", 11], "--rounds", "10")


class Playtest(RambotsTest):
    def test_a_seed_gives_one_result_at_any_thread_count(self):
        command = ["rambots", "playtest", "--players", 3, "--games", 40]
        result = without_run(self.json(*command, "--threads", 1))
        self.assertEqual(without_run(self.json(*command, "--threads", 3)), result)
        self.assertNotEqual(self.json(*command, "--seed", 2)["estimates"], result["estimates"])
        seats = [result["estimates"][f"{robot}_wins"] for robot in ("red", "yellow", "green")]
        self.assertAlmostEqual(sum(seat["estimate"] for seat in seats), 1)

    def test_it_finds_a_plain_edge(self):
        path = self.file("unfair.json", json.dumps(edited(example(START), "bots.green.pool", [])))
        estimates = self.json("rambots", "playtest", "--scenario", path, "--games", 20)["estimates"]
        self.assertEqual(estimates["red_wins"]["estimate"], 1)
        self.assertIn("above a fair share",
                      self.text("rambots", "playtest", "--scenario", path, "--games", 20))

    @slow
    def test_the_planner_beats_greedy_players(self):
        rows = self.rows("playtest", "--policy", "planner", "--baseline", "greedy", "--games", 60)
        self.assertEqual((rows[0]["figure"], rows[0]["samples"]), ("policy_wins", "60"))
        self.assertGreater(float(rows[0]["low"]), 0.75)

    def test_tries_need_a_greedy_player(self):
        self.refused(["rambots", "playtest", "--policy", "random", "--tries", 5], "no effect")

    def test_sweep_and_check_use_its_figures(self):
        swept = self.text("rambots", "sweep", "--vary", "order=queue,lockstep", "--games", 30)
        played = self.json("rambots", "playtest", "--order", "lockstep", "--games", 30)
        self.assertRegex(swept, f"lockstep .* {played['estimates']['rounds']['estimate']:.3g} ")
        claim = {"id": "short", "game": "rambots", "estimate": "rounds", "playtest": {"games": 30}}
        for bound, status in (({"below": 10}, 0), ({"above": 10}, 1)):
            path = self.file("claims.json", json.dumps({"claims": [claim | bound]}))
            self.text("check", path, status=status)

    def test_a_claim_is_not_judged_on_part_of_its_games(self):
        claim = {"id": "short", "game": "rambots", "estimate": "rounds", "below": 10,
                 "playtest": {"games": 1_000_000}}
        path = self.file("claims.json", json.dumps({"claims": [claim]}))
        self.assertEqual(self.json("check", path, "--time", 0.3, status=1)["claims"][0]["verdict"],
                         "unsettled")

    def test_the_length_has_an_interval_that_games_can_have(self):
        for seed in range(4):
            result = self.json("rambots", "playtest", "--games", 2, "--seed", seed)
            self.assertGreaterEqual(result["estimates"]["rounds"]["low"], 1)

    def test_a_point_that_may_mark_thousands_is_refused(self):
        self.assertEqual(self.json("rambots", "playtest", "--games", "2.0")["games"], 2)
        self.refused(["rambots", "playtest", "--games", "2.000"], "whole number", "'2.000'")

    def test_unfinished_games_are_nobodys_wins(self):
        result = self.json("rambots", "playtest", "--policy", "random", "--max-rounds", 1)
        self.assertEqual(list(result["estimates"]), ["unfinished"])
        self.assertEqual(result["estimates"]["unfinished"]["estimate"], 1)


if __name__ == "__main__":
    unittest.main()
