"""`explain`, for games with chance."""

import functools
import itertools

from support import ODDS_GAME_FILES, SolveTest, slow, without_run

PIG, _, BOX, SNAKES, PEGS = ODDS_GAME_FILES


def follow(rule, features, moves):
    """The move that a rule picks. Each move has the amounts that a line may ask about."""
    for line in rule:
        condition = line.get("if", {})
        if condition and not (condition.get("at_least", 0) <= features[condition["feature"]]
                              <= condition.get("at_most", 999)):
            continue
        amounts = [move.get(line.get("feature", line["of"])) for move in moves]
        best = (max if line["prefer"] == "most" else min)(
            (own for own in amounts if own is not None), default=None)
        moves = [move for move, own in zip(moves, amounts) if own in (best, None)]
    return moves[0]


def pig_chance(goal, rule, seat):
    """Of the player in that seat, who follows the rule against the best replies."""
    def features(banks, total):
        return {"bank of First": banks[0], "bank of Second": banks[1], "total": total}

    def value(banks, mover, total):
        if banks[mover] + total >= goal:
            return float(mover == seat)
        return values[banks, mover, total]

    values = {(banks, mover, total): 0.0 for banks in itertools.product(range(goal), repeat=2)
              for mover in (0, 1) for total in range(goal - banks[mover])}
    for _ in range(40):
        for banks, mover, total in reversed(values):
            rolled = (value(banks, 1 - mover, 0) +
                      sum(value(banks, mover, total + pips) for pips in range(2, 7))) / 6
            moves = [{"value": rolled, "throwing": 1, "outcomes": 6, "order": 0}]
            if total > 0:
                held = tuple(bank + total * (own == mover) for own, bank in enumerate(banks))
                moves.append({"value": value(held, 1 - mover, 0), "throwing": 0, "order": 1,
                              "moving_again": 0, **features(held, 0)})
            values[banks, mover, total] = (follow(rule, features(banks, total), moves)["value"]
                                           if mover == seat else min(own["value"] for own in moves))
    return values[(0, 0), 0, 0]


def box_chance(rule):
    def features(tiles):
        return {"the sum of the numbers": sum(tiles),
                "the number of cells that show 0": 9 - len(tiles),
                **{f"the number on {column}1": tile * (tile in tiles)
                   for tile, column in enumerate("abcdefghi", 1)}}

    @functools.cache
    def value(tiles):
        chance = 0.0 if tiles else 1.0
        for thrown in range(2, 13) if tiles else ():
            shut = sorted(some for size in range(1, 5)
                          for some in itertools.combinations(sorted(tiles), size)
                          if sum(some) == thrown)
            moves = [{"left": tiles - set(some), "order": place, **features(tiles - set(some))}
                     for place, some in enumerate(shut)]
            if moves:
                chance += (6 - abs(thrown - 7)) / 36 * value(
                    follow(rule, features(tiles), moves)["left"])
        return chance

    return value(frozenset(range(1, 10)))


class RulesOfThumb(SolveTest):
    @slow
    def test_a_rule_is_worth_what_is_said(self):
        for seat, name in enumerate(("first", "second")):
            result = self.json(PIG, "explain", "--goal", 14, "--seat", name)
            chance = pig_chance(14, result["rule"], seat)
            self.assertAlmostEqual(result["with_rule"]["low"], chance, 7)
            self.assertAlmostEqual(result["cost"]["high"],
                                   result["with_best_play"]["high"] - chance, 7)

    @slow
    def test_a_rule_for_the_moves_after_a_throw(self):
        result = self.json(BOX, "explain", "--lines", 2)
        self.assertAlmostEqual(result["with_rule"]["low"], box_chance(result["rule"]), 8)
        # Shutting as few tiles as possible is the known advice.
        self.assertEqual(len(result["rule"]), 2)
        self.assertLess(result["cost"]["high"], 0.003)

    @slow
    def test_pig_gets_a_total_to_hold_at(self):
        # Rolling is right again near the goal, but a player who holds earlier never gets there.
        (line,) = self.json(PIG, "explain", "--goal", 50, "--lines", 1)["rule"]
        self.assertRegex(line["text"], "^If total is 2[0-9] or more, .* such as hold.$")

    def test_a_rule_that_is_best_play_costs_nothing(self):
        # Each throw risks a sixth of the total for 20 / 6 points, so it pays below 20.
        path = self.file("turn.lua", """-- Turn: one turn of Pig, for the highest score.
            players("You")
            local total, over = counter("total", 0, 60), counter("over", 0, 1)
            function moves()
              for pips in throw(dice(1, 6), "roll") do
                total.value = pips == 1 and 0 or math.min(60, total.value + pips)
                over.value = pips == 1 and 1 or 0
                move("add")
              end
              over.value = 1; move("hold")
            end
            function result() return over.value == 1 and "draw" or nil end
            function score() return total.value end""")
        one, three = (self.json(path, "explain", "--threads", count) for count in (1, 3))
        self.assertEqual(without_run(one), without_run(three))
        (line,) = one["rule"]
        self.assertRegex(line["text"],
                         "^If total is 2[01] or more, prefer a move with no throw, such as hold.$")
        self.assertLess(one["cost"]["high"], 1e-8)

    def test_where_there_is_nothing_to_explain(self):
        self.assertIn("No choice came up", self.text(SNAKES, "explain", "--players", 1))
        self.refused([PEGS, "explain"], "without chance")
        self.refused([BOX, "explain", "--seat", "second"], "no second seat")
        self.refused([PIG, "explain", "--goal", 5, "--moves", "roll:6"], "game is over")
