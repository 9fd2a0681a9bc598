-- Connect Four: drop stones to make four in a line.
-- Two players take turns to drop a stone into a column, where it falls to the lowest empty cell.
-- Four stones of one player in a row, a column or a diagonal win. A full board with no four is a
-- draw. A move is a column, counted from 1, and a position can be given as the columns played: 4453.
local columns = option("columns", 7, "1..9", "the width of the board")
local rows = option("rows", 6, "1..12", "the height of the board")

players("X", "O")
local board = grid(columns, rows)
local stones = pieces(board, "XO")
local stone = {"X", "O"}
local fours = board:lines(4)
symmetry(board, "left-right")
look.piece("X", {owner = 1, name = "stone", colour = "red"})
look.piece("O", {owner = 2, name = "stone", colour = "yellow"})
look.cells("holes")
look.numbered_columns()

function moves(me)
  for column, cells in ipairs(board.columns) do
    local lowest = stones:find(".", cells)
    if lowest then
      stones[lowest] = stone[me]
      move(tostring(column))
    end
  end
end

function result(_, you)
  if stones:has_line(stone[you], fours) then return "loss", "four in a line" end
  if not stones:any(".") then return "draw", "full board" end
end

-- The rest is only notation: it finds an order of play by taking stones back, from the top down.
local function take_back(player, dead_ends)
  if stones:all(".") then return "" end
  local heights = ""
  for _, cells in ipairs(board.columns) do heights = heights .. stones:count(".", cells) .. " " end
  if dead_ends[heights] then return nil end
  for index = #board.cells, 1, -1 do
    local cell = board.cells[index]
    local above = board:step(cell, "n")
    if stones[cell] == stone[player] and (not above or stones[above] == ".") then
      stones[cell] = "."
      local earlier = not stones:has_line(stone[player], fours) and take_back(3 - player, dead_ends)
      stones[cell] = stone[player]
      if earlier then return earlier .. board:column(cell) end
    end
  end
  dead_ends[heights] = true
end

function history(_, you)
  return take_back(you, {})
end
