"""--memory, --time and Ctrl-C hold for every action."""

import json
import os
import resource
import signal
import subprocess
import time
from pathlib import Path
from typing import NamedTuple, Optional

from interface import commands
from support import ROOT, SOLVE, SolveTest, slow

MIB = 1 << 20
SCENARIO = ROOT / "examples" / "rambots" / "start.json"
SEARCHED_CLAIM = {"game": "connect4", "rules": {"columns": 8, "rows": 7}, "value": "loss"}

# The words that an action needs, or that make its work endless, by "GAME ACTION" or else by
# "ACTION". Any other action runs with its defaults.
HEAVY_WORK = {
    "perft": [["--depth", 40]],
    "selftest": [["--games", 100_000]],
    "playtest": [["--players", player, "--games", 100_000]
                 for player in ("random", "search:20", "mcts:1000000", "perfect")],
    "play": [["--seat", "second", "--opponent", player]
             for player in ("search:20", "mcts:1000000", "perfect")],
    "ludicitude setups": [["--sample", 100_000, "--depth", 30]],
    "rambots resolve": [[SCENARIO, "--program", "red=g3N", "--program", "green=b1S"]],
    "rambots tree": [[SCENARIO, "--program", "red=?????", "--program", "green=?????"]],
    "rambots report": [[SCENARIO, "--program", "red=?????", "--program", "green=?????"]],
    "rambots best": [[SCENARIO, "--robot", "red", "--against", against]
                     for against in ("worst", "sampled")],
    "rambots equilibrium": [[SCENARIO, "--actions", actions, "--rounds", rounds]
                            for actions, rounds in ((5, 1), (5, 2), (2, 10))],
    "rambots playtest": [["--games", 1_000_000, "--tries", 100_000],
                         ["--games", 1_000_000, "--policy", "planner"]],
    "rambots play": [["--people", "none", "--players", 4, "--policy", "random",
                      "--max-rounds", 10_000]],
    "summary": [[], ["--proof", "game.proof", "--replace"]],
    "rambots summary": [[]],
    "table": [[], ["--strategy"], ["--plies", 6]],
    "puzzles": [["--turns", 9, "--count", 1000]],
    "draw": [["--best-line"]],
    "completion": [["bash"]],
}


def statuses_at_a_limit(line):
    """Only an action that needs a whole result, and may just have time for it, has two."""
    game, action = line[0], line[1] if len(line) > 1 else "summary"
    if game == "check":
        return [1]
    if action in ("perft", "selftest") or (action == "playtest" and game != "rambots"):
        return [3]
    if action in ("summary", "analyze", "sweep", "play", "rules") and "--proof" not in line:
        return [0]
    return [0, 3]


class Usage(NamedTuple):
    status: int
    output: str
    errors: str
    peak_bytes: int
    # On one core, this is how long it would take on an idle machine.
    cpu_seconds: float
    # The processor time that it had used when Ctrl-C was sent, if it was.
    interrupted_at: Optional[float]


def cpu_seconds_of(pid):
    fields = Path(f"/proc/{pid}/stat").read_text().rsplit(")", 1)[1].split()
    return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")


def interrupt_child(parent, after_seconds):
    """Sends Ctrl-C once the child has worked that long, unless it ends first, and says when."""
    children = Path(f"/proc/{parent.pid}/task/{parent.pid}/children")
    while parent.poll() is None:
        try:
            used = max(map(cpu_seconds_of, children.read_text().split()), default=0)
            if used >= after_seconds:
                os.killpg(parent.pid, signal.SIGINT)
                return used
        except (FileNotFoundError, ProcessLookupError):
            break
        time.sleep(0.002)
    return None


