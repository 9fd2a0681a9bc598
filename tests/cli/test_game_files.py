"""A designer's own game file: the tutorial, every action, and the mistakes that must not pass."""

import json
import re

from support import GAME_FILES, ROOT, SolveTest, slow, without_run

TIC_TAC_TOE = (GAME_FILES / "tic-tac-toe.lua").read_text()
TUTORIAL = "".join(re.findall(r"(?ms)^```lua\n(.*?)^```",
                              (ROOT / "docs" / "adding-a-game.md").read_text()))
CASES = ROOT / "tests" / "cases"
MARK = "marks[cell] = mark[me]"


class GameFileTest(SolveTest):
    def changed(self, old, new):
        """Tic-tac-toe with one change."""
        self.assertIn(old, TIC_TAC_TOE)
        return self.file("mine.lua", TIC_TAC_TOE.replace(old, new, 1))

    def with_statement(self, statement):
        """Tic-tac-toe with a statement on line 11, which runs for each move."""
        return self.changed(MARK, f"{MARK}; {statement}")


class Actions(GameFileTest):
    def test_the_tutorial_is_a_game_with_every_action(self):
        game = self.file("hexapawn.lua", TUTORIAL)
        result = self.json(game)
        self.assertEqual((result["value"], result["distance"]), ("loss", 6))
        self.assertEqual(self.json(game, "--engine", "search")["distance"], 6)
        self.assertIn("--columns 2..8", self.text(game, "--help"))
        self.assertIn("captures one step diagonally", self.text(game, "rules"))
        self.assertEqual(self.json(game, "perft", "--depth", 2)["perft"], [3, 10])
        self.assertEqual(len(self.json(game, "sweep", "--vary", "columns=3,4")["rows"]), 2)
        self.assertEqual(self.json(game, "playtest", "--players", "random,perfect", "--games", 20)
                         ["estimates"]["second_wins"]["estimate"], 1)
        self.assertEqual(self.json(game, "play", stdin="b1-b2\n")["line"][0], "b1-b2")
        self.assertTrue(self.json(game, "selftest")["passed"])
        self.assertEqual(self.json(game, "explain")["seat"], "second")
        self.assertIn("<svg", self.text(game, "draw", "--moves", "a1-a2"))
        self.assertIn("playable", self.json(game, "report"))

    def test_new_writes_a_game_that_runs_and_overwrites_nothing(self):
        path = self.folder / "mine.lua"
        self.text("new", path)
        self.assertEqual(self.json(path)["value"], "win")
        before = path.read_text()
        self.refused(["new", path, "--from", "hex"], "mine.lua")
        self.assertEqual(path.read_text(), before)
        self.refused(["new", self.folder / "other.lua", "--from", "formi"], "fourmi")
        self.text("new", self.folder / "other.lua", "--from", "hex")
        self.assertEqual(self.json(self.folder / "other.lua")["distance"], 5)

    def test_tables_and_proofs_belong_to_one_source(self):
        game = self.file("mine.lua", TIC_TAC_TOE)
        table, proof = self.folder / "mine.tb", self.folder / "mine.proof"
        saved = self.json(game, "--save", table)
        self.text(game, "--proof", proof)
        self.assertEqual(without_run(self.json(game, "--load", table)), without_run(saved))
        for path in (table, proof):
            self.assertTrue(self.json("verify", path, "--game", game)["passed"])
            self.refused(["verify", path], "--game")
            self.assertNotIn(b"has_line", path.read_bytes())
        self.changed("lines(3)", "lines(2)")
        self.refused([game, "--load", table], "another")
        self.refused(["verify", table, "--game", game], "another")
        self.refused(["verify", proof, "--game", game], "has changed")

    def test_a_claim_names_its_game_relative_to_itself(self):
        self.file("mine.lua", TIC_TAC_TOE)
        claims = self.file("claims.json", json.dumps(
            {"claims": [{"id": "fair", "game": "mine.lua", "value": "draw"}]}))
        self.assertEqual(self.json("check", claims, cwd="/")["claims"][0]["verdict"], "holds")

    def test_a_file_as_saved_reads_like_a_clean_one(self):
        clean = without_run(self.json(self.file("mine.lua", TIC_TAC_TOE)))
        windows = TIC_TAC_TOE.replace("\n", "\r\n")
        for content in (windows.encode("utf-8-sig"), windows.encode("utf-16")):
            self.assertEqual(without_run(self.json(self.file("mine.lua", content))), clean)

    @slow
    def test_a_table_is_the_same_at_any_thread_count(self):
        for threads in (1, 3):
            self.text(GAME_FILES / "fox-and-hounds.lua", "--threads", threads,
                      "--save", self.folder / f"{threads}.tb")
        self.assertEqual((self.folder / "1.tb").read_bytes(), (self.folder / "3.tb").read_bytes())

    def test_ordinary_lua_has_its_right_value(self):
        for name, value, distance, positions in (("length", "win", 5, 73971),
                                                 ("varargs", "loss", 1500, 3001),
                                                 ("subsets-kept", "draw", None, 5478)):
            with self.subTest(name):
                result = self.json(CASES / f"{name}.lua")
                self.assertEqual((result["value"], result["distance"]), (value, distance))
                self.assertEqual(result["counts"]["positions"], positions)

    def test_a_very_small_game_is_playtested_from_its_table(self):
        self.assertIn("perfect:0.1", self.text(GAME_FILES / "morris.lua", "playtest", "--games", 9))

    def test_a_number_is_a_run_of_empty_cells(self):
        result = self.json(GAME_FILES / "tic-tac-toe.lua", "--position", "x2/1o1/3 x")
        self.assertEqual(result["position"], "x../.o./... x")

    def test_an_option_keeps_its_name_when_the_program_gains_that_flag(self):
        game = self.changed("local mark ", 'option("divide", 1, "1..2", "")\nlocal mark ')
        result = self.json(game, "perft", "--depth", 1, "--divide", 2)
        self.assertEqual((result["rules"], "divide" in result), ({"divide": 2}, False))

    def test_perft_divides_by_first_move(self):
        result = self.json(GAME_FILES / "tic-tac-toe.lua", "perft", "--divide", "--depth", 3,
                           "--moves", "a1 b1 a2 b2")
        self.assertEqual(result["divide"][:2], [{"move": "a3", "sequences": 0},
                                                {"move": "b3", "sequences": 12}])
        self.assertEqual(sum(one["sequences"] for one in result["divide"]), result["perft"][-1])

    @slow
    def test_names_stay_text(self):
        game = self.changed('players("X", "O")', 'players("<b>X</b>", "O&")')
        for action in ("report", "explain"):
            self.text(game, action, "-o", self.folder / "page.html")
            self.assertNotIn("<b>X", (self.folder / "page.html").read_text())


