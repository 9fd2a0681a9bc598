"""--positions reads lists as people and spreadsheets keep them."""

import csv
import json
import random
import signal
import subprocess

from support import ROOT, SOLVE, SolveTest, flags, run, slow

SHEET = [["Endgames to check, by position", "", ""], ["Note", "Position", "Seen"],
         ["three, and a top;\nsee \"notes\"", "ooo/o", "yes"], ["", "", ""],
         ["flat", "ooo/.", "no"]]
SHEET_ANSWERS = [("ooo/o", "loss", 3), ("ooo/.", "win", 2)]
LUDICITUDE = "a2:b,a4:y,b1*,b4,c1c2:y,c4d4:b,e2e3,e4 b a1a5e1e5 a1e5"
SMALL_CONNECT4 = ["connect4", "--columns", 4, "--rows", 4]
# Near the end of a game, so that the real board is quick.
LATE_GAME = "2252576253462244111563365343671351441"


class ListTest(SolveTest):
    def answers(self, command, content, status=0):
        output = self.text(*command, "--positions", self.file("list", content), "--json",
                           status=status)
        return [json.loads(line) for line in output.splitlines()]

    def values(self, command, content):
        return [(one["input"], one["value"], one["distance"])
                for one in self.answers(command, content)]

    def errors(self, command, content):
        return [one["error"] for one in self.answers(command, content, status=2) if "error" in one]

    def saved(self, rows, encoding="utf-8", **dialect):
        with (self.folder / "sheet").open("w", encoding=encoding, newline="") as sheet:
            csv.writer(sheet, **dialect).writerows(rows)
        return (self.folder / "sheet").read_bytes()


class Lines(ListTest):
    def test_marks_line_ends_blank_lines_and_comments(self):
        for encoding in ("utf-8", "utf-8-sig", "utf-16", "utf-32"):
            for end in ("\n", "\r\n", "\r"):
                saved = end.join(["", "ooo/o ", "", "# a note", "ooo/."]).encode(encoding)
                self.assertEqual(self.values(["fourmi"], saved), SHEET_ANSWERS)

    def test_text_shows_the_input_where_it_differs(self):
        self.assertEqual(self.text("fourmi", "--positions", "-", stdin="ooo/o\nOOO/.\n"),
                         "ooo/o  loss in 3\nooo/.  win in 2  (typed as OOO/.)\n")

    def test_a_bad_line_gets_an_error_in_its_place(self):
        done = run("fourmi", "--positions", "-", "--json", "--line", stdin="oooo/o\n\no.o/o\nooo/o")
        first, bad, last = map(json.loads, done.stdout.splitlines())
        self.assertEqual(done.returncode, 2)
        self.assertEqual((len(first["line"]), last["value"], bad["line_number"]), (4, "loss", 3))
        self.assertIn("floating", bad["error"])

    def test_a_bad_first_line_is_answered_in_a_conversation(self):
        with subprocess.Popen([SOLVE, "fourmi", "--positions", "-", "--json"], text=True,
                              stdin=subprocess.PIPE, stdout=subprocess.PIPE,
                              stderr=subprocess.DEVNULL) as solver:
            for line, key in (("x", "error"), ("ooo/o", "value")):
                print(line, file=solver.stdin, flush=True)
                self.assertIn(key, json.loads(solver.stdout.readline()))

    def test_a_board_that_is_too_large_names_the_sizes(self):
        self.assertIn("boards of 3 to 4",
                      self.errors(["quixo"], "xxxx./...../...../...../oo... x")[0])

    def test_an_interrupt_keeps_the_finished_answers(self):
        path = self.folder / "answers.csv"
        with subprocess.Popen([SOLVE, "fourmi", "--positions", "-", "-o", path],
                              stdin=subprocess.PIPE, stderr=subprocess.PIPE) as process:
            process.stdin.write(b"ooo/o\nbad\n")
            process.stdin.flush()
            process.stderr.readline()
            process.send_signal(signal.SIGINT)
            self.assertEqual(process.wait(), -signal.SIGINT)
        with path.open() as answers:
            self.assertEqual([row["value"] for row in csv.DictReader(answers)], ["loss", ""])


