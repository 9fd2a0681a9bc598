"""What a stranger needs to check a proof: the order of moves, and scripts/check_proof.py."""

import random
import re
import runpy
import subprocess
import sys

import xxhash
import zstandard
from support import ROOT, SolveTest, run, slow

SCRIPT = ROOT / "scripts" / "check_proof.py"
CHECKER = runpy.run_path(str(SCRIPT))
FINISHED, CITED, MOVE, REPLIES, CLAIMED_MOVE = 0, 2, 3, 4, 5
VALUES = ["loss", "draw", "win"]


def text(words):
    return [len(words), *words.encode()]


def block(numbers):
    content = bytearray()
    for number in numbers:
        while number >= 128:
            content.append(number & 127 | 128)
            number >>= 7
        content.append(number)
    frame = zstandard.compress(bytes(content))
    fields = len(content).to_bytes(4, "little") + len(frame).to_bytes(4, "little") + frame
    return fields + xxhash.xxh3_64_intdigest(fields).to_bytes(8, "little")


def proof_file(*sections):
    return b"SOLVEPF\n\1\0\0\0" + b"".join(map(block, sections))


def header(result, value):
    options = [number for pair in result["rules"].items() for part in pair
               for number in text(str(part))]
    return [*text(result["game"]), len(result["rules"]), *options, 0, *text(result["position"]),
            VALUES.index(value)]


def lemma(result, plies, *steps, our_turn=1):
    """That we win."""
    return [2, *text(result["position"]), our_turn, 0, plies, *steps]


def win_proof(result, plies, *steps):
    return proof_file(header(result, "win"), lemma(result, plies, *steps), [0])


def numbers_of(data):
    numbers = []
    try:
        numbers.extend(CHECKER["numbers_in"](data))
    except CHECKER["Fault"]:
        pass
    return numbers


class OrderOfMoves(SolveTest):
    @slow
    def test_it_is_as_in_the_manual_s_examples(self):
        rows = re.findall(r"(?m)^\| `(.*)` \| `(.*)` \| `(.*)` \|$",
                          (ROOT / "docs" / "formats.md").read_text().split("### The order")[1])
        self.assertEqual({row[0].split()[0] for row in rows},
                         {game["name"] for game in self.json("games")["games"]
                          if "analyze" in game["actions"]})
        for command, position, moves in rows:
            game, *options = command.split()
            result = self.json(game, "analyze", *options, "--position", position, "--depth", 1)
            leads_to = {move["move"]: move["position"] for move in result["moves"]}
            self.assertCountEqual(moves.split(), leads_to)
            for number, move in enumerate(moves.split()):
                # The fault of the second step says where the first has led.
                proof = self.file("one.proof", win_proof(result, 9, 8 * number + MOVE, CITED))
                done = run("verify", proof, "--json")
                self.assertIn(f"step 2, at '{leads_to[move]}'", done.stdout, move)


