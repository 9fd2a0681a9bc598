-- Collapsi: be the last to move, on a grid of shuffled cards whose edges wrap around.
-- Each pawn starts on a joker, J. Walk as many steps as your card shows, along rows and columns,
-- through no card twice, and not ending on the other pawn. A joker allows 1 to 4 steps. The card
-- that you left is then taken away.
local size = option("size", 4, "2..4", "the side of the grid")

players("Red", "Blue")
local board = grid(size, size)
local cards = pieces(board, "J1234")
local pawn = {marker(board, "R"), marker(board, "B")}
set_up(cards, ({[2] = "JJ/12", [3] = "JJ1/112/223", [4] = "JJ11/1122/2233/3344"})[size])
pawn[1].cell, pawn[2].cell = board:at(1, size), board:at(2, size)
shuffle(cards, pawn[1], pawn[2])
look.layer(cards, {name = "card", shape = "square", colour = "white", size = 0.9})
look.pair("RB", {name = "pawn", size = 0.4})

local steps_of = {J = {1, 4}, ["1"] = {1, 1}, ["2"] = {2, 2}, ["3"] = {3, 3}, ["4"] = {4, 4}}
local around = {}
for _, cell in ipairs(board.cells) do
  local column, row = board:column(cell), board:row(cell)
  around[cell] = {board:at(column % size + 1, row), board:at((column - 2) % size + 1, row),
                  board:at(column, row % size + 1), board:at(column, (row - 2) % size + 1)}
end

local function walk(cell, steps, allowed, passed, ends)
  if steps >= allowed[1] then ends[cell] = true end
  if steps == allowed[2] then return end
  passed[cell] = true
  for _, further in ipairs(around[cell]) do
    if not passed[further] and cards[further] ~= "." then walk(further, steps + 1, allowed, passed, ends) end
  end
  passed[cell] = false
end

function moves(me, you)
  local from, ends = pawn[me].cell, {}
  walk(from, 0, steps_of[cards[from]], {}, ends)
  for _, to in ipairs(board.cells) do
    if ends[to] and to ~= pawn[you].cell then
      cards[from], pawn[me].cell = ".", to
      move(to)
    end
  end
end

function stuck() return "loss", "no move is left" end
