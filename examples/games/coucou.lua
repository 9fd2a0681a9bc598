-- Coucou: build a pyramid, and be the one to place its top piece.
-- A cell is open if it is empty and fully supported, and a piece is free if nothing rests on it.
-- A nest is all the supports of one cell, all yours, none of which has served. A turn is one of:
--
--   1a1          Place a piece from your reserve on an open cell.
--   1b2@2a1:1a1  Under --nest take-back, place the piece that completes a nest. Its pieces have now
--                served (they are written as capitals), and a free piece of yours returns.
--   @2a1         Under --nest tempo, mark a nest that stands as served, and place nothing.
--   1a3x1a2      Place a piece so that a free enemy piece lies between it and another of yours, in
--                a straight line on one level, and capture that piece.
--   1a1-2b2      Raise a free piece of yours to a higher open cell that it does not support.
local base = option("board", "square", "square|triangle", "the shape of the pyramid's base")
local size = option("size", 4, "1..8", "the side of the base")
local owned = option("pieces", 20, "1..200", "the pieces that each side owns")
local nest = option("nest", "take-back", "take-back|tempo|off",
                    "what a nest earns: a piece back, or a turn that places nothing")
local capture = option("capture", "remove", "remove|return|off",
                       "where a captured piece goes: out of the game, or to its reserve")
local raise = option("raise", 2, "0..7|any", "the most levels that a raised piece may climb")
local exhausted = option("exhausted", "pass", "pass|lose", "what a player with no move does")
local climb = raise == "any" and size or raise

players("White", "Black")
local board = pyramid(base, size)
local stack = pieces(board, "wbWB")
local reserve = counters("reserves", 0, owned)
reserve[1], reserve[2] = owned, owned
symmetry(board, "all")
look.pair("wb", {name = "piece"})
look.pair("WB", {name = "piece that has served", text = "•"})
look.prompt("@", "the cell above the nest that you complete")
look.prompt(":", "a free piece of yours to take back")
local fresh, served, owner = {"w", "b"}, {"W", "B"}, {w = 1, W = 1, b = 2, B = 2}

local function place(me, cell)
  stack[cell], reserve[me] = fresh[me], reserve[me] - 1
end

local function captures(me, you, cell)
  for _, ray in ipairs(board:rays(cell, "orthogonal")) do
    local victim, beyond = ray[1], ray[2]
    if beyond and owner[stack[victim]] == you and owner[stack[beyond]] == me and stack:is_free(victim) then
      place(me, cell)
      stack[victim] = "."
      if capture == "return" then reserve[you] = reserve[you] + 1 end
      move(cell, "x", victim)
    end
  end
end

local function take_backs(me, cell)
  for _, over in ipairs(board:above(cell)) do
    local supports = board:below(over)
    if stack:count(fresh[me], supports) == #supports - 1 then
      for _, back in ipairs(board.cells) do
        place(me, cell)
        stack:fill(served[me], supports)
        if owner[stack[back]] == me and stack:is_free(back) then
          stack[back], reserve[me] = ".", reserve[me] + 1
          move(cell, "@", over, ":", back)
        else
          undo()
        end
      end
    end
  end
end

local function raises(me, to)
  for level = math.max(1, board:level(to) - climb), board:level(to) - 1 do
    for _, from in ipairs(board.levels[level]) do
      if owner[stack[from]] == me and stack:is_free(from) then
        local piece = stack[from]
        stack[from] = "."
        if stack:is_open(to) then
          stack[to] = piece
          move(from, "-", to)
        else
          undo() -- The piece was one of the supports.
        end
      end
    end
  end
end

function moves(me, you)
  for cell in stack:each(".") do
    if stack:is_open(cell) then
      if reserve[me] > 0 then
        place(me, cell)
        move(cell)
        if capture ~= "off" then captures(me, you, cell) end
        if nest == "take-back" then take_backs(me, cell) end
      end
      raises(me, cell)
    end
  end
  if nest ~= "tempo" then return end
  for _, over in ipairs(board.cells) do
    if board:level(over) > 1 and stack:all(fresh[me], board:below(over)) then
      stack:fill(served[me], board:below(over))
      move("@", over)
    end
  end
end

function result()
  if stack[board.top] ~= "." then return "loss", "top piece" end
  if exhausted == "pass" and reserve[1] + reserve[2] == 0 then return "draw", "empty reserves" end
end

function stuck()
  if exhausted == "lose" then return "loss", "no legal move" end
  move("pass")
end

function illegal(me)
  if owner[stack[board.top]] == me then return "the player who placed the top is to move again" end
  for player = 1, 2 do
    if stack:count(fresh[player]) + stack:count(served[player]) + reserve[player] > owned then
      return "a side has more pieces than it owns (see --pieces)"
    end
  end
  return stack:floating()
end