class Sheets(ListTest):
    def test_separators_quotes_titles_and_other_columns(self):
        for delimiter in ",;\t":
            for quoting in (csv.QUOTE_MINIMAL, csv.QUOTE_ALL):
                for encoding in ("utf-8-sig", "utf-16"):
                    sheet = self.saved(SHEET, encoding, delimiter=delimiter, quoting=quoting)
                    self.assertEqual(self.values(["fourmi"], sheet), SHEET_ANSWERS)
        self.assertEqual([one["line_number"] for one in self.answers(["fourmi"], sheet)], [3, 6])

    def test_a_number_sign_may_head_a_column(self):
        self.assertEqual(self.values(["fourmi"], "#,position\n#1,ooo/o\n# a note\n2,ooo/.\n"),
                         SHEET_ANSWERS)

    def test_one_column_of_positions_that_hold_commas(self):
        command = ["ludicitude", "--depth", 2]
        bare = self.values(command, LUDICITUDE)
        for content in (f'position\n"{LUDICITUDE}"', f"Position\n{LUDICITUDE}", f'"{LUDICITUDE}"',
                        f"note;position\nmine;{LUDICITUDE}"):
            self.assertEqual(self.values(command, content), bare)
        self.assertIn("double quotes", self.errors(command, f"position,note\n{LUDICITUDE},mine")[0])

    def test_without_a_header_one_cell_must_be_the_position(self):
        self.assertEqual(self.values(["fourmi"], "first,ooo/o,,\nooo/.;yes\n"), SHEET_ANSWERS)
        self.assertIn("add a header", self.errors(["fourmi"], "ooo/o,ooo/.")[0])

    def test_sheets_joined_end_to_end(self):
        self.assertEqual(self.values(["fourmi"], "position,a\nooo/o,1\nb;position\n2;ooo/.\n"),
                         SHEET_ANSWERS)

    def test_what_is_ambiguous_is_named(self):
        twice = self.file("twice.csv", "position,Position\nooo/o,ooo/.\n")
        self.refused(["fourmi", "--positions", twice], "line 1", "two columns")
        self.assertIn("not in the column", self.errors(["fourmi"], "note,position\nooo/o\n")[0])
        answers = self.answers(["fourmi"], 'note,position\n"open,ooo/o\nflat,ooo/.\n', status=2)
        self.assertIn("none closes it", answers[0]["error"])
        self.assertEqual(answers[1]["value"], "win")

    def test_another_code_page_harms_only_a_cell_that_is_read(self):
        rows = [["Poznámka", "position"], ["těžká", "ooo/o"], ["žádná", "ooo/."]]
        self.assertEqual(self.values(["fourmi"], self.saved(rows, "cp1250")), SHEET_ANSWERS)
        for content in (self.saved([["position"], ["ooo/o\xa0"]], "cp1252"),
                        "ooo/o\n".encode("utf-16-le")):
            self.assertIn("save the file as UTF-8", self.errors(["fourmi"], content)[0])


