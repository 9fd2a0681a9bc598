"""Dobutsu shogi, written from its rules alone. Player 1 moves north, and player -1 south."""

STRAIGHT = [(0, 1), (0, -1), (1, 0), (-1, 0)]
DIAGONAL = [(1, 1), (1, -1), (-1, 1), (-1, -1)]
STEPS = {"lion": STRAIGHT + DIAGONAL, "giraffe": STRAIGHT, "elephant": DIAGONAL,
         "chick": [(0, 1)], "hen": STRAIGHT + [(1, 1), (-1, 1)]}
SQUARES = [(column, row) for column in range(3) for row in range(4)]
LAST_ROW = {1: 3, -1: 0}
START = {(0, 0): (1, "elephant"), (1, 0): (1, "lion"), (2, 0): (1, "giraffe"), (1, 1): (1, "chick"),
         (2, 3): (-1, "elephant"), (1, 3): (-1, "lion"), (0, 3): (-1, "giraffe"),
         (1, 2): (-1, "chick")}


def steps(board, player):
    for (column, row), (owner, animal) in board.items():
        for right, ahead in STEPS[animal] if owner == player else ():
            target = (column + right, row + ahead * player)
            if target in SQUARES and board.get(target, (0,))[0] != player:
                yield (column, row), target


def successors(board, hands, player):
    lion = next(square for square, piece in board.items() if piece == (-player, "lion"))
    if lion[1] == LAST_ROW[-player] or any(target == lion for _, target in steps(board, player)):
        return
    for source, target in steps(board, player):
        after = dict(board)
        _, animal = after.pop(source)
        taken = [(player, board[target][1].replace("hen", "chick"))] if target in board else []
        promotes = animal == "chick" and target[1] == LAST_ROW[player]
        yield after | {target: (player, "hen" if promotes else animal)}, hands + taken
    for piece in {piece for piece in hands if piece[0] == player}:
        rest = list(hands)
        rest.remove(piece)
        yield from ((board | {square: piece}, rest) for square in SQUARES if square not in board)


def perft(depth):
    counts, level, player = [], [(START, [])], 1
    for _ in range(depth):
        level = [after for position in level for after in successors(*position, player)]
        counts.append(len(level))
        player = -player
    return counts
