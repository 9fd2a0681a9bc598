"""The server behind `serve`: its answers, its guards, and what it does when the file changes."""

import json
import subprocess
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from served import Served
from support import GAME_FILES, SOLVE, SolveTest, slow

TIC_TAC_TOE = GAME_FILES / "tic-tac-toe.lua"


class Guards(SolveTest):
    @classmethod
    def setUpClass(cls):
        cls.served = cls.enterClassContext(Served(TIC_TAC_TOE))

    def refusal(self, *args, **headers):
        status, text = self.served.request(*args, **headers)
        self.assertEqual(self.served.last([])["to_move"], "first")
        return status, json.loads(text)["error"]

    def test_it_listens_on_the_loopback_address_alone(self):
        sockets = [line.split() for name in ("tcp", "tcp6") if Path(f"/proc/net/{name}").exists()
                   for line in Path(f"/proc/net/{name}").read_text().splitlines()]
        port = f":{self.served.port:04X}"
        self.assertEqual([one[1] for one in sockets if one[1].endswith(port) and one[3] == "0A"],
                         ["0100007F" + port])

    def test_everything_needs_the_secret_which_is_new_each_time(self):
        self.assertEqual(self.served.request("GET", self.served.path)[0], 200)
        with Served(TIC_TAC_TOE) as other:
            for path in ("/", self.served.path[:-2] + "/", other.path):
                self.assertRegex(str(self.refusal("GET", path)), "403.*secret")
                self.assertRegex(str(self.refusal("POST", path + "line", "{}")), "403.*secret")

    def test_other_hosts_and_origins_are_refused(self):
        own, path = f"localhost:{self.served.port}", self.served.path + "revision"
        for headers in ({"Host": f"game.invalid:{self.served.port}"}, {"Host": "localhost"},
                        {"Origin": "http://game.invalid"}, {"Origin": "null"}):
            self.assertEqual(self.refusal("POST", path, "{}", **headers)[0], 403)
        self.assertEqual(
            self.served.request("POST", path, "{}", Host=own, Origin=f"http://{own}")[0], 200)

    def test_it_serves_no_file(self):
        for name in ("tic-tac-toe.lua", "../README.md", str(TIC_TAC_TOE)):
            self.assertEqual(self.refusal("GET", self.served.path + name)[0], 404)

    def test_requests_have_a_size_limit(self):
        path = self.served.path + "line"
        self.assertRegex(str(self.refusal("POST", path, " " * 1_000_000)), "413.*262144 bytes")
        self.assertEqual(self.refusal("POST", path, iter([b"{}"]))[0], 411)
        self.assertEqual(self.refusal("POST", path, "{}", Content_Encoding="gzip")[0], 411)
        many = {f"X{number}": "x" * 1000 for number in range(400)}
        self.assertEqual(self.refusal("GET", self.served.path, **many)[0], 400)

    def test_a_bad_request_is_told_why(self):
        for name, body, cause in (
            ("line", "{", "JSON object"), ("line", "[" * 100_000, "JSON object"),
            ("line", "{}", '"moves"'), ("line", '{"moves": [1]}', "each move"),
            ("line", '{"moves": [], "rules": 1}', '"rules"'), ("save", "{}", "no request named"),
            ("reply", '{"moves": []}', '"opponent"'), ("hints", '{"moves": ["z9"]}', "z9"),
            ("reply", '{"moves": [], "opponent": "wizard"}', "wizard"),
            ("hints", '{"moves": ["a1", "a2", "b1", "b2", "c1"]}', "over"),
        ):
            status, error = self.refusal("POST", self.served.path + name, body)
            self.assertEqual(status, 400)
            self.assertIn(cause, error)

    def test_a_port_in_use_is_refused(self):
        self.refused([TIC_TAC_TOE, "serve", "--port", self.served.port], "in use")

    def test_other_commands_do_not_load_the_http_library(self):
        self.assertNotRegex(subprocess.check_output(["ldd", SOLVE], text=True), "httplib|libssl")


