"""Set-ups that are shuffled."""

import functools
import itertools
from collections import Counter

from support import GAME_FILES, SolveTest, without_run

# Take a card from either end of the row. Whoever ends with the higher sum wins.
ROW = """-- Row: a test.
local board = grid(4, 1)
local cards, sums = numbers(board, 0, 4), counters("sum", 0, 10)
set_up(cards, "%s")
%s
function moves(me)
  for _, cell in ipairs(board.cells) do
    local is_end = cell == 1 or cell == 4 or cards[cell - 1] == 0 or cards[cell + 1] == 0
    if is_end and cards[cell] > 0 then
      sums[me], cards[cell] = sums[me] + cards[cell], 0
      move(cell)
    end
  end
end
function stuck() return sums[1] > sums[2] and "win" or sums[1] < sums[2] and "loss" or "draw" end
"""


@functools.cache
def lead(row):
    return max(row[0] - lead(row[1:]), row[-1] - lead(row[:-1])) if row else 0


def values_of(rows):
    return Counter("win" if lead(row) > 0 else "draw" if lead(row) == 0 else "loss" for row in rows)


def counts_in(result):
    return +Counter({value: result[value]["count"] for value in ("win", "draw", "loss")})


class Deals(SolveTest):
    def row(self, declaration, cards="1 1 2 2"):
        return self.file("row.lua", ROW % (cards, declaration))

    def test_every_deal_is_counted_once(self):
        for cards, declaration, allowed in (
                ((1, 1, 2, 2), "shuffle(cards)", lambda row: True),
                ((1, 2, 3, 4), "shuffle(cards)", lambda row: True),
                ((1, 2, 3, 4), 'shuffle(cards, board:list("b1 c1 d1"))', lambda row: row[0] == 1),
                ((1, 2, 3, 4), "shuffle(cards, {1, 2}) shuffle(cards, {3, 4})",
                 lambda row: row[0] + row[1] == 3),
                ((1, 2, 3, 4), "shuffle(cards) function illegal() return cards[1] > 2 end",
                 lambda row: row[0] <= 2)):
            with self.subTest(declaration):
                path = self.row(declaration, " ".join(map(str, cards)))
                rows = list(filter(allowed, set(itertools.permutations(cards))))
                result = self.json(path)
                self.assertEqual((result["exact"], counts_in(result)), (True, values_of(rows)))
                self.assertEqual(result["win"]["share"]["low"], values_of(rows)["win"] / len(rows))
                example = result["draw"]["example"]
                self.assertEqual(self.json(path, "--position", example)["value"], "draw")

    def test_a_sample_is_the_numbered_deals_and_an_estimate(self):
        path = self.row("shuffle(cards)", "1 2 3 4")
        result = self.json(path, "deals", "--samples", 6, "--threads", 3)
        self.assertEqual(counts_in(result), Counter(
            self.json(path, "--deal", number)["value"] for number in range(1, 7)))
        self.assertEqual((result["exact"], result["win"]["share"]["samples"]), (False, 6))
        self.assertEqual(without_run(result),
                         without_run(self.json(path, "deals", "--samples", 6, "--threads", 1)))
        self.assertIn("estimates", self.text(path, "deals", "--samples", 6))

    def test_random_deals_are_even(self):
        # Each of 8 counters starts first as often as another. The puzzle is solved by one of them.
        path = self.file("first.lua", """-- First: a test.
            players("You")
            local cards, over = counters("card", 1, 8, 8), counter("over", 0, 1)
            for place = 1, 8 do cards[place] = place end
            shuffle(cards)
            local wanted = option("wanted", 1, "1..8", "the card that wins")
            function moves() over.value = 1; move("turn") end
            function result()
              if over.value == 1 then return cards[1] == wanted and "win" or "loss" end
            end""")
        for wanted in (1, 8):
            result = self.json(path, "deals", "--wanted", wanted, "--samples", 400)
            self.assertEqual(result["deals"], 40320)
            self.assertAlmostEqual(result["win"]["share"]["estimate"], 1 / 8, delta=0.045)

    def test_markers_go_with_their_cards(self):
        collapsi = GAME_FILES / "collapsi.lua"
        self.assertEqual(self.json(collapsi, "--size", 2)["deals"], 24)
        starts = {self.json(collapsi, "--size", 3, "--deal", number)["position"]
                  for number in (1, 2, 3)}
        self.assertEqual(len(starts), 3)
        for start in starts:
            rows, *pawns, _ = start.split()
            self.assertEqual([rows.split("/")[3 - int(row)]["abc".index(column)]
                              for column, row in pawns], ["J", "J"])

    def test_mistakes(self):
        for declaration, cause in (
                ("shuffle()", "something to shuffle"),
                ("shuffle({1, 2, 3})", "use draw"),
                ("shuffle(cards, {1, 9})", "9"),
                ("shuffle(cards) shuffle(cards, {1})", "already shuffled"),
                ("shuffle(cards) function lead() for _ in throw{1} do end end", "deal with draw")):
            with self.subTest(declaration):
                self.refused([self.row(declaration)], cause)
        self.refused([self.row("shuffle(cards)"), "deals", "--deal", 2], "one deal")
        self.refused([self.row("shuffle(cards) function illegal() return cards[1] > 0 end"),
                      "--deal", 1], "illegal refuses")
