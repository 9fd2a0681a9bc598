-- Hex: join your two sides of the board.
-- The players take turns to put a stone on an empty cell. Black moves first, and joins the first
-- row to the last. White joins the first column to the last. {swap|no=There is no swap.|}
-- {swap|no=|In place of a first move, White may swap: the stone turns white, and is mirrored.}
local size = option("size", 3, "1..11", "the cells along a side")
local swap = option("swap", "no", "no|yes", "whether White may take over Black's first move")

players("Black", "White")
local board = hex_grid(size, size)
local stones = pieces(board, "bw")
local stone = {"b", "w"}
local sides = {board.rows, board.columns}
symmetry(board, "half-turn")
if swap == "yes" then swap_rule("bw", "diagonal") end
look.pair("bw", {name = "stone", size = 0.74})
for player, lines in ipairs(sides) do
  look.side(player, lines[1])
  look.side(player, lines[size])
end

function moves(me)
  for cell in stones:each(".") do
    stones[cell] = stone[me]
    move(cell)
  end
end

function result(_, you)
  if stones:connects(stone[you], sides[you][1], sides[you][size]) then return "loss", "sides joined" end
end
