"""Real output of every action of every game, against schemas/."""

import json

import jsonschema
from served import Served
from support import ROOT, SolveTest, run, slow

SCHEMAS = ROOT / "schemas"
EXAMPLES = ROOT / "examples"
OTHER_NAMES = {"manual": "document", "completion": "document", "rambots-new": "scenario"}

# Rules under which each game is solved in a moment, or else how it is searched.
SMALL = {
    "connect4": ["--columns", 3, "--rows", 3],
    "coucou": ["--board", "triangle", "--size", 2],
    "fourmi": ["--board", "triangle", "--size", 3],
    "ludicitude": ["--position", "a2,a5,b3:b,c1:b,c3,c4,d5:y,e5:y b a5 e1"],
    "quixo": ["--size", 3, "--position", "xo./oxo/xx. o"],
}
FEW_GAMES = ["--players", "search:2", "--games", 3, "--max-plies", 20]
QUICK_BALANCE = ["--effort", 1, "--games", 3, "--max-plies", 10]
DRAWN = "a2:b,a3:y,b3b4:y,b5,c2,d3,d4d5:b,e4 b a1a5e1e5 a1a5e1e5"


def described(resolver, schema):
    """Each part that applies to a value, with the scope in which its references resolve."""
    yield resolver.resolution_scope, schema
    if "$ref" in schema:
        with resolver.resolving(schema["$ref"]) as target:
            yield from described(resolver, target)
    for part in schema.get("allOf", []) + schema.get("oneOf", []) + schema.get("anyOf", []):
        yield from described(resolver, part)


def unlisted_keys(resolver, schema, value, path=""):
    """A schema allows them, for the sake of later releases. Today's output must have none."""
    if not isinstance(value, (dict, list)) or not isinstance(schema, dict):
        return
    parts = list(described(resolver, schema))
    for key, item in value.items() if isinstance(value, dict) else enumerate(value):
        found = [
            (scope, part.get("items") if isinstance(key, int)
             else part.get("properties", {}).get(key, part.get("additionalProperties")))
            for scope, part in parts
        ]
        found = [(scope, own) for scope, own in found if own is not None]
        if not found:
            yield f"{path}/{key}"
        unlisted = []
        for scope, own in found:
            resolver.push_scope(scope)
            unlisted.append(set(unlisted_keys(resolver, own, item, f"{path}/{key}")))
            resolver.pop_scope()
        yield from set.intersection(*unlisted) if unlisted else ()


