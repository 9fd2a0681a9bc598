#!/usr/bin/env python3
"""Checks a proof file of Fourmi or Coucou. It shares no code with solve.

Usage: check_proof.py FILE. It prints what the file proves, or else its fault, and then exits 1.
docs/formats.md has the format and the order of moves, and docs/games/ has the rules and facts.
"""

import sys
from functools import cache, reduce
from itertools import combinations, permutations
from operator import or_
from pathlib import Path
from typing import Iterator, Optional

import xxhash
import zstandard

LOSS, DRAW, WIN = 0, 1, 2
# Sets of cells, with one bit for each, and then the numbers that a mirror leaves alone.
Position = tuple[tuple[int, ...], tuple[int, ...]]


class Fault(Exception):
    pass


def require(holds: object, fault: str) -> None:
    if not holds:
        raise Fault(fault)


@cache
def each(cells: int) -> list[int]:
    """The cells of a set in their order, each as a set of one."""
    return [1 << index for index in range(cells.bit_length()) if cells >> index & 1]


class Pyramid:
    def __init__(self, rules: dict[str, str]) -> None:
        size, square = int(rules["size"]), {"square": True, "triangle": False}[rules["board"]]
        require(1 <= size <= 8, "the size is out of range")
        places = [(level, row, column) for level in range(size) for row in range(size - level)
                  for column in range(size - level if square else row + 1)]
        at = {place: 1 << index for index, place in enumerate(places)}
        self.count, self.top = len(places), at[places[-1]]
        self.climb = size if rules["raise"] == "any" else int(rules["raise"])
        self.level = {cell: place[0] for place, cell in at.items()}
        below = [(0, 0), (1, 0), (1, 1)] + ([(0, 1)] if square else [])
        self.under = {cell: sum(at.get((level - 1, row + r, column + c), 0) for r, c in below)
                      for (level, row, column), cell in at.items()}
        self.flanks = {cell: [at[level, row - r, column - c] | at[level, row + r, column + c]
                              for r, c in [(0, 1), (1, 0)] + ([] if square else [(1, 1)])
                              if (level, row - r, column - c) in at
                              and (level, row + r, column + c) in at]
                       for (level, row, column), cell in at.items()}
        self.mirrors = {}
        for (level, row, column), cell in at.items():
            last = size - level - 1
            to_the_sides = last - row, column, row - column
            images = ([(r, c) for a, b in ((row, column), (column, row))
                       for r in (a, last - a) for c in (b, last - b)] if square else
                      [(last - a, b) for a, b, _ in permutations(to_the_sides)])
            self.mirrors[cell] = [at[level, r, c] for r, c in images]

    @cache
    def images(self, cells: int) -> list[int]:
        return [sum(self.mirrors[cell][mirror] for cell in each(cells))
                for mirror in range(len(self.mirrors[1]))]

    @cache
    def free(self, filled: int) -> int:
        return sum(cell for cell in each(filled)
                   if not any(self.under[other] & cell for other in each(filled)))

    @cache
    def open(self, filled: int) -> int:
        return sum(cell for cell, under in self.under.items()
                   if not cell & filled and not under & ~filled)

    @cache
    def beneath(self, cell: int) -> int:
        return reduce(or_, map(self.beneath, each(self.under[cell])), self.under[cell])

    def can_climb(self, start: int, end: int) -> bool:
        levels = self.level[end] - self.level[start]
        return 0 < levels <= self.climb and not self.beneath(end) & start

    def cells(self, board: str, signs: str) -> int:
        board = board.replace("/", "")
        require(len(board) == self.count, "a position does not fit the board")
        return sum(1 << index for index, sign in enumerate(board) if sign in signs)


class Fourmi(Pyramid):
    options = "take", "play"

    def __init__(self, rules: dict[str, str]) -> None:
        super().__init__(rules)
        self.take, self.empty = int(rules["take"]), {"misere": WIN, "normal": LOSS}[rules["play"]]

    def parse(self, text: str) -> Position:
        return (self.cells(text, "o"),), ()

    def result(self, position: Position) -> Optional[int]:
        return None if position[0][0] else self.empty

    def successors(self, position: Position) -> Iterator[Position]:
        filled = position[0][0]
        free = each(self.free(filled))
        for cell in free:
            later = [one for one in free if one > cell and self.level[one] == self.level[cell]]
            for more in sorted(c for n in range(self.take) for c in combinations(later, n)):
                yield (filled - cell - sum(more),), ()
            for end in each(self.open(filled)):
                if self.can_climb(cell, end):
                    yield (filled - cell + end,), ()


