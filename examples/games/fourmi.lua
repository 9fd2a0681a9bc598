-- Fourmi: take a pyramid apart; whoever takes the last piece {play|misere=loses|wins}.
-- The pyramid starts full, and a piece is free when nothing rests on it. On your turn, take one
-- free piece (2a1){take|1=|, or up to {take} of one level (2a1+2b2)}.
-- {raise|0=|Or raise a free piece to an empty cell whose supports are then all there (1a1-2c3),}
-- {raise|0=|any=at any height.|1=one level up.|at most {raise} levels up.}
local base = option("board", "square", "square|triangle", "the shape of the pyramid's base")
local size = option("size", 4, "1..8", "the side of the base")
local take = option("take", 2, "1..36", "the most pieces taken in a turn, all of one level")
local raise = option("raise", 2, "0..7|any", "the most levels that a raised piece may climb")
local play = option("play", "misere", "misere|normal", "taking the last piece loses (misere) or wins (normal)")
local climb = raise == "any" and size or raise

impartial() -- Both players have the same moves, so a position does not say whose turn it is.
local board = pyramid(base, size)
local stack = pieces(board, "o")
stack:fill("o")
symmetry(board, "all")
any_order("+")
look.piece("o", {name = "piece", colour = "brown"})

function moves()
  for level, cells in ipairs(board.levels) do
    local free = {}
    for cell in stack:each("o", cells) do
      if stack:is_free(cell) then free[#free + 1] = cell end
    end
    for taken in subsets(free, take) do
      stack:fill(".", taken)
      move(taken)
    end
    for higher = level + 1, math.min(level + climb, size) do
      for to in stack:each(".", board.levels[higher]) do
        if stack:is_open(to) then
          for _, from in ipairs(free) do
            stack[from] = "."
            if stack:is_open(to) then
              stack[to] = "o"
              move(from, "-", to)
            else
              undo() -- The piece was one of the supports.
            end
          end
        end
      end
    end
  end
end

function result()
  if stack:all(".") then return play == "misere" and "win" or "loss", "last piece taken" end
end

function illegal()
  return stack:floating()
end