class NoRowIsLost(ListTest):
    def outcomes(self, content, status=2, command=SMALL_CONNECT4):
        """By line number: the position that was answered, or None for an error."""
        return {one["line_number"]: None if "error" in one else one["input"]
                for one in self.answers(command, content, status)}

    def case(self, name):
        return (ROOT / "tests" / "cases" / name).read_bytes()

    def test_a_stray_quote_spoils_only_its_own_row(self):
        self.assertEqual(self.outcomes(self.case("stray-quote.csv")),
                         {2: None, 3: "12", 4: "13", 5: "14", 6: "21"})

    def test_two_stray_quotes_do_not_join_the_rows_between_them(self):
        self.assertEqual(self.outcomes('position,note\n11,"big\n12,fine\n13,6"\n'),
                         {2: None, 3: "12", 4: "13"})
        self.assertEqual(self.outcomes('note,position\n"big,11\n6",12\n'), {2: None, 3: "12"})

    def test_a_quote_inside_a_cell_is_text(self):
        self.assertEqual(self.outcomes('position,note\n11,the "big" one\n12,6"\n', 0),
                         {2: "11", 3: "12"})

    def test_rows_above_the_header_are_no_title(self):
        self.assertEqual(self.outcomes(self.case("title.csv"), 0), {1: "11", 2: "12", 4: "13"})
        self.assertIn("if it is a title",
                      self.errors(SMALL_CONNECT4, "Week,3\nposition,note\n11,x\n")[0])

    @slow
    def test_a_title_may_have_an_empty_row_under_it(self):
        self.assertEqual(self.outcomes(self.case("title-words.csv"), 0,
                                       ["connect4", "--columns", 5, "--rows", 4]),
                         {4: "4453", 5: "112"})

    def test_a_note_is_no_header(self):
        self.assertEqual(self.outcomes("position,note\n11,moves\n19,position\n12,x\n"),
                         {2: "11", 3: None, 4: "12"})
        self.assertEqual(self.outcomes("11,moves\n12,x\n", 0), {1: "11", 2: "12"})

    def test_a_row_with_no_position_or_a_number_is_named(self):
        self.assertEqual(self.outcomes("#,position\n1,\n#2,19\n# a note, too\n#3,11\n"),
                         {2: None, 3: None, 5: "11"})

    def test_a_failed_formula_is_no_comment(self):
        self.assertEqual(self.outcomes("position,note\n#N/A,x\n#DIV/0!,x\n#11,x\n#Why?\n12,x\n"),
                         {2: None, 3: None, 6: "12"})

    def test_a_position_may_start_with_a_number_sign(self):
        rules = (ROOT / "examples" / "games" / "tic-tac-toe.lua").read_text()
        game = self.file("marks.lua", rules.replace('"xo"', '"#o"').replace('"x"', '"#"'))
        position = "#../.../... " + self.json(game, "--moves", "a3")["position"].split()[1]
        self.assertEqual(self.outcomes(f"# a note\n{position}\n", 0, [game]), {2: position})

    def test_random_lists(self):
        """Each row with a position is answered for that position, or is named in an error."""
        plain = ["", "fine", "first try", "position", "moves", 'the "big" one', '6"', '"ok"', "#"]
        broken = ['"big" mistake', '"open', '"', '"""', 'x",', '"a,b', "a|b", "'"]
        for seed in range(150):
            dice = random.Random(seed)
            separator, column = dice.choice(",;\t"), dice.randrange(3)
            notes = plain + broken * (seed % 2)

            def row(position, choices):
                cells = [dice.choice(choices) for _ in range(2)]
                return separator.join(cells[:column] + [position] + cells[column:])

            lines = [(row(position, notes), position) for position in
                     ("".join(dice.choices("123", k=3)) for _ in range(dice.randint(1, 8)))]
            for extra in ("", separator * 2, '# say "what', row("position", ["note"])):
                lines.insert(dice.choice([0, dice.randint(0, len(lines))]), (extra, None))
            content = "\n".join(text for text, _ in lines)
            done = run("connect4", "--columns", 3, "--rows", 3, "--json",
                       "--positions", self.file("list", content))
            answers = {one["line_number"]: one for one in map(json.loads, done.stdout.splitlines())}
            with self.subTest(content):
                is_clean = answers and not any("error" in one for one in answers.values())
                self.assertEqual(done.returncode, 0 if is_clean else 2)
                for number, (text, position) in enumerate(lines, 1):
                    if position and not text.lstrip().startswith("#"):
                        self.assertIn(number, answers)
                        if "error" not in answers[number]:
                            self.assertEqual(answers[number]["input"].strip(separator), position)


