"""Reports in headless Chromium, used as a reader would."""

import base64
import json
import random
import re
import subprocess

from board_page import BoardPageTest
from selenium.webdriver import ActionChains
from selenium.webdriver.common.keys import Keys
from support import GAME_FILES, ROOT, slow

TRIANGLE = ("fourmi", "--board", "triangle")

# Plays at random through the page's own table, and returns each position with its scored moves.
WALK = """
const table = new FourmiTable(result.table);
const seen = [];
let position = result.table.root;
for (const draw of arguments[0]) {
  const moves = table.moves(position);
  seen.push([position, moves.map(({ move, value, distance }) => [move, value, distance])]);
  position = moves.length ? moves[draw % moves.length].next : result.table.root;
}
return seen;
"""

MARK_FIGURES = """
const figures = document.querySelectorAll("figure");
figures.forEach((figure, number) => {
  figure.style.position = "relative";
  for (const [word, place] of [["top", "top: 0; left: 0"], ["end", "bottom: 0; right: 0"]]) {
    const mark = figure.appendChild(document.createElement("small"));
    mark.style = `position: absolute; font-size: 4pt; ${place}`;
    mark.textContent = `${word}${number}.`;
  }
});
return figures.length;
"""


@slow
class PageTest(BoardPageTest):
    def open(self, game, *args):
        path = self.folder / "report.html"
        self.text(game, "report", *args, "-o", path)
        self.visit(path.as_uri(), 360)
        self.assertNotRegex(self.browser.one("body").text, r"undefined|NaN|\[object|\bnull\b")

    def tearDown(self):
        self.assertEqual(self.browser.get_log("browser"), [])
        for address in self.browser.requests():
            self.assertRegex(address, r"^(data:|file://.*/\w+\.html$)")

    def sections(self):
        return [section.get_dom_attribute("id") for section in self.browser.all("section")]

    def status(self, section):
        return self.browser.one(f"#{section} .status").text

    def play_listed_moves(self, pick):
        """Plays the move that `pick` takes from the list, on the board, until the game ends."""
        page = self.look()
        while "Game over" not in page["status"]:
            move = pick(self.browser.all("#play .chip[data-move]")).get_dom_attribute("data-move")
            page = self.play(move, self.tap, page)
        return page["status"]

    def test_a_reader_wins_and_loses_by_clicks(self):
        self.open(*TRIANGLE)
        self.assertEqual(self.sections(), ["readings", "claims", "openings", "measures", "line",
                                           "sheet", "puzzles", "play", "rules"])
        self.assertIn("triangle", self.browser.title)
        self.assertRegex(self.browser.one("header").text, "not fair.*first player")
        self.assertIn("you (first player) win", self.finish_by_w_marks(random.Random(1).choice))
        self.browser.one("#new-game").click()
        ending = self.play_listed_moves(lambda moves: moves[-1])
        self.assertIn("the computer (second player) wins", ending)
        self.assertIn("The result changed at ply 3", ending)
        self.browser.one("#undo").click()
        page = self.look()
        self.assertRegex(page["status"], r"(?s)Your move.*a loss")
        self.browser.refresh()
        self.assertEqual(self.look()["played"], page["played"])

    def test_a_w_mark_that_lies_over_another_cell_plays_its_own_move(self):
        self.open(*TRIANGLE, "--moves", "4a1 3b2 2c3 1d4 3a1 3b1")
        self.click(self.look()["open"]["2b2"])
        self.assertIn("another piece to take with it", self.look()["status"])
        self.click(self.look()["marks"]["2b1"])
        self.assertEqual(self.look()["played"][0], "2b1+2b2")

    def test_coucou_s_triangle_is_won_by_clicks(self):
        self.open("coucou", "--board", "triangle", "--time", 500)
        self.assertIn("you (White) win", self.play_listed_moves(lambda moves: moves[0]))

    def test_a_game_file_is_won_by_w_marks(self):
        self.open(GAME_FILES / "dots-and-boxes.lua")
        self.assertIn("you (First) win", self.finish_by_w_marks(random.Random(1).choice))
        self.assertIn("final score: First", self.browser.one(".playing figcaption").text)
        self.browser.one("[data-step=next]").send_keys(Keys.END)
        self.assertEqual(len(self.browser.all("#line .owned")), 4)

    def test_the_page_throws_the_dice_and_has_the_odds_of_analyze(self):
        game = (GAME_FILES / "pig.lua", "--goal", 10)
        self.open(*game)
        self.assertEqual(self.sections(), ["readings", "openings", "line", "play", "rules"])
        self.assertIn("favours First, by 70.9% to 29.1%", self.browser.one("header").text)
        self.browser.execute_script("Math.random = () => 0.4")
        self.click(self.look()["offers"]["roll"])
        self.assertEqual(self.look()["played"], ["roll:3"])
        for move in self.json(game[0], "analyze", *game[1:], "--moves", "roll:3")["moves"]:
            self.assertIn(f"{move['chance']['low']:.1%}",
                          self.browser.one(f".offers [data-move={move['move']}]").text)
        self.click(self.look()["offers"]["hold"])
        self.assertRegex(self.look()["status"], r"(?s)computer \(Second\) wins.*ply 2: hold left")

    def test_games_for_one_are_played_to_the_end(self):
        for name, args, ending in (
            ("peg-solitaire", ["--position", "o/.o/..o/..o./..o.."], "you win, in 4 turns"),
            ("shut-the-box", ["--aim", "sum", "--moves", "9:9 8:8 7:7"], "your score is"),
        ):
            self.open(GAME_FILES / f"{name}.lua", *args)
            self.assertRegex(self.finish_by_w_marks(lambda marks: marks[0]),
                             f"(?s){ending}.*No move was a mistake")
            self.browser.one("[data-step=next]").send_keys(Keys.END)
            self.assertIn(ending, self.status("line"))

    def test_a_double_click_plays_one_turn(self):
        self.open(GAME_FILES / "tic-tac-toe.lua")
        self.browser.one("#play summary").click()
        chip = self.browser.one("#play [data-move]")
        ActionChains(self.browser).scroll_to_element(chip).double_click(chip).perform()
        self.assertEqual(len(self.look()["played"]), 2)

    def test_a_raise_and_a_pair_from_the_keyboard(self):
        # The raise leaves the table one move.
        self.open("fourmi", "--position", "o....o..oo/....../.../.")
        for cell in ("1a1", "2c3", "1d4", "1c3"):
            self.look()
            self.key_in("data-cell", cell)
        self.assertRegex(self.look()["status"], r"you \(.*\) win")

    def test_printed_pages_stand_alone_and_cut_no_picture(self):
        page, pdf = self.folder / "sheet.html", self.folder / "sheet.pdf"
        for args, words in (
            (("fourmi", "explain", "--board", "triangle"), ["4a1", "last piece"]),
            ((GAME_FILES / "hex.lua", "puzzles", "--turns", 2), ["Hex (size 3)", "Black's side"]),
            ((GAME_FILES / "dots-and-boxes.lua", "explain"), ["your turn 2", "Page 2 of"]),
        ):
            with self.subTest(args):
                self.text(*args, "-o", page)
                self.browser.get(page.as_uri())
                # With a word at each corner of a figure, the printed text shows where it lies.
                figures = self.browser.execute_script(MARK_FIGURES)
                pdf.write_bytes(base64.b64decode(
                    self.browser.execute_cdp_cmd("Page.printToPDF", {})["data"]))
                printed = subprocess.check_output(["pdftotext", pdf, "-"], text=True)
                whole = [number for sheet in printed.split("\f")
                         for number in re.findall(r"top(\d+)\.", sheet) if f"end{number}." in sheet]
                self.assertEqual(len(whole), figures)
                self.assertGreater(figures, 1)
                for word in ("The rules and the notation", *words):
                    self.assertIn(word, " ".join(printed.split()))

    def test_the_embedded_table_is_the_solver_s(self):
        draws = random.Random(1).choices(range(1000), k=400)
        for rules in (TRIANGLE, ("fourmi",), (*TRIANGLE, "--take", 3, "--play", "normal")):
            self.open(*rules)
            seen = self.browser.execute_script(WALK, draws)
            start = self.json(*rules)["position"]
            positions = []
            for bits, _ in seen:
                signs = iter(f"{bits:030b}"[::-1].replace("1", "o").replace("0", "."))
                positions.append("".join(sign if sign == "/" else next(signs) for sign in start))
            answers = self.text(rules[0], "analyze", *rules[1:], "--positions", "-", "--json",
                                stdin="\n".join(positions)).splitlines()
            self.assertEqual(
                [moves for _, moves in seen],
                [[[one["move"], one["value"], one["distance"]] for one in json.loads(line)["moves"]]
                 for line in answers])

    def test_every_game_fits_a_phone_and_steps_to_the_end(self):
        for args, section in (
            (("coucou", "--board", "triangle", "--size", 3), "measures"),
            (("ludicitude", "--depth", 1, "--games", 4, "--players", "search:2"), "playtests"),
            (("connect4", "--columns", 4, "--rows", 3), "measures"),
            (("quixo", "--size", 3, "--games", 20), "playtests"),
        ):
            with self.subTest(args[0]):
                self.open(*args)
                self.assertIn(section, self.sections())
                self.assertTrue(self.browser.all("#openings .value"))
                self.browser.one("[data-step=next]").send_keys(Keys.ARROW_RIGHT)
                self.assertRegex(self.status("line"), "Ply 1: (White|Blue|X) plays")
                self.browser.switch_to.active_element.send_keys(Keys.END)
                self.assertRegex(self.status("line"), "The game (is over|goes on)")
                self.assertLessEqual(
                    self.browser.execute_script("return document.documentElement.scrollWidth"), 360)

    def test_a_designer_s_own_claims(self):
        claims = self.file("claims.json", json.dumps({"game": "fourmi", "claims": [
            {"id": "<b>true</b>", "rules": {"board": "triangle"}, "value": "win"},
            {"id": "false", "note": "<i>surely</i>", "value": "win"}]}))
        self.open("fourmi", "--size", 2, "--claims", claims)
        holds, fails = (claim.text for claim in self.browser.all(".claim")[:2])
        self.assertIn("Holds <b>true</b>", holds)
        self.assertRegex(fails, r"(?s)Fails false.*<i>surely</i>.*loss in 31.*--board square")

    def test_a_finished_game(self):
        self.open("fourmi", "--position", "........../....../.../.")
        self.assertIn("the game is over", self.browser.one("#verdict").text)
        self.assertNotIn("play", self.sections())

    def test_rambots_replays_and_unfolds_and_keeps_users_text_as_text(self):
        name = '</script><!-- <img src=x onerror="alert(1)"> {title} & é'
        scenario = {**json.loads(self.text("rambots", "new")), "name": name}
        scenario["programs"] = {"red": ["?"], "green": [scenario["bots"]["green"]["pool"][0] + "S"]}
        self.open("rambots", self.file("round.json", json.dumps(scenario)))
        self.assertEqual(self.browser.one("#round h3").text, name)
        self.assertEqual(self.browser.all("img"), [])
        for _ in range(2):
            self.browser.one("[data-step=next]").click()
            self.assertRegex(self.status("round"), "(Red|Green) runs")
        self.assertRegex(self.status("round"), r"(?s)The round is over.*goal.*Precedence")

        root, *branches = self.browser.all(".tree button")
        self.assertIn("40 ways", root.text)
        branches[0].click()
        self.assertIn("The board is after red", self.browser.one("#tree").text)
        self.browser.one("[data-more]").click()
        self.assertEqual(len(self.browser.all(".tree button")), 1 + 40)
        root.click()
        self.assertEqual(len(self.browser.all(".tree button")), 1)

    def test_rambots_tree_says_what_has_run_and_leads_to_a_goal(self):
        start = ROOT / "examples" / "rambots" / "start.json"
        self.open("rambots", start, "--program", "red=g3N ? ?", "--program", "green=? ?",
                  "--nodes", 30)
        self.assertIn("2.5% (1 action): green 1 goal", self.browser.one(".alike").text)
        self.browser.one(".tree [aria-expanded=false]").click()
        story = self.browser.one("#tree [aria-live]").text
        for line in ("Revealed: green g3S.", "The board is after red g3N.", "green g3S ?"):
            self.assertIn(line, story)
        for depth in range(2, 5):
            self.browser.one(".tree" + " .alike" * depth + " button").click()
        self.assertIn("green reaches 1 goal · the round ends",
                      self.browser.one(".tree [aria-current]").text)

        board, tree = (self.browser.one(part).rect for part in ("#tree .arena", ".tree"))
        self.assertLess(tree["y"] + tree["height"] - board["y"], 900)

        self.browser.one("#rules summary").click()
        self.assertEqual((len(self.browser.all("#rules li")), self.browser.all("#rules pre")),
                         (5, []))
