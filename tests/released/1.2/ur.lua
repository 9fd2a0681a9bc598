-- The Royal Game of Ur: race {pieces} pieces along a path of 14 squares, by Finkel's rules.
-- Throw four two-sided dice, for 0 to 4, and enter or advance one piece by that much if you can.
-- Light's path runs d1 to a1, a2 to h2, h1 and g1, and Dark's the same way through row 3. Landing
-- on an enemy sends it home, but a piece on d2 is safe. The rosettes a1, a3, d2, g1 and g3 give
-- another throw. A piece needs the exact throw to bear off, and the first with all pieces off wins.
local count = option("pieces", 3, "1..7", "the pieces of each player")

players("Light", "Dark")
local board = grid(8, 3, function(column, row) return row == 2 or column < 5 or column > 6 end)
local stones = pieces(board, "xo")
local home = counters("home", 0, count)
home[1], home[2] = count, count
seen_from_mover("xo", "top-bottom") -- In the hooks, the mover has the x pieces and row 1.
look.pair("xo", {name = "piece"})
look.hand(home, "xo", "in")
look.mark(board:list("a1 a3 d2 g1 g3"), {name = "rosette", colour = "orange", text = "✿"})
look.cells("plain")

local path = board:list("d1 c1 b1 a1 a2 b2 c2 d2 e2 f2 g2 h2 h1 g1")
local is_rosette = {[4] = true, [8] = true, [14] = true}
local SAFE, OFF = 8, 15
local tetrahedra = dice(4, {0, 1})

-- Step 0 is at home.
local function advance(from, to, me, you)
  local cell = path[to]
  if to > OFF or cell and (stones[cell] == "x" or to == SAFE and stones[cell] == "o") then return end
  if from == 0 then home[me] = home[me] - 1 else stones[path[from]] = "." end
  if to == OFF then return move(path[from], "-off") end
  if stones[cell] == "o" then home[you] = home[you] + 1 end
  stones[cell] = "x"
  if is_rosette[to] then move_again(path[from] or "in", "-", cell) else move(path[from] or "in", "-", cell) end
end

function moves(me, you)
  for steps in throw(tetrahedra) do
    if steps > 0 then
      if home[me] > 0 then advance(0, steps, me, you) end
      for from, cell in ipairs(path) do
        if stones[cell] == "x" then advance(from, from + steps, me, you) end
      end
    end
  end
end

function stuck() move("pass") end

function result(_, you)
  if home[you] == 0 and not stones:any("o") then return "loss", "all pieces are off" end
end

function illegal(me, you)
  if home[me] + stones:count("x") > count or home[you] + stones:count("o") > count then return "too many pieces" end
end
