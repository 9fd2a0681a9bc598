"""`rambots play`, from a pipe."""

import json

from support import ROOT, SolveTest, run, without_run

START = ROOT / "examples" / "rambots" / "start.json"
PLAY = ("rambots", "play", START, "--seed", 1)


class PlayTest(SolveTest):
    def test_computers_finish_a_game_whose_rounds_resolve_confirms(self):
        for players in (2, 4):
            args = ("rambots", "play", "--people", "none", "--players", players, "--seed", 3)
            game = self.json(*args)
            self.assertEqual(without_run(self.json(*args, "--threads", 1)), without_run(game))
            self.assertEqual(game["rounds"][-1]["final"]["bots"][game["winner"]]["goals"], [])
            scenario = game["scenario"]
            for played in game["rounds"]:
                text = json.dumps(scenario | {"programs": played["programs"]})
                self.assertEqual(self.json("rambots", "resolve", "-", stdin=text)["final"],
                                 played["final"])
                scenario |= played["final"]

    def test_the_computer_never_sees_a_person_s_program(self):
        first_rounds = [self.json(*PLAY, stdin=typed)["rounds"][0]["programs"]
                        for typed in ("pass", "g3N", "hint\nr3W y2N g1U g3N b1N")]
        self.assertEqual(len({tuple(programs["red"]) for programs in first_rounds}), 3)
        self.assertEqual(len({tuple(programs["green"]) for programs in first_rounds}), 1)

    def test_a_mistyped_program_names_the_cause_and_is_asked_for_again(self):
        done = run(*PLAY, "--json", stdin="zz\ng2N\ng3N g3N\n\x1b[2J\nG3n\n")
        for cause in ("'zz' is not an action", "g2", "g3"):
            self.assertIn(cause, done.stderr)
        self.assertNotIn("\x1b", done.stderr)
        self.assertEqual([one["programs"]["red"] for one in json.loads(done.stdout)["rounds"]],
                         [["g3N"]])

    def test_a_round_is_replayed_step_by_step(self):
        self.assertRegex(self.text(*PLAY, stdin="g3N"), r"(?s)\n1\. \w+ runs.*\n2\. \w+ runs")

    def test_undo_takes_a_round_back(self):
        self.assertEqual(self.json(*PLAY, stdin="pass\nundo\nundo\ng3N")["rounds"],
                         self.json(*PLAY, stdin="g3N")["rounds"])

    def test_a_saved_game_goes_on_as_if_it_had_not_stopped(self):
        saved = self.folder / "game.json"
        self.text(*PLAY, "--save", saved, stdin="g3N")
        self.assertEqual(self.json("rambots", "play", saved, stdin="pass")["rounds"],
                         self.json(*PLAY, stdin="g3N\npass")["rounds"][1:])

    def test_saving_replaces_no_other_file(self):
        notes = self.file("notes.json", "mine")
        self.refused([*PLAY, "--save", notes], "--replace")
        run(*PLAY, stdin=f"save {notes}\n")
        self.assertEqual(notes.read_text(), "mine")