class OurOwnFiles(ListTest):
    def rows_of(self, *command):
        self.text(*command, "-o", self.folder / "rows.csv")
        with (self.folder / "rows.csv").open() as rows:
            return list(csv.DictReader(rows))

    @slow
    def test_every_table_reads_back_under_its_own_rules(self):
        tables = {
            "fourmi": ({"board": "triangle", "size": 3, "play": "normal", "take": 3}, []),
            "coucou": ({"board": "triangle", "size": 3, "nest": "off", "capture": "return"}, []),
            "ludicitude": ({"size": 4, "blocks": 4, "goal": "blockade"}, []),
            "connect4": ({"columns": 3, "rows": 3}, []),
            "quixo": ({"size": 3}, ["--strategy"])}
        for game in self.json("games")["games"]:
            if "table" not in game["actions"]:
                continue
            rules, options = tables[game["name"]]
            with self.subTest(game["name"]):
                rows = self.rows_of(game["name"], "table", *flags(rules), *options)
                answers = self.answers([game["name"]], (self.folder / "rows.csv").read_bytes())
                self.assertGreater(len(rows), 5)
                self.assertEqual([(one["value"], one["distance"]) for one in answers],
                                 [(row["value"], json.loads(row["distance"] or "null"))
                                  for row in rows])
                self.assertLessEqual(rules.items(), answers[0]["rules"].items())

    def test_a_flag_that_contradicts_the_rules_column_is_refused(self):
        self.rows_of("fourmi", "table", "--size", 2, "--play", "normal")
        command = ["fourmi", "--positions", self.folder / "rows.csv", "--play"]
        self.refused([*command, "misere"], "line 2", "--play normal", "contradicts --play misere")
        self.text(*command, "normal")
        self.assertIn("options of Quixo",
                      self.errors(["quixo"], (self.folder / "rows.csv").read_bytes())[0])

    def test_a_sweep_reads_back_with_each_rows_rules(self):
        rows = self.rows_of("fourmi", "sweep", "--size", 2, "--vary", "play", "--vary", "take=1,2")
        answers = self.answers(["fourmi"], (self.folder / "rows.csv").read_bytes())
        self.assertEqual([one["value"] for one in answers], [row["value"] for row in rows])
        self.assertEqual({row["value"] for row in rows}, {"win", "loss"})

    def test_a_batch_writes_csv(self):
        positions = self.file("positions", "OOO/o\nooo/.\n")
        rows = self.rows_of("fourmi", "--positions", positions, "--line")
        self.assertEqual([(row["input"], row["position"], row["distance"], len(row["line"].split()))
                          for row in rows],
                         [("OOO/o", "ooo/o", "3", 3), ("ooo/.", "ooo/.", "2", 2)])
        rows = self.rows_of("fourmi", "analyze", "--positions", positions)
        self.assertEqual([row["move"] for row in rows if row["line_number"] == "2"],
                         [move["move"] for move in
                          self.json("fourmi", "analyze", "--position", "ooo/.")["moves"]])

    def test_only_what_a_spreadsheet_would_change_is_marked_as_text(self):
        moves = {row["move"] for row in self.rows_of(
            "fourmi", "analyze", "--position", "ooooooooooooooo/........../....../.../.")}
        self.assertLessEqual({"'1e4", "1a1", "1b2"}, moves)


class ConnectFour(ListTest):
    def positions(self, content, *options):
        return [one["position"] for one in self.answers([*SMALL_CONNECT4, *options], content)]

    def test_every_spelling_is_the_same_game(self):
        spellings = ["12344321", "1,2,3,4,4,3,2,1", "[1, 2, 3, 4, 4, 3, 2, 1]", "abcddcba",
                     "1-2-3-4-4-3-2-1", '"1, 2, 3, 4, 4, 3, 2, 1"', "..../..../oxox/xoxo",
                     "12344321 6", "12344321,-3", "12344321\t0"]
        found = self.positions("\n".join(spellings))
        self.assertEqual(found, [found[0]] * len(spellings))
        self.assertEqual(self.positions("01233210\n[0,1,2,3,3,2,1,0] \n", "--first-column", 0),
                         found[:2])
        self.assertEqual(self.json(*SMALL_CONNECT4, "--moves", "0 1 2 3 3 2 1 0",
                                   "--first-column", 0)["position"], found[0])

    def test_a_scored_line_on_the_real_board(self):
        self.assertEqual(self.values(["connect4"], f"moves,score\n{LATE_GAME},-1\n"),
                         self.values(["connect4"], f"{LATE_GAME} -1\n"))

    def test_two_digits_are_a_move_and_a_score_only_among_scored_lines(self):
        self.assertEqual(self.positions("4 2\n1 1 2\n"), self.positions("42\n112\n"))
        self.assertEqual(self.positions("4 2\n112 -1\n"), ["4", "112"])

    def test_a_diagram_shows_its_board(self):
        rules = self.json("connect4", "--position", ".../.../xo.")["rules"]
        self.assertEqual(rules, {"columns": 3, "rows": 3})

    def test_mistakes_are_named(self):
        for line, cause in [("01233210", "--first-column 0"), ("1.23443E+15", "as text"),
                            ("1,2,3,9", "column 9"), ("x.../..../..../....", "floats"),
                            ("..../..../..../xx..", "take turns"),
                            ("..../..../x.../o...", "no game"), ("..../.../..../....", "4 cells")]:
            self.assertIn(cause, self.errors(SMALL_CONNECT4, line)[0])
