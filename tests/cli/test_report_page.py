"""Reports in headless Chromium, used as a reader would."""

import json
import random
import re

from browser import Browser
from selenium.webdriver import ActionChains
from selenium.webdriver.common.keys import Keys
from support import GAME_FILES, ROOT, SolveTest, slow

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


@slow
class PageTest(SolveTest):
    @classmethod
    def setUpClass(cls):
        cls.browser = Browser()
        cls.addClassCleanup(cls.browser.quit)
        # Reading the logs empties them of what the browser did as it started.
        cls.browser.get_log("browser")
        cls.browser.requests()

    def open(self, game, *args):
        path = self.folder / "report.html"
        self.text(game, "report", *args, "-o", path)
        self.browser.resize(360)
        self.browser.get(path.as_uri())
        self.assertNotRegex(self.browser.one("body").text, r"undefined|NaN|\[object|\bnull\b")

    def tearDown(self):
        self.assertEqual(self.browser.get_log("browser"), [])
        for address in self.browser.requests():
            self.assertRegex(address, r"^(data:|file://.*/\w+\.html$)")

    def sections(self):
        return [section.get_dom_attribute("id") for section in self.browser.all("section")]

    def status(self, section):
        return self.browser.one(f"#{section} .status").text

    def press(self, cell):
        self.browser.one(f'#play [role=button][data-cell="{cell}"]').click()

    def play_by_clicks(self, pick):
        """Plays the move that `pick` takes from the list, on the board, until the game ends."""
        while "Game over" not in self.status("play"):
            move = pick(self.browser.all("#play [data-move]")).get_dom_attribute("data-move")
            cells = re.findall(r"\d?[a-z]\d", move.replace("x", " "))
            for cell in cells:
                self.press(cell)
            if self.browser.all("#play [aria-pressed=true]"):
                self.press(cells[0])
        return self.status("play")

    def test_a_reader_wins_and_loses_by_clicks(self):
        self.open(*TRIANGLE)
        self.assertEqual(self.sections(), ["readings", "claims", "openings", "measures", "line",
                                           "sheet", "puzzles", "play", "rules"])
        self.assertIn("triangle", self.browser.title)
        self.assertIn("you win", self.play_by_clicks(lambda moves: moves[0]))
        self.browser.one("#play-first").click()
        ending = self.play_by_clicks(lambda moves: moves[-1])
        self.assertIn("the computer wins", ending)
        self.assertIn("The result changed at ply 3", ending)
        self.browser.one("#undo").click()
        self.assertIn("Your move: a loss", self.status("play"))

    def test_coucou_s_triangle_is_won_by_clicks(self):
        self.open("coucou", "--board", "triangle")
        self.assertIn("you win", self.play_by_clicks(lambda moves: moves[0]))
        self.assertRegex(self.browser.one("#played").text, r"^Moves so far: 1\.\s1(a1|d1|d4)")

    def test_a_game_file_is_won_by_clicks(self):
        self.open(GAME_FILES / "morris.lua")
        self.assertIn("you win", self.play_by_clicks(lambda moves: moves[0]))

    def test_a_double_click_plays_one_turn(self):
        self.open(GAME_FILES / "tic-tac-toe.lua")
        chip = self.browser.one("#play [data-move]")
        ActionChains(self.browser).scroll_to_element(chip).double_click(chip).perform()
        self.assertEqual(re.findall(r"(\d)\.", self.browser.one("#played").text), ["1", "2"])

    def test_a_raise_and_a_pair_from_the_keyboard(self):
        # The raise leaves the table one move.
        self.open("fourmi", "--position", "o....o..oo/....../.../.")
        self.browser.one('#play [data-cell="1a1"]').send_keys(Keys.ENTER)
        focus = self.browser.switch_to.active_element
        self.assertEqual(focus.get_dom_attribute("data-cell"), "1a1")
        self.browser.one('#play .target[data-cell="2c3"]').send_keys(Keys.SPACE)
        self.assertIn("The computer played 2c3", self.status("play"))
        self.browser.one('#play [data-cell="1d4"]').send_keys(Keys.ENTER)
        self.browser.one('#play [data-cell="1c3"]').send_keys(Keys.ENTER)
        self.assertIn("you win", self.status("play"))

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
            (("ludicitude", "--depth", 1, "--games", 4), "playtests"),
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
        self.assertIn("The round is over", self.status("round"))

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

        self.browser.one("#rules summary").click()
        self.assertEqual((len(self.browser.all("#rules li")), self.browser.all("#rules pre")),
                         (5, []))