class Answers(SolveTest):
    def test_hints_are_those_of_analyze_and_the_reply_is_a_best_move(self):
        analysis = self.json(TIC_TAC_TOE, "analyze", "--moves", "b2 a2")
        with Served(TIC_TAC_TOE, "--time", 100) as served:
            self.assertEqual(served.ask("hints", moves=["b2", "a2"]), {"moves": analysis["moves"]})
            self.assertEqual(served.ask("reply", moves=["a1"], opponent="perfect"), {"move": "b2"})

    @slow
    def test_a_hint_that_is_not_proved_is_an_estimate(self):
        with Served(GAME_FILES / "hex.lua", "--size", 9, "--time", 0.2) as served:
            # The player who guesses goes on with its training at each call.
            while "estimate" not in (hints := served.ask("hints", moves=[])):
                pass
        self.assertEqual({move["value"] for move in hints["moves"]}, {"unknown"})
        self.assertIn(hints["estimate"]["move"], [move["move"] for move in hints["moves"]])

    @slow
    def test_it_answers_while_it_thinks_and_stops_when_told_within_its_memory(self):
        with Served("coucou", "--nest", "off", "--time", 600, "--memory", "64M",
                    "--threads", 1) as served:
            with ThreadPoolExecutor() as pool:
                reply = pool.submit(served.ask, "reply", moves=[], opponent="perfect")
                time.sleep(0.5)
                self.assertEqual(served.last(["1a1"])["to_move"], "second")
                self.assertFalse(reply.done())
                while not reply.done():
                    served.ask("cancel")
                self.assertEqual(reply.result(), {"cancelled": True})
            self.assertIn("move", served.ask("reply", moves=[], opponent="random"))
            self.assertLess(served.peak_bytes(), 64 << 20)

    @slow
    def test_memory_holds_while_a_game_that_does_not_fit_is_played(self):
        for game, opponents in (
            (["fourmi", "--size", 6], ["perfect", "mcts:1000000"]),
            ([GAME_FILES / "dobutsu.lua"], ["strong:10000", "perfect"]),
            ([GAME_FILES / "ur.lua", "--pieces", 7], ["perfect"]),
        ):
            with self.subTest(game), Served(*game, "--memory", "48M", "--time", 0.3,
                                            "--threads", 2) as served:
                moves = ["2", "2", "1"] if "--pieces" in game else []
                with ThreadPoolExecutor(8) as pool:
                    list(pool.map(served.last, [moves] * 16))
                for opponent in opponents:
                    self.assertIn(served.ask("reply", moves=moves, opponent=opponent)["move"],
                                  served.last(moves)["moves"])
                self.assertIn("moves", served.ask("hints", moves=moves))
                self.assertLess(served.peak_bytes(), 48 << 20)

    def test_hints_with_dice_are_the_odds_of_analyze(self):
        game = (GAME_FILES / "ur.lua", "--pieces", 2, "--position", "....../......../..x... l 1 1")
        throw = self.json(game[0], "analyze", *game[1:])["moves"][0]
        expected = throw["outcomes"][1]["moves"]
        with Served(*game) as served:
            self.assertEqual([one["weight"] for one in served.last([])["throws"]],
                             [1, 4, 6, 4, 1])
            hints = served.ask("hints", moves=["1"])["moves"]
            reply = served.ask("reply", moves=["1"], opponent="perfect")
        self.assertEqual([("1:" + one["move"], round(one["chance"]["low"], 6)) for one in hints],
                         [(one["move"], round(one["chance"]["low"], 6)) for one in expected])
        self.assertEqual("1:" + reply["move"], expected[0]["move"])

    def test_it_starts_from_a_position_or_a_table(self):
        with Served("fourmi", "--position", "ooo/.") as served:
            line = served.ask("line", moves=[])
            self.assertEqual((line["rules"]["board"], line["steps"][0]["position"]),
                             ("triangle", "ooo/."))
            self.assertTrue(served.ask("line", moves=[], rules={"size": "3"})["at_start"])
        self.refused(["fourmi", "serve", "--position", "x"], "position")
        self.refused(["fourmi", "serve", "--moves", "1a1"], "not a legal move")
        game, table = self.file("mine.lua", TIC_TAC_TOE.read_text()), self.folder / "mine.tb"
        self.text(game, "--moves", "b2 a2", "--save", table)
        with Served(game, "--load", table) as served:
            self.assertEqual(served.ask("hints", moves=[])["moves"][0]["value"], "win")
            game.write_text(game.read_text() + "-- The table is not of this text.")
            self.assertEqual(len(served.last([])["moves"]), 9)

    def test_options_change_from_those_of_the_command_line(self):
        with Served(GAME_FILES / "kalah.lua", "--holes", 2) as served:
            rules = served.ask("line", moves=[], rules={"seeds": "5", "gone": "1"})["rules"]
            self.assertEqual(rules, {"holes": 2, "seeds": 5, "capture": "empty"})
            self.assertIn("seeds", served.ask("line", 400, moves=[], rules={"seeds": "0"})["error"])

    def test_a_saved_file_is_read_again_and_nothing_is_written(self):
        text = TIC_TAC_TOE.read_text()
        game = self.file("mine.lua", text)
        with Served(game) as served:
            before = served.ask("line", moves=["a1", "c3", "b1"])
            self.assertEqual(served.ask("revision")["revision"], before["revision"])
            game.write_text(text.replace("grid(3, 3)", "grid(3, 3"))
            self.assertNotEqual(served.ask("revision")["revision"], before["revision"])
            self.assertRegex(served.ask("line", 400, moves=[])["error"], r"mine\.lua:5: ")
            game.write_text((GAME_FILES / "pig.lua").read_text())
            self.assertEqual(served.last(["roll:6"])["moves"], ["roll", "hold"])
            game.write_text(text.replace("grid(3, 3)", "grid(3, 2)"))
            self.assertEqual(served.last(["a1", "c3", "b1"])["move"], "a1")
        self.assertEqual(list(self.folder.iterdir()), [game])

    def test_a_file_keeps_its_own_option_named_port(self):
        game = self.file("ship.lua", TIC_TAC_TOE.read_text() + 'option("port", 1, "1..3", "p")')
        with Served(game, "--port", 2) as served:
            self.assertEqual(served.ask("line", moves=[])["rules"], {"port": 2})
