-- Kalah: sow seeds round the board, and store the most.
-- South owns row 1 and North row 2. Take the seeds of one of your holes (b1), and sow them one by
-- one anticlockwise, into your store too but past your opponent's. Ending in your store gives
-- another turn. Ending in an empty hole of yours puts that seed and those opposite in your
-- store{capture|seeds=, if there are any opposite}.
-- When either side's holes are empty, each player stores what is left on that player's side.
local size = option("holes", 4, "1..8", "the holes on each side")
local seeds = option("seeds", 3, "1..12", "the seeds in each hole at the start")
local capture = option("capture", "empty", "empty|seeds",
                       "whether a capture is also made opposite an empty hole, or only opposite seeds")

players("South", "North")
local board = grid(size, 2)
local holes = numbers(board, 0, 2 * size * seeds)
local store = counters("store", 0, 2 * size * seeds)
holes:fill(seeds)
seen_from_mover("", "half-turn") -- In the hooks, row 1 is always the mover's.
look.cells("holes")
look.layer(holes, {name = "the seeds in a hole"})
look.stores(store, "right", "left")
look.note("← sowing ←", "above")
look.note("→ sowing →", "below")
local own, other = board.rows[1], board.rows[2]

-- The mover's way round the board: row 1, the store, and back along row 2.
local STORE = size + 1
local track = {}
for column = 1, size do
  track[column], track[2 * STORE - column] = own[column], other[column]
end

function moves(me)
  for start, from in ipairs(own) do
    local in_hand, place = holes[from], start
    if in_hand > 0 then
      holes[from] = 0
      for _ = 1, in_hand do
        place = place % (2 * size + 1) + 1
        if place == STORE then
          store[me] = store[me] + 1
        else
          holes[track[place]] = holes[track[place]] + 1
        end
      end
      if place < STORE and holes[own[place]] == 1 and (capture == "empty" or holes[other[place]] > 0) then
        store[me] = store[me] + 1 + holes[other[place]]
        holes[own[place]], holes[other[place]] = 0, 0
      end
      if place == STORE then move_again(from) else move(from) end
    end
  end
end

function result()
  if holes:sum(own) == 0 or holes:sum(other) == 0 then return "score", "an empty side" end
end

function score(player)
  return store[player] + holes:sum(board.rows[player])
end

function lead(me, you)
  return 50 * (store[me] - store[you])
end

function illegal()
  if holes:sum() + store[1] + store[2] > 2 * size * seeds then return "there are too many seeds" end
end
