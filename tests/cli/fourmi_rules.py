"""Fourmi's default rules, written from the rule text alone. A position is a set of cells."""

from itertools import combinations, permutations


class Fourmi:
    def __init__(self, board, size=4):
        self.board, self.size = board, size
        self.cells = [
            (level, row, column)
            for level in range(size)
            for row in range(size - level)
            for column in range(size - level if board == "square" else row + 1)
        ]
        steps = [(0, 0), (1, 0), (1, 1)] + ([(0, 1)] if board == "square" else [])
        self.under = {
            (level, row, column): frozenset(
                (level - 1, row + down, column + right) for down, right in steps if level > 0
            )
            for level, row, column in self.cells
        }
        images = [self.images_of(*cell) for cell in self.cells]
        self.symmetries = [
            {cell: 1 << self.cells.index(image) for cell, image in zip(self.cells, column)}
            for column in zip(*images)
        ]
        self.start = frozenset(self.cells)

    def images_of(self, level, row, column):
        last = self.size - level - 1
        if self.board == "triangle":
            return [(level, last - a, b)
                    for a, b, _ in permutations((last - row, column, row - column))]
        return [(level, r, c) for a, b in ((row, column), (column, row))
                for r in (a, last - a) for c in (b, last - b)]

    def parse(self, text):
        marks = text.replace("/", "")
        return frozenset(cell for cell, mark in zip(self.cells, marks) if mark == "o")

    def successors(self, pieces):
        free = pieces.difference(*(self.under[cell] for cell in pieces))
        yield from (pieces - {cell} for cell in free)
        yield from (pieces - {a, b} for a, b in combinations(free, 2) if a[0] == b[0])
        for target in self.start - pieces:
            if target[0] > 0 and self.under[target] <= pieces:
                for cell in free - self.under[target]:
                    if 1 <= target[0] - cell[0] <= 2:
                        yield pieces - {cell} | {target}

    def idea(self, pieces):
        """The shape, whichever way it is turned, and the number of loose pieces."""
        shape = {cell for cell in pieces if cell[0] > 0}
        shape.update(*(under for cell, under in self.under.items()
                       if cell[0] == 1 and under <= pieces))
        least = min(sum(bits[cell] for cell in shape) for bits in self.symmetries)
        return least, len(pieces) - len(shape)