class Mistakes(GameFileTest):
    def test_each_is_named_with_its_line(self):
        for old, new, causes in (
            ("function result", "function reslt", ["mine.lua:17", "result"]),
            (":has_line", ":has_lines", ["mine.lua:18", "has_line"]),
            ("symmetry(", "symetry(", ["mine.lua:7", "symmetry"]),
            (MARK, 'marks[cell] = "z"', ["mine.lua:11", "z", ".../.../... x"]),
            (MARK, "marks[cell + 9] = mark[me]", ["mine.lua:11", "cell"]),
            ("move(cell)", 'move("go")', ["mine.lua", "'go'"]),
            ('return "draw", "full board"', "return", ["no move", "stuck"]),
            ('"draw"', '"tie"', ["tie", "draw"]),
            ("local mark ", 'option("time", 1, "1..2", "")\nlocal mark ', ["mine.lua:6", "time"]),
            ("function moves(me)", "function moves(me", ["mine.lua:10"]),
        ):
            with self.subTest(new):
                self.refused([self.changed(old, new)], *causes)

    def test_mistakes_that_lua_would_run(self):
        for name, causes in (("three-players", [":2:", "two players"]),
                             ("domineering-impartial", [":8:", "impartial"]),
                             ("domineering-sfm", [":8:", "always player 1"]),
                             ("two-results", [":21:", "line 17"]),
                             ("local-result", [":18:", "leave out 'local'"]),
                             ("counter-cmp", [":4:", "name.value"])):
            with self.subTest(name):
                self.refused([CASES / f"{name}.lua"], *causes)
        for old, new, causes in (
            ('pieces(board, "xo")', 'pieces(board, "x", "o")', [":5:", "3 arguments"]),
            (MARK, "if marks[cell] == nil then return end", [":11:", "never holds nil"]),
            (MARK, 'if marks[cell] ~= "X" then return end', [":11:", "never holds 'X'"]),
            ('marks:any(".")', 'marks:any(".", board.rows[4])', [":19:", "list of cells is nil"]),
            ("board:lines(3)", "board:lines(3, mark[3])", [":18:", "direction is nil"]),
            ("local board", "local\u00a0board", [":4:", "no-break space"]),
            ('"xo"', "\u201cxo\u201d", [":5:", "curly quote"]),
        ):
            with self.subTest(new):
                self.refused([self.changed(old, new)], *causes)

    def test_a_side_may_be_looked_up_only_if_both_sides_are_alike(self):
        unlike = (CASES / "domineering-sfm.lua").read_text().replace(
            'me == 1 and "n" or "e"', '({"n", "e"})[me]')
        self.refused([self.file("mine.lua", unlike)], ":8:", "other rules")
        alike = self.changed("symmetry(", 'seen_from_mover("xo"); symmetry(')
        self.assertEqual(self.json(alike)["value"], "draw")

    def test_a_variant_may_define_a_hook_again(self):
        game = self.file("mine.lua", TIC_TAC_TOE + """
            if option("quick", "no", "no|yes", "") == "yes" then
              function result() return "win" end -- \u201cquotes\u201d do no harm here
            end""")
        self.assertEqual([self.json(game, "--quick", word)["value"] for word in ("no", "yes")],
                         ["draw", "win"])

    def test_a_counter_stays_in_its_range(self):
        game = self.file("mine.lua", """local pile = counter("pile", 0, 3)
            function moves() pile.value = pile.value + 1; move("add") end""")
        self.refused([game], "mine.lua:2", "pile", "4")

    def test_no_state_can_be_kept_outside_the_position(self):
        for statement in ("count = 1", "mark = {mark[2], mark[1]}", 'mark[1] = "o"',
                          "mark[3] = 1", "table.insert(mark, 1)", "table.sort(mark)",
                          "table.remove(mark)", "math.pi = 3", "board.cells[1] = 2",
                          "board:lines(3)[1] = nil", "rawset(mark, 1, 2)"):
            with self.subTest(statement):
                self.refused([self.with_statement(statement)], "mine.lua:11")

    def test_pairs_goes_in_sorted_order(self):
        game = self.file("mine.lua", """local over = counter("over", 0, 1)
            function moves()
              local name = ""
              for key in pairs{q = 1, b = 1, x = 1, a = 1, m = 1} do name = name .. key end
              over.value = 1; move(name)
            end
            function result() if over.value == 1 then return "loss" end end""")
        self.assertEqual(self.json(game)["line"], ["abmqx"])

    def test_a_false_symmetry_is_caught_by_an_ordinary_solve(self):
        game = self.changed("board:lines(3)", 'board:lines(3, "e")')
        self.refused([game], "symmetry", "/")
        honest = self.file("honest.lua", game.read_text().replace('symmetry(board, "all")', ""))
        self.assertEqual(self.json(game, "--engine", "search")["value"], self.json(honest)["value"])

    def test_a_loop_is_found_out(self):
        game = self.file("mine.lua", """local light = counter("light", 0, 1)
            function moves() light.value = 1 - light.value; move("flip") end""")
        self.assertEqual(self.json(game)["value"], "draw")

    def test_a_file_reaches_nothing_outside(self):
        for name in ("io.open", "os.exit", "require", "load", "loadstring", "dofile", "_G.io",
                     "string.dump", "math.random", "jit.off", "getfenv", "setmetatable", "pcall",
                     "debug.sethook", "collectgarbage"):
            with self.subTest(name):
                self.refused([self.with_statement(f"{name}()")], "mine.lua:11")
        self.refused([self.with_statement('("").dump(moves)')], "mine.lua:11")
        self.refused([self.file("mine.lua", b"\x1bLJ\x02\x0a\x00")], "mine.lua")

    @slow
    def test_runaway_rules_end_with_a_message(self):
        for statement, cause in (
            ("while true do end", "loop"),
            ("local function deeper() return 1 + deeper() end; deeper()", "too deeply"),
            ("local all = {}; while true do all = {all, {}} end", "memory"),
            ('local text = "x"; while true do text = text .. text end', "memory"),
        ):
            with self.subTest(statement):
                self.refused([self.with_statement(statement), "--memory", "200M", "--threads", 1],
                             "mine.lua:11", cause)

    @slow
    def test_only_what_a_file_keeps_counts_against_its_memory(self):
        self.assertEqual(self.json(CASES / "big-table.lua")["distance"], 7)
        self.refused([CASES / "big-table.lua", "--n", 400], "too much memory")
        self.refused([CASES / "lua-memory-crash.lua"], "too much memory")
        self.refused([CASES / "lua-memory-crash.lua", "--memory", "40M"], "--memory", status=3)
