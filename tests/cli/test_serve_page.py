"""The page of `serve` in headless browsers."""

import itertools
import random

from board_page import BoardPageTest
from firefox import Firefox
from selenium.webdriver.support.ui import Select, WebDriverWait
from served import SMALL, Served
from support import GAME_FILES, ODDS_GAME_FILES, ROOT, SolveTest, flags, slow

TIC_TAC_TOE = GAME_FILES / "tic-tac-toe.lua"
DESKTOP, PHONE = 1200, 360


def short_game(served):
    """The moves of a finished game, in which the first player tries to win."""
    draws, moves = random.Random(1), []
    while "moves" in (step := served.last(moves)):
        moves.append(draws.choice(step["moves"]) if step["to_move"] == "second"
                     else served.ask("reply", moves=moves, opponent="search:3")["move"])
        if len(moves) > 30:
            moves = []
    return moves


@slow
class ServedPage(BoardPageTest):
    def serve(self, *args, width=DESKTOP):
        served = self.enterContext(Served(*args, "--threads", 1))
        self.addCleanup(self.browser.get, "about:blank")
        self.visit(served.url, width)
        return served

    def until(self, selector, words):
        WebDriverWait(self.browser, 60, 0.05).until(
            lambda browser: words in browser.one(selector).text)

    def test_a_game_of_every_example_is_finished_by_mouse_or_touch(self):
        ways = itertools.cycle([(self.click, DESKTOP), (self.tap, PHONE), (self.click, PHONE),
                                (self.tap, DESKTOP)])
        paths = sorted({*GAME_FILES.glob("*.lua")} - {*ODDS_GAME_FILES})
        for path, (press, width) in zip(paths, ways):
            with self.subTest(path.stem), Served(path, *flags(SMALL.get(path.stem, {})),
                                                 "--seat", "both", "--threads", 1) as served:
                moves = short_game(served)
                self.browser.get_log("browser")
                self.visit(served.url, width)
                page = None
                for move in moves:
                    page = self.play(move, press, page)
                self.assertRegex(page["status"], r"Game over: .*\. Why it ended: \w")
                self.assertLessEqual(
                    self.browser.execute_script("return document.documentElement.scrollWidth"),
                    width)
                self.assertEqual(self.browser.get_log("browser"), [])
                self.browser.get("about:blank")

    def test_games_with_chance_or_for_one_are_finished_by_their_best_marks(self):
        for name, position, press, width, ending in (
            ("pig", "f 0 0 0", self.click, DESKTOP, "wins?"),
            ("ur", "....o./......../....xx l 0 0", self.tap, PHONE, "wins?"),
            ("shut-the-box", "1,2,3,4,5,6,0,0,0", self.click, PHONE, "you (win|lose)"),
            ("snakes-and-ladders", "r 99 99", self.tap, DESKTOP, "wins?"),
            ("peg-solitaire", "o/.o/..o/..o./..o..", self.click, DESKTOP, "you win, in 4 turns"),
        ):
            args = (GAME_FILES / f"{name}.lua", *flags(SMALL.get(name, {})), "--position", position)
            with self.subTest(name), Served(*args, "--threads", 1) as served:
                self.browser.get_log("browser")
                self.visit(served.url, width)
                self.browser.execute_script(
                    "let seed = 0; Math.random = () => seed = (seed + 0.618) % 1")
                self.look()
                self.browser.one("#hints").click()
                self.assertIn("Proved: ", self.look()["status"])
                self.assertRegex(self.finish_by_w_marks(lambda marks: marks[0], press),
                                 f"Game over: .*{ending}")
                # The list of moves is as the command line takes it.
                self.text(args[0], "draw", *args[1:], "--moves", " ".join(self.look()["played"]))
                self.assertEqual(self.browser.get_log("browser"), [])
                self.browser.get("about:blank")

    def test_a_copied_game_is_taken_up_again_against_the_strong_player(self):
        self.serve(TIC_TAC_TOE, "--moves", "a1 b2 a2", "--opponent", "strong:20", "--time", 100)
        page = self.look()
        self.assertIn("Your move, as O", page["status"])
        self.assertEqual(self.play("c3", self.click)["played"], ["a1", "b2", "a2", "c3", "a3"])

    def test_a_game_is_won_with_the_keyboard_alone(self):
        self.serve(TIC_TAC_TOE, "--seat", "both")
        for cell in ("a1", "a2", "b1", "b2", "c1"):
            self.look()
            self.key_in("data-cell", cell)
        self.assertIn("Game over: X wins. Why it ended: three in a line", self.look()["status"])
        self.key_in("id", "undo")
        self.assertIn("X is to move", self.look()["status"])

    def test_w_marks_keep_the_win_against_the_computer(self):
        self.serve(GAME_FILES / "hex.lua", "--time", 100)
        self.assertIn("Your move, as Black", self.look()["status"])
        self.browser.one("#hints").click()
        self.assertIn("Proved: a win", self.look()["status"])
        self.assertIn("you (Black) win", self.finish_by_w_marks(random.Random(1).choice))

    def test_the_top_of_a_hexagon_is_its_own(self):
        self.serve(GAME_FILES / "hex.lua", "--seat", "both")
        x, y, height = self.look()["open"]["b2"]
        self.click((x + 0.03 * height, y - 0.43 * height))
        self.assertEqual(self.look()["played"], ["b2"])

    def test_a_second_press_lets_a_piece_go_and_plays_nothing(self):
        self.serve(ROOT / "tests" / "cases" / "dodgem.lua", "--seat", "both")
        for move in ("a3-b3", "b1-b2", "b3-c3", "c1-c2"):
            page = self.play(move, self.click)
        self.click(page["open"]["c3"])
        self.assertEqual(list(self.look()["offers"]), ["c3-off"])
        self.click(page["open"]["c3"])
        self.assertEqual(self.look(), page)
        self.play("c3-off", self.click)

    def test_extra_turns_scores_and_owners_show_and_outlast_a_reload(self):
        self.serve(GAME_FILES / "dots-and-boxes.lua", "--rows", 1, "--seat", "both")
        for move in ("a1b1", "a1a2", "a2b2", "b1b2"):
            page = self.play(move, self.click)
        self.assertRegex(page["status"], r"(?s)Second played b1b2.*extra turn.*Second is to move")
        self.browser.refresh()
        self.assertEqual(self.look(), page)
        self.assertEqual([box.text for box in self.browser.all(".owned.second")], ["S"])
        self.assertIn("First 0, Second 1", self.browser.one(".playing figcaption").text)
        self.assertEqual(len(self.browser.all(".last-move")), 1)
        self.browser.one("#back").click()
        self.assertEqual((self.look()["open"], self.browser.all(".owned")), ({}, []))
        self.browser.one("#from-here").click()
        self.assertEqual(self.look()["played"], page["played"][:3])
        Select(self.browser.one("#option-columns")).select_by_value("3")
        self.assertEqual(len(self.look()["open"]), 10 - 3)

    def test_thinking_can_be_stopped(self):
        self.serve("coucou", "--nest", "off", "--seat", "second", "--time", 600, "--memory", "64M")
        self.until("#play", "It is thinking")
        self.browser.one("#stop").click()
        Select(self.browser.one("#opponent")).select_by_value("random")
        self.assertRegex(self.look()["status"], r"The computer \(White\) played 1")

    def test_saving_the_file_reloads_it_and_its_text_stays_text(self):
        text = TIC_TAC_TOE.read_text()
        game = self.file("mine.lua", text)
        self.serve(game, "--seat", "both")
        for move in ("a1", "c3"):
            self.play(move, self.click)
        game.write_text(text + "<img src=x>")
        self.until("#problem", "mine.lua:21: ")
        self.assertEqual(self.browser.all("img"), [])
        game.write_text(f"""-- <img src=x>: <img src=x>\n{text.replace("3, 3", "3, 2")}
            players("<img src=x>", "</svg><img src=x>")
            look.piece("x", {{name = "<img src=x>", text = "</text><img src=x>"}})
            look.note("</text><img src=x>", "above")
            option("size", 1, "1..2", "<img src=x>")""")
        self.until("#notice", "c3 is no longer legal")
        self.assertEqual(self.look()["played"], ["a1"])
        self.assertEqual((self.browser.title[:11], self.browser.all("img")), ("<img src=x>", []))


@slow
class InFirefox(SolveTest):
    def test_a_move_is_played_and_answered(self):
        with Served(TIC_TAC_TOE, "--time", 100) as served, Firefox(self.folder) as firefox:
            firefox.call("Navigate", url=served.url)
            firefox.click(firefox.find("[data-cell=a1]"))
            firefox.find("#played button + button")
            self.assertIn("The computer (O) played b2", firefox.text(firefox.find(".status")))
