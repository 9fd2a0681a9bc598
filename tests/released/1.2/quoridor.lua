-- Quoridor: race your pawn to the far row, and wall your opponent in.
-- Step your pawn one square (c2). It jumps a pawn that it faces, or goes round it if a wall or the
-- edge is behind. Or place a wall two squares long: b2h runs east along the top of b2, and b2v runs
-- north along its right. Walls may not overlap or cross, nor cut a pawn off from its goal.
local size = option("size", 5, "3..9", "the side of the board")
local stock = option("walls", 2, "0..10", "the walls that each side has")

players("South", "North")
local board = grid(size, size)
local fences = walls(board, 2)
local pawns = {marker(board, "S"), marker(board, "N")}
local left = counters("walls left", 0, stock)
local goals = {board.rows[size], board.rows[1]}
local middle = math.floor((size + 1) / 2)
left[1], left[2] = stock, stock
pawns[1].cell, pawns[2].cell = board:at(middle, 1), board:at(middle, size)
symmetry(board, "left-right")

look.piece("S", {owner = 1, name = "pawn", colour = "red", size = 0.62})
look.piece("N", {owner = 2, name = "pawn", colour = "blue", size = 0.62})
look.goal(1, goals[1])
look.goal(2, goals[2])
look.cells("plain")

local sideways = {n = {"e", "w"}, e = {"n", "s"}, s = {"e", "w"}, w = {"n", "s"}}

local function steps_to_go(player) return fences:distance(pawns[player].cell, goals[player]) end

local function go(me, to)
  if not to then return false end
  pawns[me].cell = to
  move(to)
  return true
end

function moves(me, you)
  for direction, sides in pairs(sideways) do
    local to = fences:step(pawns[me].cell, direction)
    if to ~= pawns[you].cell then
      go(me, to)
    elseif not go(me, fences:step(to, direction)) then
      for _, side in ipairs(sides) do go(me, fences:step(to, side)) end
    end
  end
  for _, place in ipairs(fences.places) do
    if left[me] > 0 and fences:fits(place) then
      fences:put(place)
      left[me] = left[me] - 1
      if steps_to_go(me) and steps_to_go(you) then move(fences:name(place)) else undo() end
    end
  end
end

function result(_, you)
  if board:row(pawns[you].cell) == board:row(goals[you][1]) then return "loss", "far row reached" end
end

function stuck() move("pass") end

function lead(me, you) return 10 * (steps_to_go(you) - steps_to_go(me)) + 5 * (left[me] - left[you]) end

function illegal()
  if not (pawns[1].cell and pawns[2].cell) or pawns[1].cell == pawns[2].cell then return "each pawn needs a square" end
  if not (steps_to_go(1) and steps_to_go(2)) then return "a pawn is cut off from its goal" end
end
