"""A small random game, as a game file and as a plain solver that shares no code with the program.

A position is (cells, count, mover). The rules are a table, which is drawn for one position of each
class and carried to its images. A game with a false symmetry then has one entry changed.
"""

import random
from functools import cached_property

VALUES = {"loss": -1, "draw": 0, "win": 1}
SWAP = str.maketrans("xo", "ox")
DIGITS = str.maketrans(".xo", "012")
SQUARE = [(0, 1, 2, 3), (1, 0, 3, 2), (2, 3, 0, 1), (3, 2, 1, 0),
          (0, 2, 1, 3), (3, 1, 2, 0), (1, 3, 0, 2), (2, 0, 3, 1)]
# Columns, rows, the declared symmetry, and its group.
BOARDS = [(3, 1, None, [(0, 1, 2)]), (3, 1, "left-right", [(0, 1, 2), (2, 1, 0)]),
          (2, 2, "half-turn", [SQUARE[0], SQUARE[3]]), (2, 2, "all", SQUARE)]

TEMPLATE = """{declarations}
local board = grid({columns}, {rows})
local p = pieces(board, "xo")
local count = counter("count", 0, {top})
{symmetries}
local piece, digit = {{".", "x", "o"}}, {{["."] = 0, x = 1, o = 2}}
local rules = {{
{entries}
}}
local function number(side)
  local sum = side * 10 + count.value
  for _, cell in ipairs(board.cells) do sum = sum * 3 + digit[p[cell]] end
  return sum
end
local function entry(side) return rules[number(side)] end
function moves(me)
  for i, step in ipairs(entry({side}).moves) do
    for _, cell in ipairs(board.cells) do p[cell] = piece[step[cell + 2]] end
    count.value = step[1]
    if step[2] then move_again("m" .. i) else move("m" .. i) end
  end
end
function result(me) return entry({side}).result end
function stuck(me)
  if entry({side}).stuck then return entry({side}).stuck end
  move("pass")
end
"""
SCORE = """local margins = {{{entries}}}
function score(player) return player == 1 and margins[number(0)] or 0 end
"""


def sign(number):
    return (number > 0) - (number < 0)


def image(position, symmetry):
    cells, *rest = position
    return ("".join(cells[cell] for cell in symmetry), *rest)


