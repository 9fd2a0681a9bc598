-- for some in subsets(list, most): each choice of 1 to `most` items, in the list's order.
-- The iterator has no loop and is no closure, so that the JIT compiles it with the hook.
local faults = require("faults")
local frozen = require("frozen")

local function next_subset(state)
  local list, some, places, size = state.list, state.some, state.places, state.size
  local last = places[size]
  if last < #list and size < state.most then
    size = size + 1
  elseif last == #list then
    if size <= 1 then return nil end
    some[size], size = nil, size - 1
    last = places[size]
  end
  places[size], some[size], state.size = last + 1, list[last + 1], size
  return some
end

return function(list, most)
  if not frozen.is_list(list) then faults.raise("subsets needs a list, not %s", faults.shown(list)) end
  faults.require_whole(most, 1, 1000, "the largest size of a subset")
  return next_subset, {list = list, most = most, some = {}, places = {[0] = 0}, size = 0}
end
