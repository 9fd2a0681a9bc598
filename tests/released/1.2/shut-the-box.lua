-- Shut the Box: shut the tiles 1 to 9 with the throws of two dice.
-- Throw, and shut any open tiles that add up to the throw. If none do, the game is over.
-- {aim|win=You win by shutting every tile.|Leave the lowest sum open that you can.}
-- {one-die|yes=Once the open tiles add up to 6 or less, you may throw one die.|Both dice are always thrown.}
local one_die = option("one-die", "no", "no|yes", "whether one die may be thrown at the end") == "yes"
local aim = option("aim", "win", "win|sum", "to shut every tile, or to leave the lowest sum")

players("You")
play_for(aim == "win" and "win" or "lowest score")
local board = grid(9, 1)
local tiles = numbers(board, 0, 9) -- A tile that is shut shows 0.
for number, cell in ipairs(board.cells) do tiles[cell] = number end
local one, two = dice(1, 6), dice(2, 6)
any_order("+")
look.layer(tiles, {name = "an open tile", shape = "square", colour = "beige", size = 0.86, blank = 0})
look.numbered_columns()
look.cells("plain")

local function shut_tiles(thrown)
  local open = {}
  for _, cell in ipairs(board.cells) do
    if tiles[cell] > 0 then table.insert(open, tiles[cell]) end
  end
  for some in subsets(open, 4) do -- Five tiles add up to more than any throw.
    local sum = 0
    for _, number in ipairs(some) do sum = sum + number end
    if sum == thrown then
      for _, number in ipairs(some) do tiles[board.cells[number]] = 0 end
      move(table.concat(some, "+"))
    end
  end
end

function moves()
  local may_choose = one_die and tiles:sum() <= 6
  for thrown in throw(two, may_choose and "two") do shut_tiles(thrown) end
  if may_choose then
    for thrown in throw(one, "one") do shut_tiles(thrown) end
  end
end

function stuck() return "loss" end

function result()
  if tiles:sum() == 0 then return "win", "the box is shut" end
end

function score() return tiles:sum() end
