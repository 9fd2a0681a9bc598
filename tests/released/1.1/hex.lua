-- Hex: join your two sides of the board.
-- The players take turns to put a stone on an empty cell. Black moves first, and joins the first
-- row to the last. White joins the first column to the last. There is no swap.
local size = option("size", 3, "1..11", "the cells along a side")

players("Black", "White")
local board = hex_grid(size, size)
local stones = pieces(board, "bw")
local stone = {"b", "w"}
local sides = {board.rows, board.columns}
symmetry(board, "half-turn")

function moves(me)
  for cell in stones:each(".") do
    stones[cell] = stone[me]
    move(cell)
  end
end

function result(_, you)
  if stones:connects(stone[you], sides[you][1], sides[you][size]) then return "loss", "sides joined" end
end