class SecondChecker(SolveTest):
    def proof_of(self, *args):
        path = self.folder / "made.proof"
        return self.json(*args, "--proof", path, "--replace", "--threads", 1), path.read_bytes()

    def fault(self, data):
        with self.assertRaises(CHECKER["Fault"]) as caught:
            CHECKER["check"](data)
        return str(caught.exception)

    @slow
    def test_it_passes_the_committed_proofs(self):
        for name, claim in (("fourmi-triangle", "wins within 18"),
                            ("coucou-triangle", "wins within 27")):
            self.assertIn(claim, subprocess.check_output(
                [sys.executable, SCRIPT, ROOT / "tables" / f"{name}.proof"], text=True))

    @slow
    def test_it_agrees_with_solve_under_random_rules(self):
        draws, values = random.Random(1), set()
        for _ in range(12):
            for game, options in (
                ("fourmi", {"board": ["square", "triangle"], "take": [1, 2, 3],
                            "play": ["misere", "normal"]}),
                ("coucou", {"board": ["triangle"], "pieces": [4, 5, 6, 9],
                            "nest": ["take-back", "tempo", "off"], "exhausted": ["pass", "lose"],
                            "capture": ["remove", "return", "off"]}),
            ):
                rules = [word for name, choices in {"raise": [0, 1, "any"], **options}.items()
                         for word in (f"--{name}", draws.choice(choices))]
                with self.subTest(rules):
                    result, data = self.proof_of(game, "--size", 3, *rules)
                    self.assertIn({"loss": "loses"}.get(result["value"], result["value"] + "s"),
                                  CHECKER["check"](data))
                    values.add(result["value"])
        self.assertEqual(values, set(VALUES))

    @slow
    def test_both_checkers_agree_on_a_proof_with_facts_and_on_changes_to_it(self):
        late = ROOT / "tests" / "cases" / "coucou-late.jobs"
        self.file("made.proof.jobs", late.read_bytes())
        position = self.json("verify", late, "--sample", 0)["position"]
        result, data = self.proof_of("coucou", "--position", position, "--engine", "search")
        self.assertEqual((result["value"], result["proof"]["format"]), ("draw", 2))
        self.assertIn("with the manual's facts", CHECKER["check"](data))
        self.assertTrue(self.json("verify", self.folder / "made.proof")["proof"]["uses_facts"])

        head, numbers = header(result, "draw"), numbers_of(data)
        second = bytes(min(number, 255) for number in numbers).rindex(bytes([2, *text(position)]))
        steps = len(head) + len(text(position)) + 4
        draws = random.Random(1)
        for _ in range(6):
            first = numbers[len(head):second]
            place = draws.randrange(steps, steps + 1000) - len(head)
            first[place] = draws.choice([one for one in (FINISHED, CITED, MOVE, 8 + MOVE)
                                         if one != first[place]])
            changed = proof_file(head, first, numbers[second:-1], [0])
            passed = run("verify", self.file("changed.proof", changed)).returncode == 0
            if passed:
                CHECKER["check"](changed)
            else:
                self.fault(changed)

    def test_it_rejects_false_proofs(self):
        # Taking one of two pieces wins, and with one piece the player to move has lost.
        two, one = (self.json("fourmi", "--position", cells) for cells in ("oo./.", "o../."))
        true = [MOVE, 8 + REPLIES, FINISHED]
        self.assertIn("wins within 2", CHECKER["check"](win_proof(two, 2, *true)))
        for data, cause in (
            (win_proof(two, 1, *true), "within the plies"),
            (win_proof(two, 2, 8 + MOVE, FINISHED), "ends against"),
            (win_proof(one, 2, MOVE, FINISHED), "ends against"),
            (win_proof(two, 2, 24 + MOVE), "no legal move"),
            (win_proof(two, 2, FINISHED), "does not fit"),
            (win_proof(two, 2, MOVE, MOVE, FINISHED), "does not fit"),
            (win_proof(two, 2, MOVE, CITED), "no earlier step"),
            (win_proof(two, 2, CLAIMED_MOVE, 3, *true[1:]), "more plies"),
            (win_proof(two, 3, MOVE, 8 + REPLIES, MOVE), "plays on"),
            (proof_file(header(two, "loss"), lemma(two, 2, REPLIES, our_turn=0), [0]),
             "every move"),
            (proof_file(header(two, "win"), [0]), "do not add up"),
            (proof_file(header(two, "loss"), lemma(two, 2, *true), [0]), "do not add up"),
            (proof_file(header(one, "win"), lemma(two, 2, *true), [0]), "do not add up"),
            (proof_file(header(two, "win"), lemma(two, 2, *true)), "cut short"),
            (win_proof(two, 2, *true)[:-1] + b"?", "damaged"),
        ):
            self.assertIn(cause, self.fault(data))
        done = subprocess.run([sys.executable, SCRIPT, self.file("false.proof", win_proof(
            one, 2, MOVE, FINISHED))], capture_output=True, text=True)
        self.assertEqual((done.returncode, done.stdout), (1, ""))

    def test_a_claim_cannot_be_cited_from_below_itself(self):
        result = self.json("coucou", "--capture", "return", "--depth", 0,
                           "--position", "w........./....../.../. b 1 1")
        game = CHECKER["Coucou"]({name: str(value) for name, value in result["rules"].items()})
        root, claims = game.parse(result["position"]), {}
        with self.assertRaisesRegex(CHECKER["Fault"], "no earlier step"):
            CHECKER["check_lemma"](game, iter([CLAIMED_MOVE, 9, CITED]), root, True, 2, 9, claims)
        # A step that cites that claim has fewer plies left than the claim needs.
        with self.assertRaisesRegex(CHECKER["Fault"], "too slow"):
            CHECKER["check_lemma"](game, iter([CITED]), root, True, 2, 7, claims)

    @slow
    def test_a_changed_step_gets_the_ruling_of_verify(self):
        draws, rulings = random.Random(1), set()
        for args in (("fourmi", "--size", 3), ("coucou", "--board", "triangle", "--size", 3)):
            result, data = self.proof_of(*args)
            numbers = numbers_of(data)
            start = len(header(result, "win"))
            for _ in range(20):
                changed = list(numbers)
                place = draws.randrange(start + len(lemma(result, 0)), len(numbers) - 1)
                changed[place] = abs(changed[place] + draws.choice([-8, -1, 1, 8]))
                data = proof_file(changed[:start], changed[start:-1], [0])
                try:
                    passes = bool(CHECKER["check"](data))
                except (CHECKER["Fault"], LookupError, ValueError):
                    passes = False
                done = run("verify", self.file("changed.proof", data))
                self.assertEqual(passes, done.returncode == 0, done.stdout)
                rulings.add(passes)
        self.assertIn(False, rulings)
