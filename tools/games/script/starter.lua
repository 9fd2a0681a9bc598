-- Three in a row: place your stones, and be the first with a line.
-- The players take turns to put a stone on an empty cell. Whoever makes a straight line of stones
-- wins. A full board with no line is a draw.

-- The comment above is the game's title, summary and rules. Now change anything below.

-- Each option becomes a flag, here --columns, --rows and --length: name, default, values and help.
local columns = option("columns", 4, "2..8", "the width of the board")
local rows = option("rows", 3, "2..8", "the height of the board")
local length = option("length", 3, "2..5", "the stones in a winning line")

players("Black", "White")

-- The board. Others are hex_grid(columns, rows), hexagon(side), pyramid("square", size),
-- edges(columns, rows) and graph(picture, lines).
local board = grid(columns, rows)

-- The position. Each cell holds "." or one of these pieces, and starts as ".". There are also
-- numbers(board, least, most), marker(board, "K"), counter("name", least, most) and counters, which
-- has one for each player. Nothing else may change during play.
local stones = pieces(board, "bw")
local stone = {"b", "w"} -- By player.

-- Optional. The solver checks it, and names a position where it does not hold.
symmetry(board, "all")

-- Lists the moves. `me` is the player to move and `you` the other: 1 and 2, or 2 and 1.
-- Make each move on the position and then call move(name), which puts the position back.
-- move_again(name) gives the same player another turn.
function moves(me, you)
  for cell in stones:each(".") do
    stones[cell] = stone[me]
    move(cell)
  end
end

-- Returns "win", "loss" or "draw" for the player to move, with a reason if you like. While play
-- goes on, it returns nothing. Where a player can be left with no move, add function stuck(me, you),
-- which returns a result or calls move("pass").
function result(me, you)
  if stones:has_line(stone[you], board:lines(length)) then return "loss", "a line" end
  if not stones:any(".") then return "draw", "full board" end
end
