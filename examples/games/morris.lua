-- Three Men's Morris: place your men, then slide them into a line.
-- Each side first places its men, one a turn (b2). After that, a turn slides one man along a line
-- to the next point, if it is empty (b2-c3). Three on a line wins. A player who cannot move loses.
local men_each = option("men", 3, "1..4", "the men that each side has")

players("White", "Black")
local board = graph([[
  a3--b3--c3
  | \ | / |
  a2--b2--c2
  | / | \ |
  a1--b1--c1
]], {"a1 b1 c1", "a2 b2 c2", "a3 b3 c3", "a1 a2 a3", "b1 b2 b3", "c1 c2 c3", "a1 b2 c3", "a3 b2 c1"})
local men = pieces(board, "wb")
local man = {"w", "b"}
symmetry(board, "all")
look.pair("wb", {name = "man"})
look.hand(men_each, "wb")

function moves(me)
  if men:count(man[me]) < men_each then
    for cell in men:each(".") do
      men[cell] = man[me]
      move(cell)
    end
    return
  end
  for from in men:each(man[me]) do
    for to in men:each(".", board:neighbours(from)) do
      men[from], men[to] = ".", man[me]
      move(from, "-", to)
    end
  end
end

function result(_, you)
  if men:has_line(man[you], board:lines(3)) then return "loss", "three on a line" end
end

function stuck()
  return "loss", "no move"
end
