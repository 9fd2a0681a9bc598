-- for some in subsets(list, most): each choice of 1 to `most` items, in the list's order.
-- The iterator has no loop, is no closure and makes no table, so that the JIT compiles it with the
-- hook. Its state is the number of a walk, and a position reuses the walks of the one before.
local clear = require("table.clear")
local faults = require("faults")
local ffi = require("ffi")
local frozen = require("frozen")

local subsets = {}

--- Walks past this many, in one position, are made afresh and then dropped.
local most_kept = 64
local walks, in_use = {}, ffi.new("struct { int32_t count; }")

local function next_subset(number)
  local walk = number <= in_use.count and walks[number] or faults.raise("this is not a walk of subsets")
  local list, some, places, size = walk.list, walk.some, walk.places, walk.size
  local last = places[size]
  if last < #list and size < walk.most then
    size = size + 1
  elseif last == #list then
    if size <= 1 then
      if number == in_use.count and number > most_kept then walks[number], in_use.count = nil, number - 1 end
      return nil
    end
    some[size], size = nil, size - 1
    last = places[size]
  end
  places[size], some[size], walk.size = last + 1, list[last + 1], size
  return some
end

function subsets.each(list, most)
  if not frozen.is_list(list) then faults.raise("subsets needs a list, not %s", faults.shown(list)) end
  if type(most) ~= "number" or most < 1 or most ~= bit.tobit(most) then
    faults.require_whole(most, 1, 1000, "the largest size of a subset")
  end
  local number = in_use.count + 1
  local walk = walks[number] or {some = {}, places = {[0] = 0}}
  -- The file has held this table, and may have left something in it.
  clear(walk.some)
  walks[number], in_use.count, walk.list, walk.most, walk.size = walk, number, list, most, 0
  return next_subset, number
end

--- Between two calls of the file's hooks.
function subsets.end_walks() in_use.count = 0 end

--- The file's own tables may hold what was walked while it loaded.
function subsets.drop_walks() walks, in_use.count = {}, 0 end

return subsets
