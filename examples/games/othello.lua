-- Othello: turn over your opponent's discs, and end with the most.
-- Place a disc so that one or more straight runs of enemy discs lie between it and another of
-- yours, and turn those runs over. A player with no move passes. The game ends when neither can
-- move, and the score is the discs.
local size = option("size", 4, "4|6|8", "the side of the board")

players("Black", "White")
local board = grid(size, size)
local discs = pieces(board, "bw")
local disc = {"b", "w"}
local middle = size / 2
discs:fill("b", {board:at(middle, middle), board:at(middle + 1, middle + 1)})
discs:fill("w", {board:at(middle, middle + 1), board:at(middle + 1, middle)})
symmetry(board, "half-turn diagonal")
look.pair("bw", {name = "disc"})
look.cells("plain")

-- Places a disc and turns what it flanks. If that is nothing, it changes nothing and gives false.
local function place(cell, own, enemy)
  local turned = false
  for _, ray in ipairs(board:rays(cell)) do
    local run = 0
    while ray[run + 2] and discs[ray[run + 1]] == enemy do run = run + 1 end
    if run > 0 and discs[ray[run + 1]] == own then
      for step = 1, run do discs[ray[step]] = own end
      discs[cell], turned = own, true
    end
  end
  return turned
end

function moves(me, you)
  for cell in discs:each(".") do
    if place(cell, disc[me], disc[you]) then move(cell) end
  end
end

function stuck(me, you)
  for cell in discs:each(".") do
    if place(cell, disc[you], disc[me]) then
      undo()
      move("pass")
      return
    end
  end
  return "score", "neither can move"
end

function score(player)
  return discs:count(disc[player])
end
