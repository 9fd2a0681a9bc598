"""Pictures and drawings of game files: they show the whole position, as the file says."""

import random
import re
from xml.etree import ElementTree

from served import SMALL, Served, steps_from
from support import GAME_FILES, ROOT, SolveTest, flags, slow

CASES = ROOT / "tests" / "cases"
TIC_TAC_TOE = (GAME_FILES / "tic-tac-toe.lua").read_text()
# Every way to fill one cell, from layers that are easily confused.
CROWDED = """
local board = grid(1, 1)
local layers = {pieces(board, "a1"), pieces(board, "a1"),
                numbers(board, 1, 11), numbers(board, 1, 11)}
local values, pawn = {{".", "a", "1"}, {".", "a", "1"}, {1, 11}, {1, 11}}, marker(board, "a")
function moves()
  for code = 0, 71 do
    local rest = code
    for index, layer in ipairs(layers) do
      layer[1], rest = values[index][rest % #values[index] + 1], math.floor(rest / #values[index])
    end
    pawn.cell = rest == 1 and 1
    move(tostring(code))
  end
end"""


def seen(line):
    """What the page shows of a line's last position."""
    step = line["steps"][-1]
    drawn = sorted(line["gallery"][spot]["svg"] for spot in step["picture"]["spots"])
    return "".join(drawn), step["picture"].get("caption"), "sides" in line and step["to_move"]


class WholePositions(SolveTest):
    @slow
    def test_no_two_positions_of_an_example_draw_alike(self):
        for path in [*GAME_FILES.glob("*.lua"), CASES / "quoridor.lua", CASES / "gobblers.lua"]:
            with self.subTest(path), Served(path, *flags(SMALL.get(path.stem, {}))) as served:
                draws, moves, positions = random.Random(1), [], {}
                for _ in range(60):
                    line = served.ask("line", moves=moves)
                    step = line["steps"][-1]
                    self.assertEqual(positions.setdefault(seen(line), step["position"]),
                                     step["position"])
                    # Stepping back compares positions that differ by little.
                    goes_on = "moves" in step and draws.random() < 0.7
                    moves = [*moves, draws.choice(steps_from(step))] if goes_on else moves[:-1]
                self.assertGreater(len(positions), 5)

    def test_nothing_on_a_crowded_cell_is_hidden(self):
        game = self.file("crowded.lua", CROWDED)
        with Served(game) as served:
            self.assertEqual(
                len({seen(served.ask("line", moves=[str(code)])) for code in range(72)}), 72)
        typed = self.text(game, "play", "--seat", "both", stdin="\n".join(map(str, range(72))))
        self.assertEqual(len(set(re.findall(r"(?m)^ +1 .*", typed))), 72)


class Looks(SolveTest):
    def words(self, game, *args):
        return list(ElementTree.fromstring(self.text(game, "draw", *args)).itertext())

    def test_pieces_have_a_key_and_layers_have_names(self):
        self.assertLessEqual({"Black's stone", "White's side", "Black to move"},
                             set(self.words(GAME_FILES / "hex.lua")))
        named = (CASES / "gobblers.lua").read_text() + 'look.layer(layer[1], {name = "small"})'
        self.assertLessEqual({"o, layer 2", "small"},
                             set(self.words(self.file("named.lua", named))))

    def test_the_final_score_counts_the_seeds_that_were_left(self):
        options = (GAME_FILES / "kalah.lua", "--holes", 3, "--seeds", 2)
        best = self.json(*options)
        words = " ".join(self.words(*options, "--moves", " ".join(best["line"])))
        south = 6 + best["margin"] // 2
        self.assertIn(f"final score: South {south}, North {12 - south}", words)

    def test_walls_stand_between_cells_in_the_terminal(self):
        drawing = self.text(GAME_FILES / "quoridor.lua", "play", "--size", 3, "--seat", "both",
                            stdin="a1h\na2v")
        self.assertRegex(drawing, r"3 +\. \| N   \.\n +\|\n +2 +\. \| \.   \.\n +=======\n")

    def test_games_with_chance_look_like_themselves(self):
        for name, moves, words in (
            ("pig", "roll:6 hold roll:5", {"First", "total", "6", "5", "Second to move"}),
            ("ur", "2 3", {"rosette", "Light's piece", "×2"}),
            ("snakes-and-ladders", "4", {"ladder", "snake", "100", "Blue"}),
        ):
            self.assertLessEqual(words, set(self.words(GAME_FILES / f"{name}.lua",
                                                       "--moves", moves)))
        self.assertNotIn("0", self.words(GAME_FILES / "shut-the-box.lua", "--moves", "9:9"))
        self.assertRegex(self.text(GAME_FILES / "snakes-and-ladders.lua", "--moves", "4 2"),
                         r" 15 +\[A\] +13 .*\n +1 +\[B\] +3 ")

    def test_no_ring_or_arrow_lies_over_a_name(self):
        picture = ElementTree.fromstring(
            self.text("fourmi", "draw", "--moves", "4a1 3a1+3a2 2a1-3a2"))
        parts = list(picture.iter())
        marks = next(part for part in parts if part.get("class") == "marks")
        self.assertLessEqual({"3a2", "3b1"}, {part.text for part in parts[parts.index(marks):]})

    def test_mistakes_name_their_line(self):
        for line, cause in (
            ('look.piece("z", {})', "no piece"), ('look.piece("x", {color = "red"})', "colour"),
            ('look.piece("x", {colour = "reed"})', "red"), ('look.pair("x")', "two pieces"),
            ('look.piece("x", {size = 3})', "0.2 to 1"), ("look.side(3, board.cells)", "player"),
            ('look.stores(marks, "left", "right")', "counters"), ("look.boxes()", "edges"),
            ('look.peice("x", {})', "piece"), ('look.note("hello", "up")', "place"),
            ("look.mark(board.cells, {})", "name"), ('look.arrow(1, 10, {name = "a"})', "board"),
            ('look.store(marks, "left")', "counter"), ("look.track(marks, board.cells)", "counter"),
        ):
            with self.subTest(line):
                self.refused([self.file("bad.lua", TIC_TAC_TOE + line)], "bad.lua:21: ", cause)

    def test_a_file_keeps_its_own_names(self):
        own = "local look, walls, stacks, set_up, swap_rule = 1, 2, 3, 4, 5\n"
        self.assertEqual(self.json(self.file("own.lua", own + TIC_TAC_TOE))["value"], "draw")