class LimitsTest(SolveTest):
    def measured(self, *args, interrupt_after=None, one_core=True):
        # GNU time gives the peak of the program alone. A child of Python would inherit ours.
        usage, output, errors = (self.folder / name for name in ("usage", "output", "errors"))
        command = ["time", "-f", "%M %U %S", "-o", usage, SOLVE, *args]
        cores = {min(os.sched_getaffinity(0))} if one_core else os.sched_getaffinity(0)
        with output.open("w") as out, errors.open("w") as err, subprocess.Popen(
                list(map(str, command)), stdin=subprocess.DEVNULL, stdout=out, stderr=err,
                cwd=self.folder, start_new_session=True,
                preexec_fn=lambda: os.sched_setaffinity(0, cores)) as process:
            interrupted_at = interrupt_child(process, interrupt_after) if interrupt_after else None
            try:
                process.wait(timeout=120)
            except subprocess.TimeoutExpired:
                os.killpg(process.pid, signal.SIGKILL)
                raise
        peak, user, system = usage.read_text().splitlines()[-1].split()
        return Usage(process.returncode, output.read_text(), errors.read_text(), int(peak) * 1024,
                     float(user) + float(system), interrupted_at)

    def within(self, args, mebibytes, seconds, statuses):
        usage = self.measured(*args, "--memory", f"{mebibytes}M", "--time", seconds)
        self.assertIn(usage.status, statuses, usage.errors)
        if usage.status == 3:
            self.assertRegex(usage.errors, "time|memory|stopped|not fit|no result")
        elif usage.status == 0:
            self.assertNotEqual(usage.output, "")
        self.assertLessEqual(usage.peak_bytes, mebibytes * MIB)
        self.assertLess(usage.cpu_seconds, seconds + 1)
        return usage


@slow
class EveryAction(LimitsTest):
    def command_lines(self):
        table = self.folder / "table.tb"
        self.text("fourmi", "--size", 5, "--save", table)
        work = HEAVY_WORK | {
            "check": [[self.file("claims.json", json.dumps({"claims": [SEARCHED_CLAIM]}))]],
            "verify": [[table], [ROOT / "tables" / "coucou-triangle.proof"]],
            "new": [["mine.lua"]], "rambots new": [[]]}
        games = self.json("games")["games"]
        for game in games:
            # A server never ends by itself, so test_serve.py holds it to its limits.
            for action in (one for one in game["actions"] if one != "serve"):
                loads = work.get(f"{game['name']} {action}", work.get(action, [[]]))
                if action == "sweep":
                    loads = [["--vary", "%s=%s" % next(iter(game["rules"].items()))]]
                for words in loads:
                    yield [game["name"], *action.split(), *words]
        for action in ([], ["table"], ["explain"], ["report"], ["perft", "--depth", 40]):
            yield [ROOT / "examples" / "games" / "dobutsu.lua", *action]
        names = {game["name"] for game in games}
        for command, flags in commands():
            if command.split()[0] not in names and "--memory" in flags:
                for words in work.get(command, [[]]):
                    yield [command, *words]

    def test_small_limits_and_ctrl_c_are_obeyed(self):
        """Exit status 2 here means that a new action needs its words in HEAVY_WORK."""
        seconds = 0.06
        lines = list(self.command_lines())
        self.assertLessEqual({"coucou", "rambots", "check", "verify"}, {line[0] for line in lines})
        for line in lines:
            with self.subTest(" ".join(map(str, line))):
                self.within([*line, "--threads", 4], 24, seconds, statuses_at_a_limit(line))
                (self.folder / "mine.lua").unlink(missing_ok=True)
                stopped = self.measured(*line, "--memory", "1G", interrupt_after=seconds)
                if stopped.interrupted_at is None:
                    refused = "a full solve needs about" in stopped.errors
                    self.assertEqual(stopped.status, 3 if refused else 0, stopped.errors)
                # Ctrl-C can come as the program is already leaving with its answer.
                elif stopped.status != 0 or stopped.cpu_seconds > stopped.interrupted_at + 0.03:
                    self.assertEqual(stopped.status, 128 + signal.SIGINT, stopped.errors)
                self.assertLess(stopped.cpu_seconds, seconds + 1)