class Coucou(Pyramid):
    """A position is the mover's pieces, the other's and those that have served; then reserves."""

    options = "pieces", "nest", "capture", "exhausted"

    def __init__(self, rules: dict[str, str]) -> None:
        super().__init__(rules)
        self.nest = rules["nest"]
        require(self.nest in ("off", "take-back", "tempo"), "it has another rule for nests")
        self.returned = {"remove": 0, "return": 1, "off": None}[rules["capture"]]
        self.passes = {"pass": True, "lose": False}[rules["exhausted"]]
        self.nests = [under for under in self.under.values() if under]

    def parse(self, text: str) -> Position:
        board, mover, *reserves = text.split()
        order = {"w": 1, "b": -1}[mover]
        sides = (self.cells(board, "wW"), self.cells(board, "bB"))[::order]
        return (*sides, self.cells(board, "WB")), tuple(map(int, reserves))[::order]

    def result(self, position: Position) -> Optional[int]:
        (own, other, _), (mine, theirs) = position
        if (own | other) & self.top:
            return LOSS
        if self.passes:
            return None if mine or theirs else DRAW
        return None if any(self.real_moves(position)) else LOSS

    def successors(self, position: Position) -> Iterator[Position]:
        (own, other, served), (mine, theirs) = position
        return iter([*self.real_moves(position)] or [((other, own, served), (theirs, mine))])

    def real_moves(self, position: Position) -> Iterator[Position]:
        (own, other, served), (mine, theirs) = position
        free, room = self.free(own | other), self.open(own | other)
        for cell in each(room if mine else 0):
            yield (other, own + cell, served), (theirs, mine - 1)
        for prey in each(other & free if mine else 0):
            for pair in self.flanks[prey]:
                if self.returned is not None and pair & own and pair & room:
                    yield ((other - prey, own | pair, served & ~prey),
                           (theirs + self.returned, mine - 1))
        for nest in self.nests:
            missing = nest & ~(own & ~served)
            if self.nest == "tempo" and not missing:
                yield (other, own, served | nest), (theirs, mine)
            if self.nest == "take-back" and mine and missing & room and missing.bit_count() == 1:
                for back in each((own | missing) & self.free(own | other | missing)):
                    yield (other, (own | missing) - back, (served | nest) & ~back), (theirs, mine)
        for end in each(room):
            for cell in each(own & free):
                if self.can_climb(cell, end):
                    marks = served - cell + end if served & cell else served
                    yield (other, own - cell + end, marks), (theirs, mine)

    @cache
    def without_dead_details(self, own: int, other: int, served: int) -> tuple[int, int, int]:
        """The fact about fixed pieces. A piece that has no colour is in both sets."""
        fixed, leaving = own | other, -1
        while leaving:
            loose = 2 * self.top - 1 - fixed
            nests = {side: [nest for nest in self.nests if not nest & ~(side & ~served | loose)
                            and (self.nest == "tempo" or self.nest == "take-back" and nest & loose)]
                     for side in (own, other)}
            leaving = sum(
                cell for side in nests for cell in each(self.free(fixed) & side)
                if any(self.can_climb(cell, end) for end in each(loose))
                or any(pair & loose and not pair & fixed & side for pair in self.flanks[cell])
                or self.nest == "take-back" and set(nests[side]) - {self.under[self.top]})
            fixed -= leaving
        nesting = reduce(or_, nests[own] + nests[other], 0)
        flanking = reduce(or_, (pair for cell in each(loose) for pair in self.flanks[cell]
                                if pair & loose), 0)
        dead = fixed & ~nesting & ~flanking
        marks = (served & loose if nesting else 0) | fixed & ~nesting & flanking
        return own | dead, other | dead, marks


def numbers_in(data: bytes) -> Iterator[int]:
    require(data[:12] in (b"SOLVEPF\n\1\0\0\0", b"SOLVEPF\n\2\0\0\0"),
            "it is not a proof file of version 1 or 2")
    start, number, shift = 12, 0, 0
    while start < len(data):
        end = start + 8 + int.from_bytes(data[start + 4:start + 8], "little")
        checksum = xxhash.xxh3_64_intdigest(data[start:end]).to_bytes(8, "little")
        require(data[end:end + 8] == checksum, "a block is damaged")
        for byte in zstandard.decompress(data[start + 8:end], max_output_size=4 << 20):
            number, shift = number | (byte & 127) << shift, shift + 7
            if byte < 128:
                yield number
                number = shift = 0
        start = end + 8
    raise Fault("it is cut short")


