-- Peg solitaire: jump pegs on a triangle until one is left.
-- A peg jumps along a line over its neighbour into an empty hole, and the neighbour is taken away.
-- The game starts with one empty hole, at a1.
local side = option("side", 5, "4..6", "the holes along each side")

players("You")
local board = hex_grid(side, side, function(column, row) return column + row <= side + 1 end)
local pegs = pieces(board, "o")
pegs:fill("o")
pegs[board:cell("a1")] = "."
look.cells("holes")
look.piece("o", {name = "peg", colour = "red", size = 0.7})

function moves()
  for from in pegs:each("o") do
    for _, ray in ipairs(board:rays(from)) do
      local over, to = ray[1], ray[2]
      if to and pegs[over] == "o" and pegs[to] == "." then
        pegs[from], pegs[over], pegs[to] = ".", ".", "o"
        move(from, "-", to)
      end
    end
  end
end

function stuck() return "loss", "no peg can jump" end

function result()
  if pegs:count("o") == 1 then return "win", "one peg is left" end
end
