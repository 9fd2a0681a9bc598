-- Dots and Boxes: close more boxes than your opponent.
-- Draw a line between two neighbouring dots (a1b1). Closing a box scores it, and you must then draw
-- another line. The game ends when every line is drawn.
local rows = option("rows", 2, "1..6", "the rows of boxes")
local columns = option("columns", 2, "1..6", "the columns of boxes")

local board = edges(columns, rows)
local lines = pieces(board, "#")
local boxes = counters("boxes", 0, rows * columns)
symmetry(board, "all")
seen_from_mover("") -- Both players have the same moves, so half the positions need no solving.
look.boxes()

function moves(me)
  for line in lines:each(".") do
    lines[line] = "#"
    local beside, closed = board:boxes_beside(line), 0
    if lines:all("#", beside[1]) then closed = closed + 1 end
    if beside[2] and lines:all("#", beside[2]) then closed = closed + 1 end
    boxes[me] = boxes[me] + closed
    if closed > 0 then move_again(line) else move(line) end
  end
end

function result()
  if lines:all("#") then return "score", "every line drawn" end
end

function score(player)
  return boxes[player]
end

function lead(me, you)
  return 100 * (boxes[me] - boxes[you])
end

function illegal()
  local closed = 0
  for _, box in ipairs(board.boxes) do
    if lines:all("#", box) then closed = closed + 1 end
  end
  if boxes[1] + boxes[2] ~= closed then return "the scores should add up to the closed boxes" end
end