@slow
class SchemaTest(SolveTest):
    @classmethod
    def setUpClass(cls):
        cls.store = {path.as_uri(): json.loads(path.read_text()) for path in SCHEMAS.glob("*.json")}

    def validator(self, name):
        address = (SCHEMAS / f"{name}.schema.json").as_uri()
        resolver = jsonschema.RefResolver(address, self.store[address], store=self.store)
        return jsonschema.Draft202012Validator(self.store[address], resolver=resolver)

    def conforms(self, name, result):
        validator = self.validator(name)
        self.assertEqual([error.message for error in validator.iter_errors(result)][:3], [])
        self.assertEqual(list(unlisted_keys(validator.resolver, validator.schema, result))[:3], [])

    def check(self, *args, stdin=""):
        """Returns the command's first words."""
        words = [word for word in args[:2] if isinstance(word, str) and word.isalnum()]
        names = [OTHER_NAMES.get(name, name) for name in ("-".join(words), *reversed(words))]
        name = next(name for name in names if (SCHEMAS / f"{name}.schema.json").exists())
        with self.subTest(args):
            done = run(*args, "--json", stdin=stdin)
            self.assertIn(done.returncode, (0, 1), done.stderr)
            self.conforms(name, json.loads(done.stdout))
        return tuple(words)

    def commands(self):
        for game, rules in SMALL.items():
            bound = ["--depth", 3] if game == "ludicitude" else []
            options = rules[:rules.index("--position")] if "--position" in rules else rules
            yield game, "summary", *rules, *(bound or ["--measure", "all"])
            yield game, "analyze", *rules, *bound
            yield game, "report", *rules, *bound, *FEW_GAMES
            yield game, "play", *rules, "--opponent", "random", "--seat", "second"
            yield game, "playtest", *rules, *FEW_GAMES
            yield game, "balance", *rules, *QUICK_BALANCE, "--no-proof"
            yield game, "perft", *rules, "--depth", 2
            yield game, "rules"
            yield game, "draw", *rules
            yield game, "explain", *rules
            yield game, "puzzles", *rules, "--turns", 1, "--count", 2
            yield game, "selftest", *options, "--games", 1
            if game != "ludicitude":
                yield game, "table", *rules
        yield "ludicitude", "table", "--size", 4, "--position", "a2:b,b3:y,c1c2:b,d2d3:y y - a1"
        yield "ludicitude", "setups", "--stuck", "step", "--sample", 20, "--depth", 3
        yield "ludicitude", "setups", "--size", 4, "--blocks", 4
        yield "ludicitude", "sweep", "--vary", "size=5,6", "--depth", 1, *FEW_GAMES
        yield "ludicitude", "summary", "--position", DRAWN
        yield "ludicitude", "table", "--position", DRAWN, "--strategy", "--seat", "first"
        yield "coucou", "table", *SMALL["coucou"], "--strategy", "--engine", "search"
        yield "connect4", "table", "--plies", 1, "--time", 0.1
        yield "connect4", "play", "--seat", "second", "--time", 0.1
        yield "fourmi", "sweep", "--size", 2, "--each", *FEW_GAMES, "--want", self.file(
            "want.json", '{"game": "fourmi", "claims": [{"value": "win"}]}')
        for action in ("summary", "analyze", "report"):
            yield EXAMPLES / "games" / "kalah.lua", action, "--holes", 2
        yield "new", self.folder / "mine.lua"
        yield "fourmi", "summary", "--board", "triangle"
        yield "fourmi", "claims", "--size", 3
        yield "fourmi", "report", "--size", 2, "--claims", EXAMPLES / "claims" / "fourmi.json"
        yield "fourmi", "sweep", "--vary", "size=2,7", "--measure", "all"
        yield "coucou", "sweep", "--vary", "size=1,2"
        yield "fourmi", "sweep", "--vary", "size=2", "--balance", *QUICK_BALANCE
        yield "fourmi", "report", "--size", 2, "--balance", *QUICK_BALANCE
        yield "connect4", "balance", "--columns", 4, "--rows", 4, "--effort", 1, "--games", 64
        for action in ("summary", "analyze"):
            yield "connect4", action, "--columns", 9, "--rows", 9, "--time", 0.3
        yield "connect4", "sweep", "--vary", "columns=2,3", "--rows", 2
        yield "quixo", "sweep", "--vary", "size=3"
        scenarios = EXAMPLES / "rambots"
        for action in ("summary", "new", "rules"):
            yield "rambots", action
        yield "rambots", "resolve", scenarios / "pile-up.json"
        for action in ("tree", "report"):
            yield "rambots", action, scenarios / "hidden.json", "--nodes", 30
        for against in ("worst", "average"):
            yield "rambots", "best", scenarios / "hidden.json", "--against", against
        yield "rambots", "best", scenarios / "pile-up.json", "--robot", "red", "--actions", 1
        yield "rambots", "equilibrium", scenarios / "mixed.json", "--actions", 1, "--matrix"
        yield "rambots", "equilibrium", scenarios / "far-goal.json", "--rounds", 2, "--matrix"
        yield "rambots", "best", scenarios / "pile-up.json", "--against", "sampled", "--samples", 2
        yield "rambots", "playtest", "--games", 3, "--baseline", "random"
        yield "rambots", "play", "--people", "none", "--max-rounds", 2
        yield "rambots", "sweep", "--vary", "order", "--games", 3
        for path in (EXAMPLES / "claims").glob("*.json"):
            yield "check", path
        yield "games",
        yield "manual",
        yield "completion", "bash"

    def test_every_action_of_every_game(self):
        checked = {self.check(*command) for command in self.commands()}
        for game in SMALL:
            with Served(game, "--json") as served:
                self.conforms("serve", served.result)
            checked.add((game, "serve"))
        offered = {(game["name"], action)
                   for game in self.json("games")["games"] for action in game["actions"]}
        self.assertEqual(offered - checked, set())

    def test_records_of_games(self):
        path = self.folder / "games.json"
        self.check("fourmi", "playtest", *FEW_GAMES, "--baseline", "none", "--records", path)
        self.conforms("playtest-records", json.loads(path.read_text()))

    def test_a_finished_game_and_a_batch(self):
        self.check("fourmi", "play", "--position", "ooo/.", "--seat", "both", stdin="1a1\n1b1+1b2")
        lines = run("fourmi", "analyze", "--positions", "-", "--json", stdin="ooo/o\nbad").stdout
        good, bad = map(json.loads, lines.splitlines())
        self.conforms("analyze", good)
        self.conforms("batch-error", bad)

    def test_table_files(self):
        table = self.folder / "small.tb"
        self.check("fourmi", "summary", "--size", 3, "--save", table)
        self.check("fourmi", "report", "--load", table)
        self.check("verify", table)
        self.check("verify", table, "--sample", 5)
        self.check("verify", self.file("cut.tb", table.read_bytes()[:-10]))
        for game in ("fourmi", "coucou"):
            self.conforms("dry-run", self.json(game, "--dry-run"))

    def test_games_with_chance(self):
        pig, table = [EXAMPLES / "games" / "pig.lua", "--goal", 5], self.folder / "odds.tb"
        for game in (pig, [EXAMPLES / "games" / "shut-the-box.lua", "--aim", "sum"],
                     [EXAMPLES / "games" / "peg-solitaire.lua", "--side", 4]):
            self.conforms("odds", self.json(*game, "analyze"))
        self.conforms("odds", self.json(*pig, "--save", table))
        self.conforms("odds-explain", self.json(*pig, "explain"))
        self.conforms("odds-table", self.json(*pig, "table", "--strategy"))
        self.conforms("odds-sweep", self.json(*pig, "sweep", "--vary", "head-start=1,300"))
        self.conforms("play", self.json(*pig, "play", stdin="roll\nhold\n" * 20))
        self.conforms("odds-report", self.json(*pig, "report"))
        self.conforms("balance", self.json(*pig, "balance", "--effort", 1, "--games", 8))
        self.conforms("playtest", self.json(*pig, "playtest", "--players", "random", "--games", 8))
        self.check("verify", table, "--game", pig[0])
        self.check("check", self.file("odds.json", json.dumps({"game": str(pig[0]), "claims": [
            {"rules": {"goal": 5}, "measure": "chance", "above": 0.5}]})))

    def test_deals(self):
        for flags in ((), ("--samples", 2)):
            self.check(EXAMPLES / "games" / "collapsi.lua", "deals", "--size", 2, *flags)

    def test_proof_files(self):
        proof = self.folder / "drawn.proof"
        self.check("ludicitude", "summary", "--position", DRAWN, "--proof", proof)
        self.check("verify", proof)
        self.check("verify", self.file("cut.proof", proof.read_bytes()[:-10]))

    def test_the_schemas_are_valid_and_refuse_a_wrong_result(self):
        for schema in self.store.values():
            jsonschema.Draft202012Validator.check_schema(schema)
        result = self.json("fourmi", "--size", 2)
        validator = self.validator("summary")
        for change in ({"value": "won"}, {"value": "unknown"}, {"distance": -1}, {"schema": 2}):
            self.assertFalse(validator.is_valid({**result, **change}), change)
        result["counts"]["new"] = 1
        self.assertEqual(list(unlisted_keys(validator.resolver, validator.schema, result)),
                         ["/counts/new"])
