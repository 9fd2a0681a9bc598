-- Snakes and Ladders: be the first to square 100.
-- Start off the board, throw a die and go that far. A throw that would pass 100 is lost. The foot of
-- a ladder takes you up, and the head of a snake takes you down. Alone, you count your turns.
local count = option("players", 2, "1..2", "the number of players")
if count == 1 then
  players("You")
  play_for("fewest turns")
else
  players("Red", "Blue")
  seen_from_mover("")
end
local square = counters("square", 0, 100)
local die = dice(1, 6)
local ladders = {[1] = 38, [4] = 14, [9] = 31, [21] = 42, [28] = 84, [36] = 44, [51] = 67, [71] = 91, [80] = 100}
local snakes = {[16] = 6, [47] = 26, [49] = 11, [56] = 53, [62] = 19, [64] = 60, [87] = 24, [93] = 73, [95] = 75,
                [98] = 78}

-- The board is only for show. Its rows run to and fro.
local board, track = grid(10, 10), {}
for row = 1, 10 do
  for step = 1, 10 do table.insert(track, board:at(row % 2 == 1 and step or 11 - step, row)) end
end
look.track(square, track)
for foot, top in pairs(ladders) do look.arrow(track[foot], track[top], {name = "ladder", colour = "brown"}) end
for head, tail in pairs(snakes) do look.arrow(track[head], track[tail], {name = "snake", colour = "green"}) end

function moves(me)
  for pips in throw(die) do
    local to = square[me] + pips
    if to <= 100 then square[me] = ladders[to] or snakes[to] or to end
    move(to > 100 and "stay" or ladders[to] and "ladder" or snakes[to] and "snake" or "walk")
  end
end

function result(me, you)
  if square[me] == 100 then return "win" end
  if you and square[you] == 100 then return "loss" end
end