class RandomGame:
    def __init__(self, seed):
        self.random = dice = random.Random(seed)
        self.columns, self.rows, self.declared, self.group = dice.choice(BOARDS)
        self.kind = dice.choice(["partisan", "partisan", "impartial", "seen_from_mover"])
        self.turns_board = self.kind == "seen_from_mover" and dice.random() < 0.5
        self.has_scores = self.kind != "impartial" and dice.random() < 0.35
        self.may_loop = dice.random() < 0.4
        self.again = dice.choice([0, 0, 0.3])
        self.passes = dice.choice([0, 0.1])
        self.top = 2 if self.may_loop else dice.randint(3, 6)
        self.start = ("." * self.columns * self.rows, 0, 0)
        # By position as the hooks see it: a number if it is over, and else its moves, each as
        # (cells, count, again). No move means a pass.
        self.rules = {}
        self.leads = {}
        self.draw_rules(self.start)
        self.is_lopsided = len(self.group) > 1 and dice.random() < 0.3 and self.break_symmetry()

    # The rules --------------------------------------------------------------------------------

    def other_view(self, cells):
        return cells.translate(SWAP)[::-1] if self.turns_board else cells.translate(SWAP)

    def seen(self, position):
        cells, count, mover = position
        if self.kind == "partisan":
            return position
        return (self.other_view(cells) if mover else cells), count, 0

    def moves(self, position):
        """By name: the next position, and 1 if the same player moves again, or else -1."""
        rule = self.rules[self.seen(position)]
        if isinstance(rule, int):
            return {}
        mover, moves = position[2], {}
        steps = {f"m{i + 1}": step for i, step in enumerate(rule)}
        for name, (cells, count, again) in (
                steps or {"pass": (*self.seen(position)[:2], False)}).items():
            if self.kind == "seen_from_mover" and mover:
                cells = self.other_view(cells)
            keeps = again or self.kind == "impartial"
            moves[name] = (cells, count, mover if keeps else 1 - mover), 1 if again else -1
        return moves

    def ending(self, position):
        """The mover's margin in a finished game."""
        rule = self.rules[self.seen(position)]
        if not self.has_scores:
            return rule
        cells, count, mover = self.seen(position)
        return self.leads[cells, count, 0] * (-1 if mover else 1)

    def draw_step(self, cells, count):
        dice, cell = self.random, self.random.randrange(len(cells))
        return (cells[:cell] + dice.choice(".xo") + cells[cell + 1:],
                dice.randint(0, self.top) if self.may_loop else count + 1,
                dice.random() < self.again)

    def draw_ending(self, seen):
        if not self.has_scores:
            return self.random.choice([-1, -1, 0, 1])
        # The hook `score` is not told who moves, so both movers share the first player's lead.
        lead = self.random.randint(-3, 3)
        for cells, count, _ in self.images(seen):
            self.leads.setdefault((cells, count, 0), lead)
        return self.leads[(*seen[:2], 0)]

    def draw_rule(self, seen):
        dice, (cells, count, _) = self.random, seen
        if seen != self.start:
            if count == self.top and not self.may_loop or dice.random() < 0.08 + self.may_loop / 5:
                return self.draw_ending(seen)
            if dice.random() < self.passes:
                return []
        steps = [self.draw_step(cells, count) for _ in range(dice.randint(1, 3))]
        return sorted({image(step, symmetry) for step in steps for symmetry in self.group
                       if image(seen, symmetry) == seen})

    def draw_rules(self, root):
        open_positions = [root]
        while open_positions:
            position = open_positions.pop()
            seen = self.seen(position)
            if seen in self.rules:
                continue
            rule = self.draw_rule(seen)
            for symmetry in self.group:
                self.rules[image(seen, symmetry)] = rule if isinstance(rule, int) else sorted(
                    image(step, symmetry) for step in rule)
            open_positions += [after for after, _ in self.moves(position).values()]

    def break_symmetry(self):
        """Changes one ending or one move. False if no position differs from its images."""
        places = [self.seen(one) for one in self.reachable() if len(self.images(one)) > 1]
        if not places:
            return False
        seen = self.random.choice(places)
        rule = self.rules[seen]
        if isinstance(rule, int) and self.has_scores:
            self.leads[(*seen[:2], 0)] = rule - sign(rule) if rule else 1
        elif isinstance(rule, int):
            self.rules[seen] = -rule or 1
        else:
            self.rules[seen] = rule[1:] if len(rule) > 1 else self.draw_ending(seen)
        return True

    def images(self, position):
        return {image(position, symmetry) for symmetry in self.group}

    def reachable(self, *roots):
        found = dict.fromkeys(roots or [self.start])
        open_positions = list(found)
        while open_positions:
            for after, _ in self.moves(open_positions.pop()).values():
                if after not in found:
                    found[after] = None
                    open_positions.append(after)
        return list(found)

    # The plain solver -------------------------------------------------------------------------

    @cached_property
    def graph(self):
        """With the images, since a false symmetry can lead the program to them."""
        positions = self.reachable()
        while len(more := self.reachable(*positions, *sorted(
                set().union(*map(self.images, positions))))) > len(positions):
            positions = more
        return {one: list(self.moves(one).values()) for one in positions}

    def forcing(self, least):
        """The plies in which a player can end the game at least so far ahead. Keys are a position,
        and 1 for its mover or -1 for the other."""
        plies = {(one, side): 0 for one, moves in self.graph.items() for side in (1, -1)
                 if not moves and side * self.ending(one) >= least}
        for ply in range(1, 2 * len(self.graph)):
            new = {(one, side): ply for one, moves in self.graph.items()
                   for side, needs in ((1, any), (-1, all))
                   if moves and (one, side) not in plies
                   and needs((after, side * turn) in plies for after, turn in moves)}
            if not new:
                break
            plies |= new
        return plies

    @cached_property
    def forced(self):
        return [self.forcing(least) for least in ((1, 2, 3) if self.has_scores else (1,))]

    def margin(self, position):
        """Without scores it is the value, as -1, 0 or 1. Endless play gives 0."""
        return sum(side for plies in self.forced for side in (1, -1) if (position, side) in plies)

    def distance(self, position):
        return self.forced[0].get((position, sign(self.margin(position))))

    def worth(self, after, turn):
        """Of a move, for its player. The best move has the greatest."""
        margin = turn * self.margin(after)
        return margin, 0 if self.has_scores else -margin * (self.distance(after) or 0)

    def can_loop(self):
        ended = set()
        while more := {one for one, moves in self.graph.items()
                       if all(after in ended for after, _ in moves)} - ended:
            ended |= more
        return len(ended) < len(self.graph)

    # Text -------------------------------------------------------------------------------------

    def parse(self, text):
        board, *mover, count = text.split()
        return "".join(reversed(board.split("/"))), int(count), int(mover == ["b"])

    @staticmethod
    def number(seen):
        cells, count, mover = seen
        return (mover * 10 + count) * 3 ** len(cells) + int(cells.translate(DIGITS), 3)

    def lua_entry(self, seen, rule):
        number, count = self.number(seen), seen[1]
        if isinstance(rule, int):
            word = "score" if self.has_scores else ["loss", "draw", "win"][rule + 1]
            # Some games end for want of a move, which the program learns in another way.
            hook = "stuck" if count % 2 else "result"
            return f'[{number}] = {{moves = {{}}, {hook} = "{word}"}},'
        steps = (f"{{{count}, {str(again).lower()}, "
                 f"{', '.join(str('.xo'.index(cell) + 1) for cell in cells)}}}"
                 for cells, count, again in rule)
        return f"[{number}] = {{moves = {{{', '.join(steps)}}}}},"

    def lua(self):
        symmetries = [f'symmetry(board, "{self.declared}")'] * bool(self.declared)
        if self.kind == "seen_from_mover":
            turn = ', "half-turn"' if self.rows > 1 else ', "left-right"'
            symmetries.append(f'seen_from_mover("xo"{turn * self.turns_board})')
        text = TEMPLATE.format(
            declarations="impartial()" if self.kind == "impartial" else 'players("A", "B")',
            columns=self.columns, rows=self.rows, top=self.top, symmetries="\n".join(symmetries),
            entries="\n".join(self.lua_entry(*item) for item in self.rules.items()),
            side="me - 1" if self.kind == "partisan" else 0)
        leads = ", ".join(f"[{self.number(seen)}] = {lead}" for seen, lead in self.leads.items())
        return text + SCORE.format(entries=leads) * self.has_scores