@slow
class Memory(LimitsTest):
    def test_the_least_limit_is_enough_to_answer(self):
        usage = self.within(["fourmi", "--threads", 64], 20, 30, statuses=[0])
        self.assertIn("wins", usage.output)
        self.refused(["fourmi", "--memory", "19M"], "at least 20M")

    def test_what_a_dry_run_names_is_enough(self):
        for *rules, threads in [*(("fourmi", "--size", 5, count) for count in (2, 4, 16, 64)),
                                ("ludicitude", "--size", 4, "--blocks", 4, 2)]:
            solve = [*rules, "--engine", "retrograde", "--threads", threads]
            needs = self.json(*solve, "--dry-run")["needs"]
            for key, saving in [("memory_bytes", []), ("least_memory_bytes", ["--save", "a.tb"])]:
                # On all the cores, since threads that never run take no memory.
                usage = self.measured(*solve, *saving, "--memory", needs[key], one_core=False)
                self.assertEqual(usage.status, 0, usage.errors)
                self.assertLessEqual(usage.peak_bytes, needs[key])
            (self.folder / "a.tb").unlink()
            # With many threads, a lower limit would start fewer of them.
            if threads == 2:
                self.refused([*solve, "--memory", needs["memory_bytes"] - 1000], "needs about",
                             status=3)

    def test_a_tree_of_large_pools(self):
        scenario = self.json("rambots", "new", "--players", 4)
        for robot in scenario["bots"].values():
            robot["pool"] = [colour + size for colour in "rygb" for size in "123"] * 15
        scenario["programs"] = {"red": "?", "yellow": "?", "green": "g1?", "blue": "b1?"}
        path = self.file("full.json", json.dumps(scenario))
        self.within(["rambots", "report", path, "--nodes", 10_000], 256, 1, statuses=[2])
        self.within(["rambots", "report", path], 48, 2, statuses=[0])
        self.within(["rambots", "tree", path, "--nodes", 200_000, "--json"], 256, 0.5,
                    statuses=[3])

    def test_compiling_a_game_file_stops_at_the_limit(self):
        self.within([ROOT / "examples" / "games" / "dobutsu.lua", "perft", "--depth", 40,
                     "--threads", 4], 24, 0.5, statuses=[3])

    def test_selftest_keeps_no_games(self):
        self.within(["ludicitude", "selftest", "--games", 100_000], 64, 0.3, statuses=[3])

    def test_the_trees_of_all_threads_share_the_limit(self):
        self.within(["connect4", "playtest", "--players", "mcts:1000000", "--games", 16,
                     "--threads", 16], 32, 1, statuses=[3])

    def test_a_full_solve_takes_over_the_memory_of_a_search(self):
        solved = {"game": "fourmi", "rules": {"size": 5}, "value": "win"}
        claims = self.file("claims.json", json.dumps({"claims": [SEARCHED_CLAIM, solved]}))
        usage = self.measured("check", claims, "--memory", "28M", "--time", 1, "--json")
        self.assertEqual([claim["verdict"] for claim in json.loads(usage.output)["claims"]],
                         ["unsettled", "holds"])
        self.assertLessEqual(usage.peak_bytes, 28 * MIB)

    def test_threads_that_cannot_start_are_done_without(self):
        def limit_address_space():
            resource.setrlimit(resource.RLIMIT_AS, (500_000 * 1024,) * 2)

        result = self.json("connect4", "--threads", 1024, "--time", 0.2,
                           preexec_fn=limit_address_space)
        self.assertEqual(result["value"], "unknown")
        self.assertLess(result["run"]["threads"], 1024)


@slow
class Time(LimitsTest):
    def test_perft_with_many_moves(self):
        self.within(["ludicitude", "perft", "--size", 7, "--blocks", 30, "--depth", 6], 64, 0.2,
                    statuses=[3])

    def test_an_opponent_in_a_hurry_still_moves(self):
        for player in ("search:20", "mcts:1000000"):
            usage = self.within(["ludicitude", "play", "--seat", "second", "--opponent", player],
                                32, 0.1, statuses=[0])
            self.assertIn("the computer plays", usage.output)
