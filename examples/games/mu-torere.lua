-- Mu Torere: block your opponent on a star of eight points.
-- Move a piece to the empty point, if that is joined to its own (4-c). A piece may enter the centre
-- only from beside an enemy piece. A player who cannot move loses.
players("White", "Black")
local board = graph([[
  8---1---2
  | \ | / |
  7---c---3
  | / | \ |
  6---5---4
]], {"1 2 3 4 5 6 7 8 1", "1 c 5", "2 c 6", "3 c 7", "4 c 8"})
local centre = board:cell("c")
local stones = pieces(board, "wb")
local stone = {"w", "b"}
stones:fill("w", board:list("1 2 3 4"))
stones:fill("b", board:list("5 6 7 8"))
look.pair("wb", {name = "piece"})

function moves(me, you)
  local to = stones:find(".")
  for from in stones:each(stone[me], board:neighbours(to)) do
    if to ~= centre or stones:any(stone[you], board:neighbours(from)) then
      stones[from], stones[to] = ".", stone[me]
      move(from, "-", to)
    end
  end
end

function stuck()
  return "loss", "no move"
end

function illegal()
  if stones:count("w") ~= 4 or stones:count("b") ~= 4 then return "each side has four pieces" end
end
