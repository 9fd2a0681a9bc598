-- Tic-tac-toe: mark three cells in a line.
-- X and O take turns to mark an empty cell. A full board with no line is a draw.
players("X", "O")
local board = grid(3, 3)
local marks = pieces(board, "xo")
local mark = {"x", "o"}
symmetry(board, "all")

function moves(me)
  for cell in marks:each(".") do
    marks[cell] = mark[me] -- Make the move on the board...
    move(cell)             -- ...and name it. The board is then put back.
  end
end

-- The result is for the player to move. While play goes on, there is none.
function result(_, you)
  if marks:has_line(mark[you], board:lines(3)) then return "loss", "three in a line" end
  if not marks:any(".") then return "draw", "full board" end
end
