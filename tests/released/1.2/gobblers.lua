-- Gobblet Gobblers: make three in a row, with big pieces that swallow small ones.
-- Put a small, medium or large piece from your hand (Sb2, Mb2, Lb2), or move one of yours that shows
-- (b2-c3), onto an empty square or a smaller piece. Three that show in a row win. If your move
-- uncovers a row of your opponent's, you lose.
local sizes = option("sizes", 3, "1..3", "the sizes of piece")
local copies = option("copies", 2, "1..3", "the pieces of each size that each side has")

players("Orange", "Blue")
local board = grid(3, 3)
local letters = {("SML"):sub(1, sizes), ("sml"):sub(1, sizes)}
local piles = stacks(board, letters[1] .. letters[2], sizes)
symmetry(board, "all")

local own, size_of, owner = {{"S", "M", "L"}, {"s", "m", "l"}}, {["."] = 0}, {}
for size = 1, sizes do
  local pair = own[1][size] .. own[2][size]
  for player = 1, 2 do size_of[own[player][size]], owner[own[player][size]] = size, player end
  look.pair(pair, {name = ({"small", "medium", "large"})[size] .. " piece", size = 0.2 + 0.22 * size})
  look.hand(copies, pair, own[1][size])
end
look.prompt("", "where it goes")

function moves(me)
  for _, to in ipairs(board.cells) do
    local covered = size_of[piles:top(to)]
    for size = covered + 1, sizes do
      if piles:count(own[me][size]) < copies then
        piles:push(to, own[me][size])
        move(own[1][size], to)
      end
    end
    for _, from in ipairs(board.cells) do
      if owner[piles:top(from)] == me and size_of[piles:top(from)] > covered then
        piles:push(to, piles:pop(from))
        move(from, "-", to)
      end
    end
  end
end

function result(me, you)
  if piles:has_line(letters[me], board:lines(3)) then return "win", "a row was uncovered" end
  if piles:has_line(letters[you], board:lines(3)) then return "loss", "three in a row" end
end

function stuck() return "draw", "no move" end

function illegal()
  for _, cell in ipairs(board.cells) do
    for level = 2, piles:height(cell) do
      if size_of[piles:at(cell, level)] <= size_of[piles:at(cell, level - 1)] then return "a piece is too small" end
    end
  end
  for piece in pairs(owner) do
    if piles:count(piece) > copies then return "a side has more pieces than it owns" end
  end
end
