-- Fox and Hounds: the fox tries to slip past a line of hounds.
-- Play is on the dark squares. The fox moves first, and steps diagonally any way. A hound steps
-- diagonally towards the first rank. Nothing is captured, and a player who cannot move loses. The
-- fox has escaped once no hound can ever reach its square, nor one of the squares next to it.
local size = option("size", 8, "4|6|8|10", "the side of the board")

players("Fox", "Hounds")
local FOX = 1
local board = grid(size, size, function(column, row) return (column + row) % 2 == 0 end)
local hounds = pieces(board, "h")
local fox = marker(board, "F")
hounds:fill("h", board.rows[size])
fox.cell = board:cell(size <= 6 and "c1" or "e1")
look.piece("F", {name = "fox", colour = "orange", shape = "triangle"})
look.piece("h", {name = "hound", colour = "black"})

-- For each square, those from which a hound could walk to it.
local within_reach = {}
for _, square in ipairs(board.cells) do
  within_reach[square] = {}
  for _, from in ipairs(board.cells) do
    if math.abs(board:column(from) - board:column(square)) <= board:row(from) - board:row(square) then
      table.insert(within_reach[square], from)
    end
  end
end

function moves(me)
  local fox_square = fox.cell
  if me == FOX then
    for to in hounds:each(".", board:neighbours(fox_square, "diagonal")) do
      fox.cell = to
      move(fox_square, "-", to)
    end
    return
  end
  for from in hounds:each("h") do
    for to in hounds:each(".", board:neighbours(from, "sw se")) do
      if to ~= fox_square then
        hounds[from], hounds[to] = ".", "h"
        move(from, "-", to)
      end
    end
  end
end

function result(me)
  if hounds:any("h", within_reach[fox.cell]) then return end
  for _, square in ipairs(board:neighbours(fox.cell, "diagonal")) do
    if not hounds:any("h", within_reach[square]) then return me == FOX and "win" or "loss", "escape" end
  end
end

function stuck()
  return "loss", "no move"
end

function illegal()
  if not fox.cell or hounds[fox.cell] == "h" then return "the fox needs a square of its own" end
end
