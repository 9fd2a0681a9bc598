"""The records of long searches that ship with the program."""

from support import SolveTest, slow


class Records(SolveTest):
    def test_the_square_is_answered_with_no_search(self):
        result = self.json("coucou")
        self.assertEqual([result[key] for key in ("value", "engine", "complete")],
                         ["draw", "record", True])
        self.assertEqual(result["run"]["nodes"], 0)
        self.assertTrue(result["line"])
        for plies in range(1, len(result["line"]) + 1):
            later = self.json("coucou", "--moves", " ".join(result["line"][:plies]))
            self.assertEqual((later["value"], later["line"]), ("draw", result["line"][plies:]))
        words = " ".join(self.text("coucou").split())
        for part in ("is a draw", "from the record", "proof checker", "solve verify tables/",
                     "solve coucou --engine search"):
            self.assertIn(part, words)

    def test_a_search_and_other_rules_ignore_it(self):
        for words in (["--engine", "search"], ["--depth", 2], ["--raise", 1], ["--pieces", 21]):
            result = self.json("coucou", *words, "--time", 0.05)
            self.assertEqual((result["value"], result["engine"]), ("unknown", "search"))
            self.assertNotIn("record", result)

    def test_analyze_gives_the_bounds_that_it_has(self):
        moves = self.json("coucou", "analyze", "--time", 0.05)["moves"]
        self.assertCountEqual([move["move"] for move in moves if move["value"] == "draw"],
                              ["1a1", "1a4", "1d1", "1d4"])
        self.assertEqual({move["at_most"] for move in moves if move["value"] != "draw"}, {"draw"})
        quick = self.json("coucou", "analyze", "--value-only")
        self.assertEqual((quick["moves"][0]["value"], quick["complete"]), ("draw", True))
        aside = self.json("coucou", "--moves", "1b2", "--time", 0.05)
        self.assertEqual([aside[key] for key in ("value", "at_least", "engine")],
                         ["unknown", "draw", "search"])
        self.assertIn("record", aside)

    @slow
    def test_play_answers_openings_as_the_record_does(self):
        for opening in ("1a1", "1a2", "1c4"):
            game = self.json("coucou", "play", "--time", 1, stdin=f"{opening}\nquit\n".encode())
            self.assertEqual((len(game["line"]), game["guesses"]), (2, []))
            result = self.json("coucou", "--position", game["final"], "--time", 0.05)
            self.assertEqual(result.get("at_most", result["value"]), "draw")