def check_lemma(game: Fourmi | Coucou, numbers: Iterator[int], root: Position, our_turn: bool,
                goal: int, most_plies: int, claims: dict[object, int]) -> None:
    """A win's plies fall with each move, so no cycle passes for one. To hold, a cycle will do."""
    owed = [(root, our_turn, most_plies)]
    while owed:
        position, ours, plies = owed.pop()
        number, kind = divmod(next(numbers), 8)
        if kind in (2, 5, 6):
            key = goal, ours, min(zip(*map(game.images, position[0]))), position[1]
        if kind == 2:
            require(key in claims, "a step cites a position that no earlier step claims")
            require(goal == DRAW or claims[key] <= plies, "a step cites a win that is too slow")
            continue
        result = game.result(position)
        if result is not None:
            require(kind == 0, "a step plays on after the end of the game")
            require((result if ours else WIN - result) >= goal, "a game ends against the claim")
            continue
        require(kind in ((3, 5) if ours else (4, 6)), "a step does not fit its position")
        if kind >= 5:
            claimed = next(numbers)
            require(goal == DRAW or claimed <= plies, "a step claims more plies than are left")
            claims[key], plies = min(claimed, claims.get(key, claimed)), claimed
        require(goal == DRAW or plies > 0, "a game is not won within the plies claimed")
        moves = list(game.successors(position))
        require(number < len(moves) if ours else number == len(moves),
                "a step plays no legal move" if ours else "a step does not answer every move")
        for move in [moves[number]] if ours else reversed(moves):
            owed.append((move, not ours, plies - 1))


def check_with_facts(game: Coucou, numbers: Iterator[int], position: Position, ours: bool,
                     claims: dict[object, list[int]]) -> tuple[list[int], int]:
    """Returns the least reserve that we need for each count of spare pieces, and the steps."""
    def counts(at: Position, our_turn: bool) -> tuple[int, int, int]:
        empty = game.count - (at[0][0] | at[0][1]).bit_count()
        return empty, sum(at[1]) - empty, at[1][not our_turn]

    empty, spare, reserve = counts(position, ours)
    require(spare < 16 and (empty or not ours), "a game is lost, or has too many spare pieces")
    all_pieces = list(range(empty, empty + 16))
    number, kind = divmod(next(numbers), 8)
    require((kind == 0) == (not empty or spare < 0 or not position[1][ours]),
            "a step is wrong about a sure hold")
    if kind == 0:
        return all_pieces if empty else [0] * 16, 1
    key = ours, min(zip(*map(game.images, game.without_dead_details(*position[0]))))
    needs, steps = claims.get(key, all_pieces) if kind == 2 else [1] * 16, 1
    if kind != 2:
        moves = list(game.successors(position))
        require(kind == (3 if ours else 4) and number < len(moves), "a step does not fit")
        for move in [moves[number]] if ours else moves:
            later, more = check_with_facts(game, numbers, move, not ours, claims)
            _, spare_after, reserve_after = counts(move, not ours)
            later = [0] * (spare - spare_after) + later
            needs = [min(most, max(need, after + reserve - reserve_after))
                     for most, need, after in zip(all_pieces, needs, later)]
            steps += more
    require(reserve >= needs[spare], "a step needs more pieces than we have")
    if steps >= 4:
        claims[key] = [min(pair) for pair in zip(needs, claims.get(key, needs))]
    return needs, steps


def check(data: bytes) -> str:
    numbers = numbers_in(data)

    def text() -> str:
        return bytes([next(numbers) for _ in range(next(numbers))]).decode()

    name = text()
    rules = {text(): text() for _ in range(next(numbers))}
    require(name in ("fourmi", "coucou") and not next(numbers), "it is of another game")
    game: Fourmi | Coucou = Fourmi(rules) if name == "fourmi" else Coucou(rules)
    require(set(rules) == {"board", "size", "raise", *game.options}, "it has other options")
    root, value = text(), next(numbers)
    least, most, within, grounds = LOSS, WIN, "", ""
    claims_with_facts: dict[object, list[int]] = {}
    claims: dict[object, int] = {}
    while section := next(numbers):
        require(section == 2, "it has a section that is no lemma")
        start, our_turn, aim, plies = text(), bool(next(numbers)), next(numbers), next(numbers)
        goal = [WIN, DRAW, DRAW][aim]
        if aim < 2:
            check_lemma(game, numbers, game.parse(start), our_turn, goal, plies, claims)
        elif isinstance(game, Coucou) and game.returned == 0 and game.passes:
            check_with_facts(game, numbers, game.parse(start), our_turn, claims_with_facts)
            grounds = " with the manual's facts"
        else:
            raise Fault("it uses facts that these rules do not have")
        if start == root:
            least, most = (max(least, goal), most) if our_turn else (least, min(most, WIN - goal))
            within = f" within {plies} plies" if goal == WIN else within
    require(least == most == value, "its lemmas do not add up to the value that it claims")
    flags = " ".join(f"--{option} {chosen}" for option, chosen in rules.items())
    verb = ["loses", "draws", "wins"][value]
    return (f"Proved{grounds}: in {name} {flags!a}, from {root!a}, "
            f"the player to move {verb}{within}.")


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    try:
        print(check(Path(sys.argv[1]).read_bytes()))
    except (Fault, OSError, LookupError, ValueError, zstandard.ZstdError) as fault:
        sys.exit(f"Not proved: {fault if isinstance(fault, Fault) else ascii(fault)}.")
